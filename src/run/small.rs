//! Boards that take one thread each, and the choice of which those are.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::pool::WORTH_A_THREAD;
use super::results::{Results, Status};
use super::{Counter, Window};
use crate::engine::shared::workload::WORTH_SPLITTING;
use crate::engine::{Control, Deadline, Job, Part, Stopped, Time, Workspace};
use crate::plan::Choice;

/// A board that is expected to take longer than this gets all the threads.
const LONGEST_SMALL: Time = Time::millis(40.0);
/// Boards are handed out in runs that take about this long.
const RUN_TIME: Time = Time::micros(100.0);

/// A small board: its index in the window, and its plan.
type Planned = (usize, Choice);

impl Counter {
    /// Marks the boards that are long, or that would leave the other threads idle.
    pub(super) fn mark_large(&mut self, results: &mut Results) {
        // What the other threads can do meanwhile: the boards from here to the next long one.
        let mut later_work = Time::ZERO;
        for (&time, status) in results.times.iter().zip(&mut results.statuses).rev() {
            let Status::Small(_) = status else { continue };
            let other_threads = self.pool.threads_for(time) - 1;
            let leaves_threads_idle = time > WORTH_A_THREAD * 4.0 && time * other_threads as f64 > later_work;
            if time > LONGEST_SMALL || leaves_threads_idle {
                *status = Status::Large;
            }
            later_work = if time > LONGEST_SMALL { Time::ZERO } else { later_work + time };
        }
    }

    /// Counts the boards from `first` up to the next large one, or until one turns out to be large.
    pub(super) fn count_small(
        &mut self,
        window: &Window,
        first: usize,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let boards = small_boards_from(first, results);
        let (patience, give_up_after) = (self.patience, self.give_up_after);
        // A board that outlasts its patience starts again on all threads. But under a time limit so short that
        // the second start would have less time than the first, it runs to that limit instead.
        let final_limit = |patience: Duration| give_up_after.filter(|&limit| limit <= 2 * patience);
        let promoted = AtomicBool::new(false);
        let none_promoted = || !promoted.load(Ordering::Relaxed);

        let work = |workspace: &mut Workspace, run: &[Planned], control: Control| {
            let count = |&(index, choice): &Planned| {
                let patience = patience.with(choice.time);
                let deadline = Deadline::after(final_limit(patience).or(Some(patience)));
                let count =
                    count_alone(workspace, choice, window.rows(index), control.with_deadline(deadline)).ok();
                if count.is_none() && final_limit(patience).is_none() {
                    promoted.store(true, Ordering::Relaxed);
                }
                (index, choice.search, count)
            };
            run.iter().take_while(|_| none_promoted()).map(count).collect::<Vec<_>>()
        };
        let time = boards.iter().map(|(_, choice)| choice.time).sum();
        self.pool.run(time, runs(&boards).take_while(|_| none_promoted()), work, |counts| {
            for (index, search, count) in counts.into_iter().flatten() {
                let spent = patience.with(results.times[index]);
                if count.is_none() && final_limit(spent).is_none() {
                    results.statuses[index] = Status::Promoted(spent.into());
                    self.patience.grow();
                } else {
                    results.record(index, count);
                    self.engines.record(search.engine, 1);
                }
            }
            results.publish()
        })
    }
}

/// The small boards from `first` up to the next large one.
fn small_boards_from(first: usize, results: &Results) -> Vec<Planned> {
    let mut boards = Vec::new();
    for index in first..results.statuses.len() {
        match results.statuses[index] {
            Status::Small(search) => boards.push((index, Choice { search, time: results.times[index] })),
            Status::Large | Status::Promoted(_) | Status::Streamed | Status::Resumed => break,
            Status::Sieve | Status::Done => {}
        }
    }
    boards
}

fn runs(mut boards: &[Planned]) -> impl Iterator<Item = &[Planned]> {
    std::iter::from_fn(move || {
        let (mut length, mut time) = (0, Time::ZERO);
        while time < RUN_TIME
            && let Some((_, choice)) = boards.get(length)
        {
            time += choice.time;
            length += 1;
        }
        boards.split_off(..length).filter(|run| !run.is_empty())
    })
}

fn count_alone(
    workspace: &mut Workspace,
    choice: Choice,
    rows: &[u64],
    control: Control,
) -> Result<u128, Stopped> {
    if choice.time < WORTH_SPLITTING {
        return (choice.search.count)(workspace, rows, control).map(u128::from);
    }
    let jobs = Part::of_board(rows, 1).into_iter().flat_map(choice.search.jobs);
    jobs.map(|job| job.run(workspace, control)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::classic;
    use crate::run::patience::Patience;
    use crate::{Board, CountOptions, Engine};

    #[test]
    fn promoted_boards_are_counted_once_and_in_order() {
        for threads in [1, 3] {
            let mut counter =
                Counter::new(&CountOptions::default().engine(Engine::Lowbit).threads(threads)).unwrap();
            // Lowbit looks at the clock only above size 10, so this promotes just the larger boards.
            counter.patience = Patience::NONE;
            let boards = [8, 11, 9, 9, 11, 12, 4].map(|size| Board::open(size).unwrap());
            assert_eq!(counter.count_all(&boards), [92, 2680, 352, 352, 2680, 14_200, 2].map(Ok));
            assert_eq!(counter.stats().engines, [(Engine::Lowbit, 7)]);
        }
    }

    #[test]
    fn a_count_that_is_started_again_is_counted_once() {
        let mut counter = Counter::new(&CountOptions::default().threads(2)).unwrap();
        counter.patience = Patience::NONE;
        let mut rows = vec![(1 << 14) - 1; 14];
        rows.iter_mut().zip(0..).for_each(|(free, row)| *free &= !(3 << (5 * row % 13)));
        let board = Board::from_rows(&rows).unwrap();
        let expected = Counter::new(&CountOptions::default().engine(Engine::Lowbit)).unwrap().count(&board);
        assert_eq!(counter.count(&board), expected);
        assert_eq!(counter.stats().engines.iter().map(|(_, boards)| boards).sum::<u64>(), 1);
    }

    #[test]
    fn a_board_that_was_taken_for_small_is_promoted_and_keeps_its_time_limit() {
        let options = CountOptions::default().threads(2).give_up_after(Duration::from_millis(20));
        let mut counter = Counter::new(&options).unwrap();
        counter.patience = Patience::NONE;
        let (mut window, mut counts) = (Window::default(), Vec::new());
        window.push(&Board::open(30).unwrap());
        let mut report = |update: crate::run::Update| {
            counts.extend_from_slice(update.counts);
            ControlFlow::Continue(())
        };
        let mut results = Results::new(1, &mut report);
        results.plan(0, Status::Small(&classic::SEARCH), Time::micros(1.0));

        assert!(counter.count_small(&window, 0, &mut results).is_continue());
        assert!(matches!(results.statuses[0], Status::Promoted(_)));
        assert_eq!(counter.stats().threads, 1);
        assert!(counter.count_large(&window, 0, &mut results).is_continue());
        assert_eq!((counts, counter.stats().threads), (vec![None], 2));
    }
}
