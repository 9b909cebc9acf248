//! The table of `--curve`.

use crate::levels::Listed;
use crate::{input, text};
use anyhow::{Context, Result};
use gridrules::files::{Curve, Encoding, LevelNames};
use std::path::Path;

/// Reads a CSV file or a workbook, and says on standard error what was skipped.
pub fn read(path: &Path, encoding: Encoding) -> Result<Curve> {
    let curve = Curve::read(&input::read_argument(path)?, encoding).with_context(|| path.display().to_string())?;
    curve.notes.iter().for_each(|note| text::note(&format!("{}: {note}", path.display())));
    Ok(curve)
}

/// The win rate for each level, if the table has one. A level that cannot be read is known by its file.
pub fn targets<T>(
    path: &Path,
    encoding: Encoding,
    levels: &[Listed<T>],
    name: impl Fn(&T) -> String,
) -> Result<Vec<Option<f64>>> {
    let mut names = LevelNames::default();
    for listed in levels {
        names.add(&listed.level.as_ref().map(&name).unwrap_or_default(), listed.file.as_deref());
    }
    let found = read(path, encoding)?.targets(&names).with_context(|| path.display().to_string());
    // A level's fault may be why its name is unknown.
    let found =
        found.inspect_err(|_| levels.iter().filter_map(|own| own.level.as_ref().err()).for_each(text::complain))?;
    let mut targets = vec![None; levels.len()];
    found.iter().for_each(|&(place, win_rate)| targets[place] = Some(win_rate));
    if found.len() < levels.len() {
        text::note(&format!("The curve has {} of the {} levels.", found.len(), levels.len()));
    }
    Ok(targets)
}
