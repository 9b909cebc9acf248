//! The `gridrules` command.

mod convert;
mod engine;
mod input;
mod inspect;
mod levels;
mod mechanics;
mod output;
mod pack;
mod perft;
mod play;
mod playtest;
mod rpc;
mod sides;
mod solve;
mod text;
mod verify;
mod workbook;

use clap::{CommandFactory, Parser, Subcommand};
use playtest::{calibrate, generate, seeds, simulate, tune};
use std::io::{self, Write};
use std::process::ExitCode;

/// Play, playtest and verify grid games.
#[derive(Parser)]
#[command(name = "gridrules", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  gridrules play                                play match-3
  gridrules play xiangqi                        play Xiangqi against a bot
  gridrules simulate levels/match3              playtest a folder of levels
  gridrules tune my-level.json --win-rate 0.4   find its move limit or time
  gridrules inspect my-level.json               see what will go wrong with a level
  gridrules verify game.save.json --level level.json --seed 7";

const COMPLETIONS: &str = "Examples:
  gridrules completions bash > ~/.local/share/bash-completion/completions/gridrules
  gridrules completions zsh > ~/.zfunc/_gridrules
  gridrules completions fish > ~/.config/fish/completions/gridrules.fish";

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal. When input is not a terminal, read a move a line
    Play(play::Args),
    /// Have bots playtest levels
    Simulate(simulate::Args),
    /// Propose limits, medals and other small changes for a wanted win rate, or along a curve
    Tune(tune::Args),
    /// Make levels to a wanted win rate, or along a curve
    Generate(generate::Args),
    /// Learn from your players' attempts and wins to predict their win rates
    Calibrate(calibrate::Args),
    /// List the easy and the hard seeds of a level
    Seeds(seeds::Args),
    /// Show a level or a bare grid with its matches, moves, deadlock and warnings
    Inspect(inspect::Args),
    /// Check and compile a level for its game's player
    Pack(pack::Args),
    /// Write levels as an .xlsx workbook, to edit in a spreadsheet
    Export(workbook::ExportArgs),
    /// Write the levels of a workbook into a folder
    Import(workbook::ImportArgs),
    /// Search for moves that clear a board
    Solve(solve::Args),
    /// Replay a save, and check it against what was expected
    Verify(verify::Args),
    /// Count the positions that a two-player game reaches in so many plies
    Perft(perft::Args),
    /// Rewrite Xiangqi or chess records in another notation
    Convert(convert::Args),
    /// Be an engine for a board-game interface: UCI, UCCI or Gomocup
    Engine(engine::Args),
    /// Answer JSON-RPC 2.0 requests, one a line, on standard input and output
    #[command(after_help = "Examples:\n  gridrules rpc < requests.jsonl")]
    Rpc,
    /// Print the JSON Schema of levels
    #[command(after_help = "Examples:\n  gridrules schema > level.schema.json")]
    Schema,
    /// Print the script that makes a shell complete these commands
    #[command(after_help = COMPLETIONS)]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Play(args) => play::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Seeds(args) => seeds::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Export(args) => workbook::export(&args),
        Command::Import(args) => workbook::import(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Engine(args) => engine::run(&args),
        Command::Rpc => rpc::run(),
        Command::Schema => {
            io::stdout().write_all(include_bytes!("../../../schema/level.schema.json"))?;
            Ok(ExitCode::SUCCESS)
        }
        Command::Completions { shell } => {
            // The generator panics when it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridrules", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn main() -> ExitCode {
    engine::run_by_name().unwrap_or_else(|| run(Cli::parse().command)).unwrap_or_else(|error| {
        // A reader such as `head` has seen enough.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        text::complain(&error);
        ExitCode::FAILURE
    })
}
