use crate::{Desk, in_project};
use serde_json::{Value, json};
use std::fs;

fn request(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

#[test]
fn the_golden_transcripts_hold() {
    let paths = fs::read_dir(in_project("golden")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| !path.ends_with("playtests.txt")) {
        let transcript = fs::read_to_string(&path).unwrap();
        let lines = |mark| transcript.lines().filter_map(move |line| line.strip_prefix(mark)).collect::<Vec<_>>();
        assert_eq!(Desk::new().feed("rpc", lines("> ").join("\n")).out.replace('\n', ""), lines("< ").concat());
    }
}

#[test]
fn after_any_error_the_games_go_on_unchanged() {
    let bad = [
        ("{\"jsonrpc\": ".into(), "parse"),
        ("[]".into(), "invalid_request"),
        ("[".repeat(5000), "limit"),
        (format!("\"{}\"", "a".repeat(17 << 20)), "limit"),
        (request("paly", json!({})), "unknown_method"),
        (request("play", json!({"id": 1})), "invalid_params"),
        (request("play", json!({"id": 2, "move": "0,0-0,1"})), "unknown_id"),
        (request("play", json!({"id": 1, "move": "0,0-2,2"})), "illegal_move"),
        (request("undo", json!({"id": 1})), "nothing_to_undo"),
        (request("tick", json!({"id": 1, "ms": -1})), "invalid_params"),
        (request("new", json!({"level": {"game": "match3", "kinds": 1}})), "invalid_level"),
        (request("load", json!({"save": {"format": 1}})), "invalid_save"),
        (request("find_matches", json!({"board": [[1, 2], [1]]})), "invalid_board"),
    ];
    let save = request("save", json!({"id": 1}));
    let mut lines = vec![request("new", json!({"level": "match3", "seed": 3})), save.clone()];
    lines.extend(bad.iter().map(|(line, _)| line.clone()).chain([save]));
    let replies = Desk::new().feed("rpc", lines.join("\n")).json();
    let kinds: Vec<_> = replies.iter().filter_map(|reply| reply["error"]["data"]["kind"].as_str()).collect();
    assert_eq!(kinds, bad.map(|(_, kind)| kind));
    assert_eq!(replies.last(), replies.get(1));
}

#[test]
fn a_board_keeps_its_own_number_for_empty() {
    let settle = request("settle", json!({"board": [[0, "#"], [-1, 0]], "empty": -1}));
    assert_eq!(Desk::new().feed("rpc", settle).json()[0]["result"]["board"], json!([[-1, "#"], [0, 0]]));
}
