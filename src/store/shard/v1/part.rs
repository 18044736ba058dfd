//! The weighted parts of shard format 1. Frozen: see the parent module.

use super::rows::{bits, full_row, place_queen, transposed};

/// A board in which every forced queen is placed, and every row and column can still get a queen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::store::shard) struct Part {
    pub rows: Vec<u64>,
    /// How many placements of the whole board each placement here stands for.
    pub weight: u64,
}

impl Part {
    /// Places each queen that is alone in its row or column. `None` if that leaves no placement.
    pub fn settle(mut rows: Vec<u64>, weight: u64) -> Option<Self> {
        let mut placed = 0_u64;
        loop {
            let (once, twice) =
                rows.iter().fold((0, 0), |(once, twice), row| (once | row, twice | once & row));
            if rows.contains(&0) || once != full_row(rows.len()) {
                return None;
            }
            let before = placed;
            for row in bits(full_row(rows.len()) & !placed) {
                let forced = if rows[row].is_power_of_two() { rows[row] } else { rows[row] & !twice };
                if forced != 0 {
                    place_queen(&mut rows, row, forced.trailing_zeros() as usize);
                    placed |= 1 << row;
                }
            }
            if placed == before {
                return Some(Self { rows, weight });
            }
        }
    }

    /// The rows that have no queen yet, with their free squares.
    pub fn open_rows(&self) -> impl Iterator<Item = (usize, u64)> {
        self.rows.iter().copied().enumerate().filter(|(_, free)| !free.is_power_of_two())
    }

    /// One part for each place that the queen of `row` can take.
    pub fn branch(&self, row: usize) -> Vec<Self> {
        let with_queen = |column: usize| {
            let mut rows = self.rows.clone();
            rows[row] = 1 << column;
            Self::settle(rows, self.weight)
        };
        bits(self.rows[row]).filter_map(with_queen).collect()
    }

    /// Branches on the row or column with the fewest free squares. `None` if every queen is placed.
    pub fn branch_narrowest(&self) -> Option<Vec<Self>> {
        let sides = [self.clone(), self.transposed()];
        let lines = sides.iter().flat_map(|side| side.open_rows().map(move |(row, free)| (side, row, free)));
        lines.min_by_key(|(_, _, free)| free.count_ones()).map(|(side, row, _)| side.branch(row))
    }

    /// The mirror image in the main diagonal.
    pub fn transposed(&self) -> Self {
        Self { rows: transposed(&self.rows), weight: self.weight }
    }
}
