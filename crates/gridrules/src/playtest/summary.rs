//! The figures of a playtest.

use super::Playtest;
use crate::bots::Bot;
use crate::games::Level;
use crate::rules::{Outcome, Reason, Silent, Standing};
use serde::Serialize;
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;

/// What a bot made of a level. A bot's win rate is not a player's; it serves to compare levels.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// The level's name, or else its game's.
    pub level: String,
    /// Who played.
    pub bot: Bot,
    /// Games played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn, which is how a level with nothing to win ends.
    pub draws: u64,
    /// Games stopped by [`Playtest::max_moves`].
    pub unfinished: u64,
    /// Wins as a share of all games.
    pub win_rate: f64,
    /// The 95% Wilson interval of the win rate.
    pub win_rate_ci: [f64; 2],
    /// Moves in all games.
    pub moves_total: u64,
    /// Waves in all games.
    pub waves_total: u64,
    /// Reshuffles in all games.
    pub reshuffles_total: u64,
    /// The mean score.
    pub mean_score: f64,
    /// The lowest score.
    pub min_score: u64,
    /// The highest score.
    pub max_score: u64,
    /// How many games ended for each reason.
    pub reasons: BTreeMap<Reason, u64>,
}

/// Whole numbers only, so that the order in which threads add them does not matter.
#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub moves: u64,
    waves: u64,
    reshuffles: u64,
    score: u128,
    /// The lowest and the highest score.
    spread: Option<(u64, u64)>,
    endings: SmallVec<[(Option<Outcome>, u64); 4]>,
}

impl Totals {
    pub(super) fn of_game(moves: u64, notes: &Silent, outcome: Option<Outcome>, score: u64) -> Self {
        let (spread, endings) = (Some((score, score)), smallvec![(outcome, 1)]);
        Self { moves, waves: notes.waves, reshuffles: notes.reshuffles, score: score.into(), spread, endings }
    }

    pub(super) fn games(&self) -> u64 {
        self.endings.iter().map(|(_, games)| games).sum()
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.moves += other.moves;
        self.waves += other.waves;
        self.reshuffles += other.reshuffles;
        self.score += other.score;
        self.spread = self.spread.into_iter().chain(other.spread).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        for (ending, games) in other.endings {
            match self.endings.iter_mut().find(|(known, _)| *known == ending) {
                Some((_, total)) => *total += games,
                None => self.endings.push((ending, games)),
            }
        }
        self
    }

    pub(super) fn summary(&self, level: &Level, playtest: &Playtest) -> Summary {
        let count = |result: Option<Standing>| {
            self.endings
                .iter()
                .filter(|(ending, _)| ending.map(|outcome| outcome.result) == result)
                .map(|(_, games)| games)
                .sum()
        };
        let mut reasons = BTreeMap::new();
        for (ending, games) in &self.endings {
            ending.iter().for_each(|outcome| *reasons.entry(outcome.reason).or_default() += games);
        }
        let (games, wins, (min_score, max_score)) =
            (self.games(), count(Some(Standing::Win)), self.spread.unwrap_or_default());
        Summary {
            level: level.name().unwrap_or(level.game()).into(),
            bot: playtest.bot,
            games,
            wins,
            losses: count(Some(Standing::Loss)),
            draws: count(Some(Standing::Draw)),
            unfinished: count(None),
            win_rate: wins as f64 / games.max(1) as f64,
            win_rate_ci: wilson(wins, games),
            moves_total: self.moves,
            waves_total: self.waves,
            reshuffles_total: self.reshuffles,
            mean_score: self.score as f64 / games.max(1) as f64,
            min_score,
            max_score,
            reasons,
        }
    }
}

/// Unlike the usual "± two standard errors", this interval stays honest at win rates near 0 and 1.
fn wilson(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (won, all) = (wins as f64, games as f64);
    let centre = won + Z * Z / 2.0;
    let reach = Z * (won * (all - won) / all.max(1.0) + Z * Z / 4.0).sqrt();
    let low = if wins == 0 { 0.0 } else { (centre - reach) / (all + Z * Z) };
    let high = if wins == games { 1.0 } else { (centre + reach) / (all + Z * Z) };
    [low, high]
}

#[cfg(test)]
mod tests {
    use super::wilson;

    #[test]
    fn the_interval_covers_a_known_rate_95_times_in_100() {
        const GAMES: u64 = 400;
        for rate in [0.03_f64, 0.25, 0.5, 0.9] {
            let (mut log_chance, mut covered) = (GAMES as f64 * (1.0 - rate).ln(), 0.0);
            for wins in 0..=GAMES {
                let [low, high] = wilson(wins, GAMES);
                covered += if (low..=high).contains(&rate) { log_chance.exp() } else { 0.0 };
                log_chance += ((GAMES - wins) as f64 / (wins + 1) as f64 * rate / (1.0 - rate)).ln();
            }
            assert!((0.935..0.965).contains(&covered), "a rate of {rate} is covered {covered} of the time");
        }
    }
}
