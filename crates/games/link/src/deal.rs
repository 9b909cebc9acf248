//! The deal and the reshuffle, each of which leaves a board that can be cleared.

use super::ease::WORK_OF_RIVAL_RESHUFFLE;
use super::elements::Marks;
use super::overlay::Trial;
use super::solve::{HINT_BUDGET, search};
use super::turn::Turn;
use gridrules_core::error::{Error, Result};
use gridrules_core::functions::links::{BLANK, Dealer, Field, Line, Spot};
use gridrules_core::grid::sort;
use gridrules_core::rules::{Cause, EventKind, Note, Rng, Sink};
use gridrules_core::work::Work;
use smallvec::SmallVec;

/// What one try at a deal with elements may take. Two fit in a deal.
const WORK_OF_DEAL: Work = Work::new(440_000_000);
/// The solver's share of that.
const WORK_OF_SOLVING: Work = Work::new(200_000_000);
/// The work of each try at a reshuffle but the last, and its fresh starts.
const WORK_OF_RESHUFFLE: Work = Work::new(70_000_000);
const ATTEMPTS_OF_RESHUFFLE: u32 = 3;

/// How far a reshuffle goes to find an arrangement, mildest first: the hits that it gives every cover and blocker,
/// and the moves that it adds to every countdown.
const RELIEFS: [(u8, u8); 6] = [(0, 0), (0, 3), (1, 0), (1, 3), (u8::MAX, 3), (u8::MAX, u8::MAX)];

