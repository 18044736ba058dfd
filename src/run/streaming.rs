//! The sieve for sizes whose placements are too many to keep: one enumeration serves a window's boards.

use std::ops::ControlFlow;

use super::results::{Results, Status};
use super::schedule::Schedule;
use super::task::{Sums, Task};
use super::{Counter, Window};
use crate::engine::sieve::{self, Cost, IMAGES, Stream};
use crate::engine::{Engine, Part, Time, Work};

impl Counter {
    /// Plans some `boards` of one size: together if that pays, and otherwise each by itself.
    pub(super) fn plan_stream(
        &mut self,
        window: &Window,
        mut boards: Vec<usize>,
        cost: Cost,
        results: &mut Results,
    ) {
        boards.iter().for_each(|&index| self.plan_alone(window, index, results));
        if self.engine != Engine::Sieve {
            boards.retain(|&index| Part::of_board(window.rows(index), 1).is_some());
        }
        let boards = self.worth_streaming(boards, cost, &|index| results.times[index]);
        let each = cost.together(boards.len()) / boards.len() as f64;
        boards.into_iter().for_each(|index| results.plan(index, Status::Streamed, each));
    }

    /// Those of some `boards` of one size that should share an enumeration, given their times `alone`.
    fn worth_streaming(
        &mut self,
        mut boards: Vec<usize>,
        cost: Cost,
        alone: &dyn Fn(usize) -> Time,
    ) -> Vec<usize> {
        if self.engine == Engine::Sieve {
            return boards;
        }
        boards.retain(|&index| alone(index) > cost.board());
        let together = cost.together(boards.len());
        // The first board has no count until they all have, so they must all fit into its time limit.
        let waiting = together / self.pool.threads_for(together) as f64;
        let is_in_time = self.give_up_after.is_none_or(|limit| waiting < limit.into());
        let pays = boards.iter().map(|&index| alone(index)).sum::<Time>() > together;
        if pays && is_in_time { boards } else { Vec::new() }
    }

    /// Counts the board at `first`, and with it the later ones of its size that wait for the same enumeration.
    pub(super) fn count_streamed(
        &mut self,
        window: &Window,
        first: usize,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let size = window.rows(first).len();
        let waits = |&index: &usize| {
            matches!(results.statuses[index], Status::Streamed) && window.rows(index).len() == size
        };
        let sums = (first..window.len()).filter(waits).map(|index| (index, 0)).collect();
        let work = Work::of_parts(sieve::open_parts(size));
        self.run_stream(window, Task { sums, is_sieve: true, work, share: 1.0 }, results)
    }

    /// Does a `task` of the sieve.
    pub(super) fn run_stream(
        &mut self,
        window: &Window,
        task: Task,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let (parts, time, deadline) = (task.work.parts.clone(), results.time_of(&task), self.deadline());
        let boards: Vec<&[u64]> = task.sums.iter().map(|&(index, _)| window.rows(index)).collect();
        let jobs = Vec::from_iter((!parts.is_empty()).then_some(Stream { parts, boards: &boards }));
        let schedule = Schedule::new(&mut self.pool, jobs, time).with_longest_piece(self.longest_piece());
        let add = |sums: &mut Sums, more: Vec<u64>| {
            sums.iter_mut().zip(more).for_each(|((_, sum), more)| *sum += u128::from(more));
        };
        let mut outcome =
            self.run_task(&task, schedule, deadline, results, add, |_| ControlFlow::Continue(()))?;
        if let Ok(sums) = &mut outcome {
            sums.iter_mut().for_each(|(_, sum)| *sum /= u128::from(IMAGES));
        }

        // With a checkpoint, the next run goes on with the sieve, so starting the boards afresh would be a waste.
        if outcome.is_ok() || self.engine == Engine::Sieve || self.checkpointing.is_some() {
            self.engines.record(Engine::Sieve, boards.len());
            results.record_task(outcome);
        } else {
            // Some of them may be quick enough by themselves.
            task.sums.iter().for_each(|&(index, _)| self.plan_alone(window, index, results));
            results.finish_planning();
            self.mark_large(results);
        }
        results.publish()
    }
}
