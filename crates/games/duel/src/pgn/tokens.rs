//! The parts of a PGN text, and what stands round a move in a word.

use crate::plays::Word;
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_core::notation::half_width;

/// The most bytes in a tag. Seeking the end of each of many tags on one long line would take too long without it.
const MAX_TAG: usize = 2000;
const QUOTES: [char; 3] = ['"', '“', '”'];

/// Each result as it is written, and then its other spellings.
const RESULTS: [&[&str]; 4] = [
    &["1-0", "1:0", "红胜", "紅勝", "红先胜", "紅先勝"],
    &["0-1", "0:1", "黑胜", "黑勝", "红先负", "紅先負"],
    &["1/2-1/2", "½-½", "1/2", "0.5-0.5", "和棋", "红先和", "紅先和"],
    &["*"],
];

/// The marks that people type, and their numbers in the PGN standard.
const GLYPHS: [(&str, u8); 19] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
];

/// The first two keep their brackets.
pub(super) enum Token<'a> {
    Tag(&'a str),
    /// Square brackets with no quoted value: a diagram's mark, a book's variation, or a tag that lacks its quotes.
    Aside(&'a str),
    Comment(&'a str),
    Variation(&'a str),
    Word(&'a str),
}

/// The first token of a text that starts with one, and the rest.
pub(super) fn token(text: &str) -> Result<(Token<'_>, &str)> {
    let line_end = || text.find('\n').unwrap_or(text.len());
    let near = || {
        let start = (MAX_TAG..text.len()).find_map(|end| text.get(..end)).unwrap_or(text);
        start.split_once('\n').map_or(start, |(line, _)| line)
    };
    let unclosed = || Error::new(ErrorKind::Parse, format!("the bracket at {} is never closed", quoted(near())));
    let enclosed = |end: Option<usize>| end.map(|end| (&text[1..end], &text[end + 1..])).ok_or_else(unclosed);
    match text.as_bytes()[0] {
        b'[' => {
            let line = near();
            let value = value_of_tag(line);
            let quoted_end = value.and_then(|value| Some(line.len() - value.len() + end_of_value(value)?));
            let end = quoted_end.or_else(|| closing(line, *b"[]")).ok_or_else(unclosed)? + 1;
            let token = if value.is_some() { Token::Tag } else { Token::Aside };
            Ok((token(&text[..end]), &text[end..]))
        }
        b';' | b'%' => Ok((Token::Comment(&text[1..line_end()]), &text[line_end()..])),
        b'{' => {
            let (comment, rest) = enclosed(text.find('}'))?;
            let closes_in_another_game = comment.split_once("\n[Event ").is_some_and(|(_, game)| game.contains('{'));
            if closes_in_another_game { Err(unclosed()) } else { Ok((Token::Comment(comment), rest)) }
        }
        b'(' => enclosed(closing(text, *b"()")).map(|(moves, rest)| (Token::Variation(moves), rest)),
        _ if text.starts_with('（') => {
            let (comment, rest) = text['（'.len_utf8()..].split_once('）').ok_or_else(unclosed)?;
            Ok((Token::Comment(comment), rest))
        }
        _ => {
            let is_end = |&(_, letter): &(usize, char)| letter.is_whitespace() || "{([;（$".contains(letter);
            let mut end = text.char_indices().skip(1).find(is_end).map_or(text.len(), |(at, _)| at);
            let has_side = |after: &str| after.chars().next().is_none_or(char::is_whitespace);
            if text.get(..end + 2).is_some_and(|word| is_said(word) && has_side(&text[end + 2..])) {
                end += 2;
            }
            Ok((Token::Word(&text[..end]), &text[end..]))
        }
    }
}

/// Where the bracket that a text starts with is closed. Those in a comment do not count.
fn closing(text: &str, [open, close]: [u8; 2]) -> Option<usize> {
    let (mut depth, mut in_comment) = (0, false);
    text.bytes().position(|byte| {
        in_comment = byte == b'{' || in_comment && byte != b'}';
        depth += i32::from(!in_comment) * (i32::from(byte == open) - i32::from(byte == close));
        depth == 0
    })
}

/// Where the `]` of the first `"]` is.
fn end_of_value(value: &str) -> Option<usize> {
    value.match_indices('"').map(|(at, _)| at + 1).find(|&after| value[after..].starts_with(']'))
}

/// What follows the opening quote, if a line starts as a tag does.
pub(crate) fn value_of_tag(line: &str) -> Option<&str> {
    let name = line.strip_prefix('[')?.trim_start().strip_prefix(char::is_alphanumeric)?;
    name.trim_start_matches(is_in_name).trim_start().strip_prefix(QUOTES)
}

pub(super) fn is_in_name(letter: char) -> bool {
    !letter.is_whitespace() && !QUOTES.contains(&letter) && letter != ']'
}

/// Whether a word is a claim, an offer, an answer to one or a resignation, as a game's history has them.
pub(super) fn is_said(word: &str) -> bool {
    matches!(Word::read(word), Some(Ok(_)))
}

/// The name and the value of a tag. The value keeps its backslashes.
pub(super) fn split_tag(tag: &str) -> (&str, &str) {
    let inside = tag[1..tag.len() - 1].trim();
    let name_end = inside.find(|letter: char| letter.is_whitespace() || QUOTES.contains(&letter));
    let (name, value) = inside.split_at(name_end.unwrap_or(inside.len()));
    let value = value.trim();
    (name, value.strip_prefix(QUOTES).and_then(|value| value.strip_suffix(QUOTES)).unwrap_or(value))
}

/// A word without the wide letters and long dashes that input methods and word processors put in.
pub(crate) fn plain(word: &str) -> String {
    word.chars().map(|letter| if "‐‑–—".contains(letter) { '-' } else { half_width(letter) }).collect()
}

/// The result that a word stands for, as PGN writes it.
pub(crate) fn read_result(word: &str) -> Option<&'static str> {
    let word = plain(word);
    RESULTS.iter().find(|spellings| spellings.contains(&&*word)).map(|spellings| spellings[0])
}

/// The number of a mark such as `!?` or `$5`.
pub(super) fn read_glyph(word: &str) -> Option<u8> {
    let word = plain(word);
    let typed = GLYPHS.iter().find(|(marks, _)| *marks == word).map(|&(_, number)| number);
    typed.or_else(|| word.strip_prefix('$')?.parse().ok())
}

/// The move in a word, and the `!` and `?` after it. The move is empty if the word is only a number or a decoration.
pub(super) fn split_move(word: &str) -> (&str, &str) {
    const MARKS: [char; 4] = ['!', '?', '！', '？'];
    const DOTS: [char; 4] = ['.', '．', '、', '…'];
    let word = word.trim_start_matches(MARKS);
    let after_number = word.trim_start_matches(|letter| half_width(letter).is_ascii_digit());
    // Four digits are no move number, but a move in some notation that is not read. Zeros castle.
    let is_number = after_number.is_empty() && word.chars().count() < 4 && !matches!(word, "00" | "000");
    // Two dashes are a null move.
    let is_ruled_line = word.chars().count() > 2 && plain(word).chars().all(|letter| "-=_*~#─━═".contains(letter));
    if is_number || is_ruled_line || word.starts_with('$') || word.starts_with("```") {
        return ("", "");
    }
    let word = if after_number.starts_with(DOTS) { after_number.trim_start_matches(DOTS) } else { word };
    let (mv, marks) = word.split_at(word.trim_end_matches(MARKS).len());
    let mv = mv.trim_end_matches(['!', '?', '！', '？', '#', '＃', '+', '＋', '…']);
    (mv.strip_suffix("e.p.").unwrap_or(mv), marks)
}
