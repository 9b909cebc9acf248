//! Checking a level and building its rules.

use super::script::Names;
use super::{Spec, elements, routes, shapes};
use crate::bots::Foresight;
use crate::packed::Packed;
use crate::state::State;
use crate::tables::{
    Content, Element, ElementSet, Family, FiredBy, HitBy, MAX_GOALS, Script, Spawning, Target, Vocabulary, index,
    running_weights,
};
use crate::tables::{Grids, block};
use crate::{Buried, Cascade};
use gridrules_core::error::{Error, Result, quoted, within};
use gridrules_core::grid::{Bits, Geometry, Grid, Layout, Mask, Matcher, with_bits};
use gridrules_core::limits::{MAX_CASCADE, MAX_KINDS, MAX_SIDE};
use gridrules_core::pack;
use gridrules_core::rules::{Layer, Trigger, Visitor};

/// A set of them is one `u64`.
const MAX_BURIED: usize = 64;

const MAX_LEGEND: usize = 1000;

impl Spec {
    pub(crate) fn layout(&self) -> Result<Layout> {
        Layout::new(self.rows.unwrap_or(0), self.cols.unwrap_or(0), self.grid, self.gravity)
    }

    /// Validates the level and hands its rules to `visitor`.
    pub(crate) fn visit<V: Visitor>(&self, visitor: V) -> Result<V::Output> {
        with_bits!(self.layout()?.width().max(visitor.least_width()), B => visitor.visit(Cascade::<B>::new(self)?))
    }

    /// The rules as a player has them.
    pub(crate) fn for_player(&self) -> Result<Packed> {
        pack::check_layout(&self.layout()?)?;
        let weights = with_bits!(self.layout()?.width(), B => Cascade::<B>::new(self)?.weights().clone());
        Ok(Packed::new(Cascade::new(self)?, weights))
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
        if self.is_tapped && specials.fired_by != FiredBy::Tap {
            return Err(Error::level("specials.fired_by is \"tap\" in this game; leave it out"));
        }
        self.end.validate().and_then(|()| self.medals.validate())
    }

    pub(super) fn vocabulary_of(&self, elements: Vec<Element>) -> Vocabulary {
        Vocabulary {
            elements,
            legend: self.legend.iter().map(|(name, meaning)| (name.clone(), meaning.0.clone())).collect(),
            coloured_specials: self.specials.fired_by == FiredBy::Match,
            coloured_rainbows: self.has_boosters,
            hex: self.grid == Grid::Hex,
        }
    }

    fn vocabulary(&self) -> Result<Vocabulary> {
        let mut words = self.vocabulary_of(elements::table(&self.elements)?);
        for (name, meaning) in &self.legend {
            let place = || format!("legend entry {}", quoted(name));
            if name.is_empty() || name.contains(|letter: char| letter.is_whitespace() || ",;，；".contains(letter)) {
                return Err(
                    Error::level("a short name cannot be blank, or hold a space, comma or semicolon").at(place())
                );
            }
            words.read_plain(&meaning.0).map_err(|error| error.at(place()))?;
        }
        elements::link_actions(&mut words, &self.elements)?;
        Ok(words)
    }
}

/// Whether a level has anything that a state keeps in its extra part, or that changes which moves are legal.
fn has_own_mechanics(spec: &Spec, script: &Script, words: &Vocabulary) -> bool {
    let is_own = |element: &Element| element.rides() || element.is.hides || element.is.layer == Layer::RightEdge;
    let lists = [script.rules.len(), script.counters.len(), script.free_swaps.len(), spec.first_moves.len()];
    lists != [0; 4] || script.slots > 0 || spec.window.is_some() || words.elements.iter().any(is_own)
}

