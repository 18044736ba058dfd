//! What became of one input.

use std::path::PathBuf;

use anyhow::Result;

use super::grader::WrongAnswerFile;
use crate::board::Board;
use crate::execute::{CannotRun, CompileError, Execution};
use crate::format::Writer;
use crate::problem::Problem;
use crate::support::host::{Host, Interrupted};
use crate::support::spool::Spool;
use crate::support::text::Text;
use crate::verdict::{Run, Verdict};

/// What became of one file.
#[derive(Clone)]
pub enum TestOutcome {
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

pub struct TestReport {
    pub name: String,
    pub outcome: TestOutcome,
    /// The time it took to run the program, or else to count.
    pub seconds: Option<f64>,
    pub run: Option<Execution>,
    pub boards: u64,
    pub culprit: Option<Culprit>,
    /// What is wrong with the answer file, if that is the cause of the mismatch.
    pub file_at_fault: Option<Text>,
    /// For a textbook program: the size at which it has failed, or else what it prints.
    pub size: Option<usize>,
    pub understood: Option<Text>,
}

impl TestReport {
    pub fn new(name: String, outcome: TestOutcome) -> Self {
        Self {
            name,
            outcome,
            seconds: None,
            run: None,
            boards: 0,
            culprit: None,
            file_at_fault: None,
            size: None,
            understood: None,
        }
    }

    pub fn graded(name: String, verdict: Verdict) -> Self {
        Self::new(name, TestOutcome::Graded(verdict))
    }

    /// The report of a `run` on an input of our own.
    pub fn of_run(name: String, run: &Run, problem: Problem) -> Result<Self> {
        let writer = problem.writer;
        let culprit = run.culprit().map(|(index, board)| -> Result<Culprit> {
            let mut before = writer.opening(1);
            run.boards[..index].iter().try_for_each(|board| writer.board(board, &mut before))?;
            let mut own = String::new();
            writer.board(board, &mut own)?;
            let line = 1 + before.lines().count() + own.lines().take_while(|line| line.is_empty()).count();
            Ok(Culprit { board: board.clone(), line: line as u64, writer, saved: None })
        });
        let execution =
            Execution { stdout: Spool::default(), stderr_tail: run.stderr_tail.clone(), ..run.execution };
        let report = Self::graded(name, run.verdict.clone()).with_execution(execution);
        let size = problem.textbook.map(|_| run.boards[0].size());
        Ok(Self { boards: run.boards.len() as u64, culprit: culprit.transpose()?, size, ..report })
    }

    pub fn with_execution(self, run: Execution) -> Self {
        Self { seconds: Some(run.time.real.as_secs_f64()), run: Some(run), ..self }
    }

    /// The report of a failed build, if the source is to blame. Any other error is passed on.
    pub fn of_failed_build(name: String, error: anyhow::Error) -> Result<Self> {
        Ok(Self::graded(name, Verdict::CompileError(error.downcast::<CompileError>()?.messages)))
    }

    /// Tells the user of an `error` that concerns one test or one program. One that ends all the work is passed on.
    pub fn of_trouble(name: String, error: anyhow::Error, host: Host) -> Result<Self> {
        if error.is::<Interrupted>() || error.is::<CannotRun>() {
            return Err(error);
        }
        (host.complain)(&error);
        let file_at_fault = error.is::<WrongAnswerFile>().then(|| Text::verbatim(error.to_string()));
        Ok(Self { file_at_fault, ..Self::new(name, TestOutcome::Trouble(format!("{error:#}"))) })
    }

    pub fn cpu_seconds(&self) -> Option<f64> {
        self.run.as_ref().map(|run| run.time.cpu.as_secs_f64())
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        if let TestOutcome::Graded(verdict) = &self.outcome { Some(verdict) } else { None }
    }

    /// `None` if there is no verdict.
    pub fn passed(&self) -> Option<bool> {
        self.verdict()
            .filter(|verdict| !matches!(verdict, Verdict::Unreadable(_)))
            .map(|verdict| *verdict == Verdict::Accepted)
    }

    pub fn label(&self) -> &'static str {
        match &self.outcome {
            TestOutcome::Graded(verdict) => verdict.abbreviation(),
            TestOutcome::Missing => "MISSING",
            TestOutcome::Written(_) => "WRITTEN",
            TestOutcome::GaveUp => "TIMEOUT",
            TestOutcome::Trouble(_) => "ERROR",
        }
    }
}
