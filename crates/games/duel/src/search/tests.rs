//! The graded bots, and searching in slices.

use crate::testing::{Bot, ErrorKind, Game, Playtest, level, simulate};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const GAMES: [&str; 4] = ["xiangqi", "chess", "gomoku", "jungle"];

fn game(options: Value, seed: u64) -> Game {
    Game::new(&level(options), seed).unwrap()
}

/// The moves that a bot makes with twenty seeds.
fn choices(options: &Value, bot: Bot) -> BTreeSet<String> {
    (0..20).map(|seed| game(options.clone(), seed).search(bot).unwrap().finish().to_string()).collect()
}

fn middle_game(name: &str) -> Game {
    let mut game = game(name.into(), 3);
    for _ in 0..8 {
        game.play(game.search(Bot::Skill5).unwrap().finish()).unwrap();
    }
    game
}

#[test]
fn slices_of_any_size_end_with_the_hint_and_offer_a_legal_move_on_the_way() {
    for name in GAMES {
        let game = middle_game(name);
        let legal = game.moves();
        for (bot, slice) in
            [(Bot::Skill1, 1), (Bot::Skill5, 1), (Bot::Skill7, 7), (Bot::Strong, 5000), (Bot::Greedy, 1)]
        {
            let mut search = game.search(bot).unwrap();
            let mut progress = search.run(0);
            while !progress.done {
                let before = progress.nodes;
                progress = search.run(slice);
                assert!(progress.nodes - before <= slice && legal.contains(&progress.mv), "{name} {bot}");
            }
            assert_eq!(progress, game.search(bot).unwrap().run(u64::MAX), "{name} {bot}");
            assert_eq!(search.run(slice), progress, "{name} {bot}");
            assert_eq!(progress.mv, game.clone().hint(bot).unwrap().mv, "{name} {bot}");
        }
        assert_eq!(game.used().hint, 0);
    }
}

#[test]
fn an_ended_game_has_no_search() {
    let mut game = game("chess".into(), 0);
    game.quit().unwrap();
    assert_eq!(game.search(Bot::Skill1).unwrap_err().kind(), ErrorKind::GameOver);
}

#[test]
fn openings_vary_by_the_seed() {
    for name in GAMES {
        for &bot in Bot::SKILLS {
            assert!(choices(&name.into(), bot).len() >= 3, "{name} {bot}");
        }
    }
}

#[test]
fn every_grade_takes_a_win_in_one_move() {
    let stones = [". . . . . . .", ". 2 2 2 2 . .", "2 1 1 1 1 . .", ". . . . . . 1", ". . . . . . ."];
    for (options, win) in [
        (json!({"game": "chess", "fen": "6k1/5ppp/8/8/8/8/2n5/R3N2K w"}), "a1a8"),
        (json!({"game": "xiangqi", "fen": "3k5/9/9/9/9/9/9/1p7/9/1R2K4 w"}), "b0d0"),
        (json!({"game": "jungle", "fen": "2C4/7/7/7/7/7/7/r6/L6 w"}), "c9d9"),
        (json!({"game": "gomoku", "turn": 1, "board": stones}), "f3"),
    ] {
        for &bot in Bot::SKILLS {
            assert_eq!(choices(&options, bot), BTreeSet::from([win.into()]), "{options} {bot}");
        }
    }
}

#[test]
fn a_beginner_does_not_see_that_a_pawn_is_protected_but_never_leaves_a_free_queen() {
    let protected = json!({"game": "chess", "fen": "6k1/5ppp/4p3/3p4/8/8/5PPP/3Q2K1 w"});
    assert!(choices(&protected, Bot::Skill1).contains("d1d5"));
    assert!(!choices(&protected, Bot::Skill10).contains("d1d5"));
    let free = json!({"game": "chess", "fen": "6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w"});
    assert_eq!(choices(&free, Bot::Skill1), BTreeSet::from(["c3d5".into()]));
}

#[test]
fn the_top_grade_wins_what_is_won_in_three_moves() {
    for options in [
        json!({"game": "chess", "fen": "8/8/8/8/8/1K6/3R4/2k5 w"}),
        json!({"game": "xiangqi", "fen": "4k4/9/9/9/9/9/9/9/9/1RRK5 w"}),
        json!({"game": "jungle", "fen": "7/7/2C4/7/7/7/7/7/e6 w"}),
    ] {
        let playtest = Playtest::default().bot(Bot::Skill10).opponent(Bot::Strong).games(1).max_moves(5);
        assert_eq!(simulate(&level(options.clone()), &playtest).unwrap().wins, 1, "{options}");
    }
}

/// The benchmark plays the higher grades, which take longer.
#[test]
fn each_of_the_lower_grades_beats_the_one_below() {
    let ladder = [&[Bot::Random], &Bot::SKILLS[..5]].concat();
    for name in GAMES {
        for pair in ladder.windows(2) {
            let play = |first, second| {
                simulate(&level(name.into()), &Playtest::default().bot(first).opponent(second).games(20)).unwrap()
            };
            let [first, second] = [play(pair[1], pair[0]), play(pair[0], pair[1])];
            assert!(first.wins + second.losses > first.losses + second.wins, "{name} {}", pair[1]);
        }
    }
}

#[test]
fn grades_play_only_legal_moves_on_odd_boards() {
    for options in [
        json!({"game": "gomoku", "preset": "renju", "rows": 9, "cols": 9}),
        json!({"game": "gomoku", "preset": "standard", "rows": 5, "cols": 40}),
        json!({"game": "gomoku", "rows": 1, "cols": 6}),
        json!({"game": "xiangqi", "repetition": "claim", "fen": "3k5/9/9/9/9/9/9/9/c8/R3K4 w - - 100 90"}),
    ] {
        for bot in [Bot::Skill1, Bot::Skill7] {
            let mut game = game(options.clone(), 1);
            while game.outcome().is_none() && game.history().len() < 200 {
                game.play(game.search(bot).unwrap().finish()).unwrap();
            }
            assert!(game.outcome().is_some(), "{options} {bot}");
        }
    }
}
