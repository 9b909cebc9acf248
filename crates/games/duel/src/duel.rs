//! What the two-player games share: turns, clocks, repetition, events and saves, around a [`Duel`].

use crate::arbiter::{Draws, Table, automatic_ending, claims, draw, lost_by};
use crate::decision::{Decision, WON};
use crate::plays::{Play, Word, board_moves};
use crate::position::Duel;
use crate::search::Root;
use gridrules_core::cpu;
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::rules::{
    Cause, Effort, End, Evaluation, EventKind, FATAL, History, Illegal, Origin, Outcome, Piece, PlacedPiece,
    Playtesting, Reason, Rng, Rules, Searcher, Silent, Sink, Standing, Status, Timed, TwoPlayer, View, refuse,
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
    pub draws: Draws,
    /// Whether the side that waits may speak. A server that knows only whose turn it is could not tell who did.
    pub out_of_turn: bool,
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
    table: Table,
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
    #[serde(default, skip_serializing_if = "Table::is_quiet")]
    table: Table,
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

/// In so many plies, a bot must be further behind to accept a draw.
const EARLY_PLIES: u32 = 60;

/// What a ruling is worth to a side, on the scale of [`Evaluation::score_move`].
fn worth(ruling: Outcome, side: usize) -> i64 {
    match ruling.result {
        Standing::Draw => 0,
        result if (result == Standing::Win) == (side == 0) => WON,
        _ => FATAL - 1,
    }
}

impl<P: Duel> State<P> {
    /// The words that end the game and that the side to move may say, each with what it is worth to that side.
    fn ways_out(&self) -> impl Iterator<Item = (Play<P::Move>, i64)> {
        let side = self.position.side();
        let claim = self.table.claims[side].map(|ruling| (Play::CLAIM, worth(ruling, side)));
        // Early on, a bot misjudges by more than half a pawn, and has time to recover.
        let deficit = if self.clock.moves < EARLY_PLIES { 3 * P::PAWN } else { P::PAWN / 2 };
        let accept = self.table.offers[1 - side].then_some((Play::ACCEPT, -i64::from(deficit)));
        claim.into_iter().chain(accept)
    }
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
    type Move = Play<P::Move>;
    type Snapshot = Snapshot;

    fn start(&self, _: &mut Rng, _: &mut Work) -> Result<State<P>> {
        let clock = Clock { moves: 0, time_left_ms: self.terms.end.time_ms.map(|ms| [ms; 2]) };
        let mut state =
            State { position: self.start.clone(), has_move: self.start.has_move(), clock, table: Table::default() };
        self.review(&mut state, &History::new());
        Ok(state)
    }

    /// An offer and a resignation are always at hand, and are not listed.
    fn moves(&self, state: &State<P>, out: &mut Vec<Self::Move>) {
        out.extend(state.position.listed_moves().into_iter().map(Play::Board));
        out.extend(state.ways_out().map(|(play, _)| play));
    }

    #[inline(always)]
    fn random_move(&self, state: &State<P>, rng: &mut Rng) -> Option<Self::Move> {
        if state.ways_out().next().is_none() {
            return state.position.random_move(rng).map(Play::Board);
        }
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        rng.choose(&moves)
    }

    fn check(&self, state: &State<P>, play: Self::Move) -> Result<(), Illegal> {
        let to_move = state.position.side();
        match play {
            Play::Board(mv) => state.position.check(mv),
            Play::Say(_, speaker) if speaker.side(to_move) != to_move && !self.terms.out_of_turn => refuse(
                "not_your_turn",
                "only the side to move may say this; wait for the turn, or give the level \"out_of_turn\": true",
            ),
            Play::Say(word, speaker) => state.table.check(word, speaker.side(to_move)),
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut State<P>, play: Self::Move, _: &mut Rng, events: &mut impl Sink) {
        let side = state.position.side();
        let mv = match play {
            Play::Board(mv) => mv,
            Play::Say(word, speaker) => return state.table.hear(word, speaker.side(side)),
        };
        let before = events.listens().then(|| state.position.draw().board);
        state.position.play(mv);
        state.has_move = state.position.has_move();
        state.table.offers[1 - side] = false;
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
    fn outcome(&self, state: &State<P>, history: &History<Self::Move>) -> Option<Outcome> {
        let State { position, has_move, clock, table } = state;
        let side = position.side();
        if table.settled.is_some() {
            return table.settled;
        }
        if !has_move {
            let (reason, is_lost) = position.without_moves();
            return Some(if is_lost { lost_by(side, reason) } else { draw(reason) });
        }
        if clock.time_left_ms.is_some_and(|left| left[side] == 0) {
            let is_lost = position.could_win(1 - side);
            return Some(if is_lost { lost_by(side, Reason::Timeout) } else { draw(Reason::Timeout) });
        }
        automatic_ending(position, history, self.terms.draws)
            .or_else(|| self.terms.end.moves.is_some_and(|most| clock.moves >= most).then(|| draw(Reason::OutOfMoves)))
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

    fn read_move(&self, state: &State<P>, text: &str) -> Result<Self::Move> {
        match Word::read(text.trim()).transpose()? {
            None => state.position.read_move(text.trim()).map(Play::Board),
            // It is no move of such a level, so that an environment has no action for it.
            Some((Word::Claim, _)) if self.terms.draws != Draws::Claimed => Err(Error::illegal(
                "no_claim",
                "this level has no claims; in Xiangqi, chess and Jungle they need \"repetition\": \"claim\", with draws on",
            )),
            Some((word, speaker)) => Ok(Play::Say(word, speaker)),
        }
    }

    fn write_move(&self, play: Self::Move) -> String {
        match play {
            Play::Board(mv) => self.start.write_move(mv),
            Play::Say(word, speaker) => word.write(speaker),
        }
    }

    fn move_cells(&self, state: &State<P>, play: Self::Move) -> Vec<Cell> {
        play.on_board().map_or_else(Vec::new, |mv| state.position.move_cells(mv))
    }

    fn read_cell(&self, text: &str) -> Option<Result<Cell>> {
        Some(self.start.read_cell(text.trim()))
    }

    fn starts_at(&self, state: &State<P>, mv: Self::Move, cell: Cell) -> bool {
        self.move_cells(state, mv).first() == Some(&cell)
    }

    fn snapshot(&self, state: &State<P>) -> Snapshot {
        Snapshot { position: state.position.write(), clock: state.clock, table: state.table }
    }

    fn restore(&self, Snapshot { position, clock, table }: Snapshot) -> Result<State<P>> {
        let position = self.start.read(&position)?;
        Ok(State { has_move: position.has_move(), position, clock, table })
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
    fn score_move(&self, state: &State<P>, play: Play<P::Move>, _: &mut Rng, work: &mut Work) -> i64 {
        let Play::Board(mv) = play else {
            return state.ways_out().find(|&(own, _)| own == play).map_or(FATAL - 1, |(_, worth)| worth);
        };
        work.spend(state.position.evaluation_cost());
        let mut next = state.position.clone();
        next.play(mv);
        match next.has_move() {
            true => -i64::from(next.evaluate()),
            false => i64::from(next.without_moves().1) * WON,
        }
    }

    fn most_scored(&self) -> usize {
        1000
    }
}

impl<P: DuelNotation> TwoPlayer for Match<P> {
    #[inline(always)]
    fn history_limit(&self) -> usize {
        match self.terms.draws {
            Draws::Never => 512,
            Draws::Automatic => usize::MAX,
            // Nothing ends a game that neither side claims.
            Draws::Claimed => 1024,
        }
    }

    #[inline(always)]
    fn repetition_key(&self, state: &State<P>, play: Play<P::Move>) -> Option<u64> {
        state.position.is_reversible(play.on_board()?).then(|| state.position.key())
    }

    #[inline(always)]
    fn is_aside(&self, play: Play<P::Move>) -> bool {
        play.on_board().is_none()
    }

    #[inline(always)]
    fn review(&self, state: &mut State<P>, history: &History<Play<P::Move>>) {
        if self.terms.draws == Draws::Claimed {
            state.table.claims = claims(&state.position, history);
        }
    }

    #[inline(always)]
    fn turn(&self, state: &State<P>) -> usize {
        state.position.side()
    }

    fn has_search(&self) -> bool {
        true
    }

    fn search(
        &self,
        state: &State<P>,
        history: &History<Play<P::Move>>,
        banned: &[Play<P::Move>],
        effort: Effort,
        rng: &mut Rng,
    ) -> Option<Box<dyn Searcher<Play<P::Move>>>> {
        let way_out = state.ways_out().filter(|(play, _)| !banned.contains(play)).max_by_key(|&(_, worth)| worth);
        let history = board_moves(history);
        let banned: Vec<_> = banned.iter().filter_map(|play| play.on_board()).collect();
        // The search has one count for both sides: the one that would end the game, or that the opponent could claim by.
        let mut position = state.position.as_counted_for(1 - state.position.side(), &history);
        if self.terms.draws == Draws::Automatic && position.drawn().is_some() {
            position = state.position.as_counted_for(state.position.side(), &history);
        }
        let root = Root { position, history, banned: &banned, plies: state.clock.moves };
        Decision::start(root, way_out, effort, rng)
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
        if self.terms.draws != Draws::Never || !state.table.is_quiet() || self.terms.end != End::default() {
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
                    self.apply(state, Play::Board(mv), rng, &mut Silent::default());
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
