//! Gomoku and renju. `docs/board-games.md` states the rules.

#[cfg(feature = "levels")]
pub(crate) mod level;
mod threats;

use crate::duel::{DuelNotation, Match, Terms};
use crate::position::{Duel, Moves};
use crate::search::{Grade, Ladder, ladders};
use crate::squares::Squares;
use gridrules_core::error::{Error, Result};
use gridrules_core::functions::{BLACK, Stones};
use gridrules_core::grid::{Board, Bytes, Cell, LineBits as Line, Shape, Tile};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{EventKind, Illegal, Input, Piece, Reason, Rng, View};
use serde::{Deserialize, Serialize};
use threats::{Heed, MOST_BLOCKS};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GomokuPreset"))]
enum Preset {
    /// Five or more in a row win.
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and may not play an overline, a double four or a double three.
    Renju,
}

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "gomoku";
    const REVISION: u32 = 1;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        let (stones, preset, side, terms): (Bytes, Preset, Option<usize>, Terms) = pack::decode(rules)?;
        pack::check_size(stones.rows, stones.cols)?;
        if stones.cells.is_empty() || stones.cells.len() != stones.rows * stones.cols || side > Some(1) {
            return Err(pack::damaged());
        }
        visitor.visit(Match::new(Position::<u32>::new(&stones.board(u64::from), preset, side)?, terms)?)
    }
}

#[derive(Clone)]
struct Position<L: Line> {
    stones: Stones<L>,
    preset: Preset,
    side: usize,
    free: u32,
    /// The side that has just moved has its five.
    is_won: bool,
    key: u64,
}

/// A row and a column.
type Move = [u8; 2];
const PASS: Move = [u8::MAX; 2];

#[inline(always)]
fn cell_of([row, col]: Move) -> Cell {
    Cell::new(row.into(), col.into())
}

impl<L: Line> Position<L> {
    fn new(board: &Board, preset: Preset, side: Option<usize>) -> Result<Self> {
        if let Some((cell, _)) = board.iter().find(|&(_, tile)| tile == Tile::Wall) {
            return Err(Error::board(format!("board cell {cell} is a wall, but gomoku has none; use 0, 1 or 2")));
        }
        let mut position = Self { stones: Stones::of(board)?, preset, side: 0, free: 0, is_won: false, key: 0 };
        let (mut counts, mut fives) = ([0; 2], [false; 2]);
        for (cell, _) in board.iter() {
            let Some(side) = (0..2).find(|&side| position.stones.has(side, cell)) else { continue };
            counts[side] += 1;
            fives[side] |= position.winning_axis(side, cell).is_some();
            position.key ^= Self::key_of(side, cell);
        }
        position.free = (board.rows() * board.cols()) as u32 - counts[0] - counts[1];
        position.side = side
            .or(fives.iter().position(|&five| five).map(|winner| 1 - winner))
            .unwrap_or(usize::from(counts[0] > counts[1]));
        position.is_won = fives[1 - position.side];
        if fives[position.side] {
            return Err(Error::board("the side to move has five in a row already, so the position is impossible"));
        }
        Ok(position)
    }

    #[inline(always)]
    fn key_of(side: usize, Cell { row, col }: Cell) -> u64 {
        Rng::mix(side as u64, (row << 8 | col) as u64)
    }

    fn squares(&self) -> Squares {
        Squares { rows: self.stones.rows as usize, cols: self.stones.cols as usize, first_rank: 1 }
    }

    /// The axis along which a side's stone on a cell makes, or would make, a winning line.
    #[inline(always)]
    fn winning_axis(&self, side: usize, cell: Cell) -> Option<usize> {
        let is_exact = self.preset == Preset::Standard || self.preset == Preset::Renju && side == BLACK;
        (0..4).map(|axis| self.stones.run(side, cell, axis)).position(|run| run >= 5 && (run == 5 || !is_exact))
    }

    #[inline(always)]
    fn ban(&self, side: usize, cell: Cell) -> Option<&'static str> {
        if self.preset == Preset::Renju && side == BLACK { self.stones.ban(cell) } else { None }
    }

    #[inline(always)]
    fn is_allowed(&self, cell: Cell) -> bool {
        self.stones.is_free(cell) && self.ban(self.side, cell).is_none()
    }

    fn points(&self) -> impl Iterator<Item = Move> {
        let cells = Cell::all(self.stones.rows as usize, self.stones.cols as usize);
        cells.filter(|&cell| self.is_allowed(cell)).map(|cell| [cell.row as u8, cell.col as u8])
    }
}

impl<L: Line> Duel for Position<L> {
    type Move = Move;

    const LADDER: &Ladder = &ladders::STONES;
    const PAWN: i32 = 1000;
    const HAS_CAPTURES: bool = false;

    #[inline(always)]
    fn side(&self) -> usize {
        self.side
    }

    fn evaluation_cost(&self) -> u64 {
        300 * self.stones.rows as u64 * self.stones.cols as u64
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.has_move() {
            out.extend(self.points());
            out.extend(self.points().next().is_none().then_some(PASS));
        }
    }

    #[inline(always)]
    fn has_move(&self) -> bool {
        !self.is_won && self.free > 0
    }

