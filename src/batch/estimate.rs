//! How long a count would take here, from timing random pieces of it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Counter, Window};
use crate::board::Board;
use crate::search::Engine;
use crate::search::control::{Control, Deadline};
use crate::search::engines::sieve::{self, Cost, Stream};
use crate::search::job::{Job, Work};
use crate::search::part::Part;
use crate::search::plan::{self, Choice, WORTH_SPLITTING};
use crate::search::sample::Sampler;
use crate::search::time::Time;
use crate::search::workspace::Workspace;

/// Sampling ends after this time, or after this share of the estimate.
const BUDGET: Duration = Duration::from_millis(500);
const BUDGET_SHARE: f64 = 0.25;
/// How long a board that is planned to be too quick to split may take.
const LONGEST_WHOLE: Duration = Duration::from_millis(4);
/// A mean of fewer samples is too rough to end the sampling.
const SAMPLES_PER_MEAN: usize = 32;
const SHORTEST_ESTIMATE: Time = Time::micros(1.0);
/// A shorter count gains nothing from threads.
const SHORTEST_SHARED: Time = Time::millis(1.0);

/// How long so many boards of one size take together.
pub struct SharedEstimate {
    pub size: usize,
    pub boards: usize,
    pub seconds: f64,
}

impl Counter {
    /// About how many seconds it would take to count `board` alone. Takes about half a second at most.
    #[doc(hidden)]
    pub fn estimate_seconds(&mut self, board: &Board) -> f64 {
        let (start, rows) = (Instant::now(), board.masks());
        if self.engine == Engine::Sieve {
            self.engines.record(Engine::Sieve, 1);
            let time = self.time_sieve(&[&rows], start);
            return self.on_all_threads(time);
        }
        let Some(whole) = Part::of_board(&rows, 1) else { return SHORTEST_ESTIMATE.as_seconds() };
        let (work, report) = (Work::of_parts([whole.clone()]), &mut || ControlFlow::Continue(()));
        let plan = self.plan_work(&rows, (&work, 1.0), Duration::ZERO, Deadline::default(), report);
        let choice = plan.continue_value().expect("nothing cancels it").choice;
        self.engines.record(choice.search.engine, 1);
        let workspace = self.pool.own();
        let time = time_whole(workspace, choice, &whole).unwrap_or_else(|| {
            time_samples(
                workspace,
                (choice.search.jobs)(whole),
                choice.time,
                choice.search.sample_time,
                start,
            )
        });
        self.on_all_threads(time)
    }

    /// The boards of `window` that would share an enumeration that is not kept, and how long that would take.
    #[doc(hidden)]
    pub fn estimate_shared(&mut self, window: &Window) -> Vec<SharedEstimate> {
        let mut estimates = Vec::new();
        if self.engine.search().is_some() {
            return estimates;
        }
        for size in sieve::MAX_KEPT_SIZE + 1..=sieve::MAX_SIZE {
            let boards: Vec<usize> =
                (0..window.len()).filter(|&index| window.rows(index).len() == size).collect();
            let (engine, simd) = (self.engine, self.simd);
            let alone = &|index: usize| plan::choose(engine, simd, window.rows(index)).time;
            let boards = self.worth_streaming(boards, Cost::new(simd, size), alone);
            if boards.len() > 1 {
                let rows: Vec<&[u64]> = boards.iter().map(|&index| window.rows(index)).collect();
                let time = self.time_sieve(&rows, Instant::now());
                estimates.push(SharedEstimate {
                    size,
                    boards: boards.len(),
                    seconds: self.on_all_threads(time),
                });
            }
        }
        estimates
    }

    /// The time of one enumeration, with the tests of some `boards` of its size.
    fn time_sieve(&mut self, boards: &[&[u64]], start: Instant) -> Time {
        let size = boards[0].len();
        let (cost, parts) = (Cost::new(self.simd, size), sieve::open_parts(size));
        let jobs = Vec::from_iter((!parts.is_empty()).then_some(Stream { parts, boards }));
        time_samples(self.pool.own(), jobs, cost.together(boards.len()), Stream::SAMPLE_TIME, start)
    }

    /// The seconds for work that takes one thread this `time`.
    fn on_all_threads(&mut self, time: Time) -> f64 {
        let threads = if time > SHORTEST_SHARED { self.threads_at_work(time) } else { 1 };
        time.max(SHORTEST_ESTIMATE).as_seconds() / threads as f64
    }
}

/// The time of a board that is too small to be split, if it is as quick as planned.
fn time_whole(workspace: &mut Workspace, Choice { search, time }: Choice, whole: &Part) -> Option<Time> {
    if time >= WORTH_SPLITTING {
        return None;
    }
    let start = Instant::now();
    (search.count)(workspace, &whole.rows, Control::within(LONGEST_WHOLE)).ok()?;
    Some(start.elapsed().into())
}

/// Estimates the time of `jobs`, which are `planned` to take so long, from pieces of about `sample_time`.
fn time_samples<J: Job>(
    workspace: &mut Workspace,
    jobs: Vec<J>,
    planned: Time,
    sample_time: Time,
    start: Instant,
) -> Time {
    let (mut sampler, mut budget) = (Sampler::new(jobs, planned, sample_time), Time::from(BUDGET));
    while sampler.mean().is_none() || Time::from(start.elapsed()) < budget {
        sampler.sample(workspace, Control::default()).expect("nothing stops it");
        if let Some(mean) = sampler.mean().filter(|_| sampler.samples() >= SAMPLES_PER_MEAN) {
            budget = (mean * BUDGET_SHARE).min(BUDGET.into());
        }
    }
    sampler.mean().expect("there is a sample")
}
