//! Checking a level and building its rules.

use super::super::piece::{Body, Role, Token};
use super::super::state::State;
use super::super::{Buried, Cascade};
use super::{
    Content, ElementSet, Family, FiredBy, HitBy, MAX_GOALS, Routes, Spawning, Spec, Stamp, Target, Vocabulary,
    elements, index, running_weights,
};
use crate::error::{Error, Result, quoted, within};
use crate::grid::{Bits, Cell, Geometry, Grid, Layout, Mask, Matcher};
use crate::limits::{MAX_CASCADE, MAX_KINDS, MAX_SIDE};
use crate::notation::Rows;
use crate::rules::Layer;

/// A set of them is one `u64`.
const MAX_BURIED: usize = 64;

const MAX_LEGEND: usize = 1000;

impl Spec {
    pub(in super::super) fn layout(&self) -> Result<Layout> {
        Layout::new(self.rows.unwrap_or(0), self.cols.unwrap_or(0), self.grid, self.gravity)
    }

    fn validate(&self) -> Result<()> {
        if self.kinds < 2 {
            let kinds = self.kinds;
            return Err(Error::level(format!(
                "kinds is {kinds}, so every piece would match every other; use at least 2 kinds"
            )));
        }
        within("kinds", self.kinds, 2..=MAX_KINDS)?;
        within("min", self.min, 2..=MAX_SIDE)?;
        let cells = self.rows.unwrap_or(1) * self.cols.unwrap_or(1);
        within("max_waves", self.max_waves as usize, 1..=(MAX_CASCADE / cells).min(1000))?;
        within("the number of entries in legend", self.legend.len(), 0..=MAX_LEGEND)?;
        within("the number of goals", self.goals.len(), 0..=MAX_GOALS)?;
        within("the number of buried items", self.buried.len(), 0..=MAX_BURIED)?;
        let specials = &self.specials;
        let effects = [specials.blast, specials.line_line, specials.line_blast, specials.blast_blast];
        for (name, effect) in ["blast", "line+line", "line+blast", "blast+blast"].into_iter().zip(effects) {
            effect.validate().map_err(|error| error.at(format!("specials.{name}")))?;
        }
        self.end.validate().and_then(|()| self.medals.validate())
    }

    fn vocabulary(&self) -> Result<Vocabulary> {
        let mut words = Vocabulary {
            elements: elements::table(&self.elements)?,
            legend: self.legend.clone(),
            coloured_specials: self.specials.fired_by == FiredBy::Match,
            hex: self.grid == Grid::Hex,
        };
        for (name, meaning) in &self.legend {
            let place = || format!("legend entry {}", quoted(name));
            if name.is_empty() || name.contains(|letter: char| letter.is_whitespace() || ",;，；".contains(letter)) {
                return Err(
                    Error::level("a short name cannot be blank, or hold a space, comma or semicolon").at(place())
                );
            }
            words.read_plain(&meaning.0).map_err(|error| error.at(place()))?;
        }
        elements::link_actions(&mut words)?;
        Ok(words)
    }
}

/// The cells of a level's or a snapshot's three grids, read by `read`.
pub(in super::super) struct Grids([Vec<Content>; 3]);

impl Grids {
    pub fn read(layout: &Layout, grids: [Option<&Rows>; 3], read: impl Fn(&str) -> Result<Content>) -> Result<Self> {
        let mut all =
            [Content::Piece(Stamp::RANDOM), Content::Empty, Content::Empty].map(|blank| vec![blank; layout.bits()]);
        for ((name, layer), (rows, contents)) in LAYERS.into_iter().zip(grids.into_iter().zip(&mut all)) {
            let Some(rows) = rows else { continue };
            if rows.size(name)? != (layout.rows, layout.cols) {
                return Err(Error::level(format!("{name} is not the size of the level's board")));
            }
            for (cell, index) in layout.cells() {
                let word = rows.at(cell);
                contents[index] = match (read(word), layer) {
                    (Ok(Content::Wall | Content::Gap), Layer::Ground | Layer::Cover) => Ok(Content::Empty),
                    (Ok(Content::Coat(own, _)), _) if own != layer => Err(misplaced(word, &own.to_string())),
                    (Ok(Content::Piece(_) | Content::Part), Layer::Ground | Layer::Cover) => {
                        Err(misplaced(word, "board"))
                    }
                    (content, _) => content,
                }
                .map_err(|error| error.at(format!("{name} cell {cell}")))?;
            }
        }
        Ok(Self(all))
    }

