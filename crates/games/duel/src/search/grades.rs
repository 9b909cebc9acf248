//! How `skill-1` to `skill-10` differ. `cargo xtask bench skill` plays each against the one below.

use crate::position::Duel;

/// How far a bot looks, and how well it judges.
#[derive(Clone, Copy)]
pub(crate) struct Grade {
    /// The most plies that it looks ahead.
    pub depth: u32,
    /// The plies of captures that it follows past those. With none, it does not see that a piece is taken back.
    pub captures: i32,
    /// The most positions that it looks at.
    pub nodes: u64,
    /// The most by which it misjudges a move, in hundredths of a pawn.
    pub blur: i32,
    /// The percentage of later moves, its own and the other side's, that do not occur to it.
    pub oversight: u32,
}

impl Grade {
    /// Those that look past the other side's answer also know where pieces stand well, and which threats are decisive.
    pub fn knows_strategy(self) -> bool {
        self.depth > 2
    }
}

pub(crate) type Ladder = [Grade; 10];

/// That of Gomoku on 32×32. Where a position costs more, a bot looks at fewer.
const USUAL_COST: u64 = 300 * 32 * 32;

/// `skill` is from 1.
pub(super) fn of<P: Duel>(position: &P, skill: u8) -> Grade {
    let grade = P::LADDER[usize::from(skill) - 1];
    let affordable = grade.nodes * USUAL_COST / position.evaluation_cost().max(USUAL_COST);
    Grade { nodes: affordable.max(P::LADDER[0].nodes), ..grade }
}

const fn grade(depth: u32, captures: i32, nodes: u64, blur: i32, oversight: u32) -> Grade {
    Grade { depth, captures, nodes, blur, oversight }
}

/// Each row is a [`Grade`]: depth, captures, nodes, blur, oversight.
pub(crate) mod ladders {
    use super::{Ladder, grade};

    /// Only the nodes end the search.
    const DEEP: u32 = u32::MAX;

    /// Chess and Xiangqi.
    pub const PIECES: Ladder = [
        grade(1, 0, 200, 400, 0),
        grade(1, 1, 200, 250, 55),
        grade(2, 1, 250, 150, 35),
        grade(2, 2, 300, 90, 22),
        grade(2, 3, 350, 40, 10),
        grade(3, 4, 1200, 45, 7),
        grade(DEEP, 6, 2500, 28, 4),
        grade(DEEP, 6, 5500, 16, 2),
        grade(DEEP, 6, 13_000, 8, 1),
        grade(DEEP, 6, 36_000, 0, 0),
    ];

    /// Jungle, whose positions are cheap.
    pub const ANIMALS: Ladder = [
        grade(1, 0, 100, 500, 0),
        grade(1, 1, 100, 220, 45),
        grade(2, 1, 300, 130, 35),
        grade(2, 2, 300, 80, 20),
        grade(2, 4, 400, 40, 9),
        grade(3, 4, 1200, 32, 6),
        grade(DEEP, 6, 2500, 22, 4),
        grade(DEEP, 6, 7500, 14, 2),
        grade(DEEP, 6, 21_000, 8, 1),
        grade(DEEP, 6, 80_000, 0, 0),
    ];

    /// Gomoku. The first grade's blur can hide a four, and the next ones' an open three.
    pub const STONES: Ladder = [
        grade(1, 0, 80, 60_000, 0),
        grade(1, 0, 80, 12_000, 0),
        grade(1, 0, 80, 600, 0),
        grade(1, 0, 80, 270, 0),
        grade(2, 0, 80, 250, 35),
        grade(2, 0, 150, 85, 11),
        grade(3, 0, 350, 70, 12),
        grade(DEEP, 0, 1100, 25, 4),
        grade(DEEP, 0, 3600, 9, 2),
        grade(DEEP, 0, 17_000, 0, 0),
    ];
}
