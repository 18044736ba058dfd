//! Feeds a program inputs from small to large until it is wrong.
//!
//! Being wrong goes before being slow. So the first time-out is only put aside, and the test goes on with
//! what the program can be expected to finish, under a shorter limit.

#[cfg(test)]
mod tests;

use std::cmp;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::board::Board;
use crate::cases::{Attempt, COVERING_BOARDS, Pace, Scope, shrink};
use crate::verdict::{Run, Tester, Times, Verdict};

/// Unless their number is given, the random rounds end at whichever of these comes first.
const USUAL_ROUNDS: u32 = 1000;
const ROUNDS_TIME: Duration = Duration::from_millis(1500);
/// The sizes of those rounds are chosen so that one is expected to take at most this many seconds.
const ROUND_SECONDS: f64 = 0.05;
/// The seconds of search for each size, beside its open board, and for the input with the most boards.
const SIZE_SECONDS: f64 = 0.5;
const FULLEST_SECONDS: f64 = 1.5;
/// After the first time-out, the limit is divided by this, and only this many more time-outs are waited for.
const SHORTER: u32 = 8;
const LATER_TIME_OUTS: usize = 5;
/// A program that has never ended is given up after this many time-outs.
const HANGS: usize = 3;
/// Sparse boards are tried whatever else was too slow, until this many of them have timed out.
const SPARSE_TIME_OUTS: usize = 2;
/// The time for the inputs on which every square matters: before a time-out, and after one.
const COVERING_TIME: Duration = Duration::from_secs(7);
const LATE_COVERING_TIME: Duration = Duration::from_secs(3);
/// A time-out is put down to a slow search, and not to an endless loop, if it was expected to take this share
/// of the limit.
const FORESEEN: f64 = 0.2;
const SHRINKING_TIME: Duration = Duration::from_secs(3);

/// An input that the program failed on, and how to get it again.
pub struct Failure {
    pub run: Run,
    /// The number of the random round, or 0 for an input before the rounds.
    pub round: u32,
    pub scope: Scope,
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
}

impl StressOutcome {
    /// Puts a simpler `run` in place of the one that failed.
    pub fn replace_failure(&mut self, run: Run) {
        if let Some(failure) = &mut self.failure {
            failure.run = run;
            self.limit_right_sizes();
        }
    }

    /// A program is not right up to a size at which it is wrong.
    fn limit_right_sizes(&mut self) {
        let Some(Failure { run, scope, .. }) = &self.failure else { return };
        let failing = run.boards.iter().map(Board::size).max().unwrap_or(1);
        self.right_up_to =
            self.right_up_to.map(|size| size.min(failing - 1)).filter(|size| size >= scope.sizes.start());
    }
}

/// Runs the program on some boards within a limit, as [`Tester::test`] does.
type TestRun<'a> = &'a dyn Fn(&mut Tester, &[Board], Duration) -> Result<Option<Run>>;

pub struct Stress<'a, 'h> {
    test_run: TestRun<'a>,
    time_limit: Duration,
    tester: &'a mut Tester<'h>,
    /// If the number of rounds is given, nothing is left out for the sake of time before a time-out.
    rounds: Option<u32>,
    pace: Pace,
    time_outs: usize,
    outcome: StressOutcome,
}

impl<'a, 'h> Stress<'a, 'h> {
    pub fn run(
        test_run: TestRun<'a>,
        time_limit: Duration,
        scope: &Scope,
        rounds: Option<u32>,
        tester: &'a mut Tester<'h>,
    ) -> Result<StressOutcome> {
        let mut stress = Self {
            test_run,
            time_limit,
            tester,
            rounds,
            pace: Pace::default(),
            time_outs: 0,
            outcome: StressOutcome::default(),
        };
        // Every release must find what the `replay:` line of an earlier one names. That is among the edge cases
        // and the given rounds, so these keep the full limit until one of them is too slow.
        let mut replaying = rounds.is_some();
        stress.try_each_size(scope, &mut replaying)?;
        // A judge's own limit is about this input, so a problem's name asks for it however long it takes.
        let seconds = if scope.preset.is_some() { f64::INFINITY } else { FULLEST_SECONDS };
        match scope.fullest_input() {
            Some(boards) if stress.wants(&boards, seconds) => {
                _ = stress.test(&boards, stress.limit(), 0, scope)?
            }
            boards => stress.outcome.not_tried.fullest_input = boards.is_some(),
        }
        let has_had_rounds = replaying && stress.given_rounds(scope)?;
        stress.cover(scope)?;
        if !has_had_rounds {
            stress.quick_rounds(scope)?;
        }
        stress.shrink(scope)?;
        Ok(stress.outcome)
    }

