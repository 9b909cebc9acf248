//! A position of a two-player game with nothing hidden and nothing left to chance.

use crate::search::{Grade, Ladder, ladders};
use gridrules_core::rules::{Reason, Rng};
use smallvec::SmallVec;
use std::fmt::Debug;
use std::hash::Hash;

/// The moves of a usual position need no allocation.
pub(crate) type Moves<M> = SmallVec<[M; 384]>;

/// Side 0 opens a normal game.
pub(crate) trait Duel: Clone + Send + Sync + 'static {
    type Move: Copy + Eq + Hash + Debug + Send + Sync;

    /// The occurrence of a position that ends the game even where draws are claimed, if the rules have one.
    const MOST_OCCURRENCES: Option<usize> = None;

    /// The graded bots.
    const LADDER: &Ladder = &ladders::PIECES;
    /// What a small advantage is worth in [`Self::evaluate`].
    const PAWN: i32 = 100;
    /// Without them a search has nothing to follow past its depth, and no material to guess by.
    const HAS_CAPTURES: bool = true;

    /// The side to move.
    fn side(&self) -> usize;

    /// Appends the legal moves. There are none once the board has decided the game.
    fn moves(&self, out: &mut Moves<Self::Move>);

    fn count_moves(&self) -> usize {
        self.listed_moves().len()
    }

    fn has_move(&self) -> bool {
        self.count_moves() > 0
    }

    #[inline]
    fn listed_moves(&self) -> Moves<Self::Move> {
        let mut moves = Moves::new();
        self.moves(&mut moves);
        moves
    }

    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        rng.choose(&self.listed_moves())
    }

    fn play(&mut self, mv: Self::Move);

    /// Why there is no move, and whether the side to move has lost by it. If not, it is a draw.
    fn without_moves(&self) -> (Reason, bool);

    /// A draw that the position shows by itself.
    fn drawn(&self) -> Option<Reason> {
        None
    }

    /// Whether too few pieces are left for either side to win.
    fn lacks_material(&self) -> bool {
        false
    }

    /// Whether the spell with no capture is so long that it ends the game even where draws are claimed.
    fn is_past_claiming(&self) -> bool {
        false
    }

    /// The position with only those quiet plies that count toward a side's draw. `history` leads to it.
    fn as_counted_for(&self, _side: usize, _history: &[(u64, Self::Move)]) -> Self {
        self.clone()
    }

    /// Whether some series of legal moves lets `side` win. If none does, it gets a draw when the other's time runs out.
    fn could_win(&self, _side: usize) -> bool {
        true
    }

    /// Equal for positions that count as the same one.
    fn key(&self) -> u64;

    /// Whether this position could come again after a move.
    fn is_reversible(&self, mv: Self::Move) -> bool;

    /// The side that loses by a repetition, and why. `cycle` leads from this position back to it.
    fn offender(&self, _cycle: &[(u64, Self::Move)]) -> Option<(usize, Reason)> {
        None
    }

    fn is_in_check(&self) -> bool {
        false
    }

    /// How good the position is for the side to move.
    fn evaluate(&self) -> i32;

    /// The same as the higher grades see it. It need only be exact near the window.
    fn evaluate_closely(&self, _window: [i32; 2]) -> i32 {
        self.evaluate()
    }

    /// Whether the other side would win if it were its turn, so that the position cannot be judged as it stands.
    fn is_threatened(&self) -> bool {
        self.is_in_check()
    }

    /// The position if the side to move, which is not in check, could pass. `None` where that might help it.
    fn passed(&self) -> Option<Self> {
        None
    }

    /// The work of a move and [`Self::evaluate`], in a game whose board can be large.
    fn evaluation_cost(&self) -> u64 {
        500
    }

    /// For a capture, about 16 times what it takes; the higher, the sooner a search tries it. For another move, 0.
    fn gain(&self, mv: Self::Move) -> i32;

    /// Whether a capture takes a lesser piece that is protected. A quick guess will do.
    fn is_rash(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Tells a move from most others.
    fn number(mv: Self::Move) -> u16;

    /// The moves that a graded bot chooses among, where [`Self::candidates`] would choose too well or always alike.
    fn own_choices(&self, _grade: Grade, _out: &mut Moves<Self::Move>) {}

    /// The moves that a search tries, the likeliest first. It is empty only if there is no move.
    fn candidates(&self, out: &mut Moves<Self::Move>) {
        self.moves(out);
    }

    /// The same as the higher grades choose them.
    fn close_candidates(&self, out: &mut Moves<Self::Move>) {
        self.candidates(out);
    }

    /// The positions so many plies on. Draws by rule do not end a line, and the last ply is only counted.
    fn perft(&self, depth: u32) -> u64 {
        let after = |&mv: &Self::Move| {
            let mut next = self.clone();
            next.play(mv);
            if depth == 2 { next.count_moves() as u64 } else { next.perft(depth - 1) }
        };
        if depth == 0 { 1 } else { self.listed_moves().iter().map(after).sum() }
    }
}

/// Adds the slow part of an evaluation, which is seldom more than three pawns, only where it might reach the window.
#[inline(always)]
pub(crate) fn refine(plain: i32, [alpha, beta]: [i32; 2], positional: impl FnOnce() -> i32) -> i32 {
    if plain > alpha - 300 && plain < beta + 300 { plain + positional() } else { plain }
}
