//! The level formats of the presets.

use super::samegame::SameGame;
use super::{Player, REFILL, SAMEGAME};
use gridrules_core::byte_board::Spelling;
use gridrules_core::error::{Error, Result, quoted, suggest, within};
use gridrules_core::grid::{Bytes, Direction, Grid, Layout};
use gridrules_core::limits::MAX_POINTS;
use gridrules_core::notation::Rows;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::{End, Medals, Piece, Visitor};
use gridrules_spec::json;
use gridrules_spec::sketch::{BoardSketch, PaletteWord, SketchedPiece};
use gridrules_spec::{LevelSpec, read_keys};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

/// Keys of the shared board that have no meaning where groups are tapped.
const NOT_FOR_TAPS: [&str; 4] = ["mode", "diagonals", "max_waves", "specials"];

fn foreign_keys(has_boosters: bool) -> &'static [&'static str] {
    &NOT_FOR_TAPS[..NOT_FOR_TAPS.len() - usize::from(has_boosters)]
}

/// What the preset `boosters` changes.
fn boosters() -> Value {
    json!({
        "makes": [{"size": 9, "make": "rainbow"}, {"size": 7, "make": "blast"}, {"size": 5, "make": "line"}],
        "specials": {"line": "along", "blast": {"size": 3}, "blast+blast": {"size": 7}},
    })
}

#[derive(Debug, Clone)]
pub(crate) enum Spec {
    Refill(Box<crate::level::Spec>),
    SameGame(SameGameSpec),
}

