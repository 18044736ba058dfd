//! Boards that take one thread each, and the choice of which those are.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::pool::WORTH_A_THREAD;
use super::results::{Results, Status};
use super::{Counter, Window};
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::part::Part;
use crate::search::plan::{Choice, WORTH_SPLITTING};
use crate::search::{Searcher, split};

/// A board expected to take more nanoseconds than this gets all the threads.
const LONGEST: f64 = 40e6;
/// A board that takes this long after all is started again with all the threads.
pub(super) const PATIENCE: Duration = Duration::from_millis(200);
/// Boards are handed out in runs of about this many nanoseconds.
const RUN: f64 = 100e3;

impl Counter {
    /// Marks the boards that are long, or that would leave the other threads idle.
    pub(super) fn mark_large(&mut self, results: &mut Results) {
        let mut after = 0.0;
        for (choice, status) in results.choices.iter().zip(&mut results.statuses).rev() {
            if *status == Status::Done {
                continue;
            }
            let others = self.pool.threads_for(choice.nanos) - 1;
            if choice.nanos > LONGEST
                || (choice.nanos > 4.0 * WORTH_A_THREAD && choice.nanos * others as f64 > after)
            {
                *status = Status::Large;
            }
            after = if choice.nanos > LONGEST { 0.0 } else { after + choice.nanos };
        }
    }

    /// Counts the boards from `first` up to the next large one, or until one turns out to be large.
    pub(super) fn count_small(
        &mut self,
        window: &Window,
        first: usize,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let pending = (first..window.len()).take_while(|&index| !results.is_large(index));
        let pending = pending.filter(|&index| results.statuses[index] == Status::Small);
        let boards: Vec<(usize, Choice)> = pending.map(|index| (index, results.choices[index])).collect();
        let final_limit = self.give_up_after.filter(|&limit| limit <= 2 * PATIENCE);
        let promoted = AtomicBool::new(false);

        let work = |searcher: &mut Searcher, run: Range<usize>, control: Control| {
            let count = |&(index, choice): &(usize, Choice)| {
                let control = control.with_deadline(Deadline::after(final_limit.or(Some(PATIENCE))));
                let count = count_alone(searcher, choice, window.rows(index), control).ok();
                if count.is_none() && final_limit.is_none() {
                    promoted.store(true, Ordering::Relaxed);
                }
                (index, count)
            };
            boards[run]
                .iter()
                .take_while(|_| !promoted.load(Ordering::Relaxed))
                .map(count)
                .collect::<Vec<_>>()
        };
        let nanos = boards.iter().map(|(_, choice)| choice.nanos).sum();
        let tasks = runs(&boards).take_while(|_| !promoted.load(Ordering::Relaxed));
        let engines = &mut self.engines;
        self.pool.run(nanos, tasks, work, |counts| {
            for (index, count) in counts.into_iter().flatten() {
                if count.is_none() && final_limit.is_none() {
                    results.statuses[index] = Status::Promoted;
                } else {
                    results.enter(index, count);
                    engines.record(results.choices[index].engine, 1);
                }
            }
            results.publish(0.0)
        })
    }
}

fn runs(boards: &[(usize, Choice)]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, mut nanos) = (end, 0.0);
        while end < boards.len() && nanos < RUN {
            nanos += boards[end].1.nanos;
            end += 1;
        }
        (start < end).then_some(start..end)
    })
}

fn count_alone(
    searcher: &mut Searcher,
    choice: Choice,
    rows: &[u64],
    control: Control,
) -> Result<u128, Stopped> {
    if choice.nanos < WORTH_SPLITTING {
        return searcher.count(choice.engine, rows, control).map(u128::from);
    }
    let pieces = split::economise(choice.engine, Part::settle(rows.to_vec(), 1));
    pieces.iter().map(|piece| searcher.count_part(choice.engine, &piece.part, control)).sum()
}
