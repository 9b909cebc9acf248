//! Merge games: `cats`, `town` and `drop`. `docs/merge.md` states the rules.

#[cfg(feature = "levels")]
mod level;
mod settings;
#[cfg(test)]
mod tests;
mod turn;
mod yard;

use gridrules_core::byte_board::read_tap;
use gridrules_core::error::{Error, Result, within};
use gridrules_core::grid::{Bytes, Cell, Direction};
use gridrules_core::notation::Rows;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{
    End, Evaluation, Facts, Hand, Help, History, Illegal, Input, Medals, Outcome, Reason, Rng, Rules, Silent, Sink,
    Standing, Status, TakesHelp, Tally, Timed, View, running_totals, weights_of,
};
use gridrules_core::work::Work;
use serde::{Deserialize, Serialize};
use settings::{Arrivals, Preset, Scoring};
use smallvec::SmallVec;
use std::sync::Arc;
use turn::Turn;
use yard::Yard;

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

#[cfg(test)]
gridrules_testing::test_games!(level::Spec);

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "merge";
    const REVISION: u32 = 2;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        visitor.visit(pack::decode::<Merge>(rules)?)
    }
}

/// The move that exchanges the next piece with the stashed one. Any other is the offset of a cell.
const STASH: u16 = u16::MAX;

/// The rules of one level. A piece's kind is its level.
#[derive(Serialize, Deserialize)]
struct Merge {
    preset: Preset,
    layout: Bytes,
    /// How many pieces the deal adds.
    start: u32,
    totals: Arc<[u32]>,
    wild: u32,
    queue: Vec<u8>,
    min: usize,
    has_stash: bool,
    arrivals: Option<Arrivals>,
    #[serde(with = "pack::end")]
    end: End,
    #[serde(with = "pack::medals")]
    medals: Medals,
    scoring: Scoring,
}

#[derive(Clone)]
struct State {
    yard: Yard,
    next: u8,
    /// [`Bytes::EMPTY`] for none.
    stash: u8,
    /// The stash serves once for each placed piece, so that a game cannot go on for ever on it.
    has_stashed: bool,
    /// How much of the level's queue is used.
    queued: u16,
    since_arrival_ms: u32,
    /// The running weights of the levels, once a grant has changed them.
    totals: Option<Arc<[u32]>>,
    tally: Tally,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    board: Rows,
    next: String,
    stash: String,
    stashed: bool,
    queued: u16,
    since_arrival_ms: u32,
    weights: Option<Vec<u32>>,
    tally: Tally,
}

impl Merge {
    fn ending(&self, state: &State) -> Option<Outcome> {
        self.end.outcome(&state.tally, Facts::default().with_room(Some(state.yard.room())))
    }

    /// The points of the smallest merge, by which bots weigh room against score.
    fn unit(&self) -> i64 {
        self.scoring.points(1, 1, 0).max(1) as i64
    }

    fn totals_of(&self, weights: &[u32]) -> Result<Arc<[u32]>> {
        within("the length of weights", weights.len(), 1..=Bytes::HIGHEST_KIND.into())?;
        Ok(running_totals(weights, 1)?.into())
    }

    /// Whether a piece that is put on a cell would rest there.
    fn is_landing(yard: &Yard, offset: usize) -> bool {
        yard.cells.get(offset + yard.cols).is_none_or(|&below| below != Bytes::EMPTY)
    }

    fn each_move(&self, state: &State) -> impl Iterator<Item = u16> {
        // Each group is measured once, and not again from each of its cells.
        let mut can_merge: SmallVec<[Option<bool>; 256]> = SmallVec::new();
        if self.min > 2 {
            can_merge.resize(state.yard.cells.len(), None);
        }
        let cells = (0..state.yard.cells.len() as u16).chain([STASH]);
        cells.filter(move |&mv| {
            let offset = usize::from(mv);
            if self.preset != Preset::Cats || offset >= can_merge.len() || !Bytes::is_piece(state.yard[offset]) {
                return self.check(state, mv).is_ok();
            }
            if can_merge[offset].is_none() {
                let group = state.yard.group(offset, |byte| byte == state.yard[offset]);
                group.iter().for_each(|&member| can_merge[usize::from(member)] = Some(group.len() >= self.min));
            }
            can_merge[offset] == Some(true)
        })
    }
}

