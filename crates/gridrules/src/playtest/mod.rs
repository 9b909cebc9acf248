//! Many games by a bot, on all cores, summed up.

mod summary;

pub use summary::Summary;

use crate::bots::{Bot, Player};
use crate::error::{Error, Result, within};
use crate::games::{Level, Visitor};
use crate::notation::Seed;
use crate::rules::{Help, Position, Rng, Rules, Silent};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use summary::Totals;

const MAX_THREADS: usize = 1024;
/// Moves that a thread plays between two visits to the shared counters, about a millisecond's work.
const BATCH_MOVES: u64 = 4096;

/// How to playtest. By default, `greedy` plays 1,000 games from seed 0 on all cores.
#[derive(Debug, Clone)]
pub struct Playtest {
    bot: Bot,
    opponent: Option<Bot>,
    games: u64,
    seed: u64,
    threads: Option<usize>,
    max_moves: u64,
    think_ms: u64,
    help: Vec<Help>,
    progress: Progress,
}

impl Default for Playtest {
    fn default() -> Self {
        let (help, progress) = (Vec::new(), Progress::default());
        Self {
            bot: Bot::Greedy,
            opponent: None,
            games: 1000,
            seed: 0,
            threads: None,
            max_moves: 100_000,
            think_ms: 1000,
            help,
            progress,
        }
    }
}

impl Playtest {
    /// Who plays.
    pub fn bot(self, bot: Bot) -> Self {
        Self { bot, ..self }
    }

    /// In a two-player game, who plays the second side; by default the same bot. Wins are the first side's.
    pub fn opponent(self, opponent: Bot) -> Self {
        Self { opponent: Some(opponent), ..self }
    }

    /// How many games.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The number that the games' own seeds are made from. Different numbers give unrelated games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads play. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The moves after which a game is stopped and counted as unfinished; 100,000 by default.
    pub fn max_moves(self, max_moves: u64) -> Self {
        Self { max_moves, ..self }
    }

    /// The time that each move costs on the game's clock; a second by default.
    pub fn think_ms(self, think_ms: u64) -> Self {
        Self { think_ms, ..self }
    }

    /// Help that every game starts with.
    pub fn help(self, help: Vec<Help>) -> Self {
        Self { help, ..self }
    }

    /// Lets another thread watch the playtest, or stop it.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// The seed of one game, counted from 0. [`Game::new`](crate::Game::new) deals the same board from it.
    pub fn seed_of(&self, game: u64) -> u64 {
        Rng::mix(Rng::mix(self.seed, 0), game) & Seed::MAX_NUMBER
    }
}

/// A handle on running playtests. Its clones share one count and one stop.
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<(AtomicU64, AtomicBool)>);

impl Progress {
    /// The games that have been played.
    pub fn games(&self) -> u64 {
        self.0.0.load(Relaxed)
    }

    /// Makes [`simulate`] return soon, with a summary of the games that it has finished.
    pub fn stop(&self) {
        self.0.1.store(true, Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.0.1.load(Relaxed)
    }
}

/// Has a bot play a level many times.
///
/// ```
/// use gridrules::{Bot, Level, Playtest, simulate};
///
/// let level = Level::from_json(r#"{"game": "match3", "end": {"moves": 20, "score": 5000}}"#)?;
/// let greedy = simulate(&level, &Playtest::default().games(200))?;
/// let random = simulate(&level, &Playtest::default().games(200).bot(Bot::Random))?;
/// assert!(greedy.wins > random.wins);
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// A number is out of range, the help is refused, or one of the games cannot be dealt.
pub fn simulate(level: &Level, playtest: &Playtest) -> Result<Summary> {
    within("games", playtest.games, 1..=Seed::MAX_NUMBER)?;
    within("max_moves", playtest.max_moves, 1..=Seed::MAX_NUMBER)?;
    within("threads", playtest.threads.unwrap_or(1), 1..=MAX_THREADS)?;
    Ok(level.visit(playtest)?.summary(level, playtest))
}

/// A game that could not start, by its number.
type Failure = (u64, Error);

impl Visitor for &Playtest {
    type Output = Totals;

