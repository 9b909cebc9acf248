//! JSON whose keys keep their order and whose numbers keep their digits, and its layout for people.

use crate::jsonc;
use gridrules_core::error::{Error, Result};
use gridrules_spec::json;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;

const LINE_WIDTH: usize = 110;
pub(super) const GRID_KEYS: [&str; 4] = ["board", "ground", "cover", "currents"];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Node {
    /// A number, `true`, `false` or `null`.
    Bare(String),
    Text(String),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Node {
    pub fn parse(text: &str) -> Result<Self> {
        jsonc::read_json(text)?;
        let tree = jsonc::tree(jsonc::unfenced(text));
        tree.as_ref().map(Self::of).ok_or_else(|| jsonc::unreadable("this is not valid JSON"))
    }

    fn of(tree: &ast::Value) -> Self {
        match tree {
            ast::Value::NullKeyword(_) => Self::Bare("null".into()),
            ast::Value::BooleanLit(boolean) => Self::Bare(boolean.value.to_string()),
            ast::Value::NumberLit(number) => Self::Bare(number.value.into()),
            ast::Value::StringLit(string) => Self::Text(string.value.to_string()),
            ast::Value::Array(list) => Self::List(list.elements.iter().map(Self::of).collect()),
            ast::Value::Object(object) => {
                let field = |field: &ast::ObjectProp| (field.name.as_str().into(), Self::of(&field.value));
                Self::Object(object.properties.iter().map(field).collect())
            }
        }
    }

    pub fn fields(&self) -> &[(String, Node)] {
        if let Self::Object(fields) = self { fields } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Bare(_) | Self::Text(_))
    }

    pub fn line(&self) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Bare(word) => word.clone(),
            Self::Text(text) => json::text(text),
            Self::List(items) => format!("[{}]", joined(items.iter().map(Self::line).collect())),
            Self::Object(fields) => {
                let field = |(key, value): &(String, Node)| format!("{}: {}", json::text(key), value.line());
                format!("{{{}}}", joined(fields.iter().map(field).collect()))
            }
        }
    }

    /// On one line where that is short, and with a line for each row of a grid.
    pub fn pretty(&self, key: &str, indent: usize) -> String {
        let line = self.line();
        let is_grid = GRID_KEYS.contains(&key) || key == "stages";
        if !is_grid && indent + key.len() + line.len() <= LINE_WIDTH { line } else { self.spread(indent) }
    }

    /// With a line for each item or field.
    pub fn spread(&self, indent: usize) -> String {
        let inner = indent + 2;
        let item = |item: &Node| match item.fields().iter().any(|(key, _)| key == "board") {
            true => item.spread(inner),
            false => item.pretty("", inner),
        };
        let field = |(key, value): &(String, Node)| format!("{}: {}", json::text(key), value.pretty(key, inner));
        let (open, parts, close): (_, Vec<String>, _) = match self {
            Self::List(items) if !items.is_empty() => ('[', items.iter().map(item).collect(), ']'),
            Self::Object(fields) if !fields.is_empty() => ('{', fields.iter().map(field).collect(), '}'),
            _ => return self.line(),
        };
        let margin = " ".repeat(indent);
        format!("{open}\n{margin}  {}\n{margin}{close}", parts.join(&format!(",\n{margin}  ")))
    }

    /// Adds a value at a path such as `stages[0].board`, and the lists and objects on the way to it.
    pub fn put(&mut self, path: &str, value: Node) -> Result<()> {
        let twice = || Error::level(format!("{path} is given in another cell too, whole or in part; keep one"));
        let steps = steps(path);
        let mut node = self;
        for (at, step) in steps.iter().enumerate() {
            let is_last = at + 1 == steps.len();
            let new = || match steps.get(at + 1) {
                Some(Step::Key(_)) => Self::Object(Vec::new()),
                Some(Step::Index(_)) => Self::List(Vec::new()),
                None => value.clone(),
            };
            node = match (node, step) {
                (Self::Object(fields), Step::Key(key)) => match fields.iter().position(|(own, _)| own == key) {
                    Some(_) if is_last => return Err(twice()),
                    Some(found) => &mut fields[found].1,
                    None => {
                        fields.push((key.to_string(), new()));
                        let last = fields.len() - 1;
                        &mut fields[last].1
                    }
                },
                (Self::List(items), &Step::Index(index)) if index > items.len() => {
                    let next = items.len();
                    return Err(Error::level(format!("{path} comes before any [{next}]; number them in order from 0")));
                }
                (Self::List(items), &Step::Index(index)) if index == items.len() || !is_last => {
                    if index == items.len() {
                        items.push(new());
                    }
                    &mut items[index]
                }
                _ => return Err(twice()),
            };
        }
        Ok(())
    }
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

fn steps(path: &str) -> Vec<Step<'_>> {
    let parts = path.split(['.', '[']).filter(|part| !part.is_empty());
    let index = |part: &str| part.strip_suffix(']')?.parse().ok();
    parts.map(|part| index(part).map_or(Step::Key(part), Step::Index)).collect()
}

/// Whether a key can be a step of a path.
pub(super) fn is_key(key: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
    (1..=100).contains(&key.len()) && key.chars().all(is_allowed)
}

pub(super) fn is_path(text: &str) -> bool {
    let steps = steps(text);
    let is_step = |step: &Step| !matches!(step, Step::Key(key) if !is_key(key));
    text.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '$')
        && steps.len() <= 8
        && steps.iter().all(is_step)
}

/// The line of a text, from 0, on which the value at a path starts, or else the last value on the way to it.
pub(super) fn line_at(text: &str, path: &str) -> Option<usize> {
    let root = jsonc::tree(text)?;
    let mut node = &root;
    for step in steps(path) {
        let inner = match (node, step) {
            (ast::Value::Array(list), Step::Index(index)) => list.elements.get(index),
            (ast::Value::Object(object), Step::Key(key)) => {
                let field = object.properties.iter().find(|field| field.name.as_str().eq_ignore_ascii_case(key));
                field.map(|field| &field.value)
            }
            _ => None,
        };
        let Some(inner) = inner else { break };
        node = inner;
    }
    Some(text[..node.start()].matches('\n').count())
}
