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

mod api;
#[cfg(feature = "python")]
#[doc(hidden)]
pub mod env;
pub mod extend;

pub use api::Engine;
#[cfg(feature = "schema")]
pub use api::{calls_schema, level_schema};
pub use gridrules_core::error::{Error, ErrorKind, Result};
pub use gridrules_core::functions::{
    Difficulty, EndCheck, Group, LinkOptions, MatchOptions, Reshuffled, Settled, Shift, Slid, end_reason, find_line,
    find_link, find_matches, find_pairs, find_swaps, forbidden_points, reshuffle, reshuffle_matches, settle, slide,
};
pub use gridrules_core::grid::{Board, Cell, Direction, Grid, Mode, Shape, Tile};
pub use gridrules_core::limits;
pub use gridrules_core::notation::Move;
pub use gridrules_core::rules::{
    Booster, Budget, Cause, Coating, Counter, Cover, Edit, Event, EventKind, Falling, Fixture, GivenMove, Goal,
    GoalKind, Grant, Hand, Help, Input, Layer, Maker, Medal, Medals, Origin, Outcome, Piece, PlacedPiece, Placement,
    Reason, Solution, Solvability, Special, Standing, Status, Thought, Trigger, Usage, View, Waypoint, Window,
};
#[cfg(feature = "chess")]
pub use gridrules_duel::chess::{ChessNotation, convert_chess_record};
#[cfg(feature = "xiangqi")]
pub use gridrules_duel::xiangqi::{Notation, convert_record};
pub use gridrules_generate::{Campaign, GenerateOptions, GeneratedLevel, TemplatePart, generate};
#[cfg(feature = "files")]
pub use gridrules_levels::files;
pub use gridrules_levels::{
    Allow, Change, Expect, Game, Level, Opponent, PathStep, Save, Verdict, Verification, verify,
};
pub use gridrules_play::bots::Bot;
#[doc(hidden)]
pub use gridrules_play::record;
pub use gridrules_play::{Hint, Preview, Risk, Search, SearchProgress};
pub use gridrules_playtest::{Accuracy, Calibration, FeatureEffect, FittedLevel, Observed, PlayerModel, Prediction};
#[cfg(feature = "report")]
pub use gridrules_playtest::{EarlierRun, report};
pub use gridrules_playtest::{
    Examples, Fit, GoalSummary, HeatMap, LimitRate, Playtest, Progress, SeedRanking, SeedRating, Spread, Summary,
    TimeRate, Totals, TuneOptions, Tuning, rank_seeds, simulate, tune, tune_with,
};
#[cfg(feature = "calibrate")]
pub use gridrules_playtest::{calibrate, calibration_games};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../README.zh.md")]
struct ChineseReadme;
