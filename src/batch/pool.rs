//! Runs tasks on several threads, of which the caller's is one.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fearless_simd::Level;

use crate::search::Searcher;

/// Each thread must be expected to get this much work, in nanoseconds, or it is not started.
pub(super) const WORTH_A_THREAD: f64 = 400e3;
/// How often the caller hears from a pool that has no result.
const HEARTBEAT: Duration = Duration::from_millis(100);

pub(super) struct Pool {
    level: Level,
    /// Looked up only when needed, because that takes longer than a small count.
    threads: Option<NonZeroUsize>,
    searchers: Vec<Searcher>,
}

impl Pool {
    pub fn new(level: Level, threads: Option<NonZeroUsize>) -> Self {
        Self { level, threads, searchers: vec![Searcher::new(level)] }
    }

    pub fn most_used(&self) -> usize {
        self.searchers.len()
    }

    /// The calling thread's searcher.
    pub fn own(&mut self) -> &mut Searcher {
        &mut self.searchers[0]
    }

    /// How many threads share work of so many nanoseconds.
    pub fn threads_for(&mut self, nanos: f64) -> usize {
        match (nanos / WORTH_A_THREAD) as usize {
            0 | 1 => 1,
            useful => self.threads.get_or_insert_with(cores).get().min(useful),
        }
    }

    /// Readies the threads for so many nanoseconds of work, up to `most`, and returns how many they are.
    pub fn enlist(&mut self, nanos: f64, most: usize) -> usize {
        let (threads, level) = (self.threads_for(nanos).min(most), self.level);
        self.searchers.resize_with(self.searchers.len().max(threads), || Searcher::new(level));
        threads
    }

    /// Does `work` on each task, and hands the results to `report` on this thread, in any order.
    /// `report` gets `None` while there is nothing new. Once it breaks, no more tasks are begun.
    pub fn run<T, R: Send, B>(
        &mut self,
        nanos: f64,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Searcher, T) -> R + Sync,
        mut report: impl FnMut(Option<R>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let threads = self.enlist(nanos, usize::MAX);
        let (own, others) = self.searchers[..threads].split_first_mut().expect("there is always one");
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().expect("no task panics").next();
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for searcher in others {
                let (sender, next, work) = (sender.clone(), &next, &work);
                let helper =
                    move || while next().is_some_and(|task| sender.send(work(searcher, task)).is_ok()) {};
                // If the system has no more threads to give, the others do the work.
                if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                    break;
                }
            }
            drop(sender);
            while let Some(task) = next() {
                report(Some(work(own, task)))?;
                results.try_iter().try_for_each(|result| report(Some(result)))?;
            }
            loop {
                match results.recv_timeout(HEARTBEAT) {
                    Err(RecvTimeoutError::Disconnected) => return ControlFlow::Continue(()),
                    result => report(result.ok())?,
                }
            }
        })
    }
}

pub(super) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}
