//! What a player may do: a move on the board, or a claim, an offer of a draw, an answer to one, or a resignation.

use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::rules::History;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Play<M> {
    Board(M),
    Say(Word),
}

/// Something said, which leaves the board, the turn and the clocks as they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    Claim(Speaker),
    Offer(Speaker),
    Resign(Speaker),
    Accept,
    Decline,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Speaker {
    ToMove,
    First,
    Second,
}

impl Speaker {
    /// The side from 0, given the side to move.
    pub fn side(self, to_move: usize) -> usize {
        match self {
            Self::ToMove => to_move,
            Self::First => 0,
            Self::Second => 1,
        }
    }
}

impl<M> Play<M> {
    pub const CLAIM: Self = Self::Say(Word::Claim(Speaker::ToMove));
    pub const ACCEPT: Self = Self::Say(Word::Accept);

    #[inline(always)]
    pub fn on_board(self) -> Option<M> {
        if let Self::Board(mv) = self { Some(mv) } else { None }
    }
}

/// A history as a position reads it. Only a stranger's snapshot can have a word in it.
pub(crate) fn board_moves<M: Copy>(history: &[(u64, Play<M>)]) -> History<M> {
    history.iter().filter_map(|&(key, play)| Some((key, play.on_board()?))).collect()
}

impl Word {
    /// `None` if the text does not begin with one of the words.
    pub fn read(text: &str) -> Option<Result<Self>> {
        let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let speaker = match rest.trim_start() {
            "" => Some(Speaker::ToMove),
            "1" => Some(Speaker::First),
            "2" => Some(Speaker::Second),
            _ => None,
        };
        let read = match &*word.to_ascii_lowercase() {
            "claim" => speaker.map(Self::Claim),
            "offer" => speaker.map(Self::Offer),
            "resign" => speaker.map(Self::Resign),
            "accept" => rest.is_empty().then_some(Self::Accept),
            "decline" => rest.is_empty().then_some(Self::Decline),
            _ => return None,
        };
        let advice = "write the word alone; after claim, offer and resign, 1 or 2 may name a side";
        Some(read.ok_or_else(|| Error::illegal("unreadable", format!("{} cannot be read; {advice}", quoted(text)))))
    }

    pub fn write(self) -> String {
        let (word, speaker) = match self {
            Self::Claim(speaker) => ("claim", speaker),
            Self::Offer(speaker) => ("offer", speaker),
            Self::Resign(speaker) => ("resign", speaker),
            Self::Accept => ("accept", Speaker::ToMove),
            Self::Decline => ("decline", Speaker::ToMove),
        };
        let side = match speaker {
            Speaker::ToMove => "",
            Speaker::First => " 1",
            Speaker::Second => " 2",
        };
        [word, side].concat()
    }
}
