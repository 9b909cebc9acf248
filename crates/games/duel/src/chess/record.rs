//! Chess games in PGN.

#[cfg(test)]
mod tests;

use super::{Position, START};
use crate::duel::DuelNotation;
use crate::pgn::{self, Item, Record};
use crate::position::Duel;
use cozy_chess::Move;
use cozy_chess::util::display_san_move;
use gridrules_core::error::{Error, ErrorKind, Result, quoted};

/// A way of writing chess moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChessNotation {
    /// `Nf3`, `O-O`, `e8=Q+`
    San,
    /// `g1f3`, `e1g1`, `e7e8q`
    Uci,
}

const SIDES: [&str; 2] = ["White", "Black"];
/// The tags that the standard asks for before `Result`, and what each says when nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// What the tag `Variant` may say of ordinary chess.
const ORDINARY: [&str; 5] = ["standard", "chess", "normal", "classical", "from position"];
/// The most variations inside one another. Each is a call, and another reading of its text.
const MAX_DEPTH: usize = 32;
/// The most letters on a line, as the standard has it.
const LINE_WIDTH: usize = 79;

/// Rewrites the chess games of a PGN text. The moves may be in SAN or UCI.
///
/// Tags, comments, marks and variations are kept. A variation that cannot be played becomes a comment as it is, and
/// prose between games is left out.
///
/// # Errors
/// A move of a main line is illegal or cannot be read; the message gives its game, its ply and the reason. Or there is
/// no move at all.
pub fn convert_chess_record(pgn: &str, notation: ChessNotation) -> Result<String> {
    let text = pgn::prepare(pgn)?;
    let start = Position::parse(START)?;
    let is_move = |word: &str| start.read_any(word).err().is_none_or(|error| error.reason() != Some("unreadable"));
    let games = pgn::read_games(&text, is_move)?;
    pgn::write_games(games, "Nf3 or g1f3", |game| write_game(game, notation))
}

fn write_game(mut game: Record, notation: ChessNotation) -> Result<String> {
    if let Some(variant) = game.tag("Variant").filter(|name| !ORDINARY.contains(&&*name.to_lowercase())) {
        let message = format!("its Variant is {}, and only ordinary chess is read", quoted(variant));
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let start = Position::parse(game.tag("FEN").unwrap_or(START)).map_err(|error| error.at("FEN"))?;
    let mut words = write_line(&game.items, start.clone(), notation, 0)?;
    words.push(game.result().into());

    if game.tag("FEN").is_some() {
        game.set_tag("FEN", &start.write());
        game.set_tag("SetUp", "1");
    }
    game.settle_result_tag();
    let mut head = Record::default();
    for (name, unknown) in ROSTER.into_iter().chain([("Result", game.result())]) {
        head.set_tag(name, game.tag(name).unwrap_or(unknown));
        game.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }
    Ok(format!("{}{}\n{}\n", head.write_tags(), game.write_tags(), wrap(&words)))
}

/// The words of a main line, or of a variation at some depth. A move and its number are one word.
fn write_line(items: &[Item], mut position: Position, notation: ChessNotation, depth: usize) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut before_move = None;
    let mut plies = 0;
    let mut needs_number = true;
    for &item in items {
        let word = match item {
            Item::Move(text) => {
                plies += 1;
                let number = position.board.fullmove_number();
                let side = position.side();
                let mv = position
                    .read_legal(text)
                    .map_err(|error| error.at(pgn::place_of_move(number, SIDES[side], text, plies)))?;
                let written = position.write_as(mv, notation);
                before_move = Some(position.clone());
                position.play(mv);
                match side {
                    0 => format!("{number}. {written}"),
                    _ if needs_number => format!("{number}... {written}"),
                    _ => written,
                }
            }
            Item::Glyph(number) => format!("${number}"),
            Item::Comment(text) => pgn::write_comment(text),
            Item::Variation(text) => {
                match before_move.clone().and_then(|start| write_variation(text, start, notation, depth + 1)) {
                    Some(mut variation) => {
                        let last = variation.pop().unwrap_or_default();
                        words.append(&mut variation);
                        last
                    }
                    None => pgn::write_comment(text),
                }
            }
        };
        words.push(word);
        needs_number = !matches!(item, Item::Move(_));
    }
    Ok(words)
}

/// Its words with their brackets, or `None` if it cannot be played.
fn write_variation(text: &str, start: Position, notation: ChessNotation, depth: usize) -> Option<Vec<String>> {
    if depth > MAX_DEPTH {
        return None;
    }
    let variation = Record::of_moves(text).ok()?;
    variation.moves().next()?;
    let mut words = write_line(&variation.items, start, notation, depth).ok()?;
    words.first_mut()?.insert(0, '(');
    words.last_mut()?.push(')');
    Some(words)
}

/// A comment is never broken, so a long one makes a long line.
fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}

impl Position {
    fn read_legal(&self, text: &str) -> Result<Move> {
        if matches!(text, "--" | "Z0" | "0000") {
            return Err(Error::illegal("no_pass", "a side may not pass in chess; end the game before this null move"));
        }
        let mv = self.read_any(&pgn::plain(text))?;
        let mv = self.castling_onto_rook(mv).unwrap_or(mv);
        self.check(mv)?;
        Ok(mv)
    }

    /// The move must be legal.
    fn write_as(&self, mv: Move, notation: ChessNotation) -> String {
        match notation {
            ChessNotation::San => display_san_move(&self.board, self.inner(mv)).to_string(),
            ChessNotation::Uci => self.write_move(mv),
        }
    }
}
