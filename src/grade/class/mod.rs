//! Grades many programs on one test set.

mod download;
mod roster;
mod student;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, ensure};

use self::roster::Roster;
pub use self::roster::Student;
use super::contest::{CheckRequest, Contest};
use super::grader::{Grader, WrongAnswerFile};
use super::loaded::LoadedTest;
use super::record::Record;
use super::report::{TestOutcome, TestReport};
use super::textbook;
use crate::execute::{CannotRun, Exceeded, Execution, Program};
use crate::explain::{Diagnosis, Finding, Occasion};
use crate::problem::Limits;
use crate::run::Counter;
use crate::support::cores;
use crate::support::host::{Host, Remark};
use crate::support::text::{Text, text};
use crate::testset::{Score, Test, suggests_subtasks};
use crate::verdict::{Tester, Verdict};

/// Tests are taken in rounds of about this many runs, whose outputs are held until the round ends.
const RUNS_AT_ONCE: usize = 256;
const NO_SANDBOX: &str = "nothing was graded, because this system has no sandbox: the programs could read the answers, \
    and change the tests and your own files. The sandbox needs Linux with Landlock. If you trust the programs, give `--no-sandbox`";

pub struct ClassRequest {
    /// Sources, executables, folders and zip files.
    pub programs: Vec<PathBuf>,
    pub source_name: Option<String>,
    /// Whether to look for witnesses and hidden faults too, which take long.
    pub is_for_feedback: bool,
}

pub struct ClassReport {
    /// The paths of their inputs.
    pub tests: Vec<PathBuf>,
    pub rows: Vec<StudentResult>,
}

/// How one program did.
pub struct StudentResult {
    pub student: Student,
    /// Why it never ran, or else a report for each test.
    pub reports: Result<Vec<TestReport>, Box<TestReport>>,
    pub diagnosis: Diagnosis,
    pub score: Score,
}

/// A program that is being graded, or why it cannot be.
type Contestant = Result<(Program, Vec<TestReport>, Record), Box<TestReport>>;

