//! A match-3 position.

use super::Buried;
use super::extra::Extra;
use super::piece::{Body, Coat, Role, Token};
use crate::tables::{ElementId, ElementSet, MAX_ELEMENTS, MAX_GOALS, MAX_SPAWNERS, MAX_TIMED, Vocabulary};
use gridrules_core::grid::{Bits, Kinds, Mask, Swaps, lower};
use gridrules_core::rules::{Layer, Tally};
use std::sync::Arc;

/// The piece layer. An ordinary piece lives in the bit planes alone; any other is `tagged`.
#[derive(Clone)]
pub(super) struct Pieces<B: Bits> {
    pub kinds: Kinds<B>,
    pub tagged: Mask<B>,
    /// Specials, armed ones included.
    pub specials: Mask<B>,
    /// Every cell of an element.
    pub elements: Mask<B>,
    /// Elements that do not fall.
    pub pinned: Mask<B>,
    /// Elements that do not swap.
    pub unswappable: Mask<B>,
    /// Meaningful only on `specials` and `elements`, so that the pieces which a bot imagines cost nothing to move.
    roles: B::PerCell<Role>,
}

impl<B: Bits> Pieces<B> {
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn occupied(&self) -> Mask<B> {
        self.kinds.coloured() | &self.tagged
    }

    /// [`Self::occupied`] within a few cells, at a cost that does not grow with the board.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn occupied_among(&self, cells: &Mask<B>) -> Mask<B> {
        self.kinds.coloured_among(cells) | (cells & &self.tagged)
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn role(&self, index: usize) -> Role {
        if !self.tagged.contains(index) {
            Role::Plain
        } else if self.specials.contains(index) || self.elements.contains(index) {
            self.roles[index]
        } else if self.kinds.wild.contains(index) {
            Role::Wild
        } else {
            Role::Unknown
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Token> {
        let token = Token { kind: self.kinds.get(index), role: self.role(index) };
        (token != Token { kind: 0, role: Role::Plain }).then_some(token)
    }

    /// The element on a cell of `elements`, with the cell that holds its hit points.
    #[inline]
    pub fn body(&self, index: usize) -> Option<(usize, Body)> {
        let anchor = if let Role::Part { of } = self.roles[index] { usize::from(of) } else { index };
        if let Role::Element(body) = self.roles[anchor] { Some((anchor, body)) } else { None }
    }

    /// Each element once, among some cells.
    #[inline]
    pub fn bodies(&self, among: &Mask<B>) -> impl Iterator<Item = (usize, Body)> + '_ {
        let body = |index| if let Role::Element(body) = self.roles[index] { Some((index, body)) } else { None };
        (among & &self.elements).into_iter().filter_map(body)
    }

    pub fn is_large(&self, words: &Vocabulary, index: usize) -> bool {
        self.elements.contains(index) && self.body(index).is_some_and(|(_, body)| words.element(body.id).is_large())
    }

    /// The cells of one element.
    pub fn of_element(&self, id: ElementId) -> Mask<B> {
        self.elements.filter(|index| self.body(index).is_some_and(|(_, body)| body.id == id))
    }

    /// The pieces that a bot has imagined.
    pub fn unknown(&self) -> Mask<B> {
        &self.tagged - &self.specials - &self.elements - &self.kinds.wild
    }

    /// The masks that say what a tagged piece is. They travel with it.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn tags(&mut self) -> [&mut Mask<B>; 5] {
        [&mut self.tagged, &mut self.specials, &mut self.elements, &mut self.unswappable, &mut self.pinned]
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn clear(&mut self, cells: &Mask<B>) {
        self.kinds.clear(cells);
        if self.tagged.meets(cells) {
            self.tags().into_iter().for_each(|tag| *tag -= cells);
        }
    }

    /// Exchanges what two cells hold.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn swap(&mut self, a: usize, b: usize) {
        self.kinds.swap(a, b);
        if self.tagged.contains(a) || self.tagged.contains(b) {
            self.swap_tags(a, b);
        }
    }

    fn swap_tags(&mut self, a: usize, b: usize) {
        (self.roles[a], self.roles[b]) = (self.roles[b], self.roles[a]);
        self.tags().into_iter().for_each(|tag| tag.swap(a, b));
    }

