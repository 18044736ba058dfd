//! `check` for the problem `textbook`, which makes its own inputs.

use anyhow::{Result, ensure};

use super::record::Record;
use super::report::TestReport;
use super::{saved, stress};
use crate::execute::Program;
use crate::explain::size_of;
use crate::problem::{Expect, Problem};
use crate::support::spool::Spool;
use crate::verdict::{Printout, Tester, Verdict};

/// One report for all the sizes that were tried, and what its diagnosis needs.
pub(super) fn of_program(program: &Program, tester: &mut Tester) -> Result<(TestReport, Record)> {
    let (cases, outcome) = stress::FailureSearch::run(program, 1, None, tester)?;
    let (name, seconds) = (program.submission.name(), Some(outcome.slowest.real.as_secs_f64()));
    let report = match outcome.failing_run() {
        Some(run) => TestReport::of_run(name, run, cases.problem)?,
        None => TestReport {
            understood: outcome.understood,
            seconds,
            ..TestReport::graded(name, Verdict::Accepted)
        },
    };
    let failure = outcome.failure.map(|failure| failure.run);
    Ok((report, Record::of_search(cases.problem, outcome.start_up, failure)))
}

pub(super) fn of_saved_output(name: String, output: &Spool, problem: Problem) -> Result<TestReport> {
    ensure!(
        !problem.sizes_are_named || problem.smallest == problem.largest,
        "a saved output is for one size"
    );
    let output = saved::output(output.reader()?, false)?;
    let size = if problem.sizes_are_named { problem.smallest } else { size_of(&output.start, None) };
    Ok(match Printout::of(&output, size)?.judge(problem.textbook.unwrap_or(Expect::Anything)) {
        Ok(understood) => {
            TestReport { understood: Some(understood), ..TestReport::graded(name, Verdict::Accepted) }
        }
        Err(verdict) => TestReport { size: Some(size), ..TestReport::graded(name, verdict) },
    })
}
