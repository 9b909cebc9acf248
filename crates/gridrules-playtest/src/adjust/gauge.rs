//! Measuring a variant of a level against the target, with no more games than it takes to tell.

use crate::limit::Limit;
use crate::{PlayerModel, Playtest, Totals};
use gridrules_core::error::Result;
use gridrules_core::rules::{Outcome, Standing};
use gridrules_levels::{EditedLevel, Level};
use std::collections::BTreeMap;

/// A search takes a win rate that is this near, which leaves room for chance in the check.
pub(super) const ACCEPTED: f64 = 0.03;
/// It does not look for a nearer one than this.
const NEAR: f64 = 0.02;
const FIRST_GAMES: u64 = 32;
/// A win rate is surely off when it is so many standard errors beyond what is accepted.
const STANDARD_ERRORS: f64 = 2.0;

/// A level with some changes, but not yet its limit.
pub(super) struct Variant {
    /// Tells it from the other variants of one search.
    pub id: usize,
    pub edited: EditedLevel,
    pub level: Level,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Side {
    TooHard,
    Near,
    TooEasy,
}

/// What has come of a variant at one limit so far.
#[derive(Default)]
pub(super) struct Reading {
    pub win_rate: f64,
    /// For players, those of one of their bots.
    pub totals: Totals,
}

pub(super) struct Gauge<'a> {
    pub playtest: &'a Playtest,
    /// With them, the target is their predicted win rate and not the bot's.
    pub players: Option<&'a PlayerModel>,
    pub limit: Limit,
    pub target: f64,
    /// A search plays no game with a higher number, so those are fresh.
    pub most_games: u64,
    /// By the variant and the steps of the limit.
    readings: BTreeMap<(usize, u64), Reading>,
}

impl<'a> Gauge<'a> {
    pub fn new(
        playtest: &'a Playtest,
        players: Option<&'a PlayerModel>,
        limit: Limit,
        target: f64,
        games: u64,
    ) -> Self {
        let most_games = players.map_or(games, PlayerModel::games_for_a_bot);
        Self { playtest, players, limit, target, most_games, readings: BTreeMap::new() }
    }

    /// Plays on until there are so many games.
    pub fn read(&mut self, variant: &Variant, steps: u64, games: u64) -> Result<&Reading> {
        let games = games.min(self.most_games);
        let reading = self.readings.entry((variant.id, steps)).or_default();
        if reading.totals.games < games {
            let level = self.limit.apply(&variant.level, steps)?;
            if let Some(players) = self.players {
                (reading.win_rate, reading.totals) = players.try_out(&level, self.playtest, games)?;
            } else {
                reading.totals.merge(&self.playtest.play(&level, reading.totals.games..games)?);
                reading.win_rate = reading.totals.share(reading.totals.wins());
            }
            self.playtest.0.progress.check()?;
        }
        Ok(reading)
    }

    /// Plays more and more games, until the win rate is surely off or all are played.
    pub fn side(&mut self, variant: &Variant, steps: u64) -> Result<Side> {
        // A prediction starts afresh each time, so it takes longer strides.
        let growth = if self.players.is_some() { 4 } else { 2 };
        let (target, most_games) = (self.target, self.most_games);
        let mut games = FIRST_GAMES;
        loop {
            let reading = self.read(variant, steps, games)?;
            let off = reading.win_rate - target;
            games = games.max(reading.totals.games);
            // Near 0 and 1 a few games vary less than those at the target would.
            let variance = [target, reading.win_rate].map(|rate| rate * (1.0 - rate));
            let standard_error = (variance[0].max(variance[1]) / games as f64).sqrt();
            if games >= most_games && off.abs() <= NEAR {
                return Ok(Side::Near);
            }
            if games >= most_games || off.abs() > ACCEPTED + STANDARD_ERRORS * standard_error {
                return Ok(if off < 0.0 { Side::TooHard } else { Side::TooEasy });
            }
            games = games.saturating_mul(growth);
        }
    }

    /// It must have been measured.
    pub fn reading(&self, variant: &Variant, steps: u64) -> &Reading {
        &self.readings[&(variant.id, steps)]
    }

    pub fn miss(&self, variant: &Variant, steps: u64) -> f64 {
        (self.reading(variant, steps).win_rate - self.target).abs()
    }

    /// The share of games that were lost by using the limit up.
    pub fn lack(&self, variant: &Variant, steps: u64) -> f64 {
        let totals = &self.reading(variant, steps).totals;
        let used_up = (Standing::Loss, self.limit.reason());
        totals.share(totals.ended(|own: Outcome| (own.result, own.reason) == used_up))
    }

    /// The limits at which a variant was measured, each with its win rate.
    pub fn tried(&self, variant: &Variant) -> Vec<(u64, f64)> {
        let own = self.readings.range((variant.id, 0)..=(variant.id, u64::MAX));
        own.map(|(&(_, steps), reading)| (steps, reading.win_rate)).collect()
    }
}
