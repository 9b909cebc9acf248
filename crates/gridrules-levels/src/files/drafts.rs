//! A file is written beside its place and then moved there, so a crash leaves the old or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use tempfile::NamedTempFile;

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

/// Writes a file, over any that is there.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let (mut draft, destination) = draft_for(path)?;
    fill(&mut draft, contents)?;
    draft.persist(destination).map(drop).map_err(|refused| refused.error)
}

pub fn fill(draft: &mut NamedTempFile, contents: &[u8]) -> io::Result<()> {
    draft.write_all(contents)?;
    draft.as_file().sync_all()
}

/// It has the permissions of any new file, not the private ones of a temporary file.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".gridrules-").make_in(folder, |draft| File::create_new(draft))
}

/// An empty file beside the one that it is to replace, and the path of that.
pub fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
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
