//! Lends all threads to one engine, for one board or for a batch that shares its work.

use std::ops::ControlFlow;
use std::time::Duration;

use super::pool::Pool;
use super::results::Results;
use super::runner::{Runner, StageEnd};
use super::schedule::Schedule;
use crate::engine::{Assignment, Counts, Deadline, Executor, Job, Resumable, Stopped, Time};
use crate::plan::{Action, Feedback, Plan, Stage, Task};

/// A count that has outlasted its patience goes on all the same if this much of it is done.
const TOO_FAR_TO_RESTART: f64 = 0.3;

impl Runner {
    /// Records the counts of the stage's boards, or says why it did not.
    pub fn together(&mut self, stage: &Stage, plan: &Plan, results: &mut Results) -> StageEnd {
        let Action::Together { engine, expected_wait } = stage.action else { unreachable!("it was matched") };
        let work = stage.task.as_ref().map(|task| &task.work);
        let assignment = Assignment { window: plan.window, boards: &stage.boards, work, simd: self.simd };
        let mut execution = SharedRun {
            pool: &mut self.pool,
            stage,
            plan,
            results,
            is_shared: engine.search().is_none(),
            deadline: plan.deadline_of(stage),
            patience: expected_wait.map(|wait| plan.limits.patience.with(wait)),
            time_done: Time::ZERO,
            feedback: None,
        };
        match engine.count(assignment, &mut self.shared, &mut execution) {
            Ok(()) => ControlFlow::Continue(None),
            Err(Stopped) => {
                execution.feedback.map_or(ControlFlow::Break(()), |why| ControlFlow::Continue(Some(why)))
            }
        }
    }
}

/// One stage, while its engine hands over jobs.
struct SharedRun<'a, 'report> {
    pool: &'a mut Pool,
    stage: &'a Stage,
    plan: &'a Plan<'a>,
    results: &'a mut Results<'report>,
    is_shared: bool,
    deadline: Deadline,
    patience: Option<Duration>,
    /// The planned time of the jobs that are done.
    time_done: Time,
    /// Why the jobs were stopped, unless the caller cancelled them.
    feedback: Option<Feedback>,
}

impl Executor for SharedRun<'_, '_> {
    fn run<J: Job>(
        &mut self,
        jobs: Vec<J>,
        time: Time,
        mut take: impl FnMut(J::Output) -> Option<Counts>,
    ) -> Result<(), Stopped> {
        let deadline = if J::HAS_TIME_LIMIT { self.deadline } else { Deadline::default() };
        let schedule = Schedule::new(jobs, time, self.stage.threads, None);
        let flow = schedule.run(self.pool, deadline, &mut |output, done| {
            if let Some((first, counts)) = output.and_then(&mut take) {
                self.results.record_all(&self.stage.boards[first..][..counts.len()], &counts);
            }
            self.results.publish(self.plan, self.time_done + time * done, &|| self.stage.task.clone())
        });
        self.time_done += time;
        flow.continue_value().ok_or(Stopped)?.inspect_err(|_| self.feedback = Some(Feedback::OutOfTime(None)))
    }

    fn add_up<J: Resumable>(
        &mut self,
        jobs: Vec<J>,
        weight: u64,
        add: impl Fn(&mut [u128], J::Output),
    ) -> Result<(), Stopped> {
        let Stage { boards, task, time, threads, .. } = self.stage;
        let (mut sums, share): (Vec<u128>, f64) = match task {
            Some(task) => (task.sums.iter().map(|&(_, sum)| sum).collect(), task.share),
            None => (vec![0; boards.len()], 1.0),
        };
        // Putting a piece back leads to a report, which is when the patience is looked at.
        let longest_piece = self.plan.limits.longest_piece.into_iter().chain(self.patience).min();
        let schedule = Schedule::new(jobs, *time, *threads, longest_piece);
        let rest = |sums: &[u128], done: f64| Task {
            sums: boards.iter().copied().zip(sums.iter().copied()).collect(),
            is_shared: self.is_shared,
            work: schedule.unfinished(),
            share: share * (1.0 - done).max(0.0),
        };

        let overdue = self.patience.map(|patience| Time::of_thread() + patience.into());
        let mut last_done = 0.0;
        let flow = schedule.run(self.pool, self.deadline, &mut |output, done| {
            output.into_iter().for_each(|output| add(&mut sums, output));
            last_done = done;
            self.results.publish(self.plan, *time * done, &|| Some(rest(&sums, done)))?;
            if done < TOO_FAR_TO_RESTART && overdue.is_some_and(|overdue| Time::of_thread() > overdue) {
                self.feedback = Some(Feedback::Overdue);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        let ended = flow.continue_value().ok_or(Stopped)?;
        ended.inspect_err(|_| self.feedback = Some(Feedback::OutOfTime(Some(rest(&sums, last_done)))))?;
        for (&board, sum) in boards.iter().zip(sums) {
            self.results.record(board, Some(sum / u128::from(weight)));
        }
        Ok(())
    }
}
