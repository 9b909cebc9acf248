//! `gridrules convert`.

use crate::{disk, text};
use anyhow::{Context, Result};
use gridrules::{Notation, convert_record};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules convert games.pgn --to chinese > chinese.pgn";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PGN file of Xiangqi games, in UTF-8, UTF-16 or GBK; - reads standard input
    record: PathBuf,
    /// The notation to write
    #[arg(long, ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// h2e2
    Iccs,
    /// 炮二平五
    Chinese,
    /// C2=5
    Wxf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let notation = match args.to {
        Target::Iccs => Notation::Iccs,
        Target::Chinese => Notation::Chinese,
        Target::Wxf => Notation::Wxf,
    };
    let pgn =
        convert_record(&disk::read_text(&args.record)?, notation).with_context(|| args.record.display().to_string())?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in pgn.lines() {
        writeln!(out, "{}", text::inert(&line.replace('\t', " ")))?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
