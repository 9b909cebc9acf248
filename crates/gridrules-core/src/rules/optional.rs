//! What only some games have. A game implements these traits beside [`Rules`], for itself.

use super::{Effort, Help, History, Rng, Rules, Searcher, Silent, Sink, Solution};
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::work::Work;

/// A game with a time limit, or in which things happen as time passes.
pub trait Timed<R: Rules = Self> {
    /// Lets time pass, and returns how much did: the clock stops when the game ends.
    ///
    /// Advancing by `a` and then by `b` must equal advancing by `a + b`.
    fn advance(&self, state: &mut R::State, ms: u64, rng: &mut Rng, events: &mut impl Sink) -> u64;

    /// Takes the time that an undo would give back off the player's clock, and leaves the board as it is.
    ///
    /// Override it if [`Self::advance`] changes the board. Two-player games are never asked.
    fn lose_time(&self, state: &mut R::State, ms: u64) {
        self.advance(state, ms, &mut Rng::new(0), &mut Silent::default());
    }
}

/// A game that takes boosters, grants or edits from its host.
pub trait TakesHelp<R: Rules = Self> {
    /// Gives help. On an error the caller throws the state away, so it may be left half changed.
    fn help(&self, state: &mut R::State, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()>;
}

/// The chance in 100 that a person notices a move, where a game knows no better.
pub const USUAL_NOTICE: u32 = 70;

/// A move whose score is below this throws the game away. A person who is about to play one looks again.
pub const FATAL: i64 = -(1 << 48);

/// What the bots and hints know of a game. Without it they go by the outcome and the score.
pub trait Evaluation<R: Rules = Self> {
    /// How good a move looks to the player who would make it, one move deep. Higher is better.
    fn score_move(&self, state: &R::State, mv: R::Move, rng: &mut Rng, work: &mut Work) -> i64;

    /// How good a position is, on the scale of [`Self::score_move`].
    ///
    /// The `strong` bot of a one-player game needs this or [`Self::plan`].
    fn evaluate(&self, _state: &R::State) -> i64 {
        0
    }

    /// Lists the moves that a bot weighs, such as both ways to make a swap. If it lists none, they are the legal moves.
    fn choices(&self, _state: &R::State, _out: &mut Vec<R::Move>) {}

    /// Drops the moves that a glance shows to be poor, so that playtests run faster. Hints weigh every move.
    fn shortlist(&self, _state: &R::State, _moves: &mut Vec<R::Move>, _rng: &mut Rng) {}

    /// The chance in 100 that a person notices a move. `last` is their move before, where their eyes still are.
    ///
    /// The `casual` bot plays the best of the moves that it notices.
    fn chance_to_notice(&self, _state: &R::State, _mv: R::Move, _last: Option<R::Move>) -> u32 {
        USUAL_NOTICE
    }

    /// The most moves that a bot scores in one turn. Of more it takes a sample, so that it answers in time.
    fn most_scored(&self) -> usize {
        usize::MAX
    }

    /// The `strong` bot's next moves, in a one-player game with a search of its own. With no move, it plays greedily.
    fn plan(&self, _state: &R::State) -> Option<Vec<R::Move>> {
        None
    }

    /// A better hint than the greedy bot's, if the game knows one. Unlike a bot, it may use all that the state holds.
    fn advise(&self, _state: &R::State) -> Option<R::Move> {
        None
    }
}

/// A game that can be searched to its end.
pub trait Solver<R: Rules = Self> {
    /// Searches for moves that win. The budget counts positions, so the answer repeats.
    fn solve(&self, state: &R::State, budget: Option<u64>) -> Result<Solution<R::Move>>;

    /// For each legal move, the estimated chance that it leads to a deadlock.
    fn risks(&self, _state: &R::State, _playouts: Option<u32>, _rng: &mut Rng) -> Result<Vec<(R::Move, f64)>> {
        Err(Error::lacking("estimate of risks"))
    }
}

/// A game of two sides. Its outcomes are those of the first, and its status has a `turn`.
pub trait TwoPlayer<R: Rules = Self> {
    /// The side to move: 0 or 1.
    fn turn(&self, state: &R::State) -> usize;

    /// The key of the position, if it could occur again after `mv`. It goes into the [`History`].
    fn repetition_key(&self, _state: &R::State, _mv: R::Move) -> Option<u64> {
        None
    }

    /// Whether a move leaves the position and the turn as they are, as an offer of a draw does. The [`History`] skips it.
    fn is_aside(&self, _mv: R::Move) -> bool {
        false
    }

    /// Called after each move that is no aside, for a game in which the history decides what is legal.
    fn review(&self, _state: &mut R::State, _history: &History<R::Move>) {}

    /// How many earlier positions are needed.
    fn history_limit(&self) -> usize {
        usize::MAX
    }

    /// Whether [`Self::search`] makes one.
    #[doc(hidden)]
    fn has_search(&self) -> bool {
        false
    }

