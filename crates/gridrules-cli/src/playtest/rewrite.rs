//! Putting tunings into their levels' files.

use crate::levels::Origin;
use anyhow::{Context, Result};
use gridrules::Tuning;
use gridrules::files::{Encoding, LevelFile};
use std::collections::BTreeMap;
use std::path::PathBuf;

const NEEDS_FILE: &str = "--write needs a .json file or a .jsonl file";

pub struct Rewrite {
    files: BTreeMap<PathBuf, LevelFile>,
}

impl Rewrite {
    /// Finds out before the search whether each level has a file that can be written.
    pub fn prepare<'a>(origins: impl Iterator<Item = Option<&'a Origin>>, encoding: Encoding) -> Result<Self> {
        let mut files = BTreeMap::new();
        for origin in origins {
            let path = &origin.context(NEEDS_FILE)?.path;
            if !files.contains_key(path) {
                files.insert(path.clone(), LevelFile::open(path, encoding)?);
            }
        }
        Ok(Self { files })
    }

    /// Returns whether there was anything to change.
    pub fn write(&mut self, origin: Option<&Origin>, tuning: &Tuning) -> Result<bool> {
        let Origin { path, place } = origin.context(NEEDS_FILE)?;
        if tuning.changes.is_empty() {
            return Ok(false);
        }
        self.files.get_mut(path).context(NEEDS_FILE)?.rewrite(*place, &tuning.changes)?;
        Ok(true)
    }
}
