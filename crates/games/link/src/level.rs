//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::Link;
use super::Player;
use super::element_spec::{self, ElementSpec, check_name};
use super::elements::{Element, Mechanics};
use super::kinds::Classes;
use super::scoring::Scoring;
use super::words::Content;
use gridrules_core::error::{Error, Result, quoted, unquoted, within};
use gridrules_core::functions::links::{BLANK, Difficulty, EMPTY, Field, Line, Shift, Terms, WALL, with_line};
use gridrules_core::grid::{Cell, Width};
use gridrules_core::limits::{MAX_KINDS, MAX_POINTS, MAX_SIDE};
use gridrules_core::notation::{Rows, Word};
use gridrules_core::pack::{self, PackedGame};
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{End, Medals};
use gridrules_spec::LevelSpec;
use gridrules_spec::read_keys;
use gridrules_spec::sketch::BoardSketch;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_GRAVITIES: usize = 64;
const MAX_PAIRS_PER_GRAVITY: u32 = 10_000;
const MAX_LEGEND: usize = 256;

/// A level of link pairs.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Spec {
    /// Rows, if there is no `board`. 8 by default.
    pub(super) rows: Option<usize>,
    /// Columns, if there is no `board`. 18 by default.
    pub(super) cols: Option<usize>,
    /// How many kinds are dealt, from 1 to 255.
    pub(super) kinds: usize,
    /// The most turns in a path.
    turns: u32,
    /// Whether a path may use a ring one cell wide round the board.
    outside: bool,
    gravity: Shift,
    /// Gravities that take turns, in place of `gravity`. After the last comes the first again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gravities: Vec<Shift>,
    /// How many pairs each of the `gravities` lasts. 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs_per_gravity: Option<u32>,
    difficulty: Difficulty,
    /// Lists of kinds that pair with each other, such as flowers. A deal treats each list as one kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classes: Vec<Vec<u8>>,
    /// How many deadlocks are mended by a reshuffle. No limit by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    reshuffles: Option<u32>,
    /// The limits. There are none by default.
    end: End,
    medals: Medals,
    scoring: Scoring,
    /// The level's own tiles, blockers and covers, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) elements: BTreeMap<String, ElementSpec>,
    /// Short names for the grids, such as {"b": "?+bomb@9"}.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    legend: BTreeMap<String, Word>,
    /// The tiles: ? dealt, 3 a kind, . empty, # wall, ?+bomb@9 a tile with an element, stone:2 a blocker.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows>,
    /// What lies over the tiles, such as ice:2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cover: Option<Rows>,
}

