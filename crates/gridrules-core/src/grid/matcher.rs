//! Finding what matches on a board.

use super::{Bits, Geometry, Grid, Kinds, Mask};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::ops::Range;

/// What makes a group.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Mode {
    /// Straight runs; runs that share a cell form one group.
    #[default]
    Lines,
    /// Equal pieces joined through their neighbours, in any outline.
    Connected,
}

/// A board's geometry with its rule for matches.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Matcher<B> {
    pub geometry: Geometry<B>,
    pub mode: Mode,
    pub min: usize,
    /// Whether a 2×2 block is a match in [`Mode::Lines`].
    pub squares: bool,
    /// The axes along which pieces join.
    pub axes: Range<usize>,
    /// Three in a row or column on a square grid, which has kernels of its own.
    pub(super) usual: bool,
}

/// How equal pieces are joined into groups.
#[derive(Debug, Clone, Default)]
pub struct Links<B> {
    /// For each axis, the cells that are joined to their next cell.
    pub next: [Mask<B>; 4],
    /// Every cell of a group.
    pub cells: Mask<B>,
    /// The first cell of each run. It says nothing about groups with a knot.
    pub starts: Mask<B>,
    /// Cells where a group is more than one straight run.
    pub knots: Mask<B>,
    /// The lowest cell of each matching 2×2 block.
    pub squares: Mask<B>,
}

/// All that matches on one unchanged board.
pub struct Matches<B> {
    pub(super) links: Links<B>,
    /// With wild pieces the kinds overlap, so each has links of its own, and `links` holds only their cells.
    pub(super) by_kind: SmallVec<[(u8, Links<B>); 6]>,
}

impl<B: Bits> Matches<B> {
    #[inline(always)]
    pub fn cells(&self) -> &Mask<B> {
        &self.links.cells
    }
}

impl<B: Bits> Matcher<B> {
    /// `diagonals` and `squares` apply to lines on a square grid only.
    pub fn new(geometry: Geometry<B>, mode: Mode, min: usize, diagonals: bool, squares: bool) -> Self {
        let square_lines = mode == Mode::Lines && geometry.layout.grid == Grid::Square;
        let axes = if square_lines && diagonals { 0..4 } else { geometry.sides() };
        let usual = square_lines && !diagonals && min == 3;
        Self { geometry, mode, min, squares: squares && square_lines, axes, usual }
    }

    /// A rule under which nothing matches.
    pub fn never(geometry: Geometry<B>) -> Self {
        Self { axes: 0..0, ..Self::new(geometry, Mode::Lines, 2, false, false) }
    }

    /// The same rule without the kernels, for tests that hold the two equal.
    #[cfg(test)]
    pub fn without_kernels(self) -> Self {
        Self { usual: false, ..self }
    }

