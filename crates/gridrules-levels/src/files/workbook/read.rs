//! Reading the sheet of settings, and the sheet of shared files.

use super::node::Node;
use super::parts::rank;
use super::places::Places;
use super::read_level::{self, json_in};
use super::{SETTINGS_SHEET, SHARED_SHEET, cells, paths};
use crate::files::xlsx::{self, Filled, Page, cell_name};
use gridrules_core::error::{Error, Result, quoted};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const MAX_LEVELS: usize = 3000;
/// So many are reported at a time.
pub(super) const MAX_FAULTS: usize = 20;

/// A level as its cells give it, before its game has read it.
pub(super) struct Entry {
    pub file: String,
    pub level: Node,
    /// The cell that names its file.
    pub place: String,
    pub places: Places,
}

pub(super) struct SharedFile {
    pub json: Node,
    pub place: String,
}

#[derive(Default)]
pub(super) struct Contents {
    pub levels: Vec<Result<Entry>>,
    /// By the way to each from the folder of the levels.
    pub shared: BTreeMap<String, SharedFile>,
    pub notes: Vec<String>,
}

#[derive(PartialEq)]
enum Column {
    File,
    Sheet,
    Goal(u8),
    GoalCount(u8),
    Setting(String),
    /// A designer's own, which is not read.
    Remarks,
}

impl Column {
    fn of(heading: &str) -> Option<Self> {
        let lowercase = heading.to_ascii_lowercase();
        let words: Vec<&str> = lowercase.split([' ', '_']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            _ if heading.starts_with("//") => Some(Self::Remarks),
            ["note" | "notes" | "remark" | "remarks" | "comment" | "comments"] => Some(Self::Remarks),
            ["file"] => Some(Self::File),
            ["sheet"] => Some(Self::Sheet),
            ["goal", number] => number.parse().ok().map(Self::Goal),
            ["goal", number, "count"] => number.parse().ok().map(Self::GoalCount),
            _ => cells::read_heading(heading).map(Self::Setting),
        }
    }
}

pub(super) const OWN_COLUMNS: &str = "to have a column of your own skipped, start its heading with //";

fn is_header(row: &[Filled]) -> bool {
    ["file", "game"].iter().all(|heading| row.iter().any(|cell| cell.text.eq_ignore_ascii_case(heading)))
}

pub(super) fn contents(bytes: &[u8]) -> Result<Contents> {
    let pages = xlsx::read(bytes)?;
    let page = settings_page(&pages)?;
    let mut rows = page.rows().skip_while(|row| !is_header(row));
    let header = rows.next().unwrap_or_default();
    let mut table = Table {
        pages: &pages,
        page,
        columns: columns(page, header)?,
        used: BTreeSet::new(),
        bytes: 0,
        notes: Vec::new(),
    };
    let rows: Vec<&[Filled]> = rows.filter(|row| !table.is_remark(row)).collect();
    if rows.is_empty() {
        return Err(page.error(&header[0], "there is no level below the headings; give each level a row"));
    }
    if rows.len() > MAX_LEVELS {
        return Err(too_many_levels());
    }
    let mut levels: Vec<Result<Entry>> = Vec::new();
    let mut faults = 0;
    for row in rows {
        let entry = table.entry(row);
        faults += usize::from(entry.is_err());
        levels.push(entry);
        if faults > MAX_FAULTS {
            break;
        }
    }
    let mut contents = Contents { levels, notes: table.notes, ..Contents::default() };
    let is_read = |other: &&Page| other.name == page.name || table.used.contains(&*other.name);
    for other in pages.iter().filter(|other| !is_read(other) && !other.cells.is_empty()) {
        match read_level::mark_of_level(other) {
            _ if other.is_named(SHARED_SHEET) => contents.shared = shared_files(other)?,
            Some(mark) => contents.levels.push(Err(other.error(mark, unlisted(page)))),
            None => contents.notes.push(format!("sheet {} was skipped, since no level names it", quoted(&other.name))),
        }
    }
    Ok(contents)
}

