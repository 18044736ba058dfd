//! What a program's runs on stored tests leave for its diagnosis.

use std::time::Duration;

use anyhow::Result;

use super::reproduce::Original;
use super::survey::Survey;
use crate::cases::Scope;
use crate::execute::Program;
use crate::explain::{Diagnosis, Occasion, Subject, diagnose};
use crate::grade::report::Report;
use crate::problem::Problem;
use crate::support::host::Host;
use crate::verdict::{Run, Verdict};

/// A failing input is held in memory, so a larger one is not diagnosed.
const LARGEST_INPUT: u64 = 16 << 20;

#[derive(Default)]
pub struct Record {
    /// One for each way in which tests are written, in the order of their first tests.
    kinds: Vec<Kind>,
    start_up: Option<Duration>,
    /// How many more of the tests have their format in doubt than do not.
    doubted_lead: i64,
    has_failed: bool,
    /// The failure that is easiest to explain.
    failure: Option<Failure>,
}

/// What the tests in one format hold.
struct Kind {
    problem: Problem,
    /// One bit for each size.
    sizes: u128,
    most_boards: u64,
}

impl Kind {
    fn is_for(&self, problem: Problem) -> bool {
        let traits =
            |Problem { format, writer, .. }| (format, writer.holds_blocked_squares(), writer.only_size());
        traits(self.problem) == traits(problem)
    }
}

struct Failure {
    /// The lower, the easier: a wrong answer goes first and a time-out last, and then the shorter input.
    rank: (bool, bool, u64),
    problem: Problem,
    run: Run,
}

impl Record {
    /// Takes note of the `report` of a run, and takes the output out of it if that may be needed.
    pub fn add(&mut self, survey: &Survey, report: &mut Report) -> Result<()> {
        let Some(verdict) = report.verdict().cloned() else { return Ok(()) };
        match self.kinds.iter_mut().find(|kind| kind.is_for(survey.problem)) {
            Some(kind) => {
                kind.sizes |= survey.sizes;
                kind.most_boards = kind.most_boards.max(survey.boards);
            }
            None => self.kinds.push(Kind {
                problem: survey.problem,
                sizes: survey.sizes,
                most_boards: survey.boards,
            }),
        }
        self.doubted_lead += if survey.doubted && survey.answer_file.is_some() { 1 } else { -1 };
        let time = report.run.as_ref().map(|run| run.time.real).filter(|_| verdict != Verdict::TimeLimit);
        self.start_up = self.start_up.into_iter().chain(time).min();
        if verdict == Verdict::Accepted {
            return Ok(());
        }
        self.has_failed = true;
        let rank =
            (verdict == Verdict::TimeLimit, !matches!(verdict, Verdict::WrongAnswer(_)), survey.length);
        let is_easier = self.failure.as_ref().is_none_or(|failure| rank < failure.rank);
        if is_easier
            && report.file_at_fault.is_none()
            && survey.length <= LARGEST_INPUT
            && let Some(run) = &mut report.run
        {
            let Original { bytes: input, boards, .. } = Original::of(survey)?;
            let stdout = std::mem::take(&mut run.stdout);
            let run = Run { stdout, stderr_tail: run.stderr_tail.clone(), verdict, input, boards, ..*run };
            self.failure = Some(Failure { rank, problem: survey.problem, run });
        }
        Ok(())
    }

    pub fn diagnose(&self, program: &Program, occasion: Occasion, host: Host) -> Result<Diagnosis> {
        let problem = self.failure.as_ref().map(|failure| failure.problem).or(self
            .kinds
            .first()
            .map(|kind| kind.problem)
            .filter(|_| !self.has_failed));
        let kind = problem
            .and_then(|problem| self.kinds.iter().find(|kind| kind.is_for(problem) && kind.sizes != 0));
        let Some((problem, kind)) = problem.zip(kind) else { return Ok(Diagnosis::default()) };
        let sizes = kind.sizes.trailing_zeros() as usize..=kind.sizes.ilog2() as usize;
        let scope = Scope::new(problem.writer, sizes, kind.most_boards as usize, 1);
        let failure = self.failure.as_ref().map(|failure| &failure.run);
        diagnose(
            &Subject {
                program,
                problem,
                scope,
                start_up: self.start_up,
                failure,
                format_in_doubt: self.doubted_lead > 0,
                occasion,
            },
            host,
        )
    }
}
