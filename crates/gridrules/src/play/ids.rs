//! Piece ids, derived from events. Rules never see them, so silent play does not pay for them.

use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::rules::{Event, EventKind, Origin, View};

/// Rows above the board where a piece can rest, as in Columns.
const ABOVE: usize = 3;

#[derive(Debug, Clone)]
pub(super) struct Ids {
    /// Row by row; 0 where there is no piece.
    at: Vec<u32>,
    cols: usize,
    next: u32,
}

impl Ids {
    /// Numbers the pieces of a new game from 1.
    pub fn new(view: &View) -> Self {
        Self::numbered(view, &mut (1..), view.pieces.len() as u32 + 1)
    }

    fn numbered(View { board, pieces, .. }: &View, ids: &mut dyn Iterator<Item = u32>, next: u32) -> Self {
        let mut all = Self { at: vec![0; (board.rows() + ABOVE) * board.cols()], cols: board.cols(), next };
        for (piece, id) in pieces.iter().zip(ids) {
            all.replace(piece.cell, id);
        }
        all
    }

    /// `ids` are in reading order.
    pub fn restore(view: &View, ids: &[u32], next: u32) -> Result<Self> {
        let mut distinct: Vec<u32> = ids.iter().copied().filter(|id| (1..next).contains(id)).collect();
        distinct.sort_by_cached_key(|&id| u64::from(id));
        distinct.dedup();
        if distinct.len() != view.pieces.len() || ids.len() != view.pieces.len() {
            return Err(Error::save("ids must give each piece a number of its own, below next_id"));
        }
        Ok(Self::numbered(view, &mut ids.iter().copied(), next))
    }

    /// The ids in reading order, and the next one to give out.
    pub fn list(&self) -> (Vec<u32>, u32) {
        (self.at.iter().copied().filter(|&id| id != 0).collect(), self.next)
    }

    /// How many cells can hold a piece.
    pub fn cells(&self) -> usize {
        self.at.len()
    }

    fn slot(&self, Cell { row, col }: Cell) -> Option<usize> {
        let slot = usize::try_from(row + ABOVE as i32).ok()? * self.cols + usize::try_from(col).ok()?;
        (slot < self.at.len()).then_some(slot)
    }

    pub fn of(&self, cell: Cell) -> u32 {
        self.slot(cell).map_or(0, |slot| self.at[slot])
    }

    /// Returns the id that was there.
    fn replace(&mut self, cell: Cell, id: u32) -> u32 {
        self.slot(cell).map_or(0, |slot| std::mem::replace(&mut self.at[slot], id))
    }

    /// Follows events, and writes the ids into them.
    pub fn stamp(&mut self, events: &mut [Event]) {
        let is_move = |a: &Event| matches!(a.what, EventKind::Move { .. });
        // A blast names its special after that has left the board. So each cell keeps what left it, and in which step.
        let mut departed = vec![(0, 0); if events.is_empty() { 0 } else { self.at.len() }];
        for together in events.chunk_by_mut(|a, b| a.step == b.step && is_move(a) && is_move(b)) {
            together.iter_mut().for_each(|event| self.follow(event, &mut departed));
            for event in together {
                if let EventKind::Move { id, to, .. } = event.what {
                    self.replace(to, id);
                }
            }
        }
    }

    fn follow(&mut self, Event { step, what }: &mut Event, departed: &mut [(u32, u32)]) {
        let name = |ids: &Self, origin: &mut Origin| {
            let gone = ids.slot(origin.cell).map(|slot| departed[slot]).filter(|&(id, when)| id != 0 && when == *step);
            origin.id = gone.map_or(ids.of(origin.cell), |(id, _)| id);
        };
        match what {
            EventKind::Spawn { id, cell, formed_from, .. } => {
                formed_from.iter_mut().for_each(|origin| name(self, origin));
                *id = self.next;
                self.next = self.next.wrapping_add(1).max(1);
                self.replace(*cell, *id);
            }
            EventKind::Move { id, from, .. } => *id = self.replace(*from, 0),
            EventKind::Remove { id, cell, by, .. } => {
                by.iter_mut().for_each(|origin| name(self, origin));
                *id = self.replace(*cell, 0);
                self.slot(*cell).into_iter().for_each(|slot| departed[slot] = (*id, *step));
            }
            EventKind::Change { id, cell, .. } => *id = self.of(*cell),
            EventKind::Fire { by, .. } => name(self, by),
            _ => {}
        }
    }
}
