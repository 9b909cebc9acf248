//! The games.
//!
//! `cascade`, `simple`, `duel` and `squares` are not games, but what several of them share.

#[cfg(feature = "blast")]
pub(crate) mod blast;
#[cfg(any(feature = "match3", feature = "blast"))]
mod cascade;
#[cfg(feature = "chess")]
pub(crate) mod chess;
#[cfg(feature = "columns")]
pub(crate) mod columns;
mod duel;
#[cfg(feature = "gomoku")]
pub(crate) mod gomoku;
#[cfg(feature = "jungle")]
pub(crate) mod jungle;
#[cfg(feature = "link")]
pub(crate) mod link;
#[cfg(feature = "match3")]
pub(crate) mod match3;
#[cfg(feature = "merge")]
pub(crate) mod merge;
mod simple;
mod spec;
mod squares;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub(crate) mod toy;
#[cfg(feature = "2048")]
pub(crate) mod twenty48;
#[cfg(feature = "xiangqi")]
pub(crate) mod xiangqi;

pub(crate) use spec::COMMON_KEYS;
pub use spec::{LevelSpec, Visitor, read_keys};
#[cfg(feature = "xiangqi")]
pub use xiangqi::{Notation, convert_record};

/// Takes the defaults out of a schema, for a level whose defaults depend on its preset.
#[cfg(feature = "schema")]
fn without_defaults(schema: &mut schemars::Schema) {
    let properties = schema
        .get_mut("properties")
        .and_then(serde_json::Value::as_object_mut)
        .into_iter()
        .flat_map(|all| all.values_mut());
    properties.filter_map(serde_json::Value::as_object_mut).for_each(|property| drop(property.remove("default")));
}
