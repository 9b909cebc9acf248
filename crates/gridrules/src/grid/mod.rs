//! Cells, bit masks, neighbours, runs, groups and gravity. Nothing here knows a game.

mod board;
mod bytes;
mod cell;
mod cost;
mod fall;
mod geometry;
mod groups;
mod kinds;
mod layout;
mod line;
mod mask;
mod matcher;
mod sort;
mod swaps;

pub use board::{Board, Tile};
pub use cell::{Cell, Direction, Grid};
pub use groups::Shape;
pub use matcher::Mode;

pub(crate) use board::{WALL, check_size};
pub(crate) use bytes::{Bytes, Offsets};
pub(crate) use fall::{falling, lower, stretch_below};
pub(crate) use geometry::Geometry;
pub(crate) use groups::Found;
pub(crate) use kinds::Kinds;
pub(crate) use layout::{Layout, Line};
pub(crate) use line::{LineBits, with_board_line, with_line};
pub(crate) use mask::{Bits, Heap, Mask, Narrow, Quad, Width, with_bits};
pub(crate) use matcher::{Matcher, Matches};
pub(crate) use sort::sorted;
pub(crate) use swaps::Swaps;
