//! Packs: levels that were checked and compiled beforehand, for the players.
//!
//! A pack is [`MAGIC`], a [`Release`] and the [`Pack`] in postcard, and a checksum of all that. It is a build product
//! and no stored format, so only the release that made it opens it.

mod reader;

pub use reader::{Never, read};

use crate::error::{Error, ErrorKind, Result, quoted};
use crate::grid::{Compact, Layout};
use crate::rules::{End, Fingerprint, Medals, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const MAGIC: &[u8] = b"GRPK";
/// The version, and a number to raise whenever the bytes of a pack or their meaning change within one.
const RELEASE: Release = (env!("CARGO_PKG_VERSION"), 4);
/// The rows or columns that a player takes at most.
pub const MAX_SIDE: usize = 32;

type Release<'a> = (&'a str, u32);

/// A game that has a player.
pub trait PackedGame {
    const NAME: &'static str;
    const REVISION: u32;

    /// Hands `visitor` the rules that the game's `LevelSpec::pack` wrote.
    fn unpack<V: Visitor>(rules: &[u8], visitor: V) -> Result<V::Output>;
}

#[derive(Serialize, Deserialize)]
pub struct Pack<'a> {
    pub game: &'a str,
    pub revision: u32,
    /// How a player's save names the level.
    pub level_hash: u64,
    /// How a save of the whole engine does. It takes in the level's name too.
    pub named_level_hash: u64,
    pub rules: &'a [u8],
}

impl<'a> Pack<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        seal([MAGIC, &encode(&(RELEASE, encode(self)))].concat())
    }

    /// Opens a pack for the player of `G`.
    pub fn open<G: PackedGame>(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(MAGIC) {
            return Err(refusal("this is not a pack; make one of the level with `gridrules pack`"));
        }
        let (sealed, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let contents = sealed.get(MAGIC.len()..).filter(|_| *sum == checksum(sealed)).ok_or_else(damaged)?;
        let outdated = || refusal("the pack is from another release of gridrules; pack it again");
        let (release, contents): (Release, _) = decode(contents)?;
        if release != RELEASE {
            return Err(outdated());
        }
        let pack: Self = decode(contents)?;
        if pack.game != G::NAME {
            let game = quoted(pack.game);
            return Err(refusal(format!("the pack is of {game}, but this is the player of {}; load its own", G::NAME)));
        }
        if pack.revision != G::REVISION {
            return Err(outdated());
        }
        Ok(pack)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    Fingerprint::new().add_bytes(bytes).0.to_le_bytes()
}

/// Appends the checksum. It catches damage, and is no signature.
pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(checksum(&bytes));
    bytes
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidLevel, message)
}

pub fn damaged() -> Error {
    refusal("the pack is damaged or cut short; read it as bytes and not as text, or pack it again")
}

/// For a board that the game's player does not take. `most` says what it does take.
pub fn too_large(rows: usize, cols: usize, most: &str) -> Error {
    Error::limit(format!(
        "the board has {rows} rows and {cols} columns, but this game's player takes {most}; \
         play this level on the whole engine, which is `gridrules` itself and needs no pack"
    ))
}

pub fn check_size(rows: usize, cols: usize) -> Result<()> {
    if rows.max(cols) > MAX_SIDE {
        return Err(too_large(rows, cols, &format!("up to {MAX_SIDE} of each")));
    }
    Ok(())
}

/// For a game whose player keeps its board in masks.
pub fn check_layout(layout: &Layout) -> Result<()> {
    if layout.bits() > Compact::BITS {
        return Err(too_large(
            layout.rows,
            layout.cols,
            "boards such as 17×17: up to 320 cells, with one more for each line that pieces fall along",
        ));
    }
    check_size(layout.rows, layout.cols)
}

pub fn encode(data: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(data).expect("a pack holds only lists whose length is known")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    read(bytes).ok_or_else(damaged)
}

/// Declares a module for `#[serde(with)]` that writes every field. JSON leaves some out, which postcard cannot read.
macro_rules! every_field {
    ($module:ident: $name:ident { $($field:ident),* }) => {
        pub mod $module {
            use super::*;

            pub fn serialize<S: Serializer>(value: &$name, serializer: S) -> Result<S::Ok, S::Error> {
                ($(value.$field),*).serialize(serializer)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$name, D::Error> {
                let ($($field),*) = Deserialize::deserialize(deserializer)?;
                Ok($name { $($field),* })
            }
        }
    };
}

every_field!(end: End { moves, time_ms, score, crowded });
every_field!(medals: Medals { bronze, silver, gold, rainbow });
