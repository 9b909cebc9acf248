//! Any game's rules and position behind one object-safe trait.

use super::event_log::EventLog;
use crate::bots::{Bot, Player, check_bot, need_search, start_search};
use crate::search::Search;
use gridrules_core::error::{Error, ErrorKind, Result};
use gridrules_core::grid::{Cell, sorted};
use gridrules_core::notation::{Move, read_cell};
use gridrules_core::rules::{
    Effort, Evaluation, Hand, Help, Origin, Outcome, Position, Rng, Rules, Silent, Sink, Solution, Solver, Status,
    Timed, TwoPlayer, View,
};
use gridrules_core::work::Work;
use serde::Serialize;
use std::any::Any;
use std::sync::Arc;

/// A suggested move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The cells to highlight.
    pub cells: Vec<Cell>,
    /// The pieces that it would clear, as `preview` gives them.
    pub pieces: Vec<Origin>,
}

/// How dangerous a move is.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Risk {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The share of random games after it that ran into a deadlock.
    pub risk: f64,
}

/// One of the two sinks that rules are compiled for.
pub enum Listener<'a, 'b> {
    Silent(&'a mut Silent),
    Log(&'a mut EventLog<'b>),
}

macro_rules! with_sink {
    ($listener:expr, $sink:ident => $body:expr) => {
        match $listener {
            Listener::Silent(_) if cfg!(feature = "small") => unreachable!("a player follows every piece"),
            Listener::Silent($sink) => $body,
            Listener::Log($sink) => $body,
        }
    };
}

pub trait DynGame: Any + Send + Sync {
    fn fork(&self) -> Box<dyn DynGame>;
    /// Takes out all that the player cannot see, the luck to come included.
    fn conceal(&mut self);
    /// An error says that some are left out.
    fn moves(&self, from: Option<Cell>) -> (Vec<Move>, Result<()>);
    fn read_cell(&self, text: &str) -> Result<Cell>;
    /// Returns the move as the game writes it. Only a refusal for too much work changes the position.
    fn play(&mut self, mv: &Move, listener: Listener) -> Result<Move>;
    fn advance(&mut self, ms: u64, listener: Listener) -> u64;
    fn lose_time(&mut self, ms: u64);
    fn players(&self) -> usize;
    /// A refusal may leave the position half changed.
    fn help(&mut self, help: &Help, listener: Listener) -> Result<()>;
    fn suggest(&self, bot: Bot, seed: u64) -> Result<Option<Hint>>;
    fn search(&self, bot: Bot, seed: u64) -> Result<Search>;
    /// The search of `strong`. `None` if every move is banned.
    fn search_within(&self, effort: Effort, banned: &[Move], seed: u64) -> Result<Option<Search>>;
    fn perft(&self, depth: u32) -> Result<u64>;
    fn cells_of(&self, mv: &Move) -> Result<Vec<Cell>>;
    fn solve(&self, budget: Option<u64>) -> Result<Solution<Move>>;
    fn risks(&self, playouts: Option<u32>, seed: u64) -> Result<Vec<Risk>>;
    fn outcome(&self) -> Option<Outcome>;
    fn status(&self) -> Status;
    fn hand(&self) -> Option<Hand>;
    fn view(&self) -> View;
    /// How many earlier positions are kept for the rule on repetition.
    fn remembered(&self) -> usize;
}

pub struct TypedGame<R: Rules> {
    pub rules: Arc<R>,
    pub position: Position<R>,
}

impl<R: Rules> TypedGame<R> {
    pub fn deal(rules: Arc<R>, seed: u64, work: &mut Work) -> Result<Box<dyn DynGame>> {
        let position = Position::deal(&*rules, seed, work)?;
        Ok(Box::new(Self { rules, position }))
    }
}

/// Moves by their cells in reading order, and then by their text. Each comes with its place in the list.
#[inline(never)]
fn in_reading_order(moves: Vec<(Vec<Cell>, String, usize)>) -> impl Iterator<Item = (Move, usize)> {
    sorted(moves).into_iter().map(|(_, text, place)| (text.into(), place))
}

impl<R: Rules> TypedGame<R> {
    fn describe(&self, mv: R::Move, place: usize) -> (Vec<Cell>, String, usize) {
        (self.rules.move_cells(&self.position.state, mv), self.rules.write_move(mv), place)
    }
}

impl<R: Rules> DynGame for TypedGame<R> {
    fn fork(&self) -> Box<dyn DynGame> {
        Box::new(Self { rules: self.rules.clone(), position: self.position.clone() })
    }

    fn conceal(&mut self) {
        self.position.rng = Rng::new(0);
        self.rules.conceal(&mut self.position.state, &mut self.position.rng);
    }

    fn moves(&self, from: Option<Cell>) -> (Vec<Move>, Result<()>) {
        let rules = &*self.rules;
        let state = &self.position.state;
        let mut moves = Vec::new();
        let is_whole = rules.all_moves(state, from, &mut moves);
        let described = moves.into_iter().map(|mv| self.describe(mv, 0));
        (in_reading_order(described.collect()).map(|(mv, _)| mv).collect(), is_whole)
    }

