//! Chess, on the move generator of cozy-chess. `docs/board-games.md` states the rules.

mod castling;
#[cfg(feature = "levels")]
pub(crate) mod level;
mod notation;
mod positional;
#[cfg(feature = "levels")]
mod record;

#[cfg(feature = "levels")]
pub use record::{ChessNotation, convert_chess_record};

use crate::duel::{DuelNotation, Match, Terms, kind_of, named_piece};
use crate::position::{Duel, Moves, refine};
use crate::squares::{Squares, read_counters, read_letter, read_side};
use cozy_chess::{
    BitBoard, Color, FenParseError, File, Move, Piece, PieceMoves, Rank, Square, get_king_moves, get_pawn_attacks,
};
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{Illegal, Input, Reason, Rng, View};
use smallvec::SmallVec;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const SQUARES: Squares = Squares { rows: 8, cols: 8, first_rank: 1 };
const VALUES: [i32; 6] = [100, 310, 325, 500, 920, 0];
/// The plies with no capture or pawn move that draw. cozy-chess counts no further, so a position does.
const QUIET_PLIES: u16 = 100;

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "chess";
    const REVISION: u32 = 2;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        let (fen, terms): (String, Terms) = pack::decode(rules)?;
        visitor.visit(rules_of(&fen, terms)?)
    }
}

fn rules_of(fen: &str, terms: Terms) -> Result<Match<Position>> {
    Match::new(Position::parse(fen).map_err(|error| error.at("fen"))?, terms)
}

fn apart(a: usize, b: usize) -> i32 {
    a.abs_diff(b) as i32
}

/// From 1 to 7.
fn from_centre(square: Square) -> i32 {
    (apart(2 * square.file() as usize, 7) + apart(2 * square.rank() as usize, 7)) / 2
}

/// Its moves castle as UCI does, by two files; cozy-chess has the king take its rook.
#[derive(Clone)]
struct Position {
    board: cozy_chess::Board,
    /// The plies with no capture or pawn move.
    quiet_plies: u16,
}

impl Position {
    fn parse(fen: &str) -> Result<Self> {
        let mut fields = fen.split_whitespace();
        let placement = fields.next().unwrap_or_default();
        SQUARES
            .read_placement(placement)?
            .into_iter()
            .try_for_each(|(_, letter)| read_letter(letter, "pnbrqk").map(drop))?;
        let (side, castling, passing) =
            (["w", "b"][read_side(fields.next())?], fields.next().unwrap_or("-"), fields.next().unwrap_or("-"));
        let [quiet, number] = read_counters(fields)?;
        let whole = format!("{placement} {side} {castling} {passing} {} {number}", quiet.min(QUIET_PLIES));
        let impossible = "the position is impossible; each side needs one king and at most 16 pieces, no pawn on the first or \
                          last rank, at most two pieces giving check, and no check on the side that has just moved";
        let misfit = "the castling rights do not fit the kings and rooks; use - for none";
        let board = cozy_chess::Board::from_fen(&whole, false).map_err(|error| {
            Error::level(match error {
                FenParseError::InvalidCastlingRights => misfit,
                FenParseError::InvalidEnPassant => "no pawn can just have passed the en passant square; use - for none",
                _ => impossible,
            })
        })?;
        // cozy-chess lets a king castle from any file, as in Chess960.
        let may_castle = |side| board.castle_rights(side).short.or(board.castle_rights(side).long).is_some();
        if Color::ALL.into_iter().any(|side| may_castle(side) && board.king(side).file() != File::E) {
            return Err(Error::level(misfit));
        }
        let [white, black] = Color::ALL.map(|side| board.king(side));
        if cozy_chess::get_king_moves(white).has(black) {
            Err(Error::level(impossible))
        } else {
            Ok(Self { board, quiet_plies: quiet })
        }
    }

    /// A move as cozy-chess has it.
    fn inner(&self, mv: Move) -> Move {
        let is_castling = self.board.piece_on(mv.from) == Some(Piece::King)
            && mv.from.file() == File::E
            && mv.from.rank() == mv.to.rank();
        match mv.to.file() {
            File::G if is_castling => Move { to: Square::new(File::H, mv.to.rank()), ..mv },
            File::C if is_castling => Move { to: Square::new(File::A, mv.to.rank()), ..mv },
            _ => mv,
        }
    }

