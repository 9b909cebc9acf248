//! Chess SAN and PGN beside python-chess.

use crate::python::Venv;
use crate::shell::{cargo, run, target};
use anyhow::Result;

pub fn check() -> Result<()> {
    run(&mut cargo("build -p gridrules-cli"))?;
    let mut oracle = Venv::of("pgn")?.command("python bindings/python/tests/chess_oracle.py");
    run(oracle.arg(target().join("debug/gridrules")))
}
