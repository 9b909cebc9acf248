//! The graded bots: each against the one below, some against Fairy-Stockfish, and their speed in JavaScript.

use super::fairy::Fairy;
use super::hosts::{BUILDS, measure};
use super::server::{Server, request};
use super::{Run, row};
use crate::js;
use crate::shell::on_all_cores;
use anyhow::{Context, Result};
use serde_json::{Value, json};

const GAMES: [&str; 4] = ["xiangqi", "chess", "gomoku", "jungle"];
const LADDER_GAMES: u64 = 200;
/// `strong` is slow.
const GAMES_AGAINST_STRONG: u64 = 100;
const PEER_GAMES: u64 = 20;
const PEER_DEPTHS: [u32; 4] = [1, 3, 5, 7];

pub(super) fn ladder() -> Result<()> {
    let against = |bot: &str, other: &str, games, target| {
        let scores = GAMES.map(|game| Ok(format!("{game} {:.0}%", 100.0 * score(game, [bot, other], games)?)));
        let scores = scores.into_iter().collect::<Result<Vec<_>>>()?;
        row(&format!("`{bot}` against `{other}`"), &scores.join(", "), target);
        anyhow::Ok(())
    };
    against("skill-1", "random", LADDER_GAMES, "≥ 75%")?;
    for skill in 2..=10 {
        against(&format!("skill-{skill}"), &format!("skill-{}", skill - 1), LADDER_GAMES, "≥ 60%")?;
    }
    against("skill-10", "strong", GAMES_AGAINST_STRONG, "≥ 50%")
}

/// The first bot's share of the points, with each side in half of the games. A draw is half a point.
fn score(game: &str, [bot, other]: [&str; 2], games: u64) -> Result<f64> {
    let lead = |first, second, seed| {
        let run = Run::of(Run::command(game, first, games / 2, 2).args(["--opponent", second, "--seed", seed]))?;
        anyhow::Ok(run.total("wins")? - run.total("losses")?)
    };
    Ok(0.5 + (lead(bot, other, "11")? - lead(other, bot, "12")?) / (2 * games) as f64)
}

pub(super) fn beside_peer() -> Result<()> {
    for skill in 1..=10 {
        on_all_cores(&["xiangqi", "chess"], |game| {
            let scores =
                PEER_DEPTHS.map(|depth| Ok(format!("{:.0}%", 100.0 * score_against_peer(game, skill, depth)?)));
            let scores = scores.into_iter().collect::<Result<Vec<_>>>()?;
            row(&format!("{game}, `skill-{skill}` against depths {PEER_DEPTHS:?}"), &scores.join(", "), "");
            Ok(())
        })?;
    }
    Ok(())
}

fn score_against_peer(game: &str, skill: u32, depth: u32) -> Result<f64> {
    let mut server = Server::start()?;
    let mut call = |method, params: Value| server.ask(&request(method, params))?.result();
    let mut points = 0.0;
    for seed in 0..PEER_GAMES {
        let mut peer = Fairy::start(game)?;
        let own_side = 1 + seed % 2;
        let mut update = call("new", json!({"level": game, "seed": seed}))?;
        let id = update["id"].clone();
        let mut moves = Vec::new();
        while update["view"]["outcome"].is_null() {
            let mv = if update["view"]["turn"] == own_side {
                let found = call("search", json!({"id": id, "bot": format!("skill-{skill}")}))?;
                found["move"].as_str().context("no move")?.into()
            } else {
                peer.best_move(&moves, depth)?
            };
            update = call("play", json!({"id": id, "move": mv}))?;
            moves.push(mv);
        }
        points += match update["view"]["outcome"]["result"].as_str() {
            Some("draw") => 0.5,
            result => f64::from((result == Some("win")) == (own_side == 1)),
        };
    }
    Ok(points / PEER_GAMES as f64)
}

pub(super) fn speed() -> Result<()> {
    js::build()?;
    for game in GAMES {
        for (name, build) in BUILDS {
            let keys = ["median", "slowest", "slice", "slowSlice"];
            let [median, slowest, slice, slow_slice] = measure(&format!("{build} skill"), game, keys)?;
            let result = format!(
                "`skill-5` {median:.1} ms, at most {slowest:.0}; 20 nodes {slice:.2} ms, 1 in 20 over {slow_slice:.2}"
            );
            row(&format!("{game}, {name}"), &result, "≤ 200 ms");
        }
    }
    Ok(())
}
