//! From levels on disk to a workbook.

use super::node::Node;
use super::parts::Parts;
use super::read::{MAX_LEVELS, too_many_levels};
use super::{Exported, WorkbookOptions, cannot_write, paths, write};
use crate::files::disk::{beside, read_bytes, read_text};
use crate::files::folders::{has_extension, level_files};
use crate::files::{Encoding, drafts, json_lines, xlsx};
use crate::include::{Fetch, IncludedFile, no_files};
use crate::{Level, LevelText, jsonc};
use gridrules_core::error::{Error, Result};
use gridrules_spec::json;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// A file of levels that have been checked.
#[derive(Default)]
struct Found {
    /// What the workbook calls it.
    name: String,
    /// With no link in its folder. `None` for a level that was typed.
    path: Option<PathBuf>,
    levels: Vec<Node>,
    /// By the way to each from this file's folder.
    shared: Vec<(String, Node)>,
    has_comments: bool,
}

pub(super) fn export(sources: &[&Path], book: &Path, options: WorkbookOptions) -> Result<Exported> {
    if !has_extension(book, "xlsx") {
        return Err(Error::params("the name of a workbook must end in .xlsx").at(book.display()));
    }
    let mut files = find_all(sources, options.encoding)?;
    if shared_files(&files).is_err() {
        name_from_common_folder(&mut files);
    }
    let shared = shared_files(&files)?;
    let rows = files.iter().flat_map(|file| file.levels.iter().map(|level| (file.name.clone(), Parts::of(level))));
    let rows: Vec<_> = rows.collect();
    let bytes = write::workbook(&rows, &shared)
        .map_err(|error| Error::limit(format!("the levels do not fit in a workbook: {error}")))?;
    xlsx::read(&bytes).map_err(|error| error.at("export fewer levels, since import would refuse these"))?;

    drafts::draft_for(book).map_err(cannot_write(book))?;
    let held = if book.exists() { read_bytes(book).map_err(|error| error.at(book.display()))? } else { Vec::new() };
    if !held.is_empty() && held != bytes && !options.replace {
        return Err(Error::params(format!(
            "{} exists and may have been edited, so it is left as it is; \
             choose another name, or give --replace (in Python, replace=True)",
            book.display()
        )));
    }
    drafts::replace(book, &bytes).map_err(cannot_write(book))?;
    let commented = files.iter().filter(|file| file.has_comments);
    let notes = commented.map(|file| format!("{}: the workbook leaves its comments out", file.name)).collect();
    Ok(Exported { levels: rows.len(), notes })
}

fn find_all(sources: &[&Path], encoding: Encoding) -> Result<Vec<Found>> {
    let mut files: Vec<Found> = Vec::new();
    for source in sources {
        for mut file in find(source, encoding)? {
            if file.path.is_none() {
                let numbered = (2..).map(|number| file.name.replace(".json", &format!("-{number}.json")));
                let mut names = [file.name.clone()].into_iter().chain(numbered);
                file.name = names.find(|name| files.iter().all(|known| known.name != *name)).unwrap_or_default();
            }
            if file.path.is_none() || files.iter().all(|known| known.path != file.path) {
                files.push(file);
            }
        }
    }
    match files.iter().map(|file| file.levels.len()).sum() {
        0 => Err(Error::params("there is no level to export; name a file or a folder")),
        1..=MAX_LEVELS => Ok(files),
        _ => Err(too_many_levels()),
    }
}

fn find(source: &Path, encoding: Encoding) -> Result<Vec<Found>> {
    let text = source.to_string_lossy();
    if source.is_dir() {
        return in_folder(source, encoding);
    }
    let is_game = Level::games().any(|game| game.eq_ignore_ascii_case(&text));
    if source.exists() || !is_game && !text.trim_start().starts_with('{') {
        let name = Path::new(source.file_name().unwrap_or_default());
        return in_file(source, name, encoding).map(|file| vec![file]).map_err(|error| error.at(text));
    }
    let text = if is_game { json::text(&text) } else { text.into() };
    let mut file = Found::default();
    let level = file.add(&text, &mut no_files)?;
    file.name = format!("{}.json", level.game());
    Ok(vec![file])
}

