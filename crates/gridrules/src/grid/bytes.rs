//! A board with a byte for each cell, for games that change a few cells at a time.

use super::{Board, Cell, Tile};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};

/// Cells by their offsets; those of a usual board need no allocation.
pub(crate) type Offsets = SmallVec<[u16; 256]>;

/// Row by row. A byte is a kind, or one of the constants.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Bytes {
    pub rows: usize,
    pub cols: usize,
    pub cells: SmallVec<[u8; 256]>,
}

impl Clone for Bytes {
    fn clone(&self) -> Self {
        Self { cells: SmallVec::from_slice(&self.cells), ..*self }
    }
}

impl Bytes {
    pub const EMPTY: u8 = 0;
    pub const HIGHEST_KIND: u8 = 250;
    /// In a level: a piece that the deal draws.
    pub const DEALT: u8 = 253;
    pub const WILD: u8 = 254;
    pub const WALL: u8 = 255;

    pub fn filled(rows: usize, cols: usize, byte: u8) -> Self {
        Self { rows, cols, cells: SmallVec::from_elem(byte, rows * cols) }
    }

    #[inline(always)]
    pub fn is_piece(byte: u8) -> bool {
        byte != Self::EMPTY && byte != Self::WALL
    }

    pub fn cell(&self, offset: usize) -> Cell {
        Cell::new((offset / self.cols) as i32, (offset % self.cols) as i32)
    }

    pub fn offset(&self, cell: Cell) -> Option<usize> {
        cell.offset(self.rows, self.cols)
    }

    /// The offsets whose byte passes a test, in reading order.
    #[inline]
    pub fn select(&self, keep: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
        self.cells.iter().enumerate().filter(move |&(_, &byte)| keep(byte)).map(|(offset, _)| offset)
    }

    /// The offsets beside one, in reading order.
    #[inline]
    pub fn neighbours(&self, offset: usize) -> impl Iterator<Item = usize> + use<> {
        let (cols, col) = (self.cols, offset % self.cols);
        let is_there = [offset >= cols, col > 0, col + 1 < cols, offset + cols < self.cells.len()];
        let around = [offset.wrapping_sub(cols), offset.wrapping_sub(1), offset + 1, offset + cols];
        (0..4).filter(move |&side| is_there[side]).map(move |side| around[side])
    }

    /// `start`, then the cells that join it through neighbours whose byte passes a test, the nearest first.
    pub fn group(&self, start: usize, joins: impl Fn(u8) -> bool) -> Offsets {
        let (mut group, mut seen) =
            (Offsets::from_slice(&[start as u16]), SmallVec::<[u64; 4]>::from_elem(0, self.cells.len().div_ceil(64)));
        seen[start / 64] |= 1 << (start % 64);
        let mut next = 0;
        while let Some(&offset) = group.get(next) {
            next += 1;
            for other in self.neighbours(offset.into()).filter(|&other| joins(self[other])) {
                if seen[other / 64] >> (other % 64) & 1 == 0 {
                    seen[other / 64] |= 1 << (other % 64);
                    group.push(other as u16);
                }
            }
        }
        group
    }

    /// Lets the pieces of a column fall, the lowest first. They rest on walls.
    pub fn fall(&mut self, col: usize, mut moved: impl FnMut(usize, usize)) {
        let mut floor = self.rows;
        for row in (0..self.rows).rev() {
            let from = row * self.cols + col;
            match self[from] {
                Self::EMPTY => {}
                Self::WALL => floor = row,
                _ => {
                    floor -= 1;
                    if floor > row {
                        self.cells.swap(from, floor * self.cols + col);
                        moved(from, floor * self.cols + col);
                    }
                }
            }
        }
    }

    /// `name` gives the number that the board shows for a kind.
    pub fn board(&self, name: impl Fn(u8) -> u64) -> Board {
        Board::build(self.rows, self.cols, |cell| match self.offset(cell).map_or(Self::WALL, |offset| self[offset]) {
            Self::EMPTY => Tile::Empty,
            Self::WALL => Tile::Wall,
            Self::WILD => Tile::Wild,
            kind => Tile::Piece(name(kind)),
        })
    }
}

impl Index<usize> for Bytes {
    type Output = u8;

    #[inline(always)]
    fn index(&self, offset: usize) -> &u8 {
        &self.cells[offset]
    }
}

impl IndexMut<usize> for Bytes {
    #[inline(always)]
    fn index_mut(&mut self, offset: usize) -> &mut u8 {
        &mut self.cells[offset]
    }
}
