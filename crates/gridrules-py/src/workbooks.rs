//! Levels as a workbook, and back.

use crate::errors;
use gridrules::files::{self, WorkbookOptions};
use pyo3::prelude::*;
use std::path::PathBuf;

fn options(replace: bool, encoding: &str) -> gridrules::Result<WorkbookOptions> {
    Ok(WorkbookOptions::default().with_replace(replace).with_encoding(encoding.parse()?))
}

/// Gives the number of levels, and the notes.
#[pyfunction]
pub fn export_levels(
    py: Python,
    sources: Vec<PathBuf>,
    book: PathBuf,
    replace: bool,
    encoding: &str,
) -> PyResult<(usize, Vec<String>)> {
    let exported =
        py.detach(|| errors::contain(|| files::export_levels(&sources, book, options(replace, encoding)?)))?;
    Ok((exported.levels, exported.notes))
}

/// Gives the files that were written, those that had not changed, and the notes.
#[pyfunction]
pub fn import_levels(
    py: Python,
    book: PathBuf,
    folder: PathBuf,
    replace: bool,
    encoding: &str,
) -> PyResult<(Vec<PathBuf>, Vec<PathBuf>, Vec<String>)> {
    let imported = py.detach(|| errors::contain(|| files::import_levels(book, folder, options(replace, encoding)?)))?;
    Ok((imported.written, imported.unchanged, imported.notes))
}
