//! `export` and `import`.

pub mod book;
mod edits;
mod other_readers;

use crate::{Desk, Ran, in_project};
use book::{Book, Typed};
use gridrules::{Level, files};
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const SHARED: &str = r#"{"elements": {"keg": {"like": "stone", "hp": 2}}, "legend": {"k": "keg"}}"#;
const INCLUDING: &str = r#"{"game": "match3", "include": "../shared.json", "kinds": 4, "goals": [{"clear": "keg"}],
    "board": ["? ? k ?", "? ? ? ?", "? ? ? ?", "? ? ? ?"]}"#;

impl Ran {
    #[track_caller]
    fn succeeds(&self) -> &Self {
        assert_eq!(self.status, 0, "{}", self.err);
        self
    }
}

fn level_at(path: impl AsRef<Path>) -> String {
    files::read_level(path).unwrap().to_json()
}

/// What a spreadsheet would take for something else, or change.
fn awkward_levels() -> Vec<String> {
    let long = "a \\ \"long\" 名字 ".repeat(4000);
    let names =
        ["=1+1", "+7", "@a", "007", "1-2", "1e5", "TRUE", "null", "", " a ", "a  b", "a\r\n\tb", "\"a\"", "\"\""];
    let more_names = ["\"\\n\"", "'a", "[boss]", "{", "_x000D_", "_x41_", "\u{1}\u{ffff}", "<&>", "😀", "// a", &long];
    let named = names.iter().chain(&more_names).map(|name| json!({"game": "2048", "name": name, "meta": name}));
    let typed = [
        r#"{"game": 2048, "name": 1.50, "meta": 1.50, "spawn": {"2": 9, "8": 1}, "board": [[2, null], [0, "4"]]}"#,
        r#"{"game": "link", "name": null, "meta": {"z": 12345678901234567890123, "A": [1E2, -0.0]}, "end": {}}"#,
        r#"{"Game": "Match3", "END": {"Moves": null, "score": 9007199254740991}, "goals": [], "meta": true}"#,
        r#"{"game": "match3", "kinds": 4, "empty": -1, "weights": [1, 2, 3, 4], "board": ["0,1,2,?", "?,,?,?", "?,?,?,?"],
            "goals": [{"count": 5, "collect": 0, "ordinary": true}, {"collect": "2", "count": 3}], "legend": {}}"#,
        r#"{"game": "match3", "kinds": 4, "legend": {"+": "crate", "{": "ice", "r0": "stone", "\"": "crate:2"},
            "board": ["? ? ? ?", "? ? ? ?", "? ? ? ?", "+ { r0 \""], "ground": null}"#,
        r#"{"game": "match3", "kinds": 4, "legend": {"a=b": "crate", "n": 2}, "include": {"elements": {"keg": {}}},
            "board": [["?", "?", "?", "?"], ["?", "?", "?", "?"], ["?", "?", "?", "?"], ["a=b", "n", "keg", 1]]}"#,
        r#"{"game": "match3", "kinds": 4, "stages": [{"until": "moves < 20", "board": ["? ? ? ?", "? ? ? ?", "? ? ? ?"]},
            {"board": ["? ? ? ?", "? ? ? ?", "? ? ? ?"]}]}"#,
    ];
    named.map(|level| level.to_string()).chain(typed.map(String::from)).collect()
}

/// `cargo xtask hosts libreoffice` names the program. Without it, the values are copied into a new workbook.
fn open_and_save(desk: &Desk) {
    let Some(soffice) = env::var_os("GRIDRULES_SOFFICE") else {
        desk.write("saved/book.xlsx", Book::open(desk, "book.xlsx").bytes());
        return;
    };
    let mut convert = Command::new(soffice);
    convert.arg(format!("-env:UserInstallation=file://{}", desk.path("profile").display())).current_dir(desk.path(""));
    convert.args(["--headless", "--convert-to", "xlsx", "--outdir", "saved", "book.xlsx"]);
    assert!(convert.status().unwrap().success());
}

