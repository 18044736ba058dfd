//! Looks for one small edit that makes a wrong program right. The user's file is only read.
//!
//! Edits are tried from the most likely on. Quick builds and a few small cases sort most of them out, and one that is
//! left gets the judge's build and the whole test again.

use std::fs;
use std::time::Duration;

use anyhow::Result;

use super::edits::Edit;
use super::place::lines_named;
use super::sanitizers::faulty_line;
use super::{Diagnosis, Subject, edits};
use crate::board::Board;
use crate::cases::{Cases, MIDDLE_SIZE};
use crate::execute::Program;
use crate::problem::{Expect, Problem};
use crate::support::cores;
use crate::support::host::{Budget, Host};
use crate::support::text::Text;
use crate::verdict::{Run, Tester};

/// The CPU time of all its runs and builds. The test of an edit that has been begun is finished all the same.
const BUDGET: Duration = Duration::from_secs(30);
/// A quick build gets this long for a small input, beside the time that programs of its language take to start.
const SCREENING_LIMIT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct FixOutcome {
    pub found: Option<Fix>,
    /// Whether the time ran out first.
    pub is_cut_short: bool,
}

pub struct Fix {
    pub edit: Edit,
    pub retest: Retest,
}

/// How an edited program has done in the whole test, in which it got no answer wrong.
pub struct Retest {
    pub passed: u64,
    pub is_too_slow: bool,
    /// What a textbook program prints.
    pub understood: Option<Text>,
}

/// Gives a program the whole test. It also returns the time that took.
type WholeTest<'a> = &'a dyn Fn(&Program) -> Result<(Option<Retest>, Duration)>;

struct FixSearch<'a> {
    program: &'a Program,
    problem: Problem,
    failure: &'a Run,
    source: Vec<u8>,
    /// What a quick build must get right, and in what time.
    screening: Vec<Vec<Board>>,
    limit: Duration,
    whole_test: WholeTest<'a>,
    budget: &'a Budget,
    host: Host<'a>,
}

pub fn find_fix(
    subject: &Subject,
    diagnosis: &Diagnosis,
    whole_test: WholeTest,
    host: Host,
) -> Result<FixOutcome> {
    let Subject { program, cases, start_up, failure, .. } = *subject;
    let drafts = program.submission.language.and_then(|language| language.drafts);
    let Some((failure, drafts)) = failure.zip(drafts) else { return Ok(FixOutcome::default()) };
    let source = fs::read(&program.submission.path)?;
    let name = program.submission.name();
    let findings = diagnosis.cause.iter().chain(&diagnosis.warnings);
    let suspects: Vec<usize> =
        findings.flat_map(|finding| lines_named(&finding.explanation.en, &name)).collect();
    let edits = edits::of(&source, drafts.syntax, &suspects);
    let mut problem = cases.problem;
    // A textbook program that is mended may print boards where it printed none, or many where it printed one.
    if problem.textbook != Some(Expect::All) {
        problem.textbook = program.settings.problem.textbook;
    }
    let limit = SCREENING_LIMIT + 3 * start_up.unwrap_or_default();
    let is_quick = failure.time.real.min(failure.time.cpu) < limit / 2
        || failure.boards.iter().all(|board| board.size() <= 6);
    let mut screening: Vec<_> =
        is_quick.then(|| failure.boards.clone()).into_iter().chain(screening_cases(cases)).collect();
    screening.dedup();
    let budget = &Budget::new(program.settings.patience(BUDGET));
    let host = Host { budget: Some(budget), ..host };
    let search = FixSearch { program, problem, failure, source, screening, limit, whole_test, budget, host };
    let found = host.or_default_on_timeout(search.among(&edits, drafts.at_once))?;
    Ok(FixOutcome { is_cut_short: found.is_none() && budget.is_spent(), found })
}