    /// Moves `cells`, none of them pinned, one step down their lanes.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn lower(&mut self, cells: &Mask<B>) {
        self.kinds.lower(cells);
        if self.tagged.meets(cells) {
            for index in (&self.specials | &self.elements) & cells {
                self.roles[index - 1] = self.roles[index];
            }
            lower(&mut self.tagged, cells);
            lower(&mut self.specials, cells);
            if self.elements.any() {
                lower(&mut self.elements, cells);
                lower(&mut self.unswappable, cells);
            }
        }
    }

    /// Fills empty cells with pieces that nobody has seen yet.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn imagine(&mut self, cells: &Mask<B>) {
        self.tagged |= cells;
    }
}

/// The ground, the covers, or the edges on one side of the cells.
#[derive(Clone)]
pub(super) struct Coats<B: Bits> {
    pub cells: Mask<B>,
    /// Meaningful only on `cells`.
    pub at: B::PerCell<Coat>,
}

impl<B: Bits> Coats<B> {
    pub fn new(bits: usize) -> Self {
        Self { cells: Mask::new(), at: B::per_cell(bits) }
    }

    pub fn get(&self, index: usize) -> Option<Coat> {
        self.cells.contains(index).then(|| self.at[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Coat)> + '_ {
        self.cells.iter().map(|index| (index, self.at[index]))
    }
}

#[derive(Clone)]
pub(crate) struct State<B: Bits> {
    pub(super) pieces: Pieces<B>,
    pub(super) ground: Coats<B>,
    pub(super) cover: Coats<B>,
    /// Cells whose piece is kept from matching, falling and swapping: by its cover, or as it is outside the window.
    pub(super) unmatchable: Mask<B>,
    pub(super) held: Mask<B>,
    pub(super) locked: Mask<B>,
    /// Cells whose ground spreads.
    pub(super) painted: Mask<B>,
    /// The legal swaps and taps, kept from the end of the last move.
    pub(super) swaps: Swaps<B>,
    pub(super) taps: Mask<B>,
    pub(super) tally: Tally,
    /// Moves whose countdowns have run. Between moves it equals `tally.moves`.
    pub(super) turns: u32,
    pub(super) reshuffles_left: Option<u32>,
    /// The board has no move, and could not be reshuffled.
    pub(super) dead: bool,
    /// A countdown on the board is at 0.
    pub(super) exploded: bool,
    /// For each goal that counts, how many are still wanted.
    pub(super) wanted: [u32; MAX_GOALS],
    /// How many of each element there are, their hit points together, and of which there are any.
    on_board: [u16; MAX_ELEMENTS],
    hit_points: [u32; MAX_ELEMENTS],
    pub(super) present: ElementSet,
    /// A bit for each of the level's buried items that is still there.
    pub(super) buried: u64,
    /// A bit for each of them that has had a cell uncovered. The player knows of no other.
    pub(super) seen: u64,
    /// For each spawner, how much of its queue is used.
    pub(super) queued: [u16; MAX_SPAWNERS],
    /// For each element that arrives by a rule, the first move in which the next one may.
    pub(super) next_arrival: [u32; MAX_TIMED],
    /// The running weights of the kinds, unless they are equal.
    pub(super) weights: Option<Arc<[u32]>>,
    /// How much new pieces favour the player, from -100 to 100.
    pub(super) ease: i8,
    /// The place of the routes that hold now, among the level's.
    pub(super) scene: u16,
    /// Only a level with mechanics of its own has this, so that the others do not pay for them.
    pub(super) extra: Option<Box<Extra<B>>>,
}

/// What stands in for the opening while a pack is read.
impl<B: Bits> Default for State<B> {
    fn default() -> Self {
        Self::new(0, 0, Tally::default())
    }
}

impl<B: Bits> State<B> {
    pub(super) fn new(bits: usize, highest_kind: u8, tally: Tally) -> Self {
        Self {
            pieces: Pieces {
                kinds: Kinds::new(highest_kind),
                tagged: Mask::new(),
                specials: Mask::new(),
                elements: Mask::new(),
                pinned: Mask::new(),
                unswappable: Mask::new(),
                roles: B::per_cell(bits),
            },
            ground: Coats::new(bits),
            cover: Coats::new(bits),
            unmatchable: Mask::new(),
            held: Mask::new(),
            locked: Mask::new(),
            painted: Mask::new(),
            swaps: Swaps::default(),
            taps: Mask::new(),
            turns: tally.moves,
            tally,
            reshuffles_left: None,
            dead: false,
            exploded: false,
            wanted: [0; MAX_GOALS],
            on_board: [0; MAX_ELEMENTS],
            hit_points: [0; MAX_ELEMENTS],
            present: ElementSet::default(),
            buried: 0,
            seen: 0,
            queued: [0; MAX_SPAWNERS],
            next_arrival: [0; MAX_TIMED],
            weights: None,
            ease: 0,
            scene: 0,
            extra: None,
        }
    }

