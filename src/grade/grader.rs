//! Grades one stored test: its answer file, a saved output, or a run of a program.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::contest::{CheckRequest, Contest};
use super::identify::{identify, starts_like};
use super::loaded::LoadedTest;
use super::report::{Culprit, TestOutcome, TestReport};
use super::saved;
use crate::execute::Program;
use crate::format::output::Answers;
use crate::run::{CountError, Counter};
use crate::support::host::{Host, Remark};
use crate::support::spool::Spool;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::testset::Test;
use crate::verdict::{Checker, Mismatch, Tester, Verdict, counts};

/// The verdict waits no longer than this to learn whether the answer file is at fault.
const RECOUNTING_TIME: Duration = Duration::from_secs(10);

pub struct Grader<'a> {
    request: &'a CheckRequest,
    contest: &'a Contest,
    counter: Counter,
    /// For what follows a verdict, with a counter that gives up.
    pub tester: Tester<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(request: &'a CheckRequest, contest: &'a Contest, host: Host<'a>) -> Result<Self> {
        let counting = &request.counting;
        let impatient = counting.clone().give_up_after(counting.give_up_after.unwrap_or(RECOUNTING_TIME));
        Ok(Self {
            request,
            contest,
            counter: Counter::new(counting)?,
            tester: Tester::new(Counter::new(&impatient)?, host),
        })
    }

    /// Our own output is made if `counting`. Unless the format was named, a test may have another than its set.
    pub fn load<'t>(&mut self, test: &'t Test, counting: bool) -> Result<LoadedTest<'t>> {
        let (request, problem, format) = (self.request, self.contest.settings.problem, self.contest.format);
        let answer_file = saved::answers(test, problem.strict)?;
        let mut load = |format| {
            LoadedTest::new(
                test,
                (request, problem),
                format,
                counting.then_some(&mut self.counter),
                self.tester.host,
            )
        };
        let mut loaded = load(format);
        let fits = |loaded: &LoadedTest| {
            format.answers_with_placements()
                || answer_file.as_ref().is_none_or(|file| starts_like(loaded.problem, 1, &file.start))
        };
        if request.flags.named().is_none() && !loaded.as_ref().is_ok_and(fits) {
            let own = identify(std::slice::from_ref(test), None, &request.reading);
            loaded = if own == format { loaded } else { load(own).or(loaded) };
        }
        let mut loaded = loaded?;
        loaded.answer_file = answer_file;
        Ok(loaded)
    }

    /// Compares the answer file with our counts.
    pub fn recount(&self, loaded: &LoadedTest) -> Result<TestReport> {
        let mut report = match (&loaded.ours, &loaded.answer_file) {
            (Some(ours), Some(file)) => loaded.report(loaded.compare(ours, file)?)?,
            (Some(_), None) => TestReport::new(loaded.name(), TestOutcome::Missing),
            (None, _) => TestReport::new(loaded.name(), TestOutcome::GaveUp),
        };
        report.seconds = Some(loaded.seconds);
        if let Some(Verdict::WrongAnswer(mismatch)) = report.verdict() {
            report.file_at_fault = Some(blame(mismatch.expected.as_deref(), mismatch));
        }
        Ok(report)
    }

    /// Grades a saved `output` against our counts.
    pub fn saved_output(&self, loaded: &LoadedTest, name: String, output: &Spool) -> Result<TestReport> {
        let Some(ours) = &loaded.ours else { return Ok(TestReport::new(name, TestOutcome::GaveUp)) };
        let output = saved::output(output.reader()?, loaded.problem.strict)?;
        Ok(TestReport { name, ..loaded.report(loaded.compare(ours, &output)?)? })
    }

    /// Grades `program` against the answer file, or else against our counts.
    pub fn run_program(&mut self, loaded: &mut LoadedTest, program: &Program) -> Result<TestReport> {
        let Some(expected) = loaded.answer_file.as_ref().or(loaded.ours.as_ref()) else {
            return Ok(TestReport::new(loaded.name(), TestOutcome::GaveUp));
        };
        let allowance = program.allowance(loaded.test.limits, expected.length);
        let run = program.run(&|| loaded.as_given(), allowance, self.tester.host)?;
        let verdict = Verdict::of_failure(&run).map_or_else(|| loaded.compare(expected, &run.stdout), Ok)?;
        if let (Verdict::Accepted, Some(file), None) =
            (&verdict, &loaded.test.answer, loaded.problem.format.listing())
        {
            let checker = Checker::new(loaded.problem.format, false);
            let cases =
                checker.cases(&mut expected.reader()?).try_fold(0, |cases, case| case.map(|_| cases + 1))?;
            ensure!(
                cases >= loaded.boards,
                "{}: this answer file has {} for {}, so matching it proves nothing",
                file.shown(),
                words::several(cases, &checker.noun().en),
                words::several(loaded.boards, "board")
            );
        }
        let mut report = loaded.report(verdict)?;
        if let (Some(Verdict::WrongAnswer(mismatch)), Some(_)) = (report.verdict(), &loaded.answer_file) {
            report.file_at_fault = self.fault_of_file(loaded, mismatch, report.culprit.as_ref())?;
        }
        Ok(report.with_execution(run))
    }

    /// Counts the first wrong board, to see whether it is the answer file that is wrong.
    fn fault_of_file(
        &mut self,
        loaded: &mut LoadedTest,
        mismatch: &Mismatch,
        culprit: Option<&Culprit>,
    ) -> Result<Option<Text>> {
        if loaded.problem.format.answers_with_placements() {
            return self.fault_of_listing(loaded, mismatch);
        }
        let Some(culprit) = culprit else {
            return Ok(mismatch.expected.is_some().then(|| blame(None, mismatch)));
        };
        let Some(count) = self.count_culprit(loaded, mismatch.index, culprit)? else { return Ok(None) };
        let mut ours = Vec::new();
        let answers = Answers::for_judge(loaded.problem.format);
        answers.count(&mut ours, mismatch.index as u64 + 1, culprit.board.size(), Some(count));
        let in_file = mismatch.expected.as_deref().unwrap_or_default();
        Ok(Checker::new(loaded.problem.format, false)
            .compare_texts(&ours, in_file)
            .map(|_| blame(Some(&ours), mismatch)))
    }

    /// The same for an answer file that holds placements. It is graded as an output would be.
    fn fault_of_listing(&mut self, loaded: &mut LoadedTest, mismatch: &Mismatch) -> Result<Option<Text>> {
        if loaded.ours.is_none() {
            loaded.ours = loaded.listed(&mut self.tester.counter, self.tester.host)?;
        }
        let (Some(ours), Some(file)) = (&loaded.ours, &loaded.answer_file) else { return Ok(None) };
        let Verdict::WrongAnswer(in_file) = loaded.compare(ours, file)? else { return Ok(None) };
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
        loaded: &mut LoadedTest,
        index: usize,
        culprit: &Culprit,
    ) -> Result<Option<u128>> {
        if let Some(&count) = loaded.recounted.get(&index) {
            return Ok(count);
        }
        // Where we have counted the whole input, this board is known to end.
        let counter = if loaded.ours.is_some() { &mut self.counter } else { &mut self.tester.counter };
        let count = counts(counter, std::slice::from_ref(&culprit.board), self.tester.host)
            .or_else(|error| if error.is::<CountError>() { Ok(None) } else { Err(error) })?;
        if count.is_none() {
            let name = words::printable(&loaded.name());
            let line = culprit.line;
            let number = index + 1;
            let warning =
                format!("{name}:{line}: board {number}: not recounted, because our own count gave up");
            (self.tester.host.say)(Remark::Warning(warning));
        }
        Ok(*loaded.recounted.entry(index).or_insert(count.map(|counts| counts[0])))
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
