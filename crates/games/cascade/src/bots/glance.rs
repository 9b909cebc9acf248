//! A quick guess at which swaps are worth imagining. It only ranks them; the rules then say what each does.

use super::Weights;
use crate::Cascade;
use crate::moves::Move;
use crate::piece::{Body, Role, special_along};
use crate::state::State;
use crate::tables::{Family, Target};
use gridrules_core::grid::{Bits, Kinds, Mask, falling, lower};
use gridrules_core::rules::Rng;
use smallvec::SmallVec;

/// The moves that are imagined in full.
const KEPT: usize = 3;
/// The points of a guess: for each cell that is cleared, and more if it is wanted or damages what is.
const CELL: u32 = 2;
const WANTED: u32 = 9;
const OBSTACLE: u32 = 4;
/// For each piece of a match beyond three, as it makes a special.
const LARGE: u32 = 13;
/// Against a special that goes off, and so is used up.
const SPENT: u32 = 10;
/// Operations on masks.
const QUICK_FIND: u64 = 40;
/// For what it cannot judge, and so keeps.
const UNSURE: u32 = 1 << 16;

/// The cells that a move should touch.
struct Marks<B> {
    /// Those that a match serves on the cell itself, and those that it serves from beside.
    under: Mask<B>,
    beside: Mask<B>,
    obstacles: Mask<B>,
    floors: Mask<B>,
    free: Mask<B>,
    occupied: Mask<B>,
    /// Whether matches are quick enough to find for a look at the second wave.
    sees_cascades: bool,
}

impl<B: Bits> Cascade<B> {
    /// Keeps the moves that look best, unless a glance is not enough or this move may decide the game.
    pub(super) fn keep_likeliest(&self, weights: &Weights, state: &State<B>, moves: &mut Vec<Move>, rng: &mut Rng) {
        let is_decisive = state.tally.moves_left == Some(1) || self.about_to_explode(state, 2).any();
        let waits_for_swap = weights.ways_out.first().is_some_and(|way_out| {
            let leaves = |(index, body): (usize, Body)| way_out.needs_swap(index) && self.leaving.contains(body.id);
            state.pieces.bodies(&state.pieces.elements).any(leaves)
        });
        if moves.len() <= KEPT || weights.is_subtle || is_decisive || waits_for_swap {
            return;
        }
        let marks = self.marks(state);
        let mut ranked = SmallVec::<[(u32, Move); 64]>::new();
        B::tuned(
            #[inline(always)]
            || {
                // Luck settles ties, so that no corner of the board is favoured.
                for &mv in moves.iter() {
                    ranked.push((self.guess(state, &marks, mv) << 8 | rng.below(256), mv));
                }
            },
        );
        moves.clear();
        for _ in 0..KEPT {
            let best = (0..ranked.len()).max_by_key(|&at| ranked[at].0).unwrap_or(0);
            moves.push(ranked.swap_remove(best).1);
        }
    }

    fn marks(&self, state: &State<B>) -> Marks<B> {
        let (pieces, routes) = (&state.pieces, self.routes(state));
        let mut wanted = self.in_the_way(state) | self.about_to_explode(state, 5);
        for (_, aim) in self.goals.iter().enumerate().filter(|&(goal, _)| self.left(state, goal) > 0) {
            match aim.target {
                Target::Kind(kind) if kind <= pieces.kinds.highest => wanted |= pieces.kinds.of(kind, &routes.cells),
                Target::Element(id) if self.leaving.contains(id) => {
                    let own = pieces.of_element(id);
                    wanted = (wanted | routes.downstream(&own)) - own;
                }
                _ => {}
            }
        }
        let fixed = state.fixed();
        Marks {
            beside: (&wanted & &pieces.elements) - pieces.kinds.coloured(),
            obstacles: &pieces.elements | &state.cover.cells,
            floors: (&fixed << 1) | &routes.floors,
            free: &self.geometry().cells - fixed,
            occupied: pieces.occupied(),
            sees_cascades: self.matcher.find_cost(&pieces.kinds) < QUICK_FIND * self.geometry().mask_cost,
            under: wanted,
        }
    }

    #[inline(always)]
    fn guess(&self, state: &State<B>, marks: &Marks<B>, mv: Move) -> u32 {
        let pieces = &state.pieces;
        let ends = Mask::single(mv.from()) | Mask::single(mv.to());
        let moved = &ends & &pieces.specials;
        if moved.any() && moved.count() == 2 {
            return UNSURE;
        }
        let mut kinds = pieces.kinds.clone();
        kinds.swap(mv.from(), mv.to());
        let mut matched = self.matcher.matched_cells(&kinds, &state.unmatchable);
        let mut guess = LARGE * matched.count().saturating_sub(3).min(3) + 4 * SPENT;
        // A piece that a goal wants may be on its way to an exit, or out of harm's.
        if ends.meets(&marks.beside) {
            guess += 3 * WANTED;
        }
        let mut blasted = Mask::new();
        for index in (&matched & &pieces.specials) | moved {
            let place = if ends.contains(index) { mv.from() + mv.to() - index } else { index };
            if matched.contains(place) || pieces.kinds.get(index) == 0 {
                blasted |= self.rough_reach(pieces.role(index), place, &kinds, kinds.get(index));
                guess = guess.saturating_sub(SPENT);
            }
        }
        if marks.sees_cascades {
            matched |= self.next_wave(kinds, &(&matched | &blasted), state, marks);
        }
        let near = self.geometry().grow(&matched) | &blasted;
        let cleared = matched | blasted;
        let wanted = (&cleared & &marks.under) | (&near & &marks.beside);
        guess + CELL * cleared.count() + WANTED * wanted.count() + OBSTACLE * (near & &marks.obstacles).count()
    }

    /// What matches once some cells are gone and the pieces above them have fallen straight.
    #[inline(always)]
    fn next_wave(&self, mut kinds: Kinds<B>, gone: &Mask<B>, state: &State<B>, marks: &Marks<B>) -> Mask<B> {
        kinds.clear(&(gone & &marks.free));
        let mut loose = (&marks.occupied & &marks.free) - gone;
        loop {
            let moving = falling(&loose, &marks.floors);
            if moving.is_empty() {
                return self.matcher.matched_cells(&kinds, &state.unmatchable) & &marks.free;
            }
            kinds.lower(&moving);
            lower(&mut loose, &moving);
        }
    }

    /// About what a special clears from a cell. `partner` is the kind that it was swapped with.
    #[inline(never)]
    fn rough_reach(&self, role: Role, at: usize, kinds: &Kinds<B>, partner: u8) -> Mask<B> {
        let (geometry, Role::Special(special)) = (self.geometry(), role) else { return Mask::new() };
        let around = geometry.grow(&Mask::single(at));
        let reach = match Family::of(special) {
            Family::Line => {
                let axis =
                    geometry.sides().find(|&axis| special_along(geometry.axes[axis].line) == special).unwrap_or(0);
                self.lines[axis][self.layout().line_number(geometry.axes[axis].line, self.layout().cell(at))].clone()
            }
            Family::Blast => geometry.grow(&around),
            Family::Rainbow => kinds.of(partner.max(1), &geometry.cells),
            Family::Seeker => around,
        };
        reach & &geometry.cells
    }
}
