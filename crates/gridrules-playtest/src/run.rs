//! Running a playtest: whole, in parts, or one game of it to keep.

use super::interval::next_look;
use super::{Playtest, Summary, Totals};
use gridrules_core::error::{Error, Result, within};
use gridrules_core::notation::Seed;
use gridrules_core::rules::{Help, View};
use gridrules_levels::Game;
use gridrules_levels::Level;
use gridrules_play::rollout::{Job, RunConfig};
use std::ops::Range;

const MAX_THREADS: usize = 1024;
const USUAL_GAMES: u64 = 1000;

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
    let (prepared, mut totals) = (PreparedPlaytest::new(level, playtest)?, Totals::default());
    while let games = playtest.next_games(&totals)
        && !games.is_empty()
        && !playtest.0.progress.is_stopped()
    {
        totals.merge(&prepared.play(games, None)?);
    }
    Ok(prepared.summary(&totals))
}

/// A level and a playtest that have been checked against each other.
pub(super) struct PreparedPlaytest<'a> {
    pub level: &'a Level,
    pub config: RunConfig<'a>,
    /// How the first game starts.
    pub opening: View,
}

impl<'a> PreparedPlaytest<'a> {
    pub fn new(level: &'a Level, playtest: &'a Playtest) -> Result<Self> {
        within("games", playtest.0.games.unwrap_or(1), 1..=Seed::MAX_NUMBER)?;
        within("max_moves", playtest.0.max_moves, 1..=Seed::MAX_NUMBER)?;
        within("threads", playtest.0.threads.unwrap_or(1), 1..=MAX_THREADS)?;
        if playtest.0.precision.is_some_and(|precision| !(0.0001..=0.5).contains(&precision)) {
            return Err(Error::params("precision must be from 0.0001 to 0.5; write 0.02 for 2 points either way"));
        }
        within("ease", playtest.0.ease.unwrap_or(0), -100..=100)?;
        let sets_ease = |help: &Help| matches!(help, Help::Grant(grant) if grant.ease.is_some());
        if playtest.0.ease.is_some() && playtest.0.help.iter().any(sets_ease) {
            return Err(Error::params("ease is set twice, also by a grant in help; keep one"));
        }
        let seed = playtest.seed_of(0);
        let first = Game::with_help(level, seed, &playtest.0.opening_help());
        let opening = first.map_err(|error| error.at(format!("the game with seed {seed}")))?.view();
        let winning_score = level.limits().and_then(|limits| limits.end.score);
        let size = [opening.board.rows(), opening.board.cols()];
        Ok(Self { level, config: RunConfig { playtest: &playtest.0, winning_score, size, deal: None }, opening })
    }

    pub fn play(&self, games: Range<u64>, deal: Option<u64>) -> Result<Totals> {
        self.level.rules()?.playtest(Job { config: RunConfig { deal, ..self.config }, games })
    }

    pub fn can_be_won(&self) -> bool {
        let has_own_win = self.level.rules().is_ok_and(|rules| rules.has_own_win());
        let has_goal = !self.opening.goals.is_empty() || self.config.winning_score.is_some();
        self.opening.status.turn.is_some() || has_goal || has_own_win
    }
}

/// [`simulate`] in steps, for a playtest that is spread over processes or machines.
///
/// ```
/// use gridrules::{Level, Playtest, simulate};
///
/// let (level, playtest) = (Level::named("2048")?, Playtest::default().games(20));
/// let mut totals = playtest.play(&level, 5..20)?;
/// totals.merge(&playtest.play(&level, 0..5)?);
/// assert_eq!(playtest.summary(&level, &totals)?, simulate(&level, &playtest)?);
/// # Ok::<(), gridrules::Error>(())
/// ```
impl Playtest {
    /// The games to play after those that `so_far` counts, by their numbers. It is empty when the playtest is complete.
    pub fn next_games(&self, so_far: &Totals) -> Range<u64> {
        let end = match self.0.precision {
            Some(precision) => next_look(so_far.wins(), so_far.games, precision).min(self.0.games.unwrap_or(u64::MAX)),
            None => self.0.games.unwrap_or(USUAL_GAMES),
        };
        so_far.games..end.max(so_far.games)
    }

    /// Plays some of the games.
    ///
    /// # Errors
    /// As [`simulate`].
    pub fn play(&self, level: &Level, games: Range<u64>) -> Result<Totals> {
        within("the end of the games", games.end, games.start..=Seed::MAX_NUMBER)?;
        PreparedPlaytest::new(level, self)?.play(games, None)
    }

    /// Sums up the games that were played.
    ///
    /// # Errors
    /// As [`simulate`].
    pub fn summary(&self, level: &Level, totals: &Totals) -> Result<Summary> {
        Ok(PreparedPlaytest::new(level, self)?.summary(totals))
    }

    /// Plays one of the games again, by its number from 0, so that it can be saved and watched. It has no overtime.
    ///
    /// # Errors
    /// As [`simulate`].
    pub fn game(&self, level: &Level, number: u64) -> Result<Game> {
        let playtest = self.clone().overtime(0);
        let record = level.rules()?.record(PreparedPlaytest::new(level, &playtest)?.config, number)?;
        let mut game = Game::with_help(level, self.seed_of(number), &self.0.opening_help())?;
        for (ms, mv) in record.moves {
            game.tick(ms);
            game.play(mv)?;
        }
        game.tick(record.rest_ms);
        Ok(game)
    }
}
