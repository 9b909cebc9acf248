//! The settings of a playtest, and the handle that stops one.

use crate::bots::Bot;
use crate::error::{Error, Result};
use crate::halt::{self, Signal};
use crate::notation::Seed;
use crate::rules::{Help, Rng};
use std::sync::atomic::Ordering::Relaxed;

/// How to playtest. By default, `greedy` plays 1,000 games from seed 0 on all cores.
#[derive(Debug, Clone)]
pub struct Playtest {
    pub(crate) bot: Bot,
    pub(crate) opponent: Option<Bot>,
    pub(crate) games: Option<u64>,
    pub(crate) precision: Option<f64>,
    pub(crate) overtime: u32,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) max_moves: u64,
    pub(crate) think_ms: u64,
    pub(crate) help: Vec<Help>,
    pub(crate) progress: Progress,
}

impl Default for Playtest {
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
            help,
            progress,
        }
    }
}

impl Playtest {
    /// Who plays.
    pub fn bot(self, bot: Bot) -> Self {
        Self { bot, ..self }
    }

    /// In a two-player game, who plays the second side; by default the same bot. Wins are the first side's.
    pub fn opponent(self, opponent: Bot) -> Self {
        Self { opponent: Some(opponent), ..self }
    }

    /// How many games; with a [`Self::precision`], the most.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Plays until the interval of the win rate reaches at most this far each way: 0.02 is 2 points.
    pub fn precision(self, precision: f64) -> Self {
        Self { precision: Some(precision), ..self }
    }

    /// Plays a game that was lost for lack of moves on by so many, to learn how many it lacked. It still counts as lost.
    pub fn overtime(self, overtime: u32) -> Self {
        Self { overtime, ..self }
    }

    /// The number that the games' own seeds are made from. Different numbers give unrelated games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads play. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The moves after which a game is stopped and counted as unfinished; 100,000 by default.
    pub fn max_moves(self, max_moves: u64) -> Self {
        Self { max_moves, ..self }
    }

    /// The time that each move costs on the game's clock; a second by default.
    pub fn think_ms(self, think_ms: u64) -> Self {
        Self { think_ms, ..self }
    }

    /// Help that every game starts with.
    pub fn help(self, help: Vec<Help>) -> Self {
        Self { help, ..self }
    }

    /// Lets another thread watch the playtest, or stop it.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// The seed of one game, counted from 0. [`Game::new`](crate::Game::new) deals the same board from it.
    pub fn seed_of(&self, game: u64) -> u64 {
        Rng::mix(Rng::mix(self.seed, 0), game) & Seed::MAX_NUMBER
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

    /// Makes [`simulate`](crate::simulate) return soon, with a summary of the games that it has finished.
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
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::limit("the playtest was stopped before it had a result")) } else { Ok(()) }
    }
}
