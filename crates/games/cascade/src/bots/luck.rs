//! What a new piece is worth in a level, before anyone has seen it.
//!
//! With few kinds, clearing a cell starts cascades that do more than the move itself; with many, hardly any. Some
//! random moves are each imagined and then played, and the difference is shared among the pieces that they let in.

use super::{Foresight, Weights};
use gridrules_core::grid::Bits;
use gridrules_core::rules::{Rng, Silent};
use gridrules_core::work::Work;

const MOVES: u32 = 300;
const WORK: u64 = 8_000_000;
/// The moves of one game, so that they come from several deals.
const GAME_MOVES: u32 = 20;
/// What one move's luck may count for, either way.
const LUCKIEST: i64 = 8000;
/// A bot makes more of new pieces than random moves show, since it picks among the moves that they bring. In 100.
const USE_OF_LUCK: i64 = 130;

pub(super) fn weigh_new_pieces<B: Bits>(game: &impl Foresight<B>, mut weights: Weights) -> Weights {
    let board = game.board();
    let (mut rng, mut work) = (Rng::new(u64::MAX / 3), Work::new(WORK));
    let (mut pieces, mut luck) = (0, 0);
    let mut playing = None;
    for _ in 0..MOVES {
        let Some(mut state) = playing.take().or_else(|| game.start_practice(&mut rng, &mut work)) else { break };
        let Some(mv) = game.random_move(&state, &mut rng).filter(|_| board.ending(&state).is_none()) else { continue };
        let mut imagined = state.clone();
        game.imagine(&mut imagined, mv, true, &mut rng, &mut work);
        Silent::run(&mut work, |events| game.apply(&mut state, mv, &mut rng, events));
        if work.is_used_up() {
            break;
        }
        // What arrives by the clock comes however many pieces a move lets in.
        if state.next_arrival == imagined.next_arrival {
            pieces += i64::from(imagined.pieces.unknown().count());
            luck += (board.worth_of(&weights, &state) - board.worth_of(&weights, &imagined)).clamp(-LUCKIEST, LUCKIEST);
        }
        playing = Some(state).filter(|state| state.tally.moves < GAME_MOVES);
    }
    weights.new_piece = (luck * USE_OF_LUCK / 100 / pieces.max(1)).max(0) as i32;
    weights
}
