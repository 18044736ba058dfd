//! The sieve for sizes whose placements are too many to keep: one enumeration serves a window's boards.

use std::ops::ControlFlow;

use super::results::{Results, Status};
use super::{Counter, Window, schedule};
use crate::search::Engine;
use crate::search::control::Deadline;
use crate::search::engines::sieve::{self, Cost, GROUP, IMAGES, Stream};
use crate::search::time::Time;

impl Counter {
    /// Plans some `boards` of one size: together if that pays, and otherwise each by itself.
    pub(super) fn plan_stream(
        &mut self,
        window: &Window,
        mut boards: Vec<usize>,
        cost: Cost,
        results: &mut Results,
    ) {
        if self.engine != Engine::Sieve {
            boards.iter().for_each(|&index| self.plan_alone(window, index, results));
            boards.retain(|&index| results.times[index] > cost.board());
            // By itself, no board would take longer than the time limit.
            let threads = self.pool.threads_for(cost.enumeration) as f64;
            let longest = self.give_up_after.map(|limit| Time::from(limit) * threads);
            let alone = boards.iter().map(|&index| results.times[index]);
            if cost.saving(alone.map(|time| longest.map_or(time, |longest| time.min(longest))))
                <= cost.enumeration
            {
                return;
            }
        }
        let each =
            (cost.enumeration + cost.group * boards.len().div_ceil(GROUP) as f64) / boards.len() as f64;
        boards.iter().for_each(|&index| results.plan(index, Status::Streamed, each));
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
        let boards: Vec<usize> = (first..window.len()).filter(waits).collect();
        let time: Time = boards.iter().map(|&index| results.times[index]).sum();
        // A forced sieve works on every board all the time. Otherwise it stands in for counting them one
        // after another, so it has all their time.
        let forced = self.engine == Engine::Sieve;
        let limits = if forced { 1 } else { boards.len() as u32 };
        let deadline = Deadline::after(self.give_up_after.map(|limit| limit.saturating_mul(limits)));

        let rows: Vec<&[u64]> = boards.iter().map(|&index| window.rows(index)).collect();
        let (job, mut sums) =
            (Stream { parts: sieve::open_parts(size), boards: &rows }, vec![0; boards.len()]);
        let outcome = schedule::run(&mut self.pool, vec![job], time, deadline, |more, done| {
            sums.iter_mut().zip(more.into_iter().flatten()).for_each(|(sum, more)| *sum += more);
            results.publish(time * done)
        })?;
        if outcome.is_ok() || forced {
            self.engines.record(Engine::Sieve, boards.len());
            for (index, sum) in boards.into_iter().zip(sums) {
                results.record(index, outcome.ok().map(|()| u128::from(sum / IMAGES)));
            }
        } else {
            // Some of them may be quick enough by themselves.
            boards.into_iter().for_each(|index| self.plan_alone(window, index, results));
            results.finish_planning();
            self.mark_large(results);
        }
        results.publish(Time::ZERO)
    }
}
