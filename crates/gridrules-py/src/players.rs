//! Tables of attempts and wins, and the files of a model of players.

use crate::errors::{contain, from_json};
use gridrules::files::{self, Attempts, LevelNames};
use gridrules::{Calibration, PlayerModel, report};
use pyo3::prelude::*;
use std::collections::BTreeMap;

/// The attempts and the wins by the place of the level, and notes on the table.
type Counts = (BTreeMap<usize, [u64; 2]>, Vec<String>);

/// `levels` has each level's name, and its file if it has one.
#[pyfunction]
pub fn read_attempts(text: &str, levels: Vec<(String, Option<String>)>) -> PyResult<Counts> {
    contain(|| {
        let mut names = LevelNames::default();
        levels.iter().for_each(|(name, file)| names.add(name, file.as_deref()));
        Attempts::read(text, &names).map(|Attempts { counts, notes }| (counts, notes))
    })
}

/// Checks a model, and gives it as the command writes it.
#[pyfunction]
pub fn player_model(text: &str) -> PyResult<String> {
    contain(|| Ok(PlayerModel::from_value(&files::read_json(text)?)?.to_json()))
}

#[pyfunction]
pub fn is_player_model(contents: &[u8]) -> bool {
    files::is_player_model(contents)
}

#[pyfunction]
pub fn report_calibration(calibration: &str) -> PyResult<String> {
    let calibration: Calibration = from_json("the calibration", calibration)?;
    contain(|| Ok(report::calibration(&calibration)))
}
