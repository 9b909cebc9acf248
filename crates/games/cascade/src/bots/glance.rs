//! A quick guess at which swaps are worth imagining. It only ranks them; the rules then say what each does.

use super::weights::{
    OBSTACLE_HIT, SPECIALS, Supply, UNPAINTED_CELL, WANTED_ELEMENT, WANTED_HIT, WANTED_PIECE, Weights, special_worth,
};
use crate::Cascade;
use crate::moves::Move;
use crate::piece::{Body, Role, special_along};
use crate::state::State;
use crate::tables::{Family, Target};
use gridrules_core::grid::{Bits, Kinds, Mask, falling, lower};
use gridrules_core::rules::{GoalKind, Layer, Rng};
use std::hint::select_unpredictable;

/// The moves that are imagined in full: more where the guess sees no cascade.
const KEPT: usize = 5;
const KEPT_WITH_CASCADES: usize = 3;
/// A wanted element that matches is hard to get at, and may count down.
const MATCHING_ELEMENT: i32 = 2 * (WANTED_ELEMENT + WANTED_HIT);
/// Operations on masks.
const QUICK_FIND: u64 = 40;
/// For what it cannot judge, and so keeps.
const UNSURE: i32 = 1 << 22;

/// The cells that a move should touch.
struct Marks<B> {
    /// Pieces that a goal wants for their kind, and wanted elements that match. Both move with a swap or a fall.
    pieces: [Mask<B>; 2],
    /// Cells that lack a ground which spreads.
    unpainted: Mask<B>,
    /// The cells on which a match damages what a goal wants, and anything else; and the same for a blast.
    elements: [Mask<B>; 2],
    obstacles: [Mask<B>; 2],
    /// The worth of clearing any cell, and of the special that a match of each size leaves. Six are mostly two threes.
    cell: i32,
    sizes: [i32; 8],
    floors: Mask<B>,
    free: Mask<B>,
    occupied: Mask<B>,
    /// Whether matches are quick enough to find for a look at the second wave.
    sees_cascades: bool,
}

#[inline(always)]
fn count<B: Bits>(cells: Mask<B>) -> i32 {
    cells.count() as i32
}

#[inline(always)]
fn wanted_among<B: Bits>(cells: &Mask<B>, [kinds, elements]: &[Mask<B>; 2]) -> i32 {
    WANTED_PIECE * count(cells & kinds) + MATCHING_ELEMENT * count(cells & elements)
}

impl<B: Bits> Cascade<B> {
    /// Keeps the moves that look best, unless a glance is not enough or this move may decide the game.
    pub(super) fn keep_likeliest(&self, weights: &Weights, state: &State<B>, moves: &mut Vec<Move>, rng: &mut Rng) {
        let is_decisive = state.tally.moves_left == Some(1) || self.about_to_explode(state, 2).any();
        let waits_for_swap = weights.ways_out.first().is_some_and(|way_out| {
            let leaves = |(index, body): (usize, Body)| way_out.needs_swap(index) && self.leaving.contains(body.id);
            state.pieces.bodies(&state.pieces.elements).any(leaves)
        });
        let lacks = |(goal, supply): (usize, &Supply)| !supply.inlets.is_empty() && self.left(state, goal) > 0;
        let waits_for_spawner = weights.supplies.iter().enumerate().any(lacks);
        if moves.len() <= KEPT || waits_for_spawner || weights.is_subtle || is_decisive || waits_for_swap {
            return;
        }
        let marks = self.marks(weights, state);
        // The best come first. Luck settles ties, so that no corner of the board is favoured.
        let mut kept = [(i64::MIN, moves[0]); KEPT];
        B::tuned(
            #[inline(always)]
            || {
                for &mv in moves.iter() {
                    let mut entry = (i64::from(self.guess(state, &marks, mv)) << 32 | i64::from(rng.bits()), mv);
                    for place in &mut kept {
                        (*place, entry) = select_unpredictable(entry.0 > place.0, (entry, *place), (*place, entry));
                    }
                }
            },
        );
        moves.clear();
        moves.extend(kept.map(|(_, mv)| mv));
        moves.truncate(if marks.sees_cascades && self.routes(state).open_sky { KEPT_WITH_CASCADES } else { KEPT });
    }

