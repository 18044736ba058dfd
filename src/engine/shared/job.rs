//! A job is whatever an engine can do by itself and add up.
//!
//! Threads, progress, time limits and estimates know of nothing else, so an engine may cut up its work
//! in any way: by placing queens, as [`super::tree`] does, or by ranges of anything that it can number.

use super::control::{Control, Stopped};
use super::part::Part;
use super::simd::Simd;
use super::time::Time;
use super::workspace::Workspace;
use crate::board::Window;
use crate::board::column_sets::Tile;

pub(crate) trait Job: Send + Sync + Sized {
    type Output: Send;

    /// Jobs are split until they take about this long: short enough for smooth progress, and long
    /// enough to make the cost of splitting vanish.
    const TARGET_TIME: Time = Time::millis(30.0);

    /// A job that counts many quick boards is exempt from the time limit, which is for each board.
    const HAS_TIME_LIMIT: bool = true;

    /// Does the job on this thread.
    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Self::Output, Stopped>;

    /// Its expected work, above 0, in any unit that its siblings share.
    fn effort(&self) -> f64;

    /// Smaller jobs that together do this one, in the order to start them. `None` if it cannot be
    /// split, and no jobs if it turns out that there is nothing to find.
    fn split(&self) -> Option<Vec<Self>>;

    /// The same for a job that has run far too long, so that a split is worth any price.
    fn split_overdue(&self) -> Option<Vec<Self>> {
        self.split()
    }
}

/// Work that is still to do, in terms that do not depend on how an engine goes about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub parts: Vec<Part>,
    pub(crate) tiles: Vec<Tile>,
}

impl Work {
    pub fn of_parts(parts: impl IntoIterator<Item = Part>) -> Self {
        Self { parts: parts.into_iter().collect(), tiles: Vec::new() }
    }

    /// All the work on the board with these `rows`.
    pub fn of_board(rows: &[u64]) -> Self {
        Self::of_parts(Part::of_board(rows, 1))
    }
}

/// What an engine is to count with all threads.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub window: &'a Window,
    /// Their indices in the window. They have one size, and a [`crate::engine::Search`] gets only one board.
    pub boards: &'a [usize],
    /// `None` if all of the count is to be done.
    pub work: Option<&'a Work>,
    pub simd: Simd,
}

/// Where some boards start in an [`Assignment`], and their counts.
pub(crate) type Counts = (usize, Vec<u64>);

/// Runs an engine's jobs on all threads, and takes the counts. It is the only thing that an engine knows of the
/// runner. Jobs end in any order, and a `time` is what one thread is expected to need for them all.
pub(crate) trait Executor {
    /// Runs `jobs` that a checkpoint cannot save. `take` gets each output, and returns the counts in it, if any.
    fn run<J: Job>(
        &mut self,
        jobs: Vec<J>,
        time: Time,
        take: impl FnMut(J::Output) -> Option<Counts>,
    ) -> Result<(), Stopped>;

    /// Runs `jobs` that are the whole [`Assignment`], and that a checkpoint can save. `add` takes each output
    /// into the sums, of which there is one for each board. A sum ends as the count times the `weight`.
    fn add_up<J: Resumable>(
        &mut self,
        jobs: Vec<J>,
        weight: u64,
        add: impl Fn(&mut [u128], J::Output),
    ) -> Result<(), Stopped>;
}

/// A job that can be written down, and done by another process.
pub(crate) trait Resumable: Job {
    fn add_to(&self, work: &mut Work);
}

/// A job whose output is added to the count of a board. Its methods are those of [`Job`] and [`Resumable`], in the
/// form that `dyn` allows.
pub(crate) trait Summand: Send + Sync {
    fn count(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped>;
    fn effort(&self) -> f64;
    fn split(&self, is_overdue: bool) -> Option<Vec<CountJob>>;
    fn add_to(&self, work: &mut Work);
}

/// Such a job of any engine.
pub(crate) struct CountJob(Box<dyn Summand>);

impl CountJob {
    pub fn new(job: impl Summand + 'static) -> Self {
        Self(Box::new(job))
    }

    /// A `part` with this `effort` that `jobs` cuts up only when its turn comes. There can be thousands
    /// of parts, and an engine can make thousands of jobs of each.
    pub fn unopened(part: Part, jobs: fn(Part) -> Vec<Self>, effort: f64) -> Self {
        Self::new(Unopened { part, jobs, effort })
    }
}

impl Job for CountJob {
    type Output = u128;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
        self.0.count(workspace, control)
    }

    fn effort(&self) -> f64 {
        self.0.effort()
    }

    fn split(&self) -> Option<Vec<Self>> {
        self.0.split(false)
    }

    fn split_overdue(&self) -> Option<Vec<Self>> {
        self.0.split(true)
    }
}

impl Resumable for CountJob {
    fn add_to(&self, work: &mut Work) {
        self.0.add_to(work);
    }
}

struct Unopened {
    part: Part,
    jobs: fn(Part) -> Vec<CountJob>,
    effort: f64,
}

impl Summand for Unopened {
    fn count(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
        (self.jobs)(self.part.clone()).iter().map(|job| job.run(workspace, control)).sum()
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn split(&self, _: bool) -> Option<Vec<CountJob>> {
        Some((self.jobs)(self.part.clone()))
    }

    fn add_to(&self, work: &mut Work) {
        work.parts.push(self.part.clone());
    }
}
