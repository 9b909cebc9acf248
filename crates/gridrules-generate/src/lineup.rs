//! Which elements each level of a campaign has. They come in one at a time, each first in an easy level.

use crate::palette::{Element, Layer, Role};
use gridrules_core::error::{Error, Result};
use gridrules_core::rules::Rng;

/// The most levels for each element that comes in, so that a long campaign does not start slowly.
const LEVELS_FOR_AN_ELEMENT: usize = 8;
/// So many elements come in the first easy level that they can, and not in the easiest.
const FIRST_CHANCES: usize = 2;
const MOST_IN_A_LEVEL: usize = 3;
/// A campaign of so many levels opens with one that has no element.
const LONG_ENOUGH_FOR_A_PLAIN_START: usize = 5;

/// The elements of one level, by their places in the campaign's list.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lineup {
    /// The first is the one that the level is about.
    pub elements: Vec<usize>,
    /// How many of them, from the first, no earlier level has.
    pub new: usize,
}

/// With `uses_all`, every element appears. Otherwise a short campaign has only the first few.
pub fn plan(targets: &[f64], elements: &[Element], uses_all: bool, rng: &mut Rng) -> Result<Vec<Lineup>> {
    let count = if uses_all { elements.len() } else { elements.len().min((targets.len() + 2).div_ceil(3)) };
    if count > targets.len() * MOST_IN_A_LEVEL {
        return Err(Error::params(format!(
            "{count} elements are too many, since a level has at most {MOST_IN_A_LEVEL}; name fewer, or make more levels"
        )));
    }
    let debuts = debuts(targets, count, uses_all);
    let mixer = Mixer { elements, debuts: &debuts, uses_all };
    let mut last_seen: Vec<usize> = Vec::new();
    let mut lineups = Vec::new();
    for (index, &target) in targets.iter().enumerate() {
        let new: Vec<usize> = (0..debuts.len()).filter(|&element| debuts[element] == index).collect();
        let lineup = match new.len() {
            0 => Lineup { elements: mixer.mix(&last_seen, index, target, rng), new: 0 },
            count => Lineup { elements: new, new: count },
        };
        last_seen.resize(last_seen.len() + lineup.new, index);
        lineup.elements.first().into_iter().for_each(|&main| last_seen[main] = index);
        lineups.push(lineup);
    }
    Ok(lineups)
}

/// The level in which each element is first seen.
fn debuts(targets: &[f64], count: usize, uses_all: bool) -> Vec<usize> {
    if count == 0 || count >= targets.len() {
        return (0..count).map(|element| element * targets.len() / count).collect();
    }
    let is_flat = targets.iter().all(|&target| target == targets[0]);
    let first = usize::from(targets.len() >= LONG_ENOUGH_FOR_A_PLAIN_START && !(uses_all && is_flat));
    let end = targets.len().min(first + count * LEVELS_FOR_AN_ELEMENT);
    let mut rates = targets[first..end].to_vec();
    rates.sort_by(|a, b| b.total_cmp(a));
    // The easiest quarter, or as many more as the elements need.
    let threshold = rates[(rates.len() / 4).max(if uses_all { count - 1 } else { 0 })];
    let easy: Vec<usize> = (first..end).filter(|&index| targets[index] >= threshold).collect();
    let count = count.min(easy.len());
    // The early shares are smaller, since few elements make for much the same levels.
    let start = |element: usize| element + (easy.len() - count) * element * (element + count) / (2 * count * count);
    let easiest_of_share = |element: usize| {
        let share = &easy[start(element)..start(element + 1)];
        let share = if element < FIRST_CHANCES { &share[..1] } else { share };
        share.iter().fold(share[0], |best, &index| if targets[index] > targets[best] { index } else { best })
    };
    (0..count).map(easiest_of_share).collect()
}

struct Mixer<'a> {
    elements: &'a [Element],
    debuts: &'a [usize],
    uses_all: bool,
}

impl Mixer<'_> {
    /// Some of the elements that players know: one that is new to them or has long been away, and others that go with it.
    fn mix(&self, last_seen: &[usize], index: usize, target: f64, rng: &mut Rng) -> Vec<usize> {
        let Self { elements, debuts, uses_all } = *self;
        let known = last_seen.len();
        if known == 0 {
            return Vec::new();
        }
        let newest = known - 1;
        let practises = index == debuts[newest] + 1;
        // A level with only pieces to collect is a rest, and most welcome while the elements are few.
        if !practises && !uses_all && rng.index(3 * known + 1) == 0 {
            return Vec::new();
        }
        let away_longer = |a: usize, b: usize| if last_seen[b] < last_seen[a] { b } else { a };
        let drawn = (0..3).map(|_| rng.index(known)).reduce(away_longer).unwrap_or(newest);
        let mut chosen = vec![if practises { newest } else { drawn }];
        let wanted = 1 + usize::from(rng.below(4) > 0) + usize::from(target < 0.55 && rng.below(2) == 0);
        for _ in 0..2 * MOST_IN_A_LEVEL {
            let other = rng.index(known);
            if chosen.len() < wanted && chosen.iter().all(|&own| go_together(&elements[own], &elements[other])) {
                chosen.push(other);
            }
        }
        chosen
    }
}

fn go_together(a: &Element, b: &Element) -> bool {
    let is_fixed = |element: &Element| matches!(element.role, Role::Blocker | Role::Large | Role::Spreader);
    let both_ground = a.layer == Layer::Ground && b.layer == Layer::Ground;
    let both_fixed = is_fixed(a) && is_fixed(b);
    // Two elements that each lie scattered look like noise.
    let both_scattered = a.is_scattered() && b.is_scattered();
    a.role != b.role && !both_ground && !both_fixed && !both_scattered
}
