//! The names in the schema of calls. That of levels is a part of it.

use super::Names;
use crate::shell::root;
use anyhow::Result;
use serde_json::Value;
use std::fs;

pub fn names() -> Result<Names> {
    let schema: Value = serde_json::from_str(&fs::read_to_string(root().join("schema/calls.schema.json"))?)?;
    let mut names = Names::new();
    for (call, described) in entries(&schema["calls"]) {
        names.insert(format!("call {call}"));
        names.extend(entries(&described["params"]["properties"]).map(|(key, _)| format!("call {call} {key}")));
    }
    add_keys_and_values(&schema["definitions"], &mut names);
    Ok(names)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn add_keys_and_values(schema: &Value, names: &mut Names) {
    names.extend(entries(&schema["properties"]).map(|(key, _)| format!("key {key}")));
    let values = items(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str);
    names.extend(values.map(|value| format!("value {value}")));
    for inner in entries(schema).map(|(_, inner)| inner).chain(items(schema)) {
        add_keys_and_values(inner, names);
    }
}
