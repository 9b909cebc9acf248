//! A position as a save keeps it: in the level's own words, so that it outlives changes to the masks.

use super::Cascade;
use super::extra::COUNTED_LAYERS;
use super::state::{Coats, State};
use crate::tables::{Content, Counter, Grids, running_weights};
use gridrules_core::error::{Error, Result, within};
use gridrules_core::grid::{Bits, Cell, Direction};
use gridrules_core::notation::Rows;
use gridrules_core::rules::{Layer, Outcome, Tally, weights_of};
use gridrules_core::work::Work;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    board: Rows,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ground: Option<Rows>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cover: Option<Rows>,
    tally: Tally,
    reshuffles_left: Option<u32>,
    dead: bool,
    /// For each goal that counts, how many are still wanted.
    wanted: Vec<u32>,
    /// For each buried item, whether it is still there.
    buried: Vec<bool>,
    /// The places in that list of the items that were seen, and have been covered again since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    covered_again: Vec<u8>,
    /// For each spawner, how much of its queue is used.
    queued: Vec<u16>,
    /// For each element that arrives by a rule, by name, the first move in which the next one may.
    next_arrival: Vec<u32>,
    weights: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ease: Option<i8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mechanics: Option<Mechanics>,
}

/// What only a level with mechanics of its own has.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mechanics {
    /// The game's and the groups'.
    counters: Vec<u32>,
    /// The elements', cell by cell in reading order, and in a cell from the ground up.
    element_counters: Vec<u32>,
    /// Each with the cell above it or to its left.
    edges: Vec<(Layer, Cell, String)>,
    gravity: Direction,
    top: Option<u32>,
    verdict: Option<Outcome>,
}

impl<B: Bits> Cascade<B> {
    pub(super) fn freeze(&self, state: &State<B>) -> Snapshot {
        let grid = |word_at: &dyn Fn(usize) -> Option<String>| {
            let word = |cell: Cell| {
                self.geometry().index(cell).map_or("#".into(), |index| word_at(index).unwrap_or(".".into()))
            };
            Rows::from_fn(self.layout().rows, self.layout().cols, word)
        };
        let coats = |coats: &Coats<B>| {
            coats.cells.any().then(|| grid(&|index| coats.get(index).map(|coat| self.words.write_coat(coat))))
        };
        let covered_again = state.buried & state.seen & !state.uncovered(&self.buried);
        Snapshot {
            covered_again: (0..64).filter(|at| covered_again >> at & 1 != 0).collect(),
            board: grid(&|index| state.pieces.get(index).map(|token| self.words.write(token))),
            ground: coats(&state.ground),
            cover: coats(&state.cover),
            tally: state.tally.clone(),
            reshuffles_left: state.reshuffles_left,
            dead: state.dead,
            wanted: state.wanted[..self.goals.len()].to_vec(),
            buried: (0..self.buried.len()).map(|at| state.buried >> at & 1 != 0).collect(),
            queued: state.queued[..self.spawning.spawners.len()].to_vec(),
            next_arrival: state.next_arrival[..self.spawning.timed.len()].to_vec(),
            weights: state.weights.as_deref().map(weights_of),
            ease: Some(state.ease).filter(|&ease| ease != 0),
            mechanics: self.freeze_mechanics(state),
        }
    }

    fn freeze_mechanics(&self, state: &State<B>) -> Option<Mechanics> {
        let (extra, routes) = (state.extra.as_ref()?, self.routes(state));
        let mut edges = Vec::new();
        for layer in [Layer::RightEdge, Layer::BottomEdge] {
            for (index, coat) in state.coats(layer).iter() {
                edges.push((layer, self.layout().cell(index), self.words.write_coat(coat)));
            }
        }
        let value = |(layer, index, counter)| state.counter(layer, index, counter);
        Some(Mechanics {
            counters: extra.counters.clone(),
            element_counters: self.element_counters(state).into_iter().map(value).collect(),
            edges,
            gravity: routes.gravity,
            top: routes.window.map(|window| window.top),
            verdict: extra.verdict,
        })
    }

    /// Every counter of an element on the board, with the element's layer and bit.
    fn element_counters(&self, state: &State<B>) -> Vec<(Layer, usize, &Counter)> {
        let mut all = Vec::new();
        for (_, index) in self.layout().cells() {
            for layer in COUNTED_LAYERS {
                let counters =
                    state.element_at(layer, index).map_or(&[][..], |(id, _)| &self.words.element(id).counters);
                all.extend(counters.iter().map(|counter| (layer, index, counter)));
            }
        }
        all
    }

