//! `stress`: looks for an input that a program gets wrong, and explains it.

mod search;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::search::{Failure, FailureSearch, NotTried, StressOutcome};
use super::report::TestReport;
use super::reproduce::NOT_SAVED;
use crate::cases::{Cases, MIDDLE_SIZE};
use crate::execute::{ByHand, Environment, IoFiles, Program, Settings, Submission, Termination};
use crate::explain::{
    Diagnosis, Finding, Fit, FixOutcome, Occasion, Retest, Subject, bare_method, diagnose,
    failure_under_sanitizers, find_fix, recognise,
};
use crate::problem::{Problem, ProblemFlags};
use crate::run::{CountOptions, Counter};
use crate::support::host::Host;
use crate::testset::save_test;
use crate::verdict::{Run, Tester, Verdict};

pub struct StressRequest {
    pub command: Vec<OsString>,
    pub flags: ProblemFlags,
    pub io_files: IoFiles,
    pub environment: Environment,
    pub is_confined: bool,
    pub counting: CountOptions,
    pub seed: u64,
    pub rounds: Option<u32>,
    /// The folder in which to save a failing input.
    pub save: Option<PathBuf>,
}

pub struct StressReport {
    pub submission: Submission,
    pub problem: Problem,
    /// The verdict that the judge gives whatever the answers are, if there is one.
    pub refusal: Option<JudgeRefusal>,
    /// `None` if we could not build it either.
    pub testing: Option<Testing>,
}

pub struct JudgeRefusal {
    pub report: TestReport,
    pub cause: Option<Finding>,
}

/// What running the program has shown.
pub struct Testing {
    pub outcome: StressOutcome,
    pub diagnosis: Diagnosis,
    pub by_hand: ByHand,
    /// For a failure: its report, the right output unless our count gave up, and where it was saved.
    pub report: Option<TestReport>,
    pub expected: Option<Vec<u8>>,
    pub saved: Option<Result<PathBuf>>,
    pub fix: FixOutcome,
}

/// The search for a fix takes long, so the report is shown to `before_fix` as soon as only that is missing.
pub fn stress(
    request: &StressRequest,
    host: Host,
    before_fix: &mut dyn FnMut(&StressReport) -> Result<()>,
) -> Result<StressReport> {
    let submission = Submission::new(&request.command, &request.environment)?;
    let tester = &mut Tester::new(Counter::new(&request.counting)?, host);
    let (problem, built) = build_for_its_problem(request, &submission, tester)?;
    let mut report = StressReport { submission, problem, refusal: None, testing: None };
    let program = match built {
        Ok(program) => program,
        Err(error) => {
            let failed = TestReport::of_failed_build(report.submission.name(), error)?;
            report.refusal = Some(JudgeRefusal { report: failed, cause: None });
            return before_fix(&report).map(|()| report);
        }
    };

    let (cases @ Cases { problem, .. }, mut outcome) =
        FailureSearch::run(&program, request.seed, request.rounds, tester)?;
    report.problem = problem;
    report.refusal = refusal(&program, &outcome, tester)?;

    let (program, start_up) = (&program, outcome.start_up);
    let subject = Subject { program, cases, start_up, failure: None, occasion: Occasion::Stress };
    let mut diagnosis =
        diagnose(&Subject { failure: outcome.failing_run(), ..subject }, host.busy(super::DIAGNOSING, 0.0))?;
    let refused_for =
        report.refusal.as_ref().and_then(|refusal| refusal.cause.as_ref()).map(|cause| cause.key);
    diagnosis.warnings.retain(|warning| Some(warning.key) != refused_for);
    if let Some(witness) = diagnosis.witness.take_if(|_| problem.textbook.is_none()) {
        // Its board shows the bug better than the smallest failing one, so the whole report is about that.
        let run =
            tester.test(program, problem, std::slice::from_ref(&witness.board), program.time_limit())?;
        if let Some(run) = run.filter(|run| run.culprit().is_some()) {
            outcome.replace_failure(run);
            diagnosis.witness = Some(witness);
        }
    }

    let failure = outcome.failing_run();
    let expected = failure.map(|run| tester.expected(problem, &run.boards)).transpose()?.flatten();
    let saved = failure.zip(request.save.as_deref()).map(|(run, folder)| {
        save_test(folder, "stress", problem, [&run.input, expected.as_deref().context(NOT_SAVED)?])
    });
    let failed = failure.map(|run| TestReport::of_run(String::new(), run, problem)).transpose()?;
    let (by_hand, fix) = (program.built.by_hand.clone(), FixOutcome::default());
    report.testing = Some(Testing { outcome, diagnosis, by_hand, report: failed, expected, saved, fix });
    host.tick()?;
    before_fix(&report)?;

    if let Some(testing) = report.testing.as_mut().filter(|testing| testing.diagnosis.may_be_a_slip()) {
        let host = host.busy("trying small edits; Ctrl-C skips this", 0.0);
        // An output that we cannot read may be right, unless it is empty.
        let is_wrong = |run: &&Run| !matches!(run.verdict, Verdict::Unreadable(_)) || run.stdout.length == 0;
        let subject = Subject { failure: testing.outcome.failing_run().filter(is_wrong), ..subject };
        let found = find_fix(&subject, &testing.diagnosis, &|edited| retest(request, edited, host), host);
        // The verdict stands, whatever goes wrong with a fix.
        testing.fix = found.unwrap_or_default();
    }
    Ok(report)
}

