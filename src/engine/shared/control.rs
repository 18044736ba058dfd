//! How a caller follows a running search, and stops it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// When a search must stop, if ever.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    #[inline]
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The reasons to stop a search early; by default, none. A search checks it every few milliseconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Control<'a> {
    deadline: Deadline,
    is_cancelled: Option<&'a dyn Fn() -> bool>,
}

/// The search ran out of time or was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

impl<'a> Control<'a> {
    pub fn cancelled_by(is_cancelled: &'a dyn Fn() -> bool) -> Self {
        Self { is_cancelled: Some(is_cancelled), ..Self::default() }
    }

    pub fn with_deadline(self, deadline: Deadline) -> Self {
        Self { deadline, ..self }
    }

    #[inline]
    pub fn check(self) -> Result<(), Stopped> {
        let stop = self.deadline.has_passed() || self.is_cancelled.is_some_and(|is_cancelled| is_cancelled());
        if stop { Err(Stopped) } else { Ok(()) }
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
pub(crate) fn count_visited(
    control: Control,
    search: impl FnOnce(Visit) -> ControlFlow<()>,
) -> Result<u64, Stopped> {
    let mut found = 0;
    let flow = search(&mut |step| {
        match step {
            Step::Found(_) => found += 1,
            Step::Working if control.check().is_err() => return ControlFlow::Break(()),
            Step::Working => {}
        }
        ControlFlow::Continue(())
    });
    if flow.is_break() { Err(Stopped) } else { Ok(found) }
}

/// Counts the nodes of a search, so that it checks in with its caller only once in many.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeCounter(usize);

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
