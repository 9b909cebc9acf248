//! What a cell holds, in the form that play uses.

use super::level::{ElementId, Family};
use crate::grid::Line;
use crate::rules::Special;

/// A piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    /// 0 is no kind.
    pub kind: u8,
    pub role: Role,
}

/// What a piece is, beside its kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    Wild,
    Special(Special),
    /// A blast between two of its explosions.
    Armed {
        charge: Charge,
        times_left: u8,
    },
    Element(Body),
    /// A further cell of the large piece at bit `of`.
    Part {
        of: u16,
    },
    /// A refilled piece as a bot imagines it: it fills a cell and matches nothing.
    Unknown,
}

/// An element in the piece layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Body {
    pub id: ElementId,
    pub hp: u8,
    pub countdown: u8,
    /// It arrived during this move, which its countdown skips.
    pub just_arrived: bool,
}

/// An element in the ground or cover layer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Coat {
    pub id: ElementId,
    pub hp: u8,
}

/// One of the level's effects. Those with a line special in them hold its axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Charge {
    Blast,
    LineLine(u8),
    LineBlast(u8),
    BlastBlast,
}

impl Special {
    pub(super) fn family(self) -> Family {
        match self {
            Self::Row | Self::Column | Self::Diagonal | Self::Antidiagonal => Family::Line,
            Self::Blast | Self::Armed => Family::Blast,
            Self::Rainbow => Family::Rainbow,
            Self::Seeker => Family::Seeker,
        }
    }

    pub(super) fn along(line: Line) -> Self {
        match line {
            Line::Row => Self::Row,
            Line::Column => Self::Column,
            Line::Diagonal => Self::Diagonal,
            Line::Antidiagonal => Self::Antidiagonal,
        }
    }
}
