//! Which moves catch a person's eye. Chances are in 100.

use crate::moves::Move;
use crate::state::State;
use crate::{Cascade, HAS_SWAPS};
use gridrules_core::grid::{Bits, Mask};

/// A swap that matches three, and what each further piece adds.
const THREE: u32 = 45;
const LARGER: u32 = 18;
/// Each cell of a group that is tapped, so that a large group is hard to miss.
const CELL_OF_GROUP: u32 = 18;
const SPECIAL: u32 = 75;
/// What is added, in hundredths of the chance, near the last move and beside a blocker.
const NEAR: u32 = 45;
const BESIDE_BLOCKER: u32 = 20;
/// People watch a countdown from here on.
const ALARMING: u8 = 3;

impl<B: Bits> Cascade<B> {
    pub(super) fn notice_move(&self, state: &State<B>, mv: Move, last: Option<Move>) -> u32 {
        let pieces = &state.pieces;
        let mut cells = Mask::single(mv.from()) | Mask::single(mv.to());
        let is_swap = HAS_SWAPS && mv.from() != mv.to();
        let paired = self.paired_specials(state);
        if paired.any() {
            // Nobody looks further than two specials side by side.
            let combines = (&cells - paired).is_empty() && is_swap != self.combines_neighbours;
            return if combines { 100 } else { 0 };
        }
        let mut chance = CELL_OF_GROUP;
        if is_swap {
            let mut kinds = pieces.kinds.clone();
            kinds.swap(mv.from(), mv.to());
            let matches = self.matcher.matched_cells(&kinds, &state.unmatchable);
            chance = THREE + LARGER * matches.count().saturating_sub(3).min(9);
            cells |= matches;
        }
        if cells.meets(&pieces.specials) {
            chance = chance.max(SPECIAL);
        }
        self.notice_cells(state, &cells, chance, last.map(Move::to))
    }

    /// Raises the `chance` of a move on some cells by where they are. `last` is a cell of the move before.
    pub(crate) fn notice_cells(&self, state: &State<B>, cells: &Mask<B>, chance: u32, last: Option<usize>) -> u32 {
        let around = self.geometry().grow(cells);
        if around.meets(&self.about_to_explode(state, ALARMING)) {
            return 100;
        }
        let is_near = last.is_some_and(|last| self.geometry().grow(&around).contains(last));
        let has_blocker = around.meets(&state.pieces.elements) || cells.meets(&state.cover.cells);
        chance * (100 + NEAR * u32::from(is_near) + BESIDE_BLOCKER * u32::from(has_blocker)) / 100
    }

    /// The specials that lie beside another, where a move can combine them.
    fn paired_specials(&self, state: &State<B>) -> Mask<B> {
        let geometry = self.geometry();
        let specials = &state.pieces.specials - &state.cover.cells - &state.locked;
        let mut paired = Mask::new();
        for axis in geometry.sides() {
            let legal = if self.combines_neighbours { &state.taps } else { &state.swaps.0[axis] };
            let firsts = geometry.back(&specials, axis) & &specials & legal;
            paired |= geometry.forward(&firsts, axis) | firsts;
        }
        paired
    }

    /// The pieces whose countdown has at most so many moves left.
    #[inline]
    pub(crate) fn about_to_explode(&self, state: &State<B>, moves: u8) -> Mask<B> {
        if !state.present.meets(self.timed) {
            return Mask::new();
        }
        let is_due = |index| state.pieces.body(index).is_some_and(|(_, body)| (1..=moves).contains(&body.countdown));
        state.pieces.elements.filter(is_due)
    }
}
