//! The project's chores: `cargo xtask test` and `cargo xtask bench`.

mod bench;
mod generate;
mod js;
mod selection;
mod shell;
mod tools;

use anyhow::{Result, bail};
use shell::{cargo, run, succeeds};
use std::process::Command;

const USAGE: &str = "usage: cargo xtask test            check formatting, lints, docs and every test
       cargo xtask bench [GAME]    measure speed and memory, as docs/performance.md describes
       cargo xtask generate        rewrite the files that are made from the Rust types
       cargo xtask js              build the npm package in bindings/js";

fn test() -> Result<()> {
    for (tool, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !succeeds(&mut cargo(&format!("{tool} --version"))) {
            run(Command::new("rustup").args(["component", "add", component]))?;
        }
    }
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    // A host builds only the games that it ships, so each must compile alone.
    for features in ["", "match3", "blast", "columns", "link", "2048", "merge", "gomoku", "xiangqi", "chess", "jungle"]
    {
        run(&mut cargo(&format!("clippy -p gridrules --no-default-features --features={features} -- -D warnings")))?;
    }
    run(cargo("doc --no-deps -p gridrules").env("RUSTDOCFLAGS", "-D warnings"))?;
    generate::check()?;
    run(&mut cargo("test --locked --no-fail-fast"))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test"] => test(),
        ["generate"] => generate::write(),
        ["js"] => js::build(),
        ["js", ref options @ ..] => js::build_with(&selection::Selection::parse(options)?),
        ["bench"] => bench::run(None),
        ["bench", game] => bench::run(Some(game)),
        _ => bail!(USAGE),
    }
}
