//! The language of rules: its names, actions and triggers, its errors and its bounds.

use super::picture::{Played, shows, start, written};
use crate::testing::{ErrorKind, EventKind, Game, level, try_level};
use serde_json::{Value, json};

const BOARD: &str = "
    1 1 x 1     x
    2 o x 3+row crate:3
    x x x x     crate:2
";

/// Runs actions at the start, on [`BOARD`].
fn at_start(actions: Value) -> Played {
    let options = json!({
        "kinds": 4, "counters": {"n": 0}, "groups": {"path": [[2, 0], [1, 0], [0, 0]]}, "shapes": {"hook": ["o x", ". x"]},
        "rules": [{"when": "start", "do": actions}], "elements": {"stone": {"swaps_freely": "board"}},
    });
    Played { game: Game::new(&level(written(options, BOARD)), 1).unwrap(), events: Vec::new() }
}

#[test]
fn numbers_are_worked_out() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("7 - 2 - 1", 4),
        ("7 / 2 + 7 % 4", 6),
        ("-7 % 5", 3),
        ("5 / 0 + 5 % 0", 0),
        ("2147483647 * 2 - 2147483640", 7),
        ("3 - 9", 0),
        ("min(3, 4) + max(3, 4)", 7),
        ("(1 < 2) + (2 <= 2) + (3 > 2) + (2 >= 3) + (1 == 1) + (1 != 1)", 4),
        ("1 or 0 and 0", 1),
        ("not 1 == 2", 1),
        ("not crate & rows(0, 0)", 1),
        ("crate + specials", 3),
        ("hp(crate)", 5),
        ("kind(line)", 3),
        ("row(crate) * 10 + column(crate)", 14),
        ("kinds + moves_left + moves", 34),
        ("gravity == down", 1),
        ("ＨＰ（Crate） ＋ 1", 6),
    ];
    for (formula, value) in cases {
        assert_eq!(at_start(json!(format!("n = {formula}"))).game.view().counters[0].value, value, "{formula}");
    }
}

#[test]
fn sets_of_cells_are_worked_out() {
    let cases = [
        ("at(1, 2) | at(9, moves)", "1,2"),
        ("of_kind(1) - at(0, 0)", "0,1 0,3"),
        ("beside(o)", "0,1 1,0 1,2 2,1"),
        ("around(at(0, 0))", "0,0 0,1 1,0 1,1"),
        ("rows(o) & columns(3, 9)", "1,3 1,4"),
        ("columns(line)", "0,3 1,3 2,3"),
        ("shift(crate, -1, -2)", "0,2 1,2"),
        ("area(hook, o)", "1,1 1,2 2,2"),
        ("joined(at(0, 0), of_kind(1))", "0,0 0,1"),
        ("next(path, path)", "0,0 1,0"),
        ("first(blockers) | last(blockers)", "1,1 2,4"),
        ("least(crate, hp(it))", "2,4"),
        ("most(crate, hp(it))", "1,4"),
        ("where(blockers, hp(it) < 3)", "1,1 2,4"),
        ("each(crate, shift(it, 0, -hp(it)))", "1,1 2,2"),
        ("pick(5, crate)", "1,4 2,4"),
        ("exits - ordinary", "2,4"),
        ("empty | covers | ground", ""),
    ];
    for (cells, expected) in cases {
        let view = at_start(json!(format!("put jelly on {cells}"))).game.view();
        assert_eq!(
            view.layers.iter().map(|jelly| jelly.cell.to_string()).collect::<Vec<_>>().join(" "),
            expected,
            "{cells}"
        );
    }
}

