//! Grades one case: by recounting it, by running a program on it, or from saved outputs.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use nqueens::internal::compare::Checker;
use nqueens::internal::stream::{self, Advance, Input, Sink};
use nqueens::internal::verdict::Verdict;
use nqueens::internal::{Answers, words};
use nqueens::{Counter, ReadOptions};

use super::cases::Case;
use super::suspect::Suspect;
use super::{Args, saved};
use crate::cli::Exit;
use crate::cli::flags::Origin;
use crate::cli::print::progress::Progress;
use crate::cli::print::report::{Outcome, Report};
use crate::cli::print::say;

/// The verdict waits no longer than this to learn whether the answer file is at fault.
const RECOUNTING_TIME: Duration = Duration::from_secs(10);

pub struct Grader<'a> {
    args: &'a Args,
    options: ReadOptions,
    checker: Checker,
    counter: Counter,
    progress: Progress,
    /// How many cases are finished, and how many there are.
    pub done: usize,
    total: usize,
    /// Whether any case may have been read in the wrong format.
    pub doubted: bool,
    /// The worst outcome that is in no report.
    pub exit: Exit,
}

/// An input that has been read to its end.
pub struct Survey {
    input: Input,
    /// Our own output for it, if that was asked for and no count gave up.
    pub ours: Option<Vec<u8>>,
    seconds: f64,
}

impl<'a> Grader<'a> {
    pub fn new(args: &'a Args, total: usize) -> Result<Self> {
        let (options, counter) = (args.reading.options()?, args.searching.counter(None)?);
        Ok(Self {
            args,
            checker: Checker::new(options.format, args.program.strict),
            options,
            counter,
            progress: Progress::new(args.searching.quiet, "files"),
            done: 0,
            total,
            doubted: false,
            exit: Exit::Success,
        })
    }

    /// Compares the answer file with our counts. Where there is none, it also returns what it should hold.
    pub fn recount(&mut self, case: &Case) -> Result<(Report, Option<Vec<u8>>)> {
        let survey = self.survey(&case.input, true)?;
        let file = self.answer_file(case, &survey)?;
        let mut report = match (&survey.ours, &file) {
            (Some(ours), Some(file)) => {
                self.grade(case, &survey, Verdict::of_output(self.checker, ours, file), false)?
            }
            (Some(_), None) => Report::new(survey.input.name.clone(), Outcome::Missing),
            (None, _) => Report::new(survey.input.name.clone(), Outcome::GaveUp),
        };
        report.seconds = Some(survey.seconds);
        if let Outcome::Graded(Verdict::WrongAnswer(mismatch)) = &report.outcome {
            report.file_at_fault = Some(blame(mismatch.expected.as_deref()));
        }
        Ok((report, survey.ours.filter(|_| file.is_none())))
    }

    pub fn run_program(&mut self, case: &Case) -> Result<Report> {
        let survey = self.survey(&case.input, case.answer.is_none())?;
        let file = self.answer_file(case, &survey)?;
        let Some(expected) = file.as_ref().or(survey.ours.as_ref()) else {
            return Ok(Report::new(survey.input.name, Outcome::GaveUp));
        };
        let program = &self.args.program;
        let allowance = program.allowance(expected.len());
        let run = program.run(File::open(&case.input)?, allowance, &|| self.show(0.0))?;
        let verdict = Verdict::of_run(&run, allowance)
            .unwrap_or_else(|| Verdict::of_output(self.checker, expected, &run.stdout));
        if let (Verdict::Accepted, Some(path)) = (&verdict, &case.answer) {
            let (lines, boards) =
                (self.lenient().cases(&mut expected.as_slice()).count() as u64, survey.input.boards);
            ensure!(
                lines >= boards,
                "{}: this answer file has {} for {}, so matching it proves nothing",
                words::path(path),
                words::several(lines, "line"),
                words::several(boards, "board")
            );
        }
        let report = self.grade(case, &survey, verdict, file.is_some())?;
        Ok(Report { seconds: Some(run.time.as_secs_f64()), run: Some(run), ..report })
    }

    /// Grades the output saved at `path` against the counts in `survey`.
    pub fn saved_output(&mut self, case: &Case, survey: &Survey, path: &Path) -> Result<Report> {
        let origin = Origin::of_path(path);
        let (name, output) = (origin.name(), saved::output(&origin, self.args.program.strict)?);
        self.doubted |= survey.input.doubt_answers(&output);
        let Some(ours) = &survey.ours else { return Ok(Report::new(name, Outcome::GaveUp)) };
        Ok(Report {
            name,
            ..self.grade(case, survey, Verdict::of_output(self.checker, ours, &output), false)?
        })
    }

