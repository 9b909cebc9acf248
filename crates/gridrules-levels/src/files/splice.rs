//! Changing one value in a text of JSON, and nothing round it.

use crate::PathStep;
use crate::jsonc::tree;
use gridrules_spec::json;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions, ast};
use serde_json::Value;
use std::ops::Range;

/// The text with `value` at `path`. It is `None` if the text is no JSON, or has no such list.
pub(super) fn with_value(text: &str, path: &[PathStep], value: &Value) -> Option<String> {
    let root = tree(text)?;
    let mut node = &root;
    for (depth, step) in path.iter().enumerate() {
        node = match (node, step) {
            (ast::Value::Array(list), PathStep::Index(index)) => list.elements.get(*index as usize)?,
            (ast::Value::Object(object), PathStep::Key(key)) => {
                match object.properties.iter().find(|own| own.name.as_str().eq_ignore_ascii_case(key)) {
                    Some(property) => &property.value,
                    None => return Some(with_property(text, object, &property(&path[depth..], value)?)),
                }
            }
            (ast::Value::NullKeyword(_), _) => {
                return Some(spliced(text, span(node), &format!("{{{}}}", property(&path[depth..], value)?)));
            }
            _ => return None,
        };
    }
    Some(match (node, value) {
        (ast::Value::Array(old), Value::Array(new)) if !old.elements.is_empty() && !new.is_empty() => {
            with_items(text, &old.elements, new)
        }
        _ => spliced(text, span(node), &inline(value)),
    })
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

fn spliced(text: &str, old: Range<usize>, new: &str) -> String {
    [&text[..old.start], new, &text[old.end..]].concat()
}

/// On one line, with a space after each comma.
fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        plain => json::text(plain),
    }
}

/// Such as `"end": {"moves": 20}`.
fn property(path: &[PathStep], value: &Value) -> Option<String> {
    let [PathStep::Key(key), rest @ ..] = path else { return None };
    let inner = if rest.is_empty() { inline(value) } else { format!("{{{}}}", property(rest, value)?) };
    Some(format!("{}: {inner}", json::text(key)))
}

/// Item by item, which keeps the comments between them.
fn with_items(text: &str, old: &[ast::Value], new: &[Value]) -> String {
    let kept = old.len().min(new.len());
    let added: String = new[kept..].iter().map(|item| format!(", {}", inline(item))).collect();
    let resized = spliced(text, old[kept - 1].end()..old[old.len() - 1].end(), &added);
    old.iter().zip(new).rev().fold(resized, |text, (old, new)| spliced(&text, span(old), &inline(new)))
}

/// It gets a line of its own if the last property has one.
fn with_property(text: &str, object: &ast::Object, property: &str) -> String {
    let Some(last) = object.properties.last() else {
        return spliced(text, object.start() + 1..object.start() + 1, property);
    };
    let line_before = text[..last.start()].rsplit_once('\n');
    let Some((above, indent)) = line_before.filter(|(_, indent)| indent.trim().is_empty()) else {
        return spliced(text, last.end()..last.end(), &format!(", {property}"));
    };
    let line_ending = if above.ends_with('\r') { "\r\n" } else { "\n" };
    let tail = text[last.end()..object.end() - 1].trim_end();
    let mut scanner = Scanner::new(tail, &ScannerOptions::default());
    let has_comma = std::iter::from_fn(|| scanner.scan().ok().flatten()).any(|token| token == Token::Comma);
    let (comma_before, comma_after) = if has_comma { ("", ",") } else { (",", "") };
    let new = format!("{comma_before}{tail}{line_ending}{indent}{property}{comma_after}");
    spliced(text, last.end()..last.end() + tail.len(), &new)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_new_key_is_written_as_its_neighbours_are() {
        for (before, after) in [
            ("{}", r#"{"end": {"moves": 9}}"#),
            (r#"{"End": {"MOVES": /* few */ 20}}"#, r#"{"End": {"MOVES": /* few */ 9}}"#),
            (r#"{"end": {"score": 1}}"#, r#"{"end": {"score": 1, "moves": 9}}"#),
            (r#"{"end": null}"#, r#"{"end": {"moves": 9}}"#),
            ("{\n\t\"a\": 1 // b, c\n}", "{\n\t\"a\": 1, // b, c\n\t\"end\": {\"moves\": 9}\n}"),
            ("{\r\n  \"a\": 1,\r\n}", "{\r\n  \"a\": 1,\r\n  \"end\": {\"moves\": 9},\r\n}"),
        ] {
            assert_eq!(with_value(before, &["end".into(), "moves".into()], &json!(9)).unwrap(), after);
        }
    }

    #[test]
    fn a_list_keeps_its_comments() {
        let set = |list| with_value("{\"w\": [1 /* red */,2,3]}", &["w".into()], &list).unwrap();
        assert_eq!(set(json!([10, 20, 30, 4])), "{\"w\": [10 /* red */,20,30, 4]}");
        assert_eq!(set(json!([1, 2])), "{\"w\": [1 /* red */,2]}");
    }
}
