//! Starts a thread so that it works from its first moment.

use std::io;
use std::thread::{self, Scope};

/// Linux may queue a new thread behind the one that made it, for some milliseconds and beside an idle core. That is all
/// of a small count. So the new thread gets one turn at once, in which it moves to another core.
pub fn spawn_beside<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let work = {
        use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};
        let taken = sched_getcpu();
        move || {
            if let Some(allowed) = sched_getaffinity(None).ok().filter(|_| sched_getcpu() == taken) {
                let mut others = allowed;
                others.unset(taken);
                // This fails if there is no other.
                let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
            }
            work();
        }
    };
    thread::Builder::new().spawn_scoped(scope, work).map(|_| thread::yield_now())
}
