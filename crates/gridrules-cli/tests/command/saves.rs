//! No game is lost, and no save takes the place of another file.

use crate::Desk;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

const LEVEL: &str = r#"{"game": "chess"}"#;

/// A game through a pipe that stays open.
struct Playing {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Playing {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut child = desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn send(&mut self, line: &str, awaited: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert!(self.output.any(|line| line.unwrap().contains(awaited)));
    }
}

fn moves_in(desk: &Desk, name: &str) -> String {
    let game = gridrules::Game::load(&gridrules::Save::from_json(&desk.read(name)).unwrap()).unwrap();
    game.history().iter().map(|mv| mv.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_save_replaces_no_other_file() {
    let desk = Desk::new();
    desk.write("lv.json", LEVEL).write("notes.txt", "mine").feed("play lv.json --save old.json", "e2e4");
    desk.write("copy.json", desk.read("old.json"));
    let before = desk.contents();
    for arguments in ["lv.json --save lv.json", "lv.json --save old.json", "old.json --save copy.json"] {
        let ran = desk.feed(&format!("play {arguments}"), "d2d4\n");
        ran.fails_with(1, "is not this game's save");
        assert_eq!(ran.out, "");
    }
    for name in ["notes.txt", "lv.json", "old.json"] {
        desk.feed("play lv.json", format!("d2d4\nsave {name}\n")).fails_with(1, "is not this game's save");
    }
    assert_eq!(desk.contents(), before);
}

#[test]
fn a_save_that_cannot_be_written_is_refused_before_the_game() {
    for (name, cause) in [("no/a.json", "there is no folder no"), ("no/", "folder"), (".", "not a regular file")] {
        let ran = Desk::new().feed(&format!("play chess --save {name}"), "e2e4\n");
        ran.fails_with(1, cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_game_may_write_each_of_its_own_saves_again() {
    let desk = Desk::new();
    let ran = desk.write("empty.json", "").feed("play chess", "save a\ne2e4\nsave empty.json\ne7e5\nsave ./a\n");
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert_eq!(["a", "empty.json"].map(|name| moves_in(&desk, name)), ["e2e4 e7e5", "e2e4"]);
}

#[test]
fn a_resumed_game_is_saved_on_leaving_if_it_has_changed() {
    let desk = Desk::new();
    desk.feed("play chess --save a.json", "e2e4\n");
    let indented = format!("{:#}", serde_json::from_str::<serde_json::Value>(&desk.read("a.json")).unwrap());
    desk.write("a.json", &indented).feed("play a.json", "moves\nquit\n");
    assert_eq!(desk.read("a.json"), indented);
    desk.feed("play a.json", "e7e5\nquit\n");
    desk.feed("play a.json --save b.json", "g1f3\n");
    assert_eq!(["a.json", "b.json"].map(|name| moves_in(&desk, name)), ["e2e4 e7e5", "e2e4 e7e5 g1f3"]);
}

#[test]
fn a_save_that_another_program_has_changed_is_kept_and_so_is_the_game() {
    let desk = Desk::new();
    desk.feed("play chess --save a.json", "e2e4\n");
    let mut first = Playing::start(&desk, "play a.json");
    first.send("e7e5", "To move White");
    desk.feed("play a.json", "c7c5\n");
    assert_eq!(first.child.wait().unwrap().code(), Some(1));
    assert_eq!(["a.json", "chess.save.json"].map(|name| moves_in(&desk, name)), ["e2e4 c7c5", "e2e4 e7e5"]);
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_game() {
    for (signal, flag, name) in
        [("HUP", "--save a.json", "a.json"), ("TERM", "--save a.json", "a.json"), ("INT", "", "chess.save.json")]
    {
        let desk = Desk::new();
        let mut playing = Playing::start(&desk, &format!("play chess {flag}"));
        playing.send("e2e4", "To move Black");
        // `wait` would close it, and the end of input saves too.
        let _input = playing.child.stdin.take();
        crate::signal(&playing.child, signal);
        assert!(playing.child.wait().unwrap().code().unwrap() > 128);
        assert_eq!(moves_in(&desk, name), "e2e4");
    }
}

#[test]
fn a_resumed_game_has_its_bot_again_unless_a_flag_names_another() {
    let desk = Desk::new();
    desk.run("play gomoku --opponent greedy --side 2 --save a.json");
    let opponent_after = |flags: &str| {
        desk.run(&format!("play a.json {flags}"));
        let game = gridrules::Game::load(&gridrules::Save::from_json(&desk.read("a.json")).unwrap()).unwrap();
        game.opponent().map(|opponent| format!("{} {}", opponent.bot, opponent.side))
    };
    assert!(desk.feed("play a.json", "a1\n").out.contains("Black plays"));
    assert_eq!(opponent_after("").as_deref(), Some("greedy 1"));
    assert_eq!(opponent_after("--opponent random").as_deref(), Some("random 1"));
    assert_eq!(opponent_after("--side 1").as_deref(), Some("random 2"));
    assert_eq!(opponent_after("--opponent person"), None);
}
