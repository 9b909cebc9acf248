//! The `casual` bot: it plays the best of the moves that it notices.

use super::scoring;
use gridrules_core::rules::{Evaluation, FATAL, Rng, Rules, USUAL_NOTICE};
use gridrules_core::work::Work;
use smallvec::SmallVec;

/// It plays one turn in so many without a thought, and takes the first move that it sees.
const HASTY: u32 = 10;
/// Looks at a board on which it has seen nothing, before it searches it cell by cell.
const LOOKS: u32 = 8;

/// `last` is its move before this one.
pub(super) fn choose<R: Rules>(
    rules: &R,
    state: &R::State,
    moves: &[R::Move],
    last: Option<R::Move>,
    rng: &mut Rng,
) -> Option<R::Move> {
    let mut noticed = SmallVec::<[R::Move; 256]>::new();
    for _ in 0..LOOKS {
        for &mv in moves {
            let chance = rules.evaluation().map_or(USUAL_NOTICE, |game| game.chance_to_notice(state, mv, last));
            if rng.below(100) < chance {
                noticed.push(mv);
            }
        }
        if !noticed.is_empty() {
            break;
        }
    }
    let first_seen = [rng.choose(&noticed).or(moves.first().copied())?];
    let weighed = if rng.below(HASTY) == 0 { &first_seen[..] } else { &noticed[..] };
    let mut work = Work::CHOICE;
    let safe = scoring::best(rules, state, weighed, rng, &mut work).filter(|&(_, score)| score >= FATAL);
    safe.or_else(|| scoring::best(rules, state, moves, rng, &mut work)).map(|(mv, _)| mv)
}
