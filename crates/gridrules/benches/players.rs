//! How well `calibrate` predicts made-up players, as rows for `cargo xtask bench`. It takes `.jsonl` files of levels.

#[path = "../tests/engine/players/made_up.rs"]
mod made_up;

use gridrules::extend::Rng;
use gridrules::{Bot, Game, Level, Playtest, Standing};
use made_up::{Played, SORTS, Score, chance, rates_of, score};
use std::{env, fs};

const BOT_GAMES: u64 = 400;
const PLAYER_GAMES: u64 = 1000;
/// These are played move by move, which is slower.
const WAVERING_GAMES: u32 = 400;
const ROUNDS: u32 = 25;

/// Each player has a care of their own, which is the chance that they look for the best move and do not take any.
fn wavering(own: &Played, rng: &mut Rng) -> f64 {
    let wins = |seed: &u32| {
        let care = 0.4 + 0.6 * chance(rng);
        let mut game = Game::new(&own.level, (*seed).into()).unwrap();
        while game.outcome().is_none() {
            let hint = game.hint(if chance(rng) < care { Bot::Greedy } else { Bot::Random }).unwrap();
            game.tick(1000);
            if game.outcome().is_none() {
                game.play(hint.mv).unwrap();
            }
        }
        game.outcome().is_some_and(|outcome| outcome.result == Standing::Win)
    };
    (0..WAVERING_GAMES).filter(wins).count() as f64 / f64::from(WAVERING_GAMES)
}

fn main() {
    let paths = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let text: String = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    let play = |line| Played::new(Level::from_json(line).unwrap(), &Playtest::default(), BOT_GAMES, PLAYER_GAMES);
    let levels: Vec<Played> = text.lines().map(play).collect();
    for (name, sort) in SORTS.into_iter().chain([("players whose care wavers from move to move", wavering as _)]) {
        let rates = rates_of(sort, &levels);
        for attempts @ [fewest, most] in [[20, 100], [300, 10_000]] {
            let Score { error, claimed_error, casual_error, covered, width, warned } =
                score(&levels, &rates, attempts, ROUNDS);
            let [error, claimed, casual, covered, width, warned] =
                [error, claimed_error, casual_error, covered, width, warned].map(|share| share * 100.0);
            println!(
                "| {name}, {fewest} to {most} attempts | {error:.1} points off; intervals of {width:.0} points cover \
                 {covered:.1}%; {warned:.0}% called unlike; cross-validated {claimed:.1}, and `casual` {casual:.1} \
                 | 5 points, 95% |"
            );
        }
    }
}
