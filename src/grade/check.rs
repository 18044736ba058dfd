//! `check` with a verdict for each test: of one program, of saved outputs, or of the answer files.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::contest::{CheckRequest, Contest};
use super::grader::Grader;
use super::loaded::LoadedTest;
use super::record::Record;
use super::report::{TestOutcome, TestReport};
use super::textbook;
use crate::execute::{Program, Submission};
use crate::explain::{Diagnosis, Occasion};
use crate::support::host::Host;
use crate::support::spool::Spool;
use crate::testset::{AnswerLookup, Score, Test, new_files};

pub enum Graded {
    /// A source or a command.
    Program(Vec<OsString>),
    /// The name and the content of each.
    Outputs(Vec<(String, Result<Spool>)>),
    AnswerFiles {
        write_missing: bool,
    },
}

/// What follows the verdicts of a program.
#[derive(Default)]
pub struct CheckReport {
    /// With the program's name.
    pub diagnosis: Option<(String, Diagnosis)>,
    pub score: Option<Score>,
}

/// Each verdict goes to `show` as soon as it is known. The first wrong board of each test is saved if there is a folder.
pub fn check(
    request: &CheckRequest,
    graded: Graded,
    save: Option<&Path>,
    host: Host,
    show: &mut dyn FnMut(&TestReport) -> Result<()>,
) -> Result<CheckReport> {
    let contest = &Contest::open(request, matches!(graded, Graded::Program(_)).then(Vec::new), host.say)?;
    let (tests, problem) = (&contest.tests, contest.settings.problem);
    let grader = &mut Grader::new(request, contest, host)?;
    // A failure to save does not cost the verdict.
    let with_saved = |grader: &mut Grader,
                      loaded: &LoadedTest,
                      mut report: TestReport,
                      program: Option<&Program>| {
        let saved = save.map_or(Ok(()), |folder| grader.save_culprit(loaded, &mut report, program, folder));
        saved.or_else(|error| TestReport::of_trouble(String::new(), error, host).map(drop)).map(|()| report)
    };
    match graded {
        Graded::Program(command) => {
            let submission = Submission::new(&command, &request.environment)?;
            let program = &match Program::build_both(&submission, &contest.settings, host) {
                Ok(program) => program,
                Err(error) => {
                    return show(&TestReport::of_failed_build(submission.name(), error)?)
                        .map(|()| CheckReport::default());
                }
            };
            let (mut record, mut passed) = (Record::default(), Vec::new());
            if problem.textbook.is_some() {
                let (report, own) = textbook::of_program(program, &mut grader.tester)?;
                record = show(&report).map(|()| own)?;
            }
            for (index, test) in tests.iter().enumerate() {
                grader.tester.host = host.at_step(index, tests.len());
                contest.ensure_unchanged(index..index + 1)?;
                grader.count_ahead(index, true)?;
                let report = grader.load_for_programs(test).and_then(|mut loaded| {
                    let report = grader.run_program(&mut loaded, program, None)?;
                    let mut report = with_saved(grader, &loaded, report, Some(program))?;
                    record.add(&loaded, &mut report).map(|()| report)
                });
                let report =
                    report.or_else(|error| TestReport::of_trouble(test.input.name(), error, host))?;
                passed.push(report.passed());
                show(&report)?;
            }
            let diagnosis = record.diagnose(program, Occasion::Check, host.busy(super::DIAGNOSING, 1.0))?;
            contest.ensure_unchanged(0..tests.len())?;
            let score = contest.scoring.as_ref().map(|scoring| Score::new(Some(scoring), &passed));
            return Ok(CheckReport { diagnosis: Some((submission.name(), diagnosis)), score });
        }
        Graded::Outputs(outputs) if problem.textbook.is_some() => {
            for (name, output) in outputs {
                let report =
                    output.and_then(|output| textbook::of_saved_output(name.clone(), &output, problem));
                show(&report.or_else(|error| TestReport::of_trouble(name, error, host))?)?;
            }
        }
        Graded::Outputs(outputs) => {
            let [test] = &tests[..] else {
                bail!("--answers grades outputs for one input, and there are {}", tests.len())
            };
            let test = &Test { answer: None, ..test.clone() };
            grader.tester.host = host.at_step(0, 1);
            let loaded = &grader.load(test, true)?;
            for (name, output) in outputs {
                let report = output.and_then(|output| grader.saved_output(loaded, name.clone(), &output));
                let report = report.and_then(|report| with_saved(grader, loaded, report, None));
                show(&report.or_else(|error| TestReport::of_trouble(name, error, host))?)?;
            }
        }
        Graded::AnswerFiles { write_missing } => {
            ensure!(
                problem.textbook.is_none(),
                "the problem `textbook` has no answer files; give a program, `--programs` or `--answers`"
            );
            ensure!(
                write_missing || tests.iter().any(|test| test.answer.is_some()),
                "no cases found: no input has an answer file, such as NAME.out beside NAME.in. \
                 `--write-missing` writes them, and `-- PROGRAM` needs none"
            );
            let mut pairing = AnswerLookup::default();
            for (index, test) in tests.iter().enumerate() {
                grader.tester.host = host.at_step(index, tests.len());
                grader.count_ahead(index, false)?;
                let report = grader.load(test, true).and_then(|loaded| {
                    let report = grader.recount(&loaded)?;
                    let Some(ours) = loaded.ours.as_ref().filter(|_| write_missing && test.answer.is_none())
                    else {
                        return with_saved(grader, &loaded, report, None);
                    };
                    let path = pairing.place_for_answer(&test.input)?;
                    new_files(&mut [(&path, &mut ours.reader()?)])?;
                    Ok(TestReport { outcome: TestOutcome::Written(path), ..report })
                });
                show(&report.or_else(|error| TestReport::of_trouble(test.input.name(), error, host))?)?;
            }
        }
    }
    Ok(CheckReport::default())
}