#[test]
fn every_level_comes_back() {
    let desk = Desk::new();
    let in_folder = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in in_folder(in_project("levels")).flat_map(in_folder) {
        let name = path.strip_prefix(in_project("")).unwrap();
        desk.write(name.to_str().unwrap(), fs::read(&path).unwrap());
    }
    for game in Level::games() {
        let kept = fs::read_to_string(in_project(&format!("compat/{game}.jsonl"))).unwrap();
        let levels = kept.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["level"].take());
        for (at, level) in levels.filter(|level| level.is_object() && Level::from_value(level).is_ok()).enumerate() {
            desk.write(&format!("levels/{game}/{at}.json"), level.to_string());
        }
    }
    for (at, level) in awkward_levels().iter().enumerate() {
        desk.write(&format!("levels/awkward/={at} [a]'s.json"), level);
    }
    desk.write("levels/shared.json", SHARED).write("levels/world/levels.jsonc", INCLUDING);
    let originals = desk.contents();

    desk.run("export levels --out book.xlsx").succeeds();
    open_and_save(&desk);
    for (book, folder) in [("book.xlsx", "back"), ("saved/book.xlsx", "again")] {
        let ran = desk.run(&format!("import {book} --out {folder}"));
        assert_eq!(ran.succeeds().out, format!("Wrote {} files in {folder}\n", originals.len()));
        for path in originals.keys().filter(|path| !path.ends_with("shared.json")) {
            let copy = desk.path(folder).join(path.strip_prefix(desk.path("levels")).unwrap());
            assert_eq!(level_at(copy), level_at(path), "{path:?}");
        }
    }
    assert!(desk.read("again/world/levels.jsonc").contains(r#""include": "../shared.json""#));
    assert!(desk.run("import saved/book.xlsx --out levels").succeeds().out.starts_with("Wrote 0 files"));
}

#[test]
fn files_keep_their_names() {
    let desk = Desk::new();
    desk.write("a/one.json", r#"{"game": "link"}"#).write("b/one.json", r#"{"game": "merge"}"#);
    desk.write("b/pack.jsonl", "{\"game\": \"chess\"}\n{\"game\": \"link\", \"board\": [\"1 1\"]}\n");
    desk.run("export a/one.json a b/pack.jsonl chess chess --out flat.xlsx").succeeds();
    assert_eq!(desk.run("import flat.xlsx --out flat").out, "Wrote 4 files in flat\n");
    assert_eq!(desk.read("flat/pack.jsonl"), desk.read("b/pack.jsonl"));
    assert!(desk.path("flat/one.json").exists() && desk.path("flat/chess-2.json").exists());

    desk.run("export a b --out both.xlsx").succeeds();
    desk.run("import both.xlsx --out both").succeeds();
    assert!(desk.read("both/a/one.json").contains("link") && desk.read("both/b/one.json").contains("merge"));
}

#[test]
fn nothing_is_replaced_unasked() {
    let desk = Desk::new();
    desk.write("set/a.json", "// mine\n{\"game\": \"link\"}").write("set/b.json", r#"{"game": "link", "kinds": 9}"#);
    assert!(desk.run("export set --out book.xlsx").succeeds().err.contains("a.json: the workbook leaves its comments"));
    desk.write("set/b.json", "{\"kinds\": 8,\r\n\"game\": \"link\", \"name\": \"b\"}");
    let before = desk.contents();
    desk.run("export set --out book.xlsx").fails_with(1, "--replace");
    desk.run("export set --out set/a.json --replace").fails_with(1, "must end in .xlsx");
    desk.run("import book.xlsx --out set").fails_with(1, "b.json: it exists and differs");
    assert_eq!(desk.contents(), before);

    assert_eq!(desk.run("import book.xlsx --out set --replace").out, "Wrote 1 file in set; 1 had not changed\n");
    assert!(desk.read("set/a.json").starts_with("// mine"));
    assert_eq!(desk.read("set/b.json"), "{\r\n  \"game\": \"link\",\r\n  \"kinds\": 9\r\n}\r\n");
}

#[test]
fn a_file_that_cannot_be_written_keeps_all_from_it() {
    let desk = Desk::new();
    desk.write("set/a/1.json", r#"{"game": "link"}"#).write("set/b/2.json", r#"{"game": "link"}"#).write("out/b", "");
    desk.run("export set --out book.xlsx").succeeds();
    desk.run("import book.xlsx --out out").fails_with(1, "cannot write");
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 1);
}

#[test]
fn a_shared_file_outside_the_folder_is_never_written() {
    let desk = Desk::new();
    desk.write("game/shared.json", SHARED).write("game/world/7.json", INCLUDING);
    desk.run("export game/world --out book.xlsx").succeeds();
    desk.run("import book.xlsx --out game/copy").succeeds();
    assert!(desk.read("game/copy/7.json").contains("../shared.json"));

    assert!(desk.run("import book.xlsx --out far/away").succeeds().err.contains("would lie outside the folder"));
    assert!(!desk.path("far/shared.json").exists());
    assert_eq!(level_at(desk.path("far/away/7.json")), level_at(desk.path("game/world/7.json")));

    desk.write("game/shared.json", SHARED.replace('2', "3"));
    desk.run("import book.xlsx --out game/world --replace").fails_with(1, r#"sheet "Shared files", cell A2"#);
}

#[test]
fn levels_are_read_and_written_in_the_named_encoding() {
    let desk = Desk::new();
    let gbk: files::Encoding = "gbk".parse().unwrap();
    desk.write("a.json", gbk.encode(r#"{"game": "link", "name": "关卡"}"#).unwrap());
    desk.run("export a.json --out book.xlsx --encoding gbk").succeeds();
    assert_eq!(*Book::open(&desk, "book.xlsx").tab("Levels").get("D2"), Typed::from("关卡"));
    desk.run("import book.xlsx --out back --encoding gbk").succeeds();
    assert_eq!(files::read_level_as(desk.path("back/a.json"), gbk).unwrap().name(), Some("关卡"));
}
