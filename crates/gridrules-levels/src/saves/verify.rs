//! Holding a save to what a server expects.

use super::Save;
use super::format::Contents;
use super::migrate::reopen;
use super::replay::{Failure, Replay, read_level};
use crate::Game;
use crate::Level;
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::rules::{Usage, View};
use gridrules_play::Fault;
use gridrules_spec::json;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

/// What a server knows about a game before it sees the save.
///
/// ```
/// use gridrules::{Expect, Game, Level, Verdict, verify};
///
/// let level = Level::named("match3")?;
/// let save = Game::new(&level, 7)?.save();
/// assert_eq!(verify(&save, &Expect::default().level(level).seed(7))?.verdict, Verdict::Valid);
/// assert_eq!(verify(&save, &Expect::default().seed(7))?.verdict, Verdict::Consistent);
/// assert_eq!(verify(&save, &Expect::default().seed(8))?.verdict, Verdict::Invalid);
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Expect {
    #[doc(hidden)]
    pub level: Option<Level>,
    #[doc(hidden)]
    pub seed: Option<u64>,
    #[doc(hidden)]
    pub allow: Option<Allow>,
    #[doc(hidden)]
    pub min_move_ms: u64,
}

impl Expect {
    /// The level that was to be played. Its name does not matter.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The seed that the server issued.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The most of each kind of help. Without this, undos and hints are free and no other help is allowed.
    pub fn allow(self, allow: impl Into<Allow>) -> Self {
        Self { allow: Some(allow.into()), ..self }
    }

    /// The least time on the game's clock before the first move, and between two moves.
    pub fn min_move_ms(self, min_move_ms: u64) -> Self {
        Self { min_move_ms, ..self }
    }
}

/// The most of each kind of help that a server allows. Hints are free unless they are named.
///
/// ```
/// use gridrules::{Allow, Expect, Usage};
///
/// let mut most = Usage::default();
/// most.hammer = 1;
/// let any_hints = Expect::default().allow(most);
/// let no_hints = Expect::default().allow(Allow::from(most).hints(0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allow(Usage);

impl Allow {
    /// Allows at most so many hints.
    pub fn hints(mut self, hint: u32) -> Self {
        self.0.hint = hint;
        self
    }
}

/// A `hint` of 0 counts as not named.
impl From<Usage> for Allow {
    fn from(most: Usage) -> Self {
        Self(most).hints(if most.hint == 0 { u32::MAX } else { most.hint })
    }
}

impl<'de> Deserialize<'de> for Allow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut written = Value::deserialize(deserializer)?;
        // A server that sets a negative ease will allow it in the same words.
        if let Some(ease) = written["ease"].as_i64().filter(|&ease| ease < 0) {
            written["ease"] = 0.into();
            written["negative_ease"] = ease.unsigned_abs().into();
        }
        let most: Usage = json::read(&written, ErrorKind::InvalidParams).map_err(de::Error::custom)?;
        let names_hints = ["hint", "hints"].iter().any(|key| written.get(key).is_some());
        Ok(if names_hints { Self(most) } else { most.into() })
    }
}

/// Whether a save can be believed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Verdict {
    /// The record is legal, comes to what the save says, and is of the expected level and seed.
    Valid,
    /// The record is legal and comes to what the save says, but no level or no seed was expected. It may be a true
    /// game of any level.
    Consistent,
    /// The save was made under rules that have been corrected since, or under later ones. It proves nothing.
    OtherRevision,
    /// It is not true, or not what was expected.
    Invalid,
}

/// What [`verify`] found.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verification {
    /// The answer.
    pub verdict: Verdict,
    /// The part of the save that is at fault, such as `seed` or `record[3]`.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// What is wrong with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The game as far as the record could be replayed. Take the score from here.
    pub view: Option<View>,
    /// The help in the replayed record.
    pub used: Usage,
    /// The game's clock after the replay.
    pub elapsed_ms: u64,
}

impl Verification {
    fn new(verdict: Verdict, game: Option<&Game>, fault: Option<Fault>) -> Self {
        let (place, why) = fault.map(|fault| (fault.place, fault.why)).unzip();
        let view = game.map(Game::view);
        let elapsed_ms = view.as_ref().map_or(0, |view| view.elapsed_ms);
        Self { verdict, place, why, view, used: game.map(Game::used).unwrap_or_default(), elapsed_ms }
    }

