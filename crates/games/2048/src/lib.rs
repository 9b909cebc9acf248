//! 2048 on any rectangle. `docs/2048.md` states the rules.

mod expectimax;
mod four;
#[cfg(feature = "levels")]
mod level;
mod odds;
#[cfg(test)]
mod tests;
mod turn;

use gridrules_core::byte_board::Spelling;
use gridrules_core::cpu::{Bmi, tuned};
use gridrules_core::error::{Error, Result};
use gridrules_core::functions::{exponent_of, slide_tiles, value_of};
use gridrules_core::grid::{Bytes, Cell, Direction};
use gridrules_core::notation::Rows;
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{
    End, Evaluation, Facts, Goal, GoalKind, GoalsLeft, Help, History, Illegal, Input, Medals, Outcome, Playtesting,
    Reason, Rng, Rules, Silent, Sink, Standing, Status, TakesHelp, Tally, Timed, View,
};
use gridrules_core::work::Work;
use odds::Odds;
use serde::{Deserialize, Serialize};
use smallvec::smallvec;

#[cfg(feature = "levels")]
pub static GAME: gridrules_spec::Entry = gridrules_spec::Entry::of::<level::Spec>();

#[cfg(test)]
gridrules_testing::test_games!(level::Spec);

/// The game as its player knows it.
pub struct Player;

impl PackedGame for Player {
    const NAME: &'static str = "2048";
    const REVISION: u32 = 2;

    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output> {
        visitor.visit(pack::decode::<Twenty48>(rules)?)
    }
}

/// A move is a place in this list.
const DIRECTIONS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
const NAMES: [&str; 4] = ["left", "right", "up", "down"];
const SPELLING: Spelling = Spelling { kind: exponent_of, name: value_of, has_walls: true, has_wilds: false };

/// One of the `legal` moves, each as likely as the next.
///
/// The top two bits name a direction, and only if that is illegal do the others choose. So a processor can start the
/// slide before it knows what is legal.
#[inline(always)]
fn draw_move(bits: u32, legal: u8) -> Option<u8> {
    let (first, place) = ((bits >> 30) as u8, Rng::scale(bits << 2, legal.count_ones()));
    let without_lowest = |ways: u8, round| if round < place { ways & ways.wrapping_sub(1) } else { ways };
    let other = (0..3).fold(legal, without_lowest).trailing_zeros() as u8;
    (legal != 0).then_some(if legal >> first & 1 != 0 { first } else { other })
}

