use crate::Desk;
use serde_json::json;

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}1\t1\t2\r\n0\t3\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = ["1 1 2\n. 3 1", "Level 7\n\n1,1,2.0\n,3,1\n", "１；１；２\n0;3;1", "[[1,1,2],[null,3,1]]"];
    for file in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let report = Desk::new().write("grid", file).run("inspect grid --json").json().remove(0);
        assert_eq!((&report["board"], &report["moves"]), (&json!([[1, 1, 2], [0, 3, 1]]), &json!(["0,2-1,2"])));
    }
}

#[test]
fn a_markdown_fence_changes_nothing() {
    let inspect = |text: &str| Desk::new().write("pasted", text).run("inspect pasted --json");
    for text in ["1 1 2\n. 3 1", "[[1,1,2],[null,3,1]]", r#"{"game": "match3"}"#] {
        assert_eq!(inspect(&format!("```json\n{text}\n```\n")).json(), inspect(text).json());
    }
    inspect("```json\n{\"game\": 1,\n\"game\": 2}\n```").fails_with(1, "line 3");
}

#[test]
fn a_dead_grid_is_reported_and_is_no_failure() {
    let ran = Desk::new().feed("inspect -", "1 2 3\n4 5 6");
    assert!(ran.status == 0 && ran.out.contains("Deadlock: yes"), "{}", ran.out);
}

#[test]
fn a_level_shows_its_layers_and_warnings() {
    let level =
        r#"{"game": "match3", /* a draft */ "ground": ["jelly . . . ."], "goals": [{"collect": 9, "count": 1}],}"#;
    let ran = Desk::new().write("draft.json", level).run("inspect draft.json");
    assert!(ran.status == 0 && ran.out.contains("jelly") && ran.out.contains("goals[0] cannot be met"), "{}", ran.out);
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let desk = Desk::new();
    desk.write("ragged.txt", "1 2 3\n1 2")
        .run("inspect ragged.txt")
        .fails_with(1, "ragged.txt: board row 1 has 2 cells");
    desk.write("both.txt", "0 -1 3").run("inspect both.txt").fails_with(1, "ambiguous");
    desk.write("cut.json", r#"{"game": "mat"#).run("inspect cut.json").fails_with(1, "cut short");
    desk.write("deep.json", "[".repeat(100_000)).run("inspect deep.json").fails_with(1, "64 levels");
    desk.run("inspect missing.json").fails_with(1, "missing.json");
    desk.run("inspect mach3").fails_with(1, "did you mean \"match3\"?");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.write("level.json", r#"{"game": "match3", "name": "\u001b[2Jred"}"#);
    for command in ["inspect level.json", "simulate level.json --games 1"] {
        let printed = desk.run(command).out;
        assert!(printed.contains("[2Jred") && !printed.contains('\u{1b}'), "{printed}");
    }
}

#[test]
fn no_row_of_a_grid_is_dropped_without_a_word() {
    let report = |grid: &str| Desk::new().feed("inspect - --json", grid).json().remove(0);
    assert_eq!(report("crate crate crate\n1 2 1\n2 1 2")["board"].as_array().unwrap().len(), 3);
    assert_eq!(report("crate,stone,ice\n1,2,1\n2,1,2")["board"].as_array().unwrap().len(), 3);
    for grid in ["Level 1\n1,2,1\n1,1,2", "A,B,C\n1,2,1\n1,1,2"] {
        assert!(report(grid)["warnings"][0].as_str().unwrap().contains("skipped"));
    }
    Desk::new().feed("inspect -", "1,2,1\n,,\n1,1,2").fails_with(1, "line 2 is a blank row");
    Desk::new().feed("inspect -", "west,east\n1,2").fails_with(1, "line 1 has the text \"west\"");
}

#[test]
fn the_flag_that_a_refusal_names_settles_the_doubt() {
    let grid = "0,1,2\n3,1,1\n1,3,2";
    Desk::new().feed("inspect -", grid).fails_with(1, "--labels row");
    let board = |flag| Desk::new().feed(&format!("inspect - --json --labels {flag}"), grid).json()[0]["board"].clone();
    assert_eq!(board("row"), json!([[3, 1, 1], [1, 3, 2]]));
    assert_eq!(board("none"), json!([[0, 1, 2], [3, 1, 1], [1, 3, 2]]));
}

#[test]
fn a_board_with_very_many_moves_lists_some_and_counts_all() {
    // Each tile of the top row links with each other one, above the board.
    let ran = Desk::new().feed("inspect - --game link", "1 ".repeat(100));
    assert!(ran.out.contains("Moves: 4950\n") && ran.out.contains("and 3950 more"), "{}", ran.out);

    let sparse = format!("{}\n{}\n", "1 . ".repeat(64), ". . ".repeat(64)).repeat(64);
    let report = Desk::new().feed("inspect - --game link --json", sparse).json().remove(0);
    assert!(report["move_count"].is_null() && report["deadlock"] == false, "{}", report["move_count"]);
}

#[test]
fn a_link_board_is_shown_as_written_even_if_it_is_dead_or_odd() {
    let dead = Desk::new().run(r#"inspect {"game":"link","board":[[1,2],[2,1]]} --json"#).json().remove(0);
    assert_eq!((&dead["board"], &dead["deadlock"]), (&json!([[1, 2], [2, 1]]), &json!(true)));
    let odd = Desk::new().feed("inspect - --game link --json", "1 2 1").json().remove(0);
    assert!(odd["moves"] == json!(["0,0-0,2"]) && odd["warnings"][0].as_str().unwrap().contains("odd"), "{odd}");
}

#[test]
fn the_blank_cells_of_a_grid_with_elements_stay_empty() {
    let report =
        Desk::new().write("c.csv", "crate,,\n1,2,1\n2,1,3\n3,3,2\n").run("inspect c.csv --json").json().remove(0);
    assert_eq!(report["board"], json!([[0, 0, 0], [1, 2, 1], [2, 1, 3], [3, 3, 2]]));
}

#[test]
fn a_file_of_several_levels_is_refused_as_that() {
    let desk = Desk::new();
    desk.write("pack.jsonl", "{\"game\": \"match3\"}\n{\"game\": \"link\"}\n");
    for command in ["inspect pack.jsonl", "play pack.jsonl", "seeds pack.jsonl"] {
        desk.run(command).fails_with(1, "takes one level");
    }
}
