//! The rules as a pack holds them.

use crate::Cascade;
use crate::bots::Weights;
use crate::piece::{Coat, Role, Token};
use crate::tables::{MAX_ELEMENTS, MAX_GOALS, MAX_TIMED};
use gridrules_core::error::Result;
use gridrules_core::grid::Compact;
use gridrules_core::pack;
use gridrules_core::rules::Layer;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The opening is a list of what stands on each bit, since most of a state is empty arrays.
#[derive(Serialize, Deserialize)]
pub(crate) struct Packed {
    rules: Cascade<Compact>,
    highest_kind: u8,
    pieces: Vec<(u16, Token)>,
    coats: Vec<(Layer, u16, Coat)>,
    reshuffles: Option<u32>,
    weights: Option<Arc<[u32]>>,
    for_bots: Weights,
}

impl Packed {
    #[cfg(feature = "levels")]
    pub fn new(rules: Cascade<Compact>, for_bots: Weights) -> Self {
        let opening = &rules.opening;
        let piece = |index: usize| Some((index as u16, opening.pieces.get(index)?));
        let coats = |layer| opening.coats(layer).iter().map(move |(index, coat)| (layer, index as u16, coat));
        Self {
            highest_kind: opening.pieces.kinds.highest,
            pieces: rules.geometry().cells.iter().filter_map(piece).collect(),
            coats: opening.coated_layers().iter().copied().flat_map(coats).collect(),
            reshuffles: opening.reshuffles_left,
            weights: opening.weights.clone(),
            for_bots,
            rules,
        }
    }

    pub fn open(bytes: &[u8]) -> Result<Cascade<Compact>> {
        let mut packed = pack::decode::<Self>(bytes)?;
        if !packed.fits_state() {
            return Err(pack::damaged());
        }
        let Self { rules, highest_kind, pieces, coats, reshuffles, weights, for_bots } = &mut packed;
        #[allow(clippy::useless_conversion, reason = "a build that reads levels keeps them in a cell")]
        let for_bots = std::mem::take(for_bots).into();
        rules.weights = for_bots;
        rules.opening = rules.blank_state(*highest_kind, rules.end.start());
        let opening = &mut rules.opening;
        opening.reshuffles_left = *reshuffles;
        opening.weights = weights.take();
        for &mut (index, token) in pieces {
            opening.place(&rules.words, index.into(), token);
        }
        for &mut (layer, index, coat) in coats {
            opening.coat(&rules.words, layer, index.into(), Some(coat));
        }
        rules.complete_opening();
        Ok(packed.rules)
    }

    /// Whether every list and element of the opening has a place in the arrays of a state.
    fn fits_state(&self) -> bool {
        let Cascade { words, buried, goals, spawning, .. } = &self.rules;
        let is_known = |id: u8| usize::from(id) < words.elements.len().min(MAX_ELEMENTS);
        let is_unknown = |(_, token): &(u16, Token)| matches!(token.role, Role::Element(body) if !is_known(body.id));
        let mut places = self.pieces.iter().map(|piece| piece.0).chain(self.coats.iter().map(|coat| coat.1));
        places.all(|index| usize::from(index) < Compact::BITS)
            && !self.pieces.iter().any(is_unknown)
            && self.coats.iter().all(|(_, _, coat)| is_known(coat.id))
            && buried.iter().all(|item| is_known(item.id))
            && usize::from(self.rules.first_scene) < self.rules.scenes.len()
            && buried.len() <= u64::BITS as usize
            && goals.len() <= MAX_GOALS
            && spawning.timed.len() <= MAX_TIMED
    }
}
