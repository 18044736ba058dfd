//! `check` with a verdict for each test: of one program, of saved outputs, or of the answer files.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use super::summary::Summary;
use super::{Args, Contest};
use crate::cli::commands::{DIAGNOSING, carry_on};
use crate::cli::exit::Exit;
use crate::cli::flags::{Origin, wildcards};
use crate::cli::interrupt;
use crate::cli::print::diagnosis;
use crate::execute::{Program, Submission};
use crate::explain::Occasion;
use crate::grade::{Grader, GradingRules, Outcome, Record, Report, Reproduction, Survey};
use crate::support::host::Host;
use crate::support::spool::Spool;
use crate::support::words;
use crate::testset::{Saver, Test, save};

pub fn run(args: &Args, contest: &Contest, rules: &GradingRules, host: Host) -> Result<Exit> {
    let mut check = Check {
        args,
        tests: &contest.tests,
        grader: Grader::new(rules, &args.searching.options(None)?, host)?,
        host,
        saver: args.save.as_deref().map(Saver::new),
        summary: Summary::new(args.output),
        exit: Exit::Success,
    };
    if !args.running.command.is_empty() {
        interrupt::deferred(|| check.program(contest))?;
    } else if !args.answers.is_empty() {
        check.saved_outputs()?;
    } else if args.write_missing {
        check.write_missing()?;
    } else {
        check.answer_files()?;
    }
    check.summary.finish().map(|exit| exit.max(check.exit))
}

struct Check<'a> {
    args: &'a Args,
    tests: &'a [Test],
    grader: Grader<'a>,
    host: Host<'a>,
    saver: Option<Saver>,
    summary: Summary,
    /// The worst outcome that is in no report.
    exit: Exit,
}

impl<'a> Check<'a> {
    fn program(&mut self, Contest { settings, scoring, .. }: &Contest) -> Result<()> {
        let submission = Submission::new(&self.args.running.command, &settings.environment)?;
        let program = match Program::build_both(&submission, settings, self.host) {
            Ok(program) => program,
            Err(error) => return self.summary.add(&Report::of_failed_build(submission.name(), error)?),
        };
        let mut record = Record::default();
        for (index, test) in self.tests.iter().enumerate() {
            let graded = self.survey(index, test.answer.is_none()).and_then(|mut survey| {
                let report = self.grader.run_program(&mut survey, &program)?;
                Ok((self.with_saved_culprit(&mut survey, report, Some(&program))?, survey))
            });
            match graded {
                Ok((mut report, survey)) => {
                    self.summary.add(&report)?;
                    record.add(&survey, &mut report)?;
                }
                Err(error) => self.summary.add(&or_trouble(&test.input.path, Err(error))?)?,
            }
        }
        let diagnosis = record.diagnose(&program, Occasion::Check, self.host.busy(DIAGNOSING, 1.0))?;
        diagnosis::warn(&diagnosis, &submission.name());
        self.summary.diagnosis = Some(diagnosis);
        scoring.iter().for_each(|scoring| self.summary.score_by(scoring));
        Ok(())
    }

    fn saved_outputs(&mut self) -> Result<()> {
        let [test] = self.tests else {
            bail!("--answers grades outputs for one input, and there are {}", self.tests.len())
        };
        let test = Test { answer: None, ..test.clone() };
        *self.grader.host() = self.host.at_step(0, 1);
        let mut survey = self.grader.survey(&test, true)?;
        for path in wildcards::expanded(&self.args.answers)?.iter() {
            let origin = Origin::of_path(path);
            let report =
                origin.open().and_then(|output| self.grader.saved_output(&mut survey, origin.name(), output));
            let report = report.and_then(|report| self.with_saved_culprit(&mut survey, report, None));
            self.summary.add(&or_trouble(path, report)?)?;
        }
        Ok(())
    }

    fn answer_files(&mut self) -> Result<()> {
        ensure!(
            self.tests.iter().any(|test| test.answer.is_some()),
            "no cases found: no input has an answer file, such as NAME.out beside NAME.in. \
             `--write-missing` writes them, and `-- PROGRAM` needs none"
        );
        for index in 0..self.tests.len() {
            let (report, _) = self.recount(index)?;
            self.summary.add(&report)?;
        }
        Ok(())
    }

    /// Writes only after every input has been seen, because any of them may cast doubt on the format.
    fn write_missing(&mut self) -> Result<()> {
        let recounted = (0..self.tests.len()).map(|index| self.recount(index)).collect::<Result<Vec<_>>>()?;
        for (test, (report, missing)) in self.tests.iter().zip(recounted) {
            let Some(answer) = missing else {
                self.summary.add(&report)?;
                continue;
            };
            let written = match &test.place_for_answer {
                Err(reason) => {
                    Err(anyhow!("{}: no answer file is written: {reason}", words::path(&test.input.path)))
                }
                Ok(path) if self.grader.doubted => {
                    Err(anyhow!("{} is not written: name the format with --format first", words::path(path)))
                }
                Ok(path) => interrupt::deferred(|| save::new_files(&mut [(path, &mut answer.reader()?)]))
                    .map(|()| path),
            };
            let report = written.map(|path| Report { outcome: Outcome::Written(path.clone()), ..report });
            self.summary.add(&or_trouble(&test.input.path, report)?)?;
        }
        Ok(())
    }

    /// Grades the answer file of the test at `index`. Where there is none, it also returns what it should hold.
    fn recount(&mut self, index: usize) -> Result<(Report, Option<Spool>)> {
        let test = &self.tests[index];
        let mut missing = None;
        let report = self.survey(index, true).and_then(|mut survey| {
            let report = self.grader.recount(&survey)?;
            let report = self.with_saved_culprit(&mut survey, report, None);
            missing = survey.ours.filter(|_| test.answer.is_none());
            report
        });
        Ok((or_trouble(&test.input.path, report)?, missing))
    }

    fn survey(&mut self, index: usize, counting: bool) -> Result<Survey<'a>> {
        *self.grader.host() = self.host.at_step(index, self.tests.len());
        self.grader.survey(&self.tests[index], counting)
    }

    /// Saves the first wrong board, if that was asked for. A failure to do so does not cost the verdict.
    fn with_saved_culprit(
        &mut self,
        survey: &mut Survey,
        mut report: Report,
        program: Option<&Program>,
    ) -> Result<Report> {
        let Some(saver) = &mut self.saver else { return Ok(report) };
        let saved = self.grader.reproduce(survey, &report, program).and_then(|test| {
            let save =
                |test: Reproduction| Ok((saver.save(&test.stem, &test.input, &test.answer)?, test.boards));
            interrupt::deferred(|| test.map(save).transpose())
        });
        match (saved, &mut report.culprit) {
            (Ok(saved), Some(culprit)) => culprit.saved = saved,
            (Ok(_), None) => {}
            (Err(error), _) => self.exit = carry_on(error)?,
        }
        Ok(report)
    }
}

fn or_trouble(path: &Path, report: Result<Report>) -> Result<Report> {
    report.or_else(|error| {
        let outcome = Outcome::Trouble(format!("{error:#}"));
        carry_on(error).map(|_| Report::new(path.display().to_string(), outcome))
    })
}
