//! `gridrules convert`.

use crate::input::{EncodingFlag, InputFile};
use crate::text;
use anyhow::{Context, Result, anyhow};
use gridrules::files::Encoding;
use gridrules::{Notation, convert_record};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules convert games.pgn --to chinese > chinese.pgn
  gridrules convert games.pgn --to chinese --output-encoding gbk > chinese.pgn";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of Xiangqi games, in PGN or DhtmlXQ; - reads standard input
    record: PathBuf,
    /// The notation to write
    #[arg(long, ignore_case = true)]
    to: Target,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// The encoding to write [default: that of --encoding; on a terminal, utf-8]
    #[arg(long, value_name = "LABEL")]
    output_encoding: Option<Encoding>,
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
    let record = InputFile::read(&args.record, args.encoding.get())?.decoded.text();
    let pgn = convert_record(&record, notation).with_context(|| args.record.display().to_string())?;
    let pgn: String = pgn.lines().map(|line| text::inert(&line.replace('\t', " ")) + "\n").collect();

    let mut out = io::stdout().lock();
    let usual = if out.is_terminal() { Encoding::default() } else { args.encoding.get() };
    let encoding = args.output_encoding.unwrap_or(usual);
    let mark = if encoding.needs_mark() { "\u{feff}" } else { "" };
    let bytes = encoding.encode(&format!("{mark}{pgn}"));
    out.write_all(&bytes.map_err(|error| anyhow!("{error} of the converted record; give --output-encoding utf-8"))?)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
