//! How long the count of one board would take here.

use super::Estimate;
use crate::engine::shared::workload::WORTH_SPLITTING;
use crate::engine::sieve::{self, Cost, Stream};
use crate::engine::{Control, Engine, Job, Time, Work};
use crate::plan::{Choice, Entrant, Measurement};
use crate::run::{Counter, measure};

/// No board up to this size takes a second, so its samples cannot miss much.
const LARGEST_QUICK: usize = 16;
/// A mean of samples is ten times the true time, or more, in at most one case of ten (Markov's inequality).
const GUESS_OVER_BOUND: f64 = 10.0;
const SHORTEST_ESTIMATE: Time = Time::micros(1.0);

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
    // Only the count itself can prove a time short, and then it is cheap too.
    let counted = |counter: &mut Counter, Choice { search, time }: Choice, limit: Time| {
        let start = Time::of_thread();
        let is_late = || Time::of_thread() - start > limit;
        let count = search.count_alone(counter.workspace(), rows, time, Control::cancelled_by(&is_late));
        count.ok().map(|_| Timing::trusted(Time::of_thread() - start))
    };
    let (planned, work) = (counter.planner.choose(rows), Work::of_board(rows));
    if work.parts.is_empty() {
        return (planned.search.engine, Timing::trusted(Time::ZERO));
    }
    if planned.time < WORTH_SPLITTING
        && let Some(timing) = counted(counter, planned, budget / 10.0)
    {
        return (planned.search.engine, timing);
    }
    let (entrants, simd) = (Choice::entrants(&counter.planner.candidates(rows, &work)), counter.planner.simd);
    let jobs = |engine: Engine| engine.search().expect("it is a search").jobs_of(&work, simd);
    let (winner, timing) = time_jobs(counter, entrants, jobs, budget);
    let timing = match Choice::of(&winner) {
        choice if timing.guess < budget / 2.0 => {
            counted(counter, choice, budget).unwrap_or(Timing { guess: budget * 2.0, bound: Some(budget) })
        }
        _ => timing,
    };
    (winner.engine, if rows.len() <= LARGEST_QUICK { Timing::trusted(timing.guess) } else { timing })
}

/// The time of one enumeration, with the tests of some `boards` of its size.
pub(super) fn time_sieve(counter: &mut Counter, boards: &[&[u64]], budget: Time) -> Timing {
    let size = boards[0].len();
    let planned = Cost::new(counter.planner.simd, size).together(boards.len());
    let sieve = Entrant::new(Engine::Sieve, planned, Some(Stream::SAMPLE_TIME));
    time_jobs(counter, vec![sieve], |_| Stream::jobs(sieve::open_parts(size), boards), budget).1
}

fn time_jobs<J: Job>(
    counter: &mut Counter,
    entrants: Vec<Entrant>,
    jobs: impl Fn(Engine) -> Vec<J>,
    longest: Time,
) -> (Entrant, Timing) {
    let measurement = Measurement { longest, is_estimate: true, ..Measurement::new(entrants, 1.0) };
    let winner = *measure(measurement, jobs, counter.workspace(), Control::default()).winner();
    let timing = match winner.samples.mean {
        Some(mean) if winner.samples.are_conclusive => Timing::trusted(mean),
        _ => Timing::doubted(winner.time()),
    };
    (winner, timing)
}

pub(super) fn on_all_threads(counter: &mut Counter, timing: Timing) -> Estimate {
    let time = timing.claimed().max(SHORTEST_ESTIMATE);
    let threads = counter.planner.machine.threads_at_work(time);
    Estimate { seconds: time.as_seconds() / threads as f64, is_lower_bound: timing.bound.is_some() }
}
