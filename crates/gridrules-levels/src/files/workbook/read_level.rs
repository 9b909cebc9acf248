//! Reading a level's own sheet: headings in its first column, each with a grid, a legend or JSON below it.

use super::node::{GRID_KEYS, Node};
use super::places::{Lines, Places};
use super::read_grid::GridCells;
use super::{LINK_BACK, cells};
use crate::files::xlsx::{Filled, Page, place};
use gridrules_core::error::{Error, Result, quoted, suggest};
use std::collections::BTreeSet;

/// Far more than a level of 16 stages and 64 shapes has.
const MAX_BLOCKS: usize = 500;

/// A heading, and the rows from its own to the next.
struct Section<'a> {
    path: String,
    heading: &'a Filled,
    /// What is beside the heading.
    labels: &'a [Filled],
    rows: Vec<&'a [Filled]>,
}

#[derive(Default)]
pub(super) struct LevelSheet {
    /// A path in the level, its value, and the place of its heading.
    pub values: Vec<(String, Node, String)>,
    pub places: Places,
    pub notes: Vec<String>,
}

fn is_grid(path: &str) -> bool {
    let key = if path.starts_with("stages[") { path.rsplit('.').next().unwrap_or(path) } else { path };
    GRID_KEYS.contains(&key) || path.starts_with("shapes.")
}

/// `r0` or `c0`. Its number is not read, since an inserted row or column puts the numbers out of step.
fn is_label(cell: &Filled, letter: char) -> bool {
    cell.text.to_ascii_lowercase().strip_prefix(letter).is_some_and(|number| number.parse::<u16>().is_ok())
}

/// The cell that shows a sheet to be a level's, and no page of notes.
pub(super) fn mark_of_level(page: &Page) -> Option<&Filled> {
    let is_mark =
        |cell: &&Filled| cell.text == LINK_BACK || cells::read_heading(&cell.text).is_some_and(|path| is_grid(&path));
    page.rows().map(|row| &row[0]).find(is_mark)
}

pub(super) fn read(page: &Page) -> Result<LevelSheet> {
    let margin = page.cells.iter().map(|cell| cell.col).min().unwrap_or(0);
    let mut reader = Reader { page, margin, sheet: LevelSheet::default() };
    reader.sheet.places.sheet.clone_from(&page.name);
    for section in reader.sections()? {
        reader.read(&section)?;
    }
    Ok(reader.sheet)
}

struct Reader<'a> {
    page: &'a Page,
    /// The column of the headings.
    margin: u32,
    sheet: LevelSheet,
}

