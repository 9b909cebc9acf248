//! `gridrules engine`: the `strong` bot behind the protocols that board-game interfaces speak.

mod gomocup;
mod uci;

use crate::input::{EncodingFlag, read_line};
use crate::levels::Source;
use anyhow::{Result, bail};
use gridrules::{Game, Input, Level};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::{env, iter, thread};

const EXAMPLES: &str = "Examples:
  gridrules engine xiangqi
  gridrules engine gomoku

For an interface that passes no arguments, copy or link the program to a name such as
pbrain-gridrules or gridrules-xiangqi.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// xiangqi, chess or jungle for UCI and UCCI; gomoku for the Gomocup protocol. Or a level of one of them
    game: PathBuf,
    #[command(flatten)]
    encoding: EncodingFlag,
}

/// The lines of standard input that are not blank.
fn input_lines() -> impl Iterator<Item = String> + Send {
    let mut line = Vec::new();
    let next = move || {
        let is_read = matches!(read_line(&mut io::stdin().lock(), &mut line), Ok(true));
        is_read.then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_string())
    };
    iter::from_fn(next).filter(|text| !text.is_empty())
}

/// Reads in a thread, so that a search can look for `stop` without waiting.
fn listen(mut input: impl Iterator<Item = String> + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(64);
    thread::spawn(move || input.try_for_each(|text| sender.send(text)));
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
    serve(&Source::open(&args.game, args.encoding.get())?.level()?, listen(input_lines()))?;
    Ok(ExitCode::SUCCESS)
}

/// Is an engine if the program was started with no arguments under an engine's name, since some interfaces pass none.
pub fn run_by_name() -> Option<Result<ExitCode>> {
    let mut arguments = env::args_os();
    let program = arguments.next().filter(|_| arguments.next().is_none())?;
    let name = Path::new(&program).file_name()?.to_string_lossy().to_lowercase();
    let has_word = |word: &&str| name.split(|letter: char| !letter.is_ascii_alphabetic()).any(|own| own == *word);
    let named_game = ["xiangqi", "chess", "jungle", "gomoku"].into_iter().find(has_word);
    named_game.or(["pbrain", "engine", "uci", "ucci"].into_iter().find(has_word))?;

    let mut input = input_lines().peekable();
    let game = named_game.unwrap_or_else(|| match input.peek().and_then(|line| line.split_whitespace().next()) {
        Some("ucci") => "xiangqi",
        Some("uci") => "chess",
        _ => "gomoku",
    });
    let served = Level::named(game).map_err(Into::into).and_then(|level| serve(&level, listen(input)));
    Some(served.map(|()| ExitCode::SUCCESS))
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
