//! The settings of a playtest, as users give them.

use gridrules_core::rules::Help;
use gridrules_play::bots::Bot;
use gridrules_play::rollout::{Progress, Settings};

/// How to playtest. By default, `greedy` plays 1,000 games from seed 0 on all cores.
#[derive(Debug, Clone, Default)]
pub struct Playtest(pub(crate) Settings);

impl Playtest {
    /// Who plays.
    pub fn bot(self, bot: Bot) -> Self {
        Self(Settings { bot, ..self.0 })
    }

    /// In a two-player game, who plays the second side; by default the same bot. Wins are the first side's.
    pub fn opponent(self, opponent: Bot) -> Self {
        Self(Settings { opponent: Some(opponent), ..self.0 })
    }

    /// How many games; with a [`Self::precision`], the most.
    pub fn games(self, games: u64) -> Self {
        Self(Settings { games: Some(games), ..self.0 })
    }

    /// Plays until the interval of the win rate reaches at most this far each way: 0.02 is 2 points.
    pub fn precision(self, precision: f64) -> Self {
        Self(Settings { precision: Some(precision), ..self.0 })
    }

    /// Plays a game that was lost for lack of moves on by so many, to learn how many it lacked. It still counts as lost.
    pub fn overtime(self, overtime: u32) -> Self {
        Self(Settings { overtime, ..self.0 })
    }

    /// The number that the games' own seeds are made from. Different numbers give unrelated games.
    pub fn seed(self, seed: u64) -> Self {
        Self(Settings { seed, ..self.0 })
    }

    /// How many threads play. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self(Settings { threads: Some(threads), ..self.0 })
    }

    /// The moves after which a game is stopped and counted as unfinished; 100,000 by default.
    pub fn max_moves(self, max_moves: u64) -> Self {
        Self(Settings { max_moves, ..self.0 })
    }

    /// The time that each move costs on the game's clock; a second by default. In link, a search comes on top.
    pub fn think_ms(self, think_ms: u64) -> Self {
        Self(Settings { think_ms, ..self.0 })
    }

    /// How much luck favours the bot, from -100 to 100. Every game starts with a grant of it, before any other help.
    pub fn ease(self, ease: i32) -> Self {
        Self(Settings { ease: Some(ease), ..self.0 })
    }

    /// Help that every game starts with.
    pub fn help(self, help: Vec<Help>) -> Self {
        Self(Settings { help, ..self.0 })
    }

    /// Lets another thread watch the playtest, or stop it.
    pub fn progress(self, progress: Progress) -> Self {
        Self(Settings { progress, ..self.0 })
    }

    /// For a search, which sets the number of games itself.
    pub(crate) fn without_precision_or_overtime(&self) -> Self {
        Self(Settings { precision: None, overtime: 0, ..self.0.clone() })
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.0
    }

    /// The seed of one game, counted from 0. `Game::new` deals the same board from it.
    pub fn seed_of(&self, game: u64) -> u64 {
        self.0.seed_of(game)
    }
}
