//! Looks for one small edit that makes a wrong program right. The user's file is only read.
//!
//! Edits are tried from the most natural on. Quick builds and a few small cases sort most of them out, and one that is
//! left gets the judge's build and the whole list of cases.

use std::fs;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::edits::Edit;
use super::sanitizers::faulty_line;
use super::{Subject, edits};
use crate::board::Board;
use crate::cases::{COVERING_BOARDS, Case, Cases, MIDDLE_SIZE, Pace, SearchCost};
use crate::execute::Program;
use crate::support::cores;
use crate::support::host::Host;
use crate::verdict::{Run, Tester, Verdict};

const TIME: Duration = Duration::from_millis(9700);
/// No new edit is started after this share of the time, since there would be none left to check it.
const SCREENING_SHARE: f64 = 0.75;
const MAX_EDITS: usize = 288;
/// A quick build gets this long for a small input, beside the time that programs of its language take to start.
const SCREENING_LIMIT: Duration = Duration::from_millis(200);
/// The judge's build gets this long for an input.
const LIMIT: Duration = Duration::from_millis(1500);
/// A case is left out if it is expected to take more seconds than this. The second is for the most open board of a size.
const MAX_SECONDS: f64 = 0.15;
const MAX_OPEN_SECONDS: f64 = 1.0;
const RANDOM_CASES: usize = 20;
/// A format that gives queens has thousands of these.
const MAX_COVERING_CASES: usize = 400;

pub struct Fix {
    pub edit: Edit,
    /// How many inputs the edited program got right. It got none wrong.
    pub passed: u64,
}

struct FixSearch<'a> {
    program: &'a Program,
    cases: Cases,
    failure: &'a Run,
    source: Vec<u8>,
    /// What a quick build must get right, and in what time.
    screening: Vec<Vec<Board>>,
    limit: Duration,
    host: Host<'a>,
}

pub fn find_fix(
    &Subject { program, cases, start_up, failure, .. }: &Subject,
    host: Host,
) -> Result<Option<Fix>> {
    let drafts = program.submission.language.and_then(|language| language.drafts);
    let Some((failure, drafts)) = failure.zip(drafts) else { return Ok(None) };
    let source = fs::read(&program.submission.path)?;
    let edits = edits::of(&source, drafts.syntax);
    let limit = SCREENING_LIMIT + 3 * start_up.unwrap_or_default();
    let is_quick = failure.time.real.min(failure.time.cpu) < limit / 4
        || failure.boards.iter().all(|board| board.size() <= 6);
    let screening =
        is_quick.then(|| failure.boards.clone()).into_iter().chain(screening_cases(cases)).collect();
    let time = program.settings.patience(TIME);
    let search =
        FixSearch { program, cases, failure, source, screening, limit, host: host.ending_after(time) };
    host.or_default_on_timeout(search.among(&edits, drafts.at_once, time))
}

/// A few small inputs that hardly any wrong program gets right.
fn screening_cases(cases: Cases) -> impl Iterator<Item = Vec<Board>> {
    let mut sizes =
        [5, 6, 1].map(|size: usize| size.clamp(cases.problem.smallest, cases.problem.largest)).to_vec();
    sizes.dedup();
    let covering = cases.covering(sizes[0], 3).take(4);
    let fixed = sizes
        .into_iter()
        .filter(|&size| size <= MIDDLE_SIZE)
        .flat_map(move |size| cases.of_size(size).into_iter().take(4));
    fixed.map(|case| case.boards).chain(covering)
}

