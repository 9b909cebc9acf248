//! From a workbook to the files that it stands for. Every level is checked before anything is written.

use super::node::Node;
use super::read::{self, Entry, MAX_FAULTS, SharedFile};
use super::store::{self, Output};
use super::{Imported, WorkbookOptions, paths};
use crate::LevelText;
use crate::files::Encoding;
use crate::files::disk::{beside, read_bytes, read_text};
use crate::include::IncludedFile;
use gridrules_core::error::{Error, Result, quoted};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(super) fn import(book: &Path, folder: &Path, options: WorkbookOptions) -> Result<Imported> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::params(format!("{} is not a folder; name one for the levels", folder.display())));
    }
    let in_book = |error: Error| error.at(book.display());
    let contents = read_bytes(book).and_then(|bytes| read::contents(&bytes)).map_err(in_book)?;
    let mut plan = Plan {
        folder,
        encoding: options.encoding,
        shared: &contents.shared,
        included: BTreeSet::new(),
        outputs: Vec::new(),
        notes: contents.notes,
    };
    let faults = contents.levels.into_iter().filter_map(|entry| entry.and_then(|entry| plan.add_level(entry)).err());
    all_of(faults.map(in_book))?;
    plan.add_shared().map_err(in_book)?;
    let mut imported = store::write(folder, &plan.outputs, options)?;
    imported.notes.splice(..0, plan.notes);
    Ok(imported)
}

/// One error with a line for each fault, so that a designer can mend them in one go.
pub(super) fn all_of(faults: impl Iterator<Item = Error>) -> Result<()> {
    let faults: Vec<Error> = faults.take(MAX_FAULTS + 1).collect();
    let Some(first) = faults.first() else { return Ok(()) };
    let mut lines: Vec<String> = faults.iter().take(MAX_FAULTS).map(Error::to_string).collect();
    lines.dedup();
    lines.extend((faults.len() > MAX_FAULTS).then(|| format!("there are more faults than these {MAX_FAULTS}")));
    Err(Error::new(first.kind(), lines.join("\n")))
}

struct Plan<'a> {
    folder: &'a Path,
    encoding: Encoding,
    shared: &'a BTreeMap<String, SharedFile>,
    /// Those of `shared` that a level needs beside it.
    included: BTreeSet<&'a str>,
    outputs: Vec<Output>,
    notes: Vec<String>,
}

impl<'a> Plan<'a> {
    fn add_level(&mut self, mut entry: Entry) -> Result<()> {
        let text = entry.level.line();
        let mut needed: Vec<&'a str> = Vec::new();
        let mut fetch = |file: &IncludedFile| {
            if let Some((path, shared)) = self.shared.get_key_value(&paths::joined(&entry.file, &file.path)?) {
                needed.push(path);
                entry.places.cells.push((file.path.clone(), shared.place.clone()));
            }
            self.fetch(&entry.file, file)
        };
        let level = LevelText::parse(&text).and_then(|text| text.level(&mut fetch));
        let level = level.map_err(|error| entry.places.trace(error, &entry.place))?;
        for warning in level.warnings() {
            let place = entry.places.find(&warning).unwrap_or(entry.place.clone());
            self.notes.push(format!("{place}: {warning}"));
        }
        match needed.iter().find(|path| !paths::is_writable(path) && !self.is_on_disk(path)) {
            Some(path) => {
                self.check_may_be_made_whole(&entry.file, path)?;
                let whole = LevelText::parse(&text)?.whole_json(&mut |file| self.fetch(&entry.file, file))?;
                entry.level = in_order_of(&entry.level, Node::parse(&whole)?);
            }
            None => self.included.extend(needed),
        }
        self.add(&entry.file, entry.level, &entry.place, true)
    }

    /// The workbook's copy of a shared file, or else the one on disk.
    fn fetch(&self, level: &str, file: &IncludedFile) -> Result<String> {
        let path = paths::joined(level, &file.path)?;
        self.shared.get(&path).map_or_else(|| self.on_disk(&path), |shared| Ok(shared.json.line()))
    }

    fn on_disk(&self, path: &str) -> Result<String> {
        let path = paths::on_disk(self.folder, path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        beside(&path, self.encoding)(&IncludedFile { path: name, place: String::new() })
    }

    fn is_on_disk(&self, path: &str) -> bool {
        self.on_disk(path).and_then(|text| Node::parse(&text)).is_ok_and(|json| json == self.shared[path].json)
    }

    /// A level that works with the file on disk must not be cut off from it in passing.
    fn check_may_be_made_whole(&mut self, file: &str, path: &str) -> Result<()> {
        let on_disk = paths::on_disk(self.folder, path);
        let held = read_text(&self.folder.join(file), self.encoding).unwrap_or_default();
        if on_disk.exists() && held.to_ascii_lowercase().contains("\"include\"") {
            let message = format!(
                "{} differs from this copy, and import writes nothing outside its folder; \
                 make the two the same, or delete this file's rows to use the one on disk",
                on_disk.display()
            );
            return Err(Error::level(message).at(&self.shared[path].place));
        }
        let path = quoted(path);
        self.notes
            .push(format!("{file}: {path} would lie outside the folder, so what the level uses of it was put in"));
        Ok(())
    }

    fn add_shared(&mut self) -> Result<()> {
        for (path, SharedFile { json, place }) in self.shared {
            if self.included.contains(path.as_str()) && paths::is_writable(path) {
                self.add(path, json.clone(), place, false)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, file: &str, json: Node, place: &str, is_level: bool) -> Result<()> {
        let name = file.to_lowercase();
        let is_in = |inner: &str, outer: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
        let clashes = |known: &str| known == name || is_in(known, &name) || is_in(&name, known);
        match self.outputs.iter_mut().find(|known| clashes(&known.lowercase)) {
            Some(known) if is_level && known.file == file && paths::holds_lines(file) => known.values.push(json),
            Some(known) => {
                let message = format!("the file {} is taken by {}; give each its own", quoted(file), known.place);
                return Err(Error::level(message).at(place));
            }
            None => self.outputs.push(Output {
                file: file.into(),
                lowercase: name.clone(),
                values: vec![json],
                place: place.into(),
                is_level,
            }),
        }
        Ok(())
    }
}

/// A level with its keys in the order of another's. Those that the other lacks come last.
pub(super) fn in_order_of(model: &Node, level: Node) -> Node {
    let Node::Object(mut fields) = level else { return level };
    let position = |key: &str| model.fields().iter().position(|(own, _)| own.eq_ignore_ascii_case(key));
    fields.sort_by_key(|(key, _)| (key != "$schema", key != "game", position(key).unwrap_or(usize::MAX)));
    Node::Object(fields)
}
