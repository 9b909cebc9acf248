//! `gridrules tune`.

use super::outputs::{self, Format, Output};
use super::players::{Players, PlayersFlag};
use super::proposals::{self, Proposals};
use super::rewrite::Rewrite;
use super::watch::Watch;
use super::{Terms, bot_parser, count_parser, curve, name, share};
use crate::levels::{self, Listed, Origin, Source};
use crate::text;
use anyhow::{Context, Result, ensure};
use gridrules::{Bot, Fit, Level, Playtest, TuneOptions, Tuning, files, report, tune_with};
use serde_json::Value;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Level files, .jsonl files with a level a line, folders of them, or a game's name
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The share of games that the bot is to win, or with --players the players: 0.4 or 40% [default for one level: 0.5]
    #[arg(long, value_parser = share)]
    win_rate: Option<f64>,
    /// A CSV file or a workbook with the columns level (its name, or its file's) and win_rate
    #[arg(long, value_name = "FILE", conflicts_with = "win_rate")]
    curve: Option<PathBuf>,
    /// Change goals, layers, kinds or weights where no sensible limit will do [default with a curve or several levels]
    #[arg(long)]
    adjust: bool,
    /// Change only the limit and the medals, however far the limit must go [default for one level]
    #[arg(long, conflicts_with_all = ["adjust", "move_range"])]
    limit_only: bool,
    /// The move limits that are sensible; implies --adjust [default: 15-40, or wider where a level's own is]
    #[arg(long, value_name = "LOW-HIGH", value_parser = read_range)]
    move_range: Option<RangeInclusive<u32>>,
    /// Who plays; with --players, only for the medals
    #[arg(long, default_value = "greedy", value_parser = bot_parser())]
    bot: Bot,
    /// Games for the check, and the most for anything that is tried [default: 4000, or 1000 with strong]
    #[arg(long, value_parser = count_parser())]
    games: Option<u64>,
    #[command(flatten)]
    players: PlayersFlag,
    #[command(flatten)]
    terms: Terms,
    /// Put the changes into each level's file, if they meet the target. All else in it stays as it is
    #[arg(long)]
    write: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Write a web page with the target curve, the tuned one, and each level's changes
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

const EXAMPLES: &str = "Examples:
  gridrules tune my-level.json --win-rate 0.4
  gridrules tune my-level.json --win-rate 60% --bot casual --adjust --write
  gridrules tune my-level.json --win-rate 0.4 --players players.json
  gridrules tune my-levels --curve curve.csv --report tuned.html --write

A level with a time limit and no move limit gets a new time. Any other gets a move limit.
`gridrules seeds` lists a level's easy and hard seeds.";

fn read_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = text.split_once("..").or(text.split_once(['-', '–', ','])).unwrap_or((text, text));
    let range = ends.0.trim().parse().ok().zip(ends.1.trim().parse().ok()).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty() && *range.start() > 0).ok_or("write the lowest and the highest, as 15-40")
}

/// A level, and its JSON with what it includes.
struct Written {
    level: Level,
    json: Value,
}

impl Written {
    fn read(source: &Source, text: &str, name: Option<&str>) -> gridrules::Result<Self> {
        Ok(Self { level: source.level_in(text, name)?, json: files::read_json(&source.whole_json_in(text, name)?)? })
    }
}

/// A level to tune.
struct Task {
    written: Written,
    file: Option<String>,
    origin: Option<Origin>,
    win_rate: f64,
}

/// What has come of the levels so far.
#[derive(Default)]
struct Findings {
    tunings: Vec<Tuning>,
    problems: Vec<String>,
    met: usize,
    written: usize,
}

impl Findings {
    fn fail(&mut self, error: &anyhow::Error) {
        text::complain(error);
        self.problems.push(format!("{error:#}"));
    }
}

struct Run<'a> {
    args: &'a Args,
    /// One level that was named by itself is described in full, and keeps all but its limit unless that is asked for.
    is_single: bool,
    players: Option<Players>,
    rewrite: Option<Rewrite>,
    findings: Findings,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let encoding = args.terms.encoding.get();
    let page = args.report.as_deref().map(|path| Output { path, format: Format::Page });
    let inputs = args.levels.iter().flat_map(|argument| levels::expand(argument)).flatten();
    outputs::check(page.as_slice(), &inputs.chain(args.curve.clone()).collect::<Vec<_>>())?;
    let listed: Vec<_> =
        args.levels.iter().flat_map(|argument| levels::list(argument, encoding, Written::read)).collect();
    let is_single = listed.len() == 1 && args.curve.is_none() && !args.levels[0].is_dir();

    let mut findings = Findings::default();
    let tasks = tasks(args, listed, is_single, &mut findings)?;
    let origins = tasks.iter().map(|task| task.origin.as_ref());
    let rewrite = args.write.then(|| Rewrite::prepare(origins, encoding)).transpose()?;
    let mut run = Run { args, is_single, players: args.players.read()?, rewrite, findings };
    Watch::over(None, |watch| {
        let printed = run.tune_all(&tasks, watch);
        watch.bar.finish_and_clear();
        if watch.progress.is_stopped() {
            let note = format!("Stopped after {} of {} levels", run.findings.tunings.len(), tasks.len());
            text::note(&note);
            run.findings.problems.push(note);
        }
        run.sum_up(&tasks);
        let Findings { tunings, problems, met, .. } = &run.findings;
        if let Some(page) = page.filter(|_| !tunings.is_empty()) {
            page.write_text(&report::tunings(tunings, problems))?;
            text::note(&format!("Wrote {}", page.path.display()));
        }
        printed.map(|()| if *met == tasks.len() && problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    })
}

