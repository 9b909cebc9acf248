//! Random Gomoku against the crate `figrid-board`, as a row for `cargo xtask bench`.

mod timing;

use figrid_board::Board;
use gridrules::{Bot, Level, Playtest, simulate};

/// Random games through the peer's own move and win check. Choosing a point is left to a list that costs almost nothing.
fn peer(games: u64) -> u64 {
    let (mut dice, mut moves) = (1_u64, 0);
    for _ in 0..games {
        let (mut board, mut free) = (Board::new(), (0..225).collect::<Vec<_>>());
        while !free.is_empty() {
            dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let point = free.swap_remove((((dice >> 32) * free.len() as u64) >> 32) as usize);
            board.make_move(point);
            moves += 1;
            if board.check_win(point) {
                break;
            }
        }
    }
    moves
}

fn main() {
    let (level, playtest) =
        (Level::named("gomoku").unwrap(), Playtest::default().bot(Bot::Random).threads(1).games(50_000));
    let [ours, theirs] = timing::best_of(|| simulate(&level, &playtest).unwrap().moves_total, || peer(500));
    let (ratio, ours, theirs) = (ours / theirs, ours / 1e6, theirs / 1e6);
    println!(
        "| Gomoku 15×15, random play | {ours:.1} million moves/s; `figrid-board` {theirs:.2}; {ratio:.0} times | ≥ 100 |"
    );
}
