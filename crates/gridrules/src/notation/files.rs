//! Files as people save them: in several encodings, from spreadsheets, with comments.

use super::json::{check_counts, check_length, tidy, too_deep};
use super::rows::half_width;
use super::{Rows, Word};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::grid::Board;
use crate::limits::{MAX_NESTING, MAX_SIDE};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};
use serde_json::{Map, Value};

fn unreadable(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
}

/// The text of a file in UTF-8, UTF-16 or GBK, with or without a byte order mark, with `\n` for every line ending.
///
/// # Errors
/// The file is past the size limit, or is not text in one of those encodings.
pub fn decode(bytes: &[u8]) -> Result<String> {
    check_length(bytes.len())?;
    let (encodings, start) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (vec![encoding], mark),
        (None, [1..=255, 0, ..]) => (vec![UTF_16LE], 0),
        (None, [0, 1..=255, ..]) => (vec![UTF_16BE], 0),
        (None, _) => (vec![UTF_8, GB18030], 0),
    };
    let decoded =
        |encoding: &&'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(&bytes[start..]);
    let text = encodings.iter().find_map(decoded).filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| unreadable("this is not text in UTF-8, UTF-16 or GBK; save it as UTF-8"))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads JSON that may have comments and trailing commas.
///
/// # Errors
/// The text is not such JSON, is past the limits, or has the same key twice in one object.
pub fn read_json(text: &str) -> Result<Value> {
    check_length(text.len())?;
    let text = unfenced(text);
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    check_counts(std::iter::from_fn(|| scanner.scan().ok().flatten()).map(|token| match token {
        Token::OpenBrace => b'{',
        Token::OpenBracket | Token::Comma => b',',
        _ => b' ',
    }))?;
    let options = ParseOptions { allow_missing_commas: false, allow_non_finite_numbers: false, ..Default::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let message: String = error.to_string().chars().filter(|letter| !letter.is_control()).take(200).collect();
        match message {
            _ if message.contains("nesting depth") => too_deep(),
            _ if message.starts_with("Unterminated") => unreadable(format!("the JSON is cut short: {message}")),
            _ => unreadable(format!("this is not valid JSON: {message}")),
        }
    })?;
    let mut value = convert(parsed.value.ok_or_else(|| unreadable("the file is empty"))?, text, 0)?;
    tidy(&mut value, 0)?;
    Ok(value)
}

/// What is pasted from a chat or a wiki comes in a fence. Its line stays, so that errors count lines as the file does.
fn unfenced(text: &str) -> &str {
    let inside = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric()))
}

fn convert(node: ast::Value, text: &str, depth: usize) -> Result<Value> {
    let line = |offset: usize| format!("line {}", text[..offset].matches('\n').count() + 1);
    if depth > MAX_NESTING {
        return Err(too_deep());
    }
    Ok(match node {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(boolean) => boolean.value.into(),
        ast::Value::StringLit(string) => string.value.into(),
        ast::Value::NumberLit(number) => serde_json::from_str(number.value).map_err(|_| {
            unreadable(format!("{} is not a JSON number", quoted(number.value))).at(line(number.range.start))
        })?,
        ast::Value::Array(array) => {
            array.elements.into_iter().map(|item| convert(item, text, depth + 1)).collect::<Result<_>>()?
        }
        ast::Value::Object(object) => {
            let mut fields = Map::new();
            for field in object.properties {
                let key = field.name.as_str();
                if fields.insert(key.into(), convert(field.value, text, depth + 1)?).is_some() {
                    let twice = format!("the key {} is given twice; keep one", quoted(key));
                    return Err(unreadable(twice).at(line(field.range.start)));
                }
            }
            fields.into()
        }
    })
}

/// Whether a text starts as JSON does, so that [`read_json`] is the reader for it.
#[doc(hidden)]
pub fn looks_like_json(text: &str) -> bool {
    unfenced(text).trim_start().starts_with(['{', '[', '/'])
}

