//! All that is compiled for each type of rules.

use crate::json;
use gridrules_core::error::{ErrorKind, Result};
use gridrules_core::notation::{Move, Seed};
use gridrules_core::rules::{Playtesting, Position, Rng, Rules, Visitor};
use gridrules_core::work::Work;
use gridrules_play::rollout::{Job, RecordedGame, RunConfig, Totals, record_game};
use gridrules_play::{DynGame, TypedGame};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::any::Any;
use std::sync::Arc;

/// A [`Position`] as a save keeps it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PositionSnapshot {
    state: Value,
    rng: Rng,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    history: Vec<(Seed, Move)>,
}

pub trait DynRules: Send + Sync {
    fn check_level(&self) -> Result<()>;
    fn trial_deal(&self) -> Result<()>;
    fn level_warnings(&self) -> Vec<String>;
    fn has_own_win(&self) -> bool;
    fn deal(self: Arc<Self>, seed: u64, work: &mut Work) -> Result<Box<dyn DynGame>>;
    /// `game` must be of these rules.
    fn freeze(&self, game: &dyn DynGame) -> PositionSnapshot;
    fn thaw(self: Arc<Self>, snapshot: &PositionSnapshot) -> Result<Box<dyn DynGame>>;
    fn playtest(&self, job: Job) -> Result<Totals>;
    /// The moves of one game of a playtest.
    fn record(&self, config: RunConfig, number: u64) -> Result<RecordedGame>;
    /// The level's first game as a learner meets it, and the list of its actions.
    #[cfg(feature = "python")]
    fn environment(self: Arc<Self>, taps_fire: bool) -> Result<(Box<dyn super::EnvGame>, Vec<String>)>;
}

impl<R: Rules> DynRules for R {
    fn check_level(&self) -> Result<()> {
        self.check_start()
    }

    fn trial_deal(&self) -> Result<()> {
        Position::start(self, 0).map(drop)
    }

    fn level_warnings(&self) -> Vec<String> {
        self.warnings()
    }

    fn has_own_win(&self) -> bool {
        self.playtesting().is_some_and(Playtesting::wins_by_rule)
    }

    fn deal(self: Arc<Self>, seed: u64, work: &mut Work) -> Result<Box<dyn DynGame>> {
        TypedGame::deal(self, seed, work)
    }

    fn freeze(&self, game: &dyn DynGame) -> PositionSnapshot {
        let game: &dyn Any = game;
        let game: &TypedGame<R> = game.downcast_ref().expect("a game keeps the level that dealt it");
        let Position { state, rng, history } = &game.position;
        let history = history.iter().map(|&(key, mv)| (Seed(key), self.write_move(mv).into())).collect();
        PositionSnapshot { state: json::write(&self.snapshot(state)), rng: rng.clone(), history }
    }

    fn thaw(self: Arc<Self>, PositionSnapshot { state, rng, history }: &PositionSnapshot) -> Result<Box<dyn DynGame>> {
        let state = self.restore(json::read(state, ErrorKind::InvalidSave)?)?;
        let earlier = |(key, mv): &(Seed, Move)| Ok((key.0, self.read_move(&state, mv.as_str())?));
        let history = history.iter().map(earlier).collect::<Result<_>>()?;
        Ok(Box::new(TypedGame { rules: self, position: Position { history, rng: rng.clone(), state } }))
    }

    fn playtest(&self, job: Job) -> Result<Totals> {
        job.run(self)
    }

    fn record(&self, config: RunConfig, number: u64) -> Result<RecordedGame> {
        record_game(self, config, number)
    }

    #[cfg(feature = "python")]
    fn environment(self: Arc<Self>, taps_fire: bool) -> Result<(Box<dyn super::EnvGame>, Vec<String>)> {
        super::env_game::open(self, taps_fire)
    }
}

/// Forgets the type of the rules.
pub struct Erase;

impl Visitor for Erase {
    type Output = Arc<dyn DynRules>;

    fn visit<R: Rules>(self, rules: R) -> Result<Self::Output> {
        Ok(Arc::new(rules))
    }
}