impl<B: Bits> Cascade<B> {
    pub(crate) fn new(spec: &Spec) -> Result<Self> {
        spec.validate()?;
        let (layout, mut words) = (spec.layout()?, spec.vocabulary()?);
        let grids = Grids::read(&layout, spec.grids()?.each_ref().map(Option::as_ref), |word| words.read(word))?;
        let content_at = |cell| layout.index(cell).map(|index| grids.0[0][index]);
        let geometry =
            Geometry::<B>::new(layout.clone(), |cell| !matches!(content_at(cell), Some(Content::Wall | Content::Gap)));
        if geometry.cells.is_empty() {
            return Err(Error::level("the board is all walls; give it some cells"));
        }
        within("the number of spawners", spec.spawners.len(), 0..=crate::tables::MAX_SPAWNERS)?;
        let (names, script) = Names::new(spec, &mut words, &geometry)?;
        let script = script.with_rules(spec, &names, &words)?;
        let recipes = shapes::recipes(&spec.makes, names.shapes(), &words)?;
        let gaps = geometry.frame.filter(|index| matches!(grids.0[0][index], Content::Gap));
        let (scenes, first_scene) = routes::scenes(spec, &script, &geometry, &gaps)?;
        let buried = buried(spec, &geometry, &words)?;

        let makes = Family::ALL.map(|family| spec.specials.made.contains(&family));
        let outlines = recipes.iter().flat_map(|recipe| &recipe.outlines);
        let mut rules = Self {
            shows_exits: false,
            has_own_mechanics: has_own_mechanics(spec, &script, &words),
            first_moves: spec.given_moves(&geometry)?,
            recipe_cost: 10 * outlines.map(|outline| outline.len() as u64).sum::<u64>(),
            least_to_make: recipes.iter().map(|recipe| recipe.size).fold(4, u32::min),
            combines_neighbours: spec.has_boosters,
            lines: lines(&geometry),
            timed: ElementSet::of(&words.elements, |element| element.is.is_timed),
            creeping: ElementSet::of(&words.elements, |element| {
                element.is.spreads && element.is.layer != Layer::Ground
            }),
            hit_by_neighbour: ElementSet::of(&words.elements, |element| element.is.hit_by.contains(HitBy::Neighbour)),
            defined: ElementSet::of(&words.elements, |element| {
                let is_template = spec.templates.iter().any(|name| name.eq_ignore_ascii_case(&element.name));
                spec.elements.contains_key(&element.name) && !is_template
            }),
            beam_stops: ElementSet::of(&words.elements, |element| element.is.stops_beams),
            leaving: ElementSet::of(&words.elements, |element| element.is.exits),
            tapped: spec.is_tapped.then(|| Matcher::new(geometry.clone(), spec.mode, spec.min, false, false)),
            find_chains: None,
            matcher: match spec.is_tapped {
                true => Matcher::never(geometry),
                false => Matcher::new(geometry, spec.mode, spec.min, spec.diagonals, makes[Family::Seeker as usize]),
            },
            points: spec.scoring.compile().map_err(|error| error.at("scoring"))?,
            specials: spec.specials.clone(),
            max_waves: spec.max_waves,
            end: spec.end.clone(),
            medals: spec.medals.clone(),
            kinds: spec.kinds as u8,
            spawning: Spawning::new(&spec.spawners, &words)?,
            makes,
            recipes,
            words,
            scenes,
            first_scene,
            script,
            buried,
            collects_kinds: false,
            usual_refill: false,
            goals: Vec::new(),
            opening: State::default(),
            dealt: Mask::new(),
            weights: Default::default(),
        };
        rules.lay_opening(spec, &grids)?;
        rules.add_goals(spec)?;
        rules.complete_opening();
        spec.check_stages(&rules)?;
        let shows_exits = rules.elements_in_play().any(|id| rules.words.element(id).is.exits);
        Ok(Self { shows_exits, ..rules })
    }

    /// What the level can put on the board, beside its spawners and its elements' actions.
    pub(crate) fn own_products(&self) -> impl Iterator<Item = Content> {
        self.script.products().chain(self.recipes.iter().map(|recipe| recipe.product.content))
    }

    fn lay_opening(&mut self, spec: &Spec, grids: &Grids) -> Result<()> {
        let products = self.words.elements.iter().flat_map(|element| element.products()).chain(self.own_products());
        let named = grids.stamps().chain(self.spawning.stamps().map(Content::Piece)).chain(products);
        let highest = named.filter_map(|content| if let Content::Piece(stamp) = content { stamp.kind } else { None });
        let mut opening = self.blank_state(highest.fold(self.kinds, u8::max), spec.end.start());
        self.dealt = grids.lay(&mut opening, self.geometry(), &self.words)?;
        spec.lay_edges(&mut opening, self.geometry(), &self.words)?;
        opening.reshuffles_left = spec.reshuffles;
        opening.weights =
            spec.weights.as_ref().map(|weights| running_weights(weights, self.kinds)).transpose()?.map(Into::into);
        self.scenes.iter().try_for_each(|routes| routes.check_belts(&opening, &self.words, self.layout()))?;
        self.opening = opening;
        Ok(())
    }

    fn add_goals(&mut self, spec: &Spec) -> Result<()> {
        let at_start = |id| self.opening.count(id) + self.buried.iter().filter(|item| item.id == id).count() as u32;
        let goal = |at: usize| {
            spec.goals[at]
                .compile(&self.words, &self.script.counters, at_start, self.geometry().cells.count())
                .map_err(|error| error.at(format!("goals[{at}]")))
        };
        self.goals = (0..spec.goals.len()).map(goal).collect::<Result<_>>()?;
        self.spawning.add_timed(&self.words, &self.goals)?;
        self.usual_refill = self.spawning.spawners.is_empty() && self.spawning.timed.is_empty();
        self.collects_kinds = self.goals.iter().any(|aim| matches!(aim.target, Target::Kind(_)))
            || self.script.triggers.contains(Trigger::Clear);
        Ok(())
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
