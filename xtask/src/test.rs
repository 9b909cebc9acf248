//! All that CI checks, in parts that also run alone.

use crate::selection::GAMES;
use crate::shell::{cargo, run, succeeds};
use crate::tools::cargo_deny;
use crate::{csharp, generate, js, native, playground, promises, python};
use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::time::Instant;

type Part = (&'static str, fn() -> Result<()>);

const PARTS: &[Part] = &[
    ("rust", rust),
    ("generated", generate::check),
    ("promises", promises::check),
    ("licences", licences),
    ("c", native::test),
    ("csharp", csharp::test),
    ("python", python::test),
    ("aarch64", native::test_aarch64),
    ("js", js::test),
    ("examples", js::test_examples),
    ("playground", playground::test),
];

pub fn run_parts(only: Option<&str>) -> Result<()> {
    let chosen: Vec<_> = PARTS.iter().filter(|(name, _)| only.is_none_or(|only| only == *name)).collect();
    let names: Vec<_> = PARTS.iter().map(|(name, _)| *name).collect();
    ensure!(!chosen.is_empty(), "there is no such part; use one of: {}", names.join(", "));
    for (name, part) in chosen {
        let start = Instant::now();
        part().with_context(|| format!("`cargo xtask test {name}` failed"))?;
        println!("== {name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn rust() -> Result<()> {
    for (tool, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !succeeds(&mut cargo(&format!("{tool} --version"))) {
            run(Command::new("rustup").args(["component", "add", component]))?;
        }
    }
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    // A host builds only the games that it ships, so each must compile alone.
    for features in [""].into_iter().chain(GAMES) {
        run(&mut cargo(&format!("clippy -p gridrules --no-default-features --features={features} -- -D warnings")))?;
    }
    run(cargo("doc --no-deps -p gridrules").env("RUSTDOCFLAGS", "-D warnings"))?;
    run(&mut cargo("test --locked --no-fail-fast -p gridrules -p gridrules-cli -p gridrules-ffi -p gridrules-fuzz"))
}

fn licences() -> Result<()> {
    run(cargo_deny()?.args(["--log-level", "error", "--workspace", "--locked", "check", "licenses"]))
}
