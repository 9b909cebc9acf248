//! A block puzzle: place one of three shapes on an 8×8 board, and full rows and columns clear.
//!
//! `docs/adding-a-game.md` explains it. A move names a slot of the hand and the shape's top left cell: `0@3,4`.

mod shapes;

use gridrules::extend::{
    Audit, End, Evaluation, Facts, GoalsLeft, History, Illegal, LevelSpec, Medals, Playtesting, Rng, Rules, Sink,
    TakesHelp, Tally, Timed, Visitor, Work, read_cell, read_keys, within,
};
use gridrules::{
    Board, Cause, Cell, Error, EventKind, Goal, GoalKind, Grant, Hand, Help, Input, Outcome, Piece, Reason, Result,
    Status, Tile, View,
};
use serde::{Deserialize, Serialize};
use shapes::{SHAPES, SIDE, bit_of, cells_of, edges, full_lines};

/// No shape in the hand fits on the board.
pub const NO_ROOM: Reason = Reason::custom("no_room");

/// A level. It is simple enough to serve as its own rules.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BlockPuzzle {
    /// The lines to clear for a win. With none, the game is played for its score.
    lines: Option<u32>,
    end: End,
    medals: Medals,
}

impl LevelSpec for BlockPuzzle {
    const NAME: &'static str = "block_puzzle";
    const REVISION: u32 = 1;

    fn read(level: serde_json::Value) -> Result<Self> {
        read_keys(&level)
    }

    fn limits(&mut self) -> Option<(&mut End, &mut Medals)> {
        Some((&mut self.end, &mut self.medals))
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        within("lines", self.lines.unwrap_or(1), 1..=10_000)?;
        self.end.validate()?;
        self.medals.validate()?;
        visitor.visit(self.clone())
    }
}

/// A position.
#[derive(Clone)]
pub struct State {
    /// A bit for each cell, in reading order.
    blocks: u64,
    /// Places in `SHAPES`. A slot stays empty until all three are.
    hand: [Option<u8>; 3],
    lines_left: u32,
    /// Kept up to date, so that `outcome` scans nothing.
    has_room: bool,
    tally: Tally,
}

/// A shape of the hand, and where its top left cell goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    slot: u8,
    cell: Cell,
}

/// A position in a save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// A byte for each row, since JavaScript cannot hold all 64 bits in one number.
    rows: [u8; SIDE],
    hand: [Option<u8>; 3],
    lines_left: u32,
    tally: Tally,
}

impl State {
    /// The cells that a move fills, if it is legal.
    fn fit(&self, Place { slot, cell }: Place) -> Result<u64, Illegal> {
        let refusal = |reason, message| Illegal { reason, message };
        let shape = self.hand[usize::from(slot)].ok_or(refusal("no_shape", "that shape has been placed"))?;
        let cells = SHAPES[usize::from(shape)].at(cell).ok_or(refusal("off_board", "the shape sticks out"))?;
        if cells & self.blocks == 0 { Ok(cells) } else { Err(refusal("taken", "a block is in the way")) }
    }

    fn places(&self) -> impl Iterator<Item = Place> + '_ {
        let all = (0..3).flat_map(|slot| cells_of(u64::MAX).map(move |cell| Place { slot, cell }));
        all.filter(|&place| self.fit(place).is_ok())
    }

    /// Deals a new hand once the old one is used up.
    fn prepare_turn(&mut self, rng: &mut Rng) {
        if self.hand == [None; 3] {
            self.hand = std::array::from_fn(|_| Some(rng.index(SHAPES.len()) as u8));
        }
        self.look_for_room();
    }

    fn look_for_room(&mut self) {
        let has_room = self.places().next().is_some();
        self.has_room = has_room;
    }
}

impl Rules for BlockPuzzle {
    type State = State;
    type Move = Place;
    type Snapshot = Snapshot;

    fn start(&self, rng: &mut Rng, _: &mut Work) -> Result<State> {
        let lines_left = self.lines.unwrap_or(0);
        let mut state = State { blocks: 0, hand: [None; 3], lines_left, has_room: true, tally: self.end.start() };
        state.prepare_turn(rng);
        Ok(state)
    }

    fn moves(&self, state: &State, out: &mut Vec<Place>) {
        out.extend(state.places());
    }

    fn check(&self, state: &State, place: Place) -> Result<(), Illegal> {
        state.fit(place).map(drop)
    }

    fn apply(&self, state: &mut State, place: Place, rng: &mut Rng, events: &mut impl Sink) {
        let placed = state.fit(place).expect("the move was checked");
        state.hand[usize::from(place.slot)] = None;
        state.blocks |= placed;
        state.tally.count_move();
        for cell in cells_of(placed) {
            events.emit(|| EventKind::spawn(cell, Piece::of(1), Cause::Place));
        }
        state.tally.add_points(placed.count_ones().into(), Cause::Place, events, || Some(place.cell));
        events.step();

        let mut lines = 0;
        let mut cleared = 0;
        for line in full_lines(state.blocks) {
            events.show(|| EventKind::custom("line", cells_of(line).collect()));
            lines += 1;
            cleared |= line;
        }
        state.blocks &= !cleared;
        for cell in cells_of(cleared) {
            events.emit(|| EventKind::remove(cell, Piece::of(1), Cause::Match));
        }
        state.tally.add_points((10 * lines * lines).into(), Cause::Match, events, || None);
        if lines > 0 && state.lines_left > 0 {
            state.lines_left = state.lines_left.saturating_sub(lines);
            events.emit(|| EventKind::goal(0, state.lines_left.into()));
        }
        state.prepare_turn(rng);
    }