impl Default for Spec {
    fn default() -> Self {
        Self {
            rows: None,
            cols: None,
            kinds: 36,
            turns: 2,
            outside: true,
            gravity: Shift::None,
            gravities: Vec::new(),
            pairs_per_gravity: None,
            difficulty: Difficulty::Normal,
            classes: Vec::new(),
            reshuffles: None,
            end: End::default(),
            medals: Medals::default(),
            scoring: Scoring::default(),
            elements: BTreeMap::new(),
            legend: BTreeMap::new(),
            board: None,
            cover: None,
        }
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = Player::NAME;
    const REVISION: u32 = Player::REVISION;

    fn read(level: serde_json::Value) -> Result<Self> {
        let mut spec: Self = read_keys(&level)?;
        Rows::fit([("board", &spec.board), ("cover", &spec.cover)], [&mut spec.rows, &mut spec.cols], [8, 18])?;
        Ok(spec)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        let width = visitor.least_width();
        let longest = if width == Width::Heap { MAX_SIDE } else { self.rows.max(self.cols).unwrap_or(0) };
        with_line!(longest, L => visitor.visit(Link::<L>::new(self)?))
    }

    fn limits(&mut self) -> Option<(&mut End, &mut Medals)> {
        Some((&mut self.end, &mut self.medals))
    }

    fn sketch(&self, _: &serde_json::Value) -> Option<BoardSketch> {
        Some(self.sketch_board())
    }

    fn pack(&self) -> Result<Vec<u8>> {
        pack::check_size(self.rows.unwrap_or(0), self.cols.unwrap_or(0))?;
        Ok(pack::encode(&Link::<u32>::new(self)?))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}

impl Spec {
    pub(super) fn mechanics_of(&self, elements: Vec<Element>) -> Mechanics {
        Mechanics {
            elements,
            legend: self.legend.iter().map(|(name, word)| (name.clone(), word.0.clone())).collect(),
            gravities: self.gravities.clone(),
            pairs_per_gravity: self.pairs_per_gravity.unwrap_or(1),
        }
    }

    fn mechanics(&self) -> Result<Mechanics> {
        within("the number of gravities", self.gravities.len(), 0..=MAX_GRAVITIES)?;
        if self.gravities.is_empty() && self.pairs_per_gravity.is_some() {
            return Err(Error::level(
                "pairs_per_gravity needs gravities that take turns, such as [\"down\", \"left\"]",
            ));
        }
        if !self.gravities.is_empty() && self.gravity != Shift::None {
            return Err(Error::level("the level has both gravity and gravities; keep one"));
        }
        within("the number of names in legend", self.legend.len(), 0..=MAX_LEGEND)?;
        let mechanics = self.mechanics_of(element_spec::compile(&self.elements)?);
        within("pairs_per_gravity", mechanics.pairs_per_gravity, 1..=MAX_PAIRS_PER_GRAVITY)?;
        for (name, word) in &mechanics.legend {
            let in_legend = |error: Error| error.at(format!("legend.{}", unquoted(name)));
            check_name(name).map_err(in_legend)?;
            if word != "#" {
                mechanics.read(word).map_err(in_legend)?;
            }
        }
        Ok(mechanics)
    }

    /// What the board puts on a cell. `None` is a wall.
    pub(super) fn bare_content(&self, mechanics: &Mechanics, cell: Cell) -> Result<Option<Content>> {
        let word = self.board.as_ref().map_or("?", |board| board.at(cell));
        let content = (mechanics.spell_out(word) != "#").then(|| mechanics.read_new(word)).transpose();
        content.map_err(|error| error.at(format!("board cell {cell}")))
    }

    /// The same with its cover.
    fn content(&self, mechanics: &Mechanics, cell: Cell) -> Result<Option<Content>> {
        let content = self.bare_content(mechanics, cell)?;
        let Some(cover) = &self.cover else { return Ok(content) };
        covered(mechanics, content, cover.at(cell)).map_err(|error| error.at(format!("cover cell {cell}")))
    }
}

/// A cell of the board with a word of the grid `cover` on it.
pub(super) fn covered(mechanics: &Mechanics, content: Option<Content>, word: &str) -> Result<Option<Content>> {
    // A grid of covers may repeat the board's walls.
    if mechanics.spell_out(word) == "#" && content.is_none() {
        return Ok(None);
    }
    let Content { kind, marks } = mechanics.read_new(word)?;
    if kind == Some(0) && marks.is_plain() {
        return Ok(content);
    }
    if kind.is_some() || marks.tile != 0 || marks.shell == 0 {
        return Err(Error::level(format!(
            "{} is not a cover; use an element with \"layer\": \"cover\", or \".\" for none",
            quoted(word)
        )));
    }
    let Some(mut tile) = content.filter(|content| content.kind != Some(0)) else {
        return Err(Error::level("the board has no tile under this cover; add one, or take the cover away"));
    };
    if tile.marks.shell != 0 {
        return Err(Error::level("the board gives this tile a cover already; keep one"));
    }
    tile.marks.shell = marks.shell;
    tile.marks.hp = marks.hp;
    Ok(Some(tile))
}

impl<L: Line> Link<L> {
    fn new(spec: &Spec) -> Result<Self> {
        within("kinds", spec.kinds, 1..=MAX_KINDS)?;
        let scoring = spec.scoring.clone();
        for points in [scoring.pair, scoring.combo, scoring.second] {
            within("a number of points", points, 0..=MAX_POINTS).map_err(|error| error.at("scoring"))?;
        }
        spec.end.validate().and_then(|()| spec.medals.validate())?;

        let (classes, size) = (Classes::new(&spec.classes)?, [spec.rows, spec.cols].map(|side| side.unwrap_or(0)));
        let mechanics = spec.mechanics()?;
        let gravity = mechanics.gravity_at(0).unwrap_or(spec.gravity);
        let terms = Terms { turns: spec.turns, outside: spec.outside, gravity };
        let (mut layout, mut written) =
            (Field::new(size, terms, &vec![EMPTY; size[0] * size[1]]), vec![0; size[0] * size[1]]);
        let mut marks = Vec::new();
        for spot in layout.spots() {
            let content = spec.content(&mechanics, spot.cell())?;
            let class = content.map_or(WALL, |content| content.kind.map_or(BLANK, |kind| classes.of(kind)));
            layout.set(spot, class);
            let content = content.unwrap_or_default();
            written[layout.offset(spot)] = content.kind.unwrap_or(0);
            if !mechanics.elements.is_empty() {
                marks.push(content.marks);
            }
        }
        if layout.tiles == 0 {
            return Err(Error::level("the board has no tiles; write \"?\" or a kind in at least two cells"));
        }
        let is_dealt = layout.occupied().any(|spot| layout.get(spot) == BLANK);
        if is_dealt {
            layout.check_chambers()?;
        }
        layout.check_kinds(|class| classes.name(class))?;
        let rules = Self {
            layout,
            written,
            marks,
            mechanics,
            is_dealt,
            kinds: spec.kinds as u8,
            classes,
            difficulty: spec.difficulty,
            reshuffles: spec.reshuffles,
            end: spec.end.clone(),
            medals: spec.medals.clone(),
            scoring,
        };
        rules.check_counts()?;
        Ok(rules)
    }
}
