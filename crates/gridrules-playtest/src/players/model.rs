//! A fitted model of players, as it is stored, and its predictions.

use super::bots::ModelBots;
use super::features::{BOTS, FEATURES, Measured, has_win_rate, measure};
use super::scale::Estimate;
use crate::{Playtest, Summary, Totals};
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_levels::Level;
use gridrules_spec::json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const FORMAT: u32 = 1;
/// No fit comes near it, and no sum of such numbers overflows.
const LARGEST_NUMBER: f64 = 1e9;
/// A level is unlike the fitted ones where a feature lies this far beyond theirs: a share of their range, and a bit.
const MARGIN_SHARE: f64 = 0.25;
const LEAST_MARGIN: f64 = 0.1;
const HELP_WARNING: &str =
    "the players' win rate with help or ease assumes that it serves them as it serves the bots, which was not fitted";

/// What `calibrate` has learnt of a studio's players. Keep it as JSON, and hand it back as it is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayerModel {
    /// The version of this format.
    pub(super) players_format: u32,
    /// The release of gridrules that fitted it.
    pub(super) release: String,
    /// The games of the fitted levels.
    pub(super) games: Vec<String>,
    /// The elements that the fitted levels start with.
    pub(super) elements: Vec<String>,
    /// The fitted formula.
    pub(super) formula: ModelFormula,
    /// How the bots played.
    pub(super) bots: ModelBots,
}

/// A linear formula for `asin(sqrt(win rate))`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ModelFormula {
    /// Its value on the average level.
    pub intercept: f64,
    /// What it adds to that.
    pub terms: Vec<ModelTerm>,
    /// The standard deviation of what levels differ by, beyond what the terms explain.
    pub scatter: f64,
    /// The covariance of the intercept and the weights, row by row.
    pub covariance: Vec<f64>,
}

/// One feature of a level. It adds `weight * (value - mean)`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ModelTerm {
    /// Which feature.
    pub name: String,
    /// How much it counts.
    pub weight: f64,
    /// Its mean on the fitted levels.
    pub mean: f64,
    /// Its lowest value on them.
    pub low: f64,
    /// Its highest value on them.
    pub high: f64,
}

/// How players will fare on a level.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prediction {
    /// The share of their attempts that they will win.
    pub win_rate: f64,
    /// The 95% interval of that share, with the scatter between levels that the model cannot explain.
    pub win_rate_ci: [f64; 2],
    /// Why it may be further off than the interval says.
    pub warnings: Vec<String>,
}

impl Summary {
    /// Adds the players' win rate, and its warnings.
    pub fn add_prediction(&mut self, prediction: &Prediction) {
        self.player_win_rate = Some(prediction.win_rate);
        self.player_win_rate_ci = Some(prediction.win_rate_ci);
        self.warnings.extend(prediction.warnings.iter().cloned());
    }
}

impl ModelFormula {
    pub fn estimate(&self, values: &[f64]) -> Estimate {
        let offsets = self.terms.iter().zip(values).map(|(term, value)| value - term.mean);
        let row: Vec<f64> = [1.0].into_iter().chain(offsets).collect();
        let dot = |other: &[f64]| row.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let weights: Vec<f64> = [self.intercept].into_iter().chain(self.terms.iter().map(|term| term.weight)).collect();
        let doubt = dot(&self.covariance.chunks(row.len()).map(dot).collect::<Vec<_>>());
        Estimate { angle: dot(&weights), variance: doubt.max(0.0) + self.scatter.powi(2) }
    }

    fn is_whole(&self) -> bool {
        let names = self.terms.iter().map(|term| term.name.as_str());
        let of_terms = self.terms.iter().flat_map(|term| [term.weight, term.mean, term.low, term.high]);
        let mut numbers = of_terms.chain([self.intercept, self.scatter]).chain(self.covariance.iter().copied());
        names.eq(FEATURES.iter().map(|feature| feature.name))
            && self.covariance.len() == (FEATURES.len() + 1).pow(2)
            && numbers.all(|number| number.abs() <= LARGEST_NUMBER)
    }

    /// The feature that lies furthest beyond the fitted levels, if any lies far.
    fn strangest(&self, values: &[f64]) -> Option<String> {
        let excess = |&place: &usize| {
            let ModelTerm { low, high, .. } = self.terms[place];
            (low - values[place]).max(values[place] - high) / (MARGIN_SHARE * (high - low) + LEAST_MARGIN)
        };
        let strange = (0..values.len()).filter(|place| excess(place) > 1.0);
        let place = strange.max_by(|a, b| excess(a).total_cmp(&excess(b)))?;
        let (feature, term) = (&FEATURES[place], &self.terms[place]);
        let [own, low, high] = [values[place], term.low, term.high].map(|value| feature.show(value));
        let theirs = if low == high { low } else { format!("{low} to {high}") };
        Some(format!("{} is {own} here, and {theirs} there", feature.about))
    }
}

