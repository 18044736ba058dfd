//! The inputs that every stress test begins with, size by size.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cover;
use super::generator::{Generator, Recipe, edge_cases, with_blocked};
use crate::board::Board;
use crate::format::{Given, Writer};
use crate::problem::Preset;

/// The share of blocked squares that leaves many placements to get wrong.
const LIGHT: f64 = 0.1;
/// A board up to this size takes any solver next to no time.
const QUICK_SIZE: usize = 6;
/// The most boards in an input on which every square matters.
pub const COVERING_BOARDS: usize = 10;
const FULLEST_BOARDS: usize = 1000;

/// What inputs may hold.
#[derive(Clone, Debug)]
pub struct Scope {
    pub sizes: RangeInclusive<usize>,
    pub most_boards: usize,
    /// Whether boards can have blocked squares.
    pub blocking: bool,
    pub given: Given,
    pub seed: u64,
    pub preset: Option<&'static Preset>,
}

pub struct Input {
    pub boards: Vec<Board>,
    /// Whether every release has tried it. A `replay:` line may depend on those.
    pub is_edge_case: bool,
    /// Whether it has so few free squares that it is quick at any size.
    pub is_sparse: bool,
}

impl Scope {
    pub fn new(writer: Writer, sizes: RangeInclusive<usize>, most_boards: usize, seed: u64) -> Self {
        Self {
            sizes,
            most_boards,
            blocking: writer.holds_blocked_squares(),
            given: writer.given(),
            seed,
            preset: None,
        }
    }

    /// Boards above this size must be quick ones.
    pub fn largest_slow(&self) -> usize {
        self.preset.filter(|_| self.blocking).map_or(Board::MAX_SIZE, |preset| preset.largest_slow)
    }

    /// The inputs whose largest board has this `size`. The first is the most open board, which takes longest.
    pub fn inputs_of_size(&self, size: usize) -> Vec<Input> {
        let mut generator = self.generator(size as u64);
        let open = with_blocked(size, []);
        let mut edges = edge_cases(&self.sizes, self.blocking);
        let mut inputs = vec![vec![open]];
        edges.retain(|board| board.size() == size);
        if self.given != Given::Nothing {
            edges = generator.given_edge_cases(size);
            edges.push(self.light(&mut generator, size));
            inputs = vec![vec![edges[0].clone()]];
        }
        if size > self.largest_slow() {
            edges.retain(|board| board.blocked().count() == size * size);
            inputs.clear();
        }
        let sparse = if self.blocking { generator.sparse(size) } else { Vec::new() };
        if self.blocking {
            inputs.extend(sparse.iter().map(|board| vec![board.clone()]));
            inputs.push(vec![self.light(&mut generator, size)]);
        }
        // A board after a larger one, and after one of its own size, shows what a program fails to reset.
        let small = size.min(QUICK_SIZE).max(*self.sizes.start());
        if self.most_boards > 1 && (small <= QUICK_SIZE || self.blocking || self.given != Given::Nothing) {
            let sizes = [size, small, small].into_iter().take(self.most_boards);
            inputs.push(sizes.map(|size| self.light(&mut generator, size)).collect());
        }
        inputs.extend(edges.iter().map(|board| vec![board.clone()]));
        let mut distinct: Vec<Input> = Vec::new();
        for boards in inputs {
            if distinct.iter().all(|input| input.boards != boards) {
                let is_one_of = |all: &[Board]| matches!(&boards[..], [board] if all.contains(board));
                distinct.push(Input {
                    is_edge_case: is_one_of(&edges),
                    is_sparse: is_one_of(&sparse),
                    boards,
                });
            }
        }
        distinct
    }

    /// Whether a board is only its size.
    pub fn has_only_sizes(&self) -> bool {
        !self.blocking && self.given == Given::Nothing
    }

