//! The dial of ease: of several deals or reshuffles, the player gets the easiest or the hardest.

use super::looking::{USUAL_MS, mean_ms, span};
use super::turn::Turn;
use super::{Link, State};
use gridrules_core::functions::links::{BLANK, Change, Difficulty, Extras, Field, Line, Pair, Proof, Spot};
use gridrules_core::rules::{Cause, EventKind, Rng, Sink};
use gridrules_core::work::Work;
use smallvec::SmallVec;

/// The most boards that compete with the first.
const RIVALS: u32 = 15;
/// The work that each may take on average. A game may have many reshuffles, and a replay pays for all.
const WORK_OF_RIVAL_DEAL: u64 = 3_000_000;
pub(super) const WORK_OF_RIVAL_RESHUFFLE: u64 = 500_000;
/// The games that rate a board.
const PLAYOUTS: u32 = 6;
/// With the rivals, this fits in the work of a move.
const WORK_OF_REDEAL: Work = Work::new(440_000_000);

impl<L: Line, S: Sink> Turn<'_, L, S> {
    /// The level's own, or by a chance that grows with the ease, the easiest or the hardest. At 0 it draws nothing.
    pub fn draw_difficulty(&mut self) -> Difficulty {
        let ease = self.state.ease;
        if ease == 0 || self.rng.below(10_000) >= u32::from(ease.unsigned_abs()).pow(2) {
            self.rules.difficulty
        } else if ease > 0 {
            Difficulty::Easy
        } else {
            Difficulty::Hard
        }
    }

    /// Lets rivals compete with the board. `draw` puts one into the state's field and proof, or returns false.
    pub fn lean(&mut self, work_of_rival: u64, draw: &dyn Fn(&mut Self) -> bool) {
        let ease = i64::from(self.state.ease);
        if ease == 0 {
            return;
        }
        self.gather_or_scatter();
        // Each further rival gains less, so their number grows with the cube of the ease. Luck rounds it.
        let rivals = (RIVALS * ease.abs().pow(3) as u32 + self.rng.below(1_000_000)) / 1_000_000;
        if rivals == 0 {
            return;
        }
        let mut best = (self.state.field.clone(), self.state.proof.clone());
        // Half of what is left at most, so that ease never takes a move past its limit.
        let spare = Work::MOVE.left().saturating_sub(self.events.work().spent()) / 2;
        let limit = (u64::from(rivals + 1) * work_of_rival).min(spare);
        self.with_limit(Work::new(limit), |turn| {
            let rate = |turn: &mut Self| ease * hardship(turn.rules, turn.state, turn.rng, turn.events.work());
            let mut lowest = rate(turn);
            for _ in 0..rivals {
                if turn.events.work().is_used_up() || !draw(turn) {
                    continue;
                }
                turn.gather_or_scatter();
                let rating = rate(turn);
                if rating < lowest && !turn.events.work().is_used_up() {
                    lowest = rating;
                    best = (turn.state.field.clone(), turn.state.proof.clone());
                }
            }
        });
        (self.state.field, self.state.proof) = best;
    }

    /// Against a clock, brings equal tiles side by side, or parts them. Two pairs of the proof swap their classes at a
    /// time, so it still holds.
    fn gather_or_scatter(&mut self) {
        if !self.rules.has_clock() {
            return;
        }
        let mut pairs = origins(self.rules, self.state, self.events.work());
        pairs.retain(|pair| pair.iter().all(|&spot| self.rules.written[self.rules.layout.offset(spot)] == 0));
        let State { field, ease, .. } = &mut *self.state;
        let tries = pairs.len() * usize::from(ease.unsigned_abs()) / 50;
        self.events.work().spend(200 * tries as u64);
        for _ in 0..tries {
            let two = [pairs[self.rng.index(pairs.len())], pairs[self.rng.index(pairs.len())]];
            let before = equal_neighbours(field, two.as_flattened());
            swap_classes(field, two);
            if (equal_neighbours(field, two.as_flattened()) - before) * i64::from(*ease) <= 0 {
                swap_classes(field, two);
            }
        }
    }

    /// Gives the tiles that the level does not write new kinds in place, or changes nothing.
    pub fn deal_again(&mut self) {
        let rules = self.rules;
        let before = self.state.clone();
        let mut layout = before.field.clone();
        for spot in rules.layout.spots() {
            let at = rules.layout.offset(spot);
            if rules.written[at] == 0 && layout.has_tile(spot) {
                layout.set(spot, BLANK);
            } else if rules.written[at] != 0 && !(layout.has_tile(spot) && before.faces[at] == rules.written[at]) {
                // Help has moved a written tile, which could now be anywhere.
                return;
            }
        }
        let draw = |turn: &mut Self| turn.deal_classes(&layout).is_ok();
        if !rules.is_dealt || !self.with_limit(WORK_OF_REDEAL, draw) {
            *self.state = before;
            return;
        }
        self.lean(WORK_OF_RIVAL_DEAL, &draw);
        self.deal_faces();
        self.events.emit(|| EventKind::shuffle(Cause::Help));
        for spot in layout.occupied() {
            let at = layout.offset(spot);
            let looks = [before.faces[at], self.state.faces[at]].map(|kind| (kind, before.overlay.get(spot)));
            Self::show_change(&rules.mechanics, self.events, spot, looks, Cause::Shuffle);
        }
        self.events.step();
    }
}

