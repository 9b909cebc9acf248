//! `gridrules solve`.

use crate::levels::unmended;
use crate::play::open_game;
use anyhow::Result;
use gridrules::{Move, Solvability};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a game's name, or a save
    level: PathBuf,
    /// The seed of the deal [default: 0]
    #[arg(long)]
    seed: Option<u64>,
    /// How many positions the search may look at [default: the game's own]
    #[arg(long)]
    budget: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (game, is_resumed) = open_game(&args.level, args.seed, 0)?;
    let solution = if is_resumed { game } else { unmended(game)? }.solve(args.budget)?;
    let mut out = io::stdout().lock();
    match solution.verdict {
        _ if args.json => writeln!(out, "{}", serde_json::to_string(&solution)?)?,
        Solvability::Solvable => {
            writeln!(out, "solvable in {} moves", solution.moves.len())?;
            for line in solution.moves.chunks(8) {
                writeln!(out, "  {}", line.iter().map(Move::as_str).collect::<Vec<_>>().join("  "))?;
            }
        }
        Solvability::Unsolvable => writeln!(out, "unsolvable: no order of moves clears the board")?,
        _ => writeln!(out, "unknown: the search ran out of budget; raise --budget")?,
    }
    Ok(if solution.verdict == Solvability::Solvable { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
