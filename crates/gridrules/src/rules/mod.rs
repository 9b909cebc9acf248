//! What every game has in common: the [`Rules`] trait, events, views, endings, help and random numbers.

#[cfg(feature = "python")]
mod canvas;
mod duel;
mod end;
mod event;
mod fingerprint;
mod help;
mod rng;
mod search;
mod sink;
mod solution;
mod trail;
mod view;
mod weights;

pub use end::{Medal, Outcome, Reason, Standing};
pub use event::{Cause, Event, EventKind, Origin, Waypoint};
pub use help::{Booster, Edit, Grant, Help, Placement, Usage};
pub use search::{Budget, Thought};
pub use solution::{Solution, Solvability};
pub use view::{
    Coating, Falling, Fixture, Goal, GoalKind, Hand, Input, Layer, Piece, PlacedPiece, Special, Status, View,
};

#[cfg(feature = "python")]
pub(crate) use canvas::Canvas;
pub(crate) use duel::{Duel, Moves};
pub(crate) use end::{CROWDED, End, Facts, Medals, Room, Tally};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use rng::Rng;
pub(crate) use search::search;
pub(crate) use sink::{Note, Recorder, Silent, Sink};
pub(crate) use trail::Trail;
pub(crate) use weights::{running_totals, weights_of};

use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::work::Work;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::hash::Hash;

/// Why the rules refuse a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Illegal {
    /// A fixed word for programs.
    pub reason: &'static str,
    /// The same for people, and what to do instead.
    pub message: &'static str,
}

pub(crate) fn refuse<T>(reason: &'static str, message: &'static str) -> Result<T, Illegal> {
    Err(Illegal { reason, message })
}

impl From<Illegal> for Error {
    fn from(illegal: Illegal) -> Self {
        Error::illegal(illegal.reason, illegal.message)
    }
}

/// The moves since the last one that cannot be reversed, each with the key of the position that it was played in.
pub(crate) type History<M> = Vec<(u64, M)>;

pub(crate) type GoalsLeft = smallvec::SmallVec<[u64; 8]>;

