//! The C libraries, and the programs that test them.

use crate::selection::Selection;
use crate::shell::{cargo, output, root, run, target};
use crate::tools::{apt, cross_cargo};
use crate::{manual, transcripts};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const HEADER: &str = "crates/gridrules-ffi/include/gridrules.h";
const RELAY: &str = "crates/gridrules-ffi/tests/relay.c";

/// Builds the shared and the static library, and gives their folder.
pub fn build(selection: &Selection, profile: &str) -> Result<PathBuf> {
    run(&mut cargo(&format!("build {} --profile {profile}", selection.of_ffi())))?;
    Ok(target().join(profile))
}

/// Compiles one C file, with every warning an error. `library` is linked by its path.
fn compile(compiler: &str, source: &str, library: &Path) -> Result<PathBuf> {
    let program = library.with_file_name(Path::new(source).with_extension("test").file_name().unwrap_or_default());
    let mut command = Command::new(compiler);
    command.args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Icrates/gridrules-ffi/include", source]);
    run(command.arg(library).args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&program).current_dir(root()))?;
    Ok(program)
}

pub fn shared_library(folder: &Path) -> PathBuf {
    folder.join(format!("{}gridrules{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX))
}

pub fn test() -> Result<()> {
    let folder = build(&Selection::default(), "quick")?;
    let relay = compile("cc", RELAY, &shared_library(&folder))?;
    transcripts::check("C", true, || Ok(Command::new(&relay)))?;
    let misuse = compile("cc", "crates/gridrules-ffi/tests/misuse.c", &shared_library(&folder))?;
    run(&mut Command::new(misuse))?;
    let (includes, body) = manual::examples("docs/hosts/c.md", "c", |line| line.starts_with('#'))?;
    let source = folder.join("manual.c");
    fs::write(&source, format!("{includes}int main(void) {{\n{body}}}\n"))?;
    run(&mut Command::new(compile("cc", &source.to_string_lossy(), &shared_library(&folder))?))?;
    let example = output(&mut Command::new(compile("cc", "examples/c/play.c", &folder.join("libgridrules.a"))?))?;
    ensure!(example.contains(r#""outcome":{"result""#), "the C example did not play to the end:\n{example}");
    Ok(())
}

/// The code for processors other than x86-64, run under an emulator.
pub fn test_aarch64() -> Result<()> {
    const TARGET: &str = "aarch64-unknown-linux-gnu";
    const COMPILER: &str = "aarch64-linux-gnu-gcc";
    apt(&[COMPILER, "qemu-aarch64"], &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user"])?;
    let parts = Selection::default().of_ffi();
    run(&mut cross_cargo(TARGET, &format!("rustc {parts} --crate-type staticlib --profile quick"))?)?;
    let relay = compile(COMPILER, RELAY, &target().join(TARGET).join("quick/libgridrules.a"))?;
    transcripts::check("aarch64", false, || {
        let mut emulator = Command::new("qemu-aarch64");
        emulator.args(["-L", "/usr/aarch64-linux-gnu"]).arg(&relay);
        Ok(emulator)
    })
}