    /// Tries the fixed inputs of each size, from the smallest up, until the program is wrong.
    fn try_each_size(&mut self, scope: &Scope, replaying: &mut bool) -> Result<()> {
        let mut sparse_time_outs = 0;
        for (size, done) in scope.sizes.clone().zip(0..) {
            let share = f64::from(done) / scope.sizes.clone().count() as f64;
            self.tester.host = self.tester.host.busy("trying larger and larger boards", share);
            let mut seconds = SIZE_SECONDS;
            for (index, input) in scope.inputs_of_size(size).into_iter().enumerate() {
                let is_replayed = *replaying && input.is_edge_case;
                let expected = self.pace.predict(&input.boards);
                let is_open = index == 0;
                if self.is_over() {
                    return Ok(());
                }
                let is_quick = input.is_sparse && sparse_time_outs < SPARSE_TIME_OUTS;
                if is_replayed
                    || is_quick
                    || (is_open && self.time_outs == 0)
                    || self.wants(&input.boards, seconds)
                {
                    let limit = if is_replayed { self.time_limit } else { self.limit() };
                    let in_time = self.test(&input.boards, limit, 0, scope)?;
                    *replaying &= in_time || !is_replayed;
                    sparse_time_outs += usize::from(input.is_sparse && !in_time);
                    seconds -= if is_open { 0.0 } else { expected };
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
    fn cover(&mut self, scope: &Scope) -> Result<()> {
        let (budget, most_boards) = match (self.time_outs, self.rounds) {
            (0, Some(_)) => (Duration::MAX, COVERING_BOARDS),
            (0, None) => (COVERING_TIME, COVERING_BOARDS),
            _ => (LATE_COVERING_TIME, if scope.has_only_sizes() { 2 } else { 1 }),
        };
        let start = self.tester.spent;
        let mut time_outs = 0;
        for (size, done) in scope.sizes.clone().rev().zip(0..) {
            let share = f64::from(done) / scope.sizes.clone().count() as f64;
            self.tester.host = self.tester.host.busy("trying every square", share);
            let was_in_time = self.outcome.right_up_to.is_some_and(|largest| size <= largest);
            if self.is_over() || (time_outs >= SPARSE_TIME_OUTS && !was_in_time) {
                continue;
            }
            let mut inputs = scope.covering_inputs(size, most_boards);
            while !self.is_over() {
                if self.tester.spent - start > budget {
                    let left = *scope.sizes.start()..=size;
                    self.outcome.not_tried.squares.extend(left.filter(|_| !scope.has_only_sizes()));
                    return Ok(());
                }
                let making = Instant::now();
                let Some(boards) = inputs.next() else { break };
                self.tester.spent += making.elapsed();
                if scope.has_only_sizes() && !self.wants(&boards, FULLEST_SECONDS) {
                    self.outcome.not_tried.slow_inputs.insert(size);
                } else if !self.test(&boards, self.limit(), 0, scope)? {
                    time_outs += 1;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Runs the rounds that were asked for, up to a time-out. Returns whether there was none.
    fn given_rounds(&mut self, scope: &Scope) -> Result<bool> {
        let mut generator = scope.rounds();
        let rounds = self.rounds.unwrap_or(0);
        for round in 1..=rounds {
            self.tester.host =
                self.tester.host.busy("trying random boards", f64::from(round) / f64::from(rounds));
            if self.is_over() {
                break;
            }
            if !self.test(&generator.round(scope.most_boards), self.time_limit, round, scope)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs rounds for a short time, with only the sizes that the program is quick on.
    fn quick_rounds(&mut self, scope: &Scope) -> Result<()> {
        let smallest = *scope.sizes.start();
        // A round has half the most boards on average, and blocked squares take most of the work away.
        let boards = (scope.most_boards + 1) as f64 / 2.0 * if scope.blocking { 0.3 } else { 1.0 };
        let is_quick = |&largest: &usize| {
            let mean = (smallest..=largest).map(|size| self.pace.open(size)).sum::<f64>()
                / (largest + 1 - smallest) as f64;
            boards * mean <= ROUND_SECONDS
        };
        let largest = scope.sizes.clone().take_while(is_quick).last().unwrap_or(smallest);
        let scope = Scope { sizes: smallest..=largest, ..scope.clone() };
        let mut generator = scope.rounds();
        let start = self.tester.spent;
        let rounds = self.rounds.unwrap_or(USUAL_ROUNDS);
        for round in 1..=rounds {
            let share = (self.tester.spent - start).div_duration_f64(ROUNDS_TIME);
            if share >= 1.0 || self.is_over() || self.time_outs > LATER_TIME_OUTS {
                break;
            }
            self.tester.host = self
                .tester
                .host
                .busy("trying random boards", share.max(f64::from(round) / f64::from(rounds)));
            self.test(&generator.round(scope.most_boards), self.limit(), round, &scope)?;
        }
        Ok(())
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
        let full = self.time_limit;
        let start_up = self.outcome.start_up.unwrap_or_default();
        if self.time_outs == 0 { full } else { (full / SHORTER).max(4 * start_up).min(full) }
    }

    /// Returns whether the program ended in time.
    fn test(&mut self, boards: &[Board], limit: Duration, round: u32, scope: &Scope) -> Result<bool> {
        let Some(run) = (self.test_run)(self.tester, boards, limit)? else {
            self.outcome.skipped += 1;
            return Ok(true);
        };
        let in_time = run.verdict != Verdict::TimeLimit;
        // An endless loop on one board says nothing about the others.
        if in_time || self.pace.predict(boards) >= FORESEEN * limit.as_secs_f64() {
            self.pace.record(boards, run.time.real);
        }
        self.time_outs += usize::from(!in_time);
        self.outcome.start_up =
            self.outcome.start_up.into_iter().chain(in_time.then_some(run.time.real)).min();
        if run.verdict == Verdict::Accepted {
            self.outcome.passed += 1;
            self.outcome.slowest = cmp::max_by_key(self.outcome.slowest, run.time, |time| time.cpu);
        } else if in_time || self.outcome.failure.is_none() {
            self.outcome.failure = Some(Failure { run, round, scope: scope.clone() });
            if in_time {
                self.outcome.limit_right_sizes();
            }
        }
        Ok(in_time)
    }

    /// Replaces the failure by the simplest input found that gets the same verdict. A time-out stays as it is:
    /// it is already the smallest, and every try would take the whole limit.
    fn shrink(&mut self, scope: &Scope) -> Result<()> {
        let limit = self.limit();
        let Some(Failure { run: first, .. }) = self.outcome.failure.as_ref().filter(|_| self.is_wrong())
        else {
            return Ok(());
        };
        let tester = &mut *self.tester;
        let limit = limit.max(2 * first.time.real).min(self.time_limit);
        let mut outcome = Ok(());
        let mut simplest = None;
        let start = tester.spent;
        let budget = SHRINKING_TIME.max(self.time_limit);
        shrink(first.boards.clone(), (*scope.sizes.start(), scope.given), |simpler| {
            let share = (tester.spent - start).div_duration_f64(budget);
            tester.host = tester.host.busy("making the failing input smaller", share);
            match (share < 1.0).then(|| (self.test_run)(tester, simpler, limit)) {
                Some(Ok(Some(run))) if run.verdict.is_like(&first.verdict) => {
                    simplest = Some(run);
                    Attempt::Fails
                }
                Some(Ok(_)) => Attempt::Passes,
                Some(Err(error)) => {
                    outcome = Err(error);
                    Attempt::Stop
                }
                None => Attempt::Stop,
            }
        });
        simplest.into_iter().for_each(|run| self.outcome.replace_failure(run));
        outcome
    }
}
