//! Speed and memory of the release build of the command. `docs/performance.md` gives the method.

mod board_games;
mod bots;
mod fairy;
mod generating;
mod hosts;
mod limits;
mod match3;
mod playtests;
mod python;
mod release;
mod server;
mod skill;
mod tuning;

use crate::shell::{self, cargo, output, root, target};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::process::{Child, Command};
use std::time::Instant;

/// Other work on the machine only ever slows a run, so each figure is the best of this many.
const ROUNDS: usize = 5;

type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: &[Section] = &[
    ("match3", match3::run),
    ("link", link),
    ("others", others),
    ("board-games", board_games::run),
    ("skill", skill::ladder),
    ("skill-peer", skill::beside_peer),
    ("skill-speed", skill::speed),
    ("playtests", playtests::run),
    ("tuning", tuning::run),
    ("bots", bots::run),
    ("calibration", playtests::calibration),
    ("generate", generating::run),
    ("samegame", playtests::samegame),
    ("limits", limits::run),
    ("verify", limits::verify),
    ("javascript", hosts::run),
    ("python", python::run),
    ("last-release", release::speeds),
    ("builds", release::builds),
];

pub fn run(game: Option<&str>) -> Result<()> {
    let chosen: Vec<_> = SECTIONS.iter().filter(|(name, _)| game.is_none_or(|game| game == *name)).collect();
    let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
    ensure!(!chosen.is_empty(), "there is no such benchmark; use one of: {}", names.join(", "));
    shell::run(&mut cargo("build --release"))?;
    for (name, section) in chosen {
        println!("\n## {name}\n\n| Measure | Result | Target |\n|---|---|---|");
        section()?;
    }
    Ok(())
}

fn link() -> Result<()> {
    shell::run(&mut cargo("bench --quiet -p gridrules --bench link"))?;
    let level = |difficulty| format!(r#"{{"game": "link", "reshuffles": 0, "difficulty": "{difficulty}"}}"#);
    for bot in ["random", "greedy"] {
        let rate =
            |difficulty| Ok(format!("{:.0}%", Run::new(&level(difficulty), bot, 2000, 2)?.total("win_rate")? * 100.0));
        let rates = ["easy", "normal", "hard"].into_iter().map(rate).collect::<Result<Vec<_>>>()?;
        let target = if bot == "random" { "15 points apart" } else { "" };
        row(&format!("`{bot}` clears 18×8 with no reshuffle: easy, normal, hard"), &rates.join(", "), target);
    }
    let [rate] = best_of([&|| Run::new("link", "random", 1000, 1)?.moves_a_second()])?;
    row("18×8, random play, with its deals", &millions(rate), "");
    Ok(())
}

fn others() -> Result<()> {
    shell::run(&mut cargo("bench --quiet -p gridrules --bench bytes"))?;
    for (name, level, games) in [
        ("2048 on 5×5", r#"{"game": "2048", "rows": 5, "cols": 5}"#, 1000),
        ("merge `cats`", "merge", 2000),
        ("merge `town`", r#"{"game": "merge", "preset": "town"}"#, 5000),
        ("merge `drop`", r#"{"game": "merge", "preset": "drop"}"#, 10_000),
        ("columns", "columns", 40_000),
        ("blast `refill`", "blast", 10_000),
        ("blast `samegame`", r#"{"game": "blast", "preset": "samegame"}"#, 5000),
    ] {
        let [rate] = best_of([&|| Run::new(level, "random", games, 1)?.moves_a_second()])?;
        let score = |bot| Run::new(level, bot, 200, 2)?.total("mean_score");
        let scores = format!("`random` scores {:.0} and `greedy` {:.0}", score("random")?, score("greedy")?);
        row(&format!("{name}, random play"), &format!("{}; {scores}", millions(rate)), "");
    }
    Ok(())
}

fn row(measure: &str, result: &str, target: &str) {
    println!("| {measure} | {result} | {target} |");
}

fn gridrules() -> Command {
    let mut command = Command::new(target().join("release/gridrules"));
    command.current_dir(root());
    command
}

/// One run of `simulate`, timed from outside, so with the start of the process.
#[derive(Clone)]
struct Run {
    seconds: f64,
    printed: String,
}

impl Run {
    fn command(level: &str, bot: &str, games: u64, threads: u32) -> Command {
        let mut command = gridrules();
        command.args(["simulate", level, "--json", "--bot", bot]);
        command.args(["--games", &games.to_string(), "--threads", &threads.to_string()]);
        command
    }

    fn new(level: &str, bot: &str, games: u64, threads: u32) -> Result<Self> {
        Self::of(&mut Self::command(level, bot, games, threads))
    }

    fn of(command: &mut Command) -> Result<Self> {
        let start = Instant::now();
        let printed = output(command)?;
        Ok(Self { seconds: start.elapsed().as_secs_f64(), printed })
    }

    /// The sum of a figure over the levels.
    fn total(&self, key: &str) -> Result<f64> {
        let figure = |line| serde_json::from_str::<Value>(line)?[key].as_f64().context("a figure is missing");
        self.printed.lines().map(figure).sum()
    }

    fn mean(&self, key: &str) -> Result<f64> {
        Ok(self.total(key)? / self.printed.lines().count() as f64)
    }

    fn moves_a_second(&self) -> Result<f64> {
        Ok(self.total("moves_total")? / self.seconds)
    }
}

/// The highest result of each measurement. They take turns, so that all of them meet the same noise.
fn best_of<const N: usize>(measurements: [&dyn Fn() -> Result<f64>; N]) -> Result<[f64; N]> {
    let mut best = [0.0_f64; N];
    for _ in 0..ROUNDS {
        for (best, measure) in best.iter_mut().zip(measurements) {
            *best = best.max(measure()?);
        }
    }
    Ok(best)
}

fn peak_megabytes_of(child: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn millions(rate: f64) -> String {
    format!("{:.2} million moves/s", rate / 1e6)
}
