//! Finding the level that a cell of a table means.

use super::sheet::whole_number;
use gridrules_core::error::{Error, Result, quoted, suggest};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

const EXTENSIONS: [&str; 2] = [".json", ".jsonc"];

/// Levels by their names and those of their files.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct LevelNames {
    /// What a message calls each level.
    labels: Vec<String>,
    exact: BTreeMap<String, Vec<usize>>,
    /// By what a spreadsheet or a typist leaves of a name.
    loose: BTreeMap<String, Vec<usize>>,
}

impl LevelNames {
    /// Adds the next level. `file` is its path, or for a line of a `.jsonl` file, the name `stem:3`.
    pub fn add(&mut self, name: &str, file: Option<&str>) {
        let place = self.labels.len();
        self.labels.push(file.unwrap_or(name).into());
        let path = file.unwrap_or_default().replace('\\', "/");
        let folder_ends = path.match_indices('/').map(|(slash, _)| slash + 1);
        let tails = [0].into_iter().chain(folder_ends).map(|start| &path[start..]);
        let names = tails.flat_map(|tail| [tail, without_extension(tail)]).chain([name]);
        for name in names.filter(|name| !name.is_empty()) {
            for (index, key) in [(&mut self.exact, name.into()), (&mut self.loose, loosened(name))] {
                let places = index.entry(key).or_default();
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
    }

    /// The place of a level, in the order in which they were added.
    ///
    /// # Errors
    /// No level has this name, or several have.
    pub fn find(&self, name: &str) -> Result<usize> {
        match self.places(name) {
            [] => Err(self.unknown(name)),
            &[place] => Ok(place),
            &[first, second, ..] => Err(Error::params(format!(
                "{} may mean {} or {}; write the name of its file, or give each level a name of its own",
                quoted(name),
                self.labels[first],
                self.labels[second]
            ))),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        !self.places(name).is_empty()
    }

    fn places(&self, name: &str) -> &[usize] {
        self.exact.get(name).or_else(|| self.loose.get(&loosened(name))).map_or(&[], Vec::as_slice)
    }

    fn unknown(&self, name: &str) -> Error {
        let guess = suggest(name, self.exact.keys().map(String::as_str));
        // The other advice lists every name.
        let guess = if guess.ends_with('?') { format!(" ({guess})") } else { String::new() };
        Error::params(format!(
            "no level is called {}{guess}; write a level's name or its file's, give that level too, or delete the row",
            quoted(name)
        ))
    }
}

/// One unknown name in a table is a slip, and many are the wrong folder.
pub(super) fn with_other_unknowns<'a>(
    error: Error,
    names: impl ExactSizeIterator<Item = &'a str>,
    levels: &LevelNames,
) -> Error {
    let rows = names.len();
    match names.filter(|name| !levels.has(name)).count() {
        ..2 => error,
        unknown => Error::new(error.kind(), format!("{error} ({unknown} of the {rows} rows have an unknown level)")),
    }
}

fn without_extension(path: &str) -> &str {
    let is_extension = |&dot: &usize| EXTENSIONS.iter().any(|own| own.eq_ignore_ascii_case(&path[dot..]));
    &path[..path.rfind('.').filter(is_extension).unwrap_or(path.len())]
}

/// A spreadsheet turns `007` into `7` or `7.0`, and an apostrophe in front keeps a name from being a formula.
/// macOS may store the accent in a file's name apart from its letter.
fn loosened(name: &str) -> String {
    let plain: String = name.trim_start_matches('\'').nfkc().collect();
    let plain = plain.split_whitespace().collect::<Vec<_>>().join(" ").replace('\\', "/").to_lowercase();
    whole_number(&plain).map_or(plain, |number| number.to_string())
}
