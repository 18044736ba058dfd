//! Grades stored tests: by recounting them, by running a program on them, or from saved outputs.

mod recognise;
mod record;
mod reproduce;
mod saved;
mod survey;

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use self::record::Record;
pub use self::reproduce::Reproduction;
pub use self::survey::Survey;
use super::report::{Culprit, Outcome, Report};
use crate::execute::Program;
use crate::format::output::Answers;
use crate::format::{Format, LineEnds, ReadOptions, Reader};
use crate::problem::Problem;
use crate::run::{CountError, CountOptions, Counter};
use crate::support::host::{Host, Remark};
use crate::support::spool::Spool;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::testset::{Test, TestFile};
use crate::verdict::{Checker, Mismatch, Tester, Verdict, counts};

/// The verdict waits no longer than this to learn whether the answer file is at fault.
const RECOUNTING_TIME: Duration = Duration::from_secs(10);

/// How tests are read and outputs compared.
pub struct GradingRules {
    pub reading: ReadOptions,
    /// Whether every byte of an output counts.
    pub strict: bool,
    /// The line ends that programs get, if not those of each test.
    pub line_ends: Option<LineEnds>,
}

pub struct Grader<'a> {
    rules: &'a GradingRules,
    counter: Counter,
    /// For what follows a verdict, with a counter that gives up.
    tester: Tester<'a>,
    /// Whether any test may have been read in the wrong format.
    pub doubted: bool,
    /// The format of the last answer file that held placements. It goes for the tests that have none, too.
    recognised: Option<Format>,
}

impl<'a> Grader<'a> {
    pub fn new(rules: &'a GradingRules, counting: &CountOptions, host: Host<'a>) -> Result<Self> {
        let impatient = counting.clone().give_up_after(counting.give_up_after.unwrap_or(RECOUNTING_TIME));
        let tester = Tester::new(Counter::new(&impatient)?, host);
        Ok(Self { rules, counter: Counter::new(counting)?, tester, doubted: false, recognised: None })
    }