/// A validated level. It never changes, so any number of threads can play it.
///
/// `Game`, the bots and playtests are written against this trait alone; `docs/architecture.md` says how to add a game.
pub(crate) trait Rules: Send + Sync + 'static {
    /// A position: no random numbers, no piece ids, and no heap at usual board sizes.
    type State: Clone + Send + Sync;
    type Move: Copy + Eq + Hash + Debug + Send + Sync;
    /// A state as saves keep it, in board coordinates.
    type Snapshot: Serialize + DeserializeOwned;

    const PLAYERS: usize = 1;

    fn start(&self, rng: &mut Rng, work: &mut Work) -> Result<Self::State>;

    /// Appends the legal moves, or as many as the limits allow. A game that has not ended has at least one.
    fn moves(&self, state: &Self::State, out: &mut Vec<Self::Move>);

    /// Fills `out` with the legal moves, or with those that start at a cell. An error says that some are left out.
    fn all_moves(&self, state: &Self::State, from: Option<Cell>, out: &mut Vec<Self::Move>) -> Result<()> {
        self.moves(state, out);
        out.retain(|&mv| from.is_none_or(|cell| self.starts_at(state, mv, cell)));
        Ok(())
    }

    /// Appends the moves that a bot weighs: [`Self::moves`], and each other way to make one that ends differently.
    #[inline]
    fn choices(&self, state: &Self::State, out: &mut Vec<Self::Move>) {
        self.moves(state, out);
    }

    /// One of [`Self::moves`], each as likely as the next, without building the list.
    fn random_move(&self, state: &Self::State, rng: &mut Rng) -> Option<Self::Move>;

    /// A shortcut for playtests where a move takes only nanoseconds: plays up to `most` moves, and returns how many.
    ///
    /// It must do just what [`Self::random_move`] with `bot_rng` and [`Self::apply`] would, and may stop at any point.
    fn rush(&self, _state: &mut Self::State, _rng: &mut Rng, _bot_rng: &mut Rng, _most: u64) -> u64 {
        0
    }

    fn check(&self, state: &Self::State, mv: Self::Move) -> Result<(), Illegal>;

    /// Plays a move that [`Self::check`] accepts.
    fn apply(&self, state: &mut Self::State, mv: Self::Move, rng: &mut Rng, events: &mut impl Sink);

    /// Lets time pass, and returns how much did: the clock stops when the game ends.
    ///
    /// Advancing by `a` and then by `b` must equal advancing by `a + b`.
    fn advance(&self, _state: &mut Self::State, ms: u64, _rng: &mut Rng, _events: &mut impl Sink) -> u64 {
        ms
    }

    /// Takes the time that an undo would give back off the player's clock, and leaves the board as it is.
    ///
    /// Two-player games are never asked: there an undo sets the clocks back.
    fn lose_time(&self, state: &mut Self::State, ms: u64) {
        self.advance(state, ms, &mut Rng::new(0), &mut Silent::default());
    }

    /// How many earlier positions are needed. A game without a rule on repetition keeps a few for its search.
    fn history_limit(&self) -> usize {
        usize::MAX
    }

    /// The key of the position, if it could occur again after `mv`. Games without a repetition rule keep no history.
    fn repetition_key(&self, _state: &Self::State, _mv: Self::Move) -> Option<u64> {
        None
    }

    /// Asked after every move and every frame, so it must not scan the board.
    fn outcome(&self, state: &Self::State, history: &History<Self::Move>) -> Option<Outcome>;

    /// The side to move, from 0.
    fn turn(&self, _state: &Self::State) -> usize {
        0
    }

    /// The counters of a position. Like [`Self::outcome`], it takes constant time.
    fn status(&self, state: &Self::State) -> Status;

    /// The pieces that the player is about to put on the board. Like [`Self::outcome`], it takes constant time.
    fn hand(&self, _state: &Self::State) -> Option<Hand> {
        None
    }

    /// What is on the board. `Game` adds the ids, the status, the hand, the hash and the outcome.
    fn view(&self, state: &Self::State) -> View;

    /// For environments: the pieces and layers of [`Self::view`]. A game may have a quicker way to them.
    #[cfg(feature = "python")]
    fn sketch(&self, state: &Self::State, canvas: &mut dyn Canvas) {
        canvas.copy(&self.view(state));
    }

    /// For environments: in a game with layers, the name of every element.
    #[cfg(feature = "python")]
    fn elements(&self) -> Vec<String> {
        Vec::new()
    }

    /// For playtests: what is left of each of the view's goals.
    fn goals_left(&self, _state: &Self::State) -> GoalsLeft {
        GoalsLeft::new()
    }

    /// For playtests: the cells that hold something which the player had to clear.
    fn uncleared(&self, _state: &Self::State, _each: impl FnMut(Cell)) {}

    /// Whether the game is won although play goes on.
    fn has_won(&self, _state: &Self::State) -> bool {
        false
    }

    /// Gives help. On an error the caller throws the state away, so it may be left half changed.
    fn help(&self, _state: &mut Self::State, _help: &Help, _rng: &mut Rng, _events: &mut impl Sink) -> Result<()> {
        Err(Error::lacking("boosters, grants or edits"))
    }

    /// Takes out or redraws all that the player cannot see, before a bot gets the state.
    fn conceal(&self, _state: &mut Self::State, _rng: &mut Rng) {}

    /// How good a move looks to the player who would make it, one move deep. Higher is better.
    fn appraise(&self, state: &Self::State, mv: Self::Move, rng: &mut Rng, work: &mut Work) -> i64;

    /// The most moves that a bot appraises in one turn. On a large board it takes a sample, so that it answers in time.
    fn appraisals(&self) -> usize {
        usize::MAX
    }

    /// How good a position is, on the scale of [`Self::appraise`]. A one-player game needs this or [`Self::plan`].
    fn worth(&self, _state: &Self::State) -> i64 {
        0
    }

    /// The `strong` bot's next moves, in a one-player game with a search of its own. With no move, it plays greedily.
    fn plan(&self, _state: &Self::State) -> Option<Vec<Self::Move>> {
        None
    }

    /// In a two-player game, the `strong` bot's move among those that are not `banned`.
    fn search(
        &self,
        _state: &Self::State,
        _history: &History<Self::Move>,
        _banned: &[Self::Move],
        _budget: Budget,
        _rng: &mut Rng,
    ) -> Option<Thought<Self::Move>> {
        None
    }

    /// The positions so many plies on.
    fn perft(&self, _state: &Self::State, _depth: u32) -> Result<u64> {
        Err(Error::lacking("perft, which is for two-player games"))
    }

    /// A better hint than the greedy bot's, if the game knows one. Unlike a bot, it may use all that the state holds.
    fn advise(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// Searches for moves that win. The budget counts positions, so the answer repeats.
    fn solve(&self, _state: &Self::State, _budget: Option<u64>) -> Result<Solution<Self::Move>> {
        Err(Error::lacking("solver"))
    }

    /// For each legal move, the estimated chance that it leads to a deadlock.
    fn risks(&self, _state: &Self::State, _playouts: Option<u32>, _rng: &mut Rng) -> Result<Vec<(Self::Move, f64)>> {
        Err(Error::lacking("estimate of risks"))
    }

    /// Reads a move. What [`Self::write_move`] wrote must read back in any position.
    fn read_move(&self, state: &Self::State, text: &str) -> Result<Self::Move>;

    fn write_move(&self, mv: Self::Move) -> String;

    /// The cells that a host highlights for a move, starting with the one that the player picks.
    fn move_cells(&self, state: &Self::State, mv: Self::Move) -> Vec<Cell>;

    /// Reads a cell as this game's moves write it, if that is not as `row,col`.
    fn read_cell(&self, _text: &str) -> Option<Result<Cell>> {
        None
    }

    /// Whether a player who has picked `cell` can go on to this move.
    fn starts_at(&self, state: &Self::State, mv: Self::Move, cell: Cell) -> bool {
        self.move_cells(state, mv).contains(&cell)
    }

    fn snapshot(&self, state: &Self::State) -> Self::Snapshot;

    /// The state of a snapshot, which may come from a stranger.
    fn restore(&self, snapshot: Self::Snapshot) -> Result<Self::State>;

    /// Refuses a level that can be played, but that no new game should start from. Saves are not asked.
    fn check_start(&self) -> Result<()> {
        Ok(())
    }

    /// What will go wrong when this level is played.
    fn warnings(&self) -> Vec<String> {
        let mut rng = Rng::new(0);
        let Ok(state) = self.start(&mut rng, &mut { Work::CHECK }) else { return Vec::new() };
        match self.outcome(&state, &History::new()) {
            Some(outcome) => vec![format!("the game is over by {} before the first move", outcome.reason)],
            None if self.has_won(&state) => vec!["the goal is met before the first move".into()],
            None => Vec::new(),
        }
    }

    /// For the conformance suite: what is wrong with a state between moves, such as a piece in mid-air.
    #[cfg(test)]
    fn audit(&self, state: &Self::State) -> Result<(), &'static str>;

    /// For the conformance suite: changes what the player cannot see, and nothing else.
    #[cfg(test)]
    fn disturb_hidden(&self, _state: &mut Self::State, _rng: &mut Rng) {}
}

