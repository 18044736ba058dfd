//! Keeps track of a window's boards: the plan for each, which are done, and which have been reported.

use std::ops::ControlFlow;

use crate::search::Engine;
use crate::search::plan::Choice;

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

/// Hears each update, and may end the count.
pub type Report<'a> = &'a mut dyn FnMut(Update) -> ControlFlow<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// To be counted by one thread, beside other boards.
    Small,
    /// To be counted by all threads.
    Large,
    /// Taken for small, until that took too long.
    Promoted,
    Done,
}

pub(super) struct Results<'a> {
    pub choices: Vec<Choice>,
    pub statuses: Vec<Status>,
    counts: Vec<Option<u128>>,
    reported: usize,
    /// The expected nanoseconds of all the work, and of the work done.
    pub total: f64,
    done: f64,
    report: Report<'a>,
}

impl<'a> Results<'a> {
    pub fn new(boards: usize, report: Report<'a>) -> Self {
        Self {
            choices: vec![Choice { engine: Engine::Sieve, nanos: 0.0 }; boards],
            statuses: vec![Status::Small; boards],
            counts: vec![None; boards],
            reported: 0,
            total: 0.0,
            done: 0.0,
            report,
        }
    }

    pub fn first_pending(&self) -> Option<usize> {
        (self.reported..self.statuses.len()).find(|&index| self.statuses[index] != Status::Done)
    }

    pub fn is_large(&self, index: usize) -> bool {
        matches!(self.statuses[index], Status::Large | Status::Promoted)
    }

    #[inline]
    pub fn enter(&mut self, index: usize, count: Option<u128>) {
        (self.statuses[index], self.counts[index]) = (Status::Done, count);
        self.done += self.choices[index].nanos;
    }

    /// Reports the counts that are now next in order, with so many nanoseconds of work under way.
    pub fn publish(&mut self, under_way: f64) -> ControlFlow<()> {
        let first = self.reported;
        self.reported = self.first_pending().unwrap_or(self.counts.len());
        let share = ((self.done + under_way) / self.total.max(1.0)).min(1.0);
        (self.report)(Update { first, counts: &self.counts[first..self.reported], share })
    }
}