impl FixSearch<'_> {
    fn among(&self, edits: &[Edit], at_once: usize, time: Duration) -> Result<Option<Fix>> {
        let start = (self.host.now)();
        // The unedited source goes first.
        let candidates: Vec<Option<&Edit>> =
            [None].into_iter().chain(edits.iter().take(MAX_EDITS).map(Some)).collect();
        for wave in candidates.chunks(at_once * cores::count()) {
            let share = ((self.host.now)() - start).div_duration_f64(time);
            if share >= SCREENING_SHARE {
                break;
            }
            let host = self.host.further(share);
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
            // A few at a time, so that a natural edit does not wait for all the others.
            for drafts in drafts.chunks(4 * cores::count()) {
                let passes = cores::map(drafts.len(), |index| {
                    Tester::on_one_core(host)?.passes(
                        &drafts[index].1,
                        self.cases.problem,
                        &self.screening,
                        self.limit,
                    )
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
        let Self { program, host, .. } = *self;
        let text = edit.applied_to(&self.source);
        let (edited, sanitized) =
            cores::join(|| program.edited(&text, host), || program.edited_and_sanitized(&text, host));
        let Some(edited) = edited? else { return Ok(None) };
        let failing = std::slice::from_ref(&self.failure.boards);
        if sanitized.map_or(Ok(false), |sanitized| self.has_new_fault(&sanitized))?
            || !Tester::on_one_core(host)?.passes(
                &edited,
                self.cases.problem,
                failing,
                program.time_limit(),
            )?
        {
            return Ok(None);
        }
        Ok(self.count_passes(&edited)?.map(|passed| Fix { edit: edit.clone(), passed: passed + 1 }))
    }

    /// An edit can give the right answers by luck, as with a negative index. Its `sanitized` build shows that.
    fn has_new_fault(&self, sanitized: &Program) -> Result<bool> {
        let mut tester = Tester::on_one_core(self.host)?;
        let mut line_in = |program: &Program, boards: &[Board]| -> Result<Option<usize>> {
            let run = tester.test(program, self.cases.problem, boards, 4 * self.limit)?;
            Ok(run.and_then(|run| faulty_line(&run, &program.submission.name())))
        };
        for boards in &self.screening {
            if let (Some(line), Some(unedited)) =
                (line_in(sanitized, boards)?, self.program.sanitized(self.host)?)
            {
                return Ok(line_in(unedited, boards)? != Some(line));
            }
        }
        Ok(false)
    }

    /// How many of the cases an `edited` program gets right, unless it gets one wrong. Its speed does not matter, so
    /// they run on all cores. The covering and random ones end when the time does.
    fn count_passes(&self, edited: &Program) -> Result<Option<u64>> {
        let Self { cases, host, .. } = *self;
        let tally = Mutex::new((Some(0), Pace::default()));
        let lock = || tally.lock().expect("its holders do not panic");
        let attempt = |Case { boards, cost }: &Case| {
            let seconds = if *cost == SearchCost::Longest { MAX_OPEN_SECONDS } else { MAX_SECONDS };
            let is_slow = *cost != SearchCost::Negligible && lock().1.predict(boards) > seconds;
            if is_slow || lock().0.is_none() {
                return Ok(());
            }
            let limit = LIMIT.max(edited.time_limit() / 10);
            let Some(run) = Tester::on_one_core(host)?.test(edited, cases.problem, boards, limit)? else {
                return Ok(());
            };
            // A time-out on one small board is an endless loop.
            let is_slow =
                run.verdict == Verdict::TimeLimit && (boards.len() > 1 || boards[0].size() > MIDDLE_SIZE);
            let (passed, pace) = &mut *lock();
            pace.record(boards, run.time.real);
            *passed =
                passed.filter(|_| run.passed() || is_slow).map(|passed| passed + u64::from(run.passed()));
            Ok(())
        };
        let try_all = |some: Vec<Case>| {
            cores::map(some.len(), |index| attempt(&some[index])).into_iter().collect::<Result<()>>()
        };
        cases.problem.sizes().try_for_each(|size| try_all(cases.of_size(size)))?;
        attempt(&Case { boards: cases.fullest(0), cost: SearchCost::Longest })?;
        if lock().0.is_some() {
            let covering = cases.problem.sizes().rev().flat_map(|size| cases.covering(size, COVERING_BOARDS));
            let rest = covering.take(MAX_COVERING_CASES).chain(cases.random().take(RANDOM_CASES));
            host.or_default_on_timeout(try_all(
                rest.map(|boards| Case { boards, cost: SearchCost::Ordinary }).collect(),
            ))?;
        }
        Ok(lock().0)
    }
}