    fn thaw_mechanics(&self, state: &mut State<B>, mechanics: Option<Mechanics>) -> Result<()> {
        let misfit = |key: &str| Error::save(format!("mechanics{key} does not fit the level"));
        let mechanics = match (mechanics, self.has_own_mechanics) {
            (None, false) => return Ok(()),
            (Some(mechanics), true) => mechanics,
            _ => return Err(misfit("")),
        };
        let fits = |counter: &Counter, value: u32| i32::try_from(value).is_ok_and(|own| counter.clamp(own) == value);
        let counters = self.element_counters(state);
        if counters.len() != mechanics.element_counters.len() {
            return Err(misfit(".element_counters"));
        }
        for ((layer, index, counter), value) in counters.into_iter().zip(mechanics.element_counters) {
            if !fits(counter, value) {
                return Err(misfit(".element_counters"));
            }
            state.set_counter(layer, index, counter, value);
        }
        for (layer, cell, word) in mechanics.edges {
            let is_written = |&index: &usize| self.opening.coats(layer).cells.contains(index);
            match (layer, self.geometry().index(cell).filter(is_written), self.words.read_plain(&word)) {
                (Layer::RightEdge | Layer::BottomEdge, Some(index), Ok(Content::Coat(Layer::RightEdge, coat))) => {
                    state.coat(&self.words, layer, index, Some(coat));
                }
                _ => return Err(misfit(".edges")),
            }
        }
        let scene = self.scenes.iter().position(|routes| {
            (routes.gravity, routes.window.map(|window| window.top)) == (mechanics.gravity, mechanics.top)
        });
        self.enter_scene(state, scene.ok_or_else(|| misfit(".gravity or .top"))? as u16);
        let own = &self.script.counters;
        if own.len() != mechanics.counters.len() || !own.iter().zip(&mechanics.counters).all(|(a, &b)| fits(a, b)) {
            return Err(misfit(".counters"));
        }
        if let Some(extra) = &mut state.extra {
            extra.counters = mechanics.counters;
            extra.verdict = mechanics.verdict;
        }
        Ok(())
    }

    pub(super) fn thaw(&self, snapshot: Snapshot) -> Result<State<B>> {
        let lengths = [
            ("wanted", snapshot.wanted.len(), self.goals.len()),
            ("buried", snapshot.buried.len(), self.buried.len()),
            ("queued", snapshot.queued.len(), self.spawning.spawners.len()),
            ("next_arrival", snapshot.next_arrival.len(), self.spawning.timed.len()),
        ];
        if let Some((name, found, needed)) = lengths.into_iter().find(|(_, found, needed)| found != needed) {
            return Err(Error::save(format!("{name} has {found} entries, but the level needs {needed}")));
        }
        let grids = [Some(&snapshot.board), snapshot.ground.as_ref(), snapshot.cover.as_ref()];
        let mut state = self.blank_state(self.opening.pieces.kinds.highest, snapshot.tally);
        let undealt = Grids::read(self.layout(), grids, |word| self.words.read_plain(word))?.lay(
            &mut state,
            self.geometry(),
            &self.words,
        )?;
        if let Some(index) = undealt.first() {
            return Err(Error::save(format!("board cell {} has no kind", self.layout().cell(index))));
        }
        self.scenes.iter().try_for_each(|routes| routes.check_belts(&state, &self.words, self.layout()))?;
        self.thaw_mechanics(&mut state, snapshot.mechanics)?;
        state.reshuffles_left = snapshot.reshuffles_left;
        state.ease = within("ease", snapshot.ease.unwrap_or(0), -100..=100)?;
        state.wanted[..self.goals.len()].copy_from_slice(&snapshot.wanted);
        state.queued[..snapshot.queued.len()].copy_from_slice(&snapshot.queued);
        state.next_arrival[..snapshot.next_arrival.len()].copy_from_slice(&snapshot.next_arrival);
        state.bury(&self.buried, snapshot.buried.iter().rev().fold(0, |bits, &there| bits << 1 | u64::from(there)));
        for at in snapshot.covered_again {
            state.seen |= 1_u64.checked_shl(at.into()).unwrap_or(0);
        }
        state.weights =
            snapshot.weights.map(|weights| running_weights(&weights, self.kinds)).transpose()?.map(Into::into);
        let has_gone_off = |(_, body): (usize, super::piece::Body)| {
            body.countdown == 0 && self.words.element(body.id).is.countdown.is_some()
        };
        let exploded = state.pieces.bodies(&self.geometry().cells).any(has_gone_off);
        state.exploded = exploded;
        let mut work = Work::MOVE;
        let has_move = self.find_moves(&mut state, &mut work);
        work.check("finding the moves")?;
        state.dead = snapshot.dead || !has_move && self.ending(&state).is_none();
        Ok(state)
    }
}
