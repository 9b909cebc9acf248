//! Link in microseconds, as rows for `cargo xtask bench`. `docs/performance.md` gives the method.

use gridrules::{Board, Cell, Difficulty, Game, Level, LinkOptions, Solvability, Tile, find_pairs, reshuffle};
use serde_json::json;
use std::hint::black_box;
use std::time::Instant;

const SIDE: usize = 14;
const RING: usize = SIDE + 2;

/// The check that tutorials give: for each two equal tiles, a depth-first search that counts its turns.
struct Peer {
    grid: [[u8; RING]; RING],
}

impl Peer {
    fn new(board: &Board) -> Self {
        let mut grid = [[0; RING]; RING];
        for (cell, tile) in board.iter() {
            grid[cell.row as usize + 1][cell.col as usize + 1] =
                if let Tile::Piece(kind) = tile { kind as u8 } else { 0 };
        }
        Self { grid }
    }

    fn search(
        &self,
        at: [usize; 2],
        to: [usize; 2],
        heading: Option<usize>,
        turns: u32,
        visited: &mut [[bool; RING]; RING],
    ) -> bool {
        visited[at[0]][at[1]] = true;
        let found = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().enumerate().any(|(way, (down, right))| {
            let next @ [row, col] = [at[0].wrapping_add_signed(down), at[1].wrapping_add_signed(right)];
            let turns = turns + u32::from(heading.is_some_and(|heading| heading != way));
            let is_open = || self.grid[row][col] == 0 && !visited[row][col];
            row < RING
                && col < RING
                && turns <= 2
                && (next == to || is_open() && self.search(next, to, Some(way), turns, visited))
        });
        visited[at[0]][at[1]] = false;
        found
    }

    fn is_deadlocked(&self) -> bool {
        let kind = |[row, col]: [usize; 2]| self.grid[row][col];
        let tiles: Vec<_> = (0..RING * RING).map(|at| [at / RING, at % RING]).filter(|&tile| kind(tile) != 0).collect();
        let mut visited = [[false; RING]; RING];
        let mut links = |a, b| kind(a) == kind(b) && self.search(a, b, None, 0, &mut visited);
        !(0..tiles.len()).any(|first| tiles[first + 1..].iter().any(|&other| links(tiles[first], other)))
    }
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn shuffled(&mut self, rows: usize, cols: usize, kinds: usize) -> Board {
        let mut tiles: Vec<_> = (0..rows * cols).map(|at| Tile::Piece((at / 2 % kinds + 1) as u64)).collect();
        Board::from_fn(rows, cols, |_| tiles.swap_remove(self.below(tiles.len()))).unwrap()
    }

    /// Plays at random to the end, and returns the board if that is a deadlock.
    fn played_out(&mut self, mut board: Board) -> Option<Board> {
        while let pairs @ [_, ..] = &pairs(&board)[..] {
            let pair = pairs[self.below(pairs.len())];
            let tile = |cell: Cell| board.get(cell).filter(|_| !pair.contains(&cell)).unwrap_or(Tile::Empty);
            board = Board::from_fn(SIDE, SIDE, tile).unwrap();
        }
        let has_tiles = board.iter().any(|(_, tile)| tile != Tile::Empty);
        has_tiles.then_some(board)
    }

    /// Swaps tiles away from their partners until a full board has no pair.
    fn locked(&mut self, mut board: Board) -> Board {
        while let Some(&[a, _]) = pairs(&board).first() {
            let b = Cell::new(self.below(SIDE) as i32, self.below(SIDE) as i32);
            let source = |cell| {
                if cell == a {
                    b
                } else if cell == b {
                    a
                } else {
                    cell
                }
            };
            board = Board::from_fn(SIDE, SIDE, |cell| board.get(source(cell)).unwrap()).unwrap();
        }
        board
    }
}

fn pairs(board: &Board) -> Vec<[Cell; 2]> {
    find_pairs(board, LinkOptions::default()).unwrap()
}

/// The best of some runs, in microseconds.
fn time<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..runs).map(run).fold(f64::MAX, f64::min)
}

fn deadlocks(name: &str, boards: &[Board]) {
    let peers: Vec<_> = boards.iter().map(Peer::new).collect();
    let ours = time(200, || assert!(boards.iter().all(|board| pairs(black_box(board)).is_empty())));
    let theirs = time(30, || assert!(peers.iter().all(|peer| black_box(peer).is_deadlocked())));
    let (ratio, count) = (theirs / ours, boards.len() as f64);
    println!(
        "| 14×14 deadlock, {name} | {:.2} µs; the search {:.0} µs; {ratio:.0} times | ≥ 100 |",
        ours / count,
        theirs / count
    );
}

fn deals(rows: usize, cols: usize, seeds: u64, target: &str) {
    let board = Dice(1).shuffled(rows, cols, 36);
    let slowest = |difficulty: Difficulty| {
        let level =
            Level::from_value(&json!({"game": "link", "rows": rows, "cols": cols, "difficulty": difficulty})).unwrap();
        let options = LinkOptions::default().difficulty(difficulty);
        let both = |seed| {
            time(3, || Game::new(&level, seed).unwrap()).max(time(3, || reshuffle(&board, seed, options).unwrap()))
        };
        format!("{:.1}", (0..seeds).map(both).fold(0.0, f64::max) / 1000.0)
    };
    let times = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(slowest).join(", ");
    println!(
        "| {cols}×{rows} deal or reshuffle, slowest of {seeds} seeds: easy, normal, hard | {times} ms | {target} |"
    );
}

fn main() {
    let dice = &mut Dice(1);
    for kinds in [24, 49] {
        let full: Vec<_> = (0..100).map(|_| dice.shuffled(SIDE, SIDE, kinds)).collect();
        deadlocks(
            &format!("full, {kinds} kinds"),
            &full.into_iter().map(|board| dice.locked(board)).collect::<Vec<_>>(),
        );
    }
    let played = std::iter::repeat_with(|| {
        let board = dice.shuffled(SIDE, SIDE, 49);
        dice.played_out(board)
    });
    deadlocks("met in random play, 49 kinds", &played.flatten().take(100).collect::<Vec<_>>());
    deals(8, 18, 200, "< 16 ms");
    deals(16, 30, 20, "");
    deals(100, 100, 2, "");

    let level =
        |_| Level::from_value(&json!({"game": "link", "reshuffles": 0, "board": dice.shuffled(8, 18, 36)})).unwrap();
    let mut games: Vec<_> = (0..1000).map(level).map(|level| Game::new(&level, 0).unwrap()).collect();
    let mut decided = 0;
    let micros = time(1, || {
        decided = games
            .iter_mut()
            .map(|game| game.solve(None).unwrap().verdict)
            .filter(|&verdict| verdict != Solvability::Unknown)
            .count()
    });
    println!("| `solve` on 1000 shuffled 18×8 boards | {decided} decided, {:.1} ms on average | ≥ 950 |", micros / 1e6);
}
