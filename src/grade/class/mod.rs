//! Grades many programs on one test set.
//!
//! Building and diagnosing use every core. The runs that decide a verdict come between the two, one at a time.

mod roster;
mod student;

use std::sync::OnceLock;

use anyhow::Result;

pub use self::roster::{Entrant, Roster};
use super::check::{Grader, Record};
use super::report::{Outcome, Report};
use crate::execute::{CannotRun, Program, Settings, Submission};
use crate::explain::{Diagnosis, Occasion};
use crate::support::host::{Host, Interrupted, Remark};
use crate::support::{cores, words};
use crate::testset::{Score, Scoring, Test};
use crate::verdict::{Run, Verdict};

/// How one program did.
pub struct Row {
    /// Why it never ran, or else a report for each test.
    pub reports: Result<Vec<Report>, Box<Report>>,
    pub diagnosis: Diagnosis,
}

pub struct Class<'a> {
    pub entrants: &'a [Entrant],
    pub tests: &'a [Test],
    pub settings: &'a Settings,
    pub occasion: Occasion,
    pub host: Host<'a>,
    /// Hears of an error that concerns one program or one test.
    pub complain: fn(&anyhow::Error),
}

/// A program that is being graded.
struct Running<'a> {
    program: Program<'a>,
    reports: Vec<Report>,
    record: Record,
}

impl<'a> Class<'a> {
    /// A row for each entrant, and for each test whether it could be graded at all.
    pub fn grade(&self, grader: &mut Grader<'a>) -> Result<(Vec<Row>, Vec<bool>)> {
        let submissions: Vec<OnceLock<Submission>> = self.entrants.iter().map(|_| OnceLock::new()).collect();
        let built = self.on_every_core("compiling", |index, host| {
            let Entrant { path, program: Ok(file), .. } = &self.entrants[index] else { return Ok(None) };
            let shown_path = (path != file).then(|| path.clone());
            let submission =
                Submission { shown_path, ..Submission::of_file(file, &self.settings.environment)? };
            Program::build(submissions[index].get_or_init(|| submission), self.settings, host).map(Some)
        });
        let mut states = Vec::new();
        for (Entrant { name, .. }, program) in self.entrants.iter().zip(built) {
            states.push(match program {
                Ok(Some(program)) => Ok(Running { program, reports: Vec::new(), record: Record::default() }),
                Ok(None) => Err(Box::new(Report::new(name.clone(), Outcome::Missing))),
                Err(error) => Err(Box::new(
                    Report::of_failed_build(name.clone(), error)
                        .or_else(|error| self.trouble(name, error))?,
                )),
            });
        }
        let graded = (0..self.tests.len())
            .map(|index| self.run_test(index, &mut states, grader))
            .collect::<Result<_>>()?;
        let diagnoses = self.on_every_core("looking for the causes", |index, host| match &states[index] {
            Ok(Running { program, record, .. }) => record.diagnose(program, self.occasion, host),
            Err(_) => {
                Ok(Diagnosis { cause: self.entrants[index].program.clone().err(), ..Diagnosis::default() })
            }
        });
        self.host.tick()?;
        // A diagnosis that fails costs no verdict.
        let row = |(state, diagnosis): (Result<Running, _>, Result<Diagnosis>)| Row {
            reports: state.map(|running| running.reports),
            diagnosis: diagnosis.unwrap_or_default(),
        };
        Ok((states.into_iter().zip(diagnoses).map(row).collect(), graded))
    }

    /// Reads the test at `index` once, and runs every program on it. Returns whether it can be graded.
    fn run_test(
        &self,
        index: usize,
        states: &mut [Result<Running, Box<Report>>],
        grader: &mut Grader<'a>,
    ) -> Result<bool> {
        let test = &self.tests[index];
        let steps = self.tests.len() * states.len();
        *grader.host() = self.host.at_step(index * states.len(), steps);
        let mut survey = match grader.survey(test, test.answer.is_none()) {
            Ok(survey) => survey,
            Err(error) => {
                let message = format!("{error:#}");
                self.trouble(&test.input.name(), error)?;
                for running in states.iter_mut().flatten() {
                    running.reports.push(Report::new(test.input.name(), Outcome::Trouble(message.clone())));
                }
                return Ok(false);
            }
        };
        let first_step = index * states.len();
        let mut fault = None;
        for ((state, Entrant { name, .. }), step) in states.iter_mut().zip(self.entrants).zip(first_step..) {
            let Ok(Running { program, reports, record }) = state else { continue };
            *grader.host() = self.host.at_step(step, steps);
            let mut report = match grader.run_program(&mut survey, program) {
                Ok(report) => report,
                Err(error) if error.is::<CannotRun>() => {
                    *state = Err(Box::new(self.trouble(name, error)?));
                    continue;
                }
                Err(error) => self.trouble(&survey.name(), error)?,
            };
            record.add(&survey, &mut report)?;
            report.run.iter_mut().for_each(Run::forget_output);
            fault = fault.or(report.file_at_fault.clone());
            reports.push(report);
        }
        if let Some(fault) = fault {
            let name = words::printable(&survey.name());
            (self.host.say)(Remark::Warning(format!("{name}: the answer file is at fault: {}", fault.en)));
        }
        Ok(test.answer.is_some() || survey.ours.is_some())
    }

    /// The report for an `error` that must not stop the others.
    fn trouble(&self, name: &str, error: anyhow::Error) -> Result<Report> {
        if error.is::<Interrupted>() {
            return Err(error);
        }
        (self.complain)(&error);
        Ok(Report::new(name.to_owned(), Outcome::Trouble(format!("{error:#}"))))
    }

    /// Does `work` for the index of each entrant, and returns the results in order.
    fn on_every_core<T: Send + Sync>(
        &self,
        activity: &'static str,
        work: impl Fn(usize, Host) -> T + Sync,
    ) -> Vec<T> {
        let count = self.entrants.len();
        cores::map(count, |index| work(index, self.host.busy(activity, index as f64 / count as f64)))
    }
}

impl Row {
    pub fn has_no_program(&self) -> bool {
        self.reports.as_ref().is_err_and(|report| matches!(report.outcome, Outcome::Missing))
    }

    pub fn passed(&self) -> usize {
        self.reports.iter().flatten().filter(|report| report.verdict() == Some(&Verdict::Accepted)).count()
    }

    /// For a set with this number of `tests`, of which some could be `graded`.
    pub fn score(&self, scoring: Option<&Scoring>, tests: usize, graded: usize) -> Score {
        let passed: Vec<bool> =
            (0..tests).map(|index| self.report(index).verdict() == Some(&Verdict::Accepted)).collect();
        Score::new(scoring, &passed, graded)
    }

    pub fn slowest_seconds(&self) -> Option<f64> {
        self.reports.iter().flatten().filter_map(|report| report.seconds).max_by(f64::total_cmp)
    }

    /// The report that stands for the test at `index`.
    pub fn report(&self, index: usize) -> &Report {
        self.reports.as_ref().map_or_else(|report| &**report, |reports| &reports[index])
    }
}
