//! What a search remembers, to try good moves first and to skip positions that it has judged.

use super::score::{MAX_PLY, Window, is_decided};
use crate::position::Duel;

/// The highest urgency of a quiet move that has only its record to speak for it.
pub(super) const ORDINARY: i32 = u16::MAX as i32;
/// Captures are above this.
const KILLER: i32 = ORDINARY + 1;
const MOST_SLOTS: u64 = 1 << 16;
const RECORDS: usize = 1 << 11;

/// What a position was found to be worth at a depth.
#[derive(Clone, Copy, Default)]
struct Verdict {
    /// The part of the key that did not choose the slot.
    check: u32,
    depth: i32,
    at_least: i32,
    at_most: i32,
}

pub(super) struct Memory<P: Duel> {
    /// The best move by the key of a position. It only orders moves, so a wrong entry costs time and nothing else.
    best_moves: Vec<Option<P::Move>>,
    /// For each ply, the last two quiet moves that refuted something.
    killers: [[Option<P::Move>; 2]; MAX_PLY],
    /// By the key of a position. A verdict may have hung on a repetition, so only a search that guesses keeps any.
    verdicts: Vec<Verdict>,
    /// How often each quiet move has refuted something. It too is kept only by a search that guesses.
    records: Vec<u16>,
}

impl<P: Duel> Memory<P> {
    /// A search that guesses gives the most positions that it will look at.
    pub fn new(guessing_nodes: Option<u64>) -> Self {
        let guesses = guessing_nodes.is_some();
        let slots = guessing_nodes.map_or(MOST_SLOTS, |nodes| (nodes / 2).next_power_of_two().min(MOST_SLOTS)) as usize;
        // `repeat` copies whole blocks. `vec!` writes each slot, which takes JavaScript more than a frame.
        Self {
            best_moves: [None].repeat(slots),
            killers: [[None; 2]; MAX_PLY],
            verdicts: [Verdict::default()].repeat(if guesses { slots } else { 0 }),
            records: vec![0; if guesses { RECORDS } else { 0 }],
        }
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.best_moves.len() - 1)
    }

    fn record_of(side: usize, mv: P::Move) -> usize {
        (u32::from(P::number(mv)).wrapping_mul(0x9e37_79b1) >> 21) as usize ^ side
    }

    /// Gives each move of a position its urgency: the higher, the sooner it is tried.
    pub fn ranking(&self, position: &P, key: u64, ply: usize) -> impl Fn(P::Move, i32) -> i32 {
        let best = self.best_moves[self.slot(key)];
        let killers = self.killers[ply];
        let side = position.side();
        move |mv, gain| match gain {
            _ if Some(mv) == best => i32::MAX,
            0 if killers.contains(&Some(mv)) => KILLER,
            0 => self.records.get(Self::record_of(side, mv)).map_or(0, |&record| record.into()),
            _ => KILLER + gain,
        }
    }

    pub fn note_best(&mut self, key: u64, mv: P::Move) {
        let slot = self.slot(key);
        self.best_moves[slot] = Some(mv);
    }

    pub fn note_refutation(&mut self, side: usize, mv: P::Move, ply: usize, depth: i32) {
        if self.killers[ply][0] != Some(mv) {
            self.killers[ply] = [Some(mv), self.killers[ply][0]];
        }
        if let Some(record) = self.records.get_mut(Self::record_of(side, mv)) {
            *record = record.saturating_add((depth * depth) as u16);
        }
    }

    /// Keeps the score that a search within a window gave. That of a win depends on the ply, and is not kept.
    pub fn note_verdict(&mut self, key: u64, depth: i32, score: i32, [alpha, beta]: Window) {
        let slot = self.slot(key);
        if let Some(verdict) = self.verdicts.get_mut(slot).filter(|_| !is_decided(score)) {
            let at_least = if score > alpha { score } else { i32::MIN };
            let at_most = if score < beta { score } else { i32::MAX };
            *verdict = Verdict { check: (key >> 32) as u32, depth, at_least, at_most };
        }
    }

    /// The score of a position, if it has been searched this deep and is outside the window.
    pub fn verdict(&self, key: u64, depth: i32, [alpha, beta]: Window) -> Option<i32> {
        let verdict = self.verdicts.get(self.slot(key))?;
        match verdict.check == (key >> 32) as u32 && verdict.depth >= depth.max(1) {
            true if verdict.at_least >= beta => Some(beta),
            true if verdict.at_most <= alpha => Some(alpha),
            _ => None,
        }
    }
}
