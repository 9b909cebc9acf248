//! The bots that a user can name.

use gridrules_core::error::{Error, Result, quoted, suggest};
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
    /// The lowest of ten grades for two-player games: a beginner. The grades need the feature `search`.
    #[serde(rename = "skill-1")]
    Skill1,
    /// Grade 2 of 10, for two-player games.
    #[serde(rename = "skill-2")]
    Skill2,
    /// Grade 3 of 10, for two-player games.
    #[serde(rename = "skill-3")]
    Skill3,
    /// Grade 4 of 10, for two-player games.
    #[serde(rename = "skill-4")]
    Skill4,
    /// Grade 5 of 10, for two-player games.
    #[serde(rename = "skill-5")]
    Skill5,
    /// Grade 6 of 10, for two-player games.
    #[serde(rename = "skill-6")]
    Skill6,
    /// Grade 7 of 10, for two-player games.
    #[serde(rename = "skill-7")]
    Skill7,
    /// Grade 8 of 10, for two-player games.
    #[serde(rename = "skill-8")]
    Skill8,
    /// Grade 9 of 10, for two-player games.
    #[serde(rename = "skill-9")]
    Skill9,
    /// The highest grade for two-player games.
    #[serde(rename = "skill-10")]
    Skill10,
}

/// In the order of [`Bot::EVERY`].
const NAMES: [&str; 14] = [
    "random", "casual", "greedy", "strong", "skill-1", "skill-2", "skill-3", "skill-4", "skill-5", "skill-6",
    "skill-7", "skill-8", "skill-9", "skill-10",
];

impl Bot {
    /// The bots that every game has.
    pub const ALL: &[Self] = Self::EVERY.split_at(4).0;

    /// The graded bots of Xiangqi, chess, Gomoku and Jungle, from the weakest.
    pub const SKILLS: &[Self] = Self::EVERY.split_at(4).1;

    /// [`Self::ALL`], and then [`Self::SKILLS`].
    #[doc(hidden)]
    pub const EVERY: &[Self] = &[
        Self::Random,
        Self::Casual,
        Self::Greedy,
        Self::Strong,
        Self::Skill1,
        Self::Skill2,
        Self::Skill3,
        Self::Skill4,
        Self::Skill5,
        Self::Skill6,
        Self::Skill7,
        Self::Skill8,
        Self::Skill9,
        Self::Skill10,
    ];

    /// The name that calls and commands use.
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// A graded bot's grade, from 1 to 10.
    pub fn skill(self) -> Option<u8> {
        (self as u8).checked_sub(Self::Strong as u8).filter(|&skill| skill > 0)
    }

    /// Whether it searches, and so takes much longer than the others.
    #[doc(hidden)]
    pub fn searches(self) -> bool {
        self == Self::Strong || self.skill().is_some()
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
        let found = Self::EVERY.iter().find(|bot| bot.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Error::params(format!("unknown bot {}; {}", quoted(name), suggest(name, NAMES))))
    }
}
