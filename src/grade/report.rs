//! What became of one input.

use std::path::PathBuf;

use crate::board::Board;
use crate::execute::CompileError;
use crate::format::Writer;
use crate::support::text::Text;
use crate::verdict::{Run, Verdict};

/// What became of one file.
pub enum Outcome {
    Graded(Verdict),
    /// There is no answer file to compare with.
    Missing,
    /// The answer file was absent, and has been written here.
    Written(PathBuf),
    /// Our own count ran out of time.
    GaveUp,
    Trouble(String),
}

/// The first board whose answer is not the expected one.
pub struct Culprit {
    pub board: Board,
    /// Its line in the input.
    pub line: u64,
    /// Writes boards as the input has them.
    pub writer: Writer,
    /// Where it was saved as a test, and how many boards that test needed to fail.
    pub saved: Option<(PathBuf, usize)>,
}

pub struct Report {
    pub name: String,
    pub outcome: Outcome,
    /// The time it took to run the program, or else to count.
    pub seconds: Option<f64>,
    pub run: Option<Run>,
    pub boards: u64,
    pub culprit: Option<Culprit>,
    /// What is wrong with the answer file, if that is the cause of the mismatch.
    pub file_at_fault: Option<Text>,
}

impl Report {
    pub fn new(name: String, outcome: Outcome) -> Self {
        Self { name, outcome, seconds: None, run: None, boards: 0, culprit: None, file_at_fault: None }
    }

    pub fn with_run(self, run: Run) -> Self {
        Self { seconds: Some(run.time.real.as_secs_f64()), run: Some(run), ..self }
    }

    /// The report of a failed build, if the source is to blame. Any other error is passed on.
    pub fn of_failed_build(name: String, error: anyhow::Error) -> anyhow::Result<Self> {
        Ok(Self::new(
            name,
            Outcome::Graded(Verdict::CompileError(error.downcast::<CompileError>()?.messages)),
        ))
    }

    pub fn cpu_seconds(&self) -> Option<f64> {
        self.run.as_ref().map(|run| run.time.cpu.as_secs_f64())
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        if let Outcome::Graded(verdict) = &self.outcome { Some(verdict) } else { None }
    }

    pub fn label(&self) -> &'static str {
        match &self.outcome {
            Outcome::Graded(verdict) => verdict.abbreviation(),
            Outcome::Missing => "MISSING",
            Outcome::Written(_) => "WRITTEN",
            Outcome::GaveUp => "TIMEOUT",
            Outcome::Trouble(_) => "ERROR",
        }
    }
}
