//! A bare grid on a sheet of a workbook. It is read by the rules of a CSV file.

use super::sheet::{Line, MAX_LINES, skip_titles, too_large};
use super::xlsx::{self, Page, by_rows, cell_name};
use super::{Labels, Sheet};
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::grid::Board;
use gridrules_core::notation::half_width;

/// The top left cell of a grid.
#[derive(Debug)]
pub(super) struct Origin {
    sheet: String,
    row: u32,
    col: u32,
}

/// [`read_grid`](super::read_grid) for the bytes of an `.xlsx` file. Where it has several sheets, one must be named.
///
/// # Errors
/// As for text, or the workbook is damaged or past the limits. The message names the sheet and the cell.
pub fn read_workbook_grid(bytes: &[u8], sheet: Option<&str>, empty: Option<i64>) -> Result<Board> {
    let sheet = Sheet::read_workbook(bytes, sheet, None)?;
    sheet.board(empty).map_err(|error| sheet.placed(error))
}

impl Sheet {
    /// # Errors
    /// As [`read_workbook_grid`].
    pub fn read_workbook(bytes: &[u8], name: Option<&str>, labels: Option<Labels>) -> Result<Self> {
        let pages = xlsx::read(bytes)?;
        let page = xlsx::choose(&pages, name)?;
        let in_sheet = |error: Error| {
            Error::new(error.kind(), by_rows(&error.to_string())).at(format!("sheet {}", quoted(&page.name)))
        };
        let mut sheet = grid_of(page, labels).map_err(in_sheet)?;
        sheet.notes = sheet.notes.iter().map(|note| by_rows(note)).collect();
        if let Some(Origin { row, col, .. }) = sheet.origin {
            let mut used = page.cells.iter().filter(|cell| cell.row >= row && cell.col >= col);
            used.try_for_each(|cell| page.value(cell).map(drop))?;
        }
        Ok(sheet)
    }

    /// Names the sheet and the cell in an error about a grid that came from a workbook.
    pub fn placed(&self, error: Error) -> Error {
        let Some(Origin { sheet, row, col }) = &self.origin else { return error };
        match xlsx::cell_in_message(&error.to_string()) {
            Some((down, right)) => error.at(xlsx::place(sheet, row + down, col + right)),
            None => error.at(format!("sheet {}", quoted(sheet))),
        }
    }
}

fn grid_of(page: &Page, labels: Option<Labels>) -> Result<Sheet> {
    let (Some(first), Some(last)) = (page.cells.first(), page.cells.last()) else {
        return Err(Error::board("the sheet is empty"));
    };
    let cols = || page.cells.iter().map(|cell| cell.col);
    let mut left = cols().min().unwrap_or(0);
    let width = (cols().max().unwrap_or(0) - left + 1) as usize;
    if width.max((last.row - first.row) as usize) >= MAX_LINES {
        return Err(too_large());
    }
    let blank = |row: u32| Line { number: row as usize + 1, cells: vec![String::new(); width] };
    let mut lines: Vec<Line> = (first.row..=last.row).map(blank).collect();
    for cell in &page.cells {
        let text = cell.text.chars().map(half_width).collect();
        lines[(cell.row - first.row) as usize].cells[(cell.col - left) as usize] = text;
    }
    // Text that was pasted in has a whole row in each cell.
    if width == 1 && page.cells.iter().all(|cell| page.value(cell).is_ok()) {
        let texts: Vec<&str> = lines.iter().map(|line| &*line.cells[0]).collect();
        return Sheet::read(&("\n".repeat(first.row as usize) + &texts.join("\n")), labels);
    }

    let mut notes = Vec::new();
    skip_titles(&mut lines, labels.is_some(), &mut notes);
    let gap = lines.iter().take_while(|line| line.cells.iter().all(String::is_empty)).count();
    lines.drain(..gap);
    // A title may reach further than the grid on both sides.
    let is_used = |col: &usize| lines.iter().any(|line| !line.cells[*col].is_empty());
    let start = (0..width).find(is_used).unwrap_or(0);
    let end = (0..width).rfind(is_used).unwrap_or(0) + 1;
    lines.iter_mut().for_each(|line| line.cells = line.cells[start..end].to_vec());
    left += start as u32;
    if left > 0 || first.row > 0 || gap > 0 {
        let corner = cell_name(lines[0].number as u32 - 1, left);
        notes.push(format!(
            "the grid was read from {corner} on; write \".\" in a blank row or column that is a part of it"
        ));
    }
    let mut sheet = Sheet::of_lines(lines, labels, notes)?;
    // Labels are cut off the top and the left.
    let rows = sheet.rows.0.len();
    let cols = sheet.rows.0.first().map_or(0, Vec::len);
    let col = left + (end - start).saturating_sub(cols) as u32;
    sheet.origin = Some(Origin { sheet: page.name.clone(), row: last.row + 1 - rows as u32, col });
    Ok(sheet)
}
