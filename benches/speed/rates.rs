//! The placements that the join counts in a second on one thread, on open boards that are too large to count whole.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use nqueens::internal::JoinJob;
use nqueens::{Board, CountOptions, Counter, Engine};

use crate::boards::Draws;
use crate::process::{levels, verdict};

/// The size, its published count (OEIS A000170), the seconds of samples, and the target for its rate over that at 22.
/// Nobody has counted 28, so its samples are checked against the growth up to 27.
const ROWS: [(usize, f64, u64, f64); 5] = [
    (22, 2_691_008_701_644.0, 6, 1.0),
    (24, 227_514_171_973_736.0, 10, 0.8),
    (26, 22_317_699_616_364_044.0, 20, 0.6),
    (27, 234_907_967_154_122_528.0, 20, 0.5),
    (28, 234_907_967_154_122_528.0 * 11.0, 20, 0.5),
];
/// Some dozens of jobs show a count to about this factor.
const MOST_ERROR: f64 = 2.0;
const WHOLE: (usize, u128) = (20, 39_029_188_884);

pub fn run() -> Result<()> {
    println!(
        "| Open board | Level | Jobs | Millions a second | Over the rate at 22 | Target | Samples over the count | Peak MB so far |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for simd in levels() {
        let counter = &mut Counter::new(&CountOptions::default().engine(Engine::Join).simd(simd).threads(1))?;
        let mut at_22 = None;
        for (size, count, seconds, target) in ROWS {
            let sampled = sample_join(counter, &Board::open(size)?, Duration::from_secs(seconds));
            let (rate, found) = (sampled.placements / sampled.seconds, sampled.placements / count);
            ensure!(
                (1.0 / MOST_ERROR..MOST_ERROR).contains(&found),
                "the samples of {size} give {found:.2} of its count"
            );
            let ratio = rate / *at_22.get_or_insert(rate);
            println!(
                "| {size} | {} | {} | {:.0} | {ratio:.2} | {target}, {} | {found:.2} | {} |",
                simd.name(),
                sampled.jobs,
                rate / 1e6,
                verdict(ratio >= target),
                peak_megabytes().unwrap_or(0)
            );
        }
        let (board, start) = (Board::open(WHOLE.0)?, Instant::now());
        ensure!(counter.count(&board)? == WHOLE.1, "the count of open {} is wrong", WHOLE.0);
        let whole = WHOLE.1 as f64 / start.elapsed().as_secs_f64();
        let sampled = sample_join(counter, &board, Duration::from_secs(4));
        println!(
            "| {}, counted whole | {} | all | {:.0} | | | The samples give {:.2} of this rate | |",
            WHOLE.0,
            simd.name(),
            whole / 1e6,
            sampled.placements / sampled.seconds / whole
        );
    }
    Ok(())
}

/// What random jobs say of a whole count on one thread.
struct Sampled {
    placements: f64,
    seconds: f64,
    jobs: usize,
}

/// Runs random jobs of the join for some `time`. A job is drawn by its share of the expected work, and is as long as
/// in a real count. Its placements and its time, each divided by that share, are unbiased estimates of the whole.
fn sample_join(counter: &mut Counter, board: &Board, time: Duration) -> Sampled {
    const JOB_SECONDS: f64 = 0.03;
    let (top, expected_seconds) = JoinJob::of(board, counter);
    let (mut placements, mut seconds, mut jobs) = (0.0, 0.0, 0);
    let (mut draws, start) = (Draws::new(1), Instant::now());
    while start.elapsed() < time {
        let mut smaller: Vec<JoinJob>;
        let mut choices = &top[..];
        while let Some(job) = draw(choices, draws.fraction()) {
            let is_long = job.share() * expected_seconds > JOB_SECONDS;
            let Some(parts) = is_long.then(|| job.split()).flatten() else {
                let start = Instant::now();
                placements += job.run(counter) as f64 / job.share();
                seconds += start.elapsed().as_secs_f64() / job.share();
                break;
            };
            smaller = parts;
            choices = &smaller;
        }
        jobs += 1;
    }
    Sampled { placements: placements / jobs as f64, seconds: seconds / jobs as f64, jobs }
}

/// Lays the `jobs` side by side from 0 to 1, and returns the one at `mark`.
fn draw(jobs: &[JoinJob], mark: f64) -> Option<&JoinJob> {
    let mut left = mark * jobs.iter().map(JoinJob::share).sum::<f64>();
    let covers_mark = |job: &&JoinJob| {
        left -= job.share();
        left < 0.0
    };
    jobs.iter().find(covers_mark).or(jobs.last())
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"))?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}
