//! `gridrules tune`.

use super::players::PlayersFlag;
use super::rewrite::Rewrite;
use super::table::interval;
use super::watch::Watch;
use super::{Terms, bot_parser, count_parser, name, share};
use crate::levels::{self, Source};
use crate::text;
use anyhow::{Context, Result};
use gridrules::{Bot, Fit, Level, Playtest, Tuning, tune};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level file, or a game's name
    level: PathBuf,
    /// The share of games that the bot is to win, or with --players the players: 0.4 or 40% [default: 0.5]
    #[arg(long, value_parser = share)]
    win_rate: Option<f64>,
    /// Who plays; with --players, only for the medals
    #[arg(long, default_value = "greedy", value_parser = bot_parser())]
    bot: Bot,
    /// Games for each limit near the answer, and for the check [default: 4000, or 1000 with strong]
    #[arg(long, value_parser = count_parser())]
    games: Option<u64>,
    #[command(flatten)]
    players: PlayersFlag,
    #[command(flatten)]
    terms: Terms,
    /// Put the limit and the medals into the level's file, if they meet the target. All else in it stays as it is
    #[arg(long)]
    write: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "Examples:
  gridrules tune my-level.json --win-rate 0.4
  gridrules tune my-level.json --win-rate 60% --bot casual --write
  gridrules tune my-level.json --win-rate 0.4 --players players.json

A level with a time limit and no move limit gets a new time. Any other gets a move limit.
`gridrules seeds` lists a level's easy and hard seeds.";

pub fn run(args: &Args) -> Result<ExitCode> {
    let source = Source::open(&args.level, args.terms.encoding.get())?;
    let level = source.level()?;
    let rewrite = args.write.then(|| Rewrite::prepare(&source)).transpose()?;
    let players = args.players.read()?;
    levels::warn_about(&level);
    Watch::over(None, |watch| {
        let playtest = args.terms.playtest().bot(args.bot).progress(watch.progress.clone());
        let playtest = args.games.into_iter().fold(playtest, Playtest::games);
        let win_rate = args.win_rate.unwrap_or(0.5);
        let tuning = match &players {
            Some(players) => players.model.tune(&level, win_rate, &playtest),
            None => tune(&level, win_rate, &playtest),
        };
        let tuning = tuning.with_context(|| name(&level))?;
        watch.bar.finish_and_clear();
        players.iter().for_each(|players| players.warn_about(&tuning.check, &[], &level));
        let is_met = tuning.verdict == Fit::Reached || tuning.verdict == Fit::NothingToWin && args.win_rate.is_none();
        let printed = if args.json { serde_json::to_string(&tuning)? + "\n" } else { describe(&level, &tuning) };
        write!(io::stdout(), "{printed}")?;
        match (rewrite, is_met) {
            (Some(rewrite), true) => text::note(&rewrite.finish(&level, &tuning)?),
            (Some(_), false) => text::note("The file is not changed, since the target is not met."),
            (None, true) if source.on_disk().is_some() => text::note("To put this into the file, add --write."),
            (None, _) => {}
        }
        Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    })
}

fn describe(level: &Level, tuning: &Tuning) -> String {
    let Tuning { message, moves, time_ms, medals, tried, tried_times, check, .. } = tuning;
    let (before, mut out) = (level.to_value(), format!("{}: {message}\n", text::inert(&name(level))));
    let was = |value: &serde_json::Value| value.as_u64().map_or("none".into(), text::grouped);
    let limit = moves.map(|moves| ("moves", moves.into())).or(time_ms.map(|time_ms| ("time_ms", time_ms)));
    if let Some((key, limit)) = limit {
        let (games, rate, interval) = (text::grouped(check.games), check.win_rate * 100.0, interval(check.win_rate_ci));
        let by_moves = tried.iter().map(|own| (own.moves.to_string(), own.win_rate));
        let by_time = tried_times.iter().map(|own| (format!("{} s", own.time_ms as f64 / 1000.0), own.win_rate));
        let rates: Vec<_> =
            by_moves.chain(by_time).map(|(limit, rate)| format!("{limit}: {:.1}%", rate * 100.0)).collect();
        out += &format!("  {key:<8} {} (was {})\n", text::grouped(limit), was(&before["end"][key]));
        out += &match check.player_win_rate.zip(check.player_win_rate_ci) {
            Some((predicted, range)) => {
                let (predicted, range) = (predicted * 100.0, self::interval(range));
                format!("  players  {predicted:.1}% ({range}), where {} wins {rate:.1}%\n", check.bot)
            }
            None => format!("  check    {rate:.1}% ({interval}) of {games} games on fresh seeds\n"),
        };
        out += &format!("  tried    {}\n", rates.join(", "));
    }
    let (earned, whole, of_what) =
        if limit.is_some() { (&check.win_medals, check.wins, "wins") } else { (&check.medals, check.games, "games") };
    for (medal, &score) in medals {
        let percent = earned.range(medal..).map(|(_, games)| games).sum::<u64>() as f64 * 100.0 / whole.max(1) as f64;
        let (name, score) = (medal.to_string(), text::grouped(score));
        out += &format!(
            "  {name:<8} {score} (was {}), reached by {percent:.0}% of {of_what}\n",
            was(&before["medals"][&name])
        );
    }
    if check.player_win_rate.is_some() {
        return out
            + &format!("The win rates are predictions for players. The medals come from {}'s scores.\n", check.bot);
    }
    out + "A bot's win rate is not a player's; use it to compare levels.\n"
}
