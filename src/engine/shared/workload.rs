//! The size of a board's search tree, as a pure function of its masks. Each engine's cost is worked out from it.

use super::simd::Simd;
use super::time::Time;
use crate::board::symmetry::{symmetries, transposed};

/// From this time on, a board repays a look at its symmetry and its columns.
pub(crate) const WORTH_SPLITTING: Time = Time::micros(500.0);
/// About what it takes to plan one board and to start the simplest search on it.
pub(crate) const PLANNING: Time = Time::nanos(150.0);
/// A board with k symmetries is faster by k to this power, since the split is not perfect.
const SYMMETRY_GAIN: f64 = 0.85;
/// Diagonals run off the board, so later queens attack fewer squares. Fitted to open boards.
const DIAGONALS_LEAVING: f64 = 0.43;
/// What an engine's cost is worked out from.
pub(crate) struct Workload<'a> {
    pub rows: &'a [u64],
    /// About how many nodes the lowbit search would visit.
    pub nodes: f64,
    pub simd: Simd,
}

impl<'a> Workload<'a> {
    /// A search may run along the rows or the columns, so this takes the geometric mean of the two.
    pub fn either_way(rows: &'a [u64], nodes_by_rows: f64, simd: Simd) -> Self {
        Self { rows, nodes: nodes_by_rows.sqrt() * nodes(&transposed(rows)).sqrt(), simd }
    }

    /// The number of rows without a forced queen.
    pub fn open_rows(&self) -> f64 {
        open_rows(self.rows).count() as f64
    }

    /// The blocked share of what the forced queens leave of the board. What they attack counts for less.
    pub fn blocked_share(&self) -> f64 {
        let free: u32 = open_rows(self.rows).map(u64::count_ones).sum();
        (1.0 - f64::from(free) / self.open_rows().powi(2).max(1.0)).max(0.0) * closeness(self.rows)
    }
}

pub(crate) fn symmetry_gain(rows: &[u64]) -> f64 {
    (symmetries(rows).len() as f64).powf(SYMMETRY_GAIN)
}

/// How long an engine takes at a vector level, relative to AVX2: with AVX-512, with 128 bits, and with only SSE2.
pub(crate) fn slowdown(simd: Simd, [avx512, narrow, sse2]: [f64; 3]) -> f64 {
    match simd {
        Simd::Avx512 => avx512,
        Simd::Avx2 | Simd::Auto => 1.0,
        Simd::Baseline if !Simd::Neon.is_available() => sse2,
        Simd::Sse42 | Simd::Neon | Simd::Baseline => narrow,
    }
}

/// The same for plain ANDs and bit counts.
pub(crate) fn vector_slowdown(simd: Simd) -> f64 {
    slowdown(simd, [0.85, 1.4, 1.5])
}

/// About how many nodes the lowbit search visits, leaving out the rows whose queen is forced.
pub(crate) fn nodes(rows: &[u64]) -> f64 {
    1.0 + nodes_by_depth(rows).sum::<f64>()
}

/// About how many placements there are.
pub(crate) fn placements(rows: &[u64]) -> f64 {
    nodes_by_depth(rows).last().unwrap_or(1.0)
}

/// About how many ways there are to fill some adjacent `rows` that have this number of `columns` to choose from.
pub(crate) fn ways_to_fill(rows: &[u64], columns: usize) -> f64 {
    ways_by_depth(rows, columns.max(open_rows(rows).count()), 1.0).last().unwrap_or(1.0)
}

fn nodes_by_depth(rows: &[u64]) -> impl Iterator<Item = f64> {
    ways_by_depth(rows, open_rows(rows).count(), closeness(rows))
}

/// Forced queens leave the open rows and columns further apart, so their squares share fewer diagonals.
/// This is how many they still share, from 0 to 1. The root is fitted.
fn closeness(rows: &[u64]) -> f64 {
    (open_rows(rows).count() as f64 / rows.len() as f64).sqrt()
}

/// The expected number of ways to fill the first row, the first two, and so on.
fn ways_by_depth(rows: &[u64], columns: usize, closeness: f64) -> impl Iterator<Item = f64> {
    let step = 1.0 / columns as f64;
    open_rows(rows).zip(0..).scan(1.0, move |ways, (free, placed)| {
        // The chance that a square escapes the queens above it: by column, then by each diagonal.
        let filled = f64::from(placed) * step;
        let diagonal = 1.0 - closeness * (filled - DIAGONALS_LEAVING * filled * filled);
        *ways *= f64::from(free.count_ones()) * (1.0 - filled) * diagonal * diagonal;
        Some(*ways)
    })
}

fn open_rows(rows: &[u64]) -> impl Iterator<Item = u64> {
    rows.iter().copied().filter(|free| !free.is_power_of_two())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::full_row;

    #[test]
    fn the_node_estimate_is_close_on_open_boards() {
        for (size, visited) in [(8, 2_057.0), (12, 856_189.0), (14, 27_358_553.0)] {
            let ratio = nodes(&vec![full_row(size); size]) / visited;
            assert!((0.7..1.4).contains(&ratio), "{size}: {ratio}");
        }
    }
}
