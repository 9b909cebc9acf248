//! Writing a sketch and its dials as a level's JSON.

use crate::canvas::Canvas;
use crate::dials::Dials;
use crate::palette::{GRID_KEYS, Role};
use crate::placing::Placement;
use crate::setup::Setup;
use crate::sketch::Sketch;
use gridrules_core::error::Result;
use gridrules_levels::whole_value;
use serde_json::{Value, json};

const MAX_GOALS: usize = 8;

/// The level with no limit and no medals yet. It has the definitions that it uses, and includes nothing.
pub fn compose(setup: &Setup, sketch: &Sketch, dials: &Dials) -> Result<Value> {
    let mut writer = Writer { setup, canvas: sketch.grids.canvas, level: setup.template.keys.clone().into() };
    let mut grids = sketch.grids.words.clone();
    for placement in &sketch.placements {
        writer.place(placement, dials.layers, &mut grids[placement.element.layer as usize]);
    }
    let mut level = writer.level;
    level["game"] = setup.family.name().into();
    level["kinds"] = dials.kinds.into();
    for (key, words) in GRID_KEYS.into_iter().zip(grids) {
        if key == "board" || words.iter().any(|word| word != ".") {
            level[key] = words.chunks(sketch.grids.canvas.cols as usize).map(|row| row.join(" ")).collect();
        }
    }
    if setup.family.is_link() {
        add_link_keys(&mut level, dials);
    } else {
        level["goals"] = goals(setup, sketch, dials).into();
    }
    level["include"] = setup.library.shared.clone().into();
    whole_value(&level)
}

fn add_link_keys(level: &mut Value, dials: &Dials) {
    if level.get("difficulty").is_none() {
        level["difficulty"] = dials.difficulty.into();
    }
    if let Some(gravity) = dials.gravity.filter(|_| level.get("gravity").or(level.get("gravities")).is_none()) {
        level["gravity"] = gravity.into();
    }
}

fn goals(setup: &Setup, sketch: &Sketch, dials: &Dials) -> Vec<Value> {
    let mut goals = setup.template.goals.clone();
    if setup.template.has_fixed_goals {
        return goals;
    }
    let taken: Vec<String> = setup.template.goal_subjects().collect();
    let is_new = |placement: &&Placement| !taken.contains(&placement.element.name.to_lowercase());
    goals.extend(sketch.placements.iter().filter(is_new).filter_map(|placement| goal(sketch, placement, dials.layers)));
    let colours = dials.colours.iter().filter(|&&kind| dials.collect > 0 && kind <= dials.kinds);
    goals.extend(colours.map(|kind| json!({"collect": kind, "count": dials.collect})));
    goals.truncate(MAX_GOALS);
    goals
}

fn goal(sketch: &Sketch, placement: &Placement, layers: u32) -> Option<Value> {
    let name = &placement.element.name;
    let placed = placement.cells.len() as u32;
    Some(match placement.element.role {
        _ if placement.is_companion => return None,
        Role::Buried => json!({"collect": name}),
        Role::Ingredient => json!({"bring_down": name, "count": placed + layers}),
        Role::Paint => json!({"spread": name, "count": sketch.cells() * (70 + 8 * layers) / 500 * 5}),
        _ if !placement.element.is_destructible => return None,
        _ if placement.element.spawns => json!({"collect": name, "count": placed + 3 + layers}),
        _ => json!({"clear": name}),
    })
}

struct Writer<'a> {
    setup: &'a Setup,
    canvas: Canvas,
    level: Value,
}

impl Writer<'_> {
    fn place(&mut self, placement: &Placement, layers: u32, grid: &mut [String]) {
        let element = &placement.element;
        let word = |cell: usize| {
            let more = match element.role {
                _ if !element.takes_layers => 0,
                Role::Large => 1 + layers,
                _ => (layers + u32::from(placement.core.contains(&cell))) / 2,
            };
            if more == 0 { element.name.clone() } else { format!("{}:{}", element.name, element.hp + more) }
        };
        let canvas = self.canvas;
        match element.role {
            Role::Buried => {
                for &(corner, size) in &placement.blocks {
                    let mut item = json!({"cell": [canvas.row(corner), canvas.col(corner)], "size": size});
                    if element.name != "treasure" {
                        item["element"] = element.name.as_str().into();
                    }
                    push(&mut self.level["buried"], item);
                }
            }
            Role::Fence => {
                for &cell in &placement.cells {
                    let (row, col) = (canvas.row(cell), canvas.col(cell));
                    push(&mut self.level["edges"][word(cell)], format!("{row},{col}-{row},{}", col + 1).into());
                }
            }
            Role::Large => {
                placement.cells.iter().for_each(|&cell| grid[cell] = "=".into());
                placement.blocks.iter().for_each(|&(corner, _)| grid[corner] = self.letter_for(&word(corner)));
            }
            _ => placement.cells.iter().for_each(|&cell| grid[cell] = self.letter_for(&word(cell))),
        }
    }

    /// One letter of the legend, which keeps a grid's columns in line: as a rule `c` for `crate` and `C` for `crate:2`.
    fn letter_for(&mut self, word: &str) -> String {
        let mut known = self.level["legend"].as_object().into_iter().flatten();
        if let Some((letter, _)) = known.find(|(_, own)| *own == word) {
            return letter.clone();
        }
        let library = &self.setup.library;
        let cased =
            |letter: char| if word.contains(':') { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
        let mut letters = word.chars().filter(char::is_ascii_alphabetic).chain('a'..='z').map(cased).map(String::from);
        let is_free = |letter: &String| {
            self.level["legend"].get(letter).is_none()
                && !library.has("legend", letter)
                && !library.has("elements", letter)
        };
        let Some(letter) = letters.find(is_free) else { return word.into() };
        self.level["legend"][&letter] = word.into();
        letter
    }
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}
