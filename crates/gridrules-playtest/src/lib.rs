//! Many games of a level by a bot, summed up: figures, tuning, reports, and the conformance suite.
//!
//! Use the crate `gridrules`. Only the names that it exports are promised.

mod adjust;
#[cfg(feature = "report")]
mod compare;
pub mod conformance;
mod interval;
mod limit;
mod players;
mod playtest;
#[cfg(feature = "report")]
pub mod report;
mod run;
mod seeds;
mod summary;
mod tune;

pub use adjust::{TuneOptions, tune_with};
#[cfg(feature = "report")]
pub use compare::EarlierRun;
pub use gridrules_play::rollout::{Progress, Spread, Totals};
pub use players::{Accuracy, Calibration, FeatureEffect, FittedLevel, Observed, PlayerModel, Prediction};
#[doc(hidden)]
pub use players::{Measured, measure};
#[cfg(feature = "calibrate")]
pub use players::{calibrate, calibrate_measured, calibration_games};
pub use playtest::Playtest;
pub use run::simulate;
pub use seeds::{SeedRanking, SeedRating, rank_seeds};
pub use summary::{Examples, GoalSummary, HeatMap, LimitRate, Summary};
#[doc(hidden)]
pub use tune::medals_of;
pub use tune::{Fit, TimeRate, Tuning, tune};
