//! Players for hints and playtests. They have random numbers of their own, and see only what a person sees.

mod casual;
mod names;
mod sampling;
mod scoring;

use gridrules_core::error::{Error, ErrorKind, Result};
use gridrules_core::rules::{Effort, Evaluation, Position, Rng, Rules, Searcher, TwoPlayer};
use gridrules_core::work::Work;
use sampling::Sampler;

pub use names::Bot;

/// A bot at a table, with the memory that it reuses from move to move.
pub struct Player<R: Rules> {
    bot: Bot,
    think_ms: u64,
    /// Whether it weighs only a shortlist of the moves.
    is_hurried: bool,
    moves: Vec<R::Move>,
    last: Option<R::Move>,
    /// The rest of the line that its search found, with the next move last.
    plan: Vec<R::Move>,
}

impl<R: Rules> Player<R> {
    /// `think_ms` is what the bot expects each of its moves to cost on the game's clock.
    pub fn new(rules: &R, bot: Bot, think_ms: u64) -> Result<Self> {
        check_bot(rules, bot)?;
        Ok(Self { bot, think_ms, is_hurried: true, moves: Vec::new(), last: None, plan: Vec::new() })
    }

    /// A bot that has only one move to find, and so has the time to weigh them all.
    pub fn for_hint(rules: &R, bot: Bot) -> Result<Self> {
        Ok(Self { is_hurried: false, ..Self::new(rules, bot, 0)? })
    }

    /// Must be called whenever anything but its own moves and the clock has changed the game.
    pub fn forget(&mut self) {
        self.plan.clear();
        self.last = None;
    }

    /// `rng` is the bot's own, never the game's.
    #[inline(always)]
    pub fn choose(&mut self, rules: &R, position: &Position<R>, rng: &mut Rng) -> Option<R::Move> {
        if self.bot == Bot::Random { rules.random_move(&position.state, rng) } else { self.think(rules, position, rng) }
    }

    #[inline(never)]
    fn think(&mut self, rules: &R, position: &Position<R>, rng: &mut Rng) -> Option<R::Move> {
        if let Some(mut search) = start_search(rules, position, self.bot, rng) {
            while !search.run(u64::MAX) {}
            return Some(search.best().mv);
        }
        let mut seen = position.state.clone();
        rules.conceal(&mut seen, rng);
        if HAS_SEARCH
            && self.bot == Bot::Strong
            && rules.two_player().is_none()
            && let Some(mv) = self.search(rules, &seen, rng)
        {
            return Some(mv);
        }
        scoring::list(rules, &seen, rng, &mut self.moves);
        if self.bot == Bot::Casual {
            self.last = casual::choose(rules, &seen, &self.moves, self.last, rng);
            return self.last;
        }
        if self.is_hurried {
            scoring::shortlist(rules, &seen, rng, &mut self.moves);
        }
        if let [only] = self.moves[..] {
            return Some(only);
        }
        scoring::best(rules, &seen, &self.moves, rng, &mut { Work::CHOICE }).map(|(mv, _)| mv)
    }

    fn search(&mut self, rules: &R, seen: &R::State, rng: &mut Rng) -> Option<R::Move> {
        if self.plan.is_empty() {
            let Some(plan) = rules.evaluation().and_then(|evaluation| evaluation.plan(seen)) else {
                let Self { think_ms, is_hurried, .. } = *self;
                let mut sampler = Sampler { rules, think_ms, is_hurried, moves: &mut self.moves, work: Work::CHOICE };
                return sampler.choose(seen, rng);
            };
            self.plan.extend(plan.into_iter().rev());
        }
        self.plan.pop()
    }
}

/// Refuses a bot that the game or the build does not have.
pub(crate) fn check_bot<R: Rules>(rules: &R, bot: Bot) -> Result<()> {
    if bot.skill().is_some() && !rules.two_player().is_some_and(|game| game.has_search()) {
        return Err(Error::lacking("graded bots; use random, casual, greedy or strong"));
    }
    if bot.searches() { need_search("bots that search") } else { Ok(()) }
}

/// `None` if the bot makes no search of a two-player game.
#[inline(always)]
pub(crate) fn start_search<R: Rules>(
    rules: &R,
    Position { state, history, .. }: &Position<R>,
    bot: Bot,
    rng: &mut Rng,
) -> Option<Box<dyn Searcher<R::Move>>> {
    let game = rules.two_player().filter(|_| HAS_SEARCH && bot.searches())?;
    game.search(state, history, &[], bot.skill().map_or(Effort::Usual, Effort::Skill), rng)
}

/// A test of this constant lets the linker drop the searches from a build that has none.
const HAS_SEARCH: bool = cfg!(feature = "search");

#[inline(always)]
pub fn need_search(what: &str) -> Result<()> {
    let lack = || format!("this build has no {what}; use the whole engine, with the feature \"search\"");
    if HAS_SEARCH { Ok(()) } else { Err(Error::new(ErrorKind::Unsupported, lack())) }
}
