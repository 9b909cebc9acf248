//! Columns, in real time. `docs/columns.md` states the rules.

#[cfg(feature = "levels")]
mod level;
#[cfg(test)]
mod tests;
mod turn;
mod well;

use gridrules_core::byte_board::Spelling;
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::sort_by_rank;
use gridrules_core::grid::{Bits, Bytes, Cell, Compact, Direction, Geometry, Grid, Kinds, Layout, Mask, Matcher, Mode};
use gridrules_core::notation::{Rows, read_cell};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{
    End, Evaluation, Facts, Falling, Hand, Help, History, Illegal, Input, Medals, Outcome, Piece, PlacedPiece, Rng,
    Rules, Silent, Sink, Special, Status, TakesHelp, Tally, Timed, View,
};
use gridrules_core::work::Work;
use serde::{Deserialize, Serialize};
use turn::Turn;

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

#[cfg(test)]
gridrules_testing::test_games!(level::Spec);

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "columns";
    const REVISION: u32 = 2;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        let (settings, written): (Settings, Bytes) = pack::decode(rules)?;
        pack::check_size(written.rows, written.cols)?;
        if layout_of(&written)?.bits() > Compact::BITS {
            return Err(pack::damaged());
        }
        visitor.visit(Columns::<Compact>::new(settings, written)?)
    }
}

/// Rows above the well. A triple starts there, and may land there.
const ABOVE: usize = 3;
const MAGIC: Triple = [0; 3];
/// Triples in a row that may land with no move by the player. It bounds the work of one very long tick.
const MAX_IDLE: u16 = 1000;

/// Kinds from top to bottom.
type Triple = [u8; 3];

fn is_triple(triple: Triple, highest: u8) -> bool {
    triple == MAGIC || triple.iter().all(|kind| (1..=highest).contains(kind))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Move {
    /// Goes to a column, cycles so many times, and drops.
    Place {
        col: u8,
        cycles: u8,
    },
    Left,
    Right,
    Cycle,
    Down,
    Drop,
}

const STEERING: [(&str, Move); 5] =
    [("left", Move::Left), ("right", Move::Right), ("cycle", Move::Cycle), ("down", Move::Down), ("drop", Move::Drop)];

/// What the rules keep of a level, whose keys have the same names.
#[derive(Serialize, Deserialize)]
struct Settings {
    kinds: u8,
    diagonals: bool,
    entry: usize,
    interval_ms: u32,
    speedup: u32,
    fastest_ms: u32,
    level_pieces: u32,
    magic: u32,
    queue: Vec<Triple>,
    points: u32,
    #[serde(with = "pack::end")]
    end: End,
    #[serde(with = "pack::medals")]
    medals: Medals,
}

/// The rules of one level.
struct Columns<B> {
    settings: Settings,
    /// Over the well and the rows above it.
    matcher: Matcher<B>,
    floors: Mask<B>,
    /// The row just above the well.
    brim: Mask<B>,
    lanes: Vec<Mask<B>>,
    written: Bytes,
    highest: u8,
}

#[derive(Clone)]
struct State<B> {
    kinds: Kinds<B>,
    /// A piece is above the well or on the entry cell.
    is_full: bool,
    play: Play,
}

/// All of a position but the well.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Play {
    falling: Triple,
    next: Triple,
    col: u8,
    /// How many cells its lowest piece is above the floor.
    height: u8,
    since_fall_ms: u32,
    level: u32,
    interval_ms: u32,
    /// Pieces cleared at this level.
    cleared: u32,
    /// How much of the level's queue is used.
    queued: u16,
    /// Triples that have landed since the player's last move.
    idle: u16,
    tally: Tally,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    /// With the rows above the well.
    board: Rows,
    play: Play,
}

fn look(kind: u8) -> Piece {
    Piece::of(kind.into()).with_special((kind == 0).then_some(Special::Rainbow))
}

fn layout_of(well: &Bytes) -> Result<Layout> {
    Layout::new(well.rows + ABOVE, well.cols, Grid::Square, Direction::Down)
}

impl<B: Bits> Columns<B> {
    fn new(settings: Settings, written: Bytes) -> Result<Self> {
        let geometry = Geometry::<B>::without_walls(layout_of(&written)?);
        let floors = &geometry.cells - (&geometry.cells << 1);
        let height = written.rows + ABOVE;
        let named = written.cells.iter().chain(settings.queue.as_flattened()).copied();
        Ok(Self {
            matcher: Matcher::new(geometry, Mode::Lines, 3, settings.diagonals, false),
            highest: named.filter(|&kind| kind != Bytes::DEALT).fold(settings.kinds, u8::max),
            brim: floors.iter().map(|floor| floor + written.rows).collect(),
            lanes: floors.iter().map(|floor| (floor..floor + height).collect()).collect(),
            floors,
            settings,
            written,
        })
    }

