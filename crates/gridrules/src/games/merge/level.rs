//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::{Merge, SPELLING};
use crate::error::{Error, Result, within};
use crate::games::read_keys;
use crate::games::{LevelSpec, Visitor};
use crate::grid::Bytes;
use crate::limits::MAX_POINTS;
use crate::notation::{Rows, json};
use crate::rules::{End, Medals, running_totals};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::LazyLock;

static PRESETS: LazyLock<Value> = LazyLock::new(|| json::parse(include_str!("presets.json")).expect("valid presets"));

/// A merge level. A key that is left out has the preset's value.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(transform = crate::games::without_defaults))]
pub(crate) struct Spec {
    preset: Preset,
    /// Rows, if there is no `board`.
    rows: Option<usize>,
    /// Columns, if there is no `board`.
    cols: Option<usize>,
    /// How many pieces are dealt onto random cells, if there is no `board`; at most a third of the cells.
    start: u32,
    /// How likely a new piece is to have each level, starting with level 1.
    weights: Vec<u32>,
    /// The weight of a wild piece among those that the player gets, in `town`.
    wild: u32,
    /// The first pieces that the player gets, by level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    queue: Vec<u8>,
    /// The fewest pieces that merge, in `cats` and `town`.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<u16>,
    /// Whether the player may put the next piece aside.
    stash: bool,
    /// Pieces that arrive by the clock, in `cats`; null for none.
    arrive: Option<Arrivals>,
    /// The limits, in place of the preset's. `crowded` stays unless it is given.
    end: End,
    medals: Medals,
    scoring: Scoring,
    /// The pieces: 3 a level, ? dealt, . empty, # wall, and in `town` * wild.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "MergePreset"))]
pub(super) enum Preset {
    /// Place a piece, or tap a group to merge it. More arrive by the clock.
    #[default]
    Cats,
    /// A placed piece merges with its group.
    Town,
    /// A dropped piece absorbs its equal neighbours, and pieces fall.
    Drop,
}

/// Pieces that arrive on random empty cells.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("required" = [])))]
pub(super) struct Arrivals {
    pub every_ms: u32,
    pub count: u16,
}

/// What wins points. The last entry of each list holds for all later ones.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "MergeScoring", extend("required" = [])))]
pub(super) struct Scoring {
    /// Points for each piece that goes into a merge, by its level from 1.
    levels: Vec<u32>,
    /// The percentage that each merge of a chain earns.
    chain: Vec<u32>,
}

impl Scoring {
    /// For merge number `link` of a chain, counted from 0.
    pub fn points(&self, level: u8, pieces: usize, link: usize) -> u64 {
        let entry = |table: &[u32], at: usize| u64::from(table[at.min(table.len() - 1)]);
        entry(&self.levels, usize::from(level) - 1) * pieces as u64 * entry(&self.chain, link) / 100
    }

    fn validate(&self) -> Result<()> {
        for (name, table, most) in [("levels", &self.levels, MAX_POINTS), ("chain", &self.chain, 10_000)] {
            within(&format!("the length of scoring.{name}"), table.len(), 1..=1000)?;
            table
                .iter()
                .try_for_each(|&entry| within(&format!("a number in scoring.{name}"), entry, 0..=most).map(drop))?;
        }
        Ok(())
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = "merge";
    const REVISION: u32 = 2;
    const PRESETS: &'static [&'static str] = &["cats", "town", "drop"];

    fn read(level: Value) -> Result<Self> {
        let mut whole = level["preset"].as_str().and_then(|name| PRESETS.get(name)).unwrap_or(&PRESETS["cats"]).clone();
        let size = ["rows", "cols"].map(|side| whole[side].take().as_u64().unwrap_or(0) as usize);
        for key in ["end", "medals"].into_iter().filter(|&key| level.get(key).is_some()) {
            whole[key].as_object_mut().into_iter().for_each(|fields| fields.retain(|name, _| name == "crowded"));
        }
        json::merge(&mut whole, &level);
        let mut spec: Self = read_keys(&whole)?;
        Rows::fit([("board", &spec.board)], [&mut spec.rows, &mut spec.cols], size)?;
        // Written out, a condition that is off must not come back from the preset.
        spec.end.crowded.get_or_insert(0);
        Ok(spec)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        let preset = self.preset;
        End { crowded: None, ..self.end }.validate()?;
        within("end.crowded", self.end.crowded.unwrap_or(0), 0..=100)?;
        self.medals.validate().and_then(|()| self.scoring.validate())?;
        within("the length of weights", self.weights.len(), 1..=Bytes::HIGHEST_KIND.into())?;
        within("the length of queue", self.queue.len(), 0..=u16::MAX.into())?;
        self.queue
            .iter()
            .try_for_each(|&level| within("a level in queue", level, 1..=Bytes::HIGHEST_KIND).map(drop))?;
        if let Some(Arrivals { every_ms, count }) = self.arrive {
            within("arrive.every_ms", every_ms, 1..=u32::MAX)?;
            within("arrive.count", count, 1..=u16::MAX)?;
        }
        let faults = [
            (
                self.arrive.is_some() && preset != Preset::Cats,
                "only \"cats\" has pieces that arrive; leave \"arrive\" out",
            ),
            (self.wild > 0 && preset != Preset::Town, "only \"town\" has wild pieces; leave \"wild\" out"),
            (self.min.is_some() && preset == Preset::Drop, "in \"drop\" any equal neighbour merges; leave \"min\" out"),
        ];
        if let Some((_, message)) = faults.into_iter().find(|&(fault, _)| fault) {
            return Err(Error::level(message));
        }
        let spelling = super::Spelling { has_wilds: preset == Preset::Town, ..SPELLING };
        let layout = spelling.read_or_blank(&self.board, [self.rows, self.cols], Bytes::EMPTY)?;
        if preset == Preset::Drop {
            // Each merge that settles a written board looks at the whole of it.
            within("the number of pieces on the board of \"drop\"", layout.select(Bytes::is_piece).count(), 0..=2048)?;
        }
        visitor.visit(Merge {
            start: if self.board.is_some() {
                0
            } else {
                self.start.min(layout.cells.len() as u32 / 3).min(if preset == Preset::Drop { 2048 } else { u32::MAX })
            },
            totals: running_totals(&self.weights, 1).map_err(|error| error.at("weights"))?.into(),
            wild: within("wild", self.wild, 0..=MAX_POINTS)?,
            min: within("min", self.min.unwrap_or(2), 2..=u16::MAX)?.into(),
            queue: self.queue.clone(),
            has_stash: self.stash,
            arrivals: self.arrive,
            end: self.end.clone(),
            medals: self.medals.clone(),
            scoring: self.scoring.clone(),
            preset,
            spelling,
            layout,
        })
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}
