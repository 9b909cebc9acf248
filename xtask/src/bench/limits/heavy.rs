//! Levels inside the limits on input that ask for much work. Each request must be answered or refused in time.

use super::{Server, request, row};
use anyhow::{Result, ensure};
use serde_json::{Value, json};

const SIDES: [usize; 4] = [16, 32, 64, 128];

type Shape = (&'static str, fn(usize) -> Value);

const SHAPES: &[Shape] = &[
    ("match-3 whose cascades never end", |side| {
        let max_waves = ((1 << 20) / side / side).min(1000);
        json!({"game": "match3", "kinds": 3, "max_waves": max_waves, "goals": [{"collect": 1, "count": 2_000_000_000}]})
    }),
    (
        "match-3 with one spawner",
        |side| json!({"game": "match3", "top_spawners": false, "spawners": [{"cells": [[0, side / 2]]}]}),
    ),
    ("match-3 with one lane through portals", |side| {
        let portals: Vec<_> = (1..side).map(|col| json!({"from": [side - 1, col - 1], "to": [0, col]})).collect();
        json!({"game": "match3", "portals": portals})
    }),
    ("match-3 with staggered walls", |side| {
        let is_wall = |row: usize, col: usize| row > 0 && row.is_multiple_of(2) && (col + row / 2).is_multiple_of(2);
        json!({"game": "match3", "board": grid(side, |row, col| if is_wall(row, col) { "#" } else { "?" })})
    }),
    ("link", |_| json!({"game": "link"})),
    ("link with one kind and any turns", |_| json!({"game": "link", "kinds": 1, "turns": 1000})),
    (
        "link where every tile sees every other",
        |side| json!({"game": "link", "turns": 50, "board": grid(side, |row, _| if row % 2 == 0 { "1" } else { "." })}),
    ),
];

fn grid(side: usize, word: impl Fn(usize, usize) -> &'static str) -> Vec<Vec<&'static str>> {
    (0..side).map(|row| (0..side).map(|col| word(row, col)).collect()).collect()
}

pub(super) fn run() -> Result<()> {
    for (name, shape) in SHAPES {
        let mut worst = Worst::default();
        for side in SIDES {
            let mut level = shape(side);
            level["rows"] = side.into();
            level["cols"] = side.into();
            visit(&level, &mut worst)?;
        }
        let result = format!("{:.0} ms, for `{}`, and {:.0} MB", worst.ms, worst.method, worst.megabytes);
        row(&format!("the slowest request on {name}"), &result, "2 s, 1 GiB");
    }
    Ok(())
}

#[derive(Default)]
struct Worst {
    ms: f64,
    method: &'static str,
    megabytes: f64,
}

/// Makes every kind of request about a level in one process, which must live through them all.
fn visit(level: &Value, worst: &mut Worst) -> Result<()> {
    let mut server = Server::start()?;
    let mut ask = |method: &'static str, params: Value| {
        let cost = server.ask(&request(method, params))?;
        ensure!(cost.is_answer() || cost.is_past_limit(), "{method}: {:.200}", cost.reply);
        if cost.ms > worst.ms {
            worst.ms = cost.ms;
            worst.method = method;
        }
        worst.megabytes = worst.megabytes.max(cost.megabytes);
        Ok(cost)
    };
    ask("check_level", json!({"level": level}))?;
    let opened = ask("new", json!({"level": level}))?;
    if !opened.is_answer() {
        return Ok(());
    }
    if level["game"] == "link" {
        ask("find_pairs", json!({"board": opened.result()?["view"]["board"], "turns": level["turns"]}))?;
        ask("risks", json!({"id": 1}))?;
    }
    ask("moves", json!({"id": 1}))?;
    ask("hint", json!({"id": 1, "bot": "strong"}))?;
    let hint = ask("hint", json!({"id": 1}))?.result()?;
    ask("play", json!({"id": 1, "move": hint["move"]}))?;
    let save = ask("save", json!({"id": 1}))?.result()?;
    ask("verify", json!({"save": save}))?;
    ask("load", json!({"save": save})).map(drop)
}
