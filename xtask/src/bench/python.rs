//! The steps a second of the Python environments, beside tile-match-gym's. `bench/steps.py` gives the method.

use super::row;
use crate::python::{self, Venv};
use crate::selection::Selection;
use crate::shell::output;
use anyhow::{Context, Result};
use serde_json::Value;

pub(super) fn run() -> Result<()> {
    let venv = Venv::of("bench")?;
    venv.install(&python::wheel(&Selection::default(), "release")?)?;
    let rates: Value =
        serde_json::from_str(&output(&mut venv.command(&format!("python {}/bench/steps.py", python::FOLDER)))?)?;
    let rate = |key: &str| rates[key].as_f64().context("a figure is missing");
    let peer = rate("peer")?;
    row("tile-match-gym, 8×8 with specials and masks", &format!("{peer:.0} steps/s"), "");
    for (key, name, target) in [
        ("single", "`Env`, the same", "100×"),
        ("made", "`Env` in the wrappers of `gymnasium.make`", "100×"),
        ("vector", "`VectorEnv` of 256 games, on one core", "500×"),
    ] {
        row(name, &format!("{:.0} steps/s, {:.0}×", rate(key)?, rate(key)? / peer), target);
    }
    Ok(())
}
