//! Bots playing games silently, on all cores, and the counts that they leave.

mod histogram;
mod playtest;
mod runner;
mod threads;
mod totals;

pub use histogram::Spread;
pub use playtest::{Playtest, Progress};
pub use totals::Totals;

pub(crate) use histogram::Histogram;
pub(crate) use runner::{RunConfig, record_game};
pub(crate) use threads::Job;
