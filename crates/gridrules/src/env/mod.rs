//! Games as a learner meets them: numbered actions, a mask of the legal ones, and arrays in place of views.
//!
//! It is written once for all games, and plays by the same rules as `Game`, with the silent sink.
//! `docs/hosts/python.md` states what the numbers mean.

mod arena;
mod counters;
mod planes;

pub use arena::{Arena, Frames, Record, Spaces, Step};
