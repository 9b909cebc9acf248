//! `gridrules generate`.

use super::listing::Listing;
use super::players::PlayersFlag;
use super::watch::Watch;
use super::{bot_parser, count_parser, curve, share};
use crate::input::EncodingFlag;
use crate::levels::Source;
use crate::text;
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use gridrules::files::{self, Encoding, NewLevels};
use gridrules::limits::MAX_GENERATED_LEVELS;
use gridrules::{Bot, Campaign, GenerateOptions, Playtest, TemplatePart};
use indicatif::ProgressStyle;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// match3, blast, chain or link
    game: String,
    /// The folder for the levels, a file NAME.json for each. No file is replaced
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// How many levels
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u16).range(1..=MAX_GENERATED_LEVELS as i64))]
    count: u16,
    /// The share of games that the bot is to win, or with --players the players: 0.4 or 40%
    #[arg(long, default_value = "0.5", value_parser = share)]
    win_rate: f64,
    /// In place of the count and the rate, a CSV file or a workbook with the columns level and win_rate
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "win_rate", "prefix"])]
    curve: Option<PathBuf>,
    /// What the names start with, before -001 and so on [default: the game]
    #[arg(long, value_name = "TEXT")]
    prefix: Option<String>,
    /// Leave the files that are there, and make only the missing levels
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    design: Design,
    /// Who plays; with --players, only for the medals
    #[arg(long, default_value = "greedy", value_parser = bot_parser())]
    bot: Bot,
    #[command(flatten)]
    players: PlayersFlag,
    /// The number that the designs and the games' seeds are made from
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games that confirm a level's limit, and that check it [default: up to 2400, or 500 with strong]
    #[arg(long, value_parser = count_parser())]
    games: Option<u64>,
    /// In link, the least time that a pair takes; the time limits grow with it
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    think_ms: u64,
    /// Threads; the result does not depend on them [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct Design {
    /// The rows of every board [default: they vary]
    #[arg(long)]
    rows: Option<u32>,
    /// The columns of every board [default: they vary]
    #[arg(long)]
    cols: Option<u32>,
    /// The move limits, or in link the pairs: 25 or 20-30 [default: 15-40]
    #[arg(long, value_name = "RANGE", value_parser = move_range)]
    moves: Option<[u32; 2]>,
    /// The elements, in the order in which they come in, or none [default: those of --include, or else the game's]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    elements: Option<Vec<String>>,
    /// A shared file with your own elements. Each level gets a copy of those that it uses
    #[arg(long, value_name = "FILE")]
    include: Option<PathBuf>,
    /// A level that every level starts from
    #[arg(long, value_name = "LEVEL")]
    template: Option<PathBuf>,
    /// The parts of the template that are held fixed, or none [default: shape,pieces,kinds]
    #[arg(long, value_name = "PARTS", value_delimiter = ',', requires = "template", ignore_case = true)]
    #[arg(value_parser = part_parser())]
    keep: Option<Vec<Part>>,
}

/// `None` for the word `none`.
type Part = Option<TemplatePart>;

const EXAMPLES: &str = "Examples:
  gridrules generate match3 --count 3 --win-rate 0.6 --out new-levels
  gridrules generate blast --curve world-2.csv --bot casual --seed 7 --out world-2
  gridrules generate chain --count 1 --rows 7 --cols 7 --elements jelly,crate --out small
  gridrules generate match3 --count 2 --template my-level.json --keep shape,kinds --out variants

Ctrl-C keeps the finished levels, and the same command with --resume makes the rest.";

fn move_range(text: &str) -> Result<[u32; 2], String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let range = low.trim().parse().ok().zip(high.trim().parse().ok());
    range.map(Into::into).ok_or("write a number or a range, as 25 or as 20-30".into())
}

fn part_parser() -> impl TypedValueParser<Value = Part> {
    let names = PossibleValuesParser::new(["shape", "pieces", "goals", "kinds", "moves", "none"]);
    names.map(|name| serde_json::from_value(name.to_lowercase().into()).ok())
}

impl Design {
    fn apply(&self, options: GenerateOptions, encoding: Encoding) -> Result<GenerateOptions> {
        let options = self.rows.into_iter().fold(options, GenerateOptions::rows);
        let options = self.cols.into_iter().fold(options, GenerateOptions::cols);
        let mut options = self.moves.into_iter().fold(options, GenerateOptions::moves);
        if let Some(names) = &self.elements {
            let is_name = |name: &&String| !name.trim().is_empty() && !name.trim().eq_ignore_ascii_case("none");
            options = options.elements(names.iter().filter(is_name).cloned().collect());
        }
        if let Some(path) = &self.include {
            options = options.include(files::read_shared(path, encoding)?);
        }
        if let Some(path) = &self.template {
            options = options.template(Source::open(path, encoding)?.whole_level()?);
        }
        if let Some(parts) = &self.keep {
            options = options.keep(parts.iter().flatten().copied().collect());
        }
        Ok(options)
    }
}

impl Args {
    fn options(&self) -> Result<GenerateOptions> {
        let mut options = match &self.curve {
            Some(path) => {
                let rows = curve::read(path, self.encoding.get())?.rows;
                let names = rows.iter().map(|row| NewLevels::level_name(&row.level).into()).collect();
                GenerateOptions::new(&self.game, rows.iter().map(|row| row.win_rate).collect()).names(names)
            }
            None => GenerateOptions::new(&self.game, vec![self.win_rate; self.count.into()]),
        };
        if let Some(prefix) = &self.prefix {
            options = options.prefix(prefix);
        }
        self.design.apply(options, self.encoding.get())
    }

    fn playtest(&self) -> Playtest {
        let playtest = Playtest::default().bot(self.bot).seed(self.seed).think_ms(self.think_ms);
        let playtest = self.games.into_iter().fold(playtest, Playtest::games);
        self.threads.map(usize::from).into_iter().fold(playtest, Playtest::threads)
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let players = args.players.read()?;
    let options = players.iter().map(|own| own.model.clone()).fold(args.options()?, GenerateOptions::players);
    let start = Instant::now();
    Watch::over(None, |watch| {
        let campaign = Campaign::plan(&options, &args.playtest().progress(watch.progress.clone()))?;
        let files = NewLevels::new(&args.out, campaign.names(), args.encoding.get())?;
        let missing = files.prepare(args.resume)?;
        watch.bar.set_style(ProgressStyle::with_template("{msg}, {human_pos} games, {elapsed}")?);
        let show_count = |count: usize| watch.bar.set_message(format!("{count} of {} levels", missing.len()));
        show_count(0);
        let listing = Mutex::new(Listing::new(campaign.names(), &missing, args.json));
        let result = campaign.make(&missing, &|level| {
            files.write(level.index, &level.level)?;
            let mut listing = listing.lock().expect("no thread has panicked");
            watch.bar.suspend(|| listing.add(level));
            show_count(listing.made.len());
            Ok(())
        });
        watch.bar.finish_and_clear();
        let mut listing = listing.into_inner().expect("no thread has panicked");
        listing.print_rest();
        let count = listing.made.len();
        let noun = if count == 1 { "level" } else { "levels" };
        let seconds = start.elapsed().as_secs_f64();
        text::note(&format!("Wrote {count} {noun} in {} in {seconds:.1} s.", args.out.display()));
        if watch.progress.is_stopped() {
            text::note("To make the rest, run the same command with --resume.");
            return Ok(ExitCode::FAILURE);
        }
        result.context("not all levels were made")?;
        Ok(if listing.note_faults(players.as_ref().and_then(|own| own.staleness.as_ref())) {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    })
}
