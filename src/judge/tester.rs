//! Runs a program on boards of our own making, and grades it by our counts.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::host::Host;
use super::problem::Problem;
use super::program::{Execution, Program};
use super::spool::temporary_file;
use super::verdict::{Allowance, Run, Verdict};
use crate::board::Board;
use crate::run::Counter;

/// More than any line of an answer takes.
const ANSWER_BYTES: u64 = 32;
/// About what it takes us to prepare a run.
const OVERHEAD: Duration = Duration::from_micros(300);

/// One graded run.
pub struct Trial {
    pub boards: Vec<Board>,
    pub input: Vec<u8>,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it ended by itself and without an error, so that only its output can be wrong.
    pub fn ended_well(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer(_))
    }

    /// Whether it ended well, with an output that `problem` takes for this `text`, the answers to `boards`.
    pub fn printed(&self, problem: Problem, boards: &[Board], text: &[u8]) -> bool {
        let agrees = |output| problem.checker().agree(boards, text, output);
        self.ended_well() && self.run.stdout.whole().is_some_and(agrees)
    }

    /// The first board whose answer is wrong, and its index.
    pub fn culprit(&self) -> Option<(usize, &Board)> {
        let Verdict::WrongAnswer(mismatch) = &self.verdict else { return None };
        self.boards.get(mismatch.index).map(|board| (mismatch.index, board))
    }
}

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

    /// `None` if our count gives up.
    pub fn counts(&mut self, boards: &[Board]) -> Result<Option<Vec<u128>>> {
        let start = Instant::now();
        let counts = self.host.count(&mut self.counter, boards);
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
    ) -> Result<Option<Trial>> {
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
    ) -> Result<Option<Trial>> {
        let open = || temporary_file(input.as_slice()).context("cannot write a temporary file");
        // Only a listing can be long enough to need more than the usual allowance.
        let listed =
            if problem.format.answers_with_placements() { self.expected(problem, boards)? } else { None };
        let allowance = match &listed {
            Some(listed) => Allowance { time: limit, ..program.allowance(listed.len() as u64) },
            None => allowance(program, boards, limit),
        };
        let Execution { run, verdict } = program.run(&open, allowance, self.host)?;
        self.spent += run.time + OVERHEAD;
        let verdict = match verdict {
            Some(verdict) => verdict,
            None => {
                let expected = if listed.is_some() { listed } else { self.expected(problem, boards)? };
                let Some(expected) = expected else { return Ok(None) };
                Verdict::of_output(problem.checker().compare_on(
                    boards.iter().cloned(),
                    &expected[..],
                    run.stdout.reader()?,
                )?)
            }
        };
        Ok(Some(Trial { boards: boards.to_vec(), input, run, verdict }))
    }
}

pub(super) fn allowance(program: &Program, boards: &[Board], time: Duration) -> Allowance {
    Allowance { time, ..program.allowance(ANSWER_BYTES * boards.len() as u64) }
}
