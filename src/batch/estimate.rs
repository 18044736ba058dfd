//! How long a count would take here, from timing random pieces of it.
//!
//! A piece is drawn with a probability equal to its share, so its time over its share is an
//! unbiased estimate of the whole, however wrong the shares are.

use std::time::{Duration, Instant};

use super::pool::cores;
use super::{Counter, Window};
use crate::board::Board;
use crate::random::Random;
use crate::search::Engine;
use crate::search::control::Control;
use crate::search::engines::sieve::{self, Cost, Stream};
use crate::search::job::Job;
use crate::search::part::Part;
use crate::search::plan::{self, Choice, WORTH_SPLITTING};
use crate::search::split::Piece;
use crate::search::time::Time;
use crate::search::workspace::Workspace;

/// Sampling ends after this time, or after this share of the estimate.
const BUDGET: Duration = Duration::from_millis(500);
const BUDGET_SHARE: f64 = 0.25;
/// A sample that takes so many times as long as it should is abandoned for a smaller piece.
const OVERRUN: f64 = 6.0;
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
        let choice = self.within_memory(self.choose(&rows), &rows);
        self.engines.record(choice.search.engine, 1);
        if self.probe_constrained(&rows, choice).is_some() {
            return start.elapsed().as_secs_f64();
        }
        let Some(whole) = Part::of_board(&rows, 1) else { return SHORTEST_ESTIMATE.as_seconds() };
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
        let threads = if time > SHORTEST_SHARED { self.pool.threads_for(time).min(cores().get()) } else { 1 };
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
    let (pieces, largest_share) = (Piece::divide(1.0, jobs), sample_time / planned);
    let mut sampler = Sampler { workspace, random: Random::new(0), sample_time, largest_share };
    let (mut samples, mut budget) = (Vec::new(), Time::from(BUDGET));
    while Time::from(start.elapsed()) < budget {
        samples.push(sampler.sample(&pieces));
        if samples.len() % SAMPLES_PER_MEAN == 0 || pieces.is_empty() || sampler.largest_share >= 1.0 {
            budget = (settled_mean(&samples) * BUDGET_SHARE).min(BUDGET.into());
        }
    }
    settled_mean(&samples)
}

/// The first eighth of the samples only serve to find the right size of piece.
fn settled_mean(samples: &[Time]) -> Time {
    let settled = &samples[samples.len() / 8..];
    settled.iter().copied().sum::<Time>() / settled.len().max(1) as f64
}

struct Sampler<'a> {
    workspace: &'a mut Workspace,
    random: Random,
    sample_time: Time,
    /// The largest share that is worth trying to count.
    largest_share: f64,
}

impl Sampler<'_> {
    /// One estimate of the whole board's time.
    fn sample<J: Job>(&mut self, pieces: &[Piece<J>]) -> Time {
        let mut mark = self.random.fraction() * pieces.iter().map(|piece| piece.share).sum::<f64>();
        let drawn = pieces.iter().find(|piece| {
            mark -= piece.share;
            mark < 0.0
        });
        let Some(piece) = drawn else { return Time::ZERO };
        if piece.share <= self.largest_share
            && let Some(time) =
                self.time(&piece.job, Control::within((self.sample_time * OVERRUN).to_duration()))
        {
            return time / piece.share;
        }
        let Some(smaller) = piece.split() else {
            return self.time(&piece.job, Control::default()).expect("nothing stops it") / piece.share;
        };
        if smaller.is_empty() {
            // A search that dies out above the wanted size was expected to be far longer than it is.
            self.largest_share *= 2.0;
        }
        self.sample(&smaller)
    }

    /// Times `job`, and steers the size of the next towards the sample time: gently, unless it was abandoned.
    fn time(&mut self, job: &impl Job, control: Control) -> Option<Time> {
        let start = Instant::now();
        let count = job.run(self.workspace, control);
        let time = Time::from(start.elapsed());
        self.largest_share *= if count.is_err() { 0.25 } else { (self.sample_time / time).clamp(0.7, 1.4) };
        count.ok().map(|_| time)
    }
}
