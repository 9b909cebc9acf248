//! Alpha-beta below one move. It keeps its own stack in place of recursion, so that it can pause after any position.

use super::line::Line;
use super::memory::{Memory, ORDINARY};
use super::score::{MAX_PLY, WIN, Window, is_decided, loss_at};
use super::sight::Sight;
use crate::position::{Duel, Moves};
use gridrules_core::rules::History;
use std::ops::ControlFlow::{self, Break, Continue};

/// A guess: a ply changes the evaluation by no more than this, beside what it takes.
const SWING: i32 = 120;

/// A move that waits to be tried.
#[derive(Clone, Copy)]
struct Ranked<M> {
    urgency: i32,
    /// Among equally urgent moves, the one that the game listed first is tried first.
    place: u16,
    mv: M,
}

/// How a frame's current move is being tried.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    /// A pass, before any move. A position that is too good even then needs no more search.
    Pass,
    /// Only whether it beats the best so far, and less deep if it is a late, quiet move. If it does, it is tried in full.
    Glance,
    Full,
}

/// A position whose moves are being tried.
struct Frame<P> {
    position: P,
    key: u64,
    /// At 0 and below only captures are tried, unless the side is threatened.
    depth: i32,
    /// The depth of the positions that its moves lead to.
    next_depth: i32,
    /// As it came.
    window: Window,
    alpha: i32,
    /// Where its moves start in [`Tree::moves`]. They run to the end while it is the last frame.
    first: usize,
    /// The place there of the move that is being tried.
    current: usize,
    /// How many moves were more promising.
    lateness: usize,
    trial: Trial,
    /// How each move after the first is tried.
    later_trial: Trial,
    /// No repetition reaches back past a pass, so the line counts from here.
    line_from: usize,
}

/// What a position's evaluation says of how to search it.
struct Outlook {
    alpha: i32,
    /// The least that a move must take to be worth a try.
    least_gain: i32,
    tries_pass: bool,
}

pub(super) struct Tree<P: Duel> {
    line: Line<P>,
    /// One for each ply of the line, from the root.
    frames: Vec<Frame<P>>,
    moves: Vec<Ranked<P::Move>>,
    memory: Memory<P>,
    sight: Sight,
    nodes: u64,
    /// Past this ply, a threat no longer extends the search.
    horizon: usize,
}

