//! Runs the jobs of any engine on the pool: cuts them to size, keeps the deadline, and tells the progress.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Instant;

use super::pool::Pool;
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::job::Job;
use crate::search::split::{Piece, Pieces};
use crate::search::time::Time;
use crate::search::workspace::Workspace;

/// No piece is cut shorter than this for the sake of an even finish.
const SHORTEST_PIECE: Time = Time::micros(150.0);
/// What is left makes at least so many pieces for each thread, until it is less than the last share.
const PIECES_PER_THREAD: f64 = 3.0;
const LAST_SHARE: f64 = 0.1;

/// Runs `jobs`, which are expected to take one thread this `time`.
///
/// `collect` is called on this thread with each output, in any order, and with `None` while there is
/// nothing new. It is also told the share of the work that is done. The result is a break if `collect`
/// broke, and an error if the deadline passed.
pub(super) fn run<J: Job>(
    pool: &mut Pool,
    jobs: Vec<J>,
    time: Time,
    deadline: Deadline,
    mut collect: impl FnMut(Option<J::Output>, f64) -> ControlFlow<()>,
) -> ControlFlow<(), Result<(), Stopped>> {
    let queue = Mutex::new(Queue::new(jobs, time, pool.threads_for(time)));
    let queue = || queue.lock().expect("no job panics");
    let work = |workspace: &mut Workspace, Piece { job, share }: Piece<J>, control: Control| {
        let (start, control) = (Instant::now(), control.with_deadline(deadline));
        let output = control.check().and_then(|()| job.run(workspace, control))?;
        let took = start.elapsed().into();
        queue().adapt(share, took);
        Ok((output, share))
    };

    let (mut done, mut outcome) = (0.0, Ok(()));
    let flow = pool.run(time, std::iter::from_fn(|| queue().next()), work, |result| match result {
        Some(Ok((output, share))) => {
            done += share;
            collect(Some(output), done)
        }
        Some(Err(Stopped)) => {
            outcome = Err(Stopped);
            ControlFlow::Break(())
        }
        None => collect(None, done),
    });
    if flow.is_break() && outcome.is_ok() { ControlFlow::Break(()) } else { ControlFlow::Continue(outcome) }
}

/// The pieces not yet begun, and how large to cut them.
struct Queue<J> {
    pieces: Pieces<J>,
    threads: usize,
    share_left: f64,
    /// The shares that are expected to take [`Job::TARGET_TIME`] and [`SHORTEST_PIECE`].
    target_share: f64,
    shortest_share: f64,
}

impl<J: Job> Queue<J> {
    fn new(jobs: Vec<J>, time: Time, threads: usize) -> Self {
        Self {
            pieces: Pieces::new(jobs),
            threads,
            share_left: 1.0,
            target_share: (J::TARGET_TIME / time).min(1.0),
            shortest_share: SHORTEST_PIECE / time,
        }
    }

    /// Every cut costs a little, so pieces start large and shrink with what is left, for an even finish.
    fn next(&mut self) -> Option<Piece<J>> {
        let fair_share = self.share_left.max(LAST_SHARE) / (PIECES_PER_THREAD * self.threads as f64);
        let ceiling = if self.threads > 1 { fair_share.max(self.shortest_share) } else { 1.0 };
        self.pieces.next(self.target_share.min(ceiling)).inspect(|piece| self.share_left -= piece.share)
    }

    /// The plan can be far off, so the size of the pieces follows the times that they really take,
    /// by at most a factor of two each.
    fn adapt(&mut self, share: f64, took: Time) {
        let fitting = share * (J::TARGET_TIME / took.max(Time::nanos(1.0)));
        self.target_share = fitting.max(self.target_share / 2.0).min(self.target_share * 2.0).min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::ops::Range;
    use std::time::Duration;

    use fearless_simd::Level;

    use super::*;
    use crate::search::job::CountJob;

    /// A job that is no part of a board: it adds up a range of numbers.
    struct Add(Range<u128>);

    impl Job for Add {
        type Output = u128;

        fn run(&self, _: &mut Workspace, _: Control) -> Result<u128, Stopped> {
            Ok(self.0.clone().sum())
        }

        fn effort(&self) -> f64 {
            (self.0.end - self.0.start) as f64
        }

        fn split(&self) -> Option<Vec<Self>> {
            let Range { start, end } = self.0;
            let middle = start.midpoint(end);
            (start < middle).then(|| vec![Self(start..middle), Self(middle..end)])
        }
    }

    fn add_up(
        threads: usize,
        deadline: Deadline,
        collect: impl FnMut(Option<u128>, f64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Result<(), Stopped>> {
        let jobs = [0..100, 100..10_000].map(|range| CountJob::new(Add(range))).into();
        let mut pool = Pool::new(Level::new(), NonZeroUsize::new(threads));
        run(&mut pool, jobs, Time::millis(60e3), deadline, collect)
    }

    #[test]
    fn jobs_of_any_kind_add_up_with_rising_progress() {
        for threads in [1, 2, 8] {
            let (mut total, mut shares) = (0, Vec::new());
            let flow = add_up(threads, Deadline::default(), |sum, done| {
                total += sum.unwrap_or(0);
                shares.push(done);
                ControlFlow::Continue(())
            });
            assert_eq!((flow, total), (ControlFlow::Continue(Ok(())), 49_995_000));
            assert!(shares.len() > 4 && shares.is_sorted() && (shares[shares.len() - 1] - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn a_deadline_is_told_from_a_cancellation() {
        let passed = Deadline::after(Some(Duration::ZERO));
        assert_eq!(add_up(2, passed, |_, _| ControlFlow::Continue(())), ControlFlow::Continue(Err(Stopped)));
        assert_eq!(add_up(2, Deadline::default(), |_, _| ControlFlow::Break(())), ControlFlow::Break(()));
    }

    #[test]
    fn pieces_follow_the_real_times_by_at_most_a_factor_of_two() {
        let mut queue = Queue::new(vec![Add(0..1024)], Add::TARGET_TIME * 8.0, 1);
        let mut share_after = |took: f64| {
            queue.adapt(1.0 / 8.0, Add::TARGET_TIME * took);
            queue.next().unwrap().share
        };
        assert_eq!([1.0, 100.0, 100.0].map(&mut share_after), [1.0 / 8.0, 1.0 / 16.0, 1.0 / 32.0]);
        queue.adapt(1.0 / 32.0, Time::ZERO);
        assert_eq!(queue.target_share, 1.0 / 16.0);
    }
}
