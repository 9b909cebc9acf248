//! The game that a host holds.

use crate::{Level, Opponent};
use gridrules_core::error::{Result, within};
use gridrules_core::grid::Cell;
use gridrules_core::notation::Move;
use gridrules_core::rules::{Budget, Event, Help, Outcome, Solution, Thought, Usage, View};
use gridrules_core::work::Work;
use gridrules_play::bots::Bot;
use gridrules_play::record::{Action, Command};
use gridrules_play::{Deal, Detail, Hint, Preview, Risk, Search, Session};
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
    pub(crate) level: Level,
    /// The revision of the rules that the record is true under.
    pub(crate) revision: u32,
    pub(crate) session: Session,
    pub(crate) opponent: Option<Opponent>,
    pub(crate) trusted_snapshot: bool,
}

impl Game {
    /// Deals a game. The same level and seed give the same game on every platform.
    ///
    /// # Errors
    /// The level is so tight that no board was found for this seed, or the deal is past the limit on work.
    pub fn new(level: &Level, seed: u64) -> Result<Self> {
        Self::with_help(level, seed, &[])
    }

    /// Deals a game and gives it help that no undo takes back, such as specials chosen before the level.
    ///
    /// # Errors
    /// As [`Self::new`] and [`Self::help`].
    pub fn with_help(level: &Level, seed: u64, help: &[Help]) -> Result<Self> {
        let mut game = Self::start(level, seed, help, Detail::Events, Work::REPLAY)?;
        game.session.hand_to_host();
        Ok(game)
    }

    pub(crate) fn start(level: &Level, seed: u64, help: &[Help], detail: Detail, work: Work) -> Result<Self> {
        let deal = |seed, work: &mut Work| level.rules()?.deal(seed, work);
        let session = Session::start(Deal { game: level.game(), seed, help }, &deal, detail, work)?;
        Ok(Self { level: level.clone(), revision: level.revision(), session, opponent: None, trusted_snapshot: false })
    }

