//! The scoring table.

use super::Family;
use crate::error::{Result, within};
use crate::grid::Shape;
use crate::limits::MAX_POINTS;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What wins points. A key that is left out keeps its default.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Scoring {
    /// Points for each piece that a match or a blast clears.
    piece: u32,
    /// A bonus for a group of at least this many pieces; the largest size that fits counts.
    size: BTreeMap<u16, u32>,
    /// A bonus for a group of this shape.
    shape: BTreeMap<Shape, u32>,
    /// A bonus for making this special.
    special: BTreeMap<Family, u32>,
    /// The percentage that each wave of a move earns. The last one holds for all later waves.
    wave: Vec<u32>,
    /// Points for each move that is left at a win.
    bonus: u32,
}

impl Default for Scoring {
    fn default() -> Self {
        let mut size = BTreeMap::new();
        // Collecting would bring in a sort of its own, which WebAssembly has to download.
        size.extend([(4, 40), (5, 100)]);
        Self {
            piece: 20,
            size,
            shape: BTreeMap::new(),
            special: BTreeMap::new(),
            wave: vec![100, 150, 200, 250, 300],
            bonus: 500,
        }
    }
}

/// [`Scoring`] as arrays.
#[derive(Debug)]
pub(crate) struct Points {
    pub piece: u64,
    pub bonus: u64,
    size: Vec<u32>,
    shape: [u32; Shape::COUNT],
    special: [u32; 4],
    wave: Vec<u32>,
}

impl Scoring {
    pub fn compile(&self) -> Result<Points> {
        let bonuses = self.size.values().chain(self.shape.values()).chain(self.special.values());
        for &points in bonuses.chain([&self.piece, &self.bonus]) {
            within("a number of points", points, 0..=MAX_POINTS)?;
        }
        within("the length of wave", self.wave.len(), 1..=1000)?;
        for &percent in &self.wave {
            within("a percentage in wave", percent, 0..=10_000)?;
        }
        let largest = self.size.keys().last().copied().unwrap_or(0);
        let bonus_at = |size| self.size.range(..=size).next_back().map_or(0, |(_, &points)| points);
        let mut points = Points {
            piece: self.piece.into(),
            bonus: self.bonus.into(),
            size: (0..=largest).map(bonus_at).collect(),
            shape: [0; Shape::COUNT],
            special: [0; 4],
            wave: self.wave.clone(),
        };
        self.shape.iter().for_each(|(&shape, &bonus)| points.shape[shape as usize] = bonus);
        self.special.iter().for_each(|(&family, &bonus)| points.special[family as usize] = bonus);
        Ok(points)
    }
}

#[inline(always)]
fn at_or_last(table: &[u32], index: usize) -> u64 {
    table.get(index.min(table.len().wrapping_sub(1))).map_or(0, |&entry| entry.into())
}

impl Points {
    /// For a group, beyond its pieces.
    #[inline(always)]
    pub fn group_bonus(&self, size: u32, shape: Shape, made: Option<Family>) -> u64 {
        let special = made.map_or(0, |family| self.special[family as usize]);
        at_or_last(&self.size, size as usize) + u64::from(self.shape[shape as usize]) + u64::from(special)
    }

    /// What `points` are worth in a wave, counted from 0.
    #[inline(always)]
    pub fn in_wave(&self, points: u64, wave: u32) -> u64 {
        points * at_or_last(&self.wave, wave as usize) / 100
    }
}
