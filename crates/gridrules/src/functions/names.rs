//! A plain board may use any numbers for its kinds. The algorithms use 1 to 255.

use crate::error::{Error, Result};
use crate::grid::{Board, Tile};
use crate::limits::MAX_KINDS;

/// The board's own number for each kind from 1, in rising order.
pub(super) struct Names(Vec<u64>);

impl Names {
    pub fn of(board: &Board) -> Result<Self> {
        let mut names = Vec::new();
        for (_, tile) in board.iter() {
            if let Tile::Piece(name) = tile
                && let Err(place) = names.binary_search(&name)
            {
                if names.len() == MAX_KINDS {
                    return Err(Error::limit(format!(
                        "the board has more different kinds than the limit of {MAX_KINDS}"
                    )));
                }
                names.insert(place, name);
            }
        }
        Ok(Self(names))
    }

    pub fn highest(&self) -> u8 {
        self.0.len() as u8
    }

    pub fn kind(&self, name: u64) -> u8 {
        self.0.partition_point(|&other| other <= name) as u8
    }

    pub fn name(&self, kind: u8) -> u64 {
        self.0[usize::from(kind) - 1]
    }
}
