//! A bot's search of a two-player game, which a host runs a slice at a time.

use crate::Session;
use crate::bots::Bot;
use gridrules_core::error::{Error, Result};
use gridrules_core::notation::Move;
use gridrules_core::rules::{Budget, Rules, Searcher, Thought};
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// The positions between two looks at a [`Budget`]'s stop.
const BETWEEN_STOPS: u64 = 512;

/// A bot that is looking for its move. It has its own copy of the position, and may be sent to another thread.
pub struct Search(Box<dyn Searcher<Move>>);

/// How far a search has come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SearchProgress {
    /// The best move so far, which is always legal. To stop the search, play it.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Whether the bot has made up its mind.
    pub done: bool,
    /// The plies that it has searched in full.
    pub depth: u32,
    /// The positions that it has looked at, in all slices.
    pub nodes: u64,
}

/// A search whose moves are written as its game writes them.
struct Written<R: Rules> {
    rules: Arc<R>,
    searcher: Box<dyn Searcher<R::Move>>,
}

impl<R: Rules> Searcher<Move> for Written<R> {
    fn run(&mut self, nodes: u64) -> bool {
        self.searcher.run(nodes)
    }

    fn best(&self) -> Thought<Move> {
        self.searcher.best().map(|mv| self.rules.write_move(mv).into())
    }
}

/// The choice of a bot that needs no search.
struct Finished(Move);

impl Searcher<Move> for Finished {
    fn run(&mut self, _: u64) -> bool {
        true
    }

    fn best(&self) -> Thought<Move> {
        Thought::new(self.0.clone())
    }
}

impl Search {
    pub(crate) fn of<R: Rules>(rules: Arc<R>, searcher: Box<dyn Searcher<R::Move>>) -> Self {
        Self(Box::new(Written { rules, searcher }))
    }

    pub(crate) fn finished(mv: Move) -> Self {
        Self(Box::new(Finished(mv)))
    }

    /// Looks at up to so many more positions. However a search is sliced, it ends with the move that a hint gives.
    pub fn run(&mut self, nodes: u64) -> SearchProgress {
        let pause_at = self.0.best().nodes.saturating_add(nodes);
        let mut left = nodes;
        loop {
            let done = self.0.run(left);
            let Thought { mv, depth, nodes, .. } = self.0.best();
            left = pause_at - nodes;
            if done || left == 0 {
                return SearchProgress { mv, done, depth, nodes };
            }
        }
    }

    /// Searches to the end, and gives the bot's move.
    pub fn finish(mut self) -> Move {
        self.run(u64::MAX).mv
    }

    /// Searches until the end or the budget's stop, and reports each depth.
    #[doc(hidden)]
    pub fn think(mut self, budget: Budget) -> Thought<Move> {
        let mut reported = 0;
        loop {
            let is_done = self.0.run(BETWEEN_STOPS);
            let best = self.0.best();
            let is_deeper = best.depth > reported;
            reported = best.depth;
            if let Some(report) = budget.report.filter(|_| is_deeper) {
                report(best.clone());
            }
            if is_done || !is_deeper && budget.stop.is_some_and(|stop| stop()) {
                return best;
            }
        }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Search").field(&self.0.best()).finish()
    }
}

/// The search of a host that holds only its game. It goes on while the bot is the same and the record has not grown.
#[derive(Debug, Default)]
pub struct KeptSearch(Option<(Bot, usize, Search)>);

impl KeptSearch {
    /// Without `nodes` it searches to the end.
    pub fn run(&mut self, session: &Session, bot: Bot, nodes: Option<u64>) -> Result<SearchProgress> {
        if nodes == Some(0) {
            return Err(Error::params("nodes is 0; give 1 or more, or leave it out"));
        }
        session.now().check_running()?;
        let lines = session.record.len();
        let (.., search) = match &mut self.0 {
            Some(kept) if (kept.0, kept.1) == (bot, lines) => kept,
            other => other.insert((bot, lines, session.search(bot)?)),
        };
        Ok(search.run(nodes.unwrap_or(u64::MAX)))
    }
}

/// A copy of a game starts its own search.
impl Clone for KeptSearch {
    fn clone(&self) -> Self {
        Self::default()
    }
}
