//! What the bots and hints know of a layered board. `docs/playtesting.md` says how they judge.

mod evaluation;
#[cfg(feature = "levels")]
mod exits;
mod glance;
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

impl<B: Bits> Cascade<B> {
    /// They are worked out when a bot first needs them; a pack brings them along. `game` is played on this board.
    #[inline]
    pub(crate) fn weights<G: Rules<State = State<B>>>(&self, _game: &G) -> &Weights {
        #[cfg(feature = "levels")]
        return self.weights.get_or_init(|| self.learn_weights(_game, self.reason_out_weights()));
        #[cfg(not(feature = "levels"))]
        return &self.weights;
    }

    /// What a move is worth as far as a player can foresee it.
    #[inline]
    pub(crate) fn foresee(&self, weights: &Weights, state: &State<B>, mv: Move, rng: &mut Rng, work: &mut Work) -> i64 {
        let mut after = state.clone();
        Silent::run(work, |events| {
            let mut turn = Turn::new(self, &mut after, rng, events);
            turn.imagine(mv);
            turn.imagine_end_of_move(weights.is_subtle);
        });
        self.prospects(weights, &after)
    }
}

impl<B: Bits> Evaluation for Cascade<B> {
    #[inline]
    fn choices(&self, state: &State<B>, out: &mut Vec<Move>) {
        self.list_moves(state, out);
        self.add_reversed_swaps(state, out);
    }

    fn shortlist(&self, state: &State<B>, moves: &mut Vec<Move>, rng: &mut Rng) {
        // A player runs no playtests, so it does without this code.
        if cfg!(feature = "levels") && self.tapped.is_none() {
            self.keep_likeliest(self.weights(self), state, moves, rng);
        }
    }

    fn chance_to_notice(&self, state: &State<B>, mv: Move, last: Option<Move>) -> u32 {
        self.notice_move(state, mv, last)
    }

    fn score_move(&self, state: &State<B>, mv: Move, rng: &mut Rng, work: &mut Work) -> i64 {
        self.foresee(self.weights(self), state, mv, rng, work)
    }

    fn evaluate(&self, state: &State<B>) -> i64 {
        self.prospects(self.weights(self), state)
    }

    fn most_scored(&self) -> usize {
        ((1 << 17) / self.layout().bits()).max(8)
    }
}
