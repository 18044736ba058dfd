//! Ctrl-C ends the process at once, and Ctrl-Z stops it, except during work that must be wound up first.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
#[cfg(unix)]
use signal_hook::low_level;

/// The exit code of a program that Ctrl-C ends. Shells know it, and stop a script or a loop.
#[cfg(windows)]
const CONTROL_C_EXIT: i32 = 0xC000_013A_u32 as i32;

#[derive(Default)]
struct Signals {
    act_at_once: Arc<AtomicBool>,
    /// The fatal signal that arrived meanwhile, or 0.
    pending: Arc<AtomicUsize>,
    #[cfg(unix)]
    jobs: job_control::Flags,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { act_at_once: Arc::new(AtomicBool::new(true)), ..Signals::default() };
    #[cfg(unix)]
    let fatal = {
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGXFSZ};
        signals.jobs.register(&signals.act_at_once);
        [SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGXFSZ]
            .into_iter()
            .filter(|&signal| !job_control::is_ignored(signal))
    };
    #[cfg(windows)]
    let fatal = [SIGINT, SIGTERM, signal_hook::consts::SIGBREAK];
    for signal in fatal {
        let act_at_once = Arc::clone(&signals.act_at_once);
        #[cfg(unix)]
        let at_once = flag::register_conditional_default(signal, act_at_once);
        #[cfg(windows)]
        let at_once = flag::register_conditional_shutdown(signal, CONTROL_C_EXIT, act_at_once);
        // Where no handler can be set, the signal keeps its usual effect.
        let _ =
            at_once.and_then(|_| flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize));
    }
    signals
});

/// Runs `work`, and only then lets a signal that arrived meanwhile end the process.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let outermost = SIGNALS.act_at_once.swap(false, Ordering::SeqCst);
    #[cfg(unix)]
    if outermost {
        SIGNALS.jobs.forget();
    }
    let result = work();
    if outermost {
        poll();
        SIGNALS.act_at_once.store(true, Ordering::SeqCst);
        if let signal @ 1.. = SIGNALS.pending.load(Ordering::SeqCst) as i32 {
            super::print::progress::clear();
            die_of(signal);
        }
    }
    result
}

#[cfg(unix)]
fn die_of(signal: i32) -> ! {
    let _ = low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[cfg(windows)]
fn die_of(_: i32) -> ! {
    std::process::exit(CONTROL_C_EXIT)
}

/// Inside deferred work, runs a `step` that may block for good, during which a signal must still end the process.
pub fn undeferred<T>(step: impl FnOnce() -> T) -> T {
    let before = SIGNALS.act_at_once.swap(true, Ordering::SeqCst);
    let result = step();
    SIGNALS.act_at_once.store(before, Ordering::SeqCst);
    result
}

/// Whether deferred work should wind up. This is also where Ctrl-Z takes effect.
pub fn poll() -> bool {
    #[cfg(unix)]
    if !SIGNALS.act_at_once.load(Ordering::SeqCst) {
        SIGNALS.jobs.poll();
    }
    SIGNALS.pending.load(Ordering::SeqCst) != 0
}

#[cfg(unix)]
mod job_control {
    use std::io::{self, IsTerminal};

    use nqueens::internal::program;
    use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGTSTP};

    use super::*;

    #[derive(Default)]
    pub struct Flags {
        must_stop: Arc<AtomicBool>,
        continued: Arc<AtomicBool>,
    }

    impl Flags {
        pub fn register(&self, act_at_once: &Arc<AtomicBool>) {
            if !is_ignored(SIGTSTP) {
                let _ = flag::register_conditional_default(SIGTSTP, Arc::clone(act_at_once))
                    .and_then(|_| flag::register(SIGTSTP, Arc::clone(&self.must_stop)));
            }
            let _ = flag::register(SIGCONT, Arc::clone(&self.continued));
            // If our parent left this ignored, the system would discard how a program ended. Any handler undoes that.
            let _ = flag::register(SIGCHLD, Arc::default());
        }

        /// Forgets a Ctrl-Z that has already had its effect.
        pub fn forget(&self) {
            self.must_stop.store(false, Ordering::SeqCst);
        }

        pub fn poll(&self) {
            if self.must_stop.swap(false, Ordering::SeqCst) {
                program::while_paused(|| {
                    program::note_resumption();
                    _ = low_level::emulate_default_handler(SIGTSTP);
                });
            }
            if self.continued.swap(false, Ordering::SeqCst) {
                program::note_resumption();
            }
        }
    }

    /// Whether our parent has `signal` ignored, as `nohup` and `&` in a script do. A handler would undo that.
    /// Without `/proc` there is only one sign to go by: `nohup` leaves no terminal on the output.
    pub fn is_ignored(signal: i32) -> bool {
        static IGNORED: LazyLock<Option<u64>> = LazyLock::new(|| {
            let status = std::fs::read_to_string("/proc/self/status").ok()?;
            u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
        });
        IGNORED.map_or_else(
            || signal == SIGHUP && !io::stdout().is_terminal(),
            |mask| mask >> (signal - 1) & 1 == 1,
        )
    }
}