/// A few small inputs that hardly any wrong program gets right.
fn screening_cases(cases: Cases) -> impl Iterator<Item = Vec<Board>> {
    let mut sizes =
        [5, 6, 1].map(|size: usize| size.clamp(cases.problem.smallest, cases.problem.largest)).to_vec();
    sizes.dedup();
    let covering = cases.covering(sizes[0], 3).take(4);
    sizes.retain(|&size| size <= MIDDLE_SIZE);
    let fixed = sizes.into_iter().flat_map(move |size| cases.of_size(size).into_iter().take(4));
    fixed.map(|case| case.boards).chain(covering)
}

impl FixSearch<'_> {
    fn among(&self, edits: &[Edit], at_once: usize) -> Result<Option<Fix>> {
        // The unedited source goes first.
        let candidates: Vec<Option<&Edit>> = [None].into_iter().chain(edits.iter().map(Some)).collect();
        for wave in candidates.chunks(at_once * cores::count()) {
            let host = self.host.further(self.budget.share_spent());
            let text = |edit: &Option<&Edit>| {
                edit.map_or_else(|| self.source.clone(), |edit| edit.applied_to(&self.source))
            };
            let texts: Vec<Vec<u8>> = wave.iter().map(text).collect();
            let parts: Vec<&[Vec<u8>]> = texts.chunks(texts.len().div_ceil(cores::count())).collect();
            let built: Result<Vec<_>> =
                cores::map(parts.len(), |part| self.program.drafts(parts[part], host)).into_iter().collect();
            let drafts = wave.iter().zip(built?.into_iter().flatten());
            let drafts: Vec<(Option<&Edit>, Program)> =
                drafts.filter_map(|(edit, draft)| Some((*edit, draft?))).collect();
            let Self { problem, screening, limit, .. } = self;
            // A few at a time, so that a natural edit does not wait for all the others.
            for drafts in drafts.chunks(4 * cores::count()) {
                let passes = cores::map(drafts.len(), |index| {
                    Tester::on_one_core(host)?.passes(&drafts[index].1, *problem, screening, *limit)
                });
                for ((edit, _), passes) in drafts.iter().zip(passes) {
                    match (edit, passes?) {
                        (_, false) => {}
                        // Only the judge's build fails, or only a large input, so quick builds can sort out nothing.
                        // Any edit may hide undefined behaviour by luck, so only those are tried that could remove it.
                        (None, true) => {
                            let mut defining = edits.iter().filter(|edit| edit.may_define());
                            return defining.find_map(|edit| self.confirm(edit).transpose()).transpose();
                        }
                        (Some(edit), true) => {
                            if let Some(fix) = self.confirm(edit)? {
                                return Ok(Some(fix));
                            }
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn confirm(&self, edit: &Edit) -> Result<Option<Fix>> {
        let Self { program, problem, host, .. } = *self;
        let Some(edited) = program.edited_both(&edit.applied_to(&self.source), host)? else {
            return Ok(None);
        };
        let (tester, failing) = (&mut Tester::on_one_core(host)?, std::slice::from_ref(&self.failure.boards));
        if self.has_new_fault(&edited, tester)?
            || !tester.passes(&edited, problem, failing, program.time_limit())?
        {
            return Ok(None);
        }
        let (retest, time) = (self.whole_test)(&edited)?;
        self.budget.charge(time);
        Ok(retest.map(|retest| Fix { edit: edit.clone(), retest }))
    }

    /// An edit can give the right answers by luck, as with a negative index. The sanitizers show that.
    fn has_new_fault(&self, edited: &Program, tester: &mut Tester) -> Result<bool> {
        let mut line_in = |program: &Program, boards: &[Board]| -> Result<Option<usize>> {
            let Some(sanitized) = program.sanitized(self.host)? else { return Ok(None) };
            let run = tester.test(sanitized, self.problem, boards, 4 * self.limit)?;
            Ok(run.and_then(|run| faulty_line(&run, &program.submission.name())))
        };
        for boards in &self.screening {
            if let Some(line) = line_in(edited, boards)? {
                return Ok(line_in(self.program, boards)? != Some(line));
            }
        }
        Ok(false)
    }
}
