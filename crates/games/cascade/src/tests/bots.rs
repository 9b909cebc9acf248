//! Bots find what serves a goal from a level's rules, whatever its elements are called.

use crate::testing::{Bot, Game, Level, Playtest, level, outside_data, simulate};
use serde_json::{Value, json};

const OPEN_ROW: &str = "? ? ? ? ? ? ?";

/// A match-3 level whose board ends in `last_rows`.
fn seven_by_seven(last_rows: &[&str], mut options: Value) -> Level {
    let open = std::iter::repeat_n(OPEN_ROW, 7 - last_rows.len());
    options["board"] = open.chain(last_rows.iter().copied()).collect();
    options["game"] = "match3".into();
    options["kinds"] = 5.into();
    level(options)
}

fn win_rate(level: &Level, bot: Bot) -> f64 {
    simulate(level, &Playtest::default().bot(bot).games(100)).unwrap().win_rate
}

#[track_caller]
fn assert_understood(level: &Level) {
    let [random, greedy] = [Bot::Random, Bot::Greedy].map(|bot| win_rate(level, bot));
    assert!(greedy >= random + 0.25, "random wins {random}, and greedy {greedy}");
}

#[test]
fn greedy_leaves_what_has_to_regrow() {
    let options = json!({"end": {"moves": 30}, "goals": [{"collect": "moss", "count": 10}], "elements": {"moss": {"spreads": true}}});
    assert_understood(&seven_by_seven(&["? ? ? moss ? ? ?", OPEN_ROW, OPEN_ROW], options));
}

#[test]
fn greedy_hits_what_makes_the_thing_to_collect() {
    let by_property = json!({"on_destroy": {"become": "well", "drop": "coin", "near": true}});
    let by_rule = json!({"hit_by": [], "counters": {"turns": 0}, "rules": [
        {"when": "match_beside", "do": "turns += 1"},
        {"when": "counter", "if": "turns >= 2", "do": ["turns = 0", "put coin on pick(3, ordinary)"]},
    ]});
    for well in [by_property, by_rule] {
        let elements = json!({"coin": {"like": "stone"}, "well": well});
        let options = json!({"end": {"moves": 22}, "goals": [{"collect": "coin", "count": 6}], "elements": elements});
        assert_understood(&seven_by_seven(&["? ? ? well ? ? ?"], options));
    }
}

#[test]
fn greedy_steers_a_piece_sideways_to_its_exit() {
    let rows = ["? ? ? ? ingredient ? ?", OPEN_ROW, OPEN_ROW, OPEN_ROW, OPEN_ROW, OPEN_ROW, OPEN_ROW];
    let options = json!({"end": {"moves": 25}, "goals": [{"bring_down": "ingredient"}], "exits": [[6, 2]]});
    assert_understood(&seven_by_seven(&rows, options));
}

#[test]
fn greedy_fills_a_counter_that_wins_by_a_rule() {
    let rules = json!([
        {"when": "clear", "if": "kind == 2", "do": "charge += size"},
        {"when": "counter", "if": "charge >= 40", "do": "win"},
    ]);
    assert_understood(&seven_by_seven(&[], json!({"end": {"moves": 14}, "counters": {"charge": 0}, "rules": rules})));
}

#[test]
fn greedy_keeps_down_a_counter_that_loses_by_a_rule() {
    let rules = json!([
        {"when": "match", "if": "kind == 1", "do": "heat += 1"},
        {"when": "counter", "if": "heat >= 5", "do": "lose"},
    ]);
    let goals = json!([{"collect": 2, "count": 22}]);
    let options = json!({"end": {"moves": 25}, "goals": goals, "counters": {"heat": 0}, "rules": rules});
    assert_understood(&seven_by_seven(&[], options));
}

#[test]
fn hints_follow_neither_a_queue_nor_a_buried_item() {
    let site = |cell: [u8; 2], queued: u8| {
        let queue: Vec<u8> = (0..60).map(|at| if at < 14 { at % 5 + 1 } else { queued }).collect();
        let spawners = json!([{"cells": [[0, 0], [0, 1]], "queue": queue}]);
        let options = json!({
            "goals": [{"collect": "treasure"}], "ground": vec![["jelly"; 7]; 7], "spawners": spawners,
            "buried": [{"cell": cell, "size": [2, 2]}],
        });
        seven_by_seven(&[], options)
    };
    let levels = [site([0, 0], 1), site([5, 4], 2)];
    let mut compared = 0;
    for seed in 0..150 {
        let [mut here, mut there] = levels.each_ref().map(|level| Game::new(level, seed).unwrap());
        if here.view() == there.view() {
            assert_eq!(here.hint(Bot::Greedy), there.hint(Bot::Greedy), "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared >= 50, "{compared}");
}

#[test]
fn casual_fires_specials_that_lie_side_by_side() {
    let pair = seven_by_seven(&["? ? rainbow 1+row ? ? ?"], json!({}));
    for seed in 0..100 {
        let hint = Game::new(&pair, seed).unwrap().hint(Bot::Casual).unwrap();
        assert!(["6,2-6,3", "6,3-6,2"].contains(&hint.mv.as_str()), "seed {seed}: {hint:?}");
    }
}

#[test]
fn casual_defuses_a_bomb_that_is_about_to_go_off() {
    let rows = ["2 3 4 1 4 3 2", "3 1+bomb@1 1 2 5 4 3"];
    let fused = seven_by_seven(&rows, json!({"goals": [{"collect": 2, "count": 99}]}));
    for seed in 0..100 {
        let mut game = Game::new(&fused, seed).unwrap();
        let hint = game.hint(Bot::Casual).unwrap();
        game.play(hint.mv).unwrap();
        assert_eq!(game.outcome(), None, "seed {seed}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_candy_level_is_called_hopeless_or_played_worse_than_at_random() {
    for line in outside_data("match3/candy-levels.jsonl").lines() {
        let candy = level(serde_json::from_str(line).unwrap());
        let interval = |bot| simulate(&candy, &Playtest::default().bot(bot).games(24)).unwrap().win_rate_ci;
        assert!(interval(Bot::Greedy)[1] >= interval(Bot::Random)[0], "{:?}", candy.name());
        assert!(!candy.warnings().concat().contains("cannot be met"), "{:?}", candy.name());
    }
}
