//! Seeded random boards.
//!
//! A seed gives the same boards in every release, for plain `gen`. So what `Generator::board` makes, and the order
//! of its draws, are frozen.

use std::ops::RangeInclusive;

use crate::board::symmetry::Position;
use crate::board::{Board, Square};
use crate::format::Given;
use crate::support::random::Random;

/// A board of 15 with this share of blocked squares takes a search about as long as an open board of 11.
const QUICK_DENSITY: f64 = 0.4;

/// What kind of boards to make.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Within 1 to 64. If `solvable`, 2 and 3 are left out, and some other size must remain.
    pub sizes: RangeInclusive<usize>,
    /// The share of blocked squares, from 0 to 1. It is rounded to whole squares.
    pub density: f64,
    /// Keeps the squares of one random placement free.
    pub solvable: bool,
}

pub struct Generator {
    pub recipe: Recipe,
    pub(super) given: Given,
    largest_slow: usize,
    pub(super) random: Random,
}

impl Generator {
    pub fn new(recipe: Recipe, seed: u64) -> Self {
        Self { recipe, given: Given::Nothing, largest_slow: Board::MAX_SIZE, random: Random::new(seed) }
    }

    /// If any queens are `given`, the boards have those in place of blocked squares.
    pub fn with_given(self, given: Given) -> Self {
        Self { given, ..self }
    }

    /// Boards above this size get enough blocked squares to be quick, whatever the density.
    pub fn with_largest_slow(self, largest_slow: usize) -> Self {
        Self { largest_slow, ..self }
    }

    pub fn board(&mut self) -> Board {
        let is_possible = |size: &usize| !self.recipe.solvable || size_has_placements(*size);
        let sizes: Vec<usize> = self.recipe.sizes.clone().filter(is_possible).collect();
        let size = sizes[self.random.below(sizes.len())];
        if self.given != Given::Nothing {
            return self.with_given_queens(size);
        }
        let spared = if self.recipe.solvable { self.placement(size) } else { Vec::new() };
        let mut squares: Vec<Position> =
            all_squares(size).filter(|(row, column)| spared.get(*row) != Some(column)).collect();
        let density = self.recipe.density.max(if size > self.largest_slow { QUICK_DENSITY } else { 0.0 });
        let blocked = ((density * (size * size) as f64).round() as usize).min(squares.len());
        self.random.shuffle_front(&mut squares, blocked);
        with_blocked(size, squares[..blocked].iter().copied())
    }

    /// A board of this `size` and `density`, whatever the recipe, with a placement if that size has any.
    pub fn board_of(&mut self, size: usize, density: f64) -> Board {
        let recipe = Recipe { sizes: size..=size, density, solvable: size_has_placements(size) };
        let usual = std::mem::replace(&mut self.recipe, recipe);
        let board = self.board();
        self.recipe = usual;
        board
    }

    /// Boards whose only free squares are those of a few placements, so that any solver is quick. Between them
    /// the placements have a queen in each corner, which reaches both ends of every array of diagonals.
    pub fn sparse(&mut self, size: usize) -> Vec<Board> {
        /// Sizes 4 and 6 have no placement with a queen in a corner.
        const TRIES: usize = 200;
        if size < 4 {
            return Vec::new();
        }
        let last = size - 1;
        let placements = [(0, 0), (last, last), (0, last), (last, 0)].map(|(row, column)| {
            let in_corner =
                |columns: &Vec<usize>| [0, last].into_iter().find(|&row| [0, last].contains(&columns[row]));
            let found = (0..TRIES).map(|_| self.placement(size)).find(|columns| in_corner(columns).is_some());
            let mut columns = found.unwrap_or_else(|| self.placement(size));
            if in_corner(&columns) != Some(row) {
                columns.reverse();
            }
            if columns[row] != column {
                columns.iter_mut().for_each(|column| *column = last - *column);
            }
            columns
        });
        // Even a few free squares a row are too many on a very large board.
        let overlaid = match size {
            ..=16 => 4,
            17..=32 => 2,
            _ => 1,
        };
        let board = |placements: &[Vec<usize>]| {
            let unused = |&(row, column): &Position| placements.iter().all(|columns| columns[row] != column);
            with_blocked(size, all_squares(size).filter(unused))
        };
        placements.chunks(overlaid).map(board).collect()
    }

    /// One input of a stress test: from 1 to `most` boards, of any density up to the recipe's.
    pub fn round(&mut self, most: usize) -> Vec<Board> {
        let densest = self.recipe.density;
        // Few blocked squares leave many placements to get wrong, so they come up more often.
        self.recipe.density *= self.random.fraction() * self.random.fraction();
        let boards = (0..=self.random.below(most)).map(|_| self.board()).collect();
        self.recipe.density = densest;
        boards
    }

    /// Swaps the columns of two queens for as long as that does no harm, and starts afresh when stuck.
    pub(super) fn placement(&mut self, size: usize) -> Vec<usize> {
        let clashes = |columns: &[usize], row: usize| {
            (0..size)
                .filter(|&other| other != row && other.abs_diff(row) == columns[other].abs_diff(columns[row]))
                .count()
        };
        loop {
            let mut columns: Vec<usize> = (0..size).collect();
            self.random.shuffle_front(&mut columns, size);
            let mut row = 0;
            for _ in 0..size * size {
                let mut rows = (1..=size).map(|step| (row + step) % size);
                let Some(attacked) = rows.find(|&row| clashes(&columns, row) > 0) else { return columns };
                row = attacked;
                let other = self.random.below(size);
                let before = clashes(&columns, row) + clashes(&columns, other);
                columns.swap(row, other);
                if clashes(&columns, row) + clashes(&columns, other) > before {
                    columns.swap(row, other);
                }
            }
        }
    }
}

/// Whether the open board of this `size` has a placement.
pub fn size_has_placements(size: usize) -> bool {
    !matches!(size, 2 | 3)
}

/// In reading order.
pub fn all_squares(size: usize) -> impl Iterator<Item = Position> {
    (0..size * size).map(move |square| (square / size, square % size))
}

/// In reading order.
pub(super) fn corners(size: usize) -> [Position; 4] {
    let last = size - 1;
    [(0, 0), (0, last), (last, 0), (last, last)]
}

pub fn with_queens(size: usize, squares: impl IntoIterator<Item = Position>) -> Board {
    let mut board = with_blocked(size, []);
    squares.into_iter().for_each(|(row, column)| board.put(row, column, Square::Queen));
    board
}

pub fn with_blocked(size: usize, squares: impl IntoIterator<Item = Position>) -> Board {
    let mut board = Board::open(size).expect("the size is in range");
    squares.into_iter().for_each(|(row, column)| board.put(row, column, Square::Blocked));
    board
}