    pub fn host(&mut self) -> &mut Host<'a> {
        &mut self.tester.host
    }

    /// Reads a test through, which is how a malformed one is caught. Our own output is made if `counting`.
    pub fn survey<'t>(&mut self, test: &'t Test, counting: bool) -> Result<Survey<'t>> {
        let read = |file: &TestFile| {
            saved::answers(file.open()?, self.rules.strict).with_context(|| words::path(&file.path))
        };
        let answers = test.answer.as_ref().map(read).transpose()?;
        let is_zeros = |text: &[u8]| {
            text.contains(&b'0') && text.iter().all(|&byte| byte == b'0' || byte.is_ascii_whitespace())
        };
        let expects_zeros = answers.as_ref().and_then(Spool::whole).is_some_and(is_zeros);
        let reading = self.reading_of(test, answers.as_ref())?;
        let counter = counting.then_some(&mut self.counter);
        let (mut survey, input) = Survey::new(
            test,
            &GradingRules { reading, ..*self.rules },
            counter,
            expects_zeros,
            self.tester.host,
        )?;
        if let Some(answers) = answers {
            let has_other_labels = input.doubt_answers(&answers.start);
            survey.doubted |= has_other_labels;
            // The file decides a program's verdict, but explaining that needs the boards as they are meant.
            if has_other_labels && !counting {
                self.read_as_answered(&mut survey, &answers)?;
            }
            survey.answer_file = Some(answers);
        }
        self.doubted |= survey.doubted;
        Ok(survey)
    }

    /// How to read `test`. Where no format is named, one whose answers are placements may be recognised.
    fn reading_of(&mut self, test: &Test, answers: Option<&Spool>) -> Result<ReadOptions> {
        let format = match (answers, self.recognised) {
            _ if self.rules.reading != ReadOptions::default() => None,
            (Some(answers), _) => recognise::listing_format(test, &answers.start)?,
            (None, Some(format)) => recognise::first_board(test, format)?.map(|_| format),
            (None, None) => None,
        };
        let Some(format) = format else { return Ok(self.rules.reading.clone()) };
        let name = words::printable(&test.input.name());
        let hint = format!(
            "{name}: the answer file holds placements, so the test is read as with `--format {format}`"
        );
        (self.tester.host.say)(Remark::Hint(hint));
        (self.recognised, self.doubted) = (Some(format), true);
        Ok(ReadOptions::default().format(format))
    }

    /// Switches `survey` to a format in which we get the first of these `answers` too, if there is one.
    fn read_as_answered(&mut self, survey: &mut Survey, answers: &Spool) -> Result<()> {
        const WITNESSES: usize = 3;
        for format in Format::explicit().filter(|format| !format.answers_with_placements()) {
            let reading = self.rules.reading.clone().format(format);
            let problem = Problem::of(format);
            let mut reader = Reader::with_options(survey.test.input.open()?, &reading)?;
            let Ok(boards) = reader.by_ref().take(WITNESSES).collect::<Result<Vec<_>, _>>() else { continue };
            // The labels are compared first, so that nothing is counted for a format that cannot be the one.
            let label = |text: &[u8]| text.split(u8::is_ascii_digit).next().map(<[u8]>::to_vec);
            if label(&problem.output(&boards, &[0])) != label(&answers.start) {
                continue;
            }
            let Some(ours) = self.tester.expected(problem, &boards)? else { continue };
            let mismatch = problem.checker().compare(ours.as_slice(), answers.start.as_slice())?;
            if mismatch.is_none_or(|mismatch| mismatch.index >= boards.len()) {
                survey.read_as(reading, reader.writer());
                break;
            }
        }
        Ok(())
    }

    /// Compares the answer file with our counts.
    pub fn recount(&self, survey: &Survey) -> Result<Report> {
        let mut report = match (&survey.ours, &survey.answer_file) {
            (Some(ours), Some(file)) => self.explain(survey, survey.compare(ours, file)?)?,
            (Some(_), None) => Report::new(survey.name(), Outcome::Missing),
            (None, _) => Report::new(survey.name(), Outcome::GaveUp),
        };
        report.seconds = Some(survey.seconds);
        if let Some(Verdict::WrongAnswer(mismatch)) = report.verdict() {
            report.file_at_fault = Some(blame(mismatch.expected.as_deref(), mismatch));
        }
        Ok(report)
    }

    /// Grades the saved `output` of this `name` against our counts.
    pub fn saved_output(&mut self, survey: &mut Survey, name: String, output: impl Read) -> Result<Report> {
        let output = saved::output(output, self.rules.strict).with_context(|| words::printable(&name))?;
        survey.input(self.tester.host.say)?.doubt_answers(&output.start);
        let Some(ours) = &survey.ours else { return Ok(Report::new(name, Outcome::GaveUp)) };
        Ok(Report { name, ..self.explain(survey, survey.compare(ours, &output)?)? })
    }

    /// Grades `program` against the answer file, or else against our counts.
    pub fn run_program(&mut self, survey: &mut Survey, program: &Program) -> Result<Report> {
        let Some(expected) = survey.answer_file.as_ref().or(survey.ours.as_ref()) else {
            return Ok(Report::new(survey.name(), Outcome::GaveUp));
        };
        let allowance = program.allowance_within(survey.test.limits, expected.length);
        let mut run = program.run(&|| survey.as_given(), allowance, self.tester.host)?;
        if run.verdict == Verdict::Ungraded {
            run.verdict = survey.compare(expected, &run.stdout)?;
        }
        if let (Verdict::Accepted, Some(file), None) =
            (&run.verdict, &survey.test.answer, survey.problem.format.listing())
        {
            let cases = self
                .lenient()
                .cases(&mut expected.reader()?)
                .try_fold(0, |cases, case| case.map(|_| cases + 1))?;
            ensure!(
                cases >= survey.boards,
                "{}: this answer file has {} for {}, so matching it proves nothing",
                words::path(&file.path),
                words::several(cases, &self.lenient().noun().en),
                words::several(survey.boards, "board")
            );
        }
        let mut report = self.explain(survey, run.verdict.clone())?;
        if let (Some(Verdict::WrongAnswer(mismatch)), Some(_)) = (report.verdict(), &survey.answer_file) {
            report.file_at_fault = self.fault_of_file(survey, mismatch, report.culprit.as_ref())?;
        }
        Ok(report.with_run(run))
    }

    fn lenient(&self) -> Checker {
        Checker::new(self.rules.reading.format, false)
    }

    /// The report of `verdict`, with the first wrong board.
    fn explain(&self, survey: &Survey, verdict: Verdict) -> Result<Report> {
        let culprit = if let Verdict::WrongAnswer(mismatch) = &verdict {
            survey.culprit(mismatch.index)?
        } else {
            None
        };
        Ok(Report { boards: survey.boards, culprit, ..Report::new(survey.name(), Outcome::Graded(verdict)) })
    }

    /// Counts the first wrong board, to see whether it is the answer file that is wrong.
    fn fault_of_file(
        &mut self,
        survey: &mut Survey,
        mismatch: &Mismatch,
        culprit: Option<&Culprit>,
    ) -> Result<Option<Text>> {
        if survey.problem.format.answers_with_placements() {
            return self.fault_of_listing(survey, mismatch);
        }
        let Some(culprit) = culprit else {
            return Ok(mismatch.expected.is_some().then(|| blame(None, mismatch)));
        };
        let Some(count) = self.count_culprit(survey, mismatch.index, culprit)? else { return Ok(None) };
        let mut ours = Vec::new();
        let answers = Answers::for_judge(survey.problem.format);
        answers.count(&mut ours, mismatch.index as u64 + 1, culprit.board.size(), Some(count));
        let in_file = mismatch.expected.as_deref().unwrap_or_default();
        Ok(self.lenient().compare_texts(&ours, in_file).map(|_| blame(Some(&ours), mismatch)))
    }

    /// The same for an answer file that holds placements. It is graded as an output would be.
    fn fault_of_listing(&mut self, survey: &mut Survey, mismatch: &Mismatch) -> Result<Option<Text>> {
        if survey.ours.is_none() {
            survey.ours = survey.listed(&mut self.tester.counter, self.tester.host)?;
        }
        let (Some(ours), Some(file)) = (&survey.ours, &survey.answer_file) else { return Ok(None) };
        let Verdict::WrongAnswer(in_file) = survey.compare(ours, file)? else { return Ok(None) };
        let board = if in_file.index < mismatch.index {
            let number = in_file.index + 1;
            text!("for board {number}, ", "对于第 {number} 个棋盘，")
        } else {
            Text::default()
        };
        Ok(in_file.reason.filter(|_| in_file.index <= mismatch.index).map(|reason| board + reason))
    }

    /// The count of the board at `index`, which is made once however many programs get it wrong.
    fn count_culprit(
        &mut self,
        survey: &mut Survey,
        index: usize,
        culprit: &Culprit,
    ) -> Result<Option<u128>> {
        if let Some(&count) = survey.recounted.get(&index) {
            return Ok(count);
        }
        // Where we have counted the whole input, this board is known to end.
        let counter = if survey.ours.is_some() { &mut self.counter } else { &mut self.tester.counter };
        let count = counts(counter, std::slice::from_ref(&culprit.board), self.tester.host)
            .or_else(|error| if error.is::<CountError>() { Ok(None) } else { Err(error) })?;
        if count.is_none() {
            let name = words::printable(&survey.name());
            let line = culprit.line;
            let number = index + 1;
            let warning =
                format!("{name}:{line}: board {number}: not recounted, because our own count gave up");
            (self.tester.host.say)(Remark::Warning(warning));
        }
        Ok(*survey.recounted.entry(index).or_insert(count.map(|counts| counts[0])))
    }
}

/// What is wrong with an answer file, given our own answer for the place where it differs.
fn blame(ours: Option<&[u8]>, mismatch: &Mismatch) -> Text {
    let noun = &mismatch.noun;
    match ours.map(|ours| String::from_utf8_lossy(ours.trim_ascii_end())) {
        _ if mismatch.reason.is_some() => text!("it is the output that was graded", "被评测的正是这个文件"),
        Some(ours) => text!("our count gives `{ours}`", "我们算出的是 `{ours}`"),
        None => {
            text!([noun] "it has more {noun}s than the input has boards", "它比输入的棋盘数多出了几{noun}")
        }
    }
}
