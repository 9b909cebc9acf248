use crate::Desk;
use serde_json::Value;

const QUICK: &str = "--rows 6 --cols 6 --games 20";

#[test]
fn a_curve_names_the_files_and_each_is_the_level_that_was_checked() {
    let desk = Desk::new();
    desk.write("curve.csv", "level;win_rate\n木头.json;80%\nworld-2/b;0,4\n");
    desk.write("common/shared.json", r#"{"include": "more.json"} // ours"#);
    desk.write("common/more.json", r#"{"elements": {"moss": {"like": "jelly"}}}"#);
    let ran =
        desk.run(&format!("generate match3 --curve curve.csv --include common/shared.json --out new --json {QUICK}"));
    let made = ran.json();
    assert_eq!(made.iter().map(|level| level["target"].clone()).collect::<Vec<_>>(), [0.8, 0.4], "{}", ran.err);
    assert_eq!(made[0]["elements"][0], "moss");
    for (level, file) in made.iter().zip(["new/木头.json", "new/world-2/b.json"]) {
        assert_eq!(serde_json::from_str::<Value>(&desk.read(file)).unwrap(), level["level"]);
    }
    assert_eq!(ran.status == 0, made.iter().all(|level| level["verdict"] == "reached"));
}

#[test]
fn no_file_is_replaced_and_resume_makes_only_what_is_missing() {
    let desk = Desk::new();
    let command = format!("generate match3 --count 2 --prefix w {QUICK} --out");
    desk.run(&format!("{command} whole --threads 2"));
    desk.write("part/w-001.json", "mine");
    let before = desk.contents();
    desk.run(&format!("{command} part")).fails_with(1, "w-001.json exists, and no file is replaced");
    assert_eq!(desk.contents(), before);
    desk.run(&format!("{command} part --resume --threads 1"));
    assert_eq!(desk.read("part/w-001.json"), "mine");
    assert_eq!(desk.read("part/w-002.json"), desk.read("whole/w-002.json"));
}

#[test]
fn bad_input_writes_nothing() {
    let desk = Desk::new();
    for (rows, cause) in [
        ("../up,0.5", "cannot name a level's file"),
        ("/root,0.5", "cannot name a level's file"),
        ("a,0.5\nA.json,0.4", "would have one file"),
        ("a,50", "write 50%"),
    ] {
        desk.write("curve.csv", format!("level,win_rate\n{rows}"));
        desk.run("generate link --curve curve.csv --out new").fails_with(1, cause);
    }
    desk.run("generate match3 --elements jely --out new").fails_with(1, "did you mean \"jelly\"?");
    desk.run("generate match3 --curve curve.csv --count 3 --out new").fails_with(2, "cannot be used with");
    assert!(!desk.path("new").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_levels() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let desk = Desk::new();
    let mut command = desk.command(&format!("generate match3 --count 200 --elements none --json {QUICK} --out new"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    crate::signal(&child, "INT");
    let listed = 1 + lines.count();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(listed < 200);
    assert_eq!(desk.contents().len(), listed);
    assert_eq!(desk.run("simulate new --games 1").status, 0);
}
