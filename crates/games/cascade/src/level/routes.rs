//! Working out the routes of a level's board.

use super::Spec;
use crate::tables::{CLOCKWISE, Gauge, Portal, Routes, Script, Stream, index};
use gridrules_core::error::{Error, Result};
use gridrules_core::grid::{Bits, Cell, Direction, Geometry, Grid, Mask, stretch_below};
use gridrules_core::rules::Window;

/// The bits of all the scenes of a level together. Each scene has tables for every bit.
const MAX_SCENE_BITS: usize = 1 << 19;

/// The routes for each gravity and each place of the window that the rules can bring about, and the first scene.
pub(super) fn scenes<B: Bits>(
    spec: &Spec,
    script: &Script,
    geometry: &Geometry<B>,
    gaps: &Mask<B>,
) -> Result<(Vec<Routes<B>>, u16)> {
    let (windows, first) = spec.windows(script.sets(Gauge::Top))?;
    let mut gravities = vec![spec.gravity];
    if script.sets(Gauge::Gravity) {
        gravities.extend(CLOCKWISE.into_iter().filter(|&other| other != spec.gravity));
    }
    if gravities.len() * windows.len() * geometry.layout.bits() > MAX_SCENE_BITS {
        return Err(Error::limit("the board is past the limit for a window that moves; make it smaller"));
    }
    let arrows = spec.arrows(&geometry.layout)?;
    let mut scenes = Vec::new();
    for gravity in gravities {
        for &window in &windows {
            let in_window = geometry.layout.mask(&|cell| window.is_none_or(|window| window.holds(cell)));
            let (cells, gaps) = (&geometry.cells & &in_window, gaps & in_window);
            let scene = Scene { geometry, gravity, window, arrows: &arrows, cells, gaps };
            let is_turned = gravity != spec.gravity;
            let in_turn = |error: Error| if is_turned { error.at("when the gravity has turned") } else { error };
            scenes.push(scene.routes(spec).map_err(in_turn)?);
        }
    }
    Ok((scenes, first as u16))
}

/// A board under one gravity, with the window in one place.
struct Scene<'a, B> {
    geometry: &'a Geometry<B>,
    gravity: Direction,
    window: Option<Window>,
    arrows: &'a [Option<Direction>],
    cells: Mask<B>,
    gaps: Mask<B>,
}

