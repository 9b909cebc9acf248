//! The key `include`: shared files of elements and rules, merged into a level before its game reads it.
//!
//! Nothing here opens a file. A host that has files hands their text over, and any other has [`no_files`].

mod gather;
mod library;
mod origins;
mod reach;
#[cfg(test)]
mod tests;

#[cfg(feature = "workbooks")]
pub(crate) use gather::joined;
pub(crate) use origins::Origins;

use crate::draft::field;
use gridrules_core::error::{Error, Result};
use library::{Library, Part};
use serde::Serialize;
use serde_json::{Map, Value};

/// An editor offers so many of a library's elements, beside those that a level uses.
const MAX_UNUSED: usize = 256;
/// So few that a level could have them, with those that they name.
const BATCH: usize = 16;

/// A shared file that a level needs.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct IncludedFile {
    /// The way to it from the level's folder, with `/` between the names.
    pub path: String,
    /// Where it is named, to put in front of a message.
    pub place: String,
}

/// Gives the text of a shared file.
pub type Fetch<'a> = &'a mut dyn FnMut(&IncludedFile) -> Result<String>;

/// The [`Fetch`] of a level that comes as data, and may be a stranger's.
pub fn no_files(_: &IncludedFile) -> Result<String> {
    Err(Error::level(
        "this level comes as data and not from a file, so no file is opened for it; \
         put the shared object itself in place of the path",
    ))
}

fn shared_keys() -> impl Iterator<Item = &'static str> {
    Part::ALL.into_iter().map(Part::key).chain(["rules", "include", "meta", "$schema"])
}

/// Whether JSON has only the keys of a shared file. A level that lacks its `game` has others.
pub(crate) fn is_shared(json: &Value) -> bool {
    let Some(fields) = json.as_object() else { return false };
    let is_known = |key: &String| shared_keys().any(|known| known.eq_ignore_ascii_case(key));
    fields.keys().all(is_known) && fields.keys().any(|key| key != "$schema")
}

/// What the entries of an `include` lead to, as objects that include nothing.
pub fn shared_objects(entries: &Value, fetch: Fetch) -> Result<Vec<Value>> {
    Ok(gather::all(entries, fetch)?.into_iter().map(|source| source.fields.into()).collect())
}

/// Puts into a level what it uses of the entries of its `include`. `None` if there is no entry.
pub(crate) fn resolve(level: &mut Map<String, Value>, entries: &Value, fetch: Fetch) -> Result<Option<Origins>> {
    let sources = gather::all(entries, fetch)?;
    if sources.is_empty() {
        return Ok(None);
    }
    let mut library = Library::default();
    sources.into_iter().try_for_each(|source| library.add(source))?;
    let mut origins = Origins::new(level);
    library.take_changes(level);
    library.put_rules(level, &mut origins);
    let reached = reach::find(level, &library);
    library.put_definitions(level, &reached, &mut origins);
    Ok(Some(origins))
}

/// The elements that a level includes but does not use, in batches, each with the elements that it names.
/// `merged` is the level after [`resolve`]. There are none if its shared files cannot be read.
pub(crate) fn unused_elements(level: &Value, merged: &Value, fetch: Fetch) -> Vec<Map<String, Value>> {
    let entries = level.as_object().and_then(|fields| field(fields, "include").ok()?);
    let sources = entries.and_then(|entries| gather::all(entries, fetch).ok()).unwrap_or_default();
    let mut library = Library::default();
    if sources.into_iter().try_for_each(|source| library.add(source)).is_err() {
        return Vec::new();
    }
    let elements = library.definitions.iter().filter(|((part, _), _)| *part == Part::Elements);
    let names = elements.map(|(_, element)| element.name.as_str());
    let unused: Vec<&str> = names.filter(|&name| merged["elements"].get(name).is_none()).take(MAX_UNUSED).collect();
    let with_named = |batch: &[&str]| {
        let reached = reach::find(&Map::from_iter([("board".into(), batch.into())]), &library);
        let elements = reached.iter().filter(|(part, _)| *part == Part::Elements).map(|id| &library.definitions[id]);
        elements.map(|element| (element.name.clone(), element.value.clone())).collect()
    };
    unused.chunks(BATCH).map(with_named).collect()
}
