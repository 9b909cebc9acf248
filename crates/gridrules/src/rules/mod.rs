//! What every game has in common: the [`Rules`] trait, events, views, endings, help and random numbers.

#[cfg(feature = "python")]
mod canvas;
mod custom_reason;
mod duel;
mod end;
mod event;
mod fingerprint;
mod help;
mod optional;
mod position;
mod required;
mod rng;
mod search;
mod sink;
mod solution;
mod trail;
mod view;
mod weights;

pub use custom_reason::CustomReason;
pub use end::{End, Facts, Medal, Medals, Outcome, Reason, Standing, Tally};
pub use event::{Cause, Event, EventKind, Origin, Waypoint};
pub use help::{Booster, Edit, Grant, Help, Placement, Usage};
pub use optional::{Audit, Evaluation, GoalsLeft, Playtesting, Solver, TakesHelp, Timed, TwoPlayer};
pub use required::{History, Illegal, Rules};
pub use rng::Rng;
pub use search::{Budget, Thought};
pub use sink::Sink;
pub use solution::{Solution, Solvability};
pub use view::{
    Coating, Falling, Fixture, Goal, GoalKind, Hand, Input, Layer, Piece, PlacedPiece, Special, Status, View,
};

#[cfg(feature = "python")]
pub use canvas::Canvas;
pub(crate) use duel::{Duel, Moves};
pub(crate) use end::{CROWDED, Room};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use position::Position;
pub(crate) use required::refuse;
pub(crate) use search::search;
pub(crate) use sink::{Note, Recorder, Silent};
pub(crate) use trail::Trail;
pub(crate) use weights::{running_totals, weights_of};
