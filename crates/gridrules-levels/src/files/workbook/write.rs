//! The workbook that `export` writes: the sheet of settings, and the sheet of shared files.

use super::node::Node;
use super::parts::{Parts, rank};
use super::write_level::{json_lines, level_sheet};
use super::{SETTINGS_SHEET, SHARED_SHEET, cells};
use crate::files::xlsx::number_text;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatUnderline, Url, Workbook, Worksheet, XlsxError,
};
use std::collections::BTreeSet;

pub(super) type Written<T = ()> = Result<T, XlsxError>;

const MAX_SHEET_NAME: usize = 31;

pub(super) fn workbook(levels: &[(String, Parts)], shared: &[(String, Node)]) -> Written<Vec<u8>> {
    let mut taken = [SETTINGS_SHEET, SHARED_SHEET, "History"].map(str::to_lowercase).into();
    let name_for = |(file, parts): &(String, Parts)| (!parts.blocks.is_empty()).then(|| sheet_name(file, &mut taken));
    let sheets: Vec<Option<String>> = levels.iter().map(name_for).collect();

    let mut book = Workbook::new();
    // With no time in it, the same levels give the same bytes.
    book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    settings_sheet(book.add_worksheet().set_name(SETTINGS_SHEET)?, levels, &sheets)?;
    for ((_, parts), name) in levels.iter().zip(&sheets) {
        if let Some(name) = name {
            level_sheet(book.add_worksheet().set_name(name)?, &parts.blocks)?;
        }
    }
    if !shared.is_empty() {
        shared_sheet(book.add_worksheet().set_name(SHARED_SHEET)?, shared)?;
    }
    book.save_to_buffer()
}

/// The file's own name, as far as a sheet can have it and no other has.
fn sheet_name(file: &str, taken: &mut BTreeSet<String>) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_allowed = |letter: char| letter.len_utf16() == 1 && letter.is_alphanumeric() || " -_.".contains(letter);
    let stem: String = stem.chars().map(|letter| if is_allowed(letter) { letter } else { '-' }).collect();
    let stem = if cells::survives(stem.trim()) { stem.trim() } else { "level" };
    let numbered = |number: usize| {
        let end = if number == 1 { String::new() } else { format!("~{number}") };
        stem.chars().take(MAX_SHEET_NAME - end.len()).collect::<String>().trim().to_owned() + &end
    };
    (1..).map(numbered).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn columns(levels: &[(String, Parts)]) -> Vec<&str> {
    let mut columns = vec!["file", "sheet", "name"];
    for (heading, _) in levels.iter().flat_map(|(_, parts)| &parts.settings) {
        if !columns.contains(&heading.as_str()) {
            columns.push(heading);
        }
    }
    columns.sort_unstable();
    columns.sort_by_cached_key(|heading| rank(heading));
    columns
}

fn settings_sheet(sheet: &mut Worksheet, levels: &[(String, Parts)], sheets: &[Option<String>]) -> Written {
    let columns = columns(levels);
    for (col, &heading) in (0..).zip(&columns) {
        let is_text = cells::is_wording(heading) || ["file", "sheet"].contains(&heading);
        let format = if is_text { text_format() } else { Format::new().set_align(FormatAlign::Left) };
        sheet.write_string_with_format(0, col, heading, &heading_format())?;
        // The button of the filter takes some room.
        let mut width = heading.len() + 4;
        for (row, ((file, parts), own_sheet)) in (1..).zip(levels.iter().zip(sheets)) {
            let text = match heading {
                "file" => Some(cells::write_wording(file)),
                "sheet" => own_sheet.clone(),
                _ => parts.settings.iter().find(|(own, _)| own == heading).map(|(_, text)| text.clone()),
            };
            let Some(text) = text else { continue };
            width = width.max(text.len() + 1);
            match heading {
                "sheet" => write_link(sheet, row, col, &text, &text)?,
                _ if is_text => drop(sheet.write_string_with_format(row, col, text, &format)?),
                _ => write_typed(sheet, row, col, &text, &format)?,
            }
        }
        sheet.set_column_format(col, &format)?.set_column_width(col, width.min(40) as f64)?;
    }
    sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, levels.len() as u32, columns.len() as u16 - 1)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

fn shared_sheet(sheet: &mut Worksheet, shared: &[(String, Node)]) -> Written {
    sheet.write_row_with_format(0, 0, ["file", "text"], &heading_format())?;
    sheet.set_column_width(0, 28)?.set_column_width(1, 120)?.set_freeze_panes(1, 0)?;
    let mut row = 1;
    for (file, json) in shared {
        sheet.write_string_with_format(row, 0, cells::write_wording(file), &text_format().set_bold())?;
        row = json_lines(sheet, row, 1, &json.spread(0))? + 1;
    }
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

/// A number is written as one, unless a spreadsheet would change its digits. Nothing is ever written as a formula.
pub(super) fn write_typed(sheet: &mut Worksheet, row: u32, col: u16, text: &str, format: &Format) -> Written {
    let number = text.parse::<f64>().ok().filter(|&real| real.is_normal() || text == "0");
    match (number.filter(|&real| text.len() <= 15 && number_text(real) == text), text.parse()) {
        (Some(real), _) => sheet.write_number_with_format(row, col, real, format),
        (_, Ok(boolean)) => sheet.write_boolean_with_format(row, col, boolean, format),
        _ => sheet.write_string_with_format(row, col, text, format),
    }
    .map(drop)
}

pub(super) fn write_link(sheet: &mut Worksheet, row: u32, col: u16, text: &str, target: &str) -> Written {
    let link = Url::new(format!("internal:'{target}'!A1")).set_text(text);
    let format = text_format().set_font_color(0x1A5FB4).set_underline(FormatUnderline::Single);
    sheet.write_url_with_format(row, col, link, &format).map(drop)
}

/// What is typed into such a cell becomes neither a date nor a formula.
pub(super) fn text_format() -> Format {
    Format::new().set_num_format("@")
}

pub(super) fn heading_format() -> Format {
    text_format().set_bold().set_font_color(0xFFFFFF).set_background_color(0x35507A)
}
