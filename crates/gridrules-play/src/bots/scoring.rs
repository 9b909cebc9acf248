//! Looking one move ahead.

use gridrules_core::rules::{Evaluation, History, Rng, Rules, Silent, Standing, TwoPlayer};
use gridrules_core::work::Work;

/// What a win is worth in a game with no evaluation of its own: more than any score.
const WON: i64 = 1 << 60;

#[inline(always)]
pub(super) fn score_move<R: Rules>(rules: &R, state: &R::State, mv: R::Move, rng: &mut Rng, work: &mut Work) -> i64 {
    if let Some(evaluation) = rules.evaluation() {
        return evaluation.score_move(state, mv, rng, work);
    }
    let mut after = state.clone();
    Silent::run(work, |events| rules.apply(&mut after, mv, rng, events));
    let is_second_side = rules.two_player().is_some_and(|game| game.turn(state) == 1);
    if is_second_side { -evaluate(rules, &after) } else { evaluate(rules, &after) }
}

pub(super) fn evaluate<R: Rules>(rules: &R, state: &R::State) -> i64 {
    if let Some(evaluation) = rules.evaluation() {
        return evaluation.evaluate(state);
    }
    let score = rules.status(state).score.min(WON as u64 / 2) as i64;
    match rules.outcome(state, &History::new()).map(|outcome| outcome.result) {
        Some(Standing::Win) => score + WON,
        Some(Standing::Loss) => score - WON,
        Some(Standing::Draw) | None => score,
    }
}

pub(super) fn most_scored<R: Rules>(rules: &R) -> usize {
    rules.evaluation().map_or(usize::MAX, |evaluation| evaluation.most_scored())
}

/// Lists the moves to weigh. On a large board that is a random sample, so that a bot answers in time.
#[inline]
pub(super) fn list<R: Rules>(rules: &R, state: &R::State, rng: &mut Rng, moves: &mut Vec<R::Move>) {
    moves.clear();
    if let Some(evaluation) = rules.evaluation() {
        evaluation.choices(state, moves);
    }
    if moves.is_empty() {
        rules.moves(state, moves);
    }
    if moves.len() > most_scored(rules) {
        rng.shuffle(moves.len(), |a, b| moves.swap(a, b));
        moves.truncate(most_scored(rules));
    }
}

pub(super) fn shortlist<R: Rules>(rules: &R, state: &R::State, rng: &mut Rng, moves: &mut Vec<R::Move>) {
    if let Some(evaluation) = rules.evaluation() {
        evaluation.shortlist(state, moves, rng);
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
        let worth = score_move(rules, state, mv, rng, work);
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
