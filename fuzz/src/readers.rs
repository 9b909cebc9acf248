//! The readers of files. What one accepts must also work.

use gridrules::{
    Board, Bot, ChessNotation, ErrorKind, Expect, Game, Level, LinkOptions, MatchOptions, Notation, Save, Verdict,
    convert_chess_record, convert_record, files, find_pairs, settle, verify,
};
use serde_json::json;

/// A larger board would slow the fuzzer a hundredfold.
const MOST_CELLS: u64 = 900;

pub fn is_small(level: &serde_json::Value) -> bool {
    let side = |key: &str| level[key].as_f64().unwrap_or(15.0);
    side("rows") * side("cols") <= MOST_CELLS as f64
}

pub fn grid(input: &[u8]) {
    let Ok(text) = files::decode(input) else { return };
    for labels in [None, Some(files::Labels { row: true, column: true })] {
        drop(files::Sheet::read(&text, labels).and_then(|sheet| sheet.level_board()));
    }
    for board in [files::read_grid(&text, None), files::read_grid(&text, Some(-1)), text.parse()].into_iter().flatten()
    {
        let written = serde_json::to_string(&board).unwrap();
        let again: Board = files::read_grid(&written, None).or_else(|_| files::read_grid(&written, Some(-1))).unwrap();
        assert_eq!((again.rows(), again.cols()), (board.rows(), board.cols()));
        drop((settle(&board, MatchOptions::default()), find_pairs(&board, LinkOptions::default())));
    }
}

fn play_on(mut game: Game) -> Game {
    for turn in 0..4 {
        let moves = game.moves();
        assert_eq!(moves.is_empty(), game.outcome().is_some());
        let played = match turn {
            _ if moves.is_empty() => break,
            2 => game.hint(Bot::Greedy).and_then(|hint| game.play(hint.mv)),
            _ => game.play(&moves[turn * 7 % moves.len()]),
        };
        // A level's own rule may not end.
        assert!(played.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Limit), "{played:?}");
        game.tick(1500);
    }
    game
}

pub fn assert_reopens(game: &Game) {
    let save = Save::from_json(&game.save().to_json()).expect("a save can be read");
    assert_eq!(Game::load(&save).expect("a save loads").view(), game.view());
}

pub fn level(input: &[u8]) {
    let written = files::decode(input).and_then(|text| files::read_json(&text)).ok().filter(is_small);
    let Some(Ok(level)) = written.as_ref().map(Level::from_value) else { return };
    let whole = level.to_value();
    assert_eq!(Level::from_value(&whole).expect("a level reads back").to_value(), whole);
    level.warnings();
    if let Ok(game) = Game::new(&level, 1) {
        assert_reopens(&play_on(game));
    }
}

/// A trigger, a condition, and an action on each further line, as the rule of an element.
pub fn rule(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines();
    let rule = json!({"when": lines.next(), "if": lines.next(), "do": lines.collect::<Vec<_>>()});
    let written = json!({
        "game": "match3", "kinds": 4, "window": 4, "goals": [{"clear": "crate"}], "counters": {"n": 1},
        "groups": {"path": [[1, 0], [1, 1], [1, 2]]}, "shapes": {"hook": ["o x", ". x"]},
        "elements": {"own": {"hp": 2, "counters": {"load": 1}, "tags": ["all"], "rules": [rule]}},
        "board": ["? ? row ? ?", "? own ? blast ?", "? ? ? ? ?", "? ? ? own ?", "crate ? ? ? ?"],
    });
    if let Ok(game) = Level::from_value(&written).and_then(|level| Game::new(&level, 1)) {
        assert_reopens(&play_on(game));
    }
}

pub fn save(input: &[u8]) {
    let Some(Ok(save)) = str::from_utf8(input).ok().map(Save::from_json) else { return };
    let is_consistent = verify(&save, &Expect::default()).is_ok_and(|found| found.verdict == Verdict::Consistent);
    match Game::load(&save) {
        Ok(game) => assert_reopens(&play_on(game)),
        Err(error) => assert!(!is_consistent, "a consistent save does not load: {error}"),
    }
}

/// A game, a FEN, and a move on each further line.
pub fn position(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines();
    let level = match (lines.next(), lines.next()) {
        (game, Some("")) => json!({"game": game}),
        (game, fen) => json!({"game": game, "fen": fen}),
    };
    let Ok(mut game) = Level::from_value(&level).and_then(|level| Game::new(&level, 0)) else { return };
    drop(game.perft(2));
    for mv in lines {
        let before = game.view();
        drop(game.cells_of(&mv.into()));
        assert!(game.play(mv).is_ok() || game.view() == before);
    }
    if let (Some(fen), None) = (game.view().fen, game.outcome()) {
        Level::from_value(&json!({"game": level["game"], "fen": fen})).expect("a FEN reads back");
    }
    assert_reopens(&play_on(game));
}

pub fn record(input: &[u8]) {
    let Ok(text) = files::decode(input) else { return };
    let Ok(plain) = convert_record(&text, Notation::Iccs) else { return };
    for notation in [Notation::Iccs, Notation::Chinese, Notation::Wxf] {
        let written = convert_record(&text, notation).expect("what can be read can be written");
        assert_eq!(convert_record(&written, Notation::Iccs).expect("a record reads back"), plain);
    }
}

pub fn chess_record(input: &[u8]) {
    let Ok(text) = files::decode(input) else { return };
    let Ok(plain) = convert_chess_record(&text, ChessNotation::Uci) else { return };
    for notation in [ChessNotation::San, ChessNotation::Uci] {
        let written = convert_chess_record(&text, notation).expect("what can be read can be written");
        assert_eq!(convert_chess_record(&written, ChessNotation::Uci).expect("a record reads back"), plain);
    }
}
