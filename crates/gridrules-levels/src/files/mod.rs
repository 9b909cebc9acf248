//! Files as people save them: in several encodings, from spreadsheets, with comments.

mod attempts;
#[cfg(feature = "workbooks")]
mod curve;
mod disk;
#[cfg(feature = "workbooks")]
#[doc(hidden)]
pub mod drafts;
mod encoding;
#[doc(hidden)]
pub mod folders;
mod labels;
#[cfg(feature = "workbooks")]
mod level_file;
mod level_names;
#[cfg(feature = "workbooks")]
mod page_grid;
mod sheet;
#[cfg(feature = "workbooks")]
mod splice;
mod table;
#[cfg(feature = "workbooks")]
mod table_file;
#[cfg(feature = "workbooks")]
mod workbook;
#[cfg(feature = "workbooks")]
mod xlsx;

pub use crate::jsonc::{read_json, unfenced};
#[doc(hidden)]
pub use crate::{Fetch, LevelText, no_files};
pub use attempts::Attempts;
#[cfg(feature = "workbooks")]
pub use curve::{Curve, CurveRow};
pub use disk::{beside, read_level, read_level_as, read_limited, read_shared};
pub use encoding::{Encoding, TextFile, decode, decode_as, decode_printed};
pub use labels::Labels;
#[cfg(feature = "workbooks")]
pub use level_file::{LevelFile, with_changes};
pub use level_names::LevelNames;
#[cfg(feature = "workbooks")]
pub use page_grid::read_workbook_grid;
pub use sheet::Sheet;
pub use table::{LevelTable, TableRow};
#[cfg(feature = "workbooks")]
pub use table_file::TableFile;
#[cfg(feature = "workbooks")]
pub use workbook::{Exported, Imported, NewLevels, WorkbookOptions, export_levels, import_levels};

use crate::jsonc::unreadable;
use gridrules_core::error::Result;
use gridrules_core::grid::Board;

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

/// Whether a file is a page that `report::html` or `report::calibration` wrote.
#[doc(hidden)]
pub fn is_report_page(contents: &[u8]) -> bool {
    let page = String::from_utf8_lossy(contents);
    let titles = ["<title>Playtest report</title>", "<title>Calibration report</title>"];
    page.starts_with("<!doctype html>")
        && titles.iter().any(|title| page.contains(title))
        && page.contains("played by gridrules ")
        && page.trim_end().ends_with("</html>")
}

/// The same for `report::csv`. A spreadsheet that has saved the table has dropped these quotes.
#[doc(hidden)]
pub fn is_report_table(contents: &[u8]) -> bool {
    contents.starts_with("\u{feff}\"level\",\"game\",\"bot\",\"opponent\",\"games\",".as_bytes())
}

/// Whether a file is a model of players, of any release.
#[doc(hidden)]
pub fn is_player_model(contents: &[u8]) -> bool {
    decode(contents).and_then(|text| read_json(&text)).is_ok_and(|json| json.get("players_format").is_some())
}

/// Whether a JSON file in a folder of levels is to be passed over: a shared file, or a model of players.
#[doc(hidden)]
pub fn is_kept_beside_levels(contents: &[u8], encoding: Encoding) -> bool {
    let is_shared = decode_as(contents, encoding).and_then(|text| Ok(LevelText::parse(&text)?.is_shared()));
    is_shared == Ok(true) || is_player_model(contents)
}

/// Whether a file is a pack of any release.
#[doc(hidden)]
pub fn is_pack(contents: &[u8]) -> bool {
    contents.starts_with(gridrules_core::pack::MAGIC)
}

/// Whether a file starts as an `.xlsx` workbook does.
#[doc(hidden)]
pub fn is_workbook(contents: &[u8]) -> bool {
    contents.starts_with(b"PK\x03\x04")
}
