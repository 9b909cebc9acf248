//! Elements as a level writes them.

use super::script::{Counters, RuleSpec};
use crate::tables::{Action, Element, HitBy, HitSet, MAX_ELEMENTS, Properties, SpawnRule};
use crate::tables::{Effect, Vocabulary};
use gridrules_core::error::{Error, ErrorKind, Result, quoted, suggest, unquoted, within};
use gridrules_core::limits::MAX_POINTS;
use gridrules_core::notation::Word;
use gridrules_core::rules::Layer;
use gridrules_spec::json;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::sync::LazyLock;

static BUILT_IN: LazyLock<Value> =
    LazyLock::new(|| json::parse(include_str!("elements.json")).expect("valid elements"));

static PARSED: LazyLock<BTreeMap<String, ElementSpec>> =
    LazyLock::new(|| json::read(&BUILT_IN, ErrorKind::InvalidLevel).expect("valid elements"));

/// An element. With no `layer` it starts from the element that it is `like`, or from the built-in one of its name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ElementSpec {
    /// The element to copy before the other keys apply.
    #[serde(skip_serializing)]
    #[allow(dead_code, reason = "`inherit` takes it out; it is here for the schema and for suggestions")]
    like: Option<String>,
    layer: ElementLayer,
    /// How many hits destroy it, where a grid does not say.
    pub hp: u8,
    /// The rows and columns of a piece that neither falls nor swaps.
    pub size: [u8; 2],
    /// Whether a piece falls, or a cover travels with its piece.
    pub falls: bool,
    /// Whether a piece can be swapped, or the piece under a cover that falls.
    pub swaps: bool,
    /// For a piece: it has a kind and matches. For a cover: the piece under it matches.
    pub matches: bool,
    /// What damages it. With nothing, it cannot be destroyed.
    pub hit_by: Vec<HitBy>,
    /// If given, only matches of these kinds damage it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hit_kinds: Vec<u8>,
    /// Whether the beam of a line special ends at it.
    pub stops_beams: bool,
    /// Ground spreads with the matches and blasts that touch it. A piece or cover takes a neighbour after each move
    /// that destroyed none of it.
    pub spreads: bool,
    /// Whether a piece is collected when it rests on an exit.
    pub exits: bool,
    /// Moves until a piece loses the level, where a grid does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<u8>,
    /// Points for each hit, or for collecting it.
    pub points: u32,
    /// Makes a piece arrive with the refill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawn: Option<SpawnRule>,
    /// What it does every so many moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<ActionSpec>,
    /// What it does when it is destroyed.
    #[serde(skip_serializing_if = "Option::is_none")]
    on_destroy: Option<ActionSpec>,
    /// Whether hits only set its rules off, and take none of its hit points.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    armoured: bool,
    /// Whether a cover hides its piece.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hides: bool,
    /// The cells that it may be swapped onto with no match, such as "exits" or "pieces".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) swaps_freely: Option<String>,
    /// Further names by which rules know it, and others with it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) tags: Vec<String>,
    /// Numbers that each of them keeps.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) counters: Counters,
    /// The rules that each of them follows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) rules: Vec<RuleSpec>,
}

/// Where an element lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum ElementLayer {
    /// Under the ground.
    Buried,
    /// Under the piece.
    Ground,
    /// In the place of a piece.
    Piece,
    /// Over the piece.
    Cover,
    /// Between two cells.
    Edge,
}

impl Default for ElementSpec {
    fn default() -> Self {
        Self {
            like: None,
            layer: ElementLayer::Piece,
            hp: 1,
            size: [1, 1],
            falls: false,
            swaps: false,
            matches: false,
            hit_by: vec![HitBy::Neighbour, HitBy::Blast],
            hit_kinds: Vec::new(),
            stops_beams: false,
            spreads: false,
            exits: false,
            countdown: None,
            points: 20,
            spawn: None,
            every: None,
            on_destroy: None,
            armoured: false,
            hides: false,
            swaps_freely: None,
            tags: Vec::new(),
            counters: Counters::new(),
            rules: Vec::new(),
        }
    }
}

/// Something that an element does. The parts happen in the order blast, become, drop.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ActionSpec {
    /// In `every`: the number of moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<u16>,
    /// In `every`: it takes damage only during that move.
    open: bool,
    /// It explodes.
    #[serde(skip_serializing_if = "Option::is_none")]
    blast: Option<Effect>,
    /// What takes its cell.
    #[serde(rename = "become", skip_serializing_if = "Option::is_none")]
    becomes: Option<Word>,
    /// What it puts on ordinary pieces, chosen at random.
    #[serde(skip_serializing_if = "Option::is_none")]
    drop: Option<Word>,
    /// How many it drops.
    count: u8,
    /// Whether it drops only on its neighbours.
    near: bool,
}

