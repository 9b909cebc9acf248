//! What the things of one level are worth to its player, in the points of the default scoring: a piece is 20.

use crate::Cascade;
use crate::state::State;
use crate::tables::ElementId;
use gridrules_core::grid::Bits;
use serde::{Deserialize, Serialize};

/// An element that a goal wants gone, and each of its hit points.
pub(super) const WANTED_ELEMENT: i32 = 60;
pub(super) const WANTED_HIT: i32 = 175;
/// A step between an ingredient and its exit.
pub(super) const WAY_TO_EXIT: i32 = 140;
/// The whole way of a counter to its goal, and so about the worth of a level.
pub(super) const WHOLE_LEVEL: i32 = 20_000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Weights {
    /// The worth of each unit of some numbers of a position.
    pub(super) terms: Vec<(Feature, i32)>,
    /// For each goal, where more of its element comes from.
    pub(super) supplies: Vec<Supply>,
    /// One for each scene. It is empty where no goal's element leaves by an exit.
    pub(super) ways_out: Vec<WayOut>,
    /// Whether a move can be good for reasons that a glance at it does not show.
    pub is_subtle: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WayOut {
    /// For each bit, how far a piece on it is from an exit.
    pub steps: Vec<u16>,
    /// A piece that is farther than this gets there only by a swap.
    pub longest_fall: u16,
}

impl WayOut {
    pub fn needs_swap(&self, index: usize) -> bool {
        self.steps[index] > self.longest_fall
    }
}

/// A number of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Feature {
    /// How many there are of an element, and their hit points together.
    Count(ElementId),
    HitPoints(ElementId),
    /// The sum of one of an element's counters, by its place among them.
    ElementCounter(ElementId, u8),
    Counter(u8),
}

/// What counts while a goal wants more of an element than the board has, or more of a counter.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Supply {
    /// The work that each missing one stands for.
    pub missing: i32,
    /// The elements that make it for as long as they stay, if nothing else does.
    pub makers: Vec<ElementId>,
    /// The worth of a new piece from no spawner, and from each. It is empty if none drops the element.
    pub inlets: Vec<i32>,
}

impl<B: Bits> Cascade<B> {
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn measure(&self, state: &State<B>, feature: Feature) -> i64 {
        match feature {
            Feature::Count(id) => state.count(id).into(),
            Feature::HitPoints(id) => state.hit_points(id).into(),
            Feature::Counter(slot) => state.game_counter(slot).into(),
            Feature::ElementCounter(id, place) => self.counter_sum(state, id, place),
        }
    }

    #[inline(never)]
    fn counter_sum(&self, state: &State<B>, id: ElementId, place: u8) -> i64 {
        let element = self.words.element(id);
        let layer = element.is.layer;
        let mut sum = 0;
        for index in state.things(layer, &state.cells_of(|other| other == id)) {
            sum += i64::from(state.counter(layer, index, &element.counters[usize::from(place)]));
        }
        sum
    }
}
