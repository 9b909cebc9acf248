//! How likely a pair is to lead to a deadlock, or to a countdown that runs out.

use super::elements::Marks;
use super::looking::{USUAL_MS, span};
use super::overlay::{Overlay, Trial};
use super::{Link, State};
use gridrules_core::error::{Error, Result};
use gridrules_core::functions::links::{Extras, Field, Line, Pair, Spot, check_listed};
use gridrules_core::rules::Rng;
use gridrules_core::work::Work;

const PLAYOUTS: u64 = 100;
/// The most work that one request may ask for.
const MOST_WORK: u64 = 1_000_000_000;
/// What the default is cut down to on a large board.
const USUAL_WORK: u64 = 400_000_000;

/// What it is worth to leave one more pair open, and what a pair that can do no harm is worth against a clock.
pub(super) const PAIR_WORTH: i64 = 4;
const HARMLESS: i64 = 2 * PAIR_WORTH;

/// For the greedy bot: a pair that can do no harm, or else the one that leaves the most pairs. Against a clock it also
/// likes a pair that is quick to find.
pub(super) fn worth<L: Line>(rules: &Link<L>, state: &State<L>, pair: Pair, work: &mut Work) -> i64 {
    let class = state.field.get(pair[0]);
    let mut after = state.field.clone();
    let mut trial = rules.trial(state);
    let detour = trial.haste().map_or(0, |haste| distance_to_class(&after, pair, haste.tile));
    trial.play(&mut after, pair, &mut { state.is_settled }, work, |_| {});
    let is_harmless = rules.takes_any_order() && after.occupied().all(|spot| after.get(spot) != class);
    if is_harmless && !rules.has_clock() || after.tiles == 0 {
        return i64::MAX;
    }
    if trial.is_lost() {
        return i64::MIN;
    }
    let pairs = after.pairs_among(|tile| trial.can_pick(tile), work);
    if pairs.is_empty() && state.reshuffles_left == Some(0) {
        return i64::MIN;
    }
    let in_pairs = pairs.len() as i64 - detour - burden(&trial, &pairs, work) + gains(rules, state, pair, &trial);
    let effort = if rules.has_clock() { span(&state.field, pair) } else { 0 };
    in_pairs * PAIR_WORTH + i64::from(is_harmless) * HARMLESS - i64::from(effort)
}

/// What a pair wins from elements, in pairs: time for the level's clock, and points toward a score that wins.
fn gains<L: Line>(rules: &Link<L>, state: &State<L>, pair: Pair, after: &Trial) -> i64 {
    let mechanics = &rules.mechanics;
    let tiles = || pair.iter().filter_map(|&spot| mechanics.element(state.overlay.get(spot).tile));
    let mut gains = 0;
    if rules.end.time_ms.is_some() {
        gains += tiles().map(|tile| i64::from(tile.gives_ms)).sum::<i64>() / USUAL_MS as i64;
    }
    if rules.end.score.is_some() {
        let in_shell = |(_, marks): (Spot, Marks)| {
            mechanics.element(marks.shell).map_or(0, |shell| i64::from(shell.points) * i64::from(marks.hp))
        };
        let in_shells = |overlay: &Overlay| overlay.marked().map(in_shell).sum::<i64>();
        let of_hits = in_shells(&state.overlay) - in_shells(&after.overlay);
        let points = tiles().map(|tile| i64::from(tile.points)).sum::<i64>() + of_hits;
        gains += 10 * points / i64::from(rules.scoring.pair.max(1));
    }
    gains
}

/// How far a pair is from a tile or one of its partners. The nearer, the likelier it opens a path between them.
fn distance_to_class<L: Line>(field: &Field<L>, [a, b]: Pair, tile: Spot) -> i64 {
    let alike = field.occupied().filter(|&spot| field.get(spot) == field.get(tile));
    alike.map(|spot| spot.distance(a).min(spot.distance(b))).min().map_or(0, i64::from)
}

/// What the elements on a board cost, in pairs. A countdown weighs the more the lower it is, and half if it can go next.
fn burden(trial: &Trial, pairs: &[Pair], work: &mut Work) -> i64 {
    let mut burden = 0;
    for (spot, marks) in trial.overlay.marked() {
        burden += i64::from(marks.hp);
        if let Some(moves) = trial.moves_left(marks) {
            work.spend(pairs.len() as u64);
            let can_go = pairs.iter().any(|pair| pair.contains(&spot));
            burden += (20 + 1000 / (i64::from(moves) + 1)) >> u8::from(can_go);
        }
    }
    burden
}

/// For each pair, the share of random games after it that end in a deadlock or by a countdown in moves.
pub(super) fn risks<L: Line>(
    rules: &Link<L>,
    state: &State<L>,
    playouts: Option<u32>,
    rng: &mut Rng,
) -> Result<Vec<(Pair, f64)>> {
    let mut work = Work::LIST;
    let pairs = state.pairs(&mut work);
    check_listed(work, "ask when fewer tiles are left")?;

    let round = work_of_round(rules, state, pairs.len() as u64);
    let playouts = playouts.map_or((USUAL_WORK / round).clamp(1, PLAYOUTS), u64::from);
    if playouts > MOST_WORK / round {
        return Err(too_many(MOST_WORK / round));
    }
    // The estimate comes from a few games, so the real ones get some more.
    let mut work = Work::new(MOST_WORK * 3 / 2);
    let mut risks = Vec::new();
    for pair in pairs {
        let mut after = state.field.clone();
        let mut trial = rules.trial(state);
        let mut is_settled = state.is_settled;
        trial.play(&mut after, pair, &mut is_settled, &mut work, |_| {});
        let lost = (0..playouts)
            .filter(|_| after.clone().is_lost_at_random(trial.clone(), is_settled, rng, &mut work))
            .count();
        if work.is_used_up() {
            return Err(too_many(playouts / 2));
        }
        risks.push((pair, lost as f64 / playouts as f64));
    }
    Ok(risks)
}

/// The work of one playout for each pair, as a few random games show it.
fn work_of_round<L: Line>(rules: &Link<L>, state: &State<L>, pairs: u64) -> u64 {
    const SAMPLES: u64 = 4;
    let mut work = Work::new(MOST_WORK / 4);
    for seed in 0..SAMPLES {
        state.field.clone().is_lost_at_random(rules.trial(state), state.is_settled, &mut Rng::new(seed), &mut work);
    }
    if work.is_used_up() { u64::MAX } else { (pairs * work.spent() / SAMPLES).max(1) }
}

fn too_many(most: u64) -> Error {
    Error::limit(match most {
        0 => "on a board of this size the risks are past the limit on work; ask when fewer tiles are left".into(),
        _ => format!("a board of this size allows at most {most} playouts for each pair"),
    })
}