/// A position with its random numbers and history: all that the next move depends on.
pub(crate) struct Position<R: Rules> {
    pub state: R::State,
    pub rng: Rng,
    pub history: History<R::Move>,
}

impl<R: Rules> Position<R> {
    pub fn start(rules: &R, seed: u64) -> Result<Self> {
        Self::deal(rules, seed, &mut { Work::DEAL })
    }

    pub fn deal(rules: &R, seed: u64, work: &mut Work) -> Result<Self> {
        let mut rng = Rng::new(seed);
        let state = rules.start(&mut rng, work);
        work.check("the deal")?;
        Ok(Self { state: state?, rng, history: History::new() })
    }

    #[inline(always)]
    pub fn apply(&mut self, rules: &R, mv: R::Move, events: &mut impl Sink) {
        match rules.repetition_key(&self.state, mv) {
            Some(key) => {
                if self.history.len() >= rules.history_limit() {
                    self.history.drain(..self.history.len() / 2);
                }
                self.history.push((key, mv));
            }
            None => self.history.clear(),
        }
        rules.apply(&mut self.state, mv, &mut self.rng, events);
    }

    #[inline(always)]
    pub fn advance(&mut self, rules: &R, ms: u64, events: &mut impl Sink) -> u64 {
        rules.advance(&mut self.state, ms, &mut self.rng, events)
    }

    /// Gives help. An ended game takes only a grant that revives it. A refusal may leave the position half changed.
    pub fn help(&mut self, rules: &R, help: &Help, events: &mut impl Sink) -> Result<()> {
        let ended = self.outcome(rules);
        if let Some(outcome) = ended.filter(|outcome| !(outcome.revivable && matches!(help, Help::Grant(_)))) {
            return Err(outcome.refusal());
        }
        let given = rules.help(&mut self.state, help, &mut self.rng, events);
        events.work().check("this help")?;
        given?;
        match ended.and(self.outcome(rules)) {
            Some(Outcome { reason, result: Standing::Loss | Standing::Draw, .. }) => Err(Error::illegal(
                "no_cure",
                format!("the game would still be over by {reason}; grant what cures that as well"),
            )),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub fn outcome(&self, rules: &R) -> Option<Outcome> {
        rules.outcome(&self.state, &self.history)
    }
}

impl<R: Rules> Clone for Position<R> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), rng: self.rng.clone(), history: self.history.clone() }
    }
}
