//! `gridrules convert`.

use crate::input::{EncodingFlag, InputFile};
use crate::text;
use anyhow::{Context, Result, anyhow, bail};
use gridrules::files::Encoding;
use gridrules::{ChessNotation, Notation, convert_chess_record, convert_record};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules convert games.pgn --to chinese > chinese.pgn
  gridrules convert games.pgn --to chinese --output-encoding gbk > chinese.pgn
  gridrules convert chess.pgn --game chess --to uci";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of games in PGN, or for Xiangqi in WXF or DhtmlXQ; - reads standard input
    record: PathBuf,
    /// The game that they are of
    #[arg(long, ignore_case = true, default_value = "xiangqi")]
    game: Game,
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
enum Game {
    Xiangqi,
    Chess,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// Xiangqi: H2-E2
    Iccs,
    /// Xiangqi: 炮二平五
    Chinese,
    /// Xiangqi: C2=5
    Wxf,
    /// Chess: Nf3
    San,
    /// Chess: g1f3
    Uci,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let convert: fn(&str) -> gridrules::Result<String> = match (args.game, args.to) {
        (Game::Xiangqi, Target::Iccs) => |record| convert_record(record, Notation::Iccs),
        (Game::Xiangqi, Target::Chinese) => |record| convert_record(record, Notation::Chinese),
        (Game::Xiangqi, Target::Wxf) => |record| convert_record(record, Notation::Wxf),
        (Game::Chess, Target::San) => |record| convert_chess_record(record, ChessNotation::San),
        (Game::Chess, Target::Uci) => |record| convert_chess_record(record, ChessNotation::Uci),
        (Game::Xiangqi, _) => bail!("san and uci are for chess; add --game chess, or give --to iccs, chinese or wxf"),
        (Game::Chess, _) => bail!("iccs, chinese and wxf are for Xiangqi; for chess give --to san or uci"),
    };
    let record = InputFile::read(&args.record, args.encoding.get())?.decoded.text();
    let pgn = convert(&record).with_context(|| args.record.display().to_string())?;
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