    /// Whether there is anything but pieces and specials.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn is_layered(&self) -> bool {
        self.present.any()
    }

    /// The cells whose contents do not fall. A cover holds its cell even when that is empty.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn fixed(&self) -> Mask<B> {
        &self.pieces.pinned | &self.held
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn swappable(&self) -> Mask<B> {
        self.pieces.occupied() - &self.pieces.unswappable - &self.locked
    }

    /// The cells that are in no group, where groups are tapped. A special may have a kind, but is tapped by itself.
    #[inline]
    pub(super) fn ungrouped(&self) -> Mask<B> {
        &self.unmatchable | &self.pieces.specials
    }

    /// Uncovered pieces in play that are nothing but their kind.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn ordinary(&self) -> Mask<B> {
        self.pieces.kinds.coloured() - &self.pieces.tagged - &self.cover.cells - &self.held
    }

    pub(super) fn count(&self, id: ElementId) -> u32 {
        self.on_board[usize::from(id)].into()
    }

    pub(super) fn hit_points(&self, id: ElementId) -> u32 {
        self.hit_points[usize::from(id)]
    }

    /// Changes the numbers of an element in the piece layer.
    #[inline]
    pub(super) fn update(&mut self, index: usize, body: Body) {
        if let Role::Element(old) = std::mem::replace(&mut self.pieces.roles[index], Role::Element(body)) {
            let sum = &mut self.hit_points[usize::from(body.id)];
            *sum = (*sum + u32::from(body.hp)).saturating_sub(old.hp.into());
        }
    }

    /// Counts an element with so many hit points in, or out.
    #[inline]
    pub(super) fn recount(&mut self, id: ElementId, hp: u8, change: i16) {
        let sum = &mut self.hit_points[usize::from(id)];
        *sum = sum.saturating_add_signed(i32::from(hp) * i32::from(change));
        let count = &mut self.on_board[usize::from(id)];
        *count = count.saturating_add_signed(change);
        self.present.set(id, *count > 0);
    }

    /// The cells of the pieces, ground, covers and edges whose element passes a test.
    pub(super) fn cells_of(&self, wanted: impl Fn(ElementId) -> bool) -> Mask<B> {
        let pieces =
            self.pieces.elements.filter(|index| self.pieces.body(index).is_some_and(|(_, body)| wanted(body.id)));
        let coated = |coats: &Coats<B>| coats.cells.filter(|index| wanted(coats.at[index].id));
        self.coated_layers().iter().fold(pieces, |all, &layer| all | coated(self.coats(layer)))
    }

    /// Puts a piece on an empty cell.
    #[inline]
    pub(super) fn place(&mut self, words: &Vocabulary, index: usize, Token { kind, role }: Token) {
        self.pieces.kinds.put(index, kind);
        let (falls, swaps) = match role {
            Role::Plain => return,
            Role::Element(body) => {
                self.recount(body.id, body.hp, 1);
                let element = words.element(body.id);
                if !element.counters.is_empty() {
                    self.start_counters(element, index);
                }
                (element.is.falls, element.is.swaps)
            }
            Role::Part { .. } => (false, false),
            _ => (true, true),
        };
        let pieces = &mut self.pieces;
        pieces.roles[index] = role;
        pieces.kinds.wild.toggle_if(index, role == Role::Wild);
        let special = matches!(role, Role::Special(_) | Role::Armed { .. });
        let element = matches!(role, Role::Element(_) | Role::Part { .. });
        for (tag, holds) in pieces.tags().into_iter().zip([true, special, element, !swaps, !falls]) {
            tag.toggle_if(index, holds);
        }
    }

    /// Empties one cell.
    #[inline]
    pub(super) fn lift(&mut self, index: usize) {
        if let Role::Element(body) = self.pieces.role(index) {
            self.recount(body.id, body.hp, -1);
        }
        self.pieces.clear(&Mask::single(index));
    }

    /// Exchanges two pieces that are free to move, with what they carry.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.pieces.swap(a, b);
        if self.extra.is_some() {
            self.swap_loads(a, b);
        }
    }

    /// The layers that [`Self::coats`] has.
    pub(super) fn coated_layers(&self) -> &'static [Layer] {
        let all = &[Layer::Ground, Layer::Cover, Layer::RightEdge, Layer::BottomEdge];
        if self.extra.is_some() { all } else { &all[..2] }
    }

    #[inline]
    pub(super) fn coats(&self, layer: Layer) -> &Coats<B> {
        match (layer, &self.extra) {
            (Layer::Cover, _) => &self.cover,
            (Layer::RightEdge, Some(extra)) => &extra.right_edges,
            (Layer::BottomEdge, Some(extra)) => &extra.bottom_edges,
            _ => &self.ground,
        }
    }

    /// Sets or removes the ground, the cover or an edge of a cell.
    #[inline]
    pub(super) fn coat(&mut self, words: &Vocabulary, layer: Layer, index: usize, coat: Option<Coat>) {
        let coats = match (layer, &mut self.extra) {
            (Layer::Cover, _) => &mut self.cover,
            (Layer::RightEdge, Some(extra)) => &mut extra.right_edges,
            (Layer::BottomEdge, Some(extra)) => &mut extra.bottom_edges,
            _ => &mut self.ground,
        };
        let old = coats.get(index);
        coats.cells.set(index, coat.is_some());
        coats.at[index] = coat.unwrap_or_default();
        old.into_iter().for_each(|old| self.recount(old.id, old.hp, -1));
        if let Some(new) = coat {
            self.recount(new.id, new.hp, 1);
            if self.extra.is_some() && old.is_none_or(|old| old.id != new.id) {
                self.start_counters(words.element(new.id), index);
            }
        }
        match layer {
            Layer::Cover => self.restrain(words, index),
            Layer::Ground => self.painted.set(index, coat.is_some_and(|coat| words.element(coat.id).is.spreads)),
            _ => {}
        }
    }

    /// Works out what the piece on a cell is kept from.
    pub(super) fn restrain(&mut self, words: &Vocabulary, index: usize) {
        let is = self.cover.get(index).map(|coat| &words.element(coat.id).is);
        let mut is_outside = false;
        if let Some(extra) = &mut self.extra {
            is_outside = extra.outside.contains(index);
            extra.hidden.set(index, is.is_some_and(|is| is.hides));
        }
        self.unmatchable.set(index, is_outside || is.is_some_and(|is| !is.matches));
        self.held.set(index, is_outside || is.is_some_and(|is| !is.falls));
        self.locked.set(index, is_outside || is.is_some_and(|is| !is.swaps));
    }

    /// The ground that hides what is buried.
    pub(super) fn soil(&self) -> Mask<B> {
        &self.ground.cells - &self.painted
    }

    /// Buries those of the level's items whose bit is set in `which`.
    pub(super) fn bury(&mut self, items: &[Buried<B>], which: u64) {
        for (at, item) in items.iter().enumerate().filter(|(at, _)| which >> at & 1 != 0) {
            self.buried |= 1 << at;
            self.recount(item.id, 0, 1);
        }
        self.seen = self.uncovered(items);
    }

    /// A bit for each item that has a cell with no soil on it.
    pub(super) fn uncovered(&self, items: &[Buried<B>]) -> u64 {
        let soil = self.soil();
        items.iter().rev().fold(0, |bits, item| bits << 1 | u64::from((&item.cells - &soil).any()))
    }
}
