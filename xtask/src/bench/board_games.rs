//! The two-player games: perft against Fairy-Stockfish, random Gomoku, and the strength of `strong`.

use super::fairy::Fairy;
use super::{Run, best_of, gridrules, row};
use crate::shell::{self, cargo, output};
use anyhow::{Result, ensure};
use std::time::Instant;

const XIANGQI_LEAVES: u64 = 133_312_995;

/// Millions of positions a second, timed from outside.
fn perft_rate(game: &str, depth: &str) -> Result<(u64, f64)> {
    let start = Instant::now();
    let leaves: u64 = output(gridrules().args(["perft", game, "--depth", depth]))?.trim().parse()?;
    Ok((leaves, leaves as f64 / start.elapsed().as_secs_f64() / 1e6))
}

fn peer_rate() -> Result<f64> {
    let start = Instant::now();
    let leaves = Fairy::start("xiangqi")?.ask("position startpos\ngo perft 5", "Nodes searched: ")?;
    ensure!(leaves == XIANGQI_LEAVES.to_string(), "the peer counted {leaves}");
    Ok(XIANGQI_LEAVES as f64 / start.elapsed().as_secs_f64() / 1e6)
}

pub fn run() -> Result<()> {
    let own_rate = || {
        let (leaves, rate) = perft_rate("xiangqi", "5")?;
        ensure!(leaves == XIANGQI_LEAVES, "perft counted {leaves}");
        Ok(rate)
    };
    let [ours, theirs] = best_of([&own_rate, &peer_rate])?;
    let result = format!("{ours:.0} million positions/s; Fairy-Stockfish {theirs:.1}; {:.1} times", ours / theirs);
    row("Xiangqi, perft 5", &result, "≥ 12");
    for game in ["chess", "jungle"] {
        let [rate] = best_of([&|| Ok(perft_rate(game, "6")?.1)])?;
        row(&format!("{game}, perft 6"), &format!("{rate:.0} million positions/s"), "");
    }
    shell::run(&mut cargo("bench --quiet -p gridrules --bench gomoku"))?;
    for game in ["xiangqi", "chess", "jungle", "gomoku"] {
        let run = Run::of(Run::command(game, "strong", 100, 2).args(["--opponent", "random"]))?;
        let result = format!("{} wins, in {:.0} s on two threads", run.total("wins")?, run.seconds);
        row(&format!("{game}, 100 games of `strong` against `random`"), &result, "≥ 98");
    }
    Ok(())
}
