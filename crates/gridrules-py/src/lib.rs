//! `gridrules._native`. It is private to the package in `bindings/python`, where `_native.pyi` gives its types.

mod arena;
mod engine;
mod errors;
mod long;
mod playtest;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// The text of a file in any of the encodings that the command reads.
#[pyfunction]
fn decode(bytes: &Bound<PyBytes>) -> PyResult<String> {
    errors::contain(|| gridrules::files::decode(bytes.as_bytes()))
}

/// JSON with comments as strict JSON.
#[pyfunction]
fn strict_json(text: &str) -> PyResult<String> {
    errors::contain(|| Ok(gridrules::files::read_json(text)?.to_string()))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_INPUT_BYTES", gridrules::limits::MAX_INPUT_BYTES)?;
    module.add_class::<arena::Arena>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<playtest::Run>()?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(strict_json, module)?)?;
    module.add_function(wrap_pyfunction!(playtest::report_html, module)?)?;
    module.add_function(wrap_pyfunction!(playtest::report_csv, module)?)
}