/// Reads a bare grid: a JSON list of rows, or lines whose cells are separated by spaces, commas, semicolons or tabs.
///
/// Blank lines, and a title above the grid, are skipped. `empty` is the number that stands for an empty cell.
///
/// # Errors
/// The grid is ragged or past the limits, or a cell means nothing.
pub fn read_grid(text: &str, empty: Option<i64>) -> Result<Board> {
    Board::read(&rows(text)?, empty)
}

/// The cells of a bare grid as a level's `board` holds them, for grids with more than kinds in them.
///
/// # Errors
/// As [`read_grid`], but any word may stand in a cell.
#[doc(hidden)]
pub fn read_level_board(text: &str) -> Result<Value> {
    let rows = rows(text)?;
    rows.size("board")?;
    Ok(super::json::write(&rows))
}

fn rows(text: &str) -> Result<Rows> {
    if looks_like_json(text) {
        return super::json::read(&read_json(text)?, ErrorKind::InvalidBoard);
    }
    // A title may stand outside the fence.
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("```"));
    let text: String = lines.flat_map(str::chars).map(half_width).collect();
    let is_cell = |word: &Word| word.0.starts_with(|first: char| first.is_ascii_digit() || "-.#*?_".contains(first));
    // A title may hold a comma, so the last line says what separates the cells.
    let last = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    let mut lines: Vec<Vec<Word>> =
        match [b';', b',', b'\t'].into_iter().find(|&mark| last.trim().contains(char::from(mark))) {
            Some(separator) => separated(&text, separator)?,
            None => Rows::lines(&text).take(2 * MAX_SIDE).collect(),
        };
    // A line as wide as the grid is a title only if it is all different words: one mistyped cell does not make it one.
    let width = lines.last().map_or(0, Vec::len);
    let is_title = |row: &Vec<Word>| {
        let filled = || row.iter().filter(|word| word.0 != ".");
        let is_heading = |word: &Word| !is_cell(word) && filled().filter(|&other| other == word).count() == 1;
        filled().any(|word| !is_cell(word)) && (row.len() != width || filled().all(is_heading))
    };
    let titles = lines.iter().take_while(|row| is_title(row)).count();
    if titles < lines.len() {
        lines.drain(..titles);
    }
    Ok(Rows(lines))
}

/// Reads CSV. Spreadsheets pad a sheet with blank rows and columns, which are dropped at its edges.
fn separated(text: &str, separator: u8) -> Result<Vec<Vec<Word>>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let mut records: Vec<Vec<String>> = Vec::new();
    let (mut reader, mut record) = (reader.from_reader(text.as_bytes()), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|error| unreadable(format!("this is not valid CSV: {error}")))? {
        let kept = if records.len() < 4 * MAX_SIDE { 2 * MAX_SIDE } else { 0 };
        if record.iter().skip(kept).any(|cell| !cell.trim().is_empty()) {
            return Err(Error::limit(format!("the grid is larger than the limit of {MAX_SIDE} rows and columns")));
        }
        records.extend((kept > 0).then(|| record.iter().take(kept).map(|cell| cell.trim().into()).collect()));
    }
    let has_blank_cells = |record: &Vec<String>| {
        let filled: Vec<usize> = (0..record.len()).filter(|&at| !record[at].is_empty()).collect();
        filled.windows(2).any(|pair| pair[1] > pair[0] + 1)
    };
    // Where blanks stand for empty cells, a blank row or column is part of the board.
    if !records.iter().any(has_blank_cells) {
        let is_blank = |record: &Vec<String>| record.iter().all(String::is_empty);
        records.retain(|record| !is_blank(record));
        let width = records.iter().filter_map(|record| record.iter().rposition(|cell| !cell.is_empty())).max();
        records.iter_mut().for_each(|record| record.truncate(width.map_or(0, |last| last + 1)));
    }
    Ok(records.iter().map(|record| record.iter().map(|cell| Word::new(cell)).collect()).collect())
}
