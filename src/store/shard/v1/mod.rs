//! Which work each shard holds, in format version 1.
//!
//! Shards from unlike machines and releases must add up, so this folder is frozen. It has its own copy
//! of the splitting code, which leaves the searches free to change theirs, and its arithmetic is only what
//! IEEE 754 rounds exactly. Any change to the parts or their order needs a new format version.

pub(super) mod part;
pub(super) mod rows;
pub(super) mod symmetry;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::part::Part;
use super::{Assignment, Shard};

/// The first boards are always split, so that a short file is spread evenly too.
const ALWAYS_SPLIT: u64 = 8;
/// A later board is split if it has at least this [`bulk`] and is larger than 16, beyond the sieve.
const HEAVY: f64 = (1_u64 << 32) as f64;
/// No part has more than this fraction of a shard's share, unless it has less than the least bulk.
const PARTS_A_SHARD: f64 = 16.0;
const LEAST_BULK: f64 = 256.0;

pub(super) fn assignment(shard: Shard, case: u64, rows: &[u64]) -> Assignment {
    if case <= ALWAYS_SPLIT || (rows.len() > 16 && bulk(rows) >= HEAVY) {
        Assignment::Parts
    } else if (case - 1) % u64::from(shard.of) == u64::from(shard.index - 1) {
        Assignment::Whole
    } else {
        Assignment::Skip
    }
}

/// Cuts the board the same way in every shard, and deals each part to the shard that has least so far.
/// Returns the rows and the weight of each part that `shard` gets.
pub(super) fn parts(shard: Shard, case: u64, rows: &[u64]) -> Vec<(Vec<u64>, u64)> {
    let largest = 1.0 / (PARTS_A_SHARD * f64::from(shard.of));
    // Each board starts dealing at another shard.
    let own_position =
        (u64::from(shard.index - 1 + shard.of) - (case - 1) % u64::from(shard.of)) % u64::from(shard.of);
    let mut loads: BinaryHeap<Reverse<(u64, u64)>> =
        (0..shard.of).map(|position| Reverse((0, position.into()))).collect();
    let mut stack = shared(Part::settle(rows.to_vec(), 1).map_or_else(Vec::new, symmetry::split), 1.0);
    let mut own = Vec::new();
    while let Some((part, share)) = stack.pop() {
        if share > largest
            && bulk(&part.rows) >= LEAST_BULK
            && let Some(children) = part.branch_narrowest()
        {
            stack.extend(shared(children, share));
            continue;
        }
        let mut lightest = loads.peek_mut().expect("there is at least one shard");
        let Reverse((load, position)) = &mut *lightest;
        *load += (share * (1_u64 << 60) as f64) as u64;
        if *position == own_position {
            own.push((part.rows, part.weight));
        }
    }
    own
}

fn shared(parts: Vec<Part>, share: f64) -> Vec<(Part, f64)> {
    let bulks: Vec<f64> = parts.iter().map(|part| bulk(&part.rows)).collect();
    let total: f64 = bulks.iter().sum();
    parts.into_iter().zip(bulks).map(|(part, bulk)| (part, share * (bulk / total))).collect()
}

/// The root of the product of each row's free squares, which grows about as the work does.
pub(super) fn bulk(rows: &[u64]) -> f64 {
    rows.iter().map(|free| f64::from(free.count_ones())).product::<f64>().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::cases::{Generator, Recipe};

    #[test]
    fn a_late_board_is_split_only_if_it_is_large_and_heavy() {
        let rows_of = |size: usize, free: u64| Board::from_rows(&vec![free; size]).unwrap();
        let assignment = |case, board: Board| assignment(Shard::new(2, 4).unwrap(), case, board.rows());
        assert_eq!(assignment(8, rows_of(4, 1)), Assignment::Parts);
        assert_eq!(assignment(9, rows_of(16, 0xFFFF)), Assignment::Skip);
        assert_eq!(assignment(10, rows_of(16, 0xFFFF)), Assignment::Whole);
        assert_eq!(assignment(10, rows_of(17, 0x3FFF)), Assignment::Parts);
        assert_eq!(assignment(10, rows_of(17, 0x1FFF)), Assignment::Whole);
        assert_eq!(assignment(10, rows_of(32, 0xF)), Assignment::Parts);
    }

    /// These figures pin format version 1. They may change only with the version.
    #[test]
    fn the_parts_of_a_shard_are_frozen() {
        let sparse =
            Generator::new(Recipe { sizes: 30..=30, density: 0.7, solvable: true }, 1).board().masks();
        let upright: Vec<u64> = (0..13_usize).map(|row| 0x1FFF ^ 1 << row.abs_diff(6)).collect();
        let boards =
            [(vec![0x3FFFF; 18], 1), (sparse, 2), (upright, 3), (vec![0x3FF; 10], 7), (vec![0xFF; 8], 8)];
        let fingerprints = boards.map(|(rows, case)| {
            let parts = parts(Shard::new(2, 5).unwrap(), case, &rows);
            let numbers = parts.iter().flat_map(|(rows, weight)| rows.iter().chain([weight]));
            (parts.len(), numbers.fold(0, |hash, number| (hash * 1_000_003 + number) % 999_999_937))
        });
        assert_eq!(
            fingerprints,
            [(167, 314813212), (40, 507016096), (60, 832074584), (14, 186142251), (4, 51376677)]
        );
    }
}
