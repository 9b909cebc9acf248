//! What the conformance suite asks of match-3 in particular.

use crate::Cascade;
use crate::piece::Role;
use crate::state::State;
use crate::turn::Turn;
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::{Rng, Silent};

pub(crate) fn audit<B: Bits>(rules: &Cascade<B>, state: &State<B>) -> Result<(), &'static str> {
    let (mut fallen, pieces) = (state.clone(), &state.pieces);
    Turn::new(rules, &mut fallen, &mut Rng::new(0), &mut Silent::default()).fall_only();
    let is_passing = |index| matches!(pieces.role(index), Role::Armed { .. } | Role::Unknown);
    let counted = |id| {
        let coats = state.coated_layers().iter().flat_map(|&layer| state.coats(layer).iter());
        let ids = coats.map(|(_, coat)| coat.id).chain(pieces.bodies(&pieces.elements).map(|(_, body)| body.id));
        ids.chain(rules.still_buried(state).map(|item| item.id)).filter(|&other| other == id).count() as u32
    };
    let hit_points = |id| {
        let coats = state.coated_layers().iter().flat_map(|&layer| state.coats(layer).iter());
        let bodies = pieces.bodies(&pieces.elements).map(|(_, body)| (body.id, body.hp));
        let all = coats.map(|(_, coat)| (coat.id, coat.hp)).chain(bodies);
        all.filter(|&(other, _)| other == id).map(|(_, hp)| u32::from(hp)).sum::<u32>()
    };
    let is_miscounted = |id| state.count(id) != counted(id) || state.hit_points(id) != hit_points(id);
    let faults = [
        (!state.dead && rules.matcher.find(&pieces.kinds, &state.unmatchable).cells().any(), "pieces match"),
        ((fallen.pieces.occupied() ^ pieces.occupied()).any(), "a piece can fall"),
        (pieces.tagged.iter().any(is_passing), "a piece is in the middle of a move"),
        ((pieces.occupied() - &rules.geometry().cells).any(), "a piece is off the board"),
        (state.cover.iter().any(|(index, coat)| !state.can_take(&rules.words, index, coat)), "a cover lacks its piece"),
        ((0..rules.words.elements.len() as u8).any(is_miscounted), "an element is miscounted"),
    ];
    faults.into_iter().find(|&(fault, _)| fault).map_or(Ok(()), |(_, what)| Err(what))
}

pub(crate) fn disturb_hidden<B: Bits>(rules: &Cascade<B>, state: &mut State<B>, rng: &mut Rng) {
    state.ease = rng.below(100) as i8;
    state.queued.iter_mut().for_each(|used| *used = rng.below(5) as u16);
    let hidden = state.extra.as_ref().map_or(Mask::new(), |extra| state.pieces.kinds.coloured_among(&extra.hidden));
    for index in hidden {
        state.pieces.kinds.set(index, rng.below(rules.kinds.into()) as u8 + 1);
    }
    for at in (0..rules.buried.len()).filter(|at| state.seen >> at & 1 == 0) {
        state.buried ^= u64::from(rng.below(2)) << at;
    }
}
