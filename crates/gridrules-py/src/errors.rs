//! Refusals and panics as Python exceptions.

use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

pyo3::import_exception!(gridrules._error, GridrulesError);

pub fn exception(message: String, kind: &str, reason: Option<&str>) -> PyErr {
    GridrulesError::new_err((message, kind.to_owned(), reason.map(String::from)))
}

/// PyO3 would raise a panic as a `BaseException`, which ends most programs as surely as a crash.
pub fn contain<T>(work: impl FnOnce() -> gridrules::Result<T>) -> PyResult<T> {
    let refusal = |error: gridrules::Error| {
        let kind = serde_json::json!(error.kind());
        exception(error.to_string(), kind.as_str().unwrap_or_default(), error.reason())
    };
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(answer) => answer.map_err(refusal),
        Err(panic) => {
            let what = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let what = what.unwrap_or("a panic");
            Err(exception(format!("a bug in gridrules: {what}; drop that game, and report the call"), "internal", None))
        }
    }
}

pub fn to_json(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("the engine's own data is JSON")
}

/// Reads what [`to_json`] wrote.
pub fn from_json<T: serde::de::DeserializeOwned>(what: &str, text: &str) -> PyResult<T> {
    let foreign = |error| format!("{what} must be as this release of gridrules made them: {error}");
    serde_json::from_str(text).map_err(|error| exception(foreign(error), "invalid_params", None))
}
