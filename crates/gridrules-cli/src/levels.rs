//! Finding the levels that the command line names.

use crate::input::{self, InputFile};
use crate::text;
use anyhow::{Context, Result, anyhow, bail};
use gridrules::files::folders::level_files;
pub use gridrules::files::folders::{has_extension, is_level_file};
use gridrules::files::{self, Encoding, Fetch, LevelNames, LevelText};
use gridrules::{Game, Input, Level, Save};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub const TRUSTED_SNAPSHOT: &str = "its record cannot be replayed, so its snapshot is trusted unchecked";

/// What an argument holds.
pub enum Source {
    /// JSON that is typed in place, or a game's name as JSON.
    Typed(String),
    File(InputFile),
}

impl Source {
    pub fn open(argument: &Path, encoding: Encoding) -> Result<Self> {
        let text = argument.to_string_lossy();
        if text.trim_start().starts_with('{') && !argument.is_file() {
            return Ok(Self::Typed(text.into()));
        }
        if is_game_name(argument) {
            return Ok(Self::Typed(Value::from(text).to_string()));
        }
        if argument.is_dir() {
            bail!("{text} is a folder; name one level in it");
        }
        if !argument.exists() && !input::is_stdin(argument) && !text.contains(['.', '/', '\\']) {
            Level::named(&text).with_context(|| format!("there is no file {text}"))?;
        }
        InputFile::read(argument, encoding).map(Self::File)
    }

    /// Reads the text with `read`, naming the file in an error.
    pub fn read<T>(&self, read: impl FnOnce(&str) -> gridrules::Result<T>) -> Result<T> {
        let file = match self {
            Self::Typed(text) => return Ok(read(text)?),
            Self::File(file) => file,
        };
        let name = file.path.display();
        let text = file.decoded.text();
        if has_extension(&file.path, "jsonl") {
            let count = files::json_lines(&text).with_context(|| name.to_string())?.len();
            if count > 1 {
                bail!("{name} has {count} lines, but this command takes one level; put its line in a file of its own");
            }
        }
        read(&text).with_context(|| name.to_string())
    }

    /// The file, if it can be written again: not a pipe, and not standard input.
    pub fn on_disk(&self) -> Option<&InputFile> {
        self.named_file().filter(|file| file.path.is_file())
    }

    /// The file, unless it is standard input.
    fn named_file(&self) -> Option<&InputFile> {
        match self {
            Self::File(file) if !input::is_stdin(&file.path) => Some(file),
            _ => None,
        }
    }

    /// A level with no name of its own is called after its file.
    pub fn level(&self) -> Result<Level> {
        let name = self.named_file().map(|file| stem(&file.path));
        self.read(|text| self.level_in(text, name.as_deref()))
    }

    /// The level in a text of this source, with the files that it includes. `name` serves if it has none.
    pub fn level_in(&self, text: &str, name: Option<&str>) -> gridrules::Result<Level> {
        self.with_includes(text, name, |level, fetch| level.level(fetch))
    }

    /// The same as JSON that needs no other file.
    pub fn whole_json_in(&self, text: &str, name: Option<&str>) -> gridrules::Result<String> {
        self.with_includes(text, name, |level, fetch| level.whole_json(fetch))
    }

    fn with_includes<T>(
        &self,
        text: &str,
        name: Option<&str>,
        read: impl FnOnce(&LevelText, Fetch) -> gridrules::Result<T>,
    ) -> gridrules::Result<T> {
        let level = name.into_iter().fold(LevelText::parse(text)?, LevelText::or_named);
        match self.named_file() {
            Some(file) => read(&level, &mut files::beside(&file.path, file.encoding)),
            None => read(&level, &mut files::no_files),
        }
    }

    /// The level as it is written, with what it uses of the files that it includes.
    pub fn whole_level(&self) -> Result<Value> {
        self.read(|text| {
            let level = LevelText::parse(text)?;
            files::read_json(&match self.named_file() {
                Some(file) => level.whole_json(&mut files::beside(&file.path, file.encoding)),
                None => level.whole_json(&mut files::no_files),
            }?)
        })
    }

