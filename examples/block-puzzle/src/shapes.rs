//! Shapes and lines on a board of 64 bits, in reading order.

use gridrules::Cell;

pub const SIDE: usize = 8;

const TOP_ROW: u64 = 0xff;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

pub struct Shape {
    pub name: &'static str,
    rows: i32,
    cols: i32,
    /// As it lies in the top left corner.
    cells: u64,
}

pub const SHAPES: [Shape; 9] = [
    Shape { name: "dot", rows: 1, cols: 1, cells: 0x01 },
    Shape { name: "row_of_3", rows: 1, cols: 3, cells: 0x07 },
    Shape { name: "row_of_4", rows: 1, cols: 4, cells: 0x0f },
    Shape { name: "column_of_3", rows: 3, cols: 1, cells: 0x01_0101 },
    Shape { name: "column_of_4", rows: 4, cols: 1, cells: 0x0101_0101 },
    Shape { name: "square", rows: 2, cols: 2, cells: 0x0303 },
    Shape { name: "big_square", rows: 3, cols: 3, cells: 0x07_0707 },
    Shape { name: "corner", rows: 2, cols: 2, cells: 0x0103 },
    Shape { name: "tee", rows: 2, cols: 3, cells: 0x0207 },
];

impl Shape {
    /// Its cells with the top left one on `cell`, unless it would stick out.
    pub fn at(&self, cell: Cell) -> Option<u64> {
        let fits = |start: i32, length: i32| (0..=SIDE as i32 - length).contains(&start);
        (fits(cell.row, self.rows) && fits(cell.col, self.cols)).then(|| self.cells * bit_of(cell))
    }
}

pub fn bit_of(cell: Cell) -> u64 {
    1 << (cell.row * SIDE as i32 + cell.col)
}

pub fn cells_of(bits: u64) -> impl Iterator<Item = Cell> {
    (0..64).filter(move |bit| bits >> bit & 1 == 1).map(|bit| Cell::new(bit / SIDE as i32, bit % SIDE as i32))
}

pub fn full_lines(blocks: u64) -> impl Iterator<Item = u64> {
    let lines = (0..SIDE).flat_map(|at| [TOP_ROW << (SIDE * at), LEFT_COLUMN << at]);
    lines.filter(move |&line| blocks & line == line)
}

/// The sides between a block and an empty cell.
pub fn edges(blocks: u64) -> u32 {
    let across = (blocks ^ blocks >> 1) & !(LEFT_COLUMN << (SIDE - 1));
    let down = (blocks ^ blocks >> SIDE) & u64::MAX >> SIDE;
    across.count_ones() + down.count_ones()
}
