//! What the higher grades know of Xiangqi beyond material: free pieces, and pressure on the palace.

use super::position::{ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, Position, SOLDIER};
use super::tables::{FILE_A, HALVES, PALACES, STEPS, each};

impl Position {
    pub(super) fn positional_worth(&self, side: usize) -> i32 {
        // From the side's own first rank.
        let rank_of = |square: usize| if side == 0 { square / 9 } else { 9 - square / 9 } as i32;
        let mut worth = -25 * rank_of(self.general(side)) - 15 * i32::from(self.general(side) % 9 != 4);
        let mut pressure = 0;
        for (kind, usual, each_point) in [(CHARIOT, 8, 6), (HORSE, 4, 13)] {
            for square in each(self.of(side, kind)) {
                let reach = self.reach(side, kind, square) & !self.sides[side];
                worth += each_point * (reach.count_ones() as i32 - usual);
                pressure += (reach & PALACES[1 - side]).count_ones().min(2) as i32;
            }
        }
        for cannon in each(self.of(side, CANNON)) {
            worth += self.cannon_threat(cannon, self.general(1 - side));
        }
        for soldier in each(self.of(side, SOLDIER)) {
            // The middle one guards the palace. One on the last rank can only go sideways.
            worth += 25 * i32::from(soldier % 9 == 4) - 60 * i32::from(rank_of(soldier) == 9);
        }
        let invaders = self.sides[side] & HALVES[1 - side];
        pressure += invaders.count_ones() as i32;
        let guards = self.of(1 - side, ADVISOR) | self.of(1 - side, ELEPHANT);
        worth + pressure * (7 + 3 * (4 - guards.count_ones() as i32))
    }

    /// Whether a piece of the side that waits is protected by another than its general, pins aside.
    pub(super) fn is_protected(&self, square: usize) -> bool {
        let side = 1 - self.side;
        let reaches =
            |guard: usize| self.reach(side, self.kind_on(guard).unwrap_or(SOLDIER), guard) & STEPS[square].own != 0;
        each(self.sides[side] & !self.kinds[GENERAL]).any(reaches)
    }

    /// A cannon on the other general's file pins two pieces there, and with none between keeps all out of it.
    fn cannon_threat(&self, cannon: usize, general: usize) -> i32 {
        if cannon % 9 != general % 9 {
            return 0;
        }
        let between = (1 << cannon.max(general)) - (2 << cannon.min(general));
        let file = FILE_A[1023] << (cannon % 9);
        match ((self.sides[0] | self.sides[1]) & file & between).count_ones() {
            0 => 110,
            1 | 2 => 45,
            _ => 25,
        }
    }
}
