//! One board shared by all threads.

use std::ops::ControlFlow;
use std::time::Duration;

use super::results::{Results, Status};
use super::schedule::Schedule;
use super::task::Task;
use super::{Counter, Window};
use crate::search::Engine;
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::engines::{Search, constrained};
use crate::search::job::CountJob;
use crate::search::part::Part;
use crate::search::plan::Choice;
use crate::search::time::Time;

/// Before a count that is expected to take this long, the constrained search is tried.
const WORTH_A_PROBE: Time = Time::millis(30.0);
/// The try gets this share of the expected time, up to a limit.
const PROBE_SHARE: f64 = 1.0 / 500.0;
const LONGEST_PROBE: Time = Time::millis(30.0);
/// A promoted board is expected to take at least so many times what it has been given already.
const PROMOTED_FACTOR: f64 = 4.0;

impl Counter {
    pub(super) fn count_large(
        &mut self,
        window: &Window,
        index: usize,
        search: &'static Search,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let planned_time = results.times[index];
        let promoted = matches!(results.statuses[index], Status::Promoted(_));
        let spent = if promoted { self.promote_after } else { Duration::ZERO };
        let rows = window.rows(index);
        let Choice { search, time } = self.within_memory(Choice { search, time: planned_time }, rows);
        let choice = Choice { search, time: time.max(Time::from(spent) * PROMOTED_FACTOR) };
        let deadline = Deadline::after(self.give_up_after.map(|limit| limit.saturating_sub(spent)));

        if let Some(count) = self.probe_constrained(rows, choice) {
            self.engines.record(Engine::Constrained, 1);
            results.record(index, Some(count.into()));
            return results.publish();
        }
        let jobs = Part::of_board(rows, 1).map_or_else(Vec::new, search.jobs);
        self.search((index, 0), 1.0, choice, jobs, deadline, results)
    }

    /// Adds `jobs` to the `sum` of the board at `index`. They are that `share` of its whole count.
    pub(super) fn search(
        &mut self,
        (index, mut sum): (usize, u128),
        share: f64,
        Choice { search, time }: Choice,
        jobs: Vec<CountJob>,
        deadline: Deadline,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let schedule = Schedule::new(&mut self.pool, jobs, time).with_longest_piece(self.longest_piece);
        let task = |sum: u128, done: f64| Task {
            sums: vec![(index, sum)],
            is_sieve: false,
            work: schedule.unfinished(),
            share: share * (1.0 - done).max(0.0),
        };
        let mut last_done = 0.0;
        let outcome = schedule.run(&mut self.pool, deadline, |count, done| {
            (sum, last_done) = (sum + count.unwrap_or(0), done);
            results.publish_during(results.times[index] * done, &|| Some(task(sum, done)))
        })?;
        self.engines.record(search.engine, 1);
        results.record(index, outcome.ok().map(|()| sum));
        results.tasks.extend(outcome.err().map(|Stopped| task(sum, last_done)));
        results.publish()
    }

    /// The planner sees only how many squares are free, not a few lines that leave each other no room.
    /// The constrained search finds those at once, so it gets a small share of a long count's time first.
    pub(super) fn probe_constrained(&mut self, rows: &[u64], Choice { search, time }: Choice) -> Option<u64> {
        if self.engine != Engine::Auto || search.engine == Engine::Constrained || time < WORTH_A_PROBE {
            return None;
        }
        let control = Control::within((time * PROBE_SHARE).min(LONGEST_PROBE).to_duration());
        (constrained::SEARCH.count)(self.pool.own(), rows, control).ok()
    }
}
