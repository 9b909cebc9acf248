//! A board that keeps its counts of empty cells and equal neighbours up to date, so that the end check scans nothing.

use crate::grid::Bytes;
use crate::rules::Room;
use std::ops::Deref;

#[derive(Clone)]
pub(super) struct Yard {
    bytes: Bytes,
    room: Room,
}

/// A wild piece is equal to any piece but another wild one.
#[inline(always)]
pub(super) fn are_equal(a: u8, b: u8) -> bool {
    Bytes::is_piece(a) && Bytes::is_piece(b) && if a == b { a != Bytes::WILD } else { a.max(b) == Bytes::WILD }
}

impl Yard {
    pub fn new(bytes: Bytes) -> Self {
        let mut yard = Self { bytes, room: Room::default() };
        yard.room = Room {
            cells: yard.select(|byte| byte != Bytes::WALL).count() as u32,
            empty: yard.select(|byte| byte == Bytes::EMPTY).count() as u32,
            pairs: (0..yard.cells.len()).map(|offset| yard.pairs_at(offset)).sum::<u32>() / 2,
        };
        yard
    }

    pub fn room(&self) -> Room {
        self.room
    }

    /// How many neighbours equal a cell.
    #[inline]
    pub fn pairs_at(&self, offset: usize) -> u32 {
        self.neighbours(offset).filter(|&other| are_equal(self[offset], self[other])).count() as u32
    }

    /// Changes a cell that is no wall.
    #[inline]
    pub fn set(&mut self, offset: usize, byte: u8) {
        self.room.pairs -= self.pairs_at(offset);
        self.room.empty -= u32::from(self[offset] == Bytes::EMPTY);
        self.bytes[offset] = byte;
        self.room.pairs += self.pairs_at(offset);
        self.room.empty += u32::from(byte == Bytes::EMPTY);
    }

    /// Changes the board freely, and counts again.
    pub fn rework<T>(&mut self, change: impl FnOnce(&mut Bytes) -> T) -> T {
        let result = change(&mut self.bytes);
        *self = Self::new(self.bytes.clone());
        result
    }
}

impl Deref for Yard {
    type Target = Bytes;

    #[inline(always)]
    fn deref(&self) -> &Bytes {
        &self.bytes
    }
}
