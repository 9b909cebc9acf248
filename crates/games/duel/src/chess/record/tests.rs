use super::{ChessNotation, convert_chess_record};
use crate::chess::{Position, START};
use crate::position::Duel;
use crate::testing::{Game, level};
use gridrules_core::rules::Rng;
use serde_json::json;

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq";

/// The moves of each game on one line, or the refusal.
fn moves(pgn: &str, notation: ChessNotation) -> String {
    match convert_chess_record(pgn, notation) {
        Ok(pgn) => pgn.lines().filter(|line| !line.starts_with('[') && !line.is_empty()).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

/// The move as the game records it, or the reason and the message of its refusal.
fn played(fen: &str, mv: &str) -> String {
    let mut game = Game::new(&level(json!({"game": "chess", "fen": fen})), 0).unwrap();
    match game.play(mv) {
        Ok(_) => game.history()[0].to_string(),
        Err(error) => format!("{}: {error}", error.reason().unwrap()),
    }
}

#[test]
fn a_move_is_played_however_it_is_written() {
    let promotes = "1n2k3/P7/8/8/8/8/8/4K3 w";
    let bishops = "4k3/8/8/B7/8/8/8/1N2BK2 w";
    for (fen, spellings, expected) in [
        (CASTLES, "O-O 0-0 o-o OO O-O+ e1h1 E1-H1 Ke1-g1 ０－０", "e1g1"),
        (CASTLES, "O-O-O 0-0-0 e1a1", "e1c1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R b KQkq", "O-O e8h8", "e8g8"),
        (CASTLES, "Rh2 rh2 Rhh2 R1h2 Rh1-h2 ♖h2 Rh2!?", "h1h2"),
        ("k7/8/8/8/8/8/K7/4R3 w", "e1h1 Rh1", "e1h1"),
        (promotes, "axb8=Q+ axb8Q ab8q a7b8q A7B8Q a7xb8=Q", "a7b8q"),
        (promotes, "a8=B a8b a7a8b", "a7a8b"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6 ed6", "e5d6"),
        (bishops, "B1c3 Bec3", "e1c3"),
        (bishops, "b1c3 B1C3 Nc3", "b1c3"),
        (START, "B1c3", "b1c3"),
        // The other knight is pinned.
        ("4k3/8/8/b7/8/2N5/8/4K1N1 w", "Ne2", "g1e2"),
    ] {
        spellings.split(' ').for_each(|mv| assert_eq!(played(fen, mv), expected, "{mv}"));
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    for (fen, spellings, reason, words) in [
        ("4kr2/8/8/8/8/8/8/4K2R w K", "O-O e1g1 e1h1", "through_check", "through check"),
        ("3rk3/8/8/8/8/8/8/R3K3 w Q", "O-O-O e1c1 e1a1", "through_check", "through check"),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "O-O e1g1", "in_check", "out of check"),
        ("4k1r1/8/8/8/8/8/8/4K2R w K", "O-O e1g1", "in_check", "into check"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "O-O e1g1 e1h1", "castling_right", "has moved"),
        ("k7/8/8/8/8/8/K7/4R3 w", "O-O", "castling_right", "has moved"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q", "O-O-O e1c1", "blocked", "between"),
        (START, "O-O e1g1", "blocked", "between"),
        (CASTLES, "Kg1 Kh1 Nf3", "no_such_piece", ""),
        ("4k3/8/8/3p4/4P3/8/8/4K3 w", "d5", "no_such_piece", ""),
        ("4k3/8/8/8/8/8/4K3/R6R w", "Rd1", "ambiguous", ""),
        ("4k3/8/8/b7/8/2N5/8/4K3 w", "Ne2", "pinned", ""),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a8 a8=K", "promotion", ""),
        (START, "Sf3 O e4e", "unreadable", "Nf3"),
    ] {
        for mv in spellings.split(' ') {
            let refusal = played(fen, mv);
            assert!(refusal.starts_with(reason) && refusal.contains(words), "{mv}: {refusal}");
        }
    }
}

#[test]
fn san_is_written_as_the_standard_has_it() {
    let queens = "8/7k/8/8/Q7/8/8/Q2Q2K1 w";
    for (fen, uci, san) in [
        (START, "f2f3 e7e5 g2g4 d8h4", "1. f3 e5 2. g4 Qh4# *"),
        (queens, "a1d4", "1. Qa1d4 *"),
        (queens, "a4d4", "1. Q4d4 *"),
        (queens, "d1d4", "1. Qdd4 *"),
        (
            "r3k3/1p6/8/2P5/8/8/8/4K2R w Kq",
            "e1g1 b7b5 c5b6 e8c8 b6b7 c8c7 b7b8q",
            "1. O-O b5 2. cxb6 O-O-O 3. b7+ Kc7 4. b8=Q+ *",
        ),
        ("r3k3/8/8/8/8/8/8/4K3 b q - 0 30", "e8c8 e1e2", "30... O-O-O 31. Ke2 *"),
    ] {
        assert_eq!(moves(&format!("[FEN \"{fen}\"]\n{uci}"), ChessNotation::San), san);
    }
}

#[test]
fn every_move_of_random_games_reads_back() {
    let mut rng = Rng::new(1);
    for _ in 0..4 {
        let mut position = Position::parse(START).unwrap();
        for _ in 0..200 {
            for mv in position.listed_moves() {
                for notation in [ChessNotation::San, ChessNotation::Uci] {
                    assert_eq!(position.read_any(&position.write_as(mv, notation)), Ok(mv), "{}", position.board);
                }
            }
            position.random_move(&mut rng).into_iter().for_each(|mv| position.play(mv));
        }
    }
}

#[test]
fn tags_are_kept_and_completed() {
    let pgn = "[ECO “A00”]\n[White \"A \\\"B\\\"\"] [FEN \"4k3/8/8/8/8/8/8/R3K3\"]\n1.Ra8+ 1–0";
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A \\\"B\\\"\"]\n[Black \"?\"]\n\
                    [Result \"1-0\"]\n[ECO \"A00\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n[SetUp \"1\"]\n\n1. a1a8 1-0\n";
    assert_eq!(convert_chess_record(pgn, ChessNotation::Uci).unwrap(), expected);
}

#[test]
fn comments_marks_and_variations_are_kept() {
    let pgn = "{start} 1.e4! (1.d4 {a :) b} d5 (1...Nf6$1) +-) 1...e5 ; why\n2.Nf3 (2.f4 -- 3.f5) 2. ... Nc6 1/2-1/2 {agreed}";
    let expected = "{start} 1. e2e4 $1 (1. d2d4 {a :) b} 1... d7d5 (1... g8f6 $1) $18) 1... e7e5 { why} 2. g1f3 \
                    {2.f4 -- 3.f5} 2... b8c6 {agreed} 1/2-1/2";
    assert_eq!(moves(pgn, ChessNotation::Uci), expected);
    let deep = format!("1. e4 {}{}", "(1. d4 ".repeat(5000), ")".repeat(5000));
    assert_eq!(moves(&deep, ChessNotation::Uci).matches("d2d4").count(), super::MAX_DEPTH);
}

#[test]
fn games_are_told_apart_without_tags_or_results() {
    let pgn = "1. e4 e5\n\n1. d4 d5 0-1 a remark\n1 c4 *\n[Result \"1-0\"]\n1. Nf3";
    assert_eq!(moves(pgn, ChessNotation::San), "1. e4 e5 * 1. d4 d5 0-1 1. c4 * 1. Nf3 1-0");
}

#[test]
fn a_bad_record_is_refused_with_the_place_and_the_reason() {
    for (pgn, cause) in [
        ("1. e4 *\n1. e4 e5 2. O-O", "game 2: move 2 of White, \"O-O\" (ply 3): castling needs empty squares"),
        ("1. e4 --", "null move"),
        ("[Variant \"Chess960\"]\n1. e4", "only ordinary chess"),
        ("[FEN \"8/8\"]\n1. e4", "game 1: FEN"),
        ("1. e4 {open", "never closed"),
        ("1. e4 {open 1-0\n[Event \"b\"]\n1. d4 {shut} d5", "game 1: the bracket at \"{open 1-0\" is never closed"),
        ("1. e4 e5 1-0 2. Nf3 Nc6", "game 1: moves follow its result, 1-0"),
        ("1. e4 e5 * {why}\n2. Nf3", "moves follow its result"),
        ("1. Sf3 Sf6\n[Event \"b\"]\n1. d4", "\"Sf3\""),
        ("1. e4 adjourn", "\"adjourn\" cannot be read"),
        ("[Event \"a\"]\n*", "no move"),
    ] {
        let refusal = convert_chess_record(pgn, ChessNotation::San).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{pgn}: {refusal}");
    }
}

#[test]
fn games_with_no_move_numbers_are_all_read() {
    let expected = "1. e4 e5 1-0 1. d4 0-1 1. c4 c5 *";
    for pgn in [
        "e2e4 e7e5 1-0\nd2d4 0-1\nc2c4 c7c5",
        "e4\ne5\n1-0\n\nd4\n0-1\nGame three\nc4\nc5",
        "My games from 2020\n\n[Event \"a\"]\ne4 e5 1-0\nNf3 was better\n[Event b]\nd4 0-1\n[see below]\nc4 c5",
    ] {
        assert_eq!(moves(pgn, ChessNotation::San), expected, "{pgn}");
    }
}

#[test]
fn square_brackets_among_moves_are_comments() {
    let pgn = "[Event \"a\"]\n1. e4[%clk 1] e5 [#] 2. Nf3 [2. f4 [2. d4]]\n[White is \"fine\"] Nc6 1-0";
    let expected = "1. e4 {[%clk 1]} 1... e5 {[#]} 2. Nf3 {[2. f4 [2. d4]]} {[White is \"fine\"]} 2... Nc6 1-0";
    assert_eq!(moves(pgn, ChessNotation::San), expected);
}

#[test]
fn the_words_of_a_history_are_comments() {
    let pgn = "offer e2e4 decline e7e5 offer 2. Nf3 resign 1 0-1";
    let expected = "{offer} 1. e4 {decline} 1... e5 {offer} 2. Nf3 {resign 1} 0-1";
    assert_eq!(moves(pgn, ChessNotation::San), expected);
}
