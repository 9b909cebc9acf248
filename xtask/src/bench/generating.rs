//! How fast `generate` makes a campaign, and how near its levels are to their targets.

use super::{Run, gridrules, row};
use crate::shell::target;
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::Path;

/// The check inside `generate` has the seed 0.
const FRESH_SEED: &str = "1";
const FRESH_GAMES: u64 = 2000;

/// Ten teeth, each from 90% down to 25%.
fn saw_tooth(level: usize) -> f64 {
    0.9 - 0.65 * (level % 10) as f64 / 9.0
}

pub fn run() -> Result<()> {
    for game in ["match3", "blast", "chain", "link"] {
        let folder = target().join("generated").join(game);
        let ten = generate(game, 10, &folder)?;
        let hundred = generate(game, 100, &folder)?;
        row(&format!("{game}: 10 levels along a curve, on two threads"), &ten, "< 40 s");
        row(&format!("{game}: 100 levels along a curve, on two threads"), &hundred, "< 600 s");
        row(&format!("{game}: those 100 on fresh seeds"), &check(&folder)?, "95 within 5; 15 to 40; none");
    }
    Ok(())
}

/// Gives the time that it took.
fn generate(game: &str, count: usize, folder: &Path) -> Result<String> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let curve = target().join("saw-tooth.csv");
    let rows: String = (0..count).map(|level| format!("{:03},{}\n", level + 1, saw_tooth(level))).collect();
    fs::write(&curve, format!("level,win_rate\n{rows}"))?;
    let mut command = gridrules();
    command.args(["generate", game, "--threads", "2", "--curve"]).arg(&curve).arg("--out").arg(folder);
    let cpu_before = cpu_seconds_of_children();
    let start = std::time::Instant::now();
    // A level that misses its target makes the command fail, and is counted below.
    command.output()?;
    let cpu = cpu_seconds_of_children().zip(cpu_before).map(|(after, before)| after - before);
    let cpu = cpu.map_or(String::new(), |seconds| format!("; {seconds:.1} s of CPU"));
    Ok(format!("{:.1} s{cpu}", start.elapsed().as_secs_f64()))
}

/// Linux counts it in hundredths of a second.
fn cpu_seconds_of_children() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit(')').next()?.split_whitespace().skip(13).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

fn check(folder: &Path) -> Result<String> {
    let folder = folder.to_str().context("the target folder's name is not UTF-8")?;
    let run = Run::of(Run::command(folder, "greedy", FRESH_GAMES, 2).args(["--seed", FRESH_SEED]))?;
    let mut misses = Vec::new();
    let mut lengths = Vec::new();
    let mut warned = 0;
    for line in run.printed.lines() {
        let summary: Value = serde_json::from_str(line)?;
        let number: usize = summary["level"].as_str().context("a level has no name")?.parse()?;
        let win_rate = summary["win_rate"].as_f64().context("a figure is missing")?;
        misses.push((win_rate - saw_tooth(number - 1)).abs() * 100.0);
        // A win in link takes a move for each pair.
        lengths.extend(summary["move_limit"].as_u64().or(summary["win_moves"]["max"].as_u64()));
        warned += usize::from(summary["warnings"] != serde_json::json!([]));
    }
    let within = misses.iter().filter(|&&miss| miss <= 5.0).count();
    let mean = misses.iter().sum::<f64>() / misses.len() as f64;
    let worst = misses.iter().copied().fold(0.0, f64::max);
    let (fewest, most) = lengths.iter().min().zip(lengths.iter().max()).context("no level was made")?;
    Ok(format!(
        "{within} within 5 points, {mean:.1} off on average and {worst:.1} at worst; {fewest} to {most} moves; \
         {warned} with a warning"
    ))
}
