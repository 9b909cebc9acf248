//! `gridrules play`.

mod lines;
mod opponent;
mod screen;

use crate::disk;
use crate::levels::Source;
use anyhow::{Context, Result, bail};
use gridrules::{Bot, Game, Hint, Save};
use opponent::Opponent;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const SAVE_SUFFIX: &str = ".save.json";

#[derive(clap::Args)]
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
    /// Where to save. With this, the game is also saved on leaving [default: a new file in the current folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who plays the other side of a two-player game [default: strong in a terminal, person through a pipe]
    #[arg(long, value_parser = ["person", "random", "greedy", "strong"])]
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
        if args.resume.is_some() && !is_resumed {
            bail!("{} is a level, not a save; leave --resume out", path.display());
        }
        Ok(Self {
            opponent: args.opponent(&game)?,
            game,
            file: args.save.clone().or(Some(path).filter(|path| is_resumed && path.is_file())),
        })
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
        let file = self.file.clone().unwrap_or_else(|| unused_name(self.game.level().game()));
        disk::write_atomically(&file, &(self.game.save().to_json() + "\n"))?;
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

/// A name that overwrites no earlier game.
fn unused_name(game: &str) -> PathBuf {
    let name = |number| {
        PathBuf::from(if number == 1 {
            format!("{game}{SAVE_SUFFIX}")
        } else {
            format!("{game}-{number}{SAVE_SUFFIX}")
        })
    };
    (1..u32::MAX).map(name).find(|name| !name.exists()).unwrap_or_else(|| name(u32::MAX))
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
    let played = if is_on_screen() { screen::run(&mut sitting) } else { lines::run(&mut sitting) };
    if let Some(file) = &args.save {
        sitting.file = Some(file.clone());
        sitting.save()?;
    }
    if let Some(file) = sitting.file.as_ref().filter(|file| file.exists()) {
        crate::text::note(&format!("To resume from your last save: gridrules play {}", file.display()));
    }
    played
}
