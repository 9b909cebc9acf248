//! Jungle (斗兽棋). `docs/board-games.md` states the rules.

#[cfg(feature = "levels")]
pub(crate) mod level;

use crate::duel::{DuelNotation, Match, Terms, kind_of, named_piece};
use crate::position::{Duel, Moves};
use crate::search::{Ladder, ladders};
use crate::squares::{Squares, read_counters, read_letter, read_side, write_letter};
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{Fixture, Illegal, Input, Piece, Reason, Rng, View, refuse};
use serde::{Deserialize, Serialize};

const START: &str = "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w";
const SQUARES: Squares = Squares { rows: 9, cols: 7, first_rank: 1 };
const NAMES: [&str; 8] = ["rat", "cat", "dog", "wolf", "leopard", "tiger", "lion", "elephant"];
const LETTERS: &str = "rcdwptle";
const VALUES: [i32; 8] = [400, 200, 300, 400, 500, 800, 900, 1000];
const RAT: u8 = 0;
const TIGER: u8 = 5;
const LION: u8 = 6;
const ELEPHANT: u8 = 7;

const WATER: u64 = 0b011_0110 << 21 | 0b011_0110 << 28 | 0b011_0110 << 35;
const DENS: [u8; 2] = [3, 59];
/// Each side's traps, round its own den.
const TRAPS: [u64; 2] = [1 << 2 | 1 << 4 | 1 << 10, 1 << 58 | 1 << 60 | 1 << 52];

/// Which ways the tiger leaps the river.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum Leaps {
    /// As the lion does.
    Both,
    /// Only across its width of two cells.
    Across,
}

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "jungle";
    const REVISION: u32 = 1;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        let (fen, tiger_leaps, terms): (String, Leaps, Terms) = pack::decode(rules)?;
        visitor.visit(rules_of(&fen, tiger_leaps, terms)?)
    }
}

fn rules_of(fen: &str, tiger_leaps: Leaps, terms: Terms) -> Result<Match<Position>> {
    let blank = Position { sides: [0; 2], ranks: [0; 63], side: 0, key: 0, tiger_leaps };
    Match::new(blank.read(fen).map_err(|error| error.at("fen"))?, terms)
}

#[derive(Clone)]
struct Position {
    sides: [u64; 2],
    /// Meaningful only where a piece stands.
    ranks: [u8; 63],
    side: usize,
    key: u64,
    tiger_leaps: Leaps,
}

/// From and to.
type Move = [u8; 2];

fn has(squares: u64, square: u8) -> bool {
    squares >> square & 1 != 0
}

fn each(mut squares: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = std::num::NonZero::new(squares)?.trailing_zeros();
        squares &= squares - 1;
        Some(square as u8)
    })
}

impl Position {
    fn toggle(&mut self, side: usize, square: u8) {
        self.sides[side] ^= 1 << square;
        self.key ^=
            Rng::mix(0, (side as u64) << 10 | u64::from(self.ranks[usize::from(square)]) << 6 | u64::from(square));
    }

    fn owner(&self, square: usize) -> Option<usize> {
        (0..2).find(|&side| has(self.sides[side], square as u8))
    }

    fn is_den_taken(&self) -> bool {
        has(self.sides[1 - self.side], DENS[self.side])
    }

    /// The steps from a square, each with whether it stays on the board.
    #[inline(always)]
    fn ways(from: u8) -> [(i8, bool); 4] {
        [(7, from < 56), (-7, from >= 7), (1, from % 7 < 6), (-1, !from.is_multiple_of(7))]
    }

    /// The squares that any piece of the side to move may step onto. Most steps go there.
    #[inline(always)]
    fn open_land(&self) -> u64 {
        !(self.sides[0] | self.sides[1] | WATER | 1 << DENS[self.side])
    }

