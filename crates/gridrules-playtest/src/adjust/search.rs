//! Looking for the fewest and smallest changes with which a sensible limit meets the target.
//!
//! The limit comes first. Then each knob is tried, all at a small size before any at a larger one. If none does it
//! alone, the one that helps most is kept, and the others are tried on top of it.

use super::gauge::{ACCEPTED, Gauge, Side, Variant};
use super::knobs::{Direction, Knob, Original};
use crate::tune::{self, Checked, NO_LACK};
use gridrules_core::error::Result;
use gridrules_core::rules::View;
use gridrules_levels::{EditedLevel, Level};
use gridrules_spec::json;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

const MOST_KNOBS: usize = 4;
/// See [`Knob::size`].
const SIZES: [f64; 5] = [0.25, 0.5, 0.75, 1.0, f64::INFINITY];
/// Enough to see which goals are missed, and which knob helps most.
const GAMES_TO_COMPARE: u64 = 128;
/// A knob that gains less than this, in shares of the games or of the goals, is not kept.
const LEAST_GAIN: f64 = 0.02;

/// A variant at its best limit.
#[derive(Clone)]
pub(super) struct Candidate {
    /// The knobs that were turned, and how far.
    turns: Vec<(Knob, u32)>,
    pub variant: Rc<Variant>,
    pub steps: u64,
    /// The next limit, if that takes the win rate across the target.
    pub across: Option<u64>,
}

pub(super) struct Search<'a> {
    pub gauge: Gauge<'a>,
    pub range: RangeInclusive<u64>,
    original: Original<'a>,
    unchanged: Rc<Variant>,
    /// By the text of their changes. One that is no level, or draws a new warning, is `None`.
    variants: BTreeMap<String, Option<Rc<Variant>>>,
}

/// Where a knob is tried: on top of a candidate, at one limit.
#[derive(Clone, Copy)]
struct Start<'c> {
    base: &'c Candidate,
    steps: u64,
    direction: Direction,
}

impl<'a> Search<'a> {
    pub fn new(
        level: &Level,
        edited: EditedLevel,
        opening: &'a View,
        gauge: Gauge<'a>,
        range: RangeInclusive<u64>,
    ) -> Self {
        let unchanged = Rc::new(Variant { id: 0, edited: edited.clone(), level: level.clone() });
        let original = Original { edited, expanded: level.rules_value(), opening };
        Self { gauge, range, original, unchanged, variants: BTreeMap::new() }
    }

    /// A candidate that meets the target, or else the nearest.
    pub fn run(&mut self, own_limit: u64) -> Result<Candidate> {
        let start = own_limit.clamp(*self.range.start(), *self.range.end());
        let mut base = self.fit(Vec::new(), self.unchanged.clone(), start)?;
        let mut nearest = base.clone();
        while !self.is_met(&base) && base.turns.len() < MOST_KNOBS {
            let Some(next) = self.turn_a_knob(&base)? else { break };
            base = next;
            if self.miss(&base) < self.miss(&nearest) - LEAST_GAIN {
                nearest = base.clone();
            }
        }
        if self.is_met(&base) { self.without_needless_turns(base) } else { Ok(nearest) }
    }

    fn miss(&self, candidate: &Candidate) -> f64 {
        self.gauge.miss(&candidate.variant, candidate.steps)
    }

    pub fn is_met(&self, candidate: &Candidate) -> bool {
        self.miss(candidate) <= ACCEPTED
    }

    /// Proposes medals, and plays the whole proposal on fresh seeds.
    pub fn check(&mut self, found: &Candidate, fresh: Range<u64>) -> Result<Checked> {
        let Gauge { playtest, players, limit, most_games, .. } = self.gauge;
        let level = limit.apply(&found.variant.level, found.steps)?;
        // Many games of a level that is far off would take long, and tell nothing new.
        let is_hopeless = self.miss(found) > 4.0 * tune::TOLERANCE;
        let games = if is_hopeless { 2 * GAMES_TO_COMPARE } else { u64::MAX };
        let fresh = fresh.start..fresh.end.min(fresh.start.saturating_add(games));
        let scores = match players {
            Some(_) => playtest.play(&level, 0..(fresh.end - fresh.start).div_ceil(2))?.win_scores,
            None => self.gauge.read(&found.variant, found.steps, games.min(most_games))?.totals.win_scores.clone(),
        };
        tune::check(players, &level, &scores, playtest, fresh)
    }

