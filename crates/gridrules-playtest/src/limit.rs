//! The limit that `tune` changes: a level's moves, or its time.

use gridrules_core::error::{Error, Result};
use gridrules_core::notation::Seed;
use gridrules_core::rules::{End, Input, Reason};
use gridrules_levels::Level;

/// A search counts either limit in steps, from 1.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Moves,
    Time { step_ms: u64 },
}

impl Limit {
    /// The time of a level that has a time limit and no move limit, and else the moves.
    pub fn of(end: &End, think_ms: u64) -> Result<Self> {
        if end.moves.is_some() || end.time_ms.is_none() {
            return Ok(Self::Moves);
        }
        Self::time(think_ms)
    }

    pub fn time(think_ms: u64) -> Result<Self> {
        if think_ms == 0 {
            return Err(Error::params(
                "think_ms is 0, so no time limit ever runs out; give the time that a move takes",
            ));
        }
        // A round part of a move's time: tenths of a second, as a rule.
        Ok(Self::Time { step_ms: 10_u64.pow(think_ms.ilog10().clamp(1, 4) - 1) })
    }

    /// The level's own limit, in steps.
    pub fn steps_in(self, end: &End) -> Option<u64> {
        match self {
            Self::Moves => end.moves.map(u64::from),
            Self::Time { step_ms } => end.time_ms.map(|ms| (ms / step_ms).max(1)),
        }
    }

    /// The steps that allow so many moves.
    pub fn steps_for(self, moves: u64, think_ms: u64) -> u64 {
        match self {
            Self::Moves => moves,
            Self::Time { step_ms } => moves.saturating_mul(think_ms) / step_ms,
        }
    }

    /// The most steps that are worth trying where a level gives no hint.
    pub fn usual_most(self, input: Input, think_ms: u64) -> u64 {
        // Reaching a tile takes a thousand moves and more, where other goals take dozens.
        self.steps_for(if input == Input::Slide { 20_000 } else { 1000 }, think_ms)
    }

    /// The level with this limit.
    pub fn apply(self, level: &Level, steps: u64) -> Result<Level> {
        crate::tune::adjusted(level, self.moves(steps), self.time_ms(steps), &Default::default())
    }

    /// The most steps that a level can state.
    pub fn most_steps(self) -> u64 {
        match self {
            Self::Moves => u32::MAX.into(),
            Self::Time { step_ms } => Seed::MAX_NUMBER / step_ms,
        }
    }

    pub fn moves(self, steps: u64) -> Option<u32> {
        matches!(self, Self::Moves).then_some(steps as u32)
    }

    pub fn time_ms(self, steps: u64) -> Option<u64> {
        match self {
            Self::Moves => None,
            Self::Time { step_ms } => Some(steps * step_ms),
        }
    }

    /// How a game ends that has used it up.
    pub fn reason(self) -> Reason {
        match self {
            Self::Moves => Reason::OutOfMoves,
            Self::Time { .. } => Reason::Timeout,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "move limit",
            Self::Time { .. } => "time limit",
        }
    }

    pub fn more_does_not_help(self) -> &'static str {
        match self {
            Self::Moves => "more moves do not help",
            Self::Time { .. } => "more time does not help",
        }
    }

    /// Such as "12 moves" or "24.5 s".
    pub fn in_words(self, steps: u64) -> String {
        match self.time_ms(steps) {
            Some(ms) => format!("{} s", ms as f64 / 1000.0),
            None if steps == 1 => "1 move".into(),
            None => format!("{steps} moves"),
        }
    }
}
