//! `gridrules simulate`.

use super::outputs::{self, Format, Output};
use super::players::{Players, PlayersFlag};
use super::table::Table;
use super::watch::Watch;
use super::{Terms, bot_parser, count_parser, name, share};
use crate::{levels, output, text};
use anyhow::{Context, Result};
use gridrules::{Bot, Level, Playtest, Summary, simulate};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

/// The overtime of a report, whose curves go on past the move limit.
const REPORT_OVERTIME: u32 = 15;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Level files, .jsonl files with a level a line, folders of them, or names of games
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Who plays; several with commas between
    #[arg(long, default_value = "greedy", value_delimiter = ',', value_parser = bot_parser())]
    bot: Vec<Bot>,
    /// In a two-player game, who plays the second side. Wins are the first side's [default: the same bot]
    #[arg(long, value_parser = bot_parser())]
    opponent: Option<Bot>,
    /// How much luck favours the bot, from -100 to 100; several with commas between
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_parser = read_ease)]
    ease: Vec<i32>,
    /// Games for each level and bot; with --precision, the most [default: 1000]
    #[arg(long, value_parser = count_parser())]
    games: Option<u64>,
    /// Play until the win rate is known to within this, either way: 0.02 or 2%
    #[arg(long, value_parser = share)]
    precision: Option<f64>,
    /// Play a game that ran out of moves on by so many, to see how many it lacked [default: 0, or 15 for a report]
    #[arg(long, value_name = "MOVES")]
    overtime: Option<u32>,
    #[command(flatten)]
    players: PlayersFlag,
    #[command(flatten)]
    terms: Terms,
    /// Print a line of JSON for each level and bot
    #[arg(long)]
    json: bool,
    /// Write a web page with the difficulty curve and each level's figures; or CSV, if FILE ends in .csv
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write the figures as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write games out as saves: a number from 0, or win, loss, best or worst; several with commas between
    #[arg(long, value_name = "GAME", value_delimiter = ',', value_parser = Pick::read)]
    save_game: Vec<Pick>,
    /// The folder for those saves
    #[arg(long, value_name = "FOLDER", default_value = ".", requires = "save_game")]
    save_to: PathBuf,
}

const EXAMPLES: &str = "Examples:
  gridrules simulate levels/match3 --bot casual,greedy --report report.html
  gridrules simulate my-level.json --precision 1% --save-game loss
  gridrules simulate my-level.json --bot casual --ease -100,-50,0,50,100
  gridrules simulate my-level.json --players players.json
  gridrules simulate xiangqi --bot strong --opponent greedy --games 10";

fn read_ease(text: &str) -> Result<i32, &'static str> {
    let ease = text.trim().replace('−', "-").parse().ok();
    ease.filter(|ease| (-100..=100).contains(ease)).ok_or("write a whole number from -100 to 100")
}

#[derive(Clone, Copy)]
enum Pick {
    Number(u64),
    Example(&'static str, fn(&Summary) -> Option<u64>),
}

impl Pick {
    const EXAMPLES: [Self; 4] = [
        Self::Example("win", |summary| summary.examples.win),
        Self::Example("loss", |summary| summary.examples.loss),
        Self::Example("best", |summary| summary.examples.best),
        Self::Example("worst", |summary| summary.examples.worst),
    ];

    fn read(text: &str) -> Result<Self, &'static str> {
        let example = Self::EXAMPLES.into_iter().find(|pick| matches!(pick, Self::Example(name, _) if *name == text));
        example
            .or(text.parse().ok().map(Self::Number))
            .ok_or("write a game's number from 0, or win, loss, best or worst")
    }
}

/// What has come of the levels so far.
#[derive(Default)]
struct Findings {
    summaries: Vec<Summary>,
    problems: Vec<String>,
}

impl Findings {
    fn fail(&mut self, error: &anyhow::Error) {
        text::complain(error);
        self.problems.push(format!("{error:#}"));
    }
}

impl Args {
    /// What each level is played with: every bot at every setting of ease.
    fn variants(&self, playtest: &Playtest) -> Vec<Playtest> {
        let by_bot = self.bot.iter().map(|&bot| playtest.clone().bot(bot));
        if self.ease.is_empty() {
            return by_bot.collect();
        }
        by_bot.flat_map(|playtest| self.ease.iter().map(move |&ease| playtest.clone().ease(ease))).collect()
    }

