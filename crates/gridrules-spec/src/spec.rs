//! A level as people write it, and the way from there to its rules.

use crate::json;
use crate::sketch::BoardSketch;
use gridrules_core::error::{Error, ErrorKind, Result};
use gridrules_core::functions::MatchOptions;
use gridrules_core::rules::{End, Medals, Visitor};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The keys that every game's levels have.
pub const COMMON_KEYS: &[&str] = &["game", "name", "empty", "meta", "include", "$schema"];

/// A game's level as data. It serialises to an object, which saves keep.
pub trait LevelSpec: Serialize + Clone + Send + Sync + 'static {
    /// The level's `game`: lower-case letters, digits and underscores.
    const NAME: &'static str;
    /// Raise this whenever the same level, seed and moves would give another game than in the last release.
    const REVISION: u32;
    /// The values of the level's `preset`, if it has that key.
    const PRESETS: &'static [&'static str] = &[];

    /// Reads a level without its `game`, `name`, `meta` and `$schema`, and writes its preset and defaults out.
    /// Reading the result again must give the same. [`read_keys`] is usually enough.
    fn read(level: Value) -> Result<Self>;

    /// Checks the level, and ends in `visitor.visit(rules)`. The type of the rules may depend on the level.
    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output>;

    /// The level's limits and medals, in a one-player game that has them. `tune` needs them.
    fn limits(&mut self) -> Option<(&mut End, &mut Medals)> {
        None
    }

    /// How this level's pieces match, in a game where they do.
    fn match_options(&self) -> Option<MatchOptions> {
        None
    }

    /// The compiled level, for the game's player. Only the built-in games have one.
    #[doc(hidden)]
    fn pack(&self) -> Result<Vec<u8>> {
        Err(Error::lacking("player, so its levels cannot be packed; use the whole engine"))
    }

    /// The board as it is written, in a game that the editor paints. `written` may have keys that could not be read.
    #[doc(hidden)]
    fn sketch(&self, _written: &Value) -> Option<BoardSketch> {
        None
    }

    /// The JSON Schema of what [`Self::read`] takes. By default it allows any keys.
    #[cfg(feature = "schema")]
    fn schema(_generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "object"})
    }
}

/// What `tune` reads and changes of a level.
#[derive(Debug, Clone)]
pub struct Limits {
    pub end: End,
    pub medals: Medals,
}

/// Reads a level's own keys. An error names the key, and for a misspelt one the nearest that is known.
pub fn read_keys<T: DeserializeOwned>(level: &Value) -> Result<T> {
    json::read_rest(level, ErrorKind::InvalidLevel, COMMON_KEYS)
}

/// Takes the defaults out of a schema, for a level whose defaults depend on its preset.
#[cfg(feature = "schema")]
pub fn without_defaults(schema: &mut schemars::Schema) {
    let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) else { return };
    for property in properties.values_mut().filter_map(Value::as_object_mut) {
        property.remove("default");
    }
}