impl PlayerModel {
    /// Reads what [`Self::to_json`] wrote.
    ///
    /// # Errors
    /// As [`Self::from_value`], or the text is not JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_value(&json::parse(text)?)
    }

    /// # Errors
    /// It is no model, is damaged, or is of a later format.
    pub fn from_value(value: &Value) -> Result<Self> {
        let Some(format) = value.get("players_format") else {
            return Err(Error::params("this is not a model of players; give what calibrate wrote"));
        };
        if format.as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(Error::params(format!(
                "this model has format {format}, but this release reads format {FORMAT}; update gridrules"
            )));
        }
        let model: Self = json::read(value, ErrorKind::InvalidParams).map_err(damaged)?;
        model.check()?;
        Ok(model)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }

    fn check(&self) -> Result<()> {
        self.bots.check().map_err(damaged)?;
        if self.players_format == FORMAT && self.formula.is_whole() {
            return Ok(());
        }
        Err(damaged(Error::params("its formula is not one that calibrate writes")))
    }

    pub(crate) fn games_for_a_bot(&self) -> u64 {
        self.bots.games
    }

    /// How many games a prediction plays.
    #[doc(hidden)]
    pub fn games_for_a_level(&self) -> u64 {
        self.bots.games * BOTS as u64
    }

    /// Says so if the bots no longer play as they did when the model was fitted. A prediction has this warning too.
    pub fn staleness(&self) -> Option<String> {
        self.bots.have_changed().then(|| {
            let release = quoted(&self.release);
            format!("the players were fitted with other bots, those of release {release}; run calibrate again")
        })
    }

    /// Predicts the players' win rate. It is `None` for a level with two players, or with nothing to win.
    ///
    /// The bots play as they did for the fit. Of `playtest`, only help, ease, threads and progress count.
    ///
    /// # Errors
    /// The model is damaged, the playtest was stopped, or as [`simulate`](crate::simulate).
    pub fn predict(&self, level: &Level, playtest: &Playtest) -> Result<Option<Prediction>> {
        self.check()?;
        let playtest = self.playtest(playtest);
        if !has_win_rate(level, &playtest)? {
            return Ok(None);
        }
        let mut prediction = self.predict_measured(level, &measure(level, &playtest, self.bots.games)?);
        prediction.warnings.extend((!playtest.0.help.is_empty()).then(|| HELP_WARNING.into()));
        prediction.warnings.extend(self.staleness());
        Ok(Some(prediction))
    }

    /// The part of [`Self::predict`] that follows the bots' games.
    #[doc(hidden)]
    pub fn predict_measured(&self, level: &Level, measured: &Measured) -> Prediction {
        let estimate = self.formula.estimate(&measured.values);
        let unlike = self.difference(level, measured).map(|difference| {
            format!(
                "this level is unlike those that the players were fitted on: {difference}; \
                 their win rate may lie outside its interval"
            )
        });
        Prediction { win_rate: estimate.win_rate(), win_rate_ci: estimate.interval(), warnings: Vec::from_iter(unlike) }
    }

    /// A win rate from any number of games, for a search, and [`Measured::hurried`].
    ///
    /// It is 0 where no bot wins. The formula may give more, but a search must not settle on a limit that nobody can meet.
    pub(crate) fn try_out(&self, level: &Level, playtest: &Playtest, games: u64) -> Result<(f64, Totals)> {
        self.check()?;
        let measured = measure(level, &self.playtest(playtest), games)?;
        let win_rate = if measured.is_won { self.formula.estimate(&measured.values).win_rate() } else { 0.0 };
        Ok((win_rate, measured.hurried))
    }

    /// The win rate of [`Self::try_out`] on the seeds of `playtest`, which leaves the model's own for a check.
    #[doc(hidden)]
    pub fn estimate(&self, level: &Level, playtest: &Playtest, games: u64) -> Result<f64> {
        let mut reseeded = self.clone();
        reseeded.bots.seed.0 = playtest.0.seed;
        Ok(reseeded.try_out(level, playtest, games)?.0)
    }

    fn playtest(&self, given: &Playtest) -> Playtest {
        self.bots.playtest(given).help(given.0.opening_help())
    }

    fn difference(&self, level: &Level, measured: &Measured) -> Option<String> {
        if !self.games.iter().any(|game| game == level.game()) {
            return Some(format!("none of them is a level of {}", level.game()));
        }
        if !measured.is_won && self.formula.terms[..BOTS].iter().any(|term| term.low > 0.0) {
            return Some("no bot wins it, and the bots won each of them".into());
        }
        let new_element = measured.elements.iter().find(|name| !self.elements.contains(name));
        let lack = new_element.map(|name| format!("none of them starts with {}", quoted(name)));
        self.formula.strangest(&measured.values).or(lack)
    }
}

fn damaged(error: Error) -> Error {
    Error::params(format!("this model of players is damaged: {error}; run calibrate again"))
}
