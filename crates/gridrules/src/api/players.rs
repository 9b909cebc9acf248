//! The calls that fit and use a model of players.

use super::params::Params;
use super::playtests;
use gridrules_core::error::Result;
use gridrules_playtest::{Calibration, PlayerModel, Playtest, Prediction};

pub(super) const CALIBRATE: &[&str] = &["data", "games", "seed", "threads", "max_moves", "think_ms"];
pub(super) const PREDICT: &[&str] = &["level", "players", "help", "ease", "threads"];
#[cfg(any(feature = "calibrate", feature = "schema"))]
pub(super) const OBSERVED: &[&str] = &["level", "attempts", "wins"];

pub(super) fn model(params: &Params) -> Result<PlayerModel> {
    PlayerModel::from_value(params.raw("players")?).map_err(|error| error.at("players"))
}

pub(super) fn predict(params: &Params) -> Result<Option<Prediction>> {
    model(params)?.predict(&params.level()?, &playtests::read(params, Playtest::default())?)
}

#[cfg(feature = "calibrate")]
pub(super) fn calibrate(params: &Params) -> Result<Calibration> {
    use gridrules_core::error::{Error, within};
    use gridrules_core::limits::MAX_CALL_GAMES;
    use gridrules_playtest::{Observed, calibration_games};

    /// As many games as one call of `tune` may play.
    const MOST_GAMES: u64 = 10 * MAX_CALL_GAMES;

    let rows = params.raw("data")?.as_array().ok_or_else(|| Error::params("data: expected a list"))?;
    let playtest = playtests::read(params, Playtest::default())?;
    let games = calibration_games(&playtest).saturating_mul(rows.len() as u64);
    within("the number of games on all levels", games, 0..=MOST_GAMES)?;
    let mut data = Vec::new();
    for (place, row) in rows.iter().enumerate() {
        let observed = Params::new(row.clone(), OBSERVED).and_then(|row| {
            Ok(Observed { level: row.level()?, attempts: row.get("attempts")?, wins: row.get("wins")? })
        });
        data.push(observed.map_err(|error| error.at(format!("data[{place}]")))?);
    }
    gridrules_playtest::calibrate(&data, &playtest)
}

#[cfg(not(feature = "calibrate"))]
pub(super) fn calibrate(_: &Params) -> Result<Calibration> {
    use gridrules_core::error::{Error, ErrorKind};
    let advice = "this build cannot calibrate; use the command, Python, or Rust with the feature \"calibrate\"";
    Err(Error::new(ErrorKind::Unsupported, advice))
}
