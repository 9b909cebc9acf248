//! The calls for a host that reads levels from files. The engine opens none, and is handed their text.

use super::params::Params;
use super::results::Includes;
use gridrules_core::error::{Error, Result};
use gridrules_levels::{IncludedFile, Level, LevelText, Sketch, no_files};
use std::collections::BTreeMap;

type Files = BTreeMap<String, String>;

pub(super) fn read_level(params: &Params) -> Result<Level> {
    let text: String = params.get("text")?;
    let level = LevelText::parse(&text)?;
    match params.optional::<Files>("files")? {
        Some(files) => level.level(&mut |file| text_of(file, &files)),
        None => level.level(&mut no_files),
    }
}

pub(super) fn sketch_level(params: &Params) -> Result<Sketch> {
    let text: String = params.get("text")?;
    let files: Files = params.optional("files")?.unwrap_or_default();
    LevelText::parse(&text)?.sketch(&mut |file| text_of(file, &files))
}

pub(super) fn find_includes(params: &Params) -> Result<Includes> {
    let text: String = params.get("text")?;
    let level = LevelText::parse(&text)?;
    if level.is_shared() {
        return Ok(Includes { is_shared: true, missing: None });
    }
    let files: Files = params.optional("files")?.unwrap_or_default();
    let mut missing = None;
    let fetched = level.fetch_all(&mut |file| text_of(file, &files).inspect_err(|_| missing = Some(file.clone())));
    match fetched {
        Err(error) if missing.is_none() => Err(error),
        _ => Ok(Includes { is_shared: false, missing }),
    }
}

fn text_of(file: &IncludedFile, files: &Files) -> Result<String> {
    files
        .get(&file.path)
        .cloned()
        .ok_or_else(|| Error::level("its text is not among the files; add it under this path"))
}
