//! `gridrules solve`.

use crate::input::EncodingFlag;
use crate::levels::{self, Source, unmended};
use crate::text;
use anyhow::Result;
use gridrules::{Game, Level, Move, Solution, Solvability};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules solve link --seed 7
  gridrules solve levels/link --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level file, a game's name or a save; or many levels, as a .jsonl file or a folder
    level: PathBuf,
    /// The seed of the deal [default: 0]
    #[arg(long)]
    seed: Option<u64>,
    /// How much the search may try: positions in link, and games in SameGame [default: the game's own]
    #[arg(long)]
    budget: Option<u64>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let deal = |level: &Level| unmended(Game::new(level, args.seed.unwrap_or(0))?);
    let mut is_solved = true;
    if args.level.is_dir() || levels::has_extension(&args.level, "jsonl") {
        let mut total = None;
        for level in levels::all(&args.level, args.encoding.get()) {
            let solved = level.and_then(|level| solve(deal(&level)?, args, true));
            match solved {
                Ok(solution) => {
                    is_solved &= is_answer(&solution);
                    total = solution.score.map(|score| score + total.unwrap_or(0)).or(total);
                }
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => {
                    text::complain(&error);
                    is_solved = false;
                }
            }
        }
        total.into_iter().for_each(|total| text::note(&format!("Total score {}", text::grouped(total))));
    } else {
        let source = Source::open(&args.level, args.encoding.get())?;
        let game = match source.saved_game(args.seed)? {
            Some(game) => game,
            None => deal(&source.level()?)?,
        };
        is_solved = is_answer(&solve(game, args, false)?);
    }
    Ok(if is_solved { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Where the score counts, the best line is an answer even if it leaves pieces.
fn is_answer(solution: &Solution<Move>) -> bool {
    solution.verdict == Solvability::Solvable || solution.score.is_some()
}

fn solve(mut game: Game, args: &Args, is_one_of_many: bool) -> Result<Solution<Move>> {
    let name = game.level().name().unwrap_or(game.level().game()).to_owned();
    let solution = game.solve(args.budget).map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
    let mut out = io::stdout().lock();
    if args.json {
        let mut line = serde_json::to_value(&solution)?;
        line["level"] = name.into();
        writeln!(out, "{line}")?;
        return Ok(solution);
    }
    let moves = solution.moves.len();
    let verdict = match (solution.verdict, solution.score.map(text::grouped)) {
        (Solvability::Solvable, None) => format!("solvable in {moves} moves"),
        (Solvability::Solvable, Some(score)) => format!("solvable in {moves} moves, which score {score}"),
        (Solvability::Unsolvable, None) => "unsolvable: no order of moves clears the board".into(),
        (_, None) => "unknown: the search ran out of budget; raise --budget".into(),
        (Solvability::Unsolvable, Some(score)) => format!("unsolvable: the best {moves} moves found score {score}"),
        (_, Some(score)) => format!("unknown: the best {moves} moves found score {score}, and leave pieces"),
    };
    writeln!(out, "{}{verdict}", if is_one_of_many { text::inert(&name) + ": " } else { String::new() })?;
    for line in solution.moves.chunks(8) {
        writeln!(out, "  {}", line.iter().map(Move::as_str).collect::<Vec<_>>().join("  "))?;
    }
    Ok(solution)
}
