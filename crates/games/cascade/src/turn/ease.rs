//! Ease: drawing a new piece more than once, and keeping the draw that suits the player best, or least.
//!
//! Every draw is the level's own, so nothing enters that could not at 0.

use super::Turn;
use crate::piece::Role;
use crate::tables::{Stamp, Target};
use gridrules_core::grid::Bits;
use gridrules_core::rules::{GoalKind, Sink};

/// The ease at which each piece gets one further draw. Between its multiples, luck decides on the last draw.
const EASE_OF_A_DRAW: u32 = 70;

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    /// The piece for an empty cell, where the ease is not 0.
    #[cold]
    pub(super) fn draw_with_ease(&mut self, index: usize) -> Stamp {
        let ease = self.state.ease;
        let draws = 1 + (u32::from(ease.unsigned_abs()) + self.rng.below(EASE_OF_A_DRAW)) / EASE_OF_A_DRAW;
        self.spend_on_cells(4 * draws);
        let mut kept = (i32::MIN, Stamp::RANDOM);
        for _ in 0..draws {
            let Stamp { kind, role } = self.draw_from_spawner(index);
            let kind = kind.unwrap_or_else(|| self.draw_kind());
            let rank = self.appeal(index, kind, role) * i32::from(ease.signum());
            if rank > kept.0 {
                kept = (rank, Stamp { kind: Some(kind), role });
            }
        }
        kept.1
    }

    /// How much a piece on a cell helps: by its equal neighbours, and by the goals that want it.
    fn appeal(&self, index: usize, kind: u8, role: Role) -> i32 {
        let (rules, state) = (self.rules, &*self.state);
        let (mut appeal, target) = match role {
            Role::Plain => (0, Target::Kind(kind)),
            Role::Element(body) => (-1, Target::Element(body.id)),
            _ => return 4,
        };
        for (goal, aim) in rules.goals.iter().enumerate() {
            if aim.target == target && aim.action != GoalKind::Clear && state.wanted[goal] > 0 {
                appeal = if role == Role::Plain { 1 } else { 4 };
            }
        }
        for neighbour in rules.geometry().neighbours(index) {
            appeal += i32::from(kind != 0 && state.pieces.kinds.get(neighbour) == kind);
        }
        appeal
    }
}
