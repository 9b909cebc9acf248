//! The things besides its limit that make a level easier or harder, each in steps that grow from none.

use super::layers::Layers;
use crate::Totals;
use gridrules_core::grid::{Cell, Tile};
use gridrules_core::rules::{Goal, GoalKind, View};
use gridrules_levels::{EditedLevel, PathStep};
use serde_json::Value;

/// A step changes a goal's count by this share, down to a third of it or up to three times.
const GOAL_STEP: f64 = 0.02;
const GOAL_STEPS: [u32; 2] = [33, 100];
/// A step changes a weight by one part in so many.
const WEIGHT_PARTS: u32 = 10;
/// With fewer kinds a board plays itself, and for more a game seldom has pictures.
const FEWEST_KINDS: u64 = 4;
const MOST_KINDS: u64 = 6;
/// A game with more kinds than this, such as link, may gain or lose a third of them.
const MANY_KINDS: u64 = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Easier,
    Harder,
}

impl Direction {
    /// -1 for easier, where less is easier.
    fn sign(self) -> i64 {
        if self == Self::Easier { -1 } else { 1 }
    }
}

/// The number that a goal asks for.
#[derive(Clone)]
pub(super) struct Count {
    /// Its place among the goals of a playtest.
    goal: usize,
    path: Vec<PathStep>,
    own: u64,
    about: String,
}

#[derive(Clone)]
pub(super) enum Knob {
    Goals(Vec<Count>, Direction),
    Layers(Layers),
    /// Fewer or more kinds.
    Kinds(Palette, Direction),
    /// A kind, counted from 0, comes more often or less.
    Weight {
        palette: Palette,
        kind: usize,
        is_raised: bool,
    },
    /// One more kind, which is rarer than the others.
    RareKind(Palette),
}

/// The kinds that a level deals.
#[derive(Clone)]
pub(super) struct Palette {
    kinds: u64,
    /// Those that the level has written.
    weights: Option<Vec<u64>>,
}

/// A level as it was given, with its defaults written out, and as its first game starts.
pub(super) struct Original<'a> {
    pub edited: EditedLevel,
    pub expanded: Value,
    pub opening: &'a View,
}

impl Knob {
    /// Those that a designer would turn first come first. `totals` show which goals are missed.
    pub fn all(level: &Original, direction: Direction, totals: &Totals) -> Vec<Self> {
        let most_missed = totals.goals_missed.iter().copied().max().unwrap_or(0);
        let missed = |goal: usize| totals.goals_missed.get(goal).copied().unwrap_or(0);
        let matters = |goal: usize| direction == Direction::Harder || missed(goal) * 4 >= most_missed;

        let mut counts: Vec<Count> = counts(level).filter(|count| matters(count.goal)).collect();
        counts.sort_by_key(|count| std::cmp::Reverse(missed(count.goal)));
        let mut knobs: Vec<Self> = counts.iter().map(|count| Self::Goals(vec![count.clone()], direction)).collect();
        knobs.extend((counts.len() > 1).then_some(Self::Goals(counts, direction)));
        knobs.extend(Layers::all(level, direction).into_iter().map(Self::Layers));

        let Some(palette) = Palette::of(level) else { return knobs };
        // Where kinds count from 0, the written weights are in another order than the engine's.
        let is_renumbered = !level.edited.get(&["empty".into()]).is_null();
        if !is_renumbered || palette.weights.is_none() {
            knobs.push(Self::Kinds(palette.clone(), direction));
        }
        if is_renumbered || palette.kinds > MANY_KINDS {
            return knobs;
        }
        let kind_of = |goal: &Goal| goal.kind.filter(|kind| (1..=palette.kinds).contains(kind));
        let wanted = level.opening.goals.iter().enumerate().filter_map(|(at, goal)| Some((at, kind_of(goal)?)));
        let weight =
            |kind: u64, is_raised| Self::Weight { palette: palette.clone(), kind: kind as usize - 1, is_raised };
        let is_easier = direction == Direction::Easier;
        knobs.extend(wanted.clone().filter(|&(at, _)| matters(at)).map(|(_, kind)| weight(kind, is_easier)));
        if is_easier {
            let spare = (1..=palette.kinds).rfind(|&kind| wanted.clone().all(|(_, own)| own != kind));
            knobs.extend(spare.map(|kind| weight(kind, false)));
        } else if palette.kinds < MOST_KINDS {
            knobs.push(Self::RareKind(palette));
        }
        knobs
    }

