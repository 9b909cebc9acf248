//! The names of calls, keys, values, commands and flags that the user docs have shown. `compat/names.txt` keeps them.
//!
//! The names in each language are held by the docs' examples, which the tests of that language run.

mod calls;
mod command;

use crate::shell::root;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;

/// A line for each name: what it is or belongs to, and then the name.
type Names = BTreeSet<String>;

const FILE: &str = "compat/names.txt";

/// The words in the code of the user docs.
fn documented_words() -> Result<BTreeSet<String>> {
    let mut text = fs::read_to_string(root().join("README.md"))?;
    for folder in ["docs", "docs/hosts"] {
        for entry in fs::read_dir(root().join(folder))? {
            let path = entry?.path();
            let is_for_users = !path.ends_with("architecture.md") && !path.ends_with("performance.md");
            if path.extension().is_some_and(|extension| extension == "md") && is_for_users {
                text += &fs::read_to_string(path)?;
            }
        }
    }
    let code = text.split('`').skip(1).step_by(2);
    let words = code.flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && !"_-+".contains(letter)));
    Ok(words.map(String::from).collect())
}

/// Fails if a promised name is gone. Returns the promised ones, and those that the docs have added.
fn compare() -> Result<(Names, Names)> {
    let mut found = calls::names()?;
    found.extend(command::names()?);
    let promised: Names = fs::read_to_string(root().join(FILE))?.lines().map(String::from).collect();
    let gone: Vec<_> = promised.difference(&found).collect();
    ensure!(gone.is_empty(), "this breaks programs that follow the docs: {FILE} promises {gone:?}");

    let words = documented_words()?;
    let is_documented = |line: &&String| line.rsplit(' ').next().is_some_and(|name| words.contains(name));
    let added = found.difference(&promised).filter(is_documented).cloned().collect();
    Ok((promised, added))
}

pub fn check() -> Result<()> {
    let (_, added) = compare()?;
    ensure!(added.is_empty(), "the docs show new names; record them with `cargo xtask promise`: {added:?}");
    Ok(())
}

pub fn record() -> Result<()> {
    let (promised, added) = compare()?;
    added.iter().for_each(|name| println!("now promised: {name}"));
    let lines: String = promised.union(&added).map(|line| format!("{line}\n")).collect();
    Ok(fs::write(root().join(FILE), lines)?)
}
