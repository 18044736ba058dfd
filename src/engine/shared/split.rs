//! Cuts jobs into pieces of a wanted size, for threads, progress and estimates.

use super::job::Job;

/// A job, with the share of the whole work that it is expected to take.
pub(crate) struct Piece<J> {
    pub job: J,
    pub share: f64,
}

impl<J: Job> Piece<J> {
    /// Divides `share` among `jobs` by their efforts.
    pub fn divide(share: f64, jobs: Vec<J>) -> Vec<Self> {
        let efforts: Vec<f64> = jobs.iter().map(J::effort).collect();
        assert!(efforts.iter().all(|effort| effort.is_finite() && *effort > 0.0));
        let total: f64 = efforts.iter().sum();
        jobs.into_iter()
            .zip(efforts)
            .map(|(job, effort)| Self { job, share: share * (effort / total) })
            .collect()
    }

    /// As [`Job::split`].
    pub fn split(&self) -> Option<Vec<Self>> {
        self.job.split().map(|jobs| Self::divide(self.share, jobs))
    }
}

/// Hands out pieces depth first, so that few are held at a time. Their shares add up to 1.
pub(crate) struct Pieces<J> {
    stack: Vec<Piece<J>>,
}

impl<J: Job> Pieces<J> {
    pub fn new(jobs: Vec<J>) -> Self {
        let mut stack = Piece::divide(1.0, jobs);
        // The largest go first, so that the threads finish together.
        stack.sort_by(|a, b| a.share.total_cmp(&b.share));
        Self { stack }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Piece<J>> {
        self.stack.iter()
    }

    /// Makes `pieces` the next ones.
    pub fn put_back(&mut self, pieces: Vec<Piece<J>>) {
        self.stack.extend(pieces.into_iter().rev());
    }

    /// The next piece of at most the `largest` share, or one that cannot be split.
    pub fn next(&mut self, largest: f64) -> Option<Piece<J>> {
        loop {
            let piece = self.stack.pop()?;
            let smaller = if piece.share > largest { piece.split() } else { None };
            match smaller {
                Some(smaller) if !smaller.is_empty() => self.put_back(smaller),
                // A dead end is handed out too, so that its share counts as progress.
                Some(_) | None => return Some(piece),
            }
        }
    }
}