impl Default for ActionSpec {
    fn default() -> Self {
        Self { moves: None, open: false, blast: None, becomes: None, drop: None, count: 1, near: false }
    }
}

fn built_in() -> &'static Map<String, Value> {
    BUILT_IN.as_object().expect("valid elements")
}

fn find<'a>(elements: &'a Map<String, Value>, name: &str) -> Option<(&'a String, &'a Value)> {
    elements.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// Writes out what each of a level's elements takes from another.
pub(super) fn inherit(elements: &mut Value) -> Result<()> {
    let Some(own) = elements.as_object() else { return Ok(()) };
    within("the number of elements", own.len(), 0..=MAX_ELEMENTS)?;
    let mut written = Map::new();
    for (name, element) in own {
        if let Some((other, _)) = find(&written, name) {
            let twice = format!("{} and {} differ only in letter case; rename one", quoted(other), quoted(name));
            return Err(Error::level(twice).at("elements"));
        }
        written.insert(find(built_in(), name).map_or(name, |(built_in, _)| built_in).clone(), element.clone());
    }
    *elements = written.clone().into();
    for (name, element) in written.iter().filter(|(_, element)| element.is_object()) {
        let (mut chain, mut link) = (vec![element], name.as_str());
        while let Some(last) = chain.last().filter(|last| last.is_object()) {
            let base = match last.get("like").and_then(Value::as_str) {
                Some(like) => {
                    let base = find(&written, like).filter(|(name, _)| *name != link).or(find(built_in(), like));
                    link = base.map_or(like, |(name, _)| name);
                    base.map(|(_, base)| base).ok_or_else(|| {
                        let known = written.keys().chain(built_in().keys()).map(|name| &**name);
                        Error::level(format!("unknown element {}; {}", quoted(like), suggest(like, known)))
                    })
                }
                None => match BUILT_IN.get(link).filter(|_| last.get("layer").is_none()) {
                    Some(base) => Ok(base),
                    None => break,
                },
            };
            let place = || place(name) + ".like";
            chain.push(base.map_err(|error| error.at(place()))?);
            if chain.len() > MAX_ELEMENTS + 1 {
                return Err(Error::level("these elements are like each other in a circle").at(place()));
            }
        }
        let mut whole = Value::Null;
        chain.iter().rev().for_each(|over| json::merge(&mut whole, over));
        whole.as_object_mut().map(|fields| fields.remove("like"));
        elements[name] = whole;
    }
    Ok(())
}

/// The built-in elements and the level's, without their actions, which name other elements.
pub(super) fn table(own: &BTreeMap<String, ElementSpec>) -> Result<Vec<Element>> {
    let mut all: Vec<_> = PARSED.iter().filter(|(name, _)| !own.contains_key(*name)).collect();
    for element in own {
        all.insert(all.partition_point(|other| other.0 < element.0), element);
    }
    within("the number of elements, with the built-in ones,", all.len(), 0..=MAX_ELEMENTS)?;
    let element = |(name, is): (&String, &ElementSpec)| {
        Vocabulary::check_name(name).and_then(|()| is.validate()).map_err(|error| error.at(place(name)))?;
        let opens_every = is.every.as_ref().filter(|every| every.open).and_then(|every| every.moves).map(u32::from);
        let (name, is) = (name.clone(), is.properties());
        Ok(Element { name, is, every: None, on_destroy: None, opens_every, counters: Vec::new() })
    };
    all.into_iter().map(element).collect()
}

/// The same without those of the level's that are wrong.
pub(super) fn valid_table(own: &BTreeMap<String, ElementSpec>) -> Vec<Element> {
    let mut valid = own.clone();
    valid.retain(|name, is| Vocabulary::check_name(name).is_ok() && is.validate().is_ok());
    table(&valid).or_else(|_| table(&BTreeMap::new())).unwrap_or_default()
}

fn place(name: &str) -> String {
    format!("elements.{}", unquoted(name))
}

/// Reads the actions, now that every element has a name.
pub(super) fn link_actions(words: &mut Vocabulary, own: &BTreeMap<String, ElementSpec>) -> Result<()> {
    for id in 0..words.elements.len() {
        let name = &words.elements[id].name;
        let is = own.get(name).unwrap_or_else(|| &PARSED[name]);
        let read = |key: &str, action: &Option<ActionSpec>| {
            let action = action.as_ref().map(|action| action.compile(words)).transpose();
            action.map_err(|error| error.at(format!("{}.{key}", place(name))))
        };
        let moves = is.every.as_ref().and_then(|every| every.moves).map(u32::from);
        let every = read("every", &is.every)?
            .filter(|action| action.blast.is_some() || action.becomes.or(action.drop).is_some());
        let actions = (moves.zip(every), read("on_destroy", &is.on_destroy)?);
        (words.elements[id].every, words.elements[id].on_destroy) = actions;
    }
    Ok(())
}

impl ActionSpec {
    fn compile(&self, words: &Vocabulary) -> Result<Action> {
        if let Some(effect) = &self.blast {
            effect.validate()?;
            if effect.times > 1 {
                return Err(Error::level("an element's blast goes off once; leave \"times\" out"));
            }
        }
        let read = |word: &Option<Word>| word.as_ref().map(|word| words.single(&word.0)).transpose();
        Ok(Action {
            blast: self.blast,
            becomes: read(&self.becomes)?,
            drop: read(&self.drop)?,
            count: self.count,
            near: self.near,
        })
    }
}

impl ElementSpec {
    fn properties(&self) -> Properties {
        // An edge is beside the matches on its two cells.
        let is_hit_across = self.layer == ElementLayer::Edge && self.hit_by.contains(&HitBy::Neighbour);
        let hit_by: Vec<HitBy> = self.hit_by.iter().copied().chain(is_hit_across.then_some(HitBy::Match)).collect();
        Properties {
            layer: match self.layer {
                ElementLayer::Buried => Layer::Buried,
                ElementLayer::Ground => Layer::Ground,
                ElementLayer::Piece => Layer::Piece,
                ElementLayer::Cover => Layer::Cover,
                ElementLayer::Edge => Layer::RightEdge,
            },
            hp: self.hp,
            size: self.size,
            falls: self.falls,
            swaps: self.swaps,
            matches: self.matches,
            hit_by: HitSet::of(&hit_by),
            hit_kinds: self.hit_kinds.clone(),
            stops_beams: self.stops_beams,
            spreads: self.spreads,
            exits: self.exits,
            armoured: self.armoured,
            hides: self.hides,
            countdown: self.countdown,
            points: self.points,
            spawn: self.spawn,
            is_timed: self.every.is_some() || self.countdown.is_some(),
        }
    }

    fn validate(&self) -> Result<()> {
        within("hp", self.hp, 1..=u8::MAX)?;
        within("points", self.points, 0..=MAX_POINTS)?;
        within("countdown", self.countdown.unwrap_or(1), 1..=u8::MAX)?;
        self.size.iter().try_for_each(|&side| within("each side of size", side, 1..=8).map(drop))?;
        if let Some(every) = &self.every {
            within("every.moves", every.moves.unwrap_or(0), 1..=u16::MAX)?;
        }
        if let Some(spawn) = self.spawn {
            within("spawn.every", spawn.every, 1..=u16::MAX)?;
        }
        let (piece, cover) = (self.layer == ElementLayer::Piece, self.layer == ElementLayer::Cover);
        let large = self.size != [1, 1];
        let piece_keys = large || self.exits || self.countdown.is_some() || self.spawn.is_some();
        let acts = self.every.is_some() || self.on_destroy.is_some() || !self.rules.is_empty();
        let is_inert = matches!(self.layer, ElementLayer::Buried | ElementLayer::Edge);
        let always_hit_by_match = self.hit_by.contains(&HitBy::Match)
            && self.hit_kinds.is_empty()
            && !self.armoured
            && !self.every.as_ref().is_some_and(|every| every.open);
        let faults = [
            (!piece && piece_keys, "size, exits, countdown and spawn are for the layer \"piece\" only"),
            (
                !piece && !cover && (self.falls || self.swaps || self.matches || self.stops_beams),
                "falls, swaps, matches and stops_beams are for the layers \"piece\" and \"cover\" only",
            ),
            (
                is_inert && (acts || self.spreads || !self.counters.is_empty()),
                "a buried item or an edge cannot act, spread or keep counters",
            ),
            (
                self.hides && (!cover || self.matches),
                "only a cover hides, and its piece must not match; that would show it",
            ),
            (
                cover && self.swaps && !(self.falls && self.matches),
                "a cover that swaps travels with its piece and lets it match; set \"falls\" and \"matches\"",
            ),
            (self.swaps_freely.is_some() && !self.swaps, "swaps_freely is for an element that swaps; set \"swaps\""),
            (
                large && (self.falls || self.swaps || self.matches || self.spreads || self.exits),
                "a piece larger than a cell cannot fall, swap, match, spread or exit",
            ),
            (self.spawn.is_some() && !self.falls, "only a piece that falls can spawn; set \"falls\""),
            (
                self.matches && !always_hit_by_match,
                "what matches must be damaged by its match, or it would match for ever; \
                 put \"match\" in hit_by, and use none of hit_kinds, open and armoured",
            ),
            (
                self.on_destroy.as_ref().is_some_and(|action| action.open || action.moves.is_some()),
                "open and moves belong in \"every\", not in \"on_destroy\"",
            ),
        ];
        faults.into_iter().find(|&(fault, _)| fault).map_or(Ok(()), |(_, message)| Err(Error::level(message)))
    }
}
