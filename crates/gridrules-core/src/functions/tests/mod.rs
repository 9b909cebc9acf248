mod naive;

use super::matches::Masks;
use super::*;
use crate::error::ErrorKind;
use crate::grid::{Board, Cell, Grid, Matcher, Mode, Shape, Tile, Width, with_bits};
use gridrules_testing::seeded;
use naive::{Groups, Naive};
use proptest::prelude::*;

fn board(rows: &str) -> Board {
    rows.replace('/', "\n").parse().unwrap()
}

fn shapes(rows: &str, options: MatchOptions) -> Vec<(Shape, usize)> {
    find_matches(&board(rows), options).unwrap().iter().map(|group| (group.shape, group.cells.len())).collect()
}

#[test]
fn the_worked_example_takes_two_waves() {
    let settled = settle(&board("1 3 3 2 / 3 2 1 2 / 1 2 2 2"), MatchOptions::default()).unwrap();
    let cells = |cells: &[[i32; 2]]| cells.iter().map(|&cell| cell.into()).collect();
    let first = Group { kind: 2, cells: cells(&[[0, 3], [1, 3], [2, 1], [2, 2], [2, 3]]), shape: Shape::L };
    let second = Group { kind: 3, cells: cells(&[[1, 0], [1, 1], [1, 2]]), shape: Shape::Horizontal };
    assert_eq!(settled.waves, [[first], [second]]);
    assert_eq!(settled.board, board(". . . . / 1 . . . / 1 2 1 ."));
}

#[test]
fn lines_and_connected_are_different_games() {
    let (lines, connected) = (MatchOptions::default(), MatchOptions::default().mode(Mode::Connected));
    for (rows, in_lines, in_connected) in [
        ("1 1 / 1 2", &[][..], &[(Shape::L, 3)][..]),
        ("1 1 / 1 1", &[], &[(Shape::Square, 4)]),
        ("1 1 1 / 2 1 3", &[(Shape::Horizontal, 3)], &[(Shape::T, 4)]),
        ("1 1 1 / 1 1 1", &[(Shape::Horizontal, 3); 2], &[(Shape::Other, 6)]),
        ("2 1 3 / 1 1 1 / 3 1 2", &[(Shape::Cross, 5)], &[(Shape::Cross, 5)]),
        ("1 1 1 / 1 1 1 / 1 1 1", &[(Shape::Square, 9)], &[(Shape::Square, 9)]),
        (". . . / # # # / * * *", &[], &[]),
    ] {
        assert_eq!(shapes(rows, lines), in_lines, "{rows}");
        assert_eq!(shapes(rows, connected), in_connected, "{rows}");
    }
}

#[test]
fn a_wild_piece_stands_in_groups_of_two_kinds() {
    assert_eq!(shapes("1 1 * 2 2", MatchOptions::default()), [(Shape::Horizontal, 3); 2]);
}

#[test]
fn odd_rows_of_a_hex_board_are_shifted_right() {
    let hex = MatchOptions::default().grid(Grid::Hex);
    assert_eq!(shapes("1 2 / 1 3 / 4 1", hex), [(Shape::Diagonal, 3)]);
    assert_eq!(shapes("1 2 / 1 3 / 1 4", hex), []);
}

#[test]
fn the_largest_board_and_the_most_kinds_work() {
    let kind = |Cell { row, col }| if row == 127 && col >= 125 { 9000 } else { (row * 7 + col) as u64 % 254 + 1 };
    let board = Board::from_fn(128, 128, |cell| Tile::Piece(kind(cell))).unwrap();
    let groups = find_matches(&board, MatchOptions::default()).unwrap();
    assert_eq!((groups.len(), groups[0].kind, groups[0].cells[0]), (1, 9000, Cell::new(127, 125)));

    let too_many = Board::from_fn(2, 128, |cell| Tile::Piece((cell.row * 128 + cell.col + 1) as u64)).unwrap();
    assert_eq!(find_matches(&too_many, MatchOptions::default()).unwrap_err().kind(), ErrorKind::Limit);
}

