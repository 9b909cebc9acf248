//! The npm package in `bindings/js`.

use crate::selection::Selection;
use crate::shell::{run, target};
use crate::tools::{cross_cargo, node, npm_install};
use anyhow::Result;

pub const FOLDER: &str = "bindings/js";
const WASM: &str = "wasm32-unknown-unknown";

/// Fills `bindings/js/dist` with the whole engine, so that the folder can be installed as `gridrules`.
pub fn build() -> Result<()> {
    build_with(&Selection::default())
}

pub fn build_with(selection: &Selection) -> Result<()> {
    run(&mut cross_cargo(WASM, &format!("rustc {} --crate-type cdylib --profile wasm", selection.of_ffi()))?)?;
    npm_install(FOLDER)?;
    run(node(FOLDER, "node scripts/build.mjs")?.arg(target().join(WASM).join("wasm/gridrules_ffi.wasm")))
}
