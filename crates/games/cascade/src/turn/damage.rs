//! What a match or a blast does to the cells that it reaches.

use super::Turn;
use super::rules::Audience;
use crate::formula::Occasion;
use crate::piece::{Body, Coat, Role, Token};
use crate::tables::{ElementId, HitBy, Target};
use gridrules_core::grid::{Bits, Cell, Mask};
use gridrules_core::rules::{Cause, EventKind, GoalKind, Layer, Note, Origin, Sink, Trigger};

#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    pub by: HitBy,
    pub cause: Cause,
    /// The kind of a match.
    pub kind: u8,
    /// Where a blast comes from.
    pub source: Option<usize>,
}

impl Hit {
    pub fn blast(cause: Cause, source: Option<usize>) -> Self {
        Self { by: HitBy::Blast, cause, kind: 0, source }
    }
}

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    /// Hits each of `cells` once, and returns the points for it.
    #[inline]
    pub(super) fn strike(&mut self, cells: &Mask<B>, hit: Hit) -> u64 {
        if self.state.is_layered() {
            return self.strike_layers(cells, hit);
        }
        self.clear_pieces(self.state.pieces.occupied_among(cells) - &self.fresh, hit)
    }

    /// Clears pieces that are no elements, and lights the specials among them.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn clear_pieces(&mut self, mut cells: Mask<B>, hit: Hit) -> u64 {
        let (specials, mut points) = (&cells & &self.state.pieces.specials, 0);
        if specials.any() {
            self.collect_kinds(&specials);
            points = u64::from(self.light_all(&specials, hit)) * self.rules.points.piece;
            cells -= specials;
        }
        points += self.account_for(&cells, cells.count(), hit);
        self.state.pieces.clear(&cells);
        points
    }

    /// Collects and reports `count` pieces that are about to leave, and returns their points.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn account_for(&mut self, cells: &Mask<B>, count: u32, hit: Hit) -> u64 {
        self.collect_kinds(cells);
        if self.events.listens() {
            cells.iter().for_each(|index| self.emit_removal(index, hit));
        }
        u64::from(count) * self.rules.points.piece
    }

    #[inline(never)]
    fn strike_layers(&mut self, reach: &Mask<B>, hit: Hit) -> u64 {
        self.spend_on_masks(8);
        let state = &*self.state;
        let cells = reach - &self.fresh;
        let (covered, open) = (&cells & &state.cover.cells, &cells - &state.cover.cells);
        let (elements, bare) = (&open & &state.pieces.elements, &open - &state.pieces.elements);
        let pieces = state.pieces.occupied_among(&bare);
        let paint = if state.painted.any() { self.paint_carried(reach, hit) } else { None };

        let mut points = self.clear_pieces(pieces, hit);
        let mut cleared = bare;
        if elements.any() {
            let loose = &elements - &self.state.pieces.pinned;
            points += self.hit_elements(&elements, hit);
            cleared |= loose - &self.state.pieces.elements;
        }
        points += self.hit_coats(Layer::Cover, covered, hit) + self.hit_ground(cleared, hit);
        if hit.by == HitBy::Match && self.state.present.meets(self.rules.hit_by_neighbour) {
            points += self.hit_neighbours(reach, Hit { by: HitBy::Neighbour, ..hit });
        }
        if self.state.has_edges() {
            points += self.hit_edges(reach, hit);
        }
        if let Some(id) = paint {
            let coat = Coat { id, hp: self.rules.words.element(id).is.hp };
            for index in reach - &self.state.ground.cells {
                self.recoat(Layer::Ground, index, Some(coat));
                if self.events.animates() {
                    self.note_painted(id, index);
                }
            }
        }
        if self.state.buried != 0 {
            self.spend_on_masks(2 + self.rules.buried.len() as u64 / 4);
            points += self.unearth();
        }
        points
    }

    /// The ground that spreads with a hit, because the hit starts on it or includes it.
    fn paint_carried(&self, reach: &Mask<B>, hit: Hit) -> Option<ElementId> {
        let painted = &self.state.painted;
        let index = hit.source.filter(|&source| painted.contains(source)).or_else(|| (reach & painted).first())?;
        Some(self.state.ground.at[index].id)
    }

    #[inline]
    fn hit_neighbours(&mut self, group: &Mask<B>, hit: Hit) -> u64 {
        let state = &*self.state;
        let near = (self.rules.geometry().grow(group) & &self.routes.cells) - group - &self.fresh;
        let (covered, open) = (&near & &state.cover.cells, near - &state.cover.cells);
        let (elements, bare) = (&open & &state.pieces.elements, open - &state.pieces.pinned);
        self.hit_elements(&elements, hit) + self.hit_coats(Layer::Cover, covered, hit) + self.hit_ground(bare, hit)
    }

    #[inline]
    fn hit_elements(&mut self, cells: &Mask<B>, hit: Hit) -> u64 {
        // However many of its cells are hit, a large piece takes one hit.
        let (mut points, mut seen) = (0, Mask::<B>::new());
        for index in cells.iter() {
            let Some((anchor, body)) = self.state.pieces.body(index) else { continue };
            let element = self.rules.words.element(body.id);
            if seen.contains(anchor) || !element.takes(hit.by, hit.kind, self.state.turns) {
                continue;
            }
            seen.toggle_if(anchor, true);
            if self.hears(Trigger::Hit) {
                self.note_hit(body.id, anchor, cells, hit);
            }
            if !element.is.armoured {
                points += u64::from(element.is.points);
                self.wound_element(anchor, body, body.hp - 1, hit);
            }
        }
        points
    }

    /// Sets the hit points of an element in the piece layer. At 0 it is destroyed.
    #[inline]
    pub(super) fn wound_element(&mut self, anchor: usize, body: Body, hp: u8, hit: Hit) {
        if hp > 0 {
            return self.rebody(anchor, Body { hp, ..body }, hit.cause);
        }
        let mut kind = hit.kind;
        if self.rules.words.element(body.id).is.matches {
            kind = self.state.pieces.kinds.get(anchor);
            self.collect_kinds(&Mask::single(anchor));
        }
        self.emit_removal(anchor, hit);
        self.lift_whole(anchor);
        self.note_destroyed(body.id, anchor, kind);
    }

    /// Gives a ground, cover or edge the hit points of `coat`. At 0 it is destroyed.
    #[inline]
    pub(super) fn wound_coat(&mut self, layer: Layer, index: usize, coat: Coat, hit: Hit) {
        self.recoat(layer, index, (coat.hp > 0).then_some(coat));
        if coat.hp == 0 {
            self.note_destroyed(coat.id, index, hit.kind);
        }
    }

    #[cold]
    fn note_hit(&mut self, id: ElementId, anchor: usize, reach: &Mask<B>, hit: Hit) {
        let cells = self.rules.extent(id, anchor) & reach;
        self.raise(Trigger::Hit, Audience::Element(id, anchor), Occasion::on(cells, hit.kind));
    }

    /// An edge is hit from either of its cells.
    #[cold]
    fn hit_edges(&mut self, reach: &Mask<B>, hit: Hit) -> u64 {
        let mut points = 0;
        for (layer, offset) in [(Layer::RightEdge, Cell::new(0, 1)), (Layer::BottomEdge, Cell::new(1, 0))] {
            let ends = reach.shifted(-self.rules.layout().step(offset)) | reach;
            points += self.hit_coats(layer, ends & &self.state.coats(layer).cells, hit);
        }
        points
    }

    /// A cell's ground takes one hit a wave, however many blasts cross it.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn hit_ground(&mut self, cells: Mask<B>, hit: Hit) -> u64 {
        self.hit_coats(Layer::Ground, (cells & &self.state.ground.cells) - &self.dug, hit)
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn hit_coats(&mut self, layer: Layer, cells: Mask<B>, hit: Hit) -> u64 {
        let mut points = 0;
        for index in cells {
            let coat = self.state.coats(layer).at[index];
            let element = self.rules.words.element(coat.id);
            if element.takes(hit.by, hit.kind, self.state.turns) {
                self.dug.toggle_if(index, layer == Layer::Ground);
                if self.hears(Trigger::Hit) {
                    self.note_hit(coat.id, index, &Mask::single(index), hit);
                }
                if !element.is.armoured {
                    points += u64::from(element.is.points);
                    self.wound_coat(layer, index, Coat { hp: coat.hp - 1, ..coat }, hit);
                }
            }
        }
        points
    }

    fn note_destroyed(&mut self, id: ElementId, index: usize, kind: u8) {
        self.destroyed.set(id, true);
        self.collect(GoalKind::Collect, Target::Element(id), index);
        if self.rules.words.element(id).on_destroy.is_some() {
            self.queue_action(id, index, true);
        }
        if self.hears(Trigger::Destroyed) {
            self.note_gone(Trigger::Destroyed, id, index, kind);
        }
    }

    #[cold]
    pub(super) fn note_gone(&mut self, trigger: Trigger, id: ElementId, anchor: usize, kind: u8) {
        self.raise(trigger, Audience::Element(id, anchor), Occasion::on(self.rules.extent(id, anchor), kind));
    }

    /// Collects the buried items that no ground hides any more.
    pub(super) fn unearth(&mut self) -> u64 {
        let (rules, soil, order) = (self.rules, self.state.soil(), self.order);
        let mut points = 0;
        for (at, item) in rules.buried.iter().enumerate() {
            if self.state.buried >> at & 1 != 0 && !item.cells.meets(&soil) {
                self.state.buried &= !(1 << at);
                self.state.recount(item.id, 0, -1);
                self.collect(GoalKind::Collect, Target::Element(item.id), rules.layout().index(item.cell).unwrap_or(0));
                self.events.emit(|| EventKind::layer(rules.look_buried(item, 0)).in_order(order));
                points += u64::from(rules.words.element(item.id).is.points);
            }
        }
        points
    }

    /// Sets or removes a ground, cover or edge, and says so.
    #[inline]
    pub(super) fn recoat(&mut self, layer: Layer, index: usize, coat: Option<Coat>) {
        let old = self.state.coats(layer).get(index);
        self.state.coat(&self.rules.words, layer, index, coat);
        if self.events.listens() {
            self.show_recoat(layer, index, [old, coat]);
        }
        if self.state.buried & !self.state.seen != 0 {
            self.reveal(index);
        }
    }

    /// A cover that travels or hides changes how its piece looks.
    fn show_recoat(&mut self, layer: Layer, index: usize, coats: [Option<Coat>; 2]) {
        let words = &self.rules.words;
        let [old, new] = coats.map(|coat| coat.filter(|coat| !words.element(coat.id).rides()));
        if let Some(shown) = new.or(old.map(|old| Coat { hp: 0, ..old })) {
            self.emit_coat(layer, index, shown);
        }
        let [was_hidden, is_hidden] = coats.map(|coat| coat.is_some_and(|coat| words.element(coat.id).is.hides));
        if was_hidden && !is_hidden {
            self.events.note(Note::Luck);
        }
        if ([old, new] != coats || was_hidden != is_hidden) && self.state.pieces.get(index).is_some() {
            self.emit_change(index, Cause::Element);
        }
    }

    pub(super) fn emit_coat(&mut self, layer: Layer, index: usize, coat: Coat) {
        let (rules, state, order) = (self.rules, &*self.state, self.order);
        self.events.emit(|| EventKind::layer(rules.look_coat(state, layer, index, coat)).in_order(order));
    }

    /// Destroys the cover that would travel with a piece which is about to leave.
    pub(super) fn unload(&mut self, index: usize) {
        if let Some(coat) = self.state.rider(&self.rules.words, index) {
            self.wound_coat(Layer::Cover, index, Coat { hp: 0, ..coat }, Hit::blast(Cause::Rule, None));
        }
    }

    /// Shows the item under a cell, if the cell has no soil.
    #[inline(never)]
    fn reveal(&mut self, index: usize) {
        let rules = self.rules;
        if self.state.ground.cells.contains(index) && !self.state.painted.contains(index) {
            return;
        }
        let Some(at) = rules.buried.iter().position(|item| item.cells.contains(index)) else { return };
        if (self.state.buried & !self.state.seen) >> at & 1 != 0 {
            self.state.seen |= 1 << at;
            let order = self.order;
            self.events.emit(|| EventKind::layer(rules.look_buried(&rules.buried[at], 1)).in_order(order));
        }
    }

    /// Changes the numbers of an element, and says so.
    #[inline]
    pub(super) fn rebody(&mut self, index: usize, body: Body, cause: Cause) {
        self.state.update(index, body);
        self.emit_change(index, cause);
    }

    /// Makes a piece into another that keeps its id.
    pub(super) fn transform(&mut self, index: usize, role: Role, cause: Cause) {
        let kind = if self.rules.words.has_kind(role) { self.state.pieces.kinds.get(index) } else { 0 };
        self.state.lift(index);
        self.state.place(&self.rules.words, index, Token { kind, role });
        self.emit_change(index, cause);
    }

    /// Takes a piece off the board with no effect on anything else.
    pub(super) fn discard(&mut self, index: usize, cause: Cause) {
        let anchor = if let Role::Part { of } = self.state.pieces.role(index) { usize::from(of) } else { index };
        if self.state.pieces.get(anchor).is_some() {
            self.emit_removal(anchor, Hit::blast(cause, None));
            self.lift_whole(anchor);
        }
    }

    #[inline]
    fn lift_whole(&mut self, anchor: usize) {
        if let Role::Element(body) = self.state.pieces.role(anchor)
            && self.rules.words.element(body.id).is_large()
        {
            self.rules.extent(body.id, anchor).into_iter().for_each(|index| self.state.lift(index));
        }
        if self.state.extra.is_some() && self.state.rider(&self.rules.words, anchor).is_some() {
            self.state.coat(&self.rules.words, Layer::Cover, anchor, None);
        }
        self.state.lift(anchor);
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn emit_removal(&mut self, index: usize, Hit { cause, source, .. }: Hit) {
        let (rules, state, order) = (self.rules, &*self.state, self.order);
        self.events.emit(|| {
            let by = source.map(|source| Origin::at(rules.layout().cell(source)));
            EventKind::destroy(rules.layout().cell(index), rules.look_at(state, index), cause, by).in_order(order)
        });
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn emit_change(&mut self, index: usize, cause: Cause) {
        let (rules, state, order) = (self.rules, &*self.state, self.order);
        self.events
            .emit(|| EventKind::change(rules.layout().cell(index), rules.look_at(state, index), cause).in_order(order));
    }
}
