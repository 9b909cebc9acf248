//! Putting changes into a level's file, and keeping its comments, layout and encoding.

use super::disk::read_bytes;
use super::{Encoding, TextFile, drafts, json_lines, read_json, splice, unfenced};
use crate::{Change, EditedLevel};
use gridrules_core::error::{Error, Result};
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A `.json` or `.jsonl` file, as it was when it was opened or last written.
#[doc(hidden)]
#[derive(Debug)]
pub struct LevelFile {
    path: PathBuf,
    bytes: Vec<u8>,
    decoded: TextFile,
}

impl LevelFile {
    /// Finds out before a search whether its result can be written.
    ///
    /// # Errors
    /// The file cannot be read or replaced, or its text cannot be put back into its encoding.
    pub fn open(path: &Path, encoding: Encoding) -> Result<Self> {
        drafts::draft_for(path).map_err(|cause| cannot_write(path, cause))?;
        let bytes = read_bytes(path).map_err(|error| error.at(path.display()))?;
        let decoded = TextFile::read(&bytes, encoding).map_err(|error| error.at(path.display()))?;
        let file = Self { path: path.into(), bytes, decoded };
        file.encode(&file.decoded.written)?;
        Ok(file)
    }

    /// In a `.jsonl` file, `place` counts the levels from 1.
    ///
    /// # Errors
    /// Someone else has changed the file, or it cannot be written. It is then left as it is.
    pub fn rewrite(&mut self, place: Option<usize>, changes: &[Change]) -> Result<()> {
        let shown = self.path.display();
        let written = edited_file(&self.decoded.written, place, changes)
            .ok_or_else(|| Error::level(format!("cannot edit {shown}; put the changes in by hand")))?;
        let bytes = self.encode(&written)?;
        if read_bytes(&self.path).ok().as_ref() != Some(&self.bytes) {
            return Err(Error::level(format!(
                "{shown} was changed during the search, and is left as it is; tune it again"
            )));
        }
        drafts::replace(&self.path, &bytes).map_err(|cause| cannot_write(&self.path, cause))?;
        self.bytes = bytes;
        self.decoded.written = written;
        Ok(())
    }

    fn encode(&self, written: &str) -> Result<Vec<u8>> {
        let refusal = || format!("cannot write {} back, so save it as UTF-8 first", self.path.display());
        self.decoded.encode(written).map_err(|error| error.at(refusal()))
    }
}

/// The text of a level with changes.
///
/// # Errors
/// The changes are of another level.
#[doc(hidden)]
pub fn with_changes(text: &str, changes: &[Change]) -> Result<String> {
    edited_file(text, None, changes).ok_or_else(|| Error::params("these changes do not fit the level"))
}

fn cannot_write(path: &Path, cause: impl Display) -> Error {
    Error::level(format!("cannot write {}: {cause}", path.display()))
}

/// Keeps the file's line endings, and its Markdown fence.
fn edited_file(written: &str, place: Option<usize>, changes: &[Change]) -> Option<String> {
    // The parser does not end a comment at a lone carriage return.
    if written.contains('\r') && !written.contains('\n') {
        return Some(edited_file(&written.replace('\r', "\n"), place, changes)?.replace('\n', "\r"));
    }
    let level = match place {
        Some(place) => json_lines(written).ok()?.get(place.checked_sub(1)?)?.1,
        None => unfenced(written),
    };
    // Two lines may be alike, so the level is found by where it lies in the text.
    let start = level.as_ptr().addr() - written.as_ptr().addr();
    Some([&written[..start], &edited_level(level, changes)?, &written[start + level.len()..]].concat())
}

/// The new text is read again, and must hold just what was meant.
fn edited_level(text: &str, changes: &[Change]) -> Option<String> {
    let mut meant = EditedLevel::new(&read_json(text).ok()?);
    let mut edited = text.to_string();
    for Change { path, to, .. } in changes {
        meant.set(path, to.clone(), String::new());
        edited = splice::with_value(&edited, path, to)?;
    }
    (read_json(&edited).ok()? == meant.json).then_some(edited)
}
