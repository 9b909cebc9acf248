//! The public surface, a line for each thing that a program may rely on. `compat/surface` holds what has been promised.

mod calls;
mod command;
mod hosts;
mod rust;

use crate::shell::root;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

type Lines = BTreeSet<String>;
/// `None` if it cannot be read on this machine.
type Surface = (&'static str, fn() -> Result<Option<Lines>>);

const SURFACES: &[Surface] = &[
    ("rust", rust::lines),
    ("calls", || calls::lines().map(Some)),
    ("command", || command::lines().map(Some)),
    ("c", || hosts::c().map(Some)),
    ("csharp", || hosts::csharp().map(Some)),
    ("javascript", || hosts::javascript().map(Some)),
];

/// Fails if a promised line is gone, and hands `on_news` each surface that has more.
fn compare(on_news: impl Fn(PathBuf, &Lines, String) -> Result<()>) -> Result<()> {
    for (name, read) in SURFACES {
        let Some(found) = read()? else { continue };
        let file = format!("compat/surface/{name}.txt");
        let promised: Lines = fs::read_to_string(root().join(&file))?.lines().map(String::from).collect();
        let beyond =
            |these: &Lines, those| these.difference(those).map(|line| format!("\n  {line}")).collect::<String>();
        let (gone, news) = (beyond(&promised, &found), beyond(&found, &promised));
        ensure!(gone.is_empty(), "this breaks programs that use gridrules: {file} promises{gone}");
        if !news.is_empty() {
            on_news(root().join(file), &found, news)?;
        }
    }
    Ok(())
}

pub fn check() -> Result<()> {
    compare(|_, _, news| anyhow::bail!("make this private, or promise it with `cargo xtask promise`:{news}"))
}

pub fn record() -> Result<()> {
    compare(|file, found, news| {
        println!("{} now also promises:{news}", file.display());
        Ok(fs::write(file, found.iter().map(|line| format!("{line}\n")).collect::<String>())?)
    })
}
