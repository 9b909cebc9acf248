//! A level of any game.

use super::{numbering, slips};
use crate::draft::Draft;
use crate::include::{Origins, no_files};
use crate::meta::{self, Meta};
use crate::registry::{self, games};
use gridrules_core::error::{Error, ErrorKind, Result, quoted, suggest};
use gridrules_core::functions::MatchOptions;
use gridrules_core::pack::Pack;
use gridrules_core::rules::Fingerprint;
use gridrules_spec::DynRules;
use gridrules_spec::LevelSpec;
use gridrules_spec::json;
use gridrules_spec::sketch::BoardSketch;
use gridrules_spec::{DynSpec, Entry, Limits};
use serde_json::{Value, json};
use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A level that has been read and checked. It is cheap to clone, and any number of threads can play it.
///
/// ```
/// use gridrules::Level;
///
/// let level = Level::from_json(r#"{"game": "match3", "rows": 8, "cols": 8, "end": {"moves": 20}}"#)?;
/// assert_eq!(level.to_value()["kinds"], 6);
///
/// let typo = Level::from_json(r#"{"game": "match3", "colls": 8}"#).unwrap_err();
/// assert_eq!(typo.to_string(), r#"unknown key "colls"; did you mean "cols"?"#);
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Clone)]
pub struct Level {
    entry: Entry,
    name: Option<String>,
    meta: Option<Meta>,
    origins: Arc<Origins>,
    spec: Arc<dyn DynSpec>,
    rules: Arc<OnceLock<Result<Arc<dyn DynRules>>>>,
    /// Finding them may take trial games, so the clones of a level share them.
    warnings: Arc<OnceLock<Vec<String>>>,
}

