//! A state together with all else that the next move depends on.

use super::{Help, History, Outcome, Rng, Rules, Sink, Standing, TakesHelp, Timed, TwoPlayer};
use crate::error::{Error, ErrorKind, Result};
use crate::work::Work;

/// A position with its random numbers and history: all that the next move depends on.
pub struct Position<R: Rules> {
    pub state: R::State,
    pub rng: Rng,
    pub history: History<R::Move>,
}

impl<R: Rules> Position<R> {
    pub fn start(rules: &R, seed: u64) -> Result<Self> {
        Self::deal(rules, seed, &mut { Work::DEAL })
    }

    pub fn deal(rules: &R, seed: u64, work: &mut Work) -> Result<Self> {
        let mut rng = Rng::new(seed);
        let state = rules.start(&mut rng, work);
        // The rules may know better what used the work up.
        if !state.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
            work.check("the deal")?;
        }
        Ok(Self { state: state?, rng, history: History::new() })
    }

    #[inline(always)]
    pub fn apply(&mut self, rules: &R, mv: R::Move, events: &mut impl Sink) {
        let two_player = rules.two_player().filter(|two_player| !two_player.is_aside(mv));
        if let Some(two_player) = two_player {
            match two_player.repetition_key(&self.state, mv) {
                Some(key) => {
                    if self.history.len() >= two_player.history_limit() {
                        self.history.drain(..self.history.len() / 2);
                    }
                    self.history.push((key, mv));
                }
                None => self.history.clear(),
            }
        }
        rules.apply(&mut self.state, mv, &mut self.rng, events);
        if let Some(two_player) = two_player {
            two_player.review(&mut self.state, &self.history);
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, rules: &R, ms: u64, events: &mut impl Sink) -> u64 {
        rules.timed().map_or(ms, |timed| timed.advance(&mut self.state, ms, &mut self.rng, events))
    }

    /// Gives help. An ended game takes only a grant that revives it. A refusal may leave the position half changed.
    pub fn help(&mut self, rules: &R, help: &Help, events: &mut impl Sink) -> Result<()> {
        let ended = self.outcome(rules);
        if let Some(outcome) = ended.filter(|outcome| !(outcome.revivable && matches!(help, Help::Grant(_)))) {
            return Err(outcome.refusal());
        }
        let helped = rules.takes_help().ok_or_else(|| Error::lacking("boosters, grants or edits"))?;
        let given = helped.help(&mut self.state, help, &mut self.rng, events);
        self.check_work(rules, *events.work(), "this help")?;
        given?;
        match ended.and(self.outcome(rules)) {
            Some(Outcome { reason, result: Standing::Loss | Standing::Draw, .. }) => Err(Error::illegal(
                "no_cure",
                format!("the game would still be over by {reason}; grant what cures that as well"),
            )),
            _ => Ok(()),
        }
    }

    /// Refuses what was stopped early. The position must then be thrown away.
    #[inline]
    pub fn check_work(&self, rules: &R, work: Work, what: &str) -> Result<()> {
        work.check(what).map_err(|error| rules.why_stopped(&self.state).unwrap_or(error))
    }

    /// The side to move, from 0.
    #[inline(always)]
    pub fn turn(&self, rules: &R) -> usize {
        rules.two_player().map_or(0, |two_player| two_player.turn(&self.state))
    }

    #[inline(always)]
    pub fn outcome(&self, rules: &R) -> Option<Outcome> {
        rules.outcome(&self.state, &self.history)
    }
}

impl<R: Rules> Clone for Position<R> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), rng: self.rng.clone(), history: self.history.clone() }
    }
}
