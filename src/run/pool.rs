//! Runs tasks on several threads, of which the caller's is one.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fearless_simd::Level;

use super::memory;
use crate::engine::{Control, Deadline, Workspace};

/// How often the caller is called while there is no result.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Pool {
    level: Level,
    /// One for each thread that is known to fit in memory. The first is the caller's.
    workspaces: Vec<Workspace>,
    /// The caller runs one more thread beside the pool, which may not have taken its memory yet.
    has_spare: bool,
    /// The memory has no room for another thread.
    is_full: bool,
    most_used: usize,
}

impl Pool {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            workspaces: vec![Workspace::new(level)],
            has_spare: false,
            is_full: false,
            most_used: 1,
        }
    }

    /// The most threads that have run at once.
    pub fn most_used(&self) -> usize {
        self.most_used
    }

    /// The calling thread's workspace.
    pub fn own(&mut self) -> &mut Workspace {
        &mut self.workspaces[0]
    }

    /// Whether the caller may start a thread of its own, which then counts as used.
    pub fn spare_a_thread(&mut self) -> bool {
        self.has_spare = memory::room_for_threads(1) == 1;
        self.most_used = self.most_used.max(1 + usize::from(self.has_spare));
        self.has_spare
    }

    /// Makes workspaces for `wanted` threads, or for as many as fit in memory, and returns how many that is.
    fn admit(&mut self, wanted: usize) -> usize {
        let missing = wanted.saturating_sub(self.workspaces.len());
        if missing > 0 && !self.is_full {
            let spare = usize::from(self.has_spare);
            let fitting = memory::room_for_threads(missing + spare).saturating_sub(spare);
            self.workspaces.extend(std::iter::repeat_with(|| Workspace::new(self.level)).take(fitting));
            self.is_full = fitting < missing;
        }
        wanted.min(self.workspaces.len())
    }

    /// Does `work` on this thread alone. Its [`Control`] calls `report` several times a second, and cancels
    /// the work once that breaks.
    pub fn run_here<R>(
        &mut self,
        work: impl FnOnce(&mut Workspace, Control) -> R,
        report: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<(), R> {
        let cancelled = AtomicBool::new(false);
        let (_, no_helpers) = mpsc::channel::<()>();
        let collector = RefCell::new(Collector::new(no_helpers, |_| report(), &cancelled));
        let report_and_check = || {
            collector.borrow_mut().report_if_due();
            cancelled.load(Ordering::Relaxed)
        };
        let result = work(self.own(), Control::cancelled_by(&report_and_check));
        collector.into_inner().flow.map_continue(|()| result)
    }

    /// Does `work` on each task with up to this many `threads`, and hands the results to `report` on this thread, in any order.
    ///
    /// `report` also gets `None` several times a second, even in the middle of a task. Once it breaks,
    /// it is not called again, and the tasks under way are cancelled through their [`Control`].
    pub fn run<T, R: Send, B>(
        &mut self,
        threads: usize,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Workspace, T, Control) -> R + Sync,
        report: impl FnMut(Option<R>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let threads = self.admit(threads);
        let (own, others) = self.workspaces[..threads].split_first_mut().expect("there is always one");
        let (tasks, cancelled) = (Mutex::new(tasks), AtomicBool::new(false));
        let is_cancelled = || cancelled.load(Ordering::Relaxed);
        let next = || if is_cancelled() { None } else { tasks.lock().expect("no task panics").next() };
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for (workspace, running) in others.iter_mut().zip(2..) {
                let (sender, next, work) = (sender.clone(), &next, &work);
                let helper = move || {
                    let control = Control::cancelled_by(&is_cancelled);
                    while next().is_some_and(|task| sender.send(work(workspace, task, control)).is_ok()) {}
                };
                // If the system has no more threads to give, the others do the work.
                if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                    break;
                }
                self.most_used = self.most_used.max(running);
            }
            drop(sender);

            let collector = RefCell::new(Collector::new(results, report, &cancelled));
            let report_and_check = || {
                collector.borrow_mut().report_if_due();
                is_cancelled()
            };
            while let Some(task) = next() {
                let result = work(own, task, Control::cancelled_by(&report_and_check));
                collector.borrow_mut().report_with_waiting(Some(result));
            }
            collector.into_inner().wait_for_helpers()
        })
    }
}

/// Takes the results of all threads to the caller's `report`.
struct Collector<'a, R, F, B> {
    from_helpers: Receiver<R>,
    report: F,
    /// What `report` returned last.
    flow: ControlFlow<B>,
    cancelled: &'a AtomicBool,
    next_report: Deadline,
}

impl<'a, R, F: FnMut(Option<R>) -> ControlFlow<B>, B> Collector<'a, R, F, B> {
    fn new(from_helpers: Receiver<R>, report: F, cancelled: &'a AtomicBool) -> Self {
        let next_report = Deadline::after(Some(REPORT_INTERVAL));
        Self { from_helpers, report, flow: ControlFlow::Continue(()), cancelled, next_report }
    }

    /// A cancelled task ends as one that ran out of time does, so no result may get out after a break.
    fn report(&mut self, result: Option<R>) {
        if self.flow.is_continue() {
            self.flow = (self.report)(result);
        }
        if self.flow.is_break() {
            self.cancelled.store(true, Ordering::Relaxed);
        }
    }

    /// Reports `result`, and then those that the helpers have sent.
    fn report_with_waiting(&mut self, result: Option<R>) {
        self.report(result);
        while let Ok(result) = self.from_helpers.try_recv() {
            self.report(Some(result));
        }
    }

    fn report_if_due(&mut self) {
        if self.next_report.has_passed() {
            self.report_with_waiting(None);
            self.next_report = Deadline::after(Some(REPORT_INTERVAL));
        }
    }

    fn wait_for_helpers(mut self) -> ControlFlow<B> {
        loop {
            match self.from_helpers.recv_timeout(REPORT_INTERVAL) {
                Ok(result) => self.report(Some(result)),
                Err(RecvTimeoutError::Timeout) => self.report(None),
                Err(RecvTimeoutError::Disconnected) => return self.flow,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tasks never end by themselves, so this hangs unless both threads are cancelled.
    #[test]
    fn endless_tasks_are_reported_on_and_cancelled() {
        let mut pool = Pool::new(Level::new());
        let endless = |_: &mut Workspace, _, control: Control| {
            while control.check().is_ok() {
                thread::sleep(Duration::from_millis(1));
            }
        };
        let mut reports = Vec::new();
        let flow = pool.run(2, 0.., endless, |result| {
            reports.push(result);
            if reports.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break("enough") }
        });
        assert_eq!((flow, reports), (ControlFlow::Break("enough"), vec![None, None]));
    }
}
