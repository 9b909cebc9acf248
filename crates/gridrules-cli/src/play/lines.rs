//! Play through a pipe: a move or a command on each line.

use super::Sitting;
use crate::{disk, text};
use anyhow::{Context, Result};
use gridrules::{Bot, Game, Move};
use std::io::{self, Write};
use std::process::ExitCode;

fn commands(game: &Game) -> String {
    let example = game.moves().first().map_or(String::new(), |mv| format!(" such as {mv}"));
    format!("Type a move{example}, or: moves, hint, undo, redo, tick MS, save [FILE], quit")
}

pub fn run(sitting: &mut Sitting) -> Result<ExitCode> {
    let (mut input, mut out, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    let mut status = ExitCode::SUCCESS;
    write!(out, "Seed {}. {}\n{}", sitting.game.seed(), commands(&sitting.game), text::view(&sitting.game.view()))?;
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

fn obey(sitting: &mut Sitting, line: &str, word: &str, argument: &str) -> Result<String> {
    let game = &mut sitting.game;
    match word {
        "" => return Ok(String::new()),
        "help" | "?" => return Ok(commands(game) + "\n"),
        "moves" => return Ok(game.moves().iter().map(Move::as_str).collect::<Vec<_>>().join(" ") + "\n"),
        "hint" => return Ok(format!("Try {}\n", game.hint(Bot::Greedy)?.mv)),
        "save" => {
            sitting.file = Some(argument.into()).filter(|_| !argument.is_empty()).or(sitting.file.take());
            return Ok(format!("Saved to {}\n", text::inert(&sitting.save()?.to_string_lossy())));
        }
        "undo" => game.undo()?,
        "redo" => game.redo()?,
        "tick" => {
            game.tick(argument.parse().ok().context("tick needs a whole number of milliseconds, such as: tick 500")?)
        }
        _ => game.play(line)?,
    };
    Ok(text::view(&game.view()))
}
