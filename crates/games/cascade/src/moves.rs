//! Which swaps and taps are legal, and why the others are not.

use super::state::State;
use super::{Cascade, HAS_SWAPS};
use crate::tables::{FiredBy, index};
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Bits, Cell, Direction, Grid, Mask, Matcher};
use gridrules_core::rules::{Illegal, Rng, refuse};
use gridrules_core::work::Work;

/// A swap of two bits, or a tap where they are the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Move([u16; 2]);

impl Move {
    #[inline(always)]
    pub fn new(from: usize, to: usize) -> Self {
        Self([from as u16, to as u16])
    }

    #[inline(always)]
    pub fn tap(index: usize) -> Self {
        Self::new(index, index)
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        self.0[0].into()
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.0[1].into()
    }
}

impl<B: Bits> Cascade<B> {
    /// Finds the legal moves and keeps them in the state. Returns whether there are any.
    #[inline]
    pub(super) fn find_moves(&self, state: &mut State<B>, work: &mut Work) -> bool {
        if let Some(find_chains) = self.find_chains {
            return find_chains(self, state, work);
        }
        let has_move = B::tuned(
            #[inline(always)]
            || self.store_moves(state),
        );
        if state.extra.is_some() { self.apply_own_mechanics(state, work) } else { has_move }
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn store_moves(&self, state: &mut State<B>) -> bool {
        if let Some(matcher) = &self.tapped {
            return Self::store_taps(matcher, state);
        }
        if !HAS_SWAPS {
            return false;
        }
        let swappable = state.swappable();
        state.swaps = self.matcher.swaps(&state.pieces.kinds, &state.unmatchable, &swappable);
        state.taps = Mask::new();
        let specials = &state.pieces.specials & &swappable;
        if specials.any() {
            self.add_special_moves(state, &(specials - &state.cover.cells), &swappable);
        }
        state.swaps.any() || state.taps.any()
    }

    #[inline(never)]
    fn store_taps(matcher: &Matcher<B>, state: &mut State<B>) -> bool {
        state.taps = (&state.pieces.specials - &state.cover.cells)
            | matcher.find(&state.pieces.kinds, &state.ungrouped()).cells();
        state.taps.any()
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn add_special_moves(&self, state: &mut State<B>, specials: &Mask<B>, swappable: &Mask<B>) {
        let (geometry, kinds) = (self.geometry(), &state.pieces.kinds);
        // Two specials always fire. So does a `loose` special with any of its `partners`.
        let (loose, partners) = match self.specials.fired_by {
            FiredBy::Match => (specials - kinds.coloured(), (kinds.coloured() | &kinds.wild) & swappable),
            FiredBy::Tap => {
                state.taps = specials.clone();
                (specials.clone(), swappable.clone())
            }
        };
        for axis in geometry.sides() {
            state.swaps.0[axis] |= geometry.back(specials, axis) & specials;
            if loose.any() {
                state.swaps.0[axis] |=
                    (geometry.back(&loose, axis) & &partners) | (geometry.back(&partners, axis) & &loose);
            }
        }
    }

    /// The swap of a cell with its next one, written from the cell that comes first in reading order.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn swap_along(&self, index: usize, axis: usize) -> Move {
        let (layout, next) = (self.layout(), self.geometry().after(index, axis));
        let against_reading =
            matches!(layout.gravity, Direction::Down | Direction::Right) && layout.grid == Grid::Square;
        std::hint::select_unpredictable(against_reading & (axis == 0), Move::new(next, index), Move::new(index, next))
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn list_moves(&self, state: &State<B>, out: &mut Vec<Move>) {
        for axis in self.geometry().sides() {
            for index in state.swaps.0[axis].iter() {
                out.push(self.swap_along(index, axis));
            }
        }
        for index in state.taps.iter() {
            out.push(Move::tap(index));
        }
    }

    /// Adds the other direction of each swap in `moves` where it matters which piece the player drags.
    ///
    /// Two specials go off where the dragged one lands. With a wild piece both cells can be in one group, and the
    /// special that it makes lands there too.
    #[inline]
    pub(super) fn add_reversed_swaps(&self, state: &State<B>, moves: &mut Vec<Move>) {
        let specials = &state.pieces.specials;
        let wild = &state.pieces.kinds.wild;
        if specials.is_empty() && wild.is_empty() {
            return;
        }
        for at in 0..moves.len() {
            let mv = moves[at];
            let combines = specials.contains(mv.from()) && specials.contains(mv.to());
            let has_wild = wild.contains(mv.from()) || wild.contains(mv.to());
            if mv.from() != mv.to() && (combines || has_wild) {
                moves.push(Move::new(mv.to(), mv.from()));
            }
        }
    }

    /// The move at a random place in [`Self::list_moves`].
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn draw_move(&self, state: &State<B>, rng: &mut Rng) -> Option<Move> {
        let [first, second, third] = &state.swaps.0;
        let (firsts, seconds) = (first.count(), second.count());
        let others = if (third | &state.taps).any() { third.count() + state.taps.count() } else { 0 };
        let place = rng.below((firsts + seconds + others).max(1));
        if place < firsts + seconds {
            let axis = usize::from(place >= firsts);
            let index = state.swaps.0[axis].nth((place - firsts * axis as u32) as usize)?;
            return Some(self.swap_along(index, axis));
        }
        let place = (place - firsts - seconds) as usize;
        match place.checked_sub(third.count() as usize) {
            None => third.nth(place).map(|index| self.swap_along(index, 2)),
            Some(place) => state.taps.nth(place).map(Move::tap),
        }
    }

    /// The bit of a cell that a move or a booster names.
    pub(super) fn target(&self, cell: Cell) -> Result<usize> {
        let reason = if self.layout().index(cell).is_some() { "wall" } else { "off_board" };
        index(self.geometry(), cell).map_err(|error| Error::illegal(reason, error.to_string()))
    }

    pub(super) fn move_between(&self, from: Cell, to: Option<Cell>) -> Result<Move> {
        if to == Some(from) {
            return Err(Error::illegal("not_neighbours", "a cell is not its own neighbour; swap two adjacent cells"));
        }
        Ok(Move::new(self.target(from)?, self.target(to.unwrap_or(from))?))
    }

    pub(super) fn cells_of(&self, mv: Move) -> Vec<Cell> {
        let mut cells = vec![self.layout().cell(mv.from()), self.layout().cell(mv.to())];
        cells.dedup();
        cells
    }

    /// The axis along which two cells are neighbours, and the one that comes first on it.
    pub(super) fn axis_between(&self, a: usize, b: usize) -> Option<(usize, usize)> {
        let geometry = self.geometry();
        let mut ways = geometry.sides().flat_map(|axis| [(axis, a, b), (axis, b, a)]);
        ways.find(|&(axis, first, second)| geometry.next(first, axis, true) == Some(second))
            .map(|(axis, first, _)| (axis, first))
    }

    /// Checks that two cells can be swapped at all. Returns their axis, and the one that comes first on it.
    pub(super) fn check_pair(&self, state: &State<B>, mv: Move) -> Result<(usize, usize), Illegal> {
        let Some((axis, first)) = self.axis_between(mv.from(), mv.to()) else {
            return refuse("not_neighbours", "the cells are not neighbours; swap two adjacent cells");
        };
        self.check_free(state, mv.from())?;
        self.check_free(state, mv.to())?;
        if state.is_fenced(self.layout(), mv.from(), mv.to()) {
            return refuse("fenced", "an edge lies between the two cells; swap on one side of it");
        }
        Ok((axis, first))
    }

    pub(super) fn check_in_play(&self, state: &State<B>, index: usize) -> Result<(), Illegal> {
        if self.routes(state).cells.contains(index) {
            return Ok(());
        }
        refuse("outside_window", "a cell is outside the window; only the rows in the view's window play")
    }

    fn check_free(&self, state: &State<B>, index: usize) -> Result<(), Illegal> {
        self.check_in_play(state, index)?;
        if state.pieces.get(index).is_none() {
            refuse("empty", "a cell is empty; only pieces move")
        } else if state.locked.contains(index) {
            refuse("covered", "a piece is held by its cover; break that first")
        } else if state.pieces.unswappable.contains(index) {
            refuse("fixed", "a piece is fixed in place and cannot be swapped")
        } else {
            Ok(())
        }
    }

    pub(super) fn check_move(&self, state: &State<B>, mv: Move) -> Result<(), Illegal> {
        if mv.from() == mv.to() && state.taps.contains(mv.from()) {
            return Ok(());
        }
        if self.given_move(state).is_some_and(|given| given != mv && given != Move::new(mv.to(), mv.from())) {
            return refuse("not_given", "the level asks for another move now; play the view's given_move");
        }
        if !HAS_SWAPS || self.tapped.is_some() {
            self.check_in_play(state, mv.from())?;
            return match state.pieces.get(mv.from()) {
                _ if mv.from() != mv.to() => refuse("no_swap", "nothing swaps in this game; tap one cell"),
                None => refuse("empty", "the cell is empty; tap a piece"),
                Some(_) => refuse("no_match", "the piece has too few equal neighbours; tap a group"),
            };
        }
        if mv.from() == mv.to() {
            self.check_free(state, mv.from())?;
            return match self.specials.fired_by {
                FiredBy::Tap => refuse("no_tap", "only a special fires on a tap; swap this piece with a neighbour"),
                FiredBy::Match => refuse("no_tap", "nothing fires on a tap in this level; swap two neighbours"),
            };
        }
        let (axis, first) = self.check_pair(state, mv)?;
        if state.swaps.0[axis].contains(first) { Ok(()) } else { refuse("no_match", "the swap makes no match") }
    }
}
