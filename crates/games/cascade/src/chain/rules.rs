//! The board's rules, with paths for moves.

use super::Drawn;
use super::path::Path;
use super::search::{self, MAX_LISTED};
use super::trail::{Field, Trail};
use crate::Cascade;
use crate::bots::Weights;
use crate::moves::Move;
use crate::snapshot::Snapshot;
use crate::state::State;
use crate::turn::Turn;
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Bits, Cell, Mask};
use gridrules_core::notation;
use gridrules_core::rules::{
    Evaluation, EventKind, GivenMove, GoalsLeft, Help, History, Illegal, Input, Outcome, Playtesting, Rng, Rules,
    Silent, Sink, Status, TakesHelp, Timed, View, refuse,
};
use gridrules_core::work::Work;

/// The chance in 100 that a person notices a chain, and what each of its pieces adds.
const NOTICE_CHAIN: u32 = 15;
const NOTICE_PIECE: u32 = 6;

/// The rules of one level. The board's `tapped` has the least length of a chain, and the axes that it goes along.
pub(super) struct Chain<B: Bits> {
    board: Cascade<B>,
}

impl<B: Bits> Chain<B> {
    pub fn new(mut board: Cascade<B>) -> Self {
        board.find_chains = Some(search::find_chains);
        Self { board }
    }

    pub fn weights(&self) -> &Weights {
        self.board.weights(self)
    }

    fn field<'a>(&'a self, state: &'a State<B>) -> Field<'a, B> {
        Field::new(&self.board, state)
    }

    /// What a legal move clears, unless it is a tap.
    fn drawn(&self, state: &State<B>, path: &Path) -> Option<Drawn<B>> {
        self.field(state).follow(path).ok().filter(|_| path.steps() > 0).map(Trail::drawn)
    }

    /// [`Rules::check`], were no move given.
    fn check_path(&self, state: &State<B>, path: &Path) -> Result<(), Illegal> {
        if path.steps() == 0 && state.taps.contains(path.start()) {
            return Ok(());
        }
        self.field(state).follow(path)?.check_end()
    }

    /// The move that the level gives now, unless it is not legal on this board.
    fn given(&self, state: &State<B>) -> Option<Path> {
        let indices = self.board.first_moves.get(state.tally.moves as usize)?;
        let cells: Vec<Cell> = indices.iter().map(|&index| self.board.layout().cell(index)).collect();
        Path::through(&self.board, &cells).ok().filter(|path| self.check_path(state, path).is_ok())
    }

    /// Lists the moves from some cells. Returns whether those are all.
    fn list(&self, state: &State<B>, starts: &Mask<B>, out: &mut Vec<Path>) -> bool {
        if let Some(given) = self.given(state) {
            out.extend(starts.contains(given.start()).then_some(given));
            return true;
        }
        let (field, before) = (self.field(state), out.len());
        let is_whole = field.list(starts, out);
        if !is_whole && out.len() == before {
            out.extend(field.any_move().filter(|path| starts.contains(path.start())));
        }
        is_whole
    }
}

impl<B: Bits> Rules for Chain<B> {
    type State = State<B>;
    type Move = Path;
    type Snapshot = Snapshot;

    fn start(&self, rng: &mut Rng, work: &mut Work) -> Result<State<B>> {
        self.board.start(rng, work)
    }

    fn moves(&self, state: &State<B>, out: &mut Vec<Path>) {
        self.list(state, &self.board.geometry().cells, out);
    }

