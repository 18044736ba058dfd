//! Puts the counts of a window in order, and reports them with the progress.

use std::ops::ControlFlow;

use crate::engine::Time;
use crate::plan::{Plan, Stage, Task};

/// News of a window.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    /// The index in the window of the first of `counts`.
    pub first: usize,
    /// The next counts in order, if any. `None` is a board that was given up on.
    pub counts: &'a [Option<u128>],
    /// About how much of the window's work is done, from 0 to 1.
    pub share: f64,
    pub snapshot: &'a dyn Fn() -> Snapshot,
}

/// Is called with each update, and may end the count.
pub(crate) type Report<'a> = &'a mut dyn FnMut(Update) -> ControlFlow<()>;

/// Where the count of a window stands, apart from the counts that have been reported.
pub struct Snapshot {
    /// The counts that wait for an earlier board, each with its index.
    pub counts: Vec<(usize, u128)>,
    pub tasks: Vec<Task>,
}

pub(super) struct Results<'a> {
    counts: Vec<Option<u128>>,
    is_done: Vec<bool>,
    reported: usize,
    /// What is left of the counts that were given up on.
    abandoned: Vec<Task>,
    /// The planned time of the work that is done, and of what the current stage has left.
    time_done: Time,
    time_in_stage: Time,
    /// A new plan may lengthen the work, but the reported share never falls.
    share: f64,
    report: Report<'a>,
}

impl<'a> Results<'a> {
    pub fn new(boards: usize, report: Report<'a>) -> Self {
        Self {
            counts: vec![None; boards],
            is_done: vec![false; boards],
            reported: 0,
            abandoned: Vec::new(),
            time_done: Time::ZERO,
            time_in_stage: Time::ZERO,
            share: 0.0,
            report,
        }
    }

    /// Starts a stage that is planned to take this `time`.
    pub fn begin(&mut self, time: Time) {
        self.time_in_stage = time;
    }

    /// Says that some boards of the stage are done, which were planned to take this `time`.
    pub fn advance(&mut self, time: Time) {
        self.time_done += time;
        self.time_in_stage = (self.time_in_stage - time).max(Time::ZERO);
    }

    /// `None` is a board that was given up on.
    #[inline]
    pub fn record(&mut self, board: usize, count: Option<u128>) {
        self.is_done[board] = true;
        self.counts[board] = count;
    }

    /// Records the `counts` of some `boards`, which are in rising order.
    pub fn record_all(&mut self, boards: &[usize], counts: &[u64]) {
        match *boards {
            // As in most files, which have one size.
            [first, .., last] if last - first == boards.len() - 1 => {
                self.is_done[first..=last].fill(true);
                self.counts[first..=last]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(slot, &count)| *slot = Some(count.into()));
            }
            _ => {
                boards.iter().zip(counts).for_each(|(&board, &count)| self.record(board, Some(count.into())))
            }
        }
    }

    pub fn give_up(&mut self, stage: &Stage) {
        stage.boards.iter().for_each(|&board| self.record(board, None));
        self.abandoned.extend(stage.task.clone());
    }

    /// Reports the counts that are now next in order. The `running` task has done work that was planned to take
    /// this `time`, and the rest of the `plan` is still to come.
    pub fn publish(
        &mut self,
        plan: &Plan,
        time: Time,
        running: &dyn Fn() -> Option<Task>,
    ) -> ControlFlow<()> {
        let first = self.reported;
        let waiting = &self.is_done[first..];
        self.reported += waiting.iter().position(|is_done| !is_done).unwrap_or(waiting.len());
        let whole = self.time_done + self.time_in_stage + plan.time();
        self.share = match self.reported == self.counts.len() {
            true => 1.0,
            false => ((self.time_done + time) / whole.max(Time::nanos(1.0))).clamp(self.share, 1.0),
        };
        let snapshot = &|| Snapshot {
            counts: (self.reported..self.counts.len())
                .filter_map(|board| Some((board, self.counts[board]?)))
                .collect(),
            tasks: self.abandoned.iter().chain(plan.tasks()).cloned().chain(running()).collect(),
        };
        let counts = &self.counts[first..self.reported];
        (self.report)(Update { first, counts, share: self.share, snapshot })
    }
}
