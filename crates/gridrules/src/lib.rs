//! An exact, deterministic and fast rules engine for grid games.
//!
//! There are two ways in. A game with a loop of its own calls the board functions: [`find_matches`], [`find_link`]
//! and the others. A host that only wants to draw opens a [`Game`], sends it moves, and animates the [`Event`]s.
//!
//! ```
//! use gridrules::{Bot, EventKind, Game, Level};
//!
//! let level = Level::from_json(r#"{"game": "match3", "goals": [{"collect": 1, "count": 20}]}"#)?;
//! let mut game = Game::new(&level, 42)?;
//! while game.outcome().is_none() {
//!     let hint = game.hint(Bot::Greedy)?;
//!     for event in game.play(hint.mv)? {
//!         if let EventKind::Remove { id, cell, .. } = event.what {
//!             println!("step {}: piece {id} leaves {cell}", event.step);
//!         }
//!     }
//! }
//! # Ok::<(), gridrules::Error>(())
//! ```
//!
//! The same level, seed and moves give the same game on every platform. So a server can [`verify`] a save, and
//! [`simulate`] can playtest a level before players see it. [`extend`] has the traits for a game of your own.

#![warn(missing_docs)]
// What only other games use is left for the linker to drop.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_macros, unused_imports, unused_variables))]

// docs/architecture.md says which module may import which, and a test holds them to it.
mod api;
mod bots;
mod conformance;
mod cpu;
mod dynamic;
#[cfg(feature = "python")]
#[doc(hidden)]
pub mod env;
mod error;
pub mod extend;
mod functions;
mod games;
mod grid;
mod halt;
mod levels;
pub mod limits;
mod notation;
mod play;
mod playtest;
#[cfg(feature = "report")]
pub mod report;
mod rollout;
mod rules;
#[cfg(test)]
mod testing;
mod work;

pub use api::Engine;
#[cfg(feature = "schema")]
pub use api::{calls_schema, level_schema};
pub use bots::Bot;
pub use dynamic::{Hint, Risk};
pub use error::{Error, ErrorKind, Result};
pub use functions::{
    Difficulty, EndCheck, Group, LinkOptions, MatchOptions, Reshuffled, Settled, Shift, Slid, end_reason, find_line,
    find_link, find_matches, find_pairs, find_swaps, forbidden_points, reshuffle, settle, slide,
};
#[cfg(feature = "xiangqi")]
pub use games::{Notation, convert_record};
pub use grid::{Board, Cell, Direction, Grid, Mode, Shape, Tile};
pub use levels::Level;
pub use notation::Move;
#[cfg(feature = "files")]
pub use notation::files;
pub use play::{Allow, Expect, Game, Opponent, Save, Verdict, Verification, verify};
pub use playtest::{
    Examples, Fit, GoalSummary, HeatMap, LimitRate, Playtest, Progress, SeedRanking, SeedRating, Spread, Summary,
    Totals, Tuning, rank_seeds, simulate, tune,
};
pub use rules::{
    Booster, Budget, Cause, Coating, Edit, Event, EventKind, Falling, Fixture, Goal, GoalKind, Grant, Hand, Help,
    Input, Layer, Medal, Origin, Outcome, Piece, PlacedPiece, Placement, Reason, Solution, Solvability, Special,
    Standing, Status, Thought, Usage, View, Waypoint,
};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../README.zh.md")]
struct ChineseReadme;