    fn other_revision(save: &Contents) -> Self {
        let why = format!("the save is of revision {} of the rules, which differ for this game", save.revision);
        Self::new(Verdict::OtherRevision, None, Some(Fault::new("revision", why)))
    }
}

/// Replays a save, and checks it against itself and against what the server expects.
///
/// This proves that the game was legal and used only the allowed help. It cannot prove that the player, who holds the
/// seed, did not try moves out beforehand, so issue each seed once. A save is [`Verdict::Valid`] only against both
/// [`Expect::level`] and [`Expect::seed`].
///
/// # Errors
/// The replay passes the limit on work, which no game of a usual size and length comes near. Or the save is a
/// player's, and no level is expected.
pub fn verify(Save(save): &Save, expect: &Expect) -> Result<Verification> {
    let invalid = |game, fault| Ok(Verification::new(Verdict::Invalid, game, Some(fault)));
    if let Some(fault) = other_game_or_seed(save, expect) {
        return invalid(None, fault);
    }
    let completed;
    let save = match (&save.game, &expect.level) {
        (None, _) => save,
        (Some(_), None) => {
            return Err(Error::params(
                "a player's save names its level by a hash; give the level that was packed, in expect or with --level",
            ));
        }
        (Some(_), Some(level)) => match save.completed(level) {
            Ok(whole) => {
                completed = whole;
                &completed
            }
            Err(fault) => return invalid(None, fault),
        },
    };
    let current = Level::revision_of(save.game());
    let level = match read_level(save) {
        Ok(level) => level,
        // A later release may have keys that this one does not know.
        Err(_) if current.is_some_and(|current| save.revision > current) => {
            return Ok(Verification::other_revision(save));
        }
        Err(fault) => return invalid(None, fault),
    };
    if let Some(fault) = expect.level.as_ref().and_then(|expected| other_level(&level, expected)) {
        return invalid(None, fault);
    }
    let game = match reopen(Replay { min_move_ms: expect.min_move_ms, ..Replay::new(save, &level) }) {
        Ok(game) if game.revision == level.revision() => game,
        Ok(_) | Err(Failure::OtherRevision) => return Ok(Verification::other_revision(save)),
        Err(Failure::False(game, fault)) => return invalid(game.as_deref(), fault),
        Err(Failure::TooLong(error)) => return Err(error),
    };
    if let Some(fault) = overuse(game.used(), expect.allow) {
        return invalid(Some(&game), fault);
    }
    let is_pinned = expect.level.is_some() && expect.seed.is_some();
    Ok(Verification::new(if is_pinned { Verdict::Valid } else { Verdict::Consistent }, Some(&game), None))
}

/// What can be told of a save of any revision.
fn other_game_or_seed(save: &Contents, expect: &Expect) -> Option<Fault> {
    let game = save.game();
    let other_game = expect.level.as_ref().map(Level::game).filter(|&expected| expected != game);
    let other_game = other_game.map(|expected| format!("the save is of {}, but {expected} was expected", quoted(game)));
    let other_seed = expect.seed.filter(|&expected| expected != save.seed.0);
    let other_seed =
        other_seed.map(|expected| format!("the save has seed {}, but {expected} was expected", save.seed.0));
    match (other_game, other_seed) {
        (Some(game), Some(seed)) => Some(Fault::new("level.game", format!("{game}; and {seed}"))),
        (Some(game), None) => Some(Fault::new("level.game", game)),
        (None, seed) => seed.map(|seed| Fault::new("seed", seed)),
    }
}

fn other_level(level: &Level, expected: &Level) -> Option<Fault> {
    let (place, saved, expected) = json::first_difference("level", &level.rules_value(), &expected.rules_value())?;
    Some(Fault::new(place, format!("the save has {saved}, but {expected} was expected")))
}

fn overuse(used: Usage, allow: Option<Allow>) -> Option<Fault> {
    let mut free_undos = Usage::default();
    free_undos.undo = u32::MAX;
    let Allow(most) = allow.unwrap_or(free_undos.into());
    let over = used.iter().zip(most.iter()).filter(|((_, used), (_, allowed))| used > allowed);
    let over: Vec<String> =
        over.map(|((name, used), (_, allowed))| format!("{name} {used} (allowed: {allowed})")).collect();
    (!over.is_empty())
        .then(|| Fault::new("used", format!("the game used more help than was allowed: {}", over.join(", "))))
}
