//! A workbook to edit as a designer would. Saving it keeps only the values, as another program might.

use crate::Desk;
use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::utility::column_name_to_number;
use rust_xlsxwriter::{Format, Formula, Workbook};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Text(String),
    Number(f64),
    Boolean(bool),
    /// With its stored value.
    Formula(&'static str, &'static str),
    Date,
    /// Text that reaches into the cell below.
    Merged(&'static str),
}

impl From<&str> for Typed {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<i32> for Typed {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

#[derive(Clone, Default)]
pub struct Tab(BTreeMap<(u32, u16), Typed>);

#[derive(Clone, Default)]
pub struct Book(pub Vec<(String, Tab)>);

fn position(cell: &str) -> (u32, u16) {
    let (col, row) = cell.split_at(cell.find(|letter: char| letter.is_ascii_digit()).unwrap());
    (row.parse::<u32>().unwrap() - 1, column_name_to_number(col))
}

impl Tab {
    pub fn get(&self, cell: &str) -> &Typed {
        &self.0[&position(cell)]
    }

    pub fn set(&mut self, cell: &str, value: impl Into<Typed>) -> &mut Self {
        self.0.insert(position(cell), value.into());
        self
    }

    /// Lines of words from a cell on. `~` leaves a cell blank.
    pub fn fill(&mut self, corner: &str, lines: &str) -> &mut Self {
        let (top, left) = position(corner);
        for (row, line) in (top..).zip(lines.lines()) {
            for (col, word) in (left..).zip(line.split_whitespace()) {
                let word = if word == "~" { "" } else { word };
                self.0.insert((row, col), word.parse::<i32>().map_or(word.into(), Typed::from));
            }
        }
        self
    }

    /// Inserts a row above a cell.
    pub fn insert_row(&mut self, cell: &str) -> &mut Self {
        self.shift(|(row, col)| (row + u32::from(row >= position(cell).0), col))
    }

    pub fn insert_column(&mut self, cell: &str) -> &mut Self {
        self.shift(|(row, col)| (row, col + u16::from(col >= position(cell).1)))
    }

    fn shift(&mut self, moved: impl Fn((u32, u16)) -> (u32, u16)) -> &mut Self {
        self.0 = self.0.iter().map(|(&at, value)| (moved(at), value.clone())).collect();
        self
    }
}

impl Book {
    pub fn open(desk: &Desk, name: &str) -> Self {
        let mut file: Xlsx<_> = calamine::open_workbook(desk.path(name)).unwrap();
        let mut book = Self::default();
        for (name, range) in file.worksheets() {
            assert!(file.worksheet_formula(&name).unwrap().is_empty(), "{name} has a formula");
            let (top, left) = range.start().unwrap();
            for (row, col, value) in range.used_cells() {
                let value = match value {
                    Data::Float(number) => Typed::Number(*number),
                    Data::Bool(boolean) => Typed::Boolean(*boolean),
                    text => Typed::Text(text.to_string()),
                };
                book.tab(&name).0.insert((top + row as u32, left as u16 + col as u16), value);
            }
        }
        book
    }

    /// A new one, if there is none of that name.
    pub fn tab(&mut self, name: &str) -> &mut Tab {
        if self.0.iter().all(|(own, _)| own != name) {
            self.0.push((name.into(), Tab::default()));
        }
        &mut self.0.iter_mut().find(|(own, _)| own == name).unwrap().1
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = Workbook::new();
        for (name, tab) in &self.0 {
            let sheet = file.add_worksheet().set_name(name).unwrap();
            for (&(row, col), value) in &tab.0 {
                match value {
                    Typed::Text(text) => sheet.write_string(row, col, text),
                    Typed::Number(number) => sheet.write_number(row, col, *number),
                    Typed::Boolean(boolean) => sheet.write_boolean(row, col, *boolean),
                    Typed::Formula(text, result) => sheet.write(row, col, Formula::new(*text).set_result(*result)),
                    Typed::Date => sheet.write_with_format(row, col, 46024, &Format::new().set_num_format("d-mmm")),
                    Typed::Merged(text) => sheet.merge_range(row, col, row + 1, col, text, &Format::new()),
                }
                .unwrap();
            }
        }
        file.save_to_buffer().unwrap()
    }
}
