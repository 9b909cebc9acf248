//! A level for an editor: as much of it as can be read, with no check and no deal.

use crate::Level;
use crate::draft::Draft;
use crate::include::{self, Fetch, no_files};
use gridrules_core::error::{Error, ErrorKind, Result};
use gridrules_core::notation::{Rows, Word};
use gridrules_spec::json;
use gridrules_spec::sketch::{BoardSketch, PaletteWord, WrittenGrid};
use serde::Serialize;
use serde_json::{Map, Value, json};

type Fields = Map<String, Value>;

const GRIDS: [&str; 4] = ["board", "ground", "cover", "currents"];
/// Each is read by itself where the whole cannot be, and no level has more.
const MAX_ENTRIES: usize = 256;

/// What an editor needs of a level. A level with errors has one too.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sketch {
    /// The level with its preset and every default written out, and without the keys that cannot be read.
    #[cfg_attr(feature = "schema", schemars(with = "gridrules_core::notation::schema::Level"))]
    pub level: Value,
    /// The level as it is written, errors too, with its keys in lower case and what it uses of shared files put in.
    pub written: Value,
    /// Its board.
    pub board: BoardSketch,
}

pub(crate) fn sketch(level: &Value, fetch: Fetch) -> Result<Sketch> {
    let Draft { mut fields, meta, .. } = Draft::of(level, fetch).or_else(|_| draft_alone(level))?;
    let readable = readable(with_whole_grids(&fields)?)?;
    if let Some(meta) = meta {
        fields.insert("meta".into(), Value::clone(&meta.value));
    }
    let written = Value::Object(fields);
    let mut board = readable.sketch(&written).ok_or_else(|| {
        Error::new(ErrorKind::Unsupported, "only levels of match3, blast, chain and link can be sketched")
    })?;
    for grid in &mut board.grids {
        let value = grid.path.iter().fold(&written, |value, step| match step {
            Value::String(key) => &value[key],
            index => &value[index.as_u64().unwrap_or(0) as usize],
        });
        grid.words = rows_of(value).into_iter().map(|row| row.into_iter().map(|word| word.0).collect()).collect();
    }
    for elements in include::unused_elements(level, &written, fetch) {
        add_to_palette(&mut board.palette, &written, elements);
    }
    count_kinds_as_written(&mut board.palette, written["empty"].as_i64().unwrap_or(0));
    Ok(Sketch { level: readable.to_value(), written, board })
}

/// A level whose shared files are missing or wrong. It keeps its `include`, so that no call takes it for whole.
fn draft_alone(level: &Value) -> Result<Draft> {
    let mut alone = level.clone();
    let mut include = None;
    if let Some(fields) = alone.as_object_mut().filter(|_| !include::is_shared(level)) {
        let key = fields.keys().find(|key| key.eq_ignore_ascii_case("include")).cloned();
        include = key.and_then(|key| fields.remove(&key));
    }
    let mut draft = Draft::of(&alone, &mut no_files)?;
    draft.fields.extend(include.map(|entries| ("include".into(), entries)));
    Ok(draft)
}

fn read(fields: Fields) -> Result<Level> {
    Level::read(Draft { fields, meta: None, origins: None })
}

/// The level without what cannot be read of it.
fn readable(fields: Fields) -> Result<Level> {
    if let Ok(level) = read(fields.clone()) {
        return Ok(level);
    }
    let mut base = only(&fields, &["game", "preset"]);
    if read(base.clone()).is_err() {
        base.remove("preset");
    }
    let fits = |key: &str, value: &Value| {
        let mut alone = base.clone();
        alone.insert(key.into(), value.clone());
        read(alone).is_ok()
    };
    let mut kept = base.clone();
    for (key, mut value) in fields.into_iter().take(MAX_ENTRIES) {
        if !fits(&key, &value) {
            let Value::Object(entries) = value else { continue };
            let fitting = entries.into_iter().take(MAX_ENTRIES).filter(|(name, own)| fits(&key, &json!({name: own})));
            value = Value::Object(fitting.collect());
        }
        if fits(&key, &value) {
            kept.insert(key, value);
        }
    }
    // Currents span all stages, so theirs is the one size that may still differ.
    read(kept.clone()).or_else(|_| {
        kept.remove("currents");
        read(kept)
    })
}

