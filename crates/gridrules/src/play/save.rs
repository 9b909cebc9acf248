//! Saves: writing them, and opening them again.

use super::record::{Action, Entry};
use super::stage::{Snapshot, Stage};
use super::timeline::Timeline;
use super::verify::{Fault, Replay, replay};
use super::{Game, Opponent};
use crate::error::{Error, ErrorKind, Result, within};
use crate::games::Level;
use crate::limits::MAX_RECORD;
use crate::notation::{Seed, json};
use crate::rules::{Fingerprint, Help, Outcome, Usage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the layout below. A change to it needs a migration in [`Save::from_value`].
const FORMAT: u64 = 1;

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
    format: u64,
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
            Some(FORMAT) => {
                within("the length of record", save["record"].as_array().map_or(0, Vec::len), 0..=MAX_RECORD)?;
                json::read(save, ErrorKind::InvalidSave).map(Self)
            }
            Some(format) if format > FORMAT => Err(Error::save(format!(
                "the save has format {format}, but this release reads {FORMAT}; update gridrules"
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

impl Contents {
    /// Whether the game's rules have been corrected since this was saved, or before it was.
    pub fn is_of_other_revision(&self) -> bool {
        self.level["game"].as_str().and_then(Level::revision_of).is_some_and(|current| current != self.revision)
    }

    pub fn read_level(&self) -> Result<Level, Fault> {
        if level_hash(&self.level) != self.level_hash {
            return Err(Fault::new("level", "it was changed after the game was saved"));
        }
        Level::undealt(&self.level).map_err(|error| Fault::new("level", error))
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

    /// Opens a save by replaying its record.
    ///
    /// A save from another revision of the game's rules, or one that is too long to replay, opens from its snapshot
    /// instead. That is not checked, and cannot be undone past.
    ///
    /// # Errors
    /// The save is damaged or was edited; the message says where.
    pub fn load(Save(save): &Save) -> Result<Self> {
        let refusal = |fault: Fault| Error::save(format!("the save is damaged or was edited: {fault}"));
        let level = save.read_level().map_err(refusal)?;
        let cause = if save.is_of_other_revision() {
            Error::save("the save is from another revision of the rules, so it opens only with its snapshot")
        } else {
            match replay(save, &level, 0) {
                Replay::True(game) => return Ok(Self { opponent: save.opponent, ..game }),
                Replay::False(_, fault) => return Err(refusal(fault)),
                Replay::TooLong(error) => error,
            }
        };
        let stage = Stage::restore(&level, save.snapshot.as_ref().ok_or(cause)?, save.elapsed_ms)?;
        let opening = save.help.iter().map(|help| Action::Help(help.clone()).lines());
        Ok(Self {
            level,
            seed: save.seed.0,
            revision: save.revision,
            opening_help: save.help.clone(),
            record: save.record.clone(),
            lines: opening.chain(save.record.iter().map(|entry| entry.deed.lines())).sum(),
            used: save.used,
            opponent: save.opponent,
            timeline: Timeline::new(stage),
        })
    }
}
