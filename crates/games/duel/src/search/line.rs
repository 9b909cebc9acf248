//! The moves that lead to the position being searched, for the rule on repetition.

use crate::position::Duel;
use gridrules_core::rules::History;

/// What it costs to repeat a position by checks or chases, before the repetition is judged.
const OFFENCE_PENALTY: i32 = 20;
/// The most earlier positions that a search looks for repetitions among.
const REMEMBERED: usize = 256;

pub(super) struct Line<P: Duel> {
    pub history: History<P::Move>,
    /// How much of `history` is the game itself.
    played: usize,
}

impl<P: Duel> Line<P> {
    pub fn new(mut history: History<P::Move>) -> Self {
        history.drain(..history.len().saturating_sub(REMEMBERED));
        Self { played: history.len(), history }
    }

    /// The worth of a position that has occurred before, at the place `from` or later.
    pub fn repetition(&self, position: &P, key: u64, loss: i32, from: usize) -> Option<i32> {
        let last_before = |end: usize| {
            let found = self.history[from..end].iter().rposition(|&(earlier, _)| earlier == key);
            found.map(|at| from + at)
        };
        let last = last_before(self.history.len())?;
        let first = last_before(last);
        let Some((offender, _)) = position.offender(&self.history[first.unwrap_or(last)..]) else { return Some(0) };
        // Only the third occurrence is judged. Until then the offender may vary its moves, which makes it a draw.
        let penalty = match first {
            Some(_) => loss,
            // The game has been here, so the ruling is near enough to search for.
            None if last < self.played => return None,
            None => -OFFENCE_PENALTY,
        };
        Some(if offender == position.side() { penalty } else { -penalty })
    }
}
