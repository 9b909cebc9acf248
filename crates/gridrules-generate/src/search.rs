//! Balancing one sketch by play: a few games to set its dials, and many only to confirm its limit.

use crate::compose::compose;
use crate::dials::Dials;
use crate::gauge::{Gauge, Reading, TIME_STEP_MS};
use crate::setup::Setup;
use crate::sketch::Sketch;
use gridrules_core::error::{Error, Result};
use gridrules_levels::Level;
use serde_json::Value;

const PROBE_GAMES: u64 = 48;
/// A level that the search measures this near to its target is finished.
pub const CLOSE: f64 = 0.015;
/// The moves by which a level may differ from the length that was planned for it.
const SLACK: u32 = 4;
const MOST_PROBES: usize = 6;
const MOST_NUDGES: usize = 4;
/// Players notice a board that is reshuffled more often than this in a game.
const MOST_RESHUFFLES: f64 = 0.75;
/// More of a kind than any game collects.
const ENDLESS: u32 = 9999;

/// A level whose limit has been measured.
pub struct Candidate {
    /// Without its limit.
    pub json: Value,
    pub level: Level,
    pub reading: Reading,
}

pub struct Search<'a> {
    pub setup: &'a Setup,
    pub sketch: &'a Sketch,
    pub gauge: &'a Gauge<'a>,
    /// The games that confirm a limit.
    pub games: u64,
    /// The move limit to aim for.
    pub planned_moves: u32,
    /// Whether the level is to have a goal to collect pieces, even if it needs none.
    pub collects: bool,
    /// Whether earlier sketches have failed, so that any level is better than none.
    pub is_desperate: bool,
}

