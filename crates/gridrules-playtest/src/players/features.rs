//! What the model knows of a level: how some bots fare on it, and a few of its traits.
//!
//! Stored models have a weight for each. A change here needs a new format of the model.

use super::scale::{angle, rate};
use crate::run::PreparedPlaytest;
use crate::{Playtest, Totals};
use gridrules_core::error::Result;
use gridrules_core::grid::Tile;
use gridrules_core::rules::{Rng, View};
use gridrules_levels::Level;
use gridrules_play::bots::Bot;
use gridrules_play::rollout::Settings;
use std::collections::BTreeSet;

/// One number about a level.
pub struct Feature {
    pub name: &'static str,
    pub about: &'static str,
    pub source: Source,
}

pub enum Source {
    /// The win rate of a bot that has so many twelfths of the level's moves and time.
    /// With more it stands for a better player, or one with boosters; with fewer, for a worse one.
    Bot(Bot, u64),
    /// The win rate of `casual` when it plays so many percent of its moves at random.
    /// It tells the levels that forgive a slip from those that every move must serve.
    Careless(u32),
    /// A count, taken by its logarithm.
    Count(fn(&View, &Totals) -> f64),
    /// A share. Both are read from the opening, or from `casual`'s games.
    Share(fn(&View, &Totals) -> f64),
}

const WHOLE: u64 = 12;

const fn feature(name: &'static str, about: &'static str, source: Source) -> Feature {
    Feature { name, about, source }
}

/// The bots come first. `strong` is not among them, since it would take longer than all these together.
pub const FEATURES: [Feature; 15] = [
    feature("random", "random's win rate", Source::Bot(Bot::Random, WHOLE)),
    feature("careless", "casual's win rate with 1 move in 3 at random", Source::Careless(33)),
    feature("casual_half", "casual's win rate with 1/2 of the limit", Source::Bot(Bot::Casual, 6)),
    feature("casual_less", "casual's win rate with 3/4 of the limit", Source::Bot(Bot::Casual, 9)),
    feature("casual", "casual's win rate", Source::Bot(Bot::Casual, WHOLE)),
    feature("casual_more", "casual's win rate with 4/3 of the limit", Source::Bot(Bot::Casual, 16)),
    feature("greedy", "greedy's win rate", Source::Bot(Bot::Greedy, WHOLE)),
    feature("greedy_more", "greedy's win rate with 4/3 of the limit", Source::Bot(Bot::Greedy, 16)),
    feature("progress", "how much of the goals casual meets", Source::Share(progress)),
    feature("length", "the moves in a game of casual", Source::Count(|_, casual| casual.share(casual.moves))),
    feature("limit", "the move limit", Source::Count(move_limit)),
    feature("cells", "the number of cells", Source::Count(|opening, _| cells(opening))),
    feature("kinds", "the number of kinds", Source::Count(kinds)),
    feature("obstacles", "the elements for each cell", Source::Share(obstacles)),
    feature("goals", "the number of goals", Source::Count(|opening, _| opening.goals.len() as f64)),
];

/// How many of the features are bots' win rates.
pub const BOTS: usize = 8;
/// The place of `casual` on the level as it is.
pub const CASUAL: usize = 4;
const CASUAL_HALF: usize = 2;

impl Feature {
    /// A value as people know it.
    pub fn show(&self, value: f64) -> String {
        match self.source {
            Source::Bot(..) | Source::Careless(_) => format!("{:.0}%", rate(value) * 100.0),
            Source::Count(_) => format!("{:.0}", value.exp()),
            Source::Share(_) => format!("{:.0}%", value * 100.0),
        }
    }
}

/// A level as the model sees it.
pub struct Measured {
    /// One for each of the [`FEATURES`].
    pub values: Vec<f64>,
    /// The names of the elements that it starts with.
    pub elements: BTreeSet<String>,
    /// The games of `casual` with half the limit. Once they no longer run out, a higher limit teaches nothing.
    pub hurried: Totals,
    /// Whether any bot won a game within the level's own limits.
    pub is_won: bool,
}

