//! The library's items, from rustdoc's JSON. What is hidden from the docs is not promised.

use super::Lines;
use crate::shell::{cargo, run, target};
use anyhow::{Context, Result};
use std::env;

/// Auto traits and derives that say nothing to a user, or that come and go with the compiler.
const NOISE: [&str; 5] =
    ["::Freeze for", "::Unpin for", "::UnsafeUnpin for", "::StructuralPartialEq for", "UnwindSafe for"];

pub fn lines() -> Result<Option<Lines>> {
    let mut rustdoc = cargo("rustdoc --quiet --locked -p gridrules --lib -- -Zunstable-options --output-format=json");
    run(rustdoc.env("RUSTC_BOOTSTRAP", "gridrules"))?;
    let builder = public_api::Builder::from_rustdoc_json(target().join("doc/gridrules.json")).omit_blanket_impls(true);
    // The format is not stable, and public-api reads only some of its versions.
    let items = match builder.build() {
        Err(error) if env::var_os("CI").is_none() => {
            eprintln!("SKIPPED: the Rust API, since public-api cannot read what this Rust's rustdoc writes: {error}");
            return Ok(None);
        }
        items => items.context("update the crate public-api to one that reads this Rust's rustdoc")?,
    };
    let lines = items.items().map(|item| item.to_string().replace("gridrules::", ""));
    let (mut kept, mut is_in_trait) = (Lines::new(), false);
    for line in lines {
        // The items of a trait follow from its `impl`.
        if !line.starts_with("pub fn") && !line.starts_with("pub type") {
            is_in_trait = line.starts_with("impl") && line.contains(" for ");
        } else if is_in_trait
            && line.contains("::")
            && line.split(['(', '=']).next().is_some_and(|name| name.contains("::"))
        {
            continue;
        }
        if !NOISE.iter().any(|noise| line.contains(noise)) {
            kept.insert(line);
        }
    }
    Ok(Some(kept))
}
