//! How long the stages of a plan may run.

use std::time::Duration;

use crate::engine::Time;

#[derive(Clone, Copy, Default)]
pub(crate) struct TimeLimits {
    /// The time that any one board may take.
    pub give_up_after: Option<Duration>,
    /// Set if the count is saved as it goes. The pieces under way cannot be saved, so one that runs longer
    /// than this is started again in smaller ones.
    pub longest_piece: Option<Duration>,
    pub patience: Patience,
}

impl TimeLimits {
    /// What is left of the time limit after some time has been `spent`.
    pub fn time_left(self, spent: Duration) -> Option<Duration> {
        self.give_up_after.map(|limit| limit.saturating_sub(spent))
    }

    /// How long one thread may work on a board that is `expected` to be quick, and whether that is the board's
    /// last try. Usually it then starts again on all threads, but not if less than half of its time would be left.
    #[inline]
    pub fn on_one_thread(self, expected: Time) -> (Duration, bool) {
        let patience = self.patience.with(expected);
        match self.give_up_after {
            Some(limit) if limit <= 2 * patience => (limit, true),
            Some(_) | None => (patience, false),
        }
    }
}

/// How long a count may run before its plan is doubted: a margin, plus a multiple of the expected time.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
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

    /// How long to wait for a count that takes the `expected` time if all goes well.
    #[inline]
    pub fn with(self, expected: Time) -> Duration {
        self.margin + (expected * self.factor).to_duration()
    }

    /// Follows each false start, so that a whole batch of misjudged boards loses little.
    pub(super) fn grow(&mut self) {
        self.margin = (2 * self.margin).clamp(Self::default().margin, Self::LONGEST_MARGIN);
    }
}