/// Whether a level has a players' win rate: one player, and something to win.
pub fn has_win_rate(level: &Level, playtest: &Playtest) -> Result<bool> {
    let prepared = PreparedPlaytest::new(level, playtest)?;
    Ok(prepared.can_be_won() && prepared.opening.status.turn.is_none())
}

pub fn measure(level: &Level, playtest: &Playtest, games: u64) -> Result<Measured> {
    let opening = PreparedPlaytest::new(level, playtest)?.opening;
    let mut played = Vec::new();
    for (place, feature) in (0..).zip(&FEATURES) {
        let (bot, twelfths, slips) = match feature.source {
            Source::Bot(bot, twelfths) => (bot, twelfths, 0),
            Source::Careless(slips) => (Bot::Casual, WHOLE, slips),
            Source::Count(_) | Source::Share(_) => continue,
        };
        // Each has deals of its own, so that their luck evens out.
        let seed = Rng::mix(playtest.0.seed, place);
        let own = Playtest(Settings { bot, seed, slips, ..playtest.0.clone() });
        played.push(own.play(&with_scaled_limits(level, twelfths)?, 0..games)?);
        playtest.0.progress.check()?;
    }
    let value = |(place, feature): (usize, &Feature)| match feature.source {
        Source::Bot(..) | Source::Careless(_) => angle(played[place].share(played[place].wins())),
        Source::Count(count) => count(&opening, &played[CASUAL]).max(1.0).ln(),
        Source::Share(share) => share(&opening, &played[CASUAL]),
    };
    let values = FEATURES.iter().enumerate().map(value).collect();
    let elements = elements(&opening).map(String::from).collect();
    let mut with_bots = FEATURES.iter().zip(&played);
    let is_won =
        with_bots.any(|(feature, totals)| matches!(feature.source, Source::Bot(_, ..=WHOLE)) && totals.wins() > 0);
    Ok(Measured { values, elements, is_won, hurried: played.swap_remove(CASUAL_HALF) })
}

fn with_scaled_limits(level: &Level, twelfths: u64) -> Result<Level> {
    let Some(mut limits) = level.limits().filter(|_| twelfths != WHOLE) else { return Ok(level.clone()) };
    let scaled = |limit: u64| (limit.saturating_mul(twelfths).saturating_add(WHOLE / 2) / WHOLE).max(1);
    limits.end.moves = limits.end.moves.map(|moves| scaled(moves.into()).try_into().unwrap_or(u32::MAX));
    limits.end.time_ms = limits.end.time_ms.map(scaled);
    level.with_limits(limits)
}

/// It still tells levels apart where no bot wins.
fn progress(_: &View, casual: &Totals) -> f64 {
    let won = casual.share(casual.wins());
    won + (1.0 - won) * casual.loss_progress.mean() / 100.0
}

/// With none, the length of a game stands in.
fn move_limit(opening: &View, casual: &Totals) -> f64 {
    opening.status.moves_left.map_or(casual.share(casual.moves), f64::from)
}

fn cells(opening: &View) -> f64 {
    opening.board.iter().filter(|&(_, tile)| tile != Tile::Wall).count() as f64
}

fn kinds(opening: &View, _: &Totals) -> f64 {
    let kinds = opening.pieces.iter().map(|placed| placed.piece.kind).filter(|&kind| kind > 0);
    kinds.collect::<BTreeSet<_>>().len() as f64
}

fn obstacles(opening: &View, _: &Totals) -> f64 {
    elements(opening).count() as f64 / cells(opening).max(1.0)
}

fn elements(opening: &View) -> impl Iterator<Item = &str> {
    let pieces = opening.pieces.iter().map(|placed| &placed.piece);
    let covers = pieces.clone().filter_map(|piece| Some(piece.cover.as_ref()?.element.as_str()));
    let layers = opening.layers.iter().map(|coating| coating.element.as_str());
    pieces.filter_map(|piece| piece.element.as_deref()).chain(covers).chain(layers)
}
