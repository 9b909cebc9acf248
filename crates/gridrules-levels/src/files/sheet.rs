//! A bare grid in a text or CSV file. `docs/files.md` states the rules.

use super::labels::{self, Labels};
use super::{looks_like_json, read_json};
use crate::slips::is_run;
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::grid::Board;
use gridrules_core::limits::MAX_SIDE;
use gridrules_core::notation::{Rows, Word, half_width, spaced_cells};
use gridrules_spec::json;
use serde_json::Value;

/// The specials and built-in elements. With them, a row of pieces is told from a title.
pub(super) const PIECE_NAMES: &str = "row column diagonal antidiagonal blast rainbow seeker \
    jelly paint treasure crate big_crate ice stone chain chocolate ingredient bomb";
/// Both are far more than the largest board needs, and keep a huge file from being split into cells.
pub(super) const MAX_LINES: usize = 4 * MAX_SIDE;
const MAX_LINE_BYTES: usize = 1 << 16;

/// A bare grid, and how its file was understood.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Sheet {
    pub(super) rows: Rows,
    /// What was skipped, and what might have been meant otherwise.
    pub notes: Vec<String>,
    #[cfg(feature = "workbooks")]
    pub(super) origin: Option<super::page_grid::Origin>,
}

/// A line of the file. An empty line has no cells, and a line of bare separators has blank ones.
pub(super) struct Line {
    pub number: usize,
    pub cells: Vec<String>,
}

impl Line {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// Its first word that no board holds.
    fn text(&self) -> Option<&str> {
        self.cells.iter().flat_map(|cell| cell.split_whitespace()).find(|word| is_text(word))
    }
}

/// Whether a word has letters, and is neither a number nor a piece such as `crate:2` or `3+row`.
pub(super) fn is_text(word: &str) -> bool {
    let name = word.rsplit('+').next().and_then(|rest| rest.split([':', '@']).next()).unwrap_or_default();
    let is_piece = PIECE_NAMES.split(' ').any(|own| own.eq_ignore_ascii_case(name));
    word.contains(char::is_alphabetic) && !is_piece && whole_number(word).is_none()
}

/// Also as programs write it: `2.0`, or `2.000e+00`.
pub(super) fn whole_number(word: &str) -> Option<i64> {
    let real = word.parse::<f64>().ok().filter(|real| real.fract() == 0.0 && real.abs() < (1u64 << 53) as f64);
    real.map(|real| real as i64)
}

impl Sheet {
    /// Reads text, CSV or a JSON list of rows. With no `labels` named, the grid must show whether it has any.
    ///
    /// # Errors
    /// The grid is ragged or past the limits, or it could be meant in two ways.
    pub fn read(text: &str, labels: Option<Labels>) -> Result<Self> {
        if looks_like_json(text) {
            let written = read_json(text)?;
            let mut rows: Rows = json::read(&written, ErrorKind::InvalidBoard)?;
            let lines: Option<Vec<&str>> = written.as_array().and_then(|rows| rows.iter().map(Value::as_str).collect());
            if let Some(lines) = lines.filter(|lines| !lines.is_empty() && lines.iter().all(|line| is_run(line))) {
                return Self::read(&lines.join("\n"), labels.or(Some(Labels::default())));
            }
            rows.size("board")?;
            // JSON leaves no doubt, so it has only the labels that are named.
            labels.unwrap_or_default().cut(&mut rows.0, |row| row);
            return Ok(Self { rows, ..Self::default() });
        }
        let mut notes = Vec::new();
        let mut lines = split(text)?;
        skip_titles(&mut lines, labels.is_some(), &mut notes);
        Self::of_lines(lines, labels, notes)
    }

    /// The lines are those below any title.
    pub(super) fn of_lines(lines: Vec<Line>, labels: Option<Labels>, mut notes: Vec<String>) -> Result<Self> {
        let mut lines = one_grid(lines)?;
        split_unseparated(&mut lines, &mut notes);
        labels::remove(&mut lines, labels, &mut notes)?;
        notes.extend(blank_column(&lines));
        notes.extend(lines.iter().find_map(stray_text));
        let word = |cell: &String| whole_number(cell).map_or_else(|| Word::new(cell), |own| Word(own.to_string()));
        let rows = Rows(lines.iter().map(|line| line.cells.iter().map(word).collect()).collect());
        Ok(Self {
            rows,
            notes,
            #[cfg(feature = "workbooks")]
            origin: None,
        })
    }

