//! 2048 against the crate `tfe`, and the end check at two sizes, as rows for `cargo xtask bench`.

mod timing;

use gridrules::{Bot, Game, Level, Playtest, simulate};
use serde_json::json;
use std::hint::black_box;
use tfe::Direction::{Down, Left, Right, Up};
use timing::best_of;

/// Random games through `tfe`'s own slide and spawn. Choosing a direction is left to a generator that costs almost nothing.
fn peer(games: u64) -> u64 {
    let (mut dice, mut moves) = (1_u64, 0);
    for _ in 0..games {
        let (mut board, mut untried, mut left) = (tfe::Game::new().board, [Left, Right, Up, Down], 4);
        while left > 0 {
            dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            untried.swap((((dice >> 32) * left as u64) >> 32) as usize, left - 1);
            let slid = tfe::Game::execute(board, &untried[left - 1]);
            left -= 1;
            if slid != board {
                (board, left, moves) = (slid | tfe::Game::spawn_tile(slid), 4, moves + 1);
            }
        }
        black_box(board);
    }
    moves
}

fn main() {
    let (level, playtest) =
        (Level::named("2048").unwrap(), Playtest::default().bot(Bot::Random).threads(1).games(50_000));
    let [ours, theirs] = best_of(|| simulate(&level, &playtest).unwrap().moves_total, || peer(10_000));
    let (ratio, ours, theirs) = (ours / theirs, ours / 1e6, theirs / 1e6);
    println!("| 2048, random play | {ours:.1} million moves/s; `tfe` {theirs:.1}; {ratio:.1} times | ≥ 4 |");

    let game = |side| {
        Game::new(&Level::from_value(&json!({"game": "merge", "rows": side, "cols": side})).unwrap(), 1).unwrap()
    };
    let checks = |game: &Game| (0..2_000_000).filter(|_| black_box(game).outcome().is_none()).count() as u64;
    let (small, large) = (game(15), game(100));
    let [small, large] = best_of(|| checks(&small), || checks(&large)).map(|rate| 1e9 / rate);
    println!("| the end check of a running game, 15×15 and 100×100 | {small:.1} ns, {large:.1} ns | within 2 times |");
}
