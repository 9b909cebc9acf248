//! The flag `--players`, for the commands that predict players' win rates.

use crate::input::InputFile;
use anyhow::Result;
use gridrules::PlayerModel;
use gridrules::files::Encoding;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct PlayersFlag {
    /// Predict your players' win rate, with the file that calibrate wrote
    #[arg(long = "players", id = "players", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl PlayersFlag {
    /// The file is in UTF-8, whatever the encoding of the levels beside it.
    pub fn read(&self) -> Result<Option<PlayerModel>> {
        let read = |path| InputFile::read(path, Encoding::default())?.json(|json| PlayerModel::from_value(&json));
        self.path.as_deref().map(read).transpose()
    }
}
