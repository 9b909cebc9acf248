//! How soon input past a limit is refused, and how the cost grows below the limits. It needs Linux.

mod heavy;

use super::server::{Cost, Server, request};
use super::{ROUNDS, Run, best_of, row};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

fn once(line: &str) -> Result<Cost> {
    Server::start()?.ask(line)
}

fn best(line: &str) -> Result<Cost> {
    let costs = (0..ROUNDS).map(|_| once(line)).collect::<Result<Vec<_>>>()?;
    costs.into_iter().min_by(|a, b| a.ms.total_cmp(&b.ms)).context("there are rounds")
}

fn save_of(level: Value, bot: &str, moves: u32) -> Result<Value> {
    let params = json!({"level": level, "bot": bot, "number": 0, "max_moves": moves, "think_ms": 0});
    once(&request("simulated_game", params))?.result()
}

fn endless(side: u32, kinds: u32) -> Value {
    json!({"game": "match3", "rows": side, "cols": side, "kinds": kinds, "end": {}})
}

pub(super) fn run() -> Result<()> {
    refusals()?;
    heavy::run()?;
    boards()?;
    let large = verified_large()?;
    row(
        "`verify` of a true game of 30 moves on 128×128",
        &format!("{:.0} ms and {:.0} MB", large.ms, large.megabytes),
        "",
    );
    let named = |length| request("check_level", json!({"level": {"game": "match3", "name": "x".repeat(length)}}));
    growth("a level of 1 and 10 MB", [named(1_000_000), named(10_000_000)])
}

/// A whole request, from its text to its reply, beside silent random play of the same level.
pub(super) fn verify() -> Result<()> {
    let level = endless(9, 6);
    let silent = || Run::of(Run::command(&level.to_string(), "random", 1000, 1).args(["--max-moves", "1000"]));
    for moves in [30, 1000, 10_000] {
        let mut save = save_of(level.clone(), "random", moves)?;
        save["snapshot"].take();
        let expect = json!({"level": level, "seed": save["seed"]});
        let line = request("verify", json!({"save": save, "expect": expect}));
        let verified = || {
            let mut server = Server::start()?;
            ensure!(server.ask(&line)?.result()?["verdict"] == "valid", "the save is not valid");
            Ok(f64::from(moves) * 1e3 / server.ask(&line)?.ms)
        };
        let [played, verified] = best_of([&|| silent()?.moves_a_second(), &verified])?;
        let result =
            format!("{:.2} ms; {:.1} silent moves a move", f64::from(moves) * 1e3 / verified, played / verified);
        row(&format!("`verify` of {moves} moves"), &result, if moves < 1000 { "" } else { "≤ 8" });
    }
    Ok(())
}

fn verified_large() -> Result<Cost> {
    let cost = best(&request("verify", json!({"save": save_of(endless(128, 6), "random", 30)?})))?;
    ensure!(cost.result()?["verdict"] == "consistent", "{:.200}", cost.reply);
    Ok(cost)
}

fn refusals() -> Result<()> {
    let list = |item: &str, count: usize| format!("[{}]", vec![item; count].join(","));
    let board = |board: String| request("find_matches", format!(r#"{{"board": {board}}}"#));
    let kinds: Vec<Vec<u32>> = (0..128).map(|row| (1..=128).map(|col| row * 128 + col).collect()).collect();
    let mut long = save_of(endless(9, 6), "random", 1)?;
    long["record"] = vec![json!({"at": 0, "do": "hint"}); 200_001].into();
    let malformed = [
        board(list(&list("1", 900), 900)),
        board(json!(kinds).to_string()),
        board(format!("[\"{}\"]", "1 ".repeat(8_000_000))),
        board(format!("[\"{}\"]", "1".repeat(100 << 20))),
        board("[".repeat(8_000_000)),
        board(list("0", 8_000_000)),
        board(list(r#"{"":0}"#, 2_000_000)),
        list("0", 900_000),
        request("new", json!({"level": endless(1_000_000, 6)})),
        request("simulate", json!({"level": "match3", "games": 1_u64 << 50})),
        request("verify", json!({"save": long})),
    ];
    slowest("input past each limit", &malformed)?;
    let verified = |level, moves| anyhow::Ok(request("verify", json!({"save": save_of(level, "random", moves)?})));
    slowest("a true 90×90 save past the limit on work", &[verified(endless(90, 6), 600)?])
}

fn slowest(what: &str, lines: &[String]) -> Result<()> {
    let (mut ms, mut megabytes) = (0.0_f64, 0.0_f64);
    for line in lines {
        let cost = best(line)?;
        ensure!(cost.is_past_limit(), "{line:.200} got {:.200}", cost.reply);
        (ms, megabytes) = (ms.max(cost.ms), megabytes.max(cost.megabytes));
    }
    let result = format!("{ms:.0} ms and {megabytes:.0} MB at worst");
    row(&format!("refusing {what}"), &result, "1 s, 1 GiB");
    Ok(())
}

fn boards() -> Result<()> {
    for (game, [usual, large]) in [
        ("match3", [(9, 9), (90, 90)]),
        ("blast", [(9, 9), (90, 90)]),
        ("columns", [(12, 6), (120, 60)]),
        ("link", [(8, 12), (80, 120)]),
        ("2048", [(5, 5), (50, 50)]),
        ("merge", [(10, 10), (100, 100)]),
        ("gomoku", [(12, 12), (120, 120)]),
    ] {
        let opened = |(rows, cols)| request("new", json!({"level": {"game": game, "rows": rows, "cols": cols}}));
        let sizes = format!("{}×{} and {}×{}", usual.0, usual.1, large.0, large.1);
        growth(&format!("`new` of {game}, {sizes}"), [usual, large].map(opened))?;
    }
    Ok(())
}

fn growth(what: &str, lines: [String; 2]) -> Result<()> {
    let (small, large) = (best(&lines[0])?, best(&lines[1])?);
    ensure!(small.is_answer() && large.is_answer(), "{what}: {:.200}", large.reply);
    let time = format!("{:.2} and {:.1} ms, {:.0} times", small.ms, large.ms, large.ms / small.ms);
    row(what, &format!("{time}; {:.0} and {:.0} MB", small.megabytes, large.megabytes), "as the job");
    Ok(())
}
