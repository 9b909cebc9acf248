//! The save format, and writing a game in it.

use super::record::Entry;
use super::state::Snapshot;
use super::{Game, Opponent};
use crate::error::{Error, ErrorKind, Result, within};
use crate::limits::MAX_RECORD;
use crate::notation::{Seed, json};
use crate::rules::{Fingerprint, Help, Outcome, Usage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the layout below. A change to it needs a migration in `migrate.rs`.
const FORMAT: u64 = 2;

/// A game as JSON: its level, seed and record, what they came to, and a snapshot.
///
/// ```
/// use gridrules::{Game, Level, Save};
///
/// let mut game = Game::new(&Level::named("match3")?, 7)?;
/// game.play(&game.moves()[0])?;
/// let text = game.save().to_json();
/// assert_eq!(Game::load(&Save::from_json(&text)?)?.view(), game.view());
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
pub struct Save(pub(super) Contents);

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Save {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Save".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Contents::json_schema(generator)
    }
}

/// A whole game as plain data, to store, to load again or to send to a server.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Contents {
    pub format: u64,
    pub revision: u32,
    #[cfg_attr(feature = "schema", schemars(with = "crate::notation::schema::Level"))]
    pub level: Value,
    pub seed: Seed,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub help: Vec<Help>,
    #[cfg_attr(feature = "schema", schemars(with = "Vec<super::record::Written>"))]
    pub record: Vec<Entry>,
    pub elapsed_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
    // What the above came to. They let a replay tell that the save was edited, even without its snapshot.
    pub level_hash: String,
    pub hash: String,
    pub score: u64,
    pub outcome: Option<Outcome>,
    pub used: Usage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Value>"))]
    pub snapshot: Option<Snapshot>,
}

/// Hosts may reorder keys, so the hash is taken over them sorted.
pub(super) fn level_hash(level: &Value) -> String {
    let mut level = level.clone();
    level.sort_all_objects();
    format!("{:016x}", Fingerprint::new().add_text(&json::text(&level)).0)
}

impl Save {
    /// Reads a save from JSON text.
    ///
    /// # Errors
    /// As [`Self::from_value`], or the text is not JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_value(&json::parse(text).map_err(|error| error.blame(ErrorKind::InvalidSave))?)
    }

    /// Reads a save from a JSON object. Whether it is true is for [`Game::load`] and [`verify`](crate::verify) to say.
    ///
    /// # Errors
    /// A part is missing or malformed, or the save is from a newer release.
    pub fn from_value(save: &Value) -> Result<Self> {
        match save.get("format").and_then(Value::as_u64) {
            Some(1..=FORMAT) => {
                within("the length of record", save["record"].as_array().map_or(0, Vec::len), 0..=MAX_RECORD)?;
                json::read(save, ErrorKind::InvalidSave).map(Self)
            }
            Some(format) if format > FORMAT => Err(Error::save(format!(
                "the save has format {format}, but this release reads up to {FORMAT}; update gridrules"
            ))),
            _ => Err(Error::save("this is not a save: it needs a \"format\" number from 1")),
        }
    }

    /// The save as one line of JSON.
    pub fn to_json(&self) -> String {
        json::text(self)
    }

    /// The save without its snapshot, which is all that [`verify`](crate::verify) needs.
    pub fn without_snapshot(self) -> Self {
        Self(Contents { snapshot: None, ..self.0 })
    }
}

impl Game {
    /// Saves the game, with all that undo and redo need.
    pub fn save(&self) -> Save {
        let (view, level) = (self.view(), self.level.to_value());
        Save(Contents {
            format: FORMAT,
            revision: self.revision,
            level_hash: level_hash(&level),
            level,
            seed: Seed(self.seed),
            help: self.opening_help.clone(),
            record: self.record.clone(),
            elapsed_ms: view.elapsed_ms,
            opponent: self.opponent,
            hash: view.hash,
            score: view.status.score,
            outcome: view.outcome,
            used: self.used,
            snapshot: Some(self.timeline.now.snapshot()),
        })
    }
}
