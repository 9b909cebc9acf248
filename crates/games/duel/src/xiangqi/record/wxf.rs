//! Files in the WXF format: a header with a key and a value on each line, and the moves between `START{` and `}END`.

use crate::pgn::{self, Item, Record};
use gridrules_core::error::{Error, ErrorKind, Result};

const OPENING: &str = "START{";
const CLOSING: &str = "}END";
/// Keys, and the tags that they become. Any other line of the header becomes a comment.
const TAGS: [(&str, &str); 11] = [
    ("FORMAT", "Format"),
    ("GAME", "Title"),
    ("EVENT", "Event"),
    ("SITE", "Site"),
    ("DATE", "Date"),
    ("ROUND", "Round"),
    ("RED", "Red"),
    ("BLACK", "Black"),
    ("RESULT", "Result"),
    ("AUTHOR", "Annotator"),
    ("FEN", "FEN"),
];

/// Whether a text is in this format, and not PGN that only mentions it.
pub(super) fn is_wxf(text: &str) -> bool {
    text.split_once(OPENING).is_some_and(|(before, _)| !before.contains("\"]") && !before.starts_with('['))
}

pub(super) fn read_games(text: &str) -> Result<Vec<Record<'_>>> {
    let mut games = Vec::new();
    let mut rest = text;
    while let Some((header, after)) = rest.split_once(OPENING) {
        let unclosed =
            || Error::new(ErrorKind::Parse, format!("{OPENING} is never closed; end its moves with {CLOSING}"));
        let closed = after.split_once(CLOSING).filter(|(moves, _)| !moves.contains(OPENING));
        let (moves, after) = closed.ok_or_else(unclosed).map_err(pgn::in_game(games.len()))?;
        games.push(read_game(header, moves).map_err(pgn::in_game(games.len()))?);
        rest = after;
    }
    if rest.contains(CLOSING) {
        let unopened = Error::new(ErrorKind::Parse, format!("its moves do not start with {OPENING}"));
        return Err(pgn::in_game(games.len())(unopened));
    }
    pgn::refuse_other_games(rest)?;
    Ok(games)
}

fn read_game<'a>(header: &'a str, moves: &'a str) -> Result<Record<'a>> {
    if header.contains("SETUP{") {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "SETUP{ is not read; give the start on a line that begins with FEN",
        ));
    }
    if header.contains(CLOSING) {
        return Err(Error::new(ErrorKind::Parse, format!("its moves do not start with {OPENING}")));
    }
    pgn::refuse_other_games(header)?;
    let mut game = Record::of_moves(moves)?;
    let mut comments = Vec::new();
    for line in header.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("```")) {
        let (key, value) =
            line.split_once(|letter: char| letter.is_whitespace() || letter == ':').unwrap_or((line, ""));
        match TAGS.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)) {
            Some((_, name)) => game.set_tag(name, value.trim_end_matches([';', ' ', '\t']).replace('"', "'").trim()),
            None => comments.push(Item::Comment(line)),
        }
    }
    game.items.splice(0..0, comments);
    Ok(game)
}
