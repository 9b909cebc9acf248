//! Looking one move ahead.

use crate::rules::{Rng, Rules};
use crate::work::Work;

/// Lists the moves to weigh. On a large board that is a random sample, so that a bot answers in time.
#[inline]
pub(super) fn list<R: Rules>(rules: &R, state: &R::State, rng: &mut Rng, moves: &mut Vec<R::Move>) {
    moves.clear();
    rules.choices(state, moves);
    if moves.len() > rules.appraisals() {
        rng.shuffle(moves.len(), |a, b| moves.swap(a, b));
        moves.truncate(rules.appraisals());
    }
}

/// The best of `moves`, with its worth. Equally good ones are equally likely, so that no corner of the board is favoured.
#[inline(never)]
pub(super) fn best<R: Rules>(
    rules: &R,
    state: &R::State,
    moves: &[R::Move],
    rng: &mut Rng,
    work: &mut Work,
) -> Option<(R::Move, i64)> {
    let (mut best, mut best_worth, mut ties) = (None, i64::MIN, 0);
    for &mv in moves {
        let worth = rules.appraise(state, mv, rng, work);
        if worth > best_worth {
            (best_worth, ties) = (worth, 0);
        }
        if worth == best_worth {
            ties += 1;
            best = if rng.below(ties) == 0 { Some(mv) } else { best };
        }
        if work.is_used_up() {
            break;
        }
    }
    best.map(|mv| (mv, best_worth))
}
