//! `nqueens check`

mod summary;
mod table;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use nqueens::internal::class::{self, Class};
use nqueens::internal::grade::{Grader, Record, Reproduction, Rules, Survey};
use nqueens::internal::host::Host;
use nqueens::internal::program::{Program, Submission};
use nqueens::internal::report::{Outcome, Report};
use nqueens::internal::spool::Spool;
use nqueens::internal::tests::save::{self, Saver};
use nqueens::internal::tests::{self, Test};
use nqueens::internal::{LineEnds, words};

use self::summary::Summary;
use self::table::Table;
use super::{DIAGNOSING, carry_on, with_host};
use crate::cli::flags::{Origin, Reading, Running, Searching, values};
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, progress, say};
use crate::cli::{Exit, interrupt};

#[derive(clap::Args)]
#[command(mut_arg("command", |program| program.group("graded")))]
#[command(after_help = "\
Examples:
  nqueens check tests                          recount the inputs and compare with the answer files
  nqueens check tests -- a.cpp                 compile a program and run it on each input
  nqueens check tests --programs class         one table for all the programs in a folder
  nqueens check boards.in --answers a.txt b.txt")]
pub struct Args {
    /// Tests: files, folders and zip files, with inputs such as NAME.in and answers such as NAME.out
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Grade these saved outputs for the one input, instead of a program; `-` means standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "command")]
    answers: Vec<PathBuf>,
    /// Grade each of these sources and executables, or of those in these folders, and print one table
    #[arg(long, value_name = "PATH", num_args = 1.., group = "graded")]
    #[arg(conflicts_with_all = ["answers", "write_missing", "save"])]
    programs: Vec<PathBuf>,
    /// Write the answer files that are absent. None is ever overwritten
    #[arg(long, conflicts_with_all = ["command", "answers"])]
    write_missing: bool,
    /// Write the first wrong board of each input into this folder, as a test of its own
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Give the program each input with these line ends [default: those that the file has]
    #[arg(long, value_name = "NAME", value_parser = values::line_ends(), requires = "graded")]
    line_ends: Option<LineEnds>,
    /// How to print the verdicts
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: Style,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// A line for each file, with the details of failures
    Plain,
    /// One object a line, and a summary as the last; with --programs, one object a program
    Json,
    /// The table of --programs, for a spreadsheet
    Csv,
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(args.output != Style::Csv || !args.programs.is_empty(), "--output csv goes with --programs");
    let tests = tests::find(&args.paths, say::remark)?;
    let rules =
        Rules { reading: args.reading.options()?, strict: args.running.strict, line_ends: args.line_ends };
    if !args.programs.is_empty() {
        return with_host(args.searching.quiet, "runs", |host| grade_class(args, &tests, &rules, host));
    }
    with_host(args.searching.quiet, "files", |host| {
        let mut check = Check {
            args,
            tests: &tests,
            grader: Grader::new(&rules, &args.searching.options(None)?, host)?,
            host,
            saver: args.save.as_deref().map(Saver::new),
            summary: Summary::new(args.output),
            exit: Exit::Success,
        };
        if !args.running.command.is_empty() {
            interrupt::deferred(|| check.program())?;
        } else if !args.answers.is_empty() {
            check.saved_outputs()?;
        } else if args.write_missing {
            check.write_missing()?;
        } else {
            check.answer_files()?;
        }
        check.summary.finish().map(|exit| exit.max(check.exit))
    })
}

fn grade_class(args: &Args, tests: &[Test], rules: &Rules, host: Host) -> Result<Exit> {
    let (entrants, settings) = (&class::find(&args.programs)?, &args.running.settings()?);
    let class = Class { entrants, tests, settings, host, complain: |error| _ = say::error(error) };
    let (rows, graded) =
        interrupt::deferred(|| class.grade(&mut Grader::new(rules, &args.searching.options(None)?, host)?))?;
    progress::clear();
    let table =
        Table { entrants, rows: &rows, tests, graded: graded.iter().filter(|&&graded| graded).count() };
    Out::new().print(&match args.output {
        Style::Plain => table.text(),
        Style::Json => table.json(),
        Style::Csv => table.csv(),
    })?;
    for (entrant, row) in entrants.iter().zip(&rows) {
        if let Some(reason) = table::reason(row).filter(|_| args.output == Style::Plain) {
            say::note(words::printable(&format!("{}: {reason}", entrant.name)));
        }
        diagnosis::warn(&row.diagnosis, &entrant.name);
    }
    Ok(table.exit())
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
    fn program(&mut self) -> Result<()> {
        let settings = self.args.running.settings()?;
        let submission = Submission::new(&self.args.running.command, &settings.environment)?;
        let program = match Program::build_both(&submission, &settings, self.host) {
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
        let diagnosis = record.diagnose(&program, true, self.host.busy(DIAGNOSING, 1.0))?;
        diagnosis::warn(&diagnosis, &submission.name());
        self.summary.diagnosis = Some(diagnosis);
        Ok(())
    }

    fn saved_outputs(&mut self) -> Result<()> {
        let [test] = self.tests else {
            bail!("--answers grades outputs for one input, and there are {}", self.tests.len())
        };
        let test = Test { answer: None, ..test.clone() };
        *self.grader.host() = self.host.at_step(0, 1);
        let mut survey = self.grader.survey(&test, true)?;
        for path in &self.args.answers {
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
        let (test, mut missing) = (&self.tests[index], None);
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
