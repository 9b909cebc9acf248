//! Algorithms on a plain [`Board`](crate::Board), for games that have a loop of their own.

mod matches;

pub use matches::{Group, MatchOptions, Settled, find_matches, find_swaps, settle};

#[cfg(test)]
mod tests;
