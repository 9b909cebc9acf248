use crate::Desk;

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let play = |more: &str| Desk::new().run(&format!("simulate match3 --games 60 --json {more}")).out;
    assert_eq!(play("--threads 1"), play("--threads 5"));
    assert_ne!(play("--seed 0"), play("--seed 1"));
}

#[test]
fn a_bad_level_in_a_folder_does_not_stop_the_others() {
    let desk = Desk::new();
    desk.write("all/level-10.json", r#"{"game": "match3", "end": {"score": 1}}"#);
    desk.write("all/level-2.jsonl", "{\"game\": \"match3\", \"kinds\": 1}\n{\"game\": \"match3\", \"end\": {}}\n");
    let ran = desk.run("simulate all --games 4 --max-moves 7 --bot random --json");
    ran.fails_with(1, "level-2.jsonl, line 1: kinds is 1");
    let figures = |line: &serde_json::Value| {
        ["level", "wins", "unfinished", "moves_total"].map(|key| line[key].to_string()).join(" ")
    };
    assert_eq!(ran.json().iter().map(figures).collect::<Vec<_>>(), ["\"level-2:2\" 0 4 28", "\"level-10\" 4 0 4"]);
}

#[test]
fn a_jsonl_file_names_levels_by_their_order_and_errors_by_their_line() {
    let desk = Desk::new();
    desk.write("all.jsonl", "```\n// first\n\n{\"game\": \"link\"}\n{\"game\": NaN}\n```\n");
    let ran = desk.run("simulate all.jsonl --games 1 --json");
    ran.fails_with(1, "all.jsonl, line 5");
    assert!(ran.json()[0]["level"] == "all:1" && ran.err.contains("NaN"), "{}", ran.err);
    desk.write("list.jsonl", "[\n{\"game\": \"link\"}\n]").run("simulate list.jsonl").fails_with(1, "one JSON array");
}

#[test]
fn each_move_of_a_timed_game_costs_its_thinking_time() {
    let ran = Desk::new().run(r#"simulate {"game":"match3","end":{"time_ms":1000}} --games 1 --think-ms 300 --json"#);
    assert_eq!(ran.json()[0]["moves_total"], 3);
}

#[test]
fn the_table_has_a_head_and_a_row_and_the_timing_goes_elsewhere() {
    let ran = Desk::new().run("simulate match3 --games 10");
    assert!(ran.out.lines().count() == 2 && ran.out.contains("win rate") && ran.err.contains("moves a second"));
}

const LEVEL: &str = r#"{"game": "match3", "goals": [{"collect": 1, "count": 30}], "end": {"moves": 10}}"#;

#[test]
fn a_report_holds_every_bot_and_the_levels_that_could_not_be_read() {
    let desk = Desk::new();
    desk.write("all/=1+1.json", LEVEL).write("all/bad.json", "{<b>");
    desk.write("all/c.json", LEVEL.replace("\"game\"", "\"name\": \"<script>\", \"game\""));
    desk.run("simulate all --games 20 --bot random,greedy --report r.html --csv r.csv").fails_with(1, "bad.json");
    let (page, table) = (desk.read("r.html"), desk.read("r.csv"));
    assert!(page.contains("bad.json") && page.contains("not a player") && !page.contains("<script"));
    let starts: Vec<_> =
        table.lines().skip(1).map(|row| row.splitn(4, ',').take(3).collect::<String>().replace('"', " ")).collect();
    assert_eq!(
        starts,
        ["'=1+1", "<script>"].map(|name| ["random", "greedy"].map(|bot| format!(" {name}  match3  {bot} "))).concat()
    );
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_any_game() {
    let desk = Desk::new();
    desk.write("level.json", LEVEL);
    for (flags, cause) in [("--report no/such/r.html", "cannot write"), ("--report level.json", "a name for a level")] {
        let ran = desk.run(&format!("simulate match3 {flags}"));
        ran.fails_with(1, cause);
        assert!(ran.out.is_empty() && desk.read("level.json") == LEVEL);
    }
}

#[test]
fn a_game_of_a_playtest_is_saved_verified_and_watched() {
    let desk = Desk::new();
    desk.write("level.json", LEVEL);
    let summary = &desk.run("simulate level.json --games 30 --json --save-game best --save-to saves").json()[0];
    let save = format!("saves/level-greedy-{}.save.json", summary["examples"]["best"]);
    assert_eq!(desk.run(&format!("verify {save} --level level.json --json")).json()[0]["verdict"], "consistent");
    let (before, watched) = (desk.read(&save), desk.run(&format!("play {save} --watch")).out);
    assert!(watched.contains("Score 0 ") && watched.contains("\n1 of ") && desk.read(&save) == before);
    assert!(watched.replace(',', "").ends_with(&format!("Score {}.\n", summary["scores"]["max"])), "{watched}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_levels() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    desk.write("two.jsonl", format!("{LEVEL}\n{{\"game\": \"match3\", \"end\": {{}}}}"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridrules"));
    command.args("simulate two.jsonl --games 5 --max-moves 9000000000 --json --csv r.csv".split(' '));
    let mut child = command.current_dir(desk.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("two:1"));
    crate::signal(&child, "INT");
    assert_eq!((child.wait().unwrap().code(), lines.count(), desk.read("r.csv").lines().count()), (Some(130), 0, 2));
}

#[cfg(unix)]
#[test]
fn the_first_ctrl_c_stops_one_long_game() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;
    use std::time::Duration;

    let desk = Desk::new();
    desk.write("two.jsonl", format!("{LEVEL}\n{{\"game\": \"match3\", \"end\": {{}}}}"));
    let mut command = desk.command("simulate two.jsonl --bot random --games 1 --max-moves 9000000000 --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().is_some());
    // Time for the endless game to begin.
    std::thread::sleep(Duration::from_millis(300));
    crate::signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn tune_rewrites_only_when_asked_and_only_its_figures() {
    let desk = Desk::new();
    let written = "\u{feff}{\r\n  // 第一关\r\n  \"game\": \"match3\",\r\n  \"end\": {\"moves\": 99}, // tight\r\n  \"goals\": [{\"collect\": 1, \"count\": 80}],\r\n}\r\n";
    desk.write("level.json", written);
    let proposed = &desk.run("tune level.json --win-rate 40% --games 600 --json").json()[0];
    assert!(proposed["verdict"] == "reached" && desk.read("level.json") == written);

    assert_eq!(desk.run("tune level.json --win-rate 0.4 --games 600 --write").status, 0);
    let (tuned, kept) = (desk.read("level.json"), written.replace("99", &proposed["moves"].to_string()));
    assert!(tuned.starts_with(kept.trim_end_matches("}\r\n")) && !tuned.replace("\r\n", "").contains('\n'), "{tuned}");
    assert!(tuned.contains(&format!("\"gold\": {}", proposed["medals"]["gold"])));
    let rate = desk.run("simulate level.json --seed 5 --json").json()[0]["win_rate"].as_f64().unwrap();
    assert!((0.35..0.45).contains(&rate), "{rate}");
}

#[test]
fn tune_writes_the_time_of_a_timed_level() {
    let desk = Desk::new();
    desk.write("level.json", r#"{"game": "match3", "end": {"time_ms": 7777}, "goals": [{"collect": 1, "count": 80}]}"#);
    let proposed = &desk.run("tune level.json --bot random --games 600 --json").json()[0]["time_ms"];
    let ran = desk.run("tune level.json --bot random --games 600 --write");
    assert!(ran.status == 0 && ran.out.contains("(was 7,777)"), "{}", ran.out);
    assert!(desk.read("level.json").contains(&format!(r#""end": {{"time_ms": {proposed}}}"#)));
}

#[test]
fn each_bot_plays_at_each_setting_of_ease() {
    let desk = Desk::new();
    desk.write("level.json", r#"{"game": "link", "rows": 4, "cols": 4, "kinds": 5}"#);
    let ran = desk.run("simulate --ease -100,0 level.json --bot random,casual --games 2 --json --csv out.csv");
    let rows: Vec<_> =
        ran.json().iter().map(|row| format!("{} {}", row["bot"].as_str().unwrap(), row["ease"])).collect();
    assert_eq!(rows, ["random -100", "random 0", "casual -100", "casual 0"]);
    let table = desk.read("out.csv");
    let last_cells: Vec<_> = table.lines().filter_map(|row| row.rsplit(',').next()).collect();
    assert_eq!(last_cells, ["\"ease\"", "-100", "0", "-100", "0"]);
    assert!(desk.run("simulate level.json --games 2 --ease -50").out.contains("greedy   -50"));
    assert!(!desk.run("simulate level.json --games 2 --json").out.contains("ease"));
    desk.run("simulate level.json --ease 0,-101").fails_with(2, "from -100 to 100");
}

#[test]
fn tune_leaves_a_level_that_no_limit_can_tune() {
    let (desk, written) = (Desk::new(), r#"{"game": "match3", "end": {"score": 1}}"#);
    let ran = desk.write("level.json", written).run("tune level.json --win-rate 0.4 --games 50 --write");
    assert!(ran.status == 1 && ran.out.contains("no move limit gives 40%") && desk.read("level.json") == written);
    desk.run("tune match3 --write").fails_with(1, "--write needs a .json file");
    desk.run("tune level.json --win-rate 40").fails_with(2, "as 0.05 or as 5%");
}

#[test]
fn seeds_lists_easy_and_hard_ones() {
    let ran = Desk::new().write("level.json", LEVEL).run("seeds level.json --count 2 --among 12");
    let kinds: Vec<_> = ran.out.lines().skip(1).map(|line| &line[..4]).collect();
    assert_eq!(kinds, ["easy", "easy", "hard", "hard", "all "]);
}

#[test]
fn solve_totals_the_scores_of_many_boards() {
    let board = |row| format!(r#"{{"game": "blast", "preset": "samegame", "board": ["{row}"]}}"#);
    let ran = Desk::new()
        .write("boards.jsonl", board("1 1 2 2 1 1") + "\n" + &board("1 1 1 2"))
        .run("solve boards.jsonl --json");
    let results: Vec<_> = ran.json().iter().map(|line| format!("{} {}", line["verdict"], line["score"])).collect();
    assert!(results == ["\"solvable\" 1004", "\"unsolvable\" 1"] && ran.status == 0 && ran.err.contains("1,005"));
}
