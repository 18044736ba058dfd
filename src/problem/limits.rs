//! The time and the memory that a program may use.

use std::time::Duration;

use super::Problem;
use super::site::Bonus;

/// Where the judge states none.
const USUAL_MEMORY: u64 = 256 << 20;
const USUAL_TIME: Duration = Duration::from_secs(2);
/// Linux gives any program this much.
const USUAL_STACK: u64 = 8 << 20;
/// Java and a program of 32 bits do not start with more.
const LARGEST_STACK: u64 = 1 << 30;

/// The limits that a judge, a config file or a flag states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Limits {
    pub fn or(self, outer: Self) -> Self {
        Self { time: self.time.or(outer.time), memory_bytes: self.memory_bytes.or(outer.memory_bytes) }
    }

    /// The larger of each.
    pub fn loosest(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory_bytes: self.memory_bytes.max(other.memory_bytes) }
    }
}

impl Problem {
    /// The time and the bytes of memory for a program in the `language` of this extension.
    pub fn limits_for(self, language: Option<&str>) -> (Duration, u64) {
        let time = self.limits.time.unwrap_or(USUAL_TIME);
        let memory = self.limits.memory_bytes.unwrap_or(USUAL_MEMORY);
        let (time, memory) = match self.site.bonuses.iter().find(|bonus| Some(bonus.language) == language) {
            Some(&Bonus { time: (factor, seconds), memory: (multiple, megabytes), .. }) => {
                (time * factor + Duration::from_secs(seconds), memory * multiple + (megabytes << 20))
            }
            None => (time, memory),
        };
        (self.fixed_limits.time.unwrap_or(time), self.fixed_limits.memory_bytes.unwrap_or(memory))
    }

    /// The stack may grow to the memory limit, unless the judge has a smaller one.
    pub fn stack_bytes(self) -> u64 {
        self.site.stack_bytes.unwrap_or(self.limits_for(None).1.clamp(USUAL_STACK, LARGEST_STACK))
    }
}
