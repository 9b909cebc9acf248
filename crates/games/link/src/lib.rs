//! Link pairs (连连看, Shisen-Sho, Onet). `docs/link.md` states the rules.

mod deal;
mod ease;
#[cfg(feature = "levels")]
mod element_spec;
mod elements;
mod foresight;
mod help;
mod hiding;
mod kinds;
#[cfg(feature = "levels")]
mod level;
mod looking;
mod overlay;
mod racing;
mod scoring;
#[cfg(feature = "levels")]
mod sketch;
mod snapshot;
mod solve;
mod stuck;
#[cfg(test)]
mod tests;
mod turn;
mod words;

use elements::{Marks, Mechanics};
use gridrules_core::error::{Error, Result};
use gridrules_core::functions::links::{Difficulty, Field, Line, Pair, Pairs, Proof, Shift, Spot, WALL, check_listed};
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::notation;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{
    End, Evaluation, Facts, Goal, GoalKind, GoalsLeft, Help, History, Illegal, Input, Medals, Outcome, Piece,
    PlacedPiece, Playtesting, Rng, Rules, Silent, Sink, Solution, Solvability, Solver, Status, TakesHelp, Tally, Timed,
    View, refuse,
};
use gridrules_core::work::Work;
use kinds::Classes;
use overlay::{Overlay, Trial};
use scoring::Scoring;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use turn::Turn;

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

#[cfg(test)]
gridrules_testing::test_games!(level::Spec);

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "link";
    const REVISION: u32 = 2;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        visitor.visit(pack::decode::<Link<u32>>(rules)?)
    }
}

/// The rules of one level.
#[derive(Serialize, Deserialize)]
struct Link<L> {
    /// The board as the level writes it, in classes and without its blockers.
    layout: Field<L>,
    /// The kinds that it writes, row by row.
    written: Vec<u8>,
    /// The elements that it writes, row by row; none in a level that defines none.
    marks: Vec<Marks>,
    mechanics: Mechanics,
    /// Whether any tile is left to the deal. If none is, the board may be one that cannot be cleared.
    is_dealt: bool,
    kinds: u8,
    classes: Classes,
    difficulty: Difficulty,
    reshuffles: Option<u32>,
    #[serde(with = "pack::end")]
    end: End,
    #[serde(with = "pack::medals")]
    medals: Medals,
    scoring: Scoring,
}

#[derive(Clone)]
struct State<L: Line> {
    /// The class of each tile.
    field: Field<L>,
    /// The kind of each tile, row by row.
    faces: SmallVec<[u8; 256]>,
    overlay: Overlay,
    /// Whether the lines are at rest under the gravity.
    is_settled: bool,
    /// Moves that clear the board. It is empty once the player has left them.
    proof: Proof,
    tally: Tally,
    /// Pairs in the running combo, and how long it has left.
    combo: u32,
    combo_left_ms: u32,
    reshuffles_left: Option<u32>,
    /// No pair links, and no reshuffle could mend that.
    dead: bool,
    /// How much deals and reshuffles favour the player, from -100 to 100.
    ease: i8,
}

impl<L: Line> State<L> {
    fn pairs(&self, work: &mut Work) -> Pairs {
        self.field.pairs_among(|tile| self.overlay.can_pick(tile), work)
    }

    fn has_pair(&self, work: &mut Work) -> bool {
        self.field.first_pair(|tile| self.overlay.can_pick(tile), work).is_some()
    }

    /// Refuses a cell that has a cover or a blocker.
    fn check_free(&self, spot: Spot) -> Result<(), Illegal> {
        if self.overlay.can_pick(spot) {
            Ok(())
        } else if self.field.has_tile(spot) {
            refuse("covered", "a tile is under a cover; pick it when that is gone")
        } else {
            refuse("blocker", "a cell holds a blocker, which pairs with nothing; pick two tiles")
        }
    }

    /// The lowest countdown in time.
    fn soonest_ms(&self, mechanics: &Mechanics) -> Option<u32> {
        self.overlay.marked().filter_map(|(_, marks)| mechanics.countdown_ms(marks)).min()
    }

    /// Runs the level's clock and that of the combo, and returns how much time passed.
    fn run_clocks(&mut self, ms: u64) -> u64 {
        let passed = self.tally.advance(ms);
        self.combo_left_ms = u64::from(self.combo_left_ms).saturating_sub(passed) as u32;
        if self.combo_left_ms == 0 {
            self.combo = 0;
        }
        passed
    }
}

