//! A level's own sheet. Its blocks lie one below the other, so that an inserted column widens every grid.

use super::parts::Block;
use super::write::{Written, heading_format, text_format, write_link, write_typed};
use super::{LINK_BACK, SETTINGS_SHEET, cells, colours};
use crate::files::xlsx::cell_name;
use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatAlign, FormatBorder, Worksheet};

/// The columns beside a grid that are ready for it to grow into.
const SPARE_COLS: u16 = 6;
const MAX_COLOUR_RULES: usize = 64;

pub(super) fn level_sheet(sheet: &mut Worksheet, blocks: &[(String, Block)]) -> Written {
    let grids = || blocks.iter().filter_map(|(_, block)| if let Block::Grid(rows) = block { Some(rows) } else { None });
    let words = || grids().flatten().flatten().map(String::as_str);
    let legend = match blocks.first() {
        Some((_, Block::Legend(entries))) => &entries[..],
        _ => &[],
    };
    let side = if words().all(|word| word.len() <= 3) { 28 } else { 44 };
    let width = grids().map(|rows| rows[0].len() as u16).max().unwrap_or(0) + SPARE_COLS;
    sheet.set_column_width(0, 20)?.set_column_format(0, &text_format())?;
    sheet.set_column_range_width_pixels(1, width.max(24), side)?.set_screen_gridlines(false);
    sheet.set_print_fit_to_pages(1, 0);
    write_link(sheet, 0, 0, LINK_BACK, SETTINGS_SHEET)?;

    let mut painter = Painter { sheet, legend, side };
    let mut grid_rows = Vec::new();
    let mut row = 2;
    for (heading, block) in blocks {
        painter.sheet.write_string_with_format(row, 0, heading, &heading_format())?;
        let end = match block {
            Block::Legend(_) => painter.legend(row + 1)?,
            Block::Json(json) => json_lines(painter.sheet, row + 1, 0, &json.pretty("", 0))?,
            Block::Grid(rows) => {
                grid_rows.push((row + 1, row + 1 + rows.len() as u32));
                painter.grid(row, rows)?
            }
        };
        row = end + 1;
    }
    let shorts = legend.iter().map(|(short, _)| short.as_str());
    painter.keep_in_colour(&grid_rows, width, colours::USUAL_WORDS.into_iter().chain(shorts).chain(words()))
}

/// Returns the row below the last.
pub(super) fn json_lines(sheet: &mut Worksheet, mut row: u32, col: u16, json: &str) -> Written<u32> {
    let format = text_format().set_font_name("Courier New").set_font_size(10);
    for piece in json.lines().flat_map(cells::cut_line) {
        sheet.write_string_with_format(row, col, piece, &format)?;
        row += 1;
    }
    Ok(row)
}

struct Painter<'a> {
    sheet: &'a mut Worksheet,
    legend: &'a [(String, String)],
    /// Of a cell, in pixels.
    side: u32,
}

impl Painter<'_> {
    fn coloured(&self, format: Format, word: &str) -> Format {
        let meaning = self.legend.iter().find(|(short, _)| short == word).map_or(word, |(_, meaning)| meaning);
        format.set_background_color(colours::fill(meaning)).set_font_color(colours::ink(meaning))
    }

    fn legend(&mut self, first: u32) -> Written<u32> {
        for (row, (short, meaning)) in (first..).zip(self.legend) {
            let format = self.coloured(text_format(), short);
            self.sheet.write_string_with_format(row, 0, cells::write_legend_entry(short, meaning), &format)?;
        }
        Ok(first + self.legend.len() as u32)
    }

    /// The labels are those that `portals`, rules and messages count by.
    fn grid(&mut self, heading_row: u32, rows: &[Vec<String>]) -> Written<u32> {
        let label = Format::new().set_font_size(8).set_font_color(0x7A8594).set_align(FormatAlign::VerticalCenter);
        let col_label = label.clone().set_align(FormatAlign::Center);
        let row_label = label.set_align(FormatAlign::Right);
        for col in 0..rows[0].len() as u16 {
            self.sheet.write_string_with_format(heading_row, col + 1, format!("c{col}"), &col_label)?;
        }
        for (number, words) in (0..).zip(rows) {
            let row = heading_row + 1 + number;
            self.sheet.set_row_height_pixels(row, self.side)?;
            self.sheet.write_string_with_format(row, 0, format!("r{number}"), &row_label)?;
            for (col, word) in (1..).zip(words) {
                let format = self.coloured(square(), word);
                write_typed(self.sheet, row, col, word, &format)?;
            }
        }
        Ok(heading_row + 1 + rows.len() as u32)
    }

    /// Makes a cell's colour follow what is typed into it.
    fn keep_in_colour<'a>(&mut self, rows: &[(u32, u32)], width: u16, words: impl Iterator<Item = &'a str>) -> Written {
        let Some(&(top, bottom)) = rows.first() else { return Ok(()) };
        let range = |&(top, bottom): &(u32, u32)| format!("{}:{}", cell_name(top, 1), cell_name(bottom, width.into()));
        let ranges = rows.iter().map(range).collect::<Vec<_>>().join(" ");
        let corner = cell_name(top, 1);
        let mut known: Vec<&str> = Vec::new();
        // These words go into formulas, so none may have a quote or a bracket.
        let is_harmless = |letter: char| letter.is_alphanumeric() || "?.#_*=+:@^<>-".contains(letter);
        for word in words.filter(|word| word.len() <= 40 && word.chars().all(is_harmless)) {
            if known.len() < MAX_COLOUR_RULES && !known.contains(&word) {
                known.push(word);
            }
        }
        let rule = |word: &&str| (format!("=EXACT({corner},\"{word}\")"), self.coloured(Format::new(), word));
        let mut rules: Vec<_> = known.iter().map(rule).collect();
        if known.len() < MAX_COLOUR_RULES {
            let unknown = Format::new().set_background_color(colours::UNKNOWN).set_font_color(0x202124);
            rules.push((format!("=LEN({corner})>0"), unknown));
        }
        for (formula, format) in rules {
            let rule = ConditionalFormatFormula::new().set_rule(&*formula).set_format(format);
            let rule = rule.set_multi_range(&ranges).set_stop_if_true(true);
            self.sheet.add_conditional_format(top, 1, bottom, width, &rule)?;
        }
        Ok(())
    }
}

fn square() -> Format {
    let centred = Format::new().set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter);
    centred.set_shrink().set_border(FormatBorder::Thin).set_border_color(0xC4CAD3)
}
