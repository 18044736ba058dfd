//! No whole count can be checked at the sizes that use wide words and slices, so these tests stand in for one.

use fearless_simd::Level;

use super::jobs::{self, Tuning};
use super::slice::Slice;
use super::tests::count_with;
use super::*;
use crate::board::column_sets::{self, ColumnSet, ColumnSets, Condition, Tile, diagonals_through, rank};
use crate::board::{bits, full_row};
use crate::engine::tests::{SUBGROUPS, random, symmetric, workspaces};
use crate::engine::{CountJob, Resumable, Work, classic, constrained};
use crate::support::random::Random;

/// Every set gets wide words. A few diagonals in the chunks leave a long key to split by.
const WIDE: Tuning = Tuning { shortest_wide_list: 0.0, chunk_room: 7, longest_slice: f64::INFINITY };

fn total(jobs: &[CountJob], workspace: &mut Workspace) -> u128 {
    jobs.iter().map(|job| job.run(workspace, Control::default()).unwrap()).sum()
}

fn jobs_of(rows: &[u64], tuning: Tuning) -> Vec<CountJob> {
    Part::settle(rows.to_vec(), 1).into_iter().flat_map(|part| jobs::tuned(part, tuning)).collect()
}

fn smallest(jobs: Vec<CountJob>) -> Vec<CountJob> {
    jobs.into_iter().flat_map(|job| job.split().map_or(vec![job], smallest)).collect()
}

#[test]
#[ignore = "slow"]
fn wide_words_give_the_known_counts() {
    for (simd, workspace) in &mut workspaces() {
        for (size, expected) in [(4, 2), (7, 40), (10, 724), (13, 73_712), (14, 365_596)] {
            for chunk_room in [3, 15, 27] {
                let jobs = jobs_of(&vec![full_row(size); size], Tuning { chunk_room, ..WIDE });
                assert_eq!(total(&jobs, workspace), expected, "{simd:?}, size {size}, room {chunk_room}");
            }
        }
    }
}

#[test]
fn a_set_that_was_not_meant_to_be_sliced_is_when_it_is_overdue() {
    let workspace = &mut Workspace::new(Level::new());
    for size in 6..=8 {
        let rows = random(size, 0.1, true, size as u64).masks();
        let sets = smallest(jobs_of(&rows, Tuning::USUAL));
        let (before, mut work) = (sets.len(), Work::default());
        let slices: Vec<CountJob> =
            sets.into_iter().flat_map(|set| set.split_overdue().unwrap_or(vec![set])).collect();
        slices.iter().for_each(|job| job.add_to(&mut work));
        assert!(slices.len() > 4 * before);
        let expected = u128::from(count_with(&classic::SEARCH, &rows));
        assert_eq!([total(&slices, workspace), total(&of_tiles(work.tiles), workspace)], [expected; 2]);
    }
}

/// Only lists this long are sorted by a key that is left over after the splits.
#[test]
#[ignore = "slow"]
fn wide_words_with_long_lists_give_the_known_counts() {
    let workspace = &mut Workspace::new(Level::new());
    for (size, chunk_room, expected) in [(16, 19, 14_772_512), (17, 27, 95_815_104), (18, 23, 666_090_624)] {
        let jobs = jobs_of(&vec![full_row(size); size], Tuning { chunk_room, ..WIDE });
        assert_eq!(total(&jobs, workspace), expected, "size {size}");
    }
}

#[test]
#[ignore = "slow"]
fn slices_count_as_classic_does_also_when_written_down() {
    let mut longest_slice = 0;
    for (transforms, order) in SUBGROUPS {
        for size in 4..=9 {
            let rows = symmetric(random(size, 0.1 / order as f64, false, size as u64), transforms).masks();
            let expected = u128::from(count_with(&classic::SEARCH, &rows));
            let jobs = || jobs_of(&rows, Tuning { longest_slice: 2e-8, ..WIDE });
            let mut work = Work::default();
            smallest(jobs()).iter().for_each(|job| job.add_to(&mut work));
            longest_slice = work.tiles.iter().map(|tile| tile.slice.len()).fold(longest_slice, usize::max);
            let resumed = of_tiles(work.tiles);
            for (simd, workspace) in &mut workspaces() {
                assert_eq!(
                    [total(&jobs(), workspace), total(&resumed, workspace)],
                    [expected; 2],
                    "{simd:?} {rows:x?}"
                );
            }
        }
    }
    assert!(longest_slice >= 4, "{longest_slice}");
}

#[test]
#[ignore = "slow"]
fn blocked_boards_of_the_largest_sizes_count_as_constrained_does() {
    for size in 25..=MAX_SIZE {
        let rows = few_column_sets(size);
        let expected = u128::from(count_with(&constrained::SEARCH, &rows));
        assert!(expected > 0);
        for (simd, workspace) in &mut workspaces() {
            for tuning in [Tuning::USUAL, Tuning { shortest_wide_list: 0.0, ..Tuning::USUAL }] {
                assert_eq!(total(&jobs_of(&rows, tuning), workspace), expected, "{simd:?} {rows:x?}");
            }
        }
    }
}

