//! Giving the cells of one element a layer more or less, a mirrored pair at a time.

use super::knobs::{Direction, Original};
use gridrules_core::notation::{Word, half_width};
use gridrules_levels::{EditedLevel, PathStep};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;

const GRIDS: [&str; 3] = ["board", "ground", "cover"];
/// The built-in elements whose hit points are layers.
const LAYERED: [&str; 6] = ["jelly", "crate", "big_crate", "ice", "stone", "chain"];
/// An element may get so many layers, or as many as it has somewhere in the level.
const USUAL_LAYERS: u64 = 2;

#[derive(Clone)]
pub(super) struct Layers {
    pub element: String,
    direction: Direction,
    /// A step changes one more group. Its cells are in one row, so a symmetric board stays so.
    groups: Vec<Vec<Spot>>,
}

/// A cell with the element on it.
#[derive(Clone)]
struct Spot {
    /// The path of its row.
    row: Vec<PathStep>,
    /// Its place among the row's words, from the left and from the nearer side.
    col: usize,
    from_side: usize,
    layers: u64,
    /// What it is with a layer more or less.
    new_word: String,
}

impl Layers {
    /// One for each element that has a layer to lose, or room for one.
    pub fn all(level: &Original, direction: Direction) -> Vec<Self> {
        let mut spots = BTreeMap::<String, Vec<Spot>>::new();
        for row in rows(level) {
            let words = words_of(level.edited.get(&row));
            for (col, word) in words.iter().enumerate() {
                let Some((element, layers)) = layered(level, word) else { continue };
                let new_layers = if direction == Direction::Easier { layers - 1 } else { layers + 1 };
                let new_word = word_for(level, &element, new_layers);
                let from_side = col.min(words.len() - 1 - col);
                spots.entry(element).or_default().push(Spot { row: row.clone(), col, from_side, layers, new_word });
            }
        }
        let knobs = spots.into_iter().map(|(element, spots)| Self::of(element, spots, direction));
        knobs.filter(|knob| !knob.groups.is_empty()).collect()
    }

    /// The thickest cells lose a layer first, and the thinnest gain one first.
    fn of(element: String, mut spots: Vec<Spot>, direction: Direction) -> Self {
        let most = spots.iter().map(|spot| spot.layers).fold(USUAL_LAYERS, u64::max);
        let is_easier = direction == Direction::Easier;
        spots.retain(|spot| if is_easier { spot.layers > 1 } else { spot.layers < most });
        let mut groups = Vec::new();
        for row in spots.chunk_by_mut(|a, b| a.row == b.row) {
            row.sort_by_key(|spot| (std::cmp::Reverse(spot.from_side), spot.layers));
            groups.extend(row.chunk_by(|a, b| (a.from_side, a.layers) == (b.from_side, b.layers)).map(<[_]>::to_vec));
        }
        groups.sort_by_key(|group| if is_easier { most - group[0].layers } else { group[0].layers });
        Self { element, direction, groups }
    }

    pub fn last_step(&self) -> u32 {
        self.groups.len() as u32
    }

    pub fn turn(&self, level: &mut EditedLevel, step: u32) {
        let mut rows = Vec::<Vec<&Spot>>::new();
        for spot in self.groups[..step as usize].iter().flatten() {
            match rows.iter_mut().find(|row| row[0].row == spot.row) {
                Some(row) => row.push(spot),
                None => rows.push(vec![spot]),
            }
        }
        for spots in rows {
            let row = &spots[0].row;
            if let Some(text) = level.get(row).as_str() {
                let changed = spots.iter().fold(text.into(), |text: String, spot| with_word(&text, spot));
                level.set(row, changed.into(), self.says(row, spots.len()));
                continue;
            }
            for spot in spots {
                level.set(&[&row[..], &[spot.col.into()]].concat(), spot.new_word.as_str().into(), self.says(row, 1));
            }
        }
    }

