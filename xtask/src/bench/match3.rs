//! Match-3 against the yardstick, on two threads, on large boards, and its memory.

use super::{Run, best_of, millions, peak_megabytes_of, row};
use crate::shell::{self, output, root, target};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

const YARDSTICK: &str = "../shared/yardstick/match3.rs";

fn level(preset: &str, side: u32) -> String {
    json!({"game": "match3", "preset": preset, "rows": side, "cols": side, "kinds": 6, "end": {"moves": 100}})
        .to_string()
}

/// Builds the yardstick, and returns what measures its `bare`. It is not part of the project, so that may give 0.
pub fn yardstick() -> Result<impl Fn() -> Result<f64>> {
    let (source, program) = (root().join(YARDSTICK), target().join("yardstick"));
    let is_there = source.exists();
    if is_there {
        shell::run(Command::new("rustc").args(["-O", "-C", "codegen-units=1", "-o"]).arg(&program).arg(source))?;
    }
    Ok(move || {
        if !is_there {
            return Ok(0.0);
        }
        let printed: Value = serde_json::from_str(&output(&mut Command::new(&program))?)?;
        printed["bare"].as_f64().context("the yardstick printed no figure")
    })
}

pub fn run() -> Result<()> {
    speed()?;
    threads()?;
    for (side, games) in [(9, 10_000), (30, 200), (100, 20)] {
        let [waves_a_second] = best_of([&|| {
            let run = Run::new(&level("plain", side), "random", games, 1)?;
            Ok(run.total("waves_total")? / run.seconds)
        }])?;
        let (wave, cells) = (1e9 / waves_a_second, f64::from(side * side));
        row(&format!("a wave on {side}×{side}"), &format!("{wave:.0} ns, {:.1} ns a cell", wave / cells), "linear");
    }
    for games in [10_000, 1_000_000] {
        let peak = peak_megabytes(games)?.map_or("not measured: needs /proc".into(), |peak| format!("{peak:.1} MB"));
        row(&format!("peak memory of {games} games"), &peak, "< 50 MB");
    }
    Ok(())
}

fn speed() -> Result<()> {
    let bare = yardstick()?;
    let random = |level: &str, games| Run::new(level, "random", games, 1)?.moves_a_second();
    let preset = |name| random(&level(name, 9), 20_000);
    let [bare, plain, classic, royal, diamond, shipped, greedy] = best_of([
        &bare,
        &|| preset("plain"),
        &|| preset("classic"),
        &|| preset("royal"),
        &|| preset("diamond"),
        &|| random("levels/match3", 2000),
        &|| Run::new("levels/match3", "greedy", 200, 1)?.moves_a_second(),
    ])?;
    row("yardstick `bare`", &if bare > 0.0 { millions(bare) } else { format!("skipped: no {YARDSTICK}") }, "");
    for (name, rate, target) in [
        ("`plain`, random play", plain, "≥ 0.6"),
        ("`classic`, random play", classic, "≥ 0.3"),
        ("`royal`, random play", royal, ""),
        ("`diamond`, random play", diamond, ""),
        ("the shipped levels, random play", shipped, "≥ 0.12"),
        ("the shipped levels, greedy play", greedy, "≥ 0.05"),
    ] {
        let share = if bare > 0.0 { format!(", {:.3} of `bare`", rate / bare) } else { String::new() };
        row(name, &(millions(rate) + &share), target);
    }
    Ok(())
}

fn threads() -> Result<()> {
    let play = |threads| Run::new(&level("classic", 9), "random", 30_000, threads);
    ensure!(play(1)?.printed == play(2)?.printed, "one thread and two give different results");
    let [one, two] = best_of([&|| play(1)?.moves_a_second(), &|| play(2)?.moves_a_second()])?;
    row("two threads against one", &format!("{:.2} times, with identical results", two / one), "≥ 1.8");
    Ok(())
}

fn peak_megabytes(games: u64) -> Result<Option<f64>> {
    let mut child = Run::command("match3", "random", games, 2).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        peak = peak_megabytes_of(&child).or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    ensure!(child.wait()?.success(), "simulate failed");
    Ok(peak)
}
