//! The end detector: one list of conditions, in one order, for all games.

use super::{Cause, CustomReason, EventKind, Grant, Sink, Status};
use crate::error::{Error, ErrorKind, Result, within};
use crate::grid::Cell;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The largest whole number that every JSON reader keeps exactly.
const EXACT_IN_JSON: u64 = (1 << 53) - 1;

/// The usual [`End::crowded`].
pub const CROWDED: u8 = 10;

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// As the only player sees it, or the side that opens a normal game.
    pub result: Standing,
    /// The first condition that held.
    pub reason: Reason,
    /// Whether a [`Grant`] can bring the game back. JSON leaves it out when false.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub revivable: bool,
}

/// Won, lost or neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Standing {
    /// The game was won.
    Win,
    /// The game was lost.
    Loss,
    /// A drawn game, or one with nothing to win, which is judged by its score.
    Draw,
}

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Reason {
    /// The player gave up.
    Quit,
    /// The time ran out.
    Timeout,
    /// The score reached the level's threshold.
    Score,
    /// Every goal is met.
    Goals,
    /// No cell is empty, or the well is full.
    NoVacancy,
    /// Few cells are empty, and no two neighbours are equal.
    NoMerge,
    /// A countdown reached 0.
    Bomb,
    /// No move is left, and no reshuffle could mend that.
    NoMoves,
    /// The move limit is used up.
    OutOfMoves,
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move has no move and is not in check: a draw in chess, a loss in Xiangqi.
    Stalemate,
    /// A position has occurred for the third time.
    Repetition,
    /// One side has repeated by checking with every move.
    PerpetualCheck,
    /// One side has repeated by chasing a piece with every move.
    PerpetualChase,
    /// The 50-move rule of chess, or the 60-move rule of Xiangqi.
    NoProgress,
    /// Neither side can mate.
    InsufficientMaterial,
    /// Five stones stand in a row.
    Line,
    /// A piece has entered the enemy den.
    Den,
    /// One of the level's rules said so.
    Rule,
    /// One side has offered a draw, and the other has accepted.
    Agreement,
    /// A reason of a game's own, from [`Reason::custom`]. JSON has only its name.
    #[serde(untagged)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Custom(CustomReason),
}

impl Reason {
    /// A reason of a game's own. Keep it in a `const`, so that a bad name does not compile. Pick a name that no
    /// built-in reason has: a save would read it as that one.
    ///
    /// # Panics
    /// Unless the name is 1 to 22 lower-case letters and underscores.
    pub const fn custom(name: &str) -> Self {
        Self::Custom(CustomReason::new(name).expect("a reason is 1 to 22 lower-case letters and underscores"))
    }
}

/// The highest score threshold reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Rainbow,
}

/// Shows an enum as JSON spells it.
macro_rules! display_as_json {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

display_as_json!(Standing, Reason, Medal, super::Special, super::GoalKind, super::Layer, crate::grid::Shape);
display_as_json!(super::Trigger);

impl Outcome {
    /// An ending that no grant can undo.
    pub fn new(result: Standing, reason: Reason) -> Self {
        Self { result, reason, revivable: false }
    }

    /// The error for doing something in a game that has ended so.
    #[doc(hidden)]
    pub fn refusal(self) -> Error {
        let way_on = match (self.revivable, self.reason) {
            (true, Reason::Timeout) => "revive it with a grant, or start a new one",
            (false, Reason::Timeout) => "start a new one",
            (true, _) => "revive it with a grant, undo, or start a new one",
            (false, _) => "undo, or start a new one",
        };
        Error::new(ErrorKind::GameOver, format!("the game is over ({} by {}); {way_on}", self.result, self.reason))
    }

    /// The side to move gives up. This comes before every other condition.
    #[doc(hidden)]
    pub fn quit(turn: Option<u8>) -> Self {
        Self::new(if turn == Some(2) { Standing::Win } else { Standing::Loss }, Reason::Quit)
    }
}

/// When the game ends. A limit that is left out is off.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct End {
    /// How many moves the player has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// How many milliseconds the player has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// The score that wins at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// In merge: the percentage of empty cells at or below which a board with no equal neighbours has ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crowded: Option<u8>,
}

/// What the end check needs to know of a board that can fill up. Walls are not cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Room {
    pub cells: u32,
    pub empty: u32,
    /// Equal neighbours in rows and columns.
    pub pairs: u32,
}

/// The counters that the limits apply to.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tally {
    /// Points so far.
    pub score: u64,
    /// Moves made.
    pub moves: u32,
    /// `None` with no move limit.
    pub moves_left: Option<u32>,
    /// `None` with no time limit.
    pub time_left_ms: Option<u64>,
}

