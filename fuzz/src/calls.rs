//! Sequences of calls on one game. The bytes choose a level, a seed, and then each call with its arguments.

use crate::readers::assert_reopens;
use crate::seeds;
use gridrules::{Bot, Cell, Expect, Game, Help, Level, Move, Verdict, verify};
use serde_json::json;
use std::sync::LazyLock;

static LEVELS: LazyLock<Vec<Level>> =
    LazyLock::new(|| seeds::kept().iter().map(|line| Level::from_value(&line["level"]).unwrap()).collect());

const WORDS: [&str; 16] = [
    ".",
    "1",
    "2",
    "3",
    "4",
    "*",
    "crate:2",
    "jelly",
    "chain",
    "ice:3",
    "stone",
    "chocolate",
    "ingredient",
    "bomb",
    "1+row",
    "rainbow",
];

pub fn run(input: &[u8]) {
    // Many short sequences find more than a few long ones.
    let mut bytes = input.iter().copied().take(250);
    let (Some(level), Some(seed)) = (bytes.next(), bytes.next()) else { return };
    let Ok(mut game) = Game::new(&LEVELS[usize::from(level) % LEVELS.len()], seed.into()) else { return };
    while let Some(choice) = bytes.next() {
        let before = game.view();
        let arguments = [(); 3].map(|()| bytes.next().unwrap_or(0));
        if call(&mut game, choice, arguments).is_err() {
            assert_eq!(game.view(), before, "a refusal changed the game");
        }
        assert_eq!(game.moves().is_empty(), game.outcome().is_some());
    }
    let found = verify(&game.save(), &Expect::default().allow(game.used())).unwrap();
    assert_eq!((found.verdict, found.why), (Verdict::Consistent, None));
    assert_reopens(&game);
}

fn call(game: &mut Game, choice: u8, [a, b, c]: [u8; 3]) -> gridrules::Result<()> {
    let (cell, word) = (Cell::new(i32::from(a % 12) - 1, i32::from(b % 12) - 1), WORDS[usize::from(c) % WORDS.len()]);
    let beside = Cell::new(cell.row + i32::from(c % 2), cell.col + i32::from(c / 2 % 2));
    let mut help = |help| game.help(&serde_json::from_value::<Help>(help).unwrap());
    let layer = ["piece", "ground", "cover", "buried"][usize::from(c / 64)];
    let special = ["row", "column", "blast", "rainbow", "seeker"][usize::from(c % 5)];
    let granted = ["moves", "time_ms", "reshuffles", "bomb_turns"][usize::from(a % 4)];
    match choice % 20 {
        0 => game.undo(),
        1 => game.redo(),
        2 => Ok(game.tick(u64::from(a) << (b % 14))),
        3 => game.hint([Bot::Greedy, Bot::Casual][usize::from(a % 2)]).and_then(|hint| game.play(hint.mv)),
        4 => game.play(Move::pair(cell, beside)),
        5 => game.play(["left", "right", "down", "cycle", "drop", "stash", "pass"][usize::from(a % 7)]),
        6 => help(json!({"booster": {"hammer": cell}})),
        7 => help(json!({"booster": {"free_swap": [cell, beside]}})),
        8 => help(json!({"booster": "shuffle"})),
        9 => help(json!({"booster": {"place": {"special": special, "cell": cell}}})),
        10 => help(json!({"grant": {granted: u32::from(b) << (c % 25)}})),
        11 => help(json!({"grant": {"weights": (0..a % 8).map(|kind| b >> kind & c).collect::<Vec<_>>()}})),
        12 => help(json!({"edit": {"set": [{"cell": cell, "to": word}], "hit": [beside]}})),
        13 => help(json!({"edit": {"set": [{"cell": cell, "to": word, "layer": layer}]}})),
        14 if a == 0 => game.quit(),
        _ => {
            let moves = game.moves();
            let Some(mv) = moves.get(usize::from(a) % moves.len().max(1)) else { return Ok(()) };
            Ok(game.play(mv).expect("a listed move is legal"))
        }
    }
    .map(drop)
}
