//! A board's cells, measured so that whatever is drawn from the measures is the same on the left and on the right.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Canvas {
    pub rows: i32,
    pub cols: i32,
}

/// Where a cell lies, in cells from each of these.
#[derive(Clone, Copy)]
pub struct Spot {
    pub top: i32,
    pub bottom: i32,
    /// The nearer side.
    pub side: i32,
    /// The middle column, or the nearer of two.
    pub axis: i32,
    /// The middle row, or the nearer of two.
    pub waist: i32,
}

impl Canvas {
    /// Cells are numbered in reading order.
    pub fn cells(self) -> std::ops::Range<usize> {
        0..(self.rows * self.cols) as usize
    }

    pub fn cell(self, row: i32, col: i32) -> Option<usize> {
        let is_inside = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
        is_inside.then(|| (row * self.cols + col) as usize)
    }

    pub fn row(self, cell: usize) -> i32 {
        cell as i32 / self.cols
    }

    pub fn col(self, cell: usize) -> i32 {
        cell as i32 % self.cols
    }

    pub fn step(self, cell: usize, down: i32, right: i32) -> Option<usize> {
        self.cell(self.row(cell) + down, self.col(cell) + right)
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(move |(down, right)| self.step(cell, down, right))
    }

    pub fn spot(self, cell: usize) -> Spot {
        let row = self.row(cell);
        let col = self.col(cell);
        Spot {
            top: row,
            bottom: self.rows - 1 - row,
            side: col.min(self.cols - 1 - col),
            axis: (2 * col - (self.cols - 1)).abs() / 2,
            waist: (2 * row - (self.rows - 1)).abs() / 2,
        }
    }

    /// How much larger than on a usual board things are drawn.
    pub fn growth(self) -> i32 {
        (self.rows.min(self.cols) - 8).max(0) / 3
    }
}