    fn says(&self, row: &[PathStep], cells: usize) -> String {
        let place = match row {
            [_, PathStep::Index(stage), _, PathStep::Index(row)] => format!("row {row} of stage {stage}"),
            [.., PathStep::Index(row)] => format!("row {row}"),
            _ => "a row".into(),
        };
        let how = if self.direction == Direction::Easier { "less" } else { "more" };
        let cells = if cells == 1 { "1 cell".into() } else { format!("{cells} cells") };
        format!("{}: a layer {how} on {cells} in {place}", self.element)
    }
}

/// The path of every row of every grid.
fn rows(level: &Original) -> Vec<Vec<PathStep>> {
    let length = |path: &[PathStep]| level.edited.get(path).as_array().map_or(0, Vec::len);
    let stages = (0..length(&["stages".into()])).map(|stage| vec!["stages".into(), stage.into()]);
    let owners = [Vec::new()].into_iter().chain(stages);
    let grids = owners.flat_map(|owner: Vec<PathStep>| GRIDS.map(|grid| [&owner[..], &[grid.into()]].concat()));
    grids.flat_map(|grid| (0..length(&grid)).map(move |row| [&grid[..], &[row.into()]].concat())).collect()
}

fn words_of(row: &Value) -> Vec<String> {
    match row {
        Value::String(text) => spans(text).into_iter().map(|span| Word::new(&text[span]).0).collect(),
        Value::Array(cells) => cells.iter().map(|cell| Word::new(cell.as_str().unwrap_or_default()).0).collect(),
        _ => Vec::new(),
    }
}

/// Where the words of a row lie.
fn spans(row: &str) -> Vec<Range<usize>> {
    let separates = |letter: char| letter.is_whitespace() || [',', ';'].contains(&half_width(letter));
    let span = |word: &str| {
        let start = word.as_ptr().addr() - row.as_ptr().addr();
        start..start + word.len()
    };
    row.split(separates).filter(|word| !word.is_empty()).map(span).collect()
}

/// Columns that are lined up with spaces stay so, as far as there is room.
fn with_word(row: &str, spot: &Spot) -> String {
    let old = spans(row).swap_remove(spot.col);
    let rest = row[old.end..].trim_start_matches(' ');
    let is_lined_up = row.contains("  ") && row[old.end..].starts_with(' ');
    if !is_lined_up {
        return [&row[..old.start], &spot.new_word, &row[old.end..]].concat();
    }
    let width = row[old.start..row.len() - rest.len()].chars().count() - 1;
    format!("{}{:width$} {rest}", &row[..old.start], spot.new_word)
}

/// The element that a word stands for, and its layers.
fn layered(level: &Original, word: &str) -> Option<(String, u64)> {
    let word = level.expanded["legend"][word].as_str().unwrap_or(word);
    let (name, written) = word.split_once(':').map_or((word, None), |(name, layers)| (name, Some(layers)));
    let usual = usual_layers(level, name)?;
    let layers = written.map_or(Some(usual), |layers| layers.parse().ok().filter(|&layers| layers > 0))?;
    Some((name.into(), layers))
}

/// `None` for an element that more hit points would turn into something else, such as a bomb or chocolate.
fn usual_layers(level: &Original, name: &str) -> Option<u64> {
    let Some(element) = level.expanded["elements"].get(name) else { return LAYERED.contains(&name).then_some(1) };
    let is_lasting = element["hit_by"].as_array().is_some_and(Vec::is_empty);
    let is_active = element["spreads"] == true || element["exits"] == true || !element["countdown"].is_null();
    (!is_lasting && !is_active).then(|| element["hp"].as_u64().unwrap_or(1).max(1))
}

/// The legend's short name, if it has one.
fn word_for(level: &Original, element: &str, layers: u64) -> String {
    let mut short_names = level.expanded["legend"].as_object().into_iter().flat_map(|legend| legend.keys());
    let short = short_names.find(|short| layered(level, short) == Some((element.into(), layers)));
    let is_usual = layered(level, element) == Some((element.into(), layers));
    short.cloned().unwrap_or_else(|| if is_usual { element.into() } else { format!("{element}:{layers}") })
}
