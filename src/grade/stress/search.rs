//! Feeds a program inputs from small to large until it is wrong.
//!
//! Being wrong goes before being slow. So the first time-out is only put aside, and the test goes on with
//! what the program can be expected to finish, under a shorter limit.

use std::cmp;
use std::collections::{BTreeSet, VecDeque};
use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;

use crate::board::Board;
use crate::cases::{COVERING_BOARDS, Case, Cases, Pace, SearchCost, shrink};
use crate::execute::{Program, Times};
use crate::explain::survey;
use crate::problem::Problem;
use crate::support::text::Text;
use crate::verdict::{Run, Tester, Verdict};

/// Unless their number is given, the random rounds end at whichever of these comes first.
const USUAL_ROUNDS: u32 = 1000;
const ROUNDS_TIME: Duration = Duration::from_millis(1500);
/// The sizes of those rounds are chosen so that one is expected to take at most this many seconds.
const ROUND_SECONDS: f64 = 0.05;
/// Time budget per size, excluding the open board.
const SIZE_SECONDS: f64 = 0.5;
/// Time budget for an input of two open boards.
const PAIR_SECONDS: f64 = 1.5;
/// After the first time-out, the limit is divided by this, and only this many more time-outs are waited for.
const SHORTER: u32 = 8;
const LATER_TIME_OUTS: usize = 5;
/// A program that has never ended is given up after this many time-outs.
const HANGS: usize = 3;
/// Sparse boards are tried whatever else was too slow, until this many of them have timed out.
const SPARSE_TIME_OUTS: usize = 2;
/// The time of all the runs on which every square matters, on however many cores: before a time-out, and after one.
const COVERING_TIME: Duration = Duration::from_secs(15);
const LATE_COVERING_TIME: Duration = Duration::from_secs(3);
/// A time-out is put down to a slow search, and not to an endless loop, if it was expected to take this share
/// of the limit.
const FORESEEN: f64 = 0.2;
/// So many inputs are run side by side before any of them is graded.
const INPUTS_AHEAD: usize = 16;
const SHRINKING_TIME: Duration = Duration::from_secs(3);

/// An input that the program failed on, and how to get it again.
pub struct Failure {
    pub run: Run,
    /// The number of the random round, or 0 for an input before the rounds.
    pub round: u32,
    /// The sizes that it was drawn from.
    pub sizes: RangeInclusive<usize>,
}

/// What was left out because the program is slow.
#[derive(Default)]
pub struct NotTried {
    /// The sizes at which some inputs with a long search were left out.
    pub slow_inputs: BTreeSet<usize>,
    /// The sizes at which not every square was made to matter.
    pub squares: BTreeSet<usize>,
    pub fullest_input: bool,
}

#[derive(Default)]
pub struct StressOutcome {
    /// How many inputs the program got right, and how many we could not count.
    pub passed: u64,
    pub skipped: u64,
    pub failure: Option<Failure>,
    /// Every input up to this size was answered rightly and in time.
    pub right_up_to: Option<usize>,
    /// The shortest run that ended by itself.
    pub start_up: Option<Duration>,
    /// Of the runs that passed, the one with the most CPU time.
    pub slowest: Times,
    pub not_tried: NotTried,
    /// What a textbook program prints.
    pub understood: Option<Text>,
}

impl StressOutcome {
    pub fn failing_run(&self) -> Option<&Run> {
        self.failure.as_ref().map(|failure| &failure.run)
    }

    /// Puts a simpler `run` in place of the one that failed.
    pub fn replace_failure(&mut self, run: Run) {
        if let Some(failure) = &mut self.failure {
            failure.run = run;
            self.limit_right_sizes();
        }
    }

    /// A program is not right up to a size at which it is wrong.
    fn limit_right_sizes(&mut self) {
        let Some(Failure { run, sizes, .. }) = &self.failure else { return };
        let failing = run.boards.iter().map(Board::size).max().unwrap_or(1);
        self.right_up_to =
            self.right_up_to.map(|size| size.min(failing - 1)).filter(|size| size >= sizes.start());
    }
}