/// Tests an `edited` program just as the user's own was, and returns the time that took too.
fn retest(request: &StressRequest, edited: &Program, host: Host) -> Result<(Option<Retest>, Duration)> {
    let tester = &mut Tester::new(Counter::new(&request.counting)?, host);
    let (cases, outcome) = FailureSearch::run(edited, request.seed, request.rounds, tester)?;
    // A time-out on one small board is an endless loop.
    let is_slow = |run: &Run| {
        run.verdict == Verdict::TimeLimit && (run.boards.len() > 1 || run.boards[0].size() > MIDDLE_SIZE)
    };
    let is_right = outcome.failing_run().is_none_or(is_slow)
        && failure_under_sanitizers(edited, cases.problem, tester)?.is_none();
    let StressOutcome { passed, failure, understood, .. } = outcome;
    Ok((is_right.then_some(Retest { passed, is_too_slow: failure.is_some(), understood }), tester.spent))
}

/// The problem that is named, or else the one that the program is written for, and its build under those rules.
fn build_for_its_problem(
    request: &StressRequest,
    submission: &Submission,
    tester: &mut Tester,
) -> Result<(Problem, Result<Program>)> {
    let StressRequest { flags, io_files, environment, .. } = request;
    let host = tester.host;
    let sandbox = request.is_confined.then(|| crate::execute::sandbox(environment, [])).flatten();
    let build = |problem: Problem| {
        let mut problem = flags.applied_to(problem).checked()?;
        // Only our own driver would see it.
        if problem.method.is_some() {
            problem.writer = problem.writer.with_closing_zero(false);
        }
        let (io_files, environment, sandbox) = (io_files.clone(), environment.clone(), sandbox.clone());
        let settings = Settings { problem, site: problem.site, io_files, environment, sandbox };
        Ok((problem, Program::build_both(submission, &settings, host)))
    };
    if let Some(problem) = flags.named().or_else(|| bare_method(submission)) {
        return build(problem);
    }
    let (usual, built) = build(Problem::usual())?;
    tester.host = host.busy("finding out the problem", 0.0);
    let recognised = match &built {
        Ok(program) => recognise(program, Fit::LooksAlike, tester)?,
        // A method may need the imports that its judge supplies.
        Err(_) => submission.problem_of_method().filter(|&problem| matches!(build(problem), Ok((_, Ok(_))))),
    };
    recognised.filter(|problem| problem.name != usual.name).map_or(Ok((usual, built)), build)
}

fn refusal(program: &Program, outcome: &StressOutcome, tester: &mut Tester) -> Result<Option<JudgeRefusal>> {
    let (name, problem) = (program.submission.name(), program.settings.problem);
    if let Some(messages) = program.built.refusal.clone() {
        let report = TestReport::graded(name, Verdict::CompileError(messages));
        return Ok(Some(JudgeRefusal { report, cause: None }));
    }
    if outcome.failing_run().is_some_and(|run| matches!(run.verdict, Verdict::RuntimeError(_))) {
        return Ok(None);
    }
    let Some((run, cause)) = failure_under_sanitizers(program, problem, tester)? else { return Ok(None) };
    // We let it go on after the error, but the judge ends it there.
    let report =
        TestReport::graded(name, Verdict::RuntimeError(Termination::Code(1))).with_execution(run.execution);
    Ok(Some(JudgeRefusal { report, cause: Some(Finding { input: Some(run.input), ..cause }) }))
}
