//! Writing a reply: a status, and then the result or a message. A list starts with its length. `reply.ts` reads it.

use crate::request::number_of;
use gridrules::{Board, Cell, Error, ErrorKind, Group};

const ANSWERED: i64 = 0;

pub struct Reply(Vec<i64>);

impl Reply {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn as_ptr(&self) -> *const i64 {
        self.0.as_ptr()
    }

    pub fn begin(&mut self) {
        self.0.clear();
        self.number(ANSWERED);
    }

    pub fn refuse(&mut self, error: &Error) {
        self.0.clear();
        self.number(match error.kind() {
            ErrorKind::InvalidBoard => 1,
            ErrorKind::Limit => 2,
            _ => 3,
        });
        self.text(&error.to_string());
    }

    #[inline(always)]
    pub fn number(&mut self, number: i64) {
        self.0.push(number);
    }

    pub fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.number(items.len() as i64);
        for item in items {
            write(self, item);
        }
    }

    /// Names, moves and the functions' messages are all ASCII.
    pub fn text(&mut self, text: &str) {
        self.list(text.as_bytes(), |reply, &letter| reply.number(letter.into()));
    }

    fn cell(&mut self, cell: &Cell) {
        self.number(cell.row.into());
        self.number(cell.col.into());
    }

    pub fn cells(&mut self, cells: &[Cell]) {
        self.list(cells, Self::cell);
    }

    pub fn pairs(&mut self, pairs: &[[Cell; 2]]) {
        self.list(pairs, |reply, pair| pair.iter().for_each(|cell| reply.cell(cell)));
    }

    pub fn groups(&mut self, groups: &[Group]) {
        self.list(groups, |reply, group| {
            reply.number(group.kind as i64);
            reply.cells(&group.cells);
            reply.number(group.shape as i64);
        });
    }

    pub fn board(&mut self, board: &Board, empty: i64) {
        self.number(board.rows() as i64);
        for (cell, tile) in board.iter() {
            if cell.col == 0 {
                self.number(board.cols() as i64);
            }
            self.number(number_of(tile, empty));
        }
    }
}
