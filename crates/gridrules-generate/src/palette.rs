//! The elements that a campaign may use. An element's properties decide how it is laid out, and which goal it gets.

use crate::family::Family;
use gridrules_core::error::{Error, Result, quoted, suggest};
use gridrules_levels::Level;
use gridrules_spec::json;
use serde_json::{Map, Value, json};

/// How an element is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Ground that is cleared, as jelly is.
    Ground,
    /// Ground that is spread.
    Paint,
    /// An item under ground.
    Buried,
    /// A fixed piece.
    Blocker,
    /// A piece or cover that takes its neighbours.
    Spreader,
    /// A fixed piece of several cells.
    Large,
    /// A piece that falls.
    Faller,
    Cover,
    /// It is brought down to an exit.
    Ingredient,
    /// A few are enough: it has a countdown, is a tile of link, or cannot be destroyed.
    Rare,
    /// It lies between two cells.
    Fence,
}

/// The grids of a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Board,
    Ground,
    Cover,
}

pub const GRID_KEYS: [&str; 3] = ["board", "ground", "cover"];

#[derive(Debug, Clone)]
pub struct Element {
    pub name: String,
    pub role: Role,
    pub layer: Layer,
    pub hp: u32,
    pub size: [i32; 2],
    /// Whether some hits destroy it, so that it can be a goal.
    pub is_destructible: bool,
    /// Whether it takes many hits or rare ones, so that a level has fewer of it.
    pub is_tough: bool,
    /// Whether more hit points would make it no more than harder.
    pub takes_layers: bool,
    /// Whether more arrive in play.
    pub spawns: bool,
    /// In link, whether it takes the place of a tile.
    pub displaces_tile: bool,
    /// What has to be on the board with it: the ground over a buried item, or the key to a lock.
    pub companion: Option<Box<Element>>,
}

impl Element {
    /// Whether it, or what comes with it, lies on a few cells apart.
    pub fn is_scattered(&self) -> bool {
        self.role == Role::Rare || self.displaces_tile || self.companion.as_ref().is_some_and(|own| own.is_scattered())
    }
}

/// The definitions that levels may draw on.
pub struct Library {
    family: Family,
    /// Shared objects, as a level includes them.
    pub shared: Vec<Value>,
}

impl Library {
    /// `own` has the definitions of a template, which win over the shared ones. The generator's come last.
    pub fn new(family: Family, mut shared: Vec<Value>, own: &Value) -> Self {
        for (part, entries) in own.as_object().into_iter().flatten() {
            let known = shared.iter_mut().filter_map(|source| source.get_mut(part)?.as_object_mut());
            known.for_each(|known| known.retain(|name, _| find(entries, name).is_none()));
        }
        shared.push(own.clone());
        let mut library = Self { family, shared };
        let stock = json::parse(include_str!("stock.json")).expect("valid elements");
        let stock = stock[if family.is_link() { "link" } else { "cascade" }].as_object().into_iter().flatten();
        let lacking = stock.filter(|(name, _)| !library.has("elements", name));
        let lacking: Map<_, _> = lacking.map(|(name, element)| (name.clone(), element.clone())).collect();
        library.shared.push(json!({"elements": lacking}));
        library
    }

    /// Whether a name is taken in `elements`, `legend` or another part.
    pub fn has(&self, part: &str, name: &str) -> bool {
        self.shared.iter().any(|source| find(&source[part], name).is_some())
    }

    /// An element by its name in any letter case.
    pub fn element(&self, name: &str) -> Result<Element> {
        let defined = self.shared.iter().flat_map(element_names);
        let mut known: Vec<&str> = self.family.stock_elements().concat();
        defined.for_each(|name| known.extend((!known.contains(&name)).then_some(name)));
        let Some(name) = known.iter().find(|known| known.eq_ignore_ascii_case(name.trim())) else {
            return Err(Error::params(format!("unknown element {}; {}", quoted(name), suggest(name, known))));
        };
        let properties = self.properties(name)?;
        let mut element = self.describe(name, &properties);
        let is_key = |hit: &&str| self.family.is_link() && self.has("elements", hit);
        let key = properties["hit_by"].as_array().into_iter().flatten().filter_map(Value::as_str).find(is_key);
        if let Some(companion) = key.or((element.role == Role::Buried).then_some("jelly")) {
            element.companion = Some(Box::new(self.describe(companion, &self.properties(companion)?)));
        }
        Ok(element)
    }

    /// The engine writes out what an element takes from others.
    fn properties(&self, name: &str) -> Result<Value> {
        let level = json!({"game": self.family.name(), "include": self.shared, "elements": {name: {}}});
        Ok(find(&Level::undealt(&level)?.to_value()["elements"], name).cloned().unwrap_or_default())
    }

    fn describe(&self, name: &str, properties: &Value) -> Element {
        let is = |key: &str| properties[key] == true;
        let has = |key: &str| !properties[key].is_null();
        let hit_by = properties["hit_by"].as_array().map_or(&[][..], Vec::as_slice);
        let size = [0, 1].map(|side| properties["size"][side].as_i64().unwrap_or(1) as i32);
        let hp = properties["hp"].as_u64().unwrap_or(1) as u32;
        let is_link = self.family.is_link();
        let is_destructible = is_link || !hit_by.is_empty() && !is("armoured");
        let layer = properties["layer"].as_str().unwrap_or("piece");
        let role = match layer {
            "buried" => Role::Buried,
            "edge" => Role::Fence,
            "ground" if is("spreads") => Role::Paint,
            "ground" => Role::Ground,
            _ if is("exits") => Role::Ingredient,
            _ if size != [1, 1] => Role::Large,
            _ if has("countdown") || !is_destructible => Role::Rare,
            _ if is("spreads") => Role::Spreader,
            "cover" => Role::Cover,
            _ if is_link && is("matches") => Role::Rare,
            _ if is("falls") => Role::Faller,
            _ => Role::Blocker,
        };
        let acts = has("every") || has("rules");
        let has_key = is_link && hit_by.iter().any(|hit| hit != "neighbour" && hit != "pair");
        Element {
            name: name.into(),
            role,
            layer: match layer {
                "ground" | "buried" => Layer::Ground,
                "cover" => Layer::Cover,
                _ => Layer::Board,
            },
            hp,
            size,
            is_destructible,
            is_tough: acts || has("hit_kinds") || has("on_destroy") || hp > 2 || hit_by == ["blast"],
            takes_layers: is_destructible && !(acts || has_key || is("spreads") || is("hides") || role == Role::Rare),
            spawns: has("spawn"),
            displaces_tile: is_link && role == Role::Blocker,
            companion: None,
        }
    }
}

pub fn element_names(shared: &Value) -> impl Iterator<Item = &str> {
    shared["elements"].as_object().into_iter().flat_map(Map::keys).map(String::as_str)
}

fn find<'a>(entries: &'a Value, name: &str) -> Option<&'a Value> {
    entries.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, entry)| entry)
}