    /// Whether [`Self::load`] took the position from the save's snapshot, which nothing can check.
    pub fn trusted_snapshot(&self) -> bool {
        self.trusted_snapshot
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The seed that it was dealt with.
    pub fn seed(&self) -> u64 {
        self.session.seed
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
        self.session.view()
    }

    /// How the game ended, if it has. This takes constant time.
    pub fn outcome(&self) -> Option<Outcome> {
        self.session.outcome()
    }

    /// The help that has been used, undos and hints included. An undo gives none of it back.
    pub fn used(&self) -> Usage {
        self.session.used
    }

    /// The moves that were played and not taken back.
    pub fn history(&self) -> Vec<Move> {
        self.session.history()
    }

    /// For the command's replays, and for tests.
    #[doc(hidden)]
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The legal moves, in the reading order of their cells. An ended game has none.
    ///
    /// A huge and open board of link can have more than a list may hold. Then these are some of them.
    pub fn moves(&self) -> Vec<Move> {
        self.session.moves(None).0
    }

    /// The legal moves of the piece on one cell.
    pub fn moves_from(&self, cell: Cell) -> Vec<Move> {
        self.session.moves(Some(cell)).0
    }

    /// [`Self::moves`], with none left out.
    ///
    /// # Errors
    /// There are too many to list.
    pub fn all_moves(&self) -> Result<Vec<Move>> {
        let (moves, is_whole) = self.session.moves(None);
        is_whole.map(|()| moves)
    }

    /// Reads a cell as this game's moves write it.
    #[doc(hidden)]
    pub fn read_cell(&self, text: &str) -> Result<Cell> {
        self.session.now().game.read_cell(text)
    }

    /// Plays a move.
    ///
    /// # Errors
    /// The game is over, or the move is illegal; its `reason` then says why.
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<Vec<Event>> {
        self.session.perform(Command::Act(Action::Play(mv.into())))
    }

    /// Lets time pass. The engine reads no clock, so a host calls this every frame; how it splits the time is all one.
    pub fn tick(&mut self, ms: u64) -> Vec<Event> {
        self.session.tick(ms)
    }

    /// What a move would clear in its first wave. It changes nothing, and is no hint.
    ///
    /// # Errors
    /// As [`Self::play`].
    pub fn preview(&self, mv: impl Into<Move>) -> Result<Preview> {
        self.session.now().preview(&mv.into())
    }

    /// Gives up.
    ///
    /// # Errors
    /// The game is over.
    pub fn quit(&mut self) -> Result<Vec<Event>> {
        self.session.perform(Command::Act(Action::Quit))
    }

    /// Uses a booster, or makes a grant or an edit.
    ///
    /// # Errors
    /// The help does not apply here, or the game is over and this is not a grant that revives it.
    pub fn help(&mut self, help: &Help) -> Result<Vec<Event>> {
        self.session.perform(Command::Act(Action::Help(help.clone())))
    }

    /// Takes back the last move, piece of help or quit.
    ///
    /// In a one-player game it gives back no time. In a two-player game it sets the clocks back.
    ///
    /// # Errors
    /// There is nothing to take back, or the only player's time has run out.
    pub fn undo(&mut self) -> Result<Vec<Event>> {
        self.session.perform(Command::Undo)
    }

    /// Returns to where the last undo was made.
    ///
    /// # Errors
    /// Nothing was undone, or something else has been done since.
    pub fn redo(&mut self) -> Result<Vec<Event>> {
        self.session.perform(Command::Redo)
    }

    /// Whether [`Self::undo`] would succeed.
    pub fn can_undo(&self) -> bool {
        self.session.can_undo()
    }

    /// Whether [`Self::redo`] would succeed.
    pub fn can_redo(&self) -> bool {
        self.session.can_redo()
    }

    /// The move that a bot would make. The same position and seed give the same hint, and the game's luck is untouched.
    ///
    /// # Errors
    /// The game is over, or has no such bot.
    pub fn hint(&mut self, bot: Bot) -> Result<Hint> {
        self.session.hint(bot)
    }

    /// Starts a bot's search for its move in a two-player game. Unlike a hint it is not recorded, so it suits an opponent.
    ///
    /// ```
    /// use gridrules::{Bot, Game, Level};
    ///
    /// let mut game = Game::new(&Level::named("chess")?, 7)?;
    /// let mut search = game.search(Bot::Skill5)?;
    /// while !search.run(100).done {
    ///     // Draw a frame.
    /// }
    /// game.play(search.finish())?;
    /// # Ok::<(), gridrules::Error>(())
    /// ```
    ///
    /// # Errors
    /// The game is over, is not for two players, or has no such bot.
    pub fn search(&self, bot: Bot) -> Result<Search> {
        self.session.search(bot)
    }

    /// What the `strong` bot finds within a budget, among the moves that are not `banned`. `None` if there is no such move.
    ///
    /// Unlike a hint it is not recorded.
    ///
    /// # Errors
    /// This is not a two-player game, or a banned move cannot be read.
    pub fn think(&self, budget: Budget, banned: &[Move]) -> Result<Option<Thought<Move>>> {
        let search = self.session.now().game.search_within(budget.effort(), banned, self.session.seed)?;
        Ok(search.map(|search| search.think(budget)))
    }

    /// Counts the positions `depth` plies on, as move generators are compared. Draws by rule do not end a line.
    ///
    /// # Errors
    /// This is not a two-player game, or `depth` is past 16.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.session.now().game.perft(within("depth", depth, 0..=16)?)
    }

    /// The cells of a move, starting with the one that the player picks.
    ///
    /// # Errors
    /// The move cannot be read.
    pub fn cells_of(&self, mv: &Move) -> Result<Vec<Cell>> {
        self.session.now().game.cells_of(mv)
    }

    /// Searches for moves that clear the board from here, with no reshuffle and no regard to the limits.
    ///
    /// In SameGame it also seeks the highest score. The budget counts positions, or in SameGame whole games, so the same
    /// one gives the same answer. `None` is the game's default. It counts as a hint.
    ///
    /// # Errors
    /// The game has no solver, or the budget is past 20 million.
    pub fn solve(&mut self, budget: Option<u64>) -> Result<Solution<Move>> {
        self.session.solve(budget)
    }

    /// For each legal move, the share of `playouts` random games after it that run into a deadlock.
    ///
    /// `None` plays 100, or fewer on a large board. The same position gives the same estimate. It counts as a hint.
    ///
    /// # Errors
    /// The game is over or has no such estimate, or that many playouts would take too long.
    pub fn risks(&mut self, playouts: Option<u32>) -> Result<Vec<Risk>> {
        self.session.risks(playouts)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let view = self.view();
        write!(f, "Game({}, seed {}, {:?})\n{}", view.game, self.session.seed, view.status, view.board)
    }
}