pub struct FailureSearch<'a, 'h> {
    program: &'a Program,
    tester: &'a mut Tester<'h>,
    cases: Cases,
    /// If the number of rounds is given, nothing is left out for the sake of time before a time-out.
    rounds: Option<u32>,
    pace: Pace,
    time_outs: usize,
    outcome: StressOutcome,
}

impl<'a, 'h> FailureSearch<'a, 'h> {
    /// Also returns the cases, which for a textbook program depend on what it does.
    pub fn run(
        program: &'a Program,
        seed: u64,
        rounds: Option<u32>,
        tester: &'a mut Tester<'h>,
    ) -> Result<(Cases, StressOutcome)> {
        let (cases, (pace, outcome)) =
            (Cases { problem: program.settings.problem, seed }, Default::default());
        let mut search = Self { program, tester, cases, rounds, pace, time_outs: 0, outcome };
        if cases.problem.textbook.is_some() {
            return search.try_as_textbook().map(|()| (search.cases, search.outcome));
        }
        search.try_each_size()?;
        // The judge's time limit is about this input, so it is tried however long it takes.
        let fullest = cases.fullest(0);
        if fullest.len() > 1 && search.wants(&fullest, f64::INFINITY) {
            search.test(&fullest, 0)?;
        } else {
            search.outcome.not_tried.fullest_input = fullest.len() > 1;
        }
        search.try_every_square()?;
        search.try_random_rounds()?;
        search.tester.forget_runs();
        search.shrink()?;
        Ok((cases, search.outcome))
    }

    fn try_as_textbook(&mut self) -> Result<()> {
        let runs;
        (self.cases.problem, runs, self.outcome.understood) = survey(self.program, self.tester)?;
        let right = runs.iter().take_while(|run| run.passed()).count();
        self.outcome.right_up_to = runs[..right].last().map(|run| run.boards[0].size());
        for run in runs.into_iter().take(right + 1) {
            self.record(run, 0);
        }
        Ok(())
    }

    /// Tries the fixed inputs of each size, from the smallest up, until the program is wrong.
    fn try_each_size(&mut self) -> Result<()> {
        let sizes = self.cases.problem.sizes();
        let mut sparse_time_outs = 0;
        for (size, done) in sizes.clone().zip(0..) {
            self.show("trying larger and larger boards", f64::from(done) / sizes.clone().count() as f64);
            let mut seconds = SIZE_SECONDS;
            let cases = self.cases.of_size(size);
            self.run_ahead(cases.iter().map(|case| case.boards.clone()).collect())?;
            for Case { boards, cost } in cases {
                if self.is_over() {
                    return Ok(());
                }
                let expected = self.pace.predict(&boards);
                let is_due = match cost {
                    SearchCost::Longest => self.time_outs == 0,
                    SearchCost::Ordinary => false,
                    SearchCost::Negligible => sparse_time_outs < SPARSE_TIME_OUTS,
                };
                if is_due || self.wants(&boards, seconds) {
                    let in_time = self.test(&boards, 0)?;
                    sparse_time_outs += usize::from(cost == SearchCost::Negligible && !in_time);
                    seconds -= if cost == SearchCost::Longest { 0.0 } else { expected };
                } else {
                    self.outcome.not_tried.slow_inputs.insert(size);
                }
            }
            if self.outcome.failure.is_none() && self.outcome.skipped == 0 {
                self.outcome.right_up_to = Some(size);
            }
        }
        Ok(())
    }

