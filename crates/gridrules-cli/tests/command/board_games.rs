use crate::Desk;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn replies(game: &str, script: &str) -> Vec<String> {
    let ran = Desk::new().feed(&format!("engine {game}"), script);
    assert_eq!(ran.status, 0, "{}", ran.err);
    let is_telling =
        |line: &&str| !["id ", "option ", "info time", "info depth"].iter().any(|start| line.starts_with(start));
    ran.out.lines().filter(is_telling).map(String::from).collect()
}

#[test]
fn perft_prints_its_count_or_why_it_has_none() {
    assert_eq!(Desk::new().run("perft xiangqi --depth 3").out, "79666\n");
    assert_eq!(Desk::new().run("perft xiangqi --depth 1 --fen 3k5/9/9/9/9/9/9/9/9/4K4").out, "2\n");
    Desk::new().run("perft xiangqi --depth 1 --fen 9/9").fails_with(1, "fen");
    Desk::new().run("perft match3 --depth 1").fails_with(1, "perft");
}

#[test]
fn convert_reads_gbk_and_writes_nothing_for_a_bad_record() {
    let desk = Desk::new();
    desk.write("gbk.pgn", b"1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5 {\x1b[2J}\r\n").write("bad.pgn", "1. h2e2 h9h8");
    let converted = desk.run("convert gbk.pgn --to wxf --encoding gbk").out;
    assert!(converted.contains("1. C2=5") && !converted.contains('\x1b'), "{converted}");
    let refused = desk.run("convert bad.pgn --to wxf");
    refused.fails_with(1, "bad.pgn: game 1: move 1 of Black");
    assert_eq!(refused.out, "");
}

#[test]
fn convert_takes_chess_when_told_to() {
    let desk = Desk::new();
    desk.write("a.pgn", "1. e4 e5 2. Nf3 1-0\r\n");
    assert!(desk.run("convert a.pgn --game chess --to uci").out.ends_with("\n1. e2e4 e7e5 2. g1f3 1-0\n"));
    desk.run("convert a.pgn --to san").fails_with(1, "--game chess");
    desk.run("convert a.pgn --to iccs").fails_with(1, "--game chess");
    desk.run("convert a.pgn --game chess --to wxf").fails_with(1, "san or uci");
}

#[test]
fn two_people_play_through_a_pipe_in_any_notation() {
    let ran = Desk::new().feed("play xiangqi", "炮二平五\nH8+7\nb0d1\nresign\n");
    assert!(
        ran.out.contains("  7 | . c . . . . n c .\n") && ran.out.ends_with("Black wins: Red resigned.\n"),
        "{}",
        ran.out
    );
    assert!(ran.err.contains("leg is blocked"), "{}", ran.err);
}

#[test]
fn a_bot_answers_and_undo_takes_its_answer_back_too() {
    let desk = Desk::new();
    let ran = desk.feed("play chess --opponent greedy --save game.json", "e2e4\nd2d4\nundo\n");
    assert_eq!(ran.out.matches("Black plays").count(), 2);
    assert_eq!(desk.feed("play game.json", "").out.lines().last(), Some("To move White"));
    assert!(desk.feed("play gomoku --side 2", "").out.contains("Black plays h8"));
    desk.run("play 2048 --opponent strong").fails_with(1, "one-player");
    desk.run("simulate 2048 --opponent random").fails_with(1, "second player");
}

#[test]
fn uci_finds_a_mate_and_gives_no_move_for_a_refused_position() {
    let script = "uci\nisready\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3\nposition startpos moves e2e5\ngo\n";
    let said = replies("chess", script);
    assert_eq!(said[..3], ["uciok", "readyok", "bestmove d8h4"]);
    assert!(said[3].starts_with("info string error: ply 1") && said[4] == "bestmove 0000", "{said:?}");
    assert_eq!(replies("chess", "go infinite searchmoves a2a3\nisready\nstop\n"), ["readyok", "bestmove a2a3"]);
}

#[test]
fn ucci_keeps_to_its_banned_moves() {
    let position = "position fen 3k5/9/9/9/9/9/9/9/9/4K4 w";
    let script = format!("ucci\n{position}\nbanmoves e0e1\ngo time 1\nbanmoves e0e1 e0f0\ngo depth 2\nquit\n");
    assert_eq!(replies("xiangqi", &script), ["ucciok", "bestmove e0f0", "nobestmove", "bye"]);
}

