//! Replaying a save, to see that it is true and that it kept to what a server allowed.

use super::record::{Action, Deed, Entry};
use super::save::Contents;
use super::{Game, Save};
use crate::error::{Error, Result};
use crate::games::Level;
use crate::limits::MAX_WORK;
use crate::notation::json;
use crate::rules::{Usage, View};
use serde::Serialize;
use std::fmt;

/// What a server knows about a game before it sees the save.
///
/// ```
/// use gridrules::{Expect, Game, Level, Verdict, verify};
///
/// let level = Level::named("match3")?;
/// let save = Game::new(&level, 7)?.save();
/// assert_eq!(verify(&save, &Expect::default().level(level).seed(7))?.verdict, Verdict::Valid);
/// assert_eq!(verify(&save, &Expect::default().seed(8))?.verdict, Verdict::Invalid);
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Expect {
    pub(crate) level: Option<Level>,
    pub(crate) seed: Option<u64>,
    pub(crate) allow: Option<Usage>,
    pub(crate) min_move_ms: u64,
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
    pub fn allow(self, allow: Usage) -> Self {
        Self { allow: Some(allow), ..self }
    }

    /// The least time on the game's clock before the first move, and between two moves.
    pub fn min_move_ms(self, min_move_ms: u64) -> Self {
        Self { min_move_ms, ..self }
    }
}

/// Whether a save can be believed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Verdict {
    /// The record is legal, comes to what the save says, and is what was expected.
    Valid,
    /// The save was made under another revision of the game's rules, so it cannot be replayed. It proves nothing.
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

pub(super) struct Fault {
    place: String,
    why: String,
}

impl Fault {
    pub fn new(place: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self { place: place.to_string(), why: why.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.why)
    }
}

/// Replays a save, and checks it against itself and against what the server expects.
///
/// This proves that the game was legal and used only the allowed help. It cannot prove that the player, who holds the
/// seed, did not try moves out beforehand. Issue each seed once, and always give [`Expect::level`] and [`Expect::seed`].
///
/// # Errors
/// The replay passes the limit on work. No game of a usual size and length comes near it.
pub fn verify(Save(save): &Save, expect: &Expect) -> Result<Verification> {
    let (verdict, game, fault) = if save.is_of_other_revision() {
        let why = format!("the save is of revision {} of the rules, which this release does not replay", save.revision);
        (Verdict::OtherRevision, None, Some(Fault::new("revision", why)))
    } else {
        let follow = |level| replay(save, &level, expect.min_move_ms);
        match check_terms(save, expect).map_or_else(|fault| Replay::False(None, fault), follow) {
            Replay::True(game) => {
                let fault = overuse(game.used(), expect.allow);
                (if fault.is_some() { Verdict::Invalid } else { Verdict::Valid }, Some(game), fault)
            }
            Replay::False(game, fault) => (Verdict::Invalid, game, Some(fault)),
            Replay::TooLong(error) => return Err(error),
        }
    };
    let ((place, why), view) = (fault.map(|fault| (fault.place, fault.why)).unzip(), game.as_ref().map(Game::view));
    let elapsed_ms = view.as_ref().map_or(0, |view| view.elapsed_ms);
    Ok(Verification { verdict, place, why, view, used: game.map(|game| game.used()).unwrap_or_default(), elapsed_ms })
}

fn check_terms(save: &Contents, expect: &Expect) -> Result<Level, Fault> {
    if let Some(seed) = expect.seed.filter(|&seed| seed != save.seed.0) {
        return Err(Fault::new("seed", format!("the save has {}, but {seed} was expected", save.seed.0)));
    }
    let level = save.read_level()?;
    let differs = |expected: &Level| json::first_difference("level", &level.rules_value(), &expected.rules_value());
    match expect.level.as_ref().and_then(differs) {
        Some((place, saved, expected)) => {
            Err(Fault::new(place, format!("the save has {saved}, but {expected} was expected")))
        }
        None => Ok(level),
    }
}

fn overuse(used: Usage, allow: Option<Usage>) -> Option<Fault> {
    let allow = allow.unwrap_or(Usage { undo: u32::MAX, hint: u32::MAX, ..Usage::default() });
    let over = used.iter().zip(allow.iter()).filter(|((_, used), (_, allowed))| used > allowed);
    let over: Vec<String> =
        over.map(|((name, used), (_, allowed))| format!("{name} {used} (allowed: {allowed})")).collect();
    (!over.is_empty())
        .then(|| Fault::new("used", format!("the game used more help than was allowed: {}", over.join(", "))))
}

pub(super) enum Replay {
    True(Game),
    /// The game as far as the record goes, and the first thing in the save that is not true.
    False(Option<Game>, Fault),
    TooLong(Error),
}

pub(super) fn replay(save: &Contents, level: &Level, min_move_ms: u64) -> Replay {
    let dealt = Game::new(level, save.seed.0).map_err(|error| Fault::new("level", error));
    let mut game = match dealt.and_then(|game| game.after_help(&save.help).map_err(|error| Fault::new("help", error))) {
        Ok(game) => game,
        Err(fault) => return Replay::False(None, fault),
    };
    for (index, entry) in save.record.iter().enumerate() {
        if game.timeline.now.work > MAX_WORK {
            return Replay::TooLong(Error::limit(format!(
                "the save is too long to replay: record[{index}] is past the limit on work; it loads from its snapshot"
            )));
        }
        if let Err(why) = follow(&mut game, entry, min_move_ms) {
            return Replay::False(Some(game), Fault::new(format!("record[{index}]"), why));
        }
    }
    let late = wind(&mut game, save.elapsed_ms).err().map(|why| Fault::new("elapsed_ms", why));
    match late.or_else(|| contradiction(&game, save)) {
        Some(fault) => Replay::False(Some(game), fault),
        None => Replay::True(game),
    }
}

fn follow(game: &mut Game, entry: &Entry, min_move_ms: u64) -> Result<(), String> {
    wind(game, entry.at)?;
    let taken = entry.at - game.timeline.last_move_at();
    if taken < min_move_ms && matches!(entry.deed, Deed::Act(Action::Play(_))) {
        return Err(format!("the move took {taken} ms, but min_move_ms is {min_move_ms}"));
    }
    let done = game.perform(entry.deed.clone());
    done.map(drop).map_err(|error| format!("{error}; the record or the seed is not this game's"))
}

/// Runs the clock on to `time`.
fn wind(game: &mut Game, time: u64) -> Result<(), String> {
    let now = game.timeline.now.elapsed_ms;
    game.tick(
        time.checked_sub(now).ok_or_else(|| format!("its time is {time} ms, but the clock stood at {now} already"))?,
    );
    match game.timeline.now.elapsed_ms {
        end if end < time => Err(format!("its time is {time} ms, but the game ended at {end}")),
        _ => Ok(()),
    }
}

fn contradiction(game: &Game, save: &Contents) -> Option<Fault> {
    let Save(mut replayed) = game.save();
    replayed.snapshot = replayed.snapshot.filter(|_| save.snapshot.is_some());
    let claims = |save: &Contents| {
        let Contents { score, hash, outcome, used, snapshot, .. } = save;
        let claims =
            [json::write(score), json::write(hash), json::write(outcome), json::write(used), json::write(snapshot)];
        ["score", "hash", "outcome", "used", "snapshot"].into_iter().zip(claims)
    };
    let mut pairs = claims(save).zip(claims(&replayed));
    let (place, saved, found) =
        pairs.find_map(|((name, saved), (_, found))| json::first_difference(name, &saved, &found))?;
    Some(Fault::new(place, format!("the save has {saved}, but its seed and record give {found}")))
}
