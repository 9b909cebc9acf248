//! The call that generates levels.

use super::params::Params;
use super::{players, playtests};
use gridrules_core::error::{Result, within};
use gridrules_core::limits::MAX_GENERATED_LEVELS;
use gridrules_generate::{Campaign, GenerateOptions, GeneratedLevel};
use gridrules_play::bots::need_search;
use gridrules_playtest::Playtest;

pub(super) const GENERATE: &[&str] = &[
    "game",
    "win_rates",
    "indexes",
    "names",
    "prefix",
    "bot",
    "seed",
    "rows",
    "cols",
    "moves",
    "elements",
    "include",
    "template",
    "keep",
    "players",
    "games",
    "think_ms",
    "threads",
];

pub(super) fn plan(params: &Params) -> Result<Campaign> {
    let options = GenerateOptions::new(&params.get::<String>("game")?, params.get("win_rates")?);
    let options = params.apply("names", options, GenerateOptions::names)?;
    let options = params.apply("prefix", options, |options, prefix: String| options.prefix(&prefix))?;
    let options = params.apply("rows", options, GenerateOptions::rows)?;
    let options = params.apply("cols", options, GenerateOptions::cols)?;
    let options = params.apply("moves", options, GenerateOptions::moves)?;
    let options = params.apply("elements", options, GenerateOptions::elements)?;
    let mut options = params.apply("keep", options, GenerateOptions::keep)?;
    if params.has("include") {
        options = options.include(params.raw("include")?.clone());
    }
    if params.has("template") {
        options = options.template(params.raw("template")?.clone());
    }
    if params.has("players") {
        options = options.players(players::model(params)?);
    }
    Campaign::plan(&options, &playtests::bounded(params, Playtest::default())?)
}

pub(super) fn generate(params: &Params) -> Result<Vec<GeneratedLevel>> {
    need_search("generate")?;
    let campaign = plan(params)?;
    let indexes: Vec<usize> = params.optional("indexes")?.unwrap_or_else(|| (0..campaign.names().len()).collect());
    within("the number of indexes", indexes.len(), 0..=MAX_GENERATED_LEVELS)?;
    campaign.make_all(&indexes)
}