#[test]
fn actions_change_the_board() {
    let cases = [
        ("hit at(1, 4)", "2 o x 3+row crate:2"),
        ("hp(crate) -= 1", "2 o x 3+row crate:2"),
        ("hp(o) = 7", "2 o:7 x 3+row crate:3"),
        ("kind(line) += 1", "2 o x 4+row crate:3"),
        ("kind(line) = 0", "2 o x 3+row crate:3"),
        ("change line to bomb@4", "2 o x 3+bomb@4 crate:3"),
        ("put 4+blast on o", "2 4+blast x 3+row crate:3"),
        ("move o to first(crate)", "2 crate:3 x 3+row o"),
        ("remove crate & rows(1, 1)", "2 o x 3+row x"),
        ("destroy o", "2 1 x 3+row crate:3"),
    ];
    for (action, row) in cases {
        // A free swap is always there, so that the deal has no cause to shuffle.
        assert_eq!(at_start(json!([action, "put stone on at(2, 0)"])).picture()[1], row, "{action}");
    }
}

fn rule(when: &str, condition: &str, action: &str) -> Value {
    json!({"counters": {"n": 0}, "rules": [{"when": when, "if": condition, "do": action}]})
}

#[test]
fn each_trigger_tells_what_set_it_off() {
    let drawing = "1 1 x 1 1+row 2 2 crate 3";
    let cases = [
        ("swap", "cells & at(0, 2)", "n += size", 2),
        ("match", "kind == 1", "n += size", 3),
        ("clear", "kind == 1", "n += size", 3),
        ("move", "moves == 1", "n += 1", 1),
        ("rest", "n < 4", "n += 1", 4),
        ("fire", "1", "n += 1", 0),
    ];
    for (when, condition, action, count) in cases {
        let mut played = start(rule(when, condition, action), drawing);
        played.act("0,2-0,3");
        assert_eq!(played.game.view().counters[0].value, count, "{when}");
    }
    let cases = [
        ("fire", "fired(line)", "n += size", 8),
        ("clear", "kind == 2", "n += size", 2),
        ("hit", "kind == 0", "n += column(cells)", 6),
        ("destroyed", "destroyed(crate)", "n += 1", 1),
        ("made", "1", "n += 1", 0),
    ];
    for (when, condition, action, count) in cases {
        let mut played = start(rule(when, condition, action), "1 1 x 1+row 2 2 crate 3");
        played.act("0,2-0,3");
        assert_eq!(played.game.view().counters[0].value, count, "{when}");
    }
}

#[test]
fn a_group_of_cells_has_counters_and_rules() {
    let altar = json!({"cells": [[0, 0]], "counters": {"gifts": 0}, "rules": [
        {"when": "match", "do": "gifts += 1"},
        {"when": "counter", "if": "reached(gifts, 1)", "do": "put crate on self", "else": "lose"},
    ]});
    let options = json!({"groups": {"altar": altar}, "goals": [{"counter": "altar.gifts", "count": 2}]});
    let played = shows(options, &["0,6-0,7", "0,2-0,3"], "1 1 x 1 2 2 x 2 -> 1 1 x 1 . . . x -> crate . . x . . . x");
    assert_eq!(played.left(), [1]);
    let says = |event: &EventKind| matches!(event, EventKind::Rule { name, owner, .. } if name == "groups.altar.rules[1]" && owner.as_deref() == Some("altar"));
    assert!(played.events.iter().any(|event| says(&event.what)));
}

#[test]
fn an_element_can_be_tapped_where_its_rule_would_act() {
    let lever = json!({"hit_by": [], "rules": [{"when": "tap", "if": "beside(self) & crate", "do": "destroy beside(self) & crate"}]});
    let mut played = shows(json!({"elements": {"lever": lever}}), &["0,0"], "lever crate:5 1 1 x 1 -> lever . 1 1 x 1");
    assert_eq!(played.game.play("0,0").unwrap_err().reason(), Some("fixed"));
}

#[test]
fn an_element_that_has_gone_still_knows_its_counters() {
    let purse = json!({"counters": {"coins": 7}, "rules": [{"when": ["hit", "destroyed"], "do": "n += coins * wave"}]});
    let played =
        shows(json!({"counters": {"n": 0}, "elements": {"purse": purse}}), &["0,3-0,4"], "purse 1 1 x 1 -> . . . . x");
    assert_eq!(played.game.view().counters[0].value, 14);
}