    /// Where a piece of the side to move gets to by a step, which for a leap is beyond the water.
    #[inline(always)]
    fn landing(&self, from: u8, step: i8) -> Result<u8, Illegal> {
        let side = self.side;
        let mut to = from.wrapping_add_signed(step);
        if has(self.open_land(), to) {
            return Ok(to);
        }
        let rank = self.ranks[usize::from(from)];
        if has(WATER, to) && rank != RAT {
            if rank != LION && (rank != TIGER || self.tiger_leaps == Leaps::Across && step.abs() == 7) {
                return refuse("water", "only the rat swims, and this piece cannot leap the river there");
            }
            while has(WATER, to) {
                if has(self.sides[0] | self.sides[1], to) {
                    return refuse("leap_blocked", "a rat in the river blocks the leap");
                }
                to = to.wrapping_add_signed(step);
            }
        }
        let prey = self.ranks[usize::from(to)];
        match () {
            () if has(self.sides[side], to) => refuse("own_piece", "a piece of the same side stands there"),
            () if to == DENS[side] => refuse("own_den", "no piece enters its own den"),
            () if !has(self.sides[1 - side], to) || has(TRAPS[side], to) => Ok(to),
            () if has(WATER, from) != has(WATER, to) => refuse("waters_edge", "no capture crosses the water's edge"),
            () if (rank, prey) == (RAT, ELEPHANT) || rank >= prey && (rank, prey) != (ELEPHANT, RAT) => Ok(to),
            () => refuse("outranked", "the piece cannot take that one outside a trap"),
        }
    }

    /// The squares of the pieces that may move.
    fn movers(&self) -> u64 {
        if self.is_den_taken() { 0 } else { self.sides[self.side] }
    }
}

impl Duel for Position {
    type Move = Move;

    const LADDER: &Ladder = &ladders::ANIMALS;

    fn side(&self) -> usize {
        self.side
    }

    fn moves(&self, out: &mut Moves<Move>) {
        // A step onto open land is counted without a branch, since no CPU can foresee which steps those are.
        let (open, doubtful) = (self.open_land(), self.sides[1 - self.side] | WATER);
        let (mut found, mut count) = ([[0; 2]; 4 * NAMES.len() + 1], 0);
        for from in each(self.movers()) {
            for (step, is_on_board) in Self::ways(from) {
                let next = from.wrapping_add_signed(step) % 64;
                found[count] = [from, next];
                count += usize::from(is_on_board & has(open, next));
                if is_on_board & has(doubtful, next)
                    && let Ok(to) = self.landing(from, step)
                {
                    found[count] = [from, to];
                    count += 1;
                }
            }
        }
        out.extend_from_slice(&found[..count]);
    }

    fn has_move(&self) -> bool {
        let can_take = |from, (step, is_on_board)| is_on_board && self.landing(from, step).is_ok();
        each(self.movers()).any(|from| Self::ways(from).into_iter().any(|way| can_take(from, way)))
    }

    fn play(&mut self, [from, to]: Move) {
        if has(self.sides[1 - self.side], to) {
            self.toggle(1 - self.side, to);
        }
        self.toggle(self.side, from);
        self.ranks[usize::from(to)] = self.ranks[usize::from(from)];
        self.toggle(self.side, to);
        self.side ^= 1;
    }

    fn without_moves(&self) -> (Reason, bool) {
        (if self.is_den_taken() { Reason::Den } else { Reason::NoMoves }, true)
    }

    fn key(&self) -> u64 {
        self.key ^ self.side as u64
    }

    fn is_reversible(&self, [_, to]: Move) -> bool {
        !has(self.sides[1 - self.side], to)
    }

    /// Material, and how near each piece is to the enemy den.
    fn evaluate(&self) -> i32 {
        let worth = |side: usize| {
            let nearness =
                |square: u8| 12 - i32::from((square % 7).abs_diff(3) + (square / 7).abs_diff(DENS[1 - side] / 7));
            each(self.sides[side])
                .map(|square| VALUES[usize::from(self.ranks[usize::from(square)])] + nearness(square).pow(2))
                .sum::<i32>()
        };
        worth(self.side) - worth(1 - self.side)
    }

    /// The traps are the squares beside the den.
    fn is_threatened(&self) -> bool {
        self.sides[1 - self.side] & TRAPS[self.side] != 0
    }

    fn passed(&self) -> Option<Self> {
        (self.sides[self.side].count_ones() > 2).then_some(Self { side: 1 - self.side, ..*self })
    }

