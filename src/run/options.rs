//! The options of a count, and the ways it can fail.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::board::Board;
use crate::engine::{Engine, Simd};

/// How to count. None of it changes a count.
///
/// ```
/// use std::time::Duration;
/// use nqueens::{CountOptions, Engine};
///
/// let options = CountOptions::default().engine(Engine::Lowbit).threads(2).give_up_after(Duration::from_secs(5));
/// assert_eq!(options.threads.unwrap().get(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountOptions {
    /// The search to use.
    pub engine: Engine,
    /// The vector instructions to use.
    pub simd: Simd,
    /// The most threads to use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// How long to work on any one board; by default, until it is counted.
    pub give_up_after: Option<Duration>,
}

impl CountOptions {
    /// Sets the search to use.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the vector instructions to use.
    #[must_use]
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Sets the most threads to use. 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Sets how long to work on any one board. `None` means until it is counted.
    #[must_use]
    pub fn give_up_after(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { give_up_after: limit.into(), ..self }
    }
}

impl Engine {
    /// Checks that `board` is in range.
    #[doc(hidden)]
    #[inline]
    pub fn admit(self, board: &Board) -> Result<(), CountError> {
        let size = board.size();
        if size <= self.max_size() { Ok(()) } else { Err(CountError::OutOfRange { engine: self, size }) }
    }
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The CPU lacks the vector level that was asked for.
    #[error("this CPU does not have {}", .0.name())]
    SimdUnavailable(Simd),
    /// The board is too large for the engine that was asked for.
    #[error("the {} engine takes sizes up to {}, not {size}", engine.name(), engine.max_size())]
    OutOfRange {
        /// The engine.
        engine: Engine,
        /// The size of the board.
        size: usize,
    },
    /// The time in [`CountOptions::give_up_after`] ran out.
    #[error("gave up at the time limit")]
    GaveUp,
    /// The observer of [`Counter::count_all_with`](crate::Counter::count_all_with) ended the count.
    #[error("the count was cancelled")]
    Cancelled,
}