    /// The game in it, if it is a save and not a level. A save has its own seed, so none may be named.
    pub fn saved_game(&self, seed: Option<u64>) -> Result<Option<Game>> {
        let save = self.read(|text| {
            let json = files::read_json(text)?;
            input::is_save(&json).then(|| Save::from_value(&json)?.with_meta_from(text, &[])).transpose()
        })?;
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
    list(argument, encoding, Source::level_in).into_iter().map(|listed| listed.level).collect()
}

/// The levels of all arguments, and the names by which a table may call them. Any fault is an error.
pub fn all_named(arguments: &[PathBuf], encoding: Encoding) -> Result<(Vec<Level>, LevelNames)> {
    let mut levels = Vec::new();
    let mut names = LevelNames::default();
    for Listed { level, file, .. } in arguments.iter().flat_map(|argument| list(argument, encoding, Source::level_in)) {
        let level = level?;
        names.add(level.name().unwrap_or(level.game()), file.as_deref());
        levels.push(level);
    }
    Ok((levels, names))
}

/// What was read of a level, and where it is.
pub struct Listed<T> {
    pub level: Result<T>,
    /// Its file's path, or its place in a `.jsonl` file.
    pub file: Option<String>,
    /// `None` where it cannot be written back.
    pub origin: Option<Origin>,
}

pub struct Origin {
    pub path: PathBuf,
    /// Among the levels of a `.jsonl` file, from 1.
    pub place: Option<usize>,
}

/// Gets a level's source, its text, and the name that it has if it names none.
type Read<T> = fn(&Source, &str, Option<&str>) -> gridrules::Result<T>;

fn unreadable<T>(path: &Path, error: anyhow::Error) -> Vec<Listed<T>> {
    vec![Listed { level: Err(error), file: Some(path.display().to_string()), origin: None }]
}

/// [`all`], with each level's place.
pub fn list<T>(argument: &Path, encoding: Encoding, read: Read<T>) -> Vec<Listed<T>> {
    let mut paths = match expand(argument) {
        Ok(paths) => paths,
        Err(error) => return unreadable(argument, error),
    };
    if argument.is_dir() {
        paths.retain(|path| !is_no_level(path, encoding));
    }
    if paths.is_empty() {
        return unreadable(argument, anyhow!("{} holds only shared files, and no level", argument.display()));
    }
    paths.iter().flat_map(|path| in_file(path, encoding, read)).collect()
}

fn is_no_level(path: &Path, encoding: Encoding) -> bool {
    !has_extension(path, "jsonl")
        && input::read_bytes(path).is_ok_and(|contents| files::is_kept_beside_levels(&contents, encoding))
}

fn in_file<T>(path: &Path, encoding: Encoding, read: Read<T>) -> Vec<Listed<T>> {
    let source = match Source::open(path, encoding) {
        Ok(source) => source,
        Err(error) => return unreadable(path, error),
    };
    let origin = |place| source.on_disk().map(|file| Origin { path: file.path.clone(), place });
    let text = match &source {
        Source::File(file) if has_extension(path, "jsonl") => file.decoded.text(),
        _ => {
            let name = source.named_file().map(|file| stem(&file.path));
            let file = source.named_file().map(|file| file.path.display().to_string());
            let level = source.read(|text| read(&source, text, name.as_deref()));
            return vec![Listed { level, file, origin: origin(None) }];
        }
    };
    // A level is called after its place among the levels, so that a comment above it renames nothing.
    let level = |(place, (number, line)): (usize, (usize, &str))| {
        let name = format!("{}:{place}", stem(path));
        let level = read(&source, line, Some(&name)).with_context(|| format!("{}, line {number}", path.display()));
        Listed { level, file: Some(name), origin: origin(Some(place)) }
    };
    match files::json_lines(&text).with_context(|| path.display().to_string()) {
        Ok(lines) => (1..).zip(lines).map(level).collect(),
        Err(error) => unreadable(path, error),
    }
}
