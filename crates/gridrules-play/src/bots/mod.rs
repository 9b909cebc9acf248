//! Players for hints and playtests. They have random numbers of their own, and see only what a person sees.

mod casual;
mod sampling;
mod scoring;

use gridrules_core::error::{Error, ErrorKind, Result, quoted, suggest};
use gridrules_core::rules::{Budget, Evaluation, Position, Rng, Rules, TwoPlayer};
use gridrules_core::work::Work;
use sampling::Sampler;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A way of choosing moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Bot {
    /// Any legal move, each as likely as the next; in chain, a short random path.
    Random,
    /// The best of the moves that it notices, which are mostly the big, the near and the obvious ones.
    Casual,
    /// The move that does most for the level's goals, or for its score, looking one move ahead.
    #[default]
    Greedy,
    /// The best move of a search, which differs by game. It needs the feature `search`.
    Strong,
}

impl Bot {
    /// Every bot.
    pub const ALL: &[Self] = &[Self::Random, Self::Casual, Self::Greedy, Self::Strong];

    /// The name that calls and commands use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Casual => "casual",
            Self::Greedy => "greedy",
            Self::Strong => "strong",
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let unknown =
            || format!("unknown bot {}; {}", quoted(name), suggest(name, Self::ALL.iter().map(|bot| bot.name())));
        Self::ALL
            .iter()
            .copied()
            .find(|bot| bot.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::params(unknown()))
    }
}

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
    pub fn new(bot: Bot, think_ms: u64) -> Result<Self> {
        if bot == Bot::Strong {
            need_search("strong bot")?;
        }
        Ok(Self { bot, think_ms, is_hurried: true, moves: Vec::new(), last: None, plan: Vec::new() })
    }

    /// A bot that has only one move to find, and so has the time to weigh them all.
    pub fn for_hint(bot: Bot) -> Result<Self> {
        Ok(Self { is_hurried: false, ..Self::new(bot, 0)? })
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
    fn think(&mut self, rules: &R, Position { state, history, .. }: &Position<R>, rng: &mut Rng) -> Option<R::Move> {
        let mut seen = state.clone();
        rules.conceal(&mut seen, rng);
        if HAS_SEARCH && self.bot == Bot::Strong {
            let found = match rules.two_player() {
                None => self.search(rules, &seen, rng),
                Some(game) => game.search(&seen, history, &[], Budget::default(), rng).map(|thought| thought.mv),
            };
            if found.is_some() {
                return found;
            }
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

/// A test of this constant lets the linker drop the searches from a build that has none.
const HAS_SEARCH: bool = cfg!(feature = "search");

#[inline(always)]
pub fn need_search(what: &str) -> Result<()> {
    let lack = || format!("this build has no {what}; use the whole engine, with the feature \"search\"");
    if HAS_SEARCH { Ok(()) } else { Err(Error::new(ErrorKind::Unsupported, lack())) }
}
