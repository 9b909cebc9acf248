//! Finding the levels in a folder.

use gridrules_core::error::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub const SAVE_SUFFIX: &str = ".save.json";

pub fn is_level_file(path: &Path) -> bool {
    ["json", "jsonc", "jsonl"].iter().any(|extension| has_extension(path, extension))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The level files in and below a folder, with `level-2` before `level-10`.
pub fn level_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let unlisted = |error: std::io::Error| Error::level(error.to_string()).at(folder.display());
    let mut entries: Vec<_> = fs::read_dir(folder).and_then(Iterator::collect).map_err(unlisted)?;
    entries.sort_by_cached_key(|entry| natural_key(&entry.file_name().to_string_lossy()));
    let mut paths = Vec::new();
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || name.ends_with(SAVE_SUFFIX) || name.ends_with(".schema.json") {
            continue;
        }
        // Links to folders are not followed, since they can form a circle.
        if entry.file_type().map_err(unlisted)?.is_dir() {
            paths.extend(level_files(&path)?);
        } else if path.is_file() && is_level_file(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
