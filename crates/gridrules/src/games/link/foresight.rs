//! How likely a pair is to lead to a deadlock.

use super::State;
use crate::error::{Error, Result};
use crate::functions::links::{Line, Pair, Shift};
use crate::rules::Rng;

const PLAYOUTS: u64 = 100;
/// The most that one request may ask for, as cells looked at: a few seconds.
const MAX_EFFORT: u64 = 1 << 30;
/// What the default is cut down to on a large board.
const USUAL_EFFORT: u64 = 1 << 26;

/// For the greedy bot: a pair that can do no harm, or else the one that leaves the most pairs.
pub(super) fn worth<L: Line>(state: &State<L>, pair: Pair) -> i64 {
    let (mut after, class) = (state.field.clone(), state.field.get(pair[0]));
    after.take(pair, state.is_settled, |_, _, _| {});
    let is_harmless = after.terms.gravity == Shift::None && after.occupied().all(|spot| after.get(spot) != class);
    if is_harmless || after.tiles == 0 { i64::MAX } else { after.pairs().len() as i64 }
}

/// For each pair, the share of random games after it that end in a deadlock.
pub(super) fn risks<L: Line>(state: &State<L>, playouts: Option<u32>, rng: &mut Rng) -> Result<Vec<(Pair, f64)>> {
    let (field, pairs) = (&state.field, state.field.pairs());
    let effort = (pairs.len() as u64 * u64::from(field.tiles / 2) * field.search_cost()).max(1);
    let playouts = playouts.map_or((USUAL_EFFORT / effort).clamp(1, PLAYOUTS), u64::from);
    if playouts > MAX_EFFORT / effort {
        let most = MAX_EFFORT / effort;
        return Err(Error::limit(format!("a board of this size allows at most {most} playouts for each pair")));
    }
    let risk = |&pair: &Pair| {
        let mut after = field.clone();
        after.take(pair, state.is_settled, |_, _, _| {});
        (pair, (0..playouts).filter(|_| after.clone().deadlocks(true, rng)).count() as f64 / playouts as f64)
    };
    Ok(pairs.iter().map(risk).collect())
}
