//! What keys and the mouse do.

use super::super::{Sitting, opponent, random_seed};
use super::board::Camera;
use super::scene::Scene;
use crate::{sides, text};
use gridrules::{Cause, Cell, Direction, Event, EventKind, Game, Grid, Input, Move, Tile};
use ratatui::crossterm::event::{self as input, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

const PROMOTIONS: [(char, &str); 4] = [('q', "queen"), ('r', "rook"), ('b', "bishop"), ('n', "knight")];

pub struct App<'a> {
    sitting: &'a mut Sitting,
    pub scene: Scene,
    pub camera: Camera,
    pub cursor: Cell,
    pub picked: Option<Cell>,
    pub hinted: Vec<Cell>,
    pub message: String,
    pub showing_help: bool,
    pub leaving: bool,
    /// Where the mouse button went down, and whether that cell was picked already.
    pressed: Option<(Cell, bool)>,
    /// The last key, if it would end this game and so must be pressed again.
    asked: Option<KeyCode>,
    /// The cells of the bot's last move.
    pub last_reply: Vec<Cell>,
    /// What a pawn becomes, in `PROMOTIONS`.
    promotion: usize,
}

impl<'a> App<'a> {
    pub fn new(sitting: &'a mut Sitting) -> Self {
        let view = sitting.game.view();
        let cursor = Cell::new(view.board.rows() as i32 / 2, view.board.cols() as i32 / 2);
        let message = match (view.input, view.grid) {
            (Input::Pair, _) => "Pick two equal tiles, with space or the mouse, that a free path joins.",
            (Input::Move, _) => "Pick a piece and then its cell, with space or the mouse. Press ? for help.",
            (Input::Tap, _) => "Arrows move and space taps. Or click. Press ? for the rules.",
            (Input::Slide, _) => "The arrows slide the tiles. Or drag with the mouse.",
            (Input::Steer, _) => "Left and right steer, up cycles, down hurries, space drops. ? pauses.",
            (_, Grid::Square) => "Space picks a piece and an arrow swaps it. Or drag with the mouse.",
            _ => "Space picks a piece, then its neighbour. Or drag with the mouse.",
        };
        Self {
            sitting,
            scene: Scene::new(view),
            camera: Camera::default(),
            cursor,
            picked: None,
            hinted: Vec::new(),
            message: message.into(),
            showing_help: false,
            leaving: false,
            pressed: None,
            asked: None,
            last_reply: Vec::new(),
            promotion: 0,
        }
    }

    pub fn game(&mut self) -> &mut Game {
        &mut self.sitting.game
    }

    pub fn title(&self) -> String {
        let level = self.sitting.game.level();
        text::inert(level.name().unwrap_or(level.game()))
    }

    /// Lets time pass for the game and for the animation.
    pub fn pass(&mut self, ms: u64) {
        // The clock waits for the help page, and a falling triple for the waves of the last one.
        if self.showing_help {
            return;
        }
        let is_waiting = self.scene.view.input == Input::Steer && self.scene.is_playing();
        let events = self.sitting.game.tick(if is_waiting { 0 } else { ms });
        self.scene.run_clock(ms);
        if !events.is_empty() {
            self.scene.play(events, self.sitting.game.view());
        }
    }

    /// The bot's move, once the player's has been shown. Or a pass, which no cell stands for.
    pub fn await_reply(&mut self) -> Option<Move> {
        let game = &self.sitting.game;
        if self.scene.is_playing() || self.scene.view.status.turn.is_none() {
            return None;
        }
        let reply = self.sitting.opponent.and_then(|bot| bot.choose(game).transpose());
        let reply = reply.and_then(|reply| reply.map_err(|error| self.message = sentence(&error)).ok());
        reply.or_else(|| game.moves().pop().filter(|mv| mv.as_str() == "pass"))
    }

