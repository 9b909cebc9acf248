//! Writing generated levels into a folder, one by one and never over a file.

use super::node::Node;
use super::store::encode_new;
use super::{cannot_write, parts, paths};
use crate::files::{Encoding, drafts};
use gridrules_core::error::{Error, Result, quoted};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// File systems take 255.
const MAX_NAME_BYTES: usize = 200;

/// The files that a campaign's levels are to have.
#[doc(hidden)]
pub struct NewLevels {
    paths: Vec<PathBuf>,
    encoding: Encoding,
}

impl NewLevels {
    /// The name of the level that a table means by `7` or by `7.json`.
    pub fn level_name(written: &str) -> &str {
        let is_extension = |&dot: &usize| written[dot..].eq_ignore_ascii_case(".json");
        &written[..written.rfind('.').filter(is_extension).unwrap_or(written.len())]
    }

    /// Checks the names, and changes nothing.
    ///
    /// # Errors
    /// A name cannot be that of a file in the folder, or two would be one file on some system.
    pub fn new(folder: &Path, names: &[String], encoding: Encoding) -> Result<Self> {
        let mut by_lowercase = BTreeMap::new();
        let mut paths = Vec::new();
        for name in names {
            let file = file_of(name)?;
            encoding.encode(name)?;
            if let Some(other) = by_lowercase.insert(file.to_lowercase(), name) {
                let both = [other, name].map(|name| quoted(name)).join(" and ");
                return Err(Error::params(format!("the levels {both} would have one file; rename one")));
            }
            paths.push(folder.join(file));
        }
        Ok(Self { paths, encoding })
    }

    /// Makes the folders, and gives the indexes of the levels that have no file yet.
    ///
    /// # Errors
    /// A file is there and the run does not `resume` an earlier one, or a folder cannot be written in.
    pub fn prepare(&self, resume: bool) -> Result<Vec<usize>> {
        let (taken, missing): (Vec<_>, Vec<_>) =
            (0..self.paths.len()).partition(|&index| self.paths[index].symlink_metadata().is_ok());
        if let Some(&first) = taken.first().filter(|_| !resume) {
            let others = if taken.len() > 1 { format!(", as do {} more", taken.len() - 1) } else { String::new() };
            return Err(Error::params(format!(
                "{} exists{others}, and no file is replaced; choose another folder or other names, \
                 or make only the missing levels with --resume (in Python, resume=True)",
                self.paths[first].display()
            )));
        }
        for folder in missing.iter().map(|&index| drafts::folder_of(&self.paths[index])) {
            fs::create_dir_all(folder).and_then(|()| drafts::draft_in(folder)).map_err(cannot_write(folder))?;
        }
        Ok(missing)
    }

    /// # Errors
    /// The file cannot be written, or someone else has made it meanwhile.
    pub fn write(&self, index: usize, level: &Value) -> Result<()> {
        let path = self.paths.get(index).ok_or_else(|| Error::params(format!("there is no level {index}")))?;
        let mut node = Node::parse(&level.to_string())?;
        put_in_order(&mut node, "");
        let bytes = encode_new(&(node.spread(0) + "\n"), self.encoding).map_err(|error| error.at(path.display()))?;
        let write = || {
            let mut draft = drafts::draft_in(drafts::folder_of(path))?;
            drafts::fill(&mut draft, &bytes)?;
            draft.persist_noclobber(path).map(drop).map_err(|refused| refused.error)
        };
        write().map_err(cannot_write(path))
    }
}

fn file_of(name: &str) -> Result<String> {
    let is_odd = name.contains(['*', '?', '"', '<', '>', '|']) || name.len() > MAX_NAME_BYTES;
    // A search for levels would pass these over.
    let is_hidden = name.split(['/', '\\']).any(|part| part.starts_with('.') || part.is_empty());
    let is_no_level = name.ends_with(".save") || name.ends_with(".schema");
    let file = paths::level_file(&format!("{name}.json")).ok().filter(|_| !(is_odd || is_hidden || is_no_level));
    file.ok_or_else(|| {
        let advice = "write a name such as level-1 or world-2/level-1";
        Error::params(format!("{} cannot name a level's file within the folder; {advice}", quoted(name)))
    })
}

/// The order in which people write a level's keys.
fn put_in_order(node: &mut Node, key: &str) {
    match (node, key) {
        (Node::Object(fields), "") => {
            fields.sort_by_cached_key(|(key, _)| parts::rank(key));
            fields.iter_mut().for_each(|(key, value)| put_in_order(value, key));
        }
        (Node::Object(fields), "medals") => fields.sort_by_cached_key(|(key, _)| parts::rank(&format!("medals.{key}"))),
        (Node::List(goals), "goals") => goals.iter_mut().for_each(|goal| put_in_order(goal, "goals")),
        (Node::Object(fields), "goals") => fields.sort_by_key(|(key, _)| key == "count"),
        _ => {}
    }
}
