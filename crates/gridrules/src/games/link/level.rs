//! The level format. The comments on the fields become the descriptions in the JSON Schema.

use super::Link;
use crate::error::{Error, Result, quoted, within};
use crate::functions::links::{BLANK, Difficulty, EMPTY, Field, Line, Shift, Terms, WALL, with_line};
use crate::games::read_keys;
use crate::games::{LevelSpec, Visitor};
use crate::grid::Width;
use crate::limits::{MAX_KINDS, MAX_POINTS, MAX_SIDE};
use crate::notation::Rows;
use crate::rules::{End, Medals};
use serde::{Deserialize, Serialize};

/// A level of link pairs.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Spec {
    /// Rows, if there is no `board`. 8 by default.
    rows: Option<usize>,
    /// Columns, if there is no `board`. 18 by default.
    cols: Option<usize>,
    /// How many kinds are dealt, from 1 to 255.
    kinds: usize,
    /// The most turns in a path.
    turns: u32,
    /// Whether a path may use a ring one cell wide round the board.
    outside: bool,
    gravity: Shift,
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
    /// The tiles: ? dealt, 3 a kind, . empty, # wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows>,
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
            difficulty: Difficulty::Normal,
            classes: Vec::new(),
            reshuffles: None,
            end: End::default(),
            medals: Medals::default(),
            scoring: Scoring::default(),
            board: None,
        }
    }
}

/// What wins points. A key that is left out keeps its default.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LinkScoring"))]
pub(super) struct Scoring {
    /// Points for a pair.
    pub pair: u32,
    /// More points for each earlier pair of a combo.
    pub combo: u32,
    /// The most earlier pairs that count.
    pub max_combo: u16,
    /// A combo ends when this much time passes with no pair.
    pub combo_ms: u32,
    /// Points for each whole second that is left at a win.
    pub second: u32,
}

impl Default for Scoring {
    fn default() -> Self {
        Self { pair: 100, combo: 20, max_combo: 10, combo_ms: 3000, second: 10 }
    }
}

impl LevelSpec for Spec {
    const NAME: &'static str = "link";
    const REVISION: u32 = 2;

    fn read(level: serde_json::Value) -> Result<Self> {
        let mut spec: Self = read_keys(&level)?;
        Rows::fit([("board", &spec.board)], [&mut spec.rows, &mut spec.cols], [8, 18])?;
        Ok(spec)
    }

    fn build<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        let width = visitor.least_width();
        let longest = if width == Width::Heap { MAX_SIDE } else { self.rows.max(self.cols).unwrap_or(0) };
        with_line!(longest, L => visitor.visit(Link::<L>::new(self)?))
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <Self as schemars::JsonSchema>::json_schema(generator)
    }
}

/// Which kinds pair. Classes are numbered from 1, in the order of their lowest kinds.
pub(super) struct Classes([u8; 256]);

impl Classes {
    fn new(lists: &[Vec<u8>]) -> Result<Self> {
        let mut lowest: [u8; 256] = std::array::from_fn(|kind| kind as u8);
        let mut listed = [false; 256];
        for (at, list) in lists.iter().enumerate() {
            for &kind in list {
                within(&format!("a kind in classes[{at}]"), kind, 1..=u8::MAX)?;
                if std::mem::replace(&mut listed[usize::from(kind)], true) {
                    return Err(Error::level(format!(
                        "classes[{at}]: kind {kind} is listed twice; put it in one class"
                    )));
                }
                lowest[usize::from(kind)] = list.iter().copied().fold(kind, u8::min);
            }
        }
        let (mut classes, mut count) = ([0; 256], 0);
        for kind in 1..256 {
            count += u8::from(usize::from(lowest[kind]) == kind);
            classes[kind] = if usize::from(lowest[kind]) == kind { count } else { classes[usize::from(lowest[kind])] };
        }
        Ok(Self(classes))
    }

    /// Class 0 is that of no tile.
    pub fn of(&self, kind: u8) -> u16 {
        self.0[usize::from(kind)].into()
    }

    pub fn members(&self, class: u16) -> impl Iterator<Item = u8> + Clone {
        (1..=u8::MAX).filter(move |&kind| self.of(kind) == class)
    }

    pub fn name(&self, class: u16) -> String {
        match &self.members(class).collect::<Vec<_>>()[..] {
            [kind] => format!("kind {kind}"),
            kinds => format!("the class {kinds:?}"),
        }
    }
}

/// A tile's kind, or 0 for an empty cell.
pub(super) fn read_kind(word: &str) -> Result<u8> {
    match word.parse::<i64>() {
        Ok(-1) => Ok(0),
        Ok(kind @ 0..) => Ok(within("the kind", kind, 0..=MAX_KINDS as i64)? as u8),
        _ if word == "." => Ok(0),
        _ => Err(Error::level(format!("{} is not a tile; use a kind from 1 to 255, or \".\" for none", quoted(word)))),
    }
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
        let terms = Terms { turns: spec.turns, outside: spec.outside, gravity: spec.gravity };
        let (mut layout, mut written) =
            (Field::new(size, terms, &vec![EMPTY; size[0] * size[1]]), vec![0; size[0] * size[1]]);
        for spot in layout.spots() {
            let content = match spec.board.as_ref().map_or("?", |board| board.at(spot.cell())) {
                "?" => BLANK,
                "#" => WALL,
                word => {
                    let kind = read_kind(word).map_err(|error| error.at(format!("board cell {}", spot.cell())))?;
                    written[layout.offset(spot)] = kind;
                    classes.of(kind)
                }
            };
            layout.set(spot, content);
        }
        if layout.tiles == 0 {
            return Err(Error::level("the board has no tiles; write \"?\" or a kind in at least two cells"));
        }
        let is_dealt = layout.occupied().any(|spot| layout.get(spot) == BLANK);
        if is_dealt {
            layout.check_chambers()?;
        }
        layout.check_kinds(|class| classes.name(class))?;
        Ok(Self {
            layout,
            written,
            is_dealt,
            kinds: spec.kinds as u8,
            classes,
            difficulty: spec.difficulty,
            reshuffles: spec.reshuffles,
            end: spec.end.clone(),
            medals: spec.medals.clone(),
            scoring,
        })
    }
}
