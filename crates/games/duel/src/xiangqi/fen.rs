//! Reading and writing FEN, and refusing positions that no game can reach.

use super::position::{ADVISOR, ELEPHANT, GENERAL, Position, SOLDIER};
use super::tables::{HALVES, PALACES, each};
use super::{NAMES, SIDES, SQUARES};
use crate::squares::{read_counters, read_letter, read_side, write_letter};
use gridrules_core::error::{Error, Result};

const LETTERS: &str = "kabnrcp";
const MOST: [u32; 7] = [1, 2, 2, 2, 2, 2, 5];

/// Whether a piece of this kind can ever stand on a square.
fn can_stand(side: usize, kind: usize, square: usize) -> bool {
    let own = if side == 0 { square } else { 89 - square };
    match kind {
        GENERAL => PALACES[0] >> own & 1 != 0,
        ADVISOR => [3, 5, 13, 21, 23].contains(&own),
        ELEPHANT => [2, 6, 18, 22, 26, 38, 42].contains(&own),
        SOLDIER => own >= 45 || own >= 27 && (own % 9).is_multiple_of(2),
        _ => true,
    }
}

impl Position {
    /// Takes `h` and `e` for horse and elephant too, and `r` for Red. The fields after the pieces may be left out.
    pub(super) fn from_fen(fen: &str) -> Result<Self> {
        let mut fields = fen.split_whitespace();
        // PyChess and WinBoard add the pieces in hand, of which Xiangqi has none.
        let placement = fields.next().unwrap_or_default();
        let placement = placement.strip_suffix("[]").or(placement.strip_suffix("[-]")).unwrap_or(placement);
        let pieces = SQUARES.read_placement(placement)?;
        let mut position = Self::empty(read_side(fields.next())?, read_counters(fields)?);
        for (square, letter) in pieces {
            let usual = "hHeE".find(letter).map_or(letter, |at| char::from(b"nNbB"[at]));
            let (side, kind) = read_letter(usual, LETTERS)?;
            let (owner, name) = (SIDES[side], NAMES[kind]);
            if !can_stand(side, kind, square) {
                return Err(Error::level(format!("{owner}'s {name} can never stand on {}", SQUARES.name(square))));
            }
            if position.of(side, kind).count_ones() == MOST[kind] {
                return Err(Error::level(format!("{owner} has more than {} of the {name}", MOST[kind])));
            }
            // A soldier keeps to its file until it crosses the river.
            if kind == SOLDIER
                && each(position.of(side, kind) & HALVES[side])
                    .any(|other| other % 9 == square % 9 && HALVES[side] >> square & 1 != 0)
            {
                return Err(Error::level(format!("{owner} has two soldiers on one file before the river")));
            }
            position.toggle(side, kind, square);
        }
        if let Some(side) = (0..2).find(|&side| position.of(side, GENERAL) == 0) {
            return Err(Error::level(format!("{} has no general", SIDES[side])));
        }
        match position.checkers(1 - position.side) {
            0 => Ok(position),
            checkers if checkers & position.kinds[GENERAL] != 0 => Err(Error::level("the generals face each other")),
            _ => Err(Error::level(format!("{} is in check, but it is not that side's turn", SIDES[1 - position.side]))),
        }
    }

    pub(super) fn to_fen(&self) -> String {
        let placement =
            SQUARES.write_placement(|square| Some(write_letter(self.owner(square), self.kind_on(square)?, LETTERS)));
        format!("{placement} {} - - {} {}", ["w", "b"][self.side], self.counters[0], self.counters[1])
    }
}
