//! `gridrules._native`. It is private to the package in `bindings/python`, where `_native.pyi` gives its types.

mod arena;
mod engine;
mod errors;
mod generate;
mod long;
mod players;
mod playtest;
mod tables;
mod tuning;
mod workbooks;

use gridrules::files::{self, LevelText};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::path::PathBuf;

/// The text of a file, in the encoding that its byte order mark or else the label names.
#[pyfunction]
fn decode(bytes: &Bound<PyBytes>, encoding: &str) -> PyResult<String> {
    errors::contain(|| files::decode_as(bytes.as_bytes(), encoding.parse()?))
}

/// The same for a file of what the command printed.
#[pyfunction]
fn decode_printed(contents: &[u8], encoding: &str) -> PyResult<String> {
    errors::contain(|| files::decode_printed(contents, encoding.parse()?))
}

/// The lines of a `.jsonl` file that hold a value, each with its number.
#[pyfunction]
fn json_lines(text: &str) -> PyResult<Vec<(usize, &str)>> {
    errors::contain(|| files::json_lines(text))
}

#[pyfunction]
fn is_report_page(contents: &[u8]) -> bool {
    files::is_report_page(contents)
}

#[pyfunction]
fn is_report_table(contents: &[u8]) -> bool {
    files::is_report_table(contents)
}

/// Checks the text of a level in the file at `path`, and gives it as strict JSON with what it includes.
#[pyfunction]
fn whole_level(py: Python, text: &str, name: &str, path: PathBuf, encoding: &str) -> PyResult<String> {
    let read = || LevelText::parse(text)?.or_named(name).whole_json(&mut files::beside(&path, encoding.parse()?));
    py.detach(|| errors::contain(read))
}

#[pyfunction]
fn is_kept_beside_levels(contents: &[u8], encoding: &str) -> PyResult<bool> {
    errors::contain(|| Ok(files::is_kept_beside_levels(contents, encoding.parse()?)))
}

// It has not been proven safe without the GIL, so a free-threaded CPython turns that on when it imports this.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_INPUT_BYTES", gridrules::limits::MAX_INPUT_BYTES)?;
    module.add("MAX_GENERATED_LEVELS", gridrules::limits::MAX_GENERATED_LEVELS)?;
    module.add_class::<arena::Arena>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<generate::Campaign>()?;
    module.add_class::<generate::LevelFiles>()?;
    module.add_function(wrap_pyfunction!(generate::read_shared, module)?)?;
    module.add_class::<playtest::Run>()?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(decode_printed, module)?)?;
    module.add_function(wrap_pyfunction!(json_lines, module)?)?;
    module.add_function(wrap_pyfunction!(is_report_page, module)?)?;
    module.add_function(wrap_pyfunction!(is_report_table, module)?)?;
    module.add_function(wrap_pyfunction!(whole_level, module)?)?;
    module.add_function(wrap_pyfunction!(is_kept_beside_levels, module)?)?;
    module.add_function(wrap_pyfunction!(tables::read_attempts, module)?)?;
    module.add_function(wrap_pyfunction!(tables::read_curve, module)?)?;
    module.add_function(wrap_pyfunction!(tables::read_targets, module)?)?;
    module.add_function(wrap_pyfunction!(players::player_model, module)?)?;
    module.add_function(wrap_pyfunction!(players::is_player_model, module)?)?;
    module.add_function(wrap_pyfunction!(players::report_calibration, module)?)?;
    module.add_class::<tuning::LevelFile>()?;
    module.add_function(wrap_pyfunction!(tuning::changed_level, module)?)?;
    module.add_function(wrap_pyfunction!(tuning::report_tunings, module)?)?;
    module.add_function(wrap_pyfunction!(tuning::compare, module)?)?;
    module.add_function(wrap_pyfunction!(workbooks::export_levels, module)?)?;
    module.add_function(wrap_pyfunction!(workbooks::import_levels, module)?)?;
    module.add_function(wrap_pyfunction!(playtest::report_html, module)?)?;
    module.add_function(wrap_pyfunction!(playtest::report_csv, module)?)
}
