//! Grades one stored test: its answer file, a saved output, or a run of a program.

use std::collections::HashMap;
use std::io::BufRead;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::ahead::{CountedAhead, count_ahead};
use super::contest::{CheckRequest, Contest};
use super::identify::{identify, starts_like};
use super::loaded::LoadedTest;
use super::report::{TestOutcome, TestReport};
use super::saved;
use crate::execute::{Execution, Program};
use crate::format::Format;
use crate::run::Counter;
use crate::support::host::{Host, Remark};
use crate::support::spool::Spool;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::testset::Test;
use crate::verdict::{Checker, Mismatch, Tester, Verdict};

/// The verdict waits no longer than this to learn whether the answer file is at fault.
const RECOUNTING_TIME: Duration = Duration::from_secs(10);

/// The path of an answer file that we have disproved, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{0}: the answer file is at fault, so this test counts for nobody: {1}")]
pub struct WrongAnswerFile(String, String);

pub struct Grader<'a> {
    request: &'a CheckRequest,
    contest: &'a Contest,
    counter: Counter,
    /// The results for the tests before this index that have not been loaded yet, by the paths of their inputs.
    ahead: (usize, HashMap<PathBuf, CountedAhead>),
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
            ahead: Default::default(),
            tester: Tester::new(Counter::new(&impatient)?, host),
        })
    }

    /// To be called before the test at `index` is loaded. With answer files, programs need not wait long for it.
    pub fn count_ahead(&mut self, index: usize, for_programs: bool) -> Result<()> {
        let (tests, mut host) = (&self.contest.tests[index..], self.tester.host);
        if index >= self.ahead.0 && tests.len() > 1 {
            if for_programs && tests[0].answer.is_some() {
                host = host.ending_after(
                    tests.iter().map(|test| self.time_to_verify(test)).sum::<Duration>().min(RECOUNTING_TIME),
                );
            }
            let reading = self.request.reading.clone().format(self.contest.format);
            let (taken, results) = count_ahead(tests, &reading, &mut self.counter, host)?;
            self.ahead = (index + taken, results);
        }
        Ok(())
    }

    fn time_to_verify(&self, test: &Test) -> Duration {
        self.request.flags.limits.time.or(test.limits.time).unwrap_or(RECOUNTING_TIME).min(RECOUNTING_TIME)
    }

    /// Our own output is made if `counting`. Unless the format was named, a test may have another than its set.
    pub fn load<'t>(&mut self, test: &'t Test, counting: bool) -> Result<LoadedTest<'t>> {
        let (request, problem, format) = (self.request, self.contest.settings.problem, self.contest.format);
        let answer_file = saved::answers(test, problem.strict)?;
        let mut load = |format| {
            let ahead = self.ahead.1.remove(&test.input.real);
            let ahead = ahead.filter(|ahead| [Format::Auto, ahead.format].contains(&format));
            let counter = (counting && ahead.is_none()).then_some(&mut self.counter);
            let loaded = LoadedTest::new(test, (request, problem), format, counter, self.tester.host)?;
            anyhow::Ok(match ahead {
                Some(CountedAhead { ours, seconds, .. }) => LoadedTest { ours, seconds, ..loaded },
                None => loaded,
            })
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

    /// Reads a `test`, and fails with [`WrongAnswerFile`] if we can disprove its answers within the programs' own time.
    pub fn load_for_programs<'t>(&mut self, test: &'t Test) -> Result<LoadedTest<'t>> {
        let mut loaded = self.load(test, test.answer.is_none())?;
        self.verify(&mut loaded, self.time_to_verify(test))?;
        Ok(loaded)
    }

    /// Grades `program` against the answer file, or else against our counts. It is run unless it has had an `early` run.
    pub fn run_program(
        &mut self,
        loaded: &mut LoadedTest,
        program: &Program,
        early: Option<Execution>,
    ) -> Result<TestReport> {
        let Some(expected) = loaded.expected() else {
            return Ok(TestReport::new(loaded.name(), TestOutcome::GaveUp));
        };
        let run = early.map_or_else(|| loaded.run(program, self.tester.host), Ok)?;
        let verdict = Verdict::of_failure(&run).map_or_else(|| loaded.compare(expected, &run.stdout), Ok)?;
        if matches!(verdict, Verdict::WrongAnswer(_)) && loaded.ours.is_none() && !loaded.is_disputed {
            loaded.is_disputed = true;
            self.verify(loaded, RECOUNTING_TIME)?;
            if loaded.ours.is_none() {
                let name = loaded.test.input.shown();
                let warning =
                    format!("{name}: its answer file is not checked, because our own count gave up");
                (self.tester.host.say)(Remark::Warning(warning));
            }
        }
        Ok(loaded.report(verdict)?.with_execution(run))
    }

    /// Compares the answer file with our own output, if we can make that in this `time` or in the one that the user gave.
    fn verify(&mut self, loaded: &mut LoadedTest, time: Duration) -> Result<()> {
        let (Some(file), Some(path)) = (&loaded.answer_file, &loaded.test.answer) else { return Ok(()) };
        let wrong = |fault: String| Err(WrongAnswerFile(path.shown(), words::printable(&fault)).into());
        let (format, host) = (loaded.problem.format, self.tester.host);
        let checker = Checker::new(format, false);
        let cases = checker.cases(&mut file.reader()?).count() as u64;
        if format.listing().is_none() && cases < loaded.boards {
            let [cases, boards] =
                [words::several(cases, &checker.noun().en), words::several(loaded.boards, "board")];
            return wrong(format!("it has {cases} for {boards}"));
        }
        let host = host.ending_after(self.request.counting.give_up_after.unwrap_or(time));
        if loaded.ours.is_none() {
            loaded.ours = host.or_default_on_timeout(loaded.solve(&mut self.counter, host))?;
        }
        let Some(ours) = &loaded.ours else { return Ok(()) };
        let Verdict::WrongAnswer(mismatch) = loaded.compare_by(checker, ours, file)? else { return Ok(()) };
        // A contest may ask for the counts in words of its own.
        if format.listing().is_none() && last_numbers(ours)?.eq(last_numbers(file)?) {
            return Ok(());
        }
        let number = mismatch.index + 1;
        match (&mismatch.reason, &mismatch.expected) {
            (Some(reason), _) => wrong(format!("for board {number}, {}", reason.en)),
            (None, Some(ours)) => wrong(format!("for board {number}, {}", blame(Some(ours), &mismatch).en)),
            (None, None) => wrong(blame(None, &mismatch).en),
        }
    }
}

/// The last number on each line of `answers` that has one.
fn last_numbers(answers: &Spool) -> Result<impl Iterator<Item = Vec<u8>>> {
    let last = |line: Vec<u8>| {
        Some(line.rsplit(|byte| !byte.is_ascii_digit()).find(|word| !word.is_empty())?.to_vec())
    };
    Ok(answers.reader()?.split(b'\n').map_while(Result::ok).filter_map(last))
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
