use std::num::NonZeroUsize;
use std::time::Duration;

use nqueens::{Board, CountError, CountOptions, Counter, Engine, Simd, Square};
use proptest::prelude::*;

use crate::{config, random};

const PUBLISHED: [u128; 16] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];

fn counter(engine: Engine, simd: Simd, threads: usize) -> Counter {
    let mut options = CountOptions::default();
    (options.engine, options.simd, options.threads) = (engine, simd, NonZeroUsize::new(threads));
    Counter::new(&options).unwrap()
}

fn classic(boards: &[Board]) -> Vec<Result<u128, CountError>> {
    counter(Engine::Classic, Simd::Baseline, 1).count_all(boards)
}

fn levels() -> impl Iterator<Item = Simd> {
    Simd::ALL[1..].iter().copied().filter(|simd| simd.is_available())
}

#[test]
fn open_boards_give_the_published_counts() {
    let open: Vec<Board> = (1..=16).map(|size| Board::open(size).unwrap()).collect();
    let published = PUBLISHED.map(Ok);
    assert_eq!(open.iter().map(nqueens::count).collect::<Vec<_>>(), PUBLISHED);
    assert_eq!(counter(Engine::Sieve, Simd::Auto, 2).count_all(&open), published);
    for (engine, largest) in [(Engine::Classic, 10), (Engine::Lowbit, 13), (Engine::Constrained, 13)] {
        assert_eq!(
            counter(engine, Simd::Auto, 3).count_all(&open[..largest]),
            published[..largest],
            "{engine:?}"
        );
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn every_engine_level_and_thread_count_agrees(seed: u64, density in 0.0..0.4, count in 1..40_usize) {
        let mut boards = random(1..=9, density, count, seed);
        boards[0].set(0, 0, Square::Queen).unwrap();
        let expected = classic(&boards);
        for (&engine, simd) in Engine::ALL.iter().flat_map(|engine| levels().map(move |simd| (engine, simd))) {
            let threads = 1 + seed as usize % 4;
            prop_assert_eq!(&counter(engine, simd, threads).count_all(&boards), &expected, "{:?} {:?}", engine, simd);
        }
    }
}

#[test]
fn batches_around_a_lane_group_agree() {
    let boards = random(7..=7, 0.1, 513, 1);
    let expected = classic(&boards);
    for simd in levels() {
        let mut sieve = counter(Engine::Sieve, simd, 2);
        for length in [1, 63, 64, 65, 511, 512, 513] {
            assert_eq!(sieve.count_all(&boards[..length]), expected[..length], "{simd:?} {length}");
        }
    }
}

#[test]
fn the_sieve_agrees_at_its_largest_sizes() {
    let boards = [random(15..=16, 0.6, 6, 2), random(13..=14, 0.45, 6, 3)].concat();
    let expected = classic(&boards);
    assert!(expected.iter().filter(|&&count| count != Ok(0)).count() > 6);
    assert_eq!(counter(Engine::Sieve, Simd::Auto, 2).count_all(&boards), expected);
}

#[test]
fn a_long_mixed_batch_keeps_its_order() {
    let boards = random(1..=7, 0.1, 40_000, 4);
    let mut auto = counter(Engine::Auto, Simd::Auto, 3);
    assert_eq!(auto.count_all(&boards), classic(&boards));
    assert!(auto.stats().engines.iter().any(|&(engine, _)| engine == Engine::Sieve));
}

#[test]
fn threads_share_one_board_and_a_small_input_starts_none() {
    let board = &random(11..=11, 0.02, 1, 5);
    let expected = classic(board);
    for engine in [Engine::Classic, Engine::Lowbit] {
        let mut shared = counter(engine, Simd::Auto, 2);
        let board = if engine == Engine::Classic { board } else { &random(13..=13, 0.05, 1, 5) };
        let counts = shared.count_all(board);
        assert_eq!((counts, shared.stats().threads), (Counter::default().count_all(board), 2));
    }
    assert_eq!(Counter::default().count_all(board), expected);
    let mut small = counter(Engine::Auto, Simd::Auto, 8);
    small.count_all(&random(4..=8, 0.1, 20, 6));
    assert_eq!(small.stats().threads, 1);
}

#[test]
fn a_board_that_defeats_the_plan_is_still_counted() {
    // Three rows that share two columns: nothing in the numbers of free squares gives that away.
    let mut rows = vec![(1 << 30) - 1; 30];
    [12, 15, 18].into_iter().for_each(|row| rows[row] = 1 << 9 | 1 << 20);
    assert_eq!(nqueens::count(&Board::from_rows(&rows).unwrap()), 0);
}

#[test]
fn a_board_out_of_range_or_out_of_time_costs_no_other_its_count() {
    let boards = [8, 30, 33, 6].map(|size| Board::open(size).unwrap());
    for &engine in Engine::ALL {
        let mut options = CountOptions::default();
        (options.engine, options.give_up_after) = (engine, Some(Duration::from_millis(150)));
        let failure = |size| {
            if size > engine.max_size() {
                CountError::OutOfRange { engine, size }
            } else {
                CountError::GaveUp
            }
        };
        let counts = Counter::new(&options).unwrap().count_all(&boards);
        assert_eq!(counts, [Ok(92), Err(failure(30)), Err(failure(33)), Ok(4)], "{engine:?}");
    }
}
