//! Levels as a workbook, and back. `docs/workbooks.md` has the layout.

mod cells;
mod colours;
mod export;
mod import;
mod new_levels;
mod node;
mod parts;
mod paths;
mod places;
mod read;
mod read_grid;
mod read_level;
mod store;
mod write;
mod write_level;

pub use new_levels::NewLevels;

use super::Encoding;
use gridrules_core::error::{Error, Result};
use std::io;
use std::path::{Path, PathBuf};

const SETTINGS_SHEET: &str = "Levels";
const SHARED_SHEET: &str = "Shared files";
/// The first cell of a level's sheet.
const LINK_BACK: &str = "← Levels";

/// The options of [`export_levels`] and [`import_levels`].
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct WorkbookOptions {
    /// Whether a file that holds something else may be written over.
    pub replace: bool,
    /// That of the levels' files, where they have no byte order mark.
    pub encoding: Encoding,
}

impl WorkbookOptions {
    /// Sets [`Self::replace`](#structfield.replace).
    pub fn with_replace(self, replace: bool) -> Self {
        Self { replace, ..self }
    }

    /// Sets [`Self::encoding`](#structfield.encoding).
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }
}

/// What [`export_levels`] did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Exported {
    /// How many the workbook holds.
    pub levels: usize,
    /// What it leaves out.
    pub notes: Vec<String>,
}

/// What [`import_levels`] did.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Imported {
    /// The levels' files, and then the shared ones.
    pub written: Vec<PathBuf>,
    /// The files that held the same already, and were not touched.
    pub unchanged: Vec<PathBuf>,
    /// What was skipped or might have been meant otherwise, and the levels' warnings.
    pub notes: Vec<String>,
}

/// Writes levels as an `.xlsx` workbook. Each source is a file, a folder, a game's name or a level's JSON.
///
/// ```
/// use gridrules::files::{self, WorkbookOptions};
///
/// # let desk = tempfile::tempdir().unwrap();
/// # let (book, folder) = (desk.path().join("book.xlsx"), desk.path().join("levels"));
/// let level = r#"{"game": "link", "name": "=1+1", "board": ["1 2 2 1"]}"#;
/// files::export_levels(&[level], &book, WorkbookOptions::default())?;
/// let imported = files::import_levels(&book, &folder, WorkbookOptions::default())?;
/// assert_eq!(files::read_level(&imported.written[0])?.name(), Some("=1+1"));
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// A level cannot be read, or the workbook exists and may not be replaced. Then nothing is written.
pub fn export_levels(
    sources: &[impl AsRef<Path>],
    book: impl AsRef<Path>,
    options: WorkbookOptions,
) -> Result<Exported> {
    export::export(&sources.iter().map(AsRef::as_ref).collect::<Vec<_>>(), book.as_ref(), options)
}

/// Writes the levels of a workbook into a folder, under the names that they were exported with.
///
/// # Errors
/// A cell is wrong, or a file exists and may not be replaced. Then nothing is written. The message has a line for each
/// fault, with its sheet and its cell.
pub fn import_levels(book: impl AsRef<Path>, folder: impl AsRef<Path>, options: WorkbookOptions) -> Result<Imported> {
    import::import(book.as_ref(), folder.as_ref(), options)
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::params(format!("cannot write {}: {error}", path.display()))
}
