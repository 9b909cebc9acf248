//! Size, speed and memory of the npm package. `docs/performance.md` gives the method.

use super::{Run, best_of, millions, row};
use crate::js;
use crate::selection::GAMES;
use crate::shell::output;
use crate::tools::node;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::Path;

/// Each with its name, and its words for [`measure`].
pub(super) const BUILDS: [(&str, &str); 3] =
    [("WebAssembly", "wasm"), ("JavaScript", "js"), ("JavaScript, no JIT", "--jitless js")];

pub(super) fn run() -> Result<()> {
    js::build()?;
    for game in GAMES {
        sizes(game, &format!("The player of {game}"), if game == "chess" { "150 KB" } else { "120 KB" })?;
    }
    sizes("functions", "The board functions", "40 KB")?;
    sizes("gridrules", "The whole engine", "")?;
    find_matches()?;
    for (name, build) in BUILDS {
        let [player, engine, parse] = player_move(build, Path::new("."))?;
        let result = format!(
            "{player:.0} µs; {:.2} of `JSON.parse` of the whole engine's reply; {:.2} of its move",
            player / parse,
            player / engine
        );
        row(&format!("A player's match-3 move, {name}"), &result, if build == "wasm" { "≤ `JSON.parse`" } else { "" });
    }

    for (game, games) in [("match3", 20_000), ("2048", 50_000), ("link", 500), ("merge", 2000), ("xiangqi", 1000)] {
        let params = json!({"level": game, "bot": "random", "games": games}).to_string();
        let in_node = || measure("wasm simulate", &params, ["rate"]).map(|[rate]| rate);
        let [native, wasm] = best_of([&|| Run::new(game, "random", games, 1)?.moves_a_second(), &in_node])?;
        let result = format!("{}, {:.2} of native", millions(wasm), wasm / native);
        row(&format!("`simulate` in Node, {game}"), &result, "0.25 of native");
    }

    for (name, build) in BUILDS {
        let keys = ["median", "slow", "tick", "loading"];
        let [median, slow, tick, loading] = measure(&format!("{build} move"), r#""match3""#, keys)?;
        let result = format!("{median:.2} ms; 1 in 20 over {slow:.2} ms; tick {tick:.3} ms; load {loading:.0} ms");
        row(&format!("The whole engine's first match-3 moves, {name}"), &result, "a small part of 16.7 ms");
    }

    let [early, late] = measure("--expose-gc wasm memory", "", ["early", "late"])?.map(|bytes| bytes / 1e6);
    row("Memory after 1,000 and 100,000 games", &format!("{early:.2} MB, {late:.2} MB"), "flat");
    Ok(())
}

fn find_matches() -> Result<()> {
    for (name, build, target) in [("WebAssembly", "wasm", "≤ 3 times"), ("JavaScript", "js", "")] {
        let [alone, engine, by_hand] = measure(&format!("{build} findMatches"), "", ["alone", "engine", "byHand"])?;
        let ratio = alone / by_hand;
        let result =
            format!("{alone:.2} µs; a loop {by_hand:.2} µs; {ratio:.1} times; the whole engine {engine:.0} µs");
        row(&format!("`findMatches` on 9×9, {name}"), &result, target);
    }
    Ok(())
}

fn sizes(module: &str, what: &str, target: &str) -> Result<()> {
    let kilobytes = |build| measure(build, module, ["raw", "gzip"]).map(|sizes| sizes.map(|bytes| bytes / 1e3));
    let [wasm, wasm_gzipped] = kilobytes("wasm size")?;
    let [script, script_gzipped] = kilobytes("js size")?;
    let result = format!(
        "WebAssembly {wasm_gzipped:.1} KB gzipped, {wasm:.0} raw; JavaScript {script_gzipped:.0} gzipped, {script:.0} raw"
    );
    row(what, &result, target);
    Ok(())
}

/// Microseconds for a move by the player, for one by the whole engine in `package`, and for parsing its reply.
pub(super) fn player_move(build: &str, package: &Path) -> Result<[f64; 3]> {
    measure(&format!("{build} playerMove"), &package.to_string_lossy(), ["player", "engine", "parse"])
}

/// `words` are Node's flags and the script's arguments.
pub(super) fn measure<const N: usize>(words: &str, argument: &str, keys: [&str; N]) -> Result<[f64; N]> {
    let (flags, arguments): (Vec<_>, Vec<_>) = words.split(' ').partition(|word| word.starts_with("--"));
    let printed = output(node(js::FOLDER, "node")?.args(flags).arg("bench/measure.mjs").args(arguments).arg(argument))?;
    let figures: Value = serde_json::from_str(&printed)?;
    let found = keys.map(|key| figures[key].as_f64().context("a figure is missing"));
    Ok(found.into_iter().collect::<Result<Vec<_>>>()?.try_into().expect("one for each key"))
}
