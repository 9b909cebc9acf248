//! Edits to a level as it is written, each with its place.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A key of an object, or an index into a list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
pub enum PathStep {
    /// A key, as the level spells it.
    Key(String),
    /// An index, from 0.
    Index(u32),
}

impl From<&str> for PathStep {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for PathStep {
    fn from(index: usize) -> Self {
        Self::Index(index as u32)
    }
}

/// One edit to a level.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Change {
    /// Keys and indexes into the level as it was given. An object on the way may have to be added.
    pub path: Vec<PathStep>,
    /// What the level has there; null if it has nothing.
    pub from: Value,
    /// What it is to have.
    pub to: Value,
    /// The same in words.
    pub says: String,
}

/// A level's JSON, and the changes that were made to it. Keys are found in any letter case.
#[doc(hidden)]
#[derive(Debug, Clone, PartialEq)]
pub struct EditedLevel {
    pub json: Value,
    /// No path comes twice.
    pub changes: Vec<Change>,
}

impl EditedLevel {
    /// `written` may be a game's name.
    pub fn new(written: &Value) -> Self {
        let named = || Map::from_iter([("game".into(), written.clone())]).into();
        Self { json: if written.is_string() { named() } else { written.clone() }, changes: Vec::new() }
    }

    /// Null where the level has nothing.
    pub fn get(&self, path: &[PathStep]) -> &Value {
        path.iter().fold(&self.json, |parent, step| match spelled(parent, step) {
            PathStep::Key(key) => &parent[key],
            PathStep::Index(index) => &parent[index as usize],
        })
    }

    /// Adds the objects on the way. An index past its list changes nothing.
    pub fn set(&mut self, path: &[PathStep], to: Value, says: String) {
        let mut place = &mut self.json;
        let mut own_path = Vec::new();
        for step in path {
            let step = spelled(place, step);
            let inner = match &step {
                PathStep::Key(key) if place.is_object() || place.is_null() => Some(&mut place[key]),
                PathStep::Key(_) => None,
                PathStep::Index(index) => place.get_mut(*index as usize),
            };
            let Some(inner) = inner else { return };
            place = inner;
            own_path.push(step);
        }
        if *place == to {
            return;
        }
        let from = std::mem::replace(place, to.clone());
        match self.changes.iter_mut().find(|change| change.path == own_path) {
            Some(earlier) => {
                earlier.to = to;
                earlier.says += &format!("; {says}");
            }
            None => self.changes.push(Change { path: own_path, from, to, says }),
        }
    }
}

fn spelled(parent: &Value, step: &PathStep) -> PathStep {
    let (Value::Object(fields), PathStep::Key(key)) = (parent, step) else { return step.clone() };
    PathStep::Key(fields.keys().find(|own| own.eq_ignore_ascii_case(key)).unwrap_or(key).clone())
}
