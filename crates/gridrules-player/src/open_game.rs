//! One game of a player, and its answers.

use crate::level::Level;
use crate::request::{Call, Moment, Start};
use crate::short_events::write_events;
use crate::tokens::{LIST, Tokens};
use gridrules_core::error::{Error, Result};
use gridrules_core::notation::Seed;
use gridrules_core::rules::{Event, hash_text};
use gridrules_core::work::Work;
use gridrules_play::record::Entry;
use gridrules_play::{Deal, Detail, GameState, KeptSearch, PlayerSave, Session, Stop};

/// How many updates keep their positions. JavaScript replays the record for the view of an older one.
const KEPT: usize = 32;

pub(crate) struct OpenGame {
    level: Level,
    session: Session,
    search: KeptSearch,
    recent: Vec<(Moment, GameState)>,
    /// The place in `recent` to write next, once it is full.
    oldest: usize,
}

impl OpenGame {
    pub fn new(level: Level, start: Start) -> Result<Self> {
        if let Some((revision, hash)) = start.saved_under {
            check_save_fits(&level, revision, hash)?;
        }
        let seed = start.seed.parse().map_err(|_| Error::params(format!("seed: expected {}", Seed::EXPECTED)))?;
        let deal = Deal { game: level.game, seed, help: &start.help };
        // The board's size bounds each move, and a player has no snapshot to fall back on.
        let mut session = Session::start(deal, &level.deal, Detail::Ids, Work::UNLIMITED)?;
        let record: Vec<Entry> = start.record.into_iter().map(|(at, command)| Entry { at, command }).collect();
        session.replay(&record, start.elapsed_ms, 0).map_err(|stop| match stop {
            Stop::False(fault) => Error::save(format!("the save is damaged or was edited: {fault}")),
            Stop::TooLong(error) => error,
        })?;
        session.hand_to_host();
        Ok(Self { level, session, search: KeptSearch::default(), recent: Vec::new(), oldest: 0 })
    }

    pub fn answer(&mut self, call: Call, reply: &mut Tokens) -> Result<()> {
        let session = &mut self.session;
        match call {
            Call::Perform(command) => {
                let events = session.perform(command)?;
                self.update(events, reply);
            }
            Call::Tick(ms) => match session.tick(ms) {
                events if events.is_empty() => reply.write(&()),
                events => self.update(events, reply),
            },
            Call::View => reply.write(&Some(session.view())),
            Call::ViewAt(moment) => {
                let kept = self.recent.iter().find(|(own, _)| *own == moment);
                reply.write(&kept.map(|(_, state)| state.view()));
            }
            Call::Moves => {
                let (moves, is_whole) = session.moves(None);
                is_whole?;
                reply.write(&moves);
            }
            Call::MovesFrom(cell) => reply.write(&session.moves(Some(cell)).0),
            Call::MovesFromNamed(name) => {
                let cell = session.now().game.read_cell(name).map_err(|error| error.at("from"))?;
                reply.write(&session.moves(Some(cell)).0);
            }
            Call::History => reply.write(&session.history()),
            Call::Hint(bot) => reply.write(&session.hint(bot)?),
            Call::Search(bot, nodes) => reply.write(&self.search.run(session, bot, nodes)?),
            Call::Solve(budget) => reply.write(&session.solve(budget)?),
            Call::Risks(playouts) => reply.write(&session.risks(playouts)?),
            Call::Preview(mv) => reply.write(&session.now().preview(&mv)?),
            Call::Save => reply.write(&PlayerSave::of(session, self.level.revision, self.level.hash)),
        }
        Ok(())
    }

    /// Most hosts never read an update's view, so the position is only kept until they ask.
    fn update(&mut self, events: Vec<Event>, reply: &mut Tokens) {
        let now = self.session.now();
        let moment = (self.session.record.len(), now.elapsed_ms);
        let kept = (moment, now.clone());
        if self.recent.len() < KEPT {
            self.recent.push(kept);
        } else {
            self.recent[self.oldest] = kept;
            self.oldest = (self.oldest + 1) % KEPT;
        }
        reply.push(LIST, 2);
        write_events(&events, reply);
        reply.write(&moment);
    }
}

fn check_save_fits(level: &Level, revision: u32, hash: &str) -> Result<()> {
    if revision > level.revision {
        let current = level.revision;
        return Err(Error::save(format!(
            "the save is of revision {revision} of the rules, but this release has {current}; update gridrules"
        )));
    }
    if hash != hash_text(level.hash) && hash != hash_text(level.named_hash) {
        let message = "the save is of another level than the pack; open it with the pack that it was played with";
        return Err(Error::save(message));
    }
    Ok(())
}
