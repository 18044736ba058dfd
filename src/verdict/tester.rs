//! Runs a program on boards of our own making, and grades it by our counts.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};

use super::Verdict;
use super::compare::Checker;
use super::run::Run;
use crate::board::Board;
use crate::execute::{Allowance, Execution, Program};
use crate::problem::{Limits, Problem};
use crate::question::Batch;
use crate::run::{CountError, CountOptions, Counter};
use crate::support::cores;
use crate::support::host::{Host, Interrupted};
use crate::support::spool::temporary_file;

/// More than any line of an answer takes.
const ANSWER_BYTES: u64 = 32;
/// About what all the boards of size 10 take in a roomy layout.
const TEXTBOOK_BYTES: u64 = 1 << 20;
/// About what it takes us to prepare a run.
const OVERHEAD: Duration = Duration::from_micros(300);

pub struct Tester<'a> {
    pub counter: Counter,
    pub host: Host<'a>,
    /// The time that the runs and counts have taken. Unlike the clock, it stands still during Ctrl-Z.
    pub spent: Duration,
    /// Runs that were made side by side with others, each with its input.
    ahead: Vec<(Vec<u8>, Execution)>,
}

impl<'a> Tester<'a> {
    pub fn new(counter: Counter, host: Host<'a>) -> Self {
        Self { counter, host, spent: Duration::ZERO, ahead: Vec::new() }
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
        let (listed, allowance) = self.prepare(program, problem, boards, limit)?;
        let early = self.ahead.iter().position(|(own, run)| *own == input && run.allowance.time == limit);
        let mut execution = match early {
            Some(place) => self.ahead.remove(place).1,
            None => run(program, &input, allowance, self.host)?,
        };
        self.spent += execution.time.real + OVERHEAD;
        let verdict = match (problem.textbook, Verdict::of_failure(&execution)) {
            (Some(expect), _) => Verdict::of_textbook(&mut execution, expect, boards[0].size())?,
            (None, Some(verdict)) => verdict,
            (None, None) => {
                let expected = if listed.is_some() { listed } else { self.expected(problem, boards)? };
                let Some(expected) = expected else { return Ok(None) };
                let (boards, got) = (boards.iter().cloned(), execution.stdout.reader()?);
                Verdict::of_output(Checker::of(problem).compare_on(boards, &expected[..], got)?)
            }
        };
        if early.is_some() && verdict != Verdict::Accepted {
            self.ahead.clear();
            return self.test_input(program, problem, boards, input, limit);
        }
        Ok(Some(Run { execution, verdict, input, boards: boards.to_vec() }))
    }

    /// Runs `program` on these `inputs` on all the cores that there is memory for, so that testing it on them next
    /// takes no time. Runs may disturb each other, so one that does not pass is then repeated alone.
    pub fn run_ahead(
        &mut self,
        program: &Program,
        problem: Problem,
        inputs: &[Vec<Board>],
        limit: Duration,
    ) -> Result<()> {
        let threads = self.counter.room_for_programs(program.allowance(Limits::default(), 0).memory_bytes);
        let mut runs = Vec::new();
        for boards in inputs.iter().filter(|_| threads > 1 && inputs.len() > 1) {
            runs.push((problem.input(boards)?, self.prepare(program, problem, boards, limit)?.1));
        }
        let (host, has_failed) = (self.host, AtomicBool::new(false));
        let ahead = cores::map_on(threads, runs.len(), |index| {
            let (input, allowance) = Some(&runs[index]).filter(|_| !has_failed.load(Ordering::Relaxed))?;
            let run = run(program, input, *allowance, host).ok().filter(Execution::ended_well);
            has_failed.fetch_or(run.is_none(), Ordering::Relaxed);
            Some((input.clone(), run?))
        });
        self.ahead = ahead.into_iter().flatten().collect();
        Ok(())
    }

    /// Forgets the runs that were made ahead, since another program may be tested next.
    pub fn forget_runs(&mut self) {
        self.ahead.clear();
    }

    /// The right output if that is a listing, since only a listing can need more than the usual allowance.
    fn prepare(
        &mut self,
        program: &Program,
        problem: Problem,
        boards: &[Board],
        limit: Duration,
    ) -> Result<(Option<Vec<u8>>, Allowance)> {
        let listed =
            if problem.format.answers_with_placements() { self.expected(problem, boards)? } else { None };
        let bytes = match &listed {
            _ if problem.textbook.is_some() => TEXTBOOK_BYTES << (2 * (boards[0].size().clamp(10, 13) - 10)),
            Some(listed) => listed.len() as u64,
            None => ANSWER_BYTES * boards.len() as u64,
        };
        Ok((listed, Allowance { time: limit, ..program.allowance(Limits::default(), bytes) }))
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

fn run(program: &Program, input: &[u8], allowance: Allowance, host: Host) -> Result<Execution> {
    program.run(&|| temporary_file(input).context("cannot write a temporary file"), allowance, host)
}

/// For an input of a board or two.
pub fn allowance(program: &Program, time: Duration) -> Allowance {
    Allowance { time, ..program.allowance(Limits::default(), ANSWER_BYTES) }
}
