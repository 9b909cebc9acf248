//! The examples in the docs, for the tests of each language to run.

use crate::shell::root;
use anyhow::{Result, ensure};
use std::fs;

/// A page's examples in one language, joined: the lines for which `is_import` holds, and the others.
pub fn examples(page: &str, language: &str, is_import: impl Fn(&str) -> bool) -> Result<(String, String)> {
    let text = fs::read_to_string(root().join(page))?;
    let start = format!("```{language}\n");
    let blocks = text.split(&start).skip(1).filter_map(|rest| rest.split("```").next());
    let (imports, body): (String, String) =
        blocks.flat_map(|block| block.split_inclusive('\n')).partition(|line| is_import(line));
    ensure!(!body.is_empty(), "{page} has no example in {language}");
    Ok((imports, body))
}
