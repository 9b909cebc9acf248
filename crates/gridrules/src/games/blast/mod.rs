//! Tap to blast: `refill` on the board that match-3 plays on, and `samegame`. `docs/blast.md` states the rules.

mod anneal;
mod samegame;
mod stacks;
#[cfg(test)]
mod tests;

use super::{LevelSpec, Visitor, cascade};
use crate::error::{Error, Result, quoted, suggest};
use crate::notation::json;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// Keys of the shared board that have no meaning where groups are tapped.
const NOT_FOR_TAPS: [&str; 4] = ["mode", "diagonals", "specials", "max_waves"];

#[derive(Debug)]
pub(crate) enum Spec {
    Refill(Box<cascade::Spec>),
    SameGame(samegame::Spec),
}

impl LevelSpec for Spec {
    const NAME: &'static str = "blast";
    const REVISION: u32 = 2;
    const PRESETS: &'static [&'static str] = &["refill", "samegame"];

    fn read(mut level: Value) -> Result<Self> {
        match level.as_object_mut().and_then(|fields| fields.remove("preset")).unwrap_or("refill".into()) {
            preset if preset == "samegame" => return samegame::Spec::read(&level).map(Self::SameGame),
            preset if preset == "refill" => {}
            other => {
                let name = other.as_str().map_or(json::text(&other), String::from);
                let advice = suggest(&name, Self::PRESETS.iter().copied());
                return Err(Error::level(format!("preset: unknown value {}; {advice}", quoted(&name))));
            }
        }
        if let Some(key) = NOT_FOR_TAPS.iter().find(|&&key| level.get(key).is_some()) {
            return Err(Error::level(format!("unknown key {}; only match3 has it", quoted(key))));
        }
        let mut whole = json!({"preset": "royal", "specials": {"made": []}, "mode": "connected", "min": 2, "kinds": 5});
        json::merge(&mut whole, &level);
        Ok(Self::Refill(Box::new(cascade::Spec::expand(whole)?.tapped())))
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        match self {
            Self::Refill(spec) => spec.visit(visitor),
            Self::SameGame(spec) => visitor.visit(spec.rules()?),
        }
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}

impl Serialize for Spec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (preset, mut level) = match self {
            Self::Refill(spec) => ("refill", json::write(spec)),
            Self::SameGame(spec) => ("samegame", json::write(spec)),
        };
        level.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, _| !NOT_FOR_TAPS.contains(&&**key)));
        level["preset"] = preset.into();
        level.serialize(serializer)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Spec {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Blast".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let (mut refill, mut samegame) =
            (cascade::Spec::json_schema(generator), samegame::Spec::json_schema(generator));
        for (schema, preset) in [(&mut refill, "refill"), (&mut samegame, "samegame")] {
            super::without_defaults(schema);
            if let Some(Value::Object(properties)) = schema.get_mut("properties") {
                properties.retain(|key, _| !NOT_FOR_TAPS.contains(&&**key));
                properties.extend(super::COMMON_KEYS.iter().map(|&key| (key.into(), true.into())));
                properties.insert("preset".into(), json!({"const": preset}));
            }
        }
        refill.insert("description".into(), "A level of tap-to-blast.".into());
        schemars::json_schema!({
            "properties": {"preset": {"enum": Self::PRESETS}},
            "if": {"properties": {"preset": {"const": "samegame"}}, "required": ["preset"]},
            "then": samegame,
            "else": refill,
        })
    }
}
