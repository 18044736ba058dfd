//! Signals and job control.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::{flag, low_level};

use crate::cli::interrupt::Signals;
use crate::execute::process;

pub(super) const CONTROL_C: usize = SIGINT as usize;

static MUST_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CONTINUED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(super) fn register(Signals { act_at_once, pending }: &Signals) {
    if !is_ignored(SIGTSTP) {
        let _ = flag::register_conditional_default(SIGTSTP, Arc::clone(act_at_once))
            .and_then(|_| flag::register(SIGTSTP, Arc::clone(&MUST_STOP)));
    }
    let _ = flag::register(SIGCONT, Arc::clone(&CONTINUED));
    // If our parent left this ignored, the system would discard how a program ended. Any handler undoes that.
    let _ = flag::register(SIGCHLD, Arc::default());
    for signal in
        [SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal))
    {
        // Where no handler can be set, the signal keeps its usual effect.
        let _ = flag::register_conditional_default(signal, Arc::clone(act_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(pending), signal as usize));
    }
}

pub(super) fn die_of(signal: i32) -> ! {
    let _ = low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

/// Forgets a Ctrl-Z that has already had its effect.
pub(super) fn forget_control_z() {
    MUST_STOP.store(false, Ordering::SeqCst);
}

pub(super) fn poll_job_control() {
    if MUST_STOP.swap(false, Ordering::SeqCst) {
        process::while_paused(|| {
            process::note_resumption();
            _ = low_level::emulate_default_handler(SIGTSTP);
        });
    }
    if CONTINUED.swap(false, Ordering::SeqCst) {
        process::note_resumption();
    }
}

/// Whether our parent has `signal` ignored, as `nohup` and `&` in a script do. A handler would undo that.
/// Without `/proc` there is only one sign to go by: `nohup` leaves no terminal on the output.
fn is_ignored(signal: i32) -> bool {
    static IGNORED: LazyLock<Option<u64>> = LazyLock::new(|| {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    });
    IGNORED
        .map_or_else(|| signal == SIGHUP && !io::stdout().is_terminal(), |mask| mask >> (signal - 1) & 1 == 1)
}