    /// Starts a search among the moves that are not `banned`. Without one, `strong` plays greedily.
    #[doc(hidden)]
    fn search(
        &self,
        _state: &R::State,
        _history: &History<R::Move>,
        _banned: &[R::Move],
        _effort: Effort,
        _rng: &mut Rng,
    ) -> Option<Box<dyn Searcher<R::Move>>> {
        None
    }

    /// Another text for a move whose squares mean something else in this position, as `e1h1` means `e1g1` in chess.
    /// `read_move` cannot do that: it also reads the moves of other positions, in a history or a list of actions.
    #[doc(hidden)]
    fn respell(&self, _state: &R::State, _text: &str) -> Option<String> {
        None
    }

    /// The number of positions so many plies on.
    fn perft(&self, _state: &R::State, _depth: u32) -> Result<u64> {
        Err(Error::lacking("perft"))
    }
}

/// What is left of each of a view's goals.
pub type GoalsLeft = smallvec::SmallVec<[u64; 8]>;

/// What makes a game's playtests say more, or run faster.
pub trait Playtesting<R: Rules = Self> {
    /// What is left of each of the view's goals.
    fn goals_left(&self, _state: &R::State) -> GoalsLeft {
        GoalsLeft::new()
    }

    /// Whether the level can be won by something other than the view's goals and a winning score.
    fn wins_by_rule(&self) -> bool {
        false
    }

    /// The cells that hold something which the player had to clear.
    fn uncleared(&self, _state: &R::State, _each: impl FnMut(Cell)) {}

    /// How long a person looks for a move, in a game where finding one is the work. `usual_ms` is their pace.
    ///
    /// It includes `usual_ms`, which pass before the move is chosen. With `None`, no more do. `rng` is the bot's own.
    fn time_to_find(&self, _state: &R::State, _mv: R::Move, _usual_ms: u64, _rng: &mut Rng) -> Option<u64> {
        None
    }

    /// Whether the game is won although play goes on.
    fn has_won(&self, _state: &R::State) -> bool {
        false
    }

    /// A shortcut where a move takes only nanoseconds: plays up to `most` random moves, and returns how many.
    ///
    /// It must do just what [`Rules::random_move`] with `bot_rng` and [`Rules::apply`] would, and may stop at any point.
    fn fast_rollout(&self, _state: &mut R::State, _rng: &mut Rng, _bot_rng: &mut Rng, _most: u64) -> u64 {
        0
    }

    /// For environments: draws the pieces and layers of the view, if the game has a quicker way to them.
    #[cfg(feature = "python")]
    #[doc(hidden)]
    fn sketch(&self, _state: &R::State, _canvas: &mut dyn super::Canvas) -> bool {
        false
    }

    /// For environments: in a game with layers, the name of every element.
    #[cfg(feature = "python")]
    #[doc(hidden)]
    fn elements(&self) -> Vec<String> {
        Vec::new()
    }

    /// For environments: in a game of paths, whether some legal move begins with these cells.
    #[cfg(feature = "python")]
    #[doc(hidden)]
    fn begins_move(&self, _state: &R::State, _cells: &[Cell]) -> bool {
        false
    }
}

/// What lets the conformance suite check more of a game.
pub trait Audit<R: Rules = Self> {
    /// What is wrong with a state between moves, such as a piece in mid-air.
    fn check_state(&self, state: &R::State) -> Result<(), &'static str>;

    /// Changes what the player cannot see, and nothing else. No bot's choice may change with it.
    fn disturb_hidden(&self, _state: &mut R::State, _rng: &mut Rng) {}
}

/// The type behind the `None` of a game that lacks one of these traits.
pub(super) enum Absent {}

impl<R: Rules> Timed<R> for Absent {
    fn advance(&self, _: &mut R::State, _: u64, _: &mut Rng, _: &mut impl Sink) -> u64 {
        match *self {}
    }
}

impl<R: Rules> TakesHelp<R> for Absent {
    fn help(&self, _: &mut R::State, _: &Help, _: &mut Rng, _: &mut impl Sink) -> Result<()> {
        match *self {}
    }
}

impl<R: Rules> Evaluation<R> for Absent {
    fn score_move(&self, _: &R::State, _: R::Move, _: &mut Rng, _: &mut Work) -> i64 {
        match *self {}
    }
}

impl<R: Rules> Solver<R> for Absent {
    fn solve(&self, _: &R::State, _: Option<u64>) -> Result<Solution<R::Move>> {
        match *self {}
    }
}

impl<R: Rules> TwoPlayer<R> for Absent {
    fn turn(&self, _: &R::State) -> usize {
        match *self {}
    }
}

impl<R: Rules> Playtesting<R> for Absent {}

impl<R: Rules> Audit<R> for Absent {
    fn check_state(&self, _: &R::State) -> Result<(), &'static str> {
        match *self {}
    }
}
