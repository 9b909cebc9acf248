//! Boosters, grants and edits.

use super::State;
use super::elements::Marks;
use super::turn::Turn;
use super::words::Content;
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::functions::links::{Line, Pair, Spot, WALL};
use gridrules_core::grid::Cell;
use gridrules_core::rules::{Booster, Cause, Edit, EventKind, Grant, Help, Layer, Placement, Sink};

impl<L: Line, S: Sink> Turn<'_, L, S> {
    pub fn help(&mut self, help: &Help) -> Result<()> {
        self.state.dead = false;
        match help {
            Help::Booster(Booster::Hammer(cell)) => self.hammer(*cell)?,
            Help::Booster(Booster::FreeSwap([a, b])) => self.swap([self.tile_at(*a)?, self.tile_at(*b)?])?,
            Help::Booster(Booster::Shuffle) if self.reshuffle(Cause::Help) => {}
            Help::Booster(Booster::Shuffle) => {
                return Err(Error::illegal("no_effect", "no arrangement of these tiles that can be cleared was found"));
            }
            Help::Booster(Booster::Place { .. }) => return Err(Error::lacking("specials")),
            Help::Grant(grant) => self.grant(grant)?,
            Help::Edit(edit) => self.edit(edit)?,
            _ => return Err(Error::lacking("such help")),
        }
        self.finish();
        Ok(())
    }

    fn grant(&mut self, grant: &Grant) -> Result<()> {
        let mechanics = &self.rules.mechanics;
        // What the countdowns take needs no limit of the level's own to raise.
        let mut rest = grant.clone();
        if mechanics.elements.iter().any(|element| element.countdown.is_some()) {
            rest.bomb_turns = 0;
        }
        if self.rules.end.time_ms.is_none() && mechanics.elements.iter().any(|element| element.countdown_ms.is_some()) {
            rest.time_ms = 0;
        }
        rest.refuse_bombs_and_weights()?;
        self.state.tally.grant(&rest)?;
        rest.add_reshuffles(&mut self.state.reshuffles_left)?;
        let moves = u8::try_from(grant.bomb_turns).unwrap_or(u8::MAX);
        self.update(Cause::Help, &|_, marks| mechanics.extended(marks, moves, grant.time_ms));
        self.events.step();
        let ease = self.state.ease;
        grant.set_ease(&mut self.state.ease)?;
        // The deal comes before any help, so only another can favour the player.
        if self.state.ease != ease && self.state.tally.moves == 0 {
            self.deal_again();
        }
        Ok(())
    }

    /// A tile that can be picked.
    fn tile_at(&self, cell: Cell) -> Result<Spot> {
        let spot = self.rules.target(cell)?;
        self.state.check_free(spot)?;
        if !self.state.field.has_tile(spot) {
            return Err(Error::illegal("empty", format!("cell {cell} is empty; pick a tile")));
        }
        Ok(spot)
    }

    /// A tile alone would leave its kind odd, so a partner goes with it: the one in the proof, or else the nearest.
    fn hammer(&mut self, cell: Cell) -> Result<()> {
        let spot = self.rules.target(cell)?;
        if !self.state.overlay.can_pick(spot) {
            if self.hit(spot) {
                self.state.proof.clear();
            }
            self.settle();
            return Ok(());
        }
        let spot = self.tile_at(cell)?;
        let State { field, overlay, proof, .. } = &*self.state;
        let planned = proof.iter().find(|pair| pair.contains(&spot) && self.rules.takes_any_order());
        let others = field.occupied().filter(|&other| other != spot && field.get(other) == field.get(spot));
        let nearest = others.min_by_key(|&other| (!overlay.can_pick(other), spot.distance(other)));
        if let Some(pair) = planned.copied().or(nearest.map(|other| [other, spot])) {
            self.remove(pair, self.rules.scoring.pair.into(), Cause::Help);
        }
        Ok(())
    }

    /// Takes a layer off a cover or a blocker, and returns whether a blocker went.
    fn hit(&mut self, target: Spot) -> bool {
        self.events.work().spend(2 * self.rules.marks.len() as u64);
        self.update(Cause::Help, &|spot, marks| marks.after_hits((spot == target).into()))
    }

    /// Lets the tiles of a board that was at rest shift into its new gaps.
    fn settle(&mut self) {
        self.events.step();
        let State { field, faces, overlay, is_settled: true, .. } = self.state else { return };
        let mut follow = Self::follow(self.rules, faces, self.events);
        field.shift_all(move |tile, from, to| {
            overlay.swap(from, to);
            follow(tile, from, to);
        });
        self.events.step();
    }

    fn swap(&mut self, [a, b]: Pair) -> Result<()> {
        let State { field, faces, overlay, proof, .. } = &mut *self.state;
        if field.get(a) == field.get(b) && overlay.get(a) == overlay.get(b) {
            return Err(Error::illegal("no_effect", "the tiles are alike, so swapping them changes nothing"));
        }
        let class = field.set(a, field.get(b));
        field.set(b, class);
        faces.swap(field.offset(a), field.offset(b));
        overlay.swap(a, b);
        proof.clear();
        for (from, to) in [(a, b), (b, a)] {
            self.events.emit(|| EventKind::shift(from.cell(), to.cell(), Cause::Swap));
        }
        self.events.step();
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        let (rules, tiles) = (self.rules, self.state.field.tiles);
        for (at, placement) in edit.set.iter().enumerate() {
            self.place(placement).map_err(|error| error.at(format!("set[{at}]")))?;
        }
        for &cell in &edit.hit {
            let spot = rules.target(cell)?;
            if self.state.overlay.can_pick(spot) {
                self.put(spot, 0, Marks::default());
            } else if !self.events.work().is_used_up() {
                self.hit(spot);
            }
        }
        let state = &mut *self.state;
        let counted = state.field.check_kinds(|class| rules.classes.name(class));
        counted.map_err(|error| error.at("after the edit").blame(ErrorKind::InvalidParams))?;
        state.proof.clear();
        if state.field.tiles != tiles {
            self.events.emit(|| EventKind::goal(0, state.field.tiles.into()));
        }
        self.settle();
        Ok(())
    }

    /// A word with a kind, a blocker or `.` takes the cell. One with only elements puts them on the tile that is there.
    fn place(&mut self, Placement { cell, to, layer, .. }: &Placement) -> Result<()> {
        let mechanics = &self.rules.mechanics;
        let is_cover = match layer {
            None | Some(Layer::Piece) => false,
            Some(_) if mechanics.elements.is_empty() => return Err(Error::lacking("layers")),
            Some(Layer::Cover) => true,
            Some(_) => return Err(Error::lacking("layers but piece and cover")),
        };
        let Content { kind, marks } = mechanics.read_new(to).map_err(|error| error.blame(ErrorKind::InvalidParams))?;
        let spot = self.rules.target(*cell)?;
        let old = self.state.overlay.get(spot);
        let new = match kind {
            Some(0) if is_cover && marks.is_plain() => old.after_hits(u8::MAX),
            _ if is_cover && (kind.is_some() || marks.tile != 0) => {
                return Err(Error::params(format!("{} is not a cover; leave the layer out", quoted(to))));
            }
            Some(kind) => {
                self.put(spot, kind, marks);
                return Ok(());
            }
            None if marks.is_plain() => return Err(Error::params("an edit deals no tile; give a kind from 1 to 255")),
            None if marks.tile == 0 => Marks { shell: marks.shell, hp: marks.hp, ..old },
            None if marks.shell == 0 => Marks { shell: old.shell, hp: old.hp, ..marks },
            None => marks,
        };
        if !self.state.field.has_tile(spot) {
            return Err(Error::params(format!("cell {cell} has no tile to change; set a kind on it first")));
        }
        self.state.overlay.set(spot, new);
        let kind = self.state.faces[self.rules.layout.offset(spot)];
        Self::show_change(mechanics, self.events, spot, [(kind, old), (kind, new)], Cause::Help);
        Ok(())
    }

    fn put(&mut self, spot: Spot, kind: u8, marks: Marks) {
        let (rules, state) = (self.rules, &mut *self.state);
        if state.field.has_tile(spot) || state.field.get(spot) == WALL {
            self.events.emit(|| EventKind::remove(spot.cell(), rules.piece_at(state, spot), Cause::Help));
        }
        rules.put(state, spot, kind, marks);
        if kind != 0 || !marks.is_plain() {
            self.events.emit(|| EventKind::spawn(spot.cell(), rules.piece_at(state, spot), Cause::Help));
        }
    }
}
