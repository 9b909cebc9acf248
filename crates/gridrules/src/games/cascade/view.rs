//! How a position looks to a host.

use super::level::Target;
use super::piece::{Coat, Role, Token};
use super::state::State;
use super::{Buried, Cascade};
use crate::grid::{Bits, Board, Mask, Tile};
use crate::rules::{Coating, Fixture, Goal, Input, Layer, Piece, PlacedPiece, Special, View};

impl<B: Bits> Cascade<B> {
    pub(super) fn look(&self, Token { kind, role }: Token, turns: u32) -> Piece {
        let plain = Piece::of(kind.into());
        match role {
            Role::Wild => Piece { wild: true, ..plain },
            Role::Special(special) => Piece { special: Some(special), ..plain },
            Role::Armed { .. } => Piece { special: Some(Special::Armed), ..plain },
            Role::Element(body) => {
                let element = self.words.element(body.id);
                Piece {
                    hp: body.hp,
                    element: Some(element.name.clone()),
                    countdown: element.is.countdown.map(|_| body.countdown),
                    closed: element.closed(turns),
                    size: element.is_large().then_some(element.is.size),
                    ..plain
                }
            }
            Role::Plain | Role::Part { .. } | Role::Unknown => plain,
        }
    }

    pub(super) fn look_at(&self, state: &State<B>, index: usize) -> Piece {
        self.look(Token { kind: state.pieces.kinds.get(index), role: state.pieces.role(index) }, state.turns)
    }

    pub(super) fn look_coat(&self, layer: Layer, index: usize, coat: Coat, turns: u32) -> Coating {
        let (element, cell) = (self.words.element(coat.id), self.layout().cell(index));
        Coating { layer, cell, element: element.name.clone(), hp: coat.hp, closed: element.closed(turns), size: None }
    }

    pub(super) fn look_buried(&self, item: &Buried<B>, hp: u8) -> Coating {
        let element = self.words.element(item.id).name.clone();
        Coating { layer: Layer::Buried, cell: item.cell, element, hp, closed: false, size: Some(item.size) }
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
        let (layout, kinds) = (self.layout(), &state.pieces.kinds);
        let board = Board::build(layout.rows, layout.cols, |cell| match self.geometry().index(cell) {
            None => Tile::Wall,
            Some(index) if kinds.wild.contains(index) => Tile::Wild,
            Some(index) => {
                Some(kinds.get(index)).filter(|&kind| kind != 0).map_or(Tile::Empty, |kind| Tile::Piece(kind.into()))
            }
        });
        let placed = |(cell, index)| {
            let token = state.pieces.get(index).filter(|token| !matches!(token.role, Role::Part { .. }))?;
            Some(PlacedPiece { id: 0, cell, piece: self.look(token, state.turns) })
        };
        let mut layers: Vec<Coating> = self.peeping(state).map(|item| self.look_buried(item, 1)).collect();
        for layer in [Layer::Ground, Layer::Cover] {
            layers
                .extend(state.coats(layer).iter().map(|(index, coat)| self.look_coat(layer, index, coat, state.turns)));
        }
        layers.sort_by_cached_key(Coating::rank);
        View {
            input: if self.tapped.is_some() { Input::Tap } else { Input::Swap },
            grid: layout.grid,
            gravity: Some(layout.gravity),
            pieces: layout.cells().filter_map(placed).collect(),
            layers,
            fixtures: self.fixtures(),
            goals: (0..self.goals.len()).map(|goal| self.look_goal(state, goal)).collect(),
            ..View::of(board)
        }
    }

    /// The pieces and layers of [`Self::draw`], with no lists built.
    #[cfg(feature = "python")]
    pub(super) fn paint(&self, state: &State<B>, canvas: &mut dyn crate::rules::Canvas) {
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
                canvas.coating(&self.look_coat(layer, index, coat, state.turns));
            }
        }
    }

    pub(super) fn look_goal(&self, state: &State<B>, goal: usize) -> Goal {
        let (kind, name) = match self.goals[goal].target {
            Target::Score => (None, None),
            Target::Kind(kind) => (Some(kind.into()), None),
            Target::Special(family) => (None, Some(family.name().into())),
            Target::Element(id) => (None, Some(self.words.element(id).name.clone())),
        };
        Goal { action: self.goals[goal].action, kind, name, left: self.left(state, goal) }
    }

    fn fixtures(&self) -> Vec<Fixture> {
        let (layout, routes) = (self.layout(), &self.routes);
        let cells = |mask: &Mask<B>| layout.sorted_cells(mask.iter()).into_iter();
        let mut fixtures: Vec<Fixture> = cells(&routes.entries).map(|cell| Fixture::Spawner { cell }).collect();
        if self.elements_in_play().any(|id| self.words.element(id).is.exits) {
            fixtures.extend(cells(&routes.exits).map(|cell| Fixture::Exit { cell }));
        }
        fixtures.extend(cells(&routes.gaps).map(|cell| Fixture::Gap { cell }));
        let portals = routes.portals.iter().filter(|portal| portal.jump);
        fixtures.extend(
            portals.map(|portal| Fixture::Portal { from: layout.cell(portal.from), to: layout.cell(portal.to) }),
        );
        let belt =
            |belt: &Vec<usize>| Fixture::Conveyor { cells: belt.iter().map(|&index| layout.cell(index)).collect() };
        fixtures.extend(routes.conveyors.iter().map(belt));
        fixtures
    }
}