#[test]
fn what_a_tap_puts_matches_in_the_same_wave() {
    let options = json!({"elements": {"o": {"rules": [{"when": "tap", "do": "put 1 on board - self"}]}}});
    shows(options, &["0,0"], "o x x x x -> o . 1+column . .");
}

#[test]
fn a_rule_spares_a_large_piece_from_put_and_counts_a_cover_that_goes_with_its_piece() {
    let options = json!({
        "elements": {"cage": {"layer": "cover", "falls": true, "hp": 3}, "o": {"size": [1, 2]}},
        "goals": [{"collect": "cage", "count": 2}],
        "rules": [{"when": "match", "do": "put crate on columns(0, 2)"}],
    });
    assert_eq!(shows(options, &["0,6-0,7"], "o = x/cage:3 x 1 1 x 1 -> o = crate x . . . x").left(), [1]);
}

#[test]
fn rules_win_and_lose_and_a_win_comes_first() {
    let ending = |options: Value| shows(options, &["0,2-0,3"], "1 1 x 1 2 2 x 2 -> . . . x 2 2 x 2").ending();
    assert_eq!(ending(rule("match", "1", "win")), "win rule");
    assert_eq!(ending(rule("move", "1", "lose")), "loss rule");
    assert_eq!(ending(json!({"rules": [{"when": "match", "do": ["lose", "win", "lose"]}]})), "win rule");
    assert_eq!(ending(json!({"goals": [{"score": 1}], "rules": [{"when": "match", "do": "lose"}]})), "win goals");
    assert_eq!(
        ending(json!({"end": {"moves": 1}, "rules": [{"when": "move", "if": "0", "do": "win"}]})),
        "loss out_of_moves"
    );
    assert_eq!(ending(json!({"end": {"moves": 1}, "rules": [{"when": "match", "do": "moves_left += 1"}]})), "none");
}

#[test]
fn a_win_stands_whatever_its_rules_do() {
    let options = json!({"goals": [{"clear": "crate"}], "rules": [{"when": "win", "do": "put crate on at(0, 0)"}]});
    assert_eq!(shows(options, &["0,3-0,4"], "crate 1 1 x 1 -> crate . . . x").ending(), "win goals");
}

