//! Drawing the board, as large as the window allows. A board that is larger still scrolls with the cursor.

use super::app::App;
use super::glyphs;
use crate::text::{self, footprint};
use gridrules::{Cell, Direction, Fixture, Grid, Input, Layer, Tile, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthChar;

/// Columns and lines of a cell: roomy, where the second line shows what lies under the piece, and tight.
fn cell_sizes(view: &View) -> [(i32, i32); 2] {
    if view.input == Input::Slide { [(8, 2), (7, 1)] } else { [(5, 2), (4, 1)] }
}

/// Where the board is on the screen.
#[derive(Default)]
pub struct Camera {
    window: Rect,
    /// The screen position of cell 0,0, which is off the screen when scrolled.
    origin: (i32, i32),
    cell: (i32, i32),
    hex: bool,
}

impl Camera {
    /// The columns and lines that a board takes in a space: the roomy size if that fits.
    pub fn measure(view: &View, space: Rect) -> ((i32, i32), (u16, u16)) {
        let size = |(wide, high): (i32, i32)| {
            let extra = if view.grid == Grid::Hex { wide / 2 } else { 0 } + i32::from(high == 1);
            let (side, top) = Self::margin(view, high);
            (
                (view.board.cols() as i32 * wide + extra + 2 * side) as u16,
                (view.board.rows() as i32 * high + top + side) as u16,
            )
        };
        let [roomy, tight] = cell_sizes(view);
        let cell = if size(roomy).0 <= space.width && size(roomy).1 <= space.height { roomy } else { tight };
        (cell, size(cell))
    }

    /// Room at the sides and below, and room above: for paths that go round the board, or a triple that enters it.
    fn margin(view: &View, cell_height: i32) -> (i32, i32) {
        match view.input {
            Input::Pair => (1, 1),
            Input::Steer => (0, 3 * cell_height),
            _ => (0, 0),
        }
    }

    pub fn aim(&mut self, view: &View, window: Rect, cursor: Cell) {
        let (cell, (width, height)) = Self::measure(view, window);
        // Scrolls no more than it must to keep the cursor and a margin in sight.
        let scroll = |old: i32, start: i32, step: i32, whole: u16, shown: u16| {
            let margin = if i32::from(shown) >= 4 * step { step } else { 0 };
            old.max(start + step + margin + 1 - i32::from(shown))
                .min(start - margin)
                .clamp(0, whole.saturating_sub(shown).into())
        };
        let (left, top) = Self::margin(view, cell.1);
        let x = scroll(
            i32::from(self.window.x) + left - self.origin.0,
            cursor.col * cell.0 + left,
            cell.0,
            width,
            window.width,
        );
        let y = scroll(
            i32::from(self.window.y) + top - self.origin.1,
            cursor.row * cell.1 + top,
            cell.1,
            height,
            window.height,
        );
        let origin = (i32::from(window.x) + left - x, i32::from(window.y) + top - y);
        *self = Self { window, origin, cell, hex: view.grid == Grid::Hex };
    }

    fn locate(&self, (row, col): (f32, f32)) -> (i32, i32) {
        let oddness = 1.0 - (row.rem_euclid(2.0) - 1.0).abs();
        let shift = if self.hex { oddness * (self.cell.0 / 2) as f32 } else { 0.0 };
        (
            self.origin.0 + (col * self.cell.0 as f32 + shift).round() as i32,
            self.origin.1 + (row * self.cell.1 as f32).round() as i32,
        )
    }

    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        self.window.contains((x, y).into()).then(|| {
            let row = (i32::from(y) - self.origin.1).div_euclid(self.cell.1);
            Cell::new(row, (i32::from(x) - self.locate((row as f32, 0.0)).0).div_euclid(self.cell.0))
        })
    }
}

struct Canvas<'a> {
    camera: &'a Camera,
    buffer: &'a mut Buffer,
}