    /// Whether it holds only kinds, walls and wild pieces, as a [`Board`] does.
    pub fn is_plain(&self) -> bool {
        let is_for_levels = |letter: char| letter.is_alphabetic() || "?_".contains(letter);
        !self.rows.0.iter().flatten().any(|word| word.0.contains(is_for_levels))
    }

    /// # Errors
    /// The grid is ragged, or a cell means nothing on a plain board.
    pub fn board(&self, empty: Option<i64>) -> Result<Board> {
        Board::read(&self.rows, empty)
    }

    /// The cells as a level's `board` holds them.
    ///
    /// # Errors
    /// The grid is ragged.
    pub fn level_board(&self) -> Result<Value> {
        self.rows.size("board")?;
        Ok(json::write(&self.rows.0))
    }
}

pub(super) fn too_large() -> Error {
    Error::limit(format!("the grid is larger than the limit of {MAX_SIDE} rows and columns"))
}

/// The lines from the first to the last that is not empty. A Markdown fence counts as an empty line.
fn split(text: &str) -> Result<Vec<Line>> {
    let is_empty = |line: &str| line.trim_start().starts_with("```") || line.trim().is_empty() && !line.contains('\t');
    let mut written: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !is_empty(line)) {
        if written.len() == MAX_LINES || line.len() > MAX_LINE_BYTES {
            return Err(too_large());
        }
        written.push((number, line.chars().map(half_width).collect()));
    }
    // A title may hold a comma, so the last line says what separates the cells.
    let last = written.iter().rev().map(|(_, line)| line).find(|line| !line.trim().is_empty());
    let last = last.ok_or_else(|| Error::board("the file is empty"))?;
    let separator_of = |line: &str| [b';', b',', b'\t'].into_iter().find(|&mark| line.contains(char::from(mark)));
    // A last row that was cut down to one cell says nothing.
    let mut rows_above = written.iter().rev().map(|(_, line)| line).filter(|line| !line.contains(char::is_alphabetic));
    let is_one_cell = last.split_whitespace().count() == 1;
    let separator =
        separator_of(last).or_else(|| rows_above.find_map(|line| separator_of(line)).filter(|_| is_one_cell));

    let mut lines: Vec<Line> = Vec::new();
    for (number, line) in &written {
        let cells = cells_of(line, separator).map_err(|error| error.at(format!("line {number}")))?;
        if let Some(gap) = lines.last().map(|above| above.number + 1).filter(|gap| gap < number) {
            lines.push(Line { number: gap, cells: Vec::new() });
        }
        lines.push(Line { number: *number, cells });
    }
    Ok(lines)
}

fn cells_of(line: &str, separator: Option<u8>) -> Result<Vec<String>> {
    // Tabs and spaces may be mixed, unless the line is quoted or is a title.
    let is_csv = |&mark: &u8| mark != b'\t' || line.contains('"') || line.split_whitespace().any(is_text);
    let Some(separator) = separator.filter(is_csv) else {
        return Ok(spaced_cells(line).map(String::from).collect());
    };
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).map_err(|error| Error::board(format!("this is not valid CSV: {error}")))?;
    // A quote after a space is an ordinary character in CSV.
    Ok(record.iter().map(|cell| cell.trim().trim_matches('"').into()).collect())
}