    /// Finds a variant's best limit. It strides away from `start` until the target lies behind, and then halves the gap.
    fn fit(&mut self, turns: Vec<(Knob, u32)>, variant: Rc<Variant>, start: u64) -> Result<Candidate> {
        let (least, most) = (*self.range.start(), *self.range.end());
        let (mut too_hard, mut too_easy) = (None::<u64>, None::<u64>);
        let mut steps = start;
        let mut stride = start.div_ceil(12);
        loop {
            let side = self.gauge.side(&variant, steps)?;
            let may_stay = steps == start && self.gauge.miss(&variant, steps) <= ACCEPTED;
            let is_ample = side == Side::TooHard && self.gauge.lack(&variant, steps) <= NO_LACK;
            if side == Side::Near || may_stay || is_ample {
                return Ok(Candidate { turns, variant, steps, across: None });
            }
            *(if side == Side::TooHard { &mut too_hard } else { &mut too_easy }) = Some(steps);
            steps = match (too_hard, too_easy) {
                (Some(low), Some(high)) if low + 1 < high => low.midpoint(high),
                (Some(low), Some(high)) => {
                    let is_low_nearer = self.gauge.miss(&variant, low) < self.gauge.miss(&variant, high);
                    let (steps, across) = if is_low_nearer { (low, high) } else { (high, low) };
                    return Ok(Candidate { turns, variant, steps, across: Some(across) });
                }
                (Some(low), None) if low < most => low.saturating_add(stride).min(most),
                (None, Some(high)) if high > least => high.saturating_sub(stride).max(least),
                _ => return Ok(Candidate { turns, variant, steps, across: None }),
            };
            stride = stride.saturating_mul(2);
        }
    }

