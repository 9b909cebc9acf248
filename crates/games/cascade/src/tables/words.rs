//! The words that grids, spawners, edits and snapshots use for what is in a cell: `?`, `3+row`, `crate:2`, `1+bomb@9`.

use super::{Element, ElementId};
use crate::piece::{Body, Coat, Role, Token};
use gridrules_core::error::{Error, Result, quoted, suggest};
use gridrules_core::rules::{Layer, Special};
use serde::{Deserialize, Serialize};

pub(crate) const SPECIALS: [(&str, Special); 7] = [
    ("row", Special::Row),
    ("column", Special::Column),
    ("diagonal", Special::Diagonal),
    ("antidiagonal", Special::Antidiagonal),
    ("blast", Special::Blast),
    ("rainbow", Special::Rainbow),
    ("seeker", Special::Seeker),
];

/// A piece whose kind may still have to be drawn.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Stamp {
    /// `None` draws a kind; 0 is no kind.
    pub kind: Option<u8>,
    pub role: Role,
}

impl Stamp {
    pub const RANDOM: Self = Self { kind: None, role: Role::Plain };
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Content {
    Empty,
    Wall,
    /// A wall that pieces fall through.
    Gap,
    /// A further cell of a large piece.
    Part,
    Piece(Stamp),
    Coat(Layer, Coat),
}

impl Content {
    pub fn element(&self) -> Option<ElementId> {
        match *self {
            Self::Piece(Stamp { role: Role::Element(Body { id, .. }), .. }) | Self::Coat(_, Coat { id, .. }) => {
                Some(id)
            }
            _ => None,
        }
    }
}

/// What the words of one level mean.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Vocabulary {
    pub elements: Vec<Element>,
    /// Short names with their meanings, in the order of the names.
    pub legend: Vec<(String, String)>,
    /// Whether line and blast specials have a kind.
    pub coloured_specials: bool,
    /// Whether a rainbow has the kind of the group that made it.
    pub coloured_rainbows: bool,
    pub hex: bool,
}

impl Vocabulary {
    pub fn check_name(name: &str) -> Result<()> {
        let spelling = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !spelling || name.chars().count() > 32 {
            return Err(Error::level("a name starts with a letter, and has up to 32 letters, digits and underscores"));
        }
        if name.eq_ignore_ascii_case("line") || Self::special(name).is_some() {
            return Err(Error::level("this is the name of a special; choose another"));
        }
        Ok(())
    }

    pub fn element(&self, id: ElementId) -> &Element {
        &self.elements[usize::from(id)]
    }