impl<B: Bits> Scene<'_, B> {
    fn direction(&self, index: usize) -> Direction {
        self.arrows.get(index).copied().flatten().unwrap_or(self.gravity)
    }

    /// The bits beyond one in a direction, up to the side of the board, walls included.
    fn beyond(&self, index: usize, direction: Direction) -> impl Iterator<Item = usize> {
        let layout = &self.geometry.layout;
        let step = move |&index: &usize| layout.index(layout.cell(index).toward(direction));
        std::iter::successors(step(&index), step)
    }

    /// The cell in play that a cell's direction points at.
    fn ahead(&self, index: usize) -> Option<usize> {
        self.beyond(index, self.direction(index)).next().filter(|&next| self.cells.contains(next))
    }

    /// Whether no cell that falls the same way lies beyond this one.
    fn is_last(&self, index: usize, direction: Direction) -> bool {
        let falls_alike = |other| self.cells.contains(other) && self.direction(other) == self.direction(index);
        !self.beyond(index, direction).any(falls_alike)
    }

    fn routes(self, spec: &Spec) -> Result<Routes<B>> {
        let (geometry, cells) = (self.geometry, &self.cells);
        let mut portals = self.portals(spec)?;
        let mouths: Mask<B> = portals.iter().map(|portal| portal.from).collect();
        let outlets: Mask<B> = portals.iter().map(|portal| portal.to).collect();
        let (spawners, mut fed_by) = spawners(spec, geometry)?;
        // A spawner in the middle of a lane would never get its turn if pieces fell into its cell.
        let shut = &spawners | &outlets;
        let mut next: Vec<Option<usize>> = vec![None; geometry.layout.bits()];
        for index in cells - &mouths {
            next[index] = self.ahead(index).filter(|&ahead| !shut.contains(ahead));
        }
        let falling = cells.filter(|index| next[index].is_some());
        let down_lanes = falling.filter(|index| self.direction(index) == geometry.layout.gravity);
        let floors = cells - &down_lanes;
        portals.iter().for_each(|portal| next[portal.from] = Some(portal.to));
        let looping = shut_loops(&mut portals, &mut next, geometry)?;

        let pointed_at: Mask<B> = cells.iter().filter_map(|index| self.ahead(index)).collect();
        let is_top = |index| spec.top_spawners && self.is_last(index, self.direction(index).opposite());
        let entries = (cells - pointed_at - outlets).filter(is_top) | (spawners & cells);
        for index in
            (1..next.len()).rev().filter(|&index| next[index] == Some(index - 1) && !entries.contains(index - 1))
        {
            fed_by[index - 1] = fed_by[index];
        }
        let exits = match &spec.exits {
            Some(exits) => indices(geometry, exits, "exits")?.into_iter().collect::<Mask<B>>() & cells,
            None => (cells - mouths)
                .filter(|index| self.ahead(index).is_none() && self.is_last(index, self.direction(index))),
        };
        let to_exit =
            along_paths(
                &next,
                |index, onward: Option<Option<u16>>| {
                    if exits.contains(index) { Some(0) } else { onward.flatten().map(|steps| steps + 1) }
                },
            );
        let mut conveyors = conveyors(spec, geometry)?;
        conveyors.retain(|belt| belt.iter().all(|&index| cells.contains(index)));
        Ok(Routes {
            open_sky: (cells - stretch_below(&entries, cells, &floors)).is_empty(),
            currents: self.currents(&(falling - down_lanes)),
            slides: self.slides(&next),
            gravity: self.gravity,
            window: self.window,
            arrows: self.arrows.to_vec(),
            gaps: self.gaps,
            cells: self.cells,
            floors,
            entries,
            fed_by,
            portals,
            looping,
            exits,
            to_exit,
            conveyors,
        })
    }

    /// The level's portals, then one across each stretch of gaps.
    fn portals(&self, spec: &Spec) -> Result<Vec<Portal>> {
        let geometry = self.geometry;
        let (mut portals, mut mouths, mut outlets) = (Vec::new(), Mask::<B>::new(), Mask::<B>::new());
        for (at, portal) in spec.portals.iter().enumerate() {
            let ends = indices(geometry, &[portal.from, portal.to], &format!("portals[{at}]"))?;
            for (used, end, what) in
                [(&mut mouths, ends[0], "portal's \"from\""), (&mut outlets, ends[1], "portal's \"to\"")]
            {
                if used.contains(end) {
                    return Err(twice(geometry, end, what));
                }
                used.insert(end);
            }
            if ends.iter().all(|&end| self.cells.contains(end)) {
                portals.push(Portal { from: ends[0], to: ends[1], jump: true });
            }
        }
        for from in (&self.cells - mouths).into_iter().filter(|_| self.gaps.any()) {
            let mut way = self.beyond(from, self.direction(from));
            if way.next().is_some_and(|first| self.gaps.contains(first)) {
                let to = way.find(|&index| !self.gaps.contains(index));
                let to = to.filter(|&to| self.cells.contains(to) && !outlets.contains(to));
                portals.extend(to.map(|to| Portal { from, to, jump: false }));
            }
        }
        Ok(portals)
    }

    fn stream(&self, offset: Cell, from: Mask<B>) -> Stream<B> {
        Stream { from, offset, step: self.geometry.layout.step(offset) }
    }

    fn currents(&self, falling: &Mask<B>) -> Vec<Stream<B>> {
        let current = |direction| {
            self.stream(Cell::new(0, 0).toward(direction), falling.filter(|index| self.direction(index) == direction))
        };
        CLOCKWISE.into_iter().map(current).filter(|current| current.from.any()).collect()
    }

    fn slides(&self, next: &[Option<usize>]) -> Vec<Stream<B>> {
        let (geometry, layout) = (self.geometry, &self.geometry.layout);
        // A portal or a bend can take a piece back. A slide never adds one to the way ahead, so none comes round again.
        let goes_on = |from: usize, to: usize| {
            let (a, b, way) = (layout.cell(from), layout.cell(to), Cell::new(0, 0).toward(self.direction(from)));
            self.direction(to) == self.direction(from) && (b.row - a.row) * way.row + (b.col - a.col) * way.col > 0
        };
        let lifts = along_paths(next, |index, ahead: Option<u16>| {
            ahead.unwrap_or(0) + u16::from(next[index].is_some_and(|to| !goes_on(index, to)))
        });
        let slide = |direction: Direction, side: Direction| {
            let offset = Cell::new(0, 0).toward(direction).toward(side);
            let may_slide = |from: usize| {
                let to = layout.index(layout.cell(from).moved(offset)).filter(|&to| self.cells.contains(to));
                to.is_some_and(|to| {
                    let touches = layout.grid == Grid::Square || geometry.neighbours(from).any(|cell| cell == to);
                    self.direction(from) == direction && goes_on(from, to) && touches && lifts[to] <= lifts[from]
                })
            };
            self.stream(offset, self.cells.filter(may_slide))
        };
        let mut slides = Vec::new();
        for direction in
            CLOCKWISE.into_iter().filter(|&way| self.cells.iter().any(|index| self.direction(index) == way))
        {
            let is_upright = matches!(direction, Direction::Down | Direction::Up);
            let side = if is_upright { Direction::Left } else { Direction::Up };
            slides.extend([slide(direction, side), slide(direction, side.opposite())]);
        }
        slides
    }
}

