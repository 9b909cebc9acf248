//! The screen, drawn into a buffer and played with the mouse and the keys.

use super::super::Sitting;
use super::super::save_files::SaveFiles;
use super::app::App;
use super::panel;
use gridrules::{Bot, Cell, Game, Level};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use std::fs;
use std::path::PathBuf;

const CHAIN: &str = r#"{"game": "chain", "kinds": 4, "min": 3, "diagonals": true,
    "board": ["1 1 2 3", "1 1 2 4", "1 3 1 4", "2 1 3 4"]}"#;

fn sitting(level: &str) -> Sitting {
    Sitting::new(Game::new(&Level::from_json(level).unwrap(), 1).unwrap(), SaveFiles::none())
}

fn mechanics() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../levels/mechanics")
}

fn mechanic(name: &str) -> Sitting {
    sitting(&fs::read_to_string(mechanics().join(format!("{name}.json"))).unwrap())
}

fn screen_of(app: &mut App, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| panel::draw(frame, app)).unwrap();
    terminal.backend().to_string()
}

fn screen(app: &mut App) -> String {
    screen_of(app, 100, 36)
}

fn drag(app: &mut App, cells: &[Cell]) {
    let left = MouseButton::Left;
    screen(app);
    let moves = cells[1..].iter().map(|&cell| (MouseEventKind::Drag(left), cell));
    let down = (MouseEventKind::Down(left), cells[0]);
    let up = (MouseEventKind::Up(left), cells[cells.len() - 1]);
    for (kind, cell) in [down].into_iter().chain(moves).chain([up]) {
        let (x, y) = app.camera.locate((cell.row as f32, cell.col as f32));
        let mouse = MouseEvent { kind, column: x as u16 + 2, row: y as u16, modifiers: KeyModifiers::NONE };
        app.handle(&Event::Mouse(mouse));
    }
}

#[test]
fn every_mechanic_is_played_to_its_end_with_the_mouse() {
    for file in fs::read_dir(mechanics()).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let mut own = sitting(&text).game;
        let mut played = sitting(&text);
        let mut app = App::new(&mut played);
        while let Ok(hint) = own.hint(Bot::Greedy) {
            own.play(hint.mv).unwrap();
            drag(&mut app, &hint.cells);
            while app.scene.is_playing() {
                screen_of(&mut app, 40, 14);
                app.scene.run_clock(150);
            }
            assert_eq!(app.scene.view, own.view(), "{text}");
        }
    }
}

#[test]
fn the_screen_shows_each_part() {
    let parts = [
        ("fences", "━━2━━"),
        ("currents", "↑"),
        ("fog", " ? "),
        ("bubbles", "( ) bubble"),
        ("cake", "2 2 2 2"),
        ("frog", "path"),
        ("boss", "5,000/5,000"),
        ("tutorial", "! ● !"),
    ];
    for (name, part) in parts {
        let shown = screen(&mut App::new(&mut mechanic(name)));
        assert!(shown.contains(part), "{name}:\n{shown}");
    }
    let boosters = r#"{"game": "blast", "preset": "boosters", "board": ["1 1 1 1 1", "2 3 2 3 2"]}"#;
    assert!(screen(&mut App::new(&mut sitting(boosters))).contains("═    ═    ═    ═    ═"));
}

#[test]
fn only_the_window_is_drawn_and_the_cursor_stays_in_it() {
    let level = r#"{"game": "match3", "kinds": 4, "window": {"top": 2, "rows": 4},
        "board": ["? ? ? ?", "ice ? ? ?", "? ? ? ?", "? ? ? ?", "? ? ? ?", "? ? ? crate", "stone ? ? ?"]}"#;
    let mut sitting = sitting(level);
    let mut app = App::new(&mut sitting);
    (0..9).for_each(|_| app.handle(&Event::Key(KeyCode::Up.into())));
    let shown = screen(&mut app);
    assert_eq!(['❄', '▤', '▞'].map(|sign| shown.contains(sign)), [false, true, false], "{shown}");
    assert_eq!(app.cursor.row, 2);
}

#[test]
fn a_drag_draws_a_path_that_may_go_back_and_close() {
    let mut sitting = sitting(CHAIN);
    let path = [(0, 0), (1, 0), (2, 0), (1, 0), (1, 1), (1, 2), (0, 1), (0, 0)];
    drag(&mut App::new(&mut sitting), &path.map(|(row, col)| Cell::new(row, col)));
    assert_eq!(sitting.game.history(), ["0,0-1,0-1,1-0,1-0,0".into()]);
}

#[test]
fn keys_draw_a_path_and_one_that_is_too_short_is_refused() {
    let mut sitting = sitting(CHAIN);
    let mut app = App::new(&mut sitting);
    let space = KeyCode::Char(' ');
    [space, KeyCode::Home, space].into_iter().for_each(|key| app.handle(&Event::Key(key.into())));
    assert!(app.message.contains("fewer pieces") && app.path.is_empty(), "{}", app.message);
    let keys = [space, KeyCode::Right, KeyCode::Up, KeyCode::End, space];
    keys.into_iter().for_each(|key| app.handle(&Event::Key(key.into())));
    assert_eq!(sitting.game.history(), ["1,1-0,1-1,0".into()]);
}

#[test]
fn one_key_offers_a_draw_and_accepts_it() {
    let mut sitting = sitting(r#""gomoku""#);
    let mut app = App::new(&mut sitting);
    for (key, shown) in
        [('d', "You offer a draw"), (' ', "Black offers a draw: press d"), ('d', "Draw: both sides agreed")]
    {
        app.handle(&Event::Key(KeyCode::Char(key).into()));
        app.scene.skip();
        assert!(screen(&mut app).contains(shown), "{}", screen(&mut app));
    }
}
