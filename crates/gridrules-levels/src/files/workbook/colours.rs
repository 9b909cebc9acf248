//! The colour of a cell, by the word in it.

use gridrules_core::rules::Fingerprint;

const KINDS: [u32; 8] = [0xF28B82, 0x8AB4F8, 0x81C995, 0xFDD663, 0xC58AF9, 0xFCAD70, 0x78D9EC, 0xFF9ECF];
const OTHERS: [u32; 8] = [0x7FC8B6, 0xE6A57E, 0xA9B4F0, 0xC9D66B, 0xE39AB4, 0x8FC1E3, 0xD9BE6C, 0xB9A0D9];
/// For a word that is typed later, and has no colour of its own.
pub(super) const UNKNOWN: u32 = 0xFFE0B2;

/// The words that a designer may type on any sheet.
pub(super) const USUAL_WORDS: [&str; 11] = ["?", ".", "#", "_", "1", "2", "3", "4", "5", "6", "7"];

fn named(name: &str) -> Option<u32> {
    Some(match name {
        "." | "0" | "-1" => 0xFFFFFF,
        "?" => 0xE3ECF7,
        "#" => 0x3C4043,
        "_" => 0x9AA0A6,
        "=" | "crate" | "big_crate" => 0xDDB27C,
        "jelly" => 0xF7B3D2,
        "paint" => 0xA5DF9B,
        "ice" => 0xB3E9F7,
        "stone" => 0xB5B0A8,
        "chain" => 0xAEBBC9,
        "chocolate" => 0x6D4428,
        "ingredient" => 0xFFD54F,
        "bomb" => 0xD9433B,
        "*" | "row" | "column" | "diagonal" | "antidiagonal" | "blast" | "rainbow" | "seeker" => 0xB48CF2,
        _ => return None,
    })
}

/// `word` is as the legend spells it out. More hit points are darker.
pub(super) fn fill(word: &str) -> u32 {
    let word = word.to_ascii_lowercase();
    let name = word.split(['+', ':', '@']).next().unwrap_or_default();
    let of_kind = || name.parse::<u64>().ok().map(|kind| KINDS[(kind.wrapping_sub(1) % 8) as usize]);
    let of_other = || OTHERS[(Fingerprint::new().add_text(name).0 % 8) as usize];
    let colour = named(name).or_else(of_kind).unwrap_or_else(of_other);
    let layers = word.split([':', '@']).nth(1).filter(|_| word.contains(':')).and_then(|hp| hp.parse::<u32>().ok());
    let percent = 112 - 12 * layers.unwrap_or(1).clamp(1, 5);
    u32::from_be_bytes(colour.to_be_bytes().map(|part| (u32::from(part) * percent / 100) as u8))
}

pub(super) fn ink(word: &str) -> u32 {
    let [_, red, green, blue] = fill(word).to_be_bytes().map(u32::from);
    match word {
        "?" | "." => 0x7A8594,
        _ if 3 * red + 6 * green + blue < 1300 => 0xFFFFFF,
        _ => 0x202124,
    }
}
