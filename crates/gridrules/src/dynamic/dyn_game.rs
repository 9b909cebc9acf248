//! Any game's rules and position behind one object-safe trait.

use super::event_log::EventLog;
use crate::bots::{Bot, Player, need_search};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Cell;
use crate::notation::{Move, Seed, json, read_cell};
use crate::rules::{
    Budget, Evaluation, Hand, Help, Outcome, Position, Rng, Rules, Silent, Sink, Solution, Solver, Status, Thought,
    Timed, TwoPlayer, View,
};
use crate::work::Work;
use serde::{Deserialize, Serialize};
use serde_json::Value;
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

/// A [`Position`] as a save keeps it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PositionSnapshot {
    state: Value,
    rng: Rng,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    history: Vec<(Seed, Move)>,
}

/// One of the two sinks that rules are compiled for.
pub(crate) enum Listener<'a, 'b> {
    Silent(&'a mut Silent),
    Log(&'a mut EventLog<'b>),
}

macro_rules! with_sink {
    ($listener:expr, $sink:ident => $body:expr) => {
        match $listener {
            Listener::Silent($sink) => $body,
            Listener::Log($sink) => $body,
        }
    };
}

pub(crate) trait DynGame: Send + Sync {
    fn fork(&self) -> Box<dyn DynGame>;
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
    fn think(&self, budget: Budget, banned: &[Move], seed: u64) -> Result<Option<Thought<Move>>>;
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
    fn freeze(&self) -> PositionSnapshot;
}

struct TypedGame<R: Rules> {
    rules: Arc<R>,
    position: Position<R>,
}

/// How a game of a level begins.
pub(crate) enum Init<'a> {
    New { seed: u64, work: &'a mut Work },
    Resumed(&'a PositionSnapshot),
}

pub(super) fn open<R: Rules>(rules: Arc<R>, init: Init) -> Result<Box<dyn DynGame>> {
    let position = match init {
        Init::New { seed, work } => Position::deal(&*rules, seed, work)?,
        Init::Resumed(PositionSnapshot { state, rng, history }) => {
            let state = rules.restore(json::read(state, ErrorKind::InvalidSave)?)?;
            let earlier = |(key, mv): &(Seed, Move)| Ok((key.0, rules.read_move(&state, mv.as_str())?));
            Position { history: history.iter().map(earlier).collect::<Result<_>>()?, rng: rng.clone(), state }
        }
    };
    Ok(Box::new(TypedGame { rules, position }))
}

#[inline(never)]
fn in_reading_order(mut moves: Vec<(Vec<Cell>, String)>) -> Vec<Move> {
    moves.sort_unstable();
    moves.into_iter().map(|(_, text)| text.into()).collect()
}

impl<R: Rules> DynGame for TypedGame<R> {
    fn fork(&self) -> Box<dyn DynGame> {
        Box::new(Self { rules: self.rules.clone(), position: self.position.clone() })
    }

    fn moves(&self, from: Option<Cell>) -> (Vec<Move>, Result<()>) {
        let rules = &*self.rules;
        let state = &self.position.state;
        let mut moves = Vec::new();
        let is_whole = rules.all_moves(state, from, &mut moves);
        let described = moves.into_iter().map(|mv| (rules.move_cells(state, mv), rules.write_move(mv)));
        (in_reading_order(described.collect()), is_whole)
    }

    fn read_cell(&self, text: &str) -> Result<Cell> {
        self.rules.read_cell(text).unwrap_or_else(|| read_cell(text))
    }

    fn play(&mut self, mv: &Move, listener: Listener) -> Result<Move> {
        let mv = self.rules.read_move(&self.position.state, mv.as_str())?;
        self.rules.check(&self.position.state, mv)?;
        with_sink!(listener, events => {
            self.position.apply(&self.rules, mv, events);
            events.work().check("the move")?;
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
        let (rules, state, mut player) = (&*self.rules, &self.position.state, Player::new(bot, 0)?);
        let advice = matches!(bot, Bot::Greedy | Bot::Strong).then(|| rules.evaluation()?.advise(state)).flatten();
        let mv = advice.or_else(|| player.choose(rules, &self.position, &mut Rng::new(seed)));
        Ok(mv.map(|mv| Hint { mv: rules.write_move(mv).into(), cells: rules.move_cells(state, mv) }))
    }

    fn think(&self, budget: Budget, banned: &[Move], seed: u64) -> Result<Option<Thought<Move>>> {
        let (rules, Position { state, history, .. }) = (&*self.rules, &self.position);
        need_search("strong bot")?;
        let Some(two_player) = rules.two_player() else {
            return Err(Error::lacking("search with a budget, which is for two-player games; ask for a hint"));
        };
        let banned = banned.iter().map(|mv| rules.read_move(state, mv.as_str())).collect::<Result<Vec<_>>>()?;
        let written = |Thought { mv, score, win_in, depth, nodes }| Thought {
            mv: rules.write_move(mv).into(),
            score,
            win_in,
            depth,
            nodes,
        };
        Ok(two_player.search(state, history, &banned, budget, &mut Rng::new(seed)).map(written))
    }

    fn perft(&self, depth: u32) -> Result<u64> {
        let two_player =
            self.rules.two_player().ok_or_else(|| Error::lacking("perft, which is for two-player games"))?;
        two_player.perft(&self.position.state, depth)
    }

    fn cells_of(&self, mv: &Move) -> Result<Vec<Cell>> {
        Ok(self.rules.move_cells(&self.position.state, self.rules.read_move(&self.position.state, mv.as_str())?))
    }

    fn solve(&self, budget: Option<u64>) -> Result<Solution<Move>> {
        need_search("solver")?;
        let solver = self.rules.solver().ok_or_else(|| Error::lacking("solver"))?;
        let Solution { verdict, moves, score } = solver.solve(&self.position.state, budget)?;
        Ok(Solution { verdict, score, moves: moves.into_iter().map(|mv| self.rules.write_move(mv).into()).collect() })
    }

    fn risks(&self, playouts: Option<u32>, seed: u64) -> Result<Vec<Risk>> {
        let (rules, state) = (&*self.rules, &self.position.state);
        let solver = rules.solver().ok_or_else(|| Error::lacking("estimate of risks"))?;
        let mut risks = solver.risks(state, playouts, &mut Rng::new(seed))?;
        risks.sort_by_cached_key(|&(mv, _)| rules.move_cells(state, mv));
        Ok(risks.into_iter().map(|(mv, risk)| Risk { mv: rules.write_move(mv).into(), risk }).collect())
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

    fn freeze(&self) -> PositionSnapshot {
        let Position { state, rng, history } = &self.position;
        let history = history.iter().map(|&(key, mv)| (Seed(key), self.rules.write_move(mv).into())).collect();
        PositionSnapshot { state: json::write(&self.rules.snapshot(state)), rng: rng.clone(), history }
    }
}