impl Search<'_> {
    /// The nearest that the sketch comes to the target, or `None` if it is not worth the games.
    ///
    /// An error says what is wrong with the level, or that the search was stopped.
    pub fn run(&self, dials: Dials) -> Result<Option<Candidate>> {
        if self.gauge.counts_time {
            return self.set_time(&dials);
        }
        let has_goal = self.compose(&dials)?["goals"].as_array().is_some_and(|goals| !goals.is_empty());
        let (mut dials, mut moves) = match has_goal || dials.colours.is_empty() {
            true => self.set_layers_and_kinds(dials)?,
            false => (dials, 0),
        };
        let [least, most] = self.setup.moves;
        if moves > most && !self.is_desperate {
            return Ok(None);
        }
        let is_short = moves < self.planned_moves.saturating_sub(2 * SLACK).max(least + 1).min(self.planned_moves);
        if !dials.colours.is_empty() && moves <= most && (is_short || self.collects) {
            (dials, moves) = self.add_collecting(&dials, moves)?;
        }
        self.confirm(dials, moves)
    }

    fn compose(&self, dials: &Dials) -> Result<Value> {
        compose(self.setup, self.sketch, dials)
    }

    fn level(&self, dials: &Dials) -> Result<Level> {
        Level::from_value(&self.compose(dials)?)
    }

    fn probe_games(&self) -> u64 {
        PROBE_GAMES.min(self.games / 8).max(16)
    }

    /// About the moves that the target needs. It is past the range where they are.
    fn moves_needed(&self, dials: &Dials, games: u64) -> Result<u32> {
        let horizon = self.setup.moves[1] + SLACK;
        let reading = self.gauge.estimate(&self.level(dials)?, self.planned_moves, horizon, games)?;
        Ok(if reading.win_rate < self.gauge.target - 0.1 && reading.limit > self.planned_moves {
            horizon
        } else {
            reading.limit
        })
    }

    /// Turns the dials one way until the level is about as long as planned, and takes the best setting on the way.
    fn set_layers_and_kinds(&self, mut dials: Dials) -> Result<(Dials, u32)> {
        let mut moves = self.moves_needed(&dials, self.probe_games())?;
        let is_short = moves < self.planned_moves;
        // A short level can still be given more to collect, and a long one is lost.
        let cost = |moves: u32| moves.abs_diff(self.planned_moves) + if moves >= self.setup.moves[1] { 100 } else { 0 };
        let mut best = (dials.clone(), moves);
        for _ in 0..MOST_PROBES {
            if cost(moves) <= SLACK || (moves < self.planned_moves) != is_short {
                break;
            }
            let next = if is_short { dials.harder(self.setup) } else { dials.easier(self.setup, self.is_desperate) };
            let Some(next) = next else { break };
            dials = next;
            moves = self.moves_needed(&dials, self.probe_games())?;
            if cost(moves) < cost(best.1) || cost(moves) == cost(best.1) && !is_short {
                best = (dials.clone(), moves);
            }
        }
        Ok(best)
    }

    /// Adds pieces to collect: enough to make a short level as long as planned, and else enough to matter.
    fn add_collecting(&self, dials: &Dials, moves: u32) -> Result<(Dials, u32)> {
        let is_main_goal = moves + SLACK < self.planned_moves;
        let aim = moves.max(self.planned_moves);
        let totals = self.gauge.play(&self.level(&dials.collecting(ENDLESS))?, aim, 0, self.probe_games() / 2)?;
        let left = totals.goals_left.iter().map(|&left| left as f64 / totals.games as f64).fold(0.0, f64::max);
        let usual = (f64::from(ENDLESS) - left).min(f64::from(aim) * 50.0);
        let share = if is_main_goal { 1.2 } else { 1.0 } - 0.45 * self.gauge.target;
        let mut dials = dials.collecting(round(usual * share));
        let mut moves = self.moves_needed(&dials, self.probe_games())?;
        for _ in 0..MOST_PROBES {
            let [least, most] = self.setup.moves;
            if moves.abs_diff(aim) <= SLACK && (least..=most).contains(&moves) {
                break;
            }
            dials.collect = round(f64::from(dials.collect) * f64::from(aim) / f64::from(moves));
            moves = self.moves_needed(&dials, self.probe_games())?;
        }
        Ok((dials, moves))
    }

    /// Finds the limit with many games. Where one move more or less steps over the target, it moves the goals a little.
    fn confirm(&self, mut dials: Dials, moves: u32) -> Result<Option<Candidate>> {
        let range = self.setup.moves;
        let level = self.level(&dials)?;
        let totals = self.gauge.play(&level, moves.clamp(range[0], range[1]), 0, self.probe_games())?;
        if totals.share(totals.reshuffles) > MOST_RESHUFFLES && !self.is_desperate {
            return Ok(None);
        }
        let mut moves = self.moves_needed(&dials, self.games / 6)?;
        let mut best: Option<Candidate> = None;
        for _ in 0..MOST_NUDGES {
            let can_be_mended = dials.collect > 0 || moves < range[0] && !dials.colours.is_empty();
            if !(range[0]..=range[1]).contains(&moves) && !can_be_mended && !self.is_desperate {
                break;
            }
            let candidate = self.measure(&dials, moves, range)?;
            let reading = candidate.reading;
            if best.as_ref().is_none_or(|best| self.gauge.miss(reading) < self.gauge.miss(best.reading)) {
                best = Some(candidate);
            }
            if self.gauge.miss(reading) <= CLOSE || dials.colours.is_empty() {
                break;
            }
            moves = reading.limit;
            if dials.collect > 0 {
                dials.collect = self.nudged(dials.collect, reading);
            } else if reading.win_rate > self.gauge.target || moves < range[1] {
                (dials, _) = self.add_collecting(&dials, moves)?;
                moves = self.moves_needed(&dials, self.games / 6)?;
            } else {
                break;
            }
        }
        Ok(best)
    }

    /// Asking for 1% more pieces takes a point or two off the win rate, and less where that is near 0 or 1.
    fn nudged(&self, collect: u32, reading: Reading) -> u32 {
        let target = self.gauge.target;
        let steepness = 3.0 * (target * (1.0 - target)).sqrt();
        let change = (self.gauge.miss(reading) / steepness).min(0.25);
        let step = (f64::from(collect) * change).round().max(1.0) as u32;
        if reading.win_rate > target { collect + step } else { collect.saturating_sub(step).max(1) }
    }

    /// The clock of link sets any win rate, unless too many games are lost in other ways.
    fn set_time(&self, dials: &Dials) -> Result<Option<Candidate>> {
        let steps_of_a_move =
            (self.gauge.playtest.settings().think_ms * self.sketch.pairs() as u64).div_ceil(TIME_STEP_MS);
        let quickest = steps_of_a_move.min(u64::from(u32::MAX / 16)) as u32;
        let range = [LEAST_TIME, (quickest * 8).max(LEAST_TIME)];
        let level = self.level(dials)?;
        let unhurried = self.gauge.play(&level, range[1], 0, self.probe_games())?;
        // The clock is to decide, and not a bomb.
        if unhurried.share(unhurried.wins()) < self.gauge.target.midpoint(1.0) && !self.is_desperate {
            return Ok(None);
        }
        let rough = self.gauge.find(&level, quickest * 2, range, self.probe_games())?;
        let finer = self.gauge.find(&level, rough.limit, range, self.games / 6)?;
        self.measure(dials, finer.limit, range).map(Some)
    }

    fn measure(&self, dials: &Dials, guess: u32, range: [u32; 2]) -> Result<Candidate> {
        let json = self.compose(dials)?;
        let level = Level::from_value(&json)?;
        let guess = guess.clamp(range[0], range[1]);
        if let Some(warning) = self.gauge.with_limit(&level, guess)?.warnings().into_iter().next() {
            return Err(Error::level(warning));
        }
        let reading = self.gauge.find(&level, guess, range, self.games)?;
        Ok(Candidate { level: self.gauge.with_limit(&level, reading.limit)?, json, reading })
    }
}

/// In steps. A shorter time is taken for a slip.
const LEAST_TIME: u32 = 30;

/// A count as a designer would choose it.
fn round(count: f64) -> u32 {
    let step = if count < 20.0 { 1.0 } else { 5.0 };
    ((count / step).round() * step).clamp(3.0, f64::from(ENDLESS)) as u32
}