    /// The reverse of [`Self::inner`].
    #[inline]
    fn outer(&self, mv: Move) -> Move {
        let castled = Square::new(if mv.to > mv.from { File::G } else { File::C }, mv.to.rank());
        if self.board.colors(self.board.side_to_move()).has(mv.to) { Move { to: castled, ..mv } } else { mv }
    }

    /// Whether a side's pieces can mate in some position, with the help of the other's.
    fn has_mating_material(&self, side: Color) -> bool {
        let board = &self.board;
        let own = board.colors(side) - board.pieces(Piece::King);
        let (knights, bishops) = (board.pieces(Piece::Knight), board.pieces(Piece::Bishop));
        if own.len() == 1 && own.is_subset(knights) {
            // The king must be hemmed in by its own pieces, and a queen there could always take the knight.
            return !(board.colors(!side) - board.pieces(Piece::King) - board.pieces(Piece::Queen)).is_empty();
        }
        if own.is_subset(bishops) {
            let is_one_colour = bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
            let has_blocker = !is_one_colour || !(knights | board.pieces(Piece::Pawn)).is_empty();
            return !own.is_empty() && has_blocker;
        }
        true
    }

    /// Whether a side mates, or still has the material to, in some line of so many plies.
    fn could_mate(&self, side: Color, plies: u32) -> bool {
        if !self.has_move() {
            return self.is_in_check() && self.board.side_to_move() != side;
        }
        let after = |mv| {
            let mut next = self.clone();
            next.play(mv);
            next.could_mate(side, plies - 1)
        };
        self.has_mating_material(side) && (plies == 0 || self.listed_moves().into_iter().any(after))
    }

    /// Whether only kings and pawns are left, no pawn can ever move, and neither king can reach one to take it.
    fn is_walled_off(&self) -> bool {
        let board = &self.board;
        let pawns = board.pieces(Piece::Pawn);
        let is_stuck = |side: Color| {
            let own = pawns & board.colors(side);
            let theirs = pawns - own;
            let step = if side == Color::White { 1 } else { -1 };
            let guarded = theirs.into_iter().fold(BitBoard::EMPTY, |all, pawn| all | get_pawn_attacks(pawn, !side));
            let mut reached = board.king(side).bitboard();
            for _ in Square::ALL {
                reached =
                    reached.into_iter().fold(reached, |all, square| all | (get_king_moves(square) - own - guarded));
            }
            let is_blocked = own.into_iter().all(|pawn| pawns.has(pawn.offset(0, step)));
            is_blocked && guarded.is_disjoint(own) && reached.is_disjoint(theirs)
        };
        board.occupied() == pawns | board.pieces(Piece::King)
            && !self.can_take_en_passant()
            && Color::ALL.into_iter().all(is_stuck)
    }

    /// An en passant square tells positions apart only if the capture is legal.
    fn can_take_en_passant(&self) -> bool {
        let (board, side) = (&self.board, self.board.side_to_move());
        board.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(side))).is_some_and(|to| {
            let pawns = get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
            pawns.into_iter().any(|from| board.is_legal(Move { from, to, promotion: None }))
        })
    }
}

impl Duel for Position {
    type Move = Move;

    /// FIDE 9.6.1.
    const MOST_OCCURRENCES: Option<usize> = Some(5);

    fn side(&self) -> usize {
        self.board.side_to_move() as usize
    }

    fn moves(&self, out: &mut Moves<Move>) {
        self.board.generate_moves(|moves| {
            out.extend(moves.into_iter().map(|mv| self.outer(mv)));
            false
        });
    }