    pub fn special(name: &str) -> Option<Special> {
        SPECIALS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, special)| special)
    }

    pub fn element_id(&self, name: &str) -> Result<ElementId> {
        let id = self.elements.iter().position(|element| element.name.eq_ignore_ascii_case(name));
        id.map(|id| id as ElementId).ok_or_else(|| {
            let known = self.elements.iter().map(|element| &*element.name).chain(SPECIALS.map(|(name, _)| name));
            Error::level(format!("unknown name {}; {}", quoted(name), suggest(name, known)))
        })
    }

    /// Whether a piece in this role has a kind.
    #[inline]
    pub fn has_kind(&self, role: Role) -> bool {
        match role {
            Role::Plain => true,
            Role::Special(Special::Rainbow) => self.coloured_rainbows,
            Role::Special(_) => self.coloured_specials,
            Role::Element(body) => self.element(body.id).is.matches,
            _ => false,
        }
    }

    pub fn check_special(&self, special: Special) -> Result<Special> {
        match (special, self.hex) {
            (Special::Armed, _) => Err(Error::level("\"armed\" exists only during a move; use \"blast\"")),
            (Special::Column, true) => {
                Err(Error::level("a hex board has no \"column\"; use row, diagonal or antidiagonal"))
            }
            (Special::Diagonal | Special::Antidiagonal, false) => {
                Err(Error::level("diagonal specials are for hex boards; use \"row\" or \"column\""))
            }
            _ => Ok(special),
        }
    }

    /// A piece or coat of an element, as a grid gives it with no numbers.
    pub fn fresh(&self, id: ElementId) -> Content {
        let is = &self.element(id).is;
        let role = Role::Element(Body { id, hp: is.hp, countdown: is.countdown.unwrap_or(0), just_arrived: false });
        match is.layer {
            Layer::Piece => Content::Piece(Stamp { kind: (!is.matches).then_some(0), role }),
            layer => Content::Coat(layer, Coat { id, hp: is.hp }),
        }
    }

    /// Reads a word as a designer writes it, through the legend.
    pub fn read(&self, word: &str) -> Result<Content> {
        let place = self.legend.binary_search_by(|(name, _)| name.as_str().cmp(word));
        self.read_plain(place.map_or(word, |place| &self.legend[place].1)).or_else(|error| {
            // A legend may tell `j` from `J`, so another letter case serves only where it leaves no doubt.
            let mut alike = self.legend.iter().filter(|(name, _)| name.eq_ignore_ascii_case(word));
            match (alike.next(), alike.next()) {
                (Some((_, meaning)), None) => self.read_plain(meaning),
                _ => Err(error),
            }
        })
    }

    /// Reads a word that must stand for one thing in one cell.
    pub fn single(&self, word: &str) -> Result<Content> {
        let content = self.read(word)?;
        let large = content.element().is_some_and(|id| self.element(id).is_large());
        if large || !matches!(content, Content::Piece(_) | Content::Coat(Layer::Ground | Layer::Cover, _)) {
            return Err(Error::level(format!("{} is not a piece, ground or cover that fills one cell", quoted(word))));
        }
        Ok(content)
    }

    pub fn read_plain(&self, word: &str) -> Result<Content> {
        Ok(match word {
            "." | "0" | "-1" => Content::Empty,
            "#" => Content::Wall,
            "_" => Content::Gap,
            "=" => Content::Part,
            "*" => Content::Piece(Stamp { kind: Some(0), role: Role::Wild }),
            _ if word.starts_with(|first: char| first.is_alphabetic()) => self.read_named(word)?,
            _ => {
                let (kind, named) = word.split_once('+').map_or((word, None), |(kind, named)| (kind, Some(named)));
                let kind = if kind == "?" { None } else { Some(number(kind, "a kind")?) };
                match named.map_or(Ok(Content::Piece(Stamp::RANDOM)), |named| self.read_named(named))? {
                    Content::Piece(Stamp { kind: None, role }) => Content::Piece(Stamp { kind, role }),
                    // The same board then serves presets whose specials have a kind and presets whose have none.
                    special @ Content::Piece(Stamp { role: Role::Special(_), .. }) => special,
                    _ => {
                        return Err(Error::level(format!("{} gives a kind to an element that has none", quoted(word))));
                    }
                }
            }
        })
    }

    fn read_named(&self, word: &str) -> Result<Content> {
        if let Some(special) = Self::special(word) {
            let role = Role::Special(self.check_special(special)?);
            return Ok(Content::Piece(Stamp { kind: (!self.has_kind(role)).then_some(0), role }));
        }
        let (rest, countdown) = word.split_once('@').map_or((word, None), |(rest, count)| (rest, Some(count)));
        let (name, hp) = rest.split_once(':').map_or((rest, None), |(name, hp)| (name, Some(hp)));
        let id = self.element_id(name)?;
        let is = &self.element(id).is;
        let hp = hp.map_or(Ok(is.hp), |hp| number(hp, "a number of hits"))?;
        let countdown = match (countdown, is.countdown) {
            (Some(_), None) => return Err(Error::level(format!("{} has no countdown; take the @ away", quoted(name)))),
            (Some("0"), _) => 0,
            (Some(count), _) => number(count, "a countdown")?,
            (None, default) => default.unwrap_or(0),
        };
        match self.fresh(id) {
            Content::Piece(stamp) => Ok(Content::Piece(Stamp {
                role: Role::Element(Body { id, hp, countdown, just_arrived: false }),
                ..stamp
            })),
            _ if is.layer == Layer::Buried => {
                Err(Error::level(format!("{} belongs in the list \"buried\"", quoted(name))))
            }
            _ => Ok(Content::Coat(is.layer, Coat { id, hp })),
        }
    }

    /// The word that [`Self::read_plain`] reads as this piece.
    pub fn write(&self, Token { kind, role }: Token) -> String {
        let named = match role {
            Role::Special(special) => special.to_string(),
            Role::Element(Body { id, hp, countdown, .. }) => {
                let count = self.element(id).is.countdown.map_or(String::new(), |_| format!("@{countdown}"));
                self.write_coat(Coat { id, hp }) + &count
            }
            Role::Wild => return "*".into(),
            Role::Part { .. } => return "=".into(),
            Role::Plain | Role::Unknown | Role::Armed { .. } => return kind.to_string(),
        };
        if kind == 0 { named } else { format!("{kind}+{named}") }
    }

    pub fn write_coat(&self, coat: Coat) -> String {
        format!("{}:{}", self.element(coat.id).name, coat.hp)
    }
}

fn number(text: &str, what: &str) -> Result<u8> {
    match text.parse::<u64>() {
        Ok(number @ 1..=255) => Ok(number as u8),
        Ok(256..) => Err(Error::limit(format!("{what} is {text}, but the limit is 255"))),
        _ => Err(Error::level(format!("{} is not {what}; use a whole number from 1 to 255", quoted(text)))),
    }
}
