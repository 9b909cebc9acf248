//! How far each cell is from an exit, by falls and by the swaps that lead from one lane to another.

use super::weights::WayOut;
use crate::Cascade;
use crate::tables::Routes;
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::Layer;

/// A swap that a piece needs counts as so many falls: it has to wait for a match that makes the swap legal.
const SWAP: u16 = 6;
/// On a floor fewer matches do that, and the piece cannot fall on to other neighbours.
const ON_FLOOR: u16 = 5;
/// The longest way that is followed.
const FARTHEST: u16 = 1000;

impl<B: Bits> Cascade<B> {
    /// Any cell that needs a swap is farther than all that need none.
    pub(super) fn way_out(&self, routes: &Routes<B>) -> WayOut {
        let is_blocker = |id| self.is_permanent(id) && self.words.element(id).is.layer != Layer::Ground;
        let open = &routes.cells - (self.opening.cells_of(is_blocker) & self.opening.fixed());
        let fed = (&routes.entries & &open).flood(|front| routes.next(front) & &open);
        let mut steps = vec![FARTHEST; self.layout().bits()];
        let mut known = Mask::new();
        let mut front = &routes.exits & &open;
        let mut distance = 0;
        let mut longest_fall = None;
        while front.any() && distance < FARTHEST {
            for index in front.iter() {
                let is_stuck = longest_fall.is_some() && routes.floors.contains(index);
                steps[index] = distance + if is_stuck { ON_FLOOR } else { 0 };
            }
            known |= &front;
            front = (routes.before(&front, &fed) & &open) - &known;
            distance += 1;
            if front.is_empty() && self.tapped.is_none() {
                front = (self.geometry().grow(&known) & &open) - &known;
                longest_fall.get_or_insert(distance);
                distance += SWAP;
            }
        }
        steps.iter_mut().for_each(|own| *own = (distance + SWAP).min(*own));
        WayOut { steps, longest_fall: longest_fall.unwrap_or(u16::MAX) }
    }
}

impl<B: Bits> Routes<B> {
    /// The cells from which a piece gets to `cells` in one step. Nothing slides into a cell that is `fed` from above.
    fn before(&self, cells: &Mask<B>, fed: &Mask<B>) -> Mask<B> {
        let mut before = (cells << 1) - &self.floors;
        for current in &self.currents {
            before |= cells.shifted(-current.step) & &current.from;
        }
        for slide in &self.slides {
            before |= (cells - fed).shifted(-slide.step) & &slide.from;
        }
        for (from, _) in self.joins().filter(|&(_, to)| cells.contains(to)) {
            before.insert(from);
        }
        before
    }
}
