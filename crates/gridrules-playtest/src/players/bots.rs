//! How the bots played for a model. A prediction has them play the same way, and notices if they no longer do.

use crate::Playtest;
use gridrules_core::error::{Result, within};
use gridrules_core::limits::MAX_CALL_MOVES;
use gridrules_core::notation::Seed;
use gridrules_core::rules::Fingerprint;
use gridrules_levels::Level;
use gridrules_play::bots::Bot;
use gridrules_play::rollout::Settings;
use serde::{Deserialize, Serialize};

/// With more, a bot's luck is far below any scatter between levels.
const MAX_GAMES: u64 = 100_000;
pub const MAX_PROBES: usize = 3;
const PROBE_GAMES: u64 = 5;

/// How the bots played when a model was fitted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ModelBots {
    /// The games of each bot on each level.
    pub games: u64,
    /// The number that the games' seeds were made from.
    pub seed: Seed,
    /// The moves after which a game was stopped.
    pub max_moves: u64,
    /// The time that a move cost.
    pub think_ms: u64,
    /// A few of the fitted levels, which are played again to see whether the bots have changed.
    pub probes: Vec<ModelProbe>,
}

/// A level, and what came of a few games of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ModelProbe {
    /// The level's rules, as JSON text.
    pub level: String,
    /// A hash of the games' results.
    pub results: String,
}

impl ModelBots {
    pub fn check(&self) -> Result<()> {
        within("games", self.games, 1..=MAX_GAMES)?;
        within("max_moves", self.max_moves, 1..=MAX_CALL_MOVES)?;
        within("the number of probes", self.probes.len(), 0..=MAX_PROBES).map(drop)
    }

    /// Of `given`, only what cannot change a result is taken.
    pub fn playtest(&self, given: &Playtest) -> Playtest {
        let Self { seed: Seed(seed), max_moves, think_ms, .. } = *self;
        let (threads, progress) = (given.0.threads, given.0.progress.clone());
        Playtest(Settings { seed, max_moves, think_ms, threads, progress, ..Settings::default() })
    }

    #[cfg(feature = "calibrate")]
    pub fn add_probe(&mut self, level: &Level) -> Result<()> {
        let results = self.results(level)?;
        self.probes.push(ModelProbe { level: level.rules_value().to_string(), results });
        Ok(())
    }

    /// A probe that this build cannot play says nothing either way.
    pub fn have_changed(&self) -> bool {
        self.probes.iter().any(|probe| {
            let results = Level::from_json(&probe.level).and_then(|level| self.results(&level));
            results.is_ok_and(|results| results != probe.results)
        })
    }

    fn results(&self, level: &Level) -> Result<String> {
        let playtest = self.playtest(&Playtest::default().threads(1));
        let mut hash = Fingerprint::new();
        for bot in [Bot::Random, Bot::Casual, Bot::Greedy] {
            let totals = playtest.clone().bot(bot).play(level, 0..PROBE_GAMES)?;
            hash.add(totals.wins()).add(totals.moves).add(totals.waves).add(totals.scores.mean() as u64);
        }
        playtest.0.progress.check()?;
        Ok(format!("{:016x}", hash.0))
    }
}
