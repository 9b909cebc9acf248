//! JSON as people save it: with comments, trailing commas, or a fence round it.

use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::limits::MAX_NESTING;
use gridrules_spec::json::{self, check_counts, check_length, given_twice, tidy, too_deep};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind as Kind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, ParseStringErrorKind, Scanner, ScannerOptions, ast};
use serde_json::{Map, Value};

pub(crate) fn unreadable(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
}

/// Reads JSON that may have comments and trailing commas.
///
/// # Errors
/// The text is not such JSON, is past the limits, or has the same key twice in one object.
pub fn read_json(text: &str) -> Result<Value> {
    check_length(text.len())?;
    let text = unfenced(text);
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    check_counts(std::iter::from_fn(|| scanner.scan().ok().flatten()).map(|token| match token {
        Token::OpenBrace => b'{',
        Token::OpenBracket | Token::Comma => b',',
        _ => b' ',
    }))?;
    let options = ParseOptions { allow_missing_commas: false, allow_non_finite_numbers: false, ..Default::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let message: String = error.to_string().chars().filter(|letter| !letter.is_control()).take(200).collect();
        match error.kind() {
            Kind::NestingDepthExceeded => too_deep(),
            Kind::UnterminatedArray
            | Kind::UnterminatedCommentBlock
            | Kind::UnterminatedObject
            | Kind::String(ParseStringErrorKind::UnterminatedStringLiteral) => {
                unreadable(format!("the JSON is cut short: {message}"))
            }
            _ => {
                let rest = text.get(error.range().start..).unwrap_or_default();
                let place = quoted(rest.lines().next().unwrap_or(rest));
                unreadable(format!("this is not valid JSON: {message}, at {place}"))
            }
        }
    })?;
    let mut value = convert(parsed.value.ok_or_else(|| unreadable("the file is empty"))?, text, 0)?;
    tidy(&mut value, 0)?;
    Ok(value)
}

/// What is pasted from a chat or a wiki comes in a fence. Its line stays, so that errors count lines as the file does.
#[doc(hidden)]
pub fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric()))
}

/// The value at a path of keys, as strict JSON on one line whose keys keep their order, and numbers their digits.
/// The text must have been read before, and so be valid and within the limits.
pub(crate) fn as_written(text: &str, path: &[&str]) -> Option<String> {
    let root = tree(unfenced(text))?;
    let mut node = &root;
    for key in path {
        let fields = &node.as_object()?.properties;
        node = &fields.iter().find(|field| field.name.as_str().eq_ignore_ascii_case(key))?.value;
    }
    Some(strict(node))
}

/// The text of each item, if the text is a list. It must have been read before too.
pub fn items(text: &str) -> Vec<&str> {
    let Some(ast::Value::Array(list)) = tree(text) else { return Vec::new() };
    list.elements.iter().map(|item| item.text(text)).collect()
}

#[cfg(feature = "workbooks")]
pub(crate) fn has_comments(text: &str) -> bool {
    let mut scanner = Scanner::new(unfenced(text), &ScannerOptions::default());
    let mut tokens = std::iter::from_fn(|| scanner.scan().ok().flatten());
    tokens.any(|token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

pub(crate) fn tree(text: &str) -> Option<ast::Value<'_>> {
    jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default()).ok()?.value
}

fn strict(node: &ast::Value) -> String {
    let field = |field: &ast::ObjectProp| format!("{}:{}", json::text(&field.name.as_str()), strict(&field.value));
    match node {
        ast::Value::NullKeyword(_) => "null".into(),
        ast::Value::BooleanLit(boolean) => boolean.value.to_string(),
        ast::Value::StringLit(string) => json::text(&&*string.value),
        ast::Value::NumberLit(number) => number.value.into(),
        ast::Value::Array(list) => format!("[{}]", list.elements.iter().map(strict).collect::<Vec<_>>().join(",")),
        ast::Value::Object(object) => {
            format!("{{{}}}", object.properties.iter().map(field).collect::<Vec<_>>().join(","))
        }
    }
}

fn convert(node: ast::Value, text: &str, depth: usize) -> Result<Value> {
    let line = |offset: usize| format!("line {}", text[..offset].matches('\n').count() + 1);
    if depth > MAX_NESTING {
        return Err(too_deep());
    }
    Ok(match node {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(boolean) => boolean.value.into(),
        ast::Value::StringLit(string) => string.value.into(),
        ast::Value::NumberLit(number) => serde_json::from_str(number.value).map_err(|_| {
            unreadable(format!("{} is not a JSON number", quoted(number.value))).at(line(number.range.start))
        })?,
        ast::Value::Array(array) => {
            array.elements.into_iter().map(|item| convert(item, text, depth + 1)).collect::<Result<_>>()?
        }
        ast::Value::Object(object) => {
            let mut fields = Map::new();
            for field in object.properties {
                let key = field.name.as_str();
                if fields.insert(key.into(), convert(field.value, text, depth + 1)?).is_some() {
                    return Err(given_twice(key).at(line(field.range.start)));
                }
            }
            fields.into()
        }
    })
}