impl Canvas<'_> {
    fn put(&mut self, (mut next, y): (i32, i32), text: &str, style: Style) {
        for letter in text.chars() {
            let x = next;
            next += letter.width().unwrap_or(1) as i32;
            if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
                && self.camera.window.contains((x, y).into())
            {
                self.buffer[(x, y)].set_char(letter).set_style(style);
            }
        }
    }

    /// Writes into a cell, so many columns and lines from its corner. A line that the cell lacks is left out.
    fn mark(&mut self, cell: Cell, (column, line): (i32, i32), text: impl ToString, style: Style) {
        let (x, y) = self.camera.locate((cell.row as f32, cell.col as f32));
        if line < self.camera.cell.1 {
            self.put((x + column, y + line), &text.to_string(), style);
        }
    }

    fn fill(&mut self, cell: Cell, colour: Color) {
        let blank = " ".repeat(self.camera.cell.0 as usize);
        (0..2).for_each(|line| self.mark(cell, (0, line), &blank, Style::new().bg(colour)));
    }

    fn flank(&mut self, cell: Cell, [left, right]: [char; 2], style: Style) {
        self.mark(cell, (0, 0), left, style);
        self.mark(cell, (4, 0), right, style);
    }

    fn is_roomy(&self) -> bool {
        self.camera.cell.1 > 1
    }
}

pub fn draw(app: &App, buffer: &mut Buffer) {
    let (view, canvas) = (&app.scene.view, &mut Canvas { camera: &app.camera, buffer });
    let bright = Style::new().fg(Color::Indexed(231)).bold();
    // Black pieces need a lighter board.
    let shades = match (view.status.turn, view.game) {
        (None, _) => [235, 237],
        (_, "chess") => [180, 137],
        _ => [180; 2],
    };
    for (cell, _) in view.board.iter().filter(|&(_, tile)| tile != Tile::Wall) {
        canvas.fill(cell, Color::Indexed(shades[(cell.row + cell.col) as usize % 2]));
        canvas.mark(cell, (app.camera.cell.0 / 2, 0), '·', Style::new().fg(Color::Indexed(243)));
    }
    let coatings = |layer| view.layers.iter().filter(move |coating| coating.layer == layer);
    // The ground is drawn over what is buried, so only the dug-out part of an item shows.
    for coating in coatings(Layer::Buried).chain(coatings(Layer::Ground)) {
        let (mark, colour) = glyphs::coating(coating);
        for cell in footprint(coating.cell, coating.size) {
            canvas.fill(cell, colour);
            if canvas.is_roomy() {
                canvas.mark(cell, (1, 1), format!("{mark}{}{mark}", glyphs::depth(coating)), bright.not_bold());
            } else {
                canvas.mark(cell, (0, 0), glyphs::depth(coating), bright.not_bold());
            }
        }
    }
    fixtures(view, canvas);
    app.last_reply.iter().for_each(|&cell| canvas.fill(cell, Color::Indexed(222)));
    app.scene.swept().for_each(|cell| canvas.fill(cell, Color::Indexed(229)));
    link(view, app.scene.link(), canvas);
    for sprite in app.scene.sprites() {
        let (text, style) = glyphs::piece(view, sprite.piece);
        let text = if sprite.bursting { "✦✦✦".into() } else { text };
        let style =
            if sprite.bursting { style.fg(style.bg.unwrap_or_default()).bg(Color::Indexed(231)) } else { style };
        let (x, y) = app.camera.locate(sprite.at);
        if let Some([rows, cols]) = sprite.piece.size {
            let (wide, high) = app.camera.cell;
            let side = "▒".repeat(((i32::from(cols) - 1) * wide + 3) as usize);
            (0..=(i32::from(rows) - 1) * high).for_each(|line| canvas.put((x + 1, y + line), &side, style));
        }
        canvas.put((x + 1, y), &text, style);
    }
    for coating in coatings(Layer::Cover) {
        let (mark, colour) = glyphs::coating(coating);
        canvas.mark(coating.cell, (0, 0), glyphs::depth(coating), Style::new().fg(colour).bold());
        if canvas.is_roomy() {
            canvas.mark(coating.cell, (4, 0), mark, Style::new().fg(colour).bold());
        }
    }
    let marked = bright.fg(Color::Indexed(16));
    app.targets().into_iter().for_each(|cell| canvas.flank(cell, ['(', ')'], bright.bg(Color::Indexed(28))));
    app.hinted.iter().for_each(|&cell| canvas.flank(cell, ['?'; 2], marked.bg(Color::Indexed(51))));
    if !matches!(view.input, Input::Slide | Input::Steer) {
        canvas.flank(app.cursor, ['[', ']'], marked.bg(Color::Indexed(231)));
    }
    app.picked.into_iter().for_each(|cell| canvas.flank(cell, ['>', '<'], marked.bg(Color::Indexed(226))));
}

