//! Tuning a level as it is written: its limit, and where that is not enough, its goals, layers, kinds and weights.

mod gauge;
mod knobs;
mod layers;
mod search;
mod verdict;

use crate::limit::Limit;
use crate::run::PreparedPlaytest;
use crate::tune::{self, Checked, TOLERANCE};
use crate::{PlayerModel, Playtest, Tuning};
use gauge::Gauge;
use gridrules_core::error::{Error, Result};
use gridrules_core::rules::{End, Input};
use gridrules_levels::{EditedLevel, Level};
use search::Search;
use serde_json::Value;
use std::ops::RangeInclusive;

/// The move limits that are sensible for most levels.
const USUAL_MOVES: RangeInclusive<u64> = 15..=40;
/// A shorter time draws a warning.
const LEAST_TIME_MS: u64 = 3000;
/// A check that is further off than this sends the search on with more games, once.
const DOUBTFUL: f64 = TOLERANCE - 0.01;

/// What [`tune_with`] may change, and whose win rate counts. By default it does as [`tune`](crate::tune).
#[derive(Debug, Clone, Default)]
pub struct TuneOptions {
    adjust: bool,
    move_range: Option<RangeInclusive<u32>>,
    players: Option<PlayerModel>,
}

impl TuneOptions {
    /// Keeps the limit within a sensible range, and makes other small changes where that misses the target.
    pub fn adjust(self, adjust: bool) -> Self {
        Self { adjust, ..self }
    }

    /// With [`Self::adjust`], the move limits that count as sensible.
    pub fn move_range(self, moves: RangeInclusive<u32>) -> Self {
        Self { move_range: Some(moves), ..self }
    }

    /// Makes the target these players' predicted win rate.
    pub fn players(self, players: PlayerModel) -> Self {
        Self { players: Some(players), ..self }
    }

    fn check(&self) -> Result<()> {
        match &self.move_range {
            Some(_) if !self.adjust => {
                Err(Error::params("move_range needs adjust, since the limit alone has no bounds"))
            }
            Some(moves) if moves.is_empty() || *moves.start() == 0 => {
                Err(Error::params("move_range must rise from at least 1 move, such as from 15 to 40"))
            }
            _ => Ok(()),
        }
    }
}

/// [`tune`](crate::tune) for a level as it is written, so that [`Tuning::changes`] are edits to that JSON.
///
/// ```
/// use gridrules::{Fit, Playtest, TuneOptions, tune_with};
///
/// let level = serde_json::json!({"game": "match3", "goals": [{"collect": 1, "count": 60}]});
/// let options = TuneOptions::default().adjust(true).move_range(10..=12);
/// let tuning = tune_with(&level, 0.5, &Playtest::default().games(1000), &options)?;
/// assert_eq!(tuning.verdict, Fit::Reached);
/// assert!(tuning.changes.iter().any(|change| change.from == 60));
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// As [`Level::from_value`] and [`tune`](crate::tune), or the range of moves is empty.
pub fn tune_with(written: &Value, win_rate: f64, playtest: &Playtest, options: &TuneOptions) -> Result<Tuning> {
    options.check()?;
    let level = Level::from_value(written)?;
    let players = options.players.as_ref();
    let playtest = &playtest.without_precision_or_overtime();
    let prepared = tune::prepare(&level, win_rate, playtest)?;
    if !options.adjust || !prepared.can_be_won() {
        return tune::tune_limit(players, &level, written, win_rate, playtest);
    }
    let end = level.limits().map_or(End::default(), |limits| limits.end);
    let (limit, range) = sensible_limits(&prepared, &end, options)?;
    let start = limit.steps_in(&end).unwrap_or(limit.steps_for(32, playtest.0.think_ms));

    let games = tune::games_of(playtest);
    let gauge = Gauge::new(playtest, players, limit, win_rate, games.div_ceil(2));
    let mut search = Search::new(&level, EditedLevel::new(written), &prepared.opening, gauge, range);
    let mut found = search.run(start)?;
    let mut checked = search.check(&found, games..games * 2)?;
    if players.is_none() && search.is_met(&found) && (checked.summary.win_rate - win_rate).abs() > DOUBTFUL {
        search.gauge.most_games = games;
        found = search.run(start)?;
        checked = search.check(&found, games * 2..games * 3)?;
    }

    let Checked { medals, summary: check } = checked;
    let (verdict, message) = verdict::judge(&search, &found, &check);
    let tried = search.gauge.tried(&found.variant);
    let mut tuning = Tuning::new(verdict, message, Some((limit, found.steps)), medals, tried, check);
    tuning.check.target_win_rate = Some(win_rate);
    tuning.set_changes(&found.variant.level, found.variant.edited.clone());
    Ok(tuning)
}

/// The limit to tune, and its sensible steps. They take in the level's own, unless the user names a range.
fn sensible_limits(
    prepared: &PreparedPlaytest,
    end: &End,
    options: &TuneOptions,
) -> Result<(Limit, RangeInclusive<u64>)> {
    let think_ms = prepared.config.playtest.think_ms;
    // Clearing a board of pairs always takes the same number of moves.
    let needs_time = prepared.opening.input == Input::Pair && end.moves.is_none();
    let limit = if needs_time { Limit::time(think_ms)? } else { Limit::of(end, think_ms)? };
    let usual_most = limit.usual_most(prepared.opening.input, think_ms);
    let (least, most) = match (limit, limit.steps_in(end), &options.move_range) {
        (Limit::Moves, _, Some(moves)) => (u64::from(*moves.start()), u64::from(*moves.end())),
        (Limit::Moves, Some(own), None) => {
            ((own - own / 4).min(*USUAL_MOVES.start()).max(own / 3), (own + own / 4).max(*USUAL_MOVES.end()))
        }
        (Limit::Moves, None, None) => (*USUAL_MOVES.start(), usual_most),
        (Limit::Time { step_ms }, Some(own), _) => ((own / 4).max(LEAST_TIME_MS.div_ceil(step_ms)), own * 4),
        (Limit::Time { step_ms }, None, _) => (LEAST_TIME_MS.div_ceil(step_ms), usual_most),
    };
    Ok((limit, least.max(1)..=most.min(limit.most_steps()).max(least).max(1)))
}
