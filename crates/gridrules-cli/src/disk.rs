//! Reading and writing files.

use anyhow::{Context, Result};
use gridrules::limits::MAX_INPUT_BYTES;
use gridrules::{Save, files};
use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub const SAVE_SUFFIX: &str = ".save.json";

/// The text of a file, or of standard input for `-`. No more than the limit is ever read.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(files::decode(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

pub fn read_save(path: &Path) -> Result<Save> {
    let text = read_text(path)?;
    files::read_json(&text).and_then(|save| Save::from_value(&save)).with_context(|| path.display().to_string())
}

/// Reads a line into `line`, keeping only enough of an overlong one to have it refused. Returns false at the end.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let read = input.by_ref().take(MAX_INPUT_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.last() == Some(&b'\n') {
        line.pop();
    } else if read > MAX_INPUT_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(read > 0)
}

/// A name in `folder` that overwrites no earlier game.
pub fn unused_save_name(folder: &Path, stem: &str) -> PathBuf {
    let folder = if folder == Path::new(".") { Path::new("") } else { folder };
    let name = |number| folder.join(if number == 1 { stem.into() } else { format!("{stem}-{number}") } + SAVE_SUFFIX);
    (1..u32::MAX).map(name).find(|name| !name.exists()).unwrap_or_else(|| name(u32::MAX))
}

pub fn write_save(path: &Path, save: &Save) -> Result<()> {
    write_atomically(path, &(save.to_json() + "\n"))
}

/// Replaces a file in one step, so that a crash leaves the old contents or the new.
pub fn write_atomically(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        let (mut draft, path) = draft_for(path)?;
        draft.write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails where [`write_atomically`] would, and changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_for(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// An empty file beside the one that it is to replace, and the path of that.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // Through a link, it is the file at the far end that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let draft = tempfile::Builder::new().prefix(".gridrules-").make_in(folder, |draft| File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, path))
}