impl Rules for Merge {
    type State = State;
    type Move = u16;
    type Snapshot = Snapshot;

    fn start(&self, rng: &mut Rng, work: &mut Work) -> Result<State> {
        let (yard, tally) = (Yard::new(self.layout.clone()), self.end.start());
        let mut state = State {
            yard,
            next: 0,
            stash: Bytes::EMPTY,
            has_stashed: false,
            queued: 0,
            since_arrival_ms: 0,
            totals: None,
            tally,
        };
        Silent::run(work, |events| Turn { rules: self, state: &mut state, rng, events }.deal());
        Ok(state)
    }

    fn moves(&self, state: &State, out: &mut Vec<u16>) {
        out.extend(self.each_move(state));
    }

    /// Most cells are moves, so it first draws cells until one is.
    fn random_move(&self, state: &State, rng: &mut Rng) -> Option<u16> {
        let cells = state.yard.cells.len();
        let drawn = (0..8)
            .map(|_| rng.index(cells + 1))
            .map(|at| if at == cells { STASH } else { at as u16 })
            .find(|&mv| self.check(state, mv).is_ok());
        drawn.or_else(|| self.each_move(state).nth(rng.index(self.each_move(state).count().max(1))))
    }

    #[inline]
    fn check(&self, state: &State, mv: u16) -> Result<(), Illegal> {
        let (yard, offset) = (&state.yard, usize::from(mv));
        let can_merge = || {
            yard.pairs_at(offset) > 0
                && (self.min == 2 || yard.group(offset, |byte| byte == yard[offset]).len() >= self.min)
        };
        let (reason, message) = match (yard.cells.get(offset).copied(), self.preset) {
            (None, _) if !self.has_stash => ("no_stash", "this level has no stash"),
            (None, _) if state.has_stashed => ("stashed", "the stash has been used; place a piece first"),
            (None, _) if state.stash == state.next => ("no_effect", "the stash holds the same piece"),
            (Some(Bytes::EMPTY), Preset::Drop) if !Self::is_landing(yard, offset) => {
                ("in_the_air", "a piece would fall from there; name the lowest empty cell of the column")
            }
            (None | Some(Bytes::EMPTY), _) => return Ok(()),
            (Some(_), Preset::Cats) if can_merge() => return Ok(()),
            (Some(_), Preset::Cats) => ("no_merge", "the piece has too few equal neighbours to merge"),
            (Some(_), _) => ("occupied", "the cell is taken; pick an empty one"),
        };
        Err(Illegal { reason, message })
    }

    fn apply(&self, state: &mut State, mv: u16, rng: &mut Rng, events: &mut impl Sink) {
        Turn { rules: self, state, rng, events }.play(mv);
    }

    fn outcome(&self, state: &State, _: &History<u16>) -> Option<Outcome> {
        self.ending(state)
    }

    fn status(&self, state: &State) -> Status {
        state.tally.status(&self.medals)
    }

    fn hand(&self, state: &State) -> Option<Hand> {
        let stash = (state.stash != Bytes::EMPTY).then(|| self.preset.spelling().look(state.stash));
        Some(Hand::default().with_next(vec![self.preset.spelling().look(state.next)]).with_stash(stash))
    }

    fn view(&self, state: &State) -> View {
        let gravity = (self.preset == Preset::Drop).then_some(Direction::Down);
        View::with_plain_pieces(state.yard.board(u64::from))
            .with_input(Input::Tap)
            .with_gravity(gravity)
            .with_targets(&self.end, &self.medals)
    }

    fn conceal(&self, state: &mut State, _: &mut Rng) {
        state.queued = u16::MAX;
    }

    fn read_move(&self, _: &State, text: &str) -> Result<u16> {
        if text.trim().eq_ignore_ascii_case("stash") { Ok(STASH) } else { read_tap(&self.layout, text) }
    }