    fn marks(&self, weights: &Weights, state: &State<B>) -> Marks<B> {
        let (pieces, routes, geometry) = (&state.pieces, self.routes(state), self.geometry());
        let (mut wanted, mut unpainted) = (Mask::new(), Mask::new());
        let mut matching = self.about_to_explode(state, u8::MAX);
        let (mut elements, mut obstacles) = (Mask::new(), &pieces.elements | &state.cover.cells);
        for (_, aim) in self.goals.iter().enumerate().filter(|&(goal, _)| self.left(state, goal) > 0) {
            match aim.target {
                Target::Kind(kind) if kind <= pieces.kinds.highest => wanted |= pieces.kinds.of(kind, &routes.cells),
                Target::Element(_) if aim.action == GoalKind::Spread => unpainted = &routes.cells - &state.painted,
                Target::Element(id) if self.leaving.contains(id) => {
                    let own = pieces.of_element(id);
                    elements |= routes.downstream(&own) - own;
                }
                Target::Element(id) => match self.words.element(id).is.layer {
                    Layer::Piece if self.words.element(id).is.matches => matching |= pieces.of_element(id),
                    Layer::Piece => elements |= pieces.of_element(id),
                    Layer::Buried => {
                        obstacles |= state.soil();
                        self.still_buried(state).for_each(|item| elements |= &item.cells & state.soil());
                    }
                    layer => elements |= state.coats(layer).of_element(id),
                },
                _ => {}
            }
        }
        let blockers = &pieces.elements - pieces.kinds.coloured();
        let for_match_and_blast = |cells: Mask<B>| [geometry.grow(&(&cells & &blockers)) | &cells, cells];
        let made = |family: Family| SPECIALS[family as usize] * i32::from(self.makes[family as usize]);
        let fixed = state.fixed();
        Marks {
            pieces: [wanted, matching],
            unpainted,
            sizes: [0, 0, 0, 0, made(Family::Line), made(Family::Blast), 0, made(Family::Line)],
            cell: weights.new_piece + if self.score_wins(state) { 30 } else { 4 },
            elements: for_match_and_blast(elements),
            obstacles: for_match_and_blast(obstacles),
            floors: (&fixed << 1) | &routes.floors,
            free: &geometry.cells - fixed,
            occupied: pieces.occupied(),
            sees_cascades: self.matcher.find_cost(&pieces.kinds) < QUICK_FIND * geometry.mask_cost,
        }
    }

    #[inline(always)]
    fn guess(&self, state: &State<B>, marks: &Marks<B>, mv: Move) -> i32 {
        let pieces = &state.pieces;
        let ends = Mask::single(mv.from()) | Mask::single(mv.to());
        let moved = &ends & &pieces.specials;
        if moved.any() && moved.count() == 2 {
            return UNSURE;
        }
        let mut kinds = pieces.kinds.clone();
        kinds.swap(mv.from(), mv.to());
        let mut matched = self.matcher.matched_cells(&kinds, &state.unmatchable);
        let mut guess = marks.sizes[matched.count().min(7) as usize];
        let mut blasted = Mask::new();
        for index in (&matched & &pieces.specials) | moved {
            let place = if ends.contains(index) { mv.from() + mv.to() - index } else { index };
            if matched.contains(place) || pieces.kinds.get(index) == 0 {
                blasted |= self.rough_reach(pieces.role(index), place, &kinds, kinds.get(index));
                guess -= special_worth(pieces.role(index));
            }
        }
        let mut wanted = marks.pieces.clone();
        wanted.iter_mut().for_each(|wanted| wanted.swap(mv.from(), mv.to()));
        let gone = &matched | &blasted;
        guess += wanted_among(&gone, &wanted);
        if marks.sees_cascades {
            let next = self.next_wave(kinds, &mut wanted, &gone, state, marks);
            guess += wanted_among(&next, &wanted);
            matched |= next;
        }
        let hits = |[by_match, by_blast]: &[Mask<B>; 2]| count((&matched & by_match) | (&blasted & by_blast));
        guess += WANTED_HIT * hits(&marks.elements) + OBSTACLE_HIT * hits(&marks.obstacles);
        let cleared = matched | blasted;
        if marks.unpainted.any() && cleared.meets(&state.painted) {
            guess += UNPAINTED_CELL * count(&cleared & &marks.unpainted);
        }
        guess + marks.cell * count(cleared)
    }

    /// What matches once some cells are gone and the pieces above them have fallen straight.
    #[inline(always)]
    fn next_wave(
        &self,
        mut kinds: Kinds<B>,
        wanted: &mut [Mask<B>; 2],
        gone: &Mask<B>,
        state: &State<B>,
        marks: &Marks<B>,
    ) -> Mask<B> {
        kinds.clear(&(gone & &marks.free));
        wanted.iter_mut().for_each(|wanted| *wanted -= gone);
        let mut loose = (&marks.occupied & &marks.free) - gone;
        loop {
            let moving = falling(&loose, &marks.floors);
            if moving.is_empty() {
                return self.matcher.matched_cells(&kinds, &state.unmatchable) & &marks.free;
            }
            kinds.lower(&moving);
            wanted.iter_mut().for_each(|wanted| lower(wanted, &moving));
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
