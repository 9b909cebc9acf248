//! Play through a pipe: a move or a command on each line.

use super::{Replay, Sitting, opponent};
use crate::{disk, sides, text};
use anyhow::{Context, Result};
use gridrules::{Game, Move};
use std::io::{self, Write};
use std::process::ExitCode;

fn commands(game: &Game) -> String {
    let example = game.moves().first().map_or(String::new(), |mv| format!(" such as {mv}"));
    format!("Type a move{example}, or: moves, hint, undo, redo, tick MS, save [FILE], resign, quit")
}

pub fn run(sitting: &mut Sitting) -> Result<ExitCode> {
    let (mut input, mut out, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    let mut status = ExitCode::SUCCESS;
    let shown = reply_and_show(sitting)?;
    write!(out, "Seed {}. {}\n{shown}", sitting.game.seed(), commands(&sitting.game))?;
    while disk::read_line(&mut input, &mut line)? {
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, argument) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let word = word.to_lowercase();
        if matches!(&*word, "quit" | "q" | "exit") {
            break;
        }
        match obey(sitting, line, &word, argument) {
            Ok(reply) => write!(out, "{reply}")?,
            Err(error) => {
                // A refused move is part of playing; a game that could not be saved is a failure.
                status = if word == "save" { ExitCode::FAILURE } else { status };
                text::complain(&error);
            }
        }
    }
    Ok(status)
}

/// Prints the board after each step of a replay.
pub fn watch(game: &mut Game, mut replay: Replay) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    write!(out, "Seed {}.\n{}", game.seed(), text::view(&game.view()))?;
    while let Some((what, _)) = replay.step(game)? {
        write!(out, "\n{what}\n{}", text::view(&game.view()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn obey(sitting: &mut Sitting, line: &str, word: &str, argument: &str) -> Result<String> {
    let game = &mut sitting.game;
    match word {
        "" => return Ok(String::new()),
        "help" | "?" => return Ok(commands(game) + "\n"),
        "moves" => return Ok(game.moves().iter().map(Move::as_str).collect::<Vec<_>>().join(" ") + "\n"),
        "hint" => return Ok(format!("Try {}\n", sitting.hint()?.mv)),
        "save" => {
            sitting.file = Some(argument.into()).filter(|_| !argument.is_empty()).or(sitting.file.take());
            return Ok(format!("Saved to {}\n", text::inert(&sitting.save()?.to_string_lossy())));
        }
        "undo" => opponent::step(game, sitting.opponent, Game::undo)?,
        "redo" => opponent::step(game, sitting.opponent, Game::redo)?,
        "resign" => game.quit()?,
        "tick" => {
            game.tick(argument.parse().ok().context("tick needs a whole number of milliseconds, such as: tick 500")?)
        }
        _ => game.play(line)?,
    };
    reply_and_show(sitting)
}

/// Lets the bot move, if it is its turn, and shows the board.
fn reply_and_show(Sitting { game, opponent, .. }: &mut Sitting) -> Result<String> {
    let mut said = String::new();
    if let Some(bot) = opponent
        && let Some(mv) = bot.choose(game)?
    {
        said = format!("{} plays {mv}\n", sides::name(&game.view(), bot.side));
        game.play(mv)?;
    }
    Ok(said + &text::view(&game.view()))
}
