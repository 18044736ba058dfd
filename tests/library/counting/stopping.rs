//! Time limits and cancellation.

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use nqueens::{Board, CountError, CountOptions, Counter, Engine, Progress, Simd};

use super::{PUBLISHED, counter};

fn open(sizes: &[usize]) -> Vec<Board> {
    sizes.iter().map(|&size| Board::open(size).unwrap()).collect()
}

/// Counts open boards, and cancels at the first progress that is `far_enough`. Returns how many were counted.
fn counted_before_cancelling(
    counter: &mut Counter,
    sizes: &[usize],
    mut far_enough: impl FnMut(Progress) -> bool,
) -> usize {
    let mut finished = None;
    let counts = counter.count_all_with(&open(sizes), |progress| {
        assert_eq!(finished, None, "the observer is not called again");
        finished = far_enough(progress).then_some(progress.finished);
        if finished.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let finished = finished.expect("it was cancelled");
    let mut expected: Vec<_> = sizes[..finished].iter().map(|size| Ok(PUBLISHED[size - 1])).collect();
    expected.resize(sizes.len(), Err(CountError::Cancelled));
    assert_eq!(counts, expected);
    finished
}

#[test]
fn an_endless_count_is_cancelled_with_every_search() {
    for &engine in Engine::ALL.iter().filter(|engine| engine.max_size() >= 30) {
        let (mut counter, mut calls) = (counter(engine, Simd::Auto, 2), 0);
        let well_into_the_second = |progress: Progress| {
            calls += progress.finished;
            calls == 3
        };
        assert_eq!(counted_before_cancelling(&mut counter, &[6, 30, 6], well_into_the_second), 1);
        assert_eq!(counter.count_all(&open(&[8])), [Ok(92)], "{engine}");
    }
}

#[test]
fn a_cancelled_enumeration_leaves_no_half_made_sieve() {
    let mut sieve = counter(Engine::Sieve, Simd::Auto, 2);
    assert_eq!(counted_before_cancelling(&mut sieve, &[13], |_| true), 0);
    assert_eq!(sieve.count_all(&open(&[13])), [Ok(PUBLISHED[12])]);
}

#[test]
#[ignore = "slow"]
fn a_batch_is_cancelled_midway() {
    for (engine, size) in [(Engine::Sieve, 16), (Engine::Lowbit, 9)] {
        let mut counter = counter(engine, Simd::Auto, 1);
        let counted =
            counted_before_cancelling(&mut counter, &[size; 3000], |progress| progress.finished > 0);
        assert!(counted < 1000, "{engine}: {counted}");
    }
}

#[test]
fn a_board_out_of_range_or_out_of_time_costs_no_other_its_count() {
    let check = |engine: Engine| {
        // The small boards need a thousandth of this, so a busy machine finishes them too.
        let options = CountOptions::default().engine(engine).threads(1).give_up_after(Duration::from_secs(1));
        let size = (engine.max_size() + 1).min(33);
        let failure = if size > engine.max_size() {
            CountError::OutOfRange { engine, size }
        } else {
            CountError::GaveUp
        };
        let mut counter = Counter::new(&options).unwrap();
        assert_eq!(counter.count_all(&open(&[8, size, 6])), [Ok(92), Err(failure), Ok(4)], "{engine}");
        if size > engine.max_size() && engine.max_size() >= 30 {
            assert_eq!(counter.count_all(&open(&[30, 6])), [Err(CountError::GaveUp), Ok(4)], "{engine}");
        }
    };
    // Side by side, the engines wait out the limit only once.
    thread::scope(|scope| {
        for &engine in Engine::ALL {
            scope.spawn(move || check(engine));
        }
    });
}

#[test]
fn the_join_and_a_streamed_sieve_give_up_and_are_cancelled() {
    for (engine, size) in [(Engine::Join, 24), (Engine::Sieve, 20), (Engine::Auto, 20)] {
        let options = CountOptions::default().engine(engine).give_up_after(Duration::from_millis(300));
        let counts = Counter::new(&options).unwrap().count_all(&open(&[size, 6, size]));
        assert_eq!(counts, [Err(CountError::GaveUp), Ok(4), Err(CountError::GaveUp)], "{engine}");
        let under_way = |progress: Progress| progress.finished == 1 && progress.share > 1e-7;
        assert_eq!(
            counted_before_cancelling(&mut counter(engine, Simd::Auto, 2), &[6, size, size], under_way),
            1
        );
    }
}

#[test]
fn boards_share_no_enumeration_that_would_outlast_the_time_limit() {
    let mut counter =
        Counter::new(&CountOptions::default().give_up_after(Duration::from_millis(50))).unwrap();
    let mut finished = Vec::new();
    counter.count_all_with(&open(&[20; 3000]), |progress| {
        finished.push(progress.finished);
        if progress.finished < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(
        finished.contains(&1) && counter.stats().engines.iter().all(|&(engine, _)| engine != Engine::Sieve)
    );
}

#[test]
fn a_sieve_that_runs_out_of_time_gives_up_only_if_it_was_forced() {
    let count = |engine, size| {
        let options = CountOptions::default().engine(engine).give_up_after(Duration::ZERO);
        Counter::new(&options).unwrap().count_all(&open(&[size; 3000]))
    };
    assert_eq!(count(Engine::Sieve, 4), [Err(CountError::GaveUp); 3000]);
    // Lowbit counts so small a board without a look at the clock.
    assert_eq!(count(Engine::Auto, 4), [Ok(2); 3000]);
}
