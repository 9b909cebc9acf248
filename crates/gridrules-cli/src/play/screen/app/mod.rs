//! The game on the screen: what is shown, the clock and the bot.

mod input;
mod path;

use super::super::{Replay, Sitting, opponent, random_seed};
use super::camera::Camera;
use super::scene::Scene;
use crate::levels::TRUSTED_SNAPSHOT;
use crate::{mechanics, sides, text};
use gridrules::{Cause, Cell, Event, EventKind, Game, Grid, Input, Move};
use ratatui::crossterm::event::KeyCode;

pub struct App<'a> {
    sitting: &'a mut Sitting,
    pub scene: Scene,
    pub camera: Camera,
    pub cursor: Cell,
    pub picked: Option<Cell>,
    /// The path that is being drawn.
    pub path: Vec<Cell>,
    pub hinted: Vec<Cell>,
    pub message: String,
    /// The last message about a file.
    notice: Option<String>,
    pub showing_help: bool,
    pub leaving: bool,
    /// Where the mouse button went down, and whether that cell was picked already.
    pressed: Option<(Cell, bool)>,
    /// The last key, if it would end this game and so must be pressed again.
    asked: Option<KeyCode>,
    /// The cells of the bot's last move.
    pub last_reply: Vec<Cell>,
    /// What a pawn becomes, in `input::PROMOTIONS`.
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
            (Input::Path, _) => "Space starts a path, arrows draw it and space plays it. Or drag with the mouse.",
            (Input::Slide, _) => "The arrows slide the tiles. Or drag with the mouse.",
            (Input::Steer, _) => "Left and right steer, up cycles, down hurries, space drops. ? pauses.",
            (_, Grid::Square) => "Space picks a piece and an arrow swaps it. Or drag with the mouse.",
            _ => "Space picks a piece, then its neighbour. Or drag with the mouse.",
        };
        let warning = sitting.game.trusted_snapshot().then(|| format!("This save opened, but {TRUSTED_SNAPSHOT}."));
        Self {
            sitting,
            scene: Scene::new(view),
            camera: Camera::default(),
            cursor,
            picked: None,
            path: Vec::new(),
            hinted: Vec::new(),
            message: warning.clone().unwrap_or(message.into()),
            notice: warning,
            showing_help: false,
            leaving: false,
            pressed: None,
            asked: None,
            last_reply: Vec::new(),
            promotion: 0,
        }
    }

    /// Shows the next step of a replay, and says what it was.
    pub fn replay_step(&mut self, replay: &mut Replay) -> Option<String> {
        let step = replay.step(&mut self.sitting.game);
        self.sitting.mark_kept();
        let step = step?;
        match step.events {
            Some(events) => self.show(Ok(events)),
            None => self.redraw(""),
        }
        Some(step.what)
    }

    pub fn title(&self) -> String {
        let level = self.sitting.game.level();
        text::inert(level.name().unwrap_or(level.game()))
    }

    /// The rows in play may have moved on.
    pub fn keep_cursor_in_play(&mut self) {
        let rows = mechanics::shown_rows(&self.scene.view);
        self.cursor.row = self.cursor.row.min(rows.end - 1).max(rows.start);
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
        let reply = opponent::choose(game).transpose();
        let reply = reply.and_then(|reply| reply.map_err(|error| self.message = sentence(&error)).ok());
        reply.or_else(|| game.moves().pop().filter(|mv| mv.as_str() == "pass"))
    }

    pub fn take_reply(&mut self, mv: &Move) {
        let (cells, side) = (self.sitting.game.cells_of(mv).unwrap_or_default(), self.scene.view.status.turn);
        let name = sides::name(&self.scene.view, side.unwrap_or(1));
        self.change(|game| game.play(mv.as_str()));
        (self.last_reply, self.message) = (cells, format!("{name} played {mv}.{}", self.draw_news()));
    }

    /// What `d` would end the game by, after a space.
    fn draw_news(&self) -> String {
        let ways_out = sides::ways_out(&self.sitting.game);
        ways_out.first().map_or(String::new(), |(word, news)| format!(" {news}: press d to {word}, or play on."))
    }

    fn change(&mut self, change: impl FnOnce(&mut Game) -> gridrules::Result<Vec<Event>>) {
        let events = change(&mut self.sitting.game);
        self.show(events);
    }

    fn show(&mut self, events: gridrules::Result<Vec<Event>>) {
        match events {
            Ok(events) => {
                (self.picked, self.hinted, self.message) = (None, Vec::new(), remark(&events));
                self.message += self.draw_news().trim_start();
                self.path.clear();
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
                    (Input::Path, _) => "Draw a path through the marked pieces, from the cursor.".into(),
                    (Input::Steer, _) => format!(
                        "Cycle {} times and drop it on the marked cells.",
                        hint.mv.as_str().rsplit(',').next().unwrap_or("0")
                    ),
                    (Input::Move, _) | (_, 0) => format!("Try: {}.", hint.mv),
                    _ => "Tap the cell under the cursor.".into(),
                };
                (self.cursor, self.picked) = (hint.cells.first().copied().unwrap_or(self.cursor), None);
                self.path.clear();
                self.hinted = hint.cells;
            }
            Err(error) => self.message = sentence(&error),
        }
    }

    fn deal(&mut self) {
        match self.sitting.deal(random_seed()) {
            Ok(()) => self.redraw("A new game."),
            Err(error) => self.notify(format!("{error:#}")),
        }
    }

    fn save(&mut self) {
        let saved = self.sitting.save().and_then(|saved| saved.in_its_own_file());
        self.notify(match saved {
            Ok(file) => format!("Saved. To resume: gridrules play {}", file.display()),
            Err(error) => format!("{error:#}"),
        });
    }

    /// Says something that the end of the game must not hide.
    fn notify(&mut self, message: String) {
        self.notice = Some(message.clone());
        self.message = message;
    }

    pub fn has_notice(&self) -> bool {
        self.notice.as_ref() == Some(&self.message)
    }

    /// Shows a position that no events lead to.
    fn redraw(&mut self, message: &str) {
        self.scene = Scene::new(self.sitting.game.view());
        self.picked = None;
        self.path.clear();
        self.hinted.clear();
        self.last_reply.clear();
        self.message = message.into();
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
