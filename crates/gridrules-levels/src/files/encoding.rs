//! Bytes to text and back. An encoding is never guessed: a short name reads as nonsense in several of them.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use gridrules_core::error::{Error, ErrorKind, Result, quoted};
use gridrules_spec::json::check_length;
use std::fmt;
use std::str::FromStr;

const EXAMPLE_LABELS: &str = "gbk, big5, shift_jis or windows-1252";

/// How files that are not text begin, and what to do with each.
const BINARY_FORMATS: [(&[u8], &str); 8] = [
    (gridrules_core::pack::MAGIC, "this is a pack, which only a player opens; give the level that it was made of"),
    (b"PK\x03\x04", "this is a workbook or a zip archive; use gridrules import, export the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "this is an Office file such as .xls; save it as .xlsx, or export the sheet as CSV"),
    (b"\x1f\x8b", "this is a gzip archive; unpack it"),
    (b"%PDF-", "this is a PDF document; copy what it shows into a text file"),
    (b"\x89PNG\r\n", "this is a PNG picture; write what it shows in a text file"),
    (b"\xff\xd8\xff", "this is a JPEG picture; write what it shows in a text file"),
    (b"CCBridge", "this is a binary record of CCBridge; export the game as PGN"),
];

/// A text encoding, read from a [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels) such as `gbk`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            let label = quoted(label);
            Error::params(format!("unknown encoding {label}; use a WHATWG label, such as utf-8, {EXAMPLE_LABELS}"))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Encoding {
    /// Whether other programs read a file in it only after a byte order mark.
    #[doc(hidden)]
    pub fn needs_mark(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }

    /// The bytes of a text in this encoding.
    ///
    /// # Errors
    /// The encoding cannot hold one of the characters.
    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        // The standard, and so encoding_rs, only reads UTF-16.
        if self.0 == UTF_16LE {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.0 == UTF_16BE {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, has_unmappable) = self.0.encode(text);
        if !has_unmappable {
            return Ok(bytes.into_owned());
        }
        let is_unmappable = |letter: &char| self.0.encode(letter.encode_utf8(&mut [0; 4])).2;
        let letter = text.chars().find(is_unmappable).unwrap_or_default();
        let line = line_of(letter, text);
        Err(Error::params(format!("{self} cannot hold the character {letter:?} on line {line}")))
    }
}

/// A file's text, with all that it takes to write the file back as it was.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct TextFile {
    /// With the file's own line endings, and without its byte order mark.
    pub written: String,
    encoding: Encoding,
    has_mark: bool,
}

impl TextFile {
    /// # Errors
    /// As [`decode_as`].
    pub fn read(bytes: &[u8], named: Encoding) -> Result<Self> {
        check_length(bytes.len())?;
        let refusal = |message: String| Err(Error::new(ErrorKind::Parse, message));
        if let Some(advice) = binary_format(bytes) {
            return refusal(advice.into());
        }
        let (text, encoding, is_malformed) = named.0.decode(bytes);
        let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        if text.contains('\0') {
            return refusal(
                "this is not text, since it holds NUL bytes; export it as text from the program that made it. \
                 If it is UTF-16 without a byte order mark, give --encoding utf-16le or utf-16be"
                    .into(),
            );
        }
        if is_malformed {
            let fault = format!("line {} is not {}", line_of(char::REPLACEMENT_CHARACTER, &text), encoding.name());
            return refusal(if has_mark {
                format!("{fault}, which the file's byte order mark says it is; type that line again")
            } else {
                format!("{fault}; name the file's encoding with --encoding (in Python, encoding=): {EXAMPLE_LABELS}")
            });
        }
        Ok(Self { written: text.into_owned(), encoding: Encoding(encoding), has_mark })
    }

    /// The text, with `\n` for every line ending.
    pub fn text(&self) -> String {
        with_line_feeds(&self.written)
    }

    /// The bytes of this file if it held another text.
    ///
    /// # Errors
    /// As [`Encoding::encode`].
    pub fn encode(&self, written: &str) -> Result<Vec<u8>> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        self.encoding.encode(&format!("{mark}{written}"))
    }
}

/// The text of a file, with `\n` for every line ending. It is UTF-8, unless a byte order mark says otherwise.
///
/// # Errors
/// As [`decode_as`].
pub fn decode(bytes: &[u8]) -> Result<String> {
    decode_as(bytes, Encoding::default())
}

/// [`decode`] for a file in another encoding. A byte order mark still wins.
///
/// ```
/// use gridrules::files;
///
/// assert_eq!(files::decode_as(b"\xb9\xd8\xbf\xa8", "gbk".parse()?)?, "关卡");
/// # Ok::<(), gridrules::Error>(())
/// ```
///
/// # Errors
/// The file is past the size limit, or is not text in that encoding.
pub fn decode_as(bytes: &[u8], encoding: Encoding) -> Result<String> {
    TextFile::read(bytes, encoding).map(|file| file.text())
}

/// [`decode_as`] for what the command printed. That is UTF-8, unless a shell has saved it in another encoding.
#[doc(hidden)]
pub fn decode_printed(bytes: &[u8], encoding: Encoding) -> Result<String> {
    decode(bytes).or_else(|_| decode_as(bytes, encoding))
}

fn binary_format(bytes: &[u8]) -> Option<&'static str> {
    // A text may begin with these two letters too.
    if bytes.starts_with(b"XQ") && bytes.contains(&0) {
        return Some("this is a binary XQF record; export the game as PGN from a Xiangqi program");
    }
    BINARY_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, advice)| advice)
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The number of the first line that holds a character.
fn line_of(letter: char, text: &str) -> usize {
    let before = text.split(letter).next().unwrap_or_default();
    with_line_feeds(before).matches('\n').count() + 1
}
