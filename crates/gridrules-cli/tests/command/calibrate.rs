//! `calibrate`, and `--players`.

use crate::Desk;
use std::fs;

const CALIBRATE: &str = "calibrate levels --data players.csv --games 20";

/// Twelve levels, and players who win more the more moves they have. The table names a level in each of three ways.
fn desk() -> Desk {
    let desk = Desk::new();
    let mut table = String::from("Level;Attempts;Wins\r\n");
    for moves in 4..16 {
        let rules = r#""game": "match3", "rows": 5, "cols": 5, "kinds": 5, "goals": [{"collect": 1, "count": 14}]"#;
        let level = format!(r#"{{"name": "Étape {moves}", {rules}, "end": {{"moves": {moves}}}}}"#);
        desk.write(&format!("levels/{moves:02}.json"), level);
        let names = [format!("Étape {moves}"), format!("{moves:02}.json"), moves.to_string()];
        table += &format!("{};1.200;{}\r\n", names[moves % 3], moves * 60);
    }
    desk.write("players.csv", table);
    desk
}

#[test]
fn a_model_is_fitted_reported_and_used() {
    let desk = desk();
    // The model lies among the levels, and is not taken for one.
    let fit = format!("{CALIBRATE} --out levels/players.json --report fit.html");
    let ran = desk.run(&fit);
    assert_eq!(ran.status, 0, "{}", ran.err);
    for part in ["12 levels, 14,400 attempts", "rank correlation", "baseline", "100% predicted", "5 Étape"] {
        assert!(ran.out.contains(part), "{part}: {}", ran.out);
    }
    let written = desk.contents();
    assert_eq!(desk.run(&format!("{fit} --threads 1")).status, 0);
    assert_eq!(desk.contents(), written);

    let simulate = "simulate levels/09.json --games 5 --players levels/players.json";
    let lines = desk.run(&format!("{simulate} --bot random,greedy --json --report r.html --csv r.csv")).json();
    let rate = lines[0]["player_win_rate"].as_f64().unwrap();
    assert!((rate - 0.45).abs() < 0.1, "{rate}");
    assert_eq!(lines[0]["player_win_rate_ci"], lines[1]["player_win_rate_ci"]);
    let shown = format!("{:.1}%", rate * 100.0);
    assert!(desk.run(&format!("{simulate} --bot casual --seed 4")).out.contains(&shown));
    assert!(desk.read("r.html").contains(&shown));
    assert!(desk.read("r.csv").contains("player_win_rate_low") && desk.read("r.csv").contains(&format!("{rate:.4}")));
    assert_eq!(desk.run("simulate levels/09.json --games 5 --json").json()[0].get("player_win_rate"), None);

    let tuned = desk.run("tune levels/04.json --win-rate 0.5 --games 50 --players levels/players.json --write");
    assert!(tuned.status == 0 && tuned.out.contains("players are predicted to win"), "{}", tuned.out);
    let after = desk.run("simulate levels/04.json --games 5 --players levels/players.json --json").json();
    assert!((after[0]["player_win_rate"].as_f64().unwrap() - 0.5).abs() <= 0.05);

    desk.write("link.json", r#"{"game": "link", "rows": 2, "cols": 4, "kinds": 2}"#);
    let unlike = desk.run("simulate link.json --games 1 --bot random,greedy --players levels/players.json");
    assert_eq!(unlike.err.matches("warning: link: this level is unlike").count(), 1, "{}", unlike.err);
}

#[test]
fn a_table_is_read_in_the_encoding_that_is_named() {
    let desk = desk();
    let clean = desk.run(CALIBRATE).out;
    let files = desk.contents();
    for (path, contents) in &files {
        let latin: Vec<u8> = String::from_utf8_lossy(contents).chars().map(|letter| letter as u8).collect();
        fs::write(path, latin).unwrap();
    }
    desk.run(CALIBRATE).fails_with(1, "--encoding");
    assert_eq!(desk.run(&format!("{CALIBRATE} --encoding windows-1252")).out, clean);
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let desk = desk();
    let table = desk.read("players.csv");
    desk.write("few.csv", "level,attempts,wins\n4,50,5\n5,50,9\n");
    desk.write("unknown.csv", table.clone() + "Étape 77;10;1\n").write("above.csv", table + "4;10;11\n");
    let before = desk.contents();
    for (arguments, cause) in [
        ("calibrate levels --data few.csv --out p.json", "too little data"),
        ("calibrate levels --data unknown.csv --out p.json", "unknown.csv: line 14: no level is called \"Étape 77\""),
        ("calibrate levels --data above.csv --out p.json", "line 14: there are 11 wins in only 10 attempts"),
        ("calibrate levels --data players.csv --out players.csv", "the same file as the input"),
        ("calibrate levels --data players.csv --out levels/04.json", "is not a model of players"),
        ("calibrate levels --data players.csv --out p --report p", "name the same file"),
        ("calibrate levels --data players.csv --report few.csv", "is not a report"),
        ("simulate levels --players levels/04.json", "levels/04.json: this is not a model of players"),
        ("tune levels/04.json --players players.csv", "players.csv"),
    ] {
        desk.run(arguments).fails_with(1, cause);
    }
    assert_eq!(desk.contents(), before);
}
