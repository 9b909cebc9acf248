//! What the two-player games share: turns, clocks, repetition, events and saves, around a [`Duel`].

use crate::position::Duel;
use crate::search::search;
use gridrules_core::cpu;
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::rules::{
    Budget, Cause, End, Evaluation, EventKind, History, Illegal, Origin, Outcome, Piece, PlacedPiece, Playtesting,
    Reason, Rng, Rules, Silent, Sink, Standing, Status, Thought, Timed, TwoPlayer, View,
};
use gridrules_core::work::Work;
use serde::{Deserialize, Serialize};

/// How a position is written and shown.
pub(super) trait DuelNotation: Duel {
    /// The position as text, and back. `self` gives the options.
    fn write(&self) -> String;
    fn read(&self, text: &str) -> Result<Self>;

    /// A view with its `board`, and whatever else is the game's own.
    fn draw(&self) -> View;

    /// The piece that a number on the board stands for.
    fn look(kind: u64) -> Piece;

    fn check(&self, mv: Self::Move) -> Result<(), Illegal>;
    fn read_move(&self, text: &str) -> Result<Self::Move>;
    fn write_move(&self, mv: Self::Move) -> String;
    fn move_cells(&self, mv: Self::Move) -> Vec<Cell>;
    fn read_cell(&self, text: &str) -> Result<Cell>;

    /// See [`TwoPlayer::respell`].
    fn respell(&self, _text: &str) -> Option<String> {
        None
    }

    /// Refuses a position that can be played, but that no game can reach.
    fn check_reachable(&self) -> Result<()> {
        Ok(())
    }

    /// What there is to say about the move that has just been made.
    fn remark(&self, _mv: Self::Move) -> Option<EventKind> {
        None
    }
}

/// Piece number `rank` of a side, from 1, as a board shows it: the second side's are 10 higher.
pub(super) fn kind_of(side: usize, rank: usize) -> u64 {
    (10 * side + rank) as u64
}

/// The piece behind a [`kind_of`], given the names of the pieces.
pub(super) fn named_piece(kind: u64, names: &[&str]) -> Piece {
    Piece::of(kind).with_side(Some(kind as u8 / 10 + 1)).with_element(Some(names[kind as usize % 10 - 1].into()))
}

/// The limits of a two-player level.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Terms {
    /// `time_ms` is for each side, and `moves` counts those of both.
    #[serde(with = "gridrules_core::pack::end")]
    pub end: End,
    pub increment_ms: u32,
    /// Whether repetition, a long spell with no capture and too few pieces end the game.
    pub draws: bool,
}

pub(super) struct Match<P> {
    start: P,
    terms: Terms,
}

