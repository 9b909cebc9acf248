//! What a point is worth to each side, for the bots.

use super::{Move, Position, cell_of};
use crate::position::{Duel, Moves};
use gridrules_core::grid::sort;
use gridrules_core::grid::{Cell, LineBits as Line};
use std::cmp::Reverse;

/// The points that a search tries.
const WIDTH: usize = 14;
/// By the stones that a side has in five cells where the other has none, one more is worth this.
const WORTH: [i32; 5] = [1, 12, 150, 2_000, 30_000];
const WINS: i32 = 1 << 24;
/// A point of this worth makes a four, and one of twice that an open four or two fours.
const FOUR: i32 = WORTH[3];
/// How many fours in a row an evaluation answers.
pub(super) const MOST_BLOCKS: u32 = 4;

/// Which threats narrow the choice of a point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heed {
    Nothing,
    /// A four is made five, or else the other side's is blocked.
    Fours,
    /// Also, an open three is answered only by a block or a four.
    Threes,
}

/// What the points near the stones add up to. Each pair is the side to move and the other.
#[derive(Default)]
pub(super) struct Threats {
    totals: [i32; 2],
    /// The points that make five.
    fives: [i32; 2],
    /// The worth of the best point.
    most: [i32; 2],
    /// A point where the other side makes five, if the side to move may play there.
    block: Option<Move>,
}

impl Threats {
    /// The side to move counts for more, since it makes its threats first.
    pub fn balance(&self) -> i32 {
        match (self.fives[0], self.fives[1]) {
            (1.., _) => 200_000,
            (_, 2..) => -150_000,
            _ => (3 * self.totals[0] - 2 * self.totals[1]).clamp(-100_000, 100_000),
        }
    }
}

/// The bits of nine cells as the digits of a number in base 3, without the middle one.
static DIGITS: [u16; 512] = {
    let mut table = [0; 512];
    let mut cells = 1_usize;
    while cells < 512 {
        let lowest = cells.trailing_zeros();
        let digit = if lowest == 4 { 0 } else { 3_u16.pow(if lowest < 4 { lowest } else { lowest - 1 }) };
        table[cells] = table[cells & (cells - 1)] + digit;
        cells += 1;
    }
    table
};

/// What a free point is worth along one axis, by the eight cells round it: 0 is of no use, 1 is free and 2 is a stone.
static WORTH_ALONG: [i32; 3_usize.pow(8)] = {
    let mut table = [0; 3_usize.pow(8)];
    let mut pattern = 0;
    while pattern < table.len() {
        // Five cells with the point among them are four neighbouring digits.
        let mut digits = pattern;
        let mut start = 0;
        while start < 5 {
            let four = [digits % 3, digits / 3 % 3, digits / 9 % 3, digits / 27 % 3];
            if four[0] * four[1] * four[2] * four[3] != 0 {
                table[pattern] += WORTH[four[0] + four[1] + four[2] + four[3] - 4];
            }
            digits /= 3;
            start += 1;
        }
        pattern += 1;
    }
    table
};

/// What a point is worth along one axis, given a side's stones in the nine cells round it, and those that it could use.
#[inline(always)]
fn worth_along(own: u32, usable: u32) -> i32 {
    WORTH_ALONG[usize::from(DIGITS[(own & usable & 0x1ff) as usize] + DIGITS[(usable & 0x1ff) as usize])]
}

impl<L: Line> Position<L> {
    /// For each axis, which of the nine cells round one are on the board. The bits are those of `Stones::around`.
    #[inline(always)]
    fn on_board_around(&self, Cell { row, col }: Cell) -> [u32; 4] {
        let between = |before: i32, after: i32| 0x1ff << (4 - before).max(0) & 0x1ff >> (4 - after).max(0);
        let below = self.stones.rows - 1 - row;
        let across = between(col, self.stones.cols - 1 - col);
        let down = between(row, below);
        [across, down, across & down, across & between(below, row)]
    }

    /// The free points within two steps of a stone along an axis, each with its worth to the side to move and to the other.
    fn each_near(&self, mut visit: impl FnMut(Move, [i32; 2])) {
        let (stones, sides) = (&self.stones, [self.side, 1 - self.side]);
        stones.each_near(|cell| {
            let mut worth = [0; 2];
            for (axis, &inside) in self.on_board_around(cell).iter().enumerate() {
                let own = stones.around(sides[0], cell, axis);
                let other = stones.around(sides[1], cell, axis);
                worth[0] += worth_along(own, inside & !other);
                worth[1] += worth_along(other, inside & !own);
            }
            for (worth, side) in worth.iter_mut().zip(sides) {
                *worth = match *worth {
                    high if high >= WORTH[4] && self.winning_axis(side, cell).is_some() => WINS,
                    high if high >= 2 * WORTH[2] && self.ban(side, cell).is_some() => -1,
                    other => other % WORTH[4],
                };
            }
            visit([cell.row as u8, cell.col as u8], worth);
        });
    }

    /// The points that most matter to either side, as far as they do something about the threats that are heeded.
    pub(super) fn promising_points(&self, out: &mut Moves<Move>, heed: Heed) {
        if !self.has_move() {
            return;
        }
        let mut points = Moves::new();
        let mut most = [0; 2];
        self.each_near(|mv, [own, other]| {
            most = [most[0].max(own), most[1].max(other)];
            points.extend((own >= 0).then_some((Reverse(3 * own + 2 * other), mv, own.max(other) >= FOUR)));
        });
        if heed == Heed::Threes && most[0].max(most[1]) >= 2 * FOUR {
            points.retain(|&mut (.., is_about_four)| is_about_four);
        }
        sort(&mut points);
        let is_forced = heed != Heed::Nothing && points.first().is_some_and(|&(Reverse(worth), ..)| worth >= 2 * WINS);
        out.extend(points.iter().take(if is_forced { 1 } else { WIDTH }).map(|&(_, mv, _)| mv));
        if out.is_empty() {
            let centre = [self.stones.rows, self.stones.cols].map(|side| side as u8 / 2);
            if self.is_allowed(cell_of(centre)) {
                out.push(centre)
            } else {
                self.moves(out)
            }
            out.truncate(WIDTH);
        }
    }

    pub(super) fn threats(&self) -> Threats {
        let mut threats = Threats::default();
        self.each_near(|mv, worths| {
            for (side, worth) in worths.into_iter().enumerate() {
                threats.fives[side] += i32::from(worth == WINS);
                threats.totals[side] += worth.min(WORTH[4]) / 8;
                threats.most[side] = threats.most[side].max(worth);
            }
            if worths[1] == WINS && worths[0] >= 0 {
                threats.block = Some(mv);
            }
        });
        threats
    }

    /// The balance once a four has been blocked. It knows that an open four wins.
    pub(super) fn balance_after_blocks(&self, blocks: u32) -> i32 {
        let threats = self.threats();
        match (threats.fives, threats.block) {
            ([0, 0], _) if threats.most[0] >= 2 * FOUR => 120_000,
            ([0, 1], None) => -150_000,
            ([0, 1], Some(block)) if blocks > 0 => {
                let mut next = self.clone();
                next.play(block);
                -next.balance_after_blocks(blocks - 1)
            }
            _ => threats.balance(),
        }
    }
}
