//! The full-screen game. Like any host, it knows no rules: it draws views, animates events and sends moves.

mod app;
mod board;
mod glyphs;
mod panel;
mod scene;
mod watching;

use super::{Replay, Sitting};
use crate::text;
use anyhow::Result;
use app::App;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use watching::Watching;

const FRAME: Duration = Duration::from_millis(16);
/// With nothing moving, only the clock needs redrawing.
const IDLE_FRAME: Duration = Duration::from_millis(100);

/// Gives the terminal back as it was, however the game ends.
struct Screen(DefaultTerminal);

impl Screen {
    fn open() -> io::Result<Self> {
        let screen = Self(ratatui::try_init()?);
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The terminal may be gone, and then there is nothing to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = self.0.show_cursor();
        let _ = ratatui::try_restore();
    }
}

pub fn run(sitting: &mut Sitting, replay: Option<Replay>) -> Result<ExitCode> {
    let told_to_stop = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, told_to_stop.clone())?;
    }
    let (mut screen, mut app) = (Screen::open()?, App::new(sitting));
    let mut watching = replay.map(|replay| Watching::start(replay, &mut app));
    let (start, mut ticked) = (Instant::now(), 0);
    while !app.leaving && !told_to_stop.load(Ordering::Relaxed) {
        screen.0.draw(|frame| panel::draw(frame, &mut app))?;
        // The time that the bot thinks goes on its own clock, before its move is made.
        let reply = if watching.is_some() { None } else { app.await_reply() };
        let has_input = event::poll(
            if reply.is_some() || app.scene.is_playing() || app.scene.view.input == gridrules::Input::Steer {
                FRAME
            } else {
                IDLE_FRAME
            },
        )?;
        let now = start.elapsed().as_millis() as u64;
        let (ms, input) = (now - std::mem::replace(&mut ticked, now), has_input.then(event::read).transpose()?);
        if let Some(watched) = watching.take() {
            watching = watched.go_on(&mut app, ms, input.as_ref());
            continue;
        }
        app.pass(ms);
        reply.into_iter().for_each(|mv| app.take_reply(&mv));
        input.iter().for_each(|input| app.handle(input));
    }
    drop(screen);
    let (view, seed) = (sitting.game.view(), sitting.game.seed());
    let left_at = || match view.status.turn {
        Some(_) => format!("Moves played: {}.", view.status.moves),
        None => format!("Score {}.", text::grouped(view.status.score)),
    };
    writeln!(
        io::stdout(),
        "{} Seed {seed}.",
        view.outcome.map_or_else(left_at, |outcome| text::ending(&view, outcome))
    )?;
    Ok(ExitCode::SUCCESS)
}