impl<L: Line> Link<L> {
    /// Whether a free path stays free and nothing presses, so that the pairs of a proof may go in any order.
    fn takes_any_order(&self) -> bool {
        self.layout.terms.gravity == Shift::None && self.mechanics.is_plain()
    }

    /// Whether a slow player can lose.
    fn has_clock(&self) -> bool {
        self.end.time_ms.is_some() || self.mechanics.elements.iter().any(|element| element.countdown_ms.is_some())
    }

    fn trial(&self, state: &State<L>) -> Trial<'_> {
        Trial::new(&self.mechanics, &state.overlay)
    }

    fn piece_at(&self, state: &State<L>, spot: Spot) -> Piece {
        self.mechanics.piece(state.faces[self.layout.offset(spot)], state.overlay.get(spot))
    }

    /// Fills a cell with a tile, or with the kind 0 with a blocker or nothing.
    fn put(&self, state: &mut State<L>, spot: Spot, kind: u8, marks: Marks) {
        state.field.set(spot, if self.mechanics.is_blocker(marks) { WALL } else { self.classes.of(kind) });
        state.faces[self.layout.offset(spot)] = kind;
        state.overlay.set(spot, marks);
    }

    fn ending(&self, state: &State<L>) -> Option<Outcome> {
        let (goals_met, out_of_reshuffles) = (Some(state.field.tiles == 0), state.reshuffles_left == Some(0));
        self.end.outcome(
            &state.tally,
            Facts::default()
                .with_goals_met(goals_met)
                .with_bomb(state.overlay.has_run_out)
                .with_no_moves(state.dead)
                .with_out_of_reshuffles(out_of_reshuffles),
        )
    }

    fn opening_field(&self) -> Field<L> {
        let mut field = self.layout.clone();
        for (spot, &marks) in self.layout.spots().zip(&self.marks) {
            if self.mechanics.is_blocker(marks) {
                field.set(spot, WALL);
            }
        }
        field
    }

    fn opening(&self) -> State<L> {
        State {
            field: self.opening_field(),
            faces: SmallVec::from_slice(&self.written),
            overlay: Overlay::new(&self.marks, self.layout.size[1]),
            is_settled: false,
            proof: Proof::new(),
            tally: self.end.start(),
            combo: 0,
            combo_left_ms: 0,
            reshuffles_left: self.reshuffles,
            dead: false,
            ease: 0,
        }
    }

    fn doubt_about_written_board(&self) -> Option<String> {
        let mut work = Work::CHECK;
        let finding = match stuck::stuck_tile(self, &self.layout, &mut work) {
            Some(tile) => {
                format!(
                    "the written board cannot be cleared without a reshuffle: the tile at {} never links",
                    tile.cell()
                )
            }
            None => match solve::search(self, &self.opening(), solve::BUDGET, &mut work).verdict {
                Solvability::Solvable => return None,
                Solvability::Unsolvable => "the written board cannot be cleared without a reshuffle".into(),
                _ => "the search gave up before it knew whether the written board can be cleared; try `solve`".into(),
            },
        };
        Some(format!("{finding}; write \"?\" for some tiles to have them dealt"))
    }

    /// The spot of a cell that a move or a booster names.
    fn target(&self, cell: Cell) -> Result<Spot> {
        let [rows, cols] = self.layout.size;
        match self.layout.spot(cell) {
            None => Err(Error::illegal("off_board", cell.off_board(rows, cols))),
            Some(spot) if self.layout.get(spot) == WALL => {
                Err(Error::illegal("wall", format!("cell {cell} is a wall")))
            }
            Some(spot) => Ok(spot),
        }
    }
}

impl<L: Line> Rules for Link<L> {
    type State = State<L>;
    type Move = Pair;
    type Snapshot = snapshot::Snapshot;

    fn start(&self, rng: &mut Rng, work: &mut Work) -> Result<State<L>> {
        let mut state = self.opening();
        Silent::run(work, |events| Turn { rules: self, state: &mut state, rng, events }.deal())?;
        Ok(state)
    }

    fn moves(&self, state: &State<L>, out: &mut Vec<Pair>) {
        out.extend(state.pairs(&mut { Work::LIST }));
    }

