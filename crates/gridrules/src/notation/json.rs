//! Reading JSON within the limits, with errors that say where.

use crate::error::{Error, ErrorKind, Result, quoted, suggest};
use crate::limits::{MAX_INPUT_BYTES, MAX_NESTING};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_INPUT_BYTES {
        return Err(Error::limit(format!("the input is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20)));
    }
    Ok(())
}

pub(super) fn too_deep() -> Error {
    Error::limit(format!("the JSON is nested deeper than the limit of {MAX_NESTING} levels"))
}

/// Reads strict JSON.
pub(crate) fn parse(text: &str) -> Result<Value> {
    check_length(text.len())?;
    let mut value = serde_json::from_str(text).map_err(|error| match error.to_string() {
        message if message.starts_with("recursion limit") => too_deep(),
        message if error.is_eof() => Error::new(ErrorKind::Parse, format!("the JSON is cut short: {message}")),
        message => Error::new(ErrorKind::Parse, format!("this is not valid JSON: {message}")),
    })?;
    tidy(&mut value, 0)?;
    Ok(value)
}

/// Checks the depth, and turns `9.0` into `9`: some hosts have only one type of number.
pub(crate) fn tidy(value: &mut Value, depth: usize) -> Result<()> {
    match value {
        Value::Array(_) | Value::Object(_) if depth >= MAX_NESTING => Err(too_deep()),
        Value::Array(items) => items.iter_mut().try_for_each(|item| tidy(item, depth + 1)),
        Value::Object(fields) => fields.values_mut().try_for_each(|field| tidy(field, depth + 1)),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < (1u64 << 53) as f64);
            if let Some(whole) = whole {
                *number = (whole as i64).into();
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Reads typed data. An error names the path to the fault, and for an unknown name the nearest known one.
pub(crate) fn read<T: DeserializeOwned>(value: &Value, kind: ErrorKind) -> Result<T> {
    read_rest(value, kind, &[])
}

/// [`read`] for an object whose `taken` keys were read already. They are still suggested for a misspelt one.
pub(crate) fn read_rest<T: DeserializeOwned>(value: &Value, kind: ErrorKind, taken: &[&str]) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| explain(&error, kind, taken))
}

fn explain(error: &serde_path_to_error::Error<serde_json::Error>, kind: ErrorKind, taken: &[&str]) -> Error {
    let message = error.inner().to_string();
    let mut path: String = error.path().to_string().chars().take(200).flat_map(char::escape_debug).collect();
    let advice = |(name, known): (&str, &str), more: &[&str]| {
        let known = known.split('`').skip(1).step_by(2).chain(more.iter().copied());
        format!("{}; {}", quoted(name), suggest(name, known))
    };
    let split = |what| message.strip_prefix(what).and_then(|rest| rest.rsplit_once("`, expected "));
    let message = if let Some(parts) = split("unknown field `") {
        path.truncate(path.rfind('.').filter(|_| error.path().iter().len() > 1).unwrap_or(0));
        format!("unknown key {}", advice(parts, if path.is_empty() { taken } else { &[] }))
    } else if let Some(parts) = split("unknown variant `") {
        format!("unknown value {}", advice(parts, &[]))
    } else if let Some(name) = message.strip_prefix("missing field `") {
        format!("the key {} is missing", quoted(name.trim_end_matches('`')))
    } else {
        plain_words(&message)
    };
    let error = Error::new(kind, message);
    if path.is_empty() || path == "." { error } else { error.at(path) }
}

/// Takes the Rust out of serde's message, and any long echo of the input.
fn plain_words(message: &str) -> String {
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let expected = match expected {
        "" => return message.chars().take(400).collect(),
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number from 0",
        "i32" | "i64" => "a whole number",
        "a sequence" => "a list",
        "a map" => "an object",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    format!("{}, expected {expected}", found.chars().take(100).collect::<String>())
}

pub(crate) fn write(data: &impl Serialize) -> Value {
    serde_json::to_value(data).expect("the engine's own data is JSON")
}

/// The first place where two values differ, as its path and the two sides.
pub(crate) fn first_difference(path: &str, a: &Value, b: &Value) -> Option<(String, String, String)> {
    let inner = |step: &str| if path.is_empty() { step.to_string() } else { format!("{path}.{step}") };
    match (a, b) {
        _ if a == b => None,
        (Value::Object(left), Value::Object(right)) => left.keys().chain(right.keys()).find_map(|key| {
            first_difference(
                &inner(&key.chars().take(40).flat_map(char::escape_debug).collect::<String>()),
                &a[key],
                &b[key],
            )
        }),
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            (0..left.len()).find_map(|index| first_difference(&format!("{path}[{index}]"), &a[index], &b[index]))
        }
        _ => {
            let short = |value: &Value| value.to_string().chars().filter(|c| !c.is_control()).take(80).collect();
            Some((path.into(), short(a), short(b)))
        }
    }
}

/// Lays `over` on `base`: objects merge key by key, and anything else replaces.
pub(crate) fn merge(base: &mut Value, over: &Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, over) => *base = over.clone(),
    }
}
