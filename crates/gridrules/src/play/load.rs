//! Opening a save.

use super::migrate::reopen;
use super::record::Action;
use super::replay::{Failure, Fault, Replay, read_level};
use super::save::Contents;
use super::state::{Detail, GameState};
use super::timeline::Timeline;
use super::{Game, Save};
use crate::error::{Error, Result};
use crate::levels::Level;
use crate::work::Work;

/// What a replay may cost that follows every piece, and so allows undo.
const WITH_IDS: Work = Work::new(400_000_000);

impl Game {
    /// Opens a save by replaying its record.
    ///
    /// A save that these rules cannot replay, or that is too long to, opens from its snapshot instead. That is not
    /// checked, and cannot be undone past; [`Self::trusted_snapshot`] then says so.
    ///
    /// # Errors
    /// The save is from a later release, is damaged or was edited; the message says where.
    pub fn load(Save(save): &Save) -> Result<Self> {
        let refusal = |fault: Fault| Error::save(format!("the save is damaged or was edited: {fault}"));
        let current = save.level["game"].as_str().and_then(Level::revision_of);
        if let Some(current) = current.filter(|&current| save.revision > current) {
            return Err(Error::save(format!(
                "the save is of revision {} of the rules, but this release has {current}; update gridrules",
                save.revision
            )));
        }
        let level = read_level(save).map_err(refusal)?;
        let replay = Replay::new(save, &level);
        let replayed = match reopen(Replay { detail: Detail::Ids, work: WITH_IDS, ..replay }) {
            Err(Failure::TooLong(_)) => reopen(replay).map(Self::without_past),
            other => other,
        };
        let cause = match replayed {
            Ok(mut game) => {
                game.timeline.detail = Detail::Events;
                game.timeline.work = Work::UNLIMITED;
                return Ok(game);
            }
            Err(Failure::False(_, fault)) => return Err(refusal(fault)),
            Err(Failure::TooLong(error)) => error,
            Err(Failure::OtherRevision) => Error::save("the save is from another revision of the rules"),
        };
        let Some(snapshot) = &save.snapshot else {
            return Err(Error::new(cause.kind(), format!("{cause}, so it opens only with its snapshot")));
        };
        let state = GameState::restore(&level, snapshot, save.elapsed_ms)?;
        Ok(Self::trusting(save, level, state))
    }

    /// After a silent replay the earlier positions have no ids, so no undo can go back to them.
    fn without_past(self) -> Self {
        Self { timeline: Timeline::new(self.timeline.now, Detail::Events, Work::UNLIMITED), ..self }
    }

    fn trusting(save: &Contents, level: Level, state: GameState) -> Self {
        let opening = save.help.iter().map(|help| Action::Help(help.clone()).lines());
        Self {
            level,
            seed: save.seed.0,
            revision: save.revision,
            opening_help: save.help.clone(),
            record: save.record.clone(),
            lines: opening.chain(save.record.iter().map(|entry| entry.command.lines())).sum(),
            used: save.used,
            timeline: Timeline::new(state, Detail::Events, Work::UNLIMITED),
            opponent: save.opponent,
            trusted_snapshot: true,
        }
    }
}
