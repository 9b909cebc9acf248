//! PGN as people have it, for chess and Xiangqi. It splits a text into games, and leaves their moves as text.

mod tokens;

pub(crate) use tokens::{plain, read_result};

use gridrules_core::error::{Error, ErrorKind, Result, quoted, within};
use gridrules_core::notation::half_width;
use gridrules_spec::json;
use tokens::{QUOTES, Token, read_glyph, split_move, split_tag, token};

/// The most brackets that are never closed in the prose between games. Each costs a search of the whole text.
const MAX_STRAYS: usize = 100;
/// The most tags of a game.
const MAX_TAGS: usize = 200;

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Move(&'a str),
    /// The number of a mark such as `!?`.
    Glyph(u8),
    Comment(&'a str),
    /// The text of moves that could have been played in place of the last one.
    Variation(&'a str),
}

/// One game.
#[derive(Default)]
pub(crate) struct Record<'a> {
    /// Names and values.
    pub tags: Vec<(&'a str, String)>,
    pub items: Vec<Item<'a>>,
    plies: usize,
    result: Option<&'static str>,
}

impl<'a> Record<'a> {
    /// A text that holds the moves of one game or variation, and no tag.
    pub fn of_moves(text: &'a str) -> Result<Self> {
        let mut record = Self::default();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (next, after) = token(rest)?;
            record.take(if let Token::Tag(text) = next { Token::Comment(text) } else { next })?;
            rest = after.trim_start();
        }
        Ok(record)
    }

    /// The value of a tag, unless it is empty.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Gives a tag a value, in its place if the game has it already.
    pub fn set_tag(&mut self, name: &'a str, value: &str) {
        let place = self.tags.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        self.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
        self.tags.insert(place.unwrap_or(self.tags.len()), (name, value.into()));
    }

    pub fn moves(&self) -> impl Iterator<Item = &'a str> {
        self.items.iter().filter_map(|item| if let Item::Move(text) = item { Some(*text) } else { None })
    }

    /// The result after the moves, or else that of the tag.
    pub fn result(&self) -> &'static str {
        self.result.or_else(|| read_result(self.tag("Result")?)).unwrap_or("*")
    }

    /// The tags, one a line.
    pub fn write_tags(&self) -> String {
        let line = |(name, value): &(&str, String)| format!("[{name} \"{}\"]\n", value.replace("\"]", "\" ]"));
        self.tags.iter().map(line).collect()
    }

    fn take(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::Tag(tag) if split_tag(tag).0.starts_with("DhtmlXQ") => {
                let advice = "put each game between [DhtmlXQ] and [/DhtmlXQ], and that code in a file of its own";
                return Err(Error::new(ErrorKind::Parse, format!("{} is no PGN tag; {advice}", quoted(tag))));
            }
            Token::Tag(tag) => {
                within("the number of tags", self.tags.len() + 1, 0..=MAX_TAGS)?;
                let (name, value) = split_tag(tag);
                self.tags.push((name, value.into()));
            }
            Token::Variation(text) if self.result.is_none() => self.items.push(Item::Variation(text)),
            Token::Comment(text) | Token::Variation(text) => self.items.push(Item::Comment(text)),
            Token::Word(_) if self.result.is_some() => {}
            Token::Word(word) => self.take_word(word),
        }
        Ok(())
    }

    fn take_word(&mut self, word: &'a str) {
        let (mv, marks) = split_move(word);
        if let Some(result) = read_result(word).or_else(|| read_result(mv)) {
            self.result = Some(result);
        } else if let Some(glyph) = read_glyph(word) {
            self.items.push(Item::Glyph(glyph));
        } else if !mv.is_empty() {
            self.plies += 1;
            self.items.push(Item::Move(mv));
            self.items.extend(read_glyph(marks).map(Item::Glyph));
        }
    }

    /// Whether the text that is left starts another game. `gap` is the space before it, and `next` its first token.
    fn ends_before(&self, gap: &str, next: &Token, rest: &str, is_move: impl Fn(&str) -> bool) -> bool {
        let is_over = self.result.is_some();
        if let Token::Tag(tag) = next {
            let has_event = || self.tags.iter().any(|(name, _)| *name == "Event");
            return self.plies > 0 || is_over || split_tag(tag).0 == "Event" && has_event();
        }
        let is_set_apart = self.plies > 1 && gap.matches('\n').count() > 1;
        let mut letters = rest.chars().map(half_width);
        (is_over || is_set_apart)
            && letters.next() == Some('1')
            && match letters.next() {
                Some('.' | '、') => true,
                Some(space) if space.is_whitespace() => {
                    rest.split_whitespace().nth(1).is_some_and(|word| is_move(split_move(word).0))
                }
                _ => false,
            }
    }
}

/// A record's text, ready to be read.
pub(crate) fn prepare(text: &str) -> Result<String> {
    json::check_length(text.len())?;
    // Files that were joined have a byte order mark before each part, and DOS ended a file with Ctrl-Z.
    let text = text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "");
    if text.trim().is_empty() {
        return Err(Error::new(ErrorKind::Parse, "the record is empty"));
    }
    Ok(text)
}

/// The games of a text. `is_move` tells the start of a game with no tags from the prose after another.
pub(crate) fn read_games(text: &str, is_move: impl Fn(&str) -> bool) -> Result<Vec<Record<'_>>> {
    let mut games = Vec::new();
    let mut game = Record::default();
    let mut strays = 0;
    let mut unread = text;
    // The prose after a game may hold a "1.", which starts a game with nothing in it.
    let is_game = |game: &Record| game.plies > 0 || !game.tags.is_empty();
    while !unread.trim_start().is_empty() {
        let (gap, rest) = unread.split_at(unread.len() - unread.trim_start().len());
        let is_over = game.result.is_some();
        match token(rest) {
            Ok((Token::Tag(tag), after)) if is_over && !tag.contains(QUOTES) => unread = after,
            Ok((next, after)) => {
                if game.ends_before(gap, &next, rest, &is_move) {
                    games.extend(Some(std::mem::take(&mut game)).filter(is_game));
                }
                game.take(next).map_err(in_game(games.len()))?;
                unread = after;
            }
            Err(_) if is_over && strays < MAX_STRAYS => {
                strays += 1;
                unread = rest.strip_prefix(|_| true).unwrap_or_default();
            }
            Err(error) => return Err(in_game(games.len())(error)),
        }
    }
    games.extend(Some(game).filter(is_game));
    Ok(games)
}

/// Writes every game, unless none has a move. `examples` shows how moves are written.
pub(crate) fn write_games(
    games: Vec<Record>,
    examples: &str,
    write: impl Fn(Record) -> Result<String>,
) -> Result<String> {
    if games.iter().all(|game| game.plies == 0) {
        let advice = format!("write moves as {examples}, outside brackets and before the result");
        return Err(Error::new(ErrorKind::Parse, format!("no move was found in it; {advice}")));
    }
    let written = games.into_iter().enumerate().map(|(index, game)| write(game).map_err(in_game(index)));
    Ok(written.collect::<Result<Vec<_>>>()?.join("\n"))
}

/// Names the game of an error, given how many come before it.
pub(crate) fn in_game(earlier: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format!("game {}", earlier + 1))
}

/// Where a bad move stands. `ply` counts the record's own moves, from 1.
pub(crate) fn place_of_move(number: u16, side: &str, text: &str, ply: usize) -> String {
    format!("move {number} of {side}, {} (ply {ply})", quoted(text))
}

pub(crate) fn write_comment(text: &str) -> String {
    format!("{{{}}}", text.replace(['{', '}'], " "))
}
