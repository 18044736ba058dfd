//! What a process may use, and what became of it.

use std::time::Duration;

use crate::support::spool::Spool;

/// A program that sleeps or waits is stopped at this multiple of its time limit, as on Hydro.
const WAITING_FACTOR: u32 = 3;
const SHOWN_STDERR: usize = 2048;
/// A report keeps this much, in which a long stack trace still has the line that names the error.
const KEPT_STDERR: usize = 64 << 10;

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    /// For all its threads together, as judges count it. A longer `time` raises it.
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    /// On Unix the stack may grow to this, unless it is 0. On Windows the executable decides.
    pub stack_bytes: u64,
    pub output_bytes: u64,
}

impl Allowance {
    /// With no limit but this `time`, and the usual stack.
    pub const fn of_time(time: Duration) -> Self {
        Self { time, cpu_time: Duration::MAX, memory_bytes: u64::MAX, stack_bytes: 0, output_bytes: u64::MAX }
    }

    /// The output that is far more than `expected` bytes, with room for some debugging prints.
    pub fn far_more_than(expected: u64) -> u64 {
        4 * expected + (256 << 10)
    }

    /// The time that a program spends waiting for a core is not held against it, so a busy machine gives no TLE.
    pub fn is_exceeded_by(&self, Times { real, cpu, asleep }: Times) -> bool {
        cpu > self.cpu_time.max(self.time)
            || real.min(cpu) > self.time
            || real.min(cpu + asleep) > self.time.saturating_mul(WAITING_FACTOR)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    pub real: Duration,
    /// Of all its threads and processes together.
    pub cpu: Duration,
    /// The part of the real time in which it wanted no core.
    pub asleep: Duration,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Code(i32),
    Signal(i32),
    /// Windows ended it, and put the number of the exception in its exit code.
    Exception(u32),
}

impl Termination {
    /// Tells the system's error codes from those that a program returns, such as 1 or -1.
    pub fn of_windows(code: i32) -> Self {
        match code as u32 {
            code @ (0x8000_0001..=0x8000_0004 | 0xC000_0001..=0xC000_FFFF) => Self::Exception(code),
            _ => Self::Code(code),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Time,
    Memory,
    Output,
}

#[derive(Debug)]
pub struct Execution {
    pub ending: Termination,
    pub time: Times,
    /// The peak resident size is at least the first and at most the second.
    pub memory_bytes: (u64, u64),
    /// Its output, up to a little past the allowance.
    pub stdout: Spool,
    pub stderr_tail: Vec<u8>,
    pub allowance: Allowance,
}

impl Execution {
    /// The first limit that it went over.
    pub fn exceeded(&self) -> Option<Exceeded> {
        if self.allowance.is_exceeded_by(self.time) {
            Some(Exceeded::Time)
        } else if self.memory_bytes.0 > self.allowance.memory_bytes {
            Some(Exceeded::Memory)
        } else {
            (self.stdout.length > self.allowance.output_bytes).then_some(Exceeded::Output)
        }
    }

    /// Whether it ended by itself and without an error, so that only its output can be wrong.
    pub fn ended_well(&self) -> bool {
        self.ending == Termination::Code(0) && self.exceeded().is_none()
    }

    /// The same with any exit code, as a `void main` gives. So does a wait for a key that finds the end of the input.
    pub fn ended_by_itself(&self) -> bool {
        let said = |words: &[&str]| words.iter().any(|word| self.long_stderr().contains(word));
        let has_crashed = said(&["Error", "Exception", "panic"]) && !said(&["EOFError", "NoSuchElement"]);
        let has_code = matches!(self.ending, Termination::Code(_)) && self.exceeded().is_none();
        self.ended_well() || (has_code && !has_crashed)
    }

    /// Moves its output and its whole standard error into a copy, and keeps the end of the latter.
    pub fn take_output(&mut self) -> Self {
        let end = self.stderr_tail[self.stderr_tail.len().saturating_sub(KEPT_STDERR)..].to_vec();
        let stderr_tail = std::mem::replace(&mut self.stderr_tail, end);
        Self { stdout: std::mem::take(&mut self.stdout), stderr_tail, ..*self }
    }

    /// The end of its standard error.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr_tail[self.stderr_tail.len().saturating_sub(SHOWN_STDERR)..])
            .into_owned()
    }

    /// As much of it as was kept, which holds a whole stack trace.
    pub fn long_stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr_tail).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(real: u64, cpu: u64, asleep: u64) -> Times {
        let [real, cpu, asleep] = [real, cpu, asleep].map(Duration::from_millis);
        Times { real, cpu, asleep }
    }

    #[test]
    fn waiting_for_a_core_is_not_slow_and_sleeping_is_only_at_three_times_the_limit() {
        let is_slow = |time| Allowance::of_time(Duration::from_secs(1)).is_exceeded_by(time);
        let in_time =
            [times(60_000, 1000, 0), times(1000, 4000, 0), times(3000, 10, 3000), times(9000, 900, 2100)];
        let too_slow =
            [times(1001, 1001, 0), times(1001, 4000, 0), times(3001, 1, 3000), times(9000, 900, 2101)];
        assert_eq!((in_time.map(is_slow), too_slow.map(is_slow)), ([false; 4], [true; 4]));
    }

    #[test]
    fn the_time_of_all_threads_is_added_up() {
        let second = Duration::from_secs(1);
        let judges = Allowance { cpu_time: second, ..Allowance::of_time(second) };
        assert!(judges.is_exceeded_by(times(600, 1001, 0)) && !judges.is_exceeded_by(times(600, 1000, 0)));
    }
}
