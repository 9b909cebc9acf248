use super::{is_proven, link, usual};
use crate::testing::{Bot, Game, Playtest, act, picture, simulate, written};
use gridrules_core::functions::links::naive::SHIFTS;
use gridrules_core::grid::{Cell, Tile};
use gridrules_core::rules::{Solvability, Standing};
use serde_json::{Value, json};

fn set_ease(game: &mut Game, ease: i32) {
    act(game, &json!({"grant": {"ease": ease}}).to_string());
}

fn assert_steady_rise(options: Value) {
    let level = link(options);
    let playtest = Playtest::default().bot(Bot::Casual).games(100);
    let rates = [-100, 0, 50, 100].map(|ease| simulate(&level, &playtest.clone().ease(ease)).unwrap().win_rate);
    assert!(rates.is_sorted_by(|a, b| a < b) && rates[3] - rates[0] >= 0.3, "{rates:?}");
}

#[test]
fn ease_raises_the_win_rate_against_a_clock() {
    assert_steady_rise(json!({"rows": 4, "cols": 6, "kinds": 8, "end": {"time_ms": 19000}}));
}

#[test]
fn ease_raises_the_win_rate_with_no_reshuffles() {
    assert_steady_rise(json!({"rows": 4, "cols": 8, "kinds": 8, "turns": 1, "outside": false, "reshuffles": 0}));
}

#[test]
fn a_new_deal_and_a_reshuffle_can_be_cleared_and_the_deal_keeps_its_written_tiles() {
    let few = ["1 ? ? ? ? ?", "? ? # ? ? ?", "? ? ? 9 . ?", "? ? ? ? ? 9", "? ? ? ? ? ?"];
    let many = ["1 ? 2 ? ? ?", "? ? # ? 3 ?", "? ? ? 9 . ?", "2 ? ? ? ? 9", "? ? ? ? ? ?"];
    for (gravity, seed) in SHIFTS.into_iter().zip(0..) {
        for (board, ease) in [(few, -100), (few, 100), (many, 70)] {
            let level = link(json!({"board": board, "kinds": 6, "gravity": gravity, "end": {"time_ms": 60000}}));
            let mut game = Game::new(&level, seed).unwrap();
            let first = picture(&game);
            set_ease(&mut game, ease);
            let board = game.view().board;
            assert!(picture(&game) != first && is_proven(&game, usual(gravity)), "{game:?}");
            assert_eq!(
                [[0, 0], [2, 3]].map(|cell| board.get(Cell::from(cell))),
                [1, 9].map(|kind| Some(Tile::Piece(kind)))
            );
            game.play(&game.moves()[0]).unwrap();
            act(&mut game, r#"{"booster": "shuffle"}"#);
            assert!(is_proven(&game, usual(gravity)), "{game:?}");
        }
    }
}

#[test]
fn a_new_deal_keeps_the_elements_and_what_help_has_done() {
    let elements =
        json!({"fog": {"layer": "cover", "hides": true}, "bomb": {"matches": true, "countdown": 5}, "stone": {}});
    let board = ["? ? ? ? ? ?", "? bomb fog ? ? ?", "? stone fog stone ? ?", "? ? ? ? ? ?"];
    let level =
        link(json!({"kinds": 5, "board": board, "elements": elements, "gravity": "left", "end": {"time_ms": 60000}}));
    let shape = |game: &Game| {
        let pieces = game.view().pieces.into_iter();
        pieces
            .map(|own| (own.id, own.cell, own.piece.element, own.piece.countdown, own.piece.hidden))
            .collect::<Vec<_>>()
    };
    for seed in 0..10 {
        let mut game = Game::new(&level, seed).unwrap();
        act(&mut game, r#"{"booster": {"hammer": [0, 5]}}"#);
        let before = shape(&game);
        set_ease(&mut game, if seed % 2 == 0 { 90 } else { -90 });
        assert_eq!(shape(&game), before);
        let solution = game.solve(Some(0)).unwrap();
        assert_eq!(solution.verdict, Solvability::Solvable);
        solution.moves.iter().for_each(|mv| drop(game.play(mv).unwrap()));
        assert_eq!(game.outcome().unwrap().result, Standing::Win);
    }
}

#[test]
fn only_a_change_before_the_first_move_deals_again() {
    let mut game = Game::new(&link(json!({"rows": 4, "cols": 6, "kinds": 6})), 1).unwrap();
    let deals_again = |game: &mut Game, ease| {
        let before = picture(game);
        set_ease(game, ease);
        picture(game) != before
    };
    assert_eq!([0, 40, 40, 0].map(|ease| deals_again(&mut game, ease)), [false, true, false, true]);
    game.play(&game.moves()[0]).unwrap();
    assert!(!deals_again(&mut game, 100));
    assert!(!deals_again(&mut written("link", "1 2 2 1", json!({})), 100));
    assert!(game.help(&serde_json::from_str(r#"{"grant": {"ease": 101}}"#).unwrap()).is_err());
}

#[test]
fn a_later_grant_biases_the_reshuffles() {
    let level = link(json!({"rows": 6, "cols": 8, "kinds": 12}));
    let open_pairs = |ease| {
        let after_reshuffle = |seed| {
            let mut game = Game::new(&level, seed).unwrap();
            game.play(&game.moves()[0]).unwrap();
            set_ease(&mut game, ease);
            act(&mut game, r#"{"booster": "shuffle"}"#);
            game.moves().len()
        };
        (0..20).map(after_reshuffle).sum::<usize>()
    };
    let open = [-100, 0, 100].map(open_pairs);
    assert!(open.is_sorted_by(|a, b| a < b), "{open:?}");
}

#[test]
fn an_undo_takes_the_ease_back_and_a_save_keeps_it() {
    let level = link(json!({"rows": 4, "cols": 6, "kinds": 6}));
    let shuffled = |mut game: Game| {
        act(&mut game, r#"{"booster": "shuffle"}"#);
        picture(&game)
    };
    let plain = Game::new(&level, 2).unwrap();
    let mut game = plain.clone();
    set_ease(&mut game, -80);
    assert_eq!(shuffled(Game::load(&game.save()).unwrap()), shuffled(game.clone()));
    game.undo().unwrap();
    assert_eq!(shuffled(game), shuffled(plain));
}
