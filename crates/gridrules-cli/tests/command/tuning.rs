//! `tune` for many levels, and playtests beside a curve or an earlier run.

use crate::Desk;
use crate::workbooks::book::{Book, Typed};
use serde_json::Value;

const SMALL: &str = r#""game": "match3", "rows": 6, "cols": 6, "kinds": 5"#;
const QUICK: &str = "--bot random --games 1000";

fn collecting(count: u32) -> String {
    format!(r#"{{{SMALL}, "end": {{"moves": 8}}, "goals": [{{"collect": 1, "count": {count}}}]}}"#)
}

fn paths(tuning: &Value) -> Vec<String> {
    tuning["changes"].as_array().unwrap().iter().map(|change| change["path"].to_string()).collect()
}

#[test]
fn a_folder_is_tuned_along_a_curve_and_keeps_all_that_is_not_changed() {
    let desk = Desk::new();
    let shared = r#"{"elements": {"box": {"like": "crate"}}, "legend": {"b": "box", "B": "box:2"}}"#;
    let boxes = "{\r\n  \"game\": \"match3\", // 木箱\r\n  \"include\": \"shared.json\",\r\n  \"meta\": {\"id\": 1.50},\r\n  \
        \"kinds\": 4,\r\n  \"End\": {\"moves\": 3},\r\n  \"goals\": [{\"clear\": \"box\"}],\r\n  \"board\": [\r\n    \
        \"? ? ? ? ?\",\r\n    \"? ? ? ? ?\", // open\r\n    \"? ? ? ? ?\",\r\n    \"? ? ? ? ?\",\r\n    \"b B ? B b\"\r\n  ]\r\n}\r\n";
    let pack = format!("// world 2\n{}\n{}\n{}\n", collecting(30), collecting(30), collecting(9000));
    desk.write("set/shared.json", shared).write("set/boxes.json", boxes).write("set/pack.jsonl", &pack);
    desk.write("curve.csv", "level;win_rate\nboxes;0,6\npack:2;50%\npack:3;50%");
    let command = format!("tune set --curve curve.csv --move-range 3-7 {QUICK} --json");

    let before = desk.contents();
    let proposed = desk.run(&command);
    assert!(desk.contents() == before);
    let ran = desk.run(&format!("{command} --write --threads 1 --report tuned.html"));
    assert_eq!(ran.out, proposed.out);
    ran.fails_with(1, "2 of 3 levels are within 5 points");
    let [first, second, third] = &ran.json()[..] else { panic!("{}", ran.out) };
    assert!(third["verdict"] == "too_hard" && third["message"].as_str().unwrap().contains("miss goals[0]"), "{third}");
    assert_eq!(paths(second)[0], r#"["goals",0,"count"]"#);
    assert_eq!(paths(first)[0], r#"["board",4]"#, "{first}");

    assert_eq!(desk.read("set/shared.json"), shared);
    let row = first["changes"][0]["to"].as_str().unwrap();
    let kept = boxes.replace("b B ? B b", row).replace(": 3}", &format!(": {}}}", first["moves"]));
    assert!(row == "b b ? b b" && desk.read("set/boxes.json").starts_with(kept.trim_end_matches("\r\n}\r\n")));
    let written = desk.read("set/pack.jsonl");
    let is_same = written.lines().zip(pack.lines()).map(|(now, before)| now == before);
    assert_eq!(is_same.collect::<Vec<_>>(), [true, true, false, true]);
    assert!(desk.read("tuned.html").contains("box: a layer less on 2 cells in row 4"));

    let again = desk.run("simulate set --curve curve.csv --bot random --seed 9 --json").json();
    for summary in [&again[0], &again[2]] {
        let off = summary["win_rate"].as_f64().unwrap() - summary["target_win_rate"].as_f64().unwrap();
        assert!(off.abs() < 0.07 && summary["warnings"] == Value::Array(Vec::new()), "{summary}");
    }
}

#[test]
fn one_level_keeps_all_but_its_limit_unless_more_is_asked_for() {
    let desk = Desk::new();
    desk.write("set/a.json", collecting(4));
    let tuned = |arguments: &str| desk.run(&format!("tune {arguments} --win-rate 0.5 {QUICK} --json")).json().remove(0);
    let changes_goal = |arguments| paths(&tuned(arguments))[0].contains("goals");
    assert!(!changes_goal("set/a.json") && !changes_goal("set --limit-only"));
    assert!(changes_goal("set/a.json --adjust") && changes_goal("set"));
    desk.run("tune set --write").fails_with(1, "give --curve or --win-rate");
    desk.run("tune set --win-rate 0.5 --move-range 9-3").fails_with(2, "as 15-40");
}

#[test]
fn a_broken_level_does_not_hide_the_others_and_a_broken_curve_changes_nothing() {
    let desk = Desk::new();
    desk.write("set/a.json", collecting(8)).write("set/b.json", "{");
    let before = desk.write("curve.csv", "level,win_rate\na,0.5\nc,0.5").contents();
    desk.run("tune set --curve curve.csv --write").fails_with(1, "curve.csv: line 3: no level is called \"c\"");
    desk.run("tune set --curve curve.csv --report curve.csv").fails_with(1, "the same file as the input");
    assert!(desk.contents() == before);
    let ran =
        desk.write("curve.csv", "level,win_rate\na,0.5\nb,0.5").run(&format!("tune set --curve curve.csv {QUICK}"));
    ran.fails_with(1, "b.json: the JSON is cut short");
    assert!(ran.out.lines().nth(1).unwrap().starts_with("a       50.0%"), "{}", ran.out);
}

#[test]
fn tables_may_be_workbooks_whose_faults_are_named_by_their_cells() {
    let desk = Desk::new();
    desk.write("a.json", collecting(8));
    let mut book = Book::default();
    book.tab("Plan").fill("B2", "Level Win-Rate\na 1 remark").set("C3", Typed::Number(0.4));
    book.tab("Week").fill("A1", "level attempts wins\na 10 many");
    desk.write("book.xlsx", book.bytes());
    assert_eq!(desk.run("simulate a.json --games 1 --curve book.xlsx --json").json()[0]["target_win_rate"], 0.4);
    desk.run("calibrate a.json --data book.xlsx").fails_with(1, r#"book.xlsx: sheet "Week", cell C2: wins is "many""#);
    book.tab("Plan").set("C3", 40);
    desk.write("book.xlsx", book.bytes());
    desk.run("tune a.json --curve book.xlsx").fails_with(1, r#"sheet "Plan", cell C3: win_rate is "40""#);
}

#[test]
fn a_comparison_names_the_levels_that_moved() {
    let desk = Desk::new();
    desk.write("set/a.json", collecting(8)).write("set/b.json", collecting(8));
    desk.write("earlier.jsonl", desk.run("simulate set --games 200 --json").out);
    desk.write("set/b.json", collecting(20)).write("set/c.json", collecting(8));
    let ran = desk.run("simulate set --games 200 --compare earlier.jsonl --json --report r.html --csv r.csv");
    let moved: Vec<_> = ran.json().iter().map(|summary| summary["moved"].as_bool()).collect();
    assert_eq!(moved, [Some(false), Some(true), None]);
    assert!(ran.err.contains("1 of 2 win rates moved beyond their intervals:\n  b: greedy wins"), "{}", ran.err);
    assert!(desk.read("r.html").contains("<bdi>b</bdi></a> got harder") && desk.read("r.csv").contains("\"moved\""));

    desk.run("simulate set --bot casual --compare earlier.jsonl").fails_with(1, "none of these levels");
    desk.run("simulate set --compare set/a.json").fails_with(1, "a.json: entry 1 has no level");
    desk.run("simulate set --compare r.csv").fails_with(1, "give what simulate printed with --json");
    desk.write("cut.jsonl", &desk.read("earlier.jsonl")[..200]);
    desk.run("simulate set --compare cut.jsonl").fails_with(1, "cut short");
}
