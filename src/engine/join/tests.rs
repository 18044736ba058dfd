//! Small boards never fill a block or use a key, so the tests that all engines share are not enough.

use fearless_simd::{Level, Simd, SimdInt, dispatch, u32x8, u32x16, u64x8};

use super::matching::Matcher;
use super::sort::{Queries, Sorter, Stored};
use super::tile::{Buffers, Quarters};
use super::word::{Key, Layout, Word};
use super::*;
use crate::board::column_sets::{self, ColumnSet};
use crate::board::full_row;
use crate::engine::tests::{SUBGROUPS, overlay, random, symmetric, workspaces};
use crate::engine::{Resumable, Work, classic, constrained, frontier};
use crate::support::random::Random;
use crate::{Board, Square};

pub(super) fn count_with(search: &Search, rows: &[u64]) -> u64 {
    (search.count)(&mut Workspace::new(Level::new()), rows, Control::default()).unwrap()
}

fn assert_joins_to(rows: &[u64], expected: u64) {
    for (simd, workspace) in &mut workspaces() {
        assert_eq!(count(workspace, rows, Control::default()), Ok(expected), "{simd:?} {rows:x?}");
    }
}

/// Words in which each diagonal of `layout` is taken with this `chance`.
fn random_words<W: Word>(layout: &Layout, length: usize, chance: f64, random: &mut Random) -> Vec<W> {
    let diagonals = layout.squares.iter().flatten().fold(0, |all, square| all | square);
    let mut word = || {
        crate::board::bits(diagonals)
            .filter(|_| random.fraction() < chance)
            .map(|bit| 1_u64 << bit)
            .sum::<u64>()
    };
    (0..length).map(|_| W::truncated(word() | layout.shape.tag())).collect()
}

#[inline(never)]
fn assert_matches_a_double_loop<S: Simd, V: SimdInt<S, Element = u32>, W: Word>(
    simd: S,
    size: usize,
    key_bits: usize,
) {
    let layout = Layout::new::<W>(&vec![full_row(size); size], key_bits).unwrap();
    let (mut sorter, mut matcher, mut key) = (Sorter::default(), Matcher::default(), Key::default());
    let (mut stored, mut queries) = (Stored::default(), [Queries::default(), Queries::default()]);
    layout.choose_key(ColumnSet { west: 0b1011, east: 0b0110 }, &mut key);
    let random = &mut Random::new(size as u64);
    // The longest go first, so that the later ones find used buffers. With no diagonal taken, every counter overflows.
    for (length, chance) in
        [(1500, 0.25), (700, 0.0), (513, 0.1), (512, 0.4), (256, 0.2), (255, 0.2), (1, 0.1), (0, 0.1)]
    {
        let words: Vec<W> = random_words(&layout, length, chance, random);
        sorter.store(&words, &key, &mut stored);
        let mut expected = [0; 2];
        for ((queries, expected), length) in queries.iter_mut().zip(&mut expected).zip([901, length % 7]) {
            let others: Vec<W> = random_words(&layout, length, chance, random);
            sorter.prepare_queries(simd, &others, (&layout.shape, V::LEN), queries);
            for (&word, &other) in words.iter().flat_map(|word| others.iter().map(move |other| (word, other)))
            {
                *expected += u64::from((word & other).into() == layout.shape.tag());
            }
        }
        assert!(length < 2 || expected[0] > 0);
        let found = matcher.count::<S, V>(simd, &layout.shape, &stored, &queries, Control::default());
        assert_eq!(found, Ok(expected), "size {size}, {key_bits} key bits, {length} words");
    }
}

#[test]
fn the_matching_counts_as_a_double_loop_does() {
    for (_, workspace) in workspaces() {
        dispatch!(workspace.level, simd => {
            for (size, key_bits) in [(6, 0), (12, 1), (16, 3), (16, 4), (17, 5), (20, 8), (23, 0), (24, 0)] {
                assert_matches_a_double_loop::<_, u32x8<_>, u64>(simd, size, key_bits);
                assert_matches_a_double_loop::<_, u32x16<_>, u64>(simd, size, key_bits);
                assert_matches_a_double_loop::<_, u32x8<_>, u32>(simd, size.min(16), key_bits);
            }
        });
    }
}

#[test]
fn short_words_take_boards_up_to_16() {
    let takes = |size: usize| Layout::new::<u32>(&vec![full_row(size); size], 3).is_some();
    assert!(takes(15) && takes(16) && !takes(17));
}

/// The vectors of AVX-512 at any level, and keys that so small a board would not get by itself.
#[test]
fn every_width_of_vector_and_key_gives_the_same_count() {
    fn count_in<S: Simd, P: SimdInt<S, Element: Word>>(simd: S, rows: &[u64], key_bits: usize) -> u128 {
        let (mut buffers, mut total) = (Buffers::default(), 0);
        for (rows, weight) in column_sets::parts(rows) {
            let layout = Layout::new::<P::Element>(&rows, key_bits).unwrap();
            let quarters = Quarters::new(column_sets::ColumnSets::new(&rows), &rows, layout);
            for (west, east) in (0..=rows.len() / 2).map(|queens| quarters.sets.halves(queens)) {
                if !west.is_empty() {
                    let tile = quarters.count::<S, P, u32x16<S>>(
                        simd,
                        (&west, &east),
                        &mut buffers,
                        Control::default(),
                    );
                    total += u128::from(weight) * tile.unwrap();
                }
            }
        }
        total
    }
    for rows in [vec![full_row(12); 12], vec![full_row(11); 11], random(13, 0.03, true, 1).masks()] {
        let expected = u128::from(count_with(&frontier::SEARCH, &rows));
        for key_bits in [0, 2, 7] {
            let counts = dispatch!(Level::new(), simd => {
                [count_in::<_, u32x16<_>>(simd, &rows, key_bits), count_in::<_, u64x8<_>>(simd, &rows, key_bits)]
            });
            assert_eq!(counts, [expected; 2], "{key_bits} key bits on {rows:x?}");
        }
    }
}

