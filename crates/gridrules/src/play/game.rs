//! The game that a host holds.

use super::Opponent;
use super::record::{Action, Deed, Entry, standing_moves};
use super::referee::{Hint, Risk, Seat};
use super::stage::Stage;
use super::timeline::Timeline;
use crate::bots::Bot;
use crate::error::{Error, ErrorKind, Result, within};
use crate::games::Level;
use crate::grid::Cell;
use crate::limits::{MAX_BUDGET, MAX_RECORD, MAX_WORK};
use crate::notation::Move;
use crate::rules::{Budget, Event, Help, Outcome, Solution, Thought, Usage, View};
use std::fmt;

/// A game in progress.
///
/// Each call that changes it returns the [`Event`]s to animate. A call that returns an error has changed nothing.
///
/// ```
/// use gridrules::{Game, Level};
///
/// let mut game = Game::new(&Level::named("match3")?, 7)?;
/// let start = game.view();
/// assert_eq!(game.play("0,0-5,5").unwrap_err().reason(), Some("not_neighbours"));
///
/// game.play(&game.moves()[0])?;
/// assert!(game.view().status.score > 0);
/// game.undo()?;
/// assert_eq!(game.view(), start);
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) level: Level,
    pub(super) seed: u64,
    /// The revision of the rules that the record began under.
    pub(super) revision: u32,
    pub(super) opening_help: Vec<Help>,
    pub(super) record: Vec<Entry>,
    /// The room that the record and the opening help take in a save.
    pub(super) lines: usize,
    pub(super) used: Usage,
    pub(super) timeline: Timeline,
    pub(super) opponent: Option<Opponent>,
}

impl Game {
    /// Deals a game. The same level and seed give the same game on every platform.
    ///
    /// # Errors
    /// The level is so tight that no board was found for this seed.
    pub fn new(level: &Level, seed: u64) -> Result<Self> {
        Ok(Self {
            timeline: Timeline::new(Stage::new(level.game(), level.visit(Seat::New { seed })?)),
            level: level.clone(),
            seed,
            revision: level.revision(),
            opening_help: Vec::new(),
            record: Vec::new(),
            lines: 0,
            used: Usage::default(),
            opponent: None,
        })
    }

    /// Deals a game and gives it help that no undo takes back, such as specials chosen before the level.
    ///
    /// # Errors
    /// As [`Self::new`] and [`Self::help`].
    pub fn with_help(level: &Level, seed: u64, help: &[Help]) -> Result<Self> {
        Self::new(level, seed)?.after_help(help)
    }

    pub(super) fn after_help(self, help: &[Help]) -> Result<Self> {
        if help.is_empty() {
            return Ok(self);
        }
        let (mut stage, mut used, mut lines) = (self.timeline.now, self.used, 0);
        for (at, help) in help.iter().enumerate() {
            let mut action = Action::Help(help.clone());
            lines += action.lines();
            if lines > MAX_RECORD || stage.work > MAX_WORK {
                return Err(Error::limit("this is more help than a game can start with; give less"));
            }
            stage.act(&mut action).map_err(|error| error.at(format!("help[{at}]")))?;
            used.add(&help.usage());
        }
        Ok(Self { opening_help: help.to_vec(), used, lines, timeline: Timeline::new(stage), ..self })
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The seed that it was dealt with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The bot that the game is played against, if the host has named one.
    pub fn opponent(&self) -> Option<Opponent> {
        self.opponent
    }

    /// Names the bot that the game is played against, for its saves to keep.
    pub fn set_opponent(&mut self, opponent: Option<Opponent>) {
        self.opponent = opponent;
    }

    /// All that is needed to draw the game.
    pub fn view(&self) -> View {
        self.timeline.now.view()
    }

    /// How the game ended, if it has. This takes constant time.
    pub fn outcome(&self) -> Option<Outcome> {
        self.timeline.now.outcome()
    }

    /// The help that has been used, undos and hints included. An undo gives none of it back.
    pub fn used(&self) -> Usage {
        self.used
    }

    /// The moves that were played and not taken back.
    pub fn history(&self) -> Vec<Move> {
        standing_moves(&self.record)
    }

    /// The legal moves, in the reading order of their cells. An ended game has none.
    pub fn moves(&self) -> Vec<Move> {
        self.moves_where(None)
    }

    /// The legal moves of the piece on one cell.
    pub fn moves_from(&self, cell: Cell) -> Vec<Move> {
        self.moves_where(Some(cell))
    }

    fn moves_where(&self, from: Option<Cell>) -> Vec<Move> {
        if self.outcome().is_some() { Vec::new() } else { self.timeline.now.referee.moves(from) }
    }

    /// Reads a cell as this game's moves write it.
    pub(crate) fn read_cell(&self, text: &str) -> Result<Cell> {
        self.timeline.now.referee.read_cell(text)
    }

    /// Plays a move.
    ///
    /// # Errors
    /// The game is over, or the move is illegal; [`Error::reason`] then says why.
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<Vec<Event>> {
        self.perform(Deed::Act(Action::Play(mv.into())))
    }

    /// Lets time pass. The engine reads no clock, so a host calls this every frame; how it splits the time is all one.
    pub fn tick(&mut self, ms: u64) -> Vec<Event> {
        self.timeline.now.tick(ms)
    }

    /// Gives up.
    ///
    /// # Errors
    /// The game is over.
    pub fn quit(&mut self) -> Result<Vec<Event>> {
        self.perform(Deed::Act(Action::Quit))
    }

    /// Uses a booster, or makes a grant or an edit.
    ///
    /// # Errors
    /// The help does not apply here, or the game is over and this is not a grant that revives it.
    pub fn help(&mut self, help: &Help) -> Result<Vec<Event>> {
        self.perform(Deed::Act(Action::Help(help.clone())))
    }

    /// Takes back the last move, piece of help or quit, and sets the clock back to when it was made.
    ///
    /// # Errors
    /// There is nothing to take back.
    pub fn undo(&mut self) -> Result<Vec<Event>> {
        self.perform(Deed::Undo)
    }

    /// Returns to where the last undo was made.
    ///
    /// # Errors
    /// Nothing was undone, or something else has been done since.
    pub fn redo(&mut self) -> Result<Vec<Event>> {
        self.perform(Deed::Redo)
    }

    /// Whether [`Self::undo`] would succeed.
    pub fn can_undo(&self) -> bool {
        self.timeline.can_undo()
    }

    /// Whether [`Self::redo`] would succeed.
    pub fn can_redo(&self) -> bool {
        self.timeline.can_redo()
    }

    /// The move that a bot would make. The same position and seed give the same hint, and the game's luck is untouched.
    ///
    /// # Errors
    /// The game is over, or has no such bot.
    pub fn hint(&mut self, bot: Bot) -> Result<Hint> {
        let now = &self.timeline.now;
        now.check_running()?;
        let hint = now.referee.suggest(bot, now.view().fingerprint() ^ self.seed)?;
        let hint = hint.ok_or_else(|| Error::new(ErrorKind::GameOver, "there is no move to suggest"))?;
        self.perform(Deed::Hint).map(|_| hint)
    }

    /// What the `strong` bot finds within a budget, among the moves that are not `banned`. `None` if there is no such move.
    ///
    /// Unlike a hint it is not recorded.
    ///
    /// # Errors
    /// This is not a two-player game, or a banned move cannot be read.
    pub fn think(&self, budget: Budget, banned: &[Move]) -> Result<Option<Thought<Move>>> {
        self.timeline.now.referee.think(budget, banned, self.seed)
    }

    /// Counts the positions `depth` plies on, as move generators are compared. Draws by rule do not end a line.
    ///
    /// # Errors
    /// This is not a two-player game, or `depth` is past 16.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.timeline.now.referee.perft(within("depth", depth, 0..=16)?)
    }

