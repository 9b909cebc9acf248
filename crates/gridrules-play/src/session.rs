//! A game in progress, with its record. The whole engine's `Game` and the players are thin shells round it.

use crate::bots::Bot;
use crate::dyn_game::{DynGame, Hint, Risk, no_move};
use crate::record::{Action, Command, Entry, standing_moves};
use crate::search::Search;
use crate::state::{Detail, GameState};
use crate::timeline::Timeline;
use gridrules_core::error::{Error, Result, within};
use gridrules_core::grid::Cell;
use gridrules_core::limits::{MAX_BUDGET, MAX_RECORD};
use gridrules_core::notation::Move;
use gridrules_core::rules::{Event, Help, Outcome, Solution, Usage, View};
use gridrules_core::work::Work;

/// What a game starts from, beside its level.
#[derive(Clone, Copy)]
pub struct Deal<'a> {
    /// The game's name.
    pub game: &'static str,
    pub seed: u64,
    /// Help that no undo takes back.
    pub help: &'a [Help],
}

/// Deals a level from a seed.
pub type Dealer<'a> = dyn Fn(u64, &mut Work) -> Result<Box<dyn DynGame>> + 'a;

/// A call that returns an error has changed nothing.
#[derive(Clone)]
pub struct Session {
    pub seed: u64,
    pub opening_help: Vec<Help>,
    pub record: Vec<Entry>,
    pub used: Usage,
    /// The room that the record and the opening help take in a save.
    lines: usize,
    pub timeline: Timeline,
}

impl Session {
    /// `work` is the meter of the deal and of all that follows it, until [`Self::hand_to_host`].
    pub fn start(Deal { game, seed, help }: Deal, deal: &Dealer, detail: Detail, mut work: Work) -> Result<Self> {
        let mut work_of_deal = work.part(Work::DEAL);
        let mut state = GameState::new(game, deal(seed, &mut work_of_deal)?);
        work.spend(work_of_deal.spent());
        let mut used = Usage::default();
        let mut lines = 0;
        for (at, help) in help.iter().enumerate() {
            let mut action = Action::Help(help.clone());
            lines += action.lines();
            if lines > MAX_RECORD || work.is_used_up() {
                return Err(Error::limit("this is more help than a game can start with; give less"));
            }
            let detail = if detail == Detail::Nothing { detail } else { Detail::Ids };
            state.act(&mut action, detail, &mut work).map_err(|error| error.at(format!("help[{at}]")))?;
            used.add(&help.usage());
        }
        let timeline = Timeline::new(state, detail, work);
        Ok(Self { seed, opening_help: help.to_vec(), record: Vec::new(), used, lines, timeline })
    }

    /// Goes on from a state that the record is said to lead to. No undo goes back past it.
    pub fn resume(seed: u64, opening_help: Vec<Help>, record: Vec<Entry>, used: Usage, state: GameState) -> Self {
        let opening = opening_help.iter().map(Help::lines);
        let lines = opening.chain(record.iter().map(|entry| entry.command.lines())).sum();
        let timeline = Timeline::new(state, Detail::Events, Work::UNLIMITED);
        Self { seed, opening_help, record, used, lines, timeline }
    }

    /// From now on it gives events, and only each move has a limit on work.
    pub fn hand_to_host(&mut self) {
        self.timeline.detail = Detail::Events;
        self.timeline.work = Work::UNLIMITED;
    }

    /// After a silent replay the earlier positions have no ids, so no undo may go back to them.
    pub fn forget_past(&mut self) {
        self.timeline = Timeline::new(self.timeline.now.clone(), Detail::Events, Work::UNLIMITED);
    }

    pub fn now(&self) -> &GameState {
        &self.timeline.now
    }

    pub fn now_mut(&mut self) -> &mut GameState {
        &mut self.timeline.now
    }

    pub fn view(&self) -> View {
        self.now().view()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.now().outcome()
    }

    pub fn history(&self) -> Vec<Move> {
        standing_moves(&self.record)
    }

    /// An error says that some are left out.
    pub fn moves(&self, from: Option<Cell>) -> (Vec<Move>, Result<()>) {
        if self.outcome().is_some() { (Vec::new(), Ok(())) } else { self.now().game.moves(from) }
    }

    pub fn tick(&mut self, ms: u64) -> Vec<Event> {
        self.timeline.tick(ms)
    }

    pub fn can_undo(&self) -> bool {
        self.timeline.check_undo().is_ok()
    }

    pub fn can_redo(&self) -> bool {
        self.timeline.can_redo()
    }

    pub fn hint(&mut self, bot: Bot) -> Result<Hint> {
        let now = self.now();
        now.check_running()?;
        let mut hint = now.game.suggest(bot, self.seed_of_bots())?.ok_or_else(no_move)?;
        // A move that is too long to preview is still a hint.
        hint.pieces = now.preview(&hint.mv).unwrap_or_default().pieces;
        self.perform(Command::Hint).map(|_| hint)
    }

    pub fn search(&self, bot: Bot) -> Result<Search> {
        self.now().check_running()?;
        self.now().game.search(bot, self.seed_of_bots())
    }

    fn seed_of_bots(&self) -> u64 {
        self.view().fingerprint() ^ self.seed
    }

    pub fn solve(&mut self, budget: Option<u64>) -> Result<Solution<Move>> {
        within("budget", budget.unwrap_or(0), 0..=MAX_BUDGET)?;
        let solution = self.now().game.solve(budget)?;
        self.perform(Command::Hint).map(|_| solution)
    }

    pub fn risks(&mut self, playouts: Option<u32>) -> Result<Vec<Risk>> {
        within("playouts", playouts.unwrap_or(1), 1..=u32::MAX)?;
        let now = self.now();
        now.check_running()?;
        let risks = now.game.risks(playouts, now.view().fingerprint())?;
        self.perform(Command::Hint).map(|_| risks)
    }

    /// Does, counts and records one thing. Playing and replaying both come through here.
    pub fn perform(&mut self, mut command: Command) -> Result<Vec<Event>> {
        let lines = self.lines + command.lines();
        if lines > MAX_RECORD {
            return Err(Error::limit(format!(
                "the game has reached the limit of {MAX_RECORD} moves, hints, undos and help; start a new one"
            )));
        }
        let at = self.now().elapsed_ms;
        let mut used = Usage::default();
        match &command {
            Command::Act(Action::Help(help)) => {
                used = help.usage();
                used.revive = self.outcome().is_some().into();
            }
            Command::Undo => used.undo = 1,
            Command::Hint => used.hint = 1,
            Command::Act(_) | Command::Redo => {}
        }
        let events = match &mut command {
            Command::Act(action) => self.timeline.act(action)?,
            Command::Undo => self.timeline.undo()?,
            Command::Redo => self.timeline.redo()?,
            Command::Hint => Vec::new(),
        };
        self.used.add(&used);
        self.record.push(Entry { at, command });
        self.lines = lines;
        Ok(events)
    }
}
