//! How a position looks to a host.

use super::piece::{Coat, Role, Token};
use super::state::State;
use super::{Buried, Cascade};
use crate::tables::{self, ElementId, Routes, Target, Vocabulary};
use gridrules_core::grid::sort_by_rank;
use gridrules_core::grid::{Bits, Board, Mask, Tile};
use gridrules_core::rules::{
    Coating, Counter, Cover, Fixture, GivenMove, Goal, Input, Layer, Maker, Piece, PlacedPiece, Rules, Special, View,
};

impl Vocabulary {
    pub(crate) fn look(&self, Token { kind, role }: Token, turns: u32) -> Piece {
        let plain = Piece::of(kind.into());
        match role {
            Role::Wild => plain.with_wild(true),
            Role::Special(special) => plain.with_special(Some(special)),
            Role::Armed { .. } => plain.with_special(Some(Special::Armed)),
            Role::Element(body) => {
                let element = self.element(body.id);
                plain
                    .with_hp(body.hp)
                    .with_element(Some(element.name.clone()))
                    .with_countdown(element.is.countdown.map(|_| body.countdown))
                    .with_closed(element.closed(turns))
                    .with_size(element.is_large().then_some(element.is.size))
            }
            Role::Plain | Role::Part { .. } | Role::Unknown => plain,
        }
    }
}

impl<B: Bits> Cascade<B> {
    pub(super) fn look(&self, token: Token, turns: u32) -> Piece {
        self.words.look(token, turns)
    }

    pub(super) fn look_at(&self, state: &State<B>, index: usize) -> Piece {
        let piece =
            self.look(Token { kind: state.pieces.kinds.get(index), role: state.pieces.role(index) }, state.turns);
        match &state.extra {
            None => piece,
            Some(extra) if extra.hidden.contains(index) => {
                self.with_rider(Piece::of(0).with_hidden(true), state, index)
            }
            Some(_) => {
                let element = state.element_at(Layer::Piece, index);
                let counters = element.map_or(Vec::new(), |(id, _)| self.look_counters(state, id, index));
                self.with_rider(piece.with_counters(counters), state, index)
            }
        }
    }

    fn with_rider(&self, piece: Piece, state: &State<B>, index: usize) -> Piece {
        let Some(Coat { id, hp }) = state.rider(&self.words, index) else { return piece };
        let cover = Cover::new(self.words.element(id).name.clone(), hp, self.look_counters(state, id, index));
        piece.with_cover(Some(Box::new(cover)))
    }

    fn look_counters(&self, state: &State<B>, id: ElementId, index: usize) -> Vec<Counter> {
        let element = self.words.element(id);
        shown(&element.counters, &|counter| state.counter(element.is.layer, index, counter))
    }

    pub(super) fn look_coat(&self, state: &State<B>, layer: Layer, index: usize, coat: Coat) -> Coating {
        let (element, cell) = (self.words.element(coat.id), self.layout().cell(index));
        let counters = if coat.hp > 0 { self.look_counters(state, coat.id, index) } else { Vec::new() };
        Coating::new(layer, cell, element.name.clone(), coat.hp)
            .with_closed(element.closed(state.turns))
            .with_counters(counters)
    }

    pub(super) fn look_buried(&self, item: &Buried<B>, hp: u8) -> Coating {
        let element = self.words.element(item.id).name.clone();
        Coating::new(Layer::Buried, item.cell, element, hp).with_size(Some(item.size))
    }

    pub(super) fn still_buried(&self, state: &State<B>) -> impl Iterator<Item = &Buried<B>> {
        self.items_among(state.buried)
    }

    /// The items that are still buried, but that the player has seen.
    fn peeping(&self, state: &State<B>) -> impl Iterator<Item = &Buried<B>> {
        self.items_among(state.buried & state.seen)
    }

    fn items_among(&self, bits: u64) -> impl Iterator<Item = &Buried<B>> {
        self.buried.iter().enumerate().filter(move |(at, _)| bits >> at & 1 != 0).map(|(_, item)| item)
    }

    pub(super) fn draw(&self, state: &State<B>) -> View {
        let (layout, kinds, routes) = (self.layout(), &state.pieces.kinds, self.routes(state));
        let in_sight = state.in_sight(self.geometry().cells.clone());
        let board = Board::build(layout.rows, layout.cols, |cell| match self.geometry().index(cell) {
            None => Tile::Wall,
            Some(index) if !in_sight.contains(index) => Tile::Empty,
            Some(index) if kinds.wild.contains(index) => Tile::Wild,
            Some(index) => {
                Some(kinds.get(index)).filter(|&kind| kind != 0).map_or(Tile::Empty, |kind| Tile::Piece(kind.into()))
            }
        });
        let placed = |(cell, index)| {
            state.pieces.get(index).filter(|token| !matches!(token.role, Role::Part { .. }))?;
            Some(PlacedPiece::new(cell, self.look_at(state, index)))
        };
        let mut layers: Vec<Coating> = self.peeping(state).map(|item| self.look_buried(item, 1)).collect();
        for &layer in state.coated_layers() {
            for (index, coat) in state.coats(layer).iter().filter(|(_, coat)| !self.words.element(coat.id).rides()) {
                layers.push(self.look_coat(state, layer, index, coat));
            }
        }
        let given = |mv| GivenMove::new(self.write_move(mv).into(), self.cells_of(mv));
        sort_by_rank(&mut layers, Coating::rank);
        View::of(board)
            .with_input(if self.tapped.is_some() { Input::Tap } else { Input::Swap })
            .with_grid(layout.grid)
            .with_gravity(Some(routes.gravity))
            .with_window(routes.window)
            .with_counters(shown(&self.script.counters, &|counter| state.game_counter(counter.slot)))
            .with_makers(self.makers(state))
            .with_given_move(self.given_move(state).map(given))
            .with_pieces(layout.cells().filter_map(placed).collect())
            .with_layers(layers)
            .with_fixtures(self.fixtures(routes))
            .with_goals((0..self.goals.len()).map(|goal| self.look_goal(state, goal)).collect())
            .with_targets(&self.end, &self.medals)
    }

