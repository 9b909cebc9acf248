//! One move, from the swap to a board at rest.

mod arrange;
mod blast;
mod chain;
mod damage;
mod deeds;
mod ease;
mod fall;
mod goals;
mod help;
mod outlet;
mod refill;
mod rules;
mod upkeep;
mod wave;

use super::moves::Move;
use super::state::State;
use super::{Cascade, HAS_SWAPS};
use crate::tables::{ElementSet, MAX_GOALS, Routes};
use blast::Pending;
use gridrules_core::grid::{Bits, Cell, Mask};
use gridrules_core::rules::{Cause, EventKind, Origin, Rng, Sink, Standing, Trigger};
use outlet::outlet;
use rules::Agenda;
use smallvec::SmallVec;

const IMAGINED_RESTS: u32 = 3;

/// What lasts only while a move resolves.
pub(super) struct Turn<'a, B: Bits, S> {
    rules: &'a Cascade<B>,
    /// Those of the state's scene.
    routes: &'a Routes<B>,
    state: &'a mut State<B>,
    rng: &'a mut Rng,
    events: S,
    /// A bot is looking ahead, and what falls in is unknown.
    imagined: bool,
    /// Waves that this move has finished.
    wave: u32,
    /// The cells of the swap, until its wave is over.
    swapped: Option<Move>,
    /// Blasts and actions that this wave has set off. Each goes off once, in the order that it was lit.
    pending: SmallVec<[Pending; 128]>,
    agenda: Agenda<B>,
    /// The number of the blast or rule that is going off, from 1.
    order: u32,
    /// Whether a blast is waiting on the board to go off again.
    armed: bool,
    /// Cells that got something new in this wave, which the rest of it spares.
    fresh: Mask<B>,
    /// Cells whose ground this wave has hit.
    dug: Mask<B>,
    /// The elements of which this move has destroyed one.
    destroyed: ElementSet,
    /// What the events have last said of each goal.
    reported: Option<[u64; MAX_GOALS]>,
    /// For the events: what has counted toward a goal in this step, with that goal.
    counted: Vec<(usize, Origin)>,
}

