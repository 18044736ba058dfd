//! A board splits into weighted parts whose counts add up, and a part is again rows of masks.
//!
//! Stored shards rely on what `settle` and `branch` return, and on its order.

use super::matching;
use crate::board::symmetry::transposed;
use crate::board::{bits, full_row, place_queen};

/// A board in which every forced queen is placed, and every row and column can still get a queen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub rows: Vec<u64>,
    /// How many placements of the whole board each placement here stands for.
    pub weight: u64,
}

impl Part {
    /// As [`Self::settle`], but it also looks for lines that leave each other no room. That takes some
    /// microseconds, so it is for the start of a search that is not tiny.
    pub fn of_board(rows: &[u64], weight: u64) -> Option<Self> {
        Self::settle(rows.to_vec(), weight).filter(|part| matching::all_exist(&part.rows))
    }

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

    /// The columns that have no queen yet.
    pub fn open_columns(&self) -> u64 {
        self.open_rows().fold(0, |columns, (_, free)| columns | free)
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

    /// Branches on the first row without a queen. `None` if every queen is placed.
    pub fn branch_first(&self) -> Option<Vec<Self>> {
        self.open_rows().next().map(|(row, _)| self.branch(row))
    }

    /// Branches on the row or column with the fewest free squares. `None` if every queen is placed.
    /// The parts lie as this one does, which the heat map relies on.
    pub fn branch_narrowest(&self) -> Option<Vec<Self>> {
        let narrowest = |side: &Self| side.open_rows().map(|(line, free)| (free.count_ones(), line)).min();
        let transposed = self.transposed();
        let (row_width, row) = narrowest(self)?;
        let (column_width, column) = narrowest(&transposed)?;
        Some(match row_width <= column_width {
            true => self.branch(row),
            false => transposed.branch(column).iter().map(Self::transposed).collect(),
        })
    }

    /// This part with whichever of its four sides on top has the least `effort`. The count is the same.
    pub fn cheapest_rotation(self, effort: impl Fn(&Self) -> f64) -> Self {
        let flipped =
            |part: &Self| Self { rows: part.rows.iter().rev().copied().collect(), weight: part.weight };
        let transposed = self.transposed();
        let rotations = [flipped(&self), flipped(&transposed), transposed, self];
        let costed = rotations.into_iter().map(|part| (effort(&part), part));
        let (_, cheapest) = costed.min_by(|(a, _), (b, _)| a.total_cmp(b)).expect("there are four");
        cheapest
    }

    /// The mirror image in the main diagonal.
    pub fn transposed(&self) -> Self {
        Self { rows: transposed(&self.rows), weight: self.weight }
    }
}
