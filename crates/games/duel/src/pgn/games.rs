//! Where one game of a text ends and the next begins.

use super::tokens::{Token, is_in_name, read_result, split_move, split_tag, token, value_of_tag};
use super::{Record, in_game};
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::notation::half_width;

/// The most brackets that are never closed in the prose between games. Each costs a search of the whole text.
const MAX_STRAYS: usize = 100;
/// The tokens that are looked at to tell moves from prose.
const LOOKAHEAD: usize = 8;
/// The tags that start a game even when they lack their quotes.
const OPENING_TAGS: [&str; 3] = ["Event", "Site", "FEN"];

/// The games of a text. `is_move` tells moves from the prose round a game.
pub(crate) fn read_games(text: &str, is_move: impl Fn(&str) -> bool) -> Result<Vec<Record<'_>>> {
    let mut games = Vec::new();
    let mut game = Record::default();
    let mut strays = 0;
    let mut follows_result = false;
    let mut unread = without_heading(text, &is_move);
    // The prose after a game may hold a "1.", which starts a game with nothing in it.
    let is_game = |game: &Record| game.plies > 0 || !game.tags.is_empty();
    while !unread.trim_start().is_empty() {
        let (gap, rest) = unread.split_at(unread.len() - unread.trim_start().len());
        let is_over = game.result.is_some();
        let (next, after) = match token(rest) {
            Ok((Token::Aside(text), after)) if game.takes_as_tag(text) => (Token::Tag(text), after),
            Ok(found) => found,
            Err(_) if is_over && strays < MAX_STRAYS => {
                strays += 1;
                unread = rest.strip_prefix(|_| true).unwrap_or_default();
                continue;
            }
            Err(error) => return Err(in_game(games.len())(error)),
        };
        refuse_other_format(rest).map_err(in_game(games.len()))?;
        if game.ends_before(gap, &next, rest, &is_move) {
            games.extend(Some(std::mem::take(&mut game)).filter(is_game));
        } else if follows_result && matches!(next, Token::Word(_)) && starts_with_moves(rest, &is_move) {
            return Err(in_game(games.len())(moves_after(game.result())));
        }
        let (had_result, is_word) = (game.result.is_some(), matches!(next, Token::Word(_)));
        game.take(next).map_err(in_game(games.len()))?;
        follows_result = game.result.is_some() && (!had_result || follows_result && !is_word);
        unread = after;
    }
    games.extend(Some(game).filter(is_game));
    Ok(games)
}

impl Record<'_> {
    fn takes_as_tag(&self, aside: &str) -> bool {
        let (name, value) = split_tag(aside);
        let is_in_header = self.plies == 0 && self.result.is_none();
        let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
        OPENING_TAGS.contains(&name) || is_in_header && is_name && !value.is_empty()
    }

    /// Whether the text that is left starts another game. `gap` is the space before it, and `next` its first token.
    fn ends_before(&self, gap: &str, next: &Token, rest: &str, is_move: impl Fn(&str) -> bool) -> bool {
        let is_over = self.result.is_some();
        let line_breaks = gap.matches('\n').count();
        match *next {
            Token::Tag(tag) => {
                let has_event = || self.tags.iter().any(|(name, _)| *name == "Event");
                self.plies > 0 || is_over || split_tag(tag).0 == "Event" && has_event()
            }
            Token::Word(word) if word.starts_with(|letter| half_width(letter).is_ascii_digit()) => {
                let is_set_apart = self.plies > 1 && line_breaks > 1;
                (is_over || is_set_apart) && starts_with_number_one(rest, is_move)
            }
            Token::Word(word) => {
                is_over && line_breaks > 0 && is_move(split_move(word).0) && starts_with_moves(rest, is_move)
            }
            _ => false,
        }
    }
}

fn starts_with_number_one(text: &str, is_move: impl Fn(&str) -> bool) -> bool {
    let mut letters = text.chars().map(half_width);
    letters.next() == Some('1')
        && match letters.next() {
            Some('.' | '、') => true,
            Some(space) if space.is_whitespace() => {
                text.split_whitespace().nth(1).is_some_and(|word| is_move(split_move(word).0))
            }
            _ => false,
        }
}

/// Whether a move comes first, and then another, a result or nothing. A remark on a move goes on in prose.
fn starts_with_moves(mut text: &str, is_move: impl Fn(&str) -> bool) -> bool {
    let tokens = std::iter::from_fn(|| {
        let (next, after) = token(Some(text.trim_start()).filter(|rest| !rest.is_empty())?).ok()?;
        text = after;
        Some(next).filter(|next| !matches!(next, Token::Tag(_)))
    });
    let mut words = tokens.take(LOOKAHEAD).filter_map(|next| match next {
        Token::Word(word) => Some(split_move(word).0).filter(|mv| !mv.is_empty()),
        _ => None,
    });
    words.next().is_some_and(&is_move) && words.next().is_none_or(|word| is_move(word) || read_result(word).is_some())
}

fn moves_after(result: &str) -> Error {
    let advice = "put the result after the last move, a remark in braces, and another game on a new line";
    Error::new(ErrorKind::Parse, format!("moves follow its result, {result}; {advice}"))
}

/// The text from its first tag on, if only prose comes before that.
fn without_heading(text: &str, is_move: impl Fn(&str) -> bool) -> &str {
    let lines = text.split_inclusive('\n').take_while(|line| value_of_tag(line.trim_start()).is_none());
    let (heading, games) = text.split_at(lines.map(str::len).sum());
    let is_of_game = |word: &str| is_move(split_move(word).0) || word.starts_with("1.") || read_result(word).is_some();
    let is_prose = !heading.contains(['{', '[', ';', '%']) && !heading.split_whitespace().any(is_of_game);
    if is_prose && !games.is_empty() { games } else { text }
}

fn refuse_other_format(text: &str) -> Result<()> {
    if text.strip_prefix('[').is_some_and(|name| name.trim_start().starts_with("DhtmlXQ")) {
        let advice = "put each game between [DhtmlXQ] and [/DhtmlXQ], and that code in a file of its own";
        return Err(Error::new(ErrorKind::Parse, format!("it has DhtmlXQ code among other text; {advice}")));
    }
    if text.starts_with("START{") {
        return Err(mixed("START{"));
    }
    Ok(())
}

/// Refuses a game in the text round the games of another format, where it would be lost.
pub(crate) fn refuse_other_games(text: &str) -> Result<()> {
    text.lines().map(str::trim).try_for_each(|line| match value_of_tag(line) {
        Some(_) => Err(mixed(line)),
        None => refuse_other_format(line),
    })
}

fn mixed(sign: &str) -> Error {
    let advice = "put the games of each format in a file of their own";
    Error::new(ErrorKind::Parse, format!("{} belongs to a record of another format; {advice}", quoted(sign)))
}
