//! Elements as a level writes them, and the mistakes in them that need no deal to be found.

use super::Link;
use super::elements::{Element, Marks, Mechanics, Role};
use gridrules_core::error::{Error, Result, quoted, suggest, unquoted, within};
use gridrules_core::functions::links::{Line, Shift, Spot};
use gridrules_core::limits::MAX_POINTS;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_ELEMENTS: usize = 64;
/// A day.
const MAX_MS: u32 = 86_400_000;
/// The words of `hit_by` that name no element.
const NEIGHBOUR: &str = "neighbour";
const ANY_PAIR: &str = "pair";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LinkLayer"))]
enum ElementLayer {
    /// A tile or a blocker.
    #[default]
    Piece,
    /// It lies on a tile, which cannot be picked until it is gone.
    Cover,
}

/// A tile, a blocker or a cover.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LinkElement"))]
pub(super) struct ElementSpec {
    layer: ElementLayer,
    /// Whether a piece is a tile, which has a kind and leaves in a pair. If not it is a blocker, which stands like a wall.
    matches: bool,
    /// How many hits destroy a cover or a blocker, where a grid does not say. 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    hp: Option<u8>,
    /// What hits a cover or a blocker: "neighbour", a pair cleared beside it, which is the default; "pair", any pair; or
    /// the name of a tile element, each such tile that is cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    hit_by: Option<Vec<String>>,
    /// Whether a cover hides its tile.
    hides: bool,
    /// Moves until a tile loses the level, where a grid does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    countdown: Option<u8>,
    /// Milliseconds until a tile loses the level, where a grid does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    countdown_ms: Option<u32>,
    /// Points for clearing a tile, or for each hit on a cover or a blocker.
    points: u32,
    /// Milliseconds that clearing a tile adds to the level's time.
    gives_ms: u32,
}

impl ElementSpec {
    fn role(&self) -> Role {
        match self.layer {
            ElementLayer::Cover => Role::Cover,
            ElementLayer::Piece if self.matches => Role::Tile,
            ElementLayer::Piece => Role::Blocker,
        }
    }

    fn validate(&self) -> Result<()> {
        const FOR_TILES: &str = "a tile, which is a piece with \"matches\": true";
        const FOR_SHELLS: &str = "a cover or a blocker";
        let is_tile = self.role() == Role::Tile;
        let misplaced = [
            ("matches", self.matches && !is_tile, "a piece"),
            ("hp", self.hp.is_some() && is_tile, FOR_SHELLS),
            ("hit_by", self.hit_by.is_some() && is_tile, FOR_SHELLS),
            ("hides", self.hides && self.role() != Role::Cover, "an element with \"layer\": \"cover\""),
            ("countdown", self.countdown.is_some() && !is_tile, FOR_TILES),
            ("countdown_ms", self.countdown_ms.is_some() && !is_tile, FOR_TILES),
            ("gives_ms", self.gives_ms > 0 && !is_tile, FOR_TILES),
        ];
        if let Some((key, _, owner)) = misplaced.into_iter().find(|&(_, is_misplaced, _)| is_misplaced) {
            return Err(Error::level(format!("{key} is only for {owner}; make it that, or leave the key out")));
        }
        if self.hit_by.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::level("hit_by is empty, so it could never go; name what hits it, or use a wall, \"#\""));
        }
        within("hp", self.hp.unwrap_or(1), 1..=u8::MAX)?;
        within("countdown", self.countdown.unwrap_or(1), 1..=u8::MAX)?;
        within("countdown_ms", self.countdown_ms.unwrap_or(1), 1..=MAX_MS)?;
        within("gives_ms", self.gives_ms, 0..=MAX_MS)?;
        within("points", self.points, 0..=MAX_POINTS).map(drop)
    }

    fn compile(&self, name: &str, all: &BTreeMap<String, Self>) -> Result<Element> {
        check_name(name)?;
        if [NEIGHBOUR, ANY_PAIR].iter().any(|word| word.eq_ignore_ascii_case(name)) {
            return Err(Error::level("this name has a meaning in hit_by; choose another"));
        }
        if let Some(other) = all.keys().find(|&other| other != name && other.eq_ignore_ascii_case(name)) {
            return Err(Error::level(format!("it differs from {} only in letter case; rename one", quoted(other))));
        }
        self.validate()?;
        let mut element = Element {
            name: name.into(),
            role: self.role(),
            hp: self.hp.unwrap_or(1),
            hit_by_neighbour: self.hit_by.is_none(),
            hit_by_any_pair: false,
            keys: Vec::new(),
            hides: self.hides,
            countdown: self.countdown,
            countdown_ms: self.countdown_ms,
            points: self.points,
            gives_ms: self.gives_ms,
        };
        let tiles = || all.iter().zip(1..).filter(|((_, spec), _)| spec.role() == Role::Tile);
        for word in self.hit_by.iter().flatten() {
            if word.eq_ignore_ascii_case(NEIGHBOUR) {
                element.hit_by_neighbour = true;
            } else if word.eq_ignore_ascii_case(ANY_PAIR) {
                element.hit_by_any_pair = true;
            } else if let Some((_, id)) = tiles().find(|((name, _), _)| name.eq_ignore_ascii_case(word)) {
                element.keys.retain(|&key| key != id);
                element.keys.push(id);
            } else {
                let known = [NEIGHBOUR, ANY_PAIR].into_iter().chain(tiles().map(|((name, _), _)| name.as_str()));
                let advice = suggest(word, known);
                return Err(Error::level(format!("hit_by has {}, which is no tile element; {advice}", quoted(word))));
            }
        }
        Ok(element)
    }
}

