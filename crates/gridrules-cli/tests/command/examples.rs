//! Every command line in the docs and in `--help` must work.

use crate::{Desk, in_project};
use std::fs;

const LEVEL: &str = r#"{"game": "match3", "rows": 6, "cols": 6, "kinds": 5, "goals": [{"collect": 1, "count": 50}]}"#;

/// It has every file that an example names.
fn furnished() -> Desk {
    let desk = Desk::new();
    for name in ["my-level.json", "level.json", "juicy.jsonl"] {
        desk.write(name, LEVEL);
    }
    desk.write("my-levels/first.json", LEVEL).write("curve.csv", "level,win_rate\nfirst,80%\n");
    desk.write("world-2.csv", "level,win_rate\nmeadow-1,90%\n");
    desk.write("board.csv", "1,2,1\n2,1,2\n").write("games.pgn", "1. h2e2 h9g7\n");
    for game in ["match3", "link"] {
        for entry in fs::read_dir(in_project("levels").join(game)).unwrap().map(Result::unwrap) {
            desk.write(&format!("levels/{game}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        }
    }
    let rows: String = fs::read_dir(desk.path("levels/match3"))
        .unwrap()
        .map(|entry| format!("{},100,50\n", entry.unwrap().file_name().display()))
        .collect();
    desk.write("players.csv", format!("level,attempts,wins\n{rows}"));
    desk.write("players.json", fs::read(in_project("compat/player-model-1.json")).unwrap());
    for name in ["game", "a"] {
        desk.run(&format!("play level.json --seed 7 --save {name}.save.json"));
    }
    desk
}

/// The arguments of each example, without what the shell would take and without a remark.
fn examples_in(text: &str) -> Vec<String> {
    let starts = ["gridrules ", "cargo run --release -- "];
    let lines = text.lines().filter_map(|line| starts.iter().find_map(|start| line.trim_start().strip_prefix(start)));
    let bare =
        |line: &str| ["  ", " #", " >", " <"].iter().fold(line, |line, end| line.split(end).next().unwrap()).into();
    lines.map(bare).collect()
}

fn check(example: &str) {
    // Fewer games than a user would play.
    let thrift = match example.split(' ').next().unwrap() {
        "simulate" if !example.contains("--games") => "--games 10",
        "simulate" => "--max-moves 4",
        "tune" => "--games 1000",
        "generate" => "--games 10",
        "seeds" => "--among 20",
        "calibrate" => "--games 2",
        _ => "",
    };
    let desk = furnished();
    if example.starts_with("import") {
        desk.run("export levels/match3 --out book.xlsx");
    }
    if example.contains("--compare") {
        desk.write("earlier.jsonl", desk.run("simulate my-levels --games 10 --json").out);
    }
    let ran = desk.run(&format!("{example} {thrift}"));
    // With so few games a generated level may miss its target.
    if example.starts_with("generate") && ran.err.contains("give more --games") {
        return;
    }
    assert_eq!(ran.status, 0, "gridrules {example}\n{}{}", ran.out, ran.err);
}

#[test]
fn those_in_the_docs_work() {
    let docs = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain(["README.md", "README.zh.md"].map(in_project));
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let mut examples: Vec<String> = blocks.flat_map(examples_in).collect();
    examples.sort();
    examples.dedup();
    assert!(examples.len() > 15);
    examples.iter().for_each(|example| check(example));
}

#[test]
fn every_command_has_some_in_its_help_and_they_work() {
    let help = Desk::new().run("--help").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    for command in commands.chain([""]) {
        let help = Desk::new().run(&format!("{command} --help")).out;
        let examples = examples_in(help.split_once("Examples:").expect(command).1);
        assert!(!examples.is_empty(), "{command}");
        examples.iter().for_each(|example| check(example));
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Desk::new().run(&format!("completions {shell}")).out.contains("win-rate"), "{shell}");
    }
}
