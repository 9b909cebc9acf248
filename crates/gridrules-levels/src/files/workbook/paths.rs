//! The names of files in a workbook. They are the same on every system, with `/` between folders.

use crate::files::folders::{has_extension, is_level_file};
pub(super) use crate::include::joined;
use gridrules_core::error::{Error, Result, quoted};
use std::path::{Path, PathBuf};

/// The file that a row names. A workbook may be a stranger's, so that is only ever JSON, and within the folder.
pub(super) fn level_file(written: &str) -> Result<String> {
    let Some(path) = joined("", written).ok().filter(|path| !path.starts_with("../")) else {
        let advice = "write a name such as level-1.json or world-2/level-1.json";
        return Err(Error::level(format!("{} is not a file within the folder; {advice}", quoted(written))));
    };
    Ok(if is_level_file(Path::new(&path)) { path } else { path + ".json" })
}

/// Whether import may write a shared file.
pub(super) fn is_writable(path: &str) -> bool {
    level_file(path).is_ok_and(|file| file == path)
}

pub(super) fn holds_lines(file: &str) -> bool {
    has_extension(Path::new(file), "jsonl")
}

/// Where a path leads from a folder, which may not have been made yet.
pub(super) fn on_disk(mut folder: &Path, mut path: &str) -> PathBuf {
    while let (Some(rest), Some(parent)) = (path.strip_prefix("../"), folder.parent().filter(|_| !folder.exists())) {
        folder = parent;
        path = rest;
    }
    folder.join(path)
}
