//! Cuts the first wrong board out of its input, as a test that still fails.

use std::path::Path;

use anyhow::{Context, Result};
use bstr::ByteSlice;

use super::grader::Grader;
use super::loaded::LoadedTest;
use super::report::TestReport;
use crate::execute::Program;
use crate::format::LineEnds;
use crate::testset::save_test;
use crate::verdict::{Mismatch, Verdict};

pub(super) const NOT_SAVED: &str = "the failure is not saved, because our own count of it gave up";

impl Grader<'_> {
    /// Saves the first wrong board of `report` into `folder`, with as much of the input as `program` needs to fail.
    pub fn save_culprit(
        &mut self,
        loaded: &LoadedTest,
        report: &mut TestReport,
        program: Option<&Program>,
        folder: &Path,
    ) -> Result<()> {
        let (Some(&Verdict::WrongAnswer(Mismatch { index, .. })), Some(_)) =
            (report.verdict(), &report.culprit)
        else {
            return Ok(());
        };
        let (whole, all) = loaded.whole()?;
        // The line ends may be what the program trips over.
        let line_ends = if whole.contains_str("\r\n") { LineEnds::Crlf } else { LineEnds::Lf };
        let problem = loaded.problem.with_line_ends(line_ends);
        let end = index + 1;
        // The board alone, then with ever more of those before it, and at last the whole input as it was.
        let mut failing = (whole, &all[..]);
        for length in std::iter::successors(Some(1), |&length| (length < end).then(|| end.min(2 * length))) {
            let boards = &all[end - length..end];
            let run = program
                .map(|program| self.tester.test(program, problem, boards, program.time_limit()))
                .transpose()?;
            if run.is_none_or(|run| run.is_some_and(|run| !run.passed())) {
                failing = (problem.input(boards)?, boards);
                break;
            }
        }
        let (input, boards) = failing;
        let answer =
            self.tester.expected(problem, boards)?.context(NOT_SAVED).context(loaded.test.input.shown())?;
        let stem =
            format!("{}-board-{end}", loaded.test.input.path().file_stem().unwrap_or_default().display());
        let path = save_test(folder, &stem, problem, [&input, &answer])?;
        report.culprit.iter_mut().for_each(|culprit| culprit.saved = Some((path.clone(), boards.len())));
        Ok(())
    }
}
