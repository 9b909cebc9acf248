//! Bayesian ridge regression, with a scatter between levels beside the luck of each level's attempts.
//!
//! How large that scatter is, and how far to trust each group of features, is not chosen: every setting of a grid is
//! fitted, and counts by how likely it makes the data. So few levels give wide intervals and not a wild formula.

use super::features::{BOTS, FEATURES};
use super::model::{ModelFormula, ModelTerm};
use super::scale::{Estimate, rounded};
use nalgebra::{DMatrix, DVector};

/// The intercept and the weights.
const SIZE: usize = FEATURES.len() + 1;
/// Scatters from about 1 point of win rate to as much as there can be.
const LEAST_SCATTER: f64 = 0.01;
const SCATTER_STEP: f64 = 1.25;
const SCATTERS: i32 = 20;
/// How far a bot's weight may be from the others'.
const BOT_SPREADS: [f64; 3] = [0.03, 0.1, 0.3];
/// How much a standard deviation of one of the level's traits may add.
const TRAIT_SPREADS: [f64; 3] = [0.004, 0.015, 0.05];
const DECIMALS: i32 = 10;

/// A level's features, and its players' win rate.
pub struct Sample<'a> {
    pub values: &'a [f64],
    pub observed: Estimate,
}

/// What one setting of the grid makes of the data.
struct Posterior {
    log_odds: f64,
    scatter: f64,
    mean: DVector<f64>,
    covariance: DMatrix<f64>,
}

/// The data as one scatter weighs it.
struct Weighed {
    scatter: f64,
    gram: DMatrix<f64>,
    moments: DVector<f64>,
    log_odds: f64,
}

/// What is believed of the weights beforehand.
struct Prior {
    precision: DMatrix<f64>,
    log_determinant: f64,
}

/// The mean and the standard deviation of a feature.
pub fn spread(samples: &[&Sample], feature: usize) -> (f64, f64) {
    let values = DVector::from_iterator(samples.len(), samples.iter().map(|sample| sample.values[feature]));
    (values.mean(), values.variance().sqrt())
}

pub fn fit(samples: &[&Sample]) -> ModelFormula {
    let (means, deviations): (Vec<f64>, Vec<f64>) = (0..FEATURES.len()).map(|feature| spread(samples, feature)).unzip();
    let cell = |row: usize, col: usize| col.checked_sub(1).map_or(1.0, |own| samples[row].values[own] - means[own]);
    let design = DMatrix::from_fn(samples.len(), SIZE, cell);

    let settings = BOT_SPREADS.iter().flat_map(|&bots| TRAIT_SPREADS.map(|traits| (bots, traits)));
    let priors: Vec<Prior> = settings.map(|(bots, traits)| Prior::new(bots, traits, &deviations)).collect();
    let mut posteriors = Vec::new();
    for step in 0..SCATTERS {
        let weighed = Weighed::new(&design, samples, LEAST_SCATTER * SCATTER_STEP.powi(step));
        posteriors.extend(priors.iter().map(|prior| weighed.posterior(prior)));
    }
    let Posterior { scatter, mean, covariance, .. } = blend(&posteriors);

    let term = |feature: usize| {
        let values = samples.iter().map(|sample| sample.values[feature]);
        ModelTerm {
            name: FEATURES[feature].name.into(),
            weight: rounded(mean[feature + 1], DECIMALS),
            mean: rounded(means[feature], DECIMALS),
            low: rounded(values.clone().fold(f64::MAX, f64::min), DECIMALS),
            high: rounded(values.fold(f64::MIN, f64::max), DECIMALS),
        }
    };
    ModelFormula {
        intercept: rounded(mean[0], DECIMALS),
        terms: (0..FEATURES.len()).map(term).collect(),
        scatter: rounded(scatter, DECIMALS),
        covariance: covariance.iter().map(|&number| rounded(number, DECIMALS)).collect(),
    }
}

impl Prior {
    fn new(bot_spread: f64, trait_spread: f64, deviations: &[f64]) -> Self {
        // A trait that hardly varies gets no huge weight.
        const LEAST_DEVIATION: f64 = 0.15;
        let variance = |place: usize| match place {
            0 => 100.0,
            1..=BOTS => bot_spread.powi(2),
            _ => (trait_spread / deviations[place - 1].max(LEAST_DEVIATION)).powi(2),
        };
        let mut covariance = DMatrix::from_diagonal(&DVector::from_fn(SIZE, |place, _| variance(place)));
        // The bots' weights rise and fall together, and their sum is of the order of 1.
        covariance.view_mut((1, 1), (BOTS, BOTS)).add_scalar_mut((BOTS as f64).powi(-2));
        let factor = covariance.cholesky().expect("a covariance is positive definite");
        Self { precision: factor.inverse(), log_determinant: factor.ln_determinant() }
    }
}

impl Weighed {
    fn new(design: &DMatrix<f64>, samples: &[&Sample], scatter: f64) -> Self {
        let trust = |row: usize| (samples[row].observed.variance + scatter.powi(2)).sqrt().recip();
        let rows = design.map_with_location(|row, _, cell| cell * trust(row));
        let angles = DVector::from_fn(samples.len(), |row, _| samples[row].observed.angle * trust(row));
        let log_trust: f64 = (0..samples.len()).map(|row| trust(row).ln()).sum();
        // Every scatter is as likely as the next, and a step of the grid is as wide as its scatter.
        let log_odds = log_trust - angles.norm_squared() / 2.0 + scatter.ln();
        Self { scatter, gram: rows.tr_mul(&rows), moments: rows.tr_mul(&angles), log_odds }
    }

    fn posterior(&self, prior: &Prior) -> Posterior {
        let factor = (&self.gram + &prior.precision).cholesky().expect("the prior keeps it positive definite");
        let mean = factor.solve(&self.moments);
        let evidence = (self.moments.dot(&mean) - factor.ln_determinant() - prior.log_determinant) / 2.0;
        Posterior { log_odds: self.log_odds + evidence, scatter: self.scatter, mean, covariance: factor.inverse() }
    }
}

/// The mean of all, with their disagreement added to the covariance.
fn blend(posteriors: &[Posterior]) -> Posterior {
    let log_odds = posteriors.iter().map(|own| own.log_odds).fold(f64::MIN, f64::max);
    let odds = |own: &Posterior| (own.log_odds - log_odds).exp();
    let total: f64 = posteriors.iter().map(odds).sum();
    let shares = || posteriors.iter().map(|own| (odds(own) / total, own));

    let mean: DVector<f64> = shares().map(|(share, own)| &own.mean * share).sum();
    let mut covariance = DMatrix::zeros(SIZE, SIZE);
    for (share, own) in shares() {
        let offset = &own.mean - &mean;
        covariance += &own.covariance * share;
        covariance.ger(share, &offset, &offset, 1.0);
    }
    let scatter = shares().map(|(share, own)| share * own.scatter.powi(2)).sum::<f64>().sqrt();
    Posterior { log_odds, scatter, mean, covariance }
}
