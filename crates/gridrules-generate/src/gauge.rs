//! Measuring at which limit a level has the wanted win rate, with as few games as will do.

use gridrules_core::error::{Error, Result};
use gridrules_levels::Level;
use gridrules_playtest::{PlayerModel, Playtest, Totals};

/// A time limit comes in steps of so many milliseconds.
pub const TIME_STEP_MS: u64 = 100;
const PROMISING: f64 = 0.022;
const MOST_READINGS: usize = 9;
/// A prediction plays eight bots, whose luck evens out.
const FEWER_FOR_PLAYERS: u64 = 4;

/// A win rate at a limit, which counts moves or steps of time.
#[derive(Debug, Clone, Copy)]
pub struct Reading {
    pub limit: u32,
    pub win_rate: f64,
}

pub struct Gauge<'a> {
    /// With the seed of the search.
    pub playtest: Playtest,
    pub players: Option<&'a PlayerModel>,
    pub target: f64,
    pub counts_time: bool,
}

impl Gauge<'_> {
    pub fn miss(&self, reading: Reading) -> f64 {
        (reading.win_rate - self.target).abs()
    }

    pub fn with_limit(&self, level: &Level, limit: u32) -> Result<Level> {
        let mut limits = level.limits().ok_or_else(|| Error::lacking("limit to set"))?;
        match self.counts_time {
            true => limits.end.time_ms = Some(u64::from(limit) * TIME_STEP_MS),
            false => limits.end.moves = Some(limit),
        }
        level.with_limits(limits)
    }

    pub fn play(&self, level: &Level, limit: u32, overtime: u32, games: u64) -> Result<Totals> {
        let totals = self.playtest.clone().overtime(overtime).play(&self.with_limit(level, limit)?, 0..games)?;
        self.playtest.settings().progress.check()?;
        Ok(totals)
    }

    /// About the limit in a range that the target needs.
    ///
    /// For a bot one run tells it, since a game that is won in 20 moves or seconds is won with any more.
    pub fn estimate(&self, level: &Level, guess: u32, range: [u32; 2], games: u64) -> Result<Reading> {
        if self.players.is_some() {
            return self.find(level, guess, range, games);
        }
        let totals = self.play(level, range[1], 0, games)?;
        Ok(if self.counts_time { self.time_in(&totals, range) } else { self.nearest_in(&totals, range[1], range) })
    }

    /// By the time that the wins of one run took.
    fn time_in(&self, totals: &Totals, [low, high]: [u32; 2]) -> Reading {
        let wanted = self.target * totals.games as f64;
        let mut quicker = 0.0;
        for ((from_ms, to_ms), wins) in totals.win_ms.running() {
            if wins as f64 >= wanted {
                let ms = from_ms as f64 + (to_ms - from_ms) as f64 * (wanted - quicker) / (wins as f64 - quicker);
                let limit = (ms / TIME_STEP_MS as f64).round() as u32;
                return Reading { limit: limit.clamp(low, high), win_rate: self.target };
            }
            quicker = wins as f64;
        }
        let slowest = totals.win_ms.spread().map_or(high, |ms| (ms.max / TIME_STEP_MS) as u32 + 1);
        Reading { limit: slowest.clamp(low, high), win_rate: totals.share(totals.wins()) }
    }

    /// The limit in a range that comes nearest to the target, played as the level would have it.
    pub fn find(&self, level: &Level, guess: u32, range: [u32; 2], games: u64) -> Result<Reading> {
        let near_enough = 0.5 / (games as f64).sqrt();
        let mut readings: Vec<Reading> = Vec::new();
        let mut limit = guess.clamp(range[0], range[1]);
        loop {
            let (reading, suggested) = self.read(level, limit, range, games)?;
            readings.push(reading);
            limit = suggested.unwrap_or_else(|| self.interpolate(&readings)).clamp(range[0], range[1]);
            let is_known = readings.iter().any(|known| known.limit == limit);
            if is_known || self.miss(reading) <= near_enough || readings.len() == MOST_READINGS {
                return Ok(readings.into_iter().fold(reading, |best, other| self.nearer(best, other)));
            }
        }
    }

    /// With the limit to try next, if the games themselves tell it.
    fn read(&self, level: &Level, limit: u32, range: [u32; 2], games: u64) -> Result<(Reading, Option<u32>)> {
        const OVERTIME: u32 = 2;
        if let Some(players) = self.players {
            let games = games.div_ceil(FEWER_FOR_PLAYERS);
            let win_rate = players.estimate(&self.with_limit(level, limit)?, &self.playtest, games)?;
            return Ok((Reading { limit, win_rate }, None));
        }
        let overtime = if self.counts_time { 0 } else { OVERTIME.min(range[1] - limit) };
        let totals = self.play(level, limit, overtime, games)?;
        let reading = Reading { limit, win_rate: totals.share(totals.wins()) };
        if self.counts_time {
            let is_long = reading.win_rate > self.target;
            return Ok((reading, is_long.then(|| self.time_in(&totals, range).limit)));
        }
        let other = self.nearest_in(&totals, limit, [range[0], limit + overtime]);
        // A neighbour that misses too is not worth its games, since the goals will be moved.
        let is_promising =
            self.miss(other) <= PROMISING || self.miss(reading) > 2.0 * PROMISING || other.limit.abs_diff(limit) > 1;
        Ok((reading, Some(if is_promising { other.limit } else { limit })))
    }

    /// By the moves that the wins of one run took, those in overtime too.
    fn nearest_in(&self, totals: &Totals, played_limit: u32, [low, high]: [u32; 2]) -> Reading {
        let reading = |limit: u32| {
            let in_time = totals.win_moves.running().take_while(|&((_, moves), _)| moves <= limit.into());
            let extra = u64::from(limit.saturating_sub(played_limit));
            let late = totals.extra_moves.running().take_while(|&((_, moves), _)| moves <= extra);
            let wins = in_time.last().map_or(0, |(_, wins)| wins) + late.last().map_or(0, |(_, wins)| wins);
            Reading { limit, win_rate: totals.share(wins) }
        };
        (low..high).map(reading).fold(reading(high), |best, other| self.nearer(best, other))
    }

    /// Of two that are as near, the one whose limit lies toward the target.
    fn nearer(&self, a: Reading, b: Reading) -> Reading {
        let is_toward = (b.limit > a.limit) == (b.win_rate < self.target);
        if self.miss(b) < self.miss(a) || self.miss(b) == self.miss(a) && is_toward { b } else { a }
    }

    /// Between the nearest readings on each side of the target, or else a step toward it.
    fn interpolate(&self, readings: &[Reading]) -> u32 {
        let is_below = |reading: &&Reading| reading.win_rate < self.target;
        let below = readings.iter().filter(is_below).max_by_key(|reading| reading.limit);
        let above = readings.iter().filter(|reading| !is_below(reading)).min_by_key(|reading| reading.limit);
        if let Some((below, above)) = below.zip(above) {
            let share = ((self.target - below.win_rate) / (above.win_rate - below.win_rate)).clamp(0.15, 0.85);
            let gap = f64::from(above.limit) - f64::from(below.limit);
            let step = if gap >= 2.0 { (gap * share).round().clamp(1.0, gap - 1.0) } else { 0.0 };
            return below.limit + step as u32;
        }
        let last = readings[readings.len() - 1];
        // The time that a board takes varies less than its moves do. Steps grow while the target stays out of sight.
        let gain = if self.counts_time { 0.35 } else { 0.7 } * readings.len() as f64;
        let is_at_an_end = last.win_rate == 0.0 || last.win_rate == 1.0;
        let change = (self.miss(last) * gain).max(if is_at_an_end { 0.2 } else { 0.0 }).min(0.5);
        let step = (f64::from(last.limit) * change).round().max(1.0) as u32;
        if below.is_some() { last.limit + step } else { last.limit.saturating_sub(step) }
    }
}