/// The pairs of the proof, by where their tiles stand now.
fn origins<L: Line>(rules: &Link<L>, state: &State<L>, work: &mut Work) -> Proof {
    let mut field = state.field.clone();
    let mut trial = rules.trial(state);
    let mut is_settled = state.is_settled;
    let mut came_from: SmallVec<[Spot; 256]> = field.spots().collect();
    let mut pairs = Proof::new();
    for &pair in state.proof.iter().rev() {
        pairs.push(pair.map(|spot| came_from[rules.layout.offset(spot)]));
        trial.play(&mut field, pair, &mut is_settled, work, |change| {
            if let Change::Moved { from, to, .. } = change {
                came_from[rules.layout.offset(to)] = came_from[rules.layout.offset(from)];
            }
        });
    }
    pairs
}

fn equal_neighbours<L: Line>(field: &Field<L>, tiles: &[Spot]) -> i64 {
    let beside = |&tile: &Spot| field.neighbours(tile).filter(|&other| field.get(other) == field.get(tile)).count();
    tiles.iter().map(beside).sum::<usize>() as i64
}

fn swap_classes<L: Line>(field: &mut Field<L>, [one, other]: [Pair; 2]) {
    for (a, b) in one.into_iter().zip(other) {
        let class = field.set(a, field.get(b));
        field.set(b, class);
    }
}

/// The time that some careless games on a board take, with much more for each that comes to grief.
fn hardship<L: Line>(rules: &Link<L>, state: &State<L>, rng: &mut Rng, work: &mut Work) -> i64 {
    let mut total = 0;
    for _ in 0..PLAYOUTS {
        let mut field = state.field.clone();
        let mut trial = rules.trial(state);
        let mut is_settled = state.is_settled;
        while !work.is_used_up() && !trial.is_lost() {
            let pairs = field.pairs_among(|tile| trial.can_pick(tile), work);
            let seen = [rng.choose(&pairs), rng.choose(&pairs)].into_iter().flatten();
            let Some(pair) = seen.min_by_key(|&pair| span(&field, pair)) else { break };
            work.spend(300 + 2 * state.faces.len() as u64);
            total += mean_ms(&field, pair, pairs.len());
            trial.play(&mut field, pair, &mut is_settled, work, |_| {});
        }
        total += u64::from(field.tiles) * USUAL_MS * 3 / 2;
        if field.tiles > 0 && (trial.is_lost() || state.reshuffles_left.is_some()) {
            total += u64::from(state.field.tiles + field.tiles) * USUAL_MS;
        }
    }
    total as i64
}
