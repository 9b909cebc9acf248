//! What is counted while games are played.

use super::histogram::{Histogram, add_counts};
use gridrules_core::rules::{Medal, Outcome, Reason, Standing};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The counts of some of a playtest's games, from `Playtest::play`.
///
/// They are whole numbers, so parts that are merged in any order give exactly the counts of the whole. Their serialised
/// form is for sending between processes of one version, not for keeping.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    #[doc(hidden)]
    pub games: u64,
    #[doc(hidden)]
    pub moves: u64,
    #[doc(hidden)]
    pub waves: u64,
    #[doc(hidden)]
    pub reshuffles: u64,
    #[doc(hidden)]
    pub reshuffled_games: u64,
    endings: Vec<(Outcome, u64)>,
    #[doc(hidden)]
    pub scores: Histogram,
    #[doc(hidden)]
    pub win_scores: Histogram,
    #[doc(hidden)]
    pub win_moves: Histogram,
    /// With a time limit, how far the clock had run down at each win.
    #[doc(hidden)]
    pub win_ms: Histogram,
    /// Of the games that were won only in overtime.
    #[doc(hidden)]
    pub extra_moves: Histogram,
    /// In percent.
    #[doc(hidden)]
    pub loss_progress: Histogram,
    /// Moves by their number of waves, from one wave.
    #[doc(hidden)]
    pub cascades: Vec<u64>,
    #[doc(hidden)]
    pub medals: BTreeMap<Medal, u64>,
    #[doc(hidden)]
    pub win_medals: BTreeMap<Medal, u64>,
    /// For each goal, the lost games that missed it, and how much of it they left.
    #[doc(hidden)]
    pub goals_missed: Vec<u64>,
    #[doc(hidden)]
    pub goals_left: Vec<u128>,
    /// For each cell in reading order, the lost games that left it uncleared.
    #[doc(hidden)]
    pub uncleared: Vec<u64>,
    #[doc(hidden)]
    pub first_win: Option<u64>,
    #[doc(hidden)]
    pub first_loss: Option<u64>,
    /// A score with its game; of equal scores, the first.
    #[doc(hidden)]
    pub best: Option<(u64, Reverse<u64>)>,
    #[doc(hidden)]
    pub worst: Option<(u64, u64)>,
}

fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

impl Totals {
    /// The games that are counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Adds the counts of other games of the same level and playtest.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.moves += other.moves;
        self.waves += other.waves;
        self.reshuffles += other.reshuffles;
        self.reshuffled_games += other.reshuffled_games;
        other.endings.iter().for_each(|&(outcome, games)| self.count_ending(outcome, games));
        self.scores.merge(&other.scores);
        self.win_scores.merge(&other.win_scores);
        self.win_moves.merge(&other.win_moves);
        self.win_ms.merge(&other.win_ms);
        self.extra_moves.merge(&other.extra_moves);
        self.loss_progress.merge(&other.loss_progress);
        add_counts(&mut self.cascades, &other.cascades);
        add_counts(&mut self.goals_missed, &other.goals_missed);
        add_counts(&mut self.uncleared, &other.uncleared);
        other.goals_left.iter().enumerate().for_each(|(goal, &left)| self.count_left(goal, left));
        for (own, others) in [(&mut self.medals, &other.medals), (&mut self.win_medals, &other.win_medals)] {
            others.iter().for_each(|(&medal, games)| *own.entry(medal).or_default() += games);
        }
        self.first_win = least(self.first_win, other.first_win);
        self.first_loss = least(self.first_loss, other.first_loss);
        (self.best, self.worst) = (self.best.max(other.best), least(self.worst, other.worst));
    }

    /// Counts how a game ended. Each thread plays its games in order.
    pub(crate) fn count_game(&mut self, game: u64, outcome: Option<Outcome>, score: u64, medal: Option<Medal>) {
        self.games += 1;
        self.scores.add(score);
        self.best = self.best.max(Some((score, Reverse(game))));
        self.worst = least(self.worst, Some((score, game)));
        medal.into_iter().for_each(|medal| *self.medals.entry(medal).or_default() += 1);
        let Some(outcome) = outcome else { return };
        self.count_ending(outcome, 1);
        match outcome.result {
            Standing::Win => {
                self.first_win.get_or_insert(game);
                self.win_scores.add(score);
                medal.into_iter().for_each(|medal| *self.win_medals.entry(medal).or_default() += 1);
            }
            Standing::Loss => drop(self.first_loss.get_or_insert(game)),
            Standing::Draw => {}
        }
    }

    fn count_ending(&mut self, Outcome { result, reason, .. }: Outcome, games: u64) {
        let key = |outcome: &Outcome| (outcome.reason, outcome.result as u8);
        let ending = Outcome::new(result, reason);
        match self.endings.binary_search_by_key(&key(&ending), |(known, _)| key(known)) {
            Ok(at) => self.endings[at].1 += games,
            Err(at) => self.endings.insert(at, (ending, games)),
        }
    }

    pub(crate) fn count_left(&mut self, goal: usize, left: u128) {
        self.goals_left.resize(self.goals_left.len().max(goal + 1), 0);
        self.goals_left[goal] += left;
    }

    #[doc(hidden)]
    pub fn ended(&self, is_wanted: impl Fn(Outcome) -> bool) -> u64 {
        self.endings.iter().filter(|&&(outcome, _)| is_wanted(outcome)).map(|(_, games)| games).sum()
    }

    #[doc(hidden)]
    pub fn wins(&self) -> u64 {
        self.ended(|outcome| outcome.result == Standing::Win)
    }

    #[doc(hidden)]
    pub fn share(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }

    #[doc(hidden)]
    pub fn reasons(&self) -> BTreeMap<Reason, u64> {
        let with_games = |reason| (reason, self.ended(|outcome| outcome.reason == reason));
        self.endings.iter().map(|(outcome, _)| with_games(outcome.reason)).collect()
    }
}
