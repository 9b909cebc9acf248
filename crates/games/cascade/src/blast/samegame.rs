//! SameGame: nothing refills, and empty columns close to the left.

use super::anneal;
use gridrules_core::byte_board::{Spelling, fall, read_tap};
use gridrules_core::error::Result;
use gridrules_core::grid::{
    Bytes, Cell, Direction, Geometry, Grid, Kinds, Layout, Mask, Matcher, Mode, Offsets, Shape,
};
use gridrules_core::notation::Rows;
use gridrules_core::pack;
use gridrules_core::rules::{
    Cause, End, Evaluation, EventKind, Facts, Goal, GoalKind, GoalsLeft, Help, History, Illegal, Input, Medals, Note,
    Outcome, Playtesting, Rng, Rules, Silent, Sink, Solution, Solvability, Solver, Status, TakesHelp, Tally, Timed,
    View,
};
use gridrules_core::work::Work;
use serde::{Deserialize, Serialize};
use smallvec::smallvec;
use std::ops::Range;

#[derive(Serialize, Deserialize)]
pub(super) struct SameGame {
    pub layout: Bytes,
    pub kinds: u8,
    pub bonus: u32,
    #[serde(with = "pack::end")]
    pub end: End,
    #[serde(with = "pack::medals")]
    pub medals: Medals,
}

#[derive(Clone)]
pub(super) struct State {
    bytes: Bytes,
    pieces: u32,
    has_move: bool,
    tally: Tally,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    board: Rows,
    tally: Tally,
}

pub(super) fn points(group_size: u64) -> u64 {
    (group_size - 2).pow(2)
}

fn has_partner(bytes: &Bytes, offset: usize) -> bool {
    (bytes[offset] != Bytes::EMPTY)
        & bytes.around(offset).iter().fold(false, |has, &other| has | (other == bytes[offset]))
}

/// The player has the matcher at one width already, and takes no board that is past it.
#[cfg(feature = "small")]
type AnyWidth = gridrules_core::grid::Compact;
#[cfg(not(feature = "small"))]
type AnyWidth = gridrules_core::grid::Heap;

/// The event for a tapped group.
fn report(bytes: &Bytes, group: &[u16]) -> Option<EventKind> {
    let layout = Layout::new(bytes.rows, bytes.cols, Grid::Square, Direction::Down).ok()?;
    let mut kinds = Kinds::<AnyWidth>::new(1);
    for &offset in group {
        kinds.put(layout.index(bytes.cell(offset.into()))?, 1);
    }
    let matcher = Matcher::new(Geometry::without_walls(layout), Mode::Connected, 2, false, false);
    let matches = matcher.find(&kinds, &Mask::new());
    let mut shape = Shape::Other;
    matcher.each_group(&matches, |found| shape = found.shape);
    let cells = matcher.geometry.layout.sorted_cells(matches.cells().iter());
    Some(EventKind::matched(1, bytes[group[0].into()].into(), shape, cells))
}

fn taps(bytes: &Bytes) -> impl Iterator<Item = u16> {
    (0..bytes.cells.len()).filter(|&offset| has_partner(bytes, offset)).map(|offset| offset as u16)
}

impl State {
    fn at_rest(bytes: Bytes, tally: Tally) -> Self {
        let mut state = Self { bytes, pieces: 0, has_move: false, tally };
        state.settle(0..state.bytes.cols, &mut Silent::default());
        state
    }

    /// Lets the pieces of some columns fall, and closes empty columns.
    fn settle(&mut self, changed: Range<usize>, events: &mut impl Sink) {
        let bytes = &mut self.bytes;
        fall(bytes, changed, events, |_| {});
        let (floor, mut free) = (bytes.cells.len() - bytes.cols, 0);
        for col in 0..bytes.cols {
            if bytes[floor + col] == Bytes::EMPTY {
                continue;
            }
            for from in (col..if free < col { bytes.cells.len() } else { 0 }).step_by(bytes.cols) {
                if bytes[from] != Bytes::EMPTY {
                    bytes.cells.swap(from, from - (col - free));
                    events.emit(|| EventKind::shift(bytes.cell(from), bytes.cell(from - (col - free)), Cause::Slide));
                }
            }
            free += 1;
        }
        events.step();
        self.pieces = bytes.cells.len() as u32 - bytes.count_empty();
        self.has_move = (0..bytes.cells.len()).rev().any(|offset| has_partner(bytes, offset));
    }
}

