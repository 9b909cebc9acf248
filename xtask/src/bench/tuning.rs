//! How near `tune --curve` brings a real campaign to a saw-tooth curve.

use super::playtests::{JUICY_MATCH, converted_juicy_match};
use super::{Run, gridrules, row};
use crate::shell::{root, target};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::time::Instant;

/// Each tooth falls from 90% to 25% in so many levels.
const TOOTH: usize = 10;

pub fn run() -> Result<()> {
    if !root().join(JUICY_MATCH).exists() {
        row("the Juicy Match levels along a curve", &format!("skipped: no {JUICY_MATCH}"), "");
        return Ok(());
    }
    let levels = target().join("juicy-tuned.jsonl");
    fs::copy(converted_juicy_match()?, &levels)?;
    let curve = target().join("juicy-curve.csv");
    let point =
        |at: usize| format!("juicy-tuned:{},{:.4}\n", at + 1, 0.9 - 0.65 * (at % TOOTH) as f64 / (TOOTH - 1) as f64);
    fs::write(&curve, format!("level,win_rate\n{}", (0..100).map(point).collect::<String>()))?;
    let before = play(&levels, &curve, 1)?;

    let start = Instant::now();
    // The exit status says only whether every target is met.
    let tuned = gridrules()
        .arg("tune")
        .arg(&levels)
        .arg("--curve")
        .arg(&curve)
        .args(["--write", "--json", "--threads", "2"])
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    let tunings = lines(&String::from_utf8(tuned.stdout)?)?;
    ensure!(tunings.len() == 100, "tune failed: {}", String::from_utf8_lossy(&tuned.stderr));

    let after = play(&levels, &curve, 4000)?;
    let off = |own: &Value| Some((own["win_rate"].as_f64()? - own["target_win_rate"].as_f64()?).abs());
    let offs: Vec<f64> = after.iter().map(off).collect::<Option<_>>().context("a figure is missing")?;
    let near = offs.iter().filter(|&&off| off <= 0.05).count();
    let result = format!("{near} of 100 within 5 points, in {seconds:.0} s on two threads");
    row("`tune --curve` on the Juicy Match levels, saw-tooth from 90% to 25%", &result, "≥ 95");

    let is_of_limit = |change: &Value| change["path"][0] == "end" || change["path"][0] == "medals";
    let changes_more = |tuning: &&Value| tuning["changes"].as_array().is_some_and(|all| !all.iter().all(is_of_limit));
    let (met, missed): (Vec<_>, Vec<_>) = tunings.iter().partition(|tuning| tuning["verdict"] == "reached");
    row(
        "of those, with more changed than the limit and the medals",
        &met.into_iter().filter(changes_more).count().to_string(),
        "",
    );
    let is_new = |(before, after): &(&Value, &Value)| {
        let known = before["warnings"].as_array().cloned().unwrap_or_default();
        after["warnings"].as_array().is_some_and(|all| all.iter().any(|warning| !known.contains(warning)))
    };
    row("with a new warning", &before.iter().zip(&after).filter(is_new).count().to_string(), "0");
    for tuning in missed {
        row(&format!("why {} is not tuned", tuning["level"]), tuning["message"].as_str().unwrap_or_default(), "");
    }
    Ok(())
}

/// On seeds that neither the search nor its check has used.
fn play(levels: &Path, curve: &Path, games: u64) -> Result<Vec<Value>> {
    let levels = levels.to_str().context("the target folder's name is not UTF-8")?;
    lines(&Run::of(Run::command(levels, "greedy", games, 2).args(["--seed", "1", "--curve"]).arg(curve))?.printed)
}

fn lines(printed: &str) -> Result<Vec<Value>> {
    Ok(printed.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
