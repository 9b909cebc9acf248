//! A table with a row for each level, as spreadsheets and databases save it. `docs/files.md` states the rules.

use crate::jsonc::unreadable;
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::notation::half_width;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The headings are looked for in so many lines.
const MAX_TITLE_LINES: usize = 100;
const MAX_ROWS: usize = 1_000_000;

/// The column `level` of a table, and `N` others that were asked for.
#[doc(hidden)]
#[derive(Debug)]
pub struct LevelTable<const N: usize> {
    pub rows: Vec<TableRow<N>>,
    pub separator: char,
    /// What was skipped.
    pub notes: Vec<String>,
}

#[doc(hidden)]
#[derive(Debug)]
pub struct TableRow<const N: usize> {
    pub line: usize,
    pub level: String,
    /// In the order of the columns that were asked for. None is empty.
    pub cells: [String; N],
}

/// Where a table has its headings.
struct Head {
    /// The number of lines above it.
    above: usize,
    separator: u8,
    headings: Vec<String>,
}

impl<const N: usize> LevelTable<N> {
    /// Columns may come in any order, among others, and below a title.
    ///
    /// # Errors
    /// A column is missing or comes twice, or a row does not fit the headings.
    pub fn read(text: &str, columns: [&str; N]) -> Result<Self> {
        let wanted: Vec<&str> = ["level"].into_iter().chain(columns).collect();
        let head = Head::find(text, &wanted)?;
        let places = wanted.iter().map(|name| head.place_of(name)).collect::<Result<Vec<_>>>()?;
        let start: usize = text.split_inclusive('\n').take(head.above + 1).map(str::len).sum();

        let mut rows = Vec::new();
        let mut without_figures = Vec::new();
        for (line, cells) in records(&text[start..], head.separator) {
            let line = head.above + 1 + line;
            let cell = |&place: &usize| cells.get(place).cloned().unwrap_or_default();
            let mut own: Vec<String> = places.iter().map(cell).collect();
            // Files that were joined have their headings again.
            let is_head = own.iter().map(|cell| heading(cell)).eq(wanted.iter().copied());
            let is_rule = cells.iter().all(|cell| cell.chars().all(|letter| "-:=+`".contains(letter)));
            if is_head || is_rule {
                continue;
            }
            head.check_row(&cells).map_err(|error| error.at(format!("line {line}")))?;
            if own[1..].iter().all(String::is_empty) {
                without_figures.push(line);
                continue;
            }
            if let Some(blank) = own.iter().position(String::is_empty) {
                let advice = "fill it in, or delete the row";
                return Err(unreadable(format!("line {line}: the column {} is empty; {advice}", wanted[blank])));
            }
            if rows.len() == MAX_ROWS {
                return Err(Error::limit(format!("the table has more than {MAX_ROWS} rows; sum them up by level")));
            }
            let level = own.remove(0);
            rows.push(TableRow { line, level, cells: own.try_into().expect("a cell for each column") });
        }
        let notes = skipped_note(&without_figures, &columns).into_iter().collect();
        Ok(Self { rows, separator: head.separator.into(), notes })
    }
}

impl Head {
    /// The first line that has all the headings.
    fn find(text: &str, wanted: &[&str]) -> Result<Self> {
        let lines = text.lines().take(MAX_TITLE_LINES).enumerate();
        let candidates = lines.flat_map(|(above, line)| SEPARATORS.map(|separator| Self::of(above, line, separator)));
        let found = |head: &Self| wanted.iter().filter(|name| head.has(name)).count();
        let best = candidates.reduce(|best, next| if found(&next) > found(&best) { next } else { best });
        let all = wanted.join(", ");
        let Some(head) = best.filter(|head| found(head) > 0) else {
            return Err(unreadable(format!(
                "no line has the headings {all}; write them above the columns, with commas, semicolons or tabs between"
            )));
        };
        let Some(missing) = wanted.iter().find(|name| !head.has(name)) else { return Ok(head) };
        let line = head.above + 1;
        Err(unreadable(format!("line {line} has no heading {}; the table needs the columns {all}", quoted(missing))))
    }

    fn of(above: usize, line: &str, separator: u8) -> Self {
        let cells = records(line, separator).next().map(|(_, cells)| cells).unwrap_or_default();
        Self { above, separator, headings: cells.iter().map(|cell| heading(cell)).collect() }
    }

    fn has(&self, name: &str) -> bool {
        self.headings.iter().any(|own| own == name)
    }

    fn place_of(&self, name: &str) -> Result<usize> {
        let mut places = (0..self.headings.len()).filter(|&place| self.headings[place] == name);
        places.next().filter(|_| places.next().is_none()).ok_or_else(|| {
            unreadable(format!("line {} has the heading {} twice; rename one", self.above + 1, quoted(name)))
        })
    }

    /// A stray separator or quote would put figures under the wrong headings, or swallow rows.
    fn check_row(&self, cells: &[String]) -> Result<()> {
        let separator = char::from(self.separator);
        let holds_row = |line: &str| line.matches(separator).count() + 1 >= self.headings.len();
        if cells.iter().any(|cell| cell.lines().skip(1).any(holds_row)) {
            return Err(unreadable("a quote is opened and not closed in this row; close it, or take it out"));
        }
        if cells.iter().skip(self.headings.len()).all(String::is_empty) {
            return Ok(());
        }
        Err(unreadable(format!(
            "the row has {} cells under {} headings; put quotes round a name or a number that holds {separator:?}",
            cells.len(),
            self.headings.len()
        )))
    }
}

/// The rows of a text, each with the number of its first line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Text in memory, in rows of any length, gives no error.
    reader.into_records().flatten().map(move |record| {
        // The position is that of the empty lines before the row.
        let (line, byte) = record.position().map_or((1, 0), |start| (start.line() as usize, start.byte() as usize));
        let empty_lines = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        (line + empty_lines, record.iter().map(tidied).collect())
    })
}

fn tidied(cell: &str) -> String {
    let cell = cell.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter));
    // A quote after a space is an ordinary character in CSV, and `="007"` is how exports keep a number as text.
    let inner = cell.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.unwrap_or(cell).trim().into()
}

/// `Win Rate` as `win_rate`.
fn heading(cell: &str) -> String {
    let plain: String = cell.chars().map(half_width).collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

fn skipped_note(lines: &[usize], columns: &[&str]) -> Option<String> {
    let columns = columns.join(" or ");
    match lines {
        [] => None,
        [line] => Some(format!("line {line} has no {columns}, and was skipped")),
        [line, rest @ ..] => Some(format!("line {line} and {} more have no {columns}, and were skipped", rest.len())),
    }
}
