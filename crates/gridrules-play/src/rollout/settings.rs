//! The settings of a playtest, and the handle that stops one.

use crate::bots::Bot;
use gridrules_core::error::{Error, Result};
use gridrules_core::halt::{self, Signal};
use gridrules_core::notation::Seed;
use gridrules_core::rules::{Grant, Help, Rng};
use std::sync::atomic::Ordering::Relaxed;

/// How bots are to play a level. `Playtest` describes each field.
#[derive(Debug, Clone)]
pub struct Settings {
    pub bot: Bot,
    pub opponent: Option<Bot>,
    pub games: Option<u64>,
    pub precision: Option<f64>,
    pub overtime: u32,
    pub seed: u64,
    pub threads: Option<usize>,
    pub max_moves: u64,
    pub think_ms: u64,
    pub ease: Option<i32>,
    /// The percentage of its moves that the bot plays at random. Only a model of players sets it.
    pub slips: u32,
    pub help: Vec<Help>,
    pub progress: Progress,
}

impl Default for Settings {
    fn default() -> Self {
        let (help, progress) = (Vec::new(), Progress(halt::of_thread().unwrap_or_default()));
        Self {
            bot: Bot::Greedy,
            opponent: None,
            games: None,
            precision: None,
            overtime: 0,
            seed: 0,
            threads: None,
            max_moves: 100_000,
            think_ms: 1000,
            ease: None,
            slips: 0,
            help,
            progress,
        }
    }
}

impl Settings {
    pub fn seed_of(&self, game: u64) -> u64 {
        Rng::mix(Rng::mix(self.seed, 0), game) & Seed::MAX_NUMBER
    }

    /// What every game starts with. The ease comes first, since it may deal the board again.
    pub fn opening_help(&self) -> Vec<Help> {
        let mut grant = Grant::default();
        grant.ease = self.ease.filter(|&ease| ease != 0);
        let ease = grant.ease.is_some().then_some(Help::Grant(grant));
        ease.into_iter().chain(self.help.iter().cloned()).collect()
    }
}

/// A handle on running playtests. Its clones share one count and one stop.
#[derive(Debug, Clone, Default)]
pub struct Progress(Signal);

impl Progress {
    /// The games that have been played.
    pub fn games(&self) -> u64 {
        self.0.0.load(Relaxed)
    }

    /// Makes `simulate` return soon, with a summary of the games that it has finished.
    pub fn stop(&self) {
        self.0.1.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.1.load(Relaxed)
    }

    /// Makes this the handle of the playtests and solvers that the calling thread starts from now on.
    #[cfg(feature = "python")]
    #[doc(hidden)]
    pub fn govern_this_thread(&self) {
        halt::govern(self.0.clone());
    }

    pub(super) fn count(&self, games: u64) {
        self.0.0.fetch_add(games, Relaxed);
    }

    /// For work whose part is of no use.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::limit("the playtest was stopped before it had a result")) } else { Ok(()) }
    }
}
