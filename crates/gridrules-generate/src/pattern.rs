//! The figures in which elements are laid out. Each is the same on the left and on the right.

use crate::canvas::{Canvas, Spot};
use gridrules_core::rules::Rng;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Floor,
    Pyramid,
    Valley,
    Wings,
    Corners,
    Block,
    Diamond,
    Twins,
    Picture,
    Band,
    Bands,
    Pillars,
    Comb,
    Checker,
    Frame,
    Ring,
    Cross,
    Saltire,
    Chevron,
    Roof,
    Studs,
}

/// The right half of each picture, from its middle column. `O` is its core.
const PICTURES: &[&[&str]] = &[
    // Hearts.
    &[".xx.", "xOOx", "OOOx", "OOx.", "Ox..", "x..."],
    &[".x.", "xOx", "OOx", "Ox.", "x.."],
    // A tree, a crown, an arrow, a butterfly, an hourglass, a cup, a mushroom and an anchor.
    &["x...", "Ox..", "OOx.", "OOxx", "x..."],
    &["x.x", "x.x", "xxx", "OOO"],
    &["Ox..", "Ox..", "Oxxx", "Oxx.", "Ox..", "x..."],
    &["..xx", ".xOx", "OOx.", ".xOx", "..xx"],
    &["xxx", "Ox.", "O..", "Ox.", "xxx"],
    &["OOx", "OOx", "Ox.", "x..", "xx."],
    &["xx..", "OOx.", "OOOx", "x...", "x..."],
    &["x...", "Ox..", "O...", "O..x", "Oxxx"],
];

impl Figure {
    /// Whether it follows the board's edge, and so still looks whole where the board's shape cuts into it.
    pub fn may_be_cut(self) -> bool {
        use Figure::*;
        matches!(self, Floor | Pyramid | Valley | Wings | Corners | Band | Bands | Pillars | Comb | Checker)
    }

    /// Whether its cells stand apart on purpose.
    pub fn is_dotted(self) -> bool {
        use Figure::*;
        matches!(self, Checker | Ring | Saltire | Studs)
    }
}

#[derive(Clone, Copy)]
pub struct Pattern {
    pub figure: Figure,
    /// Both from 1. What they measure depends on the figure.
    size: i32,
    height: i32,
    /// Twice the row of its centre, which may lie between two rows.
    centre: i32,
    picture: &'static [&'static str],
}

impl Pattern {
    pub fn draw(figures: &[Figure], canvas: Canvas, rng: &mut Rng) -> Self {
        let growth = canvas.growth() as u32;
        let lowered = [0, 0, 0, 1, 2, 2, 3, 4][rng.index(8)];
        Self {
            figure: figures[rng.index(figures.len())],
            size: 1 + rng.below(4 + 2 * growth) as i32,
            height: 1 + rng.below(3 + growth) as i32,
            centre: canvas.rows - 1 + lowered,
            picture: PICTURES[rng.index(PICTURES.len())],
        }
    }

    /// How far inside the figure a spot lies: 0 on its rim, and less outside it. The spot may be off the board.
    pub fn depth(self, spot: Spot) -> i32 {
        let Self { size, height, .. } = self;
        let Spot { top, bottom, side, axis, .. } = spot;
        let off_centre = (2 * top - self.centre).abs() / 2;
        let line = |is_on: bool| i32::from(is_on) - 1;
        match self.figure {
            Figure::Floor => size - 1 - bottom,
            Figure::Pyramid => size + 1 - axis - bottom,
            Figure::Valley => size - side - bottom,
            Figure::Wings => (height.min(2) - 1 - side).min(size - off_centre),
            Figure::Corners => size - side - top.min(bottom),
            Figure::Block => (size - 1 - axis).min(height - 1 - off_centre),
            Figure::Diamond => size - axis - off_centre,
            Figure::Twins if height == 1 => 1 - (axis - size.max(2)).abs() - off_centre,
            Figure::Twins => line((size..size + 2).contains(&axis) && off_centre < height - 1),
            Figure::Picture => self.picture_depth(spot),
            Figure::Band => line(off_centre == 0 && side >= height - 1),
            Figure::Bands => line(off_centre == height && side >= size / 2),
            Figure::Pillars => line((axis == size || height == 1 && axis == size - 2) && bottom <= height + 2),
            Figure::Comb => line(bottom == 0 || axis % 2 == height % 2 && bottom <= size),
            Figure::Checker => line((axis + bottom) % 2 == height % 2 && bottom <= size + 1),
            Figure::Frame => line((axis - size).max(off_centre - height) == 0),
            Figure::Ring => line(axis + off_centre == size + 1),
            Figure::Cross => line(axis.min(off_centre) == 0 && axis.max(off_centre) <= size),
            Figure::Saltire => line(axis == off_centre && axis <= size),
            Figure::Chevron => line((0..2).contains(&(bottom - axis - height + 1)) && axis <= size + 1),
            Figure::Roof => line((0..2).contains(&(size + height - bottom - axis)) && axis <= size + 1),
            Figure::Studs => line(axis % 2 == size % 2 && axis <= size && off_centre == height - 1),
        }
    }

    fn picture_depth(self, spot: Spot) -> i32 {
        let first_row = (self.centre + 2 - self.picture.len() as i32) / 2;
        let row = self.picture.get((spot.top - first_row) as usize);
        match row.and_then(|row| row.as_bytes().get(spot.axis as usize)) {
            Some(b'O') => 1,
            Some(b'x') => 0,
            _ => -1,
        }
    }

    /// Whether the board's own edge cuts a part off it.
    pub fn runs_off(self, canvas: Canvas) -> bool {
        let beyond_side = Spot { side: -1, axis: (canvas.cols + 1) / 2, ..canvas.spot(0) };
        let is_in = |top: i32, spot: Spot| self.depth(Spot { top, bottom: canvas.rows - 1 - top, ..spot }) >= 0;
        let runs_off_end = |col| [-1, canvas.rows].into_iter().any(|top| is_in(top, canvas.spot(col)));
        (0..canvas.rows).any(|top| is_in(top, beyond_side)) || (0..canvas.cols as usize).any(runs_off_end)
    }
}
