//! How promising a position is.

use super::weights::{
    Supply, UNPAINTED_CELL, WANTED_ELEMENT, WANTED_HIT, WANTED_PIECE, WAY_TO_EXIT, WHOLE_LEVEL, WayOut, Weights,
    special_worth,
};
use crate::state::State;
use crate::tables::{Aim, ElementId, Target};
use crate::{Cascade, HAS_SWAPS};
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::{GoalKind, Layer, Outcome, Reason, Standing};

const WIN: i64 = 1 << 50;
/// A move or a second that a rule has added.
const SPARE_MOVE: i64 = 500;
const WANTED_SPECIAL: i64 = 700;
/// An ingredient or a buried item still to collect.
const WANTED_ITEM: i64 = 2500;
/// Where it waits for a swap: that the swap can be made, that half of its match is there, and a new piece nearby.
const SWAP_IS_LEGAL: i64 = 600;
const EQUAL_BESIDE: i64 = 120;
const STIRRED: i64 = 15;
/// A hit point of ground that may hide an item, and of ground that is seen to.
const SOIL_HIT: i64 = 50;
const SOIL_OVER_ITEM_HIT: i64 = 180;
/// A countdown at 1; higher ones weigh less.
const LAST_COUNT: i64 = 6000;
/// Being down to the last maker of what a goal lacks, which any cascade may take. Having none is far worse.
const LAST_MAKER: i64 = 12_000;
const NO_MAKER: i64 = 200_000;

impl<B: Bits> Cascade<B> {
    #[inline]
    pub(crate) fn prospects(&self, weights: &Weights, state: &State<B>) -> i64 {
        let penalty = match self.ending(state) {
            Some(Outcome { result: Standing::Win, .. }) => return WIN + self.usual_score(state),
            // Luck may still save a move that looks lost, so the best of those counts too.
            Some(Outcome { reason: Reason::Bomb | Reason::Rule, .. }) => WIN,
            _ => 0,
        };
        self.worth_of(weights, state) - penalty
    }

    /// Whether points bring a win nearer, or are all that there is to play for.
    #[inline]
    pub(super) fn score_wins(&self, state: &State<B>) -> bool {
        let lacks_score = |aim: &Aim| aim.target == Target::Score && state.tally.score < aim.count.into();
        self.goals.is_empty() && !self.script.can_win || self.end.score.is_some() || self.goals.iter().any(lacks_score)
    }

    fn usual_score(&self, state: &State<B>) -> i64 {
        (state.tally.score.min(1 << 40) * 20 / self.points.piece.max(1)) as i64
    }

    /// The worth of a position, were the game to go on.
    pub(super) fn worth_of(&self, weights: &Weights, state: &State<B>) -> i64 {
        B::tuned(
            #[inline(always)]
            || self.progress(weights, state) + self.assets(weights, state),
        )
    }

