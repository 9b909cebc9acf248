//! The part of a position that only a level with mechanics of its own has.

use crate::piece::{Coat, Role};
use crate::state::{Coats, State};
use crate::tables::{Counter, Element, ElementId, Script, Vocabulary};
use gridrules_core::grid::{Bits, Cell, Layout, Mask};
use gridrules_core::rules::{Layer, Outcome};

/// The layers whose elements may have counters.
pub(super) const COUNTED_LAYERS: [Layer; 3] = [Layer::Ground, Layer::Piece, Layer::Cover];

#[derive(Clone)]
pub(super) struct Extra<B: Bits> {
    /// The game's counters and the groups'.
    pub counters: Vec<u32>,
    /// The elements' counters: for each bit, for each of [`COUNTED_LAYERS`], so many slots.
    cell_counters: Vec<u32>,
    slots: usize,
    pub right_edges: Coats<B>,
    pub bottom_edges: Coats<B>,
    /// Cells whose cover hides the piece.
    pub hidden: Mask<B>,
    /// The cells outside the window.
    pub outside: Mask<B>,
    /// The ending that a rule has declared, or the win that the rules for a win must not undo.
    pub verdict: Option<Outcome>,
    /// The rule that was running when a move was stopped.
    pub runaway: Option<u16>,
}

impl<B: Bits> Extra<B> {
    pub fn new(bits: usize, script: &Script) -> Box<Self> {
        let slots = usize::from(script.slots);
        Box::new(Self {
            counters: script.counters.iter().map(|counter| counter.start).collect(),
            cell_counters: vec![0; bits * COUNTED_LAYERS.len() * slots],
            slots,
            right_edges: Coats::new(bits),
            bottom_edges: Coats::new(bits),
            hidden: Mask::new(),
            outside: Mask::new(),
            verdict: None,
            runaway: None,
        })
    }

    fn place(&self, layer: Layer, index: usize, slot: usize) -> usize {
        let layer = usize::from(layer == Layer::Piece) + 2 * usize::from(layer == Layer::Cover);
        (index * COUNTED_LAYERS.len() + layer) * self.slots + slot
    }
}

impl<B: Bits> State<B> {
    /// A counter of the element that a layer has on a bit.
    pub(super) fn counter(&self, layer: Layer, index: usize, counter: &Counter) -> u32 {
        self.extra.as_ref().map_or(0, |extra| extra.cell_counters[extra.place(layer, index, counter.slot.into())])
    }

    pub(super) fn set_counter(&mut self, layer: Layer, index: usize, counter: &Counter, value: u32) {
        if let Some(extra) = &mut self.extra {
            let place = extra.place(layer, index, counter.slot.into());
            extra.cell_counters[place] = value;
        }
    }

    #[inline(never)]
    pub(super) fn start_counters(&mut self, element: &Element, index: usize) {
        for counter in &element.counters {
            self.set_counter(element.is.layer, index, counter, counter.start);
        }
    }

    pub(super) fn game_counter(&self, slot: u8) -> u32 {
        self.extra.as_ref().map_or(0, |extra| extra.counters[usize::from(slot)])
    }

    /// Exchanges the covers of two cells in play, and the counters of those and of the pieces.
    #[inline(never)]
    pub(super) fn swap_loads(&mut self, a: usize, b: usize) {
        if self.cover.cells.contains(a) || self.cover.cells.contains(b) {
            (self.cover.at[a], self.cover.at[b]) = (self.cover.at[b], self.cover.at[a]);
            for mask in [&mut self.cover.cells, &mut self.unmatchable, &mut self.held, &mut self.locked] {
                mask.swap(a, b);
            }
        }
        let Some(extra) = &mut self.extra else { return };
        extra.hidden.swap(a, b);
        let [from, to] = [a, b].map(|index| extra.place(Layer::Piece, index, 0));
        for slot in 0..2 * extra.slots {
            extra.cell_counters.swap(from + slot, to + slot);
        }
    }

    /// Moves what the pieces on `cells` carry one step down their lanes.
    #[inline(never)]
    pub(super) fn lower_loads(&mut self, cells: &Mask<B>) {
        for index in (&self.cover.cells | &self.pieces.elements) & cells {
            self.swap_loads(index, index - 1);
        }
    }

