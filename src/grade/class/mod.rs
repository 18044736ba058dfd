//! Grades many programs on one test set.
//!
//! Building and diagnosing use every core. The runs that decide a verdict come between the two, one at a time.

mod download;
mod roster;
mod student;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use self::roster::Roster;
pub use self::roster::Student;
use super::contest::{CheckRequest, Contest};
use super::grader::{Grader, WrongAnswerFile};
use super::record::Record;
use super::report::{TestOutcome, TestReport};
use crate::execute::{CannotRun, Program};
use crate::explain::{Diagnosis, Finding, Occasion};
use crate::support::cores;
use crate::support::host::{Host, Remark};
use crate::support::text::Text;
use crate::testset::{Score, Test, suggests_subtasks};
use crate::verdict::Verdict;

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
    pub tests: Vec<Test>,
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
    for (index, test) in tests.iter().enumerate() {
        let host_at =
            |place: usize| host.at_step(index * students.len() + place, tests.len() * students.len());
        contest.ensure_unchanged(index..index + 1)?;
        graded.push(run_test(test, &mut contestants, grader, &host_at)?);
    }

    let occasion = if class.is_for_feedback { Occasion::Check } else { Occasion::Class };
    let diagnoses = cores::map(students.len(), |index| match &contestants[index] {
        // A diagnosis that fails costs no verdict.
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
        let score = Score::new(scoring.as_ref(), &Vec::from_iter((0..tests.len()).map(has_passed)));
        StudentResult { student, reports, diagnosis, score }
    };
    let rows = roster.students.into_iter().zip(contestants).zip(diagnoses).map(row).collect();
    Ok(ClassReport { tests: tests.clone(), rows })
}

/// Reads the `test` once, and runs every program on it. Returns whether it counts.
fn run_test<'a>(
    test: &Test,
    contestants: &mut [Contestant],
    grader: &mut Grader<'a>,
    host_at: &dyn Fn(usize) -> Host<'a>,
) -> Result<bool> {
    let host = host_at(0);
    grader.tester.host = host;
    let earlier = contestants.iter().flatten().map(|(_, reports, _)| reports.len()).next().unwrap_or(0);
    let counts = grader.load_for_programs(test).and_then(|mut loaded| {
        for (place, contestant) in contestants.iter_mut().enumerate() {
            let Ok((program, reports, record)) = contestant else { continue };
            grader.tester.host = host_at(place);
            let mut report = match grader.run_program(&mut loaded, program) {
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
            reports.push(TestReport {
                file_at_fault: file_at_fault.clone(),
                ..TestReport::new(name.clone(), outcome.clone())
            });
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
