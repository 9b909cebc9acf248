//! Values as the text of a cell, and back. A value is written plainly only where that reads back as the same.

use super::node::{Node, is_key, is_path};
use crate::draft::OWN_NAMES;
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::notation::half_width;

/// A cell holds 32,767 characters, and escaping makes up to six of one.
pub(super) const LONGEST: usize = 2000;
/// The settings that are text, whatever they look like.
const WORDINGS: [&str; 3] = ["name", "game", "preset"];

/// What spreadsheets drop or change.
fn is_fragile(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// In a workbook `_x0041_` stands for `A`, and programs differ in how they keep it from that.
fn starts_escape(text: &str) -> bool {
    let digits = text.strip_prefix("_x").or(text.strip_prefix("_X")).unwrap_or_default();
    let count = digits.bytes().take(5).take_while(u8::is_ascii_hexdigit).count();
    count > 0 && digits[count..].starts_with('_')
}

/// Whether a text comes out of a cell as it went in.
pub(super) fn survives(text: &str) -> bool {
    let is_safe = |(at, letter)| !is_fragile(letter) && !starts_escape(&text[at..]);
    (1..=LONGEST).contains(&text.len()) && text.trim() == text && text.char_indices().all(is_safe)
}

/// A line of JSON, with escapes for what would not survive.
pub(super) fn escaped(json: &str) -> String {
    let letter = |(at, letter): (usize, char)| match is_fragile(letter) || starts_escape(&json[at..]) {
        true => format!("\\u{:04x}", letter as u32),
        false => letter.into(),
    };
    json.char_indices().map(letter).collect()
}

pub(super) fn is_wording(key: &str) -> bool {
    WORDINGS.contains(&key)
}

/// Quotes are a part of a name, unless they are round something that needs them.
pub(super) fn read_wording(text: &str) -> String {
    let inside = text.starts_with('"').then(|| serde_json::from_str::<String>(text).ok()).flatten();
    inside.filter(|inside| !is_plain_wording(inside)).unwrap_or_else(|| text.into())
}

fn is_plain_wording(text: &str) -> bool {
    survives(text) && read_wording(text) == text
}

pub(super) fn write_wording(text: &str) -> String {
    if is_plain_wording(text) { text.into() } else { escaped(&Node::Text(text.into()).line()) }
}

pub(super) fn read_value(text: &str) -> Result<Node> {
    if text.starts_with(['{', '[', '"', '“']) {
        return read_json(text);
    }
    let word: String = text.chars().map(half_width).collect::<String>().to_ascii_lowercase();
    let number: String = text.chars().map(half_width).collect();
    Ok(match &*word {
        "true" | "false" | "null" => Node::Bare(word),
        _ if serde_json::from_str::<serde_json::Number>(&number).is_ok() => Node::Bare(number),
        _ => Node::Text(text.into()),
    })
}

/// [`read_value`] for a setting. A spreadsheet keeps `8.000` only as text, where it is more likely 8000 than 8.
pub(super) fn read_setting(text: &str) -> Result<Node> {
    let value = read_value(text)?;
    let whole = if let Node::Bare(number) = &value { number.strip_suffix(".000") } else { None };
    match whole.filter(|whole| whole.len() <= 3 && *whole != "0") {
        Some(whole) => Err(Error::level(format!(
            "the zeros of {} may be thousands or decimals; write {whole}000 or {whole}",
            quoted(text)
        ))),
        None => Ok(value),
    }
}

pub(super) fn write_value(value: &Node) -> String {
    match value {
        Node::Text(text) if survives(text) && read_value(text).as_ref() == Ok(value) => text.clone(),
        _ => escaped(&value.line()),
    }
}

pub(super) fn read_json(text: &str) -> Result<Node> {
    Node::parse(text).map_err(|error| match text.contains(['“', '”', '„']) {
        true => {
            Error::new(error.kind(), format!("{error}; a spreadsheet may have curled the quotes, which must be \""))
        }
        false => error,
    })
}

/// A goal without its count: `clear jelly`, or JSON.
pub(super) fn read_goal(text: &str) -> Result<Node> {
    if text.starts_with('{') {
        return read_json(text);
    }
    let (verb, target) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let verb = verb.trim_end_matches(':');
    if !is_key(verb) || target.is_empty() {
        let examples = "\"clear jelly\", \"collect 2\" or \"score 5000\"";
        return Err(Error::level(format!("{} is not a goal; write one such as {examples}", quoted(text))));
    }
    Ok(Node::Object(vec![(verb.to_ascii_lowercase(), read_setting(target.trim())?)]))
}

pub(super) fn write_goal(goal: &Node) -> String {
    let phrase = match goal.fields() {
        [(verb, target)] => Some(format!("{} {}", verb.to_ascii_lowercase(), write_value(target))),
        _ => None,
    };
    phrase.filter(|phrase| survives(phrase) && read_goal(phrase).is_ok()).unwrap_or_else(|| escaped(&goal.line()))
}

/// An entry of the legend, as `c = crate:2`. The short name may be `=` itself.
pub(super) fn read_legend_entry(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices('=').find(|&(at, _)| at > 0)?;
    Some((text[..at].trim(), text[at + 1..].trim())).filter(|(_, meaning)| !meaning.is_empty())
}

pub(super) fn write_legend_entry(short: &str, meaning: &str) -> String {
    format!("{short} = {meaning}")
}

/// The path that a heading stands for. Only a designer's own names keep their letter case.
pub(super) fn read_heading(text: &str) -> Option<String> {
    let (first, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    let first = first.to_ascii_lowercase();
    let rest = if has_own_names(&first) { rest.into() } else { rest.to_ascii_lowercase() };
    let is_value = ["true", "false", "null"].contains(&&*first);
    (is_path(text) && !is_value).then(|| first + &rest)
}

pub(super) fn has_own_names(key: &str) -> bool {
    OWN_NAMES.contains(&key) || key == "meta"
}

/// Whether a word is one cell in a row of a level's grid.
pub(super) fn is_one_word(word: &str) -> bool {
    !word.contains(|letter: char| letter.is_whitespace() || ",;".contains(letter))
}

/// A line of JSON in as many cells as it needs, with a backslash on both sides of each cut.
pub(super) fn cut_line(line: &str) -> Vec<String> {
    let letters: Vec<char> = escaped(line).chars().collect();
    let pieces: Vec<String> = letters.chunks(LONGEST).map(String::from_iter).collect();
    pieces.join("\\\n\\").lines().map(String::from).collect()
}

/// The text of cells that [`cut_line`] made, with a line for each cell that is not the rest of another.
pub(super) fn join_lines<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    cells.collect::<Vec<_>>().join("\n").replace("\\\n\\", "")
}
