//! The calls, levels, saves, views and events, from the schema of calls. That of levels is a part of it.

use super::Lines;
use crate::shell::root;
use anyhow::Result;
use serde_json::Value;
use std::fs;

pub fn lines() -> Result<Lines> {
    let schema: Value = serde_json::from_str(&fs::read_to_string(root().join("schema/calls.schema.json"))?)?;
    let mut lines = Lines::new();
    for (name, call) in entries(&schema["calls"]) {
        flatten(&format!("{name}()"), &call["params"], &mut lines);
        flatten(&format!("{name}() -> "), &call["result"], &mut lines);
    }
    entries(&schema["definitions"]).for_each(|(name, definition)| flatten(name, definition, &mut lines));
    Ok(lines)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The members of a list, or else the value itself.
fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Each alternative gets lines of its own, so that one more breaks nothing.
fn flatten(path: &str, schema: &Value, lines: &mut Lines) {
    let tags = ["type", "game", "preset"].into_iter().filter_map(|key| schema["properties"][key]["const"].as_str());
    let path = tags.fold(path.to_owned(), |path, tag| format!("{path}<{tag}>"));
    let is_input = schema["additionalProperties"] == false;
    if is_input {
        lines.insert(format!("{path} needs {}", schema.get("required").unwrap_or(&Value::Array(Vec::new()))));
    }
    for (keyword, value) in entries(schema) {
        match keyword.as_str() {
            "properties" => entries(value).for_each(|(key, inner)| flatten(&format!("{path}.{key}"), inner, lines)),
            "patternProperties" => entries(value).for_each(|(_, inner)| flatten(&format!("{path}.*"), inner, lines)),
            "additionalProperties" if value.is_object() => flatten(&format!("{path}.*"), value, lines),
            "items" => each(value).iter().for_each(|inner| flatten(&format!("{path}[]"), inner, lines)),
            "oneOf" | "anyOf" | "allOf" => each(value).iter().for_each(|inner| flatten(&path, inner, lines)),
            "required" if !is_input => lines.extend(each(value).iter().map(|key| format!("{path} always has {key}"))),
            "type" | "enum" | "const" | "$ref" => lines.extend(each(value).iter().map(|what| {
                let what = what.to_string().replace("#/definitions/", "");
                format!(
                    "{path} may be {}",
                    if matches!(&**keyword, "type" | "$ref") { what.trim_matches('"') } else { &what }
                )
            })),
            // An object's keys have defaults of their own.
            "default" if !value.is_object() => drop(lines.insert(format!("{path} defaults to {value}"))),
            _ => {}
        }
    }
    if entries(schema).all(|(keyword, _)| keyword == "description") {
        lines.insert(format!("{path} may be anything"));
    }
}