impl Level {
    /// The names of the games in this build, and of those that were [registered](crate::extend::register).
    pub fn games() -> impl Iterator<Item = &'static str> {
        games().into_iter().map(|entry| entry.name)
    }

    /// The default level of a game.
    ///
    /// # Errors
    /// No game has this name.
    pub fn named(game: &str) -> Result<Self> {
        Self::from_value(&game.into())
    }

    /// Reads a level from JSON text.
    ///
    /// # Errors
    /// As [`Self::from_value`], or the text is not JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_value(&json::parse(text)?)?.with_meta_from(text, &[])
    }

    /// Reads a level from a JSON object, or from a string that names a game. Names may be in any letter case.
    ///
    /// It opens no file, so an entry of `include` must be the shared object itself. `files::read_level` follows paths.
    ///
    /// # Errors
    /// A key is unknown, a value is out of range, or the level cannot be dealt. The message says which and where.
    pub fn from_value(level: &Value) -> Result<Self> {
        Self::checked(level)?.after_trial_deal()
    }

    pub(crate) fn from_draft(draft: Draft) -> Result<Self> {
        Self::read(draft).map_err(blame_level)?.with_rules()?.after_check()?.after_trial_deal()
    }

    /// [`Self::from_value`] without the trial deal.
    #[doc(hidden)]
    pub fn checked(level: &Value) -> Result<Self> {
        Self::playable(level)?.after_check()
    }

    /// A level that has rules. Saves of it may exist, even if no new game may start from it.
    #[doc(hidden)]
    pub fn playable(level: &Value) -> Result<Self> {
        Self::undealt(level)?.with_rules()
    }

    fn with_rules(self) -> Result<Self> {
        let Err(error) = self.rules() else { return Ok(self) };
        let likelier_cause = slips::unseparated(&self.rules_value()).map(Error::level);
        Err(self.fault(likelier_cause.unwrap_or(error)))
    }

    fn after_check(self) -> Result<Self> {
        self.rules()?.check_level().map_err(|error| self.fault(error))?;
        Ok(self)
    }

    /// A level that cannot be dealt is found when it is read, not when a player opens it.
    fn after_trial_deal(self) -> Result<Self> {
        self.rules()?.trial_deal().map_err(|error| self.fault(error))?;
        Ok(self)
    }

    fn fault(&self, error: Error) -> Error {
        blame_level(self.origins.trace(error))
    }

    /// Takes `meta` as it is written from the text that the level was read from, at a path of keys.
    #[doc(hidden)]
    pub fn with_meta_from(self, text: &str, path: &[&str]) -> Result<Self> {
        if self.meta.is_none() {
            return Ok(self);
        }
        Ok(self.with_meta(Meta::find(text, path)?))
    }

    /// `None` leaves it as it is.
    pub(crate) fn with_meta(self, meta: Option<Meta>) -> Self {
        Self { meta: meta.or(self.meta), ..self }
    }

    pub(crate) fn kept_meta(&self) -> Option<Meta> {
        self.meta.clone()
    }

    /// Files a failed deal under the level, as the trial deal would have.
    #[doc(hidden)]
    pub fn blame_for_deal(error: Error) -> Error {
        if error.kind() == ErrorKind::InvalidBoard { error.blame(ErrorKind::InvalidLevel) } else { error }
    }

    /// Whether the level has rules at all.
    pub(crate) fn builds(&self) -> bool {
        self.rules().and_then(|rules| rules.check_level()).is_ok()
    }

    /// A level whose faults may show only when it is played. Reading it costs no search.
    #[doc(hidden)]
    pub fn undealt(level: &Value) -> Result<Self> {
        Draft::of(level, &mut no_files).and_then(Self::read).map_err(blame_level)
    }

    pub(crate) fn read(Draft { mut fields, meta, origins }: Draft) -> Result<Self> {
        for key in ["game", "preset"] {
            if let Some(Value::String(name)) = fields.get_mut(key) {
                name.make_ascii_lowercase();
            }
        }
        if fields.contains_key("record") && fields.contains_key("level_hash") && fields.contains_key("game") {
            return Err(Error::level(
                "this is a player's save, not a level; verify it, with the level that was packed",
            ));
        }
        let names = || Self::games().collect::<Vec<_>>().join(", ");
        let name_of = |game: Value| if game.is_u64() { json::text(&game).into() } else { game };
        let entry = match fields.remove("game").map(name_of) {
            Some(Value::String(game)) => registry::find(&game).ok_or_else(|| {
                Error::level(format!("unknown game {}; {}", quoted(&game), suggest(&game, Self::games())))
            })?,
            _ if fields.contains_key("record") => {
                return Err(Error::level("this is a save, not a level; play or verify it"));
            }
            _ if fields.contains_key("players_format") => {
                return Err(Error::level("this is a model of players, not a level; give it as the players"));
            }
            _ => return Err(Error::level(format!("the level needs the key \"game\", set to one of: {}", names()))),
        };
        let name = match fields.remove("name") {
            Some(Value::String(name)) => Some(name),
            Some(number @ Value::Number(_)) => Some(json::text(&number)),
            None | Some(Value::Null) => None,
            Some(_) => return Err(Error::level("name must be a string")),
        };
        fields.remove("$schema");
        let mut rest = Value::Object(fields);
        if origins.is_some() {
            check_has_elements(&entry, &rest)?;
        }
        let origins = Arc::new(origins.unwrap_or_default());
        numbering::apply_empty(&entry, &mut rest)?;
        let spec = (entry.read)(rest).map_err(|error| origins.trace(error))?;
        Ok(Self { entry, name, meta, origins, spec, rules: Arc::default(), warnings: Arc::default() })
    }

    /// The game that this is a level of.
    pub fn game(&self) -> &'static str {
        self.entry.name
    }

    /// The level's own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The level's `meta` as JSON text, with its keys in the order and its numbers in the digits that it was given in.
    pub fn meta(&self) -> Option<&str> {
        self.meta.as_ref().map(|meta| &*meta.text)
    }

    /// The level as JSON, with its preset and every default written out, and with what it uses of shared files.
    ///
    /// A `Value` sorts the keys of `meta`, and rounds its long numbers. [`Self::to_json`] does not.
    pub fn to_value(&self) -> Value {
        let mut level = self.named_value();
        if let Some(meta) = &self.meta {
            level["meta"] = Value::clone(&meta.value);
        }
        level
    }

    /// [`Self::to_value`] as one line of text.
    pub fn to_json(&self) -> String {
        meta::level_text(&self.named_value(), self.meta.as_ref())
    }

    fn named_value(&self) -> Value {
        let mut level = self.rules_value();
        if let Some(name) = &self.name {
            level["name"] = name.as_str().into();
        }
        level
    }

    /// What will go wrong when the level is played, such as cells that nothing can fill.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.get_or_init(|| self.find_warnings()).clone()
    }

    fn find_warnings(&self) -> Vec<String> {
        let mut warnings = slips::in_level(&self.entry, &self.rules_value());
        match self.rules() {
            Ok(rules) => warnings.extend(rules.level_warnings()),
            Err(error) => warnings.push(error.to_string()),
        }
        warnings.into_iter().filter_map(|warning| self.origins.trace_warning(warning)).collect()
    }

    /// How this level's pieces match, for the board functions. `None` in a game without matches.
    pub fn match_options(&self) -> Option<MatchOptions> {
        self.spec.match_options()
    }

    /// The level compiled for its game's player, which `docs/players.md` describes.
    ///
    /// # Errors
    /// The board is larger than the player takes, or the game is not built in.
    pub fn pack(&self) -> Result<Vec<u8>> {
        let pack = Pack {
            game: self.game(),
            revision: self.revision(),
            level_hash: self.hash(),
            named_level_hash: hash_of(&self.named_value()),
            rules: &self.spec.pack()?,
        };
        Ok(pack.to_bytes())
    }

    pub(crate) fn sketch(&self, written: &Value) -> Option<BoardSketch> {
        self.spec.sketch(written)
    }

    /// How a player's save names the level. It never changes, so a new key must be left out where it has its default.
    pub(crate) fn hash(&self) -> u64 {
        hash_of(&self.rules_value())
    }

    #[doc(hidden)]
    pub fn limits(&self) -> Option<Limits> {
        self.spec.read_limits()
    }

    #[doc(hidden)]
    pub fn with_limits(&self, limits: Limits) -> Result<Self> {
        let spec = self.spec.with_limits(limits);
        let level = Self { spec, rules: Arc::default(), warnings: Arc::default(), ..self.clone() };
        level.rules().map_err(blame_level)?;
        Ok(level)
    }

    /// The part of [`Self::to_value`] that decides how the game goes.
    #[doc(hidden)]
    pub fn rules_value(&self) -> Value {
        let mut level = self.spec.to_value();
        level["game"] = self.game().into();
        level
    }

    #[doc(hidden)]
    pub fn revision(&self) -> u32 {
        self.entry.revision
    }

    pub(crate) fn revision_of(game: &str) -> Option<u32> {
        registry::find(game).map(|entry| entry.revision)
    }

    /// The rules, which are compiled once for a level and its clones.
    #[doc(hidden)]
    pub fn rules(&self) -> Result<Arc<dyn DynRules>> {
        self.rules.get_or_init(|| self.spec.compile()).clone()
    }

    /// The level as its game's own type, if it is of that game.
    pub fn spec<S: LevelSpec>(&self) -> Option<&S> {
        let spec: &dyn Any = &*self.spec;
        spec.downcast_ref()
    }
}

fn blame_level(error: Error) -> Error {
    error.blame(ErrorKind::InvalidLevel)
}

/// Such a game would reach nothing of a shared file, and so pass it over in silence.
fn check_has_elements(game: &Entry, level: &Value) -> Result<()> {
    let mut bare = level.get("preset").map_or(json!({}), |preset| json!({"preset": preset}));
    let is_read_without = (game.read)(bare.clone()).is_ok();
    bare["elements"] = json!({});
    if is_read_without && (game.read)(bare).is_err() {
        return Err(Error::level(format!("include: this level of {} can have no elements; take it out", game.name)));
    }
    Ok(())
}

/// Hosts may reorder keys, so the hash is taken over them sorted. `meta` is no part of it.
pub(crate) fn hash_of(level: &Value) -> u64 {
    let mut level = meta::without_meta(level);
    level.sort_all_objects();
    Fingerprint::new().add_text(&json::text(&level)).0
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Level({})", self.to_json())
    }
}
