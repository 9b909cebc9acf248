//! A layered board where pieces match, fall and refill, with specials, elements and goals.
//!
//! Match-3 plays it by swaps, tap-to-blast by taps and chain by paths. A change to its rules raises the revision of all.

// A player reads no levels, so some of what the tables offer is left for the linker to drop.
#![cfg_attr(not(feature = "levels"), allow(dead_code))]

pub mod blast;
mod bots;
pub mod chain;
mod extra;
mod formula;
#[cfg(feature = "levels")]
mod level;
mod making;
pub mod match3;
mod moves;
mod own_moves;
mod packed;
mod piece;
mod snapshot;
mod state;
mod tables;
#[cfg(test)]
mod tests;
mod turn;
mod view;

use extra::Extra;
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::grid::{Bits, Cell, Geometry, Layout, Mask, Matcher};
use gridrules_core::notation;
use gridrules_core::pack;
use gridrules_core::rules::{
    End, Evaluation, Facts, GoalKind, GoalsLeft, Help, History, Illegal, Medals, Outcome, Playtesting, Rng, Rules,
    Silent, Sink, Standing, Status, TakesHelp, Tally, Timed, View,
};
use gridrules_core::work::Work;
use moves::Move;
use piece::{Body, Role};
use serde::{Deserialize, Serialize};
use state::State;
use tables::{Aim, ElementId, ElementSet, Points, Recipe, Routes, Script, Spawning, Specials, Target, Vocabulary};
use turn::Turn;

#[cfg(test)]
gridrules_testing::test_games!(level::Spec, blast::level::Spec, chain::level::Spec);

/// Whether this build may be given a level of match-3.
const HAS_SWAPS: bool = !cfg!(feature = "taps-only");

/// An item that a level hides under its ground.
#[derive(Serialize, Deserialize)]
struct Buried<B> {
    id: ElementId,
    cell: Cell,
    size: [u8; 2],
    cells: Mask<B>,
}

/// The rules of one level.
#[derive(Serialize, Deserialize)]
struct Cascade<B: Bits> {
    /// What matches by itself.
    matcher: Matcher<B>,
    /// Where the player taps groups, what makes one. Nothing matches by itself there.
    tapped: Option<Matcher<B>>,
    /// Where the player draws chains through such groups, what finds the moves.
    #[serde(skip)]
    find_chains: Option<chain::FindChains<B>>,
    /// For each axis of neighbours, the cells of each line along it.
    lines: Vec<Vec<Mask<B>>>,
    /// The routes for each gravity and each place of the window, from its top one down.
    scenes: Vec<Routes<B>>,
    first_scene: u16,
    script: Script,
    /// Whether its states need an [`Extra`].
    has_own_mechanics: bool,
    /// The bits of each move that the level gives.
    first_moves: Vec<Vec<usize>>,
    /// Whether the level has anything that leaves by the exits.
    shows_exits: bool,
    words: Vocabulary,
    /// The elements that the passing of a move can change.
    timed: ElementSet,
    /// The elements that spread after a move.
    creeping: ElementSet,
    /// The elements that a match beside them can damage.
    hit_by_neighbour: ElementSet,
    beam_stops: ElementSet,
    /// The elements that leave by an exit.
    leaving: ElementSet,
    /// How many kinds are drawn.
    kinds: u8,
    specials: Specials,
    /// For each family of specials, whether matches make it.
    makes: [bool; 4],
    recipes: Vec<Recipe>,
    /// The work of holding one cell of a group against the recipes.
    recipe_cost: u64,
    /// The smallest group that can leave something.
    least_to_make: u32,
    /// Whether a tapped special combines with those beside it.
    combines_neighbours: bool,
    spawning: Spawning,
    /// Whether only ordinary pieces enter.
    usual_refill: bool,
    buried: Vec<Buried<B>>,
    /// The elements that the level defines for their own sake, and not as a model for others.
    defined: ElementSet,
    goals: Vec<Aim>,
    collects_kinds: bool,
    points: Points,
    max_waves: u32,
    #[serde(with = "pack::end")]
    end: End,
    #[serde(with = "pack::medals")]
    medals: Medals,
    /// The board as the level writes it, and the cells whose kinds a deal draws.
    #[serde(skip)]
    opening: State<B>,
    dealt: Mask<B>,
    #[serde(skip)]
    #[cfg(feature = "levels")]
    weights: std::sync::OnceLock<bots::Weights>,
    #[serde(skip)]
    #[cfg(not(feature = "levels"))]
    weights: bots::Weights,
}

impl<B: Bits> Cascade<B> {
    #[inline(always)]
    fn geometry(&self) -> &Geometry<B> {
        &self.matcher.geometry
    }

    #[inline(always)]
    fn layout(&self) -> &Layout {
        &self.matcher.geometry.layout
    }

