//! Compares an output with the answer, and says what a judge would say.

mod compare;
mod listing;
mod outline;
mod output_text;
mod run;
mod tester;
mod textbook;
mod witness;

use std::io;

pub use self::compare::Checker;
pub use self::listing::{Queen, Shown};
pub use self::outline::Outline;
pub use self::run::Run;
pub use self::tester::{Tester, allowance};
pub use self::textbook::{Printout, READABLE_SIZES};
pub use self::witness::{Witness, WitnessKind};
use crate::execute::{Exceeded, Execution, Termination};
use crate::problem::Expect;
use crate::support::text::Text;

/// How an output differs from the expected one. Case k is the answer for board k.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    pub witness: Option<Box<Witness>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With the compiler's first messages.
    CompileError(Text),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError(Termination),
    WrongAnswer(Mismatch),
    /// The output of a textbook program, which may be right or wrong.
    Unreadable(Text),
    Accepted,
}

impl Verdict {
    /// The verdict that needs no look at the answers, if there is one.
    pub fn of_failure(execution: &Execution) -> Option<Self> {
        match execution.exceeded() {
            Some(Exceeded::Time) => Some(Self::TimeLimit),
            Some(Exceeded::Memory) => Some(Self::MemoryLimit),
            Some(Exceeded::Output) => Some(Self::OutputLimit),
            None => (!execution.ended_well()).then_some(Self::RuntimeError(execution.ending)),
        }
    }

    /// The verdict of a textbook program for a board of this `size`. Its exit code is forgiven.
    pub fn of_textbook(execution: &mut Execution, expect: Expect, size: usize) -> io::Result<Self> {
        if execution.ended_by_itself() {
            execution.ending = Termination::Code(0);
        }
        let Some(failure) = Self::of_failure(execution) else {
            return Ok(Printout::of(&execution.stdout, size)?.judge(expect).err().unwrap_or(Self::Accepted));
        };
        // An illegal board near the start says more than that there are too many.
        let start = execution.stdout.start.get(..64 << 10).filter(|_| failure == Self::OutputLimit);
        let is_illegal = |wrong: &Self| wrong.witness().is_some_and(|own| own.kind == WitnessKind::Attack);
        let wrong = start.and_then(|start| Printout::read(start, size).judge(expect).err());
        Ok(wrong.filter(is_illegal).unwrap_or(failure))
    }

    pub fn of_output(mismatch: Option<Mismatch>) -> Self {
        mismatch.map_or(Self::Accepted, Self::WrongAnswer)
    }

    pub fn witness(&self) -> Option<&Witness> {
        if let Self::WrongAnswer(mismatch) = self { mismatch.witness.as_deref() } else { None }
    }

    pub fn abbreviation(&self) -> &'static str {
        match self {
            Self::CompileError(_) => "CE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError(_) => "RE",
            Self::WrongAnswer(_) => "WA",
            Self::Unreadable(_) => "ERROR",
            Self::Accepted => "AC",
        }
    }
}
