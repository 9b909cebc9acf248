//! The parts of a board that rules cannot give: edges, currents, the window, stages and given moves.

use super::Spec;
use super::script::RuleSpec;
use super::short::{HasShortForm, OneOrMore};
use crate::Cascade;
use crate::state::State;
use crate::tables::{Content, Vocabulary, index};
use gridrules_core::error::{Error, ErrorKind, Result, quoted, unquoted, within};
use gridrules_core::grid::{Bits, Cell, Direction, Geometry, Grid, Layout};
use gridrules_core::limits::MAX_SIDE;
use gridrules_core::notation::{Rows, Word, half_width, read_cell};
use gridrules_core::rules::{Layer, Trigger, Window};
use gridrules_spec::sketch::{BoardSketch, WrittenGrid};
use serde::{Deserialize, Serialize};

const MAX_FIRST_MOVES: usize = 100;
const MAX_STAGES: usize = 16;

/// The rows that are in play. Rules move it by setting `top`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct WindowSpec {
    /// How many.
    rows: u32,
    /// The first of them, at the start.
    #[serde(default)]
    top: u32,
}

impl From<u32> for WindowSpec {
    fn from(rows: u32) -> Self {
        Self { rows, top: 0 }
    }
}

impl HasShortForm for WindowSpec {
    type Short = u32;
    const EXPECTED: &'static str = "a number of rows, or {\"rows\": 6, \"top\": 0}";
}

/// One of several boards that are played in turn. They lie one below the other.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct StageSpec {
    board: Rows,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ground: Option<Rows>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cover: Option<Rows>,
    /// The condition on which the next stage starts. By default, that this one has nothing left that a goal needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<String>,
}

impl StageSpec {
    /// The walls to its left on a board of so many columns.
    fn margin(&self, cols: usize) -> usize {
        (cols - self.board.0[0].len()) / 2
    }
}

impl Spec {
    /// The rows and columns that each stage takes: those of the largest.
    fn stage_size(&self) -> Result<(usize, usize)> {
        let mut largest = (0, 0);
        for (at, stage) in self.stages.iter().enumerate() {
            let grids = [("board", &Some(stage.board.clone())), ("ground", &stage.ground), ("cover", &stage.cover)];
            let (mut rows, mut cols) = (None, None);
            Rows::fit(grids, [&mut rows, &mut cols], [1, 1]).map_err(|error| error.at(format!("stages[{at}]")))?;
            largest = (largest.0.max(rows.unwrap_or(0)), largest.1.max(cols.unwrap_or(0)));
        }
        Ok(largest)
    }

    /// The level's board, ground and cover. Stages lie one below the other, with walls round the smaller ones.
    pub(super) fn grids(&self) -> Result<[Option<Rows>; 3]> {
        let own = [&self.board, &self.ground, &self.cover];
        if self.stages.is_empty() {
            return Ok(own.map(Clone::clone));
        }
        within("the number of stages", self.stages.len(), 2..=MAX_STAGES)?;
        if own.iter().any(|grid| grid.is_some()) || self.window.is_some() {
            return Err(Error::level("a level with stages has no board, ground, cover or window of its own"));
        }
        let (rows, cols) = self.stage_size()?;
        within("the rows of all stages", rows * self.stages.len(), 1..=MAX_SIDE)?;
        let stack = |grid: fn(&StageSpec) -> Option<&Rows>| {
            Some(Rows::from_fn(rows * self.stages.len(), cols, |Cell { row, col }| {
                let stage = &self.stages[row as usize / rows];
                let margin = stage.margin(cols);
                let line = grid(stage).and_then(|grid| grid.0.get(row as usize % rows));
                let word = line.zip((col as usize).checked_sub(margin)).and_then(|(line, col)| line.get(col));
                word.map_or("#".into(), |Word(word)| word.clone())
            }))
        };
        Ok([
            stack(|stage| Some(&stage.board)),
            stack(|stage| stage.ground.as_ref()),
            stack(|stage| stage.cover.as_ref()),
        ])
    }

    /// Where the words of a sketch's cells are written.
    pub(super) fn written_grids(&self, board: &BoardSketch) -> Vec<WrittenGrid> {
        let names = ["board", "ground", "cover"];
        let mut grids = Vec::new();
        if self.stages.is_empty() {
            grids.extend(names.map(|name| board.whole_grid(name)));
        }
        for (at, stage) in self.stages.iter().enumerate() {
            let top = at * board.rows as usize / self.stages.len();
            grids.extend(names.map(|name| WrittenGrid {
                path: vec!["stages".into(), at.into(), name.into()],
                origin: Cell::new(top as i32, stage.margin(board.cols as usize) as i32),
                rows: stage.board.0.len() as u32,
                cols: stage.board.0[0].len() as u32,
                ..board.whole_grid(name)
            }));
        }
        grids.push(board.whole_grid("currents"));
        grids
    }

    /// For each stage but the last, its condition and the rule that ends it.
    pub(super) fn stage_rules(&self) -> Vec<(&str, RuleSpec)> {
        let rows = self.rows.unwrap_or(0) / self.stages.len().max(1);
        let mut rules = Vec::new();
        for (at, stage) in self.stages.iter().enumerate().take(self.stages.len().saturating_sub(1)) {
            let until = stage.until.as_deref().unwrap_or("not needed");
            let rule = RuleSpec {
                name: None,
                when: OneOrMore(vec![Trigger::Rest]),
                condition: Some(format!("top == {} and ({until})", at * rows)),
                then: OneOrMore(vec![format!("top += {rows}")]),
                otherwise: OneOrMore::default(),
            };
            rules.push((until, rule));
        }
        rules
    }

