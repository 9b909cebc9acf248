//! Moves as WinBoard and PyChess write them, in the manner of chess: `Che2`, `Hxg7`, `c4`, `Pc5`, `h3e3`.

use crate::duel::DuelNotation;
use crate::pgn::plain;
use crate::squares::Squares;
use crate::xiangqi::SQUARES;
use crate::xiangqi::position::{Move, Position, SOLDIER};
use crate::xiangqi::tables::each;
use gridrules_core::error::{Error, Result};

/// The letters of each kind.
const LETTERS: [&str; 7] = ["K", "A", "EB", "HN", "R", "C", "P"];

/// Its ranks are numbers as written, which may count from 0 or from 1.
pub(super) struct Algebraic {
    kind: Option<usize>,
    file: Option<usize>,
    rank: Option<usize>,
    to_file: usize,
    to_rank: usize,
}

/// Takes a file and a rank off the end of a text, as far as it has them.
fn pop_square(text: &mut &str) -> (Option<usize>, Option<usize>) {
    let digits = text.bytes().rev().take(2).take_while(u8::is_ascii_digit).count();
    let (rest, rank) = text.split_at(text.len() - digits);
    let file = rest.chars().next_back().and_then(|letter| "abcdefghi".find(letter));
    *text = &rest[..rest.len() - usize::from(file.is_some())];
    (file, rank.parse().ok())
}

impl Algebraic {
    pub fn read(text: &str) -> Option<Self> {
        let text = plain(text);
        let mut rest = &*text;
        let (to_file, to_rank) = pop_square(&mut rest);
        rest = rest.strip_suffix(['x', '-']).unwrap_or(rest);
        let (file, rank) = pop_square(&mut rest);
        let kind = match rest.len() {
            0 => None,
            1 => Some(LETTERS.iter().position(|letters| letters.contains(rest))?),
            _ => return None,
        };
        Some(Self { kind, file, rank, to_file: to_file?, to_rank: to_rank? })
    }

    pub fn is_two_squares(&self) -> bool {
        self.kind.is_none() && self.file.is_some() && self.rank.is_some()
    }

    /// The move may be illegal; the caller's check then says why.
    pub fn find(&self, position: &Position, first_rank: usize) -> Result<Move> {
        let squares = Squares { first_rank, ..SQUARES };
        let square = |file: usize, rank: usize| {
            let name = format!("{}{rank}", char::from(b'a' + file as u8));
            squares.read_all(&name, "h2").map(|[square]| square as u8)
        };
        let to = square(self.to_file, self.to_rank)?;
        if let (None, Some(file), Some(rank)) = (self.kind, self.file, self.rank) {
            return Ok([square(file, rank)?, to]);
        }
        // A soldier with no letter names its file when it leaves it.
        let file = self.file.or(self.kind.is_none().then_some(self.to_file));
        let is_named = |from: &usize| {
            file.is_none_or(|file| from % 9 == file) && self.rank.is_none_or(|rank| from / 9 + first_rank == rank)
        };
        let named = each(position.of(position.side, self.kind.unwrap_or(SOLDIER))).filter(is_named);
        let moves: Vec<Move> = named.map(|from| [from as u8, to]).collect();
        let legal: Vec<Move> = moves.iter().copied().filter(|&mv| position.check(mv).is_ok()).collect();
        if legal.len() > 1 {
            return Err(Error::illegal(
                "ambiguous",
                "more than one piece can make it; add its file or rank, as in Che2",
            ));
        }
        let is_hindered = |mv: &&Move| position.check(**mv).is_err_and(|illegal| illegal.reason != "bad_step");
        let found = legal.first().or(moves.iter().find(is_hindered));
        found
            .copied()
            .ok_or_else(|| Error::illegal("no_such_piece", "the side to move has no such piece that could go there"))
    }
}