    /// It spells out the moves of one piece only.
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let (mut pieces, mut count) = (SmallVec::<[PieceMoves; 20]>::new(), 0);
        self.board.generate_moves(|moves| {
            count += moves.len();
            pieces.push(moves);
            false
        });
        let mut place = (count > 0).then(|| rng.index(count))?;
        let chosen = pieces.iter().find(|moves| place.checked_sub(moves.len()).map(|later| place = later).is_none())?;
        chosen.into_iter().nth(place).map(|mv| self.outer(mv))
    }

    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.board.generate_moves(|moves| {
            count += moves.len();
            false
        });
        count
    }

    fn has_move(&self) -> bool {
        self.board.generate_moves(|_| true)
    }

    fn play(&mut self, mv: Move) {
        self.board.play_unchecked(self.inner(mv));
        self.quiet_plies = if self.board.halfmove_clock() == 0 { 0 } else { self.quiet_plies.saturating_add(1) };
    }

    fn without_moves(&self) -> (Reason, bool) {
        if self.is_in_check() { (Reason::Checkmate, true) } else { (Reason::Stalemate, false) }
    }

    fn drawn(&self) -> Option<Reason> {
        let no_progress = (self.quiet_plies >= QUIET_PLIES).then_some(Reason::NoProgress);
        self.lacks_material().then_some(Reason::InsufficientMaterial).or(no_progress)
    }

    fn lacks_material(&self) -> bool {
        let (others, bishops) =
            (self.board.occupied() - self.board.pieces(Piece::King), self.board.pieces(Piece::Bishop));
        let is_lone_knight = others.len() == 1 && others == self.board.pieces(Piece::Knight);
        let is_one_colour =
            [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES].iter().any(|&colour| others == bishops & colour);
        is_lone_knight || is_one_colour
    }

    /// FIDE 9.6.2: 75 moves.
    fn is_past_claiming(&self) -> bool {
        self.quiet_plies >= 150
    }

    /// FIDE 6.9. The side needs the material, and must be able to keep it through moves that are forced.
    fn could_win(&self, side: usize) -> bool {
        !self.is_walled_off() && self.could_mate(Color::index(side), 8)
    }

    fn key(&self) -> u64 {
        if self.can_take_en_passant() { self.board.hash() } else { self.board.hash_without_ep() }
    }

    fn is_reversible(&self, mv: Move) -> bool {
        !self.board.occupied().has(mv.to) && !self.board.pieces(Piece::Pawn).has(mv.from)
    }

    fn is_in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// Material, advanced pawns and central pieces. Against a nearly bare king, it drives that to the edge and closes in.
    fn evaluate(&self) -> i32 {
        let board = &self.board;
        let worth = |side: Color| {
            let place = |piece, square: Square| match piece {
                Piece::Pawn => (square.rank().relative_to(side) as i32).pow(2) * 2,
                Piece::King => 0,
                _ => -4 * from_centre(square),
            };
            let each = |piece| {
                board
                    .colored_pieces(side, piece)
                    .into_iter()
                    .map(move |square| VALUES[piece as usize] + place(piece, square))
            };
            let (own, other) = (board.king(side), board.king(!side));
            let distance =
                apart(own.file() as usize, other.file() as usize) + apart(own.rank() as usize, other.rank() as usize);
            let is_hunting = (board.colors(!side) - board.pieces(Piece::Pawn)).len() <= 2;
            Piece::ALL.into_iter().flat_map(each).sum::<i32>()
                + i32::from(is_hunting) * (12 * from_centre(other) - 5 * distance)
        };
        worth(board.side_to_move()) - worth(!board.side_to_move())
    }

    fn evaluate_closely(&self, window: [i32; 2]) -> i32 {
        let side = self.board.side_to_move();
        refine(self.evaluate(), window, || self.positional_worth(side) - self.positional_worth(!side))
    }

    /// With only pawns, having to move is often a harm.
    fn passed(&self) -> Option<Self> {
        let pieces = self.board.colors(self.board.side_to_move()) - self.board.pieces(Piece::Pawn);
        Some(Self { board: self.board.null_move().filter(|_| pieces.len() > 1)?, ..*self })
    }

    fn gain(&self, mv: Move) -> i32 {
        let value = |piece: Option<Piece>| piece.map_or(0, |piece| VALUES[piece as usize]);
        match value(self.board.piece_on(mv.to)) + value(mv.promotion.filter(|&piece| piece == Piece::Queen)) {
            0 => 0,
            won => 16 * won - value(self.board.piece_on(mv.from)),
        }
    }

    fn is_rash(&self, mv: Move) -> bool {
        let [hunter, prey] =
            [mv.from, mv.to].map(|square| self.board.piece_on(square).map_or(0, |piece| VALUES[piece as usize]));
        hunter > prey + 50 && self.is_protected(mv)
    }

    fn number(mv: Move) -> u16 {
        u16::from_le_bytes([mv.from as u8, mv.to as u8])
    }
}