    pub fn last_step(&self) -> u32 {
        match self {
            Self::Goals(_, direction) => GOAL_STEPS[usize::from(*direction == Direction::Harder)],
            Self::Layers(layers) => layers.last_step(),
            Self::Kinds(Palette { kinds, .. }, _) if *kinds > MANY_KINDS => *kinds as u32 / 3,
            Self::Kinds(Palette { kinds, .. }, Direction::Easier) => u32::from(*kinds > FEWEST_KINDS),
            Self::Kinds(Palette { kinds, .. }, Direction::Harder) => u32::from(*kinds < MOST_KINDS),
            Self::Weight { is_raised: true, .. } => WEIGHT_PARTS,
            Self::Weight { is_raised: false, .. } | Self::RareKind(_) => WEIGHT_PARTS * 7 / 10,
        }
    }

    /// How large a change it is. A goal that asks for half, or for twice as much, has the size 1.
    pub fn size(&self, step: u32) -> f64 {
        let step = f64::from(step);
        match self {
            Self::Goals(counts, direction) => {
                let factor = goal_factor(*direction, step);
                (factor.max(1.0 / factor) - 1.0) * (1.0 + (counts.len() - 1) as f64 / 2.0)
            }
            Self::Layers(layers) => step / f64::from(layers.last_step()),
            Self::Kinds(palette, _) => 4.0 * step / palette.kinds as f64,
            // A player cannot see a weight, so a plainer change is worth a little more.
            Self::Weight { .. } => 0.15 + 1.5 * step / f64::from(WEIGHT_PARTS),
            // Where a whole kind does as well, that is the plainer change.
            Self::RareKind(_) => 1.0 + step / f64::from(WEIGHT_PARTS),
        }
    }

    /// Whether both change the same thing.
    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Goals(own, _), Self::Goals(others, _)) => {
                own.iter().any(|count| others.iter().any(|other| other.goal == count.goal))
            }
            (Self::Layers(own), Self::Layers(others)) => own.element == others.element,
            (Self::Goals(..) | Self::Layers(_), _) | (_, Self::Goals(..) | Self::Layers(_)) => false,
            _ => true,
        }
    }

    pub fn turn(&self, level: &mut EditedLevel, step: u32) {
        match self {
            Self::Goals(counts, direction) => {
                counts.iter().for_each(|count| count.scale(level, goal_factor(*direction, step.into())));
            }
            Self::Layers(layers) => layers.turn(level, step),
            Self::Kinds(palette, direction) => {
                let kinds = palette.kinds.saturating_add_signed(direction.sign() * i64::from(step));
                palette.set_kinds(level, kinds);
                if let Some(mut weights) = palette.weights.clone() {
                    weights.resize(kinds as usize, mean(&weights));
                    level.set(&["weights".into()], weights.into(), format!("weights for {kinds} kinds"));
                }
            }
            &Self::Weight { ref palette, kind, is_raised } => {
                let parts = if is_raised { WEIGHT_PARTS + step } else { WEIGHT_PARTS - step };
                let mut weights = palette.fine_weights();
                weights[kind] = part_of(weights[kind], parts);
                let how = if is_raised { "more" } else { "less" };
                let says = format!("the weight of kind {} is {}% {how}", kind + 1, step * 100 / WEIGHT_PARTS);
                level.set(&["weights".into()], weights.into(), says);
            }
            Self::RareKind(palette) => {
                let mut weights = palette.fine_weights();
                weights.push(part_of(mean(&weights), step));
                let says = format!("the new kind has {}% of the usual weight", step * 100 / WEIGHT_PARTS);
                palette.set_kinds(level, palette.kinds + 1);
                level.set(&["weights".into()], weights.into(), says);
            }
        }
    }
}

