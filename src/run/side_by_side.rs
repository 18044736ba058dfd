//! Counts small boards, each on one thread.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};

use super::results::Results;
use super::runner::{Runner, StageEnd};
use crate::engine::{Control, Deadline, Time, Workspace};
use crate::plan::{Choice, Feedback, Plan, Stage};

/// Boards are handed out in runs that take about this long.
const RUN_TIME: Time = Time::micros(100.0);

impl Runner {
    /// It starts no further board once one has outlasted its patience.
    pub fn side_by_side(
        &mut self,
        stage: &Stage,
        choices: &[Choice],
        plan: &Plan,
        results: &mut Results,
    ) -> StageEnd {
        let Plan { limits, window, .. } = *plan;
        let has_stalled = AtomicBool::new(false);
        let goes_on = || !has_stalled.load(Ordering::Relaxed);
        let work = |workspace: &mut Workspace, run: Range<usize>, control: Control| {
            let start = Time::of_thread();
            let count = |place: usize| {
                let Choice { search, time } = choices[place];
                let (limit, is_last_try) = limits.on_one_thread(time);
                let deadline = Deadline::after(Some(limit));
                // Waiting for a core does not show that the plan was wrong.
                let is_late =
                    || deadline.has_passed() && (is_last_try || Time::of_thread() - start > limit.into());
                let must_stop = || control.check().is_err() || is_late();
                let control = Control::cancelled_by(&must_stop);
                let count =
                    search.count_alone(workspace, window.rows(stage.boards[place]), time, control).ok();
                if count.is_none() && !is_last_try {
                    has_stalled.store(true, Ordering::Relaxed);
                }
                (place, count)
            };
            run.take_while(|_| goes_on()).map(count).collect::<Vec<_>>()
        };

        let mut is_started = vec![false; choices.len()];
        let mut overdue = Vec::new();
        self.pool.run(stage.threads, runs(choices).take_while(|_| goes_on()), work, |counts| {
            for (place, count) in counts.into_iter().flatten() {
                let Choice { search, time } = choices[place];
                is_started[place] = true;
                if count.is_none()
                    && let (limit, false) = limits.on_one_thread(time)
                {
                    overdue.push((stage.boards[place], limit));
                    continue;
                }
                results.record(stage.boards[place], count);
                results.advance(time);
                self.boards_by_engine[search.engine as usize] += 1;
            }
            results.publish(plan, Time::ZERO, &|| None)
        })?;
        let unstarted = (0..choices.len()).filter(|&place| !is_started[place]);
        let unstarted = unstarted.map(|place| (stage.boards[place], choices[place])).collect();
        ControlFlow::Continue((!overdue.is_empty()).then_some(Feedback::Stalled { overdue, unstarted }))
    }
}

fn runs(choices: &[Choice]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let mut time = Time::ZERO;
        while time < RUN_TIME
            && let Some(choice) = choices.get(end)
        {
            time += choice.time;
            end += 1;
        }
        (start < end).then_some(start..end)
    })
}
