//! The cells of an `.xlsx` file, as text. Only filled cells are kept, so a far one costs no more than a near one.

mod archive;

use crate::jsonc::unreadable;
use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use gridrules_core::error::{Error, Result, quoted, suggest, unquoted};
use gridrules_core::limits::MAX_INPUT_BYTES;
use std::fmt::Display;
use std::io::Cursor;

pub(super) const MAX_SHEETS: usize = 4000;
const MAX_CELLS: usize = 1_000_000;
const MAX_ROWS: u32 = 100_000;
const MAX_COLS: u32 = 1024;
/// Formatting whole rows makes some programs claim a million rows of 1,024 columns.
const MAX_CLAIMED_CELLS: u64 = 1 << 30;

const DATE: &str = "it holds a date or a time, as a spreadsheet makes of 1-2 or 1:2; \
    format the cell as text, and type it again";
const FAILED: &str = "its formula gives an error; mend the formula, or type a value";
const UNCALCULATED: &str = "its formula has no stored value; open the workbook in a spreadsheet, and save it";
const MERGED: &str = "it is merged with other cells, which leaves those blank; unmerge them, and fill in each";

/// A cell that is not blank. Rows and columns count from 0.
#[derive(Debug)]
pub(super) struct Filled {
    pub row: u32,
    pub col: u32,
    /// Without the spaces round it.
    pub text: String,
    /// Why the text may not be what was meant. That is no error in a title or a remark.
    fault: Option<&'static str>,
}

/// A sheet, with its cells row by row.
#[derive(Debug)]
pub(super) struct Page {
    pub name: String,
    is_hidden: bool,
    pub cells: Vec<Filled>,
}

impl Page {
    pub fn rows(&self) -> impl Iterator<Item = &[Filled]> {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    pub fn cell(&self, row: u32, col: u32) -> Option<&Filled> {
        let found = self.cells.binary_search_by_key(&(row, col), |cell| (cell.row, cell.col));
        found.ok().map(|at| &self.cells[at])
    }

    pub fn is_shown(&self) -> bool {
        !self.is_hidden && !self.cells.is_empty()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.to_lowercase()
    }

    pub fn place(&self, cell: &Filled) -> String {
        place(&self.name, cell.row, cell.col)
    }

    pub fn error(&self, cell: &Filled, message: impl Into<String>) -> Error {
        Error::level(message).at(self.place(cell))
    }

    /// The text of a cell whose value is used.
    pub fn value<'a>(&self, cell: &'a Filled) -> Result<&'a str> {
        cell.fault.map_or(Ok(&cell.text), |fault| Err(unreadable(fault).at(self.place(cell))))
    }
}

/// Such as `B7`.
pub(super) fn cell_name(row: u32, col: u32) -> String {
    rust_xlsxwriter::utility::row_col_to_cell(row, col as u16)
}

pub(super) fn place(sheet: &str, row: u32, col: u32) -> String {
    format!("sheet {}, cell {}", quoted(sheet), cell_name(row, col))
}

/// The row and the column in a game's message such as `board cell 2,3 is ...`.
pub(super) fn cell_in_message(message: &str) -> Option<(u32, u32)> {
    let (row, rest) = message.split_once("cell ")?.1.split_once(',')?;
    let col = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
    Some((row.parse::<u8>().ok()?.into(), col.parse::<u8>().ok()?.into()))
}

/// A message of a reader of text, in a spreadsheet's words.
pub(super) fn by_rows(message: &str) -> String {
    message.replace("line ", "row ")
}

fn damaged(cause: impl Display) -> Error {
    let cause: String = cause.to_string().chars().filter(|letter| !letter.is_control()).take(120).collect();
    unreadable(format!("this is not an .xlsx workbook, or it is damaged ({cause}); save it as .xlsx again"))
}

/// The sheets that have cells, and those that could have.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Page>> {
    archive::check(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    if book.sheets_metadata().len() > MAX_SHEETS {
        return Err(Error::limit(format!("the workbook has more than the limit of {MAX_SHEETS} sheets")));
    }
    let mut room = Room { cells: MAX_CELLS, bytes: MAX_INPUT_BYTES };
    let mut pages = Vec::new();
    for sheet in book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut cells = read_cells(&mut book, &sheet.name, &mut room)?;
        mark_merged(&mut cells, &book.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?);
        pages.push(Page { name: sheet.name, is_hidden: sheet.visible != SheetVisible::Visible, cells });
    }
    Ok(pages)
}

