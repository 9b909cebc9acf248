//! Alpha-beta for any [`Duel`], deepened ply by ply.
//!
//! It prunes nothing on a guess, so a finished depth finds every forced win within it among the game's candidates.

use crate::position::{Duel, Moves};
use gridrules_core::grid::sort_by_rank;
use gridrules_core::rules::{Budget, History, Rng, Thought};
use std::cmp::Reverse;

pub(crate) const WIN: i32 = 1_000_000;
const MAX_PLY: usize = 96;
/// A win in three moves is five plies deep.
const SURE_DEPTH: u32 = 5;
/// How far past its budget a default search may go to finish [`SURE_DEPTH`].
const SURE_NODES: u64 = 4_000_000;
const USUAL_NODES: u64 = 50_000;
/// What it costs to repeat a position by checks or chases, before the repetition is judged.
const OFFENCE_PENALTY: i32 = 20;
/// The most earlier positions that a search looks for repetitions among.
const REMEMBERED: usize = 256;
const TABLE_SIZE: usize = 1 << 16;

struct Search<'a, P: Duel> {
    history: History<P::Move>,
    /// How much of `history` is the game itself; the rest is the line being searched.
    played: usize,
    /// The best move by the key of a position. It only orders moves, so a wrong entry costs time and nothing else.
    table: Vec<Option<P::Move>>,
    /// For each ply, the last two quiet moves that refuted something.
    killers: [[Option<P::Move>; 2]; MAX_PLY],
    nodes: u64,
    most_nodes: u64,
    stop: Option<&'a dyn Fn() -> bool>,
    /// Past this ply, a check no longer extends the search.
    horizon: usize,
}

/// The best of the legal moves that are not `banned`. `rng` decides among equally good ones.
pub(crate) fn search<P: Duel>(
    position: &P,
    history: &History<P::Move>,
    banned: &[P::Move],
    budget: Budget,
    rng: &mut Rng,
    report: &dyn Fn(&Thought<P::Move>),
) -> Option<Thought<P::Move>> {
    let mut moves = Moves::new();
    position.candidates(&mut moves);
    if moves.iter().all(|mv| banned.contains(mv)) {
        moves = position.listed_moves();
    }
    moves.retain(|mv| !banned.contains(mv));
    rng.shuffle(moves.len(), |a, b| moves.swap(a, b));
    sort_by_rank(&mut moves, |&mv| (i64::from(i32::MAX) - i64::from(position.gain(mv))) as u64);
    let mut best = Thought::new(*moves.first()?);

    let is_default = budget.nodes.is_none() && budget.depth.is_none() && budget.stop.is_none();
    let (table, killers) = (vec![None; TABLE_SIZE], [[None; 2]; MAX_PLY]);
    let history = history[history.len().saturating_sub(REMEMBERED)..].to_vec();
    let played = history.len();
    let mut search = Search { history, played, table, killers, nodes: 0, most_nodes: 0, stop: budget.stop, horizon: 0 };
    'deepening: for depth in 1..=budget.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 3) {
        let usual = if depth <= SURE_DEPTH { SURE_NODES } else { USUAL_NODES };
        search.most_nodes = if is_default { usual } else { budget.nodes.unwrap_or(u64::MAX) };
        search.horizon = 2 * depth as usize;
        let mut alpha = -WIN;
        for at in 0..moves.len() {
            let Some(score) = search.after(position, moves[at], depth as i32 - 1, 0, [alpha, WIN]) else {
                break 'deepening;
            };
            if score > alpha {
                (alpha, best.mv, best.score) = (score, moves[at], score);
                moves[..=at].rotate_right(1);
            }
        }
        best.depth = depth;
        sum_up(&mut best, search.nodes);
        report(&best);
        // A check can show a long win before a shorter, quiet one is within the depth.
        if WIN - alpha.abs() <= depth as i32 + 1 || moves.len() == 1 && is_default {
            break;
        }
    }
    sum_up(&mut best, search.nodes);
    Some(best)
}

