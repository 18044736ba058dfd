//! Runs a program on boards of our own making, and grades it by our counts.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Verdict;
use super::run::{Allowance, Run};
use crate::board::Board;
use crate::execute::Program;
use crate::problem::Problem;
use crate::run::{CountError, CountOptions, Counter};
use crate::support::host::{Host, Interrupted};
use crate::support::spool::temporary_file;

/// More than any line of an answer takes.
const ANSWER_BYTES: u64 = 32;
/// About what it takes us to prepare a run.
const OVERHEAD: Duration = Duration::from_micros(300);

pub struct Tester<'a> {
    pub counter: Counter,
    pub host: Host<'a>,
    /// The time that the runs and counts have taken. Unlike the clock, it stands still during Ctrl-Z.
    pub spent: Duration,
}

impl<'a> Tester<'a> {
    pub fn new(counter: Counter, host: Host<'a>) -> Self {
        Self { counter, host, spent: Duration::ZERO }
    }

    /// For one of several threads.
    pub fn on_one_core(host: Host<'a>) -> Result<Self> {
        Ok(Self::new(Counter::new(&CountOptions::default().threads(1))?, host))
    }

    /// `None` if our count gives up.
    pub fn counts(&mut self, boards: &[Board]) -> Result<Option<Vec<u128>>> {
        let start = Instant::now();
        let counts = counts(&mut self.counter, boards, self.host);
        self.spent += start.elapsed();
        counts
    }

    /// The right output, unless our count gives up.
    pub fn expected(&mut self, problem: Problem, boards: &[Board]) -> Result<Option<Vec<u8>>> {
        let start = Instant::now();
        let output = problem.solve(boards, &mut self.counter, self.host);
        self.spent += start.elapsed();
        output
    }

    /// Runs `program` for up to `limit`. `None` if its output cannot be graded.
    pub fn test(
        &mut self,
        program: &Program,
        problem: Problem,
        boards: &[Board],
        limit: Duration,
    ) -> Result<Option<Run>> {
        self.test_input(program, problem, boards, problem.input(boards)?, limit)
    }

    /// As [`Self::test`], with the exact bytes of the `input` that holds the boards.
    pub fn test_input(
        &mut self,
        program: &Program,
        problem: Problem,
        boards: &[Board],
        input: Vec<u8>,
        limit: Duration,
    ) -> Result<Option<Run>> {
        let open = || temporary_file(input.as_slice()).context("cannot write a temporary file");
        // Only a listing can be long enough to need more than the usual allowance.
        let listed =
            if problem.format.answers_with_placements() { self.expected(problem, boards)? } else { None };
        let allowance = match &listed {
            Some(listed) => Allowance { time: limit, ..program.allowance(listed.len() as u64) },
            None => allowance(program, boards, limit),
        };
        let mut run = program.run(&open, allowance, self.host)?;
        self.spent += run.time.real + OVERHEAD;
        if run.verdict == Verdict::Ungraded {
            let expected = if listed.is_some() { listed } else { self.expected(problem, boards)? };
            let Some(expected) = expected else { return Ok(None) };
            let mismatch =
                problem.checker().compare_on(boards.iter().cloned(), &expected[..], run.stdout.reader()?)?;
            run.verdict = Verdict::of_output(mismatch);
        }
        Ok(Some(Run { input, boards: boards.to_vec(), ..run }))
    }
}

/// The counts of `boards`, or `None` if the `counter` gives up on one.
pub fn counts(counter: &mut Counter, boards: &[Board], host: Host) -> Result<Option<Vec<u128>>> {
    let observer = |_| host.tick().map_or(ControlFlow::Break(()), ControlFlow::Continue);
    match counter.count_all_with(boards, observer).into_iter().collect() {
        Err(CountError::GaveUp) => Ok(None),
        Err(CountError::Cancelled) => Err(Interrupted.into()),
        counts => Ok(Some(counts?)),
    }
}

pub fn allowance(program: &Program, boards: &[Board], time: Duration) -> Allowance {
    Allowance { time, ..program.allowance(ANSWER_BYTES * boards.len() as u64) }
}
