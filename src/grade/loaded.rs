//! A test that has been read to its end, with what is expected of a program on it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::time::Instant;

use anyhow::{Context, Result};

use super::contest::{CheckRequest, read};
use super::report::{Culprit, TestReport};
use super::saved;
use crate::board::Board;
use crate::execute::{Execution, Program};
use crate::format::{Format, LineEnds, ReadOptions};
use crate::input::{Answering, Input};
use crate::problem::Problem;
use crate::run::Counter;
use crate::support::host::{Advance, Host};
use crate::support::spool::Spool;
use crate::testset::Test;
use crate::verdict::{Checker, Mismatch, Verdict};

pub struct LoadedTest<'t> {
    pub test: &'t Test,
    pub boards: u64,
    /// The length of its input, in bytes.
    pub length: u64,
    /// The sizes of its boards, as one bit each from bit 1 on.
    pub sizes: u128,
    /// Writes boards as this test has them.
    pub problem: Problem,
    /// Our own output, if that was asked for and no count gave up.
    pub ours: Option<Spool>,
    pub answer_file: Option<Spool>,
    pub seconds: f64,
    /// Whether a program has disagreed with an answer file that we could not check at first.
    pub is_disputed: bool,
    pub reading: ReadOptions,
    pub line_ends: Option<LineEnds>,
}

impl<'t> LoadedTest<'t> {
    /// Reads a `test` through, which is how a malformed one is caught. With a `counter` it also makes our own output.
    pub fn new(
        test: &'t Test,
        (request, problem): (&CheckRequest, Problem),
        format: Format,
        mut counter: Option<&mut Counter>,
        host: Host,
    ) -> Result<Self> {
        host.tick()?;
        let start = Instant::now();
        let reading = request.reading.clone().format(format);
        let mut input = read(test, &reading, host.say)?;
        // Placements can be too many to hold, so the sizes are checked before any are listed.
        let ours = match &mut counter {
            Some(counter) if !format.answers_with_placements() => solve(&mut input, counter, format, host),
            Some(_) | None => skim(&mut input, host).map(|()| None),
        };
        let ours = input.finish(ours)?;
        let line_ends = request.line_ends;
        let problem = Problem { writer: input.writer(), ..problem.in_format(input.writer().format) };
        let problem = problem.with_line_ends(line_ends.unwrap_or_default());
        problem.check_size(input.sizes.max(1).ilog2() as usize).with_context(|| test.input.shown())?;
        let mut loaded = Self {
            test,
            boards: input.boards,
            length: input.source.length.unwrap_or(0),
            sizes: input.sizes,
            problem,
            ours,
            answer_file: None,
            seconds: 0.0,
            is_disputed: false,
            reading,
            line_ends,
        };
        if let Some(counter) = counter.filter(|_| format.answers_with_placements()) {
            loaded.ours = loaded.solve(counter, host)?;
        }
        Ok(Self { seconds: start.elapsed().as_secs_f64(), ..loaded })
    }

    /// Our own output, unless the `counter` gives up.
    pub fn solve(&self, counter: &mut Counter, host: Host) -> Result<Option<Spool>> {
        solve(&mut self.input()?, counter, self.problem.format, host)
    }

    /// The answer file, or else our own output.
    pub fn expected(&self) -> Option<&Spool> {
        self.answer_file.as_ref().or(self.ours.as_ref())
    }

    pub fn run(&self, program: &Program, host: Host) -> Result<Execution> {
        let allowance =
            program.allowance(self.test.limits, self.expected().map_or(0, |expected| expected.length));
        program.run(&|| self.as_given(), allowance, host)
    }

    /// Grades an output for this test.
    pub fn compare(&self, expected: &Spool, got: &Spool) -> Result<Verdict> {
        self.compare_by(Checker::of(self.problem), expected, got)
    }

    pub fn compare_by(&self, checker: Checker, expected: &Spool, got: &Spool) -> Result<Verdict> {
        // It has been read to its end before, so there is no error left to meet.
        let mut input = self.problem.format.answers_with_placements().then(|| self.input()).transpose()?;
        let boards = std::iter::from_fn(|| input.as_mut()?.next_board().ok()?.cloned());
        Ok(Verdict::of_output(checker.compare_on(boards, expected.reader()?, got.reader()?)?))
    }

    pub fn name(&self) -> String {
        self.test.input.name()
    }

    /// The input as a program gets it.
    pub fn as_given(&self) -> Result<File> {
        let file = self.test.input.open()?;
        let Some(line_ends) = self.line_ends else { return Ok(file) };
        let mut copy = io::BufWriter::new(tempfile::tempfile()?);
        saved::rewrite(file, line_ends, &mut copy).context("cannot write a temporary file")?;
        let mut copy = copy.into_inner()?;
        Ok(copy.rewind().map(|()| copy)?)
    }

    /// The same in memory, and its boards.
    pub fn whole(&self) -> Result<(Vec<u8>, Vec<Board>)> {
        let (mut bytes, mut input) = (Vec::new(), self.input()?);
        self.as_given()?.read_to_end(&mut bytes)?;
        Ok((bytes, std::iter::from_fn(|| input.next_board().ok()?.cloned()).collect()))
    }

    /// The report of a `verdict`, with the first wrong board if there is one.
    pub fn report(&self, verdict: Verdict) -> Result<TestReport> {
        let mut culprit = None;
        if let Verdict::WrongAnswer(Mismatch { index, .. }) = verdict {
            let mut input = self.input()?;
            while input.boards <= index as u64 && input.next_board()?.is_some() {}
            let (board, line, writer) = (input.board().clone(), input.line(), self.problem.writer);
            culprit = (input.boards > index as u64).then_some(Culprit { board, line, writer, saved: None });
        }
        Ok(TestReport { boards: self.boards, culprit, ..TestReport::graded(self.name(), verdict) })
    }

    fn input(&self) -> Result<Input> {
        read(self.test, &self.reading, drop)
    }
}

/// Reads `input` to its end without counting it.
fn skim(input: &mut Input, host: Host) -> Result<()> {
    while input.next_board()?.is_some() {
        if input.boards.is_multiple_of(4096) {
            host.tick()?;
        }
    }
    Ok(())
}

/// Our own output for `input`, unless the `counter` gives up on a board.
fn solve(input: &mut Input, counter: &mut Counter, format: Format, host: Host) -> Result<Option<Spool>> {
    let mut ours = Spool::writer();
    let output = &mut |text: &[u8], advance: Advance| {
        ours.write_all(text).context("cannot write a temporary file")?;
        Ok(host.within_step(advance.share).tick()?)
    };
    let mut answering = Answering::new(output);
    answering.as_judge(input, counter, format)?;
    Ok((!answering.gave_up).then(|| Spool::of(ours)).transpose()?)
}
