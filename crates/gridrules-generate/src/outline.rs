//! The shapes of boards: a rectangle with its corners cut, and at most one more feature.

use crate::canvas::{Canvas, Spot};
use gridrules_core::rules::Rng;

/// A piece that is cut away, measured from a corner, from the middle of an edge, or from the centre.
#[derive(Clone, Copy)]
enum Cut {
    Nothing,
    Slope(i32),
    Steep(i32),
    Shallow(i32),
    Block(i32, i32),
}

use Cut::{Block, Nothing, Shallow, Slope, Steep};

const CORNERS: &[Cut] = &[
    Nothing,
    Nothing,
    Nothing,
    Slope(1),
    Slope(1),
    Slope(2),
    Slope(2),
    Slope(3),
    Steep(4),
    Shallow(4),
    Block(2, 2),
    Block(1, 2),
    Block(2, 1),
    Block(1, 3),
];
const NOTCHES: &[Cut] = &[Slope(1), Slope(2), Slope(2), Slope(3), Block(1, 2), Block(2, 1), Block(2, 2), Block(1, 3)];
const WAISTS: &[Cut] = &[Slope(1), Slope(2), Steep(3), Block(1, 2), Block(2, 1), Block(2, 2)];
const HOLES: &[Cut] = &[Slope(1), Slope(2), Block(2, 1), Block(1, 2), Block(2, 2)];

impl Cut {
    fn covers(self, across: i32, down: i32) -> bool {
        match self {
            Nothing => false,
            Slope(size) => across + down < size,
            Steep(size) => 2 * across + down < size,
            Shallow(size) => across + 2 * down < size,
            Block(width, height) => across < width && down < height,
        }
    }

    fn draw(cuts: &[Self], canvas: Canvas, rng: &mut Rng) -> Self {
        let more = rng.below(canvas.growth() as u32 + 1) as i32;
        match cuts[rng.index(cuts.len())] {
            Nothing => Nothing,
            Slope(size) => Slope(size + more),
            Steep(size) => Steep(size + 2 * more),
            Shallow(size) => Shallow(size + 2 * more),
            Block(width, height) => Block(width + more, height + more),
        }
    }
}

#[derive(Clone, Copy)]
enum Feature {
    Plain,
    TopNotch(Cut),
    BottomNotch(Cut),
    BothNotches(Cut),
    Waist(Cut),
    Hole(Cut),
    /// Two upright slits, of this half height.
    Windows(i32),
    FourHoles,
}

impl Feature {
    fn draw(canvas: Canvas, rng: &mut Rng) -> Self {
        match rng.below(16) {
            0..4 => Self::Plain,
            4..6 => Self::TopNotch(Cut::draw(NOTCHES, canvas, rng)),
            6..8 => Self::BottomNotch(Cut::draw(NOTCHES, canvas, rng)),
            8..10 => Self::BothNotches(Cut::draw(NOTCHES, canvas, rng)),
            10..12 => Self::Waist(Cut::draw(WAISTS, canvas, rng)),
            12..14 => Self::Hole(Cut::draw(HOLES, canvas, rng)),
            14 => Self::Windows(1 + rng.below(2) as i32),
            _ => Self::FourHoles,
        }
    }

    fn covers(self, spot: Spot, canvas: Canvas) -> bool {
        let offset = 2 + canvas.growth();
        match self {
            Self::Plain => false,
            Self::TopNotch(cut) => cut.covers(spot.axis, spot.top),
            Self::BottomNotch(cut) => cut.covers(spot.axis, spot.bottom),
            Self::BothNotches(cut) => cut.covers(spot.axis, spot.top.min(spot.bottom)),
            Self::Waist(cut) => cut.covers(spot.side, spot.waist),
            Self::Hole(cut) => cut.covers(spot.axis, spot.waist),
            Self::Windows(height) => spot.axis == offset && spot.waist < height,
            Self::FourHoles => spot.axis == offset && spot.waist == offset,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Only corners are cut.
    Simple,
    Any,
    /// It has a feature, as a board needs that has nothing else to look at.
    Bold,
}

/// Which cells a board has, or `None` if this draw is no good shape.
pub fn draw(canvas: Canvas, style: Style, rng: &mut Rng) -> Option<Vec<bool>> {
    let top = Cut::draw(CORNERS, canvas, rng);
    let bottom = if rng.below(2) == 0 { top } else { Cut::draw(CORNERS, canvas, rng) };
    let feature = if style == Style::Simple { Feature::Plain } else { Feature::draw(canvas, rng) };
    if style == Style::Bold && (matches!(feature, Feature::Plain) || matches!((top, bottom), (Nothing, Nothing))) {
        return None;
    }
    let is_corner = |cell| {
        let spot = canvas.spot(cell);
        top.covers(spot.side, spot.top) || bottom.covers(spot.side, spot.bottom)
    };
    let is_feature = |cell| feature.covers(canvas.spot(cell), canvas);
    // Cuts that run into each other make ragged edges.
    let is_crowded = |cell| is_feature(cell) && canvas.neighbours(cell).any(is_corner);
    if canvas.cells().any(is_crowded) {
        return None;
    }
    let live: Vec<bool> = canvas.cells().map(|cell| !is_corner(cell) && !is_feature(cell)).collect();
    is_sound(canvas, &live).then_some(live)
}

/// Whether it fills its canvas, has most of its cells, and has no thin spike or neck.
fn is_sound(canvas: Canvas, live: &[bool]) -> bool {
    let has = |cell: Option<usize>| cell.is_some_and(|cell| live[cell]);
    let has_row = |row| (0..canvas.cols).filter(|&col| has(canvas.cell(row, col))).count() >= 2;
    let has_col = |col| (0..canvas.rows).filter(|&row| has(canvas.cell(row, col))).count() >= 3;
    let is_in_square = |cell| {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(|(down, right)| {
            has(canvas.step(cell, down, 0)) && has(canvas.step(cell, 0, right)) && has(canvas.step(cell, down, right))
        })
    };
    let cells = || canvas.cells().filter(|&cell| live[cell]);
    cells().count() * 100 >= live.len() * 66
        && (0..canvas.rows).all(has_row)
        && (0..canvas.cols).all(has_col)
        && cells().all(is_in_square)
}
