//! A level's board as it is written, before any deal, for an editor to draw and to change.

use gridrules_core::grid::Cell;
use gridrules_core::rules::{Coating, Fixture, GoalKind, Layer, Piece, Window};
use serde::Serialize;
use serde_json::Value;

/// A level's board as it is written. What cannot be read is left out.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BoardSketch {
    /// Its rows, of all stages together.
    pub rows: u32,
    /// Its columns.
    pub cols: u32,
    /// The cells that are no part of it, gaps too.
    pub walls: Vec<Cell>,
    /// The pieces, in reading order.
    pub pieces: Vec<SketchedPiece>,
    /// What lies under, over and between the pieces, with all that a view would hide.
    pub layers: Vec<Coating>,
    /// The fixtures that the level writes. The default spawners and exits are not among them.
    pub fixtures: Vec<Fixture>,
    /// The rows that are in play at the start, if not all are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    /// The cells for which a grid has a word that does not belong there.
    pub unreadable: Vec<Cell>,
    /// Each grid that the level has or could have.
    pub grids: Vec<WrittenGrid>,
    /// Everything else in the level that names cells.
    pub parts: Vec<WrittenPart>,
    /// What can be put on this board.
    pub palette: Vec<PaletteWord>,
}

/// A piece as a grid gives it.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SketchedPiece {
    /// Its cell; for a large piece, the top left one.
    pub cell: Cell,
    /// What it is.
    pub piece: Piece,
    /// Whether the deal chooses its kind.
    pub dealt: bool,
}

/// A grid of the level, or of one of its stages.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct WrittenGrid {
    /// `board`, `ground`, `cover` or `currents`.
    pub name: &'static str,
    /// The keys and indexes that lead to it in the level.
    pub path: Vec<Value>,
    /// The cell of the whole board on which its first word lies.
    pub origin: Cell,
    /// The rows that it is to have.
    pub rows: u32,
    /// The columns that it is to have.
    pub cols: u32,
    /// The word for a cell on which it puts nothing of its own.
    pub blank: &'static str,
    /// Its rows as they are written, which may be too few, too many or of other lengths.
    pub words: Vec<Vec<String>>,
}

/// Something that names cells outside the grids, such as a portal.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct WrittenPart {
    /// The keys and indexes that lead to it in the level.
    pub path: Vec<Value>,
    /// Its cells, which may be walls or off the board.
    pub cells: Vec<Cell>,
    /// The path of the list of those cells, if it can do with fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<Vec<Value>>,
    /// The fewest cells that it can have.
    pub least: u32,
}

/// A word that the level understands.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PaletteWord {
    /// As it is written, such as `3`, `#` or `crate`.
    pub word: String,
    /// Where it goes. Every edge has `right_edge`.
    pub layer: Layer,
    /// What it looks like. A wall and an empty cell have no look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
    /// Whether the deal chooses its kind.
    pub dealt: bool,
    /// Whether a number of hits after a colon means anything for it.
    pub takes_hits: bool,
    /// The goal that suits it, if any does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<GoalKind>,
}

impl BoardSketch {
    /// A board with nothing on it.
    pub fn blank(rows: Option<usize>, cols: Option<usize>) -> Self {
        Self { rows: rows.unwrap_or(0) as u32, cols: cols.unwrap_or(0) as u32, ..Self::default() }
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.rows as usize, self.cols as usize)
    }

    /// A grid that spans the whole board. Its words are filled in later, from the level as it is written.
    pub fn whole_grid(&self, name: &'static str) -> WrittenGrid {
        let blank = WrittenGrid::blank_of(name);
        let origin = Cell::new(0, 0);
        WrittenGrid {
            name,
            path: vec![name.into()],
            origin,
            rows: self.rows,
            cols: self.cols,
            blank,
            words: Vec::new(),
        }
    }
}

impl WrittenGrid {
    pub fn blank_of(name: &str) -> &'static str {
        if name == "board" { "?" } else { "." }
    }
}

impl PaletteWord {
    /// A word for the board that is no element.
    pub fn plain(word: &str, piece: Option<Piece>) -> Self {
        Self { word: word.into(), layer: Layer::Piece, piece, dealt: word == "?", takes_hits: false, goal: None }
    }

    /// `?`, and then each kind.
    pub fn kinds(count: usize) -> impl Iterator<Item = Self> {
        let kind = |kind: u64| Self::plain(&kind.to_string(), Some(Piece::of(kind)));
        [Self::plain("?", Some(Piece::of(0)))].into_iter().chain((1..=count.min(u8::MAX.into()) as u64).map(kind))
    }
}
