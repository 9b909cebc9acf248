//! Boosters, grants and edits.

use super::Turn;
use super::damage::Hit;
use crate::piece::{Body, Role};
use crate::tables::{Content, running_weights};
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::grid::{Bits, Cell, Mask};
use gridrules_core::rules::{Booster, Cause, Edit, Grant, Help, Layer, Placement, Sink, Special};

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    pub(crate) fn help(&mut self, help: &Help) -> Result<()> {
        self.state.dead = false;
        match help {
            Help::Booster(Booster::Hammer(cell)) => self.hammer(*cell)?,
            Help::Booster(Booster::FreeSwap([from, to])) => self.free_swap(*from, *to)?,
            Help::Booster(Booster::Place { special, cell }) => self.place_special(*special, *cell)?,
            Help::Booster(Booster::Shuffle) => {
                if !self.reshuffle(Cause::Help) {
                    return Err(Error::illegal("no_effect", "no other arrangement of these pieces was found"));
                }
            }
            Help::Grant(grant) => self.grant(grant)?,
            Help::Edit(edit) => self.edit(edit)?,
            _ => return Err(Error::lacking("such help")),
        }
        self.end_step();
        self.finish();
        Ok(())
    }

    fn hammer(&mut self, cell: Cell) -> Result<()> {
        let index = self.rules.target(cell)?;
        self.rules.check_in_play(self.state, index)?;
        let contents = |turn: &Self| {
            let (pieces, state) = (&turn.state.pieces, &*turn.state);
            let body = pieces.elements.contains(index).then(|| pieces.body(index));
            (pieces.get(index), body, state.ground.get(index), state.cover.get(index))
        };
        let (before, score) = (contents(self), self.state.tally.score);
        self.hit_cells(Mask::single(index));
        if contents(self) == before && self.state.tally.score == score && self.pending.is_empty() {
            return Err(Error::illegal("no_effect", format!("a hammer damages nothing on cell {cell}")));
        }
        self.resolve();
        Ok(())
    }

    fn hit_cells(&mut self, cells: Mask<B>) {
        let points = self.strike(&(&cells & &self.routes.cells), Hit::blast(Cause::Help, None));
        self.add_score(points, Cause::Help, cells.first());
    }

    fn free_swap(&mut self, from: Cell, to: Cell) -> Result<()> {
        let mv = self.rules.move_between(from, Some(to))?;
        self.rules.check_pair(self.state, mv)?;
        self.swap(mv);
        if self.state.extra.is_some() {
            self.run_rules_for_move(mv);
        }
        self.trigger(mv);
        self.cascade();
        // With no wave nothing has fallen yet, and a piece may have left one that hangs in the air.
        self.resolve();
        Ok(())
    }

    fn place_special(&mut self, special: Special, cell: Option<Cell>) -> Result<()> {
        if self.state.tally.moves > 0 {
            return Err(Error::illegal("too_late", "a special can be placed only before the first move"));
        }
        let special = self.rules.words.check_special(special).map_err(|error| error.blame(ErrorKind::InvalidParams))?;
        let mut choices = self.state.ordinary();
        if let Some(cell) = cell {
            choices &= Mask::single(self.rules.target(cell)?);
        }
        let no_place = || Error::illegal("no_effect", "a special can replace only an ordinary, uncovered piece");
        let index = self.rng.pick(&choices).ok_or_else(no_place)?;
        self.transform(index, Role::Special(special), Cause::Help);
        Ok(())
    }

    fn grant(&mut self, grant: &Grant) -> Result<()> {
        self.state.tally.grant(grant)?;
        grant.add_reshuffles(&mut self.state.reshuffles_left)?;
        grant.set_ease(&mut self.state.ease)?;
        if let Some(weights) = &grant.weights {
            self.state.weights = Some(running_weights(weights, self.rules.kinds)?.into());
        }
        let turns = u8::try_from(grant.bomb_turns).unwrap_or(u8::MAX);
        for index in self.state.pieces.elements.iter().filter(|_| turns > 0) {
            if let Role::Element(body) = self.state.pieces.role(index)
                && self.rules.words.element(body.id).is.countdown.is_some()
            {
                self.rebody(index, Body { countdown: body.countdown.saturating_add(turns), ..body }, Cause::Help);
            }
        }
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        for (at, placement) in edit.set.iter().enumerate() {
            self.set(placement).map_err(|error| error.at(format!("set[{at}]")))?;
        }
        let hit = edit.hit.iter().map(|&cell| self.rules.target(cell)).collect::<Result<Mask<B>>>()?;
        self.end_step();
        self.hit_cells(hit);
        self.resolve();
        Ok(())
    }

    fn set(&mut self, Placement { cell, to, layer, .. }: &Placement) -> Result<()> {
        let (index, words) = (self.rules.target(*cell)?, &self.rules.words);
        let content = words
            .read(to)
            .and_then(|content| if let Content::Empty = content { Ok(content) } else { words.single(to) });
        match (content.map_err(|error| error.blame(ErrorKind::InvalidParams))?, *layer) {
            (Content::Empty, None | Some(Layer::Piece)) => self.discard(index, Cause::Help),
            (Content::Empty, Some(layer @ (Layer::Ground | Layer::Cover))) => self.recoat(layer, index, None),
            (Content::Piece(stamp), _) if stamp.kind > Some(self.state.pieces.kinds.highest) => {
                let highest = self.state.pieces.kinds.highest;
                return Err(Error::params(format!(
                    "{} is past this level's kinds, which go up to {highest}",
                    quoted(to)
                )));
            }
            (Content::Piece(stamp), None | Some(Layer::Piece)) => self.replace(index, stamp, Cause::Help),
            (Content::Coat(_, coat), _) if !self.state.can_take(words, index, coat) => {
                return Err(Error::params(format!("{} needs a piece of one cell under it", quoted(to))));
            }
            (Content::Coat(own, coat), _) if layer.is_none_or(|layer| layer == own) => {
                self.recoat(own, index, Some(coat))
            }
            _ => {
                return Err(Error::params(format!(
                    "{} does not belong in that layer; leave \"layer\" out",
                    quoted(to)
                )));
            }
        }
        Ok(())
    }
}
