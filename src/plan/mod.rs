//! Decides which engine counts which boards, and on how many threads.
//!
//! A [`Plan`] is plain data. The runner takes its stages in order and chooses nothing. When a stage does
//! not end in counts, the runner returns [`Feedback`], and the planner puts another stage in its place:
//!
//! ```text
//! side by side ──a board stalls──▶ measure ──winner──▶ together ──out of time──▶ give up
//!                                     ▲                   │
//!                                     └──────overdue──────┘
//! ```

mod batch;
pub(crate) mod choice;
mod limits;
mod machine;
mod measurement;
mod planner;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

pub(crate) use self::choice::Choice;
#[cfg(test)]
pub(crate) use self::limits::Patience;
pub(crate) use self::limits::TimeLimits;
pub(crate) use self::machine::Machine;
pub(crate) use self::measurement::{Entrant, Measurement, Samples, WORTH_MEASURING};
pub(crate) use self::planner::Planner;
use crate::board::Window;
use crate::engine::{Deadline, Engine, Time, Work};

/// How the boards of one window are to be counted.
pub(crate) struct Plan<'a> {
    pub window: &'a Window,
    /// In the order of their first boards, so that the counts come out early.
    stages: VecDeque<Stage>,
    /// The time of all the stages.
    time: Time,
    pub limits: TimeLimits,
}

/// One thing to do for some boards.
#[derive(Debug)]
pub(crate) struct Stage {
    /// Their indices in the window.
    pub boards: Vec<usize>,
    /// Where their count stands. `None` if all of it is to be done.
    pub task: Option<Task>,
    pub action: Action,
    /// The time that one thread is expected to need for these boards.
    pub time: Time,
    pub threads: usize,
    /// The time that measurements and false starts have already taken.
    pub spent: Duration,
}

#[derive(Debug)]
pub(crate) enum Action {
    /// Each board is counted by one thread, with the choice at its position.
    SideBySide(Vec<Choice>),
    /// Engines are timed on this work, which is that of the one board, or of a few boards of a batch.
    Measure(Measurement, Work),
    /// All threads do the jobs of one engine. If there is an `expected_wait`, then another engine might be
    /// faster, and the count is stopped when it falls far behind.
    Together { engine: Engine, expected_wait: Option<Time> },
    /// The boards get no count, because this engine has run out of time.
    GiveUp(Engine),
}

/// Why a stage has left boards without a count.
#[derive(Debug)]
pub(crate) enum Feedback {
    /// Some boards outlasted their patience, each after the time given. Others were then not started.
    Stalled {
        overdue: Vec<(usize, Duration)>,
        unstarted: Vec<(usize, Choice)>,
    },
    Measured(Measurement),
    Overdue,
    /// With what is left of the count, if a checkpoint can hold that.
    OutOfTime(Option<Task>),
}

/// A count that is partly done, or of which only a part is wanted. Checkpoints and shards are made of these.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// The index of each board, and its sum so far.
    pub sums: Vec<(usize, u128)>,
    /// If set, the work is parts of the open board, and each sum is over a board's eight images.
    /// Otherwise there is one board, and the work is its own.
    pub is_shared: bool,
    pub work: Work,
    /// About how much of the whole count the work is.
    pub share: f64,
}

impl Plan<'_> {
    /// Takes out the next stage.
    pub fn pop(&mut self) -> Option<Stage> {
        let stage = self.stages.pop_front()?;
        self.time =
            if self.stages.is_empty() { Time::ZERO } else { (self.time - stage.time).max(Time::ZERO) };
        Some(stage)
    }

    /// When a `stage` that starts now is given up on.
    pub fn deadline_of(&self, stage: &Stage) -> Deadline {
        Deadline::after(self.limits.time_left(stage.spent))
    }

    pub fn time(&self) -> Time {
        self.time
    }

    /// The tasks that wait for their turn.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.stages.iter().filter_map(|stage| stage.task.as_ref())
    }

    /// Where a stage that starts with this `board` belongs.
    fn place_of(&self, board: usize) -> usize {
        self.stages.partition_point(|stage| stage.boards[0] < board)
    }

    fn insert(&mut self, stage: Stage) {
        self.time += stage.time;
        self.stages.insert(self.place_of(stage.boards[0]), stage);
    }
}
