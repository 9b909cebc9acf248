//! The JSON Schema of levels, for editors to complete and check them.

use crate::games::{Entry, GAMES};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

/// The JSON Schema (draft 7) that the levels of every game in this build follow.
pub fn level_schema() -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let branch = |game: &Entry| {
        let mut level = (game.schema)(&mut generator).to_value();
        level["properties"]["game"] = json!({"const": game.name});
        level["properties"]["name"] = json!({"type": "string", "description": "The level's name, for people."});
        level["properties"]["$schema"] = json!({"type": "string"});
        json!({"if": {"properties": {"game": {"const": game.name}}}, "then": level})
    };
    let branches: Vec<Value> = GAMES.iter().map(branch).collect();
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gridrules level",
        "type": "object",
        "required": ["game"],
        "properties": {"game": {"enum": GAMES.iter().map(|game| game.name).collect::<Vec<_>>()}},
        "allOf": branches,
        "definitions": generator.take_definitions(true),
    })
}
