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
fn each_move_of_a_timed_game_costs_its_thinking_time() {
    let ran = Desk::new().run(r#"simulate {"game":"match3","end":{"time_ms":1000}} --games 1 --think-ms 300 --json"#);
    assert_eq!(ran.json()[0]["moves_total"], 3);
}

#[test]
fn the_table_has_a_head_and_a_row_and_the_timing_goes_elsewhere() {
    let ran = Desk::new().run("simulate match3 --games 10");
    assert!(ran.out.lines().count() == 2 && ran.out.contains("win rate") && ran.err.contains("moves a second"));
}