    fn ending(&self, state: &State<B>) -> Option<Outcome> {
        let mut tally = state.play.tally.clone();
        if state.play.idle >= MAX_IDLE {
            tally.time_left_ms = Some(0);
        }
        let outcome = self.settings.end.outcome(&tally, Facts::default().with_is_full(state.is_full))?;
        Some(outcome.with_revivable(outcome.revivable && state.play.idle < MAX_IDLE))
    }

    /// The columns that the triple can get to at its height.
    fn reach(&self, state: &State<B>) -> std::ops::Range<usize> {
        let (pieces, col) = (state.kinds.coloured(), usize::from(state.play.col));
        let is_blocked = |&col: &usize| pieces.contains(self.bit(col, state.play.height.into()));
        (0..col).rfind(is_blocked).map_or(0, |wall| wall + 1)
            ..(col + 1..self.written.cols).find(is_blocked).unwrap_or(self.written.cols)
    }
}

impl<B: Bits> Rules for Columns<B> {
    type State = State<B>;
    type Move = Move;
    type Snapshot = Snapshot;

    fn start(&self, rng: &mut Rng, work: &mut Work) -> Result<State<B>> {
        let mut written = self.written.clone();
        written
            .cells
            .iter_mut()
            .filter(|kind| **kind == Bytes::DEALT)
            .for_each(|kind| *kind = rng.below(self.settings.kinds.into()) as u8 + 1);
        let (interval_ms, tally) = (self.settings.interval_ms, self.settings.end.start());
        let play = Play {
            falling: MAGIC,
            next: MAGIC,
            col: 0,
            height: 0,
            since_fall_ms: 0,
            level: 1,
            interval_ms,
            cleared: 0,
            queued: 0,
            idle: 0,
            tally,
        };
        let mut state = State { kinds: self.masks(&written)?, is_full: false, play: play.clone() };
        Silent::run(work, |events| {
            let mut turn = Turn { rules: self, state: &mut state, rng, events };
            turn.resolve();
            turn.state.play = play;
            (0..2).for_each(|_| turn.bring_next());
        });
        Ok(state)
    }

    fn moves(&self, state: &State<B>, out: &mut Vec<Move>) {
        out.extend(self.reach(state).flat_map(|col| (0..3).map(move |cycles| Move::Place { col: col as u8, cycles })));
    }

    fn random_move(&self, state: &State<B>, rng: &mut Rng) -> Option<Move> {
        let reach = self.reach(state);
        let drawn = rng.index(3 * reach.len());
        Some(Move::Place { col: (reach.start + drawn / 3) as u8, cycles: (drawn % 3) as u8 })
    }

    fn check(&self, state: &State<B>, mv: Move) -> Result<(), Illegal> {
        let col = match mv {
            Move::Place { col, .. } => col,
            Move::Left => state.play.col.wrapping_sub(1),
            Move::Right => state.play.col + 1,
            Move::Cycle | Move::Down | Move::Drop => state.play.col,
        };
        let blocked = Illegal { reason: "blocked", message: "a pile or the side of the well is in the way" };
        if self.reach(state).contains(&col.into()) { Ok(()) } else { Err(blocked) }
    }

    fn apply(&self, state: &mut State<B>, mv: Move, rng: &mut Rng, events: &mut impl Sink) {
        Turn { rules: self, state, rng, events }.play(mv);
    }

    fn outcome(&self, state: &State<B>, _: &History<Move>) -> Option<Outcome> {
        self.ending(state)
    }

    fn status(&self, state: &State<B>) -> Status {
        state.play.tally.status(&self.settings.medals).with_level(Some(state.play.level))
    }

    fn hand(&self, State { play, is_full, .. }: &State<B>) -> Option<Hand> {
        let cell = self.cell(self.bit(play.col.into(), usize::from(play.height) + 2));
        let falling = (!is_full).then(|| Falling::new(cell, play.falling.map(look).into()));
        Some(Hand::default().with_falling(falling).with_next(play.next.map(look).into()))
    }

    fn view(&self, state: &State<B>) -> View {
        let placed = |index| PlacedPiece::new(self.cell(index), look(state.kinds.get(index)));
        let mut pieces: Vec<_> = state.kinds.coloured().into_iter().map(placed).collect();
        sort_by_rank(&mut pieces, |piece| piece.cell.rank());
        let board = self.bytes(&state.kinds, 0).board(u64::from);
        View::of(board)
            .with_input(Input::Steer)
            .with_gravity(Some(Direction::Down))
            .with_pieces(pieces)
            .with_targets(&self.settings.end, &self.settings.medals)
    }

    fn conceal(&self, state: &mut State<B>, _: &mut Rng) {
        state.play.queued = u16::MAX;
    }

