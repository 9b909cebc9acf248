//! Cascades: finding groups, clearing them, and making specials.

use super::Turn;
use super::damage::Hit;
use super::rules::Audience;
use crate::HAS_SWAPS;
use crate::formula::Occasion;
use crate::moves::Move;
use crate::piece::Role;
use crate::tables::{HitBy, Stamp};
use gridrules_core::grid::{Bits, Found, Mask, Matcher, Matches};
use gridrules_core::rules::{Cause, EventKind, Note, Sink, Trigger};

impl<B: Bits, S: Sink> Turn<'_, B, S> {
    /// Runs waves until nothing matches or waits to fire.
    #[inline]
    pub(super) fn cascade(&mut self) {
        B::tuned(
            #[inline(always)]
            || self.run_waves(),
        );
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn run_waves(&mut self) {
        let last_wave = self.wave + self.rules.max_waves;
        loop {
            let matches = self.rules.matcher.find(&self.state.pieces.kinds, &self.state.unmatchable);
            if matches.cells().is_empty() && self.pending.is_empty() && !self.armed {
                return;
            }
            if self.wave == last_wave || self.must_stop() {
                return self.cut_short();
            }
            self.clear_wave(&matches);
            self.fall();
        }
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn clear_wave(&mut self, matches: &Matches<B>) {
        self.events.note(Note::Wave);
        self.events.work().spend(2 * self.rules.matcher.find_cost(&self.state.pieces.kinds));
        if self.armed {
            self.relight();
        }
        if HAS_SWAPS {
            self.clear_groups(matches);
        }
        if !self.pending.is_empty() {
            self.fire_pending();
        }
        self.end_step();
        self.swapped = None;
        self.wave += 1;
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    fn clear_groups(&mut self, matches: &Matches<B>) {
        if self.state.is_layered() || self.state.pieces.tagged.meets(matches.cells()) {
            self.strike_groups(matches);
        } else {
            self.clear_ordinary_groups(matches);
        }
    }

    /// The one wave of a tap. A wild piece may be in several groups.
    #[inline(never)]
    pub(super) fn clear_tapped(&mut self, matcher: &Matcher<B>, index: usize) {
        let matched = self.state.pieces.kinds.clone();
        self.events.note(Note::Wave);
        self.events.work().spend(2 * matcher.find_cost(&matched));
        self.swapped = Some(Move::tap(index));
        matcher.each_group(&matcher.find_at(&matched, &self.state.ungrouped(), index), |group| {
            self.clear_group(group, |_| group.kind(&matched), |turn, hit| turn.strike(&group.cells, hit));
        });
        self.end_first_wave();
    }

    /// Ends the wave of a tap or a chain, which no match on the board has started.
    pub(super) fn end_first_wave(&mut self) {
        self.fire_pending();
        self.end_step();
        self.swapped = None;
        self.wave += 1;
        self.fall();
    }

    #[inline(never)]
    fn strike_groups(&mut self, matches: &Matches<B>) {
        let matched = self.state.pieces.kinds.clone();
        self.rules.matcher.each_group(matches, |group| {
            self.clear_group(group, |_| group.kind(&matched), |turn, hit| turn.strike(&group.cells, hit));
        });
    }

    /// Ordinary pieces affect nothing else, so all leave in one operation and the fall need not wait for each group.
    #[cfg_attr(not(feature = "small"), inline(always))]
    fn clear_ordinary_groups(&mut self, matches: &Matches<B>) {
        self.rules.matcher.each_group(
            matches,
            #[inline(always)]
            |group| {
                let strike = |turn: &mut Self, hit| turn.account_for(&group.cells, group.size, hit);
                self.clear_group(
                    group,
                    #[inline(always)]
                    |turn| group.kind(&turn.state.pieces.kinds),
                    strike,
                );
            },
        );
        self.state.pieces.kinds.clear(&(matches.cells() - &self.fresh));
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn clear_group(
        &mut self,
        group: &Found<B>,
        kind: impl Fn(&Self) -> u8,
        strike: impl FnOnce(&mut Self, Hit) -> u64,
    ) {
        let (layout, wave) = (self.rules.layout(), self.wave + 1);
        self.events.work().spend(self.rules.geometry().group_cost);
        if self.events.animates() {
            let (kind, cells) = (kind(self).into(), layout.sorted_cells(group.cells.iter()));
            self.events.emit(|| EventKind::matched(wave, kind, group.shape, cells));
        }
        let made = if group.size >= self.rules.least_to_make { self.earned(group) } else { None };
        let members = (self.events.animates() && made.is_some())
            .then(|| self.state.pieces.occupied_among(&group.cells) - &self.state.cover.cells);
        if self.hears(Trigger::Match) || self.hears(Trigger::MatchBeside) {
            self.note_match(&group.cells, kind(self));
        }
        let kind = if made.is_some() || self.state.is_layered() { kind(self) } else { 0 };
        let points = strike(self, Hit { by: HitBy::Match, cause: Cause::Match, kind, source: None });
        if let Some((stamp, spot)) = made {
            self.make(stamp, spot, kind, members);
        }
        let bonus =
            self.rules.points.group_bonus(group.size, group.shape, made.and_then(|(stamp, _)| stamp.role.family()));
        let at = if self.events.animates() { self.centre(group) } else { 0 };
        self.score(points + bonus, Cause::Match, at);
    }

    /// What a group leaves, and the cell for it.
    #[inline]
    fn earned(&mut self, group: &Found<B>) -> Option<(Stamp, usize)> {
        self.events.work().spend(self.rules.recipe_cost * u64::from(group.size));
        let stamp = self.rules.earned_by(group)?;
        let pieces = &self.state.pieces;
        let free = pieces.occupied_among(&group.cells)
            - &pieces.specials
            - &pieces.elements
            - &self.state.cover.cells
            - &self.fresh;
        let swapped = self.swapped.into_iter().flat_map(|mv| [mv.to(), mv.from()]);
        let spot = swapped.chain([self.centre(group)]).find(|&index| free.contains(index)).or_else(|| free.first())?;
        Some((stamp, spot))
    }

    #[cold]
    fn note_match(&mut self, cells: &Mask<B>, kind: u8) {
        let beside = self.rules.geometry().grow(cells) - cells;
        self.raise(Trigger::Match, Audience::On(cells), Occasion::on(cells.clone(), kind));
        self.raise(Trigger::MatchBeside, Audience::On(&beside), Occasion::on(cells.clone(), kind));
    }

    #[cold]
    fn note_made(&mut self, spot: usize, role: Role, kind: u8) {
        let cells = Mask::single(spot);
        let occasion = Occasion { specials: [role.family(), None], ..Occasion::on(cells.clone(), kind) };
        self.raise(Trigger::Made, Audience::On(&cells), occasion);
    }

    /// The crossing of a group, or the middle of its longest run.
    #[inline]
    fn centre(&self, group: &Found<B>) -> usize {
        let run = group.longest;
        let middle = || (0..(run.len - 1) / 2).fold(run.start, |index, _| self.rules.geometry().after(index, run.axis));
        group.crossing.unwrap_or_else(middle)
    }

    #[inline]
    fn make(&mut self, stamp: Stamp, spot: usize, kind: u8, members: Option<Mask<B>>) {
        let rules = self.rules;
        self.state.lift(spot);
        self.state.place(&rules.words, spot, rules.made_token(stamp, kind));
        self.fresh.insert(spot);
        if self.hears(Trigger::Made) {
            self.note_made(spot, stamp.role, kind);
        }
        self.events.emit(|| {
            EventKind::form(
                rules.layout().cell(spot),
                rules.look_at(self.state, spot),
                rules.layout().sorted_cells(members.unwrap_or_default()),
            )
        });
    }

    /// Ends a cascade that has reached its cap.
    #[cold]
    fn cut_short(&mut self) {
        if self.must_stop() {
            return;
        }
        for index in self.state.pieces.specials.iter() {
            if let Role::Armed { .. } = self.state.pieces.role(index) {
                self.discard(index, Cause::MaxWaves);
            }
        }
        self.armed = false;
        self.end_step();
        self.fall();
        if !self.imagined {
            self.events.emit(|| EventKind::shuffle(Cause::MaxWaves));
            self.state.dead |= !self.bring_to_rest();
            self.end_step();
        }
    }
}
