//! Gomoku, Xiangqi, chess and Jungle, on what they share: turns, clocks, repetition and a search.

// What only the other games use is left for the linker to drop.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports, unused_macros))]

mod arbiter;
#[cfg(feature = "chess")]
pub mod chess;
#[cfg(test)]
mod claim_tests;
mod decision;
mod duel;
#[cfg(feature = "gomoku")]
pub mod gomoku;
#[cfg(feature = "jungle")]
pub mod jungle;
#[cfg(feature = "levels")]
mod level;
#[cfg(all(feature = "levels", any(feature = "chess", feature = "xiangqi")))]
mod pgn;
mod plays;
mod position;
mod search;
mod squares;
#[cfg(test)]
mod tests;
#[cfg(feature = "xiangqi")]
pub mod xiangqi;

#[cfg(test)]
gridrules_testing::test_games!(gomoku::level::Spec, xiangqi::level::Spec, chess::level::Spec, jungle::level::Spec);
