//! Levels on disk, with the shared files that they include.

use super::{Encoding, decode_as};
use crate::include::{IncludedFile, shared_objects};
use crate::{Level, LevelText};
use gridrules_core::error::{Error, Result};
use gridrules_core::limits::MAX_INPUT_BYTES;
use serde_json::Value;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a level's file, and the shared files that it includes. With no name of its own, it is called after the file.
///
/// # Errors
/// A file cannot be read, or as [`Level::from_value`]. The message names the file.
pub fn read_level(path: impl AsRef<Path>) -> Result<Level> {
    read_level_as(path, Encoding::default())
}

/// [`read_level`] for files in an encoding other than UTF-8.
///
/// # Errors
/// As [`read_level`].
pub fn read_level_as(path: impl AsRef<Path>, encoding: Encoding) -> Result<Level> {
    let path = path.as_ref();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let read = || LevelText::parse(&read_text(path, encoding)?)?.or_named(&name).level(&mut beside(path, encoding));
    read().map_err(|error| error.at(path.display()))
}

/// Reads a shared file and those that it includes, as a list that can stand in the `include` of a level given as data.
///
/// # Errors
/// A file cannot be read, or is no shared file.
pub fn read_shared(path: impl AsRef<Path>, encoding: Encoding) -> Result<Value> {
    let path = path.as_ref();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(shared_objects(&name.into(), &mut beside(path, encoding))?.into())
}

/// Fetches the shared files of the level at a path.
#[doc(hidden)]
pub fn beside(level: &Path, encoding: Encoding) -> impl FnMut(&IncludedFile) -> Result<String> {
    move |file| {
        let path = level.with_file_name(&file.path);
        // A pipe or a device could keep the reader waiting.
        if path.exists() && !path.is_file() {
            return Err(Error::level("this is not a file; name each shared file by itself"));
        }
        read_text(&path, encoding)
    }
}

/// One byte past the limit is enough to have a file refused.
#[doc(hidden)]
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read_text(path: &Path, encoding: Encoding) -> Result<String> {
    decode_as(&read_bytes(path)?, encoding)
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    match File::open(path).and_then(read_limited) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::level("there is no such file")),
        Err(error) => Err(Error::level(format!("the file cannot be read: {error}"))),
    }
}
