//! Choosing the pieces that enter the board.

use super::Turn;
use crate::piece::{Body, Role, Token};
use crate::tables::{Content, ElementId, Stamp, Target};
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::{GoalKind, Sink};

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    /// Fills cells in bit order: lane by lane, and the piece that falls furthest first.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn refill(&mut self, cells: &Mask<B>) {
        if self.imagined {
            self.state.pieces.imagine(cells);
        } else if self.rules.usual_refill && self.state.ease == 0 {
            self.draw_kinds(cells);
        } else if cells.any() {
            self.refill_by_rule(cells.clone());
        }
    }

    /// Gives a random kind to cells that have none.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn draw_kinds(&mut self, cells: &Mask<B>) {
        let (kinds, rng) = (&mut self.state.pieces.kinds, &mut *self.rng);
        match &self.state.weights {
            None => {
                let (count, mut own) = (u32::from(self.rules.kinds), rng.clone());
                kinds.fill(cells, || own.below(count) as u8 + 1);
                *rng = own;
            }
            Some(totals) => kinds.fill(cells, || rng.weighted(totals) as u8 + 1),
        }
    }

    pub(super) fn draw_kind(&mut self) -> u8 {
        let drawn = match &self.state.weights {
            None => self.rng.index(self.rules.kinds.into()),
            Some(totals) => self.rng.weighted(totals),
        };
        drawn as u8 + 1
    }

    #[inline(never)]
    fn refill_by_rule(&mut self, mut cells: Mask<B>) {
        let rules = self.rules;
        self.spend_on_cells((2 + rules.spawning.timed.len() as u32) * cells.count());
        for (at, &(id, rule)) in rules.spawning.timed.iter().enumerate() {
            if self.is_due(id, at)
                && let Content::Piece(stamp) = rules.words.fresh(id)
            {
                let exits = rules.words.element(id).is.exits;
                let fitting = cells
                    .filter(|index| self.scripted(index).is_none() && (!exits || self.routes.to_exit[index].is_some()));
                let Some(index) = self.rng.pick(&fitting) else { continue };
                cells.remove(index);
                self.stamp(index, stamp);
                self.state.next_arrival[at] = self.state.tally.moves.saturating_add(rule.every.into());
            }
        }
        if rules.spawning.spawners.is_empty() && self.state.ease == 0 {
            return self.draw_kinds(&cells);
        }
        for index in cells {
            let stamp = self.next_from_spawner(index);
            self.stamp(index, stamp);
        }
    }

    /// Whether an element that arrives by a rule should arrive now.
    fn is_due(&self, id: ElementId, timed: usize) -> bool {
        let (rules, state, on_board) = (self.rules, &*self.state, self.state.count(id));
        let goal =
            rules.goals.iter().position(|aim| aim.action == GoalKind::BringDown && aim.target == Target::Element(id));
        let is_time = state.tally.moves >= state.next_arrival[timed];
        // A goal gets no more than it needs, and is never kept waiting with none on the board.
        let needed = goal.map_or(is_time, |goal| on_board < state.wanted[goal] && (is_time || on_board == 0));
        needed && !self.is_capped(id)
    }

    fn is_capped(&self, id: ElementId) -> bool {
        self.rules.spawning.timed.iter().any(|&(timed, rule)| timed == id && self.state.count(id) >= rule.max.into())
    }

    /// The spawner that feeds a cell, if its queue is not used up, and the next piece in it.
    fn scripted(&self, index: usize) -> Option<(usize, Stamp)> {
        let at = usize::from(self.routes.fed_by[index]).checked_sub(1)?;
        Some((at, *self.rules.spawning.spawners[at].queue.get(usize::from(self.state.queued[at]))?))
    }

    fn next_from_spawner(&mut self, index: usize) -> Stamp {
        if let Some((at, stamp)) = self.scripted(index) {
            self.state.queued[at] += 1;
            return stamp;
        }
        if self.state.ease == 0 { self.draw_from_spawner(index) } else { self.draw_with_ease(index) }
    }

    pub(super) fn draw_from_spawner(&mut self, index: usize) -> Stamp {
        let at = usize::from(self.routes.fed_by[index]).checked_sub(1);
        let spawner = at.map(|at| &self.rules.spawning.spawners[at]).filter(|spawner| !spawner.drops.is_empty());
        let drawn = spawner.map(|spawner| spawner.drops[self.rng.weighted(&spawner.totals)]);
        drawn
            .filter(|&stamp| !Content::Piece(stamp).element().is_some_and(|id| self.is_capped(id)))
            .unwrap_or(Stamp::RANDOM)
    }

    /// Puts a new piece on an empty cell, drawing its kind if that is open.
    pub(super) fn stamp(&mut self, index: usize, Stamp { kind, role }: Stamp) {
        let kind = kind.unwrap_or_else(|| self.draw_kind());
        let role = match role {
            Role::Element(body) => Role::Element(Body { just_arrived: body.countdown > 0, ..body }),
            other => other,
        };
        self.state.place(&self.rules.words, index, Token { kind, role });
    }
}