    /// The matches on a board. Pieces under `unmatchable` take no part.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn find(&self, kinds: &Kinds<B>, unmatchable: &Mask<B>) -> Matches<B> {
        if self.usual && kinds.is_simple() {
            return Matches {
                links: self.usual_links(kinds, &(kinds.coloured() - unmatchable)),
                by_kind: SmallVec::new(),
            };
        }
        self.find_any(kinds, unmatchable)
    }

    /// Only the cells of what [`Self::find`] gives.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn matched_cells(&self, kinds: &Kinds<B>, unmatchable: &Mask<B>) -> Mask<B> {
        if !cfg!(feature = "small") && self.usual && kinds.is_simple() {
            return self.usual_links(kinds, &(kinds.coloured() - unmatchable)).cells;
        }
        // A copy, so that the kinds can stay in registers on the usual path.
        self.any_matched_cells(kinds.clone(), unmatchable)
    }

    #[inline(never)]
    fn any_matched_cells(&self, kinds: Kinds<B>, unmatchable: &Mask<B>) -> Mask<B> {
        self.find_any(&kinds, unmatchable).links.cells
    }

    /// The connected groups that hold one cell.
    pub fn find_at(&self, kinds: &Kinds<B>, unmatchable: &Mask<B>, index: usize) -> Matches<B> {
        let (cell, geometry) = (Mask::single(index), &self.geometry);
        let own =
            if kinds.wild.contains(index) { kinds.coloured() } else { kinds.of(kinds.get(index), &geometry.cells) };
        let joins = (own | &kinds.wild) - unmatchable;
        let mut matches = self.find_any(kinds, &(&geometry.frame - cell.flood(|front| geometry.grow(front) & &joins)));
        for (_, links) in &mut matches.by_kind {
            links.cells = self.joined(&(&cell & &links.cells), &links.next);
            links.knots = links.cells.clone();
        }
        matches
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn usual_links(&self, kinds: &Kinds<B>, live: &Mask<B>) -> Links<B> {
        let stride = self.geometry.layout.stride;
        let [pairs_along, starts_along, in_along, along] = Self::usual_runs(kinds, live, 1);
        let [pairs_across, starts_across, in_across, across] = Self::usual_runs(kinds, live, stride);
        let mut links = Links {
            next: [along, across, Mask::new(), Mask::new()],
            starts: starts_along | starts_across,
            knots: &in_along & &in_across,
            cells: in_along | in_across,
            squares: Mask::new(),
        };
        if self.squares {
            self.add_squares(&mut links, &pairs_along & &pairs_across & (pairs_along >> stride));
        }
        links
    }

    /// Along one axis: the equal pairs, the starts of runs, all their cells, and those that are joined to their next.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn usual_runs(kinds: &Kinds<B>, live: &Mask<B>, step: usize) -> [Mask<B>; 4] {
        let pairs = Self::equal_at(kinds, live, step);
        let starts = &pairs & (&pairs >> step);
        let next = (&starts << step) | starts;
        let followers = &next << step;
        [pairs, &next - &followers, followers | &next, next]
    }

    /// The live cells whose kind is that of the live cell `step` bits higher.
    #[inline(always)]
    pub(super) fn equal_at(kinds: &Kinds<B>, live: &Mask<B>, step: usize) -> Mask<B> {
        ((live >> step) & live) - kinds.differing(|plane| plane >> step)
    }

    #[inline]
    fn add_squares(&self, links: &mut Links<B>, squares: Mask<B>) {
        let stride = self.geometry.layout.stride;
        let (left, low) = (&squares | (&squares << 1), &squares | (&squares << stride));
        links.cells |= &left | (&left << stride);
        links.next[0] |= low;
        links.next[1] |= left;
        links.knots |= &squares;
        links.squares = squares;
    }

    #[inline(never)]
    fn find_any(&self, kinds: &Kinds<B>, unmatchable: &Mask<B>) -> Matches<B> {
        let (geometry, live, wild) = (&self.geometry, &(kinds.coloured() - unmatchable), &(&kinds.wild - unmatchable));
        if wild.is_empty() && self.usual {
            return Matches { links: self.usual_links(kinds, live), by_kind: SmallVec::new() };
        }
        if wild.is_empty() {
            let pairs = |axis| (geometry.back(live, axis) & live) - kinds.differing(|plane| geometry.back(plane, axis));
            return Matches { links: self.links(pairs, None), by_kind: SmallVec::new() };
        }
        let mut matches = Matches { links: Links::default(), by_kind: SmallVec::new() };
        for kind in 1..=kinds.highest {
            let real = kinds.of(kind, live);
            if real.any() {
                let own = &real | wild;
                let links = self.links(|axis| geometry.back(&own, axis) & &own, Some(&real));
                if links.cells.any() {
                    matches.links.cells |= &links.cells;
                    matches.by_kind.push((kind, links));
                }
            }
        }
        matches
    }

    /// Turns pairs of equal neighbours into groups. With wild pieces, each run or group needs one of `real`.
    fn links(&self, pairs_along: impl Fn(usize) -> Mask<B>, real: Option<&Mask<B>>) -> Links<B> {
        let mut pairs: [Mask<B>; 4] = Default::default();
        self.axes.clone().for_each(|axis| pairs[axis] = pairs_along(axis));
        match self.mode {
            Mode::Lines => self.line_links(&pairs, real),
            Mode::Connected => self.connected_links(pairs, real),
        }
    }

    fn line_links(&self, pairs: &[Mask<B>; 4], real: Option<&Mask<B>>) -> Links<B> {
        let geometry = &self.geometry;
        let mut links = Links::default();
        for axis in self.axes.clone() {
            let mut next = self.long_runs(&pairs[axis], axis, self.min);
            if let Some(real) = real {
                next &= real.flood(|front| self.follow(front, &next, axis));
            }
            let followers = geometry.forward(&next, axis);
            links.starts |= &next - &followers;
            let cells = followers | &next;
            links.knots |= &links.cells & &cells;
            links.cells |= cells;
            links.next[axis] = next;
        }
        if self.squares {
            let mut squares = self.blocks(pairs);
            if let Some(real) = real {
                let left = real | geometry.back(real, 0);
                squares &= geometry.back(&left, 1) | left;
            }
            self.add_squares(&mut links, squares);
        }
        links
    }

    /// The lowest cells of the 2×2 blocks that are joined all round.
    fn blocks(&self, next: &[Mask<B>; 4]) -> Mask<B> {
        &next[0] & &next[1] & self.geometry.back(&next[0], 1)
    }

    /// The `pairs` that are part of a run of at least `min` cells.
    fn long_runs(&self, pairs: &Mask<B>, axis: usize, min: usize) -> Mask<B> {
        let mut starts = pairs.clone();
        for _ in 2..min {
            starts = self.geometry.back(&starts, axis) & pairs;
            if starts.is_empty() {
                return starts;
            }
        }
        (2..min).fold(starts, |next, _| self.geometry.forward(&next, axis) | next)
    }

    fn connected_links(&self, pairs: [Mask<B>; 4], real: Option<&Mask<B>>) -> Links<B> {
        let (mut once, mut twice) = (Mask::new(), Mask::new());
        for axis in self.axes.clone() {
            for ends in [pairs[axis].clone(), self.geometry.forward(&pairs[axis], axis)] {
                twice |= &once & &ends;
                once |= ends;
            }
        }
        // A group has three cells or more just if one of them has two neighbours.
        let cells = match (self.min, real) {
            (2, None) => once,
            (3, None) => self.joined(&twice, &pairs),
            _ => self.large_groups(if self.min > 2 { twice } else { once }, &pairs, real),
        };
        Links { next: pairs.map(|next| next & &cells), knots: cells.clone(), cells, ..Links::default() }
    }

    fn large_groups(&self, seeds: Mask<B>, pairs: &[Mask<B>; 4], real: Option<&Mask<B>>) -> Mask<B> {
        let (mut seen, mut cells) = (Mask::new(), Mask::new());
        for seed in seeds {
            if !seen.contains(seed) {
                let group = self.joined(&Mask::single(seed), pairs);
                if group.count() as usize >= self.min && real.is_none_or(|real| group.meets(real)) {
                    cells |= &group;
                }
                seen |= group;
            }
        }
        cells
    }

    /// The cells one link away from `front` along an axis.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn follow(&self, front: &Mask<B>, next: &Mask<B>, axis: usize) -> Mask<B> {
        self.geometry.forward(&(front & next), axis) | (self.geometry.back(front, axis) & next)
    }

    /// `seeds` and every cell that links join to them.
    #[inline]
    pub(super) fn joined(&self, seeds: &Mask<B>, next: &[Mask<B>; 4]) -> Mask<B> {
        seeds
            .flood(|front| self.axes.clone().fold(Mask::new(), |all, axis| all | self.follow(front, &next[axis], axis)))
    }

    /// Whether one cell is in a group. It looks only at the cell's surroundings.
    pub fn in_group(&self, kinds: &Kinds<B>, unmatchable: &Mask<B>, index: usize) -> bool {
        if unmatchable.contains(index) {
            return false;
        }
        if !cfg!(feature = "small") && self.usual && !self.squares && kinds.is_simple() && self.geometry.is_small() {
            return self.in_usual_run(kinds, unmatchable, index);
        }
        let fits = |kind: u8| self.in_group_of(kind, kinds, unmatchable, index);
        if !kinds.wild.contains(index) {
            let kind = kinds.get(index);
            return kind != 0 && fits(kind);
        }
        let mut tried = [false; 256];
        self.any_partner(kinds, unmatchable, index, |cell| {
            let kind = kinds.get(cell);
            kind != 0
                && !unmatchable.contains(cell)
                && !std::mem::replace(&mut tried[usize::from(kind)], true)
                && fits(kind)
        })
    }

    /// On a small board, a few operations on whole masks cost less than a walk from the cell.
    fn in_usual_run(&self, kinds: &Kinds<B>, unmatchable: &Mask<B>, index: usize) -> bool {
        let own = kinds.of(kinds.get(index), &(kinds.coloured() - unmatchable));
        let in_runs = |step: usize| {
            let middles = &own & (&own >> step) & (&own << step);
            (&middles >> step) | (&middles << step) | middles
        };
        (in_runs(1) | in_runs(self.geometry.layout.stride)).contains(index)
    }

    /// Whether `test` holds for any of the cells whose kind the wild piece on `index` could take.
    fn any_partner(
        &self,
        kinds: &Kinds<B>,
        unmatchable: &Mask<B>,
        index: usize,
        mut test: impl FnMut(usize) -> bool,
    ) -> bool {
        let geometry = &self.geometry;
        if self.mode == Mode::Lines {
            let past_wilds =
                |axis, forward| geometry.ray(index, axis, forward).find(|&cell| !kinds.wild.contains(cell));
            let ends = self.axes.clone().flat_map(|axis| [past_wilds(axis, true), past_wilds(axis, false)]);
            let mut around = geometry.neighbours(index).flat_map(|cell| geometry.neighbours(cell));
            return ends.flatten().any(&mut test) || self.squares && around.any(test);
        }
        let mut seen = Mask::<B>::single(index);
        let mut open = SmallVec::<[usize; 32]>::from_slice(&[index]);
        while let Some(cell) = open.pop() {
            for neighbour in geometry.neighbours(cell) {
                if test(neighbour) {
                    return true;
                }
                if kinds.wild.contains(neighbour) && !unmatchable.contains(neighbour) && !seen.contains(neighbour) {
                    seen.insert(neighbour);
                    open.push(neighbour);
                }
            }
        }
        false
    }

    fn in_group_of(&self, kind: u8, kinds: &Kinds<B>, unmatchable: &Mask<B>, index: usize) -> bool {
        let geometry = &self.geometry;
        let is_real = |cell: usize| !kinds.wild.contains(cell);
        let joins = |&cell: &usize| (kinds.get(cell) == kind || !is_real(cell)) && !unmatchable.contains(cell);
        let tally = |(size, real): (usize, bool), cell| (size + 1, real || is_real(cell));
        let (mut size, mut real) = tally((0, false), index);
        if self.mode == Mode::Connected {
            let (mut seen, mut open) = (Mask::<B>::single(index), SmallVec::<[usize; 32]>::from_slice(&[index]));
            while let Some(cell) = open.pop() {
                for neighbour in geometry.neighbours(cell).filter(joins) {
                    if !seen.contains(neighbour) {
                        (size, real) = tally((size, real), neighbour);
                        if size >= self.min && real {
                            return true;
                        }
                        seen.insert(neighbour);
                        open.push(neighbour);
                    }
                }
            }
            return false;
        }
        let in_run = |axis| {
            let side = |forward| geometry.ray(index, axis, forward).take_while(joins);
            let (size, real) = side(true).chain(side(false)).fold((size, real), tally);
            size >= self.min && real
        };
        let in_square = |(up, right)| {
            let beside = geometry.next(index, 1, right);
            let others = [geometry.next(index, 0, up), beside, beside.and_then(|cell| geometry.next(cell, 0, up))];
            others.iter().all(|cell| cell.as_ref().is_some_and(joins))
                && (real || others.into_iter().flatten().any(is_real))
        };
        self.axes.clone().any(in_run)
            || self.squares && [(true, true), (true, false), (false, true), (false, false)].into_iter().any(in_square)
    }
}