    fn stamps(&self) -> impl Iterator<Item = Content> + '_ {
        self.0[0].iter().copied()
    }

    /// Puts the grids on an empty state, and returns the cells whose kind is still to be drawn.
    pub fn lay<B: Bits>(&self, state: &mut State<B>, geometry: &Geometry<B>, words: &Vocabulary) -> Result<Mask<B>> {
        let mut dealt = Mask::new();
        for ((name, _), contents) in LAYERS.into_iter().zip(&self.0) {
            for (cell, index) in geometry.layout.cells() {
                let fault = |message: &str| Err(Error::level(format!("{name} cell {cell}: {message}")));
                match contents[index] {
                    Content::Empty | Content::Wall | Content::Gap => {}
                    _ if !geometry.cells.contains(index) => {
                        return fault("the board has a wall here; write \".\" or \"#\"");
                    }
                    Content::Coat(layer, coat) => state.coat(words, layer, index, Some(coat)),
                    Content::Part if state.pieces.tagged.contains(index) => {}
                    Content::Part => return fault("\"=\" continues a large piece, but none reaches this cell"),
                    Content::Piece(Stamp { kind: Some(kind), .. }) if kind > state.pieces.kinds.highest => {
                        return fault("this level has no such kind");
                    }
                    Content::Piece(Stamp { kind, role }) => {
                        if let Role::Element(Body { id, .. }) = role {
                            let size = words.element(id).is.size;
                            for part in block(cell, size).skip(1) {
                                let is_part = |&at: &usize| {
                                    matches!(contents[at], Content::Part) && !state.pieces.tagged.contains(at)
                                };
                                let Some(at) = geometry.index(part).filter(is_part) else {
                                    let [rows, cols] = size;
                                    return fault(&format!(
                                        "this piece is {rows}×{cols}, so cell {part} must be \"=\""
                                    ));
                                };
                                state.place(words, at, Token { kind: 0, role: Role::Part { of: index as u16 } });
                            }
                        }
                        dealt.set(index, kind.is_none());
                        state.place(words, index, Token { kind: kind.unwrap_or(0), role });
                    }
                }
            }
        }
        Ok(dealt)
    }
}

const LAYERS: [(&str, Layer); 3] = [("board", Layer::Piece), ("ground", Layer::Ground), ("cover", Layer::Cover)];

fn misplaced(word: &str, grid: &str) -> Error {
    Error::level(format!("{} belongs in the grid \"{grid}\"", quoted(word)))
}

/// The cells of a rectangle, from its top left one.
pub(in super::super) fn block(corner: Cell, [rows, cols]: [u8; 2]) -> impl Iterator<Item = Cell> {
    let shifted = move |cell: Cell| Cell::new(corner.row.saturating_add(cell.row), corner.col.saturating_add(cell.col));
    Cell::all(rows.into(), cols.into()).map(shifted)
}

