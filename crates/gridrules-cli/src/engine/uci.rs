//! UCI, and UCCI, its counterpart for Xiangqi. The greeting says which of them is spoken.

use super::{say, share_of};
use crate::levels::with_key;
use anyhow::{Context, Result, bail};
use gridrules::{Budget, Game, Level, Move, Thought};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

struct Engine {
    level: Level,
    /// `None` after a position that was refused: a move for the one before it would be a wrong answer.
    game: Option<Game>,
    banned: Vec<Move>,
    is_ucci: bool,
    /// UCCI counts in seconds, unless `usemillisec` is set.
    ms_per_unit: u64,
    lines: Receiver<String>,
    /// Commands that came during a search.
    waiting: VecDeque<String>,
}

pub fn run(level: &Level, lines: Receiver<String>) -> Result<()> {
    // It is for the interface to call a draw, and it may play on where our rules would end the game.
    let level = with_key(level, "draws", false)?;
    let game = Some(Game::new(&level, 0)?);
    let mut engine =
        Engine { level, game, banned: Vec::new(), is_ucci: false, ms_per_unit: 1000, lines, waiting: VecDeque::new() };
    while let Some(line) = engine.waiting.pop_front().or_else(|| engine.lines.recv().ok()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words == ["quit"] {
            if engine.is_ucci {
                say("bye")?;
            }
            break;
        }
        if let Err(error) = engine.obey(&words) {
            say(&format!("info {} error: {error:#}", if engine.is_ucci { "message" } else { "string" }))?;
        }
    }
    Ok(())
}

