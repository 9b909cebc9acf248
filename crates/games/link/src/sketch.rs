//! The board of a level as it is written. The level need not compile.

use super::elements::{Element, Mechanics, Role};
use super::level::{Spec, covered};
use super::words::Content;
use gridrules_core::grid::Cell;
use gridrules_core::rules::{Layer, Piece};
use gridrules_spec::sketch::{BoardSketch, PaletteWord, SketchedPiece};

impl Spec {
    pub(super) fn sketch_board(&self) -> BoardSketch {
        let mut mechanics = self.mechanics_of(super::element_spec::compile_valid(&self.elements));
        // The designer sees what a cover hides from the player.
        mechanics.elements.iter_mut().for_each(|element| element.hides = false);
        let mut board = BoardSketch::blank(self.rows, self.cols);
        for cell in board.cells() {
            self.sketch_cell(&mechanics, cell, &mut board);
        }
        board.grids = ["board", "cover"].map(|name| board.whole_grid(name)).into();
        board.palette = ["#", "."].map(|word| PaletteWord::plain(word, None)).into();
        board.palette.extend(PaletteWord::kinds(self.kinds));
        board.palette.extend(mechanics.elements.iter().map(|element| palette_element(&mechanics, element)));
        board
    }

    fn sketch_cell(&self, mechanics: &Mechanics, cell: Cell, board: &mut BoardSketch) {
        let Ok(bare) = self.bare_content(mechanics, cell) else { return board.unreadable.push(cell) };
        let content = self.cover.as_ref().map_or(Ok(bare), |cover| covered(mechanics, bare, cover.at(cell)));
        if content.is_err() {
            board.unreadable.push(cell);
        }
        match content.unwrap_or(bare) {
            None => board.walls.push(cell),
            Some(Content { kind: Some(0), marks }) if marks.is_plain() => {}
            Some(Content { kind, marks }) => {
                let piece = mechanics.piece(kind.unwrap_or(0), marks);
                board.pieces.push(SketchedPiece { cell, piece, dealt: kind.is_none() });
            }
        }
    }
}

fn palette_element(mechanics: &Mechanics, element: &Element) -> PaletteWord {
    let is_tile = element.role == Role::Tile;
    let word = if is_tile { format!("?+{}", element.name) } else { element.name.clone() };
    let piece = match mechanics.read(&word) {
        Ok(content) if is_tile => mechanics.piece(0, content.marks),
        _ => Piece::of(0).with_element(Some(element.name.clone())).with_hp(element.hp),
    };
    let layer = if element.role == Role::Cover { Layer::Cover } else { Layer::Piece };
    PaletteWord { word, layer, piece: Some(piece), dealt: is_tile, takes_hits: !is_tile, goal: None }
}