    fn write_move(&self, mv: u16) -> String {
        if mv == STASH { "stash".into() } else { self.layout.cell(mv.into()).to_string() }
    }

    fn move_cells(&self, _: &State, mv: u16) -> Vec<Cell> {
        (mv != STASH).then(|| self.layout.cell(mv.into())).into_iter().collect()
    }

    /// In `drop`, any cell of a column leads to the move in it.
    fn starts_at(&self, state: &State, mv: u16, cell: Cell) -> bool {
        self.move_cells(state, mv).iter().any(|&own| own == cell || self.preset == Preset::Drop && own.col == cell.col)
    }

    fn snapshot(&self, state: &State) -> Snapshot {
        let word = |byte: u8| if byte == Bytes::WILD { "*".into() } else { byte.to_string() };
        Snapshot {
            board: self.preset.spelling().write(&state.yard),
            next: word(state.next),
            stash: word(state.stash),
            stashed: state.has_stashed,
            queued: state.queued,
            since_arrival_ms: state.since_arrival_ms,
            weights: state.totals.as_deref().map(weights_of),
            tally: state.tally.clone(),
        }
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State> {
        let next = Some(self.preset.spelling().read(&snapshot.next)?).filter(|&next| next != Bytes::EMPTY);
        Ok(State {
            yard: Yard::new(self.preset.spelling().read_saved(&snapshot.board, &self.layout)?),
            next: next.ok_or_else(|| Error::save("next must be a piece"))?,
            stash: self.preset.spelling().read(&snapshot.stash)?,
            has_stashed: snapshot.stashed,
            queued: snapshot.queued,
            since_arrival_ms: snapshot.since_arrival_ms,
            totals: snapshot.weights.map(|weights| self.totals_of(&weights)).transpose()?,
            tally: snapshot.tally,
        })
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

impl Timed for Merge {
    fn advance(&self, state: &mut State, ms: u64, rng: &mut Rng, events: &mut impl Sink) -> u64 {
        Turn { rules: self, state, rng, events }.advance(ms)
    }

    fn lose_time(&self, state: &mut State, ms: u64) {
        state.tally.advance(ms);
    }
}

impl TakesHelp for Merge {
    fn help(&self, state: &mut State, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        if let Help::Grant(grant) = help {
            grant.refuse_bombs_reshuffles_and_ease()?;
            state.tally.grant(grant)?;
            state.totals =
                grant.weights.as_deref().map(|weights| self.totals_of(weights)).transpose()?.or(state.totals.take());
        }
        state.yard.rework(|bytes| self.preset.spelling().rearrange(bytes, help, rng, events))?;
        Turn { rules: self, state, rng, events }.settle(None);
        Ok(())
    }
}

impl Evaluation for Merge {
    fn score_move(&self, state: &State, mv: u16, rng: &mut Rng, work: &mut Work) -> i64 {
        work.spend(state.yard.cells.len() as u64 / 2);
        let mut after = state.clone();
        Silent::run(work, |events| self.apply(&mut after, mv, rng, events));
        // The stash changes nothing on the board, so it is as good as a placement that starts no pair.
        self.evaluate(&after) - 6 * self.unit() * i64::from(mv == STASH)
    }

    fn evaluate(&self, state: &State) -> i64 {
        let (score, room) = (state.tally.score.min(1 << 48) as i64, state.yard.room());
        score
            + match self.ending(state).map(|outcome| (outcome.result, outcome.reason)) {
                Some((Standing::Win, _)) => 1 << 50,
                Some((_, Reason::NoVacancy | Reason::NoMerge)) => -(1 << 50),
                Some(_) => 0,
                None => self.unit() * (6 * i64::from(room.empty) + 2 * i64::from(room.pairs)),
            }
    }

    fn most_scored(&self) -> usize {
        ((1 << 22) / self.layout.cells.len()).max(64)
    }
}

#[cfg(test)]
impl gridrules_core::rules::Audit for Merge {
    fn check_state(&self, state: &State) -> Result<(), &'static str> {
        tests::audit(self, state)
    }

    fn disturb_hidden(&self, state: &mut State, _: &mut Rng) {
        state.queued = 0;
    }
}
