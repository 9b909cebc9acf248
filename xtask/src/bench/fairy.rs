//! Fairy-Stockfish, as a peer that speaks UCI.

use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

pub struct Fairy {
    child: Child,
    input: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
    /// What it adds to the number of a rank.
    rank_offset: i32,
}

impl Fairy {
    pub fn start(game: &str) -> Result<Self> {
        let spawn = |path| Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let child = spawn("fairy-stockfish").or_else(|_| spawn("/usr/games/fairy-stockfish"));
        let mut child = child.context("install Debian's package fairy-stockfish")?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipe")?;
        writeln!(input, "setoption name UCI_Variant value {game}")?;
        Ok(Self { child, input, replies: BufReader::new(output).lines(), rank_offset: (game == "xiangqi").into() })
    }

    /// Gives what follows `answer` in the first line that starts with it.
    pub fn ask(&mut self, commands: &str, answer: &str) -> Result<String> {
        writeln!(self.input, "{commands}")?;
        loop {
            if let Some(rest) = self.replies.next().context("the peer died")??.strip_prefix(answer) {
                return Ok(rest.into());
            }
        }
    }

    /// Both the moves and the answer are in our notation.
    pub fn best_move(&mut self, moves: &[String], depth: u32) -> Result<String> {
        let theirs = moves.iter().map(|mv| shift_ranks(mv, self.rank_offset)).collect::<Result<Vec<_>>>()?;
        let line = self.ask(&format!("position startpos moves {}\ngo depth {depth}", theirs.join(" ")), "bestmove ")?;
        shift_ranks(line.split(' ').next().unwrap_or_default(), -self.rank_offset)
    }
}

impl Drop for Fairy {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn shift_ranks(mv: &str, by: i32) -> Result<String> {
    let letters = mv.chars().filter(char::is_ascii_alphabetic);
    let ranks = mv.split(char::is_alphabetic).skip(1);
    let part = |(letter, rank): (char, &str)| match rank {
        "" => Ok(letter.into()),
        _ => Ok(format!("{letter}{}", rank.parse::<i32>()? + by)),
    };
    letters.zip(ranks).map(part).collect()
}
