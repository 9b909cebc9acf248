//! Undo and redo. The past is kept as actions with a few checkpoints, and replayed, so memory grows slowly.

use super::diff::diff;
use super::record::Action;
use super::stage::Stage;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{Cause, Event};

/// Actions from one checkpoint to the next: the most that an undo replays.
const SPACING: usize = 16;

#[derive(Clone)]
struct Step {
    at: u64,
    action: Action,
    /// The clock when this step was taken back, which a redo returns to.
    left_at: u64,
    /// The clock at the last move up to here, or 0.
    last_move_at: u64,
}

#[derive(Clone)]
pub(crate) struct Timeline {
    pub now: Stage,
    /// The steps that led here, then those that were undone.
    steps: Vec<Step>,
    done: usize,
    /// The stage after every `SPACING` steps, starting with none.
    checkpoints: Vec<Stage>,
}

impl Timeline {
    pub fn new(start: Stage) -> Self {
        Self { checkpoints: vec![start.clone()], now: start, steps: Vec::new(), done: 0 }
    }

    pub fn act(&mut self, action: &mut Action) -> Result<Vec<Event>> {
        let at = self.now.elapsed_ms;
        let events = self.now.act(action)?;
        self.steps.truncate(self.done);
        self.checkpoints.truncate(self.done / SPACING + 1);
        let last_move_at = if matches!(action, Action::Play(_)) { at } else { self.last_move_at() };
        self.steps.push(Step { at, action: action.clone(), left_at: at, last_move_at });
        self.done += 1;
        if self.done.is_multiple_of(SPACING) {
            self.checkpoints.push(self.now.clone());
        }
        Ok(events)
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.steps.len()
    }

    /// The clock at the last move that stands, or 0.
    pub(super) fn last_move_at(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.last_move_at)
    }

    pub fn undo(&mut self) -> Result<Vec<Event>> {
        let last =
            self.done.checked_sub(1).ok_or_else(|| Error::new(ErrorKind::NothingToUndo, "there is nothing to undo"))?;
        self.steps[last].left_at = self.now.elapsed_ms;
        self.go_to(last, self.steps[last].at, Cause::Undo)
    }

    pub fn redo(&mut self) -> Result<Vec<Event>> {
        let next = self
            .steps
            .get(self.done)
            .ok_or_else(|| Error::new(ErrorKind::NothingToRedo, "there is nothing to redo"))?;
        self.go_to(self.done + 1, next.left_at, Cause::Redo)
    }

    fn go_to(&mut self, done: usize, clock: u64, cause: Cause) -> Result<Vec<Event>> {
        let mut stage = self.checkpoints[done / SPACING].clone();
        stage.work = self.now.work + 2 * stage.size();
        for step in &self.steps[done - done % SPACING..done] {
            stage.tick(step.at - stage.elapsed_ms);
            stage.act(&mut step.action.clone())?;
        }
        stage.tick(clock - stage.elapsed_ms);
        let events = diff(&self.now.view(), &stage.view(), cause);
        (self.now, self.done) = (stage, done);
        Ok(events)
    }
}
