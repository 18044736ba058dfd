//! The boards in an output, by the reading that explains most.

use std::ops::{Range, RangeInclusive};

use super::{grids, lists};
use crate::verdict::Queen;

pub(super) struct Boards {
    pub size: usize,
    /// Where each stands in the text, and its queens in reading order.
    pub all: Vec<(Range<usize>, Vec<Queen>)>,
}

impl Boards {
    pub fn find(text: &str, sizes: RangeInclusive<usize>) -> Option<Self> {
        let readings = [lists::read(text, sizes.clone()), grids::read(text, sizes)];
        readings.into_iter().flatten().max_by_key(Self::score)
    }

    pub fn new(size: usize) -> Self {
        Self { size, all: Vec::new() }
    }

    pub fn push(&mut self, span: Range<usize>, queens: impl Iterator<Item = Queen>) {
        let mut queens: Vec<Queen> = queens.collect();
        queens.sort_unstable();
        self.all.push((span, queens));
    }

    /// A legal board hardly ever comes about by a wrong reading, and one with about enough queens seldom.
    pub fn score(&self) -> usize {
        let score = |queens: &[Queen]| match queens.len() {
            _ if self.is_legal(queens) => 16,
            0 => 0,
            // Evenly spaced columns come of taking the padding for squares, or the corners of a border for queens.
            _ if (2..=4).any(|step| queens.iter().all(|own| (own.1 - queens[0].1) % step == 0)) => 1,
            count if count.abs_diff(self.size) <= 1 => 4,
            _ => 1,
        };
        self.size.pow(2) * self.all.chunk_by(|a, b| a.1 == b.1).map(|alike| score(&alike[0].1)).sum::<usize>()
    }

    /// Whether each has all its queens, and not in one row or column, as a misread border or label has them.
    pub fn look_full(&self) -> bool {
        let is_spread = |own: &[Queen]| own.iter().any(|queen| queen.0 != own[0].0 && queen.1 != own[0].1);
        self.all.iter().all(|(_, queens)| queens.len() == self.size && is_spread(queens))
    }

    pub fn has_legal(&self) -> bool {
        self.all.iter().any(|(_, queens)| self.is_legal(queens))
    }

    /// Whether they look like the steps of a search: a legal one among others that are far from full, or only at the end.
    pub fn are_steps(&self) -> bool {
        let is_sparse = |(_, queens): &(_, Vec<Queen>)| (1..=self.size / 2).contains(&queens.len());
        let first_legal = self.all.iter().position(|(_, queens)| self.is_legal(queens));
        first_legal
            .is_some_and(|first| (first > 0 && first + 1 == self.all.len()) || self.all.iter().any(is_sparse))
    }

    fn is_legal(&self, queens: &[Queen]) -> bool {
        let size = self.size as i32;
        let lines = |&(row, column): &Queen| [row, column, row + column, row - column + size];
        let is_inside = |&(row, column): &Queen| (0..size).contains(&row) && (0..size).contains(&column);
        let distinct =
            |kind: usize| queens.iter().fold(0, |seen: u128, queen| seen | 1 << lines(queen)[kind]);
        queens.len() == self.size
            && queens.iter().all(is_inside)
            && (0..4).all(|kind| distinct(kind).count_ones() == size as u32)
    }
}
