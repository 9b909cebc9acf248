//! The `strong` bot's plan where clearing the board is not all that counts: against a clock, or for a score. It also
//! serves where tiles are hidden, since a solution for a guess at them says little.
//!
//! It plays several greedy games ahead, and keeps the one that needs the least share of the time that it has.

use super::looking::{USUAL_MS, mean_ms};
use super::solve::{HINT_BUDGET, search};
use super::{Link, State, foresight};
use gridrules_core::functions::links::{Line, Pair};
use gridrules_core::rules::{Evaluation, Reason, Rng, Rules, Silent, Standing};
use gridrules_core::work::Work;

const LINES: u32 = 8;
/// Where tiles are hidden, a plan lasts for one move.
const LINES_WITH_HIDDEN_TILES: u32 = 2;

/// Lower is better.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    is_lost: bool,
    /// The highest share of a clock that is used, in thousandths. Lines rank alike by it at any pace.
    strain: u64,
    ms: u64,
    /// Whether it ends in a deadlock or by a countdown, which the solver might avoid.
    is_stuck: bool,
}

impl Cost {
    fn add_time<L: Line>(&mut self, rules: &Link<L>, state: &State<L>, ms: u64) {
        self.ms += ms;
        let clocks = state.soonest_ms(&rules.mechanics).map(u64::from).into_iter().chain(state.tally.time_left_ms);
        self.strain = self.strain.max(clocks.min().map_or(0, |left| self.ms * 1000 / left.max(1)));
    }
}

pub(super) fn plan<L: Line>(rules: &Link<L>, state: &State<L>, has_hidden: bool) -> Vec<Pair> {
    let mut work = Work::CHOICE;
    let mut rng = Rng::new(0);
    let mut best = play_ahead(rules, state, &mut rng, 0, &mut work);
    let lines = if has_hidden { LINES_WITH_HIDDEN_TILES } else { LINES };
    for _ in 1..lines {
        let line = play_ahead(rules, state, &mut rng, foresight::PAIR_WORTH as u32, &mut work);
        if line.0 < best.0 && !work.is_used_up() {
            best = line;
        }
    }
    let (cost, moves) = best;
    let solution = (cost.is_lost && cost.is_stuck).then(|| search(rules, state, HINT_BUDGET, &mut work).moves);
    solution.filter(|solution| !solution.is_empty()).unwrap_or(moves)
}

/// Plays greedily to the end or to a deadlock, with up to `noise` added to the worth of each pair.
fn play_ahead<L: Line>(
    rules: &Link<L>,
    start: &State<L>,
    rng: &mut Rng,
    noise: u32,
    work: &mut Work,
) -> (Cost, Vec<Pair>) {
    let mut state = State { reshuffles_left: Some(0), ..start.clone() };
    let mut cost = Cost::default();
    let mut moves = Vec::new();
    while rules.ending(&state).is_none() && !work.is_used_up() {
        let pairs = state.pairs(work);
        let worth =
            |&&pair: &&Pair| foresight::worth(rules, &state, pair, work).saturating_add(rng.below(noise + 1).into());
        let Some(&pair) = pairs.iter().take(rules.most_scored()).max_by_key(worth) else { break };
        cost.add_time(rules, &state, mean_ms(&state.field, pair, pairs.len()));
        Silent::run(work, |events| rules.apply(&mut state, pair, rng, events));
        moves.push(pair);
    }
    if let Some(outcome) = rules.ending(&state).filter(|outcome| outcome.result != Standing::Win) {
        // A reshuffle takes no time, so against a clock it is no mistake to use one.
        let may_reshuffle = start.reshuffles_left.is_none_or(|left| left > 0 && rules.has_clock());
        cost.is_lost = outcome.reason != Reason::NoMoves || !may_reshuffle;
        cost.is_stuck = outcome.reason != Reason::OutOfMoves;
        // What follows a reshuffle cannot be known, so each tile that is left counts alike.
        cost.add_time(rules, &state, u64::from(state.field.tiles) * USUAL_MS * 3 / 2);
    }
    (cost, moves)
}