impl LevelSpec for Spec {
    const NAME: &'static str = Player::NAME;
    const REVISION: u32 = Player::REVISION;
    const PRESETS: &'static [&'static str] = &["refill", "boosters", "samegame"];

    fn read(mut level: Value) -> Result<Self> {
        let has_boosters =
            match level.as_object_mut().and_then(|fields| fields.remove("preset")).unwrap_or("refill".into()) {
                preset if preset == "samegame" => return SameGameSpec::read(&level).map(Self::SameGame),
                preset if preset == "refill" || preset == "boosters" => preset == "boosters",
                other => {
                    let name = other.as_str().map_or(json::text(&other), String::from);
                    let advice = suggest(&name, Self::PRESETS.iter().copied());
                    return Err(Error::level(format!("preset: unknown value {}; {advice}", quoted(&name))));
                }
            };
        if let Some(&key) = foreign_keys(has_boosters).iter().find(|&&key| level.get(key).is_some()) {
            let owners = if key == "specials" { "match3 and the preset \"boosters\" have" } else { "match3 has" };
            return Err(Error::level(format!("unknown key {}; only {owners} it", quoted(key))));
        }
        let mut whole = json!({"preset": "royal", "specials": {"made": []}, "mode": "connected", "min": 2, "kinds": 5});
        if has_boosters {
            json::merge(&mut whole, &boosters());
        }
        json::merge(&mut whole, &level);
        let mut spec = crate::level::Spec::expand(whole)?.tapped();
        spec.has_boosters = has_boosters;
        Ok(Self::Refill(Box::new(spec)))
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        match self {
            Self::Refill(spec) => spec.visit(visitor),
            Self::SameGame(spec) => visitor.visit(spec.rules()?),
        }
    }

    fn limits(&mut self) -> Option<(&mut End, &mut Medals)> {
        match self {
            Self::Refill(spec) => spec.limits(),
            Self::SameGame(spec) => Some((&mut spec.end, &mut spec.medals)),
        }
    }

    fn sketch(&self, written: &Value) -> Option<BoardSketch> {
        Some(match self {
            Self::Refill(spec) => spec.sketch_board(written),
            Self::SameGame(spec) => spec.sketch_board(),
        })
    }

    fn pack(&self) -> Result<Vec<u8>> {
        match self {
            Self::Refill(spec) => Ok(pack::encode(&(REFILL, spec.for_player()?))),
            Self::SameGame(spec) => {
                let rules = spec.rules()?;
                pack::check_layout(&Layout::new(rules.layout.rows, rules.layout.cols, Grid::Square, Direction::Down)?)?;
                Ok(pack::encode(&(SAMEGAME, rules)))
            }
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
            Self::Refill(spec) if spec.has_boosters => ("boosters", json::write(spec)),
            Self::Refill(spec) => ("refill", json::write(spec)),
            Self::SameGame(spec) => ("samegame", json::write(spec)),
        };
        let foreign = foreign_keys(preset == "boosters");
        level.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, _| !foreign.contains(&&**key)));
        // Left out, it would be read as the preset's.
        if preset == "boosters" && level.get("makes").is_none() {
            level["makes"] = json!([]);
        }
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
            (crate::level::Spec::json_schema(generator), SameGameSpec::json_schema(generator));
        let presets = [json!({"enum": ["refill", "boosters"]}), json!({"const": "samegame"})];
        for (schema, preset) in [&mut refill, &mut samegame].into_iter().zip(presets) {
            gridrules_spec::without_defaults(schema);
            if let Some(Value::Object(properties)) = schema.get_mut("properties") {
                properties.retain(|key, _| !foreign_keys(true).contains(&&**key));
                properties.extend(gridrules_spec::COMMON_KEYS.iter().map(|&key| (key.into(), true.into())));
                properties.insert("preset".into(), preset);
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

/// A level of SameGame.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SameGameSpec {
    /// Rows, if there is no `board`. 15 by default.
    rows: Option<usize>,
    /// Columns, if there is no `board`. 15 by default.
    cols: Option<usize>,
    /// How many kinds are dealt, from 2 to 250.
    kinds: u8,
    /// Points for an empty board.
    bonus: u32,
    /// The limits. There are none by default.
    end: End,
    medals: Medals,
    /// The pieces: ? dealt, 3 a kind, . empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows>,
}

impl Default for SameGameSpec {
    fn default() -> Self {
        Self {
            rows: None,
            cols: None,
            kinds: 5,
            bonus: 1000,
            end: End::default(),
            medals: Medals::default(),
            board: None,
        }
    }
}

impl SameGameSpec {
    fn read(level: &serde_json::Value) -> Result<Self> {
        let mut spec: Self = read_keys(level)?;
        Rows::fit([("board", &spec.board)], [&mut spec.rows, &mut spec.cols], [15, 15])?;
        Ok(spec)
    }

    fn sketch_board(&self) -> BoardSketch {
        let mut board = BoardSketch::blank(self.rows, self.cols);
        for cell in board.cells() {
            let word = self.board.as_ref().map_or("?", |board| board.at(cell));
            match Spelling::KINDS.read(word) {
                _ if word == "?" => board.pieces.push(SketchedPiece { cell, piece: Piece::of(0), dealt: true }),
                Ok(Bytes::EMPTY) => {}
                Ok(byte) => board.pieces.push(SketchedPiece { cell, piece: Spelling::KINDS.look(byte), dealt: false }),
                Err(_) => board.unreadable.push(cell),
            }
        }
        board.grids = vec![board.whole_grid("board")];
        board.palette = PaletteWord::kinds(self.kinds.into()).chain([PaletteWord::plain(".", None)]).collect();
        board
    }

    fn rules(&self) -> Result<SameGame> {
        within("kinds", self.kinds, 2..=Bytes::HIGHEST_KIND)?;
        within("bonus", self.bonus, 0..=MAX_POINTS)?;
        self.end.validate().and_then(|()| self.medals.validate())?;
        Ok(SameGame {
            layout: Spelling::KINDS.read_or_blank(&self.board, [self.rows, self.cols], Bytes::DEALT)?,
            kinds: self.kinds,
            bonus: self.bonus,
            end: self.end.clone(),
            medals: self.medals.clone(),
        })
    }
}
