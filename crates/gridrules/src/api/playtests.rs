//! The calls that playtest a level.

use super::params::Params;
use super::players::model;
use gridrules_core::error::{Result, within};
use gridrules_core::limits::{MAX_CALL_GAMES, MAX_CALL_MOVES, MAX_CALL_STRONG_GAMES};
use gridrules_core::notation::Seed;
use gridrules_levels::Save;
use gridrules_play::bots::{Bot, need_search};
use gridrules_playtest::{self as playtest, Playtest, SeedRanking, Summary, TuneOptions, Tuning};

macro_rules! with_terms {
    ($($own:literal),*) => {
        &["level", $($own,)* "bot", "seed", "help", "max_moves", "think_ms", "ease"]
    };
}

pub(super) const SIMULATE: &[&str] = with_terms!("opponent", "games", "precision", "overtime", "threads", "players");
pub(super) const SIMULATED_GAME: &[&str] = with_terms!("number", "opponent");
pub(super) const TUNE: &[&str] = with_terms!("win_rate", "games", "threads", "players", "adjust", "move_range");
pub(super) const RANK_SEEDS: &[&str] = with_terms!("count", "games", "threads");

pub(super) fn read(params: &Params, defaults: Playtest) -> Result<Playtest> {
    let playtest = params.apply("bot", defaults.help(params.opening_help()?), Playtest::bot)?;
    let playtest = params.apply("opponent", playtest, Playtest::opponent)?;
    let playtest = params.apply("games", playtest, Playtest::games)?;
    let playtest = params.apply("precision", playtest, Playtest::precision)?;
    let playtest = params.apply("overtime", playtest, Playtest::overtime)?;
    let playtest = params.apply("seed", playtest, |playtest, Seed(seed)| playtest.seed(seed))?;
    let playtest = params.apply("threads", playtest, Playtest::threads)?;
    let playtest = params.apply("max_moves", playtest, Playtest::max_moves)?;
    let playtest = params.apply("ease", playtest, Playtest::ease)?;
    params.apply("think_ms", playtest, Playtest::think_ms)
}

/// A call cannot be stopped, so it may ask for less than the command can.
pub(super) fn bounded(params: &Params, defaults: Playtest) -> Result<Playtest> {
    let is_slow = [params.optional("bot")?, params.optional("opponent")?].into_iter().flatten().any(Bot::searches);
    let most = if is_slow { MAX_CALL_STRONG_GAMES } else { MAX_CALL_GAMES };
    within("games", params.optional("games")?.unwrap_or(1), 1..=most)?;
    within("max_moves", params.optional("max_moves")?.unwrap_or(1), 1..=MAX_CALL_MOVES)?;
    read(params, if params.has("precision") { defaults.games(most) } else { defaults })
}

pub(super) fn simulate(params: &Params) -> Result<Summary> {
    let level = params.level()?;
    let playtest = bounded(params, Playtest::default())?;
    let players = params.has("players").then(|| model(params)).transpose()?;
    let mut summary = playtest::simulate(&level, &playtest)?;
    if let Some(prediction) = players.map(|players| players.predict(&level, &playtest)).transpose()?.flatten() {
        summary.add_prediction(&prediction);
    }
    Ok(summary)
}

pub(super) fn simulated_game(params: &Params) -> Result<Save> {
    Ok(bounded(params, Playtest::default())?.game(&params.level()?, params.get("number")?)?.save())
}

pub(super) fn tune(params: &Params) -> Result<Tuning> {
    need_search("tune")?;
    let level = params.raw("level")?;
    let win_rate = params.get("win_rate")?;
    let playtest = bounded(params, Playtest::default())?;
    let options = params.apply("adjust", TuneOptions::default(), TuneOptions::adjust)?;
    let options =
        params.apply("move_range", options, |options, [least, most]: [u32; 2]| options.move_range(least..=most))?;
    let players = params.has("players").then(|| model(params)).transpose()?;
    playtest::tune_with(level, win_rate, &playtest, &players.into_iter().fold(options, TuneOptions::players))
}

pub(super) fn rank_seeds(params: &Params) -> Result<SeedRanking> {
    need_search("rank_seeds")?;
    let playtest = bounded(params, Playtest::default().bot(Bot::Casual))?;
    playtest::rank_seeds(&params.level()?, params.optional("count")?.unwrap_or(5), &playtest)
}
