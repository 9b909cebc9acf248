//! The search of the `strong` bot where chance has a part: a tree of which it samples a few futures.
//!
//! The likeliest moves are each played into the same imagined futures, with greedy replies. The worse half then drops
//! out, and the rest share a new round of samples, until one is left (sequential halving).

use super::scoring;
use gridrules_core::rules::{History, Rng, Rules, Silent, Timed};
use gridrules_core::work::Work;
use std::cmp::Reverse;

/// The moves that it may score for one choice on a usual board: a millisecond or two.
const BUDGET: usize = 3000;
/// The first moves that it compares, and how many moves deep.
const RIVALS: usize = 8;
const DEPTH: usize = 3;

pub(super) struct Sampler<'a, R: Rules> {
    pub rules: &'a R,
    /// What each imagined move costs on the game's clock.
    pub think_ms: u64,
    /// Whether its replies are chosen from a shortlist.
    pub is_hurried: bool,
    pub moves: &'a mut Vec<R::Move>,
    pub work: Work,
}

impl<R: Rules> Sampler<'_, R> {
    /// `state` must be concealed, and `rng` the bot's own.
    pub fn choose(&mut self, state: &R::State, rng: &mut Rng) -> Option<R::Move> {
        let rules = self.rules;
        scoring::list(rules, state, rng, self.moves);
        rng.shuffle(self.moves.len(), |a, b| self.moves.swap(a, b));
        let mut rivals = Vec::new();
        for &mv in self.moves.iter() {
            rivals.push((scoring::score_move(rules, state, mv, rng, &mut self.work).into(), mv));
            if self.work.is_used_up() {
                break;
            }
        }
        let keep_best = |rivals: &mut Vec<(i128, R::Move)>, count: usize| {
            // Only a few are kept, so picking them one by one is as quick as a sort, and far less code.
            for place in 0..rivals.len().min(count) {
                let best = (place..rivals.len()).min_by_key(|&at| Reverse(rivals[at].0)).unwrap_or(place);
                let best = rivals.remove(best);
                rivals.insert(place, best);
            }
            rivals.truncate(count);
        };
        let budget = BUDGET.min(scoring::most_scored(rules).saturating_mul(4));
        keep_best(&mut rivals, RIVALS.min(budget / 16));
        rivals.iter_mut().for_each(|(total, _)| *total = 0);
        let share = budget / rivals.len().next_power_of_two().ilog2().max(1) as usize;
        while rivals.len() > 1 {
            let mut spent = 0;
            while spent < share {
                let luck = Rng::new(rng.bits().into());
                let mut worths = [0; RIVALS];
                for (worth, &(_, mv)) in worths.iter_mut().zip(&rivals) {
                    *worth = self.imagine(state, mv, luck.clone(), &mut spent);
                }
                // A future that was cut short says nothing, so the whole ones decide.
                if self.work.is_used_up() {
                    keep_best(&mut rivals, 1);
                    break;
                }
                for ((total, _), worth) in rivals.iter_mut().zip(worths) {
                    *total += i128::from(worth);
                }
            }
            let half = rivals.len().div_ceil(2);
            keep_best(&mut rivals, half);
        }
        rivals.pop().map(|(_, mv)| mv)
    }

    /// What one future after `first` is worth.
    fn imagine(&mut self, state: &R::State, first: R::Move, mut luck: Rng, spent: &mut usize) -> i64 {
        let (rules, mut state, mut next) = (self.rules, state.clone(), (first, 0));
        let is_over = |state: &R::State| rules.outcome(state, &History::new()).is_some();
        for _ in 1..DEPTH {
            Silent::run(&mut self.work, |events| {
                rules.apply(&mut state, next.0, &mut luck, events);
                if let Some(timed) = rules.timed().filter(|_| !is_over(&state)) {
                    timed.advance(&mut state, self.think_ms, &mut luck, events);
                }
            });
            *spent += 2;
            if is_over(&state) || self.work.is_used_up() {
                return scoring::evaluate(rules, &state);
            }
            // Choices have dice of their own, since how many they draw differs between rivals.
            let mut dice = Rng::new(luck.bits().into());
            scoring::list(rules, &state, &mut dice, self.moves);
            *spent += self.moves.len();
            if self.is_hurried {
                scoring::shortlist(rules, &state, &mut dice, self.moves);
            }
            next = scoring::best(rules, &state, self.moves, &mut dice, &mut self.work).unwrap_or(next);
        }
        next.1
    }
}
