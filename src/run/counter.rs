//! The counter: a planner, a runner, and the small loop between them.

use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::results::Results;
use super::runner::Runner;
use super::schedule::Schedule;
use super::{CountError, CountOptions, Report, memory};
use crate::board::{Board, Window};
use crate::engine::{Deadline, Engine, Job, Simd, Stopped, Time, Work, Workspace};
use crate::plan::{Choice, Machine, Planner, Task};

/// Counts the placements on `board`, with the default options.
///
/// The time grows about sevenfold with each step in the size of an open board.
///
/// ```
/// assert_eq!(nqueens::count(&nqueens::Board::open(8)?), 92);
/// # Ok::<(), nqueens::BoardError>(())
/// ```
pub fn count(board: &Board) -> u128 {
    Counter::default().count(board).expect("the defaults take any board and never give up")
}

/// Counts boards, keeping what it learns on one for the next.
///
/// ```
/// use nqueens::{Board, CountOptions, Counter, Engine};
///
/// let mut counter = Counter::new(&CountOptions::default().engine(Engine::Frontier))?;
/// assert_eq!(counter.count(&Board::open(10)?)?, 724);
/// assert!(counter.count(&Board::open(33)?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Counter {
    pub(crate) planner: Planner,
    runner: Runner,
}

/// How far [`Counter::count_all_with`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// How many of the first boards have their result.
    pub finished: usize,
    /// The number of all the boards.
    pub boards: usize,
    /// About how much of the work is done, from 0 to 1.
    pub share: f64,
}

/// What a counter has used so far.
#[derive(Debug)]
pub struct Stats {
    /// The engines that ran, and how many boards each took.
    pub engines: Vec<(Engine, u64)>,
    pub simd: Simd,
    /// The most that ran at once.
    pub threads: usize,
}

impl fmt::Debug for Counter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Counter")
            .field("engine", &self.engine())
            .field("give_up_after", &self.planner.limits.give_up_after)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self::new(&CountOptions::default()).expect("every CPU has a vector level")
    }
}

impl Counter {
    /// Fails if the CPU lacks the vector level asked for.
    pub fn new(options: &CountOptions) -> Result<Self, CountError> {
        let (simd, level) = options.simd.resolve().ok_or(CountError::SimdUnavailable(options.simd))?;
        let machine = Machine::new(options.threads, memory::room_for_searches);
        let planner = Planner::new(options.engine, simd, machine, options.give_up_after);
        Ok(Self { planner, runner: Runner::new(simd, level) })
    }

    /// Counts one board. For many, [`Self::count_all`] is far faster.
    pub fn count(&mut self, board: &Board) -> Result<u128, CountError> {
        self.count_all([board]).remove(0)
    }

    /// Counts boards together, which lets those of one size share a search. The results are in order.
    ///
    /// ```
    /// let boards = nqueens::Reader::new("4\n5\n6\n".as_bytes()).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(nqueens::Counter::default().count_all(&boards), [Ok(2), Ok(10), Ok(4)]);
    /// # Ok::<(), nqueens::ReadError>(())
    /// ```
    pub fn count_all<'a>(
        &mut self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Vec<Result<u128, CountError>> {
        self.count_all_with(boards, |_| ControlFlow::Continue(()))
    }

    /// As [`Self::count_all`], with an `observer` that can watch and cancel the count.
    ///
    /// It is called on this thread, several times a second. Once it breaks, the boards that have no
    /// result yet get [`CountError::Cancelled`], and the counter can be used again.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use nqueens::{Board, CountError, Counter};
    ///
    /// let boards = [Board::open(8)?, Board::open(30)?];
    /// let counts = Counter::default().count_all_with(&boards, |progress| {
    ///     eprintln!("{:.0}% done", 100.0 * progress.share);
    ///     if progress.finished == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(counts, [Ok(92), Err(CountError::Cancelled)]);
    /// # Ok::<(), nqueens::BoardError>(())
    /// ```
    pub fn count_all_with<'a>(
        &mut self,
        boards: impl IntoIterator<Item = &'a Board>,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Vec<Result<u128, CountError>> {
        let boards: Vec<&Board> = boards.into_iter().collect();
        let mut results = Vec::new();
        let mut window = Window::default();
        for (board, number) in boards.iter().zip(1..) {
            let refusal = self.engine().admit(board).map(|()| window.push(board)).err();
            if refusal.is_some() || window.is_full() || number == boards.len() {
                let before = results.len() as f64;
                let flow = self.count_window(&window, Vec::new(), &mut |update| {
                    results.extend(update.counts.iter().map(|count| count.ok_or(CountError::GaveUp)));
                    let share = (before + update.share * window.len() as f64) / boards.len() as f64;
                    observer(Progress { finished: results.len(), boards: boards.len(), share })
                });
                if flow.is_break() {
                    break;
                }
                window.clear();
            }
            results.extend(refusal.map(Err));
        }
        results.resize(boards.len(), Err(CountError::Cancelled));
        results
    }

    /// Counts the boards of `window`, which the engine has admitted, and reports each count as soon as those
    /// before it are known. The count of a board in one of the `tasks` is what that task comes to.
    pub(crate) fn count_window(
        &mut self,
        window: &Window,
        tasks: Vec<Task>,
        report: Report,
    ) -> ControlFlow<()> {
        let mut plan = self.planner.plan(window, tasks);
        let mut results = Results::new(window.len(), report);
        while let Some(mut stage) = plan.pop() {
            let start = Instant::now();
            if let Some(feedback) = self.runner.run(&stage, &plan, &mut results)? {
                stage.spent += start.elapsed();
                self.planner.replan(&mut plan, stage, feedback);
            }
        }
        ControlFlow::Continue(())
    }
}

