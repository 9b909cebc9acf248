//! What a bot sees of a position in its search.

use super::Grade;
use super::score::Window;
use crate::position::{Duel, Moves};
use gridrules_core::rules::Rng;

#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// The plies of captures that it follows past its depth.
    pub captures: i32,
    /// Whether it spends less on moves that look poor. That sees further, but may miss a win within its depth.
    pub guesses: bool,
    /// Whether it has the game's closer knowledge.
    is_close: bool,
    /// The percentage of moves that do not occur to it.
    oversight: u32,
    /// Decides which those are.
    blind_spots: u32,
}

impl Sight {
    /// That of `strong`. A finished depth finds every forced win within it among the game's candidates.
    pub const WHOLE: Self = Self { captures: 6, guesses: false, is_close: false, oversight: 0, blind_spots: 0 };

    pub fn of(grade: Grade, rng: &mut Rng) -> Self {
        let Grade { captures, oversight, .. } = grade;
        Self { captures, guesses: true, is_close: grade.knows_strategy(), oversight, blind_spots: rng.bits() }
    }

    pub fn evaluate(&self, position: &impl Duel, window: Window) -> i32 {
        if self.is_close { position.evaluate_closely(window) } else { position.evaluate() }
    }

    pub fn is_threatened(&self, position: &impl Duel) -> bool {
        if self.is_close { position.is_threatened() } else { position.is_in_check() }
    }

    pub fn candidates<P: Duel>(&self, position: &P, out: &mut Moves<P::Move>) {
        if self.is_close { position.close_candidates(out) } else { position.candidates(out) }
    }

    /// Whether a position with so many moves is searched a ply deeper.
    pub fn extends(&self, is_threatened: bool, moves: usize) -> bool {
        if self.guesses { is_threatened || moves == 1 } else { is_threatened && moves <= 2 }
    }

    /// Takes out the moves that do not occur to it, unless that is all of them.
    pub fn overlook<P: Duel>(&self, moves: &mut Moves<P::Move>) {
        if self.oversight > 0 && moves.iter().any(|&mv| self.notices(P::number(mv))) {
            moves.retain(|mv| self.notices(P::number(*mv)));
        }
    }

    /// A move that it overlooks in one line, it overlooks in all.
    fn notices(&self, number: u16) -> bool {
        let mixed = (u32::from(number) ^ self.blind_spots).wrapping_mul(0x9e37_79b1);
        let sixteen_bits = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16;
        sixteen_bits * 100 >= self.oversight << 16
    }
}