impl Engine {
    fn obey(&mut self, words: &[&str]) -> Result<()> {
        match words {
            [greeting @ ("uci" | "ucci"), ..] => {
                self.is_ucci = *greeting == "ucci";
                say(concat!("id name gridrules ", env!("CARGO_PKG_VERSION")))?;
                say("id author the gridrules project")?;
                if self.is_ucci {
                    say("option usemillisec type check default false")?;
                }
                say(&format!("{greeting}ok"))?;
            }
            ["isready", ..] => say("readyok")?,
            ["setoption", "usemillisec", value] => {
                self.ms_per_unit = if matches!(*value, "true" | "on") { 1 } else { 1000 }
            }
            ["ucinewgame"] => self.set_position(&["startpos"])?,
            ["position", position @ ..] => self.set_position(position)?,
            ["banmoves", moves @ ..] => self.banned = moves.iter().map(|&mv| mv.into()).collect(),
            ["go", limits @ ..] => {
                // Whatever goes wrong, the interface waits for an answer.
                let best = self.think(limits);
                say(&match &best {
                    Ok(Some(mv)) => format!("bestmove {mv}"),
                    _ if self.is_ucci => "nobestmove".into(),
                    _ => "bestmove 0000".into(),
                })?;
                best?;
            }
            // UCCI advises this, lest an interface that is mistaken about a search wait for ever.
            ["stop", ..] if self.is_ucci => say("nobestmove")?,
            [] | ["setoption" | "debug" | "register" | "stop" | "ponderhit" | "probe", ..] => {}
            // UCI has an engine skip words that it does not know, and read on.
            [_, rest @ ..] => {
                let start = rest.iter().position(|word| ["uci", "ucci", "isready", "position", "go"].contains(word));
                self.obey(&rest[start.context("unknown command; send uci, ucci, isready, position, go or quit")?..])?
            }
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<()> {
        (self.game, self.banned) = (None, Vec::new());
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut game = match start {
            ["startpos"] => Game::new(&self.level, 0)?,
            ["fen", fen @ ..] => Game::new(&with_key(&self.level, "fen", fen.join(" "))?, 0)?,
            _ => bail!("write: position startpos|fen FEN [moves MOVE...]"),
        };
        for (ply, &mv) in moves.iter().enumerate().skip(1) {
            game.play(mv).with_context(|| format!("ply {ply}"))?;
        }
        self.game = Some(game);
        Ok(())
    }

    fn think(&mut self, words: &[&str]) -> Result<Option<Move>> {
        let game = self.game.as_ref().context("there is no position, since the last one was refused")?;
        let number = |name: &str| {
            let pair = words.windows(2).find(|pair| pair[0] == name)?;
            pair[1].parse::<i64>().ok().map(|number| number.max(0) as u64)
        };
        let (left, increment, unit) = match game.view().status.turn {
            _ if self.is_ucci => ("time", "increment", self.ms_per_unit),
            Some(1) => ("wtime", "winc", 1),
            _ => ("btime", "binc", 1),
        };
        let ms = |name| number(name).map(|units| units.saturating_mul(unit));
        let share = ms(left).map(|left| share_of(left, number("movestogo"), ms(increment).unwrap_or(0)));
        let depth = number("depth").or(number("mate").map(|moves| moves.saturating_mul(2)));
        let (time, nodes) = (number("movetime").or(share).map(Duration::from_millis), number("nodes"));
        let mut banned = self.banned.clone();
        if let Some(at) = words.iter().position(|&word| word == "searchmoves") {
            banned.extend(game.moves().into_iter().filter(|mv| !words[at..].contains(&mv.as_str())));
        }

        let is_endless = words.contains(&"infinite") || words.contains(&"ponder");
        let (start, lines, waiting) = (Instant::now(), &self.lines, &mut self.waiting);
        let watch = RefCell::new(Watch { lines, waiting, time, start, is_endless, is_stopped: false });
        let stop = || watch.borrow_mut().should_stop();
        let is_limited = is_endless || time.is_some() || nodes.is_some() || depth.is_some();
        let budget = if is_limited { Budget::default().until(&stop) } else { Budget::default() };
        let budget = nodes.into_iter().fold(budget, Budget::nodes);
        let budget = depth.map(|depth| depth.min(999) as u32).into_iter().fold(budget, Budget::depth);
        let told = RefCell::new(None);
        let report = |found: Thought<Move>| {
            if told.borrow().as_ref() != Some(&found) {
                // With nobody to listen, the answer fails too, and says so.
                watch.borrow_mut().is_stopped |= tell(&found, start, self.is_ucci).is_err();
                told.replace(Some(found));
            }
        };
        let thought = game.think(budget.reporting(&report), &banned)?;
        thought.iter().cloned().for_each(report);
        // An endless search must not answer before it is told to. In UCCI it may once it has found a mate.
        while (!self.is_ucci || words.contains(&"ponder")) && !stop() && watch.borrow().is_endless {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(thought.filter(|_| !self.is_ucci || depth != Some(0)).map(|thought| thought.mv))
    }
}

/// Writes the `info` lines of what a search has found so far.
fn tell(found: &Thought<Move>, start: Instant, is_ucci: bool) -> io::Result<()> {
    let score = match (found.win_in, is_ucci) {
        // UCCI counts a horse as 100, and has no word for a mate.
        (Some(moves), true) => (10_000 * found.score.signum() - 2 * moves).to_string(),
        (None, true) => (found.score / 4).to_string(),
        (Some(moves), false) => format!("mate {moves}"),
        (None, false) => format!("cp {}", found.score),
    };
    say(&format!("info time {} nodes {}", start.elapsed().as_millis(), found.nodes))?;
    say(&format!("info depth {} score {score} pv {}", found.depth, found.mv))
}

/// Minds the clock and the input during a search.
struct Watch<'a> {
    lines: &'a Receiver<String>,
    waiting: &'a mut VecDeque<String>,
    time: Option<Duration>,
    start: Instant,
    is_endless: bool,
    is_stopped: bool,
}

impl Watch<'_> {
    fn should_stop(&mut self) -> bool {
        // What follows a waiting command is meant for a later search.
        while !self.is_stopped && (self.waiting.is_empty() || self.is_endless) {
            match self.lines.try_recv() {
                Ok(line) if line == "isready" => self.is_stopped = say("readyok").is_err(),
                Ok(line) if line == "stop" => self.is_stopped = true,
                Ok(line) if line.starts_with("ponderhit") => {
                    (self.is_endless, self.start) = (false, Instant::now());
                    self.time = self.time.or(Some(Duration::ZERO));
                }
                Ok(line) => {
                    self.is_stopped = line == "quit";
                    self.waiting.push_back(line);
                }
                Err(error) => {
                    self.is_stopped = error == TryRecvError::Disconnected && self.is_endless;
                    break;
                }
            }
        }
        self.is_stopped || !self.is_endless && self.time.is_some_and(|time| self.start.elapsed() >= time)
    }
}
