//! Boards whose blocked squares form a shape, which the planner's formula knows nothing of.

use nqueens::internal::{Generator, Recipe};
use nqueens::{Board, Square};

use crate::boards::Draws;

/// Makes the board of a size.
type Shape = fn(usize) -> Board;

pub const SHAPES: [(&str, Shape); 20] = [
    ("a corner blocked", |size| free_where(size, |row, column| 9 * row.max(column) >= 4 * size)),
    ("a quarter blocked", |size| free_where(size, |row, column| 2 * row.max(column) >= size)),
    ("a triangle", |size| free_where(size, |row, column| column <= row + 3)),
    ("a disc", |size| free_where(size, |row, column| radius(size, row, column) <= size as f64 / 2.0)),
    ("a small disc blocked", |size| {
        free_where(size, |row, column| radius(size, row, column) > 0.25 * size as f64)
    }),
    ("a large disc blocked", |size| {
        free_where(size, |row, column| radius(size, row, column) > 0.35 * size as f64)
    }),
    ("a thin frame", |size| {
        free_where(size, |row, column| 5 * edge(size, row).min(edge(size, column)) < size)
    }),
    ("a wide frame", |size| {
        free_where(size, |row, column| 4 * edge(size, row).min(edge(size, column)) <= size)
    }),
    ("a cross", |size| {
        free_where(size, |row, column| 4 * edge(size, row).max(edge(size, column)) + 2 >= size)
    }),
    ("rings", |size| free_where(size, |row, column| (radius(size, row, column) as usize).is_multiple_of(2))),
    ("thin rings", |size| {
        free_where(size, |row, column| (radius(size, row, column) as usize).is_multiple_of(3))
    }),
    ("a band", |size| {
        free_where(size, |row, column| 10 * row.abs_diff(column).min(size - row.abs_diff(column)) <= 3 * size)
    }),
    ("a band blocked", |size| free_where(size, |row, column| 5 * row.abs_diff(column) > size)),
    ("chequered blocks", |size| free_where(size, |row, column| (row / 3 + column / 3).is_multiple_of(2))),
    ("random blocks", |size| {
        let is_free = draws(size * size, 0.25);
        free_where(size, |row, column| is_free[row / 2 * size + column / 2])
    }),
    ("a dense lattice", |size| free_where(size, |row, column| (row + 2 * column) % 5 >= 2)),
    ("a sparse lattice", |size| free_where(size, |row, column| (row + 2 * column) % 7 >= 4)),
    ("excluded diagonals", |size| {
        let is_free = draws(4 * size, 0.15);
        free_where(size, |row, column| is_free[row + column] && is_free[3 * size + row - column])
    }),
    ("a fifth of the queens placed", |size| with_queens(size, |row| row % 5 == 2)),
    ("two fifths of the queens placed", |size| with_queens(size, |row| row % 5 % 2 == 1)),
];

/// A board with some rectangles, bands or discs blocked, and their name. Above size 17 it has ever more squares blocked
/// at random too, or few could be counted.
pub fn generated(size: usize, random: &mut Draws) -> (String, Board) {
    let (kind, count) = (random.below(3), 1 + random.below(3));
    let mut is_free = draws(size * size, 0.055 * size.saturating_sub(17) as f64);
    for _ in 0..count {
        let [height, width] = [(); 2].map(|()| 2 + random.below(size / 2));
        let [top, left] =
            [height, width].map(|length| [0, size - length, random.below(size - length)][random.below(3)]);
        let is_mirrored = random.below(2) == 0;
        for (row, column) in (0..size * size).map(|square| (square / size, square % size)) {
            let diagonal = row + if is_mirrored { size - 1 - column } else { column };
            is_free[row * size + column] &= !match kind {
                0 => (top..top + height).contains(&row) && (left..left + width).contains(&column),
                1 => (size / 2 + top..size / 2 + top + width / count).contains(&diagonal),
                _ => row.abs_diff(top).pow(2) + column.abs_diff(left).pow(2) < height.pow(2) / count,
            };
        }
    }
    let name = format!("{count} × {}", ["rectangle", "band", "disc"][kind]);
    (name, free_where(size, |row, column| is_free[row * size + column]))
}

/// A file of this number of `boards` like `shape`, each with another twentieth of its squares blocked.
pub fn batch(shape: &Board, boards: usize) -> String {
    let size = shape.size();
    let is_kept = draws(boards * size * size, 0.05);
    let board = |is_kept: &[bool]| {
        let is_free =
            |row: usize, column: usize| shape.rows()[row] >> column & 1 == 1 && is_kept[row * size + column];
        format!("{size}\n{}", free_where(size, is_free))
    };
    is_kept.chunks(size * size).map(board).collect()
}

fn free_where(size: usize, is_free: impl Fn(usize, usize) -> bool) -> Board {
    let row = |row: usize| (0..size).map(|column| u64::from(is_free(row, column)) << column).sum();
    Board::from_rows(&(0..size).map(row).collect::<Vec<u64>>()).expect("the size is in range")
}

/// The distance from the centre.
fn radius(size: usize, row: usize, column: usize) -> f64 {
    let centre = (size - 1) as f64 / 2.0;
    (row as f64 - centre).hypot(column as f64 - centre)
}

/// The distance from the nearer edge.
fn edge(size: usize, line: usize) -> usize {
    line.min(size - 1 - line)
}

/// This number of draws, of which about the share `blocked` are false.
fn draws(count: usize, blocked: f64) -> Vec<bool> {
    let mut draws = Draws::new(count as u32);
    (0..count).map(|_| draws.fraction() >= blocked).collect()
}

/// The open board with some queens of one placement.
fn with_queens(size: usize, has_queen: fn(usize) -> bool) -> Board {
    let placement = Generator::new(Recipe { sizes: size..=size, density: 1.0, solvable: true }, 1).board();
    let mut board = Board::open(size).expect("the size is in range");
    for (row, free) in placement.rows().iter().enumerate().filter(|&(row, _)| has_queen(row)) {
        board.set(row, free.trailing_zeros() as usize, Square::Queen).expect("the square is on the board");
    }
    board
}