impl<B: Bits> Cascade<B> {
    pub(in super::super) fn new(spec: &Spec) -> Result<Self> {
        spec.validate()?;
        let (layout, words) = (spec.layout()?, spec.vocabulary()?);
        let grids = [&spec.board, &spec.ground, &spec.cover].map(Option::as_ref);
        let grids = Grids::read(&layout, grids, |word| words.read(word))?;
        let content_at = |cell| layout.index(cell).map(|index| grids.0[0][index]);
        let geometry =
            Geometry::<B>::new(layout.clone(), |cell| !matches!(content_at(cell), Some(Content::Wall | Content::Gap)));
        if geometry.cells.is_empty() {
            return Err(Error::level("the board is all walls; give it some cells"));
        }
        within("the number of spawners", spec.spawners.len(), 0..=super::MAX_SPAWNERS)?;
        let routes =
            Routes::new(spec, &geometry, geometry.frame.filter(|index| matches!(grids.0[0][index], Content::Gap)))?;
        let buried = buried(spec, &geometry, &words)?;

        let at_start = |id| {
            let on_grids = grids.0.iter().flatten().filter(|content| content.element() == Some(id)).count();
            (on_grids + buried.iter().filter(|item| item.id == id).count()) as u32
        };
        let goal = |at: usize| {
            spec.goals[at]
                .compile(&words, at_start, geometry.cells.count())
                .map_err(|error| error.at(format!("goals[{at}]")))
        };
        let goals = (0..spec.goals.len()).map(goal).collect::<Result<Vec<_>>>()?;
        let spawning = Spawning::new(&spec.spawners, &words, &goals)?;

        let kinds = spec.kinds as u8;
        let products = words.elements.iter().flat_map(|element| element.products());
        let named = grids.stamps().chain(spawning.stamps().map(Content::Piece)).chain(products);
        let highest = named.filter_map(|content| if let Content::Piece(stamp) = content { stamp.kind } else { None });
        let mut opening = State::new(&layout, highest.fold(kinds, u8::max), spec.end.start());
        let dealt = grids.lay(&mut opening, &geometry, &words)?;
        opening.reshuffles_left = spec.reshuffles;
        opening.weights =
            spec.weights.as_ref().map(|weights| running_weights(weights, kinds)).transpose()?.map(Into::into);
        opening.bury(&buried, u64::MAX);
        goals.iter().enumerate().for_each(|(at, aim)| opening.wanted[at] = aim.count);
        spawning.timed.iter().enumerate().for_each(|(at, (_, rule))| opening.next_arrival[at] = rule.every.into());

        routes.check_belts(&opening, &words, &layout)?;
        let makes = [Family::Line, Family::Blast, Family::Rainbow, Family::Seeker]
            .map(|family| spec.specials.made.contains(&family));
        Ok(Self {
            lines: lines(&geometry),
            timed: ElementSet::of(&words.elements, |element| element.is_restless()),
            creeping: ElementSet::of(&words.elements, |element| {
                element.is.spreads && element.is.layer != Layer::Ground
            }),
            hit_by_neighbour: ElementSet::of(&words.elements, |element| element.is.hit_by.contains(&HitBy::Neighbour)),
            defined: ElementSet::of(&words.elements, |element| {
                let is_template = spec.templates.iter().any(|name| name.eq_ignore_ascii_case(&element.name));
                spec.elements.contains_key(&element.name) && !is_template
            }),
            beam_stops: ElementSet::of(&words.elements, |element| element.is.stops_beams),
            tapped: spec.is_tapped.then(|| Matcher::new(geometry.clone(), spec.mode, spec.min, false, false)),
            matcher: match spec.is_tapped {
                true => Matcher::never(geometry),
                false => Matcher::new(geometry, spec.mode, spec.min, spec.diagonals, makes[Family::Seeker as usize]),
            },
            collects_kinds: goals.iter().any(|aim| matches!(aim.target, Target::Kind(_))),
            usual_refill: spawning.spawners.is_empty() && spawning.timed.is_empty(),
            points: spec.scoring.compile().map_err(|error| error.at("scoring"))?,
            specials: spec.specials.clone(),
            max_waves: spec.max_waves,
            end: spec.end.clone(),
            medals: spec.medals.clone(),
            makes,
            kinds,
            words,
            routes,
            buried,
            goals,
            spawning,
            opening,
            dealt,
        })
    }
}

fn buried<B: Bits>(spec: &Spec, geometry: &Geometry<B>, words: &Vocabulary) -> Result<Vec<Buried<B>>> {
    let mut items: Vec<Buried<B>> = Vec::new();
    for (at, item) in spec.buried.iter().enumerate() {
        let read = || {
            let id = words.element_id(item.element.as_deref().unwrap_or("treasure"))?;
            let cells = block(item.cell, item.size).map(|cell| index(geometry, cell)).collect::<Result<Mask<B>>>()?;
            let faults = [
                (words.element(id).is.layer != Layer::Buried, "its element is not of the layer \"buried\""),
                (cells.is_empty(), "its size needs at least one row and one column"),
                (items.iter().any(|other| other.cells.meets(&cells)), "it overlaps an earlier item"),
            ];
            match faults.into_iter().find(|&(fault, _)| fault) {
                Some((_, message)) => Err(Error::level(message)),
                None => Ok(Buried { id, cell: item.cell, size: item.size, cells }),
            }
        };
        items.push(read().map_err(|error| error.at(format!("buried[{at}]")))?);
    }
    Ok(items)
}

/// For each axis of neighbours, the cells of each line along it.
fn lines<B: Bits>(geometry: &Geometry<B>) -> Vec<Vec<Mask<B>>> {
    let layout = &geometry.layout;
    let along = |axis: usize| {
        let mut lines = vec![Mask::new(); layout.rows + layout.cols];
        for index in geometry.cells.iter() {
            lines[layout.line_number(geometry.axes[axis].line, layout.cell(index))].insert(index);
        }
        lines
    };
    geometry.sides().map(along).collect()
}
