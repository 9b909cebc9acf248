//! Size, speed and memory of the npm package. `docs/performance.md` gives the method.

use super::{Run, best_of, millions, row};
use crate::js;
use crate::selection::Selection;
use crate::shell::output;
use crate::tools::node;
use anyhow::{Context, Result};
use serde_json::{Value, json};

pub(super) fn run() -> Result<()> {
    js::build_with(&Selection::parse(&["--games", "match3", "--no-search"])?)?;
    sizes("size", "match-3 alone", "200 KB gzipped")?;
    js::build()?;
    sizes("size", "everything", "500 KB gzipped")?;
    sizes("functionsSize", "the board functions", "40 KB gzipped")?;
    find_matches()?;

    for (game, games) in [("match3", 20_000), ("2048", 50_000), ("link", 500), ("merge", 2000), ("xiangqi", 1000)] {
        let params = json!({"level": game, "bot": "random", "games": games}).to_string();
        let in_node = || measure("wasm simulate", &params, ["rate"]).map(|[rate]| rate);
        let [native, wasm] = best_of([&|| Run::new(game, "random", games, 1)?.moves_a_second(), &in_node])?;
        let result = format!("{}, {:.2} of native", millions(wasm), wasm / native);
        row(&format!("`simulate` in Node, {game}"), &result, "0.25 of native");
    }

    for (name, build) in [("WebAssembly", "wasm"), ("JavaScript", "js"), ("JavaScript, no JIT", "--jitless js")] {
        for game in ["match3", "link", "merge"] {
            let keys = ["median", "slow", "tick", "loading"];
            let [median, slow, tick, loading] = measure(&format!("{build} move"), &json!(game).to_string(), keys)?;
            let result = format!("{median:.2} ms; 1 in 20 over {slow:.2} ms; tick {tick:.3} ms; load {loading:.0} ms");
            row(&format!("A move of {game}, {name}"), &result, "a small part of 16.7 ms");
        }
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

fn sizes(measurement: &str, what: &str, target: &str) -> Result<()> {
    for (name, build, target) in [("WebAssembly", "wasm", target), ("JavaScript", "js", "")] {
        let [raw, gzip, brotli] =
            measure(&format!("{build} {measurement}"), "", ["raw", "gzip", "brotli"])?.map(|bytes| bytes / 1e3);
        row(
            &format!("{name}, {what}"),
            &format!("{gzip:.0} KB gzipped; {raw:.0} KB raw; {brotli:.0} KB by Brotli"),
            target,
        );
    }
    Ok(())
}

/// `words` are Node's flags and the script's arguments.
fn measure<const N: usize>(words: &str, argument: &str, keys: [&str; N]) -> Result<[f64; N]> {
    let (flags, arguments): (Vec<_>, Vec<_>) = words.split(' ').partition(|word| word.starts_with("--"));
    let printed = output(node(js::FOLDER, "node")?.args(flags).arg("bench/measure.mjs").args(arguments).arg(argument))?;
    let figures: Value = serde_json::from_str(&printed)?;
    let found = keys.map(|key| figures[key].as_f64().context("a figure is missing"));
    Ok(found.into_iter().collect::<Result<Vec<_>>>()?.try_into().expect("one for each key"))
}
