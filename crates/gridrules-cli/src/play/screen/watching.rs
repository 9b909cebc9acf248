//! Watching a replay on the screen.

use super::super::replay::Replay;
use super::app::App;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// How long the board rests between two moves.
const REST_MS: u64 = 450;

pub struct Watching {
    replay: Replay,
    is_paused: bool,
    rested_ms: u64,
}

impl Watching {
    pub fn start(replay: Replay, app: &mut App) -> Self {
        app.message = "Space pauses, → skips ahead, and Enter lets you play on from there.".into();
        Self { replay, is_paused: false, rested_ms: 0 }
    }

    /// Lets time pass and takes a key. Returns `None` once the player has the game.
    pub fn go_on(mut self, app: &mut App, ms: u64, input: Option<&Event>) -> Option<Self> {
        app.scene.run_clock(ms);
        self.rested_ms += if self.is_paused || app.scene.is_playing() { 0 } else { ms };
        if let Some(Event::Key(key)) =
            input.filter(|input| input.as_key_event().is_some_and(|key| key.kind != KeyEventKind::Release))
        {
            match key.code {
                KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => app.leaving = true,
                KeyCode::Char('q') | KeyCode::Esc => app.leaving = true,
                KeyCode::Char(' ') => self.is_paused ^= true,
                KeyCode::Right => self.rested_ms = REST_MS,
                KeyCode::Enter => {
                    app.message = "The game is yours.".into();
                    return None;
                }
                _ => {}
            }
        }
        if self.rested_ms < REST_MS {
            return Some(self);
        }
        self.rested_ms = 0;
        let step = app.replay_step(&mut self.replay)?;
        app.message = format!("{step}. Space pauses, → skips, Enter takes over. {}", app.message);
        Some(self)
    }
}
