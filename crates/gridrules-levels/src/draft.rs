//! What is done to a level of any game before its game reads it.

use crate::include::{self, Fetch, Origins};
use crate::meta::Meta;
use gridrules_core::error::{Error, Result};
use gridrules_spec::json;
use serde_json::{Map, Value};

/// The objects whose keys a designer makes up, and which therefore keep their letter case.
pub(crate) const OWN_NAMES: &[&str] = &["elements", "legend", "drops", "counters", "groups", "shapes", "edges"];

/// A level as it is written, with its keys in lower case, and with what it includes put in.
pub(crate) struct Draft {
    pub fields: Map<String, Value>,
    pub meta: Option<Meta>,
    /// `None` if it includes nothing.
    pub origins: Option<Origins>,
}

impl Draft {
    pub fn of(level: &Value, fetch: Fetch) -> Result<Self> {
        let written = match level {
            Value::Object(written) => written,
            Value::String(_) => &Map::from_iter([("game".into(), level.clone())]),
            _ => return Err(Error::level("a level is a JSON object with a \"game\", or the name of a game")),
        };
        if include::is_shared(level) {
            return Err(Error::level(
                "this is a shared file, not a level, since it has no \"game\"; give a level that includes it",
            ));
        }
        let mut fields = plain_fields(written)?;
        let meta = field(written, "meta")?.map(Meta::of).transpose()?;
        let origins = match field(written, "include")? {
            Some(entries) => include::resolve(&mut fields, entries, fetch)?,
            None => None,
        };
        Ok(Self { fields, meta, origins })
    }
}

/// A level as it is written, with what it uses of the shared objects that it includes, and with no `meta`.
pub fn whole_value(level: &Value) -> Result<Value> {
    Ok(Draft::of(level, &mut include::no_files)?.fields.into())
}

/// All but `meta` and `include`, with the keys in lower case.
pub(crate) fn plain_fields(written: &Map<String, Value>) -> Result<Map<String, Value>> {
    let is_apart = |key: &str| key.eq_ignore_ascii_case("meta") || key.eq_ignore_ascii_case("include");
    let mut fields =
        json::lowercase_fields(&mut written.iter().filter(|(key, _)| !is_apart(key)), OWN_NAMES, false, 0)?;
    fields.values_mut().try_for_each(|field| json::tidy(field, 1))?;
    Ok(fields)
}

/// The value of a key in any letter case.
pub(crate) fn field<'a>(written: &'a Map<String, Value>, key: &str) -> Result<Option<&'a Value>> {
    let mut found = written.iter().filter(|(own, _)| own.eq_ignore_ascii_case(key));
    match (found.next(), found.next()) {
        (_, Some(_)) => Err(json::given_in_two_cases(key)),
        (first, None) => Ok(first.map(|(_, value)| value)),
    }
}
