//! Keeps track of a window's boards: the plan for each, which are done, and which have been reported.

use std::ops::ControlFlow;

use super::task::{Snapshot, Sums, Task};
use crate::engine::{Search, Time};

/// News of a window.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    /// The index in the window of the first of `counts`.
    pub first: usize,
    /// The next counts in order, if any. `None` is a board that was given up on.
    pub counts: &'a [Option<u128>],
    /// About how much of the window's work is done, from 0 to 1.
    pub share: f64,
    pub(crate) snapshot: &'a dyn Fn() -> Snapshot,
}

/// Is called with each update, and may end the count.
pub type Report<'a> = &'a mut dyn FnMut(Update) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    /// To be counted in a group with others of its size.
    Sieve,
    /// The same, by an enumeration that is not kept.
    Streamed,
    /// To be counted by one thread, beside other boards.
    Small(&'static Search),
    /// To be counted by all threads.
    Large,
    /// It was planned as small, and stopped after this time. It starts again on all threads.
    Promoted(Time),
    /// To be counted from where its task stands.
    Resumed,
    Done,
}

pub(super) struct Results<'a> {
    pub statuses: Vec<Status>,
    /// The time that each board is expected to take.
    pub times: Vec<Time>,
    /// The tasks that wait for their turn, and what is left of those that were given up on.
    pub tasks: Vec<Task>,
    counts: Vec<Option<u128>>,
    reported: usize,
    /// The expected time of all the boards, and of those that are done.
    total: Time,
    done: Time,
    report: Report<'a>,
}

impl<'a> Results<'a> {
    pub fn new(boards: usize, report: Report<'a>) -> Self {
        Self {
            statuses: vec![Status::Sieve; boards],
            times: vec![Time::ZERO; boards],
            tasks: Vec::new(),
            counts: vec![None; boards],
            reported: 0,
            total: Time::ZERO,
            done: Time::ZERO,
            report,
        }
    }

    #[inline]
    pub fn plan(&mut self, index: usize, status: Status, time: Time) {
        (self.statuses[index], self.times[index]) = (status, time);
    }

    /// Fixes the total that progress is a share of.
    pub fn finish_planning(&mut self) {
        self.total = self.times.iter().copied().sum();
    }

    pub fn first_pending(&self) -> Option<usize> {
        (self.reported..self.statuses.len()).find(|&index| !matches!(self.statuses[index], Status::Done))
    }

    /// `None` is a board that was given up on.
    #[inline]
    pub fn record(&mut self, index: usize, count: Option<u128>) {
        (self.statuses[index], self.counts[index]) = (Status::Done, count);
        self.done += self.times[index];
    }

    /// Records the counts that a task came to, or else gives up on its boards and keeps what is left of it.
    pub fn record_task(&mut self, outcome: Result<Sums, Task>) {
        match outcome {
            Ok(counts) => counts.into_iter().for_each(|(index, count)| self.record(index, Some(count))),
            Err(rest) => {
                rest.sums.iter().for_each(|&(index, _)| self.record(index, None));
                self.tasks.push(rest);
            }
        }
    }

    /// The time that the boards of `task` are expected to take together.
    pub fn time_of(&self, task: &Task) -> Time {
        task.sums.iter().map(|&(index, _)| self.times[index]).sum()
    }

    pub fn take_task(&mut self, index: usize) -> Task {
        let has_board = |task: &Task| task.sums.iter().any(|&(board, _)| board == index);
        self.tasks.swap_remove(self.tasks.iter().position(has_board).expect("a resumed board has a task"))
    }

    /// Reports the counts that are now next in order.
    pub fn publish(&mut self) -> ControlFlow<()> {
        self.publish_during(Time::ZERO, &|| None)
    }

    /// The same, while a `running` task has done work that was expected to take this `time`.
    pub fn publish_during(&mut self, time: Time, running: &dyn Fn() -> Option<Task>) -> ControlFlow<()> {
        let first = self.reported;
        self.reported = self.first_pending().unwrap_or(self.counts.len());
        let share = ((self.done + time) / self.total.max(Time::nanos(1.0))).min(1.0);
        let snapshot = &|| Snapshot {
            counts: (self.reported..self.counts.len())
                .filter_map(|index| Some((index, self.counts[index]?)))
                .collect(),
            tasks: self.tasks.iter().cloned().chain(running()).collect(),
        };
        (self.report)(Update { first, counts: &self.counts[first..self.reported], share, snapshot })
    }
}