    fn outputs(&self) -> Vec<Output<'_>> {
        let by_name = |path| if levels::has_extension(path, "csv") { Format::Table } else { Format::Page };
        let report = self.report.as_deref().map(|path| Output { path, format: by_name(path) });
        let table = self.csv.as_deref().map(|path| Output { path, format: Format::Table });
        report.into_iter().chain(table).collect()
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let outputs = args.outputs();
    let inputs: Vec<PathBuf> = args.levels.iter().flat_map(|argument| levels::expand(argument)).flatten().collect();
    outputs::check(&outputs, &inputs)?;
    let players = args.players.read()?;
    let mut levels = Vec::new();
    let mut findings = Findings::default();
    for level in args.levels.iter().flat_map(|argument| levels::all(argument, args.terms.encoding.get())) {
        level.map_or_else(|error| findings.fail(&error), |level| levels.push(level));
    }
    if !args.save_game.is_empty() && !levels.is_empty() {
        output::prepare_folder(&args.save_to)?;
    }
    let has_page = outputs.iter().any(|output| output.format == Format::Page);
    let playtest = args.terms.playtest().overtime(args.overtime.unwrap_or(if has_page { REPORT_OVERTIME } else { 0 }));
    let playtest = args.opponent.into_iter().fold(playtest, Playtest::opponent);
    let playtest = args.games.into_iter().fold(playtest, Playtest::games);
    let playtest = args.precision.into_iter().fold(playtest, Playtest::precision);
    let runs = (levels.len() * args.variants(&playtest).len()) as u64;
    let predictions = (levels.len() * args.ease.len().max(1)) as u64;
    let for_players = players.as_ref().map_or(0, |players| players.model.games_for_a_level() * predictions);
    let for_bots = playtest.next_games(&Default::default()).end.saturating_mul(runs);
    let games = args.precision.is_none().then_some(for_bots.saturating_add(for_players));

    Watch::over(games, |watch| {
        let start = Instant::now();
        let playtest = playtest.progress(watch.progress.clone());
        let printed = play_all(args, &levels, &playtest, players.as_ref(), watch, &mut findings);
        watch.bar.finish_and_clear();
        // The summaries do not count the games of a prediction.
        if players.is_none() {
            say_speed(&findings.summaries, start.elapsed().as_secs_f64());
        }
        if watch.progress.is_stopped() {
            let note = format!("Stopped after {} of {runs} playtests", findings.summaries.len());
            text::note(&note);
            findings.problems.push(note);
        }
        let mut is_success = findings.problems.is_empty();
        // With nothing to report, an earlier report is worth more.
        for output in outputs.iter().filter(|_| !findings.summaries.is_empty()) {
            match output.write(&findings.summaries, &findings.problems) {
                Ok(()) => text::note(&format!("Wrote {}", output.path.display())),
                Err(error) => {
                    text::complain(&error);
                    is_success = false;
                }
            }
        }
        printed.map(|()| if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    })
}

fn play_all(
    args: &Args,
    levels: &[Level],
    playtest: &Playtest,
    players: Option<&Players>,
    watch: &Watch,
    findings: &mut Findings,
) -> Result<()> {
    let mut table = Table::new(levels.iter().map(name), players.is_some());
    for level in levels {
        watch.bar.suspend(|| levels::warn_about(level));
        let first = findings.summaries.len();
        for playtest in args.variants(playtest) {
            let earlier = &findings.summaries[first..];
            let played = simulate(level, &playtest).and_then(|mut summary| {
                players.iter().try_for_each(|players| players.add_to(&mut summary, earlier, level, &playtest))?;
                Ok(summary)
            });
            let summary = match played.with_context(|| name(level)) {
                _ if watch.progress.is_stopped() => return Ok(()),
                Ok(summary) => summary,
                Err(error) => {
                    watch.bar.suspend(|| findings.fail(&error));
                    break;
                }
            };
            watch.bar.suspend(|| players.iter().for_each(|players| players.warn_about(&summary, earlier, level)));
            let line = if args.json { serde_json::to_string(&summary)? } else { table.row(&summary) };
            watch.bar.suspend(|| {
                writeln!(io::stdout(), "{line}")?;
                for &pick in &args.save_game {
                    let saved = save_game(level, &playtest, &summary, pick, &args.save_to).with_context(|| name(level));
                    saved.map_or_else(|error| findings.fail(&error), |note| text::note(&note));
                }
                anyhow::Ok(())
            })?;
            findings.summaries.push(summary);
        }
    }
    Ok(())
}

/// Returns what to tell the user.
fn save_game(level: &Level, playtest: &Playtest, summary: &Summary, pick: Pick, folder: &Path) -> Result<String> {
    let number = match pick {
        Pick::Number(number) => number,
        Pick::Example(name, find) => match find(summary) {
            Some(number) => number,
            None => return Ok(format!("{}: {} has no {name} to save", summary.level, summary.bot)),
        },
    };
    let save = playtest.game(level, number)?.save();
    let words: Vec<_> =
        summary.level.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let short: String = words.join("-").to_lowercase().chars().take(40).collect();
    let ease = summary.ease.map_or(String::new(), |ease| format!("-ease{ease:+}"));
    let stem = format!("{}-{}{ease}-{number}", if short.is_empty() { &summary.game } else { &short }, summary.bot);
    let path = output::create_save(folder, &stem, &output::save_bytes(&save))?;
    Ok(format!("To watch game {number}: gridrules play {} --watch", path.display()))
}

fn say_speed(summaries: &[Summary], seconds: f64) {
    let (games, moves) =
        summaries.iter().fold((0, 0), |(games, moves), own| (games + own.games, moves + own.moves_total));
    if games > 0 {
        let [games, rate, moves] = [games, (moves as f64 / seconds) as u64, moves].map(text::grouped);
        text::note(&format!("{games} games and {moves} moves in {seconds:.2} s: {rate} moves a second"));
    }
}
