//! From what a program did to what a judge would say.

use std::time::Duration;

use super::compare::Mismatch;
use super::spool::Spool;

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

impl Allowance {
    /// The output that is far more than `expected` bytes, with room for some debugging prints.
    pub fn far_more_than(expected: u64) -> u64 {
        4 * expected + (256 << 10)
    }
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Code(i32),
    Signal(i32),
    /// Windows ended it, and put the number of the exception in its exit code.
    Exception(u32),
}

impl Ending {
    /// Tells the system's error codes from those that a program returns, such as 1 or -1.
    pub fn of_windows(code: i32) -> Self {
        match code as u32 {
            code @ (0x8000_0001..=0x8000_0004 | 0xC000_0001..=0xC000_FFFF) => Self::Exception(code),
            _ => Self::Code(code),
        }
    }
}

/// What a program did.
#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    /// The peak resident size is at least the first and at most the second.
    pub memory_bytes: (u64, u64),
    /// Its output, up to a little past the allowance.
    pub stdout: Spool,
    pub stderr_tail: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With the compiler's first messages.
    CompileError(String),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError(Ending),
    WrongAnswer(Mismatch),
    Accepted,
}

impl Verdict {
    /// The verdict that needs no look at the answers, if there is one.
    pub fn of_run(run: &Run, allowance: Allowance) -> Option<Self> {
        if run.time > allowance.time {
            Some(Self::TimeLimit)
        } else if run.memory_bytes.0 > allowance.memory_bytes {
            Some(Self::MemoryLimit)
        } else if run.stdout.length() > allowance.output_bytes {
            Some(Self::OutputLimit)
        } else {
            (run.ending != Ending::Code(0)).then_some(Self::RuntimeError(run.ending))
        }
    }

    pub fn of_output(mismatch: Option<Mismatch>) -> Self {
        mismatch.map_or(Self::Accepted, Self::WrongAnswer)
    }

    /// Whether both are the same verdict, whatever their details.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub fn abbreviation(&self) -> &'static str {
        match self {
            Self::CompileError(_) => "CE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError(_) => "RE",
            Self::WrongAnswer(_) => "WA",
            Self::Accepted => "AC",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_take_precedence_in_order_and_a_limit_may_be_reached() {
        let allowance = Allowance { time: Duration::from_secs(2), memory_bytes: 100, output_bytes: 3 };
        let mut run = Run {
            ending: Ending::Signal(9),
            time: Duration::from_millis(2001),
            memory_bytes: (101, 500),
            stdout: Spool::default(),
            stderr_tail: Vec::new(),
        };
        std::io::Write::write_all(&mut run.stdout, b"1234").unwrap();
        let verdict = |run: &Run| Verdict::of_run(run, allowance).map(|verdict| verdict.abbreviation());
        assert_eq!(verdict(&run), Some("TLE"));
        run.time = allowance.time;
        assert_eq!(verdict(&run), Some("MLE"));
        run.memory_bytes.0 = 100;
        assert_eq!(verdict(&run), Some("OLE"));
        run.stdout.truncate(3).unwrap();
        assert_eq!(verdict(&run), Some("RE"));
        run.ending = Ending::Code(1);
        assert_eq!(verdict(&run), Some("RE"));
        run.ending = Ending::Code(0);
        assert_eq!(verdict(&run), None);
        let checker = crate::judge::compare::Checker::new(crate::Format::USUAL, false);
        assert_eq!(Verdict::of_output(checker.compare_texts(b"1\n", b"2\n")).abbreviation(), "WA");
        assert_eq!(Verdict::of_output(checker.compare_texts(b"1\n", b"1")).abbreviation(), "AC");
    }

    #[test]
    fn verdicts_are_alike_whatever_their_details() {
        let crash = Verdict::RuntimeError(Ending::Signal(11));
        assert!(
            crash.is_like(&Verdict::RuntimeError(Ending::Code(1))) && !crash.is_like(&Verdict::TimeLimit)
        );
    }

    #[test]
    fn the_output_limit_is_as_documented() {
        assert_eq!(Allowance::far_more_than(1000), 4000 + 262_144);
    }
}
