//! Generating levels, and writing them as they finish.

use crate::errors::{contain, from_json, to_json};
use crate::long;
use gridrules::Engine;
use gridrules::files::{self, NewLevels};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

#[pyclass(frozen, module = "gridrules._native")]
pub struct Campaign {
    /// Those of the `generate` call.
    params: String,
    #[pyo3(get)]
    names: Vec<String>,
    /// The levels that Python has not taken yet, as JSON.
    finished: Arc<Mutex<Vec<String>>>,
}

#[pymethods]
impl Campaign {
    #[new]
    fn new(py: Python, params: String) -> PyResult<Self> {
        let names = py.detach(|| contain(|| Ok(Engine::plan_campaign(&params)?.names().to_vec())))?;
        Ok(Self { params, names, finished: Arc::default() })
    }

    fn make(&self, py: Python, indexes: Vec<usize>, watcher: &Bound<PyAny>) -> PyResult<()> {
        let params = self.params.clone();
        let finished = self.finished.clone();
        // A campaign is stopped by way of the thread that planned it, so it is planned again there.
        long::run(py, Some(watcher), move || {
            Engine::plan_campaign(&params)?.make(&indexes, &|level| {
                finished.lock().unwrap_or_else(PoisonError::into_inner).push(to_json(&level));
                Ok(())
            })
        })
    }

    fn take_finished(&self) -> Vec<String> {
        std::mem::take(&mut self.finished.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The files of a campaign's levels.
#[pyclass(frozen, module = "gridrules._native")]
pub struct LevelFiles(NewLevels);

#[pymethods]
impl LevelFiles {
    #[new]
    fn new(folder: PathBuf, names: Vec<String>, encoding: &str) -> PyResult<Self> {
        contain(|| NewLevels::new(&folder, &names, encoding.parse()?)).map(Self)
    }

    /// The name of the level that a table means.
    #[staticmethod]
    fn level_name(written: &str) -> &str {
        NewLevels::level_name(written)
    }

    fn prepare(&self, resume: bool) -> PyResult<Vec<usize>> {
        contain(|| self.0.prepare(resume))
    }

    fn write(&self, index: usize, level: &str) -> PyResult<()> {
        let level = from_json("the level", level)?;
        contain(|| self.0.write(index, &level))
    }
}

#[pyfunction]
pub fn read_shared(path: PathBuf, encoding: &str) -> PyResult<String> {
    contain(|| Ok(to_json(&files::read_shared(path, encoding.parse()?)?)))
}