    fn visit<R: Rules>(self, rules: R) -> Result<Totals> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = (self.threads.unwrap_or_else(cores) as u64).min(self.games);
        let next_game = AtomicU64::new(0);
        if self.opponent.is_some() && !R::CAN_SEARCH {
            return Err(Error::lacking("second player; leave the opponent out"));
        }
        let seat = || Ok([Player::new(self.bot)?, Player::new(self.opponent.unwrap_or(self.bot))?]);
        seat()?;
        let work = || self.work(&rules, seat().map_err(|error| (0, error))?, &next_game);
        let shares: Vec<_> = thread::scope(|scope| {
            // Where a thread cannot be had, the others take its share.
            let workers: Vec<_> =
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain([own])
                .collect()
        });
        // Games are handed out in order, so the first failure is the same for any number of threads.
        if let Some((game, error)) = shares.iter().filter_map(|share| share.as_ref().err()).min_by_key(|(game, _)| game)
        {
            return Err(error.clone().at(format!("the game with seed {}", self.seed_of(*game))));
        }
        Ok(shares.into_iter().flatten().fold(Totals::default(), Totals::merge))
    }
}

impl Playtest {
    fn work<R: Rules>(&self, rules: &R, mut players: [Player<R>; 2], next_game: &AtomicU64) -> Result<Totals, Failure> {
        let (mut totals, mut batch) = (Totals::default(), 1);
        loop {
            let first = next_game.fetch_add(batch, Relaxed);
            if first >= self.games || self.progress.is_stopped() {
                return Ok(totals);
            }
            let (games_before, moves_before) = (totals.games(), totals.moves);
            let played = self.play_games(rules, first..self.games.min(first + batch), &mut players, &mut totals);
            played.inspect_err(|_| next_game.store(self.games, Relaxed))?;
            self.progress.0.0.fetch_add(totals.games() - games_before, Relaxed);
            // Near the end, batches shrink again, so that no thread is left working alone.
            let wanted = if totals.moves - moves_before < BATCH_MOVES { batch * 2 } else { batch };
            batch = wanted.min((self.games - first) / 64).clamp(1, BATCH_MOVES);
        }
    }

    fn play_games<R: Rules>(
        &self,
        rules: &R,
        games: Range<u64>,
        players: &mut [Player<R>; 2],
        totals: &mut Totals,
    ) -> Result<(), Failure> {
        for game in games {
            let (seed, mut moves, mut notes) = (self.seed_of(game), 0, Silent::default());
            let mut position = Position::start(rules, seed).map_err(|error| (game, error))?;
            for help in &self.help {
                position.help(rules, help, &mut notes).map_err(|error| (game, error))?;
            }
            // Game seeds stay below 2^53, so the bot's never is one of them.
            let mut bot_rng = Rng::new(!seed);
            if self.bot == Bot::Random && position.outcome(rules).is_none() {
                moves = rules.rush(&mut position.state, &mut position.rng, &mut bot_rng, self.max_moves);
            }
            while position.outcome(rules).is_none() && moves < self.max_moves {
                if self.progress.is_stopped() {
                    return Ok(());
                }
                position.advance(rules, self.think_ms, &mut notes);
                if position.outcome(rules).is_some() {
                    break;
                }
                let Some(mv) = players[rules.turn(&position.state)].choose(rules, &position, &mut bot_rng) else {
                    break;
                };
                position.apply(rules, mv, &mut notes);
                moves += 1;
            }
            let played = Totals::of_game(moves, &notes, position.outcome(rules), rules.status(&position.state).score);
            *totals = std::mem::take(totals).merge(played);
        }
        Ok(())
    }
}
