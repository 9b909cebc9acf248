//! The calls, as JSON-RPC.

use crate::errors::contain;
use crate::long;
use pyo3::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The Python class lets one call in at a time, so nothing comes between a long call's copy and its return.
#[pyclass(frozen, module = "gridrules._native")]
pub struct Engine(Mutex<gridrules::Engine>);

impl Engine {
    /// A panic can have hurt only the game that it was in, so the others go on.
    fn lock(&self) -> MutexGuard<'_, gridrules::Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn call(&self, py: Python, request: &str) -> PyResult<String> {
        py.detach(|| contain(|| Ok(self.lock().call(request).unwrap_or_default())))
    }

    /// Works on a copy of game `id`, so that Ctrl-C leaves the game as it was.
    fn call_long(&self, py: Python, request: String, id: Option<u64>) -> PyResult<String> {
        let mut aside = self.lock().aside(id);
        let (reply, aside) = long::run(py, None, move || Ok((aside.call(request).unwrap_or_default(), aside)))?;
        self.lock().adopt(aside);
        Ok(reply)
    }

    /// An engine with a copy of one game, under the same id.
    fn fork(&self, id: u64) -> Self {
        Self(Mutex::new(self.lock().aside(Some(id))))
    }
}
