//! Play through a pipe: a move or a command on each line.

use super::signals::{self, StopSignal};
use super::{Replay, Sitting, opponent};
use crate::{input, sides, text};
use anyhow::{Context, Result, bail};
use gridrules::{Game, Move};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// How soon a signal is heeded while no line comes.
const PATIENCE: Duration = Duration::from_millis(50);

fn commands(game: &Game) -> String {
    let example = game.moves().first().map_or(String::new(), |mv| format!(" such as {mv}"));
    let draws = if game.view().status.turn.is_some() { "offer, claim, " } else { "" };
    format!("Type a move{example}, or: moves, hint, undo, redo, tick MS, save [FILE], {draws}resign, quit")
}

fn next_line() -> Option<io::Result<Vec<u8>>> {
    let mut line = Vec::new();
    input::read_line(&mut io::stdin().lock(), &mut line).map(|is_read| is_read.then_some(line)).transpose()
}

pub fn run(sitting: &mut Sitting, stop: &StopSignal) -> Result<ExitCode> {
    let lines = signals::read_aside(next_line);
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    let shown = reply_and_show(&mut sitting.game)?;
    write!(out, "Seed {}. {}\n{shown}", sitting.game.seed(), commands(&sitting.game))?;
    while stop.received().is_none() {
        let line = match lines.recv_timeout(PATIENCE) {
            Ok(line) => line?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let Ok(line) = str::from_utf8(&line) else {
            text::note("error: this line is not UTF-8, as moves and commands must be");
            continue;
        };
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase();
        let reply = match &*word {
            "quit" | "q" | "exit" => break,
            // A refused move is part of playing; a game that could not be saved is a failure.
            "save" => save(sitting, argument.trim()).inspect_err(|_| status = ExitCode::FAILURE),
            _ => obey(sitting, line, &word, argument.trim()),
        };
        match reply {
            Ok(reply) => write!(out, "{reply}")?,
            Err(error) => text::complain(&error),
        }
    }
    // Shells report the end by a signal so.
    Ok(stop.received().map_or(status, |signal| ExitCode::from(128 + signal)))
}

/// Prints the board after each step of a replay.
pub fn watch(game: &mut Game, mut replay: Replay) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    write!(out, "Seed {}.\n{}", game.seed(), text::view(&game.view()))?;
    while let Some(step) = replay.step(game) {
        write!(out, "\n{}\n{}", text::inert(&step.what), text::view(&game.view()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn save(sitting: &mut Sitting, name: &str) -> Result<String> {
    let path = if name.is_empty() {
        sitting.save()?.in_its_own_file()?
    } else {
        sitting.save_as(Path::new(name))?;
        name.into()
    };
    Ok(format!("Saved to {}\n", text::inert(&path.to_string_lossy())))
}

fn obey(sitting: &mut Sitting, line: &str, word: &str, argument: &str) -> Result<String> {
    let game = &mut sitting.game;
    match word {
        "" => return Ok(String::new()),
        "help" | "?" => return Ok(commands(game) + "\n"),
        "moves" => return Ok(game.all_moves()?.iter().map(Move::as_str).collect::<Vec<_>>().join(" ") + "\n"),
        "hint" => return Ok(format!("Try {}\n", sitting.hint()?.mv)),
        "undo" => opponent::step(game, Game::undo)?,
        "redo" => opponent::step(game, Game::redo)?,
        _ if opponent::is_spoken_for(game, line) => {
            bail!("the bot speaks for itself; it answers an offer after your move, and makes none")
        }
        "resign" if argument.is_empty() => game.quit()?,
        "tick" => {
            game.tick(argument.parse().ok().context("tick needs a whole number of milliseconds, such as: tick 500")?)
        }
        _ => game.play(line)?,
    };
    reply_and_show(game)
}

/// Lets the bot move, if it is its turn, and shows the board.
fn reply_and_show(game: &mut Game) -> Result<String> {
    let mut said = String::new();
    if let Some(bot) = game.opponent()
        && let Some(mv) = opponent::choose(game)?
    {
        said = format!("{} {}\n", sides::name(&game.view(), bot.side), sides::deed(&mv));
        game.play(mv)?;
    }
    said += &text::view(&game.view());
    for (word, news) in sides::ways_out(game) {
        said += &format!("{news}: type {word}, or play on.\n");
    }
    Ok(said)
}
