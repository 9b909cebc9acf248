//! Reading files.

use anyhow::{Context, Result};
use gridrules::files::{self, Encoding, TextFile, read_limited};
use gridrules::limits::MAX_INPUT_BYTES;
use serde_json::Value;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

/// The flag of every command that reads people's files.
#[derive(clap::Args, Clone, Copy)]
pub struct EncodingFlag {
    /// The encoding of files that have no byte order mark, such as gbk, big5, shift_jis or windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl EncodingFlag {
    pub fn get(self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}

/// A file as it was when it was read.
#[derive(Clone)]
pub struct InputFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub decoded: TextFile,
    /// The one that was named, which holds for the files that it includes too.
    pub encoding: Encoding,
}

impl InputFile {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path, encoding: Encoding) -> Result<Self> {
        Self::of(path, read_argument(path)?, encoding)
    }

    pub fn of(path: &Path, bytes: Vec<u8>, encoding: Encoding) -> Result<Self> {
        let decoded = decode(&bytes, encoding).with_context(|| path.display().to_string())?;
        Ok(Self { path: path.into(), bytes, decoded, encoding })
    }

    /// Reads the JSON with `read`, naming the file in an error.
    pub fn json<T>(&self, read: impl FnOnce(Value) -> gridrules::Result<T>) -> Result<T> {
        files::read_json(&self.decoded.text()).and_then(read).with_context(|| self.path.display().to_string())
    }
}

/// Saves are written in UTF-8, whatever the encoding of the levels beside them.
fn decode(bytes: &[u8], encoding: Encoding) -> gridrules::Result<TextFile> {
    let holds_save = |file: &TextFile| files::read_json(&file.text()).is_ok_and(|json| is_save(&json));
    if encoding != Encoding::default()
        && let Some(save) = TextFile::read(bytes, Encoding::default()).ok().filter(holds_save)
    {
        return Ok(save);
    }
    TextFile::read(bytes, encoding)
}

/// Whether JSON is meant as a save, even a damaged one.
pub fn is_save(json: &Value) -> bool {
    json.get("game").is_none() && json.get("record").or(json.get("format")).is_some()
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The bytes of a file, or of standard input for `-`.
pub fn read_argument(path: &Path) -> Result<Vec<u8>> {
    let bytes = if is_stdin(path) { read_limited(io::stdin()) } else { read_bytes(path) };
    bytes.with_context(|| path.display().to_string())
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    read_limited(File::open(path)?)
}

/// Reads a line into `line`, keeping only enough of an overlong one to have it refused. Returns false at the end.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let read = input.by_ref().take(MAX_INPUT_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.last() == Some(&b'\n') {
        line.pop();
    } else if read > MAX_INPUT_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(read > 0)
}
