//! Finding the levels that the command line names.

use crate::disk;
use anyhow::{Context, Result, anyhow, bail};
use gridrules::{Game, Input, Level, files};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// What an argument holds, and what to call it.
pub enum Source {
    /// A game's name, or JSON typed in place.
    Typed(Value),
    File(PathBuf, String),
}

impl Source {
    pub fn open(argument: &Path) -> Result<Self> {
        let text = argument.to_string_lossy();
        if text.trim_start().starts_with('{') {
            return Ok(Self::Typed(files::read_json(&text)?));
        }
        if Level::games().any(|game| game.eq_ignore_ascii_case(&text)) && !argument.is_file() {
            return Ok(Self::Typed(text.into()));
        }
        if argument.is_dir() {
            bail!("{text} is a folder; name one level in it");
        }
        if !argument.exists() && text != "-" && !text.contains(['.', '/', '\\']) {
            Level::named(&text).with_context(|| format!("there is no file {text}"))?;
        }
        Ok(Self::File(argument.into(), disk::read_text(argument)?))
    }

    /// Reads the JSON with `read`, naming the file in an error.
    pub fn json<T>(&self, read: impl FnOnce(Value) -> gridrules::Result<T>) -> Result<T> {
        match self {
            Self::Typed(value) => Ok(read(value.clone())?),
            Self::File(path, text) => files::read_json(text).and_then(read).with_context(|| path.display().to_string()),
        }
    }

    pub fn level(&self) -> Result<Level> {
        match self {
            Self::File(path, _) if path != Path::new("-") => self.json(|level| named(level, &stem(path))),
            _ => self.json(|level| Level::from_value(&level)),
        }
    }
}

/// A new game of link as its level writes it, without the reshuffle that mends a board which starts in a deadlock.
pub fn unmended(game: Game) -> gridrules::Result<Game> {
    if game.view().input != Input::Pair {
        return Ok(game);
    }
    Game::new(&with_key(game.level(), "reshuffles", 0)?, game.seed())
}

pub fn with_key(level: &Level, key: &str, value: impl Into<Value>) -> gridrules::Result<Level> {
    let mut level = level.to_value();
    level[key] = value.into();
    Level::from_value(&level)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A level with no name of its own is called after its file.
fn named(mut level: Value, fallback: &str) -> gridrules::Result<Level> {
    if let Some(fields) = level.as_object_mut()
        && !fields.keys().any(|key| key.eq_ignore_ascii_case("name"))
    {
        fields.insert("name".into(), fallback.into());
    }
    Level::from_value(&level)
}

/// Every level in a file, a `.jsonl` file or a folder. One that cannot be read does not hide the others.
pub fn all(argument: &Path) -> Vec<Result<Level>> {
    if !argument.is_dir() {
        return in_file(argument);
    }
    match level_files(argument) {
        Ok(paths) if paths.is_empty() => vec![Err(anyhow!("{} holds no .json or .jsonl file", argument.display()))],
        Ok(paths) => paths.iter().flat_map(|path| in_file(path)).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn in_file(path: &Path) -> Vec<Result<Level>> {
    match Source::open(path) {
        Ok(Source::File(_, text)) if has_extension(path, "jsonl") => {
            let level = |(line, number): (&str, usize)| {
                let level = files::read_json(line).and_then(|level| named(level, &format!("{}:{number}", stem(path))));
                level.with_context(|| format!("{}, line {number}", path.display()))
            };
            let levels: Vec<_> = text
                .lines()
                .zip(1..)
                .filter(|(line, _)| !line.trim().is_empty() && !line.trim_start().starts_with("//"))
                .map(level)
                .collect();
            if levels.is_empty() { vec![Err(anyhow!("{}: the file is empty", path.display()))] } else { levels }
        }
        source => vec![source.and_then(|source| source.level())],
    }
}

pub fn is_level_file(path: &Path) -> bool {
    ["json", "jsonc", "jsonl"].iter().any(|extension| has_extension(path, extension))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The level files in and below a folder, with `level-2` before `level-10`.
fn level_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| folder.display().to_string())?;
    entries.sort_by_cached_key(|entry| natural_key(&entry.file_name().to_string_lossy()));
    let mut paths = Vec::new();
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || name.ends_with(disk::SAVE_SUFFIX) || name.ends_with(".schema.json") {
            continue;
        }
        // Links to folders are not followed, since they can form a circle.
        if entry.file_type()?.is_dir() {
            paths.extend(level_files(&path)?);
        } else if path.is_file() && is_level_file(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
