//! What will go wrong with a level, as far as a few trial games show it.

use super::super::Cascade;
use super::super::state::State;
use super::super::turn::Turn;
use crate::grid::Bits;
use crate::rules::{Cause, Event, EventKind, Reason, Recorder, Rng, Rules, Silent};

const SEEDS: u64 = 8;
/// Moves in a trial game. A goal that gets no nearer in the second half has stalled.
const MOVES: u32 = 400;
/// Cells of the largest board that is played through: on a larger one the trials would take seconds.
const MOST_CELLS: u32 = 256;

impl<B: Bits> Cascade<B> {
    /// `known` are the goals that have a warning already.
    pub(super) fn warnings_from_trials(&self, known: &[usize]) -> Vec<String> {
        let deal = |seed| {
            let (mut state, mut rng, mut events) = (self.opening.clone(), Rng::new(seed), Recorder::default());
            Turn::new(self, &mut state, &mut rng, &mut events).deal().ok()?;
            let is_shuffled = |event: &Event| matches!(event.what, EventKind::Move { cause: Cause::Shuffle, .. });
            Some((state, rng, events.events.iter().any(is_shuffled)))
        };
        let is_small = self.geometry().cells.count() <= MOST_CELLS;
        let deals: Vec<_> = (0..if is_small { SEEDS } else { 1 }).filter_map(deal).collect();
        let Some((first, ..)) = deals.first() else { return Vec::new() };
        if let Some(outcome) =
            self.ending(first).filter(|_| deals.iter().all(|(state, ..)| self.ending(state).is_some()))
        {
            return vec![match outcome.reason {
                Reason::Goals => "every goal is met before the first move".into(),
                reason => format!("the game is over by {reason} before the first move"),
            }];
        }

        let mut warnings = Vec::new();
        let is_scripted =
            self.dealt.is_empty() || self.spawning.spawners.iter().any(|spawner| !spawner.queue.is_empty());
        if is_scripted && is_small && deals.iter().all(|&(_, _, was_shuffled)| was_shuffled) {
            warnings.push("the written or scripted opening has a match or no move, so the deal rearranges it".into());
        }
        let mut stalled: Vec<usize> = (0..self.goals.len()).filter(|goal| is_small && !known.contains(goal)).collect();
        for (state, mut rng, _) in deals {
            self.keep_stalled(state, &mut rng, &mut stalled);
        }
        let warning = |goal| {
            format!("goals[{goal}] probably cannot be met: in trial games with no move limit it stopped getting nearer")
        };
        warnings.extend(stalled.into_iter().map(warning));
        warnings
    }

    /// Plays with no move limit, and keeps only the goals that stall.
    fn keep_stalled(&self, mut state: State<B>, rng: &mut Rng, goals: &mut Vec<usize>) {
        state.tally.moves_left = None;
        let mut nearest: Vec<u64> = (0..self.goals.len()).map(|goal| self.left(&state, goal)).collect();
        let mut moves = Vec::new();
        while state.tally.moves < MOVES && !goals.is_empty() && self.ending(&state).is_none() {
            moves.clear();
            // The best of a few, so that luck too gets its chances.
            moves.extend((0..6).filter_map(|_| self.random_move(&state, rng)));
            let Some(&mv) = moves.iter().max_by_key(|&&mv| self.appraise(&state, mv, rng)) else { break };
            self.apply(&mut state, mv, rng, &mut Silent::default());
            goals.retain(|&goal| {
                let (left, before) = (self.left(&state, goal), nearest[goal]);
                nearest[goal] = left.min(before);
                left > 0 && (left >= before || state.tally.moves <= MOVES / 2)
            });
        }
        // A game that something else cut short shows nothing.
        if self.ending(&state).is_some_and(|outcome| outcome.reason != Reason::NoMoves) {
            goals.clear();
        }
    }
}
