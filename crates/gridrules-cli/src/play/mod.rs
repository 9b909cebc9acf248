//! `gridrules play`.

mod lines;
mod opponent;
mod replay;
mod screen;

use crate::disk::{self, SAVE_SUFFIX};
use crate::levels::Source;
use anyhow::{Context, Result, bail};
use gridrules::{Bot, Game, Hint, Save};
use opponent::Opponent;
use replay::Replay;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules play levels/match3/04-crates.json --seed 7 --save game.save.json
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
    /// Where to save. With this, the game is also saved on leaving [default: a new file in the current folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who plays the other side of a two-player game [default: strong in a terminal, person through a pipe]
    #[arg(long, value_parser = ["person", "random", "casual", "greedy", "strong"])]
    opponent: Option<String>,
    /// Your side against a bot: 1 is the one that opens a normal game [default: the side to move]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=2))]
    side: Option<u8>,
}

fn is_on_screen() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Args {
    fn opponent(&self, game: &Game) -> Result<Option<Opponent>> {
        let Some(turn) = game.view().status.turn else {
            if self.opponent.is_some() || self.side.is_some() {
                bail!("{} is a one-player game; leave --opponent and --side out", game.level().game());
            }
            return Ok(None);
        };
        let name = self.opponent.as_deref().or((is_on_screen() || self.side.is_some()).then_some("strong"));
        let bot = name.filter(|&name| name != "person").map(str::parse).transpose()?;
        Ok(bot.map(|bot| Opponent { bot, side: 3 - self.side.unwrap_or(turn) }))
    }
}

/// A game and where it is saved.
struct Sitting {
    game: Game,
    /// `None` until the first save picks a name.
    file: Option<PathBuf>,
    opponent: Option<Opponent>,
}

impl Sitting {
    fn open(args: &Args) -> Result<Self> {
        let path = match &args.resume {
            Some(Some(path)) => path.clone(),
            Some(None) => newest_save()?,
            None => args.level.clone(),
        };
        let (game, is_resumed) = open_game(&path, args.seed, random_seed())?;
        if (args.resume.is_some() || args.watch) && !is_resumed {
            bail!(
                "{} is a level, not a save; leave {} out",
                path.display(),
                if args.watch { "--watch" } else { "--resume" }
            );
        }
        Ok(Self {
            opponent: args.opponent(&game)?,
            game,
            file: args.save.clone().or(Some(path).filter(|path| is_resumed && path.is_file())),
        })
    }

    /// Goes back to the start of the game. What is played from there is not saved over it.
    fn rewind(&mut self) -> Result<Replay> {
        let (replay, start) = Replay::of(&self.game)?;
        (self.game, self.file) = (start, None);
        Ok(replay)
    }

    fn waits_for_bot(&self) -> bool {
        self.opponent.is_some_and(|opponent| opponent.is_to_move(&self.game))
    }

    /// A hint from the best bot that the game has.
    fn hint(&mut self) -> gridrules::Result<Hint> {
        self.game.hint(if self.game.view().status.turn.is_some() { Bot::Strong } else { Bot::Greedy })
    }

    /// Saves the game, and returns where.
    fn save(&mut self) -> Result<&Path> {
        let file =
            self.file.clone().unwrap_or_else(|| disk::unused_save_name(Path::new("."), self.game.level().game()));
        disk::write_save(&file, &self.game.save())?;
        Ok(self.file.insert(file))
    }
}

/// Deals a level or loads a save, and says whether it was a save.
pub fn open_game(path: &Path, seed: Option<u64>, default_seed: u64) -> Result<(Game, bool)> {
    let source = Source::open(path)?;
    if !source.json(|json| Ok(json.get("record").or(json.get("format")).is_some()))? {
        return Ok((Game::new(&source.level()?, seed.unwrap_or(default_seed))?, false));
    }
    if seed.is_some() {
        bail!("{} is a save, which has its own seed; leave --seed out", path.display());
    }
    Ok((source.json(|save| Game::load(&Save::from_value(&save)?))?, true))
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
    let mut sitting = Sitting::open(args)?;
    let replay = args.watch.then(|| sitting.rewind()).transpose()?;
    let played = match replay {
        _ if is_on_screen() => screen::run(&mut sitting, replay),
        Some(replay) => lines::watch(&mut sitting.game, replay),
        None => lines::run(&mut sitting),
    };
    if let Some(file) = &args.save {
        sitting.file = Some(file.clone());
        sitting.save()?;
    }
    if let Some(file) = sitting.file.as_ref().filter(|file| file.exists()) {
        crate::text::note(&format!("To resume from your last save: gridrules play {}", file.display()));
    }
    played
}
