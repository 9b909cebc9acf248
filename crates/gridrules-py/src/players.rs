//! The files of a model of players.

use crate::errors::{contain, from_json};
use gridrules::files;
use gridrules::{Calibration, PlayerModel, report};
use pyo3::prelude::*;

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