    /// Refuses a stage that would end before its first move.
    pub(super) fn check_stages<B: Bits>(&self, rules: &Cascade<B>) -> Result<()> {
        let needed = rules.in_the_way(&rules.opening);
        let ended = self.stages.iter().zip(&rules.scenes).take(self.stages.len().saturating_sub(1));
        match ended.enumerate().find(|(_, (stage, routes))| stage.until.is_none() && !needed.meets(&routes.cells)) {
            None => Ok(()),
            Some((at, _)) => Err(Error::level(format!(
                "stages[{at}] has nothing on it that a goal needs; say when it ends, as in \"until\": \"score >= 2000\""
            ))),
        }
    }

    /// Each place that the window can have, from the top down, and the one that it starts in.
    pub(super) fn windows(&self, can_move: bool) -> Result<(Vec<Option<Window>>, usize)> {
        let height = self.rows.unwrap_or(0) as u32;
        let (rows, first, step) = match (&self.window, self.stages.len() as u32) {
            (None, 0) => return Ok((vec![None], 0)),
            (None, stages) => (height / stages, 0, height / stages),
            (Some(window), _) => {
                let rows = within("window.rows", window.0.rows, 1..=height)?;
                (rows, within("window.top", window.0.top, 0..=height - rows)?, 1)
            }
        };
        if !can_move {
            return Ok((vec![Some(Window::new(first, rows))], 0));
        }
        let tops = (0..=height - rows).step_by(step as usize);
        Ok((tops.map(|top| Some(Window::new(top, rows))).collect(), first as usize))
    }

    /// For each bit, the direction that the level draws on it.
    pub(super) fn arrows(&self, layout: &Layout) -> Result<Vec<Option<Direction>>> {
        let Some(currents) = &self.currents else { return Ok(Vec::new()) };
        let mut arrows = vec![None; layout.bits()];
        for (cell, index) in layout.cells() {
            arrows[index] = arrow(currents.at(cell), cell)?;
        }
        Ok(arrows)
    }

    pub(super) fn lay_edges<B: Bits>(
        &self,
        state: &mut State<B>,
        geometry: &Geometry<B>,
        words: &Vocabulary,
    ) -> Result<()> {
        for (word, edges) in &self.edges {
            let place = format!("edges.{}", unquoted(word));
            let coat = match words.read(word).map_err(|error| error.at(&place))? {
                _ if self.grid == Grid::Hex => return Err(Error::level("edges are for square grids only").at(place)),
                Content::Coat(Layer::RightEdge, coat) => coat,
                _ => return Err(Error::level("this is no element of the layer \"edge\"").at(place)),
            };
            for (at, text) in edges.iter().enumerate() {
                let (layer, index) = edge(text, state, geometry).map_err(|error| error.at(format!("{place}[{at}]")))?;
                state.coat(words, layer, index, Some(coat));
            }
        }
        Ok(())
    }

    /// The bits of each given move.
    pub(super) fn given_moves<B: Bits>(&self, geometry: &Geometry<B>) -> Result<Vec<Vec<usize>>> {
        within("the number of first_moves", self.first_moves.len(), 0..=MAX_FIRST_MOVES)?;
        let read = |(at, text): (usize, &String)| {
            bits_of(text, geometry).map_err(|error| error.at(format!("first_moves[{at}]")))
        };
        self.first_moves.iter().enumerate().map(read).collect()
    }
}

/// Reads a word of `currents`.
pub(super) fn arrow(word: &str, cell: Cell) -> Result<Option<Direction>> {
    Ok(match word {
        "v" | "V" | "↓" => Some(Direction::Down),
        "^" | "↑" => Some(Direction::Up),
        "<" | "←" => Some(Direction::Left),
        ">" | "→" => Some(Direction::Right),
        "." | "#" | "_" => None,
        word => {
            let advice = "write v, ^, < or >, or . for the level's gravity";
            return Err(Error::level(format!("currents cell {cell} is {}; {advice}", quoted(word))));
        }
    })
}

/// Reads `3,4-3,5`, with any number of cells.
pub(super) fn cells_of(text: &str) -> impl Iterator<Item = Result<Cell>> {
    let cells = text.split(|letter| half_width(letter) == '-');
    cells.map(|cell| read_cell(cell).map_err(|error| error.blame(ErrorKind::InvalidLevel)))
}

fn bits_of<B: Bits>(text: &str, geometry: &Geometry<B>) -> Result<Vec<usize>> {
    cells_of(text).take(geometry.layout.bits()).map(|cell| index(geometry, cell?)).collect()
}

/// The layer of the edge between two neighbours, and the cell that holds it.
pub(super) fn edge_between(a: Cell, b: Cell) -> Option<(Layer, Cell)> {
    let (from, to) = (a.min(b), a.max(b));
    let sides = [(Layer::RightEdge, Direction::Right), (Layer::BottomEdge, Direction::Down)];
    sides.into_iter().find(|&(_, side)| from.toward(side) == to).map(|(layer, _)| (layer, from))
}

/// The layer and the bit of a new edge between two cells.
fn edge<B: Bits>(text: &str, state: &State<B>, geometry: &Geometry<B>) -> Result<(Layer, usize)> {
    let apart = || Error::level(format!("{} is no edge; name two neighbours, such as 3,4-3,5", quoted(text)));
    let [a, b] = bits_of(text, geometry)?[..] else { return Err(apart()) };
    let (first, second) = if geometry.layout.cell(a) < geometry.layout.cell(b) { (a, b) } else { (b, a) };
    let (from, to) = (geometry.layout.cell(first), geometry.layout.cell(second));
    let (layer, _) = edge_between(from, to).ok_or_else(apart)?;
    if state.coats(layer).cells.contains(first) {
        return Err(Error::level(format!("the edge {from}-{to} is given twice; keep one")));
    }
    Ok((layer, first))
}
