//! Holds a host to the files in `golden/`. The host is a program that answers a request a line.

use crate::selection::GAMES;
use crate::shell::root;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};
use std::{fs, thread};

/// Every game's transcript must come out byte for byte. A host that `is_fast` also plays the long playtests.
pub fn check(name: &str, is_fast: bool, host: impl Fn() -> Result<Command>) -> Result<()> {
    for game in GAMES {
        let golden = fs::read_to_string(root().join(format!("golden/{game}.txt")))?;
        let (mut requests, mut expected) = (Vec::new(), Vec::<String>::new());
        for line in golden.lines() {
            if let Some(request) = line.strip_prefix("> ") {
                requests.push(request.to_owned());
                expected.push(String::new());
            } else if let Some(part) = line.strip_prefix("< ") {
                *expected.last_mut().context("a reply comes before any request")? += part;
            }
        }
        for ((request, expected), found) in requests.iter().zip(expected).zip(replies(host()?, &requests)?) {
            ensure!(found == expected, "{name} differs in golden/{game}.txt\n> {request}\n- {expected}\n+ {found}");
        }
    }
    if is_fast {
        playtests(name, host()?)?;
    }
    println!("{name}: the transcripts{} are identical", if is_fast { " and playtests" } else { "" });
    Ok(())
}

/// A line holds the moves and the total score of 200 random games, then their level.
fn playtests(name: &str, host: Command) -> Result<()> {
    let golden = fs::read_to_string(root().join("golden/playtests.txt"))?;
    let lines: Vec<_> = golden.lines().filter_map(|line| Some(line.split_at(line.find('{')?))).collect();
    let request = |(_, level): &(&str, &str)| {
        let level: Value = serde_json::from_str(level)?;
        let params = json!({"level": level, "bot": "random", "games": 200, "max_moves": 500});
        Ok(json!({"jsonrpc": "2.0", "id": 1, "method": "simulate", "params": params}).to_string())
    };
    let requests = lines.iter().map(request).collect::<Result<Vec<_>>>()?;
    for ((expected, level), reply) in lines.iter().zip(replies(host, &requests)?) {
        let summary = &serde_json::from_str::<Value>(&reply)?["result"];
        let score = summary["mean_score"].as_f64().with_context(|| format!("{name} answered {reply}"))? * 200.0;
        let found = format!("{} {} ", summary["moves_total"], score.round());
        ensure!(found == *expected, "{name} differs in golden/playtests.txt: {found}for {expected}{level}");
    }
    Ok(())
}

fn replies(mut host: Command, requests: &[String]) -> Result<Vec<String>> {
    let started = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.with_context(|| format!("cannot start {host:?}"))?;
    let (mut input, lines) = (child.stdin.take().context("no pipe")?, requests.join("\n") + "\n");
    // Either pipe may fill while the other waits.
    thread::spawn(move || input.write_all(lines.as_bytes()));
    let output = child.wait_with_output()?;
    let replies: Vec<String> = String::from_utf8(output.stdout)?.lines().map(String::from).collect();
    ensure!(output.status.success(), "{host:?} failed");
    ensure!(!replies.is_empty() && replies.len() == requests.len(), "{host:?} did not answer each request once");
    Ok(replies)
}