fn goal_factor(direction: Direction, step: f64) -> f64 {
    1.0 + direction.sign() as f64 * GOAL_STEP * step
}

fn mean(weights: &[u64]) -> u64 {
    weights.iter().sum::<u64>().div_ceil(weights.len().max(1) as u64)
}

fn part_of(weight: u64, parts: u32) -> u64 {
    (weight * u64::from(parts)).div_ceil(WEIGHT_PARTS.into())
}

impl Count {
    fn scale(&self, level: &mut EditedLevel, factor: f64) {
        // A large number, such as a score, stays round.
        let unit = 10_u64.pow(self.own.max(1).ilog10().saturating_sub(2));
        let scaled = ((self.own as f64 * factor / unit as f64).round() as u64).max(1) * unit;
        if scaled != self.own {
            level.set(&self.path, scaled.into(), format!("{}: {scaled} (was {})", self.about, self.own));
        }
    }
}

/// A goal to clear all of an element has no number, and one on a counter may count down.
fn counts<'a>(level: &'a Original) -> impl Iterator<Item = Count> + 'a {
    let of_goal = |(at, goal): (usize, &Goal)| {
        let written = level.edited.get(&["goals".into(), at.into()]);
        let (key, verb) = match goal.action {
            _ if !written.is_object() => return None,
            GoalKind::Score => ("score", "score"),
            GoalKind::Collect => ("count", "collect"),
            GoalKind::Spread => ("count", "spread"),
            GoalKind::BringDown => ("count", "bring down"),
            _ => return None,
        };
        let by_default = if goal.action == GoalKind::Spread { cells(level.opening) } else { goal.total };
        let own = level.expanded["goals"][at][key].as_u64().unwrap_or(by_default);
        let kind = level.edited.get(&["goals".into(), at.into(), "collect".into()]);
        let kind = kind.as_str().map_or(kind.to_string(), String::from);
        let what = goal.name.as_ref().map(|name| format!(" {name}")).or(goal.kind.map(|_| format!(" kind {kind}")));
        let about = format!("the goal to {verb}{}", what.unwrap_or_default());
        Some(Count { goal: at, path: vec!["goals".into(), at.into(), key.into()], own, about })
    };
    let goals = &level.opening.goals;
    let of_score = level.expanded["end"]["score"].as_u64().map(|own| Count {
        goal: goals.len(),
        path: vec!["end".into(), "score".into()],
        own,
        about: "the score that wins".into(),
    });
    goals.iter().enumerate().filter_map(of_goal).chain(of_score)
}

fn cells(opening: &View) -> u64 {
    let board = &opening.board;
    Cell::all(board.rows(), board.cols()).filter(|&cell| board.get(cell) != Some(Tile::Wall)).count() as u64
}

impl Palette {
    fn of(level: &Original) -> Option<Self> {
        let kinds = level.expanded["kinds"].as_u64()?;
        let written = level.expanded["weights"].as_array();
        let weights: Option<Vec<u64>> = written.map(|weights| weights.iter().filter_map(Value::as_u64).collect());
        weights.as_ref().is_none_or(|weights| weights.len() as u64 == kinds).then_some(Self { kinds, weights })
    }

    /// Weights that are large enough to be changed in steps.
    fn fine_weights(&self) -> Vec<u64> {
        let weights = self.weights.clone().unwrap_or(vec![1; self.kinds as usize]);
        let parts = u64::from(WEIGHT_PARTS);
        let scale = if weights.iter().all(|&weight| weight < parts) { parts } else { 1 };
        weights.into_iter().map(|weight| weight * scale).collect()
    }

    fn set_kinds(&self, level: &mut EditedLevel, kinds: u64) {
        level.set(&["kinds".into()], kinds.into(), format!("kinds: {kinds} (was {})", self.kinds));
    }
}
