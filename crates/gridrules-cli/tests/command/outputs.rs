//! What `simulate` and `tune` write, and what they leave alone.

use crate::Desk;
use std::fs;

const LEVEL: &str = r#"{"game": "match3", "rows": 6, "cols": 6, "goals": [{"collect": 1, "count": 30}]}"#;

#[test]
fn an_output_replaces_no_input_and_no_other_file() {
    let desk = Desk::new();
    desk.write("all/a.json", LEVEL).write("level.txt", LEVEL).write("notes.csv", "level,game\n");
    fs::hard_link(desk.path("all/a.json"), desk.path("hard.html")).unwrap();
    desk.run("simulate all --games 1 --report old.html --csv old.csv");
    desk.write("mine.html", "<!doctype html><title>Playtest report</title></html>\n");
    let before = desk.contents();
    for (arguments, cause) in [
        ("level.txt --report ./level.txt", "the same file as the input level.txt"),
        ("all --report hard.html", "the same file as the input all"),
        ("all --report r.csv --csv all/../r.csv", "name the same file"),
        ("all --csv notes.csv", "is not a table"),
        ("all --report level.txt", "is not a report"),
        ("all --report mine.html", "is not a report"),
        ("all --csv old.html", "is not a table"),
        ("all --save-game 0 --save-to notes.csv", "cannot write in the folder"),
    ] {
        let ran = desk.run(&format!("simulate {arguments} --games 1"));
        ran.fails_with(1, cause);
        assert!(ran.out.is_empty() && desk.contents() == before, "{arguments}");
    }
}

#[test]
fn a_report_is_refreshed_by_the_same_command() {
    let desk = Desk::new();
    for games in [2, 3] {
        assert_eq!(desk.run(&format!("simulate link --games {games} --report r.html --csv r.csv")).status, 0);
        assert!(desk.read("r.html").contains(&format!("{games} games")));
        assert!(desk.read("r.csv").contains(&format!(",{games},")));
    }
}

#[cfg(unix)]
#[test]
fn writes_go_through_links_and_keep_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.write("real/level.json", LEVEL);
    let set_mode = |mode| fs::set_permissions(desk.path("real/level.json"), fs::Permissions::from_mode(mode)).unwrap();
    for (target, link) in [("real/level.json", "level.json"), ("level.json", "in.html"), ("real/r.csv", "out.csv")] {
        symlink(target, desk.path(link)).unwrap();
    }
    desk.run("simulate real --report in.html").fails_with(1, "the same file as the input");
    desk.run("simulate real --report out.csv --csv real/r.csv").fails_with(1, "name the same file");
    assert_eq!(desk.run("simulate real --games 1 --csv out.csv").status, 0);
    assert!(desk.path("out.csv").is_symlink() && desk.read("real/r.csv").contains("win_rate"));

    set_mode(0o444);
    desk.run("tune level.json --write").fails_with(1, "read-only");
    set_mode(0o640);
    assert_eq!(desk.run("tune level.json --games 600 --write").status, 0);
    assert!(desk.path("level.json").is_symlink() && desk.read("real/level.json").contains("medals"));
    assert_eq!(fs::metadata(desk.path("level.json")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn playtests_show_a_levels_warnings() {
    let desk = Desk::new();
    desk.write("a.json", r#"{"game": "match3", "goals": [{"collect": 9, "count": 1}], "end": {"moves": 2}}"#);
    for command in ["simulate a.json --games 1 --bot random,greedy", "tune a.json --games 1", "seeds a.json --among 10"]
    {
        let said = desk.run(command).err;
        assert_eq!(said.matches("warning: a: goals[0] cannot be met").count(), 1, "{command}: {said}");
    }
}
