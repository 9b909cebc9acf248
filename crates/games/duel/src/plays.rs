//! What a player may do: a move on the board, or a claim, an offer of a draw, an answer to one, or a resignation.

use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::rules::History;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Play<M> {
    Board(M),
    Say(Word, Speaker),
}

/// Something said, which leaves the board, the turn and the clocks as they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    Claim,
    Offer,
    Resign,
    Accept,
    Decline,
}

const WORDS: [(Word, &str); 5] = [
    (Word::Claim, "claim"),
    (Word::Offer, "offer"),
    (Word::Resign, "resign"),
    (Word::Accept, "accept"),
    (Word::Decline, "decline"),
];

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
    pub const CLAIM: Self = Self::Say(Word::Claim, Speaker::ToMove);
    pub const ACCEPT: Self = Self::Say(Word::Accept, Speaker::ToMove);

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
    pub fn read(text: &str) -> Option<Result<(Self, Speaker)>> {
        let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let (word, _) = WORDS.into_iter().find(|(_, own)| own.eq_ignore_ascii_case(name))?;
        let advice = "write the word alone, or with the number of the side that says it: 1 or 2";
        Some(match rest.trim_start() {
            "" => Ok((word, Speaker::ToMove)),
            "1" => Ok((word, Speaker::First)),
            "2" => Ok((word, Speaker::Second)),
            _ => Err(Error::illegal("unreadable", format!("{} cannot be read; {advice}", quoted(text)))),
        })
    }

    pub fn write(self, speaker: Speaker) -> String {
        let side = match speaker {
            Speaker::ToMove => "",
            Speaker::First => " 1",
            Speaker::Second => " 2",
        };
        [WORDS[self as usize].1, side].concat()
    }
}
