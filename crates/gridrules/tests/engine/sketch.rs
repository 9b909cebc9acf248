//! What an editor is told of a level's text.

use gridrules::Engine;
use gridrules_testing::in_project;
use serde_json::{Value, json};
use std::fs;

fn ask(method: &str, params: Value) -> Value {
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    serde_json::from_str(&Engine::default().call(request.to_string()).unwrap()).unwrap()
}

fn sketch(level: Value) -> Value {
    let mut reply = ask("sketch_level", json!({"text": level.to_string()}));
    assert!(reply["error"].is_null(), "{reply}");
    reply["result"].take()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn palette(sketch: &Value) -> Vec<&str> {
    items(&sketch["board"]["palette"]).map(|entry| entry["word"].as_str().unwrap()).collect()
}

#[test]
fn a_shipped_level_is_sketched_as_it_is_dealt() {
    let folders = ["match3", "blast", "chain", "link", "mechanics"].map(|game| in_project(&format!("levels/{game}")));
    for file in folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()) {
        let level: Value = serde_json::from_str(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        let view = ask("new", json!({"level": level}))["result"]["view"].take();
        let sketch = sketch(level.clone());
        let board = &sketch["board"];
        let name = &level["name"];
        assert_eq!(sketch["level"], gridrules::Level::undealt(&level).unwrap().to_value(), "{name}");
        assert_eq!(board["unreadable"], json!([]), "{name}");
        assert_eq!(board["window"], view["window"], "{name}");
        let walls = items(&view["board"]).flat_map(items).filter(|&tile| tile == "#");
        assert_eq!(walls.count(), items(&board["walls"]).count(), "{name}");
        // A rule may change the board as it is dealt.
        if level.to_string().contains("\"start\"") {
            continue;
        }
        for layer in items(&view["layers"]).filter(|layer| layer["closed"].is_null()) {
            assert!(items(&board["layers"]).any(|own| own == layer), "{name}: {layer}");
        }
        for piece in items(&view["pieces"]).filter(|piece| piece["element"].is_string() && piece["kind"] == 0) {
            let is_same = |own: &Value| ["element", "hp", "size"].iter().all(|key| own["piece"][key] == piece[key]);
            assert!(items(&board["pieces"]).any(is_same), "{name}: {piece}");
        }
    }
}

#[test]
fn every_way_to_write_a_level_gives_one_picture() {
    let plain = sketch(json!({"game": "match3", "board": ["1 . crate:2", "# ? 2+row"]}));
    let loud = sketch(json!({"GAME": "Match3", "Legend": {"C": "Crate:2"}, "Board": ["1.0,,c", "＃； ?； 2+ROW"]}));
    for key in ["pieces", "walls", "unreadable"] {
        assert_eq!(loud["board"][key], plain["board"][key]);
    }
    assert_eq!(loud["board"]["grids"][0]["words"], json!([["1", ".", "c"], ["#", "?", "2+ROW"]]));
    assert_eq!(loud["written"]["legend"], json!({"C": "Crate:2"}));
}

#[test]
fn a_level_with_errors_keeps_all_that_can_be_read() {
    let sketch = sketch(json!({
        "game": "blast", "preset": "nothing", "colls": 3, "rows": 9, "kinds": 3, "end": {"moves": "x", "time_ms": 9000},
        "elements": {"good": {"hp": 2}, "bad": {"hp": "x"}, "worse": {"hp": 0}},
        "board": ["good bad ?", "? ?", 7], "ground": ["jelly crate . ."],
        "portals": [{"from": 1}, {"from": [0, 0], "to": [8, 8]}],
    }));
    let board = &sketch["board"];
    assert_eq!([&board["rows"], &board["cols"], &sketch["level"]["kinds"]], [3, 3, 3]);
    assert_eq!(sketch["level"]["end"]["time_ms"], 9000);
    assert_eq!(board["pieces"][0]["piece"]["hp"], 2);
    assert_eq!(board["unreadable"], json!([[0, 1]]));
    assert_eq!(board["grids"][0]["words"], json!([["good", "bad", "?"], ["?", "?"], []]));
    assert_eq!(board["parts"], json!([{"path": ["portals", 1], "cells": [[0, 0], [8, 8]], "least": 2}]));
}

#[test]
fn a_stage_says_where_it_lies() {
    let sketch = sketch(json!({"game": "chain", "stages": [{"board": ["? ? ? ?", "? ? ? ?"]}, {"board": ["1 2"]}]}));
    let expected = json!({
        "name": "board", "path": ["stages", 1, "board"], "origin": [2, 1], "rows": 1, "cols": 2, "blank": "?",
        "words": [["1", "2"]],
    });
    assert_eq!(sketch["board"]["grids"][3], expected);
}

#[test]
fn the_palette_has_every_shared_element_and_the_kinds_as_written() {
    let mut elements: serde_json::Map<_, _> = (0..100).map(|at| (format!("box{at}"), json!({"like": "keg"}))).collect();
    elements.insert("keg".into(), json!({"like": "stone", "hp": 4}));
    let text = json!({"game": "match3", "include": "shared.json", "elements": {"keg": {"hp": 2}}}).to_string();
    let files = json!({"shared.json": json!({"elements": elements}).to_string()});
    let whole = ask("sketch_level", json!({"text": text, "files": files}))["result"].take();
    assert_eq!(palette(&whole).iter().filter(|word| word.starts_with("box")).count(), 100);
    let keg = items(&whole["board"]["palette"]).find(|entry| entry["word"] == "keg").unwrap();
    assert_eq!(keg["piece"]["hp"], 2);
    assert!(ask("check_level", json!({"level": whole["written"]}))["error"].is_null());

    let alone = ask("sketch_level", json!({"text": text}))["result"].take();
    assert_eq!(alone["written"]["include"], "shared.json");
    assert_eq!(palette(&sketch(json!({"game": "link", "kinds": 3, "empty": -1}))), ["#", ".", "?", "0", "1", "2"]);
}

#[test]
fn what_has_no_board_to_paint_is_refused() {
    let tall = json!({"game": "link", "board": vec!["? ?"; 129]}).to_string();
    for (text, why) in [
        (r#"{"game": "chess"}"#, "match3, blast, chain and link"),
        (r#"{"game": "match4"}"#, "did you mean"),
        (r#"{"elements": {}}"#, "shared file"),
        (r#"{"game": "link", "rows": 5, "rows": 9}"#, "twice"),
        (&tall, "limit"),
    ] {
        let reply = ask("sketch_level", json!({"text": text}));
        assert!(reply["error"]["message"].as_str().is_some_and(|message| message.contains(why)), "{reply}");
    }
}
