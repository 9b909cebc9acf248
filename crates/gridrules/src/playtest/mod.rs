//! Many games by a bot, on all cores, summed up.

mod interval;
mod run;
mod seeds;
mod summary;
#[cfg(test)]
mod tests;
mod tune;

pub use crate::rollout::{Playtest, Progress, Spread, Totals};
pub use run::simulate;
pub use seeds::{SeedRanking, SeedRating, rank_seeds};
pub use summary::{Examples, GoalSummary, HeatMap, LimitRate, Summary};
pub use tune::{Fit, Tuning, tune};
