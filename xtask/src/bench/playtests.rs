//! How fast levels are playtested, how strong the bots are, and how near `tune` and `calibrate` land.

use super::match3::yardstick;
use super::{Run, gridrules, row};
use crate::shell::{self, cargo, output, root, target};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

pub const JUICY_MATCH: &str = "../shared/data/match3/juicy-match-levels.xml";
pub const CANDY: &str = "../shared/data/match3/candy-levels.jsonl";
const SAMEGAME: &str = "../shared/data/blast/samegame-standard.jsonl";
pub const BOTS: [&str; 4] = ["random", "casual", "greedy", "strong"];

pub fn run() -> Result<()> {
    juicy_match()?;
    let classic = json!({"game": "match3", "rows": 8, "cols": 8, "kinds": 5, "end": {"moves": 20}}).to_string();
    let score = |bot| Run::new(&classic, bot, if bot == "strong" { 500 } else { 5000 }, 2)?.mean("mean_score");
    let scores = BOTS.into_iter().map(score).collect::<Result<Vec<_>>>()?;
    let [greedy, strong] = [scores[2] / scores[0], scores[3] / scores[2]].map(|ratio| (ratio - 1.0) * 100.0);
    let result = format!("{scores:.0?}: `greedy` {greedy:.0}% above `random`, `strong` {strong:.0}% above `greedy`");
    row("classic 8×8, 5 kinds, 20 moves: score of each bot", &result.replace(['[', ']'], ""), "20%, 10%");
    tuning()?;
    for (tile, target) in [(2048, "≥ 98"), (4096, "≥ 85")] {
        let level = json!({"game": "2048", "target": tile, "stop_at_target": true}).to_string();
        let run = Run::new(&level, "strong", 100, 2)?;
        let result = format!(
            "{:.0} of 100 games, at {:.2} ms a move",
            run.mean("win_rate")? * 100.0,
            2e3 / run.moves_a_second()?
        );
        row(&format!("2048: `strong` reaches {tile}"), &result, target);
    }
    Ok(())
}

pub fn converted_juicy_match() -> Result<PathBuf> {
    let path = target().join("juicy-match.jsonl");
    fs::write(&path, output(cargo("run --quiet -p gridrules --example juicy_match").arg(JUICY_MATCH))?)?;
    Ok(path)
}

pub fn calibration() -> Result<()> {
    if let Some(missing) = [CANDY, JUICY_MATCH].into_iter().find(|path| !root().join(path).exists()) {
        row("made-up players on real levels", &format!("skipped: no {missing}"), "");
        return Ok(());
    }
    let levels = [root().join(CANDY), converted_juicy_match()?];
    shell::run(cargo("bench --quiet -p gridrules --bench players --").args(levels))
}

fn juicy_match() -> Result<()> {
    if !root().join(JUICY_MATCH).exists() {
        row("the Juicy Match levels", &format!("skipped: no {JUICY_MATCH}"), "");
        return Ok(());
    }
    let path = converted_juicy_match()?;
    let path = path.to_str().context("the target folder's name is not UTF-8")?;
    let (bare, run) = (yardstick()?()?, Run::new(path, "greedy", 1000, 2)?);
    let rate = run.moves_a_second()?;
    let result =
        format!("{:.1} s on two threads; {:.2} million moves/s, {:.3} of `bare`", run.seconds, rate / 1e6, rate / bare);
    row("1,000 `greedy` games on each of the 100 Juicy Match levels", &result, "< 60 s");
    let strong = |level| Ok(Run::new(level, "strong", 100, 2)?.seconds);
    let mut seconds = fs::read_to_string(path)?.lines().skip(4).step_by(5).map(strong).collect::<Result<Vec<_>>>()?;
    seconds.sort_by(f64::total_cmp);
    let result = format!("median {:.1} s, slowest {:.1} s", seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    row("100 `strong` games on every fifth of them, on two threads", &result, "< 10 s");
    Ok(())
}

/// Each proposal is played on seeds that `tune` has not seen. Where it says that no limit will do, all limits near its own are.
fn tuning() -> Result<()> {
    let (mut misses, mut refused) = (Vec::new(), 0);
    for file in fs::read_dir(root().join("levels/match3"))? {
        let path = file?.path();
        let tuned = gridrules().arg("tune").arg(&path).args(["--win-rate", "0.4", "--json"]).output()?;
        let (tuning, level): (Value, Value) =
            (serde_json::from_slice(&tuned.stdout)?, serde_json::from_slice(&fs::read(&path)?)?);
        // A bot's move takes a second.
        let (key, step) = if tuning["time_ms"].is_u64() { ("time_ms", 1000) } else { ("moves", 1) };
        let limit = tuning[key].as_u64().context("tune proposed no limit")?;
        let miss = |limit: u64| {
            let mut level = level.clone();
            level["end"][key] = limit.into();
            Ok((Run::of(Run::command(&level.to_string(), "greedy", 4000, 2).args(["--seed", "1"]))?
                .mean("win_rate")?
                - 0.4)
                .abs())
        };
        if tuning["verdict"] == "reached" {
            misses.push(miss(limit)?);
        } else {
            let near = [limit.max(2 * step) - step, limit, limit + step];
            let nearest = near.into_iter().map(miss).collect::<Result<Vec<f64>>>()?.into_iter().fold(1.0, f64::min);
            ensure!(nearest > 0.035, "tune missed a limit for {}", path.display());
            refused += 1;
        }
    }
    let (count, worst) = (misses.len(), misses.into_iter().fold(0.0, f64::max) * 100.0);
    let result = format!("{count} tuned, {worst:.1} points off at worst; for {refused} it says that no limit will do");
    row("`tune` to 40% on the shipped match-3 levels", &result, "5 points");
    Ok(())
}

pub fn samegame() -> Result<()> {
    if !root().join(SAMEGAME).exists() {
        row("the standard SameGame boards", &format!("skipped: no {SAMEGAME}"), "");
        return Ok(());
    }
    let run = Run::of(gridrules().args(["solve", SAMEGAME, "--json"]))?;
    for (level, solution) in fs::read_to_string(root().join(SAMEGAME))?.lines().zip(run.printed.lines()) {
        let solution: Value = serde_json::from_str(solution)?;
        ensure!(replayed_score(level, &solution["moves"])? == solution["score"], "a solution does not replay");
    }
    let (total, cleared) = (run.total("score")?, run.printed.matches("\"solvable\"").count());
    let result = format!("{total} points, {cleared} boards cleared, {:.0} s a board; each replays", run.seconds / 20.0);
    row("`solve` on the 20 standard SameGame boards", &result, "≥ 78012");
    Ok(())
}

fn replayed_score(level: &str, moves: &Value) -> Result<Value> {
    let (typed, save) = (target().join("samegame-moves.txt"), target().join("samegame.save.json"));
    let moves: Vec<_> = moves.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    fs::write(&typed, moves.join("\n"))?;
    let played = gridrules().args(["play", level, "--save"]).arg(&save).stdin(fs::File::open(typed)?).output()?;
    ensure!(played.status.success(), "play failed");
    Ok(serde_json::from_slice::<Value>(&fs::read(save)?)?["score"].take())
}