    fn all_moves(&self, state: &State<B>, from: Option<Cell>, out: &mut Vec<Path>) -> Result<()> {
        let geometry = self.board.geometry();
        let starts = from.map_or(geometry.cells.clone(), |cell| geometry.index(cell).into_iter().collect());
        if self.list(state, &starts, out) {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the board has more than {MAX_LISTED} chains, or finding them is past the limit on work; ask for the \
             shortest from one cell with \"from\", for a hint, or for the preview of a chain"
        )))
    }

    fn random_move(&self, state: &State<B>, rng: &mut Rng) -> Option<Path> {
        self.given(state).or_else(|| self.field(state).random_move(rng))
    }

    fn check(&self, state: &State<B>, path: Path) -> Result<(), Illegal> {
        if self.given(state).is_some_and(|given| given != path) {
            return refuse("not_given", "the level asks for another move now; play the view's given_move");
        }
        self.check_path(state, &path)
    }

    fn apply(&self, state: &mut State<B>, path: Path, rng: &mut Rng, events: &mut impl Sink) {
        let Some(drawn) = self.drawn(state, &path) else {
            return self.board.apply(state, Move::tap(path.start()), rng, events);
        };
        events.show(|| EventKind::link(path.cells(self.board.geometry())));
        Turn::new(&self.board, state, rng, events).play_chain(&drawn);
    }

    fn outcome(&self, state: &State<B>, _: &History<Path>) -> Option<Outcome> {
        self.board.ending(state)
    }

    fn status(&self, state: &State<B>) -> Status {
        self.board.status(state)
    }

    fn view(&self, state: &State<B>) -> View {
        let given = |path| GivenMove::new(self.write_move(path).into(), self.move_cells(state, path));
        let view = self.board.view(state).with_input(Input::Path);
        // What a chain makes depends on the path, so only a preview can tell.
        view.with_makers(Vec::new()).with_given_move(self.given(state).map(given))
    }

    fn conceal(&self, state: &mut State<B>, rng: &mut Rng) {
        self.board.conceal(state, rng);
    }

    fn why_stopped(&self, state: &State<B>) -> Option<Error> {
        self.board.why_stopped(state)
    }

    fn read_move(&self, _: &State<B>, text: &str) -> Result<Path> {
        Path::read(&self.board, text)
    }

    fn write_move(&self, path: Path) -> String {
        notation::write_path(&path.cells(self.board.geometry()))
    }

    fn move_cells(&self, _: &State<B>, path: Path) -> Vec<Cell> {
        path.cells(self.board.geometry())
    }

    fn snapshot(&self, state: &State<B>) -> Snapshot {
        self.board.snapshot(state)
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State<B>> {
        self.board.restore(snapshot)
    }

    #[cfg(feature = "levels")]
    fn warnings(&self) -> Vec<String> {
        self.board.find_warnings(self)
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

    #[cfg(test)]
    fn audit(&self) -> Option<&impl gridrules_core::rules::Audit<Self>> {
        Some(self)
    }
}

impl<B: Bits> Timed for Chain<B> {
    fn advance(&self, state: &mut State<B>, ms: u64, rng: &mut Rng, events: &mut impl Sink) -> u64 {
        self.board.advance(state, ms, rng, events)
    }
}

impl<B: Bits> TakesHelp for Chain<B> {
    fn help(&self, state: &mut State<B>, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        self.board.help(state, help, rng, events)
    }
}

impl<B: Bits> Evaluation for Chain<B> {
    fn choices(&self, state: &State<B>, out: &mut Vec<Path>) {
        if let Some(given) = self.given(state) {
            return out.push(given);
        }
        let field = self.field(state);
        field.choices(self.most_scored(), out);
        if out.is_empty() {
            out.extend(field.any_move());
        }
    }

    fn score_move(&self, state: &State<B>, path: Path, rng: &mut Rng, work: &mut Work) -> i64 {
        let Some(drawn) = self.drawn(state, &path) else {
            return self.board.foresee(self.weights(), state, Move::tap(path.start()), rng, work);
        };
        let mut after = state.clone();
        Silent::run(work, |events| {
            let mut turn = Turn::new(&self.board, &mut after, rng, events);
            turn.imagine_chain(&drawn);
            turn.imagine_end_of_move(self.weights().is_subtle);
        });
        self.evaluate(&after)
    }

    fn evaluate(&self, state: &State<B>) -> i64 {
        self.board.prospects(self.weights(), state)
    }

    fn chance_to_notice(&self, state: &State<B>, path: Path, last: Option<Path>) -> u32 {
        let Some(drawn) = self.drawn(state, &path) else {
            return self.board.chance_to_notice(state, Move::tap(path.start()), None);
        };
        // A loop stands out, and shows in all the pieces that it takes.
        let chance = NOTICE_CHAIN + NOTICE_PIECE * drawn.cells.count().min(10);
        self.board.notice_cells(state, &drawn.path, chance, last.map(|last| last.start()))
    }

    fn most_scored(&self) -> usize {
        self.board.most_scored()
    }
}

impl<B: Bits> Playtesting for Chain<B> {
    #[cfg(feature = "python")]
    fn sketch(&self, state: &State<B>, canvas: &mut dyn gridrules_core::rules::Canvas) -> bool {
        self.board.sketch(state, canvas)
    }

    #[cfg(feature = "python")]
    fn elements(&self) -> Vec<String> {
        self.board.elements()
    }

    #[cfg(feature = "python")]
    fn begins_move(&self, state: &State<B>, cells: &[Cell]) -> bool {
        if let Some(given) = self.given(state) {
            return self.move_cells(state, given).starts_with(cells);
        }
        let Ok(path) = Path::through(&self.board, cells) else { return false };
        let completes = |mut trail: Trail<B>| trail.complete(&mut { Work::MOVE }, &mut search::kind_first);
        self.check_path(state, &path).is_ok() || self.field(state).follow(&path).is_ok_and(completes)
    }

    fn wins_by_rule(&self) -> bool {
        self.board.wins_by_rule()
    }

    fn goals_left(&self, state: &State<B>) -> GoalsLeft {
        self.board.goals_left(state)
    }

    fn uncleared(&self, state: &State<B>, each: impl FnMut(Cell)) {
        self.board.uncleared(state, each);
    }
}

#[cfg(test)]
impl<B: Bits> gridrules_core::rules::Audit for Chain<B> {
    fn check_state(&self, state: &State<B>) -> Result<(), &'static str> {
        self.board.check_state(state)
    }

    fn disturb_hidden(&self, state: &mut State<B>, rng: &mut Rng) {
        self.board.disturb_hidden(state, rng);
    }
}
