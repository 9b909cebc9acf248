//! Reading a level's own sheet: headings in its first column, each with a grid, a legend or JSON below it.

use super::node::{GRID_KEYS, Node};
use super::places::{Area, Lines, Places};
use super::{LINK_BACK, cells};
use crate::files::xlsx::{Filled, Page, cell_name, place};
use gridrules_core::error::{Error, Result, quoted, suggest};
use gridrules_core::limits::MAX_SIDE;
use gridrules_core::notation::Word;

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

/// `r0` or `c0`. They are only there to be looked at, since an inserted row or column puts them out of step.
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
            let first = &row[0];
            let heading =
                cells::read_heading(&first.text).filter(|_| first.col == self.margin && !is_label(first, 'r'));
            match (heading, sections.last_mut()) {
                _ if first.text == LINK_BACK || first.col == self.margin && first.text.starts_with("//") => {}
                (Some(path), _) => sections.push(Section { path, heading: first, labels: &row[1..], rows: Vec::new() }),
                (None, Some(section)) => section.rows.push(row),
                (None, None) if row.len() == 1 && first.col == self.margin => self.skip(first),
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

    fn skip(&mut self, cell: &Filled) {
        self.sheet.notes.push(format!("{}: {} was skipped, as a remark", self.page.place(cell), quoted(&cell.text)));
    }

    fn read(&mut self, section: &Section) -> Result<()> {
        let Section { path, heading, .. } = section;
        let first_text = section.rows.first().map(|row| &row[0]).filter(|cell| cell.col == self.margin);
        let is_json = first_text.is_some_and(|cell| cell.text.starts_with(['{', '[']) || cell.text == "null");
        let is_entry = first_text.is_some_and(
            |cell| matches!(cells::read_legend_entry(&cell.text), Some((short, _)) if !short.contains('"')),
        );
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
        for cell in section.labels.iter().chain(section.rows.iter().copied().flatten()) {
            let entry = cells::read_legend_entry(self.page.value(cell)?).filter(|_| cell.col == self.margin);
            let (short, meaning) = entry.ok_or_else(|| self.stray(cell, advice))?;
            entries.push((short.to_owned(), Node::Text(meaning.into())));
            self.sheet.places.cells.push((format!("legend.{short}"), self.page.place(cell)));
        }
        Ok(Node::Object(entries))
    }

    fn json(&mut self, section: &Section) -> Result<Option<Node>> {
        let cells = || section.labels.iter().chain(section.rows.iter().copied().flatten());
        if let Some(beside) = cells().find(|cell| cell.col != self.margin) {
            if section.labels.iter().chain(section.rows.iter().map(|row| &row[0])).any(|cell| is_label(cell, 'r')) {
                let advice = suggest(&section.path, GRID_KEYS);
                let message = format!("{} is not the name of a grid; {advice}", quoted(&section.heading.text));
                return Err(self.page.error(section.heading, message));
            }
            let advice = format!("{} is no grid, so its JSON goes below it in the first column", section.path);
            return Err(self.stray(beside, &advice));
        }
        if section.rows.is_empty() {
            self.skip(section.heading);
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
        let mut filled = Vec::new();
        for row in &section.rows {
            let (beside, words) = row.split_at(usize::from(row[0].col == self.margin));
            match beside.iter().find(|cell| !is_label(cell, 'r')) {
                Some(remark) if words.is_empty() => self.skip(remark),
                Some(cell) => {
                    return Err(self.stray(cell, "the first column is for headings, and a grid lies beside it"));
                }
                None => filled.extend(words),
            }
        }
        let area = self.area(section, &filled)?;
        let mut words = vec![vec![None; area.cols as usize]; area.rows as usize];
        for cell in filled {
            let Word(word) = Word::new(self.page.value(cell)?);
            if !cells::is_one_word(&word) {
                return Err(self.page.error(cell, format!("{} is several words; give each a cell", quoted(&word))));
            }
            words[(cell.row - area.top) as usize][(cell.col - area.left) as usize] = Some(word);
        }
        // Deleting is the usual way to take off a jelly. On a board it may have been meant otherwise.
        if let Some(blank) =
            words.iter().flatten().position(Option::is_none).filter(|_| section.path.ends_with("board"))
        {
            let place =
                place(&self.page.name, area.top + blank as u32 / area.cols, area.left + blank as u32 % area.cols);
            let advice = "write ? for a piece that is dealt, or # for a wall";
            self.sheet
                .notes
                .push(format!("{place}: a blank cell of the board was read as \".\", which is empty; {advice}"));
        }
        self.sheet.places.grids.push((section.path.clone(), area));
        let line = |row: &Vec<Option<String>>| {
            row.iter().map(|word| word.as_deref().unwrap_or(".")).collect::<Vec<_>>().join(" ")
        };
        Ok(Node::List(words.iter().map(line).map(Node::Text).collect()))
    }

    /// The rectangle round the cells. A blank row or column in it may be a part of the grid, or set a remark apart.
    fn area(&self, section: &Section, filled: &[&Filled]) -> Result<Area> {
        let path = &section.path;
        let (Some(first), Some(last)) = (filled.first(), filled.last()) else {
            return Err(self
                .page
                .error(section.heading, format!("{path} has no cells; fill it in, or delete its rows")));
        };
        let mut by_col = filled.to_vec();
        by_col.sort_by_key(|cell| cell.col);
        let gap = |before: String, line: &str, cell: &Filled| {
            let message = format!(
                "a blank {line} of {path} starts here, before {} in {}; \
                 fill the {line} in or delete it, or delete that cell if it is a remark",
                quoted(&cell.text),
                cell_name(cell.row, cell.col)
            );
            Err(Error::level(message).at(before))
        };
        let left = by_col[0].col;
        if let Some(pair) = filled.windows(2).find(|pair| pair[1].row > pair[0].row + 1) {
            return gap(place(&self.page.name, pair[0].row + 1, left), "row", pair[1]);
        }
        if let Some(pair) = by_col.windows(2).find(|pair| pair[1].col > pair[0].col + 1) {
            return gap(place(&self.page.name, first.row, pair[0].col + 1), "column", pair[1]);
        }
        let area = Area {
            top: first.row,
            left,
            rows: last.row - first.row + 1,
            cols: by_col[filled.len() - 1].col - left + 1,
        };
        if area.rows.max(area.cols) as usize > MAX_SIDE {
            let message = format!("{path} is larger than the limit of {MAX_SIDE} rows and {MAX_SIDE} columns");
            return Err(Error::limit(message).at(self.page.place(section.heading)));
        }
        Ok(area)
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
