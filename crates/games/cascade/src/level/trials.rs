//! What will go wrong with a level, as far as a few trial games show it.

use crate::Cascade;
use crate::state::State;
use crate::tables::Target;
use crate::turn::Turn;
use gridrules_core::grid::Bits;
use gridrules_core::rules::Evaluation;
use gridrules_core::rules::{Reason, Rng, Rules, Silent};
use gridrules_core::work::Work;

const SEEDS: u64 = 8;
/// Moves in a trial game. A goal that gets no nearer in the second half has stalled.
const MOVES: u32 = 400;
/// At first a trial weighs every move, since one slip may destroy what a goal needs. Then it takes the best of a few,
/// so that luck too gets its chances.
const CAREFUL_MOVES: u32 = 60;
/// Moves in a trial of the level's own mechanics.
const RANDOM_MOVES: u32 = 30;
/// Cells of the largest board that is played through: on a larger one the trials would take seconds.
const MOST_CELLS: u32 = 256;

impl<B: Bits> Cascade<B> {
    /// `known` are the goals that have a warning already.
    pub(super) fn warnings_from_trials<G: Rules<State = State<B>> + Evaluation>(
        &self,
        game: &G,
        known: &[usize],
    ) -> Vec<String> {
        let mut work = Work::CHECK;
        let deal = |seed| {
            let mut state = self.opening.clone();
            let mut rng = Rng::new(seed);
            let dealt = Silent::run(&mut work, |events| Turn::new(self, &mut state, &mut rng, events).deal());
            let was_rearranged = dealt.ok().filter(|_| !work.is_used_up())?;
            Some((state, rng, was_rearranged))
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

        let is_met = |&goal: &usize| {
            let can_come_back = matches!(self.goals[goal].target, Target::Element(id) if self.arrives(id));
            !can_come_back && deals.iter().all(|(state, ..)| self.left(state, goal) == 0)
        };
        let met = (0..self.goals.len()).filter(is_met);
        let mut warnings: Vec<String> = met
            .map(|goal| format!("goals[{goal}] is met before the first move; put what it asks for on the board"))
            .collect();
        let is_scripted =
            self.dealt.is_empty() || self.spawning.spawners.iter().any(|spawner| !spawner.queue.is_empty());
        if is_scripted && is_small && deals.iter().all(|&(_, _, was_shuffled)| was_shuffled) {
            warnings.push("the written or scripted opening has a match or no move, so the deal rearranges it".into());
        }
        let mut stalled: Vec<usize> = (0..self.goals.len()).filter(|goal| is_small && !known.contains(goal)).collect();
        for (state, rng, _) in deals.iter().filter(|_| self.has_own_mechanics) {
            if let Some(warning) = self.try_own_mechanics(game, state.clone(), rng.clone(), &mut work) {
                return warnings.into_iter().chain([warning]).collect();
            }
        }
        for (state, mut rng, _) in deals {
            self.keep_stalled(game, state, &mut rng, &mut stalled, &mut work);
        }
        let warning = |goal| {
            format!("goals[{goal}] probably cannot be met: in trial games with no move limit it stopped getting nearer")
        };
        warnings.extend(stalled.into_iter().map(warning));
        warnings
    }

    /// Plays at random, and looks for a given move that cannot be played or a rule that cannot end.
    fn try_own_mechanics(
        &self,
        game: &impl Rules<State = State<B>>,
        mut state: State<B>,
        mut rng: Rng,
        work: &mut Work,
    ) -> Option<String> {
        while state.tally.moves < RANDOM_MOVES.max(self.first_moves.len() as u32) && self.ending(&state).is_none() {
            let at = state.tally.moves as usize;
            if at < self.first_moves.len() && game.view(&state).given_move.is_none() {
                return Some(format!(
                    "first_moves[{at}] is not legal in every game, and is then skipped; write the pieces that it needs"
                ));
            }
            let mv = game.random_move(&state, &mut rng)?;
            Silent::run(work, |events| game.apply(&mut state, mv, &mut rng, events));
            if work.is_used_up() {
                return self.why_stopped(&state).map(|error| error.to_string());
            }
        }
        None
    }

    /// Plays with no move limit, and keeps only the goals that stall.
    fn keep_stalled<G: Rules<State = State<B>> + Evaluation>(
        &self,
        game: &G,
        mut state: State<B>,
        rng: &mut Rng,
        goals: &mut Vec<usize>,
        work: &mut Work,
    ) {
        state.tally.moves_left = None;
        let mut nearest: Vec<u64> = (0..self.goals.len()).map(|goal| self.left(&state, goal)).collect();
        let mut moves = Vec::new();
        while state.tally.moves < MOVES && !goals.is_empty() && self.ending(&state).is_none() {
            moves.clear();
            if state.tally.moves < CAREFUL_MOVES {
                game.choices(&state, &mut moves);
            } else {
                moves.extend((0..6).filter_map(|_| game.random_move(&state, rng)));
            }
            let Some(&mv) = moves.iter().max_by_key(|&&mv| game.score_move(&state, mv, rng, work)) else { break };
            Silent::run(work, |events| game.apply(&mut state, mv, rng, events));
            if work.is_used_up() {
                return goals.clear();
            }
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
