//! A searching bot's choice between its best move on the board, and ending the game with a word.

use crate::plays::Play;
use crate::position::Duel;
use crate::search::{Root, Search, WIN};
use gridrules_core::rules::{Effort, Rng, Searcher, Thought};

/// What a move or a word that wins at once is worth.
pub(crate) const WON: i64 = 1 << 40;

/// A claim or an acceptance, with its worth.
type WayOut<P> = (Play<<P as Duel>::Move>, i64);

pub(crate) enum Decision<P: Duel> {
    Made(Thought<Play<P::Move>>),
    Open(Box<Search<P>>, Option<WayOut<P>>),
}

impl<P: Duel> Decision<P> {
    pub fn start(
        root: Root<P>,
        way_out: Option<WayOut<P>>,
        effort: Effort,
        rng: &mut Rng,
    ) -> Option<Box<dyn Searcher<Play<P::Move>>>> {
        if let Some((play, WON)) = way_out {
            let mut thought = Thought::new(play);
            thought.score = WIN;
            thought.win_in = Some(1);
            return Some(Box::new(Self::Made(thought)));
        }
        Some(Box::new(match Search::new(root, effort, rng) {
            Some(search) => Self::Open(Box::new(search), way_out),
            None => Self::Made(Thought::new(way_out?.0)),
        }))
    }
}

impl<P: Duel> Searcher<Play<P::Move>> for Decision<P> {
    fn run(&mut self, nodes: u64) -> bool {
        match self {
            Self::Made(_) => true,
            Self::Open(search, _) => search.run(nodes),
        }
    }

    /// It claims or accepts a draw if that is worth as much as its best move.
    fn best(&self) -> Thought<Play<P::Move>> {
        match self {
            Self::Made(thought) => thought.clone(),
            Self::Open(search, way_out) => {
                let found = search.best();
                let word = way_out.filter(|&(_, worth)| found.depth > 0 && worth >= i64::from(found.score));
                found.map(|mv| word.map_or(Play::Board(mv), |(play, _)| play))
            }
        }
    }
}
