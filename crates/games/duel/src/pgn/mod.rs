//! PGN as people have it, for chess and Xiangqi. It splits a text into games, and leaves their moves as text.

mod games;
mod tokens;

pub(crate) use games::{read_games, refuse_other_games};
pub(crate) use tokens::{plain, read_result, value_of_tag};

use gridrules_core::error::{Error, ErrorKind, Result, quoted, within};
use gridrules_spec::json;
use tokens::{Token, is_said, read_glyph, split_move, split_tag, token};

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

    /// Makes the tag `Result` say who won as PGN does, where that is known.
    pub fn settle_result_tag(&mut self) {
        let tagged = self.tag("Result").map_or(Some("*"), read_result);
        let known = [tagged, tagged.map(|_| self.result())].into_iter().flatten().find(|&result| result != "*");
        known.into_iter().for_each(|result| self.set_tag("Result", result));
    }

    /// The tags, one a line.
    pub fn write_tags(&self) -> String {
        let line = |(name, value): &(&str, String)| format!("[{name} \"{}\"]\n", value.replace("\"]", "\" ]"));
        self.tags.iter().map(line).collect()
    }

    fn take(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::Tag(tag) => {
                within("the number of tags", self.tags.len() + 1, 0..=MAX_TAGS)?;
                let (name, value) = split_tag(tag);
                self.tags.push((name, value.into()));
            }
            Token::Variation(text) if self.result.is_none() => self.items.push(Item::Variation(text)),
            Token::Comment(text) | Token::Variation(text) => self.items.push(Item::Comment(text)),
            Token::Aside(_) | Token::Word(_) if self.result.is_some() => {}
            Token::Aside(text) => self.items.push(Item::Comment(text)),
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
        } else if is_said(word) {
            self.items.push(Item::Comment(word));
        } else if !mv.is_empty() {
            self.plies += 1;
            self.items.push(Item::Move(mv));
            self.items.extend(read_glyph(marks).map(Item::Glyph));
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