impl<'a, B: Bits> Turn<'a, B, ()> {
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn new(
        rules: &'a Cascade<B>,
        state: &'a mut State<B>,
        rng: &'a mut Rng,
        events: &'a mut impl Sink,
    ) -> Turn<'a, B, impl Sink> {
        let left = |goal| if goal < rules.goals.len() { rules.left(state, goal) } else { 0 };
        Turn {
            reported: events.listens().then(|| std::array::from_fn(left)),
            counted: Vec::new(),
            rules,
            routes: rules.routes(state),
            agenda: Agenda::default(),
            state,
            rng,
            events: outlet(events),
            imagined: false,
            wave: 0,
            swapped: None,
            pending: SmallVec::new(),
            order: 0,
            armed: false,
            fresh: Mask::new(),
            dug: Mask::new(),
            destroyed: ElementSet::default(),
        }
    }
}

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn play(&mut self, mv: Move) {
        self.open(mv);
        self.cascade();
        self.upkeep();
        self.finish();
    }

    /// Plays the part of a move that a player can foresee.
    pub fn imagine(&mut self, mv: Move) {
        self.imagined = true;
        self.open(mv);
        self.cascade();
    }

    /// What spreads, runs out or answers by a rule after a move. Unless it `matters`, only a countdown's end does.
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub fn imagine_end_of_move(&mut self, matters: bool) {
        if matters || self.rules.about_to_explode(self.state, 1).any() {
            self.imagine_upkeep();
        }
    }

    #[inline(never)]
    fn imagine_upkeep(&mut self) {
        self.upkeep();
        // Rules may never come to rest on pieces that are unknown.
        for _ in 0..IMAGINED_RESTS {
            if !self.hears(Trigger::Rest) || !self.run_rules_at_rest(Trigger::Rest) {
                break;
            }
        }
        self.state.exploded = self.state.present.meets(self.rules.timed) && self.check_countdowns();
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn open(&mut self, mv: Move) {
        self.state.tally.count_move();
        if HAS_SWAPS && mv.from() != mv.to() {
            self.swap(mv);
        }
        if self.state.extra.is_some() {
            self.run_rules_for_move(mv);
        }
        let specials = &self.state.pieces.specials;
        if specials.any() && (specials.contains(mv.from()) || specials.contains(mv.to())) {
            self.trigger(mv);
        } else if let Some(matcher) = &self.rules.tapped {
            self.clear_tapped(matcher, mv.from());
        }
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn swap(&mut self, mv: Move) {
        self.state.swap(mv.from(), mv.to());
        self.swapped = Some(mv);
        let layout = self.rules.layout();
        for (from, to) in [(mv.from(), mv.to()), (mv.to(), mv.from())] {
            self.events.emit(|| EventKind::shift(layout.cell(from), layout.cell(to), Cause::Swap));
        }
        self.events.step();
    }

    /// Brings to rest a board that something other than a swap has changed.
    #[inline(never)]
    fn resolve(&mut self) {
        self.fire_pending();
        self.end_step();
        self.fall();
        self.cascade();
    }

    /// Decides the outcome, and reshuffles if the game goes on with no move.
    #[inline]
    fn finish(&mut self) {
        let rules = self.rules;
        if self.state.extra.is_some() {
            self.settle();
        }
        self.state.exploded = self.state.present.meets(rules.timed) && self.check_countdowns();
        let has_move = self.find_moves();
        match rules.ending(self.state) {
            None if !has_move => self.mend_dead_board(),
            Some(outcome) if outcome.result == Standing::Win => {
                if self.hears(Trigger::Win) {
                    self.celebrate(outcome);
                }
                let moves_left = self.state.tally.moves_left.unwrap_or(0);
                self.add_score(u64::from(moves_left) * rules.points.bonus, Cause::Bonus, None);
                self.end_step();
            }
            _ => {}
        }
    }

    /// Finds the legal moves, unless that would take too long. Returns whether there are any.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn find_moves(&mut self) -> bool {
        let kinds = &self.state.pieces.kinds;
        let cost = match &self.rules.tapped {
            None if HAS_SWAPS => self.rules.matcher.swaps_cost(kinds),
            None => 0,
            Some(_) if self.rules.find_chains.is_some() => 0,
            Some(matcher) => matcher.find_cost(kinds),
        };
        self.events.work().spend(cost);
        !self.must_stop() && self.rules.find_moves(self.state, self.events.work())
    }

    /// Counts the work of some operations on masks of the whole board.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn spend_on_masks(&mut self, operations: u64) {
        self.events.work().spend(operations * self.rules.geometry().mask_cost);
    }

    /// Counts the work of a look at each of some cells.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn spend_on_cells(&mut self, cells: u32) {
        self.events.work().spend(12 * u64::from(cells));
    }

    /// Whether the move has passed the limit on work. Nothing that it does from then on is kept.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn must_stop(&mut self) -> bool {
        self.events.work().is_used_up()
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn cell(&self, index: usize) -> Cell {
        self.rules.layout().cell(index)
    }

    /// Scores what was won in the current wave.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn score(&mut self, points: u64, cause: Cause, at: usize) {
        self.add_score(self.rules.points.in_wave(points, self.wave), cause, Some(at));
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn add_score(&mut self, points: u64, cause: Cause, at: Option<usize>) {
        let layout = self.rules.layout();
        self.state.tally.add_points(points, cause, &mut self.events, || at.map(|index| layout.cell(index)));
    }

    /// Closes a step of the animation, and with it the wave's memory of what it has touched.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn end_step(&mut self) {
        (self.fresh, self.dug, self.order) = (Mask::new(), Mask::new(), 0);
        self.show_step();
    }

    /// Closes a step of the animation in the middle of a wave.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn show_step(&mut self) {
        if self.events.listens() {
            self.report_goals();
        }
        self.events.step();
    }
}
