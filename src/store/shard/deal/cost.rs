//! About how many seconds a count takes one thread, as a shard reckons it. Frozen: see the parent module.
//!
//! These began as the planner's formulas, which are free to change. They decide only how finely work is cut.

use crate::board::full_row;
use crate::board::symmetry::symmetries;

const NANOSECOND: f64 = 1e-9;

/// Whether it has a size from 17 to 28, and at least three quarters of its squares are free.
pub(super) fn suits_the_join(rows: &[u64]) -> bool {
    let size = rows.len();
    (17..=28).contains(&size)
        && 4 * rows.iter().map(|free| free.count_ones() as usize).sum::<usize>() >= 3 * size * size
}

/// The time of one board by itself.
pub(super) fn alone(rows: &[u64]) -> f64 {
    if suits_the_join(rows) {
        // The join gains on a tree search with each step in size.
        tree_search(rows) / (rows.len() - 15) as f64 / symmetries(rows).len() as f64
    } else {
        tree_search(rows)
    }
}

/// The times of the sieve at one size.
pub(super) struct Sieve {
    enumeration: f64,
    pub group_of_64: f64,
}

impl Sieve {
    pub fn new(size: usize) -> Self {
        let open = vec![full_row(size); size];
        let classes = nodes_by_depth(&open).last().unwrap_or(0.0) / 8.0;
        Self { enumeration: tree_search(&open) / 4.0, group_of_64: classes * size as f64 * 0.3 * NANOSECOND }
    }

    pub fn together(&self, boards: usize) -> f64 {
        self.enumeration + self.group_of_64 * boards.div_ceil(64) as f64
    }
}

/// The quicker of a search by rows in vector lanes, and one that branches on the narrowest line.
/// Each prunes a share of the nodes for every open row, and the second more on a sparse board.
fn tree_search(rows: &[u64]) -> f64 {
    let (open, free) = open_rows(rows).fold((0.0, 0.0), |(open, all), free| (open + 1.0, all + free));
    let blocked = (1.0 - free / f64::max(open * open, 1.0)).max(0.0);
    let pruned = |by: f64| open_rows(rows).fold(1.0, |left, _| left / (1.0 + by + by * by / 2.0));
    let in_lanes = if rows.len() <= 32 { 3.0 * pruned(0.1) } else { f64::INFINITY };
    let by_narrowest = 14.0 * pruned(0.123 + 0.276 * blocked * blocked);
    nodes_by_depth(rows).sum::<f64>() * in_lanes.min(by_narrowest) * NANOSECOND
}

/// The expected number of ways to fill the first open row, the first two, and so on.
fn nodes_by_depth(rows: &[u64]) -> impl Iterator<Item = f64> {
    let open = open_rows(rows).count() as f64;
    open_rows(rows).zip(0..).scan(1.0, move |ways, (free, placed)| {
        let filled = f64::from(placed) / open;
        let diagonal = 1.0 - filled + 0.43 * filled * filled;
        *ways *= free * (1.0 - filled) * diagonal * diagonal;
        Some(*ways)
    })
}

/// The number of free squares in each row that has no forced queen.
fn open_rows(rows: &[u64]) -> impl Iterator<Item = f64> {
    rows.iter().map(|free| f64::from(free.count_ones())).filter(|&free| free != 1.0)
}
