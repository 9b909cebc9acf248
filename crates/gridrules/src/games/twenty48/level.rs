//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::{SPELLING, Twenty48};
use crate::error::{Error, Result, within};
use crate::functions::exponent_of;
use crate::games::read_keys;
use crate::games::{LevelSpec, Visitor};
use crate::grid::{Bytes, Width};
use crate::notation::Rows;
use crate::rules::{End, Medals, running_totals};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A level of 2048.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Spec {
    /// Rows, if there is no `board`. 4 by default.
    rows: Option<usize>,
    /// Columns, if there is no `board`. 4 by default.
    cols: Option<usize>,
    /// The tile that wins.
    target: u64,
    /// Whether the game ends when the target is reached. By default play goes on.
    stop_at_target: bool,
    /// How likely each new tile is, for up to four different ones.
    spawn: BTreeMap<u64, u32>,
    /// How many tiles are dealt onto a board that has none.
    start: u32,
    /// The limits. There are none by default.
    end: End,
    medals: Medals,
    /// The tiles: 8 a value, ? dealt, . empty, # wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows>,
}

impl Default for Spec {
    fn default() -> Self {
        let mut spawn = BTreeMap::new();
        spawn.extend([(2, 90), (4, 10)]);
        Self {
            rows: None,
            cols: None,
            target: 2048,
            stop_at_target: false,
            spawn,
            start: 2,
            end: End::default(),
            medals: Medals::default(),
            board: None,
        }
    }
}

/// Which tile a spawn brings, for 16 random bits.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Odds([u32; 3]);

impl Odds {
    pub fn new(weights: &[u32], tiles: usize) -> Result<Self> {
        if weights.len() != tiles {
            return Err(Error::params(format!(
                "weights has {} numbers, but {tiles} different tiles spawn",
                weights.len()
            )));
        }
        let totals = running_totals(weights, 1)?;
        let (all, total) = (u64::from(totals[tiles - 1]), |at: usize| u64::from(totals[at.min(tiles - 1)]));
        Ok(Self([0, 1, 2].map(|at| (((total(at) << 16) + all / 2) / all) as u32)))
    }

    /// The chance of each place in the level's list of tiles, in 65,536.
    pub fn chances(self) -> [u32; 4] {
        let [first, second, third] = self.0.map(|threshold| threshold.min(1 << 16));
        [first, second.saturating_sub(first), third.saturating_sub(second), (1 << 16) - third]
    }

    /// A place in the level's list of tiles.
    #[inline(always)]
    pub fn pick(&self, bits: u16) -> usize {
        self.0.iter().map(|&threshold| usize::from(u32::from(bits) >= threshold)).sum()
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = "2048";
    const REVISION: u32 = 2;

    fn read(level: serde_json::Value) -> Result<Self> {
        let mut spec: Self = read_keys(&level)?;
        Rows::fit([("board", &spec.board)], [&mut spec.rows, &mut spec.cols], [4, 4])?;
        Ok(spec)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        let width = visitor.least_width();
        self.end.validate().and_then(|()| self.medals.validate())?;
        let layout = SPELLING.read_or_blank(&self.board, [self.rows, self.cols], Bytes::EMPTY)?;
        within("the number of tiles in spawn", self.spawn.len(), 1..=4)?;
        let exponents = self.spawn.keys().map(|&tile| exponent_of(tile)).collect::<Result<Vec<_>>>();
        let exponents = exponents.map_err(|error| error.at("spawn"))?;
        let is_blank = layout.select(Bytes::is_piece).next().is_none();
        let room = layout.select(|byte| byte == Bytes::EMPTY).count() as u32;
        visitor.visit(Twenty48 {
            start: if is_blank { within("start", self.start, 1..=u32::MAX)?.min(room) } else { 0 },
            spawned: std::array::from_fn(|at| exponents[at.min(exponents.len() - 1)]),
            spawned_count: exponents.len(),
            odds: Odds::new(&self.spawn.values().copied().collect::<Vec<_>>(), exponents.len())
                .map_err(|error| error.at("spawn"))?,
            target: exponent_of(self.target).map_err(|error| error.at("target"))?,
            stop_at_target: self.stop_at_target,
            may_tune: width == Width::Narrow,
            end: self.end.clone(),
            medals: self.medals.clone(),
            layout,
        })
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
