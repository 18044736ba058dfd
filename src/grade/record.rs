//! What a program's runs on stored tests leave for its diagnosis.

use std::time::Duration;

use anyhow::Result;

use super::loaded::LoadedTest;
use super::report::TestReport;
use crate::cases::Cases;
use crate::execute::Program;
use crate::explain::{Diagnosis, Occasion, Subject, diagnose};
use crate::problem::Problem;
use crate::support::host::Host;
use crate::verdict::{Run, Verdict};

/// A failing input is held in memory, so a larger one is not diagnosed.
const LARGEST_INPUT: u64 = 16 << 20;

#[derive(Default)]
pub struct Record {
    /// That of the failure, or else of the first test.
    problem: Option<Problem>,
    /// What the tests hold, with one bit for each size.
    sizes: u128,
    most_boards: u64,
    start_up: Option<Duration>,
    has_failed: bool,
    pub has_timed_out: bool,
    /// The failure that is easiest to explain: a wrong answer goes first and a time-out last, and then the shorter input.
    failure: Option<((bool, bool, u64), Run)>,
}

impl Record {
    /// For a program that was tried on every size of the `problem`.
    pub fn of_search(problem: Problem, start_up: Option<Duration>, failure: Option<Run>) -> Self {
        let (sizes, has_failed) = (1 << problem.smallest | 1 << problem.largest, failure.is_some());
        let failure = failure.map(|run| (Default::default(), run));
        Self {
            problem: Some(problem),
            sizes,
            most_boards: 1,
            start_up,
            has_failed,
            has_timed_out: false,
            failure,
        }
    }

    /// Takes note of the `report` of a run, and takes the output out of it.
    pub fn add(&mut self, loaded: &LoadedTest, report: &mut TestReport) -> Result<()> {
        let (Some(verdict), Some(run)) = (report.verdict().cloned(), &mut report.run) else { return Ok(()) };
        let execution = run.take_output();
        self.problem.get_or_insert(loaded.problem);
        self.sizes |= loaded.sizes;
        self.most_boards = self.most_boards.max(loaded.boards);
        let is_slow = verdict == Verdict::TimeLimit;
        self.start_up = self.start_up.into_iter().chain((!is_slow).then_some(execution.time.real)).min();
        if verdict == Verdict::Accepted {
            return Ok(());
        }
        (self.has_failed, self.has_timed_out) = (true, self.has_timed_out || is_slow);
        let rank = (is_slow, !matches!(verdict, Verdict::WrongAnswer(_)), loaded.length);
        let is_easier = self.failure.as_ref().is_none_or(|(easiest, _)| rank < *easiest);
        if is_easier && loaded.length <= LARGEST_INPUT {
            let (input, boards) = loaded.whole()?;
            (self.problem, self.failure) =
                (Some(loaded.problem), Some((rank, Run { execution, verdict, input, boards })));
        }
        Ok(())
    }

    pub fn diagnose(&self, program: &Program, occasion: Occasion, host: Host) -> Result<Diagnosis> {
        let failure = self.failure.as_ref().map(|(_, run)| run);
        let Some(mut problem) =
            self.problem.filter(|_| self.sizes != 0 && failure.is_some() == self.has_failed)
        else {
            return Ok(Diagnosis::default());
        };
        problem.boards = self.most_boards as usize;
        let sizes = self.sizes.trailing_zeros() as usize..=self.sizes.ilog2() as usize;
        let cases =
            Cases { problem, seed: 1 }.within(problem.writer.only_size().map_or(sizes, |only| only..=only));
        diagnose(&Subject { program, cases, start_up: self.start_up, failure, occasion }, host)
    }
}
