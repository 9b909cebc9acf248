//! What every game has in common: the [`Rules`] trait, events, views, endings, help and random numbers.

mod budget;
#[cfg(feature = "python")]
mod canvas;
mod custom_reason;
mod diff;
mod end;
mod event;
mod fingerprint;
mod help;
mod mechanics;
mod optional;
mod position;
mod required;
mod rng;
mod setters;
mod sink;
mod solution;
mod trail;
mod view;
mod visitor;
mod weights;

pub use budget::{Budget, Effort, Searcher, Thought};
pub use custom_reason::CustomReason;
pub use diff::{Counters, diff, report};
pub use end::{End, Facts, Medal, Medals, Outcome, Reason, Standing, Tally};
pub use event::{Cause, Event, EventKind, Origin, Waypoint};
pub use help::{Booster, Edit, Grant, Help, Placement, Usage};
pub use mechanics::{Counter, Cover, GivenMove, Maker, Trigger, Window};
pub use optional::{
    Audit, Evaluation, FATAL, GoalsLeft, Playtesting, Solver, TakesHelp, Timed, TwoPlayer, USUAL_NOTICE,
};
pub use required::{History, Illegal, Rules};
pub use rng::Rng;
pub use sink::Sink;
pub use solution::{Solution, Solvability};
pub use view::{
    Coating, Falling, Fixture, Goal, GoalKind, Hand, Input, Layer, Piece, PlacedPiece, Special, Status, View,
};
pub use visitor::Visitor;

#[cfg(feature = "python")]
pub use canvas::Canvas;
pub use end::{CROWDED, Room};
pub use fingerprint::{Fingerprint, hash_text};
pub use position::Position;
pub use required::refuse;
pub use sink::{Note, Recorder, Silent};
pub use trail::Trail;
pub use weights::{running_totals, weights_of};
