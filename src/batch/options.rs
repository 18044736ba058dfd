//! The options of a count, and the ways it can fail.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::board::Board;
use crate::search::Engine;
use crate::search::simd::Simd;

/// How to count. None of it changes a count.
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
}
