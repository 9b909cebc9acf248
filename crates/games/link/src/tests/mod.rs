mod bots;
mod ease;
mod elements;
mod random_elements;

use super::{Link, State};
use crate::testing::{
    Bot, ErrorKind, Game, Level, Playtest, act, check_conformance, check_no_allocation, level, outside_data, picture,
    seeded, simulate, try_level, written,
};
use gridrules_core::functions::links::naive::{Naive, SHIFTS};
use gridrules_core::functions::links::{Extras, Line, Shift, WALL};
use gridrules_core::grid::{Board, Cell, Tile};
use gridrules_core::rules::{Booster, Cause, EventKind, Help, Reason, Rng, Solvability, Standing};
use gridrules_spec::json;
use proptest::prelude::*;
use serde_json::{Value, json};

pub(super) fn audit<L: Line>(rules: &Link<L>, state: &State<L>) -> Result<(), &'static str> {
    let (mut field, mut has_shifted) = (state.field.clone(), false);
    state.field.clone().shift_all(|_, _, _| has_shifted = true);
    let (mut trial, mut is_settled) = (rules.trial(state), state.is_settled);
    let mut work = gridrules_core::work::Work::UNLIMITED;
    let holds = state.proof.iter().rev().all(|&pair| {
        let is_legal = field.has_tile(pair[0])
            && field.get(pair[0]) == field.get(pair[1])
            && pair.iter().all(|&tile| trial.can_pick(tile))
            && field.links(pair, &mut work);
        trial.play(&mut field, pair, &mut is_settled, &mut work, |_| {});
        is_legal && trial.overlay.marked().all(|(_, marks)| rules.mechanics.countdown(marks) != Some(0))
    });
    let is_borne = |(spot, marks)| match rules.mechanics.is_blocker(marks) {
        true => state.field.get(spot) == WALL,
        false => state.field.has_tile(spot),
    };
    let fits = |spot| rules.classes.of(state.faces[state.field.offset(spot)]) == state.field.get(spot);
    let faults = [
        (has_shifted && state.is_settled, "a tile can shift"),
        (!state.proof.is_empty() && (!holds || field.tiles > 0), "the proof does not clear the board"),
        (!state.overlay.marked().all(is_borne), "an element has lost its piece"),
        (!state.field.occupied().all(fits), "a tile has the face of another class"),
    ];
    faults.into_iter().find(|&(fault, _)| fault).map_or(Ok(()), |(_, what)| Err(what))
}

fn link(mut options: Value) -> Level {
    options["game"] = "link".into();
    level(options)
}

fn usual(gravity: Shift) -> Naive {
    Naive { turns: 2, outside: true, gravity }
}

/// The proof is there without any search, and clears the board by the naive rules.
fn is_proven(game: &Game, naive: Naive) -> bool {
    let solution = game.clone().solve(Some(0)).unwrap();
    solution.verdict == Solvability::Solvable && naive.is_cleared_by(&game.view().board, &solution.moves)
}

