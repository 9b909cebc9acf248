//! The elements on a board, and what a pair does to them. Play, deals, the solver and the bots all come through here.

use super::elements::{Marks, Mechanics};
use gridrules_core::functions::links::{Change, EMPTY, Extras, Field, Haste, Line, Pair, Spot, WALL};
use gridrules_core::grid::sort;
use gridrules_core::work::Work;
use smallvec::SmallVec;

/// The part of a position that a level's [`Mechanics`] add. A blocker is also a wall in the [`Field`].
pub(super) struct Overlay {
    /// Row by row; none in a level with no elements.
    cells: SmallVec<[Marks; 160]>,
    cols: usize,
    /// The pairs since the gravities last started over.
    pub phase: u32,
    /// Whether a countdown is at 0.
    pub has_run_out: bool,
}

impl Clone for Overlay {
    #[inline]
    fn clone(&self) -> Self {
        Self { cells: SmallVec::from_slice(&self.cells), ..*self }
    }
}

impl Overlay {
    pub fn new(cells: &[Marks], cols: usize) -> Self {
        Self { cells: SmallVec::from_slice(cells), cols, phase: 0, has_run_out: false }
    }

    #[inline]
    fn offset(&self, Spot([row, col]): Spot) -> usize {
        usize::from(row) * self.cols + usize::from(col)
    }

    fn spot(&self, offset: usize) -> Spot {
        Spot::on(1, offset / self.cols, offset % self.cols)
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> Marks {
        self.cells.get(self.offset(spot)).copied().unwrap_or_default()
    }

    /// Returns what was there.
    #[inline]
    pub fn set(&mut self, spot: Spot, marks: Marks) -> Marks {
        let offset = self.offset(spot);
        self.cells.get_mut(offset).map(|old| std::mem::replace(old, marks)).unwrap_or_default()
    }

    #[inline]
    pub fn can_pick(&self, tile: Spot) -> bool {
        self.cells.is_empty() || self.get(tile).shell == 0
    }

    /// The cells that have an element, in reading order.
    pub fn marked(&self) -> impl Iterator<Item = (Spot, Marks)> + '_ {
        let cells = self.cells.iter().enumerate();
        cells.filter(|(_, marks)| !marks.is_plain()).map(|(offset, &marks)| (self.spot(offset), marks))
    }

    /// A tile that would hit the cover of another by leaving.
    pub fn key_to(&self, mechanics: &Mechanics, tile: Spot) -> Option<Spot> {
        let cover = mechanics.element(self.get(tile).shell)?;
        self.marked().find(|&(spot, marks)| spot != tile && cover.keys.contains(&marks.tile)).map(|key| key.0)
    }

    /// Gives each cell that has an element new marks, and takes the blockers that are gone off the field.
    ///
    /// `changed` hears of each cell that differs, with its marks before and after. Returns whether a blocker went.
    pub fn update<L: Line>(
        &mut self,
        mechanics: &Mechanics,
        field: &mut Field<L>,
        renew: &dyn Fn(Spot, Marks) -> Marks,
        changed: &mut dyn FnMut(Spot, Marks, Marks),
    ) -> bool {
        let mut has_opened = false;
        self.has_run_out = false;
        for offset in 0..self.cells.len() {
            let old = self.cells[offset];
            if old.is_plain() {
                continue;
            }
            let spot = self.spot(offset);
            let new = renew(spot, old);
            self.has_run_out |= mechanics.has_run_out(new);
            if new != old {
                self.cells[offset] = new;
                if new.shell == 0 && field.get(spot) == WALL {
                    field.set(spot, EMPTY);
                    has_opened = true;
                }
                changed(spot, old, new);
            }
        }
        has_opened
    }

    /// The first half of a pair's leaving: its elements go, covers and blockers take their hits, and countdowns lose
    /// `moves`.
    #[inline]
    pub fn strike<L: Line>(
        &mut self,
        mechanics: &Mechanics,
        field: &mut Field<L>,
        pair: Pair,
        moves: u8,
        is_settled: &mut bool,
        changed: &mut dyn FnMut(Spot, Marks, Marks),
    ) {
        if self.cells.is_empty() {
            return;
        }
        let leaving = pair.map(|spot| self.set(spot, Marks::default()).tile);
        let renew = |spot: Spot, marks: Marks| {
            let hits = mechanics.element(marks.shell).map_or(0, |shell| {
                let is_beside = shell.hit_by_neighbour && pair.iter().any(|tile| tile.is_beside(spot));
                let keys = leaving.iter().filter(|tile| shell.keys.contains(tile)).count();
                u8::from(is_beside || shell.hit_by_any_pair) + keys as u8
            });
            Marks { countdown: marks.countdown.saturating_sub(moves), ..marks.after_hits(hits) }
        };
        // A blocker that goes opens a line which may not be the pair's own.
        *is_settled &= !self.update(mechanics, field, &renew, changed);
    }