fn only(fields: &Fields, keys: &[&str]) -> Fields {
    keys.iter().filter_map(|&key| Some((key.into(), fields.get(key)?.clone()))).collect()
}

/// A grid's rows. One that is no row has no words.
fn rows_of(grid: &Value) -> Vec<Vec<Word>> {
    let row = |row: &Value| json::read::<Rows>(&json!([row]), ErrorKind::InvalidLevel).ok()?.0.pop();
    grid.as_array().into_iter().flatten().take(MAX_ENTRIES).map(|each| row(each).unwrap_or_default()).collect()
}

/// The level with each grid cut or filled to the size of the first.
fn with_whole_grids(fields: &Fields) -> Result<Fields> {
    let mut level = fields.clone();
    let Some(stages) = level.get_mut("stages").and_then(Value::as_array_mut).filter(|all| all.len() > 1) else {
        make_grids_whole(&mut level)?;
        return Ok(level);
    };
    stages.iter_mut().filter_map(Value::as_object_mut).try_for_each(make_grids_whole)?;
    level.retain(|key, _| !["board", "ground", "cover", "window", "rows", "cols"].contains(&key.as_str()));
    Ok(level)
}

fn make_grids_whole(owner: &mut Fields) -> Result<()> {
    let mut size = None;
    for name in GRIDS {
        let written = owner.get(name).map(rows_of).unwrap_or_default();
        let Some(first) = written.iter().find(|row| !row.is_empty()) else { continue };
        let (rows, cols) = *size.get_or_insert((written.len(), first.len()));
        let whole = Rows::from_fn(rows, cols, |cell| {
            let word = written.get(cell.row as usize).and_then(|row| row.get(cell.col as usize));
            word.map_or(WrittenGrid::blank_of(name).into(), |word| word.0.clone())
        });
        whole.size(name)?;
        owner.insert(name.into(), json::write(&whole.0));
    }
    if size.is_some() {
        owner.retain(|key, _| key != "rows" && key != "cols");
    }
    Ok(())
}

fn add_to_palette(palette: &mut Vec<PaletteWord>, written: &Value, elements: Fields) {
    let mut level = written.as_object().map(|fields| only(fields, &["game", "preset", "grid"])).unwrap_or_default();
    let is_among = |entry: &PaletteWord| {
        let element = entry.piece.as_ref().and_then(|piece| piece.element.as_deref());
        element.is_some_and(|element| elements.keys().any(|name| name.eq_ignore_ascii_case(element)))
    };
    level.insert("elements".into(), elements.clone().into());
    let Some(board) = readable(level).ok().and_then(|level| level.sketch(&Value::Null)) else { return };
    for entry in board.palette.into_iter().filter(is_among) {
        let is_used = written["elements"].as_object().is_some_and(|used| {
            let name = entry.piece.as_ref().and_then(|piece| piece.element.as_deref()).unwrap_or_default();
            used.keys().any(|own| own.eq_ignore_ascii_case(name))
        });
        match palette.iter_mut().find(|known| known.word == entry.word) {
            Some(_) if is_used => {}
            Some(built_in) => *built_in = entry,
            None => palette.push(entry),
        }
    }
}

/// Where 0 is no empty cell it is a kind: the one that the engine gives the last number.
fn count_kinds_as_written(palette: &mut Vec<PaletteWord>, empty: i64) {
    let is_kind = |entry: &PaletteWord| entry.word.parse::<u8>().is_ok();
    let (Some(first), Some(last)) = (palette.iter().position(is_kind), palette.iter().rposition(is_kind)) else {
        return;
    };
    if empty != 0 {
        palette[last].word = "0".into();
        palette[first..=last].rotate_right(1);
        palette.retain(|entry| entry.word != empty.to_string());
    }
}
