//! How a caller follows a running search, and stops it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// When a search must stop, if ever.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

/// The deadline passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimedOut;

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    #[inline]
    pub fn check(self) -> Result<(), TimedOut> {
        if self.0.is_some_and(|deadline| Instant::now() >= deadline) { Err(TimedOut) } else { Ok(()) }
    }
}

/// What a search tells its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// A placement: the column of each row's queen.
    Found(&'a [u8]),
    /// Some milliseconds of work have passed, so this is the time to flush output or to give up.
    Working,
}

/// Is called with each step of a search, and may end it.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Step) -> ControlFlow<()>;

/// Counts the placements that `search` visits.
pub(super) fn count_visited(
    deadline: Deadline,
    search: impl FnOnce(Visit) -> ControlFlow<()>,
) -> Result<u64, TimedOut> {
    let mut found = 0;
    let flow = search(&mut |step| {
        match step {
            Step::Found(_) => found += 1,
            Step::Working if deadline.check().is_err() => return ControlFlow::Break(()),
            Step::Working => {}
        }
        ControlFlow::Continue(())
    });
    if flow.is_break() { Err(TimedOut) } else { Ok(found) }
}

/// Counts the nodes of a search, so that it checks in with its caller only once in many.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeCounter(usize);

impl NodeCounter {
    const NODES_BETWEEN_CHECKS: usize = 4096;

    /// Adds `nodes`, and says whether it is time to check in.
    #[inline]
    pub fn check_is_due_after(&mut self, nodes: usize) -> bool {
        let total = self.0 + nodes;
        self.0 = total % Self::NODES_BETWEEN_CHECKS;
        total >= Self::NODES_BETWEEN_CHECKS
    }
}
