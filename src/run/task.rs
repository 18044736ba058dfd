//! Counts that are partly done, or of which only a part is wanted. Checkpoints and shards are made of these.

use std::ops::ControlFlow;
use std::time::Duration;

use super::results::{Results, Status};
use super::schedule::Schedule;
use super::{Counter, Window};
use crate::engine::sieve::Cost;
use crate::engine::{Deadline, Part, Resumable, Stopped, Work, join};

/// The number of each of some boards, and its sum so far.
pub(super) type Sums = Vec<(usize, u128)>;

/// Some work, and the boards whose counts it adds to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Task {
    pub sums: Sums,
    /// If set, the work is parts of the open board, and each sum is over a board's eight images.
    /// Otherwise there is one board, and the work is its own.
    pub is_sieve: bool,
    pub work: Work,
    /// About how much of the whole count the work is.
    pub share: f64,
}

/// Where the count of a window stands, apart from the counts that have been reported.
#[derive(Default)]
pub(crate) struct Snapshot {
    /// The counts that wait for an earlier board, each with its index.
    pub counts: Vec<(usize, u128)>,
    pub tasks: Vec<Task>,
}

#[derive(Debug, thiserror::Error)]
#[error("this work needs about {megabytes} MB more memory, and less is free")]
pub(crate) struct OutOfMemory {
    megabytes: usize,
}

impl Counter {
    /// Plans the boards of `tasks`, and keeps those for their turn.
    pub(super) fn plan_tasks(&self, window: &Window, tasks: Vec<Task>, results: &mut Results) {
        for task in &tasks {
            let (rows, boards) = (window.rows(task.sums[0].0), task.sums.len());
            let time = match task.is_sieve {
                true => Cost::new(self.simd, rows.len()).together(boards) * task.share,
                false => self.candidates(rows, &task.work, task.share)[0].time,
            };
            task.sums
                .iter()
                .for_each(|&(index, _)| results.plan(index, Status::Resumed, time / boards as f64));
        }
        results.tasks = tasks;
    }

    /// Does the task that the board at `index` belongs to.
    pub(super) fn resume(&mut self, window: &Window, index: usize, results: &mut Results) -> ControlFlow<()> {
        let mut task = results.take_task(index);
        if task.is_sieve {
            return self.run_stream(window, task, results);
        }
        let rows = window.rows(index);
        // A shard may be dealt tiles of a board that needs no search.
        if !task.work.tiles.is_empty() && Part::of_board(rows, 1).is_none() {
            task.work = Work::default();
        }
        self.count_task(rows, &task, Duration::ZERO, results)
    }

    /// Runs the `schedule` of a `task`'s jobs, and keeps the `results` able to say what is left of the task.
    /// `add` takes each output into the sums. The `observer` is told the share that is done, and may end the run.
    ///
    /// Returns the final sums, or what is left when the `deadline` passes.
    pub(super) fn run_task<J: Resumable>(
        &mut self,
        task: &Task,
        schedule: Schedule<J>,
        deadline: Deadline,
        results: &mut Results,
        add: impl Fn(&mut Sums, J::Output),
        mut observer: impl FnMut(f64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Result<Sums, Task>> {
        let (time, mut sums, mut last_done) = (results.time_of(task), task.sums.clone(), 0.0);
        let rest = |sums: Sums, done: f64| Task {
            sums,
            is_sieve: task.is_sieve,
            work: schedule.unfinished(),
            share: task.share * (1.0 - done).max(0.0),
        };
        let outcome = schedule.run(&mut self.pool, deadline, |output, done| {
            if let Some(output) = output {
                add(&mut sums, output);
            }
            last_done = done;
            results.publish_during(time * done, &|| Some(rest(sums.clone(), done)))?;
            observer(done)
        })?;
        ControlFlow::Continue(match outcome {
            Ok(()) => Ok(sums),
            Err(Stopped) => Err(rest(sums, last_done)),
        })
    }

    /// Only the join counts tiles, so there is no other engine to turn to if a thread lacks its memory.
    pub(crate) fn check_memory(&mut self, window: &Window, tasks: &[Task]) -> Result<(), OutOfMemory> {
        let with_tiles = tasks.iter().filter(|task| !task.work.tiles.is_empty());
        let bytes =
            with_tiles.map(|task| (join::SEARCH.memory)(window.rows(task.sums[0].0))).max().unwrap_or(0);
        if self.pool.make_room(bytes) { Ok(()) } else { Err(OutOfMemory { megabytes: bytes >> 20 }) }
    }
}
