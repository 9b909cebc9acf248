//! Holds the imports to the table of layers in `docs/architecture.md`.

use crate::testing::in_project;
use std::fs;
use std::path::{Path, PathBuf};

/// The modules of `games` that are no game, and so may be imported by several.
const SHARED: [&str; 5] = ["cascade", "duel", "simple", "spec", "squares"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let product = paths.filter(|path| !["tests", "naive", "testing", "lib"].contains(&stem(path)));
    product.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The names that follow `prefix` in a file's code, without its comments and its tests.
fn names_after(prefix: &str, path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {").filter(|line| !line.trim().starts_with("//"));
    let name = |rest: &str| rest.chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
    lines.flat_map(|line| line.split(prefix).skip(1).map(name)).collect()
}

#[test]
fn a_module_imports_only_those_above_it() {
    let page = fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let layers: Vec<&str> = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let place = |name: &str| layers.iter().position(|layer| *layer == name);
    let root = in_project("crates/gridrules/src");
    for path in sources(&root) {
        let module = stem(Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap()));
        let own = place(module).unwrap_or_else(|| panic!("the table of layers lacks {module}"));
        for name in names_after("crate::", &path) {
            assert!(place(&name).is_some_and(|other| other <= own), "{path:?} imports crate::{name}");
        }
    }
}

#[test]
fn no_game_imports_another() {
    let root = in_project("crates/gridrules/src/games");
    let owner = |path: &Path| stem(Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap())).to_owned();
    let paths = sources(&root);
    let games: Vec<String> = paths.iter().map(|path| owner(path)).filter(|name| !SHARED.contains(&&**name)).collect();
    for path in paths.iter().filter(|path| owner(path) != "mod") {
        // `super` is `games` only in a module's first file.
        let is_first = path.parent() == Some(&root) || *path == root.join(owner(path)).join("mod.rs");
        let prefixes = ["games::", if is_first { "super::" } else { "super::super::" }];
        for name in prefixes.into_iter().flat_map(|prefix| names_after(prefix, path)) {
            assert!(name == owner(path) || !games.contains(&name), "{path:?} imports {name}");
        }
    }
}
