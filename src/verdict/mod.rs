//! Compares an output with the answer, and says what a judge would say.

mod compare;
mod listing;
mod output_text;
mod run;
mod tester;

pub use self::compare::Checker;
pub use self::listing::{Queen, Shown, illegality};
pub use self::run::{Allowance, Run, Times};
pub use self::tester::{Tester, allowance, counts};
use crate::support::text::Text;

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

/// How an output differs from the expected one. Case k is the answer for board k.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// How many cases are in both and differ, are only expected, and are only in the output.
    pub wrong: usize,
    pub missing: usize,
    pub extra: usize,
    /// The index of the first case that differs, and what each side has there.
    pub index: usize,
    pub expected: Option<Vec<u8>>,
    pub got: Option<Vec<u8>>,
    /// What to call a case.
    pub noun: Text,
    /// What is wrong with that case, where the answers are placements.
    pub reason: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With the compiler's first messages.
    CompileError(Text),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError(Ending),
    /// It ended well, and its output is still to be compared. No report has this.
    Ungraded,
    WrongAnswer(Mismatch),
    Accepted,
}

impl Verdict {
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
            Self::Ungraded => "?",
            Self::WrongAnswer(_) => "WA",
            Self::Accepted => "AC",
        }
    }
}
