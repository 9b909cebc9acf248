//! A move that is a chain.

use super::Turn;
use crate::chain::Drawn;
use crate::moves::Move;
use gridrules_core::grid::Bits;
use gridrules_core::rules::{Note, Sink, Trigger};

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    pub(crate) fn play_chain(&mut self, chain: &Drawn<B>) {
        self.clear_chain(chain);
        self.upkeep();
        self.finish();
    }

    /// Plays the part of a chain that a player can foresee.
    pub(crate) fn imagine_chain(&mut self, chain: &Drawn<B>) {
        self.imagined = true;
        self.clear_chain(chain);
    }

    #[inline(never)]
    fn clear_chain(&mut self, chain: &Drawn<B>) {
        let Some(matcher) = &self.rules.tapped else { return };
        self.state.tally.count_move();
        if self.state.extra.is_some() {
            self.run_rules_before_match(Trigger::Tap, &chain.path, chain.kind);
        }
        self.events.note(Note::Wave);
        self.spend_on_masks(40);
        self.spend_on_cells(4 * chain.cells.count());
        let group = matcher.group_of(chain.cells.clone());
        self.swapped = Some(Move::tap(chain.end));
        self.clear_group(&group, |_| chain.kind, |turn, hit| turn.strike(&chain.cells, hit));
        self.end_first_wave();
        self.cascade();
    }
}
