//! The screen around the board: counters, goals, what the marks mean, and the keys.

use super::app::App;
use super::camera::Camera;
use super::{board, glyphs};
use crate::{mechanics, text};
use gridrules::{Fixture, Input, Layer, Special, View};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use std::collections::BTreeMap;

const SIDE_WIDTH: u16 = 30;
const KEYS: [(&str, &str); 7] =
    [("q", "quit"), ("?", "help"), ("h", "hint"), ("u", "undo"), ("r", "redo"), ("s", "save"), ("n", "new")];

fn help(view: &View) -> &'static [&'static str] {
    match view.input {
        Input::Move => &[
            "Pick one of your pieces with space or the mouse, and then one of its marked cells. Esc lets go.",
            "A pawn that reaches the last rank becomes a queen; p changes that. g, twice, resigns.",
            "d offers a draw, accepts one, or claims a ruling where the level has claims.",
        ],
        Input::Tap if view.status.turn.is_some() => &[
            "Five in a row win. Arrows move and space places a stone. Or click. g, twice, resigns.",
            "d offers a draw, or accepts one.",
        ],
        Input::Tap if view.hand.is_some() => &[
            "Tap an empty cell to put the next piece there. Equal pieces merge into one of a higher level.",
            "In cats, tap a group to merge it. In town, three or more merge by themselves, and t uses the stash.",
            "In drop, a piece falls down its column and absorbs its equal neighbours. Do not let the board fill.",
        ],
        Input::Tap => &["Tap a group of equal pieces to clear it. Arrows move and space taps. Or click."],
        Input::Path => &[
            "Draw a path through pieces of one kind that touch. One that returns to a cell of its own is a loop, and clears the kind.",
            "Space starts a path, the arrows draw it, and space plays it. Go back to shorten it. Esc lets go.",
            "Home, Page Up, End and Page Down draw diagonals, where the level allows them. Or drag with the mouse.",
        ],
        Input::Slide => &["The arrows slide every tile to one side. Two equal tiles merge into their sum."],
        Input::Steer => &[
            "Line up three of a kind, across, down or diagonally. Do not let the well fill.",
            "Left and right steer, up cycles the order, down hurries, and space drops. A click drops into that column.",
        ],
        Input::Pair => &[
            "Clear the board in pairs. Two equal tiles pair if a free path with few enough turns joins them: usually two.",
            "Arrows move. Space picks a tile, and then its partner. Esc lets go. Or click the two.",
        ],
        _ => &[
            "Swap two neighbours to line up pieces of one kind. Longer lines and corners make specials.",
            "Arrows move. Space picks a piece; then an arrow, or space on a neighbour, swaps it. Esc lets go.",
            "With the mouse, drag a piece or click two. Picking a special twice fires it, where the level allows.",
        ],
    }
}

pub fn draw(frame: &mut Frame, app: &mut App) {
    let (area, view) = (frame.area(), &app.scene.view);
    if area.width < 16 || area.height < 5 {
        return frame.render_widget(wrapped(vec!["Enlarge the window, or press q.".into()]), area);
    }
    if app.showing_help {
        let lines = help(view)
            .iter()
            .copied()
            .map(Line::from)
            .chain(["Any key goes back.".into(), keys(), Line::default()])
            .chain(legend(app));
        return frame.render_widget(wrapped(lines.collect()), area);
    }
    let has_side = Camera::measure(view, Rect { width: area.width.saturating_sub(SIDE_WIDTH), ..area }).1.0
        + SIDE_WIDTH
        <= area.width;
    let head = if has_side { vec![Line::from(app.title()).bold()] } else { summary(view, area.width) };
    let head_height = (head.len() as u16).min(area.height - 4);
    let space = Rect {
        height: area.height - head_height - 2,
        width: area.width - if has_side { SIDE_WIDTH } else { 0 },
        ..area
    };
    let (_, (width, height)) = Camera::measure(view, space);
    let side = if has_side { side(app) } else { Vec::new() };
    let body_height = height.max(side.len() as u16).min(space.height);
    let heights = [head_height, body_height, (area.height - head_height - body_height - 1).min(2), 1];
    let [head_area, body, message_area, keys_area] = Layout::vertical(heights.map(Constraint::Length)).areas(area);
    let window = Rect { width: width.min(space.width), height: height.min(body.height), ..body };

    let message = match view.outcome.filter(|_| !app.scene.is_playing()) {
        Some(outcome) if !app.has_notice() => Line::from(text::ending(view, outcome)).bold().reversed(),
        _ => Line::from(text::inert(&app.message)),
    };
    frame.render_widget(Paragraph::new(head), head_area);
    frame.render_widget(
        Paragraph::new(side),
        Rect { x: window.right() + 2, width: SIDE_WIDTH - 2, ..body }.intersection(area),
    );
    frame.render_widget(wrapped(vec![message]), message_area);
    frame.render_widget(keys(), keys_area);
    app.keep_cursor_in_play();
    app.camera.aim(&app.scene.view, window, app.cursor);
    board::draw(app, frame.buffer_mut());
}

fn wrapped(lines: Vec<Line>) -> Paragraph {
    Paragraph::new(lines).wrap(Wrap { trim: false })
}

fn keys() -> Line<'static> {
    KEYS.into_iter().flat_map(|(key, does)| [key.bold(), format!(" {does}  ").dim()]).collect()
}

