//! Random levels with random rules and parts: no panic, no hang, and the events rebuild the view.

use super::random_levels::Designer;
use crate::testing::{ErrorKind, Game, Level, Puppet, Save, check_conformance, seeded, try_level};
use gridrules_core::grid::Cell;
use proptest::prelude::*;
use serde_json::{Value, json};

const WORDS: &[&str] =
    &["crate", "?", "line", "2+blast", "rainbow", "bomb@9", "own_a", "own_b", "stone", "ingredient", "*"];
const COATS: &[&str] = &["jelly", "chain", "own_ground", "own_cover"];
const SETS: &[&str] = &[
    "board",
    "ordinary",
    "specials",
    "blockers",
    "ground",
    "covers",
    "empty",
    "exits",
    "needed",
    "line",
    "own_a",
    "own_b",
    "own_cover",
    "own_ground",
    "big_crate",
    "fence",
    "path",
];
const TRIGGERS: &[&str] = &["start", "rest", "move", "win", "counter"];
const TRIGGERS_WITH_CELLS: &[&str] =
    &["swap", "tap", "match", "clear", "made", "fire", "combine", "hit", "destroyed", "exit"];

/// Writes rules, with the names that their owner and trigger allow.
struct Author<'a> {
    designer: &'a mut Designer,
    names: Vec<&'static str>,
    has_window: bool,
    may_run_away: bool,
}

impl Author<'_> {
    fn cells(&mut self, depth: u32) -> String {
        if depth == 0 {
            let own = !self.names.is_empty() && self.designer.chance(2);
            return self.designer.pick(if own { &self.names } else { SETS }).into();
        }
        let (a, b, n) = (self.cells(depth - 1), self.cells(0), self.number(depth - 1));
        self.designer.pick(&[
            a.clone(),
            format!("beside({a})"),
            format!("around({a}) & {b}"),
            format!("(beside({a}) | {b})"),
            format!("({a} - {b})"),
            format!("pick(2, {a})"),
            format!("pick(1, {a})"),
            format!("rows(first({a}))"),
            format!("at({n} + 1, 2)"),
            format!("shift({a}, 1, {n})"),
            format!("area(hook, last({a}))"),
            format!("next(path, {a})"),
            format!("joined({a}, of_kind({n}))"),
            format!("where({a}, hp(it) > {n})"),
            format!("most({a}, kind(it))"),
        ])
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.designer.pick(&["0", "1", "2", "3", "-1", "n", "_m", "moves", "top", "goal(0)"]).into();
        }
        let (a, b, cells) = (self.number(depth - 1), self.number(0), self.cells(depth - 1));
        let sign = self.designer.pick(&["+", "-", "*", "/", "%", "<", "==", "or"]);
        self.designer.pick(&[format!("({a} {sign} {b})"), format!("count({cells})"), format!("load({cells})"), a])
    }

    fn action(&mut self) -> String {
        let (cells, other, number) = (self.cells(2), self.cells(1), self.number(1));
        let (word, coat) = (self.designer.pick(WORDS), self.designer.pick(COATS));
        let field = self.designer.pick(&["hp", "kind", "countdown", "load"]);
        let gauge = self.designer.pick(&["n", "_m", "gravity", if self.has_window { "top" } else { "n" }]);
        let sign = self.designer.pick(&["=", "+=", "-="]);
        let rare = self.designer.pick(&[
            "win",
            "lose",
            "shuffle",
            "shuffle",
            "shuffle kinds",
            "score += 7",
            "moves_left -= 1",
        ]);
        self.designer.pick(&[
            format!("hit {cells}"),
            format!("destroy {cells}"),
            format!("remove {cells}"),
            format!("put {word} on {cells}"),
            format!("put {coat} on {cells}"),
            format!("change {cells} to {word}"),
            format!("move {cells} to {other}"),
            format!("move {other} to beside({other})"),
            format!("{field}({cells}) {sign} {number}"),
            format!("{field}({other}) {sign} 1"),
            format!("{gauge} {sign} {number}"),
            format!("{gauge} += 1"),
            rare.into(),
        ])
    }

    fn rules(&mut self, is_owned: bool) -> Value {
        let rule = |_| {
            let has_cells = !self.designer.chance(3);
            let when = match (has_cells, is_owned && self.designer.chance(4)) {
                (true, true) => "match_beside",
                _ => self.designer.pick(if has_cells { TRIGGERS_WITH_CELLS } else { TRIGGERS }),
            };
            self.names = [is_owned.then_some("self"), has_cells.then_some("cells")].into_iter().flatten().collect();
            let mut rule = json!({"when": [when, if when == "hit" { "exit" } else { when }], "do": [self.action(), self.action()]});
            if self.designer.chance(2) && when != "tap" {
                rule["if"] = self.number(2).into();
            }
            if !(self.may_run_away && self.designer.chance(4)) {
                rule["if"] = format!("fuel and {}", rule["if"].as_str().unwrap_or("1")).into();
                rule["do"].as_array_mut().unwrap().push("fuel -= 1".into());
            }
            rule
        };
        (0..2).map(rule).collect()
    }
}