impl<P: Duel> Tree<P> {
    /// `most_nodes` only sizes its memory.
    pub fn new(history: History<P::Move>, sight: Sight, most_nodes: u64) -> Self {
        let memory = Memory::new(sight.guesses.then_some(most_nodes));
        Self { line: Line::new(history), frames: Vec::new(), moves: Vec::new(), memory, sight, nodes: 0, horizon: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_idle(&self) -> bool {
        self.frames.is_empty()
    }

    /// Starts on one move, which counts as the first of `depth` plies. `place` is its place among the root's.
    pub fn begin(&mut self, position: &P, mv: P::Move, depth: u32, alpha: i32, place: usize) {
        self.horizon = 2 * depth as usize;
        let urgency = if position.gain(mv) > 0 { i32::MAX } else { 0 };
        self.moves.push(Ranked { urgency, place: 0, mv });
        let may_glance = self.sight.guesses && depth > 2 && !is_decided(alpha);
        self.frames.push(Frame {
            position: position.clone(),
            key: position.key(),
            depth: 0,
            next_depth: depth as i32 - 1,
            window: [alpha, WIN],
            alpha,
            first: 0,
            current: 0,
            lateness: place / 2,
            trial: if may_glance { Trial::Glance } else { Trial::Full },
            later_trial: Trial::Full,
            line_from: 0,
        });
    }

    /// The move's worth, or its `alpha` if it is no better. `None` once the count of nodes has reached `pause_at`.
    pub fn resume(&mut self, pause_at: u64) -> Option<i32> {
        while self.nodes < pause_at {
            let mut found = self.descend();
            while let Some(score) = found {
                if self.frames.is_empty() {
                    return Some(score);
                }
                found = self.back_up(-score);
            }
        }
        None
    }

    /// Plays the last frame's current move. Gives the new position's score, unless that needs a frame of its own.
    fn descend(&mut self) -> Option<i32> {
        let frame = self.frames.last_mut()?;
        let Ranked { urgency, mv, .. } = self.moves[frame.current];
        let mut beta = frame.window[1];
        self.nodes += 1;
        self.line.history.push((frame.key, mv));
        if frame.trial == Trial::Pass {
            if let Some(passed) = frame.position.passed() {
                let depth = (frame.depth - 3 - frame.depth / 5).max(0);
                return self.enter(passed, depth, [-beta, 1 - beta], self.line.history.len()).break_value();
            }
            frame.trial = Trial::Full;
        }
        let mut next = frame.position.clone();
        next.play(mv);
        let mut depth = frame.next_depth;
        if frame.trial == Trial::Glance {
            if urgency <= ORDINARY && frame.lateness >= 3 && depth >= 2 && !next.is_threatened() {
                depth -= 1 + i32::from(frame.lateness >= 8 && depth >= 3);
            } else if beta == frame.alpha + 1 {
                frame.trial = Trial::Full;
            }
            beta = frame.alpha + 1;
        }
        let window = [-beta, -frame.alpha];
        let line_from = frame.line_from;
        self.enter(next, depth, window, line_from).break_value()
    }

    /// Takes the worth of the last frame's current move. Gives the frame's own score if that ends it.
    fn back_up(&mut self, score: i32) -> Option<i32> {
        self.line.history.pop();
        let ply = self.frames.len() - 1;
        let frame = &mut self.frames[ply];
        let beta = frame.window[1];
        let mv = self.moves[frame.current].mv;
        match std::mem::replace(&mut frame.trial, Trial::Full) {
            Trial::Pass => return (score >= beta).then(|| self.leave(beta)),
            Trial::Glance if score > frame.alpha => return None,
            _ => {}
        }
        if score > frame.alpha {
            frame.alpha = score;
            if frame.depth > 0 {
                self.memory.note_best(frame.key, mv);
            }
        }
        frame.current += 1;
        frame.lateness += 1;
        let alpha = frame.alpha;
        if alpha < beta && frame.current < self.moves.len() {
            bring_most_urgent_first(&mut self.moves[frame.current..]);
            frame.trial = frame.later_trial;
            return None;
        }
        if alpha >= beta && frame.position.gain(mv) == 0 {
            self.memory.note_refutation(frame.position.side(), mv, ply, frame.depth.max(0));
        }
        Some(self.leave(alpha))
    }

    /// Ends the last frame with its score.
    fn leave(&mut self, score: i32) -> i32 {
        let ply = self.frames.len() - 1;
        let Frame { key, depth, window, first, .. } = self.frames[ply];
        if depth > 0 {
            self.memory.note_verdict(key, depth, score, window);
        }
        self.moves.truncate(first);
        self.frames.truncate(ply);
        score
    }

    /// Breaks with a position's score if its moves need not be tried, and else makes it the last frame.
    fn enter(&mut self, position: P, depth: i32, window: Window, line_from: usize) -> ControlFlow<i32> {
        let ply = self.frames.len();
        let key = position.key();
        if let Some(score) = self.line.repetition(&position, key, loss_at(ply), line_from) {
            return Break(score);
        }
        if position.drawn().is_some() {
            return Break(if position.has_move() { 0 } else { self.without_moves(&position) });
        }
        if let Some(score) = self.memory.verdict(key, depth, window) {
            return Break(score);
        }
        let is_threatened = ply < self.horizon + 4 && self.sight.is_threatened(&position);
        let Outlook { alpha, least_gain, tries_pass } = self.size_up(&position, depth, window, is_threatened)?;
        let mut moves = Moves::new();
        self.sight.candidates(&position, &mut moves);
        if moves.is_empty() {
            return Break(self.without_moves(&position));
        }
        // No win from here is quicker than one that has been found.
        if -loss_at(ply + 1) <= alpha {
            return Break(alpha);
        }

        let is_extended = depth > 0 && ply < self.horizon && self.sight.extends(is_threatened, moves.len());
        if !is_threatened {
            self.sight.overlook::<P>(&mut moves);
        }
        let first = self.moves.len();
        self.list(&position, key, &moves, least_gain, depth <= 0 && !is_threatened);
        if self.moves.len() == first {
            return Break(alpha);
        }
        let has_just_passed = line_from == self.line.history.len();
        let may_glance = self.sight.guesses && !is_threatened && depth > 2;
        self.frames.push(Frame {
            position,
            key,
            depth,
            next_depth: depth - 1 + i32::from(is_extended),
            window,
            alpha,
            first,
            current: first,
            lateness: 0,
            trial: if tries_pass && !has_just_passed { Trial::Pass } else { Trial::Full },
            later_trial: if may_glance { Trial::Glance } else { Trial::Full },
            line_from,
        });
        Continue(())
    }

    /// Evaluates a position where that may spare a search, and breaks with its score if it does.
    fn size_up(&self, position: &P, depth: i32, window: Window, is_threatened: bool) -> ControlFlow<i32, Outlook> {
        let [alpha, beta] = window;
        let is_quiet = depth <= 0 && !is_threatened;
        let is_deepest = self.frames.len() + 1 == MAX_PLY;
        let may_guess = self.sight.guesses && P::HAS_CAPTURES && !is_threatened && !is_decided(beta);
        let mut outlook = Outlook { alpha, least_gain: i32::from(is_quiet), tries_pass: false };
        if !is_quiet && !is_deepest && !may_guess {
            return Continue(outlook);
        }
        if !position.has_move() {
            return Break(self.without_moves(position));
        }
        let worth = self.sight.evaluate(position, window);
        let at_worst = worth - SWING * depth.max(0);
        let follows_captures = P::HAS_CAPTURES && depth > -self.sight.captures;
        if is_deepest || is_quiet && !follows_captures || depth <= 3 && at_worst >= beta {
            return Break(alpha.max(at_worst));
        }
        if is_quiet {
            outlook.alpha = alpha.max(worth);
        }
        if may_guess && depth <= 2 && !is_decided(outlook.alpha) {
            let at_best = worth + SWING * (2 + depth.max(0));
            outlook.least_gain = outlook.least_gain.max(16 * (outlook.alpha - at_best));
        }
        outlook.tries_pass = depth >= 2 && worth >= beta;
        Continue(outlook)
    }

    /// The score of the position after the last frame's, if it has no move.
    fn without_moves(&self, position: &P) -> i32 {
        let (_, is_lost) = position.without_moves();
        if is_lost { loss_at(self.frames.len()) } else { 0 }
    }

    /// Adds the moves of the next frame, with the first to try in front.
    fn list(&mut self, position: &P, key: u64, moves: &[P::Move], least_gain: i32, is_quiet: bool) {
        let first = self.moves.len();
        let urgency = self.memory.ranking(position, key, self.frames.len());
        for (&mv, place) in moves.iter().zip(0..) {
            let gain = position.gain(mv);
            if gain < least_gain {
                continue;
            }
            // A capture that loses more than it takes is treated as a quiet move.
            let is_rash = self.sight.guesses && gain > 0 && position.is_rash(mv);
            if !(is_rash && is_quiet) {
                self.moves.push(Ranked { urgency: urgency(mv, if is_rash { 0 } else { gain }), place, mv });
            }
        }
        bring_most_urgent_first(&mut self.moves[first..]);
    }
}

/// Most positions are refuted by one of their first moves, so the rest are never sorted.
fn bring_most_urgent_first<M: Copy>(moves: &mut [Ranked<M>]) {
    let Some(&(mut most)) = moves.first() else { return };
    let mut most_at = 0;
    for (at, &other) in moves.iter().enumerate() {
        if other.urgency > most.urgency || other.urgency == most.urgency && other.place < most.place {
            most = other;
            most_at = at;
        }
    }
    moves.swap(0, most_at);
}