/// A board on which all but four columns have their free squares in one half.
fn few_column_sets(size: usize) -> Vec<u64> {
    let queens = random(size, 1.0, true, size as u64).masks();
    let (top, bottom) = queens.split_at(size / 2);
    let halves = [top, bottom].map(|half| half.iter().sum::<u64>() | top[1] | top[7] | bottom[4] | bottom[9]);
    let thinned = random(size, 0.5, true, 3).masks();
    (0..size).map(|row| thinned[row] & halves[usize::from(row >= size / 2)] | queens[row]).collect()
}

/// Every way to fill one half of a tile's only column set, as its diagonals and the rank of its rows in the west.
fn plain_half(tile: &Tile, set: ColumnSet, half: usize) -> Vec<(u128, u16)> {
    fn fill(
        rows: &[(usize, u64)],
        size: usize,
        (columns, diagonals, west): (u64, u128, u16),
        found: &mut Vec<(u128, u16)>,
    ) {
        let Some((&(row, free), below)) = rows.split_first() else {
            return found.push((diagonals, rank(size, west)));
        };
        for column in bits(free & columns) {
            let own: u128 = diagonals_through(size, row, column).iter().map(|diagonal| 1 << diagonal).sum();
            if own & diagonals == 0 {
                let west = west | u16::from(column < size / 2) << row.min(size - 1 - row);
                fill(below, size, (columns ^ 1 << column, diagonals | own, west), found);
            }
        }
    }
    let size = tile.rows.len();
    let all = |is_taken: bool| -> u128 {
        let own =
            tile.slice.iter().filter(|condition| condition.half == half && condition.is_taken == is_taken);
        own.fold(0, |all, condition| all | 1 << condition.diagonal)
    };
    let rows: Vec<_> = tile
        .rows
        .iter()
        .copied()
        .enumerate()
        .filter(|(row, _)| usize::from(*row >= size / 2) == half)
        .collect();
    // A diagonal that the other half must take can be left out too: no pair would fit on it.
    let of_other = tile.slice.iter().filter(|condition| condition.half != half && condition.is_taken);
    let avoided = of_other.fold(all(false), |all, condition| all | 1 << condition.diagonal);
    let mut found = Vec::new();
    fill(&rows, size, ([set.mask(size), !set.mask(size)][half], avoided, 0), &mut found);
    found.retain(|(diagonals, _)| diagonals & all(true) == all(true));
    found.into_iter().map(|(diagonals, rank)| (diagonals ^ avoided, rank)).collect()
}

fn double_loop(tile: &Tile) -> u128 {
    let (sets, set) = (ColumnSets::new(&tile.rows), ColumnSet { west: tile.west[0], east: tile.east[0] });
    let [top, mut bottom] = [0, 1].map(|half| plain_half(tile, set, half));
    // To save time, the inner loop skips at once all that clash on the middle diagonals.
    let size = tile.rows.len();
    let middle = 0x3fff_u128 << (3 * size - 7);
    bottom.sort_unstable_by_key(|(diagonals, _)| diagonals & middle);
    let groups: Vec<_> = bottom.chunk_by(|a, b| (a.0 ^ b.0) & middle == 0).collect();
    let limit = sets.rank_limit(set);
    let mut count = 0;
    for (diagonals, rank) in &top {
        let others = groups.iter().filter(|group| group[0].0 & middle & diagonals == 0).copied().flatten();
        for (_, other) in others.filter(|(others, _)| diagonals & others == 0) {
            count += limit.map_or(1, |limit| {
                u64::from(*rank.max(other) < limit) + u64::from(*rank.max(other) <= limit)
            });
        }
    }
    u128::from(tile.weight * sets.weight(set) * count)
}

/// A random column set of the open board with this number of queens in the north-west, cut `cuts` times.
fn open_tile(size: usize, queens: usize, cuts: usize, random: &mut Random) -> Tile {
    let parts = column_sets::parts(&vec![full_row(size); size]);
    loop {
        let (rows, weight) = parts[random.below(parts.len())].clone();
        let sets = ColumnSets::new(&rows);
        let (west, east) = sets.halves(queens);
        let mut pick = |halves: &[u16]| halves.get(random.below(halves.len().max(1))).copied();
        let (Some(west), Some(east)) = (pick(&west), pick(&east)) else { continue };
        let set = ColumnSet { west, east };
        if sets.weight(set) > 0 {
            let cut = |slice: Slice, _| slice.cut().unwrap()[random.below(2)].clone();
            let slice: Vec<Condition> = (0..cuts).fold(Slice::new(&rows, set, &[]), cut).conditions;
            return Tile { rows, weight, west: vec![west], east: vec![east], slice };
        }
    }
}

/// Only the sets with nearly all their top queens on one side have few enough pairs to try whole. Of the others, slices are tried.
#[test]
#[ignore = "slow"]
fn column_sets_of_the_largest_open_boards_count_as_a_double_loop_does() {
    let random = &mut Random::new(28);
    for (size, queens, cuts) in [(25, 10, 0), (24, 6, 8), (25, 6, 9), (26, 7, 14), (27, 6, 14), (28, 7, 18)] {
        let tiles = (0..20).map(|_| open_tile(size, queens, cuts, random));
        let (expected, tile) =
            tiles.map(|tile| (double_loop(&tile), tile)).find(|(count, _)| *count > 0).unwrap();
        for (simd, workspace) in &mut workspaces() {
            assert_eq!(total(&of_tiles(vec![tile.clone()]), workspace), expected, "{simd:?} {tile:x?}");
        }
    }
}