#[test]
fn every_kind_of_symmetry_counts_as_classic_does() {
    for (transforms, order) in SUBGROUPS {
        for (size, seed) in (2..=10).flat_map(|size| (0..4).map(move |seed| (size, seed))) {
            let mut board = symmetric(random(size, 0.2 / order as f64, false, seed), transforms);
            if seed == 3 && size % 2 == 1 {
                board.put(size / 2, size / 2, Square::Queen);
            }
            assert_joins_to(&board.masks(), count_with(&classic::SEARCH, &board.masks()));
        }
    }
}

#[test]
fn every_kind_of_symmetry_saves_its_share() {
    // The share of all pairs of a column set and a row set that is left to search.
    let share_left = |board: &Board| -> f64 {
        let (size, mut left, mut all) = (board.size(), 0.0, 0.0);
        let sets = column_sets::ColumnSets::new(&board.masks());
        for columns in (0..1_u64 << size).filter(|columns| columns.count_ones() as usize == size / 2) {
            let set = ColumnSet::of_mask(columns, size);
            let rows_kept = sets
                .rank_limit(set)
                .map_or(1.0, |limit| f64::from(limit + 1) / f64::from(1 << (size / 2 - 1)));
            left += if sets.weight(set) > 0 { rows_kept * rows_kept } else { 0.0 };
            all += 1.0;
        }
        left / all
    };
    for (transforms, order) in SUBGROUPS {
        let even = symmetric(random(12, 0.1 / order as f64, false, 5), transforms);
        assert!(share_left(&even) < 1.15 / order as f64, "{transforms:?}: {}", share_left(&even));

        // At an odd size, the weight of a part and the reflections that it keeps make up the whole group.
        let odd = symmetric(random(11, 0.1 / order as f64, false, 5), transforms);
        let (rows, weight) =
            column_sets::parts(&odd.masks()).swap_remove(usize::from(order > 2 || transforms[0] > 2));
        let sets = column_sets::ColumnSets::new(&rows);
        let (west, east) = sets.halves(2);
        let weights = west.iter().flat_map(|&west| east.iter().map(move |&east| ColumnSet { west, east }));
        assert!(
            weight * weights.map(|set| sets.weight(set)).max().unwrap() >= order as u64,
            "{transforms:?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn boards_with_long_lists_count_as_the_frontier_does() {
    for rows in [random(15, 0.02, true, 3), random(16, 0.08, true, 3)].map(|board| board.masks()) {
        assert_joins_to(&rows, count_with(&frontier::SEARCH, &rows));
    }
    assert_joins_to(&[full_row(16); 16], 14_772_512);
}

#[test]
#[ignore = "slow"]
fn larger_boards_with_long_lists_count_as_the_frontier_does() {
    let mirrored = symmetric(random(17, 0.1, true, 4), [2, 0]);
    let transposed = symmetric(random(16, 0.04, true, 5), [4, 0]);
    let mut with_a_queen = Board::open(18).unwrap();
    with_a_queen.put(3, 11, Square::Queen);
    let random = [(17, 0.2), (18, 0.25)].map(|(size, density)| random(size, density, true, 3));
    for rows in random.iter().chain([&mirrored, &transposed, &with_a_queen]).map(Board::masks) {
        assert_eq!(count_with(&SEARCH, &rows), count_with(&frontier::SEARCH, &rows), "{rows:x?}");
    }
}

#[test]
#[ignore = "slow"]
fn thinned_boards_up_to_the_largest_size_count_as_the_frontier_does() {
    for size in 19..=MAX_SIZE {
        let sparse = overlay(size, 3, 1);
        assert_eq!(count_with(&SEARCH, &sparse), count_with(&constrained::SEARCH, &sparse), "{size}");

        // Most columns get squares in one half only. That leaves few column sets, with long lists.
        let queens = random(size, 1.0, true, size as u64).masks();
        let (top, bottom) = queens.split_at(size / 2);
        let halves = [top, bottom].map(|half| half.iter().sum::<u64>() | top[2] | bottom[5]);
        let thinned = random(size, 0.04 * (size - 14) as f64, true, 2).masks();
        let rows: Vec<u64> =
            (0..size).map(|row| thinned[row] & halves[usize::from(row >= size / 2)] | queens[row]).collect();
        let expected = count_with(&frontier::SEARCH, &rows);
        assert!(expected > 100, "{size}: {expected}");
        assert_joins_to(&rows, expected);
    }
}

/// From size 16 on, the row sets of a half take more than one word of bits, and a rank limit can fall in any.
#[test]
fn a_rank_limit_holds_among_many_row_sets() {
    let rows = symmetric(random(18, 0.25, false, 1), [4, 0]).masks();
    let expected = count_with(&frontier::SEARCH, &rows);
    assert!(expected > 100, "{expected}");
    assert_eq!(count_with(&SEARCH, &rows), expected);
}

#[test]
fn tiles_that_were_written_down_count_the_same() {
    for (size, expected) in [(8, 92), (9, 352)] {
        let (mut work, workspace) = (Work::default(), &mut Workspace::new(Level::new()));
        let jobs = jobs::of_part(Part::settle(vec![full_row(size); size], 3).unwrap());
        jobs.iter().for_each(|job| job.add_to(&mut work));
        let counts = of_tiles(work.tiles).into_iter().map(|job| job.run(workspace, Control::default()));
        assert_eq!(counts.sum::<Result<u128, _>>(), Ok(3 * expected));
    }
}
