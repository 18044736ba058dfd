//! Keeps the time that the process spends suspended out of a verdict.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::execution::Execution;
use crate::support::host::Host;

/// How often this process has been continued after a stop.
static RESUMPTIONS: AtomicU64 = AtomicU64::new(0);

/// Tells the runs under way that the process was suspended, so that their times mean nothing.
pub fn note_resumption() {
    RESUMPTIONS.fetch_add(1, Ordering::SeqCst);
}

/// Repeats `attempt` until no suspension falls into it, and charges its time to the host's budget.
pub fn without_suspension(host: Host, attempt: impl Fn() -> Result<Execution>) -> Result<Execution> {
    loop {
        host.tick()?;
        let before = RESUMPTIONS.load(Ordering::SeqCst);
        let run = attempt()?;
        host.budget.inspect(|budget| budget.charge(run.time.cpu + run.time.asleep));
        host.tick()?;
        if RESUMPTIONS.load(Ordering::SeqCst) == before {
            return Ok(run);
        }
    }
}
