//! All that is compiled for each type of rules.

use super::dyn_game::{self, DynGame, Init};
use crate::error::Result;
use crate::games::Visitor;
use crate::rollout::{Job, RunConfig, Totals, record_game};
use crate::rules::{Position, Rules};
use std::sync::Arc;

pub(crate) trait DynRules: Send + Sync {
    fn check_level(&self) -> Result<()>;
    fn trial_deal(&self) -> Result<()>;
    fn level_warnings(&self) -> Vec<String>;
    fn open(self: Arc<Self>, init: Init) -> Result<Box<dyn DynGame>>;
    fn playtest(&self, job: Job) -> Result<Totals>;
    /// The moves of one game of a playtest.
    fn record(&self, config: RunConfig, number: u64) -> Result<Vec<String>>;
    /// The level's first game as a learner meets it, and the list of its actions.
    #[cfg(feature = "python")]
    fn environment(self: Arc<Self>, taps_fire: bool) -> Result<(Box<dyn super::EnvGame>, Vec<String>)>;
}

impl<R: Rules> DynRules for R {
    fn check_level(&self) -> Result<()> {
        self.check_start()
    }

    fn trial_deal(&self) -> Result<()> {
        Position::start(self, 0).map(drop)
    }

    fn level_warnings(&self) -> Vec<String> {
        self.warnings()
    }

    fn open(self: Arc<Self>, init: Init) -> Result<Box<dyn DynGame>> {
        dyn_game::open(self, init)
    }

    fn playtest(&self, job: Job) -> Result<Totals> {
        job.run(self)
    }

    fn record(&self, config: RunConfig, number: u64) -> Result<Vec<String>> {
        record_game(self, config, number)
    }

    #[cfg(feature = "python")]
    fn environment(self: Arc<Self>, taps_fire: bool) -> Result<(Box<dyn super::EnvGame>, Vec<String>)> {
        super::env_game::open(self, taps_fire)
    }
}

/// Forgets the type of the rules.
pub(crate) struct Erase;

impl Visitor for Erase {
    type Output = Arc<dyn DynRules>;

    fn visit<R: Rules>(self, rules: R) -> Result<Self::Output> {
        Ok(Arc::new(rules))
    }
}
