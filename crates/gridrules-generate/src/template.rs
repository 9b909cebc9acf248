//! What all levels of a campaign start from: a template's fixed parts, or next to nothing.

use crate::canvas::Canvas;
use crate::family::Family;
use crate::options::TemplatePart;
use crate::palette::GRID_KEYS;
use gridrules_core::error::{Error, ErrorKind, Result};
use gridrules_core::notation::Rows;
use gridrules_levels::{Level, whole_value};
use gridrules_spec::json;
use serde_json::{Map, Value, json};

const MAX_SIDE: i32 = 32;
const USUALLY_KEPT: &[TemplatePart] = &[TemplatePart::Shape, TemplatePart::Pieces, TemplatePart::Kinds];
/// Beside the grids, the keys that name cells.
const SHAPE_KEYS: &[&str] = &["portals", "conveyors", "spawners", "exits", "currents", "window"];
const PIECE_KEYS: &[&str] = &["buried", "edges", "first_moves"];
/// They belong to the one level.
const OWN_KEYS: &[&str] = &["name", "meta", "medals", "$schema"];

/// The words of `board`, `ground` and `cover`, each in reading order.
#[derive(Debug, Clone)]
pub struct Grids {
    pub canvas: Canvas,
    pub words: [Vec<String>; 3],
    /// The cells that are part of the board.
    pub live: Vec<bool>,
}

impl Grids {
    /// A board of dealt pieces in this shape.
    pub fn of_shape(family: Family, canvas: Canvas, live: Vec<bool>) -> Self {
        let has_live = |cell, way| (1..).map_while(|far| canvas.step(cell, way * far, 0)).any(|other| live[other]);
        let word = |cell: usize| match () {
            () if live[cell] => "?",
            () if family.is_link() => ".",
            // Pieces fall through a gap, where a wall would leave the cells below it hard to fill.
            () if has_live(cell, -1) && has_live(cell, 1) => "_",
            () => "#",
        };
        let board = canvas.cells().map(|cell| word(cell).into()).collect();
        let blank = vec![".".to_string(); live.len()];
        Self { canvas, words: [board, blank.clone(), blank], live }
    }

    /// `level` has its defaults written out.
    fn read(family: Family, level: &Value, with_pieces: bool) -> Result<Self> {
        let [rows, cols] = ["rows", "cols"].map(|key| level[key].as_i64().unwrap_or(0) as i32);
        if rows.max(cols) > MAX_SIDE {
            return Err(Error::limit(format!("it is larger than the limit of {MAX_SIDE} rows and columns")));
        }
        let canvas = Canvas { rows, cols };
        let mut grids = Self::of_shape(family, canvas, vec![true; canvas.cells().len()]);
        for (key, words) in GRID_KEYS.into_iter().zip(&mut grids.words).filter(|(key, _)| !level[key].is_null()) {
            let Rows(rows) = json::read(&level[key], ErrorKind::InvalidLevel)?;
            for (cell, (word, written)) in words.iter_mut().zip(rows.into_iter().flatten()).enumerate() {
                let meant = level["legend"][&written.0].as_str().unwrap_or(&written.0);
                let is_blank = matches!(meant, "." | "0" | "-1");
                let is_cut = key == "board" && (matches!(meant, "#" | "_") || family.is_link() && is_blank);
                grids.live[cell] &= !is_cut;
                if is_cut || with_pieces && meant != word && !(is_blank && word == ".") {
                    *word = written.0;
                }
            }
        }
        Ok(grids)
    }
}

#[derive(Default)]
pub struct Template {
    /// The keys that every level has as they are.
    pub keys: Map<String, Value>,
    /// Its elements and its legend, as a shared object. A level takes those that it uses.
    pub definitions: Value,
    pub grids: Option<Grids>,
    pub rows: Option<u32>,
    pub cols: Option<u32>,
    /// Those that every level starts with.
    pub goals: Vec<Value>,
    pub has_fixed_goals: bool,
    pub kinds: Option<u32>,
    pub moves: Option<u32>,
    /// Whether it has a board whose pieces are kept, and so itself sees to what its goals ask for.
    pub has_pieces: bool,
    /// What the words on its grids stand for, each without its numbers.
    pub names_drawn: Vec<String>,
}

impl Template {
    /// For a campaign with no template.
    pub fn blank(family: Family) -> Self {
        let mut keys = Map::new();
        if family == Family::Blast {
            keys.insert("preset".into(), "boosters".into());
        }
        Self { keys, definitions: json!({}), ..Self::default() }
    }

