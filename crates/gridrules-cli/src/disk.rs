//! Reading and writing files.

use anyhow::{Context, Result};
use gridrules::limits::MAX_INPUT_BYTES;
use gridrules::{Save, files};
use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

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

/// Replaces a file in one step, so that a crash leaves the old contents or the new.
pub fn write_atomically(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        // Through a link, it is the file at the far end that is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::metadata(folder)?;
        let mut draft =
            tempfile::Builder::new().prefix(".gridrules-").make_in(folder, |draft| File::create_new(draft))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
