//! Help from the host: boosters, grants and edits, and how they are counted.

use super::{Layer, Special};
use crate::error::{Error, Result, within};
use crate::grid::Cell;
use serde::{Deserialize, Serialize};

/// Something that the host does to a game beside the player's moves. It costs no move.
///
/// ```
/// use gridrules::{Game, Grant, Help, Level};
///
/// let mut game = Game::new(&Level::named("match3")?, 7)?;
/// let mut grant = Grant::default();
/// grant.moves = 5;
/// game.help(&Help::Grant(grant))?;
/// assert_eq!(game.view().status.moves_left, Some(35));
/// # Ok::<(), gridrules::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Help {
    /// A tool that the player uses.
    Booster(Booster),
    /// More of what the level limits. It revives a game whose ending it cures.
    Grant(Grant),
    /// Any change to the board.
    Edit(Edit),
}

/// A tool that the player uses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Booster {
    /// Hits one cell, as a blast would.
    Hammer(Cell),
    /// Swaps two neighbours, whether or not they match.
    FreeSwap([Cell; 2]),
    /// Rearranges the board.
    Shuffle,
    /// Turns an ordinary piece into a special, before the first move.
    Place {
        /// What it becomes.
        special: Special,
        /// Which piece; `None` picks one at random.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cell: Option<Cell>,
    },
}

fn is_zero(amount: &u32) -> bool {
    *amount == 0
}

/// More of what the level limits.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Grant {
    /// Moves to add.
    #[serde(skip_serializing_if = "is_zero")]
    pub moves: u32,
    /// Milliseconds to add.
    #[serde(skip_serializing_if = "is_zero")]
    pub time_ms: u32,
    /// Reshuffles to add.
    #[serde(skip_serializing_if = "is_zero")]
    pub reshuffles: u32,
    /// Moves to add to every countdown on the board.
    #[serde(skip_serializing_if = "is_zero")]
    pub bomb_turns: u32,
    /// How likely each kind is from now on, starting with kind 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Vec<u32>>,
    /// How much luck favours the player from now on, from -100 to 100. A game starts at 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ease: Option<i32>,
}

impl Grant {
    /// Turns a game's dial of ease, if the grant names it.
    #[doc(hidden)]
    pub fn set_ease(&self, dial: &mut i8) -> Result<()> {
        if let Some(ease) = self.ease {
            *dial = within("ease", ease, -100..=100)? as i8;
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn add_reshuffles(&self, left: &mut Option<u32>) -> Result<()> {
        if self.reshuffles > 0 {
            let no_limit = || Error::illegal("no_limit", "this level has no limit on reshuffles to raise");
            *left = Some(left.ok_or_else(no_limit)?.saturating_add(self.reshuffles));
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn refuse_bombs_reshuffles_and_ease(&self) -> Result<()> {
        match self {
            Self { ease: Some(ease), .. } if *ease != 0 => Err(Error::lacking("ease")),
            Self { bomb_turns: 1.., .. } => Err(Error::lacking("bombs")),
            Self { reshuffles: 1.., .. } => Err(Error::lacking("reshuffles")),
            _ => Ok(()),
        }
    }

    #[doc(hidden)]
    pub fn refuse_bombs_and_weights(&self) -> Result<()> {
        match self {
            Self { bomb_turns: 1.., .. } => Err(Error::lacking("bombs")),
            Self { weights: Some(_), .. } => Err(Error::lacking("spawn weights")),
            _ => Ok(()),
        }
    }
}

/// Sets cells, then hits cells, then lets the board resolve.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Edit {
    /// What to put where.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<Placement>,
    /// Cells to hit once, as a blast would.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hit: Vec<Cell>,
}

/// One cell of an [`Edit`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Placement {
    /// Which cell.
    pub cell: Cell,
    /// What to put there, written as in a level's grids: `3`, `2+row`, `jelly:2`, or `.` for nothing.
    #[serde(deserialize_with = "text_or_number")]
    #[cfg_attr(feature = "schema", schemars(with = "TextOrNumber"))]
    pub to: String,
    /// Which layer; by default the one that `to` belongs to, and for `.` the piece.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layer: Option<Layer>,
}

impl Placement {
    /// Puts `to` on a cell, in the layer that it belongs to.
    pub fn new(cell: Cell, to: impl Into<String>) -> Self {
        Self { cell, to: to.into(), layer: None }
    }
}

#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes JSON")]
enum TextOrNumber {
    Text(String),
    Number(u64),
}

fn text_or_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    const EXPECTED: &str = "a kind, or a cell as levels write it";
    let text = crate::notation::text_or_number(deserializer, EXPECTED)?;
    text.ok_or_else(|| serde::de::Error::custom(format_args!("expected {EXPECTED}")))
}

macro_rules! usage {
    ($($(#[$doc:meta])* $name:ident $(| $alias:literal)? $(by $join:ident)?,)*) => {
        /// How much of each kind of help a game used, or how much a server allows. JSON leaves out the zeros.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct Usage {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_zero" $(, alias = $alias)?)] pub $name: u32,)*
        }

        impl Usage {
            /// Each count with its name.
            pub fn iter(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
                [$((stringify!($name), self.$name)),*].into_iter()
            }

            pub fn add(&mut self, other: &Self) {
                $(self.$name = usage!(@join $($join)?)(self.$name, other.$name);)*
            }
        }
    };
    (@join) => { u32::saturating_add };
    (@join $join:ident) => { u32::$join };
}

usage! {
    /// Undos.
    undo | "undos",
    /// Hints.
    hint | "hints",
    /// Hammers.
    hammer | "hammers",
    /// Free swaps.
    free_swap | "free_swaps",
    /// Shuffle boosters.
    shuffle | "shuffles",
    /// Specials placed before the first move.
    place,
    /// Granted moves.
    moves,
    /// Granted milliseconds.
    time_ms,
    /// Granted reshuffles.
    reshuffles,
    /// Granted bomb turns.
    bomb_turns,
    /// Changes of the spawn weights.
    weights,
    /// Edits.
    edit | "edits",
    /// Grants that brought an ended game back. What they granted is counted too.
    revive | "revives",
    /// The highest setting of `ease`.
    ease by max,
    /// How far below 0 `ease` was set.
    negative_ease by max,
}

impl Help {
    /// The room that it takes in a save, where a move takes 1.
    #[doc(hidden)]
    pub fn lines(&self) -> usize {
        match self {
            Self::Edit(edit) => 4 + 2 * edit.set.len() + edit.hit.len(),
            Self::Grant(grant) => 4 + grant.weights.as_ref().map_or(0, Vec::len),
            Self::Booster(_) => 4,
        }
    }

    #[doc(hidden)]
    pub fn usage(&self) -> Usage {
        let none = Usage::default();
        match self {
            Self::Booster(Booster::Hammer(_)) => Usage { hammer: 1, ..none },
            Self::Booster(Booster::FreeSwap(_)) => Usage { free_swap: 1, ..none },
            Self::Booster(Booster::Shuffle) => Usage { shuffle: 1, ..none },
            Self::Booster(Booster::Place { .. }) => Usage { place: 1, ..none },
            Self::Edit(_) => Usage { edit: 1, ..none },
            &Self::Grant(Grant { moves, time_ms, reshuffles, bomb_turns, ref weights, ease }) => {
                let negative_ease = ease.unwrap_or(0).min(0).unsigned_abs();
                let ease = ease.unwrap_or(0).max(0).unsigned_abs();
                let weights = weights.is_some().into();
                Usage { moves, time_ms, reshuffles, bomb_turns, weights, ease, negative_ease, ..none }
            }
        }
    }
}
