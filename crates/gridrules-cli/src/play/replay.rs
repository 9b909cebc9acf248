//! A saved game, played again from its start.

use anyhow::Result;
use gridrules::{Event, Game, Help};
use serde::Deserialize;
use std::collections::VecDeque;

/// The parts of the save format that say what was done.
#[derive(Deserialize)]
pub struct Replay {
    #[serde(default)]
    help: Vec<Help>,
    record: VecDeque<Entry>,
    elapsed_ms: u64,
    #[serde(skip)]
    done: usize,
}

#[derive(Deserialize)]
struct Entry {
    at: u64,
    #[serde(rename = "move")]
    mv: Option<String>,
    help: Option<Help>,
    #[serde(rename = "do")]
    verb: Option<String>,
}

impl Replay {
    /// The replay, and the game at its start.
    pub fn of(game: &Game) -> Result<(Self, Game)> {
        let mut replay: Self = serde_json::from_str(&game.save().to_json())?;
        replay.record.retain(|entry| entry.verb.as_deref() != Some("hint"));
        let start = Game::with_help(game.level(), game.seed(), &replay.help)?;
        Ok((replay, start))
    }

    /// Does the next thing, and says what it was. Time that changes the board is a step of its own. `None` at the end.
    pub fn step(&mut self, game: &mut Game) -> gridrules::Result<Option<(String, Vec<Event>)>> {
        let until = self.record.front().map_or(self.elapsed_ms, |entry| entry.at);
        let events = game.tick(until.saturating_sub(game.view().elapsed_ms));
        if !events.is_empty() {
            return Ok(Some(("Time passes".into(), events)));
        }
        let Some(Entry { mv, help, verb, .. }) = self.record.pop_front() else { return Ok(None) };
        let events = match (&mv, &help, verb.as_deref()) {
            (Some(mv), ..) => game.play(mv.as_str()),
            (_, Some(help), _) => game.help(help),
            (.., Some("undo")) => game.undo(),
            (.., Some("redo")) => game.redo(),
            _ => game.quit(),
        };
        self.done += 1;
        let what = mv.or(verb).unwrap_or("help".into());
        Ok(Some((format!("{} of {}: {what}", self.done, self.done + self.record.len()), events?)))
    }
}
