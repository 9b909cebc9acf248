//! What the search turns to make a sketch easier or harder, without changing how it looks.

use crate::palette::Role;
use crate::setup::Setup;
use crate::sketch::Sketch;
use gridrules_core::rules::Rng;

const MOST_LAYERS: u32 = 3;
const GRAVITIES: &[&str] =
    &["down", "down", "left", "up", "right", "to_middle_col", "from_middle_col", "to_middle_row"];
/// The levels of link before the first that may have gravity.
const STILL_LEVELS: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct Dials {
    pub kinds: u32,
    /// From 0. Each step adds a hit point to the figures' cores or to their rims, or asks for more of an element.
    pub layers: u32,
    /// The most that suits the level.
    most_layers: u32,
    /// The kinds that a goal to collect would name.
    pub colours: Vec<u32>,
    /// How many of each of them are to be collected. With 0 there is no such goal.
    pub collect: u32,
    /// Whether that takes longer than the other goals.
    pub collecting_leads: bool,
    /// The keys of a level of link.
    pub difficulty: &'static str,
    pub gravity: Option<&'static str>,
}

impl Dials {
    /// Where the search starts. A level that `teaches` an element stays simple.
    pub fn first(setup: &Setup, sketch: &Sketch, index: usize, target: f64, teaches: bool, rng: &mut Rng) -> Self {
        let heeds_layers = sketch.elements().any(|element| {
            element.takes_layers
                || element.spawns
                || matches!(element.role, Role::Paint | Role::Ingredient | Role::Buried)
        });
        let most_layers = if teaches { 1 } else { MOST_LAYERS } * u32::from(heeds_layers);
        let is_hard = rng.below(100) as f64 > target * 100.0 && !teaches;
        let kinds = match setup.family.is_link() {
            // From four pairs of each kind in the easiest level, to fewer than two in the hardest.
            true => (sketch.pairs() as f64 * (0.7 - 0.5 * target)) as u32,
            false => setup.family.kinds().start() + 1 + u32::from(is_hard),
        };
        let has_gravity = setup.family.is_link() && index >= STILL_LEVELS && !teaches && rng.below(3) == 0;
        Self {
            kinds: setup.template.kinds.unwrap_or(kinds.max(2)),
            layers: u32::from(is_hard).min(most_layers),
            most_layers,
            colours: colours(setup, sketch, rng),
            collect: 0,
            collecting_leads: false,
            difficulty: match target {
                0.75.. => "easy",
                0.4.. => "normal",
                _ => "hard",
            },
            gravity: rng.choose(GRAVITIES).filter(|_| has_gravity),
        }
    }

    pub fn harder(&self, setup: &Setup) -> Option<Self> {
        let may_add_kind = setup.template.kinds.is_none() && self.kinds < *setup.family.kinds().end();
        let may_add_layer = self.layers < self.most_layers;
        match () {
            () if may_add_layer && (self.layers < 2 || !may_add_kind) => {
                Some(Self { layers: self.layers + 1, ..self.clone() })
            }
            () => may_add_kind.then(|| Self { kinds: self.kinds + 1, ..self.clone() }),
        }
    }

    /// The fewest kinds make a level that nearly plays itself, so they are for a search that `is_desperate`.
    pub fn easier(&self, setup: &Setup, is_desperate: bool) -> Option<Self> {
        let fewest = setup.family.kinds().start() + u32::from(!is_desperate);
        match () {
            () if setup.template.kinds.is_none() && self.kinds > fewest && (self.layers <= 1) => {
                Some(Self { kinds: self.kinds - 1, ..self.clone() })
            }
            () => self.layers.checked_sub(1).map(|layers| Self { layers, ..self.clone() }),
        }
    }

    pub fn collecting(&self, collect: u32) -> Self {
        Self { collect, ..self.clone() }
    }
}

/// More of them on a level with fewer other goals. A level that may have no more goals gets none.
fn colours(setup: &Setup, sketch: &Sketch, rng: &mut Rng) -> Vec<u32> {
    if setup.template.has_fixed_goals || setup.family.is_link() {
        return Vec::new();
    }
    let taken: Vec<String> = setup.template.goal_subjects().collect();
    let surely_dealt = setup.template.kinds.unwrap_or(setup.family.kinds().start() + 1);
    let mut colours: Vec<u32> = (1..=surely_dealt).filter(|kind| !taken.contains(&kind.to_string())).collect();
    rng.shuffle(colours.len(), |a, b| colours.swap(a, b));
    colours.truncate(match setup.template.goals.len() + sketch.elements().count() {
        0 => 2 + rng.index(2),
        1 => 1 + rng.index(2),
        2..7 => 1,
        _ => 0,
    });
    colours.sort_unstable();
    colours
}