prop_compose! {
    fn boards(longest: usize)(rows in 1..=longest, cols in 1..=longest, kinds in 1..=4u64, odd in 0..4usize)
        (tiles in prop::collection::vec((0..24usize, 1..=kinds), rows * cols), cols in Just(cols), odd in Just(odd), high in any::<bool>())
        -> Board
    {
        Board::build(tiles.len() / cols, cols, |cell| match tiles[cell.row as usize * cols + cell.col as usize] {
            (0, _) if odd >= 1 => Tile::Empty,
            (1, _) if odd >= 1 => Tile::Wall,
            (2..6, _) if odd >= 3 => Tile::Wild,
            // Rare kinds bring the higher bit planes into use.
            (rare @ 6..14, _) if high => Tile::Piece(rare as u64),
            (_, kind) => Tile::Piece(kind),
        })
    }
}

prop_compose! {
    fn rules()(connected in 0..4, min in prop::sample::select(&[2, 3, 3, 3, 3, 4, 5][..]), diagonals in 0..4, hex in 0..4) -> Naive {
        let mode = if connected == 0 { Mode::Connected } else { Mode::Lines };
        Naive { mode, min, diagonals: diagonals == 0, grid: if hex == 0 { Grid::Hex } else { Grid::Square }, squares: false }
    }
}

fn options(Naive { mode, min, diagonals, grid, .. }: Naive) -> MatchOptions {
    MatchOptions::default().mode(mode).min(min).diagonals(diagonals).grid(grid)
}

fn plainly(groups: Vec<Group>) -> Groups {
    groups.into_iter().map(|group| (group.cells, group.kind, group.shape)).collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn matches_agree_with_the_naive_rules(board in boards(18), naive in rules()) {
        prop_assert_eq!(plainly(find_matches(&board, options(naive))?), naive.groups(&board), "\n{}", board);
    }

    #[test]
    fn swaps_agree_with_the_naive_rules(board in boards(7), naive in rules()) {
        prop_assert_eq!(find_swaps(&board, options(naive))?, naive.swaps(&board), "\n{}", board);
    }

    #[test]
    fn settling_agrees_with_the_naive_rules(board in boards(17), naive in rules()) {
        let settled = settle(&board, options(naive))?;
        prop_assert_eq!((settled.board, settled.waves.into_iter().map(plainly).collect()), naive.settle(&board));
    }

    #[test]
    fn kernels_and_widths_agree(board in boards(18), naive in rules(), squares in any::<bool>()) {
        let narrowest = crate::grid::Layout::new(board.rows(), board.cols(), naive.grid, Default::default())?.width();
        let answers = |width: Width, kernels: bool| with_bits!(width.max(narrowest), B => {
            let mut masks = Masks::<B>::new(&board, options(naive)).unwrap();
            let matcher = Matcher::new(masks.matcher.geometry.clone(), naive.mode, naive.min, naive.diagonals, squares);
            masks.matcher = if kernels { matcher } else { matcher.without_kernels() };
            let in_group = |index| masks.matcher.in_group(&masks.kinds, &Default::default(), index);
            let grouped: Vec<usize> = masks.matcher.geometry.cells.filter(in_group).iter().collect();
            let matched = masks.matcher.matched_cells(&masks.kinds, &Default::default());
            assert!((matched ^ masks.matches().cells()).is_empty(), "{board}");
            (masks.groups(&masks.matches()), masks.swaps(), grouped)
        });
        let general = answers(Width::Heap, false);
        for width in [Width::Narrow, Width::Quad, Width::Heap] {
            prop_assert_eq!(&answers(width, true), &general, "{:?}\n{}", width, board);
        }
    }

    #[test]
    fn blocks_of_four_agree_with_the_naive_rules(board in boards(6), min in 3..5usize) {
        let naive = Naive { mode: Mode::Lines, min, diagonals: false, grid: Grid::Square, squares: true };
        let mut masks = Masks::<u128>::new(&board, options(naive))?;
        masks.matcher = Matcher::new(masks.matcher.geometry.clone(), naive.mode, min, false, true);
        let cells = |groups: Groups| groups.into_iter().map(|group| group.0).collect::<Vec<_>>();
        prop_assert_eq!(cells(plainly(masks.groups(&masks.matches()))), cells(naive.groups(&board)), "\n{}", board);
        prop_assert_eq!(masks.swaps(), naive.swaps(&board), "\n{}", board);
    }
}