    fn read_move(&self, _: &State<B>, text: &str) -> Result<Move> {
        if let Some(&(_, mv)) = STEERING.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            return Ok(mv);
        }
        match read_cell(text) {
            Ok(Cell { row: col, col: cycles @ 0..3 }) if (0..self.written.cols as i32).contains(&col) => {
                Ok(Move::Place { col: col as u8, cycles: cycles as u8 })
            }
            Ok(_) => Err(Error::illegal(
                "off_board",
                format!("name a column from 0 to {}, then 0, 1 or 2 cycles", self.written.cols - 1),
            )),
            Err(_) => Err(Error::illegal(
                "unreadable",
                "it is not a move; write column,cycles such as 3,0, or left, right, cycle, down or drop",
            )),
        }
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Place { col, cycles } => format!("{col},{cycles}"),
            _ => STEERING.iter().filter(|&&(_, own)| own == mv).map(|&(name, _)| name).collect(),
        }
    }

    /// The cells where the triple would land, from the lowest.
    fn move_cells(&self, state: &State<B>, mv: Move) -> Vec<Cell> {
        let col = usize::from(if let Move::Place { col, .. } = mv { col } else { state.play.col });
        (0..3).map(|piece| self.cell(self.bit(col, self.pile(&state.kinds, col) + piece))).collect()
    }

    /// Moves write the column first.
    fn read_cell(&self, text: &str) -> Option<Result<Cell>> {
        Some(read_cell(text).map(|written| Cell::new(0, written.row)))
    }

    fn starts_at(&self, _: &State<B>, mv: Move, cell: Cell) -> bool {
        matches!(mv, Move::Place { col, .. } if i32::from(col) == cell.col)
    }

    fn snapshot(&self, state: &State<B>) -> Snapshot {
        Snapshot { board: Spelling::KINDS.write(&self.bytes(&state.kinds, ABOVE)), play: state.play.clone() }
    }

    fn restore(&self, Snapshot { board, play }: Snapshot) -> Result<State<B>> {
        let (rows, cols) = (self.written.rows, self.written.cols);
        let kinds =
            self.masks(&Spelling::KINDS.read_saved(&board, &Bytes::filled(rows + ABOVE, cols, Bytes::EMPTY))?)?;
        let is_inside = usize::from(play.col) < cols && usize::from(play.height) <= rows && play.interval_ms > 0;
        if !is_inside
            || !is_triple(play.falling, self.highest)
            || !is_triple(play.next, self.highest)
            || self.is_hanging(&kinds)
        {
            return Err(Error::save("the triple or the pieces do not fit the level's well"));
        }
        // The loss is judged only after a landing, so a written well may start with its entry cell taken.
        let is_full = self.overflows(&kinds) || play.tally.moves > 0 && self.is_full(&kinds);
        Ok(State { kinds, is_full, play })
    }

    fn timed(&self) -> Option<&impl Timed<Self>> {
        Some(self)
    }

    fn takes_help(&self) -> Option<&impl TakesHelp<Self>> {
        Some(self)
    }

    fn evaluation(&self) -> Option<&impl Evaluation<Self>> {
        Some(self)
    }

    #[cfg(test)]
    fn audit(&self) -> Option<&impl gridrules_core::rules::Audit<Self>> {
        Some(self)
    }
}

impl<B: Bits> Timed for Columns<B> {
    fn advance(&self, state: &mut State<B>, ms: u64, rng: &mut Rng, events: &mut impl Sink) -> u64 {
        Turn { rules: self, state, rng, events }.advance(ms)
    }

    fn lose_time(&self, state: &mut State<B>, ms: u64) {
        state.play.tally.advance(ms);
    }
}

impl<B: Bits> TakesHelp for Columns<B> {
    fn help(&self, state: &mut State<B>, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        if let Help::Grant(grant) = help {
            grant.refuse_bombs_reshuffles_and_ease().and_then(|()| grant.refuse_bombs_and_weights())?;
            return state.play.tally.grant(grant);
        }
        let mut well = self.bytes(&state.kinds, 0);
        Spelling::KINDS.rearrange(&mut well, help, rng, events)?;
        state.kinds = self.masks(&well)?;
        let mut turn = Turn { rules: self, state, rng, events };
        turn.resolve();
        turn.ride_pile();
        Ok(())
    }
}

impl<B: Bits> Evaluation for Columns<B> {
    fn score_move(&self, state: &State<B>, mv: Move, rng: &mut Rng, work: &mut Work) -> i64 {
        let mut after = state.clone();
        Silent::run(work, |events| self.apply(&mut after, mv, rng, events));
        self.prospects(&after)
    }

    fn evaluate(&self, state: &State<B>) -> i64 {
        self.prospects(state)
    }

    fn most_scored(&self) -> usize {
        ((1 << 15) / self.written.cells.len()).max(64)
    }
}

#[cfg(test)]
impl<B: Bits> gridrules_core::rules::Audit for Columns<B> {
    fn check_state(&self, state: &State<B>) -> Result<(), &'static str> {
        let is_restless = self.is_hanging(&state.kinds) || self.matcher.find(&state.kinds, &Mask::new()).cells().any();
        if is_restless { Err("a piece can fall or match") } else { Ok(()) }
    }

    fn disturb_hidden(&self, state: &mut State<B>, _: &mut Rng) {
        state.play.queued = 0;
    }
}
