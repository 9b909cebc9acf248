//! Gravity: straight falls, then portals and currents, then diagonal slides, until nothing moves.

use super::Turn;
use crate::tables::{Stream, Target};
use gridrules_core::grid::{Bits, Cell, Mask, falling, lower, stretch_below};
use gridrules_core::rules::{Cause, GoalKind, Sink, Trail, Trigger};

/// The operations on masks that let every loose piece drop by one cell.
const DROP_COST: u64 = 12;
/// Those of one round of portals and slides.
const ROUND_COST: u64 = 60;

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    /// Lets everything fall, refills, and collects what comes to rest on an exit.
    #[inline]
    pub(super) fn fall(&mut self) {
        B::tuned(
            #[inline(always)]
            || self.fall_and_collect(),
        );
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn fall_and_collect(&mut self) {
        // A spawner could pour ingredients into an exit for ever. What is left on one waits for the next fall.
        for rounds_left in (0..=self.rules.layout().stride).rev() {
            self.fall_to_rest();
            if !self.state.present.meets(self.rules.leaving)
                || !self.state.pieces.elements.meets(&self.routes.exits)
                || rounds_left == 0
                || self.must_stop()
                || !self.collect_at_exits()
            {
                return;
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn fall_only(&mut self) {
        self.fall_to_rest();
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn fall_to_rest(&mut self) {
        let (rules, routes) = (self.rules, self.routes);
        let mut trail =
            if self.events.listens() { Trail::new(rules.layout(), self.events.animates()) } else { Trail::default() };
        let fixed = self.state.fixed();
        let (mut floors, open) = ((&fixed << 1) | &routes.floors, &rules.geometry().cells - &fixed);
        let has_extra = self.state.extra.is_some();
        if has_extra {
            floors |= self.state.fenced(rules.layout(), Cell::new(0, 0).toward(rules.layout().gravity));
        }
        let mut side = 0;
        loop {
            let mut loose = self.state.pieces.occupied() & &open;
            let fallers = self.events.listens().then(|| falling(&loose, &floors));
            let resting = fallers.as_ref().map(|fallers| &loose - fallers);
            let mut drops = 0;
            loop {
                let moving = falling(&loose, &floors);
                if moving.is_empty() {
                    break;
                }
                if has_extra {
                    self.state.lower_loads(&moving);
                }
                self.state.pieces.lower(&moving);
                lower(&mut loose, &moving);
                drops += 1;
            }
            self.spend_on_masks(drops * DROP_COST);
            if let Some((fallers, resting)) = fallers.zip(resting) {
                // Pieces keep their order as they fall.
                fallers.into_iter().zip(&loose - resting).for_each(|(from, to)| trail.fall(rules.layout(), from, to));
            }
            let holes = &open - &loose;
            let all_fed = routes.open_sky && fixed.is_empty() && !has_extra;
            let fed = if all_fed { holes.clone() } else { stretch_below(&(&holes & &routes.entries), &holes, &floors) };
            self.refill(&fed);
            if self.events.listens() {
                for index in fed.iter() {
                    let entry = (index..).find(|&above| routes.entries.contains(above)).unwrap_or(index);
                    trail.enter(rules.layout(), entry, routes.direction(entry), index);
                }
            }
            if all_fed && routes.portals.is_empty() {
                break;
            }
            let (loose, mut holes) = (loose | &fed, holes - fed);
            self.spend_on_masks(ROUND_COST);
            self.spend_on_cells(routes.portals.len() as u32);
            if holes.is_empty()
                || self.must_stop()
                || !self.pass_portals(&loose, &mut holes, &mut trail)
                    && !self.slide(loose, holes, &floors, side, &mut trail)
            {
                break;
            }
            side ^= 1;
        }
        if self.events.listens() {
            let state = &*self.state;
            trail.finish(rules.layout(), &mut self.events, |index| rules.look_at(state, index));
            self.end_step();
        }
    }

    /// Lets pieces take one step through the portals and along the currents. Returns whether any did.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn pass_portals(&mut self, loose: &Mask<B>, holes: &mut Mask<B>, trail: &mut Trail) -> bool {
        let mut passed = false;
        for portal in &self.routes.portals {
            if loose.contains(portal.from) && holes.contains(portal.to) {
                self.hop(portal.from, portal.to, portal.jump, trail);
                holes.remove(portal.to);
                passed = true;
            }
        }
        for current in &self.routes.currents {
            self.spend_on_masks(DROP_COST);
            passed |= self.flow(current, loose, holes, trail).any();
        }
        passed
    }

    /// Those of `loose` that may take a step.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn free_to_take(&self, stream: &Stream<B>, loose: &Mask<B>) -> Mask<B> {
        let free = loose & &stream.from;
        if self.state.has_edges() { free - self.state.fenced(self.rules.layout(), stream.offset) } else { free }
    }

    /// Lets the pieces take a step that leads into one of `holes`. Returns where they were.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn flow(&mut self, stream: &Stream<B>, loose: &Mask<B>, holes: &mut Mask<B>, trail: &mut Trail) -> Mask<B> {
        let going = holes.shifted(-stream.step) & self.free_to_take(stream, loose);
        going.iter().for_each(|index| self.hop(index, index.wrapping_add_signed(stream.step), false, trail));
        *holes -= going.shifted(stream.step);
        going
    }

    /// Slides a piece into the highest cell that one can reach in each stretch of holes. The sides take turns first.
    fn slide(&mut self, mut loose: Mask<B>, holes: Mask<B>, floors: &Mask<B>, side: usize, trail: &mut Trail) -> bool {
        let routes = self.routes;
        let reach = |all, slide: &Stream<B>| all | self.free_to_take(slide, &loose).shifted(slide.step);
        let within_reach = routes.slides.iter().fold(Mask::new(), reach) & &holes;
        if within_reach.is_empty() {
            return false;
        }
        let below = |cells: &Mask<B>| routes.below(cells, floors) & &holes;
        let mut targets = &within_reach - below(&within_reach).flood(below);
        for place in 0..routes.slides.len() {
            let gone = self.flow(&routes.slides[place ^ side], &loose, &mut targets, trail);
            loose -= gone;
        }
        true
    }

    #[inline]
    fn hop(&mut self, from: usize, to: usize, jump: bool, trail: &mut Trail) {
        self.state.swap(from, to);
        self.spend_on_cells(3);
        if self.events.listens() {
            trail.hop(self.rules.layout(), from, to, jump);
        }
    }

    #[inline(never)]
    fn collect_at_exits(&mut self) -> bool {
        let mut collected = false;
        for index in (&self.state.pieces.elements & &self.routes.exits) - &self.state.cover.cells {
            let Some((_, body)) = self.state.pieces.body(index) else { continue };
            let is = &self.rules.words.element(body.id).is;
            if is.exits {
                self.discard(index, Cause::Exit);
                self.collect(GoalKind::BringDown, Target::Element(body.id), index);
                self.add_score(is.points.into(), Cause::Exit, Some(index));
                if self.hears(Trigger::Exit) {
                    self.note_gone(Trigger::Exit, body.id, index, 0);
                }
                collected = true;
            }
        }
        self.end_step();
        collected
    }
}
