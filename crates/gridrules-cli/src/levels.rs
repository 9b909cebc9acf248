//! Finding the levels that the command line names.

use crate::input::{self, InputFile};
use crate::{output, text};
use anyhow::{Context, Result, bail};
use gridrules::files::{self, Encoding};
use gridrules::{Game, Input, Level, Save};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

pub const TRUSTED_SNAPSHOT: &str = "its record cannot be replayed, so its snapshot is trusted unchecked";

/// What an argument holds.
pub enum Source {
    /// A game's name, or JSON typed in place.
    Typed(Value),
    File(InputFile),
}

impl Source {
    pub fn open(argument: &Path, encoding: Encoding) -> Result<Self> {
        let text = argument.to_string_lossy();
        if text.trim_start().starts_with('{') && !argument.is_file() {
            return Ok(Self::Typed(files::read_json(&text)?));
        }
        if is_game_name(argument) {
            return Ok(Self::Typed(text.into()));
        }
        if argument.is_dir() {
            bail!("{text} is a folder; name one level in it");
        }
        if !argument.exists() && !input::is_stdin(argument) && !text.contains(['.', '/', '\\']) {
            Level::named(&text).with_context(|| format!("there is no file {text}"))?;
        }
        InputFile::read(argument, encoding).map(Self::File)
    }

    /// Reads the JSON with `read`, naming the file in an error.
    pub fn json<T>(&self, read: impl FnOnce(Value) -> gridrules::Result<T>) -> Result<T> {
        match self {
            Self::Typed(value) => Ok(read(value.clone())?),
            Self::File(file) if has_extension(&file.path, "jsonl") => {
                let name = file.path.display();
                let count = files::json_lines(&file.decoded.text()).with_context(|| name.to_string())?.len();
                if count > 1 {
                    bail!(
                        "{name} has {count} lines, but this command takes one level; put its line in a file of its own"
                    );
                }
                file.json(read)
            }
            Self::File(file) => file.json(read),
        }
    }

    /// The file, if it can be written again: not a pipe, and not standard input.
    pub fn on_disk(&self) -> Option<&InputFile> {
        match self {
            Self::File(file) if !input::is_stdin(&file.path) && file.path.is_file() => Some(file),
            _ => None,
        }
    }

    pub fn level(&self) -> Result<Level> {
        match self {
            Self::File(file) if !input::is_stdin(&file.path) => self.json(|level| named(level, &stem(&file.path))),
            _ => self.json(|level| Level::from_value(&level)),
        }
    }

    /// The game in it, if it is a save and not a level. A save has its own seed, so none may be named.
    pub fn saved_game(&self, seed: Option<u64>) -> Result<Option<Game>> {
        let save = self.json(|json| input::is_save(&json).then(|| Save::from_value(&json)).transpose())?;
        let Some(save) = save else { return Ok(None) };
        let name = match self {
            Self::Typed(_) => "the argument".into(),
            Self::File(file) => file.path.display().to_string(),
        };
        if seed.is_some() {
            bail!("{name} is a save, which has its own seed; leave --seed out");
        }
        let game = Game::load(&save).with_context(|| name.clone())?;
        if game.trusted_snapshot() {
            text::note(&format!("warning: {name}: {TRUSTED_SNAPSHOT}"));
        }
        Ok(Some(game))
    }
}

fn is_game_name(argument: &Path) -> bool {
    Level::games().any(|game| argument.as_os_str().eq_ignore_ascii_case(game)) && !argument.is_file()
}

/// Says on standard error what will go wrong when a level is played.
pub fn warn_about(level: &Level) {
    let name = level.name().unwrap_or(level.game());
    for warning in level.warnings() {
        text::note(&format!("warning: {name}: {warning}"));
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

/// What an argument stands for: itself, or the level files of a folder.
pub fn expand(argument: &Path) -> Result<Vec<PathBuf>> {
    if !argument.is_dir() {
        return Ok(vec![argument.into()]);
    }
    let paths = level_files(argument)?;
    if paths.is_empty() {
        bail!("{} holds no .json or .jsonl file", argument.display());
    }
    Ok(paths)
}

/// Every level in a file, a `.jsonl` file or a folder. One that cannot be read does not hide the others.
pub fn all(argument: &Path, encoding: Encoding) -> Vec<Result<Level>> {
    match expand(argument) {
        Ok(paths) => paths.iter().flat_map(|path| in_file(path, encoding)).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn in_file(path: &Path, encoding: Encoding) -> Vec<Result<Level>> {
    let text = match Source::open(path, encoding) {
        Ok(Source::File(file)) if has_extension(path, "jsonl") => file.decoded.text(),
        source => return vec![source.and_then(|source| source.level())],
    };
    // A level is called after its place among the levels, so that a comment above it renames nothing.
    let level = |(place, (number, line)): (usize, (usize, &str))| {
        let level = files::read_json(line).and_then(|level| named(level, &format!("{}:{place}", stem(path))));
        level.with_context(|| format!("{}, line {number}", path.display()))
    };
    match files::json_lines(&text).with_context(|| path.display().to_string()) {
        Ok(lines) => (1..).zip(lines).map(level).collect(),
        Err(error) => vec![Err(error)],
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
        if name.starts_with('.') || name.ends_with(output::SAVE_SUFFIX) || name.ends_with(".schema.json") {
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
