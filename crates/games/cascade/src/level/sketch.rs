//! The board of a level as it is written. The level need not compile.

use super::parts::{arrow, cells_of, edge_between};
use super::script::GroupSpec;
use super::short::OrShort;
use super::spawners::SpawnerSpec;
use super::spec::{BuriedSpec, PortalSpec};
use super::{Spec, elements};
use crate::piece::{Coat, Token};
use crate::tables::{Content, Element, ElementId, SPECIALS, Stamp, Vocabulary, block, is_shown};
use gridrules_core::error::ErrorKind;
use gridrules_core::grid::{Cell, Grid};
use gridrules_core::rules::{Coating, Counter, Fixture, GoalKind, Layer, Piece};
use gridrules_spec::json;
use gridrules_spec::sketch::{BoardSketch, PaletteWord, SketchedPiece, WrittenPart};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A buried item is listed cell by cell, so one that no board could hold is left out.
const MAX_BURIED_CELLS: usize = 1 << 16;

struct Sketcher<'a> {
    spec: &'a Spec,
    words: Vocabulary,
    board: BoardSketch,
}

impl Spec {
    /// Lists are read from `written` item by item, so that one bad portal does not hide the others.
    pub(crate) fn sketch_board(&self, written: &Value) -> BoardSketch {
        let words = self.vocabulary_of(elements::valid_table(&self.elements));
        let mut sketcher = Sketcher { spec: self, words, board: BoardSketch::blank(self.rows, self.cols) };
        // In the order in which they lie on a cell, from the top.
        sketcher.add_edges();
        sketcher.add_exits_and_portals(written);
        sketcher.add_lists_of_cells(written);
        sketcher.add_grids();
        sketcher.add_buried(written);
        sketcher.add_first_moves();
        sketcher.add_palette();
        let mut board = sketcher.board;
        board.window = self.windows(false).ok().and_then(|(windows, _)| windows[0]);
        board.grids = self.written_grids(&board);
        board
    }
}

/// The items of a list that can be read, each with its path.
fn items<T: DeserializeOwned>(level: &Value, key: &str) -> impl Iterator<Item = (Vec<Value>, T)> {
    let list = level[key].as_array().into_iter().flatten().enumerate();
    list.filter_map(move |(at, item)| Some((vec![key.into(), at.into()], read(item)?)))
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    json::read(value, ErrorKind::InvalidLevel).ok()
}

fn in_cells(path: &[Value]) -> Vec<Value> {
    [path, &["cells".into()]].concat()
}

