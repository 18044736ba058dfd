//! Runs the jobs of any engine on the pool: cuts them to size, keeps the deadline, and tells the progress.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::pool::Pool;
use crate::engine::{Control, Deadline, Job, Piece, Pieces, Resumable, Stopped, Time, Work, Workspace};

/// No piece is cut shorter than this for the sake of an even finish.
const SHORTEST_PIECE: Time = Time::micros(150.0);
/// What is left makes at least this many pieces for each thread, until it is less than the last share.
const PIECES_PER_THREAD: f64 = 3.0;
const LAST_SHARE: f64 = 0.1;
/// After a piece that had to be put back, the next ones are smaller by this factor.
const OVERDUE_PIECE_OVER_NEXT: f64 = 100.0;

/// Some jobs on their way through the pool.
pub(super) struct Schedule<J> {
    queue: Mutex<Queue<J>>,
    /// A piece that runs longer is started again in smaller pieces.
    longest_piece: Option<Duration>,
}

/// How a piece ended, if it was not stopped.
enum Ending<J: Job> {
    Done(Arc<Piece<J>>, J::Output),
    PutBack,
}

impl<J: Job> Schedule<J> {
    /// The `jobs` are expected to take one thread this `time`. The `longest_piece` bounds the work that is under
    /// way at any moment, however wrong the expected times are.
    pub fn new(jobs: Vec<J>, time: Time, threads: usize, longest_piece: Option<Duration>) -> Self {
        Self { queue: Mutex::new(Queue::new(jobs, time, threads)), longest_piece }
    }

    fn queue(&self) -> MutexGuard<'_, Queue<J>> {
        self.queue.lock().expect("no job panics")
    }

    /// `collect` is called on this thread with each output, in any order, and with `None` while there is
    /// nothing new. It is also told the share of the work that is done. The result is a break if `collect`
    /// broke, and an error if the deadline passed.
    pub fn run(
        &self,
        pool: &mut Pool,
        deadline: Deadline,
        collect: &mut dyn FnMut(Option<J::Output>, f64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Result<(), Stopped>> {
        let work = |workspace: &mut Workspace, piece: Arc<Piece<J>>, control: Control| {
            self.work(workspace, piece, control.with_deadline(deadline))
        };
        let mut done = 0.0;
        let mut outcome = Ok(());
        let threads = self.queue().threads;
        let flow =
            pool.run(threads, std::iter::from_fn(|| self.queue().next()), work, |result| match result {
                Some(Ok(Ending::Done(piece, output))) => {
                    // Until here the piece counts as unfinished, since its output has reached nobody.
                    self.queue().forget(&piece);
                    done += piece.share;
                    collect(Some(output), done)
                }
                Some(Err(Stopped)) => {
                    outcome = Err(Stopped);
                    ControlFlow::Break(())
                }
                Some(Ok(Ending::PutBack)) | None => collect(None, done),
            });
        if flow.is_break() && outcome.is_ok() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(outcome)
        }
    }

    fn work(
        &self,
        workspace: &mut Workspace,
        piece: Arc<Piece<J>>,
        control: Control,
    ) -> Result<Ending<J>, Stopped> {
        let start = Instant::now();
        let overdue = Deadline::after(self.longest_piece);
        let smaller = OnceCell::new();
        let split = || piece.job.split_overdue().map(|jobs| Piece::divide(piece.share, jobs));
        let must_stop =
            || control.check().is_err() || (overdue.has_passed() && smaller.get_or_init(split).is_some());
        let output =
            control.check().and_then(|()| piece.job.run(workspace, Control::cancelled_by(&must_stop)));
        let mut queue = self.queue();
        queue.adapt(piece.share, start.elapsed().into());
        match (output, smaller.into_inner().flatten()) {
            (Ok(output), _) => Ok(Ending::Done(piece, output)),
            (Err(Stopped), None) => Err(Stopped),
            (Err(Stopped), Some(smaller)) => {
                queue.replace(&piece, smaller);
                Ok(Ending::PutBack)
            }
        }
    }

    /// All the work whose output has not been collected.
    pub fn unfinished(&self) -> Work
    where
        J: Resumable,
    {
        let queue = self.queue();
        let mut work = Work::default();
        let pieces = queue.pieces.iter().chain(queue.started.iter().map(Arc::as_ref));
        pieces.for_each(|piece| piece.job.add_to(&mut work));
        work
    }
}

/// The unfinished pieces, and how large to cut the next.
struct Queue<J> {
    pieces: Pieces<J>,
    started: Vec<Arc<Piece<J>>>,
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
            started: Vec::new(),
            threads,
            share_left: 1.0,
            target_share: (J::TARGET_TIME / time).min(1.0),
            shortest_share: SHORTEST_PIECE / time,
        }
    }

    /// Every cut costs a little, so pieces start large and shrink with what is left, for an even finish.
    fn next(&mut self) -> Option<Arc<Piece<J>>> {
        let fair_share = self.share_left.max(LAST_SHARE) / (PIECES_PER_THREAD * self.threads as f64);
        let ceiling = if self.threads > 1 { fair_share.max(self.shortest_share) } else { 1.0 };
        let piece = Arc::new(self.pieces.next(self.target_share.min(ceiling))?);
        self.share_left -= piece.share;
        self.started.push(Arc::clone(&piece));
        Some(piece)
    }

    fn forget(&mut self, piece: &Arc<Piece<J>>) {
        self.started.retain(|started| !Arc::ptr_eq(started, piece));
    }

    /// Takes back a `piece` that was far too long, in the form of `smaller` ones.
    fn replace(&mut self, piece: &Arc<Piece<J>>, smaller: Vec<Piece<J>>) {
        self.forget(piece);
        self.share_left += piece.share;
        self.target_share = self.target_share.min(piece.share / OVERDUE_PIECE_OVER_NEXT);
        self.pieces.put_back(smaller);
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
    use std::ops::Range;

    use fearless_simd::Level;

    use super::*;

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
        mut collect: impl FnMut(Option<u128>, f64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Result<(), Stopped>> {
        let jobs = [0..100, 100..10_000].map(Add).into();
        Schedule::new(jobs, Time::millis(60e3), threads, None).run(
            &mut Pool::new(Level::new()),
            deadline,
            &mut collect,
        )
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

    /// As [`Add`], but a range of more than four numbers never ends.
    struct Stalling(Add);

    impl Job for Stalling {
        type Output = u128;

        fn run(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
            while self.effort() > 4.0 {
                control.check()?;
            }
            self.0.run(workspace, control)
        }

        fn effort(&self) -> f64 {
            self.0.effort()
        }

        fn split(&self) -> Option<Vec<Self>> {
            Some(self.0.split()?.into_iter().map(Self).collect())
        }
    }

    #[test]
    fn a_piece_that_takes_too_long_is_done_in_smaller_ones() {
        let mut total = 0;
        let schedule =
            Schedule::new(vec![Stalling(Add(0..1000))], Time::millis(1.0), 2, Some(Duration::ZERO));
        let flow = schedule.run(&mut Pool::new(Level::new()), Deadline::default(), &mut |sum, _| {
            total += sum.unwrap_or(0);
            ControlFlow::Continue(())
        });
        assert_eq!((flow, total), (ControlFlow::Continue(Ok(())), 499_500));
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
