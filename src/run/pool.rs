//! Runs tasks on several threads, of which the caller's is one.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fearless_simd::Level;

use crate::engine::{Control, Deadline, Workspace};

/// How often the caller is called while there is no result.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Pool {
    level: Level,
    /// One for each thread. The first is the caller's.
    workspaces: Vec<Workspace>,
    /// The most threads that have run at once.
    pub most_used: usize,
}

impl Pool {
    pub fn new(level: Level) -> Self {
        Self { level, workspaces: vec![Workspace::new(level)], most_used: 1 }
    }

    /// The calling thread's workspace.
    pub fn own(&mut self) -> &mut Workspace {
        &mut self.workspaces[0]
    }

    /// Does `work` on each task with up to this many `threads`, and hands the results to `report` on this thread,
    /// in any order.
    ///
    /// `report` also gets `None` several times a second, even in the middle of a task. Once it breaks,
    /// it is not called again, and the tasks under way are cancelled through their [`Control`].
    pub fn run<T, R: Send>(
        &mut self,
        threads: usize,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Workspace, T, Control) -> R + Sync,
        mut report: impl FnMut(Option<R>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tasks = Mutex::new(tasks);
        let results = Mutex::new(Vec::new());
        let do_next = |workspace: &mut Workspace, control: Control| {
            let task = tasks.lock().expect("no task panics").next()?;
            let result = work(workspace, task, control);
            results.lock().expect("no task panics").push(result);
            Some(())
        };
        self.repeat(threads, &do_next, &mut || {
            let results = std::mem::take(&mut *results.lock().expect("no task panics"));
            if results.is_empty() {
                report(None)
            } else {
                results.into_iter().map(Some).try_for_each(&mut report)
            }
        })
    }

    /// Calls `do_next` on each thread until it has nothing to do. This thread calls `report` after each task that
    /// it hears of, and when it is due. It is not generic, because threads and channels are slow to compile.
    fn repeat(
        &mut self,
        threads: usize,
        do_next: &(dyn Fn(&mut Workspace, Control) -> Option<()> + Sync),
        report: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.workspaces.resize_with(self.workspaces.len().max(threads), || Workspace::new(self.level));
        let (own, others) = self.workspaces[..threads].split_first_mut().expect("there is always one");
        let cancelled = AtomicBool::new(false);
        let is_cancelled = || cancelled.load(Ordering::Relaxed);
        // A cancelled task ends as one that ran out of time does, so no result may get out after a break.
        let report =
            RefCell::new(|| cancelled.store(is_cancelled() || report().is_break(), Ordering::Relaxed));
        let next_report = Cell::new(Deadline::after(Some(REPORT_INTERVAL)));
        let report_if_due_and_check = || {
            if next_report.get().has_passed() {
                report.borrow_mut()();
                next_report.set(Deadline::after(Some(REPORT_INTERVAL)));
            }
            is_cancelled()
        };
        thread::scope(|scope| {
            let (finished, news) = mpsc::sync_channel(1);
            for (workspace, running) in others.iter_mut().zip(2..) {
                let finished = finished.clone();
                let helper = move || {
                    while !is_cancelled()
                        && do_next(workspace, Control::cancelled_by(&is_cancelled)).is_some()
                    {
                        // If the channel is full, the caller will look at the results anyway.
                        let _ = finished.try_send(());
                    }
                };
                // If the system has no more threads to give, the others do the work.
                if super::spawn_beside(scope, helper).is_err() {
                    break;
                }
                self.most_used = self.most_used.max(running);
            }
            drop(finished);
            while !is_cancelled() && do_next(own, Control::cancelled_by(&report_if_due_and_check)).is_some() {
                report.borrow_mut()();
            }
            while news.recv_timeout(REPORT_INTERVAL) != Err(RecvTimeoutError::Disconnected) {
                report.borrow_mut()();
            }
        });
        if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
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
            if reports.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!((flow, reports), (ControlFlow::Break(()), vec![None, None]));
    }
}