impl<L: Line, S: Sink> Turn<'_, L, S> {
    pub fn deal(&mut self) -> Result<()> {
        let rules = self.rules;
        if rules.is_dealt {
            if rules.mechanics.is_plain() {
                self.deal_classes(&rules.opening_field())?;
            } else {
                self.deal_with_mechanics()?;
            }
            self.deal_faces();
        }
        self.finish();
        Ok(())
    }

    /// Gives each tile that the level does not write one of the kinds of its class.
    pub fn deal_faces(&mut self) {
        let rules = self.rules;
        for tiles in self.tiles_by_class().chunk_by(|a, b| a.0 == b.0) {
            let kinds: SmallVec<[u8; 8]> = rules.classes.members(tiles[0].0).collect();
            let dealt = kinds.iter().take_while(|&&kind| kind <= rules.kinds).count().max(1);
            let blanks = tiles.iter().map(|tile| rules.layout.offset(tile.2)).filter(|&at| rules.written[at] == 0);
            blanks.zip(kinds[..dealt].iter().cycle()).for_each(|(at, &kind)| self.state.faces[at] = kind);
        }
    }

    /// A level is accepted once seed 0 has dealt it. So a seed that has no luck falls back on that one.
    fn deal_with_mechanics(&mut self) -> Result<()> {
        let layout = self.rules.opening_field();
        for _ in 0..2 {
            if self.with_limit(WORK_OF_DEAL, |turn| turn.deal_classes(&layout)).is_ok() {
                return Ok(());
            }
            *self.rng = Rng::new(0);
        }
        Err(Error::board(
            "no way to clear this layout with its elements and gravity was found within the bounds of the search; \
             use higher countdowns, fewer covers, blockers or written tiles, or a smaller board",
        ))
    }

    /// Runs a task that may use up a meter of its own without ending the whole deal.
    pub fn with_limit<T>(&mut self, limit: Work, task: impl FnOnce(&mut Self) -> T) -> T {
        let mut whole = *self.events.work();
        *self.events.work() = whole.part(limit);
        let result = task(self);
        whole.spend(self.events.work().spent());
        *self.events.work() = whole;
        result
    }

    /// Fills the blanks of a layout, as the state's field and proof.
    pub fn deal_classes(&mut self, layout: &Field<L>) -> Result<()> {
        let rules = self.rules;
        let classes = (1..=rules.kinds).map(|kind| rules.classes.of(kind)).max().unwrap_or(1);
        let written = rules.written.iter().filter(|&&kind| kind != 0).count() as u32;
        let limit = if rules.mechanics.is_plain() { Work::UNLIMITED } else { WORK_OF_SOLVING };
        // Among many written tiles a random order almost never fits them, but a solver finds one.
        if written * 8 < layout.tiles || !self.with_limit(limit, |turn| turn.deal_by_solving(layout, classes)) {
            self.state.field = layout.clone();
            let difficulty = self.draw_difficulty();
            let dealer = Dealer::new(rules.trial(self.state), difficulty);
            self.state.proof = self.state.field.deal(classes.into(), &dealer, self.rng, self.events.work())?;
        }
        Ok(())
    }

    /// Fills the blanks so that every class is even and about as common, until the solver can clear the board.
    fn deal_by_solving(&mut self, layout: &Field<L>, classes: u16) -> bool {
        self.state.proof.clear();
        let mut blanks: Vec<Spot> = layout.occupied().filter(|&spot| layout.get(spot) == BLANK).collect();
        for _ in 0..20 {
            self.events.work().spend(400 * blanks.len() as u64);
            let mut counts = layout.counts();
            self.rng.shuffle(blanks.len(), |a, b| blanks.swap(a, b));
            for &spot in &blanks {
                let odd = (1..256).find(|&class| counts[usize::from(class)] % 2 == 1);
                let class = odd.or((1..=classes).min_by_key(|&class| counts[usize::from(class)])).unwrap_or(1);
                counts[usize::from(class)] += 1;
                self.state.field.set(spot, class);
            }
            self.state.proof =
                search(self.rules, self.state, 5 * HINT_BUDGET, self.events.work()).moves.into_iter().rev().collect();
            if !self.state.proof.is_empty() {
                return true;
            }
        }
        false
    }

    /// The tiles class by class, and within a class in random order.
    fn tiles_by_class(&mut self) -> SmallVec<[(u16, u32, Spot); 256]> {
        let field = &self.state.field;
        let mut tiles: SmallVec<_> =
            field.occupied().map(|spot| (field.get(spot), self.rng.below(u32::MAX), spot)).collect();
        sort(&mut tiles);
        tiles
    }

    /// Deals the kinds anew with the mildest relief that lets the board be cleared, or changes nothing.
    fn rearrange(&mut self) -> bool {
        let difficulty = self.draw_difficulty();
        let (mechanics, state) = (&self.rules.mechanics, &mut *self.state);
        let has_shell = state.overlay.marked().any(|(_, marks)| marks.shell != 0);
        let has_countdown = state.overlay.marked().any(|(_, marks)| mechanics.countdown(marks).is_some());
        let needed = |(hits, moves): (u8, u8)| (hits * u8::from(has_shell), moves * u8::from(has_countdown));
        for (at, (hits, moves)) in RELIEFS.map(needed).into_iter().enumerate() {
            if RELIEFS[..at].iter().any(|&earlier| needed(earlier) == (hits, moves)) {
                continue;
            }
            let mut field = state.field.clone();
            let mut dealer = Dealer::new(Trial::new(mechanics, &state.overlay), difficulty);
            let relieve = |_, marks: Marks| mechanics.extended(marks.after_hits(hits), moves, 0);
            let has_opened = dealer.extras.overlay.update(mechanics, &mut field, &relieve, &mut |_, _, _| {});
            let dealt = if (hits, moves) == needed((u8::MAX, u8::MAX)) {
                field.reshuffle(&dealer, self.rng, self.events.work())
            } else {
                dealer.attempts = ATTEMPTS_OF_RESHUFFLE;
                let mut work = self.events.work().part(WORK_OF_RESHUFFLE);
                let dealt = field.reshuffle(&dealer, self.rng, &mut work);
                self.events.work().spend(work.spent());
                dealt
            };
            if let Ok(proof) = dealt {
                state.field = field;
                state.overlay = dealer.extras.overlay;
                state.proof = proof;
                state.is_settled &= !has_opened;
                return true;
            }
        }
        false
    }

    /// Deals the kinds of a board that can be cleared anew, with no relief.
    fn rearrange_again(&mut self) -> bool {
        let difficulty = self.draw_difficulty();
        let dealer =
            Dealer { attempts: ATTEMPTS_OF_RESHUFFLE, ..Dealer::new(self.rules.trial(self.state), difficulty) };
        let dealt = self.state.field.reshuffle(&dealer, self.rng, self.events.work());
        dealt.map(|proof| self.state.proof = proof).is_ok()
    }

    /// Deals the tiles anew, or changes nothing. A tile with an element keeps its cell, and changes its kind instead.
    pub fn reshuffle(&mut self, cause: Cause) -> bool {
        let before = self.tiles_by_class();
        let old_overlay = self.state.overlay.clone();
        if !self.rearrange() {
            return false;
        }
        self.lean(WORK_OF_RIVAL_RESHUFFLE, &Self::rearrange_again);
        self.events.note(Note::Reshuffle);
        self.events.emit(|| EventKind::shuffle(cause));
        let (old_faces, layout) = (self.state.faces.clone(), &self.rules.layout);
        // The plain tiles whose kinds go to a cell with an element, and the plain cells that get a kind from one.
        let mut spare = SmallVec::<[Spot; 128]>::new();
        let mut vacant = SmallVec::<[Spot; 128]>::new();
        for ((_, _, from), (_, _, to)) in before.into_iter().zip(self.tiles_by_class()) {
            self.state.faces[layout.offset(to)] = old_faces[layout.offset(from)];
            match [from, to].map(|spot| old_overlay.get(spot).is_plain()) {
                [true, true] => self.show_shuffled(from, to),
                [true, false] => spare.push(from),
                [false, true] => vacant.push(to),
                [false, false] => {}
            }
        }
        spare.iter().zip(&vacant).for_each(|(&from, &to)| self.show_shuffled(from, to));
        let kept = old_overlay.marked().map(|(spot, _)| (spot, spot));
        for (from, to) in spare.iter().copied().zip(vacant.iter().copied()).chain(kept) {
            let old = (old_faces[layout.offset(from)], old_overlay.get(from));
            let new = (self.state.faces[layout.offset(to)], self.state.overlay.get(to));
            Self::show_change(&self.rules.mechanics, self.events, to, [old, new], Cause::Shuffle);
        }
        self.events.step();
        true
    }

    fn show_shuffled(&mut self, from: Spot, to: Spot) {
        if from != to {
            self.events.emit(|| EventKind::shift(from.cell(), to.cell(), Cause::Shuffle));
        }
    }
}