fn goals(view: &View) -> impl Iterator<Item = Span<'static>> {
    view.goals.iter().map(|goal| {
        let colour = if goal.left == 0 { Some(Color::Green) } else { goal.kind.map(glyphs::kind_colour) };
        Span::styled(text::goal(goal, glyphs::kind), colour.map_or(Style::new(), |colour| Style::new().fg(colour)))
    })
}

fn hand(view: &View) -> impl Iterator<Item = Line<'static>> {
    let held = view.hand.iter().flat_map(|hand| [("Next", &hand.next[..]), ("Stash", hand.stash.as_slice())]);
    held.filter(|(_, pieces)| !pieces.is_empty()).map(|(name, pieces)| {
        let shown =
            pieces.iter().map(|piece| glyphs::piece(view, piece)).map(|(text, style)| Span::styled(text, style));
        [format!("{name:<11}").into()].into_iter().chain(shown).collect()
    })
}

/// The counters and goals in as few lines as they fit in, for a narrow window.
fn summary(view: &View, width: u16) -> Vec<Line<'static>> {
    let counters = text::counters(view).into_iter().map(|(name, value)| format!("{name} {value}").bold());
    let mut lines = packed(counters.chain(goals(view)), width);
    lines.extend(hand(view));
    lines
}

fn packed(items: impl Iterator<Item = Span<'static>>, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.width() + 2 + item.width() <= width.into()) {
            Some(line) => line.extend(["  ".into(), item]),
            None => lines.push(item.into()),
        }
    }
    lines
}

fn side(app: &App) -> Vec<Line<'static>> {
    let view = &app.scene.view;
    let counters = text::counters(view)
        .into_iter()
        .map(|(name, value)| Line::from_iter([format!("{name:<10} ").into(), value.bold()]));
    let parts = [counters.collect(), hand(view).collect(), goals(view).map(Line::from).collect(), legend(app)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::default())
}

/// What the marks that are on the board now mean.
fn legend(app: &App) -> Vec<Line<'static>> {
    let mut entries: BTreeMap<String, Span> = BTreeMap::new();
    let rows = mechanics::shown_rows(&app.scene.view);
    for sprite in app.scene.sprites().iter().filter(|sprite| rows.contains(&(sprite.at.0 as i32))) {
        entries.extend(sprite.piece.cover.iter().map(|cover| (cover.element.clone(), "( )".into())));
        let meaning = match (sprite.piece.special, &sprite.piece.element) {
            _ if sprite.piece.hidden => "hidden".into(),
            (_, Some(name)) if app.scene.view.game == "jungle" => format!("{} {name}", sprite.piece.kind % 10),
            (_, Some(name)) => name.clone(),
            (Some(Special::Armed | Special::Blast), _) => "clears all around".into(),
            (Some(Special::Rainbow), _) => "clears a kind".into(),
            (Some(Special::Seeker), _) => "flies to a goal".into(),
            (Some(line), _) => format!("clears its {line}"),
            _ if sprite.piece.wild => "matches any kind".into(),
            _ => continue,
        };
        let (text, style) = glyphs::piece(&app.scene.view, sprite.piece);
        entries.entry(meaning).or_insert(Span::styled(text, style));
    }
    for coating in app.scene.view.layers.iter().filter(|coating| rows.contains(&coating.cell.row)) {
        let (mark, colour) = glyphs::coating(coating);
        let is_below = matches!(coating.layer, Layer::Ground | Layer::Buried);
        let style = if is_below { Style::new().fg(Color::Indexed(231)).bg(colour) } else { Style::new() };
        entries.insert(coating.element.clone(), Span::styled(format!("{mark} {mark}"), style));
    }
    for fixture in &app.scene.view.fixtures {
        entries.extend(match fixture {
            Fixture::Exit { .. } => Some(("exit".into(), " ▽ ".into())),
            Fixture::Gap { .. } => Some(("pieces fall through".into(), " ┆ ".into())),
            Fixture::Portal { .. } => Some(("portal".into(), "a→A".into())),
            Fixture::Conveyor { .. } => Some(("conveyor".into(), " → ".into())),
            Fixture::Current { .. } => Some(("the way that pieces fall".into(), "↓→↑".into())),
            Fixture::Group { name, .. } => Some((name.clone(), format!(" {} ", glyphs::own_element(name).0).into())),
            Fixture::Terrain { name, .. } => {
                text::terrain(name).map(|sign| ((*name).into(), format!(" {sign} ").into()))
            }
            _ => None,
        });
    }
    entries.extend(app.scene.view.given_move.iter().map(|_| ("play these first".into(), "! !".into())));
    for maker in &app.scene.view.makers {
        let meaning = format!("makes {}", text::piece_or_kind(&maker.makes));
        entries.insert(meaning, format!(" {} ", glyphs::made(&maker.makes)).into());
    }
    let line = |(meaning, mark): (String, Span<'static>)| {
        Line::from_iter([mark, format!(" {}", text::inert(&meaning)).into()])
    };
    entries.into_iter().map(line).chain(counters_of_elements(&app.scene.view)).collect()
}

/// The counters of each element on the board, in reading order. A tight cell has no room for them.
fn counters_of_elements(view: &View) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (name, _, counters) in mechanics::counting_elements(view) {
        let name = format!("{}:", text::inert(name)).bold();
        let amounts = counters.iter().map(|counter| mechanics::named_amount(counter).into());
        lines.extend(packed([name].into_iter().chain(amounts), SIDE_WIDTH - 2));
    }
    lines
}