/// The students go to `before_grading` first, which may refuse them.
pub fn grade_class(
    request: &CheckRequest,
    class: &ClassRequest,
    host: Host,
    before_grading: &mut dyn FnMut(&[Student]) -> Result<()>,
) -> Result<ClassReport> {
    let secrets = [&request.paths[..], &class.programs, &[std::env::temp_dir()]].concat();
    let contest = Contest::open(request, Some(secrets), host.say)?;
    let Contest { tests, scoring, settings, .. } = &contest;
    ensure!(settings.sandbox.is_some() || !request.is_confined, NO_SANDBOX);
    if scoring.is_none() && suggests_subtasks(tests) {
        let note = "the names of the tests suggest subtasks, but each test is worth the same; a config.yaml beside them would set the points";
        (host.say)(Remark::Note(note.to_owned()));
    }
    let roster = Roster::find(&class.programs, class.source_name.as_deref())?;
    roster.notes.iter().cloned().map(Remark::Note).for_each(host.say);
    let students = &roster.students;
    before_grading(students)?;
    let busy = |activity, index: usize| host.busy(activity, index as f64 / students.len() as f64);

    let built = cores::map(students.len(), |index| {
        let Ok(submission) = &students[index].program else { return Ok(None) };
        Program::build(submission, settings, busy("compiling", index)).map(Some)
    });
    let mut contestants: Vec<Contestant> = Vec::new();
    for (Student { name, .. }, program) in students.iter().zip(built) {
        contestants.push(match program {
            Ok(Some(program)) => Ok((program, Vec::new(), Record::default())),
            Ok(None) => Err(Box::new(TestReport::new(name.clone(), TestOutcome::Missing))),
            Err(error) => Err(Box::new(
                TestReport::of_failed_build(name.clone(), error)
                    .or_else(|error| trouble(name, error, host))?,
            )),
        });
    }

    let grader = &mut Grader::new(request, &contest, host)?;
    let mut graded = Vec::new();
    for round in tests.chunks(RUNS_AT_ONCE.div_ceil(students.len().max(1))) {
        let first = graded.len();
        let host_at = |run: usize| host.at_step(first * students.len() + run, tests.len() * students.len());
        grader.tester.host = host.at_step(first, tests.len());
        contest.ensure_unchanged(first..first + round.len())?;
        let load =
            |(index, test)| grader.count_ahead(index, true).and_then(|()| grader.load_for_programs(test));
        let loaded: Vec<Result<LoadedTest>> = (first..).zip(round).map(load).collect();
        let mut early =
            run_side_by_side(&loaded, &contestants, &mut grader.tester.counter, &host_at).into_iter();
        for (test, loaded) in round.iter().zip(loaded) {
            let early = early.by_ref().take(students.len()).collect();
            graded.push(grade_test(test, loaded, &mut contestants, early, grader)?);
        }
    }

    let mut paths: Vec<PathBuf> = tests.iter().map(|test| test.input.path()).collect();
    if settings.problem.textbook.is_some() {
        (paths, graded) = (vec![settings.problem.name.into()], vec![true]);
        grade_as_textbook(&mut contestants, busy("running the programs", 0))?;
    }

    let occasion = if class.is_for_feedback { Occasion::Check } else { Occasion::Class };
    let diagnoses = cores::map(students.len(), |index| match &contestants[index] {
        // A diagnosis that fails costs no verdict.
        Ok((_, reports, _)) if matches!(reports[0].verdict(), Some(Verdict::Unreadable(_))) => {
            let why = text!(
                "nqueens cannot read its output, so grade it by hand",
                "nqueens 读不懂它的输出，请人工评阅"
            );
            Diagnosis { cause: Some(Finding::new("unreadable", why)), ..Diagnosis::default() }
        }
        Ok((program, _, record)) => {
            record.diagnose(program, occasion, busy("looking for the causes", index)).unwrap_or_default()
        }
        Err(report) => {
            let cause = students[index].program.as_ref().err().cloned().or_else(|| first_error(report));
            Diagnosis { cause, ..Diagnosis::default() }
        }
    });
    host.tick()?;
    contest.ensure_unchanged(0..tests.len())?;
    let row = |((student, contestant), diagnosis): ((Student, Contestant), Diagnosis)| {
        let reports = contestant.map(|(_, reports, _)| reports);
        let has_passed = |index: usize| {
            graded[index].then(|| reports.as_ref().is_ok_and(|reports| reports[index].passed() == Some(true)))
        };
        let score = Score::new(scoring.as_ref(), &Vec::from_iter((0..graded.len()).map(has_passed)));
        StudentResult { student, reports, diagnosis, score }
    };
    let rows = roster.students.into_iter().zip(contestants).zip(diagnoses).map(row).collect();
    Ok(ClassReport { tests: paths, rows })
}

fn grade_as_textbook(contestants: &mut [Contestant], host: Host) -> Result<()> {
    let programs: Vec<&Program> = contestants.iter().flatten().map(|(program, ..)| program).collect();
    let results = cores::map(programs.len(), |index| {
        let tester = &mut Tester::on_one_core(host.further(index as f64 / programs.len() as f64))?;
        textbook::of_program(programs[index], tester)
    });
    for ((program, reports, record), result) in contestants.iter_mut().flatten().zip(results) {
        let failed = |error| trouble(&program.submission.name(), error, host);
        let (report, own) =
            result.or_else(|error| failed(error).map(|report| (report, Record::default())))?;
        (*reports, *record) = (vec![report], own);
    }
    Ok(())
}

