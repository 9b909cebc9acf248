//! Tables with a row for each level, from the contents of a CSV file or a workbook.

use crate::errors::contain;
use gridrules::files::{Attempts, Curve, LevelNames};
use pyo3::prelude::*;
use std::collections::BTreeMap;

/// Each level's name, and its file if it has one.
type Named = Vec<(String, Option<String>)>;
/// What was read, and notes on the table.
type Noted<T> = PyResult<(T, Vec<String>)>;

fn names_of(levels: &Named) -> LevelNames {
    let mut names = LevelNames::default();
    levels.iter().for_each(|(name, file)| names.add(name, file.as_deref()));
    names
}

/// The attempts and the wins, by the place of the level.
#[pyfunction]
pub fn read_attempts(contents: &[u8], encoding: &str, levels: Named) -> Noted<BTreeMap<usize, [u64; 2]>> {
    let attempts = contain(|| Attempts::read_file(contents, encoding.parse()?, &names_of(&levels)))?;
    Ok((attempts.counts, attempts.notes))
}

/// Each row's name and win rate.
#[pyfunction]
pub fn read_curve(contents: &[u8], encoding: &str) -> Noted<Vec<(String, f64)>> {
    let curve = contain(|| Curve::read(contents, encoding.parse()?))?;
    Ok((curve.rows.into_iter().map(|row| (row.level, row.win_rate)).collect(), curve.notes))
}

/// The place of each row's level, and its win rate.
#[pyfunction]
pub fn read_targets(contents: &[u8], encoding: &str, levels: Named) -> Noted<Vec<(usize, f64)>> {
    let curve = contain(|| Curve::read(contents, encoding.parse()?))?;
    Ok((contain(|| curve.targets(&names_of(&levels)))?, curve.notes))
}