    /// The pieces and layers of [`Self::draw`], with no lists built.
    #[cfg(feature = "python")]
    pub(super) fn paint(&self, state: &State<B>, canvas: &mut dyn gridrules_core::rules::Canvas) {
        let (layout, pieces) = (self.layout(), &state.pieces);
        for (row, kinds) in canvas.kinds().chunks_mut(layout.cols).enumerate() {
            kinds.iter_mut().zip(layout.row(row)).for_each(|(kind, index)| *kind = pieces.kinds.get(index));
        }
        for index in pieces.tagged.iter().filter(|&index| !matches!(pieces.role(index), Role::Part { .. })) {
            canvas.piece(layout.cell(index), &self.look_at(state, index));
        }
        self.peeping(state).for_each(|item| canvas.coating(&self.look_buried(item, 1)));
        for layer in [Layer::Ground, Layer::Cover] {
            for (index, coat) in state.coats(layer).iter() {
                canvas.coating(&self.look_coat(state, layer, index, coat));
            }
        }
    }

    pub(super) fn look_goal(&self, state: &State<B>, goal: usize) -> Goal {
        let (kind, name) = match self.goals[goal].target {
            Target::Score => (None, None),
            Target::Kind(kind) => (Some(kind.into()), None),
            Target::Counter(slot) => (None, Some(self.script.counters[usize::from(slot)].name.clone())),
            Target::Special(family) => (None, Some(family.name().into())),
            Target::Element(id) => (None, Some(self.words.element(id).name.clone())),
        };
        let total = self.left(&self.opening, goal);
        Goal::new(self.goals[goal].action, self.left(state, goal), total).with_kind(kind).with_name(name)
    }

    /// The groups that would leave something if they were tapped.
    fn makers(&self, state: &State<B>) -> Vec<Maker> {
        let mut makers = Vec::new();
        if let Some(matcher) = self.tapped.as_ref().filter(|_| !self.recipes.is_empty()) {
            let kinds = &state.pieces.kinds;
            matcher.each_group(&matcher.find(kinds, &state.ungrouped()), |group| {
                if let Some(stamp) = self.earned_by(group).filter(|_| group.size >= self.least_to_make) {
                    let piece = self.look(self.made_token(stamp, group.kind(kinds)), state.turns);
                    makers.push(Maker::new(self.layout().sorted_cells(group.cells.iter()), piece));
                }
            });
        }
        makers
    }

    pub(super) fn fixtures(&self, routes: &Routes<B>) -> Vec<Fixture> {
        let layout = self.layout();
        let cells = |mask: &Mask<B>| layout.sorted_cells(mask.iter()).into_iter();
        let mut fixtures: Vec<Fixture> = cells(&routes.entries).map(Fixture::spawner).collect();
        if self.shows_exits {
            fixtures.extend(cells(&routes.exits).map(Fixture::exit));
        }
        fixtures.extend(cells(&routes.gaps).map(Fixture::gap));
        let portals = routes.portals.iter().filter(|portal| portal.jump);
        fixtures.extend(portals.map(|portal| Fixture::portal(layout.cell(portal.from), layout.cell(portal.to))));
        let in_order = |indices: &[usize]| indices.iter().map(|&index| layout.cell(index)).collect();
        fixtures.extend(routes.conveyors.iter().map(|belt| Fixture::conveyor(in_order(belt))));
        for (cell, index) in layout.cells() {
            if let Some(&Some(direction)) = routes.arrows.get(index).filter(|_| routes.cells.contains(index)) {
                fixtures.push(Fixture::current(cell, direction));
            }
        }
        for group in self.script.groups.iter().filter(|group| tables::is_shown(&group.name)) {
            fixtures.push(Fixture::group(group.name.clone(), in_order(&group.cells)));
        }
        fixtures
    }
}

fn shown(counters: &[tables::Counter], value: &dyn Fn(&tables::Counter) -> u32) -> Vec<Counter> {
    let mut shown = Vec::new();
    for counter in counters.iter().filter(|counter| counter.is_shown()) {
        shown.push(Counter::new(counter.name.clone(), value(counter), counter.max));
    }
    shown
}