    /// Reads an input through, which is how a malformed one is caught, and counts it if asked to.
    pub fn survey(&mut self, path: &Path, counting: bool) -> Result<Survey> {
        let (start, mut input) = (Instant::now(), Origin::Path(path.to_owned()).input(&self.options)?);
        let (progress, done, total) = (&self.progress, self.done, self.total);
        let show = |share: f64| progress.show(advance(done, share, total));
        show(0.0);
        let mut ours = Ours {
            answers: Answers::for_judge(self.options.format),
            text: counting.then(Vec::new),
            show: &show,
        };
        let read = if counting {
            stream::count(&mut input, &mut self.counter, None, &mut ours)
        } else {
            skim(&mut input)
        };
        input.finish(read)?;
        self.doubted |= input.doubt().is_some() || input.looks_counted();
        Ok(Survey { input, ours: ours.text, seconds: start.elapsed().as_secs_f64() })
    }

    fn lenient(&self) -> Checker {
        Checker::new(self.options.format, false)
    }

    fn show(&self, share: f64) {
        self.progress.show(advance(self.done, share, self.total));
    }

    fn answer_file(&mut self, case: &Case, survey: &Survey) -> Result<Option<Vec<u8>>> {
        let Some(path) = &case.answer else { return Ok(None) };
        let text = saved::answers(&Origin::Path(path.clone()), self.args.program.strict)?;
        self.doubted |= survey.input.doubt_answers(&text);
        Ok(Some(text))
    }

    /// Explains `verdict`. If the expected output is `by_file`, the first wrong board is counted again.
    fn grade(&mut self, case: &Case, survey: &Survey, verdict: Verdict, by_file: bool) -> Result<Report> {
        let mut report = Report::new(survey.input.name.clone(), Outcome::Graded(verdict));
        report.boards = survey.input.boards;
        let Outcome::Graded(Verdict::WrongAnswer(mismatch)) = &report.outcome else { return Ok(report) };
        let Some(mut suspect) =
            Suspect::find(&case.input, &self.options, survey.input.writer(), mismatch.index)?
        else {
            report.file_at_fault = (by_file && mismatch.expected.is_some()).then(|| blame(None));
            return Ok(report);
        };
        if by_file || self.args.save.is_some() {
            let mut counter = self.args.searching.counter(Some(RECOUNTING_TIME).filter(|_| by_file))?;
            suspect.recount(&mut counter, &|share| self.show(share));
        }
        let in_file = mismatch.expected.as_deref().unwrap_or_default();
        let differs = |ours: &Vec<u8>| by_file && self.lenient().compare_texts(ours, in_file).is_some();
        report.file_at_fault = suspect.answer().filter(differs).map(|ours| blame(Some(&ours)));
        if let Some(Err(error)) = self.args.save.as_ref().map(|folder| suspect.save(&case.input, folder)) {
            self.exit = say::error(&error);
        }
        Ok(Report { culprit: Some(suspect.culprit), ..report })
    }
}

/// So many cases are `done`, and a `share` of the next.
fn advance(done: usize, share: f64, total: usize) -> Advance {
    Advance { share: (done as f64 + share) / total as f64, of_all: true, done: done as u64 }
}

/// What is wrong with an answer file, given our own line for the place where it differs.
fn blame(ours: Option<&[u8]>) -> String {
    match ours {
        Some(ours) => format!("our count gives `{}`", String::from_utf8_lossy(ours.trim_ascii_end())),
        None => "it has more lines than the input has boards".to_owned(),
    }
}

fn skim(input: &mut Input) -> Result<()> {
    input.meaning.probe();
    while input.next_board()?.is_some() {}
    Ok(())
}

/// Collects our own output. It is dropped once a count gives up.
struct Ours<'a> {
    answers: Answers,
    text: Option<Vec<u8>>,
    show: &'a dyn Fn(f64),
}

impl Sink for Ours<'_> {
    fn count(&mut self, case: u64, size: usize, count: Option<u128>) {
        self.text.take_if(|_| count.is_none());
        if let Some(text) = &mut self.text {
            self.answers.count(text, case, size, count);
        }
    }

    fn advance(&mut self, advance: Advance) -> Result<()> {
        (self.show)(advance.share);
        Ok(())
    }
}