    /// The inputs on which every square of this `size` matters, with up to `most_boards` in each. Where a board is
    /// only its size, what can matter is the size before it.
    pub fn covering_inputs(&self, size: usize, most_boards: usize) -> Box<dyn Iterator<Item = Vec<Board>>> {
        let most_boards = most_boards.min(self.most_boards);
        if self.has_only_sizes() {
            let before =
                [size, size - 1].into_iter().filter(|before| most_boards > 1 && self.sizes.contains(before));
            let pairs: Vec<Vec<Board>> =
                before.map(|before| [before, size].map(|size| with_blocked(size, [])).into()).collect();
            return Box::new(pairs.into_iter());
        }
        let mut boards = cover(size, self.given, self.seed);
        Box::new(std::iter::from_fn(move || {
            Some(boards.by_ref().take(most_boards).collect::<Vec<Board>>())
                .filter(|boards| !boards.is_empty())
        }))
    }

    /// As many boards as an input may hold, of every size from the largest down. `None` if that is one board.
    pub fn fullest_input(&self) -> Option<Vec<Board>> {
        let mut generator = self.generator(0);
        let most = self.preset.map_or(0, |preset| preset.boards).max(FULLEST_BOARDS);
        let sizes = self.sizes.clone().rev().cycle().take(self.most_boards.min(most));
        (self.most_boards > 1).then(|| sizes.map(|size| self.light(&mut generator, size)).collect())
    }

    /// Inputs that reach the ends of a program's arrays in little time: with the largest size, with the smallest,
    /// with one between, and with the most boards.
    pub fn quick_inputs(&self) -> Vec<Vec<Board>> {
        const SMALL: usize = 8;
        let (smallest, largest) = (*self.sizes.start(), *self.sizes.end());
        let sparse = if self.blocking { self.generator(largest as u64).sparse(largest) } else { Vec::new() };
        let mut inputs: Vec<Vec<Board>> = sparse.into_iter().map(|board| vec![board]).collect();
        if smallest <= SMALL {
            let sizes = BTreeSet::from([smallest, largest.min(SMALL)]);
            inputs.extend(
                sizes.into_iter().flat_map(|size| self.inputs_of_size(size)).map(|input| input.boards),
            );
            inputs.extend(Self { sizes: smallest..=smallest, ..self.clone() }.fullest_input());
        }
        inputs.extend((!self.blocking).then(|| vec![self.light(&mut self.generator(0), largest)]));
        inputs
    }

    /// A few small inputs that hardly any wrong program gets right.
    pub fn telling_inputs(&self) -> Vec<Vec<Board>> {
        let mut sizes =
            [5, 6, 1].map(|size: usize| size.clamp(*self.sizes.start(), *self.sizes.end())).to_vec();
        sizes.dedup();
        let is_quick = |&size: &usize| size <= 8;
        let fixed = sizes
            .iter()
            .copied()
            .filter(is_quick)
            .flat_map(|size| self.inputs_of_size(size).into_iter().take(4));
        fixed.map(|input| input.boards).chain(self.covering_inputs(sizes[0], 3).take(4)).collect()
    }

    /// The generator of the random rounds, whose stream is the same in every release.
    pub fn rounds(&self) -> Generator {
        const DENSEST: f64 = 0.8;
        let density = if self.blocking { DENSEST } else { 0.0 };
        Generator::new(Recipe { sizes: self.sizes.clone(), density, solvable: false }, self.seed)
            .with_given(self.given)
            .with_largest_slow(self.largest_slow())
    }

    /// A generator with a stream of its own for each `purpose`.
    fn generator(&self, purpose: u64) -> Generator {
        Generator::new(self.rounds().recipe, self.seed.wrapping_mul(128).wrapping_add(purpose))
            .with_given(self.given)
            .with_largest_slow(self.largest_slow())
    }

    fn light(&self, generator: &mut Generator, size: usize) -> Board {
        generator.board_of(size, if self.blocking { LIGHT } else { 0.0 })
    }
}
