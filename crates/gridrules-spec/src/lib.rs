//! What a game needs to be read from JSON, and to take its place in the table of games.
//!
//! Use the crate `gridrules`. Only the names that it exports are promised.

#[cfg(feature = "python")]
mod actions;
mod dyn_rules;
mod entry;
#[cfg(feature = "python")]
mod env_game;
pub mod json;
mod reader;
mod repeated_keys;
pub mod sketch;
mod spec;

pub use dyn_rules::{DynRules, PositionSnapshot};
pub use entry::{DynSpec, Entry};
#[cfg(feature = "python")]
pub use env_game::EnvGame;
pub use repeated_keys::RepeatedKey;
#[cfg(feature = "schema")]
pub use spec::without_defaults;
pub use spec::{COMMON_KEYS, LevelSpec, Limits, read_keys};
