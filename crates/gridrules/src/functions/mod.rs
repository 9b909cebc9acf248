//! Algorithms on a plain [`Board`](crate::Board), for games that have a loop of their own.

pub(crate) mod links;
mod matches;
mod names;

pub use links::{Difficulty, LinkOptions, Reshuffled, Shift, find_link, find_pairs, reshuffle};
pub use matches::{Group, MatchOptions, Settled, find_matches, find_swaps, settle};

#[cfg(test)]
mod tests;
