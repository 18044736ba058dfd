//! The searches. Each takes one mask of free squares a row, with bit 0 as the leftmost column.

pub(crate) mod classic;
pub(crate) mod constrained;
pub(crate) mod frontier;
pub(crate) mod list;
pub(crate) mod lowbit;
pub(crate) mod part;
pub(crate) mod plan;
pub(crate) mod sieve;
pub(crate) mod simd;
pub(crate) mod split;
pub(crate) mod symmetry;
pub(crate) mod walk;
pub(crate) mod watched;

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use fearless_simd::Level;

use self::part::Part;
use crate::board::Board;

pub use self::list::{Placement, Placements, list, placements};
pub use self::simd::Simd;
pub use self::walk::Step;

/// A way to search. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is expected to be fastest, for each board.
    #[default]
    Auto,
    /// Plain backtracking over a list of queens: the reference for the others.
    Classic,
    /// Depth-first search over bit masks.
    Lowbit,
    /// The lowbit search in vector lanes, for sizes up to 32.
    Frontier,
    /// One enumeration of the open board shared by a batch, for sizes up to 16.
    Sieve,
    /// Branches on the line with the fewest free squares; best on large, mostly blocked boards.
    Constrained,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Classic, Self::Lowbit, Self::Frontier, Self::Sieve, Self::Constrained];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Classic => "classic",
            Self::Lowbit => "lowbit",
            Self::Frontier => "frontier",
            Self::Sieve => "sieve",
            Self::Constrained => "constrained",
        }
    }

    /// The largest board it takes.
    pub fn max_size(self) -> usize {
        match self {
            Self::Frontier => frontier::MAX_SIZE,
            Self::Sieve => sieve::MAX_SIZE,
            Self::Auto | Self::Classic | Self::Lowbit | Self::Constrained => Board::MAX_SIZE,
        }
    }
}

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

/// One thread's means of searching: its vector level, and memory that it keeps between boards.
pub(crate) struct Searcher {
    pub level: Level,
    pub frontier: frontier::Frontier,
}

impl Searcher {
    pub fn new(level: Level) -> Self {
        Self { level, frontier: frontier::Frontier::default() }
    }

    /// Counts one board on this thread. `engine` is a search of single boards, and they are in its range.
    pub fn count(&mut self, engine: Engine, rows: &[u64], deadline: Deadline) -> Result<u64, TimedOut> {
        match engine {
            Engine::Classic => tally(deadline, |visit| classic::search(rows, visit)),
            Engine::Lowbit => watched::count(rows, deadline),
            Engine::Frontier => self.frontier.count(self.level, rows, deadline),
            Engine::Constrained => tally(deadline, |visit| constrained::search(self.level, rows, visit)),
            Engine::Auto | Engine::Sieve => {
                unreachable!("{} is not a search of single boards", engine.name())
            }
        }
    }

    /// What `part` adds to the count of its board.
    pub fn count_part(&mut self, engine: Engine, part: &Part, deadline: Deadline) -> Result<u128, TimedOut> {
        Ok(u128::from(part.weight) * u128::from(self.count(engine, &part.rows, deadline)?))
    }
}

/// Hears each step of a search, and may end it.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Step) -> ControlFlow<()>;

fn tally(deadline: Deadline, search: impl FnOnce(Visit) -> ControlFlow<()>) -> Result<u64, TimedOut> {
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
