//! Xiangqi. `docs/xiangqi.md` states the rules.

mod chase;
mod fen;
#[cfg(feature = "levels")]
pub(crate) mod level;
mod notation;
mod position;
mod positional;
#[cfg(feature = "levels")]
mod record;
mod tables;
#[cfg(test)]
mod tests;

pub use notation::Notation;
#[cfg(feature = "levels")]
pub use record::convert_record;

use crate::duel::{DuelNotation, Match, Terms, kind_of, named_piece};
use crate::position::{Duel, Moves, refine};
use crate::search::Grade;
use crate::squares::Squares;
use gridrules_core::cpu::tuned;
use gridrules_core::error::Result;
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{Fixture, Illegal, Input, Piece, Reason, View};
use position::{ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, Move, Position, SOLDIER};
use tables::{HALVES, PALACES, STEPS, each};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
const SQUARES: Squares = Squares { rows: 10, cols: 9, first_rank: 0 };
const NAMES: [&str; 7] = ["general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"];
const SIDES: [&str; 2] = ["Red", "Black"];
const VALUES: [i32; 7] = [0, 200, 200, 400, 900, 450, 100];
/// The plies with no capture that draw.
const QUIET_PLIES: u16 = 120;
/// The most checks of one side that count toward those.
const COUNTED_CHECKS: u16 = 10;

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "xiangqi";
    const REVISION: u32 = 2;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        let (fen, terms): (String, Terms) = pack::decode(rules)?;
        visitor.visit(rules_of(&fen, terms)?)
    }
}

fn rules_of(fen: &str, terms: Terms) -> Result<Match<Position>> {
    Match::new(Position::from_fen(fen).map_err(|error| error.at("fen"))?, terms)
}

impl Duel for Position {
    type Move = Move;

    fn side(&self) -> usize {
        self.side
    }

    fn moves(&self, out: &mut Moves<Move>) {
        tuned(
            #[inline(always)]
            || {
                self.each_piece(
                    #[inline(always)]
                    |from, targets| each(targets).for_each(|to| out.push([from as u8, to as u8])),
                )
            },
        );
    }

    fn count_moves(&self) -> usize {
        tuned(
            #[inline(always)]
            || {
                let mut count = 0;
                self.each_piece(
                    #[inline(always)]
                    |_, targets| count += targets.count_ones(),
                );
                count as usize
            },
        )
    }

    fn has_move(&self) -> bool {
        self.has_safe_move() || self.count_moves() > 0
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let [quiet, number] = self.counters;
        self.counters =
            [if self.shift(mv) { 0 } else { quiet.saturating_add(1) }, number.saturating_add(self.side as u16)];
        self.side ^= 1;
    }

    fn without_moves(&self) -> (Reason, bool) {
        (if self.is_in_check() { Reason::Checkmate } else { Reason::Stalemate }, true)
    }

    fn drawn(&self) -> Option<Reason> {
        let no_progress = (self.counters[0] >= QUIET_PLIES).then_some(Reason::NoProgress);
        no_progress.or(self.lacks_material().then_some(Reason::InsufficientMaterial))
    }

    fn lacks_material(&self) -> bool {
        self.kinds[HORSE] | self.kinds[CHARIOT] | self.kinds[CANNON] | self.kinds[SOLDIER] == 0
    }

    /// Each of the side's checks past the tenth takes a whole move off the count.
    fn as_counted_for(&self, side: usize, history: &[(u64, Move)]) -> Self {
        let (mut earlier, mut checks) = (self.clone(), 0_u16);
        for &(_, [from, to]) in history.iter().rev() {
            // The history may come from a stranger's snapshot.
            if earlier.kind_on(to.into()).is_none() || earlier.kind_on(from.into()).is_some() {
                break;
            }
            let is_check = earlier.owner(to.into()) == side && earlier.checkers(1 - side) != 0;
            checks = checks.saturating_add(is_check.into());
            earlier.shift([to, from]);
        }
        let uncounted_plies = checks.saturating_sub(COUNTED_CHECKS).saturating_mul(2);
        let mut counted = self.clone();
        counted.counters[0] = self.counters[0].saturating_sub(uncounted_plies);
        counted
    }

    fn key(&self) -> u64 {
        self.key ^ self.side as u64
    }

    fn is_reversible(&self, [_, to]: Move) -> bool {
        self.kind_on(to.into()).is_none()
    }

    fn offender(&self, cycle: &[(u64, Move)]) -> Option<(usize, Reason)> {
        self.judge(cycle)
    }

    fn is_in_check(&self) -> bool {
        self.checkers(self.side) != 0
    }

    /// Material, soldiers across the river, and attackers near the other general.
    fn evaluate(&self) -> i32 {
        let worth = |side: usize| {
            let general = self.general(1 - side);
            let distance =
                |square: usize| ((square / 9).abs_diff(general / 9) + (square % 9).abs_diff(general % 9)) as i32;
            let material: i32 = (0..7).map(|kind| VALUES[kind] * self.of(side, kind).count_ones() as i32).sum();
            let crossed = self.of(side, SOLDIER) & HALVES[1 - side];
            let near = each(crossed | self.of(side, HORSE) | self.of(side, CHARIOT))
                .map(|square| 40 - 4 * distance(square).max(2));
            material + 70 * crossed.count_ones() as i32 + near.sum::<i32>()
        };
        worth(self.side) - worth(1 - self.side)
    }

