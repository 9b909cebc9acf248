//! A move: the slide, the new tile, and the moves that are then legal.

use super::four::Four;
use super::level::Odds;
use super::{DIRECTIONS, SPELLING, State, Tiles, Twenty48};
use crate::cpu::Bmi;
use crate::functions::{Motion, can_enter, slide_tiles};
use crate::grid::{Bytes, Direction};
use crate::rules::{Cause, EventKind, Origin, Rng, Silent, Sink, Tally};

impl Twenty48 {
    #[inline(always)]
    pub(super) fn play<S: Sink>(&self, state: &mut State, way: usize, rng: &mut Rng, events: &mut S) {
        state.tally.count_move();
        if !S::LISTENS
            && let Tiles::Four(mut four) = state.tiles
        {
            let score = four.slide(way, None);
            let is_usual = self.finish_four(&mut four, score, state.odds, rng, None);
            return self.store_four(state, four, score, is_usual);
        }
        self.play_any(state, DIRECTIONS[way], rng, events);
    }

    /// Spawns after a slide. Returns false if a tile may have reached the target, or outgrown its four bits.
    #[inline(always)]
    fn finish_four(&self, four: &mut Four, score: u64, odds: Odds, rng: &mut Rng, bmi: Option<Bmi>) -> bool {
        let (tile, pick) = self.draw(odds, rng);
        four.put(pick, tile, bmi);
        (score | 1 << tile) >> self.target.min(Four::LIMIT) == 0
    }

    /// Random moves with the board and both generators in registers, for as long as only the board can end the game.
    #[inline(always)]
    pub(super) fn rush_four(
        &self,
        state: &mut State,
        [rng, bot_rng]: [&mut Rng; 2],
        most: u64,
        bmi: Option<Bmi>,
    ) -> u64 {
        let (&Tiles::Four(mut four), None, None) = (&state.tiles, self.end.time_ms, self.end.score) else { return 0 };
        let (most, odds) = (most.min(state.tally.moves_left.unwrap_or(u32::MAX).into()), state.odds);
        let (mut luck, mut choices, mut moves, mut won, mut is_usual) = (rng.clone(), bot_rng.clone(), 0, 0, true);
        while moves < most && is_usual {
            let (bits, before) = (choices.bits(), four);
            let mut score = four.slide((bits >> 30) as usize, bmi);
            if four.equals(before) {
                let Some(way) = super::draw_move(bits, four.legal()) else { break };
                score = four.slide(way.into(), bmi);
            }
            (moves, won) = (moves + 1, won + score);
            is_usual = self.finish_four(&mut four, score, odds, &mut luck, bmi);
        }
        (*rng, *bot_rng) = (luck, choices);
        state.tally.count_moves(moves as u32);
        self.store_four(state, four, won, is_usual);
        moves
    }

    #[inline(always)]
    fn store_four(&self, state: &mut State, four: Four, score: u64, is_usual: bool) {
        (state.tiles, state.legal) = (Tiles::Four(four), four.legal());
        state.tally.add_points(score, Cause::Merge, &mut Silent::default(), || None);
        if !is_usual {
            self.adopt(state, four.tiles(), &mut Silent::default());
        }
    }

    #[inline(never)]
    fn play_any<S: Sink>(&self, state: &mut State, direction: Direction, rng: &mut Rng, events: &mut S) {
        let (mut tiles, mut motions) = (state.bytes(), Vec::new());
        let score = slide_tiles(&mut tiles, direction, |motion| motions.extend(S::LISTENS.then_some(motion)));
        report(&motions, &tiles, events);
        state.tally.add_points(score, Cause::Merge, events, || None);
        self.spawn(&mut tiles, state.odds, rng, events);
        self.adopt(state, tiles, events);
    }

    /// One draw gives the new tile by its low bits, and by its high bits the place among a number of empty cells.
    #[inline(always)]
    pub(super) fn draw(&self, odds: Odds, rng: &mut Rng) -> (u8, impl FnOnce(u32) -> u32 + use<>) {
        let bits = rng.bits();
        (self.spawned[odds.pick(bits as u16)], move |count| Rng::scale(bits, count))
    }

    pub(super) fn spawn(&self, tiles: &mut Bytes, odds: Odds, rng: &mut Rng, events: &mut impl Sink) {
        let ((tile, pick), empty) = (self.draw(odds, rng), || tiles.select(|tile| tile == Bytes::EMPTY));
        let chosen = empty().nth(pick(empty().count() as u32) as usize);
        if let Some(offset) = chosen {
            tiles[offset] = tile;
            events.emit(|| EventKind::spawn(tiles.cell(offset), SPELLING.look(tile), Cause::Turn));
        }
    }

    /// Makes `tiles` the board, and announces the target if this reaches it.
    #[inline(never)]
    pub(super) fn adopt(&self, state: &mut State, tiles: Bytes, events: &mut impl Sink) {
        let had_reached = state.has_reached_target;
        *state = self.state_of(tiles, had_reached, state.odds, state.tally.clone());
        if state.has_reached_target && !had_reached {
            events.emit(|| EventKind::Goal { index: 0, left: 0 });
        }
    }

    pub(super) fn state_of(&self, tiles: Bytes, had_reached: bool, odds: Odds, tally: Tally) -> State {
        let has_reached_target =
            had_reached || tiles.cells.iter().any(|&tile| tile >= self.target && tile != Bytes::WALL);
        if let Some(four) = Four::new(&tiles).filter(|_| self.may_tune) {
            return State { tiles: Tiles::Four(four), legal: four.legal(), has_reached_target, odds, tally };
        }
        State { legal: legal(&tiles), tiles: Tiles::Any(tiles), has_reached_target, odds, tally }
    }
}

/// A bit for each of [`DIRECTIONS`] that changes the board.
fn legal(Bytes { cols, cells, .. }: &Bytes) -> u8 {
    let ways =
        |(&first, &second): (&u8, &u8)| u8::from(can_enter(second, first)) | u8::from(can_enter(first, second)) << 1;
    let across = cells.chunks(*cols).flat_map(|row| row.iter().zip(&row[1..])).map(ways);
    let down = cells.iter().zip(&cells[*cols..]).map(|pair| ways(pair) << 2);
    across.chain(down).fold(0, |all, ways| all | ways)
}

/// Tiles that merge leave first, so that those which slide find their cells free. The merged tiles grow a step later.
fn report(motions: &[Motion], tiles: &Bytes, events: &mut impl Sink) {
    let merges = || {
        motions.iter().filter_map(|motion| {
            if let &Motion::Merges { from, into, to } = motion { Some((from, into, to)) } else { None }
        })
    };
    for (from, into, to) in merges() {
        events.emit(|| EventKind::merge(tiles.cell(from), Origin::at(tiles.cell(into)), tiles.cell(to)));
    }
    for motion in motions {
        if let &Motion::Moves { from, to } = motion {
            events.emit(|| EventKind::shift(tiles.cell(from), tiles.cell(to), Cause::Slide));
        }
    }
    events.step();
    for (_, _, to) in merges() {
        events.emit(|| EventKind::change(tiles.cell(to), SPELLING.look(tiles[to]), Cause::Merge));
    }
}