#[derive(Clone)]
pub(super) struct State<P> {
    position: P,
    has_move: bool,
    clock: Clock,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Clock {
    moves: u32,
    time_left_ms: Option<[u64; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    position: String,
    clock: Clock,
}

impl<P: DuelNotation> Match<P> {
    pub fn new(start: P, terms: Terms) -> Result<Self> {
        terms.end.validate()?;
        if terms.end.score.is_some() {
            return Err(Error::level("end.score is for one-player games; leave it out"));
        }
        Ok(Self { start, terms })
    }
}

fn lost_by(side: usize, reason: Reason) -> Outcome {
    Outcome::new([Standing::Loss, Standing::Win][side], reason)
}

/// The events that lead from one board to the next: what is taken, what moves, and what is new or has changed.
fn report<P: DuelNotation>(before: &Board, after: &Board, side: usize, events: &mut impl Sink) {
    let differing = |board: &Board, other: &Board| -> Vec<(Cell, u64)> {
        let piece = |(cell, tile)| if let Tile::Piece(kind) = tile { Some((cell, kind)) } else { None };
        board.iter().filter(|&(cell, tile)| other.get(cell) != Some(tile)).filter_map(piece).collect()
    };
    let (left, taken): (Vec<_>, Vec<_>) =
        differing(before, after).into_iter().partition(|&(_, kind)| P::look(kind).side == Some(side as u8 + 1));
    for (cell, kind) in taken {
        let by = left.first().map(|&(from, _)| Origin::at(from));
        events.emit(|| EventKind::destroy(cell, P::look(kind), Cause::Capture, by));
    }
    for (to, kind) in differing(after, before) {
        match left.iter().find(|&&(_, own)| own == kind).or(left.first()) {
            None => events.emit(|| EventKind::spawn(to, P::look(kind), Cause::Place)),
            Some(&(from, was)) => {
                events.emit(|| EventKind::shift(from, to, Cause::Move));
                if was != kind {
                    events.step();
                    events.emit(|| EventKind::change(to, P::look(kind), Cause::Move));
                }
            }
        }
    }
    events.step();
}

impl<P: DuelNotation> Rules for Match<P> {
    type State = State<P>;
    type Move = P::Move;
    type Snapshot = Snapshot;

    fn start(&self, _: &mut Rng, _: &mut Work) -> Result<State<P>> {
        let clock = Clock { moves: 0, time_left_ms: self.terms.end.time_ms.map(|ms| [ms; 2]) };
        Ok(State { position: self.start.clone(), has_move: self.start.has_move(), clock })
    }

    fn moves(&self, state: &State<P>, out: &mut Vec<P::Move>) {
        out.extend(state.position.listed_moves());
    }

    #[inline(always)]
    fn random_move(&self, state: &State<P>, rng: &mut Rng) -> Option<P::Move> {
        state.position.random_move(rng)
    }

    fn check(&self, state: &State<P>, mv: P::Move) -> Result<(), Illegal> {
        state.position.check(mv)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State<P>, mv: P::Move, _: &mut Rng, events: &mut impl Sink) {
        let (side, before) = (state.position.side(), events.listens().then(|| state.position.draw().board));
        state.position.play(mv);
        state.has_move = state.position.has_move();
        state.clock.moves = state.clock.moves.saturating_add(1);
        if let Some(left) = &mut state.clock.time_left_ms {
            left[side] = left[side].saturating_add(self.terms.increment_ms.into());
        }
        if let Some(before) = before {
            report::<P>(&before, &state.position.draw().board, side, events);
            state.position.remark(mv).into_iter().for_each(|remark| events.emit(|| remark));
        }
    }

    #[inline(always)]
    fn outcome(&self, State { position, has_move, clock }: &State<P>, history: &History<P::Move>) -> Option<Outcome> {
        let (side, draw) = (position.side(), |reason| Outcome::new(Standing::Draw, reason));
        if !has_move {
            let (reason, is_lost) = position.without_moves();
            return Some(if is_lost { lost_by(side, reason) } else { draw(reason) });
        }
        if clock.time_left_ms.is_some_and(|left| left[side] == 0) {
            let is_lost = position.could_win(1 - side);
            return Some(if is_lost { lost_by(side, Reason::Timeout) } else { draw(Reason::Timeout) });
        }
        if self.terms.draws {
            // Only every second position had this side to move.
            if history.len() >= 8
                && let key = position.key()
                && let Some(start) = (0..history.len() - 1).rev().step_by(2).filter(|&at| history[at].0 == key).nth(1)
            {
                return Some(
                    position
                        .offender(&history[start..])
                        .map_or(draw(Reason::Repetition), |(side, reason)| lost_by(side, reason)),
                );
            }
            if let Some(reason) = position.drawn() {
                return Some(draw(reason));
            }
        }
        self.terms.end.moves.is_some_and(|most| clock.moves >= most).then(|| draw(Reason::OutOfMoves))
    }

    fn status(&self, State { position, clock, .. }: &State<P>) -> Status {
        let side = position.side();
        Status::default()
            .with_moves(clock.moves)
            .with_moves_left(self.terms.end.moves.map(|most| most.saturating_sub(clock.moves)))
            .with_time_left_ms(clock.time_left_ms.map(|left| left[side]))
            .with_opponent_time_left_ms(clock.time_left_ms.map(|left| left[1 - side]))
            .with_turn(Some(side as u8 + 1))
    }

    fn view(&self, state: &State<P>) -> View {
        let view = state.position.draw();
        let placed = |(cell, tile)| {
            if let Tile::Piece(kind) = tile { Some(PlacedPiece::new(cell, P::look(kind))) } else { None }
        };
        let pieces = view.board.iter().filter_map(placed).collect();
        view.with_pieces(pieces)
    }

    fn read_move(&self, state: &State<P>, text: &str) -> Result<P::Move> {
        state.position.read_move(text.trim())
    }

    fn write_move(&self, mv: P::Move) -> String {
        self.start.write_move(mv)
    }

    fn move_cells(&self, state: &State<P>, mv: P::Move) -> Vec<Cell> {
        state.position.move_cells(mv)
    }

    fn read_cell(&self, text: &str) -> Option<Result<Cell>> {
        Some(self.start.read_cell(text.trim()))
    }

    fn starts_at(&self, state: &State<P>, mv: P::Move, cell: Cell) -> bool {
        self.move_cells(state, mv).first() == Some(&cell)
    }

    fn snapshot(&self, state: &State<P>) -> Snapshot {
        Snapshot { position: state.position.write(), clock: state.clock }
    }

    fn restore(&self, Snapshot { position, clock }: Snapshot) -> Result<State<P>> {
        let position = self.start.read(&position)?;
        Ok(State { has_move: position.has_move(), position, clock })
    }

    fn check_start(&self) -> Result<()> {
        self.start.check_reachable().map_err(|error| error.at("fen"))
    }

    fn timed(&self) -> Option<&impl Timed<Self>> {
        Some(self)
    }

    fn evaluation(&self) -> Option<&impl Evaluation<Self>> {
        Some(self)
    }

    fn two_player(&self) -> Option<&impl TwoPlayer<Self>> {
        Some(self)
    }

    fn playtesting(&self) -> Option<&impl Playtesting<Self>> {
        Some(self)
    }

    #[cfg(test)]
    fn audit(&self) -> Option<&impl gridrules_core::rules::Audit<Self>> {
        Some(self)
    }
}

impl<P: DuelNotation> Timed for Match<P> {
    #[inline(always)]
    fn advance(&self, state: &mut State<P>, ms: u64, _: &mut Rng, _: &mut impl Sink) -> u64 {
        let Some(left) = state.clock.time_left_ms.as_mut().map(|left| &mut left[state.position.side()]) else {
            return ms;
        };
        let passed = ms.min(*left);
        *left -= passed;
        passed
    }
}

impl<P: DuelNotation> Evaluation for Match<P> {
    fn score_move(&self, state: &State<P>, mv: P::Move, _: &mut Rng, work: &mut Work) -> i64 {
        work.spend(state.position.evaluation_cost());
        let mut next = state.position.clone();
        next.play(mv);
        match next.has_move() {
            true => -i64::from(next.evaluate()),
            false => i64::from(next.without_moves().1) << 40,
        }
    }

    fn most_scored(&self) -> usize {
        1000
    }
}

impl<P: DuelNotation> TwoPlayer for Match<P> {
    #[inline(always)]
    fn history_limit(&self) -> usize {
        if self.terms.draws { usize::MAX } else { 512 }
    }

    #[inline(always)]
    fn repetition_key(&self, state: &State<P>, mv: P::Move) -> Option<u64> {
        state.position.is_reversible(mv).then(|| state.position.key())
    }

    #[inline(always)]
    fn turn(&self, state: &State<P>) -> usize {
        state.position.side()
    }

    fn search(
        &self,
        state: &State<P>,
        history: &History<P::Move>,
        banned: &[P::Move],
        budget: Budget,
        rng: &mut Rng,
    ) -> Option<Thought<P::Move>> {
        search(&state.position, history, banned, budget, rng)
    }

    fn perft(&self, state: &State<P>, depth: u32) -> Result<u64> {
        Ok(state.position.perft(depth))
    }

    fn respell(&self, state: &State<P>, text: &str) -> Option<String> {
        state.position.respell(text.trim())
    }
}

impl<P: DuelNotation> Playtesting for Match<P> {
    /// Only where nothing but a lack of moves ends the game, since it keeps no history.
    fn fast_rollout(&self, state: &mut State<P>, rng: &mut Rng, bot_rng: &mut Rng, most: u64) -> u64 {
        if self.terms.draws || self.terms.end != End::default() {
            return 0;
        }
        cpu::tuned(
            #[inline(always)]
            || {
                let (mut moves, mut dice) = (0, bot_rng.clone());
                while moves < most
                    && state.has_move
                    && let Some(mv) = state.position.random_move(&mut dice)
                {
                    self.apply(state, mv, rng, &mut Silent::default());
                    moves += 1;
                }
                *bot_rng = dice;
                moves
            },
        )
    }
}

#[cfg(test)]
impl<P: DuelNotation> gridrules_core::rules::Audit for Match<P> {
    fn check_state(&self, state: &State<P>) -> Result<(), &'static str> {
        let (position, reread) = (&state.position, self.start.read(&state.position.write()));
        let faults = [
            (position.count_moves() != position.listed_moves().len(), "the moves are miscounted"),
            (state.has_move == position.listed_moves().is_empty(), "it is wrong about having a move"),
            (!reread.is_ok_and(|reread| reread.key() == position.key()), "it does not read back"),
        ];
        faults.into_iter().find(|&(fault, _)| fault).map_or(Ok(()), |(_, what)| Err(what))
    }
}