    /// Tries the inputs on which every square matters. The largest size goes first, since arrays end there.
    fn try_every_square(&mut self) -> Result<()> {
        let problem = self.cases.problem;
        let (budget, most_boards) = match (self.time_outs, self.rounds) {
            (0, Some(_)) => (Duration::MAX, COVERING_BOARDS),
            (0, None) => (COVERING_TIME, COVERING_BOARDS),
            _ => (LATE_COVERING_TIME, if problem.has_only_sizes() { 2 } else { 1 }),
        };
        let start = self.tester.spent;
        let mut time_outs = 0;
        for (size, done) in problem.sizes().rev().zip(0..) {
            self.show("trying every square", f64::from(done) / problem.sizes().count() as f64);
            let was_in_time = self.outcome.right_up_to.is_some_and(|largest| size <= largest);
            if self.is_over() || (time_outs >= SPARSE_TIME_OUTS && !was_in_time) {
                continue;
            }
            let (mut inputs, mut ahead) = (self.cases.covering(size, most_boards), VecDeque::new());
            while !self.is_over() {
                if self.tester.spent - start > budget {
                    let left = (problem.smallest..=size).filter(|_| !problem.has_only_sizes());
                    self.outcome.not_tried.squares.extend(left);
                    return Ok(());
                }
                let Some(boards) = self.next_of(&mut inputs, &mut ahead)? else { break };
                if problem.has_only_sizes() && !self.wants(&boards, PAIR_SECONDS) {
                    self.outcome.not_tried.slow_inputs.insert(size);
                } else if !self.test(&boards, 0)? {
                    time_outs += 1;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Runs the rounds that were asked for. Without those, or after a time-out, it runs some for a short time, with only
    /// the sizes that the program is quick on.
    fn try_random_rounds(&mut self) -> Result<()> {
        let Problem { smallest, boards, writer, .. } = self.cases.problem;
        // A round has half the most boards on average, and blocked squares take most of the work away.
        let boards = (boards + 1) as f64 / 2.0 * if writer.holds_blocked_squares() { 0.3 } else { 1.0 };
        let is_quick = |&largest: &usize| {
            let sum: f64 = (smallest..=largest).map(|size| self.pace.open(size)).sum();
            self.is_thorough() || boards * sum / (largest + 1 - smallest) as f64 <= ROUND_SECONDS
        };
        let largest = self.cases.problem.sizes().take_while(is_quick).last().unwrap_or(smallest);
        self.cases = self.cases.within(smallest..=largest);
        let start = self.tester.spent;
        let in_time = ROUNDS_TIME.div_duration_f64(self.outcome.start_up.unwrap_or_default()).ceil() as u32;
        let rounds = self.rounds.unwrap_or(USUAL_ROUNDS.min(in_time));
        let (mut inputs, mut ahead) = (self.cases.random().take(rounds as usize), VecDeque::new());
        for round in 1..=rounds {
            let spent = if self.is_thorough() { Duration::ZERO } else { self.tester.spent - start };
            let share = spent.div_duration_f64(ROUNDS_TIME);
            if share >= 1.0 || self.is_over() || self.time_outs > LATER_TIME_OUTS {
                break;
            }
            self.show("trying random boards", share.max(f64::from(round) / f64::from(rounds)));
            let Some(boards) = self.next_of(&mut inputs, &mut ahead)? else { break };
            self.test(&boards, round)?;
        }
        Ok(())
    }

    /// The next of the `inputs`. They are taken several at a time, and wait in `ahead`.
    fn next_of(
        &mut self,
        inputs: &mut dyn Iterator<Item = Vec<Board>>,
        ahead: &mut VecDeque<Vec<Board>>,
    ) -> Result<Option<Vec<Board>>> {
        if ahead.is_empty() {
            let making = (self.tester.host.now)();
            ahead.extend(inputs.take(INPUTS_AHEAD));
            self.tester.spent += (self.tester.host.now)() - making;
            self.run_ahead(ahead.clone().into())?;
        }
        Ok(ahead.pop_front())
    }

    /// Runs those of the `inputs` side by side that are expected to be quick, while nothing has gone wrong.
    fn run_ahead(&mut self, mut inputs: Vec<Vec<Board>>) -> Result<()> {
        let is_going_well = self.outcome.failure.is_none() && self.outcome.start_up.is_some();
        inputs.retain(|boards| is_going_well && self.pace.predict(boards) <= SIZE_SECONDS / 2.0);
        self.tester.run_ahead(self.program, self.cases.problem, &inputs, self.program.time_limit())
    }

    fn show(&mut self, activity: &'static str, share: f64) {
        self.tester.host = self.tester.host.busy(activity, share);
    }

    fn is_thorough(&self) -> bool {
        self.rounds.is_some() && self.time_outs == 0
    }

    fn is_wrong(&self) -> bool {
        self.outcome.failure.as_ref().is_some_and(|failure| failure.run.verdict != Verdict::TimeLimit)
    }

    /// Whether no further input could change the report.
    fn is_over(&self) -> bool {
        self.is_wrong() || (self.outcome.start_up.is_none() && self.time_outs >= HANGS)
    }

    /// Whether to try `boards`, when this many `seconds` are left for them.
    fn wants(&self, boards: &[Board], seconds: f64) -> bool {
        let expected = self.pace.predict(boards);
        match self.time_outs {
            _ if self.is_over() => false,
            0 => self.rounds.is_some() || expected <= seconds,
            time_outs => {
                time_outs <= LATER_TIME_OUTS && expected <= seconds.min(self.limit().as_secs_f64() / 2.0)
            }
        }
    }

    fn limit(&self) -> Duration {
        let full = self.program.time_limit();
        let start_up = self.outcome.start_up.unwrap_or_default();
        if self.time_outs == 0 { full } else { (full / SHORTER).max(4 * start_up).min(full) }
    }

    /// Returns whether the program ended in time.
    fn test(&mut self, boards: &[Board], round: u32) -> Result<bool> {
        let run = self.tester.test(self.program, self.cases.problem, boards, self.limit())?;
        self.outcome.skipped += u64::from(run.is_none());
        Ok(run.is_none_or(|run| self.record(run, round)))
    }

    /// The same for a `run` that has been made.
    fn record(&mut self, run: Run, round: u32) -> bool {
        let in_time = run.verdict != Verdict::TimeLimit;
        // An endless loop on one board says nothing about the others.
        if in_time || self.pace.predict(&run.boards) >= FORESEEN * run.allowance.time.as_secs_f64() {
            self.pace.record(&run.boards, run.time.real);
        }
        self.time_outs += usize::from(!in_time);
        self.outcome.start_up =
            self.outcome.start_up.into_iter().chain(in_time.then_some(run.time.real)).min();
        if run.verdict == Verdict::Accepted {
            self.outcome.passed += 1;
            self.outcome.slowest = cmp::max_by_key(self.outcome.slowest, run.time, |time| time.cpu);
        } else if in_time || self.outcome.failure.is_none() {
            self.outcome.failure = Some(Failure { run, round, sizes: self.cases.problem.sizes() });
            if in_time {
                self.outcome.limit_right_sizes();
            }
        }
        in_time
    }

    /// Replaces the failure by the simplest input found that gets the same verdict. A time-out stays as it is:
    /// it is already the smallest, and every try would take the whole limit.
    fn shrink(&mut self) -> Result<()> {
        let limit = self.limit();
        let Some(Failure { run: first, .. }) = self.outcome.failure.as_ref().filter(|_| self.is_wrong())
        else {
            return Ok(());
        };
        let tester = &mut *self.tester;
        let limit = limit.max(2 * first.time.real).min(self.program.time_limit());
        let mut outcome = Ok(());
        let mut simplest = None;
        let start = tester.spent;
        let budget = SHRINKING_TIME.max(self.program.time_limit());
        shrink(first.boards.clone(), self.cases.problem, |simpler| {
            let share = (tester.spent - start).div_duration_f64(budget);
            tester.host = tester.host.busy("making the failing input smaller", share);
            let run = (share < 1.0).then(|| tester.test(self.program, self.cases.problem, simpler, limit))?;
            let run = run.map_err(|error| outcome = Err(error)).ok()?;
            let failure = run.filter(|run| discriminant(&run.verdict) == discriminant(&first.verdict));
            Some(failure.map(|run| simplest = Some(run)).is_some())
        });
        simplest.into_iter().for_each(|run| self.outcome.replace_failure(run));
        outcome
    }
}
