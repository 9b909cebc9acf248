//! Writing the files of an import: all of them, or none.

use super::import::{all_of, in_order_of};
use super::node::Node;
use super::parts::Parts;
use super::{Imported, WorkbookOptions, cannot_write, paths};
use crate::files::disk::read_bytes;
use crate::files::{Encoding, TextFile, drafts, json_lines};
use crate::jsonc::has_comments;
use gridrules_core::error::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub(super) struct Output {
    pub file: String,
    /// Two names that differ only in case are one file on some systems.
    pub lowercase: String,
    /// Several only in a `.jsonl` file.
    pub values: Vec<Node>,
    pub place: String,
    pub is_level: bool,
}

impl Output {
    fn values_in(&self, text: &str) -> Result<Vec<Node>> {
        match self.is_level && paths::holds_lines(&self.file) {
            true => json_lines(text)?.into_iter().map(|(_, line)| Node::parse(line)).collect(),
            false => Ok(vec![Node::parse(text)?]),
        }
    }

    fn is_like(&self, held: &[Node]) -> bool {
        let is_like = |(a, b): (&Node, &Node)| a == b || self.is_level && Parts::of(a).is_like(&Parts::of(b));
        held.len() == self.values.len() && held.iter().zip(&self.values).all(is_like)
    }

    /// The keys keep the order of the file that is replaced, so that a diff shows only the edit.
    fn text(&self, held: &[Node]) -> String {
        let text = |(at, value): (usize, &Node)| match in_order_of(held.get(at).unwrap_or(value), value.clone()) {
            _ if !self.is_level => value.spread(0) + "\n",
            level if paths::holds_lines(&self.file) => level.line() + "\n",
            level => level.spread(0) + "\n",
        };
        self.values.iter().enumerate().map(text).collect()
    }
}

/// What is to be written to a path.
struct Change {
    path: PathBuf,
    bytes: Vec<u8>,
    is_new: bool,
}

pub(super) fn write(folder: &Path, outputs: &[Output], options: WorkbookOptions) -> Result<Imported> {
    let mut imported = Imported::default();
    let mut changes = Vec::new();
    let mut faults = Vec::new();
    for output in outputs {
        let path = folder.join(&output.file);
        match change(&path, output, options, &mut imported.notes) {
            Ok(Some(change)) => changes.push(change),
            Ok(None) => imported.unchanged.push(path),
            Err(error) => faults.push(error.at(path.display())),
        }
    }
    all_of(faults.into_iter())?;
    let mut made = Vec::new();
    if let Err(error) = apply(&changes, &mut made) {
        // Only an empty folder can be removed, so one that was written to stays.
        made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        return Err(error);
    }
    imported.written = changes.into_iter().map(|change| change.path).collect();
    Ok(imported)
}

/// `None` if the file holds the same already. Then it keeps its comments and its layout.
fn change(path: &Path, output: &Output, options: WorkbookOptions, notes: &mut Vec<String>) -> Result<Option<Change>> {
    let is_new = !path.exists();
    if !is_new && !path.is_file() {
        return Err(Error::params("this is not a regular file; give the level another file"));
    }
    let old = if is_new { Vec::new() } else { read_bytes(path)? };
    let old_file = TextFile::read(&old, options.encoding).ok().filter(|_| !old.is_empty());
    let old_text = old_file.as_ref().map(TextFile::text).unwrap_or_default();
    let held = output.values_in(&old_text).unwrap_or_default();
    if output.is_like(&held) {
        return Ok(None);
    }
    if !old.is_empty() && !options.replace {
        return Err(Error::params(
            "it exists and differs from the workbook, so nothing is written; \
             choose another folder, or give --replace (in Python, replace=True)",
        ));
    }
    if has_comments(&old_text) {
        notes.push(format!("{}: it was replaced, and its comments are gone", path.display()));
    }
    let text = output.text(&held);
    let bytes = match old_file {
        Some(file) if file.written.contains("\r\n") => file.encode(&text.replace('\n', "\r\n")),
        Some(file) => file.encode(&text),
        None => encode_new(&text, options.encoding),
    };
    Ok(Some(Change { path: path.into(), bytes: bytes?, is_new }))
}

pub(super) fn encode_new(text: &str, encoding: Encoding) -> Result<Vec<u8>> {
    let mark = if encoding.needs_mark() { "\u{feff}" } else { "" };
    encoding.encode(&format!("{mark}{text}"))
}

/// No file is moved to its place before all have been written beside theirs. `made` gets the new folders.
fn apply(changes: &[Change], made: &mut Vec<PathBuf>) -> Result<()> {
    let mut ready = Vec::new();
    for Change { path, bytes, .. } in changes {
        let mut prepare = || {
            let folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
            let missing: Vec<&Path> = folders.take_while(|folder| !folder.exists()).collect();
            made.extend(missing.into_iter().rev().map(PathBuf::from));
            fs::create_dir_all(drafts::folder_of(path))?;
            let (mut draft, destination) = drafts::draft_for(path)?;
            drafts::fill(&mut draft, bytes)?;
            // Closed, since a process may have only so many files open.
            Ok((draft.into_temp_path(), destination))
        };
        ready.push(prepare().map_err(cannot_write(path))?);
    }
    for ((draft, destination), change) in ready.into_iter().zip(changes) {
        let moved = if change.is_new { draft.persist_noclobber(destination) } else { draft.persist(destination) };
        moved.map_err(|refused| refused.error).map_err(cannot_write(&change.path))?;
    }
    Ok(())
}
