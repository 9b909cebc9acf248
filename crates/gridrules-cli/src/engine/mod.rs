//! `gridrules engine`: the `strong` bot behind the protocols that board-game interfaces speak.

mod gomocup;
mod uci;

use crate::input::{EncodingFlag, read_line};
use crate::levels::Source;
use anyhow::{Result, bail};
use gridrules::{Game, Input, Level};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::thread;

const EXAMPLES: &str = "Examples:
  gridrules engine xiangqi
  gridrules engine gomoku";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// xiangqi, chess or jungle for UCI and UCCI; gomoku for the Gomocup protocol. Or a level of one of them
    game: PathBuf,
    #[command(flatten)]
    encoding: EncodingFlag,
}

/// The lines of standard input. They come from a thread, so that a search can look for `stop` without waiting.
fn listen() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(64);
    thread::spawn(move || {
        let mut line = Vec::new();
        while matches!(read_line(&mut io::stdin().lock(), &mut line), Ok(true)) {
            let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_string();
            if !text.is_empty() && sender.send(text).is_err() {
                return;
            }
        }
    });
    lines
}

/// Standard output is flushed at each line's end, also into a pipe.
fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", crate::text::inert(line))
}

/// The time for one move, out of what is left for `moves` of them. It leaves some over for the pipes.
fn share_of(left_ms: u64, moves: Option<u64>, increment_ms: u64) -> u64 {
    (left_ms / moves.unwrap_or(30).max(1)).saturating_add(increment_ms / 2).min(left_ms / 2)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    serve(&Source::open(&args.game, args.encoding.get())?.level()?, listen())?;
    Ok(ExitCode::SUCCESS)
}

/// Speaks the level's protocol until the lines end.
pub fn serve(level: &Level, lines: Receiver<String>) -> Result<()> {
    let view = Game::new(level, 0)?.view();
    match (view.status.turn, view.input) {
        (None, _) => bail!("{} is a one-player game; name xiangqi, chess, jungle or gomoku", level.game()),
        (_, Input::Tap) => gomocup::run(level, &lines),
        _ => uci::run(level, lines),
    }
}