#[test]
fn a_rule_that_cannot_end_is_stopped_by_name_and_changes_nothing() {
    let endless = json!({"counters": {"n": 0}, "rules": [
        {"when": "match", "do": "n = 1"},
        {"name": "flip", "when": "counter", "do": "n = 1 - n"},
    ]});
    let mut played = start(endless, "1 1 x 1");
    let (before, error) = (played.game.view(), played.game.play("0,2-0,3").unwrap_err());
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains(r#"the rule "flip" does not end"#), "{error}");
    assert_eq!(played.game.view(), before);
    assert!(played.game.level().warnings().iter().any(|warning| warning.starts_with(r#"the rule "flip""#)));

    let error = try_level(&json!({"game": "match3", "rules": [{"when": "rest", "do": "score += 1"}]})).unwrap_err();
    assert!(error.to_string().contains(r#"the rule "rules[0]" does not end"#), "{error}");
    let nested = "each(board, ".repeat(8) + "it" + &")".repeat(8);
    let error =
        try_level(&json!({"game": "match3", "rules": [{"when": "start", "do": format!("hit {nested}")}]})).unwrap_err();
    assert!(error.to_string().contains("past the limit on work"), "{error}");
}

#[test]
fn an_error_names_its_place_and_the_mend() {
    let cases = [
        (
            "move",
            "n = 3",
            "n += 1",
            r#"rules[0].if: letter 3 of "n = 3": expected an operator or the end, but found "="; compare with =="#,
        ),
        ("move", "n > 1 && n < 3", "win", r#"found "&&"; write and"#),
        ("move", "1 < n < 3", "win", "comparisons do not chain"),
        ("move", "n & 1", "win", "join conditions with and, or"),
        ("move", "move_left", "win", r#"unknown name "move_left"; did you mean "moves_left"?"#),
        ("move", "kind == 1", "win", "kind has a value only when the rule is set off by one of: swap, tap, match"),
        ("move", "1.5", "win", r#""1.5" is not a whole number"#),
        ("move", "(1", "win", r#"expected ")", as in (a + b), but found the end"#),
        ("move", "goal(0)", "win", "the level has no goals"),
        (
            "move",
            "1",
            "hitt board",
            r#"rules[0].do: letter 1 of "hitt board": this is no action, and sets nothing with =, += or -=; did you mean "hit"?"#,
        ),
        ("move", "1", "hit at(9, 0)", "cell 9,0 is off the board"),
        ("move", "1", "destroy crate | jelly", "things of two layers"),
        ("move", "1", "hit 3", "this is a number, but cells are needed"),
        ("move", "1", "hit self", "only the rules of an element or a group have self"),
        ("move", "1", "hit it", "it stands for a cell only in"),
        ("move", "1", "hit besid(board)", r#"unknown function "besid"; did you mean "beside"?"#),
        ("move", "1", "hit pick(board)", r#"expected ",", as in pick(count, cells)"#),
        ("move", "1", "hit area(star, board)", r#"unknown shape "star"; draw it in "shapes""#),
        (
            "move",
            "1",
            "put crat on board",
            r#"letter 5 of "put crat on board": unknown name "crat"; did you mean "crate"?"#,
        ),
        ("move", "1", "put big_crate on board", "that fills one cell"),
        ("move", "1", "change board to jelly", "for a ground or cover, use put"),
        ("move", "1", "moves = 1", r#""moves" cannot be set"#),
        ("move", "1", "score -= 1", "the score only rises"),
        ("move", "1", "top += 1", r#"add "window""#),
        ("move", "1", "hp = 1", "say whose hp is meant"),
        ("move", "1", "win; lose", "give several actions as a list"),
        ("match_beside", "1", "win", "rules[0].when: a match is beside an element or a group"),
        ("moved", "1", "win", r#"rules[0].when: unknown value "moved"; did you mean "move"?"#),
        ("move", &"(".repeat(500), "win", "it nests past the limit"),
        ("move", &"1+".repeat(600), "win", "longer than the limit of 1000 letters"),
    ];
    for (when, condition, action, expected) in cases {
        let mut written = rule(when, condition, action);
        written["game"] = "match3".into();
        let error = try_level(&written).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let cases = [
        (json!({"counters": {"score": 0}}), "counters.score: this is a word of the language"),
        (json!({"counters": {"crate": 0}}), "counters.crate: an element, tag, group or counter has this name"),
        (json!({"counters": {"n": {"start": 5, "max": 3}}}), "counters.n: start is 5"),
        (
            json!({"elements": {"board": {"rules": [{"when": "move", "do": "hit board"}]}}}),
            "elements.board.rules[0].do: letter 5 of \"hit board\": board is an element",
        ),
        (
            json!({"elements": {"ingredient": {"rules": [{"when": "hit", "do": "win"}]}}}),
            "elements.ingredient.rules[0].when: nothing hits",
        ),
        (
            json!({"stages": [{"board": ["? ? ?"]}, {"board": ["? ? ?"]}]}),
            "stages[0] has nothing on it that a goal needs",
        ),
        (
            json!({"rules": vec![json!({"when": "move", "do": " ".repeat(999)}); 101]}),
            "the number of letters in all rules",
        ),
        (json!({"counters": {"n": -1}}), "counters.n: expected a whole number from 0"),
        (json!({"groups": {"g": [[9, 9]]}}), "groups.g: cell 9,9 is off the board"),
        (json!({"goals": [{"counter": "n", "count": 1}]}), r#"goals[0]: unknown counter "n""#),
        (
            json!({"elements": {"stone": {"swaps_freely": "pick(1, board)"}}}),
            "elements.stone.swaps_freely: luck cannot decide",
        ),
        (
            json!({"elements": {"stone": {"rules": [{"when": "hit", "do": ["win", "x"]}]}}}),
            "elements.stone.rules[0].do[1]: ",
        ),
    ];
    for (mut written, expected) in cases {
        written["game"] = "match3".into();
        let error = try_level(&written).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_special_need_not_count_toward_the_goal_for_its_kind() {
    let options = json!({"goals": [{"collect": 1, "count": 9, "ordinary": true}, {"collect": 1, "count": 9}]});
    assert_eq!(shows(options, &["0,2-0,3"], "1 1+column x 1 -> . . . x").left(), [7, 6]);
}

#[test]
fn an_ingredient_may_be_swapped_onto_its_exit_with_no_match() {
    let options = json!({"exits": [[0, 0]], "elements": {"ingredient": {"swaps_freely": "exits"}}, "goals": [{"bring_down": "ingredient"}]});
    let mut played = start(options.clone(), "x ingredient x");
    assert_eq!(played.game.play("0,1-0,2").unwrap_err().reason(), Some("no_match"));
    assert_eq!(shows(options, &["0,0-0,1"], "x ingredient x -> . x x").ending(), "win goals");
}

#[test]
fn a_blast_may_hit_a_blocker_and_the_ground_under_it() {
    let through = json!([{"when": "hit", "if": "kind == 0", "do": "hp(ground & cells) -= 1"}]);
    shows(
        json!({"elements": {"crate": {"rules": through}}}),
        &["0,3-0,4"],
        "crate:3/jelly:3 1 1+row x 1 crate:2/jelly -> crate/jelly:2 . . . . crate",
    );
}

#[test]
fn chocolate_may_keep_off_the_ground() {
    let options = json!({
        "elements": {"chocolate": {"spreads": false}},
        "rules": [{"when": "move", "if": "not destroyed(chocolate)", "do": "put chocolate on pick(1, beside(chocolate) & ordinary - ground)"}],
    });
    shows(
        options,
        &["0,7-0,8", "0,11-0,12"],
        "x/jelly chocolate x x/jelly x 1 1 x 1 2 2 x 2
         -> x/jelly chocolate chocolate x/jelly x . . . x 2 2 x 2
         -> x/jelly chocolate chocolate x/jelly x . . . x . . . x"
            .replace('\n', " ")
            .as_str(),
    );
}

#[test]
fn written_kinds_may_be_shuffled_for_each_deal() {
    let level = level(
        json!({"game": "match3", "kinds": 3, "board": ["1 1 2 1 3"], "rules": [{"when": "start", "do": "shuffle kinds"}]}),
    );
    let mut deals: Vec<String> =
        (0..60).map(|seed| crate::testing::picture(&Game::new(&level, seed).unwrap())).collect();
    deals.sort();
    deals.dedup();
    assert_eq!(deals, ["1 1 2 1 3", "1 1 3 1 2", "2 2 1 2 3", "2 2 3 2 1", "3 3 1 3 2", "3 3 2 3 1"]);
}

#[test]
fn the_rule_of_a_destroyed_element_stays_on_its_cell_when_a_piece_moves_there() {
    let elements = json!({
        "first": {"rules": [{"when": "destroyed", "do": "move at(0, 3) to at(0, 1)"}]},
        "second": {"rules": [{"when": "destroyed", "do": "n = column(self)"}]},
    });
    let mut played = start(json!({"counters": {"n": 0}, "elements": elements}), "first second x x 1 1 x 1");
    played.act(r#"{"edit": {"hit": [[0, 0], [0, 1]]}}"#);
    assert_eq!(played.game.view().counters[0].value, 1);
}
