//! `gridrules perft`.

use crate::input::EncodingFlag;
use crate::levels;
use anyhow::Result;
use gridrules::Game;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules perft xiangqi --depth 4
  gridrules perft chess --depth 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A two-player game's name, or a level of one
    game: PathBuf,
    /// How many plies to look ahead
    #[arg(long)]
    depth: u32,
    /// The position to start from [default: the level's]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut level = levels::Source::open(&args.game, args.encoding.get())?.level()?;
    if let Some(fen) = &args.fen {
        level = levels::with_key(&level, "fen", fen.as_str())?;
    }
    writeln!(io::stdout(), "{}", Game::new(&level, 0)?.perft(args.depth)?)?;
    Ok(ExitCode::SUCCESS)
}
