//! Game records as people have them, rewritten as PGN that ElephantEye reads.

mod algebraic;
mod dhtmlxq;
#[cfg(test)]
mod tests;
mod wxf;

use super::position::{Move, Position};
use super::{Notation, SIDES, SQUARES, START};
use crate::duel::DuelNotation;
use crate::pgn::{self, Item, Record};
use crate::position::Duel;
use algebraic::Algebraic;
use gridrules_core::error::{Error, ErrorKind, Result, quoted};

/// Rewrites the Xiangqi games of a PGN, WXF or DhtmlXQ text as PGN. The moves may be in any of the three notations, or
/// in the algebraic one of WinBoard and PyChess.
///
/// Tags and comments are kept. A variation becomes a comment as it is, and prose between games is left out.
///
/// # Errors
/// A move is illegal or cannot be read; the message gives its game, its ply and the reason. Or there is no move at all.
pub fn convert_record(pgn: &str, notation: Notation) -> Result<String> {
    let mut text = pgn::prepare(pgn)?;
    if dhtmlxq::is_dhtmlxq(&text) {
        text = dhtmlxq::to_pgn(&text)?;
    }
    let start = Position::from_fen(START)?;
    let is_move = |word: &str| {
        Algebraic::read(word).is_some()
            || start.read_any(word).err().is_none_or(|error| error.reason() != Some("unreadable"))
    };
    let games = if wxf::is_wxf(&text) { wxf::read_games(&text)? } else { pgn::read_games(&text, is_move)? };
    pgn::write_games(games, "h2e2, C2=5 or 炮二平五", |game| write_game(game, notation))
}

/// The moves of a game up to the first that is refused.
struct Reading {
    moves: Vec<Move>,
    refusal: Option<Error>,
}

impl Reading {
    fn new(game: &Record, start: &Position, read: impl Fn(&Position, &str) -> Result<Move>) -> Self {
        let mut position = start.clone();
        let mut moves = Vec::new();
        for text in game.moves() {
            match read(&position, text).and_then(|mv| Ok(position.check(mv).map(|()| mv)?)) {
                Ok(mv) => {
                    position.play(mv);
                    moves.push(mv);
                }
                Err(error) => {
                    let place = pgn::place_of_move(position.counters[1], SIDES[position.side], text, moves.len() + 1);
                    return Self { moves, refusal: Some(error.at(place)) };
                }
            }
        }
        Self { moves, refusal: None }
    }

    fn finish(self) -> Result<Vec<Move>> {
        self.refusal.map_or(Ok(self.moves), Err)
    }
}

/// WinBoard counts ranks from 0 and PyChess from 1, and neither says so. The count that fits more moves is taken.
fn read_moves(game: &Record, start: &Position) -> Result<Vec<Move>> {
    let variant = game.tag("Variant");
    let has_algebraic = game.moves().any(|text| Algebraic::read(text).is_some_and(|mv| !mv.is_two_squares()));
    // `1. e4 e5` is legal in Xiangqi too, so something must tell the game from chess.
    let is_xiangqi = ["Variant", "Game", "FEN"].iter().any(|name| game.tag(name).is_some())
        || game.moves().any(|text| text.starts_with(['A', 'C', 'E', 'H', 'P']));
    if has_algebraic && !is_xiangqi {
        let advice = "for chess give --game chess, and for Xiangqi add the tag [Variant \"xiangqi\"]";
        let reading = Reading::new(game, start, Position::read_any).finish();
        return reading.map_err(|error| Error::new(error.kind(), format!("{error}; {advice}")));
    }
    let is_iccs = game.tag("Format").is_some_and(|format| format.eq_ignore_ascii_case("ICCS"));
    if !has_algebraic && (is_iccs || variant.is_none()) {
        return Reading::new(game, start, Position::read_any).finish();
    }
    let [from_0, from_1] = [0, 1].map(|first_rank| {
        Reading::new(game, start, |position, text| match Algebraic::read(text) {
            Some(mv) => mv.find(position, first_rank),
            None => position.read_any(text),
        })
    });
    if from_0.moves.len() != from_1.moves.len() {
        return if from_0.moves.len() > from_1.moves.len() { from_0 } else { from_1 }.finish();
    }
    match variant {
        Some("Xiangqi") if has_algebraic => from_1.finish(),
        None if from_0.refusal.is_none() && from_0.moves != from_1.moves => Err(Error::new(
            ErrorKind::Parse,
            "its moves are legal whether ranks count from 0 or from 1; add the tag [Variant \"xiangqi\"] for 0, as \
             WinBoard does, or [Variant \"Xiangqi\"] for 1, as PyChess does",
        )),
        _ => from_0.finish(),
    }
}

fn write_game(mut game: Record, notation: Notation) -> Result<String> {
    let is_other_game =
        |name: &&str| ["standard", "chess960", "janggi", "minixiangqi"].contains(&&*name.to_lowercase());
    if let Some(variant) = game.tag("Variant").filter(is_other_game) {
        let message = format!("its Variant is {}, which is not Xiangqi; for chess give --game chess", quoted(variant));
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let start = Position::from_fen(game.tag("FEN").unwrap_or(START)).map_err(|error| error.at("FEN"))?;
    let moves = read_moves(&game, &start)?;

    if game.tag("FEN").is_some() {
        game.set_tag("FEN", &start.to_fen());
    }
    // ElephantEye takes the result from the tag alone.
    game.settle_result_tag();
    let format = match notation {
        Notation::Iccs => "ICCS",
        Notation::Chinese => "Chinese",
        Notation::Wxf => "WXF",
    };
    game.set_tag("Format", format);
    let lines = write_lines(&game.items, start, &moves, notation);
    // Without a result at the end, ElephantEye plays the last line twice.
    Ok(format!("{}\n{lines}{}\n", game.write_tags(), game.result()))
}

/// A line for each move number. A comment ends its line, since ElephantEye loses a move that crosses byte 255.
fn write_lines(items: &[Item], mut position: Position, moves: &[Move], notation: Notation) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut moves = moves.iter();
    let mut follows_move = false;
    for item in items {
        let (text, starts_line) = match *item {
            Item::Glyph(_) => continue,
            Item::Comment(text) | Item::Variation(text) => (write_comment(text), false),
            Item::Move(_) => {
                let Some(&mv) = moves.next() else { break };
                let written = match notation {
                    Notation::Iccs => mv.map(|square| SQUARES.name(square.into())).join("-").to_uppercase(),
                    _ => position.write_as(mv, notation),
                };
                let number = position.counters[1];
                let side = position.side;
                position.play(mv);
                match side {
                    0 => (format!("{number}. {written}"), true),
                    _ if follows_move => (written, false),
                    _ => (format!("{number}... {written}"), true),
                }
            }
        };
        match lines.last_mut() {
            Some(line) if !starts_line => *line += &format!(" {text}"),
            _ => lines.push(text),
        }
        follows_move = matches!(item, Item::Move(_));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// ElephantEye counts round brackets inside a comment, so those that do not pair up are made wide.
fn write_comment(text: &str) -> String {
    let depth = text.chars().try_fold(0_usize, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    let comment = pgn::write_comment(text);
    if depth == Some(0) { comment } else { comment.replace('(', "（").replace(')', "）") }
}
