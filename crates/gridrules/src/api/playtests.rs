//! The calls that playtest a level.

use super::params::Params;
use crate::error::Result;
use crate::notation::Seed;
use crate::playtest::{self, Playtest, Summary};

pub(super) const SIMULATE: &[&str] =
    &["level", "bot", "opponent", "games", "seed", "help", "threads", "max_moves", "think_ms"];

pub(super) fn simulate(params: &Params) -> Result<Summary> {
    let playtest = params.apply("bot", Playtest::default().help(params.opening_help()?), Playtest::bot)?;
    let playtest = params.apply("opponent", playtest, Playtest::opponent)?;
    let playtest = params.apply("games", playtest, Playtest::games)?;
    let playtest = params.apply("seed", playtest, |playtest, Seed(seed)| playtest.seed(seed))?;
    let playtest = params.apply("threads", playtest, Playtest::threads)?;
    let playtest = params.apply("max_moves", playtest, Playtest::max_moves)?;
    playtest::simulate(&params.level()?, &params.apply("think_ms", playtest, Playtest::think_ms)?)
}