impl SameGame {
    fn resolve(&self, state: &mut State, changed: Range<usize>, events: &mut impl Sink) {
        let before = state.pieces;
        state.settle(changed, events);
        if state.pieces != before {
            events.emit(|| EventKind::goal(0, state.pieces.into()));
        }
        if state.pieces == 0 {
            state.tally.add_points(self.bonus.into(), Cause::Bonus, events, || None);
        }
    }
}

impl Rules for SameGame {
    type State = State;
    /// The offset of a cell.
    type Move = u16;
    type Snapshot = Snapshot;

    /// A deal is drawn up to 100 times for one with a move.
    fn start(&self, rng: &mut Rng, _: &mut Work) -> Result<State> {
        let mut deal = || {
            let mut bytes = self.layout.clone();
            bytes
                .cells
                .iter_mut()
                .filter(|kind| **kind == Bytes::DEALT)
                .for_each(|kind| *kind = rng.below(self.kinds.into()) as u8 + 1);
            State::at_rest(bytes, self.end.start())
        };
        let found = (1..100).map(|_| deal()).find(|state| state.has_move);
        Ok(found.unwrap_or_else(deal))
    }

    fn moves(&self, state: &State, out: &mut Vec<u16>) {
        out.extend(taps(&state.bytes));
    }

    fn random_move(&self, state: &State, rng: &mut Rng) -> Option<u16> {
        let drawn =
            (0..16).map(|_| rng.index(state.bytes.cells.len())).find(|&offset| has_partner(&state.bytes, offset));
        drawn.map(|offset| offset as u16).or_else(|| rng.choose(&taps(&state.bytes).collect::<Offsets>()))
    }

    fn check(&self, State { bytes, .. }: &State, mv: u16) -> Result<(), Illegal> {
        match bytes[mv.into()] {
            Bytes::EMPTY => Err(Illegal { reason: "empty", message: "the cell is empty; tap a piece" }),
            _ if has_partner(bytes, mv.into()) => Ok(()),
            _ => Err(Illegal { reason: "no_match", message: "the piece has too few equal neighbours; tap a group" }),
        }
    }

    fn apply(&self, state: &mut State, mv: u16, _: &mut Rng, events: &mut impl Sink) {
        let (kind, bytes) = (state.bytes[mv.into()], &mut state.bytes);
        let group = bytes.group(mv.into(), |other| other == kind);
        events.note(Note::Wave);
        if let Some(event) = events.animates().then(|| report(bytes, &group)).flatten() {
            events.emit(|| event);
        }
        for &offset in &group {
            bytes[offset.into()] = Bytes::EMPTY;
            events.emit(|| EventKind::remove(bytes.cell(offset.into()), Spelling::KINDS.look(kind), Cause::Match));
        }
        state.tally.count_move();
        state.tally.add_points(points(group.len() as u64), Cause::Match, events, || Some(self.layout.cell(mv.into())));
        events.step();
        let cols = || group.iter().map(|&offset| usize::from(offset % self.layout.cols as u16));
        self.resolve(state, cols().min().unwrap_or(0)..cols().max().unwrap_or(0) + 1, events);
    }

    fn outcome(&self, state: &State, _: &History<u16>) -> Option<Outcome> {
        let facts = Facts::default().with_goals_met(Some(state.pieces == 0)).with_no_moves(!state.has_move);
        self.end.outcome(&state.tally, facts)
    }

    fn status(&self, state: &State) -> Status {
        state.tally.status(&self.medals)
    }

    fn view(&self, state: &State) -> View {
        let total = self.layout.select(Bytes::is_piece).count() as u64;
        let goals = vec![Goal::new(GoalKind::Clear, state.pieces.into(), total)];
        View::with_plain_pieces(state.bytes.board(u64::from))
            .with_input(Input::Tap)
            .with_gravity(Some(Direction::Down))
            .with_goals(goals)
            .with_targets(&self.end, &self.medals)
    }

