//! A level of any game.

use super::{AnyDesign, Entry, GAMES, Visitor, numbering, slips};
use crate::error::{Error, ErrorKind, Result, quoted, suggest};
use crate::functions::MatchOptions;
use crate::grid::Width;
use crate::notation::json;
use crate::rules::{Position, Rules};
use serde_json::{Map, Value};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The objects whose keys a designer makes up, and which therefore keep their letter case.
const OWN_NAMES: &[&str] = &["elements", "legend", "drops"];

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
    entry: &'static Entry,
    name: Option<String>,
    design: Arc<AnyDesign>,
    /// Finding them may take trial games, so the clones of a level share them.
    warnings: Arc<OnceLock<Vec<String>>>,
}

impl Level {
    /// The keys that every game's levels have.
    pub(crate) const COMMON_KEYS: &[&str] = &["game", "name", "empty", "$schema"];

    /// The names of the games in this build.
    pub fn games() -> impl Iterator<Item = &'static str> {
        GAMES.iter().map(|entry| entry.name)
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
        Self::from_value(&json::parse(text)?)
    }

    /// Reads a level from a JSON object, or from a string that names a game. Names may be in any letter case.
    ///
    /// # Errors
    /// A key is unknown, a value is out of range, or the level cannot be dealt. The message says which and where.
    pub fn from_value(level: &Value) -> Result<Self> {
        let level = Self::undealt(level)?;
        level.visit(Check { deals: true }).map_err(|error| error.blame(ErrorKind::InvalidLevel))?;
        Ok(level)
    }

    /// [`Self::from_value`] without the trial deal.
    pub(crate) fn checked(level: &Value) -> Result<Self> {
        let level = Self::undealt(level)?;
        level.visit(Check { deals: false }).map_err(|error| error.blame(ErrorKind::InvalidLevel))?;
        Ok(level)
    }

    /// Files a failed deal under the level, as the trial deal would have.
    pub(crate) fn blame_for_deal(error: Error) -> Error {
        if error.kind() == ErrorKind::InvalidBoard { error.blame(ErrorKind::InvalidLevel) } else { error }
    }

    /// Whether the level has rules at all.
    pub(crate) fn builds(&self) -> bool {
        self.visit(Check { deals: false }).is_ok()
    }

    /// A level whose faults may show only when it is played. Reading it costs no search.
    pub(crate) fn undealt(level: &Value) -> Result<Self> {
        Self::read(level).map_err(|error| error.blame(ErrorKind::InvalidLevel))
    }

    fn read(level: &Value) -> Result<Self> {
        let mut fields = Map::new();
        match json::with_lowercase_keys(level, OWN_NAMES, false, 0)? {
            game @ Value::String(_) => drop(fields.insert("game".into(), game)),
            Value::Object(written) => fields = written,
            _ => return Err(Error::level("a level is a JSON object with a \"game\", or the name of a game")),
        };
        for key in ["game", "preset"] {
            if let Some(Value::String(name)) = fields.get_mut(key) {
                name.make_ascii_lowercase();
            }
        }
        let games = || Self::games().collect::<Vec<_>>().join(", ");
        let name_of = |game: Value| if game.is_u64() { json::text(&game).into() } else { game };
        let entry = match fields.remove("game").map(name_of) {
            Some(Value::String(game)) => GAMES.iter().find(|entry| entry.name == game).ok_or_else(|| {
                Error::level(format!("unknown game {}; {}", quoted(&game), suggest(&game, Self::games())))
            })?,
            _ if fields.contains_key("record") => {
                return Err(Error::level("this is a save, not a level; play or verify it"));
            }
            _ => return Err(Error::level(format!("the level needs the key \"game\", set to one of: {}", games()))),
        };
        let name = match fields.remove("name") {
            Some(Value::String(name)) => Some(name),
            Some(number @ Value::Number(_)) => Some(json::text(&number)),
            None | Some(Value::Null) => None,
            Some(_) => return Err(Error::level("name must be a string")),
        };
        fields.remove("$schema");
        let mut rest = Value::Object(fields);
        json::tidy(&mut rest, 0)?;
        numbering::apply_empty(entry, &mut rest)?;
        let design = (entry.read)(rest)?;
        Ok(Self { entry, name, design: Arc::new(design), warnings: Arc::default() })
    }

    /// The game that this is a level of.
    pub fn game(&self) -> &'static str {
        self.entry.name
    }

    /// The level's own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The level as JSON, with its preset and every default written out.
    pub fn to_value(&self) -> Value {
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
        let mut warnings = slips::in_level(self.entry, &self.rules_value());
        match self.visit(Warnings) {
            Ok(own) => warnings.extend(own),
            Err(error) => warnings.push(error.to_string()),
        }
        warnings
    }

    /// How this level's pieces match, for the board functions. `None` in a game without matches.
    pub fn match_options(&self) -> Option<MatchOptions> {
        self.design.match_options()
    }

    /// The part of [`Self::to_value`] that decides how the game goes.
    pub(crate) fn rules_value(&self) -> Value {
        let mut level = json::write(&*self.design);
        level["game"] = self.game().into();
        level
    }

    pub(crate) fn revision(&self) -> u32 {
        self.entry.revision
    }

    pub(crate) fn revision_of(game: &str) -> Option<u32> {
        GAMES.iter().find(|entry| entry.name == game).map(|entry| entry.revision)
    }

    pub(crate) fn visit<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        self.visit_at(Width::Narrow, visitor)
    }

    pub(crate) fn visit_at<V: Visitor>(&self, width: Width, visitor: V) -> Result<V::Output> {
        self.design.build(width, visitor)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Level({})", json::text(&self.to_value()))
    }
}

/// Finds a level that cannot be dealt when it is read, not when a player opens it.
struct Check {
    deals: bool,
}

impl Visitor for Check {
    type Output = ();

    fn visit<R: Rules>(self, rules: R) -> Result<()> {
        rules.check_start()?;
        if self.deals { Position::start(&rules, 0).map(drop) } else { Ok(()) }
    }
}

struct Warnings;

impl Visitor for Warnings {
    type Output = Vec<String>;

    fn visit<R: Rules>(self, rules: R) -> Result<Vec<String>> {
        Ok(rules.warnings())
    }
}
