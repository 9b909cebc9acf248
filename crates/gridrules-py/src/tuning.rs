//! What is done with tunings: putting them into levels and files, and their report. And comparing two playtests.

use crate::errors::{contain, from_json, to_json};
use gridrules::files;
use gridrules::{Change, EarlierRun, Summary, Tuning, report};
use pyo3::prelude::*;
use std::path::PathBuf;

/// A file whose levels can be changed.
#[pyclass(module = "gridrules._native")]
pub struct LevelFile(files::LevelFile);

#[pymethods]
impl LevelFile {
    #[new]
    fn new(path: PathBuf, encoding: &str) -> PyResult<Self> {
        contain(|| files::LevelFile::open(&path, encoding.parse()?)).map(Self)
    }

    fn rewrite(&mut self, place: Option<usize>, changes: &str) -> PyResult<()> {
        let changes: Vec<Change> = from_json("the changes", changes)?;
        contain(|| self.0.rewrite(place, &changes))
    }
}

/// The text of a level with changes.
#[pyfunction]
pub fn changed_level(level: &str, changes: &str) -> PyResult<String> {
    let changes: Vec<Change> = from_json("the changes", changes)?;
    contain(|| files::with_changes(level, &changes))
}

#[pyfunction]
pub fn report_tunings(py: Python, tunings: &str, problems: Vec<String>) -> PyResult<String> {
    let tunings: Vec<Tuning> = from_json("the tunings", tunings)?;
    py.detach(|| contain(|| Ok(report::tunings(&tunings, &problems))))
}

/// The summaries with their earlier win rates.
#[pyfunction]
pub fn compare(summaries: &str, earlier: &str) -> PyResult<String> {
    let mut summaries: Vec<Summary> = from_json("the summaries", summaries)?;
    let mut earlier = contain(|| EarlierRun::from_json(earlier))?;
    summaries.iter_mut().for_each(|summary| earlier.compare(summary));
    Ok(to_json(&summaries))
}
