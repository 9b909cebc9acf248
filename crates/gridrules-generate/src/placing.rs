//! Finding a place on a board for one element.

use crate::canvas::Canvas;
use crate::palette::{Element, Layer, Role};
use crate::pattern::Figure::{self, *};
use crate::pattern::Pattern;
use crate::template::Grids;
use gridrules_core::rules::Rng;

const TRIES: u32 = 90;

/// The cells of one element.
#[derive(Debug, Clone)]
pub struct Placement {
    pub element: Element,
    /// Every cell that it takes; for a fence, the cell to its left.
    pub cells: Vec<usize>,
    /// Those that get more layers first.
    pub core: Vec<usize>,
    /// The top left cell and the size of each large piece or buried item.
    pub blocks: Vec<(usize, [i32; 2])>,
    /// Whether it would be hard to make out on or under another.
    is_delicate: bool,
    /// Whether it is there only for another element.
    pub is_companion: bool,
}

/// What suits an element that is laid out in a figure.
struct Taste {
    figures: &'static [Figure],
    /// The least and the most of the board that it takes, in percent.
    share: [usize; 2],
    /// The rows at the top that stay open, so that there is room to play.
    headroom: i32,
}

const AREAS: &[Figure] = &[
    Floor, Pyramid, Valley, Wings, Corners, Block, Diamond, Diamond, Twins, Picture, Picture, Picture, Bands, Frame,
    Cross, Chevron, Roof,
];
const HEAPS: &[Figure] = &[Floor, Pyramid, Valley, Block, Diamond];
const WALLS: &[Figure] = &[
    Floor, Pyramid, Valley, Wings, Block, Diamond, Twins, Picture, Band, Pillars, Comb, Checker, Frame, Ring, Cross,
    Chevron, Roof,
];
const LINES: &[Figure] = &[Band, Bands, Pillars, Wings, Twins, Frame, Ring, Cross, Saltire, Chevron, Roof];
const DOTS: &[Figure] = &[Studs, Studs, Saltire, Band, Pillars, Cross, Twins];

impl Taste {
    fn of(element: &Element, is_link: bool, rows: i32) -> Self {
        let (figures, share, headroom) = match element.role {
            Role::Rare => (&[Studs][..], [2, 7], 1),
            Role::Blocker if is_link => (DOTS, [4, 14], 1),
            _ if is_link => (LINES, [10, 30], 0),
            Role::Ground if !element.is_tough => (AREAS, [20, 60], 0),
            Role::Ground => (AREAS, [10, 30], 0),
            Role::Paint => (&[Block, Diamond, Band, Cross, Twins][..], [5, 18], 2),
            _ if element.is_tough => (DOTS, [3, 12], rows / 3),
            Role::Spreader => (HEAPS, [10, 26], rows / 2),
            Role::Cover => (LINES, [11, 28], 2),
            Role::Faller => (WALLS, [11, 28], 2),
            _ => (WALLS, [12, 36], rows / 3),
        };
        Self { figures, share, headroom }
    }
}

/// A board that elements are being put on.
pub struct Placer<'a> {
    pub grids: &'a Grids,
    pub is_link: bool,
    /// How much of their usual share elements may take, in percent.
    pub load: usize,
    pub placed: Vec<Placement>,
}

