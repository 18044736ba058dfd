//! One board shared by all threads.

use std::ops::ControlFlow;
use std::time::Duration;

use super::pool::Pool;
use super::results::{Results, Status};
use super::{Counter, Window, schedule};
use crate::search::Engine;
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::engines::{Search, constrained};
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

        let (engine, count) = if let Some(count) = self.probe_constrained(rows, choice) {
            (Engine::Constrained, Ok(count.into()))
        } else {
            let parts = Vec::from_iter(Part::settle(rows.to_vec(), 1));
            let mut progress = |share| results.publish(planned_time * share);
            (search.engine, count(&mut self.pool, choice, parts, deadline, &mut progress)?)
        };
        self.engines.record(engine, 1);
        results.record(index, count.ok());
        results.publish(Time::ZERO)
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

/// Adds up `parts`, telling `progress` the share that is done.
pub(super) fn count(
    pool: &mut Pool,
    Choice { search, time }: Choice,
    parts: Vec<Part>,
    deadline: Deadline,
    progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> ControlFlow<(), Result<u128, Stopped>> {
    let (jobs, mut total) = (parts.into_iter().flat_map(search.jobs).collect(), 0);
    let outcome = schedule::run(pool, jobs, time, deadline, |count, done| {
        total += count.unwrap_or(0);
        progress(done)
    })?;
    ControlFlow::Continue(outcome.map(|()| total))
}
