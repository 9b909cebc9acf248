//! The declarations of the bindings, read from their formatted sources. Python has a test of its own.

use super::Lines;
use crate::shell::root;
use crate::{csharp, js, native};
use anyhow::Result;
use std::fs;

/// The text of the files in a folder and in those below it.
fn sources(folder: &str) -> Result<Vec<(String, String)>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(root().join(folder))? {
        let (entry, name) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        match entry.is_dir() {
            true => all.extend(sources(&format!("{folder}/{name}"))?),
            false => all.push((name, fs::read_to_string(entry)?)),
        }
    }
    Ok(all)
}

/// A declaration without its body.
fn head<'a>(line: &'a str, ends: &[&str]) -> &'a str {
    ends.iter().fold(line.trim(), |line, end| line.split(end).next().unwrap_or(line)).trim_end_matches([';', ','])
}

pub fn c() -> Result<Lines> {
    let header = fs::read_to_string(root().join(native::HEADER))?;
    Ok(header.lines().filter(|line| line.ends_with(';') && !line.starts_with([' ', '/'])).map(String::from).collect())
}

pub fn csharp() -> Result<Lines> {
    let mut lines = Lines::new();
    for (_, text) in sources(&format!("{}/Runtime", csharp::FOLDER))? {
        let mut owner = None;
        for line in text.lines() {
            let (indent, declared) =
                (line.len() - line.trim_start().len(), head(line, &[" =>", " : this", " { internal"]));
            if indent == 4 && declared.starts_with(char::is_alphabetic) {
                let words = declared.split(" : ").next().unwrap_or_default();
                owner = words.split(' ').next_back().filter(|_| words.starts_with("public "));
                lines.extend(owner.map(|_| declared.to_owned()));
            } else if let (Some(owner), 8) = (owner, indent)
                && (declared.starts_with("public ") || declared.starts_with(char::is_uppercase) && line.ends_with(','))
            {
                lines.insert(format!("{owner}: {}", declared.trim_start_matches("public ")));
            }
        }
    }
    Ok(lines)
}

/// The shapes of its data are those of the calls, so here they count only by name.
pub fn javascript() -> Result<Lines> {
    let package: serde_json::Value = serde_json::from_slice(&fs::read(root().join(js::FOLDER).join("package.json"))?)?;
    let entries = package["exports"].as_object().into_iter().flatten();
    let mut lines: Lines = entries.map(|(entry, _)| format!("import {entry}")).collect();
    for (file, text) in sources(&format!("{}/src", js::FOLDER))? {
        let mut owner = None;
        for line in text.lines() {
            let exported = line.strip_prefix("export ").unwrap_or_default();
            let mut words = exported.split(' ').skip_while(|word| ["abstract", "async"].contains(word));
            match (file.as_str(), words.next(), words.next()) {
                ("abi.ts" | "translated.d.ts", ..) => {}
                ("core.ts", Some("{"), _) => {
                    let names = head(&exported[2..], &[" }"]).split(", ");
                    lines.extend(names.map(|name| format!("export {name}")));
                }
                ("types.ts", _, Some(name)) => drop(lines.insert(format!("export type {name}"))),
                (_, Some("class" | "interface"), name) => owner = name,
                (_, Some("function"), Some(name)) if name.starts_with("load(") => {
                    lines.insert(format!("{file}: {}", head(exported, &[" {"])));
                }
                _ if line == "}" => owner = None,
                _ => {
                    let member = line.strip_prefix("  ").or(Some("")).filter(|rest| is_public_member(rest));
                    lines
                        .extend(owner.zip(member).map(|(owner, member)| format!("{owner}: {}", head(member, &[" {"]))));
                }
            }
        }
    }
    Ok(lines)
}

fn is_public_member(member: &str) -> bool {
    let is_hidden = ["private ", "protected ", "constructor("].iter().any(|start| member.starts_with(start));
    member.starts_with(char::is_alphabetic) && !is_hidden || member.starts_with("  readonly ")
}
