//! How long the count of one board would take here.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Estimate;
use crate::engine::shared::workload::WORTH_SPLITTING;
use crate::engine::sieve::{self, Cost, Stream};
use crate::engine::{Control, Deadline, Engine, Job, Part, Time, Work, Workspace};
use crate::plan::Choice;
use crate::run::{Counter, Sampler};

/// The usual time to spend on one estimate.
pub(super) const BUDGET: Time = Time::millis(500.0);
/// The number of samples that every budget must cover.
const FEWEST_SAMPLES: f64 = 3.0;
/// Samples that disagree get this multiple of the budget.
const EXTENSION: f64 = 3.0;
/// On the largest boards even the smallest piece takes most of a budget, so two of them get this multiple.
const EXTENSION_FOR_TWO: f64 = 12.0;
/// No board up to this size takes a second, so its samples cannot miss much.
const LARGEST_QUICK: usize = 16;
/// With this many samples, sampling also ends after this share of the estimate.
const ENOUGH_SAMPLES: usize = 32;
const SHARE_OF_ESTIMATE: f64 = 0.25;
/// A mean of samples is ten times the true time, or more, in at most one case of ten (Markov's inequality).
const GUESS_OVER_BOUND: f64 = 10.0;
const LONGEST_COUNTED: Time = Time::millis(20.0);
const SHORTEST_ESTIMATE: Time = Time::micros(1.0);
/// A shorter count gains nothing from threads.
const SHORTEST_SHARED: Time = Time::millis(1.0);

/// How long some work would take one thread.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub guess: Time,
    /// If the guess is not to be trusted, a time that the work will all but surely outlast.
    pub bound: Option<Time>,
}

impl Timing {
    pub fn trusted(guess: Time) -> Self {
        Self { guess, bound: None }
    }

    pub fn doubted(guess: Time) -> Self {
        Self { guess, bound: Some(guess / GUESS_OVER_BOUND) }
    }

    /// The time to tell.
    pub fn claimed(self) -> Time {
        self.bound.unwrap_or(self.guess)
    }
}

/// Times the board with these `rows` in about the time of `budget`, and says with which engine.
pub(super) fn time_board(counter: &mut Counter, rows: &[u64], budget: Time) -> (Engine, Timing) {
    if counter.engine() == Engine::Sieve {
        return (Engine::Sieve, time_sieve(counter, &[rows], budget));
    }
    let start = Instant::now();
    let planned = counter.planner.choose(rows);
    let Some(whole) = Part::of_board(rows, 1) else {
        return (planned.search.engine, Timing::trusted(start.elapsed().into()));
    };
    // Samples of so short a count say less than the count itself.
    let is_short = planned.time < WORTH_SPLITTING.max(budget / 4.0).min(LONGEST_COUNTED);
    if is_short {
        let patience = counter.planner.limits.patience.with(planned.time);
        let mut run = || {
            let start = Instant::now();
            let control = Control::within(patience);
            planned
                .search
                .count_alone(counter.workspace(), rows, planned.time, control)
                .map(|_| start.elapsed())
        };
        // The first run warms the engine up.
        if let Ok(time) = run().and_then(|_| run()) {
            return (planned.search.engine, Timing::trusted(time.into()));
        }
    }
    let lost = if is_short { start.elapsed() } else { Duration::ZERO };
    let work = Work::of_parts([whole]);
    let race_end = Deadline::after(Some((budget / 2.0).to_duration()));
    let candidates = counter.planner.candidates(rows, &work);
    let best = counter.best_search(rows, &candidates, lost, race_end, &mut || ControlFlow::Continue(()));
    let Choice { search, time } = best.continue_value().expect("nothing cancels it");
    let jobs = search.jobs_of(&work, counter.planner.simd);
    let timing = time_jobs(counter.workspace(), jobs, time, search.sample_time, budget);
    (search.engine, if rows.len() <= LARGEST_QUICK { Timing::trusted(timing.guess) } else { timing })
}