impl DuelNotation for Position {
    fn write(&self) -> String {
        let fen = self.board.to_string();
        let quiet_plies = self.quiet_plies.to_string();
        let field = |(at, field)| match at {
            3 if !self.can_take_en_passant() => "-",
            4 => &quiet_plies,
            _ => field,
        };
        fen.split(' ').enumerate().map(field).collect::<Vec<_>>().join(" ")
    }

    fn read(&self, text: &str) -> Result<Self> {
        Self::parse(text)
    }

    /// Each piece beyond the usual set is a pawn that was promoted.
    fn check_reachable(&self) -> Result<()> {
        for (side, name) in [(Color::White, "White"), (Color::Black, "Black")] {
            let own = |piece| self.board.colored_pieces(side, piece);
            let usual = [
                (own(Piece::Queen), 1),
                (own(Piece::Rook), 2),
                (own(Piece::Knight), 2),
                (own(Piece::Bishop) & BitBoard::DARK_SQUARES, 1),
                (own(Piece::Bishop) & BitBoard::LIGHT_SQUARES, 1),
            ];
            let promoted: u32 = usual.iter().map(|(pieces, most)| pieces.len().saturating_sub(*most)).sum();
            let pawns = own(Piece::Pawn).len();
            if promoted + pawns > 8 {
                return Err(Error::level(format!(
                    "the position is impossible: {name} has {pawns} pawns and {promoted} promoted pieces, but starts \
                     with 8 pawns; take some away"
                )));
            }
        }
        Ok(())
    }

    fn draw(&self) -> View {
        let tile = |square| {
            Some(Tile::Piece(kind_of(self.board.color_on(square)? as usize, self.board.piece_on(square)? as usize + 1)))
        };
        let board = Board::build(8, 8, |cell| tile(Square::index(SQUARES.square(cell))).unwrap_or(Tile::Empty));
        View::of(board).with_input(Input::Move).with_fen(Some(self.write())).with_check(self.is_in_check())
    }

    fn look(kind: u64) -> gridrules_core::rules::Piece {
        named_piece(kind, &["pawn", "knight", "bishop", "rook", "queen", "king"])
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        let (legal, side) = (self.listed_moves(), self.board.side_to_move());
        if legal.contains(&mv) {
            return Ok(());
        }
        if let Some(refusal) = self.castling_refusal(mv) {
            return Err(refusal);
        }
        let (reason, message) = match self.board.color_on(mv.from) {
            None => ("empty", "no piece stands on the first square"),
            Some(owner) if owner != side => ("not_yours", "the piece belongs to the other side"),
            _ if legal.iter().any(|other| (other.from, other.to) == (mv.from, mv.to)) => {
                ("promotion", "add q, r, b or n to a pawn's move onto the last rank, and to no other")
            }
            _ if self.board.colors(side).has(mv.to) => ("own_piece", "a piece of the same side stands there"),
            _ if self.is_in_check() => ("in_check", "the king is in check, and the move does not get it out"),
            _ if self.board.pinned().has(mv.from) => ("pinned", "the piece is pinned to its king, and cannot go there"),
            _ if self.board.king(side) == mv.from => {
                ("bad_step", "the king cannot go there: the square is too far, or attacked")
            }
            _ => ("bad_step", "the piece does not move that way, or its path is blocked"),
        };
        Err(Illegal { reason, message })
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.read_any(text)
    }

    fn respell(&self, text: &str) -> Option<String> {
        self.castling_onto_rook(self.read_any(text).ok()?).map(|mv| self.write_move(mv))
    }

    fn write_move(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        [mv.from, mv.to].map(|square| SQUARES.cell(square as usize)).into()
    }

    fn read_cell(&self, text: &str) -> Result<Cell> {
        SQUARES.read_all(text, "e2").map(|[square]| SQUARES.cell(square))
    }
}
