//! Fitting a model of players, and judging it on levels that it has not seen.

use super::accuracy::mean;
use super::bots::{MAX_PROBES, ModelBots};
use super::features::{BOTS, CASUAL, FEATURES, Feature, Measured, has_win_rate, measure};
use super::model::{FORMAT, ModelFormula};
use super::regression::{Sample, fit, spread};
use super::scale::{Estimate, REACH, rate, rounded};
use super::{Accuracy, Calibration, FeatureEffect, FittedLevel, Observed, PlayerModel};
use crate::Playtest;
use gridrules_core::error::{Error, Result, quoted, within};
use gridrules_core::notation::Seed;
use std::collections::BTreeSet;
use std::f64::consts::FRAC_2_PI;

const USUAL_GAMES: u64 = 400;
const MIN_LEVELS: usize = 10;
const MAX_LEVELS: usize = 100_000;
/// With fewer, the intervals are wide, and the measured error is itself rough.
const AMPLE_LEVELS: usize = 30;
const MIN_ATTEMPTS: u64 = 10;
const FOLDS: usize = 10;

/// Fits a model that predicts players' win rates from the bots'.
///
/// Eight bots play each level [`Playtest::games`] times, by default 400. The playtest's seed, `max_moves` and
/// `think_ms` are kept in the model. Its bot and its help do not count.
///
/// ```
/// use gridrules::{Level, Observed, Playtest, calibrate};
///
/// let level = |moves: u64| {
///     let goals = r#"[{"collect": 1, "count": 30}]"#;
///     Level::from_json(&format!(r#"{{"game": "match3", "goals": {goals}, "end": {{"moves": {moves}}}}}"#))
/// };
/// let mut data = Vec::new();
/// for moves in 5..20 {
///     data.push(Observed { level: level(moves)?, attempts: 100, wins: 4 * moves });
/// }
/// let playtest = Playtest::default().games(20);
/// let calibration = calibrate(&data, &playtest)?;
/// assert!(calibration.model.error < calibration.average.error);
///
/// let prediction = calibration.players.predict(&level(12)?, &playtest)?.unwrap();
/// assert!((prediction.win_rate - 0.48).abs() < 0.1);
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// Fewer than 10 levels have 10 attempts and something to win, a level has more wins than attempts, the playtest was
/// stopped, or as [`simulate`](crate::simulate).
pub fn calibrate(data: &[Observed], playtest: &Playtest) -> Result<Calibration> {
    let bots = bots_of(playtest);
    bots.check()?;
    let bots_playtest = bots.playtest(playtest);
    let (data, warnings) = usable(data, &bots_playtest)?;
    let measure =
        |own: &&Observed| measure(&own.level, &bots_playtest, bots.games).map_err(|error| error.at(name(own)));
    let measured: Vec<Measured> = data.iter().map(measure).collect::<Result<_>>()?;
    let mut calibration = calibrate_measured(&data, &measured.iter().collect::<Vec<_>>(), playtest)?;
    calibration.warnings.splice(..0, warnings);
    Ok(calibration)
}

/// The part of [`calibrate`] that follows the bots' games, so that a benchmark can fit many tables to one set of them.
#[doc(hidden)]
pub fn calibrate_measured(data: &[&Observed], measured: &[&Measured], playtest: &Playtest) -> Result<Calibration> {
    let mut bots = bots_of(playtest);
    for own in data.iter().step_by(data.len().div_ceil(MAX_PROBES)) {
        bots.add_probe(&own.level)?;
    }

    let observed = data.iter().map(|own| Estimate::of_sample(own.wins, own.attempts));
    let samples = measured.iter().zip(observed).map(|(own, observed)| Sample { values: &own.values, observed });
    let samples: Vec<Sample> = samples.collect();
    let samples: Vec<&Sample> = samples.iter().collect();
    let formula = fit(&samples);
    let estimates = cross_validate(&samples);
    let mut levels: Vec<FittedLevel> =
        data.iter().zip(estimates).map(|(own, estimate)| fitted(own, estimate)).collect();

    let observed: Vec<f64> = levels.iter().map(|level| level.observed).collect();
    let predicted: Vec<f64> = levels.iter().map(|level| level.predicted).collect();
    let casual: Vec<f64> = measured.iter().map(|own| rate(own.values[CASUAL])).collect();
    let model = Accuracy::of(&predicted, &observed);
    let average = of_average(&observed);
    let mut warnings = Vec::new();
    if model.error >= average.error {
        warnings.push(
            "the model predicts no better than the average level does; \
             check that each row has its own level, as players played it"
                .into(),
        );
    }
    let miss = |level: &FittedLevel| (level.predicted - level.observed).abs();
    levels.sort_by(|a, b| miss(b).total_cmp(&miss(a)));

    let games: BTreeSet<String> = data.iter().map(|own| own.level.game().into()).collect();
    let elements: BTreeSet<&String> = measured.iter().flat_map(|own| &own.elements).collect();
    Ok(Calibration {
        model,
        casual: Accuracy::of(&casual, &observed),
        average,
        luck: mean(levels.iter().map(luck)),
        coverage: mean(levels.iter().map(|level| f64::from(!level.is_outlier))),
        effects: effects(&formula, &samples),
        levels,
        warnings,
        players: PlayerModel {
            players_format: FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
            games: games.into_iter().collect(),
            elements: elements.into_iter().cloned().collect(),
            formula,
            bots,
        },
    })
}

