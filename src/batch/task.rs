//! Counts that are partly done, or of which only a part is wanted. Checkpoints and shards are made of these.

use std::ops::ControlFlow;

use super::results::{Results, Status};
use super::{Counter, Window};
use crate::search::Engine;
use crate::search::control::Deadline;
use crate::search::engines::join;
use crate::search::engines::sieve::Cost;
use crate::search::job::{CountJob, Work};
use crate::search::part::Part;
use crate::search::plan::{self, Choice};
use crate::search::time::Time;

/// Some work, and the boards whose counts it adds to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Task {
    /// The number of each board, and its sum so far.
    pub sums: Vec<(usize, u128)>,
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
                false => self.choose_for(rows, &task.work, task.share).time,
            };
            task.sums
                .iter()
                .for_each(|&(index, _)| results.plan(index, Status::Resumed, time / boards as f64));
        }
        results.tasks = tasks;
    }

    /// Does the task that the board at `index` belongs to.
    pub(super) fn resume(&mut self, window: &Window, index: usize, results: &mut Results) -> ControlFlow<()> {
        let task = results.take_task(index);
        if task.is_sieve {
            return self.stream(window, task, results);
        }
        let (choice, jobs) = self.jobs_for(window.rows(index), task.work, task.share);
        let deadline = Deadline::after(self.give_up_after);
        self.search(task.sums[0], task.share, choice, jobs, deadline, results)
    }

    /// The search for some `work` on the board with these `rows`, of which it is that `share`.
    fn choose_for(&self, rows: &[u64], work: &Work, share: f64) -> Choice {
        if !work.tiles.is_empty() {
            let Choice { search, time } = plan::choose(Engine::Join, self.simd, rows);
            return Choice { search, time: time * share };
        }
        // The queens of the parts may well suit another search than the whole board does.
        let mut candidates: Vec<Engine> =
            work.parts.iter().map(|part| self.choose(&part.rows).search.engine).collect();
        candidates.sort_by_key(|&engine| engine as usize);
        candidates.dedup();
        let for_all = |engine: Engine| {
            let choices = work.parts.iter().map(|part| plan::choose(engine, self.simd, &part.rows));
            choices.reduce(|all, one| Choice { time: all.time + one.time, ..all })
        };
        let nothing_left = || Choice { time: Time::nanos(1.0), ..self.choose(rows) };
        candidates.into_iter().filter_map(for_all).reduce(Choice::shorter).unwrap_or_else(nothing_left)
    }

    fn jobs_for(&mut self, rows: &[u64], work: Work, share: f64) -> (Choice, Vec<CountJob>) {
        let choice = self.choose_for(rows, &work, share);
        let search =
            if work.tiles.is_empty() { self.within_memory(choice, rows).search } else { choice.search };
        let unopened = |part: Part| {
            let time = plan::choose(search.engine, self.simd, &part.rows).time;
            CountJob::unopened(part, search.jobs, time)
        };
        (
            Choice { search, ..choice },
            work.parts.into_iter().map(unopened).chain(join::of_tiles(work.tiles)).collect(),
        )
    }

    /// Only the join counts tiles, so there is no other engine to turn to if a thread lacks its memory.
    pub(crate) fn check_memory(&mut self, window: &Window, tasks: &[Task]) -> Result<(), OutOfMemory> {
        let with_tiles = tasks.iter().filter(|task| !task.work.tiles.is_empty());
        let bytes =
            with_tiles.map(|task| (join::SEARCH.memory)(window.rows(task.sums[0].0))).max().unwrap_or(0);
        if self.pool.make_room(bytes) { Ok(()) } else { Err(OutOfMemory { megabytes: bytes >> 20 }) }
    }
}
