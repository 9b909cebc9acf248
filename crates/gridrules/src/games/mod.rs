//! The games, and the table that lists them.
//!
//! `cascade`, `simple`, `duel` and `squares` are not games, but what several of them share.

#[cfg(feature = "blast")]
mod blast;
#[cfg(any(feature = "match3", feature = "blast"))]
mod cascade;
#[cfg(feature = "chess")]
mod chess;
#[cfg(feature = "columns")]
mod columns;
mod duel;
#[cfg(feature = "gomoku")]
mod gomoku;
#[cfg(feature = "jungle")]
mod jungle;
mod level;
#[cfg(test)]
mod level_tests;
#[cfg(feature = "link")]
mod link;
#[cfg(feature = "match3")]
mod match3;
#[cfg(feature = "merge")]
mod merge;
mod numbering;
mod simple;
mod slips;
mod squares;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy;
#[cfg(feature = "2048")]
mod twenty48;
#[cfg(feature = "xiangqi")]
mod xiangqi;

pub use level::Level;
#[cfg(feature = "xiangqi")]
pub use xiangqi::{Notation, convert_record};

use crate::error::{ErrorKind, Result};
use crate::functions::MatchOptions;
use crate::grid::Width;
use crate::notation::json;
use crate::rules::Rules;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A game's level as data.
pub(crate) trait Design: Serialize + Sized {
    const NAME: &'static str;
    /// Raise this whenever the same level, seed and moves would give another game than in the last release.
    const REVISION: u32;
    const PRESETS: &'static [&'static str];

    /// Reads a level without its `game`, `name` and `$schema`, and writes its preset and defaults out.
    /// Reading the result again must give the same.
    fn read(level: Value) -> Result<Self>;

    /// Validates the level and hands its rules to `visitor`, on masks at least as wide as `width`.
    fn build<V: Visitor>(&self, width: Width, visitor: V) -> Result<V::Output>;

    /// How this level's pieces match, in a game where they do.
    fn match_options(&self) -> Option<MatchOptions> {
        None
    }
}

/// Code that is generic over the rules, and so is compiled for each game and mask width.
pub(crate) trait Visitor {
    type Output;

    fn visit<R: Rules>(self, rules: R) -> Result<Self::Output>;
}

/// Reads a level's own keys. An unknown one may be a misspelling of one that all levels have.
fn read_keys<T: DeserializeOwned>(level: &Value) -> Result<T> {
    json::read_rest(level, ErrorKind::InvalidLevel, Level::COMMON_KEYS)
}

/// Takes the defaults out of a schema, for a level whose defaults depend on its preset.
#[cfg(feature = "schema")]
fn without_defaults(schema: &mut schemars::Schema) {
    let properties =
        schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(|all| all.values_mut());
    properties.filter_map(Value::as_object_mut).for_each(|property| drop(property.remove("default")));
}

/// A row of the table.
pub(crate) struct Entry {
    pub name: &'static str,
    pub revision: u32,
    pub presets: &'static [&'static str],
    read: fn(Value) -> Result<AnyDesign>,
    #[cfg(feature = "schema")]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

macro_rules! games {
    ($($when:meta => $variant:ident($design:ty),)*) => {
        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        #[allow(clippy::large_enum_variant, reason = "a level holds one, behind an Arc")]
        enum AnyDesign {
            $(#[cfg($when)] $variant($design),)*
        }

        pub(crate) const GAMES: &[Entry] = &[$(
            #[cfg($when)]
            Entry {
                name: <$design>::NAME,
                revision: <$design>::REVISION,
                presets: <$design>::PRESETS,
                read: |level| <$design>::read(level).map(AnyDesign::$variant),
                #[cfg(feature = "schema")]
                schema: <$design as schemars::JsonSchema>::json_schema,
            },
        )*];

        impl AnyDesign {
            fn build<V: Visitor>(&self, width: Width, visitor: V) -> Result<V::Output> {
                match *self {
                    $(#[cfg($when)] Self::$variant(ref design) => design.build(width, visitor),)*
                }
            }

            fn match_options(&self) -> Option<MatchOptions> {
                match *self {
                    $(#[cfg($when)] Self::$variant(ref design) => design.match_options(),)*
                }
            }
        }
    };
}

games! {
    feature = "match3" => Match3(match3::Spec),
    feature = "blast" => Blast(blast::Spec),
    feature = "columns" => Columns(columns::Spec),
    feature = "link" => Link(link::Spec),
    feature = "2048" => Twenty48(twenty48::Spec),
    feature = "merge" => Merge(merge::Spec),
    feature = "gomoku" => Gomoku(gomoku::Spec),
    feature = "xiangqi" => Xiangqi(xiangqi::Spec),
    feature = "chess" => Chess(chess::Spec),
    feature = "jungle" => Jungle(jungle::Spec),
    test => Toy(toy::Spec),
}
