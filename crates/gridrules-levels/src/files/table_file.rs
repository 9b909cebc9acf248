//! A table in a CSV file or on a sheet of a workbook, as text for a reader of CSV.

use super::xlsx::{self, Filled, Page};
use super::{Encoding, decode_as, is_workbook};
use gridrules_core::error::{Error, Result, quoted};
use gridrules_spec::json::check_length;

/// The table of a file. A workbook's is on the one sheet that has its headings.
#[doc(hidden)]
#[derive(Debug)]
pub struct TableFile {
    /// Of a sheet, CSV with a line for each row from the first.
    pub text: String,
    page: Option<Page>,
    /// Each heading that was asked for and found, with its column.
    columns: Vec<(String, u32)>,
}

impl TableFile {
    /// The first of the `headings` is that of the column which names the rows.
    ///
    /// # Errors
    /// The file is neither text nor a workbook, is past the limits, or has the headings on several sheets.
    pub fn read(bytes: &[u8], encoding: Encoding, headings: &[&str]) -> Result<Self> {
        if !is_workbook(bytes) {
            return Ok(Self { text: decode_as(bytes, encoding)?, page: None, columns: Vec::new() });
        }
        let mut pages = xlsx::read(bytes)?;
        pages.retain(Page::is_shown);
        let most = pages.iter().map(|page| columns(page, headings).len()).max();
        pages.retain(|page| Some(columns(page, headings).len()) == most);
        if let ([first, second, ..], true) = (&pages[..], most == Some(headings.len())) {
            let [first, second] = [first, second].map(|page| quoted(&page.name));
            return Err(Error::params(format!(
                "the sheets {first} and {second} both have the table; hide or delete one"
            )));
        }
        let page = pages.into_iter().next().ok_or_else(xlsx::empty)?;
        let columns = columns(&page, headings);
        // In a text, a cell past the headings is a stray separator. On a sheet it is a remark.
        let last_col = columns.iter().map(|&(_, col)| col).max().filter(|_| columns.len() == headings.len());
        Ok(Self { text: csv_of(&page, last_col.unwrap_or(u32::MAX))?, columns, page: Some(page) })
    }

    /// Refuses a row of a sheet whose text may not be what was meant, such as a name that became a date.
    pub(super) fn check_line(&self, line: usize) -> Result<()> {
        let Some(page) = &self.page else { return Ok(()) };
        let mut cells = self.columns.iter().filter_map(|&(_, col)| page.cell(line as u32 - 1, col));
        cells.try_for_each(|cell| page.value(cell).map(drop))
    }

    /// Turns `line 4: wins is ...` into the sheet and the cell. An error about a text file stays as it is.
    pub fn placed(&self, error: Error) -> Error {
        Error::new(error.kind(), self.placed_note(&error.to_string()))
    }

    /// [`Self::placed`] for a warning.
    pub fn placed_note(&self, message: &str) -> String {
        let Some(page) = &self.page else { return message.into() };
        let numbered = message.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
        let row_and_rest =
            numbered.and_then(|(number, rest)| Some((number.parse::<u32>().ok()?.checked_sub(1)?, rest)));
        let (Some((row, rest)), Some(first)) = (row_and_rest, self.columns.first()) else {
            return format!("sheet {}: {}", quoted(&page.name), xlsx::by_rows(message));
        };
        let named = |word: &str| self.columns.iter().find(|(heading, _)| heading == word);
        let &(_, col) = rest.split([' ', ',', ';', ':']).find_map(named).unwrap_or(first);
        match page.cell(row, col).map(|cell| page.value(cell)) {
            Some(Err(cause)) => cause.to_string(),
            _ => format!("{}: {rest}", xlsx::place(&page.name, row, col)),
        }
    }
}

/// Those of the first row that has the most of them. `Win Rate` is `win_rate`.
fn columns(page: &Page, headings: &[&str]) -> Vec<(String, u32)> {
    let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let in_row = |row: &[Filled]| -> Vec<(String, u32)> {
        let col = |heading: &str| row.iter().find(|cell| letters(&cell.text) == letters(heading)).map(|cell| cell.col);
        headings.iter().filter_map(|&heading| Some((heading.into(), col(heading)?))).collect()
    };
    page.rows().take(100).map(in_row).fold(Vec::new(), |best, next| if next.len() > best.len() { next } else { best })
}

fn csv_of(page: &Page, last_col: u32) -> Result<String> {
    let mut text = String::new();
    let (mut row, mut col) = (0, 0);
    for cell in page.cells.iter().filter(|cell| cell.col <= last_col) {
        if cell.row > row {
            col = 0;
        }
        text += &"\n".repeat((cell.row - row) as usize);
        text += &",".repeat((cell.col - col) as usize);
        text += &format!("\"{}\"", cell.text.replace('"', "\"\"").replace(['\r', '\n'], " "));
        check_length(text.len())?;
        (row, col) = (cell.row, cell.col);
    }
    Ok(text + "\n")
}
