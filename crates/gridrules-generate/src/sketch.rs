//! How a level looks: its shape and the places of its elements. No game is played to draw one.

use crate::canvas::Canvas;
use crate::outline::{self, Style};
use crate::palette::Element;
use crate::placing::{Placement, Placer};
use crate::setup::Setup;
use crate::template::Grids;
use gridrules_core::rules::{Fingerprint, Rng};

const OUTLINE_TRIES: u32 = 200;
const DRAWS: u32 = 40;
/// Two levels are told apart at a glance when this share of their cells differs, in percent.
const DISTINCT: usize = 20;

/// What a sketch is to show.
#[derive(Clone)]
pub struct Subject<'a> {
    /// These must all find a place.
    pub needed: Vec<&'a Element>,
    /// These are left out if there is no room.
    pub extras: Vec<&'a Element>,
    pub style: Style,
    /// How much of their usual share elements may take, in percent.
    pub load: usize,
}

#[derive(Debug, Clone)]
pub struct Sketch {
    pub grids: Grids,
    pub placements: Vec<Placement>,
    pub look: Look,
}

/// What the eye sees of a level.
#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    canvas: Canvas,
    /// For each cell: 0 where the board has none, and else a number for what lies on it.
    cells: Vec<u8>,
}

impl Look {
    fn of(grids: &Grids, placements: &[Placement]) -> Self {
        let mut cells: Vec<u8> = grids.live.iter().map(|&is_live| is_live.into()).collect();
        for placement in placements {
            let mark = Fingerprint::new().add_text(&placement.element.name).0 as u8;
            placement.cells.iter().for_each(|&cell| cells[cell] = (cells[cell] ^ mark).max(2));
        }
        Self { canvas: grids.canvas, cells }
    }

    /// From 0 for the same look, to [`DISTINCT`] and more. One with the same shape is never quite distinct.
    fn distance(&self, other: &Self) -> usize {
        if self.canvas != other.canvas {
            return DISTINCT;
        }
        let pairs = || self.cells.iter().zip(&other.cells);
        let percent = (pairs().filter(|(a, b)| a != b).count() * 100).div_ceil(self.cells.len());
        if pairs().all(|(&a, &b)| (a == 0) == (b == 0)) { percent.min(DISTINCT - 1) } else { percent }
    }
}

impl Sketch {
    /// The best of a few draws: one with all its elements, and unlike all `others`.
    pub fn unlike(setup: &Setup, subject: &Subject, others: &[Look], rng: &mut Rng) -> Option<Self> {
        let distinct = DISTINCT - usize::from(setup.template.grids.is_some());
        let wanted = subject.needed.len() + subject.extras.len();
        let mut best: Option<(usize, Self)> = None;
        for draw in 0..DRAWS {
            // The shapes of one style are few, and may all be taken.
            let style = if draw < DRAWS / 2 { subject.style } else { Style::Any };
            let Some(sketch) = Self::draw(setup, subject, style, rng) else { continue };
            let distance = others.iter().map(|other| sketch.look.distance(other)).fold(distinct, usize::min);
            let has_all = sketch.elements().count() == wanted;
            if has_all && distance == distinct {
                return Some(sketch);
            }
            let merit = 2 * distance + usize::from(has_all);
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                best = Some((merit, sketch));
            }
        }
        best.map(|(_, sketch)| sketch)
    }

    fn draw(setup: &Setup, subject: &Subject, style: Style, rng: &mut Rng) -> Option<Self> {
        let grids = match &setup.template.grids {
            Some(grids) => grids.clone(),
            None => (0..OUTLINE_TRIES).find_map(|_| draw_board(setup, style, rng))?,
        };
        let is_link = setup.family.is_link();
        let mut placer = Placer { grids: &grids, is_link, load: subject.load, placed: Vec::new() };
        if !subject.needed.iter().all(|element| placer.add(element, rng)) {
            return None;
        }
        for element in &subject.extras {
            placer.add(element, rng);
        }
        let placements = placer.placed;
        let sketch = Self { look: Look::of(&grids, &placements), grids, placements };
        (!is_link || has_wanted_pairs(setup, sketch.pairs())).then_some(sketch)
    }

    /// Without their companions.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.placements.iter().filter(|placement| !placement.is_companion).map(|placement| &placement.element)
    }

    pub fn cells(&self) -> u32 {
        self.grids.live.iter().filter(|&&is_live| is_live).count() as u32
    }

    /// In link. A template's own blockers count as tiles here.
    pub fn pairs(&self) -> u32 {
        let blockers = self.placements.iter().filter(|placement| placement.element.displaces_tile);
        (self.cells() - blockers.map(|placement| placement.cells.len() as u32).sum::<u32>()) / 2
    }
}

fn has_wanted_pairs(setup: &Setup, pairs: u32) -> bool {
    setup.size_comes_first || (setup.moves[0]..=setup.moves[1]).contains(&pairs)
}

fn draw_board(setup: &Setup, style: Style, rng: &mut Rng) -> Option<Grids> {
    let [usual_rows, usual_cols] = setup.family.usual_size();
    let is_link = setup.family.is_link();
    // The pairs that are asked for may need a board of another size.
    let more =
        if is_link && !setup.size_comes_first { (setup.moves[0] + setup.moves[1]).isqrt() as i32 - 7 } else { 0 };
    let mut side =
        |given: Option<u32>, usual| given.map_or_else(|| Some(rng.choose(usual)? + more), |side| Some(side as i32));
    let canvas = Canvas { rows: side(setup.rows, usual_rows)?, cols: side(setup.cols, usual_cols)? };
    let live = outline::draw(canvas, style, rng)?;
    let cells = live.iter().filter(|&&is_live| is_live).count() as u32;
    let pairs_up = cells.is_multiple_of(2) && has_wanted_pairs(setup, cells / 2);
    (!is_link || pairs_up).then(|| Grids::of_shape(setup.family, canvas, live))
}
