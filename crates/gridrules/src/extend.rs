//! What a game of your own is written with. The built-in games use the same traits.
//!
//! Implement [`LevelSpec`] for its level and [`Rules`] for its play, and call [`register`]. It then has undo, saves,
//! `verify`, bots, playtests, reports and the calls. `docs/adding-a-game.md` goes through a whole game.

pub use crate::conformance::check_conformance;
pub use crate::error::within;
pub use crate::games::{LevelSpec, Visitor, read_keys};
pub use crate::levels::register;
pub use crate::notation::read_cell;
pub use crate::rules::{
    Audit, CustomReason, End, Evaluation, Facts, GoalsLeft, History, Illegal, Medals, Playtesting, Rng, Rules, Sink,
    Solver, TakesHelp, Tally, Timed, TwoPlayer,
};
pub use crate::work::Work;