    fn gain(&self, mv @ [_, to]: Move) -> i32 {
        match to == DENS[1 - self.side] {
            true => 1 << 26,
            false => 16 * i32::from(!self.is_reversible(mv)) * VALUES[usize::from(self.ranks[usize::from(to)])],
        }
    }

    fn number(mv: Move) -> u16 {
        u16::from_le_bytes(mv)
    }
}

impl DuelNotation for Position {
    fn write(&self) -> String {
        let letter = |square| Some(write_letter(self.owner(square)?, self.ranks[square].into(), LETTERS));
        format!("{} {}", SQUARES.write_placement(letter), ["w", "b"][self.side])
    }

    fn read(&self, text: &str) -> Result<Self> {
        let mut fields = text.split_whitespace();
        let (pieces, mut seen) = (SQUARES.read_placement(fields.next().unwrap_or_default())?, [[false; 8]; 2]);
        let mut position = Self { sides: [0; 2], side: read_side(fields.next())?, key: 0, ..*self };
        read_counters(fields)?;
        for (square, letter) in pieces {
            let (side, rank) = read_letter(letter, LETTERS)?;
            let faults = [
                (std::mem::replace(&mut seen[side][rank], true), "a side has only one of each animal"),
                (has(WATER, square as u8) && rank != usize::from(RAT), "only the rat swims"),
                (square == usize::from(DENS[side]), "no piece enters its own den"),
                (
                    square == usize::from(DENS[1 - side]) && side == position.side,
                    "the game ended when it entered the den",
                ),
            ];
            if let Some((_, why)) = faults.into_iter().find(|&(fault, _)| fault) {
                return Err(Error::level(format!(
                    "the {} on {} is impossible: {why}",
                    NAMES[rank],
                    SQUARES.name(square)
                )));
            }
            position.ranks[square] = rank as u8;
            position.toggle(side, square as u8);
        }
        Ok(position)
    }

    fn draw(&self) -> View {
        let tile = |square| {
            self.owner(square)
                .map_or(Tile::Empty, |side| Tile::Piece(kind_of(side, usize::from(self.ranks[square]) + 1)))
        };
        let terrains = [("water", WATER), ("trap", TRAPS[0] | TRAPS[1]), ("den", 1 << DENS[0] | 1 << DENS[1])];
        let terrain =
            |(name, squares)| each(squares).map(move |square| Fixture::terrain(SQUARES.cell(square.into()), name));
        let board = Board::build(9, 7, |cell| tile(SQUARES.square(cell)));
        View::of(board)
            .with_input(Input::Move)
            .with_fen(Some(self.write()))
            .with_fixtures(terrains.into_iter().flat_map(terrain).collect())
    }

    fn look(kind: u64) -> Piece {
        named_piece(kind, &NAMES)
    }

    fn check(&self, [from, to]: Move) -> Result<(), Illegal> {
        let toward = |&step: &i8| {
            let over_water =
                |&square: &u8| (square == from || has(WATER, square)).then(|| square.wrapping_add_signed(step));
            std::iter::successors(Some(from), over_water).skip(1).any(|square| square == to)
        };
        match (
            self.owner(from.into()),
            Self::ways(from).into_iter().filter_map(|(step, is_on_board)| is_on_board.then_some(step)).find(toward),
        ) {
            (None, _) => refuse("empty", "no piece stands on the first square"),
            (Some(owner), _) if owner != self.side => refuse("not_yours", "the piece belongs to the other side"),
            (_, Some(step)) if self.landing(from, step)? == to => Ok(()),
            _ => refuse("bad_step", "a piece goes one square along a rank or a file, or leaps the whole river"),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        Ok(SQUARES.read_all(text, "g3g4")?.map(|square| square as u8))
    }

    fn write_move(&self, mv: Move) -> String {
        mv.map(|square| SQUARES.name(square.into())).concat()
    }

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        mv.map(|square| SQUARES.cell(square.into())).into()
    }

    fn read_cell(&self, text: &str) -> Result<Cell> {
        SQUARES.read_all(text, "g3").map(|[square]| SQUARES.cell(square))
    }
}
