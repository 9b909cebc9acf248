//! Records in the DhtmlXQ code that Chinese forums use, rewritten as PGN.
//!
//! A square is two digits: its file from Red's left, and its row from Black's side.

use super::START;
use crate::pgn::{read_result, refuse_other_games, value_of_tag};
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use std::collections::BTreeMap;

const OPENING: &str = "[DhtmlXQ]";
const CLOSING: &str = "[/DhtmlXQ]";
/// The order in which `binit` gives the squares of the pieces. One that is off the board has 99.
const PIECES: &str = "RNBAKABNRCCPPPPPrnbakabnrccppppp";
/// Fields, and the tags that they become.
const TAGS: [(&str, &str); 10] = [
    ("event", "Event"),
    ("title", "Title"),
    ("round", "Round"),
    ("date", "Date"),
    ("place", "Site"),
    ("redteam", "RedTeam"),
    ("red", "Red"),
    ("blackteam", "BlackTeam"),
    ("black", "Black"),
    ("open", "Opening"),
];

/// A file and a row.
type Square = [usize; 2];

/// Whether a text is in this code, and not PGN that only mentions it.
pub(super) fn is_dhtmlxq(text: &str) -> bool {
    let is_pgn = |before: &str| before.contains("\"]") || before.contains('{') || value_of_tag(before).is_some();
    text.split_once(OPENING).is_some_and(|(before, _)| !is_pgn(before))
}

/// The main line of each game, with its comments and its result as it is written.
pub(super) fn to_pgn(text: &str) -> Result<String> {
    let games = (1..).zip(text.split(OPENING).skip(1));
    games.map(|(number, code)| game(code).map_err(|error| error.at(format!("game {number}")))).collect()
}

fn game(code: &str) -> Result<String> {
    refuse_other_games(code.split_once(CLOSING).map_or("", |(_, after)| after))?;
    let fields: BTreeMap<&str, &str> = code
        .split("[DhtmlXQ_")
        .skip(1)
        .filter_map(|rest| rest.split_once(']'))
        .map(|(name, rest)| (name, rest.split("[/DhtmlXQ").next().unwrap_or_default().trim()))
        .collect();
    let field = |name: &str| fields.get(name).copied().filter(|value| !value.is_empty());
    let comment = |ply: usize| {
        let text = field(&format!("comment{ply}"))?;
        Some(format!(" {{{}}}", text.replace("||", "\n").replace(['{', '}'], " ")))
    };

    let moves = field("movelist").ok_or_else(|| unreadable("it has no moves in a [DhtmlXQ_movelist]".into()))?;
    let squares = read_squares(moves).filter(|squares| squares.len() % 2 == 0 && !squares.contains(&None));
    let squares: Vec<Square> = squares.ok_or_else(|| malformed("movelist", moves))?.into_iter().flatten().collect();

    // Every game gets a tag, so that it is told from the one before.
    let mut pgn = String::from("[Game \"Chinese Chess\"]\n");
    for (name, tag) in TAGS {
        pgn.extend(field(name).map(|value| format!("[{tag} \"{}\"]\n", value.replace(['"', '\n'], " "))));
    }
    if let Some(start) = field("binit") {
        let fen = fen(start, squares[0]).ok_or_else(|| malformed("binit", start))?;
        if !START.starts_with(&fen) {
            pgn += &format!("[FEN \"{fen}\"]\n");
        }
    }
    pgn.extend(comment(0));
    for (ply, mv) in (1..).zip(squares.chunks(2)) {
        pgn += &format!(" {}{}", iccs(mv[0]), iccs(mv[1]));
        pgn.extend(comment(ply));
    }
    Ok(format!("{pgn} {}\n", field("result").and_then(read_result).unwrap_or("*")))
}

/// The inner `None` is a square off the board.
fn read_squares(digits: &str) -> Option<Vec<Option<Square>>> {
    let square = |pair: &[u8]| match *pair {
        [b'9', b'9'] => Some(None),
        [file @ b'0'..=b'8', row @ b'0'..=b'9'] => Some(Some([file, row].map(|digit| usize::from(digit - b'0')))),
        _ => None,
    };
    digits.as_bytes().chunks(2).map(square).collect()
}

fn iccs([file, row]: Square) -> String {
    format!("{}{}", char::from(b'a' + file as u8), 9 - row)
}

/// The code does not say whose turn it is, so it is that of the piece which moves first.
fn fen(start: &str, [first_file, first_row]: Square) -> Option<String> {
    let squares = read_squares(start).filter(|squares| squares.len() == PIECES.len())?;
    let mut board = [[' '; 9]; 10];
    for (letter, square) in PIECES.chars().zip(squares) {
        let Some([file, row]) = square else { continue };
        if std::mem::replace(&mut board[row][file], letter) != ' ' {
            return None;
        }
    }
    let run = |run: &[char]| if run[0] == ' ' { run.len().to_string() } else { run[0].to_string() };
    let rank = |row: &[char; 9]| row.chunk_by(|&a, &b| a == ' ' && b == ' ').map(run).collect::<String>();
    let side = if board[first_row][first_file].is_ascii_lowercase() { 'b' } else { 'w' };
    Some(format!("{} {side}", board.iter().map(rank).collect::<Vec<_>>().join("/")))
}

fn malformed(name: &str, value: &str) -> Error {
    unreadable(format!("DhtmlXQ_{name} is {}, which is not the right number of squares of two digits", quoted(value)))
}

fn unreadable(message: String) -> Error {
    Error::new(ErrorKind::Parse, message)
}
