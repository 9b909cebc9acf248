//! `gridrules calibrate`.

use super::outputs::{self, Format, Output};
use super::watch::Watch;
use super::{Terms, calibration};
use crate::{input, levels, output, text};
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use gridrules::files::{self, Attempts};
use gridrules::{Observed, Playtest, calibrate, calibration_games, report};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Level files, .jsonl files with a level a line, or folders of them, as players played them
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// A CSV file or a workbook with the columns level (its name, or its file's), attempts and wins
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// Write the model there, for --players
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a web page on how well it fits
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Games for each level and each of eight bots, now and in every prediction [default: 400]
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "Examples:
  gridrules calibrate levels/match3 --data players.csv --out players.json --report fit.html
  gridrules simulate my-level.json --players players.json";

pub fn run(args: &Args) -> Result<ExitCode> {
    let page = args.report.as_deref().map(|path| Output { path, format: Format::Page });
    check_outputs(args, page.as_slice())?;
    let data = read_data(args)?;
    let playtest = args.games.into_iter().fold(args.terms.playtest(), Playtest::games);
    let games = calibration_games(&playtest).saturating_mul(data.len() as u64);
    Watch::over(Some(games), |watch| {
        let calibration = calibrate(&data, &playtest.progress(watch.progress.clone()))?;
        watch.bar.finish_and_clear();
        calibration.warnings.iter().for_each(|warning| text::note(&format!("warning: {warning}")));
        let printed =
            if args.json { serde_json::to_string(&calibration)? + "\n" } else { calibration::describe(&calibration) };
        // The files are written even if nobody reads on.
        let printed = write!(io::stdout(), "{printed}");
        match &args.out {
            Some(path) => {
                check_model_replaceable(path)?;
                write(path, &calibration.players.to_json())?;
            }
            None => text::note("To keep this model, add --out players.json."),
        }
        if let Some(page) = page {
            page.check_replaceable()?;
            write(page.path, &report::calibration(&calibration))?;
        }
        Ok(printed.map(|()| ExitCode::SUCCESS)?)
    })
}

fn write(path: &Path, contents: &str) -> Result<()> {
    output::replace(path, contents.as_bytes())?;
    text::note(&format!("Wrote {}", path.display()));
    Ok(())
}

fn check_outputs(args: &Args, page: &[Output]) -> Result<()> {
    let data = [args.data.clone()];
    outputs::check(page, &data)?;
    let Some(out) = &args.out else { return Ok(()) };
    outputs::check_is_no_input(out, &data)?;
    let is_named_twice = page.iter().any(|page| output::is_same_file(out, page.path));
    ensure!(!is_named_twice, "--out and --report name the same file, {}; give each its own", out.display());
    check_model_replaceable(out)
}

/// Only an earlier model gives way, so no level can be lost.
fn check_model_replaceable(path: &Path) -> Result<()> {
    let held = output::check_writable(path)?;
    ensure!(
        held.is_empty() || files::is_player_model(&held),
        "{} exists and is not a model of players, so it is left as it is; choose another name, or delete it",
        path.display()
    );
    Ok(())
}

fn read_data(args: &Args) -> Result<Vec<Observed>> {
    let encoding = args.terms.encoding.get();
    let table = input::read_argument(&args.data)?;
    let (levels, names) = levels::all_named(&args.levels, encoding)?;
    let Attempts { counts, notes } =
        Attempts::read_file(&table, encoding, &names).with_context(|| args.data.display().to_string())?;
    notes.iter().for_each(|note| text::note(&format!("{}: {note}", args.data.display())));
    if counts.len() < levels.len() {
        text::note(&format!("The table has {} of the {} levels; the others are left out.", counts.len(), levels.len()));
    }
    let observed =
        |(place, [attempts, wins]): (usize, [u64; 2])| Observed { level: levels[place].clone(), attempts, wins };
    Ok(counts.into_iter().map(observed).collect())
}
