//! How long a count may run before its plan is doubted.

use std::time::Duration;

use crate::engine::Time;

/// A margin, plus a multiple of the expected time.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    margin: Duration,
    factor: f64,
}

impl Default for Patience {
    fn default() -> Self {
        Self { margin: Duration::from_millis(5), factor: 3.0 }
    }
}

impl Patience {
    const LONGEST_MARGIN: Duration = Duration::from_millis(200);
    #[cfg(test)]
    pub const NONE: Self = Self { margin: Duration::ZERO, factor: 0.0 };

    /// How long to wait for a count that is `expected` to take so long.
    #[inline]
    pub fn with(self, expected: Time) -> Duration {
        self.margin + (expected * self.factor).to_duration()
    }

    /// Follows each false start, so that a whole batch of misjudged boards loses little.
    pub fn grow(&mut self) {
        self.margin = (2 * self.margin).clamp(Self::default().margin, Self::LONGEST_MARGIN);
    }
}