/// A title is a line of text above the grid that cannot be one of its rows, or that a blank line sets apart.
pub(super) fn skip_titles(lines: &mut Vec<Line>, are_labels_named: bool, notes: &mut Vec<String>) {
    let last = lines.last().map_or(&[][..], |last| &last.cells);
    let width = last.len();
    // In a grid without separators, `12x1` is a row with a slip in it.
    let is_unseparated_row = |line: &Line| match (&line.cells[..], last) {
        ([own], [row]) => own.len() == row.len() && own.contains(|letter: char| letter.is_ascii_digit()),
        _ => false,
    };
    // Where blanks stand for empty cells, a blank row below the title may be the board's.
    let filled_rows = lines.iter().filter(|line| !line.is_blank() && line.text().is_none());
    let has_blank_cells = filled_rows.flat_map(|line| &line.cells).any(String::is_empty);
    let is_blank_padding = !has_blank_cells || lines.iter().any(|line| labels::names_columns(&line.cells));
    let mut skipped = 0;
    while let [line, below, ..] = &lines[skipped..] {
        let filled = line.cells.iter().filter(|cell| !cell.is_empty()).count();
        let may_be_labels = labels::names_columns(&line.cells)
            || are_labels_named && filled > 1 && (width - 1..=width).contains(&line.cells.len());
        let is_no_row = line.cells.len() != width || filled == 1 && !is_unseparated_row(line) || below.is_blank();
        let is_title = line.text().is_some() && is_no_row && !may_be_labels;
        let is_gap = skipped > 0 && (line.cells.is_empty() || line.is_blank() && is_blank_padding);
        if !is_title && !is_gap {
            break;
        }
        skipped += 1;
    }
    if skipped > 0 {
        notes.push(format!("what stands above line {} was skipped, as a title", lines[skipped].number));
        lines.drain(..skipped);
    }
}

/// Refuses blank rows and a blank last column: a spreadsheet writes the same for empty cells and for padding.
fn one_grid(mut lines: Vec<Line>) -> Result<Vec<Line>> {
    // Some programs end each row with two line endings.
    if lines.len() > 3 && lines.iter().skip(1).step_by(2).all(|line| line.cells.is_empty()) {
        lines.retain(|line| !line.cells.is_empty());
    }
    if let Some(Line { number, cells }) = lines.iter().find(|line| line.is_blank()) {
        return Err(Error::board(if cells.is_empty() {
            format!(
                "line {number} is blank, so the rows around it may be one grid or two; \
                 delete the blank line, or give each grid a file of its own"
            )
        } else {
            format!(
                "line {number} is a blank row, which may be empty cells, padding or a gap between two grids; \
                 write \".\" in one of its cells if it is part of the board, or else delete it"
            )
        }));
    }
    if lines.iter().all(|line| line.cells.last().is_some_and(String::is_empty)) {
        return Err(Error::board(
            "the last column is blank, which may be empty cells or only a separator at the end of each row; \
             write \".\" in one of its cells if it is part of the board, or else delete the trailing separators",
        ));
    }
    Ok(lines)
}

/// Whether a word could be a row of cells with nothing between them.
/// Where no line has a separator, as in `1231`, each character is a cell.
fn split_unseparated(lines: &mut [Line], notes: &mut Vec<String>) {
    let is_unseparated = |line: &Line| matches!(&line.cells[..], [run] if is_run(run));
    if !lines.iter().all(is_unseparated) || lines.iter().all(|line| line.cells[0].len() == 1) {
        return;
    }
    notes.push("nothing separates the cells, so each character was read as one".into());
    for line in lines {
        line.cells = line.cells[0].chars().map(String::from).collect();
    }
}

fn blank_column(lines: &[Line]) -> Option<String> {
    let is_blank = |&col: &usize| lines.iter().all(|line| line.cells.get(col).is_some_and(String::is_empty));
    let col = (0..lines.first()?.cells.len()).find(is_blank)?;
    Some(format!("column {col} of the board is blank, and was read as empty cells"))
}

fn stray_text(line: &Line) -> Option<String> {
    let word = quoted(line.text()?);
    Some(format!(
        "line {} has the text {word} inside the grid; delete it if it is a title or a remark, or name labels with --labels",
        line.number
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_built_in_element_is_taken_for_a_title() {
        let elements = json::parse(include_str!("../../../games/cascade/src/level/elements.json")).unwrap();
        for name in elements.as_object().unwrap().keys() {
            assert!(!is_text(name), "{name}");
        }
    }
}
