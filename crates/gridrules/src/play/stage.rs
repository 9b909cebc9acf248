//! A game at one moment: the position with its piece ids and its clock.

use super::ids::Ids;
use super::record::Action;
use super::referee::{Frozen, Referee, Seat};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::games::Level;
use crate::notation::Seed;
use crate::rules::{Event, EventKind, Hand, Outcome, Recorder, Sink, Status, View};
use serde::{Deserialize, Serialize};

pub(crate) struct Stage {
    pub referee: Box<dyn Referee>,
    game: &'static str,
    ids: Ids,
    pub elapsed_ms: u64,
    quit: bool,
    /// What the game has cost so far, in events or their equal.
    pub work: u64,
}

/// A [`Stage`] as a save keeps it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    position: Frozen,
    /// In reading order.
    ids: Vec<u32>,
    next_id: u32,
    quit: bool,
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        Self { referee: self.referee.fork(), ids: self.ids.clone(), ..*self }
    }
}

impl Stage {
    pub fn new(game: &'static str, referee: Box<dyn Referee>) -> Self {
        Self { ids: Ids::new(&referee.view()), referee, game, elapsed_ms: 0, quit: false, work: 0 }
    }

    pub(super) fn restore(level: &Level, snapshot: &Snapshot, elapsed_ms: u64) -> Result<Self> {
        let restore = || {
            let referee = level.visit(Seat::Resumed(&snapshot.position))?;
            let ids = Ids::restore(&referee.view(), &snapshot.ids, snapshot.next_id)?;
            Ok(Self { referee, game: level.game(), ids, elapsed_ms, quit: snapshot.quit, work: 0 })
        };
        restore().map_err(|error: Error| error.at("snapshot").blame(ErrorKind::InvalidSave))
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let (ids, next_id) = self.ids.list();
        Snapshot { position: self.referee.freeze(), ids, next_id, quit: self.quit }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.quit { Some(Outcome::quit(self.referee.status().turn)) } else { self.referee.outcome() }
    }

    pub(super) fn check_running(&self) -> Result<()> {
        self.outcome().map_or(Ok(()), |outcome| Err(outcome.refusal()))
    }

    pub fn view(&self) -> View {
        let mut view = self.referee.view();
        view.pieces.iter_mut().for_each(|piece| piece.id = self.ids.of(piece.cell));
        (view.game, view.status, view.hand) = (self.game, self.referee.status(), self.referee.hand());
        (view.elapsed_ms, view.outcome) = (self.elapsed_ms, self.outcome());
        view.hash = format!("{:016x}", view.fingerprint());
        view
    }

    /// Does something, or changes nothing. A move is rewritten as the game spells it.
    pub fn act(&mut self, action: &mut Action) -> Result<Vec<Event>> {
        let (before, mut events) = (self.standing(), Recorder::default());
        match action {
            Action::Help(help) if !self.quit => {
                let mut trial = self.referee.fork();
                trial.help(help, &mut events)?;
                self.referee = trial;
            }
            Action::Play(mv) => {
                self.check_running()?;
                let played = self.referee.play(mv, &mut events);
                *mv = played.map_err(|error| error.at(format!("cannot play {}", quoted(mv.as_str()))))?;
            }
            Action::Help(_) | Action::Quit => {
                self.check_running()?;
                self.quit = true;
            }
        }
        self.work += self.size() / 16;
        Ok(self.conclude(events, before))
    }

    /// What a look at the whole position costs.
    pub(super) fn size(&self) -> u64 {
        (self.ids.cells() + self.referee.remembered()) as u64
    }

    /// Lets time pass, unless the game is over.
    pub fn tick(&mut self, ms: u64) -> Vec<Event> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let ((status, hand, _), mut events) = (self.standing(), Recorder::default());
        self.elapsed_ms += self.referee.advance(ms.min(Seed::MAX_NUMBER.saturating_sub(self.elapsed_ms)), &mut events);
        // The host knows how much time it has let pass; that alone is no event.
        let time_left_ms = self.referee.status().time_left_ms;
        self.conclude(events, (Status { time_left_ms, ..status }, hand, None))
    }

    fn standing(&self) -> Standing {
        (self.referee.status(), self.referee.hand(), self.outcome())
    }

    fn conclude(&mut self, mut events: Recorder, before: Standing) -> Vec<Event> {
        self.ids.stamp(&mut events.events);
        report(&mut events, before, self.standing());
        self.work += events.events.len() as u64 + events.effort;
        events.events
    }
}

/// What rules send no events for.
type Standing = (Status, Option<Hand>, Option<Outcome>);

/// Adds a last step with what has changed of the counters, the hand and the outcome.
pub(super) fn report(events: &mut Recorder, before: Standing, (status, hand, outcome): Standing) {
    events.step();
    if status != before.0 {
        events.emit(|| EventKind::Status(status));
    }
    if let Some(hand) = hand.filter(|hand| Some(hand) != before.1.as_ref()) {
        events.emit(|| EventKind::Hand(hand));
    }
    if outcome != before.2 {
        events.emit(|| outcome.map_or(EventKind::Resume, |outcome| EventKind::End { outcome }));
    }
}
