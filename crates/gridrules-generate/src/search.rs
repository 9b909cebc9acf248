//! Balancing one sketch by play: a few games to set its dials, and many only to confirm its limit.

use crate::compose::compose;
use crate::dials::Dials;
use crate::gauge::{Gauge, Reading, TIME_STEP_MS};
use crate::setup::Setup;
use crate::sketch::Sketch;
use gridrules_core::error::{Error, Result};
use gridrules_levels::Level;
use gridrules_play::bots::Bot;
use serde_json::Value;

const PROBE_GAMES: u64 = 48;
/// A level that the search measures this near to its target is finished.
pub const CLOSE: f64 = 0.015;
/// The moves by which a level may differ from the length that was planned for it.
const SLACK: u32 = 4;
const MOST_PROBES: usize = 6;
const MOST_NUDGES: usize = 5;
/// A level that is this far off at its best limit is not worth many games.
const FAR: f64 = 0.1;
/// In steps. A shorter time limit would be taken for a slip.
const LEAST_TIME: u32 = 30;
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
        let (mut dials, moves) = match has_goal || dials.colours.is_empty() {
            true => self.set_layers_and_kinds(dials)?,
            false => (dials, 0),
        };
        let [least, most] = self.setup.moves;
        if moves > most && !self.is_desperate {
            return Ok(None);
        }
        if !dials.colours.is_empty() && moves <= most && (moves <= least || self.collects) {
            dials = self.add_collecting(&dials, moves)?;
        }
        self.confirm(dials)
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
    fn moves_needed(&self, dials: &Dials) -> Result<u32> {
        let games = self.probe_games();
        let horizon = self.setup.moves[1] + SLACK;
        let reading = self.gauge.estimate(&self.level(dials)?, self.planned_moves, [1, horizon], games)?;
        Ok(if reading.win_rate < self.gauge.target - 0.1 && reading.limit > self.planned_moves {
            horizon
        } else {
            reading.limit
        })
    }

    /// Turns the dials one way until the level is about as long as planned, and takes the best setting on the way.
    fn set_layers_and_kinds(&self, mut dials: Dials) -> Result<(Dials, u32)> {
        let mut moves = self.moves_needed(&dials)?;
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
            moves = self.moves_needed(&dials)?;
            if cost(moves) < cost(best.1) || cost(moves) == cost(best.1) && !is_short {
                best = (dials.clone(), moves);
            }
        }
        Ok(best)
    }

    /// Adds pieces to collect: enough to make a short level long enough, and else enough to matter.
    fn add_collecting(&self, dials: &Dials, moves: u32) -> Result<Dials> {
        let [least, most] = self.setup.moves;
        // The elements are what the level is about, so it does not go on long after they are gone.
        let aim =
            if moves == 0 { self.planned_moves } else { moves.max(least.midpoint(self.planned_moves + 2)) }.min(most);
        let totals = self.gauge.play(&self.level(&dials.collecting(ENDLESS))?, aim, 0, self.probe_games() / 2)?;
        let left = totals.goals_left.iter().map(|&left| left as f64 / totals.games as f64).fold(0.0, f64::max);
        let usual = (f64::from(ENDLESS) - left).min(f64::from(aim) * 50.0);
        let leads = moves + 2 < aim;
        let share = if leads { 1.2 } else { 1.0 } - 0.45 * self.gauge.target;
        let mut dials = dials.collecting(round(usual * share));
        dials.collecting_leads = leads;
        for _ in (0..MOST_PROBES).filter(|_| leads) {
            let moves = self.moves_needed(&dials)?;
            if moves.abs_diff(aim) < SLACK && (least..=most).contains(&moves) {
                break;
            }
            dials.collect = round(f64::from(dials.collect) * f64::from(aim) / f64::from(moves));
        }
        Ok(dials)
    }

    /// Finds the limit with many games. Where one move more or less steps over the target, it moves the goals a little.
    fn confirm(&self, mut dials: Dials) -> Result<Option<Candidate>> {
        let range = self.setup.moves;
        let totals = self.gauge.play(&self.level(&dials)?, self.planned_moves, 0, self.probe_games() / 2)?;
        if totals.share(totals.reshuffles) > MOST_RESHUFFLES && !self.is_desperate {
            return Ok(None);
        }
        let mut best: Option<Candidate> = None;
        let mut guess = None;
        for _ in 0..MOST_NUDGES {
            let found = self.measure(&dials, range, |level| {
                let limit = match guess {
                    Some(limit) => limit,
                    None => match self.gauge.estimate(level, self.planned_moves, range, self.games / 6)? {
                        rough if self.gauge.miss(rough) > FAR => return Ok(rough),
                        rough => rough.limit,
                    },
                };
                self.gauge.find(level, limit, range, self.games)
            })?;
            let reading = found.reading;
            if best.as_ref().is_none_or(|best| self.gauge.miss(reading) < self.gauge.miss(best.reading)) {
                best = Some(found);
            }
            guess = Some(reading.limit).filter(|_| dials.collect > 0 && self.gauge.miss(reading) <= FAR);
            let Some(next) = self.nudged(&dials, reading)? else { break };
            dials = next;
        }
        Ok(best)
    }

    /// `None` if the reading will do, or no goal can be moved.
    fn nudged(&self, dials: &Dials, reading: Reading) -> Result<Option<Dials>> {
        let target = self.gauge.target;
        let miss = self.gauge.miss(reading);
        let is_too_hard = reading.win_rate < target;
        let has_no_move_left = is_too_hard && reading.limit == self.setup.moves[1];
        if dials.collect == 0 {
            // It takes more to be worth a further goal.
            let stays = miss <= 1.3 * CLOSE || dials.colours.is_empty() || has_no_move_left;
            return (!stays).then(|| self.add_collecting(dials, reading.limit)).transpose();
        }
        // Asking for 1% more pieces takes a point or two off the win rate, and less where other goals are harder.
        let steepness = if dials.collecting_leads { 3.0 } else { 1.0 } * (target * (1.0 - target)).sqrt();
        let step = (f64::from(dials.collect) * (miss / steepness).min(0.25)).round().max(1.0) as u32;
        // Less of a goal that is seldom missed would not help, but more of it and one more move may.
        let asks_less = is_too_hard && (dials.collecting_leads || has_no_move_left);
        let collect = if asks_less { dials.collect.saturating_sub(step).max(1) } else { dials.collect + step };
        Ok((miss > CLOSE).then(|| dials.collecting(collect)))
    }

    /// The clock of link sets any win rate, unless too many games are lost in other ways.
    fn set_time(&self, dials: &Dials) -> Result<Option<Candidate>> {
        let settings = self.gauge.playtest.settings();
        let quickest = (settings.think_ms * u64::from(self.sketch.pairs())).div_ceil(TIME_STEP_MS) as u32;
        let range = [LEAST_TIME, (quickest * 8).max(LEAST_TIME)];
        let unhurried = self.gauge.play(&self.level(dials)?, range[1], 0, self.probe_games())?;
        // The clock is to decide, and not a bomb.
        if unhurried.share(unhurried.wins()) < self.gauge.target.midpoint(1.0) && !self.is_desperate {
            return Ok(None);
        }
        let found = self.measure(dials, range, |level| {
            let elements = level.to_value()["elements"].take();
            let gives_time = |(_, element): (&String, &Value)| element["gives_ms"].as_u64() > Some(0);
            // Time that a tile gives may come too late, and `strong` plays by the clock.
            let is_exact = self.gauge.players.is_none()
                && settings.bot != Bot::Strong
                && !elements.as_object().into_iter().flatten().any(gives_time);
            let games = if is_exact { self.games } else { self.games / 6 };
            let rough = self.gauge.estimate(level, quickest * 2, range, games)?;
            if is_exact && rough.limit > LEAST_TIME {
                return Ok(rough);
            }
            self.gauge.find(level, rough.limit, range, self.games)
        });
        found.map(Some)
    }

    /// Has `read` find the limit of a level that draws no warning.
    fn measure(&self, dials: &Dials, range: [u32; 2], read: impl Fn(&Level) -> Result<Reading>) -> Result<Candidate> {
        let json = self.compose(dials)?;
        let level = Level::from_value(&json)?;
        let with_no_warning = |limit| {
            let level = self.gauge.with_limit(&level, limit)?;
            level.warnings().into_iter().next().map_or(Ok(level), |warning| Err(Error::level(warning)))
        };
        // Most warnings hold at any limit, and then the games are saved.
        with_no_warning(range[1])?;
        let reading = read(&level)?;
        Ok(Candidate { level: with_no_warning(reading.limit)?, json, reading })
    }
}

/// A count as a designer would choose it.
fn round(count: f64) -> u32 {
    let step = if count < 20.0 { 1.0 } else { 5.0 };
    ((count / step).round() * step).clamp(3.0, f64::from(ENDLESS)) as u32
}
