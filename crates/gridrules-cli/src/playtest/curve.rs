//! The table of `--curve`.

use crate::{input, text};
use anyhow::{Context, Result};
use gridrules::files::{Curve, Encoding};
use std::path::Path;

/// Reads a CSV file or a workbook, and says on standard error what was skipped.
pub fn read(path: &Path, encoding: Encoding) -> Result<Curve> {
    let curve = Curve::read(&input::read_argument(path)?, encoding).with_context(|| path.display().to_string())?;
    curve.notes.iter().for_each(|note| text::note(&format!("{}: {note}", path.display())));
    Ok(curve)
}
