//! Boards that start with some queens. They are frozen like the others.

use std::collections::HashSet;

use super::generator::{Generator, corners, size_has_placements, with_queens};
use crate::board::symmetry::Position;
use crate::board::{Board, bits};
use crate::format::Given;
use crate::question::completion::has_placement;
use crate::question::list::placements;

/// Unless all must be solvable, one board in this many gets queens that come from no placement.
const ONE_BLIND_IN: usize = 4;
const TRIES: usize = 100;

impl Given {
    /// Whether a judge with this rule may give `board`.
    pub(crate) fn allows(self, board: &Board) -> bool {
        match self {
            Self::Nothing => board.queens().next().is_none(),
            Self::OneQueen => board.queens().count() == 1,
            Self::OneCompletion => placements(board).take(2).count() == 1,
            Self::SomeRows => board.attacking_queens().is_none(),
            Self::NotEveryRow => Self::SomeRows.allows(board) && board.queens().count() < board.size(),
        }
    }
}

impl Generator {
    pub(super) fn with_given_queens(&mut self, size: usize) -> Board {
        let may_be_blind =
            matches!(self.given, Given::SomeRows | Given::NotEveryRow) && !self.recipe.solvable;
        let most_queens = size - usize::from(self.given == Given::NotEveryRow);
        if !size_has_placements(size) || (may_be_blind && self.random.below(ONE_BLIND_IN) == 0) {
            let most = 1 + self.random.below(size);
            return self.blind_queens(size, most.min(most_queens));
        }
        let queens = self.shuffled_placement(size);
        let first = |count: usize| with_queens(size, queens[..count].iter().copied());
        match self.given {
            Given::Nothing => first(0),
            Given::OneQueen => with_queens(size, [(self.random.below(size), self.random.below(size))]),
            Given::SomeRows | Given::NotEveryRow => first(self.random.below(most_queens + 1)),
            Given::OneCompletion => {
                let fewest = (0..size).find(|&count| self.given.allows(&first(count))).unwrap_or(size);
                // Few queens leave the most to search for, so they come up more often.
                let spare = self.random.below(size + 1 - fewest);
                first(fewest + self.random.below(spare + 1))
            }
        }
    }

    /// The boards of this `size` that programs most often get wrong. The first has the fewest queens.
    pub fn given_edge_cases(&mut self, size: usize) -> Vec<Board> {
        let mut boards = vec![with_queens(size, [])];
        boards.extend(corners(size).map(|corner| with_queens(size, [corner])));
        if size_has_placements(size) {
            let mut queens = self.shuffled_placement(size);
            queens.sort_unstable();
            // A program that checks only the rows above overlooks the queens of the bottom half.
            let halves = [&queens[size / 2..], &queens[..size / 2], &queens[..]];
            boards.extend(halves.map(|queens| with_queens(size, queens.iter().copied())));
        }
        let mut blind = (0..TRIES).map(|_| self.blind_queens(size, size.div_ceil(2)));
        boards.extend(blind.find(|board| !has_placement(board)));
        boards.retain(|board| self.given.allows(board) && (!self.recipe.solvable || has_placement(board)));
        let mut seen = HashSet::new();
        boards.retain(|board| seen.insert(board.clone()));
        boards
    }

    fn shuffled_placement(&mut self, size: usize) -> Vec<Position> {
        let mut queens: Vec<Position> = self.placement(size).into_iter().enumerate().collect();
        self.random.shuffle_front(&mut queens, size);
        queens
    }

    /// Up to `most` queens that do not attack each other, put with no thought of a completion.
    fn blind_queens(&mut self, size: usize, most: usize) -> Board {
        let (mut rows, mut queens): (Vec<usize>, _) = ((0..size).collect(), Vec::new());
        self.random.shuffle_front(&mut rows, most);
        for &row in &rows[..most] {
            let open: Vec<usize> = bits(with_queens(size, queens.iter().copied()).masks()[row]).collect();
            queens.extend(open.get(self.random.below(open.len())).map(|&column| (row, column)));
        }
        with_queens(size, queens)
    }
}
