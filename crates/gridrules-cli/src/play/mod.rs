//! `gridrules play`.

mod lines;
mod opponent;
mod replay;
mod save_files;
mod screen;
mod signals;
mod sitting;

use crate::input::EncodingFlag;
use crate::levels::Source;
use crate::output::SAVE_SUFFIX;
use crate::text;
use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use gridrules::{Bot, Game, Opponent};
use replay::Replay;
use save_files::SaveFiles;
use signals::StopSignal;
use sitting::Sitting;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules play levels/match3/04-crates.json --seed 7 --save crates.save.json
  gridrules play xiangqi --side 2
  gridrules play game.save.json --watch";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level file, a game's name, or a save to resume
    #[arg(default_value = "match3")]
    level: PathBuf,
    /// The seed of the deal [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Resume this save, or the newest *.save.json in the current folder
    #[arg(long, value_name = "SAVE", num_args = 0..=1, conflicts_with_all = ["level", "seed"])]
    resume: Option<Option<PathBuf>>,
    /// Show the moves of a save from its start
    #[arg(long, conflicts_with = "save")]
    watch: bool,
    /// Where to save, also on leaving: a new file, or the save that is resumed [default: that save, or a new file here]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who plays the other side of a two-player game [default: the save's; strong in a terminal; person through a pipe]
    #[arg(long, value_parser = opponent_parser())]
    opponent: Option<String>,
    /// Your side against a bot: 1 is the one that opens a normal game [default: the save's, or the side to move]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=2))]
    side: Option<u8>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

fn opponent_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(["person"].into_iter().chain(Bot::EVERY.iter().map(|bot| bot.name())))
}

fn is_on_screen() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Args {
    /// What the flags say, or else what the save says, or else the default.
    fn opponent(&self, game: &Game, is_resumed: bool) -> Result<Option<Opponent>> {
        let Some(turn) = game.view().status.turn else {
            if self.opponent.is_some() || self.side.is_some() {
                bail!("{} is a one-player game; leave --opponent and --side out", game.level().game());
            }
            return Ok(None);
        };
        let saved = game.opponent();
        let wants_bot = self.side.is_some() || is_on_screen() && !is_resumed;
        let bot = match self.opponent.as_deref() {
            Some("person") => None,
            Some(name) => Some(name.parse()?),
            None => saved.map(|saved| saved.bot).or(wants_bot.then_some(Bot::Strong)),
        };
        let side = self.side.map(|own| 3 - own).or(saved.map(|saved| saved.side)).unwrap_or(3 - turn);
        Ok(bot.map(|bot| Opponent::new(bot, side)))
    }

    fn open(&self) -> Result<Sitting> {
        let path = match &self.resume {
            Some(Some(path)) => path.clone(),
            Some(None) => newest_save()?,
            None => self.level.clone(),
        };
        let source = Source::open(&path, self.encoding.get())?;
        let saved = source.saved_game(self.seed)?;
        let is_resumed = saved.is_some();
        let game = match saved {
            Some(game) => game,
            None if self.watch => bail!("{} is a level, not a save; leave --watch out", path.display()),
            None if self.resume.is_some() => bail!("{} is a level, not a save; leave --resume out", path.display()),
            None => Game::new(&source.level()?, self.seed.unwrap_or_else(random_seed))?,
        };
        let mut files = match source.on_disk().filter(|_| is_resumed) {
            Some(file) => SaveFiles::resumed_from(file)?,
            None => SaveFiles::none(),
        };
        if let Some(path) = &self.save {
            files.choose(path)?;
        }
        let opponent = self.opponent(&game, is_resumed)?;
        let mut sitting = Sitting::new(game, files);
        sitting.game.set_opponent(opponent);
        Ok(sitting)
    }
}

/// Short enough to read out and type.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

fn newest_save() -> Result<PathBuf> {
    let saves = fs::read_dir(".")?.flatten().filter(|entry| entry.file_name().to_string_lossy().ends_with(SAVE_SUFFIX));
    let newest = saves.max_by_key(|entry| entry.metadata().and_then(|about| about.modified()).ok());
    newest
        .map(|entry| entry.file_name().into())
        .context("there is no *.save.json in this folder; name the save after --resume")
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut sitting = args.open()?;
    let replay = args.watch.then(|| sitting.rewind());
    // A terminal that has closed is no longer known for one, so this is asked first.
    let is_typed = io::stdin().is_terminal();
    let is_on_screen = is_on_screen();
    let replay = match replay {
        Some(replay) if !is_on_screen => return lines::watch(&mut sitting.game, replay),
        replay => replay,
    };
    let stop = StopSignal::register()?;
    let played = if is_on_screen { screen::run(&mut sitting, replay, &stop) } else { lines::run(&mut sitting, &stop) };

    // A script that ran to its end still has its moves, and asks for a file if it wants one.
    let is_worth_a_file = is_typed || stop.received().is_some();
    if sitting.is_ahead_of_its_file() || sitting.is_unsaved() && is_worth_a_file {
        sitting.save()?.in_its_own_file()?;
    }
    if let Some(file) = sitting.files.last_written() {
        text::note(&format!("The game is saved. To resume it: gridrules play {}", file.display()));
    }
    played
}
