//! The join's jobs, for the benchmark that times random ones of a count that is too long to wait for.

use super::Counter;
use crate::board::Board;
use crate::engine::join::SEARCH;
use crate::engine::{Control, CountJob, Job, Piece, Work};

pub struct JoinJob(Piece<CountJob>);

impl JoinJob {
    /// The jobs of the whole count, and the seconds that one thread is expected to take for them.
    pub fn of(board: &Board, counter: &Counter) -> (Vec<Self>, f64) {
        let (rows, simd) = (board.masks(), counter.planner.simd);
        let pieces = Piece::divide(1.0, SEARCH.jobs_of(&Work::of_board(&rows), simd));
        (pieces.into_iter().map(Self).collect(), SEARCH.time(&rows, simd).as_seconds())
    }

    /// Its share of the expected work.
    pub fn share(&self) -> f64 {
        self.0.share
    }

    pub fn split(&self) -> Option<Vec<Self>> {
        self.0.split().map(|pieces| pieces.into_iter().map(Self).collect())
    }

    pub fn run(&self, counter: &mut Counter) -> u128 {
        self.0.job.run(counter.workspace(), Control::default()).expect("nothing stops it")
    }
}
