//! Any game's rules and position behind one object-safe face, so that the rest of this folder is compiled once.

use super::actions;
use crate::error::{Error, Result};
use crate::games::Visitor;
use crate::rules::{Canvas, GoalsLeft, Hand, Input, Outcome, Position, Rng, Rules, Silent, Status, View};
use crate::work::Work;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

pub(super) trait Table: Send + Sync {
    fn fork(&self) -> Box<dyn Table>;
    fn deal(&mut self, seed: u64) -> Result<()>;
    /// Makes a move and then lets time pass. A refusal changes nothing.
    fn play(&mut self, action: usize, think_ms: u64) -> Result<()>;
    /// Sets the legal actions to 1.
    fn mark_legal(&mut self, mask: &mut [i8]);
    fn sketch(&self, canvas: &mut dyn Canvas);
    /// What the player can see, with no ids, hash or clock.
    fn view(&self) -> View;
    fn status(&self) -> Status;
    fn hand(&self) -> Option<Hand>;
    fn goals_left(&self) -> GoalsLeft;
    fn outcome(&self) -> Option<Outcome>;
    fn elements(&self) -> Vec<String>;
}

/// What all games of a level share.
struct House<R: Rules> {
    rules: R,
    /// By action; `None` for one that names a wall.
    moves: Vec<Option<R::Move>>,
    /// Only ever looked up, so its order does not matter.
    actions: HashMap<R::Move, u32, BuildHasherDefault<Quick>>,
}

/// A move is a few bytes of the engine's own, for which the usual hash would cost more than the rest of a mask.
#[derive(Default)]
struct Quick(u64);

impl Hasher for Quick {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |all, &byte| all.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn finish(&self) -> u64 {
        Rng::mix(0, self.0)
    }
}

struct Seated<R: Rules> {
    house: Arc<House<R>>,
    position: Position<R>,
    /// Room for the legal moves.
    listed: Vec<R::Move>,
}

/// Makes a level's first table, and the list of its actions.
pub(super) struct Opening {
    pub taps_fire: bool,
}

impl Visitor for Opening {
    type Output = (Box<dyn Table>, Vec<String>);

    fn visit<R: Rules>(self, rules: R) -> Result<Self::Output> {
        let position = Position::start(&rules, 0)?;
        let view = View { status: rules.status(&position.state), ..rules.view(&position.state) };
        let names = actions::list(&view, self.taps_fire, &(&rules, &position.state))?;
        let read = |name: &str| rules.read_move(&position.state, name).ok();
        let (moves, mut actions) = (names.iter().map(|name| read(name)).collect::<Vec<_>>(), HashMap::default());
        for ((name, &mv), action) in names.iter().zip(&moves).zip(0..) {
            // Two cells are the same move in either order.
            let ends = name.split_once('-').filter(|_| matches!(view.input, Input::Swap | Input::Pair));
            let reversed = ends.and_then(|(from, to)| read(&format!("{to}-{from}")));
            actions.extend([mv, reversed].into_iter().flatten().map(|mv| (mv, action)));
        }
        let house = Arc::new(House { rules, moves, actions });
        Ok((Box::new(Seated { house, position, listed: Vec::new() }), names))
    }
}

impl<R: Rules> Seated<R> {
    /// The state as a bot gets it. What is redrawn there is not shown, so any random numbers serve.
    fn visible(&self) -> R::State {
        let mut state = self.position.state.clone();
        self.house.rules.conceal(&mut state, &mut Rng::new(0));
        state
    }
}

impl<R: Rules> Table for Seated<R> {
    fn fork(&self) -> Box<dyn Table> {
        Box::new(Self { house: self.house.clone(), position: self.position.clone(), listed: Vec::new() })
    }

    fn deal(&mut self, seed: u64) -> Result<()> {
        self.position = Position::start(&self.house.rules, seed)?;
        Ok(())
    }

    fn play(&mut self, action: usize, think_ms: u64) -> Result<()> {
        self.outcome().map_or(Ok(()), |outcome| Err(outcome.refusal()))?;
        let (rules, events) = (&self.house.rules, &mut Silent::default());
        let mv = self.house.moves[action].ok_or_else(|| Error::illegal("wall", "it names a wall"))?;
        rules.check(&self.position.state, mv)?;
        events.work = Work::MOVE;
        self.position.apply(rules, mv, events);
        events.work.check("the move, after which the environment needs a reset,")?;
        if self.position.outcome(rules).is_none() {
            self.position.advance(rules, think_ms, events);
        }
        Ok(())
    }

    fn mark_legal(&mut self, mask: &mut [i8]) {
        self.listed.clear();
        if self.outcome().is_none() {
            self.house.rules.moves(&self.position.state, &mut self.listed);
        }
        self.listed.iter().for_each(|mv| mask[self.house.actions[mv] as usize] = 1);
    }

    fn sketch(&self, canvas: &mut dyn Canvas) {
        self.house.rules.sketch(&self.visible(), canvas);
    }

    fn view(&self) -> View {
        let mut view = self.house.rules.view(&self.visible());
        (view.status, view.hand, view.outcome) = (self.status(), self.hand(), self.outcome());
        view
    }

    fn status(&self) -> Status {
        self.house.rules.status(&self.position.state)
    }

    fn hand(&self) -> Option<Hand> {
        self.house.rules.hand(&self.position.state)
    }

    fn goals_left(&self) -> GoalsLeft {
        self.house.rules.goals_left(&self.position.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome(&self.house.rules)
    }

    fn elements(&self) -> Vec<String> {
        self.house.rules.elements()
    }
}