    /// What helps in any level: points, specials and new pieces.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn assets(&self, weights: &Weights, state: &State<B>) -> i64 {
        let mut worth = self.usual_score(state) / 8;
        worth += i64::from(weights.new_piece) * i64::from(state.pieces.unknown().count());
        if state.tally.moves_left != Some(0) {
            for index in state.pieces.specials.iter() {
                worth += i64::from(special_worth(state.pieces.role(index)));
            }
        }
        worth
    }

    /// How far a position is along the level's way to a win.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn progress(&self, weights: &Weights, state: &State<B>) -> i64 {
        let mut worth = 0;
        for (goal, supply) in weights.supplies.iter().enumerate() {
            let left = self.left(state, goal) as i64;
            if left > 0 {
                worth -= self.work_left(weights, supply, state, goal, left);
            }
        }
        if self.score_wins(state) {
            worth += self.usual_score(state) * 7 / 8;
        }
        for &(feature, weight) in &weights.terms {
            // A counter can be far larger than in the games that its weight was learnt from.
            worth += (self.measure(state, feature) * i64::from(weight)).clamp(-1 << 36, 1 << 36);
        }
        if state.present.meets(self.timed) {
            for (_, body) in state.pieces.bodies(&state.pieces.elements).filter(|(_, body)| body.countdown > 0) {
                worth -= i64::from(LAST_COUNT as u32 / u32::from(body.countdown).pow(2)) + i64::from(WANTED_HIT);
            }
        }
        if state.extra.is_some() {
            let tally = &state.tally;
            let moves = tally.moves_left.map_or(0, |left| u64::from(left) + u64::from(tally.moves));
            let seconds = tally.time_left_ms.unwrap_or(0) / 1000;
            worth += (moves + seconds).min(1 << 32) as i64 * SPARE_MOVE;
        }
        worth
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn work_left(&self, weights: &Weights, supply: &Supply, state: &State<B>, goal: usize, left: i64) -> i64 {
        let aim = self.goals[goal];
        let id = match aim.target {
            Target::Score => return 0,
            Target::Kind(_) => return left * i64::from(WANTED_PIECE),
            Target::Special(_) => return left * WANTED_SPECIAL,
            Target::Counter(slot) => {
                let whole = self.script.counters[usize::from(slot)].start.abs_diff(aim.count).max(1);
                return left * i64::from(WHOLE_LEVEL) / i64::from(whole) + self.lack(supply, state, 0);
            }
            Target::Element(id) => id,
        };
        let is = &self.words.element(id).is;
        if aim.action == GoalKind::Spread {
            return left * i64::from(UNPAINTED_CELL);
        }
        if is.layer == Layer::Buried {
            return left * WANTED_ITEM + self.digging_left(state);
        }
        let there = i64::from(state.count(id));
        let work = if is.exits {
            left * WANTED_ITEM + self.way_left(weights, state, id)
        } else if aim.action == GoalKind::Clear {
            // It can be undone by what other elements leave, so it is among the terms, which always count.
            0
        } else {
            let hits = i64::from(state.hit_points(id)) * i64::from(WANTED_HIT);
            left * i64::from(WANTED_ELEMENT) + if there > left { hits * left / there } else { hits }
        };
        if there < left { work + self.lack(supply, state, left - there) } else { work }
    }

    fn digging_left(&self, state: &State<B>) -> i64 {
        let soil = state.soil();
        let depth = |cells: &Mask<B>| cells.iter().map(|index| i64::from(state.ground.at[index].hp)).sum::<i64>();
        let seen: i64 = self.still_buried(state).map(|item| depth(&(&item.cells & &soil))).sum();
        depth(&soil) * SOIL_HIT + seen * SOIL_OVER_ITEM_HIT
    }

    /// The steps of each of an element to an exit, and the hit points of what holds it up.
    fn way_left(&self, weights: &Weights, state: &State<B>, id: ElementId) -> i64 {
        let own = state.pieces.of_element(id);
        let way_out = &weights.ways_out[usize::from(state.scene)];
        let mut work = 0;
        for index in own.iter() {
            work += i64::from(way_out.steps[index]) * i64::from(WAY_TO_EXIT);
            if HAS_SWAPS && way_out.needs_swap(index) {
                work -= self.readiness(way_out, state, index);
            }
        }
        let fixed = state.fixed();
        if fixed.any() {
            for index in self.routes(state).downstream(&own) & fixed {
                let piece = state.pieces.elements.contains(index).then(|| state.pieces.body(index)).flatten();
                let hits = piece.map_or(0, |(_, body)| body.hp).max(state.cover.get(index).map_or(0, |coat| coat.hp));
                work += i64::from(hits) * i64::from(WANTED_HIT);
            }
        }
        work
    }

    /// How near a piece is to a swap toward its exit. The piece that takes its place has to match there.
    #[inline(never)]
    fn readiness(&self, way_out: &WayOut, state: &State<B>, index: usize) -> i64 {
        let (geometry, mut best) = (self.geometry(), 0);
        let beside = geometry.grow(&Mask::single(index));
        for other in &beside & state.swappable() {
            if way_out.steps[other] + 1 >= way_out.steps[index] {
                continue;
            }
            let mut kinds = state.pieces.kinds.clone();
            kinds.swap(index, other);
            let kind = kinds.get(index);
            let equals = if kind == 0 { 0 } else { kinds.of(kind, &beside).count() };
            let is_legal = self.matcher.in_group(&kinds, &state.unmatchable, index);
            best = best.max(if is_legal { SWAP_IS_LEGAL } else { EQUAL_BESIDE * i64::from(equals) });
        }
        best + STIRRED * i64::from((geometry.grow(&beside) & state.pieces.unknown()).count())
    }

    /// The work of getting `missing` more of an element onto the board.
    fn lack(&self, supply: &Supply, state: &State<B>, missing: i64) -> i64 {
        let mut work = missing * i64::from(supply.missing);
        if !supply.makers.is_empty() {
            let makers: u32 = supply.makers.iter().map(|&id| state.count(id)).sum();
            work += LAST_MAKER.checked_div(makers.into()).unwrap_or(NO_MAKER);
        }
        if !supply.inlets.is_empty() {
            for index in state.pieces.unknown() {
                work -= i64::from(supply.inlets[usize::from(self.routes(state).fed_by[index])]);
            }
        }
        work
    }
}
