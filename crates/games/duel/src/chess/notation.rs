//! Reading moves in UCI (`g1f3`) and SAN (`Nf3`).
//!
//! cozy-chess has a reader of SAN too, but it gives no reason for a refusal, and takes `d5` for `exd5`.

use super::{Position, SQUARES, castling};
use crate::position::Duel;
use cozy_chess::{
    BitBoard, File, Move, Piece, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_pawn_quiets, get_rook_moves,
};
use gridrules_core::error::{Error, Result};
use gridrules_core::notation::half_width;

/// What a move in SAN says.
struct San {
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

/// Takes the last letter off a text, if it stands for something.
fn pop<T>(text: &mut &str, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut letters = text.chars();
    let found = read(letters.next_back()?)?;
    *text = letters.as_str();
    Some(found)
}

fn read_piece(letter: char) -> Option<Piece> {
    match letter {
        // The figurines run from the king to the pawn, in white and then in black.
        '♔'..='♟' => {
            let pieces = [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];
            Some(pieces[(letter as usize - '♔' as usize) % 6])
        }
        _ => letter.to_ascii_lowercase().try_into().ok(),
    }
}

impl San {
    /// It reads from the end, where the parts are certain.
    fn read(mut text: &str) -> Option<Self> {
        let text = &mut text;
        let file = |letter| File::try_from(letter).ok();
        let rank = |letter| Rank::try_from(letter).ok();
        let promotion = pop(text, read_piece);
        pop(text, |letter| (letter == '=' && promotion.is_some()).then_some(()));
        let to_rank = pop(text, rank)?;
        let to = Square::new(pop(text, file)?, to_rank);
        pop(text, |letter| matches!(letter, 'x' | '-' | ':' | '×').then_some(()));
        let rank = pop(text, rank);
        let file = pop(text, file);
        let piece = pop(text, read_piece);
        text.is_empty().then_some(Self { piece, file, rank, to, promotion })
    }
}

/// Two squares in any case, and the letter of a promotion.
fn read_uci(text: &str) -> Result<Move> {
    let mut squares = text;
    let promotion = pop(&mut squares, read_piece).filter(|piece| !matches!(piece, Piece::Pawn | Piece::King));
    // A word that only ends in a piece's letter is quoted whole in its refusal.
    let is_promotion = promotion.is_some() && squares.ends_with(|letter: char| !letter.is_alphabetic());
    let squares = if is_promotion { squares } else { text };
    let [from, to] = SQUARES.read_all(squares, "Nf3, O-O or e8=Q, or as g1f3 or e7e8q")?.map(Square::index);
    Ok(Move { from, to, promotion })
}

impl Position {
    /// The move may be illegal; the caller's check then says why.
    pub(super) fn read_any(&self, text: &str) -> Result<Move> {
        let text: String = text.chars().map(half_width).collect();
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        if let Some(file) = castling::read(text) {
            return Ok(self.castling_to(file)?);
        }
        match San::read(text) {
            Some(San { piece: None, file: Some(file), rank: Some(rank), to, promotion }) => {
                Ok(Move { from: Square::new(file, rank), to, promotion })
            }
            // `B1c3` names a bishop on the first rank if one can go there, and otherwise the square b1.
            Some(san @ San { piece: Some(Piece::Bishop), file: None, rank: Some(_), .. }) => match self.find(&san) {
                Ok(mv) if self.board.is_legal(mv) => Ok(mv),
                found => read_uci(text).or(found),
            },
            Some(san) => self.find(&san),
            None => read_uci(text),
        }
    }

    fn find(&self, &San { piece, file, rank, to, promotion }: &San) -> Result<Move> {
        let piece = piece.unwrap_or(Piece::Pawn);
        let names_square = file.is_some() && rank.is_some();
        // A pawn that leaves its file names it.
        let file = file.or((piece == Piece::Pawn).then_some(to.file()));
        let named = self.board.colored_pieces(self.board.side_to_move(), piece)
            & file.map_or(BitBoard::FULL, File::bitboard)
            & rank.map_or(BitBoard::FULL, Rank::bitboard);
        let reaching: BitBoard =
            named.into_iter().filter(|&from| names_square || self.reach(piece, from).has(to)).collect();
        let moves = self.listed_moves();
        let legal: BitBoard = moves.iter().filter(|mv| mv.to == to).map(|mv| mv.from).collect();
        let able = reaching & legal;
        if able.len() > 1 {
            return Err(Error::illegal(
                "ambiguous",
                "more than one piece can make it; add its file or rank, as in Nbd2",
            ));
        }
        let from = able.next_square().or(reaching.next_square());
        from.map(|from| Move { from, to, promotion })
            .ok_or_else(|| Error::illegal("no_such_piece", "the side to move has no such piece that could go there"))
    }

    /// The squares that a piece could go to, were it not for its king and the pieces that stand on them.
    fn reach(&self, piece: Piece, from: Square) -> BitBoard {
        let side = self.board.side_to_move();
        let occupied = self.board.occupied();
        match piece {
            Piece::Pawn => get_pawn_quiets(from, side, occupied) | get_pawn_attacks(from, side),
            Piece::Knight => get_knight_moves(from),
            Piece::Bishop => get_bishop_moves(from, occupied),
            Piece::Rook => get_rook_moves(from, occupied),
            Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
            Piece::King => get_king_moves(from),
        }
    }
}
