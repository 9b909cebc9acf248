//! The Gomocup protocol. A point is `X,Y`: its column and its row, from 0.

use super::{say, share_of};
use anyhow::{Context, Result, bail, ensure};
use gridrules::{Budget, Game, Level};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// A row and a column.
type Point = (usize, usize);

#[derive(Default)]
struct Brain {
    preset: Value,
    /// Rows and columns.
    size: Option<(usize, usize)>,
    /// Whether each stone is ours. The manager may add and take back stones in any order, so no game is kept.
    stones: BTreeMap<Point, bool>,
    turn_ms: Option<u64>,
    left_ms: Option<u64>,
    /// A rule that we do not play. INFO has no reply, so it is refused when a move is asked for.
    strange_rule: Option<u64>,
}

pub fn run(level: &Level, lines: &Receiver<String>) -> Result<()> {
    let mut brain = Brain { preset: level.to_value()["preset"].take(), ..Brain::default() };
    for line in lines {
        let line = line.to_uppercase();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let reply = match command {
            "END" => break,
            "INFO" => {
                brain.note(rest);
                continue;
            }
            _ => brain.obey(command, rest, lines),
        };
        say(&reply.unwrap_or_else(|error| format!("ERROR {error:#}")))?;
    }
    Ok(())
}

fn numbers<const N: usize>(text: &str) -> Result<[usize; N]> {
    let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|all| all.try_into().ok()).with_context(|| format!("give {N} whole numbers, with commas between"))
}

impl Brain {
    fn note(&mut self, info: &str) {
        let mut words = info.split_whitespace();
        let (key, value) = (words.next(), words.next().and_then(|value| value.parse::<i64>().ok()));
        match (key, value.map(|value| value.max(0) as u64)) {
            (Some("TIMEOUT_TURN"), Some(ms)) => self.turn_ms = Some(ms),
            (Some("TIME_LEFT"), Some(ms)) => self.left_ms = Some(ms).filter(|&ms| ms < i32::MAX as u64),
            (Some("RULE"), Some(rule)) => {
                self.preset = if rule & 4 != 0 { "renju" } else { ["freestyle", "standard"][rule as usize & 1] }.into();
                self.strange_rule = Some(rule).filter(|rule| rule & !5 != 0);
            }
            _ => {}
        }
    }

    fn obey(&mut self, command: &str, rest: &str, lines: &Receiver<String>) -> Result<String> {
        let mut stones = self.stones.clone();
        match command {
            "ABOUT" => return Ok(concat!("name=\"gridrules\", version=\"", env!("CARGO_PKG_VERSION"), "\"").into()),
            "START" => numbers(rest).and_then(|[side]| self.start((side, side)))?,
            "RECTSTART" => numbers(rest).and_then(|[cols, rows]| self.start((rows, cols)))?,
            "RESTART" => self.start(self.size()?)?,
            "TAKEBACK" => {
                let [x, y] = numbers(rest)?;
                self.stones.remove(&(y, x)).context("there is no stone on that point")?;
            }
            "BEGIN" => return self.answer(stones),
            "TURN" => {
                let [x, y] = numbers(rest)?;
                self.place(&mut stones, (y, x), false)?;
                return self.answer(stones);
            }
            "BOARD" => {
                stones.clear();
                // The list is read to its end even after a fault, so that its rest is not taken for commands.
                let mut placed = Ok(());
                for line in lines.iter().take_while(|line| !line.eq_ignore_ascii_case("DONE")) {
                    placed = placed.and_then(|()| match numbers(&line)? {
                        [x, y, owner @ (1 | 2)] => self.place(&mut stones, (y, x), owner == 1),
                        _ => bail!("a stone is 1 for ours or 2 for the opponent's"),
                    });
                }
                return placed.and_then(|()| self.answer(stones));
            }
            "SWAP2BOARD" => {
                // Its stones are no commands, and the manager waits for one reply.
                lines.iter().find(|line| line.eq_ignore_ascii_case("DONE"));
                return Ok("UNKNOWN the opening rule Swap2 is not played".into());
            }
            _ => return Ok("UNKNOWN command".into()),
        }
        Ok("OK".into())
    }

    fn size(&self) -> Result<(usize, usize)> {
        self.size.context("there is no board; send START first")
    }

    fn start(&mut self, (rows, cols): (usize, usize)) -> Result<()> {
        Level::from_value(&json!({"game": "gomoku", "rows": rows, "cols": cols}))?;
        (self.size, self.stones) = (Some((rows, cols)), BTreeMap::new());
        Ok(())
    }

    fn place(&self, stones: &mut BTreeMap<Point, bool>, (row, col): Point, is_ours: bool) -> Result<()> {
        let (rows, cols) = self.size()?;
        ensure!(row < rows && col < cols, "{col},{row} is off the board");
        ensure!(stones.insert((row, col), is_ours).is_none(), "{col},{row} is taken");
        Ok(())
    }

    /// Our move on a board, which then becomes the board.
    fn answer(&mut self, mut stones: BTreeMap<Point, bool>) -> Result<String> {
        let ((rows, cols), start) = (self.size()?, Instant::now());
        if let Some(rule) = self.strange_rule {
            bail!("rule {rule} is not supported; use 0 (freestyle), 1 (standard) or 4 (renju)");
        }
        let ours = stones.values().filter(|&&is_ours| is_ours).count();
        let turn = if 2 * ours < stones.len() { 2 } else { 1 };
        let stone = |point| stones.get(&point).map_or(0, |&is_ours| if is_ours { turn } else { 3 - turn });
        let board: Vec<Vec<u8>> = (0..rows).map(|row| (0..cols).map(|col| stone((row, col))).collect()).collect();
        let level = Level::from_value(&json!({"game": "gomoku", "preset": self.preset, "board": board, "turn": turn}))?;
        let game = Game::new(&level, 0)?;

        let limits =
            [self.turn_ms.map(|ms| (ms / 2).min(2000)), self.left_ms.map(|ms| share_of(ms, None, 0).min(2000))];
        let time = limits.into_iter().flatten().min().map(Duration::from_millis);
        let stop = || time.is_some_and(|time| start.elapsed() >= time);
        let budget = if time.is_some() { Budget::default().until(&stop) } else { Budget::default() };
        let best = game.think(budget, &[])?.context("the game is over")?;
        let cell = *game.cells_of(&best.mv)?.first().context("every free point is forbidden")?;
        stones.insert((cell.row as usize, cell.col as usize), true);
        self.stones = stones;
        Ok(format!("{},{}", cell.col, cell.row))
    }
}
