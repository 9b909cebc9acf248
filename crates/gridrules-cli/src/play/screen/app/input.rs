//! What keys and the mouse do.

use super::App;
use crate::play::opponent;
use crate::{mechanics, sides};
use gridrules::{Cell, Direction, Game, Grid, Input, Move, Tile};
use ratatui::crossterm::event::{self as input, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

const PROMOTIONS: [(char, &str); 4] = [('q', "queen"), ('r', "rook"), ('b', "bishop"), ('n', "knight")];

impl App<'_> {
    /// The moves of a piece, each with the cell that it goes to.
    fn journeys(&self, from: Cell) -> Vec<(Cell, Move)> {
        let game = &self.sitting.game;
        game.moves_from(from).into_iter().filter_map(|mv| Some((*game.cells_of(&mv).ok()?.get(1)?, mv))).collect()
    }

    /// Where the picked piece may go.
    pub fn targets(&self) -> Vec<Cell> {
        let picked = self.picked.filter(|_| self.scene.view.input == Input::Move);
        picked.into_iter().flat_map(|from| self.journeys(from)).map(|(to, _)| to).collect()
    }

    fn move_piece(&mut self, from: Option<Cell>, cell: Cell) {
        let view = &self.scene.view;
        let is_own = view.pieces.iter().any(|placed| placed.cell == cell && placed.piece.side == view.status.turn);
        match from {
            _ if is_own => self.picked = Some(cell).filter(|_| from != Some(cell)),
            None => self.message = format!("Pick a piece of {}.", sides::name(view, view.status.turn.unwrap_or(1))),
            Some(from) => {
                let ways = self.journeys(from).into_iter().filter(|&(to, _)| to == cell).map(|(_, mv)| mv);
                let chosen = ways.max_by_key(|mv| mv.as_str().ends_with(PROMOTIONS[self.promotion].0));
                // A move that is not listed is played all the same, to be told why not.
                let mv = chosen.unwrap_or_else(|| (sides::square(view, from) + &sides::square(view, cell)).into());
                self.change(|game| game.play(mv));
            }
        }
    }

    pub fn handle(&mut self, event: &input::Event) {
        match *event {
            input::Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
                KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => self.leaving = true,
                _ if self.showing_help => self.showing_help = false,
                KeyCode::Char(letter) => self.press(KeyCode::Char(letter.to_ascii_lowercase())),
                code => self.press(code),
            },
            input::Event::Mouse(mouse) if !self.showing_help => {
                let cell = self.camera.cell_at(mouse.column, mouse.row).filter(|&cell| self.is_cell(cell));
                match self.scene.view.input {
                    Input::Path => self.drag_path(mouse.kind, cell),
                    _ => self.point(mouse.kind, cell),
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, key: KeyCode) {
        let is_confirmed = self.asked.take() == Some(key);
        match key {
            KeyCode::Up => self.arrow(Direction::Up),
            KeyCode::Down => self.arrow(Direction::Down),
            KeyCode::Left => self.arrow(Direction::Left),
            KeyCode::Right => self.arrow(Direction::Right),
            KeyCode::Enter | KeyCode::Char(' ') if self.scene.view.input == Input::Steer => {
                self.change(|game| game.play("drop"))
            }
            KeyCode::Char('t') if self.scene.view.hand.is_some() && self.scene.view.input == Input::Tap => {
                self.change(|game| game.play("stash"))
            }
            KeyCode::Enter | KeyCode::Char(' ') => self.choose(self.cursor),
            // As on a numeric keypad.
            KeyCode::Home => self.diagonal(Direction::Up, Direction::Left),
            KeyCode::PageUp => self.diagonal(Direction::Up, Direction::Right),
            KeyCode::End => self.diagonal(Direction::Down, Direction::Left),
            KeyCode::PageDown => self.diagonal(Direction::Down, Direction::Right),
            KeyCode::Esc => {
                self.picked = None;
                self.path.clear();
            }
            KeyCode::Char('h') => self.hint(),
            KeyCode::Char('u') => self.change(|game| opponent::step(game, Game::undo)),
            KeyCode::Char('r') => self.change(|game| opponent::step(game, Game::redo)),
            KeyCode::Char('s') => self.save(),
            KeyCode::Char('n')
                if is_confirmed || self.sitting.game.outcome().is_some() || self.sitting.game.history().is_empty() =>
            {
                self.deal()
            }
            KeyCode::Char('n') => {
                (self.asked, self.message) = (Some(key), "Press n again to give this game up.".into())
            }
            KeyCode::Char('g') if self.sitting.waits_for_bot() => {}
            KeyCode::Char('g') if is_confirmed => self.change(Game::quit),
            KeyCode::Char('g') => (self.asked, self.message) = (Some(key), "Press g again to give up.".into()),
            KeyCode::Char('d') if self.scene.view.status.turn.is_some() && !self.sitting.waits_for_bot() => {
                self.ask_for_draw()
            }
            KeyCode::Char('p') if self.scene.view.game == "chess" => {
                self.promotion = (self.promotion + 1) % PROMOTIONS.len();
                self.message = format!("A pawn on the last rank becomes a {}.", PROMOTIONS[self.promotion].1);
            }
            KeyCode::Char('?') | KeyCode::F(1) => self.showing_help = true,
            KeyCode::Char('q') => self.leaving = true,
            _ => {}
        }
    }

    /// Accepts a draw or claims a ruling where the player may, and else offers a draw.
    fn ask_for_draw(&mut self) {
        if let Some((word, _)) = sides::ways_out(&self.sitting.game).first() {
            return self.change(|game| game.play(*word));
        }
        let offered = self.sitting.game.play("offer");
        let is_made = offered.is_ok();
        self.show(offered);
        if is_made {
            self.message = "You offer a draw. Make your move, and the other side will answer.".into();
        }
    }

    fn is_cell(&self, cell: Cell) -> bool {
        self.tile_in_play(cell).is_some_and(|tile| tile != Tile::Wall)
    }

    fn tile_in_play(&self, cell: Cell) -> Option<Tile> {
        let view = &self.scene.view;
        view.board.get(cell).filter(|_| mechanics::shown_rows(view).contains(&cell.row))
    }

    fn diagonal(&mut self, first: Direction, second: Direction) {
        self.reach(self.cursor.toward(first).toward(second));
    }

    fn arrow(&mut self, direction: Direction) {
        let name = match (self.scene.view.input, direction) {
            (Input::Steer, Direction::Up) => "cycle",
            (_, Direction::Up) => "up",
            (_, Direction::Down) => "down",
            (_, Direction::Left) => "left",
            (_, Direction::Right) => "right",
        };
        if matches!(self.scene.view.input, Input::Slide | Input::Steer) {
            return self.change(|game| game.play(name));
        }
        let next = self.cursor.toward(direction);
        if self.tile_in_play(next).is_none() {
            return;
        }
        if !self.path.is_empty() {
            self.reach(next);
            return;
        }
        self.cursor = next;
        // Four arrows cannot name six neighbours, so on hex they only move the cursor.
        if self.picked.is_some() && self.scene.view.grid == Grid::Square && self.scene.view.input == Input::Swap {
            self.choose(next);
        }
    }

    fn point(&mut self, action: MouseEventKind, cell: Option<Cell>) {
        match (action, cell, self.pressed) {
            (MouseEventKind::Down(MouseButton::Left), Some(cell), _) => {
                let again = self.picked == Some(cell);
                self.cursor = cell;
                if !again {
                    self.choose(cell);
                }
                self.pressed = self.picked.map(|cell| (cell, again));
            }
            (
                MouseEventKind::Drag(MouseButton::Left) | MouseEventKind::Up(MouseButton::Left),
                Some(cell),
                Some((from, again)),
            ) => {
                let released = matches!(action, MouseEventKind::Up(_));
                // Where the two cells may lie far apart, a drag counts only where it ends.
                if matches!(self.scene.view.input, Input::Pair | Input::Move) && !released {
                    return;
                }
                if cell != from || released && again {
                    self.cursor = cell;
                    self.choose(cell);
                }
                self.pressed = self.pressed.filter(|_| cell == from && !released);
            }
            _ => {}
        }
    }

    /// Picks a cell, or finishes a move with it.
    pub(super) fn choose(&mut self, cell: Cell) {
        self.scene.skip();
        if self.sitting.waits_for_bot() {
            return;
        }
        let game = &mut self.sitting.game;
        match self.picked.take() {
            _ if game.outcome().is_some() => {}
            _ if self.scene.view.input == Input::Path => self.choose_for_path(cell),
            from if self.scene.view.input == Input::Move => self.move_piece(from, cell),
            _ if self.scene.view.status.turn.is_some() => {
                let point = sides::square(&self.scene.view, cell);
                self.change(|game| game.play(point));
            }
            _ if matches!(self.scene.view.input, Input::Tap | Input::Steer) => {
                let mv = game.moves_from(cell).into_iter().next();
                let mv = mv.or((self.scene.view.input == Input::Tap).then(|| Move::at(cell)));
                mv.into_iter().for_each(|mv| self.change(|game| game.play(mv)));
            }
            Some(from) if self.scene.view.input == Input::Slide => {
                let ways = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
                ways.into_iter().filter(|&way| from.toward(way) == cell).for_each(|way| self.arrow(way));
            }
            None => {
                self.picked = Some(cell).filter(|&cell| self.scene.view.pieces.iter().any(|piece| piece.cell == cell))
            }
            Some(from) if from == cell => {
                if game.moves_from(cell).contains(&Move::at(cell)) {
                    self.change(|game| game.play(Move::at(cell)));
                }
            }
            Some(from) => match game.play(Move::pair(from, cell)) {
                Err(error) if matches!(error.reason(), Some("not_neighbours" | "different")) => {
                    self.picked = Some(cell)
                }
                Err(error) if error.reason() == Some("no_match") => {
                    self.scene.bounce(from, cell);
                    (self.cursor, self.message) = (from, "That swap makes no match. Press h for a hint.".into());
                }
                played => self.show(played),
            },
        }
    }
}
