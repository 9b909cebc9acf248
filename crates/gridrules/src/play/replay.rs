//! Playing the record of a save again, and holding the result to what the save says.

use super::Game;
use super::record::{Action, Command, Entry};
use super::save::{Contents, level_hash};
use super::state::{Detail, Snapshot};
use crate::error::{Error, ErrorKind};
use crate::levels::Level;
use crate::notation::json;
use crate::rules::{Outcome, Reason, Usage};
use crate::work::Work;
use serde_json::Value;
use std::fmt;

/// A part of a save that is not true, or not what was expected.
pub(super) struct Fault {
    pub place: String,
    pub why: String,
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

/// Why a save gave no game.
pub(super) enum Failure {
    /// The game as far as the record goes, and the first thing in the save that is not true.
    False(Option<Box<Game>>, Fault),
    TooLong(Error),
    /// These rules cannot replay it.
    OtherRevision,
}

pub(super) fn read_level(save: &Contents) -> Result<Level, Fault> {
    if level_hash(&save.level) != save.level_hash {
        return Err(Fault::new("level", "it was changed after the game was saved"));
    }
    Level::undealt(&save.level).map_err(|error| Fault::new("level", error))
}

/// A save, and how to replay it.
#[derive(Clone, Copy)]
pub(super) struct Replay<'a> {
    pub save: &'a Contents,
    pub level: &'a Level,
    /// The save's own, unless they have been migrated.
    pub record: &'a [Entry],
    pub elapsed_ms: u64,
    pub overlooked: Option<Reason>,
    pub min_move_ms: u64,
    pub detail: Detail,
    pub work: Work,
}

impl<'a> Replay<'a> {
    /// A silent replay.
    pub fn new(save: &'a Contents, level: &'a Level) -> Self {
        Self {
            save,
            level,
            record: &save.record,
            elapsed_ms: save.elapsed_ms,
            overlooked: None,
            min_move_ms: 0,
            detail: Detail::Nothing,
            work: Work::REPLAY,
        }
    }

    /// `amend` gets what the save says and what the replay found, and may bring the first up to date.
    pub fn run(self, amend: impl FnOnce(&mut Claims, &Claims)) -> Result<Game, Failure> {
        let mut game = match Game::start(self.level, self.save.seed.0, &self.save.help, self.detail, self.work) {
            Ok(game) => game,
            // A level that is past a limit is false, but a deal that only takes too long may be true.
            Err(error) if error.kind() == ErrorKind::Limit && self.level.builds() => {
                return Err(Failure::TooLong(error));
            }
            Err(error) => {
                let place = if Game::new(self.level, self.save.seed.0).is_ok() { "help" } else { "level" };
                return Err(Failure::False(None, Fault::new(place, error)));
            }
        };
        game.opponent = self.save.opponent;
        game.timeline.overlook(self.overlooked);
        let followed = self.follow(&mut game)?;
        game.timeline.now.overlooked = None;
        if self.detail == Detail::Nothing {
            game.timeline.now.renumber(self.save.snapshot.as_ref());
        }
        let fault = followed.or_else(|| {
            let found = Claims::of_game(&game, self.save.snapshot.is_some());
            let mut saved = Claims::of_save(self.save);
            amend(&mut saved, &found);
            saved.contradiction(&found)
        });
        match fault {
            Some(fault) => Err(Failure::False(Some(Box::new(game)), fault)),
            None => Ok(game),
        }
    }

    /// Plays the record up to its first fault.
    fn follow(&self, game: &mut Game) -> Result<Option<Fault>, Failure> {
        for (index, entry) in self.record.iter().enumerate() {
            let place = || format!("record[{index}]");
            if let Err(why) = wind(game, entry.at).and_then(|()| self.check_pace(game, entry)) {
                return Ok(Some(Fault::new(place(), why)));
            }
            let refusal = game.perform(entry.command.clone()).err();
            if game.timeline.work.is_used_up() || refusal.as_ref().is_some_and(|error| error.kind() == ErrorKind::Limit)
            {
                let message = format!("the save is too long to replay: {} is past the limit on work", place());
                return Err(Failure::TooLong(Error::limit(message)));
            }
            if let Some(error) = refusal {
                return Ok(Some(Fault::new(place(), format!("{error}; the record or the seed is not this game's"))));
            }
        }
        Ok(wind(game, self.elapsed_ms).err().map(|why| Fault::new("elapsed_ms", why)))
    }

    fn check_pace(&self, game: &Game, entry: &Entry) -> Result<(), String> {
        let taken = entry.at - game.timeline.last_move_at();
        if taken < self.min_move_ms && matches!(entry.command, Command::Act(Action::Play(_))) {
            return Err(format!("the move took {taken} ms, but min_move_ms is {}", self.min_move_ms));
        }
        Ok(())
    }
}

/// Runs the clock on to `time`.
fn wind(game: &mut Game, time: u64) -> Result<(), String> {
    let now = game.timeline.now.elapsed_ms;
    let ahead =
        time.checked_sub(now).ok_or_else(|| format!("its time is {time} ms, but the clock stood at {now} already"))?;
    game.tick(ahead);
    match game.timeline.now.elapsed_ms {
        end if end < time => Err(format!("its time is {time} ms, but the game ended at {end}")),
        _ => Ok(()),
    }
}

/// What a record came to.
pub(super) struct Claims {
    pub score: u64,
    pub hash: String,
    pub outcome: Option<Outcome>,
    pub used: Usage,
    pub snapshot: Value,
}

impl Claims {
    fn of_save(save: &Contents) -> Self {
        let snapshot = json::write(&save.snapshot);
        Self { score: save.score, hash: save.hash.clone(), outcome: save.outcome, used: save.used, snapshot }
    }

    fn of_game(game: &Game, with_snapshot: bool) -> Self {
        let view = game.view();
        let snapshot: Option<Snapshot> = with_snapshot.then(|| game.timeline.now.snapshot());
        let snapshot = json::write(&snapshot);
        Self { score: view.status.score, hash: view.hash, outcome: view.outcome, used: game.used, snapshot }
    }

    fn contradiction(&self, found: &Self) -> Option<Fault> {
        let (place, saved, found) = json::first_difference("score", &self.score.into(), &found.score.into())
            .or_else(|| json::first_difference("hash", &json::write(&self.hash), &json::write(&found.hash)))
            .or_else(|| json::first_difference("outcome", &json::write(&self.outcome), &json::write(&found.outcome)))
            .or_else(|| json::first_difference("used", &json::write(&self.used), &json::write(&found.used)))
            .or_else(|| json::first_difference("snapshot", &self.snapshot, &found.snapshot))?;
        Some(Fault::new(place, format!("the save has {saved}, but its seed and record give {found}")))
    }
}