    fn all_moves(&self, state: &State<L>, from: Option<Cell>, out: &mut Vec<Pair>) -> Result<()> {
        let State { field, overlay, .. } = state;
        let mut work = Work::LIST;
        match from.map(|cell| field.spot(cell)) {
            None => out.extend(state.pairs(&mut work)),
            Some(Some(spot)) if field.has_tile(spot) && overlay.can_pick(spot) => {
                field.each_in_sight(spot, &mut work, |other| {
                    if field.get(other) == field.get(spot) && overlay.can_pick(other) {
                        out.push([spot.min(other), spot.max(other)]);
                    }
                });
            }
            Some(_) => {}
        }
        check_listed(work, "ask for the moves of one cell, with \"from\"")
    }

    fn random_move(&self, state: &State<L>, rng: &mut Rng) -> Option<Pair> {
        rng.choose(&state.pairs(&mut { Work::CHOICE }))
    }

    fn check(&self, state: &State<L>, pair @ [a, b]: Pair) -> Result<(), Illegal> {
        // This comes first, so that a refusal tells nothing of a hidden tile.
        pair.iter().try_for_each(|&spot| state.check_free(spot))?;
        let field = &state.field;
        let (reason, message) = if a == b {
            ("same_tile", "a tile does not pair with itself; name two cells")
        } else if !field.has_tile(a) || !field.has_tile(b) {
            ("empty", "a cell is empty; pick two tiles")
        } else if field.get(a) != field.get(b) {
            ("different", "the tiles are different; pick two of a kind")
        } else if !field.links(pair, &mut { Work::UNLIMITED }) {
            ("no_path", "no free path with few enough turns joins the tiles")
        } else {
            return Ok(());
        };
        Err(Illegal { reason, message })
    }

    fn apply(&self, state: &mut State<L>, pair: Pair, rng: &mut Rng, events: &mut impl Sink) {
        Turn { rules: self, state, rng, events }.play(pair);
    }

    fn outcome(&self, state: &State<L>, _: &History<Pair>) -> Option<Outcome> {
        self.ending(state)
    }

    fn status(&self, state: &State<L>) -> Status {
        state.tally.status(&self.medals).with_reshuffles_left(state.reshuffles_left).with_combo(Some(state.combo))
    }

    fn view(&self, state: &State<L>) -> View {
        let field = &state.field;
        let [rows, cols] = field.size;
        let tile = |cell: Cell| {
            let spot = Spot::on(1, cell.row as usize, cell.col as usize);
            let marks = state.overlay.get(spot);
            if self.mechanics.is_blocker(marks) || self.mechanics.is_hidden(marks) {
                return Tile::Empty;
            }
            field.tile(cell, |_| state.faces[field.offset(spot)].into())
        };
        let mut view = View::of(Board::build(rows, cols, tile));
        let pieces = field.spots().filter(|&spot| field.has_tile(spot) || !state.overlay.can_pick(spot));
        view.pieces = pieces.map(|spot| PlacedPiece::new(spot.cell(), self.piece_at(state, spot))).collect();
        view.with_input(Input::Pair)
            .with_gravity(field.terms.gravity.direction())
            .with_goals(vec![Goal::new(GoalKind::Clear, field.tiles.into(), self.layout.tiles.into())])
            .with_targets(&self.end, &self.medals)
    }

    fn conceal(&self, state: &mut State<L>, rng: &mut Rng) {
        state.proof.clear();
        self.redraw_hidden(state, rng);
    }

    fn read_move(&self, _: &State<L>, text: &str) -> Result<Pair> {
        let (from, to) = notation::read_cells(text)?;
        Ok([self.target(from)?, self.target(to.unwrap_or(from))?])
    }

    fn write_move(&self, [a, b]: Pair) -> String {
        notation::write_cells(a.cell(), Some(b.cell()))
    }

    fn move_cells(&self, _: &State<L>, pair: Pair) -> Vec<Cell> {
        pair.map(Spot::cell).into()
    }

    fn snapshot(&self, state: &State<L>) -> Self::Snapshot {
        self.freeze(state)
    }