fn settings_page(pages: &[Page]) -> Result<&Page> {
    let with_header = || pages.iter().filter(|page| page.rows().any(is_header));
    let found = with_header().find(|page| page.is_named(SETTINGS_SHEET)).or_else(|| with_header().next());
    found.ok_or_else(|| {
        Error::level(format!(
            "no sheet has a row of headings with \"file\" and \"game\", as the sheet \"{SETTINGS_SHEET}\" of an \
             exported workbook has; mend those headings, or start from a workbook that export wrote"
        ))
    })
}

pub(super) fn too_many_levels() -> Error {
    Error::limit(format!("there are more than the limit of {MAX_LEVELS} levels in a workbook"))
}

fn unlisted(settings: &Page) -> String {
    format!(
        "this is a level's sheet, but no row of {} names it; add a row with a file of its own and this name under \
         \"sheet\", or delete the sheet",
        quoted(&settings.name)
    )
}

fn columns(page: &Page, header: &[Filled]) -> Result<BTreeMap<u32, Column>> {
    let mut columns = BTreeMap::new();
    for cell in header {
        let heading = quoted(&cell.text);
        let column = Column::of(&cell.text)
            .ok_or_else(|| page.error(cell, format!("{heading} is not a key of a level; {OWN_COLUMNS}")))?;
        if column != Column::Remarks && columns.values().any(|known| *known == column) {
            return Err(page.error(cell, format!("there are two columns {heading}; keep one")));
        }
        columns.insert(cell.col, column);
    }
    Ok(columns)
}

struct Table<'a> {
    pages: &'a [Page],
    page: &'a Page,
    columns: BTreeMap<u32, Column>,
    /// The sheets that rows have named.
    used: BTreeSet<&'a str>,
    /// The bytes of text on those sheets, counted for each row that names one.
    bytes: usize,
    notes: Vec<String>,
}

impl<'a> Table<'a> {
    fn is_remark(&self, row: &[Filled]) -> bool {
        let is_own = |cell: &Filled| self.columns.get(&cell.col) == Some(&Column::Remarks);
        row.iter().find(|cell| !is_own(cell)).is_none_or(|first| first.text.starts_with("//"))
    }

    fn cell(&self, row: &'a [Filled], column: &Column) -> Option<&'a Filled> {
        row.iter().find(|cell| self.columns.get(&cell.col) == Some(column))
    }

    /// The place of a cell that may be blank.
    fn place(&self, row: &[Filled], column: &Column) -> String {
        let col = self.columns.iter().find(|(_, own)| *own == column).map_or(0, |(col, _)| *col);
        xlsx::place(&self.page.name, row[0].row, col)
    }

    fn entry(&mut self, row: &'a [Filled]) -> Result<Entry> {
        let own_sheet = self.cell(row, &Column::Sheet).map(|cell| self.sheet(cell)).transpose()?;
        let place = self.place(row, &Column::File);
        let no_file =
            || Error::level("this row has no file; write one, such as level-1.json, or delete the row").at(&place);
        let file = cells::read_wording(self.page.value(self.cell(row, &Column::File).ok_or_else(no_file)?)?);
        let file = paths::level_file(&file).map_err(|error| error.at(&place))?;
        let game = Column::Setting("game".into());
        if self.cell(row, &game).is_none() {
            let message = "this row has no game; write one, such as match3, or delete the row";
            return Err(Error::level(message).at(self.place(row, &game)));
        }

        let mut sheet = own_sheet.map(read_level::read).transpose()?.unwrap_or_default();
        let mut entry = Entry { file, level: Node::Object(Vec::new()), place, places: sheet.places };
        let mut values = self.settings(row)?;
        entry.places.cells.extend(values.iter().map(|(path, _, place)| (path.clone(), place.clone())));
        values.append(&mut sheet.values);
        values.sort_by_cached_key(|(path, ..)| rank(path));
        for (path, value, place) in values {
            entry.level.put(&path, value).map_err(|error| error.at(place))?;
        }
        self.notes.append(&mut sheet.notes);
        Ok(entry)
    }

    fn sheet(&mut self, cell: &Filled) -> Result<&'a Page> {
        let name = self.page.value(cell)?;
        let found = self.pages.iter().find(|page| page.is_named(name));
        let found = found.ok_or_else(|| xlsx::no_sheet(self.pages, name).at(self.page.place(cell)))?;
        self.used.insert(&found.name);
        // Every row may name the one largest sheet.
        gridrules_spec::json::check_length(self.bytes).map_err(|error| error.at(self.page.place(cell)))?;
        self.bytes += found.cells.iter().map(|cell| cell.text.len() + 1).sum::<usize>();
        Ok(found)
    }