impl<B: Bits> Routes<B> {
    /// The two ends of each portal, and of each step of a belt.
    pub(crate) fn joins(&self) -> impl Iterator<Item = (usize, usize)> {
        let belts =
            self.conveyors.iter().flat_map(|belt| belt.iter().copied().zip(belt.iter().copied().cycle().skip(1)));
        self.portals.iter().map(|portal| (portal.from, portal.to)).chain(belts)
    }

    /// The cells that a piece on `cells` can get to in one fall, portal, slide or step of a belt.
    pub(super) fn onward(&self, cells: &Mask<B>) -> Mask<B> {
        let joined: Mask<B> = self.joins().filter(|&(from, _)| cells.contains(from)).map(|(_, to)| to).collect();
        let slid = |all, slide: &Stream<B>| all | (cells & &slide.from).shifted(slide.step);
        self.slides.iter().fold(joined | self.below(cells, &self.floors), slid)
    }
}

/// The cells of the level's spawners, and for each bit the spawner on it, counted from 1.
fn spawners<B: Bits>(spec: &Spec, geometry: &Geometry<B>) -> Result<(Mask<B>, Vec<u8>)> {
    let (mut cells, mut fed_by) = (Mask::new(), vec![0; geometry.layout.bits()]);
    for (at, spawner) in spec.spawners.iter().enumerate() {
        for index in indices(geometry, &spawner.cells, &format!("spawners[{at}].cells"))? {
            if std::mem::replace(&mut fed_by[index], at as u8 + 1) != 0 {
                return Err(twice(geometry, index, "spawner"));
            }
            cells.insert(index);
        }
    }
    Ok((cells, fed_by))
}

fn indices<B: Bits>(geometry: &Geometry<B>, cells: &[Cell], place: &str) -> Result<Vec<usize>> {
    cells.iter().map(|&cell| index(geometry, cell).map_err(|error| error.at(place))).collect()
}

fn twice<B: Bits>(geometry: &Geometry<B>, index: usize, what: &str) -> Error {
    Error::level(format!("cell {} is used twice as a {what}; a cell can be one only once", geometry.layout.cell(index)))
}

/// Takes out the portals that lie on a circle, and refuses a circle of currents alone.
fn shut_loops<B: Bits>(
    portals: &mut Vec<Portal>,
    next: &mut [Option<usize>],
    geometry: &Geometry<B>,
) -> Result<Vec<Portal>> {
    let on_circle = circles(next);
    let looping: Vec<Portal> = portals.extract_if(.., |portal| portal.jump && on_circle[portal.from]).collect();
    looping.iter().for_each(|portal| next[portal.from] = None);
    match circles(next).iter().position(|&is_on_circle| is_on_circle) {
        None => Ok(looping),
        Some(index) => Err(Error::level(format!(
            "the currents lead in a circle through cell {}, so pieces would never rest; turn one arrow",
            geometry.layout.cell(index)
        ))),
    }
}

/// For each bit, whether the way on from it leads back to it.
fn circles(next: &[Option<usize>]) -> Vec<bool> {
    let mut on_circle = vec![true; next.len()];
    upstream_first(next).into_iter().for_each(|index| on_circle[index] = false);
    on_circle
}

/// The bits that lie on no circle, each before the one that it falls to.
fn upstream_first(next: &[Option<usize>]) -> Vec<usize> {
    let mut ways_in = vec![0_u32; next.len()];
    next.iter().flatten().for_each(|&to| ways_in[to] += 1);
    let mut order: Vec<usize> = (0..next.len()).filter(|&index| ways_in[index] == 0).collect();
    let mut done = 0;
    while let Some(&index) = order.get(done) {
        done += 1;
        if let Some(to) = next[index] {
            ways_in[to] -= 1;
            order.extend((ways_in[to] == 0).then_some(to));
        }
    }
    order
}

/// A value for each bit, computed from the value of the cell that it falls to.
fn along_paths<T: Copy + Default>(next: &[Option<usize>], value: impl Fn(usize, Option<T>) -> T) -> Vec<T> {
    let mut values = vec![T::default(); next.len()];
    for index in upstream_first(next).into_iter().rev() {
        values[index] = value(index, next[index].map(|to| values[to]));
    }
    values
}

fn conveyors<B: Bits>(spec: &Spec, geometry: &Geometry<B>) -> Result<Vec<Vec<usize>>> {
    let mut used = Mask::<B>::new();
    let belt = |(at, cells): (usize, &Vec<Cell>)| {
        let belt = indices(geometry, cells, &format!("conveyors[{at}]"))?;
        if belt.len() < 2 {
            return Err(Error::level(format!("conveyors[{at}] needs at least two cells")));
        }
        for &index in &belt {
            if used.contains(index) {
                return Err(twice(geometry, index, "step of a conveyor"));
            }
            used.insert(index);
        }
        Ok(belt)
    };
    spec.conveyors.iter().enumerate().map(belt).collect()
}
