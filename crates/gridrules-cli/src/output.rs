//! Writing files. Each is written beside its place and then moved there, so a crash leaves the old or the new.

use crate::input;
use anyhow::{Context, Result};
use gridrules::Save;
use gridrules::files::drafts::{self, draft_for, draft_in, fill};
pub use gridrules::files::drafts::{destination, folder_of};
pub use gridrules::files::folders::SAVE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{fs, io};

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Whether two paths are one file, also by a symbolic or a hard link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    destination(a).is_ok_and(|a| destination(b).is_ok_and(|b| a == b))
}

/// Fails where [`replace`] would, and changes nothing. Returns what would be lost: nothing, if there is no file.
pub fn check_writable(path: &Path) -> Result<Vec<u8>> {
    let check = || {
        let (_, destination) = draft_for(path)?;
        if destination.exists() { input::read_bytes(&destination) } else { Ok(Vec::new()) }
    };
    check().with_context(|| cannot_write(path))
}

/// Makes a folder if it is missing, and fails if no file can be made in it.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let prepare = || fs::create_dir_all(folder).and_then(|()| draft_in(folder)).map(drop);
    prepare().with_context(|| format!("cannot write in the folder {}", folder.display()))
}

/// Writes a file, over any that is there. That it may be replaced is for the caller to know.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    drafts::replace(path, contents).with_context(|| cannot_write(path))
}

pub fn save_bytes(save: &Save) -> Vec<u8> {
    (save.to_json() + "\n").into_bytes()
}

/// Writes a save under a name that nothing in the folder has, and returns its path.
pub fn create_save(folder: &Path, stem: &str, contents: &[u8]) -> Result<PathBuf> {
    let create = || {
        let mut draft = draft_in(folder)?;
        fill(&mut draft, contents)?;
        let mut name = format!("{stem}{SAVE_SUFFIX}");
        let mut number = 1;
        while let Err(refused) = draft.persist_noclobber(folder.join(&name)) {
            if refused.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(refused.error);
            }
            draft = refused.file;
            number += 1;
            name = format!("{stem}-{number}{SAVE_SUFFIX}");
        }
        Ok(if folder == Path::new(".") { name.into() } else { folder.join(name) })
    };
    create().with_context(|| format!("cannot write a save in the folder {}", folder.display()))
}