/// How many games [`calibrate`] plays of each level.
#[doc(hidden)]
pub fn calibration_games(playtest: &Playtest) -> u64 {
    bots_of(playtest).games.saturating_mul(BOTS as u64)
}

fn bots_of(Playtest(given): &Playtest) -> ModelBots {
    ModelBots {
        games: given.games.unwrap_or(USUAL_GAMES),
        seed: Seed(given.seed),
        max_moves: given.max_moves,
        think_ms: given.think_ms,
        probes: Vec::new(),
    }
}

fn name(own: &Observed) -> &str {
    own.level.name().unwrap_or(own.level.game())
}

/// The levels that can be fitted, and warnings about the others.
fn usable<'a>(data: &'a [Observed], playtest: &Playtest) -> Result<(Vec<&'a Observed>, Vec<String>)> {
    within("the number of levels", data.len(), 0..=MAX_LEVELS)?;
    let (mut usable, mut seldom_played, mut unwinnable) = (Vec::new(), Vec::new(), Vec::new());
    for own @ Observed { level, attempts, wins } in data {
        if wins > attempts {
            return Err(Error::params(format!(
                "{} has {wins} wins in only {attempts} attempts; attempts must count every game, won or lost",
                quoted(name(own))
            )));
        }
        match has_win_rate(level, playtest).map_err(|error| error.at(name(own)))? {
            false => unwinnable.push(own),
            true if *attempts < MIN_ATTEMPTS => seldom_played.push(own),
            true => usable.push(own),
        }
    }
    let mut warnings = Vec::new();
    warnings.extend(left_out(&seldom_played, &format!("fewer than {MIN_ATTEMPTS} attempts")));
    warnings.extend(left_out(&unwinnable, "two players or nothing to win"));
    let count = usable.len();
    if count < MIN_LEVELS {
        let reasons: String = warnings.iter().map(|warning| format!("; {warning}")).collect();
        return Err(Error::params(format!(
            "too little data: a fit needs at least {MIN_LEVELS} levels with {MIN_ATTEMPTS} attempts each, \
             and has {count}{reasons}"
        )));
    }
    if count < AMPLE_LEVELS {
        warnings.push(format!("{count} levels give only a rough model; {AMPLE_LEVELS} or more give a better one"));
    }
    Ok((usable, warnings))
}

fn left_out(levels: &[&Observed], reason: &str) -> Option<String> {
    let (first, rest) = levels.split_first()?;
    let first = quoted(name(first));
    Some(match rest.len() {
        0 => format!("{first} has {reason}, and is left out"),
        more => format!("{first} and {more} more have {reason}, and are left out"),
    })
}

/// Predicts each level from a fit without it and a tenth of the others.
fn cross_validate(samples: &[&Sample]) -> Vec<Estimate> {
    let without = |fold: usize| {
        let others = (0..samples.len()).filter(|place| place % FOLDS != fold);
        fit(&others.map(|place| samples[place]).collect::<Vec<_>>())
    };
    let formulas: Vec<ModelFormula> = (0..FOLDS).map(without).collect();
    samples.iter().zip(formulas.iter().cycle()).map(|(sample, formula)| formula.estimate(sample.values)).collect()
}

fn fitted(own: &Observed, estimate: Estimate) -> FittedLevel {
    let observed = rounded(own.wins as f64 / own.attempts as f64, 4);
    let luck = Estimate::of_sample(own.wins, own.attempts).variance;
    let [low, high] = Estimate { variance: estimate.variance + luck, ..estimate }.interval();
    FittedLevel {
        level: name(own).into(),
        attempts: own.attempts,
        observed,
        predicted: estimate.win_rate(),
        predicted_ci: estimate.interval(),
        is_outlier: !(low..=high).contains(&observed),
    }
}

/// It is one number for every level but for leaving each out, so it ranks nothing.
fn of_average(observed: &[f64]) -> Accuracy {
    let total: f64 = observed.iter().sum();
    let of_others = |own: f64| (total - own) / (observed.len() - 1) as f64;
    Accuracy { error: mean(observed.iter().map(|&own| (own - of_others(own)).abs())), rank_correlation: None }
}

/// How far an observed rate is from the true one, on average.
fn luck(level: &FittedLevel) -> f64 {
    (FRAC_2_PI * level.observed * (1.0 - level.observed) / level.attempts as f64).sqrt()
}

/// A feature that does not vary has none.
fn effects(formula: &ModelFormula, samples: &[&Sample]) -> Vec<FeatureEffect> {
    let effect = |(place, feature): (usize, &Feature)| {
        let term = &formula.terms[place];
        let (_, deviation) = spread(samples, place);
        let gain = |weight: f64| rounded(rate(formula.intercept + weight * deviation) - rate(formula.intercept), 4);
        let reach = REACH * formula.covariance[(place + 1) * (FEATURES.len() + 2)].sqrt();
        (term.low < term.high).then(|| FeatureEffect {
            name: feature.name.into(),
            about: feature.about.into(),
            gain: gain(term.weight),
            gain_ci: [term.weight - reach, term.weight + reach].map(gain),
        })
    };
    let mut effects: Vec<FeatureEffect> = FEATURES.iter().enumerate().filter_map(effect).collect();
    effects.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
    effects
}
