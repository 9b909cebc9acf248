//! What the bots and hints know of a layered board. `docs/playtesting.md` says how they judge.

mod evaluation;
#[cfg(feature = "levels")]
mod exits;
mod glance;
#[cfg(feature = "levels")]
mod luck;
mod notice;
#[cfg(feature = "levels")]
mod reasoning;
#[cfg(feature = "levels")]
mod regression;
#[cfg(feature = "levels")]
mod self_play;
mod weights;

pub(crate) use weights::Weights;

use crate::Cascade;
use crate::moves::Move;
use crate::state::State;
use crate::turn::Turn;
use gridrules_core::grid::Bits;
use gridrules_core::rules::{Evaluation, Rng, Rules, Silent};
use gridrules_core::work::Work;

/// A game that is played on a layered board, as a bot sees it.
pub(crate) trait Foresight<B: Bits>: Rules<State = State<B>> {
    fn board(&self) -> &Cascade<B>;

    /// Plays what a player can foresee of a move. `to_end` adds what spreads, runs out or answers by a rule.
    fn imagine(&self, state: &mut State<B>, mv: Self::Move, to_end: bool, rng: &mut Rng, work: &mut Work);

    /// They are worked out when a bot first needs them; a pack brings them along.
    #[inline]
    fn weights(&self) -> &Weights {
        #[cfg(feature = "levels")]
        return self.board().weights.get_or_init(|| self_play::refine(self, self.board().reason_out_weights()));
        #[cfg(not(feature = "levels"))]
        return &self.board().weights;
    }

    /// A game to learn from. It lacks what a player cannot see, so that no weight gives that away.
    #[cfg(feature = "levels")]
    fn start_practice(&self, rng: &mut Rng, work: &mut Work) -> Option<State<B>> {
        let mut state = self.start(rng, work).ok()?;
        self.conceal(&mut state, rng);
        Some(state)
    }

    #[inline]
    fn foresee(&self, state: &State<B>, mv: Self::Move, rng: &mut Rng, work: &mut Work) -> i64 {
        let (weights, mut after) = (self.weights(), state.clone());
        self.imagine(&mut after, mv, weights.is_subtle, rng, work);
        self.board().prospects(weights, &after)
    }
}

impl<B: Bits> Foresight<B> for Cascade<B> {
    fn board(&self) -> &Self {
        self
    }

    #[inline(never)]
    fn imagine(&self, state: &mut State<B>, mv: Move, to_end: bool, rng: &mut Rng, work: &mut Work) {
        Silent::run(work, |events| {
            let mut turn = Turn::new(self, state, rng, events);
            turn.imagine(mv);
            turn.imagine_end_of_move(to_end);
        });
    }
}

impl<B: Bits> Evaluation for Cascade<B> {
    #[inline]
    fn choices(&self, state: &State<B>, out: &mut Vec<Move>) {
        B::tuned(
            #[inline(always)]
            || self.list_moves(state, out),
        );
        self.add_reversed_swaps(state, out);
    }

    fn shortlist(&self, state: &State<B>, moves: &mut Vec<Move>, rng: &mut Rng) {
        // A player runs no playtests, so it does without this code.
        if cfg!(feature = "levels") && self.tapped.is_none() {
            self.keep_likeliest(self.weights(), state, moves, rng);
        }
    }

    fn chance_to_notice(&self, state: &State<B>, mv: Move, last: Option<Move>) -> u32 {
        self.notice_move(state, mv, last)
    }

    fn score_move(&self, state: &State<B>, mv: Move, rng: &mut Rng, work: &mut Work) -> i64 {
        self.foresee(state, mv, rng, work)
    }

    fn evaluate(&self, state: &State<B>) -> i64 {
        self.prospects(self.weights(), state)
    }

    fn most_scored(&self) -> usize {
        ((1 << 17) / self.layout().bits()).max(8)
    }
}