impl Sketcher<'_> {
    fn add_part(&mut self, path: Vec<Value>, cells: Vec<Cell>) {
        self.board.parts.push(WrittenPart { path, least: cells.len() as u32, cells, list: None });
    }

    fn add_list(&mut self, path: Vec<Value>, list: Vec<Value>, cells: Vec<Cell>, least: u32) {
        self.board.parts.push(WrittenPart { path, cells, list: Some(list), least });
    }

    fn counters(&self, id: ElementId) -> Vec<Counter> {
        let own = self.spec.elements.get(&self.words.element(id).name);
        let shown = own.into_iter().flat_map(|element| &element.counters).filter(|(name, _)| is_shown(name));
        shown.map(|(name, counter)| Counter::new(name.clone(), counter.0.start, counter.0.max)).collect()
    }

    fn piece(&self, stamp: Stamp) -> Piece {
        let piece = self.words.look(Token { kind: stamp.kind.unwrap_or(0), role: stamp.role }, 0);
        let element = Content::Piece(stamp).element();
        piece.with_counters(element.map_or(Vec::new(), |id| self.counters(id)))
    }

    fn add_coat(&mut self, layer: Layer, cell: Cell, Coat { id, hp }: Coat) {
        let coating = Coating::new(layer, cell, self.words.element(id).name.clone(), hp);
        self.board.layers.push(coating.with_counters(self.counters(id)));
    }

    fn add_grids(&mut self) {
        let [board, ground, cover] = self.spec.grids().unwrap_or_default();
        for cell in self.board.cells() {
            self.add_board_word(cell, board.as_ref().map_or("?", |board| board.at(cell)));
            for (layer, grid) in [(Layer::Ground, &ground), (Layer::Cover, &cover)] {
                match grid.as_ref().map(|grid| self.words.read(grid.at(cell))) {
                    None | Some(Ok(Content::Empty | Content::Wall | Content::Gap)) => {}
                    Some(Ok(Content::Coat(own, coat))) if own == layer => self.add_coat(layer, cell, coat),
                    Some(_) => self.board.unreadable.push(cell),
                }
            }
            match self.spec.currents.as_ref().map(|currents| arrow(currents.at(cell), cell)) {
                None | Some(Ok(None)) => {}
                Some(Ok(Some(direction))) => self.board.fixtures.push(Fixture::current(cell, direction)),
                Some(Err(_)) => self.board.unreadable.push(cell),
            }
        }
        self.board.unreadable.dedup();
    }

    fn add_board_word(&mut self, cell: Cell, word: &str) {
        match self.words.read(word) {
            Ok(Content::Empty | Content::Part) => {}
            Ok(Content::Wall) => self.board.walls.push(cell),
            Ok(Content::Gap) => {
                self.board.walls.push(cell);
                self.board.fixtures.push(Fixture::gap(cell));
            }
            Ok(Content::Piece(stamp)) => {
                self.board.pieces.push(SketchedPiece { cell, piece: self.piece(stamp), dealt: stamp.kind.is_none() });
            }
            Ok(Content::Coat(..)) | Err(_) => self.board.unreadable.push(cell),
        }
    }

    fn add_edges(&mut self) {
        for (word, edges) in &self.spec.edges {
            for (at, text) in edges.iter().enumerate() {
                let Ok(cells) = cells_of(text).take(3).collect::<Result<Vec<_>, _>>() else { continue };
                if let (&[a, b], Ok(Content::Coat(Layer::RightEdge, coat))) = (&cells[..], self.words.read(word))
                    && let Some((layer, cell)) = edge_between(a, b)
                {
                    self.add_coat(layer, cell, coat);
                }
                self.add_part(vec!["edges".into(), word.as_str().into(), at.into()], cells);
            }
        }
    }

    fn add_exits_and_portals(&mut self, written: &Value) {
        for (path, cell) in items(written, "exits") {
            self.board.fixtures.push(Fixture::exit(cell));
            self.add_part(path, vec![cell]);
        }
        for (path, PortalSpec { from, to }) in items(written, "portals") {
            self.board.fixtures.push(Fixture::portal(from, to));
            self.add_part(path, vec![from, to]);
        }
    }

    fn add_lists_of_cells(&mut self, written: &Value) {
        for (path, cells) in items::<Vec<Cell>>(written, "conveyors") {
            self.board.fixtures.push(Fixture::conveyor(cells.clone()));
            self.add_list(path.clone(), path, cells, 2);
        }
        for (path, spawner) in items::<SpawnerSpec>(written, "spawners") {
            self.board.fixtures.extend(spawner.cells.iter().copied().map(Fixture::spawner));
            self.add_list(path.clone(), in_cells(&path), spawner.cells, 1);
        }
        for (name, group) in written["groups"].as_object().into_iter().flatten() {
            let Some(OrShort(GroupSpec { cells, .. })) = read(group) else { continue };
            if is_shown(name) {
                self.board.fixtures.push(Fixture::group(name.clone(), cells.clone()));
            }
            let path = vec!["groups".into(), name.as_str().into()];
            let list = if group.is_array() { path.clone() } else { in_cells(&path) };
            // Rules may name it, so it stays even with no cells, for the designer to decide on.
            self.add_list(path, list, cells, 0);
        }
    }

    fn add_buried(&mut self, written: &Value) {
        let mut room = MAX_BURIED_CELLS;
        for (path, BuriedSpec { cell, size, element }) in items(written, "buried") {
            let cells: Vec<Cell> = block(cell, size).collect();
            let Some(left) = room.checked_sub(cells.len()) else { return };
            room = left;
            if let Ok(id) = self.words.element_id(element.as_deref().unwrap_or("treasure")) {
                let item = Coating::new(Layer::Buried, cell, self.words.element(id).name.clone(), 1);
                self.board.layers.push(item.with_size(Some(size)));
            }
            self.add_part(path, cells);
        }
    }

    fn add_first_moves(&mut self) {
        for (at, text) in self.spec.first_moves.iter().enumerate() {
            if let Ok(cells) = cells_of(text).collect() {
                self.add_part(vec!["first_moves".into(), at.into()], cells);
            }
        }
    }

    fn add_palette(&mut self) {
        let mut palette: Vec<_> = ["#", "_", "."].map(|word| PaletteWord::plain(word, None)).into();
        palette.extend(PaletteWord::kinds(self.spec.kinds));
        for word in ["*"].into_iter().chain(SPECIALS.map(|(name, _)| name)) {
            if let Ok(Content::Piece(stamp)) = self.words.read_plain(word) {
                palette.push(PaletteWord::plain(word, Some(self.piece(stamp))));
            }
        }
        let elements = (0..self.words.elements.len()).map(|id| self.palette_element(id as ElementId));
        palette.extend(elements.filter(|entry| entry.layer != Layer::RightEdge || self.spec.grid != Grid::Hex));
        self.board.palette = palette;
    }

    fn palette_element(&self, id: ElementId) -> PaletteWord {
        let element = self.words.element(id);
        let piece = match self.words.fresh(id) {
            Content::Piece(stamp) => self.piece(stamp),
            _ => Piece::of(0).with_element(Some(element.name.clone())).with_hp(element.is.hp),
        };
        PaletteWord {
            word: element.name.clone(),
            layer: element.is.layer,
            piece: Some(piece),
            dealt: element.is.layer == Layer::Piece && element.is.matches,
            takes_hits: !element.is.hit_by.is_empty() && element.is.countdown.is_none(),
            goal: Some(goal_for(element)),
        }
    }
}

fn goal_for(Element { is, .. }: &Element) -> GoalKind {
    if is.exits {
        GoalKind::BringDown
    } else if is.layer == Layer::Ground && is.spreads {
        GoalKind::Spread
    } else if is.layer == Layer::Buried || is.countdown.is_some() || is.spawn.is_some() {
        GoalKind::Collect
    } else {
        GoalKind::Clear
    }
}