/// The time of one enumeration, with the tests of some `boards` of its size.
pub(super) fn time_sieve(counter: &mut Counter, boards: &[&[u64]], budget: Time) -> Timing {
    let size = boards[0].len();
    let cost = Cost::new(counter.planner.simd, size);
    let jobs = Stream::jobs(sieve::open_parts(size), boards);
    time_jobs(counter.workspace(), jobs, cost.together(boards.len()), Stream::SAMPLE_TIME, budget)
}

pub(super) fn on_all_threads(counter: &mut Counter, timing: Timing) -> Estimate {
    let time = timing.claimed().max(SHORTEST_ESTIMATE);
    let threads = if time > SHORTEST_SHARED { counter.planner.machine.threads_at_work(time) } else { 1 };
    Estimate { seconds: time.as_seconds() / threads as f64, is_lower_bound: timing.bound.is_some() }
}

/// Times `jobs`, which are `planned` to take some time, in pieces of about `sample_time`.
fn time_jobs<J: Job>(
    workspace: &mut Workspace,
    jobs: Vec<J>,
    planned: Time,
    sample_time: Time,
    budget: Time,
) -> Timing {
    let budget = budget.max(sample_time * FEWEST_SAMPLES);
    let mut sampler = Sampler::new(jobs, planned, sample_time);
    let control = Control::within((budget * EXTENSION_FOR_TWO).to_duration());
    // Running all the jobs is the only way to be sure of a short time, and then it is cheap too.
    let is_short = |sampler: &Sampler<J>| sampler.mean().unwrap_or(planned) < budget / 2.0;
    let mut seen = Time::ZERO;
    while control.check().is_ok() && (sampler.spent() < budget * EXTENSION || sampler.samples() < 2) {
        if seen == Time::ZERO && is_short(&sampler) {
            let start = Instant::now();
            let limit = Control::within(budget.to_duration());
            if sampler.jobs().all(|job| limit.check().and_then(|()| job.run(workspace, limit)).is_ok()) {
                return Timing::trusted(start.elapsed().into());
            }
            seen = budget;
        }
        if sampler.sample(workspace, control).is_err() {
            break;
        }
        let mean = sampler.mean().expect("there is a sample");
        let has_enough = sampler.samples() >= ENOUGH_SAMPLES && sampler.spent() > mean * SHARE_OF_ESTIMATE;
        if (sampler.spent() > budget || has_enough)
            && sampler.is_conclusive()
            && mean > seen
            && !is_short(&sampler)
        {
            break;
        }
    }
    match sampler.mean() {
        Some(mean) if sampler.is_conclusive() && mean > seen.max(budget / 2.0) => Timing::trusted(mean),
        Some(mean) => Timing { guess: mean.max(seen), bound: Some((mean / GUESS_OVER_BOUND).max(seen)) },
        // Not even the smallest piece ended in all that time.
        None => Timing { guess: planned, bound: Some(sampler.spent().max(seen)) },
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::engine::Stopped;

    /// It never ends, but every sample finds that there is nothing to do.
    struct Deceptive;

    impl Job for Deceptive {
        type Output = ();

        fn run(&self, _: &mut Workspace, control: Control) -> Result<(), Stopped> {
            loop {
                control.check()?;
            }
        }

        fn effort(&self) -> f64 {
            1.0
        }

        fn split(&self) -> Option<Vec<Self>> {
            Some(Vec::new())
        }
    }

    #[test]
    fn a_short_time_that_was_not_seen_is_only_a_bound() {
        let (mut workspace, budget) = (Workspace::new(Level::new()), Time::millis(20.0));
        let timing =
            time_jobs(&mut workspace, vec![Deceptive], Time::micros(1.0), Time::micros(10.0), budget);
        assert!(timing.bound.is_some_and(|bound| bound >= budget));
    }
}
