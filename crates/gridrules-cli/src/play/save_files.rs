//! The files that one game is saved in. No other file is ever replaced.

use crate::input::InputFile;
use crate::output;
use anyhow::{Error, Result, bail, ensure};
use std::collections::BTreeMap;
use std::env;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

pub struct SaveFiles {
    /// Where the next save goes. `None` until a save picks a name.
    current: Option<PathBuf>,
    /// Where a name is picked.
    folder: PathBuf,
    /// The files that this game was resumed from or written to, each with a hash of what it held then.
    own: BTreeMap<PathBuf, u64>,
}

pub struct Saved {
    path: PathBuf,
    /// Why the game's usual file could not take it.
    obstacle: Option<Error>,
}

impl Saved {
    /// An error that says where the game went, if that is not where it was meant to go.
    pub fn in_its_own_file(self) -> Result<PathBuf> {
        match self.obstacle {
            Some(obstacle) => bail!("{obstacle:#}; the game is saved in {} instead", self.path.display()),
            None => Ok(self.path),
        }
    }
}

fn hash(contents: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(contents);
    hasher.finish()
}

impl SaveFiles {
    pub fn none() -> Self {
        Self { current: None, folder: ".".into(), own: BTreeMap::new() }
    }

    pub fn resumed_from(file: &InputFile) -> Result<Self> {
        let mut files = Self::none();
        files.adopt(&file.path, &file.bytes)?;
        Ok(files)
    }

    pub fn current(&self) -> Option<&Path> {
        self.current.as_deref()
    }

    /// The current file, if the game has been in it.
    pub fn last_written(&self) -> Option<&Path> {
        self.current().filter(|path| self.hash_of(path).is_some())
    }

    /// Those of the next game. It inherits only a name that this one never used.
    pub fn for_next_game(&self) -> Self {
        let current = self.current.clone().filter(|_| self.last_written().is_none());
        Self { current, folder: self.folder.clone(), own: BTreeMap::new() }
    }

    /// Sends the next save to this file, if it may be written.
    pub fn choose(&mut self, path: &Path) -> Result<()> {
        self.check(path)?;
        self.set_current(path);
        Ok(())
    }

    pub fn write_to(&mut self, path: &Path, save: &[u8]) -> Result<()> {
        self.check(path)?;
        output::replace(path, save)?;
        self.adopt(path, save)
    }

    /// Writes to the current file. Without one, or if that fails, the game goes to a new file and is not lost.
    pub fn write(&mut self, stem: &str, save: &[u8]) -> Result<Saved> {
        let mut obstacle = None;
        if let Some(path) = self.current.clone() {
            match self.write_to(&path, save) {
                Ok(()) => return Ok(Saved { path, obstacle }),
                Err(error) => obstacle = Some(error),
            }
        }
        let create_in = |folder: &Path| output::create_save(folder, stem, save);
        let elsewhere = |error| create_in(Path::new(".")).or_else(|_| create_in(&env::temp_dir())).map_err(|_| error);
        let path = create_in(&self.folder).or_else(elsewhere)?;
        self.adopt(&path, save)?;
        Ok(Saved { path, obstacle })
    }

    fn check(&self, path: &Path) -> Result<()> {
        let held = output::check_writable(path)?;
        let shown = path.display();
        match self.hash_of(path) {
            _ if held.is_empty() => {}
            Some(known) => {
                ensure!(known == hash(&held), "{shown} was changed by something else, and is left as it is");
            }
            None => bail!(
                "{shown} exists and is not this game's save, so it is left as it is; choose another name, or delete it"
            ),
        }
        Ok(())
    }

    fn hash_of(&self, path: &Path) -> Option<u64> {
        self.own.get(&output::destination(path).ok()?).copied()
    }

    fn adopt(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.own.insert(output::destination(path)?, hash(contents));
        self.set_current(path);
        Ok(())
    }

    fn set_current(&mut self, path: &Path) {
        self.current = Some(path.into());
        self.folder = output::folder_of(path).into();
    }
}