    fn restore(&self, snapshot: Self::Snapshot) -> Result<State<L>> {
        self.thaw(snapshot)
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.is_dealt {
            warnings.extend(self.doubt_about_written_board());
        }
        if self.end.score.is_none() && self.end.moves.is_some_and(|moves| moves < self.layout.tiles / 2) {
            warnings.push("end.moves is less than the number of pairs, so the board cannot be cleared".into());
        }
        for (element, id) in self.mechanics.elements.iter().zip(1..) {
            let name = &element.name;
            if let Some(ms @ ..1000) = element.countdown_ms {
                let meant = ms * 1000;
                warnings.push(format!(
                    "elements.{name}.countdown_ms is {ms}, which counts milliseconds; for {ms} seconds, write {meant}"
                ));
            }
            if element.gives_ms > 0 && self.end.time_ms.is_none() && self.marks.iter().any(|marks| marks.tile == id) {
                warnings.push(format!("elements.{name}.gives_ms does nothing with no time limit; set end.time_ms"));
            }
        }
        warnings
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

impl<L: Line> Timed for Link<L> {
    fn advance(&self, state: &mut State<L>, ms: u64, rng: &mut Rng, events: &mut impl Sink) -> u64 {
        Turn { rules: self, state, rng, events }.advance(ms)
    }

    fn lose_time(&self, state: &mut State<L>, ms: u64) {
        state.run_clocks(ms);
    }
}

impl<L: Line> TakesHelp for Link<L> {
    fn help(&self, state: &mut State<L>, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        Turn { rules: self, state, rng, events }.help(help)
    }
}

impl<L: Line> Evaluation for Link<L> {
    fn choices(&self, state: &State<L>, out: &mut Vec<Pair>) {
        out.extend(state.pairs(&mut Work::new(Work::CHOICE.left() / 4)));
    }

    fn score_move(&self, state: &State<L>, pair: Pair, _: &mut Rng, work: &mut Work) -> i64 {
        foresight::worth(self, state, pair, work)
    }

    fn chance_to_notice(&self, state: &State<L>, pair: Pair, last: Option<Pair>) -> u32 {
        looking::chance_to_notice(self, state, pair, last)
    }

    fn most_scored(&self) -> usize {
        ((1 << 18) / self.layout.search_cost()).max(2) as usize
    }

    fn plan(&self, state: &State<L>) -> Option<Vec<Pair>> {
        let has_hidden = self.hidden_tiles(state).next().is_some();
        let mut moves = if has_hidden || self.has_clock() || self.end.score.is_some() {
            racing::plan(self, state, has_hidden)
        } else {
            solve::search(self, state, solve::HINT_BUDGET, &mut { Work::CHOICE }).moves
        };
        // The later moves rest on a guess at the hidden tiles.
        if has_hidden {
            moves.truncate(1);
        }
        Some(moves)
    }

    fn advise(&self, state: &State<L>) -> Option<Pair> {
        let mut seen = state.clone();
        // The proof knows what is hidden, and a hint must not.
        if self.hidden_tiles(state).next().is_some() {
            self.conceal(&mut seen, &mut Rng::new(0));
        }
        solve::search(self, &seen, solve::HINT_BUDGET, &mut { Work::CHOICE }).moves.first().copied()
    }
}

impl<L: Line> Solver for Link<L> {
    fn solve(&self, state: &State<L>, budget: Option<u64>) -> Result<Solution<Pair>> {
        Ok(solve::solve(self, state, budget.unwrap_or(solve::BUDGET)))
    }

    fn risks(&self, state: &State<L>, playouts: Option<u32>, rng: &mut Rng) -> Result<Vec<(Pair, f64)>> {
        foresight::risks(self, state, playouts, rng)
    }
}

impl<L: Line> Playtesting for Link<L> {
    fn goals_left(&self, state: &State<L>) -> GoalsLeft {
        smallvec![state.field.tiles.into()]
    }

    fn time_to_find(&self, state: &State<L>, pair: Pair, usual_ms: u64, rng: &mut Rng) -> Option<u64> {
        self.has_clock().then(|| looking::time_to_find(state, pair, usual_ms, rng))
    }

    #[cfg(feature = "python")]
    fn elements(&self) -> Vec<String> {
        self.mechanics.elements.iter().map(|element| element.name.clone()).collect()
    }

    fn uncleared(&self, state: &State<L>, each: impl FnMut(Cell)) {
        state.field.occupied().map(Spot::cell).for_each(each);
    }
}

#[cfg(test)]
impl<L: Line> gridrules_core::rules::Audit for Link<L> {
    fn check_state(&self, state: &State<L>) -> Result<(), &'static str> {
        tests::audit(self, state)
    }

    fn disturb_hidden(&self, state: &mut State<L>, rng: &mut Rng) {
        state.proof.reverse();
        self.redraw_hidden(state, rng);
    }
}
