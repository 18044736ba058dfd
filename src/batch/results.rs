//! Keeps track of a window's boards: the plan for each, which are done, and which have been reported.

use std::ops::ControlFlow;

use crate::search::engines::Search;
use crate::search::time::Time;

/// News of a window.
#[derive(Clone, Copy, Debug)]
pub struct Update<'a> {
    /// The index in the window of the first of `counts`.
    pub first: usize,
    /// The next counts in order, if any. `None` is a board that was given up on.
    pub counts: &'a [Option<u128>],
    /// About how much of the window's work is done, from 0 to 1.
    pub share: f64,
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
    Large(&'static Search),
    /// Taken for small, until that took too long.
    Promoted(&'static Search),
    Done,
}

pub(super) struct Results<'a> {
    pub statuses: Vec<Status>,
    /// The time that each board is expected to take.
    pub times: Vec<Time>,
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

    /// Reports the counts that are now next in order. `under_way` is the work done on the other boards.
    pub fn publish(&mut self, under_way: Time) -> ControlFlow<()> {
        let first = self.reported;
        self.reported = self.first_pending().unwrap_or(self.counts.len());
        let share = ((self.done + under_way) / self.total.max(Time::nanos(1.0))).min(1.0);
        (self.report)(Update { first, counts: &self.counts[first..self.reported], share })
    }
}
