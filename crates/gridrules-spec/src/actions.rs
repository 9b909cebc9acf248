//! Numbering every move that a game on a board of one size could have.

use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Cell, Grid};
use gridrules_core::notation::Move;
use gridrules_core::rules::{Input, Rules, View};
use std::collections::BTreeMap;

/// Each step writes a mask of this length. Link on 38×38 is just within it.
const MAX_ACTIONS: usize = 1 << 20;

/// In a game of paths each other action adds a cell, and this last one plays them.
const END: &str = "end";

/// What a game's way of writing moves is asked.
pub(super) trait Speller {
    /// The cell of a name such as `e4`.
    fn cell(&self, name: &str) -> Option<Cell>;

    /// Whether this is how the game writes some move.
    fn knows(&self, mv: &str) -> bool;
}

impl<R: Rules> Speller for (&R, &R::State) {
    fn cell(&self, name: &str) -> Option<Cell> {
        self.0.read_cell(name)?.ok()
    }

    fn knows(&self, mv: &str) -> bool {
        self.0.read_move(self.1, mv).is_ok_and(|read| self.0.write_move(read) == mv)
    }
}

/// The moves by their numbers. Walls keep theirs, so that levels of one size share them.
pub(super) fn list(view: &View, taps_fire: bool, speller: &dyn Speller) -> Result<Vec<String>> {
    let (rows, cols) = (view.board.rows(), view.board.cols());
    let cells: Vec<Cell> = Cell::all(rows, cols).collect();
    let pair = |from, to| Move::pair(from, to).to_string();
    let taps = || cells.iter().map(Cell::to_string);
    let mut moves: Vec<String> = match view.input {
        Input::Swap => {
            // The step to a neighbour: rows, then columns from an even row and from an odd one.
            let ways: &[(i32, [i32; 2])] = match view.grid {
                Grid::Hex => &[(0, [1, 1]), (1, [0, 1]), (1, [-1, 0])],
                _ => &[(0, [1, 1]), (1, [0, 0])],
            };
            let swaps = ways.iter().flat_map(|&(down, across)| {
                cells.iter().filter_map(move |&from| {
                    let to = Cell::new(from.row + down, from.col + across[from.row as usize % 2]);
                    to.offset(rows, cols).map(|_| pair(from, to))
                })
            });
            swaps.chain(taps().filter(|_| taps_fire)).collect()
        }
        Input::Pair if cells.len() * (cells.len() - 1) / 2 > MAX_ACTIONS => {
            return Err(Error::limit(format!(
                "a board of {rows}×{cols} has more than {MAX_ACTIONS} pairs, each of them an action; use a smaller one"
            )));
        }
        Input::Pair => {
            let later = |(at, &from): (usize, &Cell)| cells[at + 1..].iter().map(move |&to| pair(from, to));
            cells.iter().enumerate().flat_map(later).collect()
        }
        Input::Tap if view.status.turn.is_some() => squares(rows, cols, speller).into_values().collect(),
        Input::Tap => taps().collect(),
        Input::Path => taps().chain([END.into()]).collect(),
        Input::Slide => ["left", "right", "up", "down"].map(String::from).into(),
        Input::Steer => (0..cols).flat_map(|col| (0..3).map(move |cycles| format!("{col},{cycles}"))).collect(),
        Input::Move => journeys(&squares(rows, cols, speller), rows as i32, speller),
        _ => return Err(Error::lacking("numbered actions")),
    };
    moves.extend(["stash", "pass", "claim"].into_iter().filter(|word| speller.knows(word)).map(String::from));
    if moves.is_empty() {
        return Err(Error::level("a board of one cell has no action; use a larger one"));
    }
    Ok(moves)
}

/// The name of each cell. Games differ in the number of their first rank, so the game is asked.
fn squares(rows: usize, cols: usize, speller: &dyn Speller) -> BTreeMap<Cell, String> {
    let longer = ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}")));
    let files = ('a'..='z').map(String::from).chain(longer).take(cols);
    let names = files.flat_map(|file| (0..=rows).map(move |rank| format!("{file}{rank}")));
    names.filter_map(|name| Some((speller.cell(&name)?, name))).collect()
}

/// From each square to each, and then the promotions of a game that has them.
fn journeys(squares: &BTreeMap<Cell, String>, rows: i32, speller: &dyn Speller) -> Vec<String> {
    let all = || squares.iter().flat_map(|from| squares.iter().map(move |to| (from, to)));
    let mut moves: Vec<String> = all().map(|((_, from), (_, to))| format!("{from}{to}")).collect();
    for ((from, from_name), (to, to_name)) in all() {
        if [(1, 0), (rows - 2, rows - 1)].contains(&(from.row, to.row)) && from.col.abs_diff(to.col) <= 1 {
            let promotions = ['q', 'r', 'b', 'n'].map(|piece| format!("{from_name}{to_name}{piece}"));
            moves.extend(promotions.into_iter().filter(|mv| speller.knows(mv)));
        }
    }
    moves
}
