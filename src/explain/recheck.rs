//! Tries the inputs of a stress test on all cores, for a program whose speed does not matter.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use crate::board::Board;
use crate::cases::{COVERING_BOARDS, Pace, Scope};
use crate::execute::Program;
use crate::problem::Problem;
use crate::support::cores;
use crate::support::host::Host;
use crate::verdict::{Tester, Verdict};

const LIMIT: Duration = Duration::from_millis(1500);
/// An open board is left out if it is expected to take more seconds than the first, and another input the second.
const OPEN_SECONDS: f64 = 1.0;
const OTHER_SECONDS: f64 = 0.15;
/// A time-out on one board up to this size is no slowness, but an endless loop.
const LARGEST_QUICK: usize = 8;
const ROUNDS: usize = 20;
/// A format that gives queens has thousands of covering inputs.
const MAX_COVERING_INPUTS: usize = 400;

#[derive(Default)]
struct Tally {
    passed: u64,
    is_wrong: bool,
    pace: Pace,
}

impl Tally {
    fn leaves_out(&self, boards: &[Board], seconds: f64) -> bool {
        self.is_wrong || self.pace.predict(boards) > seconds
    }
}

/// How many inputs `program` got right, unless it got one wrong. As in a stress test, the boards that make every square
/// matter and the random rounds end when the time does.
pub fn recheck(program: &Program, problem: Problem, scope: &Scope, host: Host) -> Result<Option<u64>> {
    let tally = Mutex::new(Tally::default());
    let lock = || tally.lock().expect("its holders do not panic");
    // Each input comes with the seconds that it may be expected to take.
    let try_all = |inputs: Vec<(Vec<Board>, f64)>| -> Result<()> {
        let attempt = |index: usize| {
            let (boards, seconds) = &inputs[index];
            if lock().leaves_out(boards, *seconds) {
                return Ok(());
            }
            let limit = LIMIT.max(program.settings.time_limit / 10);
            let Some(run) = Tester::on_one_core(host)?.test(program, problem, boards, limit)? else {
                return Ok(());
            };
            let is_slow =
                run.verdict == Verdict::TimeLimit && (boards.len() > 1 || boards[0].size() > LARGEST_QUICK);
            let mut tally = lock();
            tally.pace.record(boards, run.time.real);
            tally.passed += u64::from(run.passed());
            tally.is_wrong |= !run.passed() && !is_slow;
            Ok(())
        };
        cores::map(inputs.len(), attempt).into_iter().collect()
    };
    for size in scope.sizes.clone() {
        let inputs = scope.inputs_of_size(size).into_iter().enumerate().map(|(index, input)| match index {
            _ if input.is_sparse => (input.boards, f64::INFINITY),
            0 => (input.boards, OPEN_SECONDS),
            _ => (input.boards, OTHER_SECONDS),
        });
        try_all(inputs.collect())?;
    }
    try_all(Vec::from_iter(scope.fullest_input().map(|boards| (boards, OPEN_SECONDS))))?;
    if !lock().is_wrong {
        let seconds = if scope.has_only_sizes() { OTHER_SECONDS } else { f64::INFINITY };
        let covering =
            scope.sizes.clone().rev().flat_map(|size| scope.covering_inputs(size, COVERING_BOARDS));
        let mut generator = scope.rounds();
        let rounds =
            (0..ROUNDS).map(|_| (generator.round(scope.most_boards.min(COVERING_BOARDS)), OTHER_SECONDS));
        host.or_default_on_timeout(try_all(
            covering.take(MAX_COVERING_INPUTS).map(|boards| (boards, seconds)).chain(rounds).collect(),
        ))?;
    }
    let tally = lock();
    Ok((!tally.is_wrong).then_some(tally.passed))
}
