//! A quick guess at which swaps are worth imagining. It only ranks them; the rules then say what each does.

use super::weights::{
    OBSTACLE_HIT, SPECIALS, Supply, UNPAINTED_CELL, WANTED_ELEMENT, WANTED_HIT, WANTED_PIECE, Weights, special_worth,
};
use crate::Cascade;
use crate::moves::Move;
use crate::piece::{Body, Role, special_along};
use crate::state::State;
use crate::tables::{Family, MAX_GOALS, Target};
use gridrules_core::grid::{Bits, Kinds, Mask, falling, lower};
use gridrules_core::rules::{GoalKind, Layer, Rng};
use smallvec::SmallVec;

/// The moves that are imagined in full.
const KEPT: usize = 3;
/// The cells that it lets pieces fall, as after three in a column. A fixed number is quicker than a test.
const DROPS: u32 = 3;
/// A wanted element that matches is hard to get at, and may count down.
const MATCHING_ELEMENT: i32 = 2 * (WANTED_ELEMENT + WANTED_HIT);
/// For what it cannot judge, and so keeps.
const UNSURE: i32 = 1 << 22;

/// The cells that a move should touch.
struct Marks<B> {
    /// The kinds that goals want, and the wanted elements that match.
    kinds: SmallVec<[u8; MAX_GOALS]>,
    matching: Mask<B>,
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
}

impl<B: Bits> Marks<B> {
    /// Clears some cells, and lets the pieces above them fall straight.
    #[inline(always)]
    fn let_fall(&self, kinds: &mut Kinds<B>, matching: &mut Mask<B>, gone: &Mask<B>) {
        kinds.clear(&(gone & &self.free));
        let mut loose = (&self.occupied & &self.free) - gone;
        for _ in 0..DROPS {
            let moving = falling(&loose, &self.floors);
            kinds.lower(&moving);
            lower(matching, &moving);
            lower(&mut loose, &moving);
        }
    }
}

#[inline(always)]
fn count<B: Bits>(cells: Mask<B>) -> i32 {
    cells.count() as i32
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
        let luck = rng.bits() | 1;
        let kept = B::tuned(
            #[inline(always)]
            || self.rank(weights, state, moves, luck),
        );
        moves.clear();
        moves.extend(kept);
    }

    /// The moves with the best guesses. `luck` settles ties, so that no corner of the board is favoured.
    #[inline(always)]
    fn rank(&self, weights: &Weights, state: &State<B>, moves: &[Move], luck: u32) -> [Move; KEPT] {
        let marks = self.marks(weights, state);
        // Each is a guess, its luck and the place of its move in one number. The best come first.
        let mut kept = [i64::MIN; KEPT];
        for (at, &mv) in moves.iter().enumerate() {
            let tie = (at as u32 + 1).wrapping_mul(luck) & 0xffff_0000;
            let mut entry = i64::from(self.guess(state, &marks, mv)) << 32 | i64::from(tie) | at as i64;
            for place in &mut kept {
                (*place, entry) = (entry.max(*place), entry.min(*place));
            }
        }
        kept.map(|entry| moves[usize::from(entry as u16)])
    }

    #[inline(always)]
    fn marks(&self, weights: &Weights, state: &State<B>) -> Marks<B> {
        let (pieces, routes, geometry) = (&state.pieces, self.routes(state), self.geometry());
        let (mut kinds, mut unpainted) = (SmallVec::new(), Mask::new());
        let mut matching = self.about_to_explode(state, u8::MAX);
        let (mut elements, mut obstacles) = (Mask::new(), &pieces.elements | &state.cover.cells);
        for (_, aim) in self.goals.iter().enumerate().filter(|&(goal, _)| self.left(state, goal) > 0) {
            match aim.target {
                Target::Kind(kind) if kind <= pieces.kinds.highest => kinds.push(kind),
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
            kinds,
            matching,
            unpainted,
            sizes: [0, 0, 0, 0, made(Family::Line), made(Family::Blast), 0, made(Family::Line)],
            cell: weights.new_piece + if self.score_wins(state) { 30 } else { 4 },
            elements: for_match_and_blast(elements),
            obstacles: for_match_and_blast(obstacles),
            floors: (&fixed << 1) | &routes.floors,
            free: &geometry.cells - fixed,
            occupied: pieces.occupied(),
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
        let gone = &matched | &blasted;
        let mut matching = marks.matching.clone();
        if matching.any() {
            matching.swap(mv.from(), mv.to());
            guess += MATCHING_ELEMENT * count(&matching & &gone);
            matching -= &gone;
        }
        let wanted = |kinds: &Kinds<B>, cells: &Mask<B>| {
            WANTED_PIECE * marks.kinds.iter().map(|&kind| count(kinds.of(kind, cells))).sum::<i32>()
        };
        guess += wanted(&kinds, &gone);
        // Wild pieces make matches slow to find.
        if kinds.wild.is_empty() {
            marks.let_fall(&mut kinds, &mut matching, &gone);
            let next = self.matcher.matched_cells(&kinds, &state.unmatchable) & &marks.free;
            guess += wanted(&kinds, &next) + MATCHING_ELEMENT * count(matching & &next);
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