/// For the questions that have jobs of their own.
impl Counter {
    /// When work that starts now is given up on.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.planner.limits.give_up_after)
    }

    /// Does some `work` under another time `limit`.
    pub(crate) fn with_time_limit<T>(
        &mut self,
        limit: Option<Duration>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let usual = std::mem::replace(&mut self.planner.limits.give_up_after, limit);
        let result = work(self);
        self.planner.limits.give_up_after = usual;
        result
    }

    /// The calling thread's workspace.
    pub(crate) fn workspace(&mut self) -> &mut Workspace {
        self.runner.pool.own()
    }

    /// The best of the `candidates` for the board with these `rows`, on which some time has been `lost`.
    /// If that takes a measurement, it ends at the `deadline`, and calls `report` several times a second.
    pub(crate) fn best_search(
        &mut self,
        rows: &[u64],
        candidates: &[Choice],
        lost: Duration,
        deadline: Deadline,
        report: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<(), Choice> {
        let best = match self.planner.measurement(Choice::entrants(candidates), 1.0, lost) {
            Some(due) => {
                Choice::of(self.runner.measure(due, &Work::of_board(rows), deadline, report)?.winner())
            }
            None => candidates[0],
        };
        ControlFlow::Continue(best.after_losing(lost))
    }

    /// Runs `jobs`, which are expected to take one thread this `time`, as [`Schedule::run`] does.
    pub(crate) fn run_jobs<J: Job>(
        &mut self,
        jobs: Vec<J>,
        time: Time,
        longest_piece: Duration,
        deadline: Deadline,
        collect: &mut dyn FnMut(Option<J::Output>, f64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Result<(), Stopped>> {
        let threads = self.planner.machine.threads_for(time);
        Schedule::new(jobs, time, threads, Some(longest_piece)).run(&mut self.runner.pool, deadline, collect)
    }

    /// Adds a board to those that the statistics give to `engine`.
    pub(crate) fn credit(&mut self, engine: Engine) {
        self.runner.credit(engine, 1);
    }
}

/// For the binary.
#[doc(hidden)]
impl Counter {
    pub fn engine(&self) -> Engine {
        self.planner.engine
    }

    /// Whether the caller may run a thread beside the counting one. If so, the statistics include it.
    pub fn spare_a_thread(&mut self) -> bool {
        let has_spare = self.planner.machine.most_threads() > 1;
        self.runner.pool.most_used = self.runner.pool.most_used.max(1 + usize::from(has_spare));
        has_spare
    }

    /// How many programs may run side by side, if each may fill this many `bytes`.
    pub fn room_for_programs(&mut self, bytes: u64) -> usize {
        memory::room_for_programs(self.planner.machine.most_threads(), bytes)
    }

    pub fn stats(&self) -> Stats {
        let engines = Engine::ALL.iter().copied().zip(self.runner.boards_by_engine);
        Stats {
            engines: engines.filter(|&(_, boards)| boards > 0).collect(),
            simd: self.planner.simd,
            threads: self.runner.pool.most_used,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Patience;

    fn impatient(options: &CountOptions) -> Counter {
        let mut counter = Counter::new(options).unwrap();
        counter.planner.limits.patience = Patience::NONE;
        counter
    }

    #[test]
    fn boards_that_stall_are_counted_once_and_in_order() {
        for threads in [1, 3] {
            let mut counter = impatient(&CountOptions::default().engine(Engine::Lowbit).threads(threads));
            // Lowbit looks at the clock only above size 10, so just the larger boards stall.
            let boards = [8, 11, 9, 9, 11, 12, 4].map(|size| Board::open(size).unwrap());
            assert_eq!(counter.count_all(&boards), [92, 2680, 352, 352, 2680, 14_200, 2].map(Ok));
            assert_eq!(counter.stats().engines, [(Engine::Lowbit, 7)]);
        }
    }

    #[test]
    fn a_count_that_is_started_again_is_counted_once() {
        let mut counter = impatient(&CountOptions::default().threads(2));
        let mut rows = vec![(1 << 14) - 1; 14];
        rows.iter_mut().zip(0..).for_each(|(free, row)| *free &= !(3 << (5 * row % 13)));
        let board = Board::from_rows(&rows).unwrap();
        let expected = Counter::new(&CountOptions::default().engine(Engine::Lowbit)).unwrap().count(&board);
        assert_eq!(counter.count(&board), expected);
        assert_eq!(counter.stats().engines.iter().map(|(_, boards)| boards).sum::<u64>(), 1);
    }
}
