//! The protocols. Work that is long because it was asked for is cut short, so that a timeout means a bug.

use crate::engine;
use crate::readers::is_small;
use gridrules::{Engine, Level};
use serde_json::Value;
use std::sync::mpsc;

/// A JSON-RPC request on each line.
pub fn calls(input: &[u8]) {
    let mut engine = Engine::default();
    for line in input.split(|&byte| byte == b'\n') {
        let reply = match serde_json::from_slice(line) {
            Ok(request) => engine.call(thrifty(request).to_string()),
            Err(_) => engine.call(line),
        };
        if let Some(reply) = reply {
            assert!(!reply.contains('\n'));
            serde_json::from_str::<Value>(&reply).expect("a reply is JSON");
        }
    }
}

fn thrifty(mut request: Value) -> Value {
    if let Value::Array(batch) = request {
        return batch.into_iter().map(thrifty).collect();
    }
    let limits: &[(&str, u64)] = match request["method"].as_str() {
        Some("simulate" | "tune" | "rank_seeds" | "calibrate") => &[("games", 2), ("max_moves", 3)],
        Some("simulated_game") => &[("max_moves", 3)],
        Some("solve") => &[("budget", 20)],
        Some("risks") => &[("playouts", 1)],
        _ => &[],
    };
    if let Some(params) = request.get_mut("params").and_then(Value::as_object_mut) {
        params.extend(limits.iter().map(|&(key, most)| (key.into(), most.into())));
        params.retain(|key, value| key != "level" && key != "template" || is_small(value));
        // A campaign is planned, and none of its levels is made.
        if params.contains_key("win_rates") {
            params.insert("indexes".into(), Value::Array(Vec::new()));
        }
    }
    request
}

/// A game, and then the lines of UCI, UCCI or Gomocup.
pub fn protocols(input: &[u8]) {
    let (text, (sender, lines)) = (String::from_utf8_lossy(input), mpsc::channel());
    let (game, rest) = text.split_once('\n').unwrap_or_default();
    let Ok(level) = Level::named(game) else { return };
    let hurried = rest.lines().filter(|line| !line.to_uppercase().contains("TIMEOUT_TURN"));
    for line in ["INFO timeout_turn 0"].into_iter().chain(hurried) {
        let words = line.split_whitespace().map(|word| if word == "go" { "go nodes 20" } else { word });
        sender.send(words.collect::<Vec<_>>().join(" ")).unwrap();
    }
    drop(sender);
    drop(engine::serve(&level, lines));
}
