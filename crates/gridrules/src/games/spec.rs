//! A level as people write it, and the way from there to its rules.

use crate::error::{ErrorKind, Result};
use crate::functions::MatchOptions;
use crate::grid::Width;
use crate::notation::json;
use crate::rules::Rules;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The keys that every game's levels have.
pub(crate) const COMMON_KEYS: &[&str] = &["game", "name", "empty", "$schema"];

/// A game's level as data. It serialises to an object, which saves keep.
pub trait LevelSpec: Serialize + Sized + Send + Sync + 'static {
    /// The level's `game`: lower-case letters, digits and underscores.
    const NAME: &'static str;
    /// Raise this whenever the same level, seed and moves would give another game than in the last release.
    const REVISION: u32;
    /// The values of the level's `preset`, if it has that key.
    const PRESETS: &'static [&'static str] = &[];

    /// Reads a level without its `game`, `name` and `$schema`, and writes its preset and defaults out.
    /// Reading the result again must give the same. [`read_keys`] is usually enough.
    fn read(level: Value) -> Result<Self>;

    /// Checks the level, and ends in `visitor.visit(rules)`. The type of the rules may depend on the level.
    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output>;

    /// How this level's pieces match, in a game where they do.
    fn match_options(&self) -> Option<MatchOptions> {
        None
    }

    /// The JSON Schema of what [`Self::read`] takes. By default it allows any keys.
    #[cfg(feature = "schema")]
    fn schema(_generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "object"})
    }
}

/// Code that takes rules of any type, and so is compiled for each.
pub trait Visitor {
    /// What it makes of them.
    type Output;

    /// Takes the rules.
    fn visit<R: Rules>(self, rules: R) -> Result<Self::Output>;

    /// Tests ask for wider masks than a level needs, to hold all widths equal.
    #[doc(hidden)]
    fn least_width(&self) -> Width {
        Width::Narrow
    }
}

/// Reads a level's own keys. An error names the key, and for a misspelt one the nearest that is known.
pub fn read_keys<T: DeserializeOwned>(level: &Value) -> Result<T> {
    json::read_rest(level, ErrorKind::InvalidLevel, COMMON_KEYS)
}
