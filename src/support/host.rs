//! How long work reaches its user, since only the command line prints and handles signals.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

/// Something that the user should hear of, although the work goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Note(String),
    Warning(String),
    /// Placed queens attack each other. That is said only once in a run.
    Attack(String),
}

/// The user asked to stop. The error unwinds the work, which saves checkpoints and removes temporary files.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// How far a piece of work has come.
#[derive(Clone, Copy, Default)]
pub struct Advance {
    /// From 0 to 1.
    pub share: f64,
    /// The share that was done before this run began.
    pub start: f64,
    /// Whether the share is of all the work, and not just of what has arrived.
    pub of_all: bool,
    /// How many units are finished.
    pub done: u64,
    /// The run has been waiting for its user, so only what follows is work.
    pub after_wait: bool,
    /// What is being done, where the work has no units.
    pub activity: Option<&'static str>,
}

/// The CPU time that is left for the programs and compilers of a search. Unlike the clock, it buys the same on a busy machine.
pub struct Budget {
    whole: Duration,
    spent: Mutex<Duration>,
}

impl Budget {
    pub fn new(whole: Duration) -> Self {
        Self { whole, spent: Mutex::default() }
    }

    pub fn charge(&self, time: Duration) {
        *self.spent.lock().expect("its holders do not panic") += time;
    }

    pub fn share_spent(&self) -> f64 {
        self.spent.lock().expect("its holders do not panic").div_duration_f64(self.whole)
    }

    pub fn is_spent(&self) -> bool {
        self.share_spent() >= 1.0
    }
}

#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub say: fn(Remark),
    /// Hears of an error after which the work goes on.
    pub complain: fn(&anyhow::Error),
    pub is_interrupted: fn() -> bool,
    pub show: &'a (dyn Fn(Advance) + Sync),
    /// The clock of every time budget.
    pub now: fn() -> Instant,
    pub advance: Advance,
    /// The share of the whole that the current step takes.
    pub step: f64,
    /// From then on, work ends as if it were interrupted.
    pub deadline: Option<Instant>,
    /// Once this is spent, an attempt to start a process ends the work in the same way.
    pub budget: Option<&'a Budget>,
}

impl Host<'_> {
    pub fn at_step(self, done: usize, total: usize) -> Self {
        let step = 1.0 / total as f64;
        let advance =
            Advance { share: done as f64 * step, of_all: true, done: done as u64, ..Advance::default() };
        Self { advance, step, ..self }
    }

    pub fn within_step(mut self, share: f64) -> Self {
        self.advance.share += share * self.step;
        self
    }

    pub fn busy(self, activity: &'static str, share: f64) -> Self {
        let advance = Advance { share: share.min(1.0), activity: Some(activity), ..Advance::default() };
        Self { advance, step: 0.0, ..self }
    }

    /// The same activity, with this `share` of it done.
    pub fn further(self, share: f64) -> Self {
        self.advance.activity.map_or(self, |activity| self.busy(activity, share))
    }

    pub fn ending_after(self, time: Duration) -> Self {
        Self { deadline: (self.now)().checked_add(time), ..self }
    }

    /// What was `found`, or nothing if the deadline or the budget cut the work short.
    pub fn or_default_on_timeout<T: Default>(self, found: Result<T>) -> Result<T> {
        match found {
            Err(error) if error.is::<Interrupted>() && !(self.is_interrupted)() => Ok(T::default()),
            found => found,
        }
    }

    /// Keeps the progress bar alive. To be called several times a second.
    pub fn tick(self) -> Result<(), Interrupted> {
        (self.show)(self.advance);
        let is_late = self.deadline.is_some_and(|deadline| (self.now)() >= deadline);
        if (self.is_interrupted)() || is_late { Err(Interrupted) } else { Ok(()) }
    }
}
