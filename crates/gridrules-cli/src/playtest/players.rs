//! The flag `--players`, for the commands that predict players' win rates.

use crate::input::InputFile;
use crate::text;
use anyhow::Result;
use gridrules::files::Encoding;
use gridrules::{Level, PlayerModel, Playtest, Summary};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct PlayersFlag {
    /// Predict your players' win rate, with the file that calibrate wrote
    #[arg(long = "players", id = "players", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl PlayersFlag {
    /// The file is in UTF-8, whatever the encoding of the levels beside it.
    pub fn read(&self) -> Result<Option<Players>> {
        let Some(path) = &self.path else { return Ok(None) };
        let model = InputFile::read(path, Encoding::default())?.json(|json| PlayerModel::from_value(&json))?;
        let staleness = model.staleness();
        staleness.iter().for_each(|warning| text::note(&format!("warning: {}: {warning}", path.display())));
        Ok(Some(Players { model, staleness }))
    }
}

pub struct Players {
    pub model: PlayerModel,
    /// It has been told once, for all levels.
    pub staleness: Option<String>,
}

impl Players {
    /// Gives a summary its prediction. That is the same for every bot, so one from `earlier` in this level serves.
    pub fn add_to(
        &self,
        summary: &mut Summary,
        earlier: &[Summary],
        level: &Level,
        playtest: &Playtest,
    ) -> gridrules::Result<()> {
        if let Some(like) = earlier.iter().find(|other| other.ease == summary.ease) {
            summary.player_win_rate = like.player_win_rate;
            summary.player_win_rate_ci = like.player_win_rate_ci;
            summary.warnings.clone_from(&like.warnings);
        } else if let Some(prediction) = self.model.predict(level, playtest)? {
            summary.add_prediction(&prediction);
        }
        Ok(())
    }

    /// Says on standard error what speaks against a prediction, unless that has been said of this level.
    pub fn warn_about(&self, summary: &Summary, earlier: &[Summary], level: &Level) {
        let mut told: BTreeSet<String> = level.warnings().into_iter().chain(self.staleness.clone()).collect();
        told.extend(earlier.iter().flat_map(|other| other.warnings.clone()));
        for warning in summary.warnings.iter().filter(|&warning| !told.contains(warning)) {
            text::note(&format!("warning: {}: {warning}", summary.level));
        }
    }
}