fn link(view: &View, path: &[Cell], canvas: &mut Canvas) {
    let (camera, style) = (canvas.camera, Style::new().fg(Color::Indexed(226)).bold());
    let (right, bottom) = camera.locate((view.board.rows() as f32, view.board.cols() as f32));
    // The ring is only as wide as the margin.
    let point = |cell: &Cell| {
        let (x, y) = camera.locate((cell.row as f32, cell.col as f32));
        (
            (x + 2).clamp(camera.origin.0 - 1, right + i32::from(camera.cell.1 == 1)),
            y.clamp(camera.origin.1 - 1, bottom),
        )
    };
    let points: Vec<_> = path.iter().map(point).collect();
    for leg in points.windows(2) {
        let ((x0, y0), (x1, y1)) = (leg[0].min(leg[1]), leg[0].max(leg[1]));
        let stroke = if y0 == y1 { "━" } else { "┃" };
        (y0..=y1).for_each(|y| canvas.put((x0, y), &stroke.repeat((x1 - x0 + 1) as usize), style));
    }
    for bend in points.windows(3) {
        let (x, y) = bend[1];
        let (goes_right, goes_down) = (bend[0].0.max(bend[2].0) > x, bend[0].1.max(bend[2].1) > y);
        canvas.put((x, y), [["┛", "┓"], ["┗", "┏"]][usize::from(goes_right)][usize::from(goes_down)], style);
    }
}

fn arrow(from: Cell, to: Cell) -> char {
    match (to.row - from.row, to.col - from.col) {
        (0, 1) => '→',
        (0, -1) => '←',
        (1, -1..=1) => '↓',
        (-1, -1..=1) => '↑',
        _ => '↻',
    }
}

fn fixtures(view: &View, canvas: &mut Canvas) {
    let (style, roomy) = (Style::new().fg(Color::Indexed(123)), canvas.is_roomy());
    let corner = |column| if roomy { (column, 1) } else { (0, 0) };
    let mut portal_names = ('a'..='z').cycle();
    for fixture in &view.fixtures {
        match fixture {
            Fixture::Exit { cell, .. } => canvas.mark(*cell, corner(0), '▽', style),
            Fixture::Terrain { cell, name, .. } => {
                canvas.fill(*cell, Color::Indexed(if matches!(*name, "water" | "bank") { 110 } else { 173 }));
                canvas.mark(*cell, (2, 0), text::terrain(name).unwrap_or('·'), Style::new().fg(Color::Indexed(238)));
            }
            Fixture::Gap { cell, .. } => {
                let sideways = matches!(view.gravity, Some(Direction::Left | Direction::Right));
                canvas.mark(*cell, (2, 0), if sideways { '┄' } else { '┆' }, style);
            }
            Fixture::Portal { from, to, .. } => {
                let name = portal_names.next().unwrap_or('a');
                canvas.mark(*from, corner(4), name, style);
                canvas.mark(*to, corner(4), name.to_ascii_uppercase(), style);
            }
            Fixture::Conveyor { cells, .. } => {
                cells
                    .iter()
                    .zip(cells.iter().cycle().skip(1))
                    .for_each(|(&from, &to)| canvas.mark(from, corner(0), arrow(from, to), style));
            }
            _ => {}
        }
    }
}
