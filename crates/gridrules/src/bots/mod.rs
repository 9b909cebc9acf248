//! Players for hints and playtests. They have random numbers of their own, and see only what a person sees.

use crate::error::{Error, Result, quoted, suggest};
use crate::rules::{Budget, Position, Rng, Rules};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A way of choosing moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Bot {
    /// Any legal move, each as likely as the next.
    Random,
    /// The move that does most for the level's goals, or for its score, looking one move ahead.
    #[default]
    Greedy,
    /// In two-player games, an alpha-beta search that sees at least three moves ahead.
    Strong,
}

impl Bot {
    /// Every bot.
    pub const ALL: &[Self] = &[Self::Random, Self::Greedy, Self::Strong];

    /// The name that calls and commands use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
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
        Self::ALL.iter().copied().find(|bot| bot.name() == name).ok_or_else(|| Error::params(unknown()))
    }
}

/// A bot at a table, with the memory that it reuses from move to move.
pub(crate) struct Player<R: Rules> {
    bot: Bot,
    moves: Vec<R::Move>,
}

impl<R: Rules> Player<R> {
    pub fn new(bot: Bot) -> Result<Self> {
        if bot == Bot::Strong && !R::CAN_SEARCH {
            return Err(Error::lacking("strong bot; use greedy"));
        }
        Ok(Self { bot, moves: Vec::new() })
    }

    /// `rng` is the bot's own, never the game's.
    #[inline(always)]
    pub fn choose(
        &mut self,
        rules: &R,
        Position { state, history, .. }: &Position<R>,
        rng: &mut Rng,
    ) -> Option<R::Move> {
        match self.bot {
            Bot::Random => rules.random_move(state, rng),
            Bot::Greedy => self.greedy(rules, state, rng),
            Bot::Strong => rules.search(state, history, &[], Budget::default(), rng).map(|thought| thought.mv),
        }
    }

    #[inline(never)]
    fn greedy(&mut self, rules: &R, state: &R::State, rng: &mut Rng) -> Option<R::Move> {
        let mut seen = state.clone();
        rules.conceal(&mut seen, rng);
        self.moves.clear();
        rules.moves(&seen, &mut self.moves);
        if self.moves.len() > rules.appraisals() {
            rng.shuffle(self.moves.len(), |a, b| self.moves.swap(a, b));
            self.moves.truncate(rules.appraisals());
        }
        // Of equally good moves each is as likely as the next, so that no corner of the board is favoured.
        let (mut best, mut best_worth, mut ties) = (None, i64::MIN, 0);
        for &mv in &self.moves {
            let worth = rules.appraise(&seen, mv, rng);
            if worth > best_worth {
                (best_worth, ties) = (worth, 0);
            }
            if worth == best_worth {
                ties += 1;
                best = if rng.below(ties) == 0 { Some(mv) } else { best };
            }
        }
        best
    }
}
