mod identities;
mod stopping;

use std::ops::ControlFlow;

use nqueens::{Board, CountError, CountOptions, Counter, Engine, Simd, Square};
use proptest::prelude::*;

use crate::{config, random};

const PUBLISHED: [u128; 16] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];

fn counter(engine: Engine, simd: Simd, threads: usize) -> Counter {
    Counter::new(&CountOptions::default().engine(engine).simd(simd).threads(threads)).unwrap()
}

fn classic(boards: &[Board]) -> Vec<Result<u128, CountError>> {
    counter(Engine::Classic, Simd::Baseline, 1).count_all(boards)
}

#[test]
fn open_boards_give_the_published_counts() {
    let open: Vec<Board> = (1..=16).map(|size| Board::open(size).unwrap()).collect();
    let published = PUBLISHED.map(Ok);
    assert_eq!(open.iter().map(nqueens::count).collect::<Vec<_>>(), PUBLISHED);
    assert_eq!(counter(Engine::Sieve, Simd::Auto, 2).count_all(&open), published);
    for (engine, largest) in
        [(Engine::Classic, 10), (Engine::Lowbit, 13), (Engine::Constrained, 13), (Engine::Join, 16)]
    {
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
    fn every_engine_and_level_agrees(seed: u64, density in 0.0..0.4, count in 1..40_usize) {
        let mut boards = random(1..=9, density, count, seed);
        boards[0].set(0, 0, Square::Queen).unwrap();
        let expected = classic(&boards);
        for (&engine, simd) in Engine::ALL.iter().flat_map(|engine| Simd::available().map(move |simd| (engine, simd))) {
            prop_assert_eq!(&counter(engine, simd, 1).count_all(&boards), &expected, "{:?} {:?}", engine, simd);
        }
    }
}

proptest! {
    #![proptest_config(config(2))]

    #[test]
    #[ignore = "slow"]
    fn every_thread_count_agrees(seed: u64, density in 0.0..0.1, threads in 2..=6_usize) {
        for &engine in Engine::ALL {
            // A batch and a lone board, each just long enough for the engine to start threads.
            let (batch_size, lone_size) = match engine {
                Engine::Classic => (8, 10),
                Engine::Lowbit | Engine::Constrained => (10, 12),
                _ => (12, 14),
            };
            for (size, count) in [(batch_size, 40), (lone_size, 1)] {
                let boards = random(size..=size, density, count, seed);
                let expected = counter(Engine::Frontier, Simd::Auto, 1).count_all(&boards);
                let mut shared = counter(engine, Simd::Auto, threads);
                prop_assert_eq!(shared.count_all(&boards), expected, "{}", engine);
                let used = shared.stats().threads;
                prop_assert!((2..=threads).contains(&used), "{} used {} on {} of {}", engine, used, count, size);
            }
        }
    }
}

#[test]
fn batches_around_a_lane_group_agree() {
    let boards = random(7..=7, 0.1, 513, 1);
    let expected = classic(&boards);
    for simd in Simd::available() {
        let mut sieve = counter(Engine::Sieve, simd, 2);
        for length in [1, 63, 64, 65, 511, 512, 513] {
            assert_eq!(sieve.count_all(&boards[..length]), expected[..length], "{simd:?} {length}");
        }
    }
}

#[test]
fn the_sieve_agrees_at_the_largest_sizes_that_it_keeps() {
    let boards = [random(15..=16, 0.6, 6, 2), random(13..=14, 0.45, 6, 3)].concat();
    let expected = classic(&boards);
    assert!(expected.iter().filter(|&&count| count != Ok(0)).count() > 6);
    assert_eq!(counter(Engine::Sieve, Simd::Auto, 2).count_all(&boards), expected);
}

#[test]
#[ignore = "slow"]
fn a_batch_of_17_shares_one_enumeration_and_keeps_its_order() {
    let mut boards =
        [random(6..=9, 0.1, 2, 1), random(17..=17, 0.12, 70, 2), random(17..=17, 0.7, 1, 3)].concat();
    boards.swap(1, 30);
    boards.push(Board::open(17).unwrap());
    let mut auto = counter(Engine::Auto, Simd::Auto, 2);
    let mut progress = Vec::new();
    let counts = auto.count_all_with(&boards, |now| {
        progress.push((now.finished, now.share));
        ControlFlow::Continue(())
    });
    // The sparse board is about as quick alone, so the measurement may send it either way.
    assert!(matches!(auto.stats().engines[..], [.., (Engine::Sieve, 71 | 72)]), "{auto:?}");
    assert!(progress.is_sorted() && progress.iter().any(|&(finished, share)| finished == 1 && share > 0.3));
    for index in [0, 1, 30, 71, 72] {
        assert_eq!(counts[index], counter(Engine::Frontier, Simd::Auto, 2).count(&boards[index]), "{index}");
    }
    assert_eq!(counts[73], Ok(95_815_104));
}

#[test]
fn a_long_mixed_batch_keeps_its_order() {
    let boards = random(1..=7, 0.1, 40_000, 4);
    let mut auto = counter(Engine::Auto, Simd::Auto, 3);
    assert_eq!(auto.count_all(&boards), classic(&boards));
    assert!(auto.stats().engines.iter().any(|&(engine, _)| engine == Engine::Sieve));
}

#[test]
fn a_small_input_starts_no_thread() {
    let mut small = counter(Engine::Auto, Simd::Auto, 8);
    small.count_all(&random(4..=8, 0.1, 20, 6));
    assert_eq!(small.stats().threads, 1);
}

fn shaped(size: usize, is_free: impl Fn(usize, usize) -> bool) -> Board {
    let row = |row| (0..size).map(|column| u64::from(is_free(row, column)) << column).sum();
    Board::from_rows(&(0..size).map(row).collect::<Vec<u64>>()).unwrap()
}

/// A search of any of these would never end.
#[test]
fn a_board_whose_lines_cannot_be_matched_is_settled_by_every_engine() {
    for size in [24, 64] {
        let crowded_rows = shaped(size, |row, column| row > size / 2 || column < size / 2);
        let one_colour = shaped(size, |row, column| (row + column) % 2 == 0);
        for &engine in Engine::ALL.iter().filter(|engine| size <= engine.max_size()) {
            let counts = counter(engine, Simd::Auto, 2).count_all([&crowded_rows, &one_colour]);
            assert_eq!(counts, [Ok(0), Ok(0)], "{engine}");
        }
    }
}

/// The formula expects these to take long, so the engines race for them.
#[test]
fn shaped_boards_agree_whichever_engine_wins() {
    let edge = |line: usize, size: usize| line.min(size - 1 - line);
    let frame = shaped(19, |row, column| edge(row, 19).min(edge(column, 19)) < 5);
    let cross = shaped(18, |row, column| edge(row, 18).max(edge(column, 18)) >= 4);
    for board in [frame, cross] {
        let expected = counter(Engine::Frontier, Simd::Auto, 2).count(&board);
        assert!(expected != Ok(0) && counter(Engine::Auto, Simd::Auto, 2).count(&board) == expected);
    }
}

#[test]
fn a_counter_shows_its_settings_and_can_cross_threads() {
    fn shown(counter: impl Send + Sync + std::panic::UnwindSafe + std::fmt::Debug) -> String {
        format!("{counter:?}")
    }
    let shown = shown(counter(Engine::Lowbit, Simd::Baseline, 1));
    assert!(shown.starts_with("Counter { engine: Lowbit") && shown.contains("simd: Baseline"), "{shown}");
}
