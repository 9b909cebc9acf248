//! Writing files. Each is written beside its place and then moved there, so a crash leaves the old or the new.

use crate::input;
use anyhow::{Context, Result};
use gridrules::Save;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use tempfile::NamedTempFile;

pub const SAVE_SUFFIX: &str = ".save.json";

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a path leads, through any symbolic links, whether or not a file is there yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    if fs::exists(path)? {
        return fs::canonicalize(path);
    }
    let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with(path::is_separator));
    let name = name.ok_or_else(|| io::Error::other("it is a name for a folder"))?;
    let folder = folder_of(path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    // A circle of links was refused by `exists`.
    match fs::read_link(path) {
        Ok(target) => destination(&folder.join(target)),
        Err(_) => Ok(fs::canonicalize(folder)?.join(name)),
    }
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
    let write = || {
        let (mut draft, destination) = draft_for(path)?;
        fill(&mut draft, contents)?;
        draft.persist(destination).map(drop).map_err(|refused| refused.error)
    };
    write().with_context(|| cannot_write(path))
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

fn fill(draft: &mut NamedTempFile, contents: &[u8]) -> io::Result<()> {
    draft.write_all(contents)?;
    draft.as_file().sync_all()
}

/// It has the permissions of any new file, not the private ones of a temporary file.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".gridrules-").make_in(folder, |draft| File::create_new(draft))
}

/// An empty file beside the one that it is to replace, and the path of that.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let destination = destination(path)?;
    let draft = draft_in(folder_of(&destination))?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only some users may give a file away. For the others it becomes their own.
            let _ = fchown(draft.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, destination))
}