#[test]
fn gomocup_completes_a_five_and_refuses_what_it_cannot_do() {
    let stones = "1,2,1\r\n2,2,1\r\n3,2,1\r\n4,2,1\r\n0,2,2\r\n9,9,2\r\n9,7,2\r\n7,7,2\r\n";
    let script = format!(
        "BEGIN\r\nSTART 999\r\nRECTSTART 20,10\r\nINFO rule 1\r\nBOARD\r\n{stones}DONE\r\nTAKEBACK 5,2\r\nTURN 1,2\r\nDANCE\r\nEND\r\nABOUT\r\n"
    );
    let said = replies("gomoku", &script);
    assert!(said[..2].iter().all(|line| line.starts_with("ERROR ")), "{said:?}");
    assert_eq!(said[2..], ["OK", "5,2", "OK", "ERROR 1,2 is taken", "UNKNOWN command"]);
}

#[test]
fn a_claim_an_agreement_and_a_resignation_end_games_that_verify() {
    let knights = "g1f3\ng8f6\nf3g1\nf6g8\n".repeat(2);
    for (script, prompt, ending) in [
        (format!("claim\n{knights}claim\n"), "White may ask for a ruling: type claim", "Draw: repetition.\n"),
        ("offer\ne2e4\naccept\n".into(), "White offers a draw: type accept", "Draw: both sides agreed.\n"),
        ("e2e4\nresign 2\n".into(), "offer, claim, resign", "White wins: Black resigned.\n"),
    ] {
        let desk = Desk::new();
        desk.write("level.json", r#"{"game": "chess", "repetition": "claim"}"#);
        let ran = desk.feed("play level.json --seed 1 --save game.json", &script);
        assert!(ran.out.contains(prompt) && ran.out.contains(ending), "{}", ran.out);
        assert_eq!(ran.err.contains("has not occurred three times"), script.starts_with("claim"), "{}", ran.err);
        assert_eq!(desk.run("verify game.json --level level.json --seed 1").status, 0);
    }
}

#[test]
fn a_bot_answers_an_offer_itself() {
    let desk = Desk::new();
    desk.write("ahead.json", r#"{"game": "chess", "fen": "7k/8/8/8/8/8/P7/KR6 w"}"#);
    let ran = desk.feed("play ahead.json --opponent greedy", "resign 2\noffer\naccept 2\na2a3\n");
    assert_eq!(ran.err.matches("the bot speaks for itself").count(), 2, "{}", ran.err);
    assert!(ran.out.contains("Black accepts the draw") && ran.out.contains("both sides agreed"), "{}", ran.out);
}

#[test]
fn an_endless_search_tells_of_each_depth_before_it_is_stopped() {
    let desk = Desk::new();
    let mut child = desk.command("engine chess").stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "go infinite").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    for depth in 1..=3 {
        let told = lines.find(|line| !line.starts_with("info time")).unwrap();
        assert!(told.starts_with(&format!("info depth {depth} score cp ")), "{told}");
    }
    writeln!(input, "stop").unwrap();
    drop(input);
    assert!(lines.last().unwrap().starts_with("bestmove "));
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_command_that_waits_for_a_reply_gets_one() {
    assert_eq!(replies("xiangqi", "ucci\nstop\n"), ["ucciok", "nobestmove"]);
    let said = replies("gomoku", "SWAP2BOARD\n7,7\n8,7\n9,9\nDONE\nSTART 20\n");
    assert!(said[0].starts_with("UNKNOWN ") && said[1..] == ["OK"], "{said:?}");
}

#[cfg(unix)]
#[test]
fn under_an_engines_name_it_needs_no_arguments() {
    for (name, script, reply) in [
        ("pbrain-gridrules64.exe", "START 15\r\nBEGIN\r\nEND\r\n", "OK\n7,7\n"),
        ("gridrules-engine", "ucci\ngo depth 1 searchmoves h2e2\n", "bestmove h2e2\n"),
        ("gridrules-engine", "uci\ngo depth 1 searchmoves e2e4\n", "bestmove e2e4\n"),
        ("Gridrules_Xiangqi", "uci\ngo depth 1 searchmoves h2e2\n", "bestmove h2e2\n"),
    ] {
        let desk = Desk::new();
        desk.write("script", script);
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_gridrules"), desk.path(name)).unwrap();
        let script = std::fs::File::open(desk.path("script")).unwrap();
        let output = std::process::Command::new(desk.path(name)).stdin(script).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && said.ends_with(reply), "{name}: {said}");
    }
}
