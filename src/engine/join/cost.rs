//! What the join is expected to cost.

use super::jobs::Tuning;
use super::word::Word;
use crate::board::symmetry::transposed;
use crate::engine::Time;
use crate::engine::shared::workload::{self, Workload};

/// Preparing the quarters and the first jobs, and touching the buffers.
const SETUP: Time = Time::micros(300.0);
/// Any tree search does this many nodes in less than that.
const FEW_NODES: f64 = 2e4;
/// For each column set: each set of rows of a half, each value of the key, and each placement of a half.
const PER_ROW_SET: Time = Time::nanos(16.0);
const PER_KEY: Time = Time::nanos(8.0);
const PER_PLACEMENT: Time = Time::nanos(2.5);
/// A query against a list of L placements takes this time, times L to the power below. That is less
/// than 1 because a longer list has more of its blocks skipped.
const PER_QUERY: Time = Time::nanos(0.07);
const GROWTH_WITH_LENGTH: f64 = 0.6;
/// The share of that time that is left where long lists are split first.
const LEFT_BY_SPLITTING: f64 = 0.4;
/// The key has about one value for this many of the expected placements in the longer list. A longer key
/// would skip few more queries, and make their runs short.
const PLACEMENTS_PER_KEY: f64 = 110.0;
const SLOWDOWNS: [f64; 3] = [0.9, 1.5, 3.0];

/// The expected numbers of a board's sets and placements.
struct Lists {
    column_sets: f64,
    row_sets: f64,
    /// The placements of each half, for one column set.
    longer: f64,
    shorter: f64,
}

impl Lists {
    fn new(rows: &[u64]) -> Self {
        let (top, bottom) = rows.split_at(rows.len() / 2);
        let [above, below] =
            [top, bottom].map(|half| open_rows(half).fold(0, |columns, free| columns | free));
        // A column with free squares in only one half is no choice.
        let to_choose = open_rows(top).count().saturating_sub((above & !below).count_ones() as usize);
        let column_sets = binomial((above & below).count_ones() as usize, to_choose).max(1.0);
        let row_sets = [top, bottom].iter().map(|half| binomial(half.len(), half.len() / 2)).sum();
        let [top, bottom] = [(top, above), (bottom, below)]
            .map(|(half, columns)| workload::ways_to_fill(half, columns.count_ones() as usize) / column_sets);
        Self { column_sets, row_sets, longer: top.max(bottom), shorter: top.min(bottom) }
    }
}

fn open_rows(half: &[u64]) -> impl Iterator<Item = &u64> {
    half.iter().filter(|free| !free.is_power_of_two())
}

fn binomial(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|taken| all.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}

pub(super) fn cost(workload: &Workload) -> Time {
    if workload.nodes < FEW_NODES {
        return SETUP;
    }
    SETUP + of_rows(workload.rows) * workload::slowdown(workload.simd, SLOWDOWNS)
}

/// The time with AVX2, for the board as it is turned, and before the gain from symmetry.
pub(super) fn of_rows(rows: &[u64]) -> Time {
    let Lists { column_sets, row_sets, longer, shorter } = Lists::new(rows);
    // What the chunks cannot hold of the diagonals between the halves must go into the key, or are split by.
    let fewest_keys = f64::from(1 << (2 * rows.len() - 1).saturating_sub(u64::KEY_SHIFT).min(u64::KEY_ROOM));
    let lists = PER_ROW_SET * row_sets + PER_KEY * fewest_keys + PER_PLACEMENT * (longer + shorter);
    let left = if longer >= Tuning::USUAL.shortest_wide_list { LEFT_BY_SPLITTING } else { 1.0 };
    (lists + PER_QUERY * shorter * longer.powf(GROWTH_WITH_LENGTH) * left) * column_sets
}

/// The lists of the quarters and of the halves grow about alike, and this covers the longest of them.
pub(super) fn memory(rows: &[u64]) -> usize {
    const BYTES_PER_PLACEMENT: f64 = 250.0;
    /// Longer lists are cut into slices.
    const SLICED: usize = 500 << 20;
    let longest = Lists::new(rows).longer.max(Lists::new(&transposed(rows)).longer);
    ((BYTES_PER_PLACEMENT * longest) as usize).min(SLICED)
}

/// The expected number of placements in the longer half, for one column set.
pub(super) fn longer_list(rows: &[u64]) -> f64 {
    Lists::new(rows).longer
}

pub(super) fn key_bits(rows: &[u64]) -> usize {
    (longer_list(rows) / PLACEMENTS_PER_KEY).log2().round() as usize
}