    /// The cells of a move, starting with the one that the player picks.
    ///
    /// # Errors
    /// The move cannot be read.
    pub fn cells_of(&self, mv: &Move) -> Result<Vec<Cell>> {
        self.timeline.now.referee.cells_of(mv)
    }

    /// Searches for moves that clear the board from here, with no reshuffle and no regard to the limits.
    ///
    /// In SameGame it also seeks the highest score. The budget counts positions, or in SameGame whole games, so the same
    /// one gives the same answer. `None` is the game's default.
    ///
    /// # Errors
    /// The game has no solver, or the budget is past 20 million.
    pub fn solve(&self, budget: Option<u64>) -> Result<Solution<Move>> {
        within("budget", budget.unwrap_or(0), 0..=MAX_BUDGET)?;
        self.timeline.now.referee.solve(budget)
    }

    /// For each legal move, the share of `playouts` random games after it that run into a deadlock.
    ///
    /// `None` plays 100, or fewer on a large board. The same position gives the same estimate.
    ///
    /// # Errors
    /// The game is over or has no such estimate, or that many playouts would take too long.
    pub fn risks(&self, playouts: Option<u32>) -> Result<Vec<Risk>> {
        within("playouts", playouts.unwrap_or(1), 1..=u32::MAX)?;
        let now = &self.timeline.now;
        now.check_running()?;
        now.referee.risks(playouts, now.view().fingerprint())
    }

    /// Does, counts and records one thing. Playing and replaying both come through here.
    pub(super) fn perform(&mut self, mut deed: Deed) -> Result<Vec<Event>> {
        let lines = self.lines + deed.lines();
        if lines > MAX_RECORD {
            return Err(Error::limit(format!(
                "the game has reached the limit of {MAX_RECORD} moves, hints, undos and help; start a new one"
            )));
        }
        let (at, was_over, none) = (self.timeline.now.elapsed_ms, self.outcome().is_some(), Usage::default());
        let (events, used) = match &mut deed {
            Deed::Act(action) => {
                let events = self.timeline.act(action)?;
                (
                    events,
                    if let Action::Help(help) = action {
                        Usage { revive: was_over.into(), ..help.usage() }
                    } else {
                        none
                    },
                )
            }
            Deed::Undo => (self.timeline.undo()?, Usage { undo: 1, ..none }),
            Deed::Redo => (self.timeline.redo()?, none),
            Deed::Hint => (Vec::new(), Usage { hint: 1, ..none }),
        };
        self.used.add(&used);
        self.record.push(Entry { at, deed });
        self.lines = lines;
        Ok(events)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let view = self.view();
        write!(f, "Game({}, seed {}, {:?})\n{}", view.game, self.seed, view.status, view.board)
    }
}
