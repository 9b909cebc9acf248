//! The ways that pieces travel on a level's board: in, down, sideways, through portals, along belts and out.

use super::Vocabulary;
use crate::state::State;
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Bits, Cell, Direction, Geometry, Layout, Mask};
use gridrules_core::rules::Window;
use serde::{Deserialize, Serialize};

/// A join in the fall path that is not the cell below.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Portal {
    pub from: usize,
    pub to: usize,
    /// False for a fall through a gap.
    pub jump: bool,
}

/// A step that pieces take from some cells.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Stream<B> {
    pub from: Mask<B>,
    /// In rows and columns, and in bits.
    pub offset: Cell,
    pub step: isize,
}

/// The routes under one gravity, with the window in one place.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Routes<B> {
    pub gravity: Direction,
    pub window: Option<Window>,
    /// The cells that are in play.
    pub cells: Mask<B>,
    /// For each bit its own direction of fall, in a level that draws them.
    pub arrows: Vec<Option<Direction>>,
    /// The straight falls that do not go down a lane of the masks.
    pub currents: Vec<Stream<B>>,
    /// The cells that nothing falls out of down its lane.
    pub floors: Mask<B>,
    pub gaps: Mask<B>,
    /// The cells where pieces enter.
    pub entries: Mask<B>,
    /// For each bit, the level's spawner that feeds it from above, counted from 1.
    pub fed_by: Vec<u8>,
    /// Whether every cell lies straight below an entry, so that any hole is refilled.
    pub open_sky: bool,
    pub portals: Vec<Portal>,
    /// Portals that lead back to themselves. They stay shut, or pieces would circle for ever.
    pub looping: Vec<Portal>,
    /// The diagonal slides, in pairs: one to each side.
    pub slides: Vec<Stream<B>>,
    pub exits: Mask<B>,
    /// For each bit, how many cells a piece falls straight to an exit, if it gets to one.
    pub to_exit: Vec<Option<u16>>,
    pub conveyors: Vec<Vec<usize>>,
}

impl<B: Bits> Routes<B> {
    /// Where a piece on a bit falls.
    pub fn direction(&self, index: usize) -> Direction {
        self.arrows.get(index).copied().flatten().unwrap_or(self.gravity)
    }

    /// The cells whose straight fall does not go down their lane.
    pub fn sideways(&self) -> Mask<B> {
        self.currents.iter().fold(Mask::new(), |all, current| all | &current.from)
    }

    /// The cells that pieces on `cells` fall straight into.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn below(&self, cells: &Mask<B>, floors: &Mask<B>) -> Mask<B> {
        let mut below = (cells - floors) >> 1;
        for current in &self.currents {
            below |= (cells & &current.from).shifted(current.step);
        }
        below
    }

    /// The cells that pieces on `cells` fall into next, straight or through a portal.
    #[inline]
    pub fn next(&self, cells: &Mask<B>) -> Mask<B> {
        let mut next = self.below(cells, &self.floors);
        for portal in self.portals.iter().filter(|portal| cells.contains(portal.from)) {
            next.insert(portal.to);
        }
        next
    }

    /// `cells`, and all that pieces on them fall through.
    pub fn downstream(&self, cells: &Mask<B>) -> Mask<B> {
        cells.flood(|front| self.next(&(front - &self.exits)))
    }

    pub(crate) fn check_belts(&self, state: &State<B>, words: &Vocabulary, layout: &Layout) -> Result<()> {
        match self.conveyors.iter().flatten().find(|&&index| state.pieces.is_large(words, index)) {
            Some(&index) => Err(Error::level(format!(
                "cell {} is on a conveyor, which cannot move a large piece",
                layout.cell(index)
            ))),
            None => Ok(()),
        }
    }
}

pub(crate) fn index<B: Bits>(geometry: &Geometry<B>, cell: Cell) -> Result<usize> {
    geometry.index(cell).ok_or_else(|| {
        let (rows, cols) = (geometry.layout.rows, geometry.layout.cols);
        Error::level(match geometry.layout.index(cell) {
            Some(_) => format!("cell {cell} is a wall"),
            None => cell.off_board(rows, cols),
        })
    })
}
