//! A test that has been read to its end, with what is expected of a program on it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Seek, Write};
use std::time::Instant;

use anyhow::{Context, Result};

use super::GradingRules;
use crate::format::{Format, LineEnds, ReadOptions, Writer};
use crate::grade::check::saved;
use crate::grade::report::Culprit;
use crate::input::{Answering, Input, Source};
use crate::problem::Problem;
use crate::run::Counter;
use crate::support::host::{Advance, Host, Remark};
use crate::support::spool::Spool;
use crate::support::words;
use crate::testset::Test;
use crate::verdict::Verdict;

pub struct Survey<'t> {
    pub test: &'t Test,
    pub boards: u64,
    /// The length of its input, in bytes.
    pub(super) length: u64,
    /// The sizes of its boards, as one bit each from bit 1 on.
    pub(super) sizes: u128,
    /// Writes boards as this test has them.
    pub problem: Problem,
    /// Our own output, if that was asked for and no count gave up.
    pub ours: Option<Spool>,
    pub(super) answer_file: Option<Spool>,
    /// Whether it may have been read in the wrong format.
    pub doubted: bool,
    pub(super) seconds: f64,
    /// The counts of single boards, by their index.
    pub(super) recounted: HashMap<usize, Option<u128>>,
    reading: ReadOptions,
    line_ends: Option<LineEnds>,
}

impl<'t> Survey<'t> {
    /// Also returns the input that was read.
    pub(super) fn new(
        test: &'t Test,
        rules: &GradingRules,
        mut counter: Option<&mut Counter>,
        expects_zeros: bool,
        host: Host,
    ) -> Result<(Self, Input)> {
        host.tick()?;
        let start = Instant::now();
        let format = rules.reading.format;
        let mut input =
            Input::new(test.input.name(), Source::of_file(test.input.open()?)?, &rules.reading, host.say)?;
        input.stars.expects_zeros = expects_zeros;
        // Placements can be too many to hold, so the sizes are checked before any are listed.
        let ours = match &mut counter {
            Some(counter) if !format.answers_with_placements() => solve(&mut input, counter, format, host),
            Some(_) | None => skim(&mut input, host).map(|()| None),
        };
        let ours = input.finish(ours)?;
        let line_ends = rules.line_ends;
        let mut survey = Self {
            test,
            boards: input.boards,
            length: input.source().length.unwrap_or(0),
            sizes: input.sizes,
            problem: Problem { format, writer: input.writer(), strict: rules.strict }
                .with_line_ends(line_ends.unwrap_or_default()),
            ours,
            answer_file: None,
            doubted: input.doubt().is_some() || input.looks_counted(),
            seconds: start.elapsed().as_secs_f64(),
            recounted: HashMap::new(),
            reading: rules.reading.clone(),
            line_ends,
        };
        survey
            .problem
            .check_size(survey.sizes.max(1).ilog2() as usize)
            .with_context(|| words::printable(&survey.name()))?;
        if let Some(counter) = counter.filter(|_| format.answers_with_placements()) {
            survey.ours = survey.listed(counter, host)?;
            survey.seconds = start.elapsed().as_secs_f64();
        }
        Ok((survey, input))
    }

    /// Our own output where the answers are placements, unless the `counter` gives up.
    pub(super) fn listed(&self, counter: &mut Counter, host: Host) -> Result<Option<Spool>> {
        solve(&mut self.input(drop)?, counter, self.problem.format, host)
    }

    /// Grades an output for this test.
    pub(super) fn compare(&self, expected: &Spool, got: &Spool) -> Result<Verdict> {
        // It has been read to its end before, so there is no error left to meet.
        let mut input =
            self.problem.format.answers_with_placements().then(|| self.input(drop)).transpose()?;
        let boards = std::iter::from_fn(|| input.as_mut()?.next_board().ok()?.cloned());
        Ok(Verdict::of_output(self.problem.checker().compare_on(
            boards,
            expected.reader()?,
            got.reader()?,
        )?))
    }

    pub fn name(&self) -> String {
        self.test.input.name()
    }

    /// From now on the test is read in another way, which leaves no doubt.
    pub(super) fn read_as(&mut self, reading: ReadOptions, writer: Writer) {
        let problem = Problem { format: reading.format, writer, ..self.problem };
        self.problem = problem.with_line_ends(self.problem.writer.line_ends);
        (self.reading, self.doubted) = (reading, false);
    }

    /// The input as a program gets it.
    pub(super) fn as_given(&self) -> Result<File> {
        let file = self.test.input.open()?;
        let Some(line_ends) = self.line_ends else { return Ok(file) };
        let rewritten = tempfile::tempfile().and_then(|mut copy| {
            saved::rewrite(file, line_ends, &mut copy)?;
            copy.rewind().map(|()| copy)
        });
        rewritten.context("cannot write a temporary file")
    }

    /// The input once more, with its remarks going to `say`.
    pub(super) fn input(&self, say: fn(Remark)) -> Result<Input> {
        self.read(self.test.input.open()?, say)
    }

    /// Reads `file` as this test is read.
    pub(super) fn read(&self, file: File, say: fn(Remark)) -> Result<Input> {
        Input::new(self.name(), Source::of_file(file)?, &self.reading, say)
    }

    /// The board at `index`, if the input is that long.
    pub(super) fn culprit(&self, index: usize) -> Result<Option<Culprit>> {
        let mut input = self.input(drop)?;
        while input.boards <= index as u64 {
            if input.next_board()?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(Culprit {
            board: input.board().clone(),
            line: input.line(),
            writer: self.problem.writer,
            saved: None,
        }))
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
