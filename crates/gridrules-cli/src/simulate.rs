//! `gridrules simulate`.

use crate::{levels, text};
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use gridrules::{Bot, Level, Playtest, Progress, Summary, simulate};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

#[derive(clap::Args)]
pub struct Args {
    /// Level files, .jsonl files with a level a line, folders of them, or names of games
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Who plays
    #[arg(long, default_value = "greedy", value_parser = bot_parser())]
    bot: Bot,
    /// In a two-player game, who plays the second side. Wins are the first side's [default: the same bot]
    #[arg(long, value_parser = bot_parser())]
    opponent: Option<Bot>,
    /// Games for each level
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(1..1 << 53))]
    games: u64,
    /// The number that the games' seeds are made from
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads; the result does not depend on them [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a game after this many moves, and count it as unfinished
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u64).range(1..1 << 53))]
    max_moves: u64,
    /// The time that each move costs in a timed game
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    think_ms: u64,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

fn bot_parser() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(Bot::ALL.iter().map(|bot| bot.name())).try_map(|name| name.parse::<Bot>())
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut levels, mut failed) = (Vec::new(), false);
    for level in args.levels.iter().flat_map(|argument| levels::all(argument)) {
        match level {
            Ok(level) => levels.push(level),
            Err(error) => {
                text::complain(&error);
                failed = true;
            }
        }
    }
    let progress = Progress::default();
    let playtest = Playtest::default().bot(args.bot).games(args.games).seed(args.seed).progress(progress.clone());
    let playtest = args.threads.map(usize::from).into_iter().fold(playtest, Playtest::threads);
    let playtest =
        args.opponent.into_iter().fold(playtest, Playtest::opponent).max_moves(args.max_moves).think_ms(args.think_ms);

    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let bar = ProgressBar::new(args.games.saturating_mul(levels.len() as u64)).with_style(style);
    let (mut table, start, mut moves) = (Table::new(&levels), Instant::now(), 0);
    for level in &levels {
        let summary = watched(|| simulate(level, &playtest), || bar.set_position(progress.games()));
        match summary.with_context(|| name(level)) {
            Ok(summary) => {
                moves += summary.moves_total;
                let line = if args.json { serde_json::to_string(&summary)? } else { table.row(&summary) };
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            }
            Err(error) => {
                bar.suspend(|| text::complain(&error));
                failed = true;
            }
        }
    }
    bar.finish_and_clear();
    if progress.games() > 0 {
        let (games, seconds) = (text::grouped(progress.games()), start.elapsed().as_secs_f64());
        let rate = text::grouped((moves as f64 / seconds) as u64);
        text::note(&format!(
            "{games} games and {} moves by {} in {seconds:.2} s: {rate} moves a second",
            text::grouped(moves),
            args.bot
        ));
    }
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Runs `work`, and meanwhile `show` ten times a second.
fn watched<T>(work: impl FnOnce() -> T, show: impl Fn() + Send) -> T {
    thread::scope(|scope| {
        // Nothing is sent: the watcher wakes when `_running` is dropped.
        let (_running, stopped) = mpsc::channel::<()>();
        scope.spawn(move || {
            while stopped.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                show();
            }
        });
        work()
    })
}

fn name(level: &Level) -> String {
    level.name().unwrap_or(level.game()).into()
}

/// Rows are printed as their levels finish, so that stopping the command loses none.
struct Table {
    name_width: usize,
    has_head: bool,
}

impl Table {
    const COLUMNS: [(&str, usize); 5] =
        [("games", 7), ("win rate", 8), ("95% interval", 13), ("mean score", 10), ("moves", 6)];

    fn new(levels: &[Level]) -> Self {
        let widths = levels.iter().map(|level| text::inert(&name(level)).width());
        Self { name_width: widths.max().unwrap_or(0).clamp(5, 40), has_head: false }
    }

    fn line(&self, name: &str, figures: [&str; 5], endings: &str) -> String {
        let figures = figures.iter().zip(Self::COLUMNS).map(|(figure, (_, width))| text::pad_left(figure, width));
        format!("{}  {}  {endings}", text::pad_right(name, self.name_width), figures.collect::<Vec<_>>().join("  "))
    }

    fn row(&mut self, summary: &Summary) -> String {
        let share = |count: u64| count as f64 * 100.0 / summary.games as f64;
        let [low, high] = summary.win_rate_ci.map(|rate| rate * 100.0);
        // A level with nothing to win has no win rate.
        let (rate, interval) = match summary.wins + summary.losses {
            0 => ("-".into(), "-".into()),
            _ => (format!("{:.1}%", share(summary.wins)), format!("{low:.1}-{high:.1}%")),
        };
        let mut endings: Vec<_> = summary.reasons.iter().map(|(reason, &count)| (count, reason.to_string())).collect();
        endings.extend((summary.unfinished > 0).then(|| (summary.unfinished, "unfinished".into())));
        endings.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let percent = |count| if share(count) < 1.0 { "<1".into() } else { format!("{:.0}", share(count).floor()) };
        let endings: Vec<_> =
            endings.into_iter().map(|(count, reason)| format!("{reason} {}%", percent(count))).collect();
        let (games, score) = (text::grouped(summary.games), text::grouped(summary.mean_score.round() as u64));
        let moves = format!("{:.1}", summary.moves_total as f64 / summary.games as f64);
        let row =
            self.line(&text::inert(&summary.level), [&games, &rate, &interval, &score, &moves], &endings.join(", "));
        if std::mem::replace(&mut self.has_head, true) {
            return row;
        }
        self.line("level", Self::COLUMNS.map(|(head, _)| head), "ended by") + "\n" + &row
    }
}