fn add_parts(designer: &mut Designer, level: &mut Value) {
    let (rows, cols) = (designer.rows, designer.cols);
    let word = |level: &Value, cell: Cell| {
        level["board"][cell.row as usize][cell.col as usize].as_str().unwrap_or("#").to_string()
    };
    let cells: Vec<Cell> = Cell::all(rows, cols).filter(|&cell| !"#_".contains(&word(level, cell))).collect();
    level["groups"] = json!({"path": {"cells": cells.iter().step_by(3).collect::<Vec<_>>()}});
    level["elements"]["fence"] =
        json!({"layer": "edge", "hit_by": designer.pick(&[json!([]), json!(["match", "blast"])])});
    if level["grid"] == "square" && designer.chance(2) {
        let pairs = cells.iter().flat_map(|&cell| [[0, 1], [1, 0]].map(|offset| (cell, cell.moved(offset.into()))));
        let edges = pairs.filter(|(_, next)| cells.contains(next) && designer.chance(6));
        level["edges"] = json!({"fence": edges.map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>()});
        level["makes"] = json!([{"shape": "hook", "make": designer.pick(WORDS)}]);
    }
    if designer.chance(3) {
        let usual = designer.pick(&[".", "v", ">"]);
        level["currents"] = json!(designer.grid(usual, &["v", ">", ">", "."]));
        level["gravity"] = designer.pick(&["down", "right"]).into();
    }
    if designer.chance(3) {
        level["window"] = json!({"rows": rows - 1, "top": designer.rng.below(2)});
    }
    if designer.chance(6) {
        level["first_moves"] = json!([format!("{}-{}", cells[0], cells[1]), cells[2].to_string()]);
    }
    let cover = &mut level["elements"]["own_cover"];
    cover["falls"] = designer.chance(2).into();
    cover["swaps"] = (cover["falls"] == true && cover["matches"] == true).into();
    cover["hides"] = (cover["matches"] == false && designer.chance(2)).into();
    for cell in cells {
        if [".", "=", "big_crate:2"].contains(&&*word(level, cell)) {
            level["cover"][cell.row as usize][cell.col as usize] = ".".into();
        }
    }
}

/// A level, unless it cannot be dealt, or has currents or rules that cannot end.
fn design(seed: u64, may_run_away: bool) -> Result<(Designer, Level), TestCaseError> {
    let mut designer = Designer::new(seed);
    let mut level = designer.level();
    add_parts(&mut designer, &mut level);
    level["shapes"] = json!({"hook": ["o x x", ". . x"]});
    level["counters"] = json!({"n": {"max": 5}, "_m": 2, "fuel": 60});
    if designer.chance(4) {
        level["game"] = "blast".into();
        level["preset"] = "boosters".into();
        level.as_object_mut().unwrap().retain(|key, _| !["mode", "min", "diagonals", "max_waves"].contains(&&**key));
    } else if seed.is_multiple_of(3) {
        level["game"] = "chain".into();
        level["specials"]["fired_by"] = "tap".into();
        level["diagonals"] = (level["grid"] != "hex" && seed.is_multiple_of(2)).into();
        level.as_object_mut().unwrap().retain(|key, _| !["preset", "mode", "max_waves"].contains(&&**key));
    }
    let mut author =
        Author { may_run_away, has_window: level.get("window").is_some(), designer: &mut designer, names: Vec::new() };
    for name in ["own_a", "own_b", "own_ground", "own_cover"] {
        let element = &mut level["elements"][name];
        element["rules"] = author.rules(true);
        element["counters"] = json!({"load": {"start": 1, "max": 3}});
        element["armoured"] = (element["matches"] != true && author.designer.chance(4)).into();
        if element["swaps"] == true && author.designer.chance(2) {
            element["swaps_freely"] = author.designer.pick(SETS).into();
        }
    }
    level["elements"]["big_crate"] = json!({"rules": author.rules(true)});
    level["groups"]["path"]["rules"] = author.rules(true);
    level["rules"] = author.rules(false);
    let excuses = ["could be dealt", "does not end", "lead in a circle", "nothing swaps"];
    match try_level(&level) {
        Ok(level) => Ok((designer, level)),
        Err(error) if excuses.iter().any(|excuse| error.to_string().contains(excuse)) => Err(TestCaseError::reject("")),
        Err(error) => Err(TestCaseError::fail(format!("{error}\n{level}"))),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, max_global_rejects: 100_000, ..seeded(100) })]

    #[test]
    fn any_level_whose_rules_end_conforms(seed: u64) {
        let (_, level) = design(seed, false)?;
        check_conformance(&level, 1);
    }

    #[test]
    fn any_move_or_help_is_refused_whole_or_replays(seed: u64) {
        let (mut designer, level) = design(seed, true)?;
        let Ok(mut game) = Game::new(&level, 0) else { return Ok(()) };
        for _ in 0..16 {
            let (before, moves) = (game.view(), game.moves());
            let is_move = !designer.chance(3) && !moves.is_empty();
            let done = if is_move { game.play(designer.pick(&moves)) } else { game.help(&designer.help()) };
            prop_assert!(!is_move || done.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Limit), "{:?}", done);
            Puppet::check(&before, &done.unwrap_or_default(), &game.view());
            prop_assert!(game.outcome().is_some() || !game.moves().is_empty());
        }
        let save = Save::from_json(&game.save().to_json())?;
        prop_assert_eq!(Game::load(&save)?.view(), game.view());
    }
}