    fn read_move(&self, _: &State, text: &str) -> Result<u16> {
        read_tap(&self.layout, text)
    }

    fn write_move(&self, mv: u16) -> String {
        self.layout.cell(mv.into()).to_string()
    }

    fn move_cells(&self, _: &State, mv: u16) -> Vec<Cell> {
        vec![self.layout.cell(mv.into())]
    }

    fn snapshot(&self, state: &State) -> Snapshot {
        Snapshot { board: Spelling::KINDS.write(&state.bytes), tally: state.tally.clone() }
    }

    fn restore(&self, Snapshot { board, tally }: Snapshot) -> Result<State> {
        Ok(State::at_rest(Spelling::KINDS.read_saved(&board, &self.layout)?, tally))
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

    fn solver(&self) -> Option<&impl Solver<Self>> {
        Some(self)
    }

    fn playtesting(&self) -> Option<&impl Playtesting<Self>> {
        Some(self)
    }

    #[cfg(test)]
    fn audit(&self) -> Option<&impl gridrules_core::rules::Audit<Self>> {
        Some(self)
    }
}

impl Timed for SameGame {
    fn advance(&self, state: &mut State, ms: u64, _: &mut Rng, _: &mut impl Sink) -> u64 {
        state.tally.advance(ms)
    }
}

impl TakesHelp for SameGame {
    fn help(&self, state: &mut State, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        if let Help::Grant(grant) = help {
            grant.refuse_bombs_reshuffles_and_ease().and_then(|()| grant.refuse_bombs_and_weights())?;
            return state.tally.grant(grant);
        }
        Spelling::KINDS.rearrange(&mut state.bytes, help, rng, events)?;
        self.resolve(state, 0..self.layout.cols, events);
        Ok(())
    }
}

impl Evaluation for SameGame {
    /// Saves the commonest kind for last, where it scores as one large group, and leaves as many equal neighbours as it can.
    fn score_move(&self, state: &State, mv: u16, rng: &mut Rng, work: &mut Work) -> i64 {
        let (mut after, mut counts) = (state.clone(), [0_i64; 256]);
        Silent::run(work, |events| self.apply(&mut after, mv, rng, events));
        after.bytes.cells.iter().for_each(|&kind| counts[usize::from(kind)] += 1);
        let alone = i64::from(after.pieces) - taps(&after.bytes).count() as i64;
        (after.tally.score - state.tally.score) as i64 + counts[1..].iter().max().map_or(0, |most| most * most)
            - 8 * alone
    }

    fn most_scored(&self) -> usize {
        ((1 << 17) / self.layout.cells.len()).max(8)
    }

    fn plan(&self, state: &State) -> Option<Vec<u16>> {
        Some(anneal::search(&state.bytes, state.tally.moves_left, anneal::BOT_BUDGET).moves)
    }
}

impl Solver for SameGame {
    fn solve(&self, state: &State, budget: Option<u64>) -> Result<Solution<u16>> {
        let found = anneal::search(&state.bytes, None, budget.unwrap_or(anneal::SOLVER_BUDGET));
        let earns_bonus = found.verdict == Solvability::Solvable && state.pieces > 0;
        let besides = state.tally.score.saturating_add(u64::from(earns_bonus) * u64::from(self.bonus));
        let score = found.score.map(|score| score.saturating_add(besides));
        Ok(found.with_score(score))
    }
}

impl Playtesting for SameGame {
    fn goals_left(&self, state: &State) -> GoalsLeft {
        smallvec![state.pieces.into()]
    }

    fn uncleared(&self, State { bytes, .. }: &State, each: impl FnMut(Cell)) {
        bytes.select(Bytes::is_piece).map(|offset| bytes.cell(offset)).for_each(each);
    }
}

#[cfg(test)]
impl gridrules_core::rules::Audit for SameGame {
    fn check_state(&self, state: &State) -> Result<(), &'static str> {
        (State::at_rest(state.bytes.clone(), Tally::default()).bytes == state.bytes)
            .then_some(())
            .ok_or("a piece can move")
    }
}
