//! Boards, moves and JSON as people write them.

mod board;
#[cfg(feature = "files")]
pub mod files;
pub(crate) mod json;
mod moves;
mod reader;
mod rows;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod seed;

pub use moves::Move;

pub(crate) use moves::{read_cell, read_cells};
pub(crate) use rows::{Rows, Word, half_width};
pub(crate) use seed::Seed;
