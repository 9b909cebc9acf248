//! Piece ids, derived from events. Rules never see them, so silent play does not pay for them.

use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::rules::{Event, EventKind, Origin, PlacedPiece};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone)]
pub(super) struct Ids {
    at: BTreeMap<Cell, u32>,
    next: u32,
}

impl Ids {
    /// Numbers the pieces of a new game from 1.
    pub fn new(pieces: &[PlacedPiece]) -> Self {
        Self { at: pieces.iter().map(|piece| piece.cell).zip(1..).collect(), next: pieces.len() as u32 + 1 }
    }

    /// `ids` are in reading order.
    pub fn restore(pieces: &[PlacedPiece], ids: &[u32], next: u32) -> Result<Self> {
        let distinct: BTreeSet<u32> = ids.iter().copied().filter(|id| (1..next).contains(id)).collect();
        if distinct.len() != pieces.len() || ids.len() != pieces.len() {
            return Err(Error::save("ids must give each piece a number of its own, below next_id"));
        }
        Ok(Self { at: pieces.iter().map(|piece| piece.cell).zip(ids.iter().copied()).collect(), next })
    }

    /// The ids in reading order, and the next one to give out.
    pub fn list(&self) -> (Vec<u32>, u32) {
        (self.at.values().copied().collect(), self.next)
    }

    pub fn of(&self, cell: Cell) -> u32 {
        self.at.get(&cell).copied().unwrap_or(0)
    }

    /// Follows events, and writes the ids into them.
    pub fn stamp(&mut self, events: &mut [Event]) {
        let is_move = |event: &Event| matches!(event.what, EventKind::Move { .. });
        for step in events.chunk_by_mut(|a, b| a.step == b.step) {
            // A blast names its special after that has left the board.
            let mut departed = BTreeMap::new();
            for together in step.chunk_by_mut(|a, b| is_move(a) && is_move(b)) {
                together.iter_mut().for_each(|event| self.follow(&mut event.what, &mut departed));
                for event in together {
                    if let EventKind::Move { id, to, .. } = event.what {
                        self.at.insert(to, id);
                    }
                }
            }
        }
    }

    fn follow(&mut self, event: &mut EventKind, departed: &mut BTreeMap<Cell, u32>) {
        let name = |ids: &Self, origin: &mut Origin| {
            origin.id = departed.get(&origin.cell).copied().unwrap_or_else(|| ids.of(origin.cell))
        };
        match event {
            EventKind::Spawn { id, cell, formed_from, .. } => {
                formed_from.iter_mut().for_each(|origin| name(self, origin));
                *id = self.next;
                self.next = self.next.wrapping_add(1).max(1);
                self.at.insert(*cell, *id);
            }
            EventKind::Move { id, from, .. } => *id = self.at.remove(from).unwrap_or(0),
            EventKind::Remove { id, cell, by, .. } => {
                by.iter_mut().for_each(|origin| name(self, origin));
                *id = self.at.remove(cell).unwrap_or(0);
                departed.insert(*cell, *id);
            }
            EventKind::Change { id, cell, .. } => *id = self.of(*cell),
            EventKind::Fire { by, .. } => name(self, by),
            _ => {}
        }
    }
}
