//! The result of running a program. It is one type from the process to the report.

use std::time::Duration;

use super::{Ending, Verdict};
use crate::board::Board;
use crate::problem::Problem;
use crate::support::spool::Spool;

/// A program that sleeps or waits is stopped at this multiple of its time limit, as on Hydro.
const WAITING_FACTOR: u32 = 3;
const SHOWN_STDERR: usize = 2048;

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    pub memory_bytes: u64,
    /// On Unix the stack may grow to at least this. On Windows the executable decides.
    pub stack_bytes: u64,
    pub output_bytes: u64,
}

impl Allowance {
    /// With no limit but this `time`, and the usual stack.
    pub const fn of_time(time: Duration) -> Self {
        Self { time, memory_bytes: u64::MAX, stack_bytes: 0, output_bytes: u64::MAX }
    }

    /// The output that is far more than `expected` bytes, with room for some debugging prints.
    pub fn far_more_than(expected: u64) -> u64 {
        4 * expected + (256 << 10)
    }

    /// The time that a program spends waiting for a core is not held against it, so a busy machine gives no TLE.
    pub fn is_exceeded_by(&self, Times { real, cpu, asleep }: Times) -> bool {
        real.min(cpu) > self.time || real.min(cpu + asleep) > self.time.saturating_mul(WAITING_FACTOR)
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

#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    pub time: Times,
    pub time_limit: Duration,
    /// The peak resident size is at least the first and at most the second.
    pub memory_bytes: (u64, u64),
    /// Its output, up to a little past the allowance.
    pub stdout: Spool,
    pub stderr_tail: Vec<u8>,
    pub verdict: Verdict,
    /// Its input, and the boards in that. Of a stored test, they are filled in only if they are to be diagnosed.
    pub input: Vec<u8>,
    pub boards: Vec<Board>,
}

impl Run {
    /// With the verdict that needs no look at the answers, if there is one.
    pub fn new(
        ending: Ending,
        time: Times,
        memory_bytes: (u64, u64),
        stdout: Spool,
        stderr_tail: Vec<u8>,
        allowance: Allowance,
    ) -> Self {
        let verdict = if allowance.is_exceeded_by(time) {
            Verdict::TimeLimit
        } else if memory_bytes.0 > allowance.memory_bytes {
            Verdict::MemoryLimit
        } else if stdout.length > allowance.output_bytes {
            Verdict::OutputLimit
        } else if ending != Ending::Code(0) {
            Verdict::RuntimeError(ending)
        } else {
            Verdict::Ungraded
        };
        Self {
            ending,
            time,
            time_limit: allowance.time,
            memory_bytes,
            stdout,
            stderr_tail,
            verdict,
            input: Vec::new(),
            boards: Vec::new(),
        }
    }

    /// Lets go of its output, and of all but the end of its standard error.
    pub fn forget_output(&mut self) {
        self.stdout = Spool::default();
        self.stderr_tail = self.stderr_tail.split_off(self.stderr_tail.len().saturating_sub(SHOWN_STDERR));
    }

    /// The same run, as if it had written this `output`.
    pub fn with_output(self, output: Spool, allowance: Allowance) -> Self {
        Self::new(self.ending, self.time, self.memory_bytes, output, self.stderr_tail, allowance)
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

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it ended by itself and without an error, so that only its output can be wrong.
    pub fn ended_well(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer(_))
    }

    /// Whether it ended well, with an output that `problem` takes for this `text`, the answers to `boards`.
    pub fn printed(&self, problem: Problem, boards: &[Board], text: &[u8]) -> bool {
        let agrees = |output| problem.checker().agree(boards, text, output);
        self.ended_well() && self.stdout.whole().is_some_and(agrees)
    }

    /// The first board whose answer is wrong, and its index.
    pub fn culprit(&self) -> Option<(usize, &Board)> {
        let Verdict::WrongAnswer(mismatch) = &self.verdict else { return None };
        self.boards.get(mismatch.index).map(|board| (mismatch.index, board))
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
    fn verdicts_take_precedence_in_order_and_a_limit_may_be_reached() {
        let allowance =
            Allowance { memory_bytes: 100, output_bytes: 3, ..Allowance::of_time(Duration::from_secs(2)) };
        for (millis, bytes, output, ending, expected) in [
            (2001, 101, "1234", Ending::Signal(9), Verdict::TimeLimit),
            (2000, 101, "1234", Ending::Signal(9), Verdict::MemoryLimit),
            (2000, 100, "1234", Ending::Signal(9), Verdict::OutputLimit),
            (2000, 100, "123", Ending::Signal(9), Verdict::RuntimeError(Ending::Signal(9))),
            (2000, 100, "123", Ending::Code(1), Verdict::RuntimeError(Ending::Code(1))),
            (2000, 100, "123", Ending::Code(0), Verdict::Ungraded),
        ] {
            let output = Spool::copy_of(output.as_bytes()).unwrap();
            let run = Run::new(ending, times(millis, millis, 0), (bytes, 500), output, Vec::new(), allowance);
            assert_eq!(run.verdict, expected);
        }
        assert_eq!(Allowance::far_more_than(1000), 4000 + 262_144);
    }
}
