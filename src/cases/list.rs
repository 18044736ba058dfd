//! The list of cases: some of each size, the fullest input, those on which every square matters, and random ones.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::cover::cover;
use super::generator::{Generator, Recipe, all_squares, corners, with_blocked};
use crate::board::Board;
use crate::format::Given;
use crate::problem::Problem;

/// The share of blocked squares that leaves many placements to get wrong, and one that leaves most of the search.
const LIGHT: f64 = 0.1;
const HARD: f64 = 0.05;
/// The largest share in a random input.
const DENSEST: f64 = 0.8;
/// A board up to this size takes any solver next to no time.
const QUICK_SIZE: usize = 6;
/// Boards of 4 and 6 have no placement with a queen in a corner, so this size has edge cases too.
pub const MIDDLE_SIZE: usize = 8;
const MAX_FULLEST_BOARDS: usize = 10_000;
/// The most boards in an input of `stress` on which every square matters.
pub const COVERING_BOARDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Cases {
    pub problem: Problem,
    pub seed: u64,
}

pub struct Case {
    pub boards: Vec<Board>,
    pub cost: SearchCost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchCost {
    /// The most open board of its size.
    Longest,
    Ordinary,
    /// It has so few free squares that it is quick at any size.
    Negligible,
}

impl Cases {
    /// The inputs whose largest board has this `size`. The most open board comes first, and the edge cases last.
    pub fn of_size(self, size: usize) -> Vec<Case> {
        let Problem { smallest, largest, boards: most_boards, writer, .. } = self.problem;
        let generator = &mut self.generator(size as u64);
        let mut edges = vec![with_blocked(size, [])];
        let mut inputs = Vec::new();
        if writer.given() != Given::Nothing {
            edges = generator.given_edge_cases(size);
        } else if writer.holds_blocked_squares()
            && [smallest, MIDDLE_SIZE.clamp(smallest, largest), largest].contains(&size)
        {
            edges.extend(corners(size).map(|corner| with_blocked(size, [corner])));
        }
        if writer.holds_blocked_squares() && size > self.problem.largest_slow {
            // Boards of this size must be quick.
            edges.clear();
        }
        inputs.extend(edges.first().map(|open| (vec![open.clone()], SearchCost::Longest)));
        if writer.holds_blocked_squares() {
            let mut sparse = generator.sparse(size);
            sparse.extend([smallest, largest].contains(&size).then(|| with_blocked(size, all_squares(size))));
            inputs.extend(sparse.into_iter().map(|board| (vec![board], SearchCost::Negligible)));
        }
        inputs.push((vec![self.board(generator, size, LIGHT)], SearchCost::Ordinary));
        // A board after a larger one, and after one of its own size, shows what a program fails to reset.
        let small = size.min(QUICK_SIZE).max(smallest);
        if most_boards > 1 && (small <= QUICK_SIZE || !self.problem.has_only_sizes()) {
            let sizes = [size, small, small].into_iter().take(most_boards);
            inputs
                .push((sizes.map(|size| self.board(generator, size, LIGHT)).collect(), SearchCost::Ordinary));
        }
        inputs.extend(edges.into_iter().map(|board| (vec![board], SearchCost::Ordinary)));
        let mut seen = HashSet::new();
        inputs.retain(|(boards, _)| seen.insert(boards.clone()));
        inputs.into_iter().map(|(boards, cost)| Case { boards, cost }).collect()
    }

    /// One of the inputs that take longest: as many boards as a file may hold, of every size from the largest down.
    pub fn fullest(self, variant: u64) -> Vec<Board> {
        let generator = &mut self.generator(u64::MAX - variant);
        let sizes = self.problem.sizes().rev().cycle().take(self.problem.boards.min(MAX_FULLEST_BOARDS));
        let mut boards: Vec<Board> = sizes.map(|size| self.board(generator, size, HARD)).collect();
        let others = boards.len() - 1;
        generator.random.shuffle_front(&mut boards[1..], if variant == 0 { 0 } else { others });
        boards
    }

    /// The inputs on which every square of this `size` matters, with up to `most_boards` in each. Where a board is
    /// only its size, what can matter is the size before it.
    pub fn covering(self, size: usize, most_boards: usize) -> Box<dyn Iterator<Item = Vec<Board>>> {
        let most_boards = most_boards.min(self.problem.boards);
        if self.problem.has_only_sizes() {
            let is_possible = move |before: &usize| most_boards > 1 && self.problem.sizes().contains(before);
            let input = move |before| vec![with_blocked(before, []), with_blocked(size, [])];
            return Box::new([size, size - 1].into_iter().filter(is_possible).map(input));
        }
        let mut boards = cover(size, self.problem.writer.given(), self.seed);
        let next = move || Some(boards.by_ref().take(most_boards).collect::<Vec<Board>>());
        Box::new(std::iter::from_fn(next).take_while(|boards| !boards.is_empty()))
    }

    /// Random inputs without end.
    pub fn random(self) -> impl Iterator<Item = Vec<Board>> {
        let mut generator = self.generator(0);
        std::iter::repeat_with(move || generator.round(self.problem.boards))
    }

    /// The same list, with only these `sizes`.
    pub fn within(self, sizes: RangeInclusive<usize>) -> Self {
        let mut problem = self.problem;
        (problem.smallest, problem.largest) = sizes.into_inner();
        Self { problem, ..self }
    }

    /// A generator with a stream of its own for each `purpose`.
    fn generator(self, purpose: u64) -> Generator {
        let Problem { writer, largest_slow, .. } = self.problem;
        let (density, largest_slow) =
            if writer.holds_blocked_squares() { (DENSEST, largest_slow) } else { (0.0, Board::MAX_SIZE) };
        let recipe = Recipe { sizes: self.problem.sizes(), density, solvable: false };
        let generator = Generator::new(recipe, self.seed.wrapping_mul(128).wrapping_add(purpose));
        generator.with_given(writer.given()).with_largest_slow(largest_slow)
    }

    fn board(self, generator: &mut Generator, size: usize, density: f64) -> Board {
        generator.board_of(size, if self.problem.writer.holds_blocked_squares() { density } else { 0.0 })
    }
}
