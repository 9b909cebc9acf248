//! The dial that biases new pieces.

use crate::testing::{Bot, Game, Playtest, act, level, picture, simulate};
use serde_json::{Value, json};

fn collecting(game: &str, moves: u32, count: u32) -> Value {
    let goals = json!([{"collect": 1, "count": count}]);
    json!({"game": game, "rows": 7, "cols": 7, "kinds": 5, "end": {"moves": moves}, "goals": goals})
}

fn set_ease(game: &mut Game, ease: i32) {
    act(game, &json!({"grant": {"ease": ease}}).to_string());
}

#[test]
fn ease_raises_the_win_rate_steadily() {
    for written in [collecting("match3", 12, 30), collecting("blast", 12, 12), collecting("chain", 12, 14)] {
        let written = level(written);
        let playtest = Playtest::default().bot(Bot::Casual).games(100);
        let rates = [-100, 0, 50, 100].map(|ease| simulate(&written, &playtest.clone().ease(ease)).unwrap().win_rate);
        assert!(rates.is_sorted() && rates[3] - rates[0] >= 0.3, "{written:?}: {rates:?}");
    }
}

#[test]
fn at_0_a_game_goes_on_as_if_ease_had_never_been_granted() {
    for name in ["match3", "blast", "chain"] {
        let written = level(collecting(name, 12, 999));
        let [mut plain, mut reset, mut eased] = [(); 3].map(|()| Game::new(&written, 4).unwrap());
        set_ease(&mut reset, 80);
        set_ease(&mut reset, 0);
        set_ease(&mut eased, 80);
        for game in [&mut plain, &mut reset, &mut eased] {
            for _ in 0..5 {
                game.play(&game.moves()[0]).unwrap();
            }
        }
        assert_eq!(picture(&plain), picture(&reset));
        assert_ne!(picture(&plain), picture(&eased));
    }
}

#[test]
fn ease_brings_no_kind_that_the_weights_keep_out() {
    for ease in [-100, 100] {
        let mut written = collecting("blast", 30, 999);
        written["weights"] = json!([0, 1, 1, 1, 1]);
        let mut game = Game::new(&level(written), 4).unwrap();
        set_ease(&mut game, ease);
        while game.outcome().is_none() {
            game.play(&game.moves()[0]).unwrap();
            assert!(!picture(&game).contains('1'));
        }
    }
}