    fn read_cell(&self, text: &str) -> Result<Cell> {
        self.rules.read_cell(text).unwrap_or_else(|| read_cell(text))
    }

    fn play(&mut self, mv: &Move, listener: Listener) -> Result<Move> {
        let mv = read_given(&*self.rules, &self.position.state, mv)?;
        self.rules.check(&self.position.state, mv)?;
        with_sink!(listener, events => {
            self.position.apply(&self.rules, mv, events);
            self.position.check_work(&self.rules, *events.work(), "the move")?;
        });
        Ok(self.rules.write_move(mv).into())
    }

    fn advance(&mut self, ms: u64, listener: Listener) -> u64 {
        with_sink!(listener, events => self.position.advance(&self.rules, ms, events))
    }

    fn lose_time(&mut self, ms: u64) {
        if let Some(timed) = self.rules.timed() {
            timed.lose_time(&mut self.position.state, ms);
        }
    }

    fn players(&self) -> usize {
        if self.rules.two_player().is_some() { 2 } else { 1 }
    }

    fn help(&mut self, help: &Help, listener: Listener) -> Result<()> {
        with_sink!(listener, events => self.position.help(&self.rules, help, events))
    }

    fn suggest(&self, bot: Bot, seed: u64) -> Result<Option<Hint>> {
        let (rules, state) = (&*self.rules, &self.position.state);
        let mut player = Player::for_hint(rules, bot)?;
        let advice = matches!(bot, Bot::Greedy | Bot::Strong).then(|| rules.evaluation()?.advise(state)).flatten();
        let mv = advice.or_else(|| player.choose(rules, &self.position, &mut Rng::new(seed)));
        Ok(mv.map(|mv| Hint {
            mv: rules.write_move(mv).into(),
            cells: rules.move_cells(state, mv),
            pieces: Vec::new(),
        }))
    }

    fn search(&self, bot: Bot, seed: u64) -> Result<Search> {
        if self.rules.two_player().is_none() {
            return Err(Error::lacking("search in slices, which is for two-player games; ask for a hint"));
        }
        check_bot(&*self.rules, bot)?;
        match start_search(&*self.rules, &self.position, bot, &mut Rng::new(seed)) {
            Some(searcher) => Ok(Search::of(self.rules.clone(), searcher)),
            None => Ok(Search::finished(self.suggest(bot, seed)?.ok_or_else(no_move)?.mv)),
        }
    }

    fn search_within(&self, effort: Effort, banned: &[Move], seed: u64) -> Result<Option<Search>> {
        let (rules, Position { state, history, .. }) = (&*self.rules, &self.position);
        need_search("strong bot")?;
        let Some(two_player) = rules.two_player() else {
            return Err(Error::lacking("search with a budget, which is for two-player games; ask for a hint"));
        };
        let banned = banned.iter().map(|mv| read_given(rules, state, mv)).collect::<Result<Vec<_>>>()?;
        let searcher = two_player.search(state, history, &banned, effort, &mut Rng::new(seed));
        Ok(searcher.map(|searcher| Search::of(self.rules.clone(), searcher)))
    }

    fn perft(&self, depth: u32) -> Result<u64> {
        let two_player =
            self.rules.two_player().ok_or_else(|| Error::lacking("perft, which is for two-player games"))?;
        two_player.perft(&self.position.state, depth)
    }

    fn cells_of(&self, mv: &Move) -> Result<Vec<Cell>> {
        Ok(self.rules.move_cells(&self.position.state, read_given(&*self.rules, &self.position.state, mv)?))
    }

    fn solve(&self, budget: Option<u64>) -> Result<Solution<Move>> {
        need_search("solver")?;
        let solver = self.rules.solver().ok_or_else(|| Error::lacking("solver"))?;
        Ok(solver.solve(&self.position.state, budget)?.map(|mv| self.rules.write_move(mv).into()))
    }

    fn risks(&self, playouts: Option<u32>, seed: u64) -> Result<Vec<Risk>> {
        let (rules, state) = (&*self.rules, &self.position.state);
        let solver = rules.solver().ok_or_else(|| Error::lacking("estimate of risks"))?;
        let risks = solver.risks(state, playouts, &mut Rng::new(seed))?;
        let described = risks.iter().enumerate().map(|(place, &(mv, _))| self.describe(mv, place));
        Ok(in_reading_order(described.collect()).map(|(mv, place)| Risk { mv, risk: risks[place].1 }).collect())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome(&self.rules)
    }

    fn status(&self) -> Status {
        self.rules.status(&self.position.state)
    }

    fn hand(&self) -> Option<Hand> {
        self.rules.hand(&self.position.state)
    }

    fn view(&self) -> View {
        self.rules.view(&self.position.state)
    }

    fn remembered(&self) -> usize {
        self.position.history.len()
    }
}

pub(crate) fn no_move() -> Error {
    Error::new(ErrorKind::GameOver, "there is no move to suggest")
}

/// Reads a move that is given for this position.
fn read_given<R: Rules>(rules: &R, state: &R::State, mv: &Move) -> Result<R::Move> {
    let respelled = rules.two_player().and_then(|game| game.respell(state, mv.as_str()));
    rules.read_move(state, respelled.as_deref().unwrap_or(mv.as_str()))
}