/// The sheet of a name, or else the only one that shows anything.
pub(super) fn choose<'a>(pages: &'a [Page], name: Option<&str>) -> Result<&'a Page> {
    let names = |pages: &[&Page]| pages.iter().take(20).map(|page| unquoted(&page.name)).collect::<Vec<_>>();
    if let Some(name) = name {
        return pages.iter().find(|page| page.is_named(name)).ok_or_else(|| no_sheet(pages, name));
    }
    match &pages.iter().filter(|page| page.is_shown()).collect::<Vec<_>>()[..] {
        [] => Err(empty()),
        [only] => Ok(only),
        several => Err(Error::params(format!(
            "the workbook has several sheets; name one with --sheet: {}",
            names(several).join(", ")
        ))),
    }
}

pub(super) fn empty() -> Error {
    unreadable("the workbook is empty")
}

pub(super) fn no_sheet(pages: &[Page], name: &str) -> Error {
    let names: Vec<String> = pages.iter().map(|page| unquoted(&page.name)).collect();
    let advice = Some(suggest(name, names.iter().map(String::as_str))).filter(|advice| advice.len() < 200);
    let advice = advice.unwrap_or("write the name that is on the sheet's tab".into());
    Error::params(format!("there is no sheet {}; {advice}", quoted(name)))
}

/// What is left of the limits. One long text can be shared by every cell, so text is counted as it is used.
struct Room {
    cells: usize,
    bytes: usize,
}

impl Room {
    fn take(&mut self, text: &str) -> Result<()> {
        if self.cells == 0 || self.bytes < text.len() {
            let most = MAX_INPUT_BYTES >> 20;
            let message = format!("the workbook holds more than the limit of {MAX_CELLS} cells or {most} MiB of text");
            return Err(Error::limit(message));
        }
        self.cells -= 1;
        self.bytes -= text.len();
        Ok(())
    }
}

fn read_cells(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, room: &mut Room) -> Result<Vec<Filled>> {
    let in_sheet = |error: XlsxError| damaged(error).at(format!("sheet {}", quoted(sheet)));
    let too_far = |what: &str, (row, col)| {
        let limit = format!("past the limit of {MAX_ROWS} rows and {MAX_COLS} columns");
        Error::limit(format!("{what}, {limit}; delete the rows and columns that are not used"))
            .at(place(sheet, row, col))
    };
    let mut reader = book.worksheet_cells_reader(sheet).map_err(in_sheet)?;
    if reader.dimensions().len() > MAX_CLAIMED_CELLS {
        return Err(too_far("the sheet says that it ends here", reader.dimensions().end));
    }
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(in_sheet)? {
        let (text, fault) = text_of(cell.value, cell.formula.is_some());
        if text.is_empty() {
            continue;
        }
        let (row, col) = cell.pos;
        if row >= MAX_ROWS || col >= MAX_COLS {
            return Err(too_far("this cell is filled", cell.pos));
        }
        room.take(&text)?;
        cells.push(Filled { row, col, text, fault });
    }
    cells.sort_by_key(|cell| (cell.row, cell.col));
    cells.dedup_by_key(|cell| (cell.row, cell.col));
    Ok(cells)
}

fn text_of(value: DataRef, has_formula: bool) -> (String, Option<&'static str>) {
    match value {
        DataRef::Empty if has_formula => ("=".into(), Some(UNCALCULATED)),
        DataRef::Empty => (String::new(), None),
        DataRef::String(text) => (text.trim().into(), None),
        DataRef::SharedString(text) => (text.trim().into(), None),
        DataRef::Bool(boolean) => (boolean.to_string(), None),
        DataRef::Int(whole) => (whole.to_string(), None),
        DataRef::Float(real) => (number_text(real), None),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => ("(a date)".into(), Some(DATE)),
        DataRef::Error(error) => (error.to_string(), Some(FAILED)),
    }
}

/// In the 15 digits that a spreadsheet shows, so that a formula's 28.999999999999996 is 29.
pub(super) fn number_text(real: f64) -> String {
    let shown = if real.fract() == 0.0 { real } else { format!("{real:.14e}").parse().unwrap_or(real) };
    shown.to_string()
}

fn mark_merged(cells: &mut [Filled], merged: &[Dimensions]) {
    for range in merged {
        if let Ok(at) = cells.binary_search_by_key(&range.start, |cell| (cell.row, cell.col)) {
            cells[at].fault.get_or_insert(MERGED);
        }
    }
}
