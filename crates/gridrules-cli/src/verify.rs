//! `gridrules verify`.

use crate::input::{EncodingFlag, InputFile};
use crate::levels::Source;
use crate::text;
use anyhow::Result;
use gridrules::{Allow, Expect, Save, Verdict, verify};
use serde_json::{Map, Value};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules verify game.save.json --level level.json --seed 7
  gridrules verify game.save.json --level level.json --seed 7 --allow undo=3,revive=1,moves=5 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The save, or - for standard input
    save: PathBuf,
    /// The level that was to be played
    #[arg(long)]
    level: Option<PathBuf>,
    /// The seed that was issued
    #[arg(long)]
    seed: Option<u64>,
    /// The most of each help, such as undo=3,revive=1,moves=5, or "none". Hints are free unless hint is named
    /// [default: any undos and hints, nothing else]
    #[arg(long, value_name = "HELP=N,...", value_parser = allowance)]
    allow: Option<Allow>,
    /// The least time that a move may take
    #[arg(long, value_name = "MS", default_value_t = 0)]
    min_move_ms: u64,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn allowance(list: &str) -> Result<Allow, String> {
    let mut most = Map::new();
    for entry in list.split(',').filter(|_| list != "none") {
        let (name, amount) = entry.split_once('=').unwrap_or((entry, ""));
        let amount: u32 = amount.trim().parse().map_err(|_| "write each as a name and a number, such as undo=3")?;
        if most.insert(name.trim().into(), amount.into()).is_some() {
            return Err(text::inert(&format!("{} is given twice; keep one", name.trim())));
        }
    }
    serde_json::from_value(Value::Object(most)).map_err(|error| text::inert(&error.to_string()))
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut expect = Expect::default().min_move_ms(args.min_move_ms);
    if let Some(level) = &args.level {
        expect = expect.level(Source::open(level, args.encoding.get())?.level()?);
    }
    expect = args.seed.into_iter().fold(expect, Expect::seed);
    expect = args.allow.into_iter().fold(expect, Expect::allow);
    let save = InputFile::read(&args.save, args.encoding.get())?.json(|save| Save::from_value(&save))?;
    let found = verify(&save, &expect)?;

    let mut out = io::stdout().lock();
    let fault = text::inert(&[&found.place, &found.why].into_iter().flatten().cloned().collect::<Vec<_>>().join(": "));
    match (found.verdict, &found.view) {
        _ if args.json => writeln!(out, "{}", serde_json::to_string(&found)?)?,
        (Verdict::Valid | Verdict::Consistent, Some(view)) => {
            let state = view
                .outcome
                .map_or("still running".into(), |outcome| format!("{} by {}", outcome.result, outcome.reason));
            let (moves, score, time) =
                (view.status.moves, text::grouped(view.status.score), text::clock(found.elapsed_ms));
            let verdict = if found.verdict == Verdict::Valid { "valid" } else { "consistent" };
            writeln!(out, "{verdict}: {state}, score {score}, moves {moves}, time {time}")?;
            let used: Vec<_> =
                found.used.iter().filter(|&(_, used)| used > 0).map(|(name, used)| format!("{name}={used}")).collect();
            writeln!(out, "help used: {}", if used.is_empty() { "none".into() } else { used.join(",") })?;
        }
        (Verdict::OtherRevision, _) => writeln!(out, "other_revision: {}", found.why.as_deref().unwrap_or_default())?,
        _ => writeln!(out, "invalid: {fault}")?,
    }
    if found.verdict == Verdict::Consistent {
        let lacking = match (&args.level, args.seed) {
            (None, None) => "--level and --seed",
            (None, _) => "--level",
            _ => "--seed",
        };
        text::note(&format!("To find it valid, give {lacking} too: a true game of any level or seed is consistent."));
    }
    Ok(if found.verdict == Verdict::Valid { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
