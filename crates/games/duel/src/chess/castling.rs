//! The ways of asking to castle, and why it is refused.

use super::Position;
use cozy_chess::{File, Move, Piece, Rank, Square, get_between_rays};
use gridrules_core::rules::Illegal;

const NO_RIGHT: Illegal = Illegal {
    reason: "castling_right",
    message: "castling on that side is no longer allowed: the king or that rook has moved, or the rook was taken",
};

/// The file that the king goes to, for `O-O` and `O-O-O` with capitals, small letters or zeros.
pub(super) fn read(text: &str) -> Option<File> {
    let mut rings = 0;
    for letter in text.bytes() {
        match letter {
            b'O' | b'o' | b'0' => rings += 1,
            b'-' => {}
            _ => return None,
        }
    }
    match rings {
        2 => Some(File::G),
        3 => Some(File::C),
        _ => None,
    }
}

impl Position {
    fn on_home_rank(&self, file: File) -> Square {
        Square::new(file, Rank::First.relative_to(self.board.side_to_move()))
    }

    /// The king's move to a file, if it stands on its first square.
    pub(super) fn castling_to(&self, file: File) -> Result<Move, Illegal> {
        let from = self.board.king(self.board.side_to_move());
        let mv = Move { from, to: self.on_home_rank(file), promotion: None };
        if from == self.on_home_rank(File::E) { Ok(mv) } else { Err(NO_RIGHT) }
    }

    /// The castling that is meant by moving the king onto its own rook, as in `e1h1`.
    pub(super) fn castling_onto_rook(&self, mv: Move) -> Option<Move> {
        let rooks = self.board.colored_pieces(self.board.side_to_move(), Piece::Rook);
        let mut castlings = [File::G, File::C].into_iter().filter_map(|file| self.castling_to(file).ok());
        castlings.find(|&castling| self.inner(castling) == mv && rooks.has(mv.to))
    }

    /// Why a move that is not legal is refused, if it is an attempt to castle.
    pub(super) fn castling_refusal(&self, mv: Move) -> Option<Illegal> {
        let rights = self.board.castle_rights(self.board.side_to_move());
        let (right, crossed) = match mv.to.file() {
            File::G => (rights.short, File::F),
            File::C => (rights.long, File::D),
            _ => return None,
        };
        self.castling_to(mv.to.file()).ok().filter(|&castling| castling == mv)?;
        let between = get_between_rays(mv.from, self.inner(mv).to);
        let (reason, message) = if right.is_none() {
            return Some(NO_RIGHT);
        } else if !between.is_disjoint(self.board.occupied()) {
            ("blocked", "castling needs empty squares, and a piece stands between the king and the rook")
        } else if !self.board.checkers().is_empty() {
            ("in_check", "the king is in check, and castling out of check is not allowed")
        } else if !self.board.is_legal(Move { to: self.on_home_rank(crossed), ..mv }) {
            ("through_check", "castling through check is not allowed: the square that the king crosses is attacked")
        } else {
            ("in_check", "castling into check is not allowed: the square that the king goes to is attacked")
        };
        Some(Illegal { reason, message })
    }
}
