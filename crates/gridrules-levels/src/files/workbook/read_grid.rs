//! The cells under a grid's heading, as the rows of a level.

use super::cells;
use super::node::Node;
use super::places::Area;
use crate::files::xlsx::{Filled, Page, cell_name, place};
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::limits::MAX_SIDE;
use gridrules_core::notation::Word;
use std::collections::BTreeMap;

/// The rows or the columns that have anything, each with its first word if it has one.
type Used<'a> = BTreeMap<u32, Mark<'a>>;

#[derive(Clone, Copy)]
enum Mark<'a> {
    Label,
    Word(&'a Filled),
}

pub(super) struct GridCells<'a> {
    page: &'a Page,
    path: &'a str,
    heading: &'a Filled,
    words: Vec<&'a Filled>,
    rows: Used<'a>,
    cols: Used<'a>,
}

impl<'a> GridCells<'a> {
    pub fn new(page: &'a Page, path: &'a str, heading: &'a Filled) -> Self {
        Self { page, path, heading, words: Vec::new(), rows: Used::new(), cols: Used::new() }
    }

    pub fn add_row_label(&mut self, label: &Filled) {
        self.rows.entry(label.row).or_insert(Mark::Label);
    }

    pub fn add_column_label(&mut self, label: &Filled) {
        self.cols.entry(label.col).or_insert(Mark::Label);
    }

    pub fn add(&mut self, cell: &'a Filled) {
        for (used, line) in [(&mut self.rows, cell.row), (&mut self.cols, cell.col)] {
            if !matches!(used.get(&line), Some(Mark::Word(_))) {
                used.insert(line, Mark::Word(cell));
            }
        }
        self.words.push(cell);
    }

    /// Deleting is the usual way to take off a jelly. On a board it may be meant in several ways.
    fn is_board(&self) -> bool {
        self.path.ends_with("board")
    }

    pub fn read(&self, notes: &mut Vec<String>) -> Result<(Node, Area)> {
        let area = self.area()?;
        let mut rows = vec![vec![None; area.cols as usize]; area.rows as usize];
        for cell in &self.words {
            let Word(word) = Word::new(self.page.value(cell)?);
            if !cells::is_one_word(&word) {
                return Err(self.page.error(cell, format!("{} is several words; give each a cell", quoted(&word))));
            }
            rows[(cell.row - area.top) as usize][(cell.col - area.left) as usize] = Some(word);
        }
        let blank = rows.iter().flatten().position(Option::is_none).map(|at| at as u32);
        if let Some(blank) = blank.filter(|_| self.is_board()) {
            let place = place(&self.page.name, area.top + blank / area.cols, area.left + blank % area.cols);
            notes.push(format!(
                "{place}: a blank cell of the board was read as \".\", which is empty; \
                 write ? for a piece that is dealt, or # for a wall"
            ));
        }
        let line = |row: &Vec<Option<String>>| {
            Node::Text(row.iter().map(|word| word.as_deref().unwrap_or(".")).collect::<Vec<_>>().join(" "))
        };
        Ok((Node::List(rows.iter().map(line).collect()), area))
    }

    fn area(&self) -> Result<Area> {
        let path = self.path;
        let (Some(&top), Some(&left)) = (self.rows.keys().next(), self.cols.keys().next()) else {
            return Err(self.page.error(self.heading, format!("{path} has no cells; fill it in, or delete its rows")));
        };
        self.check_whole(&self.rows, "row", |row| place(&self.page.name, row, left))?;
        self.check_whole(&self.cols, "column", |col| place(&self.page.name, top, col))?;
        if self.rows.len().max(self.cols.len()) > MAX_SIDE {
            let message = format!("{path} is larger than the limit of {MAX_SIDE} rows and {MAX_SIDE} columns");
            return Err(Error::limit(message).at(self.page.place(self.heading)));
        }
        Ok(Area { top, left, rows: self.rows.len() as u32, cols: self.cols.len() as u32 })
    }

    /// A blank row or column may be a part of the grid, be left over, or set a remark apart.
    fn check_whole(&self, used: &Used, line: &str, place_of: impl Fn(u32) -> String) -> Result<()> {
        let first = used.keys().next().copied().unwrap_or(0);
        for (expected, (&own, &mark)) in (first..).zip(used) {
            let advice = match mark {
                Mark::Word(cell) if own != expected => {
                    format!(
                        ", or delete {} in {} if that is a remark",
                        quoted(&cell.text),
                        cell_name(cell.row, cell.col)
                    )
                }
                Mark::Label if own != expected || self.is_board() => String::new(),
                _ => continue,
            };
            let message =
                format!("this {line} of {} is blank; fill it in or delete the whole {line}{advice}", self.path);
            return Err(Error::level(message).at(place_of(expected)));
        }
        Ok(())
    }
}
