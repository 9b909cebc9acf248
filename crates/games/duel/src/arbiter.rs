//! Repetition and the move count, whether they end a game or are claimed; offers of a draw; and resigning.

use crate::plays::{Play, Word, board_moves};
use crate::position::Duel;
use gridrules_core::rules::{Illegal, Outcome, Reason, Standing, refuse};
use serde::{Deserialize, Serialize};

/// The earlier positions, each with what was played in it.
type Past<P> = [(u64, Play<<P as Duel>::Move>)];

/// What repetition and a long spell with no capture do.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Draws {
    /// Nothing, and too few pieces do not end the game either.
    Never,
    Automatic,
    Claimed,
}

/// What the players have said, and what they may claim. Each pair is by side.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    /// The ruling that a claim would get.
    pub claims: [Option<Outcome>; 2],
    /// Whether the side's offer of a draw stands.
    pub offers: [bool; 2],
    /// The end that a word has brought.
    pub settled: Option<Outcome>,
}

impl Table {
    pub fn is_quiet(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a side may say a word.
    pub fn check(&self, word: Word, side: usize) -> Result<(), Illegal> {
        match word {
            Word::Claim if self.claims[side].is_some() => Ok(()),
            Word::Claim if self.claims[1 - side].is_some() => refuse(
                "no_claim",
                "only ten of a side's own checks count toward the move count, which it has not yet reached",
            ),
            Word::Claim => refuse(
                "no_claim",
                "the position has not occurred three times, and the count of moves with no progress is not reached",
            ),
            Word::Offer if self.offers != [false; 2] => {
                refuse("offer_stands", "a draw has been offered, and waits for an answer")
            }
            Word::Accept | Word::Decline if self.offers[side] => {
                refuse("no_offer", "a side does not answer its own offer; make a move, and the other side may answer")
            }
            Word::Accept | Word::Decline if !self.offers[1 - side] => {
                refuse("no_offer", "no draw is on offer; an offer lapses when the other side moves")
            }
            _ => Ok(()),
        }
    }

    /// Takes a word that [`Self::check`] accepts.
    pub fn hear(&mut self, word: Word, side: usize) {
        match word {
            Word::Claim => self.settled = self.claims[side],
            Word::Offer => self.offers[side] = true,
            Word::Resign => self.settled = Some(lost_by(side, Reason::Quit)),
            Word::Accept => self.settled = Some(draw(Reason::Agreement)),
            Word::Decline => self.offers = [false; 2],
        }
    }
}

pub(crate) fn lost_by(side: usize, reason: Reason) -> Outcome {
    Outcome::new([Standing::Loss, Standing::Win][side], reason)
}

pub(crate) fn draw(reason: Reason) -> Outcome {
    Outcome::new(Standing::Draw, reason)
}

/// The ending that needs no claim.
#[inline(always)]
pub(crate) fn automatic_ending<P: Duel>(position: &P, history: &Past<P>, draws: Draws) -> Option<Outcome> {
    let by_rule = match draws {
        Draws::Never => return None,
        Draws::Automatic => repetition(position, history, 3).or_else(|| {
            let is_counted_out = position.drawn() == Some(Reason::NoProgress)
                && (0..2).all(|side| has_reached_count(position, history, side));
            is_counted_out.then(|| draw(Reason::NoProgress))
        }),
        Draws::Claimed => P::MOST_OCCURRENCES
            .and_then(|times| repetition(position, history, times))
            .or_else(|| position.is_past_claiming().then(|| draw(Reason::NoProgress))),
    };
    by_rule.or_else(|| position.lacks_material().then(|| draw(Reason::InsufficientMaterial)))
}

/// The ruling that each side's claim would get.
pub(crate) fn claims<P: Duel>(position: &P, history: &Past<P>) -> [Option<Outcome>; 2] {
    let by_repetition = repetition(position, history, 3);
    let by_count = |side| has_reached_count(position, history, side).then(|| draw(Reason::NoProgress));
    [0, 1].map(|side| by_repetition.or_else(|| by_count(side)))
}

/// The ruling on a position that has occurred so many `times`, by the moves since the first of those.
#[inline(always)]
fn repetition<P: Duel>(position: &P, history: &Past<P>, times: usize) -> Option<Outcome> {
    if history.len() < 4 * (times - 1) {
        return None;
    }
    let key = position.key();
    // Only every second position had this side to move.
    let start = (0..history.len() - 1).rev().step_by(2).filter(|&at| history[at].0 == key).nth(times - 2)?;
    let offender = position.offender(&board_moves(&history[start..]));
    Some(offender.map_or(draw(Reason::Repetition), |(side, reason)| lost_by(side, reason)))
}

fn has_reached_count<P: Duel>(position: &P, history: &Past<P>, side: usize) -> bool {
    let is_reached = |position: &P| position.drawn() == Some(Reason::NoProgress);
    is_reached(position) && is_reached(&position.as_counted_for(side, &board_moves(history)))
}