/// The rules of one level. Tiles are exponents throughout.
#[derive(Serialize, Deserialize)]
struct Twenty48 {
    layout: Bytes,
    /// How many tiles the deal adds.
    start: u32,
    /// The tiles that spawn, with the last repeated.
    spawned: [u8; 4],
    spawned_count: usize,
    odds: Odds,
    target: u8,
    stop_at_target: bool,
    /// False where a test wants the general board, and in a player, which would wait for the table of slides.
    #[serde(skip)]
    may_tune: bool,
    #[serde(with = "pack::end")]
    end: End,
    #[serde(with = "pack::medals")]
    medals: Medals,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would put usual boards on the heap")]
enum Tiles {
    Four(four::Four),
    Any(Bytes),
}

#[derive(Clone)]
struct State {
    tiles: Tiles,
    /// A bit for each legal move.
    legal: u8,
    has_reached_target: bool,
    odds: Odds,
    tally: Tally,
}

impl State {
    fn bytes(&self) -> Bytes {
        match &self.tiles {
            Tiles::Four(four) => four.tiles(),
            Tiles::Any(bytes) => bytes.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    board: Rows,
    reached: bool,
    odds: Odds,
    tally: Tally,
}

impl Rules for Twenty48 {
    type State = State;
    type Move = u8;
    type Snapshot = Snapshot;

    fn start(&self, rng: &mut Rng, _: &mut Work) -> Result<State> {
        let (mut tiles, odds) = (self.layout.clone(), self.odds);
        for tile in tiles.cells.iter_mut().filter(|tile| **tile == Bytes::DEALT) {
            *tile = self.draw(odds, rng).0;
        }
        for _ in 0..self.start {
            self.spawn(&mut tiles, odds, rng, &mut Silent::default());
        }
        Ok(self.state_of(tiles, false, odds, self.end.start()))
    }

    fn moves(&self, state: &State, out: &mut Vec<u8>) {
        out.extend((0..4).filter(|way| state.legal >> way & 1 != 0));
    }

    #[inline(always)]
    fn random_move(&self, state: &State, rng: &mut Rng) -> Option<u8> {
        draw_move(rng.bits(), state.legal)
    }

    fn check(&self, state: &State, way: u8) -> Result<(), Illegal> {
        let refusal = Illegal { reason: "no_change", message: "no tile can slide or merge that way" };
        if state.legal >> way & 1 != 0 { Ok(()) } else { Err(refusal) }
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, way: u8, rng: &mut Rng, events: &mut impl Sink) {
        self.play(state, way.into(), rng, events);
    }

    #[inline(always)]
    fn outcome(&self, state: &State, _: &History<u8>) -> Option<Outcome> {
        let goals_met = Some(state.has_reached_target & self.stop_at_target);
        let outcome = self
            .end
            .outcome(&state.tally, Facts::default().with_goals_met(goals_met).with_no_moves(state.legal == 0))?;
        let is_won = state.has_reached_target && outcome.reason != Reason::Quit;
        Some(if is_won { Outcome::new(Standing::Win, outcome.reason) } else { outcome })
    }

    fn status(&self, state: &State) -> Status {
        state.tally.status(&self.medals)
    }

    fn view(&self, state: &State) -> View {
        let (kind, left) = (Some(value_of(self.target)), (!state.has_reached_target).into());
        let goals = vec![Goal::new(GoalKind::Reach, left, 1).with_kind(kind)];
        View::with_plain_pieces(state.bytes().board(value_of))
            .with_input(Input::Slide)
            .with_goals(goals)
            .with_targets(&self.end, &self.medals)
    }

    fn read_move(&self, _: &State, text: &str) -> Result<u8> {
        let way = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        way.map(|way| way as u8)
            .ok_or_else(|| Error::illegal("unreadable", "it is not a move; write left, right, up or down"))
    }

    fn write_move(&self, way: u8) -> String {
        NAMES[usize::from(way)].into()
    }

    fn move_cells(&self, _: &State, _: u8) -> Vec<Cell> {
        Vec::new()
    }

    fn snapshot(&self, state: &State) -> Snapshot {
        let board = SPELLING.write(&state.bytes());
        Snapshot { board, reached: state.has_reached_target, odds: state.odds, tally: state.tally.clone() }
    }

    fn restore(&self, Snapshot { board, reached, odds, tally }: Snapshot) -> Result<State> {
        Ok(self.state_of(SPELLING.read_saved(&board, &self.layout)?, reached, odds, tally))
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

impl Timed for Twenty48 {
    #[inline(always)]
    fn advance(&self, state: &mut State, ms: u64, _: &mut Rng, _: &mut impl Sink) -> u64 {
        state.tally.advance(ms)
    }
}

impl TakesHelp for Twenty48 {
    fn help(&self, state: &mut State, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        if let Help::Grant(grant) = help {
            grant.refuse_bombs_reshuffles_and_ease()?;
            state.tally.grant(grant)?;
            state.odds =
                grant.weights.as_ref().map_or(Ok(state.odds), |weights| Odds::new(weights, self.spawned_count))?;
        }
        let mut tiles = state.bytes();
        SPELLING.rearrange(&mut tiles, help, rng, events)?;
        if tiles.select(Bytes::is_piece).next().is_none() {
            return Err(Error::illegal("no_effect", "a board with no tile has no move; leave at least one"));
        }
        self.adopt(state, tiles, events);
        Ok(())
    }
}

impl Evaluation for Twenty48 {
    /// Likes empty cells, and dislikes large steps between neighbours, which keeps the large tiles together.
    fn score_move(&self, state: &State, way: u8, _: &mut Rng, _: &mut Work) -> i64 {
        let mut tiles = state.bytes();
        let score = slide_tiles(&mut tiles, DIRECTIONS[usize::from(way)], |_| {});
        let step =
            |a: u8, b: u8| if a == Bytes::WALL || b == Bytes::WALL { 0 } else { value_of(a).abs_diff(value_of(b)) };
        let steps =
            (0..tiles.cells.len()).flat_map(|a| tiles.neighbours(a).filter(move |&b| b > a).map(move |b| (a, b)));
        let roughness = steps.fold(0_u64, |sum, (a, b)| sum.saturating_add(step(tiles[a], tiles[b])));
        (2 * score).min(1 << 62) as i64 + 16 * tiles.select(|tile| tile == Bytes::EMPTY).count() as i64
            - roughness.min(1 << 62) as i64
    }

    fn plan(&self, state: &State) -> Option<Vec<u8>> {
        Some(self.expectimax(state).into_iter().collect())
    }
}

impl Playtesting for Twenty48 {
    fn fast_rollout(&self, state: &mut State, rng: &mut Rng, bot_rng: &mut Rng, most: u64) -> u64 {
        match Bmi::find() {
            Some(bmi) => tuned(
                #[inline(always)]
                || self.play_randomly(state, [rng, bot_rng], most, Some(bmi)),
            ),
            None => self.play_randomly(state, [rng, bot_rng], most, None),
        }
    }

    fn goals_left(&self, state: &State) -> GoalsLeft {
        smallvec![(!state.has_reached_target).into()]
    }

    #[inline(always)]
    fn has_won(&self, state: &State) -> bool {
        state.has_reached_target
    }
}

#[cfg(test)]
impl gridrules_core::rules::Audit for Twenty48 {
    fn check_state(&self, state: &State) -> Result<(), &'static str> {
        tests::audit(state)
    }
}