fn sum_up<M>(best: &mut Thought<M>, nodes: u64) {
    let plies = WIN - best.score.abs();
    best.win_in = (plies <= MAX_PLY as i32).then(|| (plies + 1) / 2 * best.score.signum());
    best.nodes = nodes;
}

impl<P: Duel> Search<'_, P> {
    /// The worth of a move to the side that makes it, or `None` when the budget is used up.
    fn after(&mut self, position: &P, mv: P::Move, depth: i32, ply: usize, [alpha, beta]: [i32; 2]) -> Option<i32> {
        self.nodes += 1;
        if self.nodes > self.most_nodes || self.nodes.is_multiple_of(512) && self.stop.is_some_and(|stop| stop()) {
            return None;
        }
        let mut next = position.clone();
        next.play(mv);
        self.history.push((position.key(), mv));
        let score = self.negamax(&next, depth, ply + 1, [-beta, -alpha]);
        self.history.pop();
        score.map(|score| -score)
    }

    /// The worth of a position that has occurred before.
    fn repetition(&self, position: &P, key: u64, loss: i32) -> Option<i32> {
        let last_before = |end: usize| self.history[..end].iter().rposition(|&(earlier, _)| earlier == key);
        let last = last_before(self.history.len())?;
        let first = last_before(last);
        let Some((offender, _)) = position.offender(&self.history[first.unwrap_or(last)..]) else { return Some(0) };
        // Only the third occurrence is judged. Until then the offender may vary its moves, which makes it a draw.
        let penalty = match first {
            Some(_) => loss,
            // The game has been here, so the ruling is near enough to search for.
            None if last < self.played => return None,
            None => -OFFENCE_PENALTY,
        };
        Some(if offender == position.side() { penalty } else { -penalty })
    }

    /// At depth 0 and below only captures are tried, unless the side is in check.
    fn negamax(&mut self, position: &P, depth: i32, ply: usize, [mut alpha, beta]: [i32; 2]) -> Option<i32> {
        let (key, loss) = (position.key(), ply as i32 - WIN);
        let without_moves = || if position.without_moves().1 { loss } else { 0 };
        if let Some(score) = self.repetition(position, key, loss) {
            return Some(score);
        }
        if position.drawn().is_some() {
            return Some(if position.has_move() { 0 } else { without_moves() });
        }
        let is_forced = ply < self.horizon + 4 && position.is_in_check();
        let is_quiet = depth <= 0 && !is_forced;
        if is_quiet || ply + 1 == MAX_PLY {
            if !position.has_move() {
                return Some(without_moves());
            }
            alpha = alpha.max(position.evaluate());
            if alpha >= beta || depth <= -6 || ply + 1 == MAX_PLY {
                return Some(alpha);
            }
        }
        let mut moves = Moves::new();
        position.candidates(&mut moves);
        if moves.is_empty() {
            return Some(without_moves());
        }
        if -loss - 1 <= alpha {
            return Some(alpha);
        }

        let (slot, killers) = (key as usize % TABLE_SIZE, self.killers[ply]);
        let urgency = |mv| match position.gain(mv) {
            _ if Some(mv) == self.table[slot] => i32::MAX,
            0 => i32::from(killers.contains(&Some(mv))),
            gain => gain + 1,
        };
        let tried = moves.iter().filter(|&&mv| !is_quiet || position.gain(mv) > 0);
        let mut order: Moves<_> = tried.zip(0_u16..).map(|(&mv, at)| (Reverse(urgency(mv)), at, mv)).collect();
        order.sort_unstable_by_key(|&(urgency, at, _)| (urgency, at));
        let deeper = depth - 1 + i32::from(is_forced && depth > 0 && moves.len() <= 2 && ply < self.horizon);
        for &(_, _, mv) in &order {
            let score = self.after(position, mv, deeper, ply, [alpha, beta])?;
            if score > alpha {
                (alpha, self.table[slot]) = (score, if depth > 0 { Some(mv) } else { self.table[slot] });
            }
            if alpha >= beta {
                if position.gain(mv) == 0 && killers[0] != Some(mv) {
                    self.killers[ply] = [Some(mv), killers[0]];
                }
                break;
            }
        }
        Some(alpha)
    }
}