/// What a game knows about its board. It keeps these up to date, so that the check scans nothing.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Facts {
    /// `None` in a level with no goals.
    pub goals_met: Option<bool>,
    /// `None` where the board cannot fill up.
    #[doc(hidden)]
    pub room: Option<Room>,
    /// There is no vacancy for another reason than that no cell is empty.
    pub is_full: bool,
    /// A countdown has reached 0.
    pub bomb: bool,
    /// The player has no legal move.
    pub no_moves: bool,
    /// Whether more reshuffles would mend `no_moves`.
    pub out_of_reshuffles: bool,
}

impl End {
    /// A limit on moves, and no other.
    pub fn after_moves(moves: u32) -> Self {
        Self { moves: Some(moves), ..Self::default() }
    }

    /// Refuses a limit that is out of range, in a game whose board cannot get crowded.
    pub fn validate(&self) -> Result<()> {
        if self.crowded.is_some() {
            return Err(Error::level("end.crowded is only for merge; leave it out"));
        }
        for (name, limit) in [("moves", self.moves.map(u64::from)), ("time_ms", self.time_ms), ("score", self.score)] {
            within(&format!("end.{name}"), limit.unwrap_or(1), 1..=EXACT_IN_JSON)?;
        }
        Ok(())
    }

    /// The counters before the first move.
    pub fn start(&self) -> Tally {
        Tally { moves_left: self.moves, time_left_ms: self.time_ms, ..Tally::default() }
    }

    /// The first condition that holds.
    #[inline(always)]
    pub fn outcome(&self, tally: &Tally, facts: Facts) -> Option<Outcome> {
        let failure = |reason, revivable| {
            let winnable = self.score.is_some() || facts.goals_met.is_some();
            let result = if winnable || reason == Reason::Bomb { Standing::Loss } else { Standing::Draw };
            Some(Outcome { result, reason, revivable })
        };
        let is_stuck =
            |room: Room| room.pairs == 0 && room.empty * 100 <= room.cells * u32::from(self.crowded.unwrap_or(0));
        if tally.time_left_ms == Some(0) {
            failure(Reason::Timeout, true)
        } else if self.score.is_some_and(|threshold| tally.score >= threshold) {
            Some(Outcome::new(Standing::Win, Reason::Score))
        } else if facts.goals_met == Some(true) {
            Some(Outcome::new(Standing::Win, Reason::Goals))
        } else if facts.is_full || facts.room.is_some_and(|room| room.empty == 0) {
            failure(Reason::NoVacancy, false)
        } else if facts.room.is_some_and(is_stuck) {
            failure(Reason::NoMerge, false)
        } else if facts.bomb {
            failure(Reason::Bomb, true)
        } else if facts.no_moves {
            failure(Reason::NoMoves, facts.out_of_reshuffles)
        } else if tally.moves_left == Some(0) {
            failure(Reason::OutOfMoves, true)
        } else {
            None
        }
    }
}

impl Tally {
    /// Counts a move against the limit.
    #[inline(always)]
    pub fn count_move(&mut self) {
        self.count_moves(1);
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn count_moves(&mut self, moves: u32) {
        self.moves = self.moves.saturating_add(moves);
        if let Some(left) = &mut self.moves_left {
            *left = left.saturating_sub(moves);
        }
    }

    /// Adds points, and says so. `at` gives the cell that they belong to.
    #[inline(always)]
    pub fn add_points<S: Sink>(
        &mut self,
        points: u64,
        cause: Cause,
        events: &mut S,
        at: impl FnOnce() -> Option<Cell>,
    ) {
        let before = self.score;
        self.score = before.saturating_add(points);
        if S::LISTENS && self.score > before {
            events.show(|| EventKind::Score { points: self.score - before, total: self.score, cause, cell: at() });
        }
    }

    /// Runs the clock, and returns how much time passed before it ran out.
    #[inline]
    pub fn advance(&mut self, ms: u64) -> u64 {
        let Some(left) = &mut self.time_left_ms else { return ms };
        let passed = ms.min(*left);
        *left -= passed;
        passed
    }

    /// Adds the moves and time of a grant.
    pub fn grant(&mut self, grant: &Grant) -> Result<()> {
        let no_limit = |what| Error::illegal("no_limit", format!("this level has no limit on {what} to raise"));
        if grant.moves > 0 {
            let left = self.moves_left.as_mut().ok_or_else(|| no_limit("moves"))?;
            *left = left.saturating_add(grant.moves);
        }
        if grant.time_ms > 0 {
            let left = self.time_left_ms.as_mut().ok_or_else(|| no_limit("time"))?;
            *left = left.saturating_add(u64::from(grant.time_ms)).min(EXACT_IN_JSON);
        }
        Ok(())
    }

    /// The counters as a view shows them.
    #[inline]
    pub fn status(&self, medals: &Medals) -> Status {
        let Self { score, moves, moves_left, time_left_ms } = *self;
        Status { score, moves, moves_left, time_left_ms, medal: medals.earned(score), ..Status::default() }
    }
}

/// The score that earns each medal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Medals {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bronze: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub silver: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gold: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rainbow: Option<u64>,
}

