//! Predicting players' win rates from the bots', with a model that is fitted to a studio's own figures.

#[cfg(feature = "calibrate")]
mod accuracy;
mod bots;
#[cfg(feature = "calibrate")]
mod calibrate;
mod calibration;
mod features;
mod model;
#[cfg(feature = "calibrate")]
mod regression;
mod scale;

#[cfg(feature = "calibrate")]
pub use calibrate::{calibrate, calibrate_measured, calibration_games};
pub use calibration::{Accuracy, Calibration, FeatureEffect, FittedLevel, Observed};
pub use features::{Measured, measure};
pub use model::{PlayerModel, Prediction};