    /// Most points are free, so it first draws points until one is allowed.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let (rows, cols) = (self.stones.rows as u32, self.stones.cols as u32);
        // What the row leaves of a number gives the column.
        let point = |bits: u32| [Rng::scale(bits, rows) as u8, Rng::scale(bits.wrapping_mul(rows), cols) as u8];
        for _ in 0..8 {
            // A second draw costs less than a wrongly guessed branch.
            let (first, second) = (point(rng.bits()), point(rng.bits()));
            let mv = std::hint::select_unpredictable(self.stones.is_taken(cell_of(first)), second, first);
            if self.is_allowed(cell_of(mv)) {
                return Some(mv);
            }
        }
        rng.choose(&self.listed_moves())
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        if mv != PASS {
            let may_win = self.stones.toggle(self.side, cell_of(mv));
            self.key ^= Self::key_of(self.side, cell_of(mv));
            self.free -= 1;
            self.is_won = may_win && self.winning_axis(self.side, cell_of(mv)).is_some();
        }
        self.side ^= 1;
    }

    fn without_moves(&self) -> (Reason, bool) {
        if self.is_won { (Reason::Line, true) } else { (Reason::NoVacancy, false) }
    }

    fn key(&self) -> u64 {
        self.key ^ self.side as u64
    }

    #[inline(always)]
    fn is_reversible(&self, _: Move) -> bool {
        false
    }

    fn evaluate(&self) -> i32 {
        self.threats().balance()
    }

    fn evaluate_closely(&self, _: [i32; 2]) -> i32 {
        self.balance_after_blocks(MOST_BLOCKS)
    }

    fn gain(&self, _: Move) -> i32 {
        0
    }

    fn number(mv: Move) -> u16 {
        u16::from_le_bytes(mv)
    }

    /// On an empty board, the points round the centre. A bot that does not look at the answer may miss a four.
    fn own_choices(&self, grade: Grade, out: &mut Moves<Move>) {
        let Stones { rows, cols, .. } = self.stones;
        if self.free == (rows * cols) as u32 {
            let is_central = |&[row, col]: &Move| row.abs_diff(rows as u8 / 2).max(col.abs_diff(cols as u8 / 2)) <= 1;
            out.extend(self.points().filter(is_central));
        } else if grade.depth == 1 {
            self.promising_points(out, Heed::Nothing);
        }
    }

    fn candidates(&self, out: &mut Moves<Move>) {
        self.promising_points(out, Heed::Fours);
    }

    fn close_candidates(&self, out: &mut Moves<Move>) {
        self.promising_points(out, Heed::Threes);
    }
}

impl<L: Line> DuelNotation for Position<L> {
    fn write(&self) -> String {
        format!("{}:{}", self.side + 1, self.draw().board.to_string().replace('\n', "/"))
    }

    fn read(&self, text: &str) -> Result<Self> {
        let (turn, rows) = text.split_once(':').unwrap_or(("", text));
        let board: Board = rows.replace('/', "\n").parse()?;
        match ["1", "2"].iter().position(|&side| side == turn) {
            Some(side) if (board.rows(), board.cols()) == (self.squares().rows, self.squares().cols) => {
                Self::new(&board, self.preset, Some(side))
            }
            _ => Err(Error::save("the position does not fit the level's board")),
        }
    }

    fn draw(&self) -> View {
        let tile = |cell| {
            (0..2).find(|&side| self.stones.has(side, cell)).map_or(Tile::Empty, |side| Tile::Piece(side as u64 + 1))
        };
        View::of(Board::build(self.squares().rows, self.squares().cols, tile)).with_input(Input::Tap)
    }

    fn look(kind: u64) -> Piece {
        Piece::of(kind).with_side(Some(kind as u8))
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        let (reason, message) = match mv {
            PASS if self.points().next().is_none() => return Ok(()),
            PASS => ("no_pass", "only a player with no allowed point passes"),
            _ if !self.stones.is_free(cell_of(mv)) => ("occupied", "the point is taken"),
            _ => match self.ban(self.side, cell_of(mv)) {
                None => return Ok(()),
                Some(ban @ "overline") => (ban, "renju forbids Black six or more in a row"),
                Some(ban @ "double_four") => (ban, "renju forbids Black two fours at once"),
                Some(ban) => (ban, "renju forbids Black two open threes at once"),
            },
        };
        Err(Illegal { reason, message })
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(PASS)
        } else {
            self.read_cell(text).map(|cell| [cell.row as u8, cell.col as u8])
        }
    }

    fn write_move(&self, mv: Move) -> String {
        if mv == PASS { "pass".into() } else { self.squares().name(self.squares().square(cell_of(mv))) }
    }

    fn move_cells(&self, mv: Move) -> Vec<Cell> {
        (mv != PASS).then(|| cell_of(mv)).into_iter().collect()
    }

    fn read_cell(&self, text: &str) -> Result<Cell> {
        self.squares().read_all(text, "h8, with a1 at the bottom left").map(|[square]| self.squares().cell(square))
    }

    fn remark(&self, mv: Move) -> Option<EventKind> {
        let winner = 1 - self.side;
        let axis = self.is_won.then(|| self.winning_axis(winner, cell_of(mv)))??;
        let shape = [Shape::Horizontal, Shape::Vertical, Shape::Diagonal, Shape::Diagonal][axis];
        Some(EventKind::matched(1, winner as u64 + 1, shape, self.stones.line(winner, cell_of(mv), axis)))
    }
}
