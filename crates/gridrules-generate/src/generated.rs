//! A finished level, and how it fared in its check.

use gridrules_playtest::Fit;
use serde::Serialize;
use serde_json::Value;

/// A level that the generator has made and checked.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// Its place in the campaign, from 0.
    pub index: usize,
    /// Its name, which the level has too.
    pub name: String,
    /// The level, with no default written out. It needs no shared file.
    #[cfg_attr(feature = "schema", schemars(with = "gridrules_core::notation::schema::Level"))]
    pub level: Value,
    /// The win rate that was asked for.
    pub target: f64,
    /// Its win rate on seeds that the search did not use: the bot's, or with players their predicted one.
    pub win_rate: f64,
    /// The 95% interval of that.
    pub win_rate_ci: [f64; 2],
    /// The games of the check. `simulate` with as many and the same seed repeats it.
    pub games: u64,
    /// `reached` if that is within 5 points of the target. Otherwise it is the nearest level that was found.
    pub verdict: Fit,
    /// Its move limit; in link, its pairs.
    pub moves: u32,
    /// The elements that the generator put on it.
    pub elements: Vec<String>,
    /// Those of them that no earlier level has.
    pub introduces: Vec<String>,
    /// With players, why their prediction may be further off than its interval says.
    pub warnings: Vec<String>,
}
