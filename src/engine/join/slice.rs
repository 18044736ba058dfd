//! Cuts the work on one column set into *slices*, where the whole would take minutes and gigabytes.
//!
//! A cut is the first split of `wide.rs`, made before the lists exist: a half either takes a diagonal, or it does not.
//! Either way some squares can be blocked, so a slice lists only its own placements.

use crate::board::column_sets::{ColumnSet, Condition, diagonals_through};
use crate::board::positions;

/// However many squares a diagonal has, a half is not taken to be surer than this to use it.
const HIGHEST_CHANCE: f64 = 0.9;

/// The placements of a column set that meet some conditions.
#[derive(Clone)]
pub(super) struct Slice {
    /// The squares that they can use.
    pub rows: Vec<u64>,
    pub conditions: Vec<Condition>,
    /// About what share of the set's work it is.
    pub share: f64,
    /// About what share of the placements of each half is left.
    kept: [f64; 2],
}

impl Slice {
    pub fn new(rows: &[u64], set: ColumnSet, conditions: &[Condition]) -> Self {
        let top = set.mask(rows.len());
        let own = |(row, free): (usize, &u64)| free & if row < rows.len() / 2 { top } else { !top };
        let whole = Self {
            rows: rows.iter().enumerate().map(own).collect(),
            conditions: Vec::new(),
            share: 1.0,
            kept: [1.0; 2],
        };
        conditions.iter().fold(whole, |slice, &condition| slice.with(condition))
    }

    /// Its two parts, cut on the most contested diagonal. `None` if the halves cannot clash at all.
    pub fn cut(&self) -> Option<[Self; 2]> {
        let clashes = self.chances().into_iter().map(|[top, bottom]| top * bottom).enumerate();
        let (diagonal, _) = clashes.filter(|&(_, chance)| chance > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))?;
        // That half is not listed twice.
        let half = usize::from(self.kept[1] > self.kept[0]);
        Some([false, true].map(|is_taken| self.clone().with(Condition { diagonal, half, is_taken })))
    }

    /// For each diagonal, about how likely each half is to take it.
    fn chances(&self) -> Vec<[f64; 2]> {
        let size = self.rows.len();
        let mut chances = vec![[0.0_f64; 2]; 4 * size];
        for (row, column) in positions(&self.rows) {
            for diagonal in diagonals_through(size, row, column) {
                let chance = &mut chances[diagonal][usize::from(row >= size / 2)];
                *chance = HIGHEST_CHANCE.min(*chance + 1.0 / f64::from(self.rows[row].count_ones()));
            }
        }
        chances
    }

    fn with(mut self, condition @ Condition { diagonal, half, is_taken }: Condition) -> Self {
        let size = self.rows.len();
        let chances = self.chances()[diagonal];
        let avoiding = if is_taken { 1 - half } else { half };
        let mut kept = [1.0; 2];
        kept[half] = chances[half];
        kept[avoiding] = 1.0 - chances[avoiding];
        self.kept = [self.kept[0] * kept[0], self.kept[1] * kept[1]];
        self.share *= kept[0] * kept[1] / (1.0 - chances[0] * chances[1]);
        let is_blocked = |&(row, column): &(usize, usize)| {
            usize::from(row >= size / 2) == avoiding
                && diagonals_through(size, row, column).contains(&diagonal)
        };
        for (row, column) in positions(&self.rows).filter(is_blocked).collect::<Vec<_>>() {
            self.rows[row] &= !(1 << column);
        }
        self.conditions.push(condition);
        self
    }
}