    /// Takes all but `cells` of a board out of play.
    pub(super) fn confine(&mut self, words: &Vocabulary, board: &Mask<B>, cells: &Mask<B>) {
        let Some(extra) = &mut self.extra else { return };
        let before = std::mem::replace(&mut extra.outside, board - cells);
        for index in before ^ &extra.outside {
            self.restrain(words, index);
        }
    }

    /// Those of `cells` that no cover hides.
    #[inline]
    pub(super) fn in_sight(&self, cells: Mask<B>) -> Mask<B> {
        match &self.extra {
            Some(extra) => cells - &extra.hidden,
            None => cells,
        }
    }

    /// Whether a cell can have this ground or cover. One that travels or hides is made for a piece of one cell.
    pub(super) fn can_take(&self, words: &Vocabulary, index: usize, coat: Coat) -> bool {
        let element = words.element(coat.id);
        let lacks_piece = element.rides() && self.pieces.get(index).is_none();
        let is_too_small = (element.rides() || element.is.hides) && self.pieces.is_large(words, index);
        !lacks_piece && !is_too_small
    }

    /// The cover of a cell, if it travels with the piece.
    pub(super) fn rider(&self, words: &Vocabulary, index: usize) -> Option<Coat> {
        self.cover.get(index).filter(|coat| words.element(coat.id).rides())
    }

    /// The element that a layer has on a bit, with its hit points.
    pub(super) fn element_at(&self, layer: Layer, index: usize) -> Option<(ElementId, u8)> {
        match (layer, self.pieces.role(index)) {
            (Layer::Piece, Role::Element(body)) => Some((body.id, body.hp)),
            (Layer::Piece, _) => None,
            _ => self.coats(layer).get(index).map(|coat| (coat.id, coat.hp)),
        }
    }

    /// A bit for each thing that a layer has on some cells. That of a large piece is its top left one.
    pub(super) fn things(&self, layer: Layer, cells: &Mask<B>) -> Mask<B> {
        if layer != Layer::Piece {
            return cells & &self.coats(layer).cells;
        }
        let mut things = self.pieces.occupied_among(cells);
        for index in cells & &self.pieces.elements {
            if let Role::Part { of } = self.pieces.role(index) {
                things.remove(index);
                things.insert(of.into());
            }
        }
        things
    }

    /// The cells from which an edge bars a step. It bars a diagonal one only if both ways round the corner are shut.
    pub(super) fn fenced(&self, layout: &Layout, Cell { row, col }: Cell) -> Mask<B> {
        let Some(extra) = &self.extra else { return Mask::new() };
        let (vertical, horizontal) = (layout.step(Cell::new(row, 0)), layout.step(Cell::new(0, col)));
        let barred = |edges: &Coats<B>, way: i32, step: isize| edges.cells.shifted(if way < 0 { -step } else { 0 });
        let (by_row, by_col) =
            (barred(&extra.bottom_edges, row, vertical), barred(&extra.right_edges, col, horizontal));
        match (row, col) {
            (_, 0) => by_row,
            (0, _) => by_col,
            _ => (by_col.shifted(-vertical) | &by_row) & (by_row.shifted(-horizontal) | &by_col),
        }
    }

    #[inline]
    pub(super) fn has_edges(&self) -> bool {
        self.extra.as_ref().is_some_and(|extra| extra.right_edges.cells.any() || extra.bottom_edges.cells.any())
    }

    /// Whether an edge bars the step between two cells that touch.
    pub(super) fn is_fenced(&self, layout: &Layout, from: usize, to: usize) -> bool {
        if !self.has_edges() {
            return false;
        }
        let (a, b) = (layout.cell(from), layout.cell(to));
        self.fenced(layout, Cell::new(b.row - a.row, b.col - a.col)).contains(from)
    }
}

/// The layers that a rule means by one: an edge may be on either side of its cell.
pub(super) fn layers_of(layer: &Layer) -> &[Layer] {
    if *layer == Layer::RightEdge { &[Layer::RightEdge, Layer::BottomEdge] } else { std::slice::from_ref(layer) }
}
