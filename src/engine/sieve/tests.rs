//! However the sieve's jobs are split, each placement and each board must stay in exactly one of them.

use fearless_simd::Level;

use super::*;
use crate::engine::tests::random;
use crate::engine::{Control, Job, Resumable, Time, Work, Workspace, classic};

const SIZE: usize = 8;

fn run<J: Job>(job: &J) -> J::Output {
    job.run(&mut Workspace::new(Level::new()), Control::default()).unwrap()
}

/// Splits each job that can be split, so many times over.
fn split<J: Job>(jobs: Vec<J>, times: usize) -> Vec<J> {
    let once =
        |jobs: Vec<J>, _| jobs.into_iter().flat_map(|job| job.split().unwrap_or_else(|| vec![job])).collect();
    (0..times).fold(jobs, once)
}

/// Some boards, and their counts.
fn boards() -> (Vec<Vec<u64>>, Vec<u64>) {
    let count = |rows: &Vec<u64>| {
        (classic::SEARCH.count)(&mut Workspace::new(Level::new()), rows, Control::default()).unwrap()
    };
    let boards: Vec<_> = (0..5).map(|seed| random(SIZE, 0.1, true, seed).masks()).collect();
    let counts = boards.iter().map(count).collect();
    (boards, counts)
}

#[test]
fn the_split_jobs_of_a_kept_sieve_count_each_board_once() {
    let ((boards, expected), mut sieve) = (boards(), Sieve::new(SIZE));
    let jobs = split(Enumerate::open_board(SIZE), 2);
    assert!(jobs.len() > open_parts(SIZE).len());
    jobs.iter().for_each(|job| sieve.add(run(job)));
    sieve.finish();

    let groups = [&[0, 1][..], &[2], &[3, 4]].map(|boards| Group { boards, sieve: &sieve, time: Time::ZERO });
    let rows_of = |board: usize| &boards[board][..];
    let jobs = split(vec![TestGroups { groups: &groups, rows_of: &rows_of }], 2);
    assert!(jobs.len() == groups.len() && jobs.iter().all(|job| job.split().is_none()));
    let counts = jobs.iter().flat_map(run).flat_map(|(boards, counts)| boards.iter().copied().zip(counts));
    assert_eq!(Vec::from_iter(counts), Vec::from_iter(expected.into_iter().enumerate()));
}

#[test]
fn a_stream_that_was_split_and_written_down_counts_the_same() {
    let (boards, expected) = boards();
    let (boards, mut work) = (Vec::from_iter(boards.iter().map(Vec::as_slice)), Work::default());
    let jobs = split(vec![Stream { parts: open_parts(SIZE), boards: &boards }], 6);
    jobs.iter().for_each(|job| job.add_to(&mut work));
    assert!(work.parts.len() > open_parts(SIZE).len());
    let sums = run(&Stream { parts: work.parts, boards: &boards });
    assert_eq!(sums, Vec::from_iter(expected.iter().map(|count| count * IMAGES)));
}
