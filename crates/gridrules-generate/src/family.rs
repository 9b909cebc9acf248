//! What the generator knows of each game.

use gridrules_core::error::{Error, Result, quoted};
use gridrules_levels::Level;
use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Match3,
    Blast,
    Chain,
    Link,
}

/// The elements of each stage of a campaign. Those of one stage may come in any order.
const CASCADE_ELEMENTS: &[&[&str]] = &[
    &["jelly", "crate"],
    &["ingredient", "chain", "stone"],
    &["paint", "ice", "chocolate"],
    &["treasure", "big_crate", "bomb"],
];
const LINK_ELEMENTS: &[&[&str]] = &[&["ice", "stone"], &["clock", "fog"], &["bomb", "lock"]];

impl Family {
    pub fn of(game: &str) -> Result<Self> {
        match Level::named(game)?.game() {
            "match3" => Ok(Self::Match3),
            "blast" => Ok(Self::Blast),
            "chain" => Ok(Self::Chain),
            "link" => Ok(Self::Link),
            other => Err(Error::params(format!(
                "levels of {} cannot be generated; choose match3, blast, chain or link",
                quoted(other)
            ))),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Match3 => "match3",
            Self::Blast => "blast",
            Self::Chain => "chain",
            Self::Link => "link",
        }
    }

    pub fn is_link(self) -> bool {
        self == Self::Link
    }

    pub fn stock_elements(self) -> &'static [&'static [&'static str]] {
        if self.is_link() { LINK_ELEMENTS } else { CASCADE_ELEMENTS }
    }

    /// The rows and the columns that boards have unless the user chooses.
    pub fn usual_size(self) -> [&'static [i32]; 2] {
        match self {
            Self::Match3 => [&[7, 8, 8, 9, 9, 9], &[7, 8, 9, 9, 9]],
            Self::Blast => [&[8, 9, 9, 10], &[7, 8, 9, 9]],
            Self::Chain => [&[7, 8, 8, 9], &[6, 7, 7, 8, 9]],
            Self::Link => [&[6, 7, 7, 8, 8, 9], &[8, 9, 10, 10, 11, 12]],
        }
    }

    /// The numbers of kinds with which a game of falling pieces plays well. The lowest is a last resort.
    pub fn kinds(self) -> RangeInclusive<u32> {
        if self == Self::Match3 { 4..=6 } else { 3..=5 }
    }
}
