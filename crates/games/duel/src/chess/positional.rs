//! What the higher grades know of chess beyond material: free pieces, sound pawns and a safe king.

use super::Position;
use cozy_chess::{
    BitBoard, Color, File, Move, Piece, Rank, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves,
};

/// For each rank, what a passed pawn is worth in the middle game. In an ending it is worth twice that.
const PASSED: [i32; 8] = [0, 4, 6, 14, 30, 55, 85, 0];
/// For each file, what a king that needs shelter gains by standing there.
const SHELTER: [i32; 8] = [20, 35, 20, -10, -5, 0, 35, 25];

impl Position {
    pub(super) fn positional_worth(&self, side: Color) -> i32 {
        let board = &self.board;
        let attackers = board.colors(!side) - board.pieces(Piece::Pawn);
        let is_ending = (attackers & board.pieces(Piece::Queen)).is_empty() && attackers.len() <= 4;
        let has_pair = board.colored_pieces(side, Piece::Bishop).len() >= 2;
        self.activity(side)
            + self.pawn_structure(side, is_ending)
            + self.king_place(side, is_ending)
            + 35 * i32::from(has_pair)
    }

    /// Whether the other side could take back, pins aside.
    pub(super) fn is_protected(&self, Move { from, to, .. }: Move) -> bool {
        let board = &self.board;
        let side = board.side_to_move();
        let occupied = board.occupied() - from.bitboard();
        let queens = board.pieces(Piece::Queen);
        let guards = get_pawn_attacks(to, side) & board.pieces(Piece::Pawn)
            | get_knight_moves(to) & board.pieces(Piece::Knight)
            | get_bishop_moves(to, occupied) & (board.pieces(Piece::Bishop) | queens)
            | get_rook_moves(to, occupied) & (board.pieces(Piece::Rook) | queens);
        !guards.is_disjoint(board.colors(!side))
    }

    /// The squares that a side's pieces can use, and those round the other king that they attack.
    fn activity(&self, side: Color) -> i32 {
        let board = &self.board;
        let own = |piece| board.colored_pieces(side, piece);
        let pawns = board.colored_pieces(!side, Piece::Pawn);
        let guarded = pawns.into_iter().fold(BitBoard::EMPTY, |all, pawn| all | get_pawn_attacks(pawn, !side));
        let usable = !(guarded | board.colors(side));
        let king_zone = get_king_moves(board.king(!side));
        let mut worth = 0;
        let mut pressure = 0;
        let mut count = |reach: BitBoard, usual: i32, each: i32| {
            worth += each * ((reach & usable).len() as i32 - usual);
            pressure += (reach & king_zone).len() as i32;
        };
        let occupied = board.occupied();
        own(Piece::Knight).into_iter().for_each(|square| count(get_knight_moves(square), 4, 6));
        own(Piece::Bishop).into_iter().for_each(|square| count(get_bishop_moves(square, occupied), 5, 5));
        own(Piece::Rook).into_iter().for_each(|square| count(get_rook_moves(square, occupied), 5, 3));
        for square in own(Piece::Queen) {
            count(get_rook_moves(square, occupied) | get_bishop_moves(square, occupied), 8, 1);
        }
        let open_rooks =
            own(Piece::Rook).into_iter().filter(|rook| rook.file().bitboard().is_disjoint(own(Piece::Pawn)));
        let attack = if own(Piece::Queen).is_empty() { 0 } else { (pressure * (pressure + 3)).min(150) };
        worth + attack + 18 * open_rooks.count() as i32
    }

    fn pawn_structure(&self, side: Color, is_ending: bool) -> i32 {
        let own = self.board.colored_pieces(side, Piece::Pawn);
        let other = self.board.colored_pieces(!side, Piece::Pawn);
        let mut worth = 0;
        for pawn in own {
            let rank = pawn.rank().relative_to(side) as i32;
            let file = pawn.file();
            let ahead = match side {
                Color::White => BitBoard(!0 << 8 << (8 * pawn.rank() as u32)),
                Color::Black => BitBoard(!(!0 << (8 * pawn.rank() as u32))),
            };
            // The plain evaluation pushes every pawn. Here only passed and central ones gain much by it.
            worth -= rank * rank * 3 / 2;
            if other.is_disjoint(ahead & (file.bitboard() | file.adjacent())) {
                worth += PASSED[rank as usize] << i32::from(is_ending);
            }
            worth += 9 * rank.min(3) * i32::from(matches!(file, File::D | File::E) && !is_ending);
            worth -= 12 * i32::from(own.is_disjoint(file.adjacent()));
            worth -= 14 * i32::from(!own.is_disjoint(ahead & file.bitboard()));
        }
        worth
    }

    /// In an ending the king belongs in the centre, and before that behind its pawns.
    fn king_place(&self, side: Color, is_ending: bool) -> i32 {
        let king = self.board.king(side);
        if is_ending {
            return 40 - 7 * super::from_centre(king);
        }
        let near_home = Rank::Second.relative_to(side).bitboard() | Rank::Third.relative_to(side).bitboard();
        let files = king.file().bitboard() | king.file().adjacent();
        let shield = self.board.colored_pieces(side, Piece::Pawn) & near_home & files;
        SHELTER[king.file() as usize] + 12 * shield.len().min(3) as i32 - 25 * king.rank().relative_to(side) as i32 - 30
    }
}