fn tasks(args: &Args, listed: Vec<Listed<Written>>, is_single: bool, findings: &mut Findings) -> Result<Vec<Task>> {
    let targets = match &args.curve {
        Some(path) => curve::targets(path, args.terms.encoding.get(), &listed, |written| name(&written.level))?,
        None => {
            ensure!(is_single || args.win_rate.is_some(), "several levels need a target; give --curve or --win-rate");
            vec![args.win_rate.or(Some(0.5)); listed.len()]
        }
    };
    let mut tasks = Vec::new();
    for (Listed { level, file, origin }, target) in listed.into_iter().zip(targets) {
        match (level, target) {
            (Ok(written), Some(win_rate)) => tasks.push(Task { written, file, origin, win_rate }),
            (Ok(_), None) => {}
            (Err(error), _) => findings.fail(&error),
        }
    }
    Ok(tasks)
}

impl Run<'_> {
    fn options(&self) -> TuneOptions {
        let args = self.args;
        let adjust = args.adjust || args.move_range.is_some() || !self.is_single && !args.limit_only;
        let options = args.move_range.clone().into_iter().fold(TuneOptions::default(), TuneOptions::move_range);
        self.players.iter().fold(options.adjust(adjust), |options, players| options.players(players.model.clone()))
    }

    fn tune_all(&mut self, tasks: &[Task], watch: &Watch) -> Result<()> {
        let playtest = self.args.terms.playtest().bot(self.args.bot).progress(watch.progress.clone());
        let playtest = self.args.games.into_iter().fold(playtest, Playtest::games);
        let options = self.options();
        let mut table = Proposals::new(tasks.iter().map(|task| name(&task.written.level)));
        for (number, task) in (1..).zip(tasks) {
            let Written { level, json } = &task.written;
            if !self.is_single {
                watch.bar.set_message(format!("level {number} of {}, ", tasks.len()));
            }
            watch.bar.suspend(|| levels::warn_about(level));
            match tune_with(json, task.win_rate, &playtest, &options).with_context(|| name(level)) {
                Ok(tuning) => watch.bar.suspend(|| self.take(task, tuning, &mut table))?,
                Err(_) if watch.progress.is_stopped() => break,
                Err(error) => watch.bar.suspend(|| self.findings.fail(&error)),
            }
        }
        Ok(())
    }

    /// Prints and writes each level as it finishes, so that stopping the command loses none.
    fn take(&mut self, task: &Task, tuning: Tuning, table: &mut Proposals) -> Result<()> {
        let level = &task.written.level;
        let whole = Level::from_value(&task.written.json)?;
        self.players.iter().for_each(|players| players.warn_about(&tuning.check, &[], &whole));
        let printed = if self.args.json {
            let mut line = serde_json::to_value(&tuning)?;
            line["level"] = name(level).into();
            line["file"] = task.file.clone().into();
            format!("{line}\n")
        } else if self.is_single {
            proposals::describe(level, &tuning)
        } else {
            table.row(level, &tuning)
        };
        write!(io::stdout(), "{printed}")?;
        let has_target = self.args.win_rate.is_some() || self.args.curve.is_some();
        if tuning.verdict == Fit::Reached || tuning.verdict == Fit::NothingToWin && !has_target {
            self.findings.met += 1;
            match self.rewrite.as_mut().map(|rewrite| rewrite.write(task.origin.as_ref(), &tuning)) {
                Some(Ok(is_written)) => self.findings.written += usize::from(is_written),
                Some(Err(error)) => self.findings.fail(&error),
                None => {}
            }
        }
        self.findings.tunings.push(tuning);
        Ok(())
    }

    fn sum_up(&self, tasks: &[Task]) {
        let Findings { tunings, problems, met, written } = &self.findings;
        let Some(first) = tasks.first().filter(|_| !tunings.is_empty()) else { return };
        let may_write = *met > 0 && first.origin.is_some();
        if !self.is_single {
            text::note(&format!("{met} of {} levels are within 5 points of their targets.", tunings.len()));
            if self.args.write {
                text::note(&format!("Wrote the changes of {written}; the others are left as they are."));
            } else if may_write {
                text::note("To put their changes into the files, add --write.");
            }
            return;
        }
        match &first.origin {
            Some(origin) if *written > 0 => text::note(&format!("Wrote {}", origin.path.display())),
            _ if self.args.write && *met == 0 => text::note("The file is not changed, since the target is not met."),
            _ if self.args.write && problems.is_empty() => text::note("The file has these figures already."),
            _ if !self.args.write && may_write => text::note("To put this into the file, add --write."),
            _ => {}
        }
    }
}
