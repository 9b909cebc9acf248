//! Checks in the tools of other hosts. They are slow to install, so they are no part of CI.

mod dotnet;
mod installs;
mod libreoffice;
mod mobile;
mod pgn;
mod sb3;
mod scripts;
mod windows;
mod workflow;

use crate::test::{Part, run_named};
use anyhow::Result;

const CHECKS: &[Part] = &[
    ("cocos", scripts::cocos),
    ("arkts", scripts::arkts),
    ("quickjs", scripts::quickjs),
    ("jsc", scripts::jsc),
    ("mono", dotnet::mono),
    ("godot", dotnet::godot),
    ("workflow", workflow::check),
    ("windows", windows::check),
    ("mobile", mobile::check),
    ("sb3", sb3::check),
    ("libreoffice", libreoffice::check),
    ("pgn", pgn::check),
    ("installs", installs::check),
];

pub fn run(only: Option<&str>) -> Result<()> {
    run_named(CHECKS, only)
}