    fn outcome(&self, state: &State, _: &History<Place>) -> Option<Outcome> {
        let mut facts = Facts::default();
        facts.goals_met = self.lines.map(|_| state.lines_left == 0);
        facts.no_moves = !state.has_room;
        let outcome = self.end.outcome(&state.tally, facts)?;
        Some(if outcome.reason == Reason::NoMoves { Outcome::new(outcome.result, NO_ROOM) } else { outcome })
    }

    fn status(&self, state: &State) -> Status {
        state.tally.status(&self.medals)
    }

    fn view(&self, state: &State) -> View {
        let tile = |cell| if state.blocks & bit_of(cell) == 0 { Tile::Empty } else { Tile::Piece(1) };
        let mut view = View::with_plain_pieces(Board::from_fn(SIDE, SIDE, tile).expect("8×8 is within the limits"));
        view.input = Input::Custom;
        if let Some(lines) = self.lines {
            let mut goal = Goal::new(GoalKind::Collect, state.lines_left.into(), lines.into());
            goal.name = Some("line".into());
            view.goals.push(goal);
        }
        view.with_targets(&self.end, &self.medals)
    }

    /// Each slot as a piece whose `element` names its shape, or is left out once that has been placed.
    fn hand(&self, state: &State) -> Option<Hand> {
        let mut hand = Hand::default();
        for shape in state.hand {
            let mut piece = Piece::of(0);
            piece.element = shape.map(|shape| SHAPES[usize::from(shape)].name.into());
            hand.next.push(piece);
        }
        Some(hand)
    }

    fn read_move(&self, _: &State, text: &str) -> Result<Place> {
        let read = || {
            let (slot, cell) = text.split_once('@')?;
            let slot = slot.trim().parse().ok().filter(|&slot| slot < 3)?;
            Some(Place { slot, cell: read_cell(cell).ok()? })
        };
        read().ok_or_else(|| Error::illegal("unreadable", "write a slot from 0 to 2 and a cell, such as 0@3,4"))
    }

    fn write_move(&self, Place { slot, cell }: Place) -> String {
        format!("{slot}@{cell}")
    }

    fn move_cells(&self, state: &State, place: Place) -> Vec<Cell> {
        cells_of(state.fit(place).unwrap_or(0)).collect()
    }

    fn snapshot(&self, state: &State) -> Snapshot {
        let &State { blocks, hand, lines_left, ref tally, .. } = state;
        Snapshot { rows: blocks.to_le_bytes(), hand, lines_left, tally: tally.clone() }
    }

    fn restore(&self, Snapshot { rows, hand, lines_left, tally }: Snapshot) -> Result<State> {
        if hand.iter().flatten().any(|&shape| usize::from(shape) >= SHAPES.len()) {
            return Err(Error::save("hand names a shape that does not exist"));
        }
        let mut state = State { blocks: u64::from_le_bytes(rows), hand, lines_left, has_room: true, tally };
        state.look_for_room();
        Ok(state)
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

    fn playtesting(&self) -> Option<&impl Playtesting<Self>> {
        Some(self)
    }

    fn audit(&self) -> Option<&impl Audit<Self>> {
        Some(self)
    }
}

impl Timed for BlockPuzzle {
    fn advance(&self, state: &mut State, ms: u64, _: &mut Rng, _: &mut impl Sink) -> u64 {
        state.tally.advance(ms)
    }
}

fn gives_only_moves_and_time(grant: &Grant) -> bool {
    let mut rest = grant.clone();
    rest.moves = 0;
    rest.time_ms = 0;
    rest == Grant::default()
}

impl TakesHelp for BlockPuzzle {
    fn help(&self, state: &mut State, help: &Help, _: &mut Rng, _: &mut impl Sink) -> Result<()> {
        match help {
            Help::Grant(grant) if gives_only_moves_and_time(grant) => state.tally.grant(grant),
            _ => Err(Error::lacking("help but grants of moves and time")),
        }
    }
}

/// A board is better the fewer blocks it has, and the smoother their outline is.
fn tidiness(blocks: u64) -> i64 {
    -i64::from(blocks.count_ones() + edges(blocks))
}

impl Evaluation for BlockPuzzle {
    fn score_move(&self, state: &State, place: Place, _: &mut Rng, _: &mut Work) -> i64 {
        let blocks = state.blocks | state.fit(place).unwrap_or(0);
        tidiness(full_lines(blocks).fold(blocks, |left, line| left & !line))
    }

    /// The bots ask this only of a game that has ended.
    fn evaluate(&self, state: &State) -> i64 {
        let is_won = self.lines.is_some() && state.lines_left == 0;
        tidiness(state.blocks) + if is_won { 1000 } else { -1000 }
    }
}

impl Playtesting for BlockPuzzle {
    fn goals_left(&self, state: &State) -> GoalsLeft {
        self.lines.iter().map(|_| state.lines_left.into()).collect()
    }
}

impl Audit for BlockPuzzle {
    fn check_state(&self, state: &State) -> Result<(), &'static str> {
        if full_lines(state.blocks).next().is_some() { Err("a full line was left") } else { Ok(()) }
    }
}
