//! Counting boards across threads, with the results in input order.

mod choosing;
mod collect;
mod estimate;
mod forecast;
mod free_memory;
mod large;
mod memory;
mod options;
mod patience;
mod pool;
mod progress;
mod race;
mod results;
mod sample;
mod schedule;
mod sieving;
mod small;
mod squares;
mod streaming;
mod task;

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use self::collect::{Collected, collect};
pub use self::estimate::Estimate;
pub use self::forecast::{Forecast, Total};
pub use self::options::{CountError, CountOptions};
use self::patience::Patience;
use self::pool::Pool;
pub use self::progress::Progress;
pub use self::results::{Report, Update};
use self::results::{Results, Status};
use self::sieving::Sieves;
pub(crate) use self::task::{Snapshot, Task};
use crate::board::Board;
pub use crate::board::Window;
use crate::engine::{Deadline, Engine, Simd};
use crate::plan::{self, Choice};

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
    engine: Engine,
    simd: Simd,
    give_up_after: Option<Duration>,
    patience: Patience,
    /// Set if the count is saved as it goes.
    checkpointing: Option<Checkpointing>,
    pool: Pool,
    sieves: Sieves,
    engines: EngineUse,
}

/// What a count that is saved as it goes needs of the counter.
#[derive(Clone, Copy)]
struct Checkpointing {
    /// The pieces under way cannot be saved, so one that runs longer is started again in smaller ones.
    longest_piece: Duration,
}

/// How many boards each engine took.
#[derive(Default)]
struct EngineUse([u64; Engine::ALL.len()]);

impl EngineUse {
    fn record(&mut self, engine: Engine, boards: usize) {
        self.0[engine as usize] += boards as u64;
    }

    fn boards(&self, engine: Engine) -> u64 {
        self.0[engine as usize]
    }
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
            .field("engine", &self.engine)
            .field("give_up_after", &self.give_up_after)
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
        Ok(Self {
            engine: options.engine,
            simd,
            give_up_after: options.give_up_after,
            patience: Patience::default(),
            checkpointing: None,
            pool: Pool::new(level, options.threads),
            sieves: Sieves::default(),
            engines: EngineUse::default(),
        })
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
        let (mut results, mut window) = (Vec::new(), Window::default());
        for (board, number) in boards.iter().zip(1..) {
            let refusal = self.engine.admit(board).map(|()| window.push(board)).err();
            if refusal.is_some() || window.is_full() || number == boards.len() {
                let before = results.len() as f64;
                let flow = self.count_window_with(&window, Vec::new(), &mut |update| {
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

    /// The search for the board with these `rows`, if it is counted by itself.
    fn choose(&self, rows: &[u64]) -> Choice {
        plan::choose(self.engine, self.simd, rows)
    }

    /// When a count that starts now is given up on.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.give_up_after)
    }

    /// Says that the count is saved as it goes, and that no piece of it may run for longer than this `time`.
    pub(crate) fn limit_pieces_to(&mut self, time: Duration) {
        self.checkpointing = Some(Checkpointing { longest_piece: time });
    }

    fn longest_piece(&self) -> Option<Duration> {
        self.checkpointing.map(|checkpointing| checkpointing.longest_piece)
    }

    /// Whether the caller may run a thread beside the counting one. If so, the statistics include it.
    pub(crate) fn spare_a_thread(&mut self) -> bool {
        self.pool.spare_a_thread()
    }

    /// Counts the boards of `window`, which the engine has admitted, and reports each count as soon as those
    /// before it are known. The count of a board in one of the `tasks` is what that task comes to.
    pub(crate) fn count_window_with(
        &mut self,
        window: &Window,
        tasks: Vec<Task>,
        report: Report,
    ) -> ControlFlow<()> {
        if tasks.is_empty()
            && let Some(counts) = &self.count_at_once(window)
        {
            return report(Update { first: 0, counts, share: 1.0, snapshot: &Snapshot::default });
        }
        let mut results = Results::new(window.len(), report);
        self.plan_tasks(window, tasks, &mut results);
        self.plan_and_sieve(window, &mut results)?;
        self.mark_large(&mut results);
        while let Some(first) = results.first_pending() {
            match results.statuses[first] {
                Status::Small(_) => self.count_small(window, first, &mut results)?,
                Status::Large | Status::Promoted(_) => self.count_large(window, first, &mut results)?,
                Status::Resumed => self.resume(window, first, &mut results)?,
                Status::Streamed => self.count_streamed(window, first, &mut results)?,
                Status::Sieve | Status::Done => unreachable!("the board is pending, and the sieve has run"),
            }
        }
        ControlFlow::Continue(())
    }
}

/// For the binary.
#[doc(hidden)]
impl Counter {
    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn stats(&self) -> Stats {
        let engines = Engine::ALL.iter().map(|&engine| (engine, self.engines.boards(engine)));
        Stats {
            engines: engines.filter(|&(_, boards)| boards > 0).collect(),
            simd: self.simd,
            threads: self.pool.most_used(),
        }
    }
}