    /// Each path in the level, with its value and its place.
    fn settings(&self, row: &'a [Filled]) -> Result<Vec<(String, Node, String)>> {
        let mut values = Vec::new();
        let mut goals = 0;
        // Goals are in the order of their numbers, wherever their columns are.
        let mut in_order: Vec<&Filled> = row.iter().collect();
        in_order.sort_by_key(|cell| match self.columns.get(&cell.col) {
            Some(&Column::Goal(number)) => number,
            _ => 0,
        });
        for cell in in_order {
            let here = |error: Error| error.at(self.page.place(cell));
            let mut add = |path: String, value, cell| values.push((path, value, self.page.place(cell)));
            match self.columns.get(&cell.col) {
                Some(Column::Setting(key)) if cells::is_wording(key) => {
                    add(key.clone(), Node::Text(cells::read_wording(self.page.value(cell)?)), cell);
                }
                Some(Column::Setting(path)) => {
                    let read = if path.starts_with("meta") { cells::read_value } else { cells::read_setting };
                    add(path.clone(), read(self.page.value(cell)?).map_err(here)?, cell);
                }
                Some(&Column::Goal(number)) => {
                    add(format!("goals[{goals}]"), cells::read_goal(self.page.value(cell)?).map_err(here)?, cell);
                    if let Some(cell) = self.cell(row, &Column::GoalCount(number)) {
                        let count = cells::read_setting(self.page.value(cell)?);
                        let count = count.map_err(|error| error.at(self.page.place(cell)))?;
                        add(format!("goals[{goals}].count"), count, cell);
                    }
                    goals += 1;
                }
                Some(&Column::GoalCount(number)) if self.cell(row, &Column::Goal(number)).is_none() => {
                    let message =
                        format!("goal {number} is blank, but has this count; write the goal, or clear the count");
                    return Err(self.page.error(cell, message));
                }
                Some(_) => {}
                None => {
                    let column = cell_name(0, cell.col).replace('1', "");
                    return Err(self.page.error(cell, format!("column {column} has no heading; {OWN_COLUMNS}")));
                }
            }
        }
        Ok(values)
    }
}

/// Each file has its path in the first column, and its lines from there on in the second.
fn shared_files(page: &Page) -> Result<BTreeMap<String, SharedFile>> {
    let margin = page.cells[0].col;
    let below_header: Vec<&Filled> = page.rows().skip(1).flatten().collect();
    let mut files = BTreeMap::new();
    for cells in below_header.chunk_by(|_, next| next.col != margin) {
        let (name, lines) = (cells[0], &cells[1..]);
        let stray = lines.iter().copied().find(|cell| cell.col != lines[0].col);
        if let Some(stray) = stray.or((name.col != margin || lines.is_empty()).then_some(name)) {
            let advice = "a shared file has its path under \"file\", and its lines under \"text\"";
            return Err(page.error(stray, format!("{} is out of place; {advice}", quoted(&stray.text))));
        }
        let place = page.place(name);
        let path = paths::joined("", &cells::read_wording(page.value(name)?)).map_err(|error| error.at(&place))?;
        let (json, _) = json_in(page, lines)?;
        if files.insert(path, SharedFile { json, place }).is_some() {
            return Err(page.error(name, format!("the file {} is on this sheet twice; keep one", quoted(&name.text))));
        }
    }
    Ok(files)
}
