//! Following `include` from file to file.

use super::{Fetch, IncludedFile, shared_keys};
use crate::draft::{field, plain_fields};
use crate::jsonc::read_json;
use gridrules_core::error::{Error, Result, quoted, suggest, unquoted};
use serde_json::{Map, Value};

/// For one level, with those that are included by others.
const MAX_SOURCES: usize = 64;
const MAX_BYTES: usize = 4 << 20;

const MAX_PATH_BYTES: usize = 1000;

/// A shared file, or a shared object that is written in place.
pub(super) struct Source {
    /// Its path or place, for messages.
    pub label: String,
    /// Its elements, rules and so on.
    pub fields: Map<String, Value>,
}

/// Each source once, behind those that it includes.
pub(super) fn all(entries: &Value, fetch: Fetch) -> Result<Vec<Source>> {
    let mut search = Search { fetch, open: Vec::new(), done: Vec::new(), count: 0, bytes: 0, sources: Vec::new() };
    search.follow_all(entries, "include")?;
    Ok(search.sources)
}

struct Search<'a> {
    fetch: Fetch<'a>,
    /// The files that lead from the level to the entry at hand.
    open: Vec<String>,
    done: Vec<String>,
    count: usize,
    bytes: usize,
    sources: Vec<Source>,
}

impl Search<'_> {
    fn follow_all(&mut self, entries: &Value, place: &str) -> Result<()> {
        match entries {
            Value::Null => Ok(()),
            Value::Array(list) => {
                list.iter().enumerate().try_for_each(|(at, entry)| self.follow(entry, &format!("{place}[{at}]")))
            }
            entry => self.follow(entry, place),
        }
    }

    fn follow(&mut self, entry: &Value, place: &str) -> Result<()> {
        match entry {
            Value::String(written) => self.follow_path(written, place),
            Value::Object(shared) => {
                self.count_one().map_err(|error| error.at(place))?;
                self.read(shared, place.into(), &format!("{place}.include"))
            }
            _ => Err(Error::level("expected the path of a shared file, or the shared object itself").at(place)),
        }
    }

    fn follow_path(&mut self, written: &str, place: &str) -> Result<()> {
        let including = self.open.last().map_or("", String::as_str);
        let path = joined(including, written).map_err(|error| error.at(place))?;
        if self.done.contains(&path) {
            return Ok(());
        }
        if let Some(start) = self.open.iter().position(|open| *open == path) {
            let circle: Vec<String> = self.open[start..].iter().chain([&path]).map(|path| shown(path)).collect();
            let message = format!("the files include each other in a circle: {}; take one out", circle.join(" > "));
            return Err(Error::level(message).at(place));
        }
        let label = shown(&path);
        let file = IncludedFile { path, place: format!("{place}: {label}") };
        let shared = self.open_file(&file).map_err(|error| error.at(&file.place))?;
        self.open.push(file.path);
        self.read(&shared, label.clone(), &format!("{label}: include"))?;
        self.done.extend(self.open.pop());
        Ok(())
    }

    fn open_file(&mut self, file: &IncludedFile) -> Result<Map<String, Value>> {
        self.count_one()?;
        let text = (self.fetch)(file)?;
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            return Err(Error::limit(format!("with this, the level's shared files pass the limit of {most} MiB")));
        }
        match read_json(&text)? {
            Value::Object(shared) => Ok(shared),
            _ => Err(Error::level("a shared file is a JSON object, such as {\"elements\": {...}}")),
        }
    }

    fn count_one(&mut self) -> Result<()> {
        self.count += 1;
        if self.count > MAX_SOURCES {
            return Err(Error::limit(format!("the level includes more than the limit of {MAX_SOURCES} shared files")));
        }
        Ok(())
    }

    fn read(&mut self, shared: &Map<String, Value>, label: String, place_of_entries: &str) -> Result<()> {
        let fields = checked_fields(shared).map_err(|error| error.at(&label))?;
        if let Some(entries) = field(shared, "include").map_err(|error| error.at(&label))? {
            self.follow_all(entries, place_of_entries)?;
        }
        // An object that is written in place twice has no path to be known by, and its rules must not run twice.
        if self.sources.iter().all(|known| known.fields != fields) {
            self.sources.push(Source { label, fields });
        }
        Ok(())
    }
}

fn checked_fields(shared: &Map<String, Value>) -> Result<Map<String, Value>> {
    let mut fields = plain_fields(shared)?;
    if fields.contains_key("game") {
        return Err(Error::level("this is a level, since it has a \"game\"; move what is shared to a file of its own"));
    }
    if let Some(key) = fields.keys().find(|key| shared_keys().all(|known| known != *key)) {
        let advice = suggest(key, shared_keys());
        return Err(Error::level(format!("a shared file cannot have the key {}; {advice}", quoted(key))));
    }
    fields.remove("$schema");
    Ok(fields)
}

/// The way from the level's folder to a file that `including` names. It is the same on every system.
pub(crate) fn joined(including: &str, written: &str) -> Result<String> {
    let refusal = |fault: &str| {
        let advice = "give the way from this file to the shared one, such as \"../shared.json\"";
        Err(Error::level(format!("{} {fault}; {advice}", quoted(written))))
    };
    if including.len() + written.len() > MAX_PATH_BYTES {
        return Err(Error::limit(format!("the path is longer than the limit of {MAX_PATH_BYTES} bytes")));
    }
    if written.contains(char::is_control) {
        return refusal("has a control character, as a single backslash makes in JSON");
    }
    let written = written.trim();
    // A colon marks a drive or a URL.
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return refusal("is not a relative path");
    }
    if matches!(written.rsplit(['/', '\\']).next(), Some("" | "." | "..")) {
        return refusal("names no file");
    }
    let mut names: Vec<&str> = including.split('/').collect();
    names.pop();
    for name in written.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            name => names.push(name),
        }
    }
    Ok(names.join("/"))
}

/// Letter by letter, since `unquoted` would cut the file's name off a long path.
fn shown(path: &str) -> String {
    path.split_inclusive(|_| true).map(unquoted).collect()
}
