//! Bots playing games silently, on all cores, and the counts that they leave.

mod histogram;
mod runner;
mod settings;
mod threads;
mod totals;

pub use histogram::Spread;
pub use settings::{Progress, Settings};
pub use totals::Totals;

pub use histogram::Histogram;
pub use runner::{RecordedGame, RunConfig, record_game};
pub use threads::Job;