    pub fn read(family: Family, written: &Value, keep: Option<&[TemplatePart]>) -> Result<Self> {
        let level = Level::from_value(written)?;
        let full = level.to_value();
        check(family, &level, &full, keep.unwrap_or_default())?;
        let mut keys = written_keys(written, &full)?;
        let keeps = |part| keep.unwrap_or(USUALLY_KEPT).contains(&part);
        let keeps_pieces = keeps(TemplatePart::Pieces);
        let keeps_shape = keeps_pieces || keeps(TemplatePart::Shape);
        let names_cells = [&GRID_KEYS[..], SHAPE_KEYS, PIECE_KEYS].concat().iter().any(|key| keys.contains_key(*key));
        let grids = (keeps_shape && names_cells).then(|| Grids::read(family, &full, keeps_pieces)).transpose()?;
        let number = |value: &Value| value.as_u64().map(|number| number as u32);
        let side = |key| number(&full[key]).filter(|_| keeps_shape && (names_cells || keys.contains_key(key)));
        let has_own_kinds = keeps(TemplatePart::Kinds) && (keep.is_some() || keys.contains_key("kinds"));
        let has_fixed_goals = keeps(TemplatePart::Goals);
        let goals = keys.get("goals").and_then(Value::as_array).filter(|_| keeps_pieces || has_fixed_goals);
        let mut template = Self {
            rows: side("rows"),
            cols: side("cols"),
            goals: goals.cloned().unwrap_or_default(),
            has_fixed_goals,
            has_pieces: keeps_pieces && names_cells,
            kinds: number(&full["kinds"]).filter(|_| has_own_kinds || keys.contains_key("weights")),
            moves: number(&full["end"]["moves"]).filter(|_| keeps(TemplatePart::Moves)),
            names_drawn: grids.as_ref().map(|grids| names_on(grids, &full["legend"])).unwrap_or_default(),
            definitions: take_definitions(&mut keys, keeps_pieces),
            grids,
            keys,
        };
        let dropped = [
            OWN_KEYS,
            &GRID_KEYS,
            &["rows", "cols", "goals", "kinds"],
            if keeps_shape { &[] } else { SHAPE_KEYS },
            if keeps_pieces { &[] } else { PIECE_KEYS },
        ];
        let dropped = dropped.concat();
        template.keys.retain(|key, _| !dropped.contains(&key.as_str()));
        Ok(template)
    }

    /// The words that its goals have for what is to be cleared, collected and so on.
    pub fn goal_subjects(&self) -> impl Iterator<Item = String> {
        let fields = self.goals.iter().filter_map(Value::as_object).flatten();
        let subjects = fields.filter(|(key, _)| matches!(key.as_str(), "clear" | "collect" | "spread" | "bring_down"));
        subjects.map(|(_, subject)| subject.as_str().map_or_else(|| json::text(subject), str::to_lowercase))
    }
}

fn check(family: Family, level: &Level, full: &Value, keep: &[TemplatePart]) -> Result<()> {
    let has_moves = !full["end"]["moves"].is_null();
    let fault = match () {
        () if level.game() != family.name() => {
            &format!("it is a level of {}, and not of {}; give one of the same game", level.game(), family.name())
        }
        () if full["preset"] == "samegame" => "samegame has no goals to balance; use the preset refill or boosters",
        () if !full["stages"].is_null() => "it has stages, and a generated level has one board; take them out",
        () if family.is_link() && (keep.contains(&TemplatePart::Moves) || keep.contains(&TemplatePart::Goals)) => {
            "link is won by clearing the board in time, so it has no moves or goals to keep; leave those out of keep"
        }
        () if family.is_link() => return Ok(()),
        () if !has_moves && !full["end"]["time_ms"].is_null() => {
            "it is played against the clock, and a generated level has a move limit; take end.time_ms out"
        }
        () if !has_moves && keep.contains(&TemplatePart::Moves) => "it has no move limit to keep; set end.moves",
        () if full["goals"].is_null() && full["end"]["score"].is_null() && keep.contains(&TemplatePart::Goals) => {
            "it has no goals to keep; give it some, or leave goals out of keep"
        }
        () => return Ok(()),
    };
    Err(Error::params(fault))
}

/// The keys as the designer wrote them, in lower case and with no file left to include.
fn written_keys(written: &Value, full: &Value) -> Result<Map<String, Value>> {
    let whole = whole_value(written)?;
    // With `empty`, the kinds that it writes are not the level's.
    let keys = if whole.get("empty").is_some() { full } else { &whole };
    Ok(keys.as_object().cloned().unwrap_or_default())
}

fn take_definitions(keys: &mut Map<String, Value>, keeps_pieces: bool) -> Value {
    let mut definitions = json!({});
    for part in ["elements", "legend"] {
        if let Some(entries) = keys.remove(part).filter(Value::is_object) {
            definitions[part] = entries;
        }
    }
    // An element that only arrives in play is named nowhere else.
    for (name, element) in definitions["elements"].as_object().into_iter().flatten() {
        if keeps_pieces && element.get("spawn").is_some() {
            keys.entry("elements").or_insert(Value::Null)[name] = json!({});
        }
    }
    definitions
}

fn names_on(grids: &Grids, legend: &Value) -> Vec<String> {
    let words = grids.words.iter().flatten().map(|word| legend[word].as_str().unwrap_or(word));
    let mut names = Vec::new();
    for name in words.flat_map(|word| word.split('+')).filter_map(|part| part.split([':', '@']).next()) {
        let name = name.to_lowercase();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
