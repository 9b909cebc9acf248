//! The scale on which the model is linear: a win rate as the angle `asin(√rate)`.
//!
//! On it the luck of a sample is the same at every rate, and 0% and 100% are finite. Log-odds would blow up the
//! difference between a bot's 0 and 2 wins in 400.

use std::f64::consts::FRAC_PI_2;

/// 95% of predictions lie within so many standard deviations. The tails are a little heavier than a normal
/// distribution's, since the scatter is itself estimated.
pub const REACH: f64 = 2.0;

pub fn angle(rate: f64) -> f64 {
    rate.sqrt().asin()
}

pub fn rate(angle: f64) -> f64 {
    angle.clamp(0.0, FRAC_PI_2).sin().powi(2)
}

/// An angle that is known only roughly.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub angle: f64,
    pub variance: f64,
}

impl Estimate {
    /// Anscombe's form, which holds for few attempts too.
    #[cfg(feature = "calibrate")]
    pub fn of_sample(wins: u64, attempts: u64) -> Self {
        let rarer = wins.min(attempts - wins) as f64;
        // Where hardly a game is won, or hardly one lost, luck has less room.
        let room = 1.0 - (-1.27 * (rarer + 0.5)).exp();
        let (wins, attempts) = (wins as f64, attempts as f64);
        Self { angle: angle((wins + 0.375) / (attempts + 0.75)), variance: room / (4.0 * attempts + 2.0) }
    }

    pub fn win_rate(self) -> f64 {
        rounded(rate(self.angle), 4)
    }

    /// The 95% interval. An estimate past 0% or 100% is no surer than one that is just there.
    pub fn interval(self) -> [f64; 2] {
        let centre = self.angle.clamp(0.0, FRAC_PI_2);
        let reach = REACH * self.variance.sqrt();
        [centre - reach, centre + reach].map(|end| rounded(rate(end), 4))
    }
}

/// A short decimal comes back from any program's JSON as it went in.
pub fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale + 0.0
}
