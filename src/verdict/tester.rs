//! Runs a program on boards of our own making, and grades it by our counts.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Verdict;
use super::compare::Checker;
use super::run::Run;
use crate::board::Board;
use crate::execute::{Allowance, Program};
use crate::problem::{Limits, Problem};
use crate::question::Batch;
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
        let start = (self.host.now)();
        let observer = |_| self.host.tick().map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let counts = self.counter.count_all_with(boards, observer).into_iter().collect();
        self.spent += (self.host.now)() - start;
        match counts {
            Err(CountError::GaveUp) => Ok(None),
            Err(CountError::Cancelled) => Err(Interrupted.into()),
            counts => Ok(Some(counts?)),
        }
    }

    /// The right output, unless our count gives up.
    pub fn expected(&mut self, problem: Problem, boards: &[Board]) -> Result<Option<Vec<u8>>> {
        let start = (self.host.now)();
        let output = problem.answers(&Batch::of(boards, 0), &mut self.counter, &|_| self.host);
        self.spent += (self.host.now)() - start;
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
            Some(listed) => {
                Allowance { time: limit, ..program.allowance(Limits::default(), listed.len() as u64) }
            }
            None => allowance(program, boards, limit),
        };
        let execution = program.run(&open, allowance, self.host)?;
        self.spent += execution.time.real + OVERHEAD;
        let verdict = match Verdict::of_failure(&execution) {
            Some(verdict) => verdict,
            None => {
                let expected = if listed.is_some() { listed } else { self.expected(problem, boards)? };
                let Some(expected) = expected else { return Ok(None) };
                let got = execution.stdout.reader()?;
                Verdict::of_output(Checker::of(problem).compare_on(
                    boards.iter().cloned(),
                    &expected[..],
                    got,
                )?)
            }
        };
        Ok(Some(Run { execution, verdict, input, boards: boards.to_vec() }))
    }

    /// Whether `program` gets each of `inputs` right.
    pub fn passes(
        &mut self,
        program: &Program,
        problem: Problem,
        inputs: &[Vec<Board>],
        limit: Duration,
    ) -> Result<bool> {
        for boards in inputs {
            if !self.test(program, problem, boards, limit)?.is_some_and(|run| run.passed()) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub fn allowance(program: &Program, boards: &[Board], time: Duration) -> Allowance {
    Allowance { time, ..program.allowance(Limits::default(), ANSWER_BYTES * boards.len() as u64) }
}