    /// The base with one more knob turned: one that meets the target, or else the one that helps most.
    fn turn_a_knob(&mut self, base: &Candidate) -> Result<Option<Candidate>> {
        let mut open = Vec::new();
        for steps in [base.steps].into_iter().chain(base.across) {
            let target = self.gauge.target;
            let reading = self.gauge.read(&base.variant, steps, GAMES_TO_COMPARE)?;
            let direction = if reading.win_rate < target { Direction::Easier } else { Direction::Harder };
            let mut knobs = Knob::all(&self.original, direction, &reading.totals);
            knobs.retain(|knob| base.turns.iter().all(|(turned, _)| !turned.overlaps(knob)));
            // Each with the step that is known to fall short.
            open.extend(knobs.into_iter().map(|knob| (Start { base, steps, direction }, knob, 0)));
        }
        let mut crossing = Vec::new();
        for size in SIZES {
            for (start, knob, short) in std::mem::take(&mut open) {
                let step = self.largest_step(start, &knob, short, size);
                if step == short || !self.reaches(start, &knob, step)? {
                    open.push((start, knob, step));
                    continue;
                }
                let step = self.least_step(start, &knob, short..step)?;
                let Some(candidate) = self.fitted(start, &knob, step)? else { continue };
                if self.is_met(&candidate) {
                    return Ok(Some(candidate));
                }
                crossing.push(candidate);
            }
        }
        // These step over the target, so the next knob has only a little to do.
        if let Some(nearest) = crossing.into_iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b))) {
            return Ok(Some(nearest));
        }
        let mut best = None;
        let mut most_gain = LEAST_GAIN;
        for (start, knob, step) in open.into_iter().filter(|&(_, _, step)| step > 0) {
            let gain = self.gain(start, &knob, step)?;
            if gain > most_gain {
                most_gain = gain;
                best = Some((start, knob, step));
            }
        }
        best.map_or(Ok(None), |(start, knob, step)| self.fitted(start, &knob, step))
    }

    /// The furthest that a knob can be turned within a size, and without a new warning.
    fn largest_step(&mut self, start: Start, knob: &Knob, short: u32, size: f64) -> u32 {
        let mut faulty = (short..=knob.last_step()).rfind(|&step| knob.size(step) <= size).unwrap_or(short);
        if faulty == short || self.turned(start, knob, faulty).is_some() {
            return faulty;
        }
        let mut sound = short;
        while sound + 1 < faulty {
            let middle = sound.midpoint(faulty);
            *(if self.turned(start, knob, middle).is_some() { &mut sound } else { &mut faulty }) = middle;
        }
        sound
    }

    /// The start of `steps` falls short, and its end does not.
    fn least_step(&mut self, start: Start, knob: &Knob, mut steps: Range<u32>) -> Result<u32> {
        while steps.start + 1 < steps.end {
            let middle = steps.start.midpoint(steps.end);
            steps = if self.reaches(start, knob, middle)? { steps.start..middle } else { middle..steps.end };
        }
        Ok(steps.end)
    }

    /// Whether a turn takes the win rate to the target, or past it.
    fn reaches(&mut self, start: Start, knob: &Knob, step: u32) -> Result<bool> {
        let Some(variant) = self.turned(start, knob, step) else { return Ok(false) };
        let short = if start.direction == Direction::Easier { Side::TooHard } else { Side::TooEasy };
        match self.gauge.side(&variant, start.steps) {
            Ok(side) => Ok(side != short),
            // A variant may have a game that cannot be dealt. That is no fault of the level.
            Err(_) => {
                self.gauge.playtest.0.progress.check()?;
                self.variants.insert(json::text(&variant.edited.changes), None);
                Ok(false)
            }
        }
    }

    /// How far a turn goes the wanted way. Where all games are lost or all won, how nearly they are tells.
    fn gain(&mut self, start: Start, knob: &Knob, step: u32) -> Result<f64> {
        let Some(variant) = self.turned(start, knob, step) else { return Ok(0.0) };
        let mut figures = |variant: &Variant| -> Result<(f64, f64)> {
            let reading = self.gauge.read(variant, start.steps, GAMES_TO_COMPARE)?;
            let lost = 1.0 - reading.totals.share(reading.totals.wins());
            let undone = lost * (1.0 - reading.totals.loss_progress.mean() / 100.0);
            Ok((reading.win_rate - undone, reading.totals.share(reading.totals.moves)))
        };
        let (ease_before, moves_before) = figures(&start.base.variant)?;
        let (ease, moves) = figures(&variant)?;
        Ok(match start.direction {
            Direction::Easier => ease - ease_before,
            Direction::Harder => ease_before - ease + (moves - moves_before) / moves.max(1.0) / 2.0,
        })
    }

    /// A later knob may have done the work of an earlier one.
    fn without_needless_turns(&mut self, mut found: Candidate) -> Result<Candidate> {
        for at in (0..found.turns.len().saturating_sub(1)).rev() {
            let mut turns = found.turns.clone();
            turns.remove(at);
            let Some(variant) = self.variant(&turns) else { continue };
            let fewer = self.fit(turns, variant, found.steps)?;
            if self.is_met(&fewer) {
                found = fewer;
            }
        }
        Ok(found)
    }

    fn fitted(&mut self, start: Start, knob: &Knob, step: u32) -> Result<Option<Candidate>> {
        let turns = start.with(knob, step);
        self.variant(&turns).map(|variant| self.fit(turns, variant, start.steps)).transpose()
    }

    fn turned(&mut self, start: Start, knob: &Knob, step: u32) -> Option<Rc<Variant>> {
        self.variant(&start.with(knob, step))
    }

    fn variant(&mut self, turns: &[(Knob, u32)]) -> Option<Rc<Variant>> {
        let mut edited = self.original.edited.clone();
        turns.iter().for_each(|(knob, step)| knob.turn(&mut edited, *step));
        if edited.changes.is_empty() {
            return Some(self.unchanged.clone());
        }
        let id = self.variants.len() + 1;
        let entry = self.variants.entry(json::text(&edited.changes));
        let build = || {
            let level = Level::from_value(&edited.json).ok()?;
            let known = self.unchanged.level.warnings();
            let is_sound = level.warnings().iter().all(|warning| known.contains(warning));
            is_sound.then(|| Rc::new(Variant { id, edited, level }))
        };
        entry.or_insert_with(build).clone()
    }
}

impl Start<'_> {
    fn with(self, knob: &Knob, step: u32) -> Vec<(Knob, u32)> {
        self.base.turns.iter().cloned().chain([(knob.clone(), step)]).collect()
    }
}
