//! What the board does by itself after the player's cascade: countdowns, actions, conveyors and spreading.

use super::Turn;
use crate::piece::{Body, Coat, Role};
use crate::tables::{Content, ElementId, Stamp};
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::{Cause, EventKind, Layer, Note, Sink, Trigger, Waypoint};

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn upkeep(&mut self) {
        let rules = self.rules;
        self.state.turns = self.state.tally.moves;
        if self.state.present.meets(rules.timed) || !self.routes.conveyors.is_empty() {
            self.pass_time();
        }
        if self.state.present.meets(rules.creeping) {
            self.spread();
        }
        if self.hears(Trigger::Move) {
            self.run_rules_after_move();
        }
    }

    #[inline(never)]
    fn pass_time(&mut self) {
        if self.state.present.meets(self.rules.timed) {
            self.count_down();
        }
        let acted = !self.pending.is_empty();
        self.fire_pending();
        self.end_step();
        self.routes.conveyors.iter().for_each(|belt| self.rotate(belt, Cause::Conveyor));
        if acted || !self.routes.conveyors.is_empty() {
            self.resolve();
        }
    }

    /// Runs the countdowns, shows what has opened or shut, and queues the actions that are due.
    fn count_down(&mut self) {
        let (rules, turns) = (self.rules, self.state.turns);
        let toggled = |id| rules.words.element(id).closed(turns) != rules.words.element(id).closed(turns - 1);
        for index in self.state.cells_of(|id| rules.timed.contains(id)) {
            self.spend_on_cells(3);
            let is_in_play = self.routes.cells.contains(index);
            let mut ids = [None; 3];
            if let Role::Element(body) = self.state.pieces.role(index) {
                let countdown = body.countdown.saturating_sub(u8::from(is_in_play && !body.just_arrived));
                if countdown != body.countdown || toggled(body.id) {
                    self.rebody(index, Body { countdown, ..body }, Cause::Turn);
                }
                ids[0] = Some(body.id);
            }
            for (layer, id) in [Layer::Ground, Layer::Cover].into_iter().zip(&mut ids[1..]) {
                let coat = self.state.coats(layer).get(index);
                if coat.is_some_and(|coat| toggled(coat.id)) {
                    self.recoat(layer, index, coat);
                }
                *id = coat.map(|coat| coat.id);
            }
            for id in ids.into_iter().flatten().filter(|_| is_in_play) {
                if rules.words.element(id).every.is_some_and(|(moves, _)| turns.is_multiple_of(moves)) {
                    self.queue_action(id, index, false);
                }
            }
        }
    }

    /// Whether a countdown stands at 0. From here on, pieces that arrived in this move count down too.
    #[inline(never)]
    pub(super) fn check_countdowns(&mut self) -> bool {
        let mut exploded = false;
        for index in self.state.pieces.elements.iter() {
            if let Role::Element(body) = self.state.pieces.role(index)
                && self.rules.words.element(body.id).is.countdown.is_some()
            {
                exploded |= body.countdown == 0;
                self.state.update(index, Body { just_arrived: false, ..body });
            }
        }
        exploded
    }

    /// Moves the piece and the cover of each cell to the next, and those of the last to the first.
    pub(super) fn rotate(&mut self, ring: &[usize], cause: Cause) {
        let rules = self.rules;
        self.spend_on_cells(2 * ring.len() as u32);
        if self.events.listens() {
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                if self.state.pieces.get(from).is_some() {
                    let jump = rules.geometry().neighbours(from).all(|neighbour| neighbour != to);
                    let (from, to) = (self.cell(from), self.cell(to));
                    let path = vec![Waypoint::new(from, 0), Waypoint::new(to, 1).with_jump(jump)];
                    self.events.emit(|| EventKind::travel(from, to, cause, path));
                }
            }
        }
        let has_loads = self.state.cover.cells.any() || self.state.extra.is_some();
        for pair in ring.windows(2).rev() {
            self.state.pieces.swap(pair[0], pair[1]);
            if has_loads {
                self.state.swap_loads(pair[0], pair[1]);
            }
        }
        if has_loads && self.events.listens() {
            self.show_rotated_covers(ring);
        }
    }

    fn show_rotated_covers(&mut self, ring: &[usize]) {
        let words = &self.rules.words;
        for (&index, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let [arrived, left] =
                [index, next].map(|index| self.state.cover.get(index).filter(|coat| !words.element(coat.id).rides()));
            match (arrived, left) {
                (Some(coat), _) if arrived != left || !words.element(coat.id).counters.is_empty() => {
                    self.emit_coat(Layer::Cover, index, coat);
                }
                (None, Some(coat)) => self.emit_coat(Layer::Cover, index, Coat { hp: 0, ..coat }),
                _ => {}
            }
        }
    }

    /// Carries out what an element at `at` does when it is destroyed, or when its time has come.
    pub(super) fn act(&mut self, id: ElementId, at: usize, destroyed: bool) {
        let (rules, element) = (self.rules, self.rules.words.element(id));
        let Some(action) = (if destroyed { element.on_destroy } else { element.every.map(|(_, action)| action) })
        else {
            return;
        };
        let own = if destroyed { Mask::single(at) } else { self.cells_of_element(id, at) };
        if own.is_empty() {
            return;
        }
        if let Some(effect) = action.blast {
            self.spend_on_masks(4 * u64::from(effect.size));
            let spared = if destroyed { Mask::new() } else { own.clone() };
            self.explode(at, at, [None; 2], self.area(effect, at, self.row_axis()) - spared);
        }
        if let Some(content) = action.becomes {
            match element.is.layer {
                _ if destroyed => {}
                Layer::Piece => self.discard(at, Cause::Element),
                layer => self.recoat(layer, at, None),
            }
            self.plant(at, content);
        }
        if let Some(content) = action.drop {
            let around = if action.near { rules.geometry().grow(&own) } else { rules.geometry().cells.clone() };
            for _ in 0..action.count {
                self.plant_within(&around, content);
            }
        }
    }

    /// The cells of the element `id` at `at`; none if an earlier action has destroyed it.
    fn cells_of_element(&self, id: ElementId, at: usize) -> Mask<B> {
        let layer = self.rules.words.element(id).is.layer;
        let there = self.state.element_at(layer, at).is_some_and(|(found, _)| found == id);
        if there { self.rules.extent(id, at) } else { Mask::new() }
    }

    /// Each element that spreads takes one neighbour, unless this move destroyed one of it.
    #[inline(never)]
    fn spread(&mut self) {
        let rules = self.rules;
        for id in 0..rules.words.elements.len() as ElementId {
            if rules.creeping.contains(id) && self.state.present.contains(id) && !self.destroyed.contains(id) {
                self.spend_on_cells(rules.layout().bits() as u32 / 2);
                let mut cells = self.state.cells_of(|other| other == id) & &self.routes.cells;
                if rules.words.element(id).is.layer == Layer::Piece {
                    cells -= &self.state.cover.cells;
                }
                self.plant_within(&rules.geometry().grow(&cells), rules.words.fresh(id));
            }
        }
        self.end_step();
    }

    /// Plants on one ordinary piece among `cells`, if there is one.
    fn plant_within(&mut self, cells: &Mask<B>, content: Content) {
        self.spend_on_masks(12);
        let mut free = (cells & self.state.ordinary()) - &self.fresh;
        if let Content::Coat(layer, _) = content {
            free -= &self.state.coats(layer).cells;
        }
        self.events.note(Note::Luck);
        if let Some(index) = self.rng.pick(&free) {
            self.plant(index, content);
        }
    }

    /// Puts something on a cell where it displaces at most an ordinary piece.
    fn plant(&mut self, index: usize, content: Content) {
        match content {
            Content::Coat(layer, coat)
                if !self.state.coats(layer).cells.contains(index)
                    && self.state.can_take(&self.rules.words, index, coat) =>
            {
                self.recoat(layer, index, Some(coat))
            }
            Content::Piece(stamp) if !self.state.pieces.tagged.contains(index) => {
                self.replace(index, self.inheriting(stamp, index), Cause::Element);
            }
            _ => return,
        }
        self.fresh.insert(index);
    }

    /// What has a kind takes over that of the piece that it replaces, so that it makes no match by itself.
    pub(super) fn inheriting(&self, stamp: Stamp, index: usize) -> Stamp {
        let inherited = Some(self.state.pieces.kinds.get(index)).filter(|&kind| kind != 0 && stamp.role != Role::Plain);
        Stamp { kind: stamp.kind.or(inherited), ..stamp }
    }

    pub(super) fn replace(&mut self, index: usize, stamp: Stamp, cause: Cause) {
        self.discard(index, cause);
        self.stamp(index, stamp);
        let (rules, state) = (self.rules, &*self.state);
        self.events.emit(|| EventKind::spawn(rules.layout().cell(index), rules.look_at(state, index), cause));
    }
}