    #[inline(always)]
    fn routes(&self, state: &State<B>) -> &Routes<B> {
        &self.scenes[usize::from(state.scene)]
    }

    fn enter_scene(&self, state: &mut State<B>, scene: u16) {
        state.scene = scene;
        state.confine(&self.words, &self.geometry().cells, &self.routes(state).cells);
    }

    /// A state with nothing on its board.
    fn blank_state(&self, highest_kind: u8, tally: Tally) -> State<B> {
        let mut state = State::new(self.layout().bits(), highest_kind, tally);
        state.extra = self.has_own_mechanics.then(|| Extra::new(self.layout().bits(), &self.script));
        self.enter_scene(&mut state, self.first_scene);
        state
    }

    /// Gives the opening what follows from the rest of the level.
    fn complete_opening(&mut self) {
        self.opening.bury(&self.buried, u64::MAX);
        for (wanted, aim) in self.opening.wanted.iter_mut().zip(&self.goals) {
            *wanted = aim.count;
        }
        for (first, (_, rule)) in self.opening.next_arrival.iter_mut().zip(&self.spawning.timed) {
            *first = rule.every.into();
        }
    }

    /// How much of a goal is still to do.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn left(&self, state: &State<B>, goal: usize) -> u64 {
        let Aim { action, target, count, .. } = self.goals[goal];
        match (action, target) {
            (GoalKind::Score, _) => u64::from(count).saturating_sub(state.tally.score),
            (GoalKind::Clear, Target::Element(id)) => state.count(id).into(),
            (GoalKind::Spread, Target::Element(id)) => count.saturating_sub(state.count(id)).into(),
            (GoalKind::Counter, Target::Counter(slot)) => self.counter_left(state, slot, count).into(),
            _ => state.wanted[goal].into(),
        }
    }

    /// The cells that keep the goals on elements from being met. With no such goal, the cells of every obstacle.
    fn in_the_way(&self, state: &State<B>) -> Mask<B> {
        let (mut cells, mut has_such_goal) = (Mask::new(), false);
        for (goal, aim) in self.goals.iter().enumerate() {
            let Target::Element(id) = aim.target else { continue };
            has_such_goal = true;
            if self.left(state, goal) == 0 {
                continue;
            }
            let own = state.cells_of(|other| other == id);
            cells |= if aim.action == GoalKind::Spread { &self.geometry().cells - own } else { own };
            self.still_buried(state).filter(|item| item.id == id).for_each(|item| cells |= &item.cells & state.soil());
        }
        if has_such_goal || !state.is_layered() { cells } else { &state.pieces.elements | &state.cover.cells }
    }

    #[cold]
    fn counter_left(&self, state: &State<B>, slot: u8, goal: u32) -> u32 {
        let value = state.game_counter(slot);
        let runs_down = self.script.counters[usize::from(slot)].start > goal;
        if runs_down { value.saturating_sub(goal) } else { goal.saturating_sub(value) }
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn ending(&self, state: &State<B>) -> Option<Outcome> {
        let goals_met = (!self.goals.is_empty()).then(|| (0..self.goals.len()).all(|goal| self.left(state, goal) == 0));
        match &state.extra {
            None => self.usual_ending(state, goals_met),
            Some(extra) => self.ending_by_rules(state, goals_met, extra.verdict),
        }
    }

    /// A win of either sort comes before a loss by a rule, and that before any other loss.
    #[inline(never)]
    fn ending_by_rules(&self, state: &State<B>, goals_met: Option<bool>, verdict: Option<Outcome>) -> Option<Outcome> {
        let usual = self.usual_ending(state, goals_met.or(self.script.can_win.then_some(false)));
        let is_win = |outcome: &Outcome| outcome.result == Standing::Win;
        verdict.filter(is_win).or(usual.filter(is_win)).or(verdict).or(usual)
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn usual_ending(&self, state: &State<B>, goals_met: Option<bool>) -> Option<Outcome> {
        let out_of_reshuffles = state.reshuffles_left == Some(0);
        self.end.outcome(
            &state.tally,
            Facts::default()
                .with_goals_met(goals_met)
                .with_bomb(state.exploded)
                .with_no_moves(state.dead)
                .with_out_of_reshuffles(out_of_reshuffles),
        )
    }
}

impl<B: Bits> Rules for Cascade<B> {
    type State = State<B>;
    type Move = Move;
    type Snapshot = snapshot::Snapshot;

    fn start(&self, rng: &mut Rng, work: &mut Work) -> Result<State<B>> {
        let mut state = self.opening.clone();
        let dealt = Silent::run(work, |events| Turn::new(self, &mut state, rng, events).deal());
        self.why_stopped(&state).map_or(dealt, Err)?;
        Ok(state)
    }

    fn moves(&self, state: &State<B>, out: &mut Vec<Move>) {
        self.list_moves(state, out);
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn random_move(&self, state: &State<B>, rng: &mut Rng) -> Option<Move> {
        B::tuned(
            #[inline(always)]
            || self.draw_move(state, rng),
        )
    }

    fn check(&self, state: &State<B>, mv: Move) -> Result<(), Illegal> {
        self.check_move(state, mv)
    }

    #[inline]
    fn apply(&self, state: &mut State<B>, mv: Move, rng: &mut Rng, events: &mut impl Sink) {
        Turn::new(self, state, rng, events).play(mv);
    }

    #[inline(always)]
    fn outcome(&self, state: &State<B>, _: &History<Move>) -> Option<Outcome> {
        self.ending(state)
    }

    fn status(&self, state: &State<B>) -> Status {
        state.tally.status(&self.medals).with_reshuffles_left(state.reshuffles_left)
    }

    fn view(&self, state: &State<B>) -> View {
        self.draw(state)
    }

    fn conceal(&self, state: &mut State<B>, rng: &mut Rng) {
        state.queued.fill(u16::MAX);
        state.ease = 0;
        state.buried &= state.seen;
        if let Some(extra) = &state.extra {
            // The counts of elements stay, since the goals show them.
            let hidden = state.pieces.occupied_among(&extra.hidden);
            for index in &hidden & &state.pieces.elements {
                if let Role::Element(body) = state.pieces.role(index) {
                    state.update(index, Body { hp: 1, ..body });
                }
            }
            state.pieces.clear(&hidden);
            state.pieces.kinds.fill(&hidden, || rng.below(self.kinds.into()) as u8 + 1);
        }
    }

    fn why_stopped(&self, state: &State<B>) -> Option<Error> {
        let name = quoted(&self.script.rules[usize::from(state.extra.as_ref()?.runaway?)].name);
        Some(Error::limit(format!(
            "the rule {name} does not end, or is past the limit on work; give it an \"if\" that its actions make false"
        )))
    }

    fn read_move(&self, _: &State<B>, text: &str) -> Result<Move> {
        let (from, to) = notation::read_cells(text)?;
        self.move_between(from, to)
    }

    fn write_move(&self, mv: Move) -> String {
        let layout = self.layout();
        notation::write_cells(layout.cell(mv.from()), (mv.from() != mv.to()).then(|| layout.cell(mv.to())))
    }

    fn move_cells(&self, _: &State<B>, mv: Move) -> Vec<Cell> {
        self.cells_of(mv)
    }

    fn snapshot(&self, state: &State<B>) -> Self::Snapshot {
        self.freeze(state)
    }

    fn restore(&self, snapshot: Self::Snapshot) -> Result<State<B>> {
        self.thaw(snapshot)
    }

    #[cfg(feature = "levels")]
    fn warnings(&self) -> Vec<String> {
        self.find_warnings(self)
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

impl<B: Bits> Timed for Cascade<B> {
    #[inline(always)]
    fn advance(&self, state: &mut State<B>, ms: u64, _: &mut Rng, _: &mut impl Sink) -> u64 {
        state.tally.advance(ms)
    }
}

impl<B: Bits> TakesHelp for Cascade<B> {
    fn help(&self, state: &mut State<B>, help: &Help, rng: &mut Rng, events: &mut impl Sink) -> Result<()> {
        Turn::new(self, state, rng, events).help(help)
    }
}

impl<B: Bits> Playtesting for Cascade<B> {
    #[cfg(feature = "python")]
    fn sketch(&self, state: &State<B>, canvas: &mut dyn gridrules_core::rules::Canvas) -> bool {
        if state.extra.is_none() {
            self.paint(state, canvas);
        }
        state.extra.is_none()
    }

    #[cfg(feature = "python")]
    fn elements(&self) -> Vec<String> {
        self.words.elements.iter().map(|element| element.name.clone()).collect()
    }

    fn wins_by_rule(&self) -> bool {
        self.script.can_win
    }

    fn goals_left(&self, state: &State<B>) -> GoalsLeft {
        (0..self.goals.len()).map(|goal| self.left(state, goal)).collect()
    }

    fn uncleared(&self, state: &State<B>, each: impl FnMut(Cell)) {
        self.in_the_way(state).iter().map(|index| self.layout().cell(index)).for_each(each);
    }
}

#[cfg(test)]
impl<B: Bits> gridrules_core::rules::Audit for Cascade<B> {
    fn check_state(&self, state: &State<B>) -> Result<(), &'static str> {
        tests::audit(self, state)
    }

    fn disturb_hidden(&self, state: &mut State<B>, rng: &mut Rng) {
        tests::disturb_hidden(self, state, rng);
    }
}
