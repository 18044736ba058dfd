//! Ctrl-C ends the process at once, except during the few things that must not be left half done.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    die_at_once: Arc<AtomicBool>,
    /// The signal that arrived meanwhile, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { die_at_once: Arc::new(AtomicBool::new(true)), pending: Arc::default() };
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut watched = vec![SIGINT, SIGTERM];
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGXFSZ};
        watched.push(SIGQUIT);
        watched.extend([SIGHUP, SIGXFSZ].into_iter().filter(|&signal| !may_be_ignored(signal)));
    }
    for signal in watched {
        // Where no handler can be set, the signal keeps its usual effect.
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.die_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize));
    }
    signals
});

/// `nohup` has hang-ups ignored, which a handler would undo. Without `/proc`, the sign of it is that it leaves
/// no terminal on the output.
#[cfg(unix)]
fn may_be_ignored(signal: i32) -> bool {
    static IGNORED: LazyLock<Option<u64>> = LazyLock::new(|| {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    });
    IGNORED.map_or_else(
        || !std::io::IsTerminal::is_terminal(&std::io::stdout()),
        |mask| mask >> (signal - 1) & 1 == 1,
    )
}

/// Runs `work`, and only then lets a signal that arrived meanwhile end the process.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let outermost = SIGNALS.die_at_once.swap(false, Ordering::SeqCst);
    let result = work();
    SIGNALS.die_at_once.store(outermost, Ordering::SeqCst);
    if outermost && poll() {
        super::print::progress::clear();
        let signal = SIGNALS.pending.load(Ordering::SeqCst) as i32;
        let _ = low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
    result
}

/// Whether deferred work should wind up.
pub fn poll() -> bool {
    SIGNALS.pending.load(Ordering::SeqCst) != 0
}
