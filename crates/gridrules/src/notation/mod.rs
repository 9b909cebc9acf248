//! Boards, moves and JSON as people write them.

mod board;
#[cfg(feature = "files")]
mod encoding;
#[cfg(feature = "files")]
pub mod files;
pub(crate) mod json;
#[cfg(feature = "files")]
mod labels;
mod moves;
mod reader;
mod repeated_keys;
mod rows;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod seed;
#[cfg(feature = "files")]
mod sheet;
#[cfg(all(test, feature = "files"))]
mod tests;

pub use moves::Move;

pub use moves::read_cell;
pub(crate) use moves::read_cells;
pub(crate) use repeated_keys::RepeatedKey;
pub(crate) use rows::{Rows, Word, half_width};
pub(crate) use seed::Seed;