#[test]
fn a_shaped_layout_deals_and_reshuffles_a_clearable_board_under_every_gravity() {
    let board = [". ? ? . ? ? .", "? ? ? ? ? ? ?", "? ? ? # ? ? ?", ". ? ? ? ? ? .", ". . ? . ? . ."];
    for (gravity, seed) in SHIFTS.into_iter().zip(0..) {
        let mut game = Game::new(&link(json!({"board": board, "kinds": 6, "gravity": gravity})), seed).unwrap();
        assert!(is_proven(&game, usual(gravity)), "{game:?}");
        game.play(&game.moves()[0]).unwrap();
        game.help(&Help::Booster(Booster::Shuffle)).unwrap();
        assert!(is_proven(&game, usual(gravity)), "{game:?}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_outside_layout_deals_and_reshuffles_a_clearable_board_under_every_gravity() {
    let layouts = outside_data("link/layouts.jsonl");
    assert_eq!(layouts.lines().count(), 240);
    for (line, seed) in layouts.lines().zip(0..) {
        for gravity in SHIFTS {
            let mut layout: Value = json::parse(line).unwrap();
            layout["gravity"] = json!(gravity);
            layout["difficulty"] = ["easy", "normal", "hard"][seed as usize % 3].into();
            let mut game = Game::new(&level(layout), seed).unwrap();
            assert!(is_proven(&game, usual(gravity)), "{game:?}");
            (0..10).for_each(|_| drop(game.play(&game.moves()[0]).unwrap()));
            game.help(&Help::Booster(Booster::Shuffle)).unwrap();
            assert!(is_proven(&game, usual(gravity)), "{game:?}");
        }
    }
}

#[test]
fn every_gravity_and_option_conforms() {
    for gravity in SHIFTS {
        let level = link(
            json!({"rows": 5, "cols": 6, "kinds": 9, "gravity": gravity, "difficulty": "hard", "classes": [[2, 5]]}),
        );
        check_conformance(&level, 4);
        check_no_allocation(&level);
    }
    check_conformance(&link(json!({"turns": 1, "outside": false, "rows": 6, "cols": 6, "end": {"time_ms": 5000}})), 4);
    check_conformance(&link(json!({"turns": 4, "board": ["? # ? ? 3", "? ? . # ?", "7 ? ? ? ?"], "reshuffles": 1})), 4);
}

#[test]
fn a_deal_shares_the_pairs_evenly_and_looks_random() {
    for difficulty in ["normal", "hard"] {
        for seed in 0..60 {
            let board = Game::new(&link(json!({"difficulty": difficulty, "gravity": SHIFTS[seed % 2]})), seed as u64)
                .unwrap()
                .view()
                .board;
            let beside = |(Cell { row, col }, tile): &(Cell, Tile)| {
                [(0, 1), (1, 0), (0, -1), (-1, 0)]
                    .iter()
                    .any(|(down, right)| board.get(Cell::new(row + down, col + right)) == Some(*tile))
            };
            assert!(board.iter().filter(beside).count() * 100 <= 144 * 15, "{board}");
            assert!((1..=36).all(|kind| board.iter().filter(|&(_, tile)| tile == Tile::Piece(kind)).count() == 4));
        }
    }
}

#[test]
fn each_difficulty_costs_random_play_15_points() {
    let rates = ["easy", "normal", "hard"].map(|difficulty| {
        let level = link(json!({"difficulty": difficulty, "reshuffles": 0}));
        simulate(&level, &Playtest::default().bot(Bot::Random).games(600)).unwrap().win_rate
    });
    assert!(rates.windows(2).all(|step| step[0] - step[1] >= 0.15), "{rates:?}");
}

#[test]
fn a_reshuffle_keeps_the_difficulty_and_looks_new() {
    let wins = |difficulty| {
        let shuffled = Playtest::default().bot(Bot::Random).games(300).help(vec![Help::Booster(Booster::Shuffle)]);
        simulate(&link(json!({"difficulty": difficulty, "reshuffles": 0})), &shuffled).unwrap().wins
    };
    assert!(wins("easy") > 2 * wins("hard"));
    for seed in 0..20 {
        let mut game = Game::new(&link(json!({"rows": 2, "cols": 3})), seed).unwrap();
        let before = game.view().board;
        act(&mut game, r#"{"booster": "shuffle"}"#);
        assert!(before.iter().zip(game.view().board.iter()).filter(|(old, new)| old != new).count() >= 3);
    }
}

fn shuffled(rows: usize, cols: usize, kinds: usize, seed: u64) -> Board {
    let mut tiles: Vec<u64> = (0..rows * cols).map(|at| (at / 2 % kinds + 1) as u64).collect();
    Rng::new(seed).shuffle(tiles.len(), |a, b| tiles.swap(a, b));
    Board::build(rows, cols, |_| Tile::Piece(tiles.pop().unwrap()))
}

#[test]
fn solve_decides_nearly_every_shuffled_board() {
    let mut decided = 0;
    for seed in 0..100 {
        let board = shuffled(8, 18, 36, seed);
        let solution = Game::new(&link(json!({"board": board, "reshuffles": 0})), 0).unwrap().solve(None).unwrap();
        assert!(solution.verdict != Solvability::Solvable || usual(Shift::None).is_cleared_by(&board, &solution.moves));
        decided += u32::from(solution.verdict != Solvability::Unknown);
    }
    assert!(decided >= 95, "{decided}");
    let mut game = Game::new(&link(json!({"board": shuffled(8, 18, 36, 0)})), 0).unwrap();
    assert_eq!(game.solve(Some(5)).unwrap().verdict, Solvability::Unknown);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn solve_agrees_with_brute_force(rows in 2..=4usize, kinds in 2..=6usize, turns in 1..=2u32, outside: bool, shift in 0..14usize, seed: u64) {
        let (board, gravity) = (shuffled(rows, 4, kinds, seed), SHIFTS[shift.saturating_sub(5)]);
        let options = json!({"board": board, "reshuffles": 0, "turns": turns, "outside": outside, "gravity": gravity});
        let (solution, naive) = (Game::new(&link(options), 0)?.solve(None)?, Naive { turns, outside, gravity });
        match solution.verdict {
            Solvability::Solvable => prop_assert!(naive.is_cleared_by(&board, &solution.moves)),
            verdict => prop_assert!(verdict == Solvability::Unsolvable && !naive.can_clear(&board), "\n{}", board),
        }
    }
}

#[test]
fn hints_clear_a_hard_board_even_after_a_move_off_the_plan() {
    for seed in 0..20 {
        let level = link(json!({"difficulty": "hard", "reshuffles": 0, "gravity": SHIFTS[seed as usize % 2]}));
        let mut game = Game::new(&level, seed).unwrap();
        game.play(game.moves().last().unwrap()).unwrap();
        if game.solve(Some(super::solve::HINT_BUDGET)).unwrap().verdict != Solvability::Solvable {
            game.undo().unwrap();
        }
        while let Ok(hint) = game.hint(Bot::Greedy) {
            game.play(hint.mv).unwrap();
        }
        assert_eq!(game.outcome().unwrap().result, Standing::Win, "seed {seed}");
    }
}

#[test]
fn risks_tell_a_fatal_pair_from_a_safe_one() {
    // Pairing the middle two leaves two ends that are not in line.
    let mut game = written("link", "1 1 # / # 1 # / # 1 #", json!({"turns": 0}));
    let risks: Vec<_> = game.risks(None).unwrap().iter().map(|risk| format!("{} {}", risk.mv, risk.risk)).collect();
    assert_eq!(risks, ["0,0-0,1 0", "0,1-1,1 1", "1,1-2,1 0"]);
    assert!(game.risks(Some(u32::MAX)).is_err_and(|error| error.kind() == ErrorKind::Limit));
}

#[test]
fn a_pair_gives_its_path_and_a_refusal_its_reason() {
    let mut game = written("link", "1 2 3 1 / # 3 2 .", json!({"turns": 2}));
    for (mv, reason) in [
        ("0,0-0,0", "same_tile"),
        ("0,0-1,3", "empty"),
        ("0,0-0,1", "different"),
        ("0,1-1,2", "no_path"),
        ("0,0-1,0", "wall"),
        ("0,0-2,0", "off_board"),
    ] {
        assert_eq!(game.play(mv).unwrap_err().reason(), Some(reason));
    }
    assert_eq!(
        act(&mut game, "0,3-0,0")[0].what,
        EventKind::link([[0, 3], [-1, 3], [-1, 0], [0, 0]].map(Cell::from).into())
    );
}

#[test]
fn a_deal_keeps_its_shape_until_the_first_pair_and_walls_split_a_line() {
    let mut game = written("link", "2 1 1 / . . . / # 2 . / 3 . 3 / . . .", json!({"gravity": "down"}));
    assert_eq!(picture(&game), "2 1 1 / . . . / # 2 . / 3 . 3 / . . .");
    act(&mut game, "0,1-0,2");
    assert_eq!(picture(&game), ". . . / 2 . . / # . . / . . . / 3 2 3");
}

#[test]
fn undo_restores_a_pair_that_shared_a_column() {
    let mut game = written("link", "2 3 / 1 2 / 3 4 / 1 4", json!({"gravity": "down"}));
    let before = game.view();
    act(&mut game, "1,0-3,0");
    assert_eq!(picture(&game), ". 3 / . 2 / 2 4 / 3 4");
    game.undo().unwrap();
    assert_eq!(game.view(), before);
}

#[test]
fn a_deadlock_is_judged_after_the_shift_and_lost_only_with_no_reshuffle_left() {
    let after = |gravity, reshuffles| {
        let mut game = written(
            "link",
            "1 2 . / 3 3 . / 2 1 .",
            json!({"gravity": gravity, "reshuffles": reshuffles, "outside": false}),
        );
        let shuffle = EventKind::shuffle(Cause::NoMoves);
        (
            act(&mut game, "1,0-1,1").iter().any(|event| event.what == shuffle),
            game.outcome().map(|outcome| (outcome.reason, outcome.revivable)),
            game,
        )
    };
    assert!(matches!(after("none", 0), (false, None, _)));
    assert!(matches!(after("down", 1), (true, None, _)));
    let (_, outcome, mut game) = after("down", 0);
    assert_eq!(outcome, Some((Reason::NoMoves, true)));
    act(&mut game, r#"{"grant": {"reshuffles": 1}}"#);
    assert!(game.outcome().is_none() && is_proven(&game, Naive { outside: false, ..usual(Shift::Down) }));
}

#[test]
fn a_combo_lasts_while_pairs_come_in_time_and_a_win_pays_for_the_seconds_left() {
    let scoring = json!({"pair": 100, "combo": 10, "combo_ms": 1000, "max_combo": 2, "second": 1});
    let mut game = written("link", "1 1 2 2 3 3 4 4 5 5 6 6", json!({"scoring": scoring, "end": {"time_ms": 9000}}));
    let scores = [0, 999, 0, 0, 1000, 500].map(|wait| {
        game.tick(wait);
        game.play(&game.moves()[0]).unwrap();
        game.view().status.score
    });
    assert_eq!(scores, [100, 210, 330, 450, 550, 666]);
    assert_eq!(game.outcome().unwrap().reason, Reason::Goals);
}

#[test]
fn classes_let_different_tiles_pair_and_deal_a_mahjong_set() {
    let mut game = written("link", "1 2 2 3", json!({"classes": [[1, 3]]}));
    act(&mut game, "0,0-0,3");
    let set =
        Game::new(&link(json!({"kinds": 42, "classes": [[35, 36, 37, 38], [39, 40, 41, 42]]})), 1).unwrap().view();
    let count = |kind| set.pieces.iter().filter(|placed| placed.piece.kind == kind).count();
    assert!((1..=42).all(|kind| count(kind) == if kind < 35 { 4 } else { 1 }));
}

#[test]
fn a_deal_works_round_written_tiles() {
    for seed in 0..20 {
        let game = Game::new(&link(json!({"kinds": 3, "board": ["1 ? ? 9", "? 2 1 ?", "? ? ? 9"]})), seed).unwrap();
        assert_eq!(game.view().board.get(Cell::new(1, 1)), Some(Tile::Piece(2)));
        assert!(is_proven(&game, usual(Shift::None)));
    }
}

#[test]
fn boosters_and_edits_keep_every_kind_even() {
    let mut game = written("link", "1 2 3 1 / 4 3 2 4", json!({"gravity": "left"}));
    act(&mut game, r#"{"booster": {"free_swap": [[0, 0], [1, 3]]}}"#);
    assert_eq!(picture(&game), "4 2 3 1 / 4 3 2 1");
    act(&mut game, r#"{"booster": {"hammer": [0, 1]}}"#);
    assert_eq!(picture(&game), "4 3 1 . / 4 3 1 .");
    let odd = game.help(&serde_json::from_str(r#"{"edit": {"hit": [[0, 0]]}}"#).unwrap()).unwrap_err();
    assert!(odd.to_string().contains("kind 4 has an odd number"), "{odd}");
    act(&mut game, r#"{"edit": {"hit": [[0, 1]], "set": [{"cell": [0, 3], "to": 3}]}}"#);
    assert_eq!(picture(&game), "4 1 3 . / 4 3 1 .");
}

#[test]
fn an_impossible_level_says_why() {
    for (options, cause) in [
        (json!({"rows": 3, "cols": 3}), "an odd number of tiles (9)"),
        (json!({"board": ["1 1 1 2"]}), "kind 1 has an odd number of tiles (3)"),
        (
            json!({"board": ["? ? ? ?", "# # # ?", "# ? # ?", "# # # ?"]}),
            "walls shut in an odd number of tiles (1) around cell 2,1",
        ),
        (json!({"board": ["? # .", ". . ?"], "turns": 0}), "no way to clear"),
        (json!({"board": ["1 ? 2 3"]}), "has an odd number of tiles (1)"),
        (json!({"board": [". #"]}), "no tiles"),
        (json!({"board": ["? x"]}), "board cell 0,1: \"x\" is not a tile"),
        (json!({"gravity": "middle"}), "unknown value \"middle\""),
        (json!({"classes": [[1, 2], [2, 3]]}), "kind 2 is listed twice"),
    ] {
        let mut level = options;
        level["game"] = "link".into();
        let error = try_level(&level).unwrap_err();
        assert!(error.to_string().contains(cause) && error.kind() == ErrorKind::InvalidLevel, "{error}");
    }
    assert!(link(json!({"board": ["1 2", "2 1"]})).warnings()[0].contains("cannot be cleared"));
}

#[test]
fn a_deal_fills_a_few_blanks_in_a_written_board_and_copes_with_no_turns() {
    let full = Game::new(&link(json!({})), 1).unwrap().view().board.to_string();
    let holed: Vec<String> = full.lines().map(|row| format!("?{}", &row[row.find(' ').unwrap()..])).collect();
    assert!(is_proven(&Game::new(&link(json!({"board": holed})), 2).unwrap(), usual(Shift::None)));
    let mut straight = Game::new(&link(json!({"rows": 48, "cols": 48, "turns": 0})), 0).unwrap();
    assert_eq!(straight.solve(Some(0)).unwrap().moves.len(), 48 * 24);
}