    pub fn take_reply(&mut self, mv: &Move) {
        let (cells, side) = (self.sitting.game.cells_of(mv).unwrap_or_default(), self.scene.view.status.turn);
        let name = sides::name(&self.scene.view, side.unwrap_or(1));
        self.change(|game| game.play(mv.as_str()));
        (self.last_reply, self.message) = (cells, format!("{name} played {mv}."));
    }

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
                self.point(mouse.kind, cell);
            }
            _ => {}
        }
    }

    fn press(&mut self, key: KeyCode) {
        let (is_confirmed, bot) = (self.asked.take() == Some(key), self.sitting.opponent);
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
            KeyCode::Esc => self.picked = None,
            KeyCode::Char('h') => self.hint(),
            KeyCode::Char('u') => self.change(|game| opponent::step(game, bot, Game::undo)),
            KeyCode::Char('r') => self.change(|game| opponent::step(game, bot, Game::redo)),
            KeyCode::Char('s') => {
                let saved =
                    self.sitting.save().map(|file| format!("Saved. To resume: gridrules play {}", file.display()));
                self.message = saved.unwrap_or_else(|error| format!("{error:#}"));
            }
            KeyCode::Char('n')
                if is_confirmed || self.sitting.game.outcome().is_some() || !self.sitting.game.can_undo() =>
            {
                self.deal()
            }
            KeyCode::Char('n') => {
                (self.asked, self.message) = (Some(key), "Press n again to give this game up.".into())
            }
            KeyCode::Char('g') if self.sitting.waits_for_bot() => {}
            KeyCode::Char('g') if is_confirmed => self.change(Game::quit),
            KeyCode::Char('g') => (self.asked, self.message) = (Some(key), "Press g again to give up.".into()),
            KeyCode::Char('p') if self.scene.view.game == "chess" => {
                self.promotion = (self.promotion + 1) % PROMOTIONS.len();
                self.message = format!("A pawn on the last rank becomes a {}.", PROMOTIONS[self.promotion].1);
            }
            KeyCode::Char('?') | KeyCode::F(1) => self.showing_help = true,
            KeyCode::Char('q') => self.leaving = true,
            _ => {}
        }
    }

    fn is_cell(&self, cell: Cell) -> bool {
        self.scene.view.board.get(cell).is_some_and(|tile| tile != Tile::Wall)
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
        if self.scene.view.board.get(next).is_none() {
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
    fn choose(&mut self, cell: Cell) {
        self.scene.skip();
        if self.sitting.waits_for_bot() {
            return;
        }
        let game = &mut self.sitting.game;
        match self.picked.take() {
            _ if game.outcome().is_some() => {}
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

    fn change(&mut self, change: impl FnOnce(&mut Game) -> gridrules::Result<Vec<Event>>) {
        let events = change(&mut self.sitting.game);
        self.show(events);
    }

    pub fn show(&mut self, events: gridrules::Result<Vec<Event>>) {
        match events {
            Ok(events) => {
                (self.picked, self.hinted, self.message) = (None, Vec::new(), remark(&events));
                self.last_reply.clear();
                self.scene.skip();
                self.scene.play(events, self.sitting.game.view());
            }
            Err(error) => self.message = sentence(&error),
        }
    }

    fn hint(&mut self) {
        self.scene.skip();
        match self.sitting.hint() {
            Ok(hint) => {
                self.message = match (self.scene.view.input, hint.cells.len()) {
                    (Input::Swap, 1) => "Pick the marked piece twice.".into(),
                    (Input::Swap, _) => "Swap the marked pieces.".into(),
                    (Input::Pair, _) => "Pick the marked tiles.".into(),
                    (Input::Steer, _) => format!(
                        "Cycle {} times and drop it on the marked cells.",
                        hint.mv.as_str().rsplit(',').next().unwrap_or("0")
                    ),
                    (Input::Move, _) | (_, 0) => format!("Try: {}.", hint.mv),
                    _ => "Tap the cell under the cursor.".into(),
                };
                (self.cursor, self.picked) = (hint.cells.first().copied().unwrap_or(self.cursor), None);
                self.hinted = hint.cells;
            }
            Err(error) => self.message = sentence(&error),
        }
    }

    fn deal(&mut self) {
        match Game::new(self.sitting.game.level(), random_seed()) {
            Ok(game) => {
                // The new game must not be saved over the old one.
                *self.sitting = Sitting { game, file: None, opponent: self.sitting.opponent };
                self.last_reply.clear();
                self.scene = Scene::new(self.sitting.game.view());
                (self.picked, self.hinted, self.message) = (None, Vec::new(), "A new game.".into());
            }
            Err(error) => self.message = sentence(&error),
        }
    }
}

/// The engine's reason, without the move's coordinates, which the screen does not show.
fn sentence(error: &gridrules::Error) -> String {
    let message = error.to_string();
    let mut letters = message.rsplit("\": ").next().unwrap_or(&message).chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn remark(events: &[Event]) -> String {
    let (mut points, mut waves, mut shuffled) = (0, 0, "");
    for event in events {
        match event.what {
            EventKind::Score { points: won, .. } => points += won,
            EventKind::Match { wave, .. } | EventKind::Fire { wave, .. } => waves = wave,
            EventKind::Shuffle { cause: Cause::NoMoves, .. } => {
                shuffled = " No move was left, so the board is reshuffled."
            }
            EventKind::Shuffle { .. } => shuffled = " The board is rearranged.",
            _ => {}
        }
    }
    match (points, waves) {
        (0, _) => shuffled.trim().into(),
        (_, ..2) => format!("+{}{shuffled}", text::grouped(points)),
        _ => format!("+{} in {waves} waves!{shuffled}", text::grouped(points)),
    }
}
