//! One board, or some work on it, shared by all threads.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::choosing::Plan;
use super::results::{Results, Status};
use super::schedule::Schedule;
use super::task::{Sums, Task};
use super::{Counter, Window};
use crate::engine::{Deadline, Part, Time, Work};

/// A count that has outlasted its plan goes on all the same if this much of it is done.
const TOO_FAR_TO_RESTART: f64 = 0.3;

/// How an attempt at a task ended.
enum Attempt {
    /// It has its count, or was given up on.
    Recorded,
    /// It would take many times as long as planned, so the plan may have the wrong search too.
    Overdue,
}

impl Counter {
    pub(super) fn count_large(
        &mut self,
        window: &Window,
        index: usize,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let spent = if let Status::Promoted(spent) = results.statuses[index] { spent } else { Time::ZERO };
        let work = Work::of_parts(Part::of_board(window.rows(index), 1));
        let task = Task { sums: vec![(index, 0)], is_sieve: false, work, share: 1.0 };
        self.count_task(window.rows(index), &task, spent.to_duration(), results)
    }

    /// Does a `task` on the board with these `rows`, on which some time has been `spent` in vain.
    pub(super) fn count_task(
        &mut self,
        rows: &[u64],
        task: &Task,
        mut spent: Duration,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let deadline = Deadline::after(self.give_up_after.map(|limit| limit.saturating_sub(spent)));
        loop {
            let start = Instant::now();
            let report = &mut || results.publish_during(Time::ZERO, &|| Some(task.clone()));
            let candidates = self.candidates_that_fit(rows, &task.work, task.share);
            let plan = self.plan_work(rows, &task.work, candidates, spent, deadline, report)?;
            match self.attempt(task, plan, deadline, results)? {
                Attempt::Recorded => return results.publish(),
                Attempt::Overdue => spent += start.elapsed(),
            }
            self.patience.grow();
        }
    }

    fn attempt(
        &mut self,
        task: &Task,
        Plan { choice, jobs, patience }: Plan,
        deadline: Deadline,
        results: &mut Results,
    ) -> ControlFlow<(), Attempt> {
        // Putting a piece back leads to a report, which is when the patience is looked at.
        let longest_piece = self.longest_piece().into_iter().chain(patience).min();
        let schedule = Schedule::new(&mut self.pool, jobs, choice.time).with_longest_piece(longest_piece);
        let (patience, mut is_overdue) = (Deadline::after(patience), false);
        let add = |sums: &mut Sums, count: u128| sums[0].1 += count;
        let flow = self.run_task(task, schedule, deadline, results, add, |done| {
            is_overdue = done < TOO_FAR_TO_RESTART && patience.has_passed();
            if is_overdue { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if is_overdue {
            return ControlFlow::Continue(Attempt::Overdue);
        }
        results.record_task(flow?);
        self.engines.record(choice.search.engine, 1);
        ControlFlow::Continue(Attempt::Recorded)
    }
}
