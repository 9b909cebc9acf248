//! The commands, with their arguments, flags, defaults and values, as `-h` lists them.

use super::Lines;
use crate::shell::{cargo, output, run, target};
use anyhow::Result;
use std::process::Command;

pub fn lines() -> Result<Lines> {
    // With the examples, the features are those of the tests, so nothing is built twice.
    run(&mut cargo("build --quiet --locked --bins --examples"))?;
    let help = |command: Option<&str>| output(Command::new(target().join("debug/gridrules")).args(command).arg("-h"));
    let mut lines = Lines::new();
    for command in entries(&help(None)?, "Commands:").iter().map(|entry| name(entry)).filter(|&name| name != "help") {
        lines.insert(command.to_owned());
        let help = help(Some(command))?;
        let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap_or_default();
        let needed: Vec<_> = usage.split(' ').filter(|word| word.starts_with(['<', '-'])).collect();
        lines.insert(format!("{command} needs [{}]", needed.join(" ")));
        for entry in ["Arguments:", "Options:"].into_iter().flat_map(|heading| entries(&help, heading)) {
            let (flag, noted) =
                (name(&entry), |note| entry.split_once(note).and_then(|(_, rest)| rest.split(']').next()));
            lines.insert(format!("{command} {flag}"));
            lines.extend(noted("[default: ").map(|default| format!("{command} {flag} defaults to {default}")));
            let values = noted("[possible values: ").into_iter().flat_map(|values| values.split(", "));
            lines.extend(values.map(|value| format!("{command} {flag} may be {value}")));
        }
    }
    Ok(lines)
}

fn name(entry: &str) -> &str {
    entry.split("  ").next().unwrap_or_default()
}

/// What is listed under a heading, each with its wrapped lines joined, and with two spaces after its name.
fn entries(help: &str, heading: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in help.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty()) {
        match entries.last_mut().filter(|_| line.starts_with("       ")) {
            Some(entry) => *entry += &format!("{}{}", if entry.contains("  ") { " " } else { "  " }, line.trim()),
            None => entries.push(line.trim().into()),
        }
    }
    entries
}
