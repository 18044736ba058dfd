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
    // `nohup` ignores hang-ups, which a handler would undo, and it leaves no terminal on the output.
    #[cfg(unix)]
    watched
        .extend(std::io::IsTerminal::is_terminal(&std::io::stdout()).then_some(signal_hook::consts::SIGHUP));
    for signal in watched {
        // Where no handler can be set, the signal keeps its usual effect.
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.die_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize));
    }
    signals
});

/// Runs `work`, and only then lets a signal that arrived meanwhile end the process.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let outermost = SIGNALS.die_at_once.swap(false, Ordering::SeqCst);
    let result = work();
    SIGNALS.die_at_once.store(outermost, Ordering::SeqCst);
    if outermost && is_pending() {
        super::progress::clear();
        let signal = SIGNALS.pending.load(Ordering::SeqCst) as i32;
        let _ = low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
    result
}

/// Whether deferred work should wind up.
pub fn is_pending() -> bool {
    SIGNALS.pending.load(Ordering::SeqCst) != 0
}