impl<'a> Reader<'a> {
    fn sections(&mut self) -> Result<Vec<Section<'a>>> {
        let mut sections: Vec<Section> = Vec::new();
        for row in self.page.rows() {
            let is_remark = row[0].col == self.margin && row[0].text.starts_with("//");
            let row = &row[usize::from(is_remark)..];
            let Some(first) = row.first().filter(|first| first.text != LINK_BACK) else { continue };
            let heading =
                cells::read_heading(&first.text).filter(|_| first.col == self.margin && !is_label(first, 'r'));
            match (heading, sections.last_mut()) {
                (Some(path), _) => sections.push(Section { path, heading: first, labels: &row[1..], rows: Vec::new() }),
                (None, Some(section)) => section.rows.push(row),
                (None, None) if row.len() == 1 && first.col == self.margin => self.skip(first)?,
                (None, None) => {
                    let message = "there is no heading above this cell; write one, such as board, in the first column";
                    return Err(self.page.error(first, message));
                }
            }
            if sections.len() > MAX_BLOCKS {
                let message = format!("the sheet has more than the limit of {MAX_BLOCKS} headings");
                return Err(Error::limit(message).at(self.page.place(first)));
            }
        }
        Ok(sections)
    }

    fn skip(&mut self, cell: &Filled) -> Result<()> {
        if cell.text.starts_with(['{', '[']) {
            return Err(self
                .page
                .error(cell, "this JSON has no heading above it; write its key, such as rules, there"));
        }
        self.sheet.notes.push(format!("{}: {} was skipped, as a remark", self.page.place(cell), quoted(&cell.text)));
        Ok(())
    }

    fn read(&mut self, section: &Section) -> Result<()> {
        let Section { path, heading, .. } = section;
        let first = section.rows.first().map(|row| &row[0]).filter(|cell| cell.col == self.margin);
        let first = first.map_or("", |cell| &cell.text);
        // A legend or a grid that would not come back from cells was written as JSON.
        let is_json = first.starts_with(['{', '[']) || first == "null";
        let is_entry = cells::read_legend_entry(first).is_some_and(|(short, _)| !short.starts_with("{\""));
        let value = match &**path {
            "legend" if is_entry || !is_json => Some(self.legend(section)?),
            _ if is_grid(path) && !is_json => Some(self.grid(section)?),
            _ => self.json(section)?,
        };
        let place = self.page.place(heading);
        self.sheet.places.cells.push((path.clone(), place.clone()));
        self.sheet.values.extend(value.map(|value| (path.clone(), value, place)));
        Ok(())
    }

    fn stray(&self, cell: &Filled, advice: &str) -> Error {
        self.page.error(cell, format!("{} is out of place; {advice}", quoted(&cell.text)))
    }

    fn legend(&mut self, section: &Section) -> Result<Node> {
        let advice = "an entry of the legend is one cell in the first column, such as \"c = crate:2\"";
        let mut entries = Vec::new();
        let mut known = BTreeSet::new();
        for cell in section.labels.iter().chain(section.rows.iter().copied().flatten()) {
            let entry = cells::read_legend_entry(self.page.value(cell)?).filter(|_| cell.col == self.margin);
            let (short, meaning) = entry.ok_or_else(|| self.stray(cell, advice))?;
            if !known.insert(short) {
                return Err(self.page.error(cell, format!("the legend has {} twice; keep one", quoted(short))));
            }
            entries.push((short.to_owned(), Node::Text(meaning.into())));
            self.sheet.places.cells.push((format!("legend.{short}"), self.page.place(cell)));
        }
        Ok(Node::Object(entries))
    }

    fn json(&mut self, section: &Section) -> Result<Option<Node>> {
        let cells = || section.labels.iter().chain(section.rows.iter().copied().flatten());
        if let Some(beside) = cells().find(|cell| cell.col != self.margin) {
            if is_label(section.heading, 'c') {
                let advice = "insert a first column, and write the grid's name, such as board, beside its labels";
                return Err(self.page.error(section.heading, format!("this grid has no heading; {advice}")));
            }
            if section.rows.iter().any(|row| is_label(&row[0], 'r')) {
                let advice = suggest(&section.path, GRID_KEYS);
                let message = format!("{} is not the name of a grid; {advice}", quoted(&section.heading.text));
                return Err(self.page.error(section.heading, message));
            }
            let advice = format!("{} is no grid, so its JSON goes below it in the first column", section.path);
            return Err(self.stray(beside, &advice));
        }
        if section.rows.is_empty() {
            self.skip(section.heading)?;
            return Ok(None);
        }
        let (value, lines) = json_in(self.page, &cells().collect::<Vec<_>>())?;
        self.sheet.places.lines.push((section.path.clone(), lines));
        Ok(Some(value))
    }

    fn grid(&mut self, section: &Section) -> Result<Node> {
        if let Some(cell) = section.labels.iter().find(|cell| !is_label(cell, 'c')) {
            return Err(self.stray(cell, "a grid starts on the row below its heading"));
        }
        let mut grid = GridCells::new(self.page, &section.path, section.heading);
        section.labels.iter().for_each(|label| grid.add_column_label(label));
        for row in &section.rows {
            let (beside, words) = row.split_at(usize::from(row[0].col == self.margin));
            match beside.first() {
                Some(label) if is_label(label, 'r') => grid.add_row_label(label),
                Some(remark) if words.is_empty() => self.skip(remark)?,
                Some(cell) => {
                    return Err(self.stray(cell, "the first column is for headings, and a grid lies beside it"));
                }
                None => {}
            }
            words.iter().for_each(|cell| grid.add(cell));
        }
        let (rows, area) = grid.read(&mut self.sheet.notes)?;
        self.sheet.places.grids.push((section.path.clone(), area));
        Ok(rows)
    }
}

/// The JSON in some cells of one column, of which there is at least one.
pub(super) fn json_in(page: &Page, column: &[&Filled]) -> Result<(Node, Lines)> {
    let texts: Vec<&str> = column.iter().map(|cell| page.value(cell)).collect::<Result<_>>()?;
    let text = cells::join_lines(texts.into_iter());
    let starts = column.iter().filter(|cell| !cell.text.starts_with('\\'));
    let rows: Vec<u32> = starts.flat_map(|cell| cell.text.lines().map(|_| cell.row)).collect();
    let col = column[0].col;
    match cells::read_json(&text) {
        Ok(value) => Ok((value, Lines { text, col, rows })),
        Err(error) => {
            let row = line_in(&error.to_string()).and_then(|line| rows.get(line.checked_sub(1)?));
            Err(error.at(place(&page.name, *row.unwrap_or(&column[0].row), col)))
        }
    }
}

fn line_in(message: &str) -> Option<usize> {
    message.split_once("line ")?.1.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
