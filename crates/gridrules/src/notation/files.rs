//! Files as people save them: in several encodings, from spreadsheets, with comments.

pub use super::encoding::{Encoding, TextFile, decode, decode_as};
pub use super::labels::Labels;
pub use super::sheet::Sheet;

use super::json::{check_counts, check_length, given_twice, tidy, too_deep};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::grid::Board;
use crate::limits::MAX_NESTING;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};
use serde_json::{Map, Value};

fn unreadable(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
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
            _ => {
                let rest = text.get(error.range().start..).unwrap_or_default();
                unreadable(format!(
                    "this is not valid JSON: {message}, at {}",
                    quoted(rest.lines().next().unwrap_or(rest))
                ))
            }
        }
    })?;
    let mut value = convert(parsed.value.ok_or_else(|| unreadable("the file is empty"))?, text, 0)?;
    tidy(&mut value, 0)?;
    Ok(value)
}

/// What is pasted from a chat or a wiki comes in a fence. Its line stays, so that errors count lines as the file does.
#[doc(hidden)]
pub fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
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
                    return Err(given_twice(key).at(line(field.range.start)));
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

/// The lines of a `.jsonl` file that hold a value, each with its number.
///
/// # Errors
/// There is none, or the file is one JSON list.
#[doc(hidden)]
pub fn json_lines(text: &str) -> Result<Vec<(usize, &str)>> {
    // Files that were joined have a byte order mark before each part.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let holds_value = |line: &str| !line.is_empty() && !line.starts_with("//") && !line.starts_with("```");
    let lines: Vec<_> = (1..).zip(lines).filter(|(_, line)| holds_value(line)).collect();
    match lines.first() {
        None => Err(unreadable("the file is empty")),
        Some((_, first)) if first.starts_with('[') => {
            Err(unreadable("this is one JSON array, but a .jsonl file holds one level on each line"))
        }
        Some(_) => Ok(lines),
    }
}

/// Reads a bare grid: a JSON list of rows, or lines whose cells are separated by spaces, commas, semicolons or tabs.
///
/// A title above the grid and labels beside it are skipped. `empty` is the number that stands for an empty cell.
///
/// ```
/// use gridrules::files;
///
/// assert_eq!(files::read_grid(",A,B\n1,3,3\n2,,4", None)?, "3 3 \n . 4".parse()?);
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// The grid is ragged or past the limits, a cell means nothing, or the text could be meant in two ways.
pub fn read_grid(text: &str, empty: Option<i64>) -> Result<Board> {
    Sheet::read(text, None)?.board(empty)
}

/// Whether a file is a page that `report::html` wrote.
#[doc(hidden)]
pub fn is_report_page(contents: &[u8]) -> bool {
    let page = String::from_utf8_lossy(contents);
    let marks = ["<title>Playtest report</title>", "played by gridrules "];
    page.starts_with("<!doctype html>")
        && marks.iter().all(|mark| page.contains(mark))
        && page.trim_end().ends_with("</html>")
}

/// The same for `report::csv`. A spreadsheet that has saved the table has dropped these quotes.
#[doc(hidden)]
pub fn is_report_table(contents: &[u8]) -> bool {
    contents.starts_with("\u{feff}\"level\",\"game\",\"bot\",\"opponent\",\"games\",".as_bytes())
}
