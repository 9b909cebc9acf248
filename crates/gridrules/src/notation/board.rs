//! Reading a plain [`Board`].

use super::{Rows, Word};
use crate::error::{Error, Result, quoted};
use crate::grid::{Board, Cell, Tile};
use crate::limits::MAX_SIDE;
use serde::{Deserialize, Deserializer};
use std::str::FromStr;

impl Board {
    /// A board from rows of numbers. 0 or -1 is an empty cell, and any higher number a kind.
    ///
    /// # Errors
    /// The rows differ in length, the board is past the limits, or it has both 0 and -1.
    pub fn from_rows<N: Copy + Into<i64>>(rows: &[impl AsRef<[N]>]) -> Result<Self> {
        let words = |row: &[N]| row.iter().map(|&number| Word(number.into().to_string())).collect();
        Self::read(&Rows(rows.iter().map(|row| words(row.as_ref())).collect()), None)
    }

    /// `empty` is the number that stands for an empty cell, if the caller has said.
    pub(crate) fn read(rows: &Rows, empty: Option<i64>) -> Result<Self> {
        let (height, width) = rows.size("board")?;
        let find = |word| Cell::all(height, width).find(|&cell| rows.at(cell) == word);
        if let (None, Some(minus), Some(zero)) = (empty, find("-1"), find("0")) {
            return Err(Error::board(format!(
                "the board has both -1 (at {minus}) and 0 (at {zero}), so it is ambiguous which is empty; \
                 use one of them, or set \"empty\" to -1 if 0 is a kind"
            )));
        }
        let empty = empty.unwrap_or(0);
        let tile = |cell: Cell| match (rows.at(cell), rows.at(cell).parse::<i64>()) {
            (".", _) | (_, Ok(-1)) => Ok(Tile::Empty),
            (_, Ok(number)) if number == empty => Ok(Tile::Empty),
            (_, Ok(kind @ 0..)) => Ok(Tile::Piece(kind as u64)),
            ("#", _) => Ok(Tile::Wall),
            ("*", _) => Ok(Tile::Wild),
            ("?", _) => {
                Err(Error::board(format!("board cell {cell} is \"?\", which only a level deals; give it a kind")))
            }
            (word, _) => Err(Error::board(format!(
                "board cell {cell} is {}; use a whole number from 1 for a kind, 0 or \".\" for empty, \
                 \"#\" for a wall or \"*\" for a wild piece",
                quoted(word)
            ))),
        };
        let mut tiles = Cell::all(height, width).map(tile).collect::<Result<Vec<_>>>()?.into_iter();
        Ok(Self::build(height, width, |_| tiles.next().unwrap_or(Tile::Empty)).writing_empty_as(empty))
    }
}

/// Reads a line a row, with cells separated by spaces. Blank lines are skipped.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(&Rows(Rows::lines(text).take(MAX_SIDE + 1).collect()), None)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Rows::deserialize(deserializer)?, None).map_err(serde::de::Error::custom)
    }
}