fn in_folder(folder: &Path, encoding: Encoding) -> Result<Vec<Found>> {
    let is_shared = |path: &Path| {
        let text = read_text(path, encoding).unwrap_or_default();
        !has_extension(path, "jsonl") && LevelText::parse(&text).is_ok_and(|text| text.is_shared())
    };
    let mut paths = level_files(folder)?;
    paths.retain(|path| !is_shared(path));
    if paths.is_empty() {
        return Err(Error::params(format!("{} holds no level in a .json or .jsonl file", folder.display())));
    }
    let read = |path: &PathBuf| {
        in_file(path, path.strip_prefix(folder).unwrap_or(path), encoding).map_err(|error| error.at(path.display()))
    };
    paths.iter().map(read).collect()
}

fn in_file(path: &Path, name: &Path, encoding: Encoding) -> Result<Found> {
    let text = read_text(path, encoding)?;
    let folder = fs::canonicalize(drafts::folder_of(path)).map_err(|error| Error::level(error.to_string()))?;
    let own = folder.join(path.file_name().unwrap_or_default());
    let mut file = Found { name: paths::level_file(&name.to_string_lossy())?, path: Some(own), ..Found::default() };
    let mut fetch = beside(path, encoding);
    if !has_extension(path, "jsonl") {
        file.add(&text, &mut fetch)?;
        return Ok(file);
    }
    file.has_comments = jsonc::has_comments(&text);
    for (number, line) in json_lines(&text)? {
        file.add(line, &mut fetch).map_err(|error| error.at(format!("line {number}")))?;
    }
    Ok(file)
}

impl Found {
    fn add(&mut self, text: &str, fetch: Fetch) -> Result<Level> {
        let mut keep = |file: &IncludedFile| {
            let text = fetch(file)?;
            if self.shared.iter().all(|(known, _)| *known != file.path) {
                self.shared.push((file.path.clone(), Node::parse(&text)?));
            }
            Ok(text)
        };
        let level = LevelText::parse(text)?.level(&mut keep)?;
        self.levels.push(Node::parse(text)?);
        self.has_comments |= jsonc::has_comments(text);
        Ok(level)
    }
}

/// Each shared file once. It fails if two files have one name, also in different letter case.
fn shared_files(files: &[Found]) -> Result<Vec<(String, Node)>> {
    let clash = |name: &str| Error::params(format!("two files are called {name}; rename one, or export them apart"));
    let mut names: BTreeMap<String, Option<(String, &Node)>> = BTreeMap::new();
    for file in files {
        if names.insert(file.name.to_lowercase(), None).is_some() {
            return Err(clash(&file.name));
        }
    }
    for file in files {
        for (path, json) in &file.shared {
            let name = paths::joined(&file.name, path)?;
            let own = Some((name.clone(), json));
            if *names.entry(name.to_lowercase()).or_insert(own.clone()) != own {
                return Err(clash(&name));
            }
        }
    }
    Ok(names.into_values().flatten().map(|(name, json)| (name, json.clone())).collect())
}

/// Tells files of one name apart by their folders.
fn name_from_common_folder(files: &mut [Found]) {
    let all: Vec<PathBuf> = files.iter().filter_map(|file| file.path.clone()).collect();
    let mut folders = all.first().into_iter().flat_map(|path| path.ancestors().skip(1));
    let Some(common) = folders.find(|folder| all.iter().all(|path| path.starts_with(folder))) else { return };
    for file in files {
        let below = file.path.as_ref().and_then(|path| path.strip_prefix(common).ok());
        if let Some(name) = below.and_then(|below| paths::level_file(&below.to_string_lossy()).ok()) {
            file.name = name;
        }
    }
}
