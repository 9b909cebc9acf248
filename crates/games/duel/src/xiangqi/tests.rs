use super::position::Position;
use super::{Notation, convert_record};
use crate::duel::DuelNotation;
use crate::position::Duel;
use crate::testing::{Game, Reason, Standing, files, level, outside_bytes, outside_data, try_level};
use gridrules_core::rules::Rng;
use gridrules_spec::json;
use serde_json::{Value, json};

fn at(fen: &str) -> Game {
    Game::new(&level(json!({"game": "xiangqi", "fen": fen})), 0).unwrap()
}

fn cases(path: &str) -> Vec<Value> {
    outside_data(path).lines().map(|line| json::parse(line).unwrap()).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_perft_count_agrees() {
    for case in cases("xiangqi/perft.jsonl") {
        let counts: Vec<u64> = (1..=5).map(|depth| at(case["fen"].as_str().unwrap()).perft(depth).unwrap()).collect();
        assert_eq!(json!(counts), case["counts"], "{case}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_repetition_ruling_agrees() {
    let mut wrong = Vec::new();
    for case in cases("xiangqi/repetition.jsonl") {
        let mut game = at(case["fen"].as_str().unwrap());
        case["moves"].as_array().unwrap().iter().for_each(|mv| drop(game.play(mv.as_str().unwrap()).unwrap()));
        if json!(game.outcome().map(|outcome| outcome.result)) != case["result"] {
            wrong.push(format!("{case} {:?}", game.outcome()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn moves_of(pgn: &str) -> Vec<String> {
    let words = pgn.lines().filter(|line| !line.starts_with('[')).flat_map(str::split_whitespace);
    words
        .filter(|word| !word.ends_with('.') && *word != "*")
        .map(|word| word.chars().map(gridrules_core::notation::half_width).collect())
        .collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_paired_records_convert_into_each_other() {
    let record = |name: &str| {
        let encoding = if name.starts_with("gbk") { "gbk" } else { "utf-8" }.parse().unwrap();
        files::decode_as(&outside_bytes(&format!("xiangqi/records/{name}.pgn")), encoding).unwrap()
    };
    for (iccs, other, notation, differing) in [
        ("1-game-iccs", "1-game-wxf-fullwidth", Notation::Wxf, 0),
        ("15-games-iccs", "15-games-chinese", Notation::Chinese, 1),
    ] {
        let iccs = record(iccs);
        let other = record(other);
        let (ours, theirs) = (moves_of(&convert_record(&iccs, notation).unwrap()), moves_of(&other));
        let differences: Vec<_> = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs).collect();
        assert_eq!((ours.len(), differences.len()), (theirs.len(), differing), "{differences:?}");
        let mended = differences.iter().fold(other, |other, (ours, theirs)| {
            let second = other.match_indices("[Event").nth(1).unwrap().0;
            format!("{}{}", &other[..second], other[second..].replacen(*theirs, ours, 1))
        });
        let bare = |pgn: &str| moves_of(&pgn.replace('-', "").to_lowercase());
        assert_eq!(bare(&convert_record(&mended, Notation::Iccs).unwrap()), bare(&iccs));
    }
    for name in ["gbk-handicap", "gbk-trailing-text"] {
        let converted = convert_record(&record(name), Notation::Wxf).unwrap();
        assert!(converted.contains("\n1. C8=5 ") && converted.contains("\n13. "), "{converted}");
    }
}

#[test]
fn a_move_number_in_the_prose_after_the_last_game_loses_nothing() {
    let game = "1. h2e2 h9g7 1-0";
    assert_eq!(
        convert_record(&format!("{game}\nNotes:\n1."), Notation::Iccs).unwrap(),
        convert_record(game, Notation::Iccs).unwrap()
    );
}

#[test]
fn an_illegal_move_in_a_record_is_reported_with_its_game_and_number() {
    let pgn = "[Red \"a\"]\n1. h2e2 {fine} (1. b2e2 (1. a0a1)) h9g7 1-0\n\n[Red \"b\"]\n1.炮二平五 馬8進7 2.馬八進六";
    let error = convert_record(pgn, Notation::Iccs).unwrap_err().to_string();
    assert_eq!(error, "game 2: move 2 of Red, \"馬八進六\" (ply 3): the horse's leg is blocked");
}

#[test]
fn no_game_of_an_untidy_file_is_lost() {
    let parts = [
        "\u{feff}[Event \"no moves\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 w\"]",
        "\u{feff}[Event \"b\"]\n% a note\n1. h2e2（好棋） 红先胜 （ 1 more word",
        "１．炮二平五 ½-½",
        "1、炮二平五 *",
        "1 h2e2+ *",
    ];
    let converted = convert_record(&parts.join("\n"), Notation::Iccs).unwrap();
    let counts =
        ["[Format", "[Event", "1. H2-E2", "{好棋}", "\n1-0", "\n1/2-1/2"].map(|part| converted.matches(part).count());
    assert_eq!(counts, [5, 2, 4, 1, 1, 1], "{converted}");
}

#[test]
fn every_move_reads_back_in_every_notation() {
    let mut rng = Rng::new(1);
    for fen in
        [super::START, "3k5/9/2P1P4/2P1P4/4P4/2p3p2/2p3p2/6p2/9/5K3 w", "3k5/4P4/4P4/4P4/4P4/2B6/9/3A1R3/9/2BAKR3 w"]
    {
        let mut position = Position::from_fen(fen).unwrap();
        for _ in 0..150 {
            for (mv, notation) in position
                .listed_moves()
                .into_iter()
                .flat_map(|mv| [Notation::Iccs, Notation::Chinese, Notation::Wxf].map(|notation| (mv, notation)))
            {
                assert_eq!(position.read_any(&position.write_as(mv, notation)), Ok(mv), "{}", position.to_fen());
            }
            position.random_move(&mut rng).into_iter().for_each(|mv| position.play(mv));
        }
    }
}

#[test]
fn soldiers_doubled_on_two_files_are_never_guessed_at() {
    let position = Position::from_fen("3k5/9/2P1P4/2P1P4/9/9/9/9/9/5K3 w").unwrap();
    assert_eq!(position.read_any("前兵平六").unwrap_err().reason(), Some("ambiguous"));
    for (words, iccs) in [
        ("一兵平六", "e7d7"),
        ("三兵平六", "c7d7"),
        ("后七平六", "c6d6"),
        ("+5=6", "e7d7"),
        ("Pd=6", "c6d6"),
        ("27=6", "c6d6"),
        ("前兵七平六", "c7d7"),
    ] {
        assert_eq!(position.write_move(position.read_any(words).unwrap()), iccs);
    }
}

#[test]
fn a_refusal_says_why() {
    let mut game = at("4k4/9/9/9/2p6/2B6/1R2N4/3A5/1C7/1NB1K4 w");
    for (mv, reason) in [
        ("b0a2", "horse_leg"),
        ("c4e6", "river"),
        ("c0a2", "elephant_eye"),
        ("d2c1", "palace"),
        ("b3g3", "blocked"),
        ("e3g4", "generals_face"),
        ("c5c4", "not_yours"),
        ("e0d1", "bad_step"),
        ("a0a1", "empty"),
        ("j0a1", "off_board"),
        ("炮一平五", "no_such_piece"),
        ("b3xb4", "unreadable"),
        ("b3b3", "bad_step"),
    ] {
        assert_eq!(game.play(mv).unwrap_err().reason(), Some(reason), "{mv}");
    }
}

#[test]
fn a_fen_may_be_short_or_in_a_dialect_but_not_impossible() {
    assert_eq!(at("rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r").view().fen.unwrap(), super::START);
    for (fen, cause) in [
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 w", "Black is in check"),
        ("3k5/9/9/9/9/9/9/9/9/B3K4 w", "elephant can never stand on a0"),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "more than 2"),
        ("3k5/9/9/9/9/P8/P8/9/9/4K4 w", "two soldiers on one file"),
        ("3k5/9/9/9/9/9/9/9/4K4 w", "9 ranks"),
    ] {
        assert!(try_level(&json!({"game": "xiangqi", "fen": fen})).unwrap_err().to_string().contains(cause), "{fen}");
    }
}

#[test]
fn no_move_loses_and_sixty_quiet_moves_draw() {
    let ending = |fen, mv| {
        let mut game = at(fen);
        game.play(mv).unwrap();
        game.outcome().map(|outcome| (outcome.result, outcome.reason))
    };
    assert_eq!(ending("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 119 90", "a0d0"), Some((Standing::Win, Reason::Checkmate)));
    assert_eq!(ending("3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a8"), Some((Standing::Win, Reason::Stalemate)));
    assert_eq!(ending("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 119 90", "a0a1"), Some((Standing::Draw, Reason::NoProgress)));
    // The chariot checks, and screens the cannon's check. The advisor takes it, and so parries both.
    assert_eq!(at("3aka3/4R4/9/9/4C4/9/9/9/9/3K5 b").moves().len(), 1);
}

fn ending_after(fen: &str, moves: &str) -> Option<(Standing, Reason)> {
    let mut game = at(fen);
    moves.split(' ').for_each(|mv| drop(game.play(mv).unwrap()));
    game.outcome().map(|outcome| (outcome.result, outcome.reason))
}

#[test]
fn with_no_attacker_left_it_is_a_draw() {
    let drawn = Some((Standing::Draw, Reason::InsufficientMaterial));
    assert_eq!(ending_after("3ak4/9/9/9/9/9/9/9/4p4/3AK4 w", "d0e1"), drawn);
    assert_eq!(ending_after("3ak4/9/9/p8/9/9/9/9/4p4/3AK4 w", "d0e1"), None);
}

#[test]
fn spoiling_the_screen_of_a_protector_is_a_chase() {
    let ending = ending_after("5kc2/9/4b4/6P2/9/9/6n1R/9/9/3K5 w", "g6h6 e7g5 h6g6 g5e7 g6h6 e7g5 h6g6 g5e7");
    assert_eq!(ending, Some((Standing::Loss, Reason::PerpetualChase)));
}

#[test]
fn the_search_claims_no_win_by_a_repetition_that_is_not_forced() {
    let game = at("3aka3/4n4/9/9/9/9/9/1C7/1r7/4KA3 w");
    let thought = game.think(crate::testing::Budget::default().depth(9), &[]).unwrap().unwrap();
    assert!(thought.win_in.is_none() && thought.score.abs() < 100, "{thought:?}");
}

#[test]
fn the_search_sees_that_one_more_check_loses() {
    let mut game = at("4k4/R8/9/9/9/9/9/7rr/9/3K5 w");
    ["a8a9", "e9e8", "a9a8", "e8e9", "a8a9", "e9e8"].iter().for_each(|mv| drop(game.play(*mv).unwrap()));
    let banned: Vec<_> = game.moves().into_iter().filter(|mv| mv.as_str() != "a9a8").collect();
    let thought = game.think(crate::testing::Budget::default(), &banned).unwrap().unwrap();
    assert_eq!(thought.win_in, Some(-1));
}

#[test]
fn perft_of_the_opening_is_as_published() {
    assert_eq!([1, 2, 3, 4].map(|depth| at(super::START).perft(depth).unwrap()), [44, 1920, 79_666, 3_290_240]);
}

#[test]
fn a_repetition_is_lost_by_the_side_that_checks_or_chases_and_is_otherwise_drawn() {
    let twice = |fen, cycle: &str| ending_after(fen, &[cycle; 2].join(" "));
    assert_eq!(twice(super::START, "b0c2 b9c7 c2b0 c7b9"), Some((Standing::Draw, Reason::Repetition)));
    let checks = twice("4k4/R8/9/9/9/9/9/7rr/9/3K5 w", "a8a9 e9e8 a9a8 e8e9");
    assert_eq!(checks, Some((Standing::Loss, Reason::PerpetualCheck)));
    let chases = twice("4k4/9/1c7/9/9/9/9/R8/9/3K5 w", "a2b2 b7a7 b2a2 a7b7");
    assert_eq!(chases, Some((Standing::Loss, Reason::PerpetualChase)));
}

#[test]
fn an_opening_is_written_as_players_write_it() {
    let written = |notation| moves_of(&convert_record("1. h2e2 h9g7 2. h0g2 i9h9", notation).unwrap())[..4].join(" ");
    assert_eq!(written(Notation::Chinese), "炮二平五 马8进7 马二进三 车9平8");
    assert_eq!(written(Notation::Wxf), "C2=5 H8+7 H2+3 R9=8");
}