    fn evaluate_closely(&self, window: [i32; 2]) -> i32 {
        refine(self.evaluate(), window, || self.positional_worth(self.side) - self.positional_worth(1 - self.side))
    }

    /// With no piece that can wait, having to move is often a harm.
    fn passed(&self) -> Option<Self> {
        let pieces = self.sides[self.side] & (self.kinds[CHARIOT] | self.kinds[HORSE] | self.kinds[CANNON]);
        (pieces != 0).then(|| {
            let mut passed = self.clone();
            passed.side ^= 1;
            passed
        })
    }

    fn gain(&self, mv: Move) -> i32 {
        let [hunter, prey] = mv.map(|square| self.kind_on(square.into()).map_or(0, |kind| VALUES[kind]));
        if prey == 0 { 0 } else { 16 * prey - hunter }
    }

    fn is_rash(&self, mv: Move) -> bool {
        let [hunter, prey] = mv.map(|square| self.kind_on(square.into()).map_or(0, |kind| VALUES[kind]));
        hunter > prey + 200 && self.is_protected(mv[1].into())
    }

    fn number(mv: Move) -> u16 {
        u16::from_le_bytes(mv)
    }

    /// A cannon can take a protected horse at the very start, and a beginner would open every game so.
    fn own_choices(&self, _: Grade, out: &mut Moves<Move>) {
        let is_opening = self.counters[1] <= 2 && (self.sides[0] | self.sides[1]).count_ones() == 32;
        if is_opening {
            self.moves(out);
            out.retain(|&mut mv| {
                let [from, to] = mv.map(usize::from);
                self.kind_on(from) != Some(CANNON) || self.kind_on(to) != Some(HORSE) || !self.is_protected(to)
            });
        }
    }
}

impl Position {
    /// Why a piece does not reach a square.
    fn obstacle(&self, kind: usize, from: usize, to: usize) -> (&'static str, &'static str) {
        let (ranks, files, target) = ((from / 9).abs_diff(to / 9), (from % 9).abs_diff(to % 9), STEPS[to].own);
        match (kind, ranks, files) {
            (GENERAL | ADVISOR, ..) if target & PALACES[self.side] == 0 => {
                ("palace", "the general and the advisors stay in the palace")
            }
            (ELEPHANT, 2, 2) if target & HALVES[self.side] == 0 => ("river", "an elephant does not cross the river"),
            (ELEPHANT, 2, 2) => ("elephant_eye", "the elephant's eye is blocked"),
            (HORSE, 1, 2) | (HORSE, 2, 1) => ("horse_leg", "the horse's leg is blocked"),
            (CANNON, 0, _) | (CANNON, _, 0) if self.kind_on(to).is_some() => {
                ("screen", "a cannon takes only over exactly one screen")
            }
            (CHARIOT | CANNON, 0, _) | (CHARIOT | CANNON, _, 0) => ("blocked", "a piece is in the way"),
            (SOLDIER, 0, 1) => ("river", "a soldier goes sideways only after crossing the river"),
            _ => ("bad_step", "the piece does not move that way"),
        }
    }
}

impl DuelNotation for Position {
    fn write(&self) -> String {
        self.to_fen()
    }

    fn read(&self, text: &str) -> Result<Self> {
        Self::from_fen(text)
    }

    fn draw(&self) -> View {
        let tile = |square| {
            self.kind_on(square).map_or(Tile::Empty, |kind| Tile::Piece(kind_of(self.owner(square), kind + 1)))
        };
        let terrains = [("palace", PALACES[0] | PALACES[1]), ("bank", ((1 << 18) - 1) << 36)];
        let terrain = |(name, squares)| each(squares).map(move |square| Fixture::terrain(SQUARES.cell(square), name));
        let (board, fixtures) =
            (Board::build(10, 9, |cell| tile(SQUARES.square(cell))), terrains.into_iter().flat_map(terrain).collect());
        View::of(board)
            .with_input(Input::Move)
            .with_fen(Some(self.to_fen()))
            .with_check(self.is_in_check())
            .with_fixtures(fixtures)
    }

    fn look(kind: u64) -> Piece {
        named_piece(kind, &NAMES)
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        let ([from, to], side) = (mv.map(usize::from), self.side);
        let (reason, message) = match self.kind_on(from) {
            None => ("empty", "no piece stands on the first point"),
            Some(_) if self.owner(from) != side => ("not_yours", "the piece belongs to the other side"),
            Some(_) if from == to => ("bad_step", "the piece must go to another point"),
            Some(_) if self.sides[side] & STEPS[to].own != 0 => ("own_piece", "a piece of the same side stands there"),
            Some(kind) if self.reach(side, kind, from) & STEPS[to].own == 0 => self.obstacle(kind, from, to),
            Some(_) => match self.checkers_after(side, from, to) {
                0 => return Ok(()),
                checkers if checkers & self.kinds[GENERAL] != 0 => {
                    ("generals_face", "the generals would face each other")
                }
                _ => ("in_check", "the general would be in check"),
            },
        };
        Err(Illegal { reason, message })
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.read_any(text)
    }

    fn write_move(&self, mv: Move) -> String {
        self.write_as(mv, Notation::Iccs)
    }

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        mv.map(|square| SQUARES.cell(square.into())).into()
    }

    fn read_cell(&self, text: &str) -> Result<Cell> {
        SQUARES.read_all(text, "h2").map(|[square]| SQUARES.cell(square))
    }
}
