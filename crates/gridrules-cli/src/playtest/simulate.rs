//! `gridrules simulate`.

use super::outputs::{self, Format, Output};
use super::players::{Players, PlayersFlag};
use super::table::{Extras, Table};
use super::watch::Watch;
use super::{Terms, bot_parser, compare, count_parser, curve, name, share};
use crate::levels::{self, Source};
use crate::{output, text};
use anyhow::{Context, Result, ensure};
use gridrules::{Bot, EarlierRun, Level, Playtest, Summary, simulate};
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
    /// Show targets beside the win rates, from a CSV file or a workbook with the columns level and win_rate
    #[arg(long, value_name = "FILE")]
    curve: Option<PathBuf>,
    /// Name the levels that have moved since an earlier run, from what that printed with --json
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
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
  gridrules simulate my-levels --curve curve.csv --compare earlier.jsonl --report report.html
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
    /// What is left of the run to compare with.
    earlier: Option<EarlierRun>,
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
    let inputs = args.levels.iter().flat_map(|argument| levels::expand(argument)).flatten();
    let inputs: Vec<PathBuf> = inputs.chain(args.curve.clone()).chain(args.compare.clone()).collect();
    outputs::check(&outputs, &inputs)?;
    let players = args.players.read()?;
    let mut findings = Findings::default();
    let levels = read_levels(args, &mut findings)?;
    findings.earlier = args.compare.as_deref().map(|path| read_earlier(args, path, &levels)).transpose()?;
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
        if findings.earlier.is_some() {
            compare::say_what_moved(&findings.summaries);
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

/// A level, and its win rate on the curve.
type Aimed = (Level, Option<f64>);

fn read_levels(args: &Args, findings: &mut Findings) -> Result<Vec<Aimed>> {
    let encoding = args.terms.encoding.get();
    let listed: Vec<_> =
        args.levels.iter().flat_map(|argument| levels::list(argument, encoding, Source::level_in)).collect();
    let targets = args.curve.as_deref().map(|path| curve::targets(path, encoding, &listed, name)).transpose()?;
    let mut levels = Vec::new();
    for (place, listed) in listed.into_iter().enumerate() {
        let target = targets.as_ref().and_then(|targets| targets[place]);
        listed.level.map_or_else(|error| findings.fail(&error), |level| levels.push((level, target)));
    }
    Ok(levels)
}

fn read_earlier(args: &Args, path: &Path, levels: &[Aimed]) -> Result<EarlierRun> {
    let earlier = compare::read(path, args.terms.encoding.get())?;
    ensure!(
        levels.is_empty() || levels.iter().any(|(level, _)| args.bot.iter().any(|&bot| earlier.has(&name(level), bot))),
        "{} has none of these levels as this bot played them; give the same levels and --bot",
        path.display()
    );
    Ok(earlier)
}

fn play_all(
    args: &Args,
    levels: &[Aimed],
    playtest: &Playtest,
    players: Option<&Players>,
    watch: &Watch,
    findings: &mut Findings,
) -> Result<()> {
    let extras = Extras { players: players.is_some(), target: args.curve.is_some(), earlier: args.compare.is_some() };
    let mut table = Table::new(levels.iter().map(|(level, _)| name(level)), extras);
    for (level, target) in levels {
        watch.bar.suspend(|| levels::warn_about(level));
        let first = findings.summaries.len();
        for playtest in args.variants(playtest) {
            let earlier = &findings.summaries[first..];
            let played = simulate(level, &playtest).and_then(|mut summary| {
                players.iter().try_for_each(|players| players.add_to(&mut summary, earlier, level, &playtest))?;
                Ok(summary)
            });
            let mut summary = match played.with_context(|| name(level)) {
                _ if watch.progress.is_stopped() => return Ok(()),
                Ok(summary) => summary,
                Err(error) => {
                    watch.bar.suspend(|| findings.fail(&error));
                    break;
                }
            };
            watch.bar.suspend(|| players.iter().for_each(|players| players.warn_about(&summary, earlier, level)));
            summary.target_win_rate = *target;
            findings.earlier.iter_mut().for_each(|earlier| earlier.compare(&mut summary));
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