pub(super) fn check_name(name: &str) -> Result<()> {
    let is_spelt = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_spelt || name.chars().count() > 32 {
        return Err(Error::level("a name starts with a letter, and has up to 32 letters, digits and underscores"));
    }
    Ok(())
}

pub(super) fn compile(elements: &BTreeMap<String, ElementSpec>) -> Result<Vec<Element>> {
    within("the number of elements", elements.len(), 0..=MAX_ELEMENTS)?;
    let compiled = elements.iter().map(|(name, spec)| {
        spec.compile(name, elements).map_err(|error| error.at(format!("elements.{}", unquoted(name))))
    });
    compiled.collect()
}

/// Those of the elements that are right.
pub(super) fn compile_valid(elements: &BTreeMap<String, ElementSpec>) -> Vec<Element> {
    elements.iter().take(MAX_ELEMENTS).filter_map(|(name, spec)| spec.compile(name, elements).ok()).collect()
}

impl<L: Line> Link<L> {
    /// Refuses elements that no deal could clear, where counting shows it.
    pub(super) fn check_counts(&self) -> Result<()> {
        let Mechanics { gravities, .. } = &self.mechanics;
        let mut due = [0_usize; 256];
        let mut tiles = [0_usize; MAX_ELEMENTS + 1];
        for &marks in &self.marks {
            tiles[usize::from(marks.tile)] += 1;
            self.mechanics.countdown(marks).into_iter().for_each(|moves| due[usize::from(moves)] += 1);
        }
        let mut count = 0;
        for (moves, more) in due.into_iter().enumerate() {
            count += more;
            if count > 2 * moves {
                return Err(Error::level(format!(
                    "{count} tiles have a countdown of {moves} or less, but a move clears only two; raise some"
                )));
            }
        }
        let is_still = gravities.iter().chain([&self.layout.terms.gravity]).all(|&gravity| gravity == Shift::None);
        for (spot, marks) in self.layout.spots().zip(self.marks.iter().copied()) {
            let Some(cover) = self.mechanics.element(marks.shell).filter(|shell| shell.role == Role::Cover) else {
                continue;
            };
            let most = self.most_hits(cover, spot, marks, is_still, &tiles);
            if most < marks.hp.into() {
                return Err(Error::level(format!(
                    "{} on cell {} has hp {}, but can take at most {most} hits; lower that, or add tiles that hit it",
                    quoted(&cover.name),
                    spot.cell(),
                    marks.hp
                )));
            }
        }
        Ok(())
    }

    /// `tiles` counts those of each element.
    fn most_hits(&self, cover: &Element, spot: Spot, marks: Marks, is_still: bool, tiles: &[usize]) -> usize {
        let by_pairs = if cover.hit_by_any_pair || cover.hit_by_neighbour && !is_still {
            (self.layout.tiles as usize / 2).saturating_sub(1)
        } else if cover.hit_by_neighbour {
            self.layout.neighbours(spot).filter(|&other| self.layout.has_tile(other)).count()
        } else {
            0
        };
        let by_keys = cover.keys.iter().map(|&key| tiles[usize::from(key)] - usize::from(key == marks.tile));
        by_pairs + by_keys.sum::<usize>()
    }
}
