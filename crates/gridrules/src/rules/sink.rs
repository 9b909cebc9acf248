//! Where rules send their events.

use super::{Event, EventKind};

/// Something that is counted. It costs far less than an event.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Note {
    Wave,
    Reshuffle,
    /// Work that no event shows, as the number of events that would take as long.
    Effort(u64),
}

/// A receiver of events. With one that does not listen, the events compile away.
///
/// Never draw a random number or change the state inside `emit`'s closure, or under `if S::LISTENS`.
pub(crate) trait Sink {
    const LISTENS: bool = false;

    /// [`Self::LISTENS`], for a sink whose type has no name.
    #[inline(always)]
    fn listens(&self) -> bool {
        Self::LISTENS
    }

    #[inline(always)]
    fn emit(&mut self, _event: impl FnOnce() -> EventKind) {}

    /// Ends the current step, if it has any event.
    #[inline(always)]
    fn step(&mut self) {}

    #[inline(always)]
    fn note(&mut self, _note: Note) {}
}

/// Takes no events, and counts the notes.
#[derive(Debug, Default)]
pub(crate) struct Silent {
    pub waves: u64,
    pub reshuffles: u64,
}

impl Sink for Silent {
    #[inline(always)]
    fn note(&mut self, note: Note) {
        match note {
            Note::Wave => self.waves += 1,
            Note::Reshuffle => self.reshuffles += 1,
            Note::Effort(_) => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub events: Vec<Event>,
    pub effort: u64,
    step: u32,
}

impl Sink for Recorder {
    const LISTENS: bool = true;

    fn emit(&mut self, event: impl FnOnce() -> EventKind) {
        self.events.push(Event { step: self.step, what: event() });
    }

    fn step(&mut self) {
        self.step = self.events.last().map_or(0, |event| event.step + 1);
    }

    fn note(&mut self, note: Note) {
        if let Note::Effort(effort) = note {
            self.effort += effort;
        }
    }
}