/// The run of each program on each of the `tests`, on all the cores that there is memory for. Programs may slow each
/// other down, so a run that timed out is left to be repeated alone, with the later runs of that program.
fn run_side_by_side<'a>(
    tests: &[Result<LoadedTest>],
    contestants: &[Contestant],
    counter: &mut Counter,
    host_at: &(dyn Fn(usize) -> Host<'a> + Sync),
) -> Vec<Option<Execution>> {
    let programs = contestants.iter().flatten();
    let bytes = programs.map(|(program, ..)| program.allowance(Limits::default(), 0).memory_bytes).max();
    let threads = counter.room_for_programs(bytes.unwrap_or(0));
    let is_slow =
        |contestant: &Contestant| contestant.as_ref().is_ok_and(|(.., record)| record.has_timed_out);
    let runs_alone: Vec<AtomicBool> =
        contestants.iter().map(|contestant| (threads == 1 || is_slow(contestant)).into()).collect();
    cores::map_on(threads, tests.len() * contestants.len(), |index| {
        let (test, student) = (index / contestants.len(), index % contestants.len());
        let test = tests[test].as_ref().ok().filter(|test| test.expected().is_some())?;
        let (program, ..) =
            contestants[student].as_ref().ok().filter(|_| !runs_alone[student].load(Ordering::Relaxed))?;
        let run = test.run(program, host_at(index)).ok().filter(|run| run.exceeded() != Some(Exceeded::Time));
        runs_alone[student].fetch_or(run.is_none(), Ordering::Relaxed);
        run
    })
}

/// Grades every program on a `test`, by its `early` run if it has one. Returns whether the test counts.
fn grade_test(
    test: &Test,
    loaded: Result<LoadedTest>,
    contestants: &mut [Contestant],
    early: Vec<Option<Execution>>,
    grader: &mut Grader,
) -> Result<bool> {
    let host = grader.tester.host;
    let earlier = contestants.iter().flatten().map(|(_, reports, _)| reports.len()).next().unwrap_or(0);
    let counts = loaded.and_then(|mut loaded| {
        for (contestant, early) in contestants.iter_mut().zip(early) {
            let Ok((program, reports, record)) = contestant else { continue };
            let mut report = match grader.run_program(&mut loaded, program, early) {
                Ok(report) => report,
                Err(error) if error.is::<WrongAnswerFile>() => return Err(error),
                Err(error) if error.is::<CannotRun>() => {
                    *contestant = Err(Box::new(trouble(&program.submission.name(), error, host)?));
                    continue;
                }
                Err(error) => trouble(&loaded.name(), error, host)?,
            };
            record.add(&loaded, &mut report)?;
            reports.push(report);
        }
        Ok(test.answer.is_some() || loaded.ours.is_some())
    });
    counts.or_else(|error| {
        let TestReport { name, outcome, file_at_fault, .. } = trouble(&test.input.name(), error, host)?;
        for (_, reports, _) in contestants.iter_mut().flatten() {
            reports.truncate(earlier);
            let report = TestReport::new(name.clone(), outcome.clone());
            reports.push(TestReport { file_at_fault: file_at_fault.clone(), ..report });
        }
        Ok(false)
    })
}

/// The cause of a CE.
fn first_error(report: &TestReport) -> Option<Finding> {
    let Some(Verdict::CompileError(Text { en, zh })) = report.verdict() else { return None };
    let [en, zh] = [en, zh].map(|messages| {
        let error = messages.lines().find(|line| line.to_lowercase().contains("error"));
        error.or(messages.lines().next()).unwrap_or_default().trim_end_matches('.').to_owned()
    });
    Some(Finding::new("compile-error", Text { en, zh }))
}

/// In a class, even a program that cannot be started must not stop the others.
fn trouble(name: &str, error: anyhow::Error, host: Host) -> Result<TestReport> {
    let error = if error.is::<CannotRun>() { anyhow!("{error}") } else { error };
    TestReport::of_trouble(name.to_owned(), error, host)
}

impl StudentResult {
    pub fn has_no_program(&self) -> bool {
        self.reports.as_ref().is_err_and(|report| matches!(report.outcome, TestOutcome::Missing))
    }

    pub fn passed(&self) -> usize {
        self.reports.iter().flatten().filter(|report| report.passed() == Some(true)).count()
    }

    pub fn slowest_seconds(&self) -> Option<f64> {
        self.reports.iter().flatten().filter_map(|report| report.seconds).max_by(f64::total_cmp)
    }

    /// The report that stands for the test at `index`.
    pub fn report(&self, index: usize) -> &TestReport {
        self.reports.as_ref().map_or_else(|report| &**report, |reports| &reports[index])
    }
}
