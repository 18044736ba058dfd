//! Grades one case: by recounting it, by running a program on it, or from saved outputs.

use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nqueens::internal::compare::{self, Mismatch};
use nqueens::internal::decode_text;
use nqueens::internal::verdict::Verdict;
use nqueens::{Counter, ReadOptions};

use super::Args;
use super::cases::Case;
use crate::cli::answers::{Answers, Output};
use crate::cli::input::Input;
use crate::cli::meaning::Meaning;
use crate::cli::progress::{Advance, Progress};
use crate::cli::report::{Culprit, Outcome, Report};
use crate::cli::source::Origin;
use crate::cli::tally::{self, Sink};
use crate::cli::{save, say};

pub struct Grader<'a> {
    args: &'a Args,
    options: ReadOptions,
    counter: Counter,
    progress: Progress,
    /// How many cases are finished, and how many there are.
    pub done: usize,
    total: usize,
    /// Whether the hint about the meaning of `*` has applied to any case.
    pub doubted: bool,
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
            options,
            counter,
            progress: Progress::new(args.searching.quiet, "files"),
            done: 0,
            total,
            doubted: false,
        })
    }

    /// Compares the answer file with our counts. Where there is none, it also returns what it should hold.
    pub fn recount(&mut self, case: &Case) -> Result<(Report, Option<Vec<u8>>)> {
        let (survey, file) = (self.survey(&case.input, true)?, self.answer_file(case)?);
        let mut report = match (&survey.ours, &file) {
            (Some(ours), Some(file)) => {
                self.grade(case, &survey, Verdict::of_output(ours, file, self.args.program.strict), false)?
            }
            (Some(_), None) => Report::new(survey.input.name.clone(), Outcome::Missing),
            (None, _) => Report::new(survey.input.name.clone(), Outcome::GaveUp),
        };
        report.seconds = Some(survey.seconds);
        if let (Outcome::Graded(Verdict::WrongAnswer(mismatch)), Some(culprit)) =
            (&report.outcome, &mut report.culprit)
        {
            let ours = mismatch.expected.as_deref().unwrap_or_default();
            culprit.file_at_fault = Some(String::from_utf8_lossy(ours.trim_ascii_end()).into_owned());
        }
        Ok((report, survey.ours.filter(|_| file.is_none())))
    }

    pub fn run_program(&mut self, case: &Case) -> Result<Report> {
        let (survey, file) = (self.survey(&case.input, case.answer.is_none())?, self.answer_file(case)?);
        let Some(expected) = file.as_ref().or(survey.ours.as_ref()) else {
            return Ok(Report::new(survey.input.name, Outcome::GaveUp));
        };
        let (program, advance) = (&self.args.program, self.advance());
        let allowance = program.allowance(expected.len());
        let run = program.run(File::open(&case.input)?, allowance, &|| self.progress.show(advance))?;
        let verdict = Verdict::of_run(&run, allowance)
            .unwrap_or_else(|| Verdict::of_output(expected, &run.stdout, program.strict));
        let report = self.grade(case, &survey, verdict, file.is_some())?;
        Ok(Report { seconds: Some(run.time.as_secs_f64()), run: Some(run), ..report })
    }

    /// Grades the output saved at `path` against the counts in `survey`.
    pub fn saved_output(&mut self, case: &Case, survey: &Survey, path: &Path) -> Result<Report> {
        let (name, output) = (path.display().to_string(), self.read_answers(path)?);
        self.doubt_labels(&survey.input.name, &output);
        let Some(ours) = &survey.ours else { return Ok(Report::new(name, Outcome::GaveUp)) };
        Ok(Report {
            name,
            ..self.grade(case, survey, Verdict::of_output(ours, &output, self.args.program.strict), false)?
        })
    }

    /// Reads an input through, which is how a malformed one is caught, and counts it if asked to.
    pub fn survey(&mut self, path: &Path, counting: bool) -> Result<Survey> {
        let (start, mut input) =
            (Instant::now(), Input::open(&Origin::Path(path.to_owned()), &self.options)?);
        let (progress, advance) = (&self.progress, self.advance());
        let show = |share: f64| {
            progress.show(Advance { share: advance.share + share / self.total as f64, ..advance })
        };
        show(0.0);
        let mut ours = Ours { answers: self.answers(), text: counting.then(Vec::new), show: &show };
        let read = if counting {
            tally::count(&mut input, &mut self.counter, None, &mut ours)
        } else {
            skim(&mut input)
        };
        input.finish(read)?;
        self.doubted |= input.doubt().is_some();
        Ok(Survey { input, ours: ours.text, seconds: start.elapsed().as_secs_f64() })
    }

    fn advance(&self) -> Advance {
        Advance { share: self.done as f64 / self.total as f64, of_all: true, done: self.done as u64 }
    }

    fn answers(&self) -> Answers {
        Answers::new(Output::of(self.options.format), "")
    }

    fn answer_file(&mut self, case: &Case) -> Result<Option<Vec<u8>>> {
        let Some(path) = &case.answer else { return Ok(None) };
        let text = self.read_answers(path)?;
        let binary = !self.args.program.strict && text.contains(&0);
        ensure!(
            !binary,
            "{}: this answer file is binary data, not text",
            say::printable(&path.to_string_lossy())
        );
        self.doubt_labels(&case.input.to_string_lossy(), &text);
        Ok(Some(text))
    }

    /// A file of answers, however it was saved, unless bytes are to be compared.
    fn read_answers(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = fs::read(path).with_context(|| say::printable(&path.to_string_lossy()))?;
        if self.args.program.strict {
            return Ok(bytes);
        }
        let text = decode_text(&bytes);
        let text = text.trim_end_matches(|last: char| last == '\u{1A}' || last.is_ascii_whitespace());
        Ok(text.replace("\r\n", "\n").replace('\r', "\n").into_bytes())
    }

    fn doubt_labels(&mut self, name: &str, answers: &[u8]) {
        if Meaning::new(&self.options).assumed && answers.starts_with(b"Case") {
            Meaning::hint(name, "the answers start with `Case`, as UVa's do");
            self.doubted = true;
        }
    }

    fn grade(&mut self, case: &Case, survey: &Survey, verdict: Verdict, by_file: bool) -> Result<Report> {
        let culprit = match &verdict {
            Verdict::WrongAnswer(mismatch) => self.culprit(case, survey, mismatch, by_file)?,
            _ => None,
        };
        Ok(Report {
            boards: survey.input.boards,
            culprit,
            ..Report::new(survey.input.name.clone(), Outcome::Graded(verdict))
        })
    }

    /// Finds the first wrong board again, recounts it if need be, and saves it if asked to.
    fn culprit(
        &mut self,
        case: &Case,
        survey: &Survey,
        mismatch: &Mismatch,
        by_file: bool,
    ) -> Result<Option<Culprit>> {
        let mut input = Input::open(&Origin::Path(case.input.clone()), &self.options)?.without_notes();
        while input.boards <= mismatch.index as u64 {
            if input.next_board()?.is_none() {
                return Ok(None);
            }
        }
        let (board, writer) = (input.board().clone(), survey.input.writer());
        let mut culprit = Culprit { board, line: input.line(), writer, file_at_fault: None, saved: None };
        let Some(count) = (by_file || self.args.save.is_some()).then(|| self.counter.count(&culprit.board))
        else {
            return Ok(Some(culprit));
        };
        let Ok(count) = count
            .inspect_err(|error| say::warning(format_args!("{}: not recounted: {error}", input.locate())))
        else {
            return Ok(Some(culprit));
        };
        let answer = |number: u64| {
            let mut text = Vec::new();
            self.answers().count(&mut text, number, culprit.board.size(), Some(count));
            text
        };
        let ours = answer(input.boards);
        if by_file
            && compare::compare(&ours, mismatch.expected.as_deref().unwrap_or_default(), false).is_some()
        {
            culprit.file_at_fault = Some(String::from_utf8_lossy(ours.trim_ascii_end()).into_owned());
        }
        if let Some(folder) = &self.args.save {
            let stem = format!(
                "{}-board-{}",
                case.input.file_stem().unwrap_or_default().to_string_lossy(),
                input.boards
            );
            let text = writer.file(std::slice::from_ref(&culprit.board))?;
            culprit.saved = Some(save::test(folder, &stem, &text, &answer(1))?);
        }
        Ok(Some(culprit))
    }
}

fn skim(input: &mut Input) -> Result<()> {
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