    /// The second half: the pair leaves the field, the tiles shift with their elements, and then the gravity may turn.
    #[inline]
    pub fn shift<L: Line>(
        &mut self,
        mechanics: &Mechanics,
        field: &mut Field<L>,
        pair: Pair,
        is_settled: &mut bool,
        mut moved: impl FnMut(u16, Spot, Spot),
    ) {
        field.take(pair, std::mem::replace(is_settled, true), |tile, from, to| {
            self.swap(from, to);
            moved(tile, from, to);
        });
        if !mechanics.gravities.is_empty() {
            let before = field.terms.gravity;
            self.set_phase(mechanics, field, (self.phase + 1) % mechanics.period());
            *is_settled = field.terms.gravity == before;
        }
    }

    pub fn set_phase<L: Line>(&mut self, mechanics: &Mechanics, field: &mut Field<L>, phase: u32) {
        self.phase = phase;
        field.terms.gravity = mechanics.gravity_at(phase).unwrap_or(field.terms.gravity);
    }

    #[inline]
    pub fn swap(&mut self, a: Spot, b: Spot) {
        if !self.cells.is_empty() {
            let [a, b] = [a, b].map(|spot| self.offset(spot));
            self.cells.swap(a, b);
        }
    }
}

/// An [`Overlay`] in a game that is only tried out, so with no events, points or clock.
#[derive(Clone)]
pub(super) struct Trial<'a> {
    pub mechanics: &'a Mechanics,
    pub overlay: Overlay,
    /// The pairs that it has played.
    pub pairs: u32,
}

impl<'a> Trial<'a> {
    #[inline]
    pub fn new(mechanics: &'a Mechanics, overlay: &Overlay) -> Self {
        Self { mechanics, overlay: overlay.clone(), pairs: 0 }
    }

    pub fn moves_left(&self, marks: Marks) -> Option<u32> {
        self.mechanics.moves_left(marks, self.pairs)
    }
}

impl Extras for Trial<'_> {
    #[inline]
    fn play<L: Line>(
        &mut self,
        field: &mut Field<L>,
        pair: Pair,
        is_settled: &mut bool,
        work: &mut Work,
        mut changed: impl FnMut(Change),
    ) {
        if !self.mechanics.is_plain() {
            // Where the gravity has turned, any tile may shift.
            let shifting = if *is_settled { 0 } else { field.tiles };
            work.spend(10 * (field.size[0] * field.size[1]) as u64 + 30 * u64::from(shifting));
        }
        self.pairs += 1;
        self.overlay.strike(self.mechanics, field, pair, 1, is_settled, &mut |spot, old, new| {
            if old.shell != new.shell {
                changed(Change::Opened(spot));
            }
        });
        let moved = |tile, from, to| changed(Change::Moved { tile, from, to });
        self.overlay.shift(self.mechanics, field, pair, is_settled, moved);
    }

    #[inline]
    fn can_pick(&self, tile: Spot) -> bool {
        self.overlay.can_pick(tile)
    }

    fn is_due(&self, tile: Spot) -> bool {
        self.moves_left(self.overlay.get(tile)).is_some()
    }

    fn haste(&self) -> Option<Haste> {
        // Each layer of a cover takes a move of its own.
        let last_start = |marks: Marks| Some(self.moves_left(marks)? as i32 - i32::from(marks.hp));
        let mut due: SmallVec<[(i32, Spot); 64]> =
            self.overlay.marked().filter_map(|(spot, marks)| Some((last_start(marks)?, spot))).collect();
        sort(&mut due);
        let slack = due.iter().zip(1..).map(|(&(moves, _), needed)| moves - needed).min()?;
        let first = due[0].1;
        Some(Haste { tile: self.overlay.key_to(self.mechanics, first).unwrap_or(first), slack })
    }

    #[inline]
    fn is_lost(&self) -> bool {
        self.overlay.has_run_out
    }
}