impl Placer<'_> {
    /// Places an element with its companion, or else nothing.
    pub fn add(&mut self, element: &Element, rng: &mut Rng) -> bool {
        let before = self.placed.len();
        if let Some(companion) = &element.companion {
            let Some(placement) = self.find(companion, rng) else { return false };
            self.placed.push(Placement { is_companion: true, ..placement });
        }
        match self.find(element, rng) {
            Some(placement) => self.placed.push(placement),
            None => self.placed.truncate(before),
        }
        self.placed.len() > before
    }

    fn find(&self, element: &Element, rng: &mut Rng) -> Option<Placement> {
        (0..TRIES).find_map(|tries| {
            let mut placement = Placement {
                element: element.clone(),
                cells: Vec::new(),
                core: Vec::new(),
                blocks: Vec::new(),
                is_delicate: false,
                is_companion: false,
            };
            match element.role {
                Role::Large | Role::Buried => self.lay_blocks(&mut placement, rng),
                Role::Ingredient => self.lay_on_top(&mut placement, rng),
                Role::Fence => self.lay_fences(&mut placement, rng),
                _ => self.lay_figure(&mut placement, tries >= TRIES * 2 / 3, rng),
            }?;
            self.sits_well(&placement).then_some(placement)
        })
    }

    fn canvas(&self) -> Canvas {
        self.grids.canvas
    }

    /// Whether the board, as the template or the outline has it, takes the element on this cell.
    fn is_open(&self, element: &Element, cell: usize) -> bool {
        let [board, ground, cover] = &self.grids.words;
        match element.layer {
            Layer::Ground => self.grids.live[cell] && ground[cell] == ".",
            _ => board[cell] == "?" && cover[cell] == ".",
        }
    }

    /// Figures lie apart or wholly on a ground, since one that cuts across another spoils both.
    fn sits_well(&self, new: &Placement) -> bool {
        let lies_on = |upper: &Placement, lower: &Placement| {
            lower.element.role == Role::Ground && upper.cells.iter().all(|cell| lower.cells.contains(cell))
        };
        let fits = |old: &Placement| {
            let are_bold = !old.is_delicate && !new.is_delicate;
            let stacks = are_bold && old.element.layer != new.element.layer || new.element.role == Role::Buried;
            let is_apart = old.cells.iter().all(|cell| !new.cells.contains(cell));
            is_apart || stacks && (lies_on(new, old) || lies_on(old, new))
        };
        !new.cells.is_empty() && self.placed.iter().all(fits)
    }

    /// A board that leaves no room for a whole figure gets a `lenient` one, which it may cut.
    fn lay_figure(&self, placement: &mut Placement, lenient: bool, rng: &mut Rng) -> Option<()> {
        let canvas = self.canvas();
        let taste = Taste::of(&placement.element, self.is_link, canvas.rows);
        let pattern = Pattern::draw(taste.figures, canvas, rng);
        let depth = |cell| pattern.depth(canvas.spot(cell));
        let whole: Vec<usize> = canvas.cells().filter(|&cell| depth(cell) >= 0).collect();
        let cells: Vec<usize> = whole.iter().copied().filter(|&cell| self.is_open(&placement.element, cell)).collect();
        let may_be_cut = pattern.figure.may_be_cut();
        let least_kept = if may_be_cut { 65 } else { 100 };
        let is_whole = cells.len() * 100 >= whole.len() * least_kept && (may_be_cut || !pattern.runs_off(canvas));
        let has_neighbour = |&cell: &usize| canvas.neighbours(cell).any(|other| cells.contains(&other));
        let has_no_crumbs = pattern.figure.is_dotted() || cells.iter().all(has_neighbour);
        let live = self.grids.live.iter().filter(|&&is_live| is_live).count();
        let [least, most] = taste.share.map(|share| (live * share * self.load / 10_000).max(2));
        let least = if lenient { least.div_ceil(2) } else { least };
        let has_headroom = cells.iter().all(|&cell| canvas.row(cell) >= taste.headroom);
        let keeps_pairs = !placement.element.displaces_tile || cells.len().is_multiple_of(2);
        let is_cut_by_template = lenient && self.placed.is_empty() && cells.len() * 2 >= whole.len();
        let looks_right = (is_whole || is_cut_by_template) && has_no_crumbs;
        if !(looks_right && has_headroom && keeps_pairs && (least..=most).contains(&cells.len())) {
            return None;
        }
        placement.core = cells.iter().copied().filter(|&cell| depth(cell) > 0).collect();
        if placement.core.is_empty() {
            placement.core = inner_half(canvas, &cells);
        }
        placement.is_delicate = matches!(pattern.figure, Picture | Checker | Ring | Saltire | Comb);
        placement.cells = cells;
        Some(())
    }

    /// A row or two of rectangles, each with its mirror image.
    fn lay_blocks(&self, placement: &mut Placement, rng: &mut Rng) -> Option<()> {
        let canvas = self.canvas();
        let is_buried = placement.element.role == Role::Buried;
        let ground = self.placed.last().filter(|_| is_buried);
        for _ in 0..2 + rng.below(2) {
            let size = if is_buried {
                rng.choose(&[[2, 2], [2, 2], [2, 1], [1, 2], [3, 1], [1, 3]])?
            } else {
                placement.element.size
            };
            let highest = if is_buried { 0 } else { canvas.rows / 3 };
            let row = highest + rng.below((canvas.rows - highest) as u32) as i32;
            let col = rng.below(canvas.cols as u32 / 2) as i32;
            let mut corners = vec![col, canvas.cols - size[1] - col];
            corners.dedup();
            let mut grown = placement.clone();
            let mut fits = true;
            for col in corners {
                grown.blocks.extend(canvas.cell(row, col).map(|corner| (corner, size)));
                for part in 0..size[0] * size[1] {
                    let is_free = |cell: &usize| {
                        let is_hidden = ground.is_none_or(|ground| ground.cells.contains(cell));
                        self.is_open(&placement.element, *cell) && is_hidden && !grown.cells.contains(cell)
                    };
                    let cell = canvas.cell(row + part / size[1], col + part % size[1]).filter(is_free);
                    fits &= cell.is_some();
                    grown.cells.extend(cell);
                }
            }
            if fits {
                *placement = grown;
            }
        }
        let is_crowded = !is_buried && placement.cells.len() * 10_000 > canvas.cells().len() * 30 * self.load.max(70);
        let least = if placement.element.size == [1, 1] || placement.element.size == [2, 2] { 2 } else { 1 };
        (placement.blocks.len() >= least && !is_crowded).then_some(())
    }

    /// On the top cell of a few columns, none at a side.
    fn lay_on_top(&self, placement: &mut Placement, rng: &mut Rng) -> Option<()> {
        let canvas = self.canvas();
        let offsets: &[i32] = rng.choose(&[&[0][..], &[1], &[1], &[2], &[2], &[0, 2]])?;
        for col in 0..canvas.cols {
            let spot = canvas.spot(col as usize);
            if offsets.contains(&spot.axis) {
                let top = (0..canvas.rows).filter_map(|row| canvas.cell(row, col)).find(|&cell| self.grids.live[cell]);
                placement.cells.push(top.filter(|&cell| spot.side > 0 && self.is_open(&placement.element, cell))?);
            }
        }
        Some(())
    }

    /// Two upright runs, which stop no piece from falling.
    fn lay_fences(&self, placement: &mut Placement, rng: &mut Rng) -> Option<()> {
        let canvas = self.canvas();
        let length = 2 + rng.below(3) as i32;
        let first_row = canvas.rows - length - rng.below(3) as i32;
        let col = 1 + rng.below((canvas.cols as u32 / 2).max(2) - 1) as i32;
        for row in first_row..first_row + length {
            for left in [col, canvas.cols - 2 - col] {
                let is_live = |cell: &usize| self.grids.live[*cell];
                canvas.cell(row, left + 1).filter(is_live)?;
                placement.cells.push(canvas.cell(row, left).filter(is_live)?);
            }
        }
        placement.cells.dedup();
        Some(())
    }
}

/// The cells nearer to the middle column, or else the lower ones.
fn inner_half(canvas: Canvas, cells: &[usize]) -> Vec<usize> {
    let below_mean = |measure: &dyn Fn(usize) -> i32| {
        let sum: i32 = cells.iter().map(|&cell| measure(cell)).sum();
        cells.iter().copied().filter(|&cell| measure(cell) * (cells.len() as i32) < sum).collect::<Vec<_>>()
    };
    let inner = below_mean(&|cell| canvas.spot(cell).axis);
    if inner.is_empty() { below_mean(&|cell| canvas.spot(cell).bottom) } else { inner }
}
