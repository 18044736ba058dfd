//! How long work reaches its user, since the library neither prints nor handles signals.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::board::Board;
pub use crate::input::Interrupted;
use crate::input::Remark;
use crate::run::{CountError, Counter};

/// What is being done, for the progress bar.
#[derive(Clone, Copy)]
pub enum Status {
    /// Of a `total` of like steps, some are `done`, and a `share` of the next.
    Steps { done: usize, share: f64, total: usize },
    /// An activity, and about how much of it is done, from 0 to 1.
    Busy(&'static str, f64),
}

#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub say: fn(Remark),
    pub is_interrupted: fn() -> bool,
    pub show: &'a (dyn Fn(Status) + Sync),
    pub status: Status,
    /// From then on, work ends as if it were interrupted.
    pub deadline: Option<Instant>,
}

impl Host<'_> {
    pub fn at_step(self, done: usize, total: usize) -> Self {
        Self { status: Status::Steps { done, share: 0.0, total }, ..self }
    }

    pub fn within_step(mut self, done: f64) -> Self {
        if let Status::Steps { share, .. } = &mut self.status {
            *share = done;
        }
        self
    }

    pub fn busy(self, activity: &'static str, share: f64) -> Self {
        Self { status: Status::Busy(activity, share.min(1.0)), ..self }
    }

    /// The same activity, with this `share` of it done.
    pub fn further(self, share: f64) -> Self {
        match self.status {
            Status::Busy(activity, _) => self.busy(activity, share),
            Status::Steps { .. } => self,
        }
    }

    pub fn ending_after(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// What was `found`, or nothing if the deadline cut the work short.
    pub(super) fn unless_late<T: Default>(self, found: anyhow::Result<T>) -> anyhow::Result<T> {
        found.or_else(|error| {
            if error.is::<Interrupted>() && !(self.is_interrupted)() { Ok(T::default()) } else { Err(error) }
        })
    }

    /// Keeps the progress bar alive. To be called several times a second.
    pub fn tick(self) -> Result<(), Interrupted> {
        (self.show)(self.status);
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if (self.is_interrupted)() || is_late { Err(Interrupted) } else { Ok(()) }
    }

    /// The same, for the observer of a count.
    pub(super) fn go_on(self) -> ControlFlow<()> {
        self.tick().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// The counts of `boards`, or `None` if the counter gives up on one.
    pub(super) fn count(self, counter: &mut Counter, boards: &[Board]) -> anyhow::Result<Option<Vec<u128>>> {
        unless_given_up(counter.count_all_with(boards, |_| self.go_on()).into_iter().collect())
    }
}

pub(super) fn unless_given_up<T>(result: Result<T, CountError>) -> anyhow::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(CountError::GaveUp) => Ok(None),
        Err(CountError::Cancelled) => Err(Interrupted.into()),
        Err(error) => Err(error.into()),
    }
}
