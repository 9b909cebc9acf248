//! `gridrules seeds`.

use super::table::interval;
use super::watch::Watch;
use super::{Terms, bot_parser, count_parser, name};
use crate::levels::{self, Source};
use crate::text;
use anyhow::{Context, Result};
use gridrules::{Bot, SeedRanking, rank_seeds};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridrules seeds my-level.json --count 10")]
pub struct Args {
    /// A level file, or a game's name
    level: PathBuf,
    /// How many easy seeds to list, and how many hard ones
    #[arg(long, default_value_t = 5)]
    count: usize,
    /// How many seeds to choose from
    #[arg(long, default_value_t = 500, value_parser = count_parser())]
    among: u64,
    /// Who plays each seed many times
    #[arg(long, default_value = "casual", value_parser = bot_parser())]
    bot: Bot,
    #[command(flatten)]
    terms: Terms,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let level = Source::open(&args.level, args.terms.encoding.get())?.level()?;
    levels::warn_about(&level);
    Watch::over(None, |watch| {
        let playtest = args.terms.playtest().bot(args.bot).games(args.among).progress(watch.progress.clone());
        let ranking = rank_seeds(&level, args.count, &playtest).with_context(|| name(&level))?;
        watch.bar.finish_and_clear();
        write!(
            io::stdout(),
            "{}",
            if args.json { serde_json::to_string(&ranking)? + "\n" } else { describe(&ranking) }
        )?;
        Ok(ExitCode::SUCCESS)
    })
}

fn describe(ranking: &SeedRanking) -> String {
    let line = |[ease, seed, rate, interval, score]: [&str; 5]| {
        format!("{ease:<4}  {seed:>16}  {rate:>8}  {interval:>12}  {score:>10}\n")
    };
    let row = |ease, seed: &str, rate: f64, interval: &str, score: f64| {
        line([ease, seed, &format!("{:.0}%", rate * 100.0), interval, &text::grouped(score.round() as u64)])
    };
    let mut out = line(["", "seed", "win rate", "95% interval", "mean score"]);
    for (ease, seeds) in [("easy", &ranking.easy), ("hard", &ranking.hard)] {
        out.extend(
            seeds
                .iter()
                .map(|own| row(ease, &own.seed.to_string(), own.win_rate, &interval(own.win_rate_ci), own.mean_score)),
        );
    }
    out + &row("all", "", ranking.win_rate, "", ranking.mean_score)
}