impl Medals {
    fn thresholds(&self) -> impl Iterator<Item = (Medal, u64)> {
        let medals = [Medal::Bronze, Medal::Silver, Medal::Gold, Medal::Rainbow];
        let scores = [self.bronze, self.silver, self.gold, self.rainbow];
        medals.into_iter().zip(scores).filter_map(|(medal, score)| Some((medal, score?)))
    }

    /// Sets the score that earns a medal.
    pub fn set(&mut self, medal: Medal, score: u64) {
        let needed = match medal {
            Medal::Bronze => &mut self.bronze,
            Medal::Silver => &mut self.silver,
            Medal::Gold => &mut self.gold,
            Medal::Rainbow => &mut self.rainbow,
        };
        *needed = Some(score);
    }

    /// Refuses medals that are not in rising order.
    pub fn validate(&self) -> Result<()> {
        let mut lowest = 0;
        for (medal, score) in self.thresholds() {
            lowest = within(&format!("medals.{medal}"), score, lowest..=EXACT_IN_JSON)?;
        }
        Ok(())
    }

    pub(super) fn earned(&self, score: u64) -> Option<Medal> {
        // Spelled out, since environments ask several times a step and `thresholds` copies its arrays.
        let reached = |needed: Option<u64>, medal| needed.filter(|&needed| score >= needed).map(|_| medal);
        let high = reached(self.rainbow, Medal::Rainbow).or(reached(self.gold, Medal::Gold));
        high.or(reached(self.silver, Medal::Silver)).or(reached(self.bronze, Medal::Bronze))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highest_medal_reached_is_earned() {
        let medals = Medals { bronze: Some(10), silver: None, gold: Some(30), rainbow: Some(40) };
        let earned = [9, 10, 29, 30, 40].map(|score| medals.earned(score));
        assert_eq!(earned, [None, Some(Medal::Bronze), Some(Medal::Bronze), Some(Medal::Gold), Some(Medal::Rainbow)]);
        assert_eq!(Medals { silver: Some(10), ..medals }.earned(10), Some(Medal::Silver));
    }

    #[test]
    fn the_first_condition_that_holds_is_the_reason() {
        let end = End { moves: Some(1), time_ms: Some(50), score: Some(100), crowded: Some(10) };
        let mut tally = Tally { score: 100, ..end.start() };
        let mut facts = Facts { goals_met: Some(true), bomb: true, no_moves: true, ..Facts::default() };
        facts.room = Some(Room { cells: 10, empty: 0, pairs: 0 });
        tally.count_move();
        assert_eq!(tally.advance(80), 50);
        let mut reasons = Vec::new();
        while let Some(outcome) = end.outcome(&tally, facts) {
            reasons.push(format!("{} {}", outcome.result, outcome.reason));
            match outcome.reason {
                Reason::Timeout => tally.time_left_ms = Some(1),
                Reason::Score => tally.score = 99,
                Reason::Goals => facts.goals_met = Some(false),
                Reason::NoVacancy | Reason::NoMerge => facts.room.iter_mut().for_each(|room| room.empty += 1),
                Reason::Bomb => facts.bomb = false,
                Reason::NoMoves => facts.no_moves = false,
                _ => tally.moves_left = Some(1),
            }
        }
        assert_eq!(
            reasons,
            [
                "loss timeout",
                "win score",
                "win goals",
                "loss no_vacancy",
                "loss no_merge",
                "loss bomb",
                "loss no_moves",
                "loss out_of_moves"
            ]
        );
    }

    #[test]
    fn a_game_with_nothing_to_win_is_a_draw() {
        let end = End { moves: Some(1), ..End::default() };
        let mut tally = end.start();
        tally.count_move();
        assert_eq!(end.outcome(&tally, Facts::default()).unwrap().result, Standing::Draw);
    }
}
