//! Whether each bot beats the one below it on every level, and what ease does.

use super::playtests::{BOTS, CANDY, JUICY_MATCH, converted_juicy_match};
use super::{Run, row};
use crate::shell::root;
use anyhow::Result;
use serde_json::Value;

/// For each of `BOTS`.
const GAMES: [u64; 4] = [400, 400, 400, 40];
const EASED: [&str; 4] =
    ["match3/13-thin-ice", "match3/18-warehouse", "blast/07-chained-towers", "chain/05-drop-anchor"];

pub fn run() -> Result<()> {
    for game in ["match3", "blast", "chain", "link", "mechanics"] {
        compare(&format!("`levels/{game}`"), &format!("levels/{game}"))?;
    }
    if [CANDY, JUICY_MATCH].iter().all(|path| root().join(path).exists()) {
        compare("Candy", CANDY)?;
        compare("Juicy Match", &converted_juicy_match()?.to_string_lossy())?;
    } else {
        row("Candy and Juicy Match", &format!("skipped: no {CANDY} or {JUICY_MATCH}"), "");
    }
    for level in EASED {
        let mut command = Run::command(&format!("levels/{level}.json"), "casual", 1000, 2);
        let summaries = summaries(&Run::of(command.args(["--ease", "-100,-50,-20,0,20,50,100"]))?)?;
        let rates: Vec<String> = summaries.iter().map(|summary| percent(&summary["win_rate"])).collect();
        row(&format!("`casual` on `{level}`, by ease"), &rates.join(", "), "rising, by ≥ 30 points");
    }
    Ok(())
}

fn compare(title: &str, levels: &str) -> Result<()> {
    let mut rates = Vec::new();
    let mut by_bot = Vec::new();
    for (bot, games) in BOTS.into_iter().zip(GAMES) {
        let run = Run::new(levels, bot, games, 2)?;
        rates.push(percent(&run.mean("win_rate")?.into()));
        by_bot.push(summaries(&run)?);
    }
    let [random, greedy, strong] = [0, 2, 3].map(|bot| &by_bot[bot]);
    let never_won = strong.iter().filter(|summary| summary["winnable"] == true && summary["wins"] == 0);
    let result = format!(
        "{}; `greedy` below `random`: {}; `strong` below `greedy`: {}; `strong` never wins: {}",
        rates.join(", "),
        names(behind(greedy, random)),
        names(behind(strong, greedy)),
        names(never_won)
    );
    row(&format!("{title}: win rate of each bot"), &result, "none below");
    Ok(())
}

/// The levels on which the 95% interval of the `better` bot lies wholly below the other's.
fn behind<'a>(better: &'a [Value], worse: &'a [Value]) -> impl Iterator<Item = &'a Value> {
    let is_behind =
        |(better, worse): &(&Value, &Value)| better["win_rate_ci"][1].as_f64() < worse["win_rate_ci"][0].as_f64();
    better.iter().zip(worse).filter(is_behind).map(|(better, _)| better)
}

fn names<'a>(summaries: impl Iterator<Item = &'a Value>) -> String {
    let names: Vec<&str> = summaries.filter_map(|summary| summary["level"].as_str()).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

fn summaries(run: &Run) -> Result<Vec<Value>> {
    Ok(run.printed.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn percent(share: &Value) -> String {
    format!("{:.0}%", share.as_f64().unwrap_or(f64::NAN) * 100.0)
}
