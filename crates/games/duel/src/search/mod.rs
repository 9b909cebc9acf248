//! The search behind `strong` and the graded bots, for any [`Duel`]: it deepens ply by ply, and can pause anywhere.

mod grades;
mod line;
mod memory;
mod score;
mod sight;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use grades::{Grade, Ladder, ladders};
pub(crate) use score::WIN;

use crate::position::{Duel, Moves};
use gridrules_core::grid::sort_by_rank;
use gridrules_core::rules::{Effort, History, Rng, Searcher, Thought};
use score::{MAX_PLY, biased, is_decided};
use sight::Sight;
use tree::Tree;

/// A win in three moves is five plies deep.
const SURE_DEPTH: u32 = 5;
/// How far past its usual budget `strong` may go to finish [`SURE_DEPTH`].
const SURE_NODES: u64 = 4_000_000;
const USUAL_NODES: u64 = 50_000;
const MAX_DEPTH: u32 = MAX_PLY as u32 / 3;
/// The least blur of any grade in each of the first plies, so that its games differ.
const OPENING_BLUR: [i32; 6] = [45, 45, 20, 20, 20, 20];

/// Where a search starts.
pub(crate) struct Root<'a, P: Duel> {
    pub position: P,
    pub history: History<P::Move>,
    pub banned: &'a [P::Move],
    /// The moves that both sides have made.
    pub plies: u32,
}

#[derive(Clone, Copy)]
struct Candidate<M> {
    mv: M,
    /// What the bot wrongly adds to the move's worth.
    bias: i32,
}

struct Limits {
    depth: u32,
    nodes: u64,
    /// In place of `nodes`, up to [`SURE_DEPTH`].
    sure_nodes: u64,
}

pub(crate) struct Search<P: Duel> {
    position: P,
    tree: Tree<P>,
    limits: Limits,
    /// The best comes first.
    candidates: Vec<Candidate<P::Move>>,
    /// The candidate that is being searched, at one more than the depth of `best`.
    next: usize,
    /// The highest worth at that depth, with its bias.
    alpha: i32,
    best: Thought<P::Move>,
    is_done: bool,
}

impl<P: Duel> Search<P> {
    /// `None` if every move is banned. `rng` decides among equally good moves, and how a graded bot errs.
    pub fn new(Root { position, history, banned, plies }: Root<P>, effort: Effort, rng: &mut Rng) -> Option<Self> {
        let grade = if let Effort::Skill(skill) = effort { Some(grades::of(&position, skill)) } else { None };
        let mut moves = Moves::new();
        if let Some(grade) = grade {
            position.own_choices(grade, &mut moves);
        }
        if moves.is_empty() {
            position.candidates(&mut moves);
        }
        if moves.iter().all(|mv| banned.contains(mv)) {
            moves = position.listed_moves();
        }
        moves.retain(|mv| !banned.contains(mv));
        rng.shuffle(moves.len(), |a, b| moves.swap(a, b));
        sort_by_rank(&mut moves, |&mv| (i64::from(i32::MAX) - i64::from(position.gain(mv))) as u64);
        let best = Thought::new(*moves.first()?);

        let mut limits = match (grade, effort) {
            (Some(Grade { depth, nodes, .. }), _) => Limits { depth, nodes, sure_nodes: nodes },
            (_, Effort::Within { depth, nodes }) => Limits { depth, nodes, sure_nodes: nodes },
            _ => Limits { depth: MAX_DEPTH, nodes: USUAL_NODES, sure_nodes: SURE_NODES },
        };
        // An interface that sets the budget wants a score even for an only move.
        let is_forced = moves.len() == 1 && !matches!(effort, Effort::Within { .. });
        limits.depth = limits.depth.clamp(1, if is_forced { 1 } else { MAX_DEPTH });

        let least_blur = OPENING_BLUR.get(plies as usize).copied().unwrap_or(0);
        let blur = grade.map_or(0, |grade| grade.blur.max(least_blur) * P::PAWN / 100);
        let candidates = moves.iter().map(|&mv| Candidate { mv, bias: draw_bias(blur, rng) }).collect();
        let sight = grade.map_or(Sight::WHOLE, |grade| Sight::of(grade, rng));
        let tree = Tree::new(history, sight, limits.nodes);
        Some(Self { position, tree, limits, candidates, next: 0, alpha: -WIN, best, is_done: false })
    }

    /// Takes the worth of the candidate that was being searched.
    fn weigh(&mut self, score: i32) {
        let Candidate { mv, bias } = self.candidates[self.next];
        if score > self.score_to_beat() {
            self.alpha = biased(score, bias);
            self.best.mv = mv;
            self.best.score = score;
            self.candidates[..=self.next].rotate_right(1);
        }
        self.next += 1;
    }

    fn score_to_beat(&self) -> i32 {
        biased(self.alpha, -self.candidates[self.next].bias)
    }

    fn finish_depth(&mut self) {
        self.best.depth += 1;
        // A check can show a long win before a shorter, quiet one is within the depth.
        let is_settled = WIN - self.alpha.abs() <= self.best.depth as i32 + 1;
        self.is_done = is_settled || self.best.depth == self.limits.depth;
        self.next = 0;
        self.alpha = -WIN;
    }
}

/// From `-blur` to `blur`, and more often small than large.
fn draw_bias(blur: i32, rng: &mut Rng) -> i32 {
    if blur == 0 { 0 } else { rng.below(blur as u32 + 1) as i32 - rng.below(blur as u32 + 1) as i32 }
}

impl<P: Duel> Searcher<P::Move> for Search<P> {
    fn run(&mut self, nodes: u64) -> bool {
        let depth = self.best.depth + 1;
        let budget = if depth <= SURE_DEPTH { self.limits.sure_nodes } else { self.limits.nodes };
        let pause_at = self.tree.nodes().saturating_add(nodes).min(budget);
        while !self.is_done {
            if self.tree.is_idle() {
                self.tree.begin(&self.position, self.candidates[self.next].mv, depth, self.score_to_beat(), self.next);
            }
            let Some(score) = self.tree.resume(pause_at) else {
                self.is_done = self.tree.nodes() >= budget;
                break;
            };
            self.weigh(score);
            if self.next == self.candidates.len() {
                self.finish_depth();
                break;
            }
        }
        self.is_done
    }

    fn best(&self) -> Thought<P::Move> {
        let mut best = self.best.clone();
        let plies = WIN - best.score.abs();
        best.win_in = is_decided(best.score).then(|| (plies + 1) / 2 * best.score.signum());
        best.nodes = self.tree.nodes();
        best
    }
}
