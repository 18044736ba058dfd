//! How many placements a second the join counts on a board whose whole count would take too long to wait for.

use std::time::{Duration, Instant};

use crate::board::Board;
use crate::engine::{Control, Job, Piece, Work, join};
use crate::run::{Counter, piece_at};
use crate::support::random::Random;

/// What random jobs say of a whole count on one thread.
pub struct Sampled {
    pub placements: f64,
    pub seconds: f64,
    pub jobs: usize,
}

/// Runs random jobs of the join for some `time`. A job is drawn by its share of the expected work, and is as long as
/// in a real count. Its placements and its time, each divided by that share, are unbiased estimates of the whole.
pub fn sample_join(counter: &mut Counter, board: &Board, time: Duration) -> Sampled {
    const JOB_SECONDS: f64 = 0.03;
    let rows = board.masks();
    let simd = counter.planner.simd;
    let top = Piece::divide(1.0, join::SEARCH.jobs_of(&Work::of_board(&rows), simd));
    let largest_share = JOB_SECONDS / join::SEARCH.time(&rows, simd).as_seconds();
    let mut random = Random::new(1);
    let mut sums = Sampled { placements: 0.0, seconds: 0.0, jobs: 0 };
    let start = Instant::now();
    while start.elapsed() < time {
        let mut smaller: Vec<_>;
        let mut pieces = &top[..];
        while let Some((piece, _)) = piece_at(pieces, random.fraction()) {
            let Some(parts) = (piece.share > largest_share).then(|| piece.split()).flatten() else {
                let start = Instant::now();
                let count = piece.job.run(counter.workspace(), Control::default()).expect("nothing stops it");
                sums.seconds += start.elapsed().as_secs_f64() / piece.share;
                sums.placements += count as f64 / piece.share;
                break;
            };
            smaller = parts;
            pieces = &smaller;
        }
        sums.jobs += 1;
    }
    Sampled {
        placements: sums.placements / sums.jobs as f64,
        seconds: sums.seconds / sums.jobs as f64,
        ..sums
    }
}
