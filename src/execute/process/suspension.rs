//! Keeps the time that the process spends suspended out of a verdict.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};

use super::execution::Execution;
use crate::support::cores;
use crate::support::host::{Budget, Host, Interrupted};

/// How often this process has been continued after a stop.
static RESUMPTIONS: AtomicU64 = AtomicU64::new(0);

/// Tells the runs under way that the process was suspended, so that their times mean nothing.
pub fn note_resumption() {
    RESUMPTIONS.fetch_add(1, Ordering::SeqCst);
}

/// Repeats `attempt` until no suspension falls into it, and charges its time to the host's budget. A spent budget
/// kills no process: its time is already paid for, and killing a compiler as it starts a child can crash Wine 8.
pub fn without_suspension(host: Host, attempt: impl Fn() -> Result<Execution>) -> Result<Execution> {
    loop {
        host.tick()?;
        ensure!(!host.budget.is_some_and(Budget::is_spent), Interrupted);
        let before = RESUMPTIONS.load(Ordering::SeqCst);
        let run = attempt()?;
        // Wine reports more CPU time than the cores can have given.
        let cpu = || run.time.cpu.min(run.time.real * cores::count() as u32);
        host.budget.inspect(|budget| budget.charge(cpu() + run.time.asleep));
        host.tick()?;
        if RESUMPTIONS.load(Ordering::SeqCst) == before {
            return Ok(run);
        }
    }
}
