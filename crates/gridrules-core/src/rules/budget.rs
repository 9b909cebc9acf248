//! What a search of a two-player game is given, and what it finds.

use crate::notation::Move;

/// How long the `strong` bot thinks. By default it looks at 50,000 positions, or more to see three moves ahead.
#[derive(Clone, Copy, Default)]
pub struct Budget<'a> {
    #[doc(hidden)]
    pub nodes: Option<u64>,
    #[doc(hidden)]
    pub depth: Option<u32>,
    #[doc(hidden)]
    pub stop: Option<&'a dyn Fn() -> bool>,
    #[doc(hidden)]
    pub report: Option<&'a dyn Fn(Thought<Move>)>,
}

impl<'a> Budget<'a> {
    /// The most positions to look at.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// The most plies to look ahead.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Ends the search once `stop` says so, which is how a host gives it a time. The result then no longer repeats.
    pub fn until(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Tells `report` what has been found each time that the search finishes a depth.
    pub fn reporting(self, report: &'a dyn Fn(Thought<Move>)) -> Self {
        Self { report: Some(report), ..self }
    }

    #[doc(hidden)]
    pub fn effort(&self) -> Effort {
        match (self.depth, self.nodes, self.stop) {
            (None, None, None) => Effort::Usual,
            (depth, nodes, _) => Effort::Within { depth: depth.unwrap_or(u32::MAX), nodes: nodes.unwrap_or(u64::MAX) },
        }
    }
}

/// Which search a bot makes.
#[derive(Clone, Copy)]
pub enum Effort {
    /// That of `strong`.
    Usual,
    /// The same, to other limits.
    Within { depth: u32, nodes: u64 },
    /// That of a graded bot, from 1 to 10.
    Skill(u8),
}

/// A search that is under way. How it is sliced does not change what it finds.
pub trait Searcher<M>: Send + Sync {
    /// Looks at up to so many more positions, and pauses sooner at the end of a depth. Returns whether it has finished.
    fn run(&mut self, nodes: u64) -> bool;

    /// What it has found so far.
    fn best(&self) -> Thought<M>;
}

/// What a search found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thought<M> {
    /// The best move.
    pub mv: M,
    /// For the side to move, with a pawn at about 100.
    pub score: i32,
    /// Moves to a forced win; to a forced loss if it is negative.
    pub win_in: Option<i32>,
    /// The plies that were searched in full.
    pub depth: u32,
    /// The positions that were looked at.
    pub nodes: u64,
}

impl<M> Thought<M> {
    /// A move that nothing is known of yet.
    pub fn new(mv: M) -> Self {
        Self { mv, score: 0, win_in: None, depth: 0, nodes: 0 }
    }

    /// The same, with its move in another form.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Thought<N> {
        let Self { mv, score, win_in, depth, nodes } = self;
        Thought { mv: convert(mv), score, win_in, depth, nodes }
    }
}
