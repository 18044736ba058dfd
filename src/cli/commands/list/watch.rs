//! Keeps an eye on the clock while one board is listed.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::{Duration, Instant};

use crate::cli::print::say;

/// An ordered listing that finds nothing for this long gets a hint.
const LONG_SILENCE: Duration = Duration::from_secs(3);

pub struct Watch {
    start: Instant,
    give_up_after: Option<Duration>,
    is_ordered: bool,
    /// How many placements there were at the last look that saw a new one, and when that was.
    last_news: (u64, Duration),
    pub gave_up: bool,
}

impl Watch {
    pub fn new(give_up_after: Option<Duration>, is_ordered: bool) -> Self {
        Self {
            start: Instant::now(),
            give_up_after,
            is_ordered,
            last_news: (0, Duration::ZERO),
            gave_up: false,
        }
    }

    /// Looks at the clock, when so many placements have been `found`.
    pub fn look(&mut self, found: u64) {
        static HINT: Once = Once::new();
        let now = self.start.elapsed();
        if found > self.last_news.0 {
            self.last_news = (found, now);
        } else if self.is_ordered && now - self.last_news.1 > LONG_SILENCE {
            HINT.call_once(|| {
                if io::stderr().is_terminal() {
                    say::line(
                        "hint: the next placement in order is hard to find; `--any-order` may be far faster",
                    );
                }
            });
        }
        self.gave_up = self.give_up_after.is_some_and(|limit| now >= limit);
    }

    /// What is left of the time limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.give_up_after.map(|limit| limit.saturating_sub(self.start.elapsed()))
    }
}
