//! A pair, and the passing of time.

use super::elements::{Marks, Mechanics};
use super::{Link, State};
use gridrules_core::functions::links::{Line, Pair, Spot};
use gridrules_core::rules::{Cause, EventKind, Note, Origin, Rng, Sink, Standing, Tally};

pub(super) struct Turn<'a, L: Line, S> {
    pub rules: &'a Link<L>,
    pub state: &'a mut State<L>,
    pub rng: &'a mut Rng,
    pub events: &'a mut S,
}

impl<L: Line, S: Sink> Turn<'_, L, S> {
    pub fn play(&mut self, pair: Pair) {
        let (scoring, state) = (&self.rules.scoring, &mut *self.state);
        self.events.note(Note::Wave);
        self.events.show(|| EventKind::link(state.field.path(pair).unwrap_or_default()));
        let points =
            u64::from(scoring.pair) + u64::from(scoring.combo) * u64::from(state.combo.min(scoring.max_combo.into()));
        state.tally.count_move();
        state.combo_left_ms = scoring.combo_ms;
        state.combo = if scoring.combo_ms > 0 { state.combo.saturating_add(1) } else { 0 };
        self.remove(pair, points, Cause::Match);
        self.finish();
    }

    /// Takes a pair off the board, with all that follows. Only a `Match` is a move, and so runs the countdowns.
    pub fn remove(&mut self, pair: Pair, mut points: u64, cause: Cause) {
        let (rules, state, events) = (self.rules, &mut *self.state, &mut *self.events);
        let mechanics = &rules.mechanics;
        for spot in pair {
            events.emit(|| EventKind::remove(spot.cell(), rules.piece_at(state, spot), cause));
            if let Some(tile) = mechanics.element(state.overlay.get(spot).tile) {
                points += u64::from(tile.points);
                state.tally.time_left_ms.iter_mut().for_each(|left| *left = left.saturating_add(tile.gives_ms.into()));
            }
        }
        state.tally.add_points(points, cause, events, || Some(pair[1].cell()));
        let from = || pair.iter().map(|spot| Origin::at(spot.cell())).collect();
        events.emit(|| EventKind::goal_from(0, u64::from(state.field.tiles) - 2, from()));
        events.work().spend(4 * rules.marks.len() as u64);
        let State { field, faces, overlay, is_settled, tally, proof, .. } = state;
        let moves = (cause == Cause::Match).into();
        overlay.strike(
            mechanics,
            field,
            pair,
            moves,
            is_settled,
            &mut Self::report(rules, faces, tally, events, cause),
        );
        events.step();

        let planned = proof.iter().rposition(|&[a, b]| pair == [a, b] || pair == [b, a]);
        match planned.filter(|&at| at + 1 == proof.len() || rules.takes_any_order()) {
            Some(at) => drop(proof.remove(at)),
            None => proof.clear(),
        }
        let gravity = field.terms.gravity.direction();
        overlay.shift(mechanics, field, pair, is_settled, Self::follow(rules, faces, events));
        events.step();
        if field.terms.gravity.direction() != gravity {
            events.emit(|| EventKind::scene(field.terms.gravity.direction(), None, Vec::new()));
            events.step();
        }
    }

    /// Lets time pass until the level's own runs out or that of a tile does, and returns how much passed.
    pub fn advance(&mut self, ms: u64) -> u64 {
        let Some(soonest) = self.state.soonest_ms(&self.rules.mechanics) else { return self.state.run_clocks(ms) };
        self.events.work().spend(4 * self.rules.marks.len() as u64);
        let passed = self.state.run_clocks(ms.min(soonest.into()));
        self.update(Cause::Clock, &|_, marks| Marks {
            countdown_ms: marks.countdown_ms.saturating_sub(passed as u32),
            ..marks
        });
        self.events.step();
        passed
    }

    /// Gives the elements new marks, and says so. Returns whether a blocker went.
    pub fn update(&mut self, cause: Cause, renew: &dyn Fn(Spot, Marks) -> Marks) -> bool {
        let State { field, faces, overlay, tally, .. } = self.state;
        let mut report = Self::report(self.rules, faces, tally, self.events, cause);
        overlay.update(&self.rules.mechanics, field, renew, &mut report)
    }

    /// Shows that the elements of a cell have changed, and scores the hits that they took.
    fn report(
        rules: &Link<L>,
        faces: &[u8],
        tally: &mut Tally,
        events: &mut S,
        cause: Cause,
    ) -> impl FnMut(Spot, Marks, Marks) {
        move |spot, old, new| {
            let kind = faces[rules.layout.offset(spot)];
            let hits = old.hp - new.hp;
            let cause = if hits == 0 && cause == Cause::Match { Cause::Turn } else { cause };
            Self::show_change(&rules.mechanics, events, spot, [(kind, old), (kind, new)], cause);
            let points = rules.mechanics.element(old.shell).map_or(0, |shell| shell.points);
            tally.add_points(u64::from(points) * u64::from(hits), cause, events, || Some(spot.cell()));
        }
    }

    /// Says that a piece has gone from one kind and marks to others, if the player can see that.
    pub fn show_change(mechanics: &Mechanics, events: &mut S, spot: Spot, looks: [(u8, Marks); 2], cause: Cause) {
        if !events.listens() {
            return;
        }
        let [old, new] = looks.map(|(kind, marks)| mechanics.piece(kind, marks));
        if mechanics.is_blocker(looks[0].1) && looks[1].1.is_plain() {
            events.emit(|| EventKind::remove(spot.cell(), old, cause));
        } else if old != new {
            events.emit(|| EventKind::change(spot.cell(), new, cause));
        }
    }

    /// Moves the face of a tile that has shifted, and says so.
    pub fn follow(rules: &Link<L>, faces: &mut [u8], events: &mut S) -> impl FnMut(u16, Spot, Spot) {
        move |_, from, to| {
            faces[rules.layout.offset(to)] = faces[rules.layout.offset(from)];
            events.emit(|| EventKind::fall(from.cell(), to.cell()));
        }
    }

    /// Decides the outcome, and reshuffles if the game goes on with no pair.
    pub fn finish(&mut self) {
        match self.rules.ending(self.state) {
            None if self.state.proof.is_empty() && !self.state.has_pair(self.events.work()) => {
                let mended = self.state.reshuffles_left != Some(0) && self.reshuffle(Cause::NoMoves);
                self.state.reshuffles_left = self.state.reshuffles_left.map(|left| left - u32::from(mended));
                self.state.dead = !mended;
            }
            Some(outcome) if outcome.result == Standing::Win => {
                let seconds = self.state.tally.time_left_ms.unwrap_or(0) / 1000;
                let points = seconds.saturating_mul(self.rules.scoring.second.into());
                self.state.tally.add_points(points, Cause::Bonus, self.events, || None);
            }
            _ => {}
        }
    }
}
