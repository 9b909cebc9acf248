//! Where the parts of a level are in a workbook, so that a game's message can name the cell.
//!
//! Such a message starts with the place of the fault in the level, as `end.moves` or `board cell 2,3`.

use super::node::line_at;
use super::read::OWN_COLUMNS;
use crate::files::xlsx::{cell_in_message, place};
use gridrules_core::error::Error;

/// The top left cell of a grid in a sheet, and its size.
#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub top: u32,
    pub left: u32,
    pub rows: u32,
    pub cols: u32,
}

/// JSON on the lines of a sheet.
#[derive(Debug, Clone)]
pub(super) struct Lines {
    pub text: String,
    pub col: u32,
    pub rows: Vec<u32>,
}

#[derive(Debug, Default, Clone)]
pub(super) struct Places {
    /// The name of the level's own sheet.
    pub sheet: String,
    /// A path in the level, and its cell.
    pub cells: Vec<(String, String)>,
    pub grids: Vec<(String, Area)>,
    pub lines: Vec<(String, Lines)>,
}

impl Places {
    /// `otherwise` is the place of the level as a whole.
    pub fn trace(&self, error: Error, otherwise: &str) -> Error {
        let message = error.to_string();
        let place = self.find(&message);
        let is_unknown = message.starts_with("unknown key") && !message.contains("did you mean");
        let error = if is_unknown { Error::new(error.kind(), format!("{message}; {OWN_COLUMNS}")) } else { error };
        error.at(place.as_deref().unwrap_or(otherwise))
    }

    pub fn find(&self, message: &str) -> Option<String> {
        let path = path_in(message);
        let words = message.split([' ', ',', ':', ';']).filter(|word| !word.is_empty());
        let mentioned = || words.take(12).find_map(|word| self.of_path(word));
        let of_cell = cell_in_message(message).and_then(|(row, col)| self.of_cell(&path, row, col));
        of_cell.or_else(|| self.in_lines(&path)).or_else(|| self.of_path(&path)).or_else(mentioned)
    }

    fn grid(&self, path: &str) -> Option<Area> {
        self.grids.iter().find(|(own, _)| own == path).map(|&(_, area)| area)
    }

    fn of_cell(&self, grid: &str, row: u32, col: u32) -> Option<String> {
        let (area, row, col) =
            self.grid(grid).map(|area| (area, row, col)).or_else(|| self.of_stage(grid, row, col))?;
        (row < area.rows && col < area.cols).then(|| place(&self.sheet, area.top + row, area.left + col))
    }

    /// A game counts over all stages, which lie one below the other, each in the middle of the room of the largest.
    fn of_stage(&self, grid: &str, row: u32, col: u32) -> Option<(Area, u32, u32)> {
        let stages = || self.grids.iter().filter(|(path, _)| path.starts_with("stages[")).map(|(_, area)| area);
        let rows = stages().map(|area| area.rows).max()?;
        let cols = stages().map(|area| area.cols).max()?;
        let area = self.grid(&format!("stages[{}].{grid}", row / rows))?;
        Some((area, row % rows, col.checked_sub((cols - area.cols) / 2)?))
    }

    fn in_lines(&self, path: &str) -> Option<String> {
        let (rest, lines) = self.lines.iter().find_map(|(own, lines)| Some((within(path, own)?, lines)))?;
        let row = lines.rows.get(line_at(&lines.text, rest)?)?;
        Some(place(&self.sheet, *row, lines.col))
    }

    /// The nearest cell that holds the value, or else the first that holds a part of it.
    fn of_path(&self, path: &str) -> Option<String> {
        let holding = self.cells.iter().filter(|(own, _)| within(path, own).is_some()).max_by_key(|(own, _)| own.len());
        let found = holding.or_else(|| self.cells.iter().find(|(own, _)| within(own, path).is_some()));
        found.map(|(_, place)| place.clone())
    }
}

/// The rest of a path that lies at or below another.
fn within<'a>(path: &'a str, outer: &str) -> Option<&'a str> {
    path.strip_prefix(outer).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

fn path_in(message: &str) -> String {
    let named = |text: &str, start: &str| Some(text.strip_prefix(start)?.split_once('"')?.0.to_owned());
    let (first, rest) = message.split_at(message.find([' ', ':']).unwrap_or(message.len()));
    let unknown = named(message, "unknown key \"");
    let unknown_within = || named(rest, ": unknown key \"").map(|key| format!("{first}.{key}"));
    let of_legend = || named(message, "legend entry \"").map(|short| format!("legend.{short}"));
    unknown.or_else(unknown_within).or_else(of_legend).unwrap_or_else(|| first.into())
}
