//! What goes into a calibration, and what comes of it.

use super::PlayerModel;
use gridrules_levels::Level;
use serde::{Deserialize, Serialize};

/// How players have fared on a level.
#[derive(Debug, Clone)]
pub struct Observed {
    /// The level as they played it.
    pub level: Level,
    /// Their games, won or lost.
    pub attempts: u64,
    /// Those that they won.
    pub wins: u64,
}

/// A model of players, and how good it is. Each level was predicted by a fit that had not seen it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Calibration {
    /// The model, fitted on all the levels.
    pub players: PlayerModel,
    /// How near its predictions came.
    pub model: Accuracy,
    /// The same for taking `casual`'s win rate as the players'.
    pub casual: Accuracy,
    /// The same for taking the average of the other levels.
    pub average: Accuracy,
    /// The error that a perfect prediction would show, from the luck in the observed attempts.
    pub luck: f64,
    /// The share of the levels whose observed rate lay in the 95% interval, once that luck is allowed for.
    pub coverage: f64,
    /// What the model goes by, the strongest first.
    pub effects: Vec<FeatureEffect>,
    /// The levels that were fitted, the one with the largest miss first.
    pub levels: Vec<FittedLevel>,
    /// What was left out, and what speaks against the model.
    pub warnings: Vec<String>,
}

/// How near predicted win rates came to the observed ones.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Accuracy {
    /// The mean absolute error: 0.03 is 3 points.
    pub error: f64,
    /// Spearman's correlation, which is 1 if the levels are in the right order. There is none if all rank alike.
    pub rank_correlation: Option<f64>,
}

/// What one feature of a level does to the prediction.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FeatureEffect {
    /// The feature's name in the model.
    pub name: String,
    /// The same in words.
    pub about: String,
    /// What the average level's win rate gains when the feature alone is one standard deviation higher.
    pub gain: f64,
    /// The 95% interval of that gain.
    pub gain_ci: [f64; 2],
}

/// A level's observed win rate beside its prediction.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FittedLevel {
    /// The level's name, or else its game's.
    pub level: String,
    /// The players' games.
    pub attempts: u64,
    /// The share of them that was won.
    pub observed: f64,
    /// What a fit without this level predicted.
    pub predicted: f64,
    /// The 95% interval of that prediction.
    pub predicted_ci: [f64; 2],
    /// Whether the two are further apart than the interval and the luck of the attempts explain.
    pub is_outlier: bool,
}

impl Calibration {
    /// Each way of predicting, with its name for people.
    #[doc(hidden)]
    pub fn comparison(&self) -> [(&'static str, Accuracy); 3] {
        [
            ("this model", self.model),
            ("baseline: casual's own win rate", self.casual),
            ("baseline: the average level", self.average),
        ]
    }
}
