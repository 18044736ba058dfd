//! Ctrl-C ends the process at once, and Ctrl-Z stops it, except during work that must be wound up first.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;

#[derive(Clone)]
struct Signals {
    act_at_once: Arc<AtomicBool>,
    /// The fatal signal that arrived meanwhile, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { act_at_once: Arc::new(AtomicBool::new(true)), pending: Arc::default() };
    system::register(&signals);
    signals
});

/// Runs `work`, and only then lets a signal that arrived meanwhile end the process.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let outermost = SIGNALS.act_at_once.swap(false, Ordering::SeqCst);
    #[cfg(unix)]
    if outermost {
        system::forget_control_z();
    }
    let result = work();
    if outermost {
        poll();
        SIGNALS.act_at_once.store(true, Ordering::SeqCst);
        if let signal @ 1.. = SIGNALS.pending.load(Ordering::SeqCst) as i32 {
            super::progress::clear();
            system::die_of(signal);
        }
    }
    result
}

/// Inside deferred work, runs a `step` that may block for good, during which a signal must still end the process.
pub fn undeferred<T>(step: impl FnOnce() -> T) -> T {
    let before = SIGNALS.act_at_once.swap(true, Ordering::SeqCst);
    let result = step();
    SIGNALS.act_at_once.store(before, Ordering::SeqCst);
    result
}

/// Inside deferred work, lets the process go on although Ctrl-C has cut a step short.
pub fn forget_control_c() {
    let _ = SIGNALS.pending.compare_exchange(system::CONTROL_C, 0, Ordering::SeqCst, Ordering::SeqCst);
}

/// Whether deferred work should wind up. This is also where Ctrl-Z takes effect.
pub fn poll() -> bool {
    #[cfg(unix)]
    if !SIGNALS.act_at_once.load(Ordering::SeqCst) {
        system::poll_job_control();
    }
    SIGNALS.pending.load(Ordering::SeqCst) != 0
}
