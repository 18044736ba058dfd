//! The order of the inputs, tried on programs whose times are made up. So no clock is involved.

use std::time::Duration;

use super::search::{FailureSearch, StressOutcome};
use crate::board::{Board, Square};
use crate::cases::Cases;
use crate::execute::{Allowance, Execution, Termination, Times};
use crate::problem::Problem;
use crate::question::completion::has_placement;
use crate::run::Counter;
use crate::support::spool::Spool;
use crate::verdict::{Run, Tester, Verdict};

const LIMIT: Duration = Duration::from_secs(2);

/// The outcome for a program that `hangs` on some boards, `crashes` on others, and is otherwise right at once.
/// It comes with the time that the runs took.
fn stress(hangs: fn(&Board) -> bool, crashes: fn(&Board) -> bool) -> (StressOutcome, Duration) {
    let test_run = |tester: &mut Tester, boards: &[Board], limit: Duration| {
        let time = Duration::from_millis(1) + if boards.iter().any(hangs) { limit } else { Duration::ZERO };
        let ending = Termination::Code(boards.iter().any(crashes).into());
        let (stdout, stderr_tail, allowance) = (Spool::default(), Vec::new(), Allowance::of_time(limit));
        tester.spent += time;
        let time = Times { real: time, cpu: time, ..Times::default() };
        let execution = Execution { ending, time, memory_bytes: (0, 0), stdout, stderr_tail, allowance };
        let verdict = Verdict::of_failure(&execution).unwrap_or(Verdict::Accepted);
        Ok(Some(Run { execution, verdict, input: Vec::new(), boards: boards.to_vec() }))
    };
    let cases = Cases { problem: Problem::usual(), seed: 1 };
    let mut tester = Tester::new(Counter::default(), crate::grader_tests::simulation::host());
    let outcome = FailureSearch::run((&test_run, &|_, _| Ok(())), LIMIT, cases, None, &mut tester).unwrap();
    (outcome, tester.spent)
}

fn verdict_and_size(outcome: &StressOutcome) -> (&Verdict, usize) {
    let run = &outcome.failure.as_ref().unwrap().run;
    (&run.verdict, run.boards[0].size())
}

fn is_large_and_open(board: &Board) -> bool {
    board.size() > 6 && board.size().pow(2) - board.blocked().count() > 4 * board.size()
}

#[test]
fn a_slow_program_is_shown_its_smallest_time_out_and_waited_for_only_briefly() {
    let (outcome, spent) = stress(is_large_and_open, |_| false);
    assert_eq!(verdict_and_size(&outcome), (&Verdict::TimeLimit, 7));
    assert_eq!(outcome.right_up_to, Some(6));
    assert!(spent < 3 * LIMIT, "{spent:?}");
}

#[test]
fn a_slip_on_any_one_square_of_the_largest_size_is_found() {
    // It fails where blocking the square changes the count.
    fn minds<const ROW: usize, const COLUMN: usize>(board: &Board) -> bool {
        let mut with_queen = board.clone();
        board.size() == 14 && board.square(ROW, COLUMN) == Square::Blocked && {
            with_queen.put(ROW, COLUMN, Square::Queen);
            board.blocked().count() > 70 && has_placement(&with_queen)
        }
    }
    for slip in [minds::<13, 6>, minds::<0, 0>, minds::<7, 13>] {
        assert!(stress(|_| false, slip).0.failure.is_some());
    }
}

#[test]
fn a_program_is_never_said_to_be_right_up_to_a_size_that_it_fails() {
    let (outcome, _) =
        stress(|_| false, |board| board.size() > 4 && board.blocked().count() == 2 * board.size());
    let failing = outcome.failure.as_ref().map(|failure| failure.run.boards[0].size());
    assert!(failing.is_some() && outcome.right_up_to < failing);
}

#[test]
fn a_program_that_only_hangs_is_waited_for_about_once() {
    let (outcome, spent) = stress(|_| true, |_| false);
    assert!(outcome.start_up.is_none() && spent < LIMIT * 3 / 2, "{spent:?}");
}

#[test]
fn wrong_goes_before_slow() {
    let crash = Verdict::RuntimeError(Termination::Code(1));
    let (slow, _) = stress(is_large_and_open, |board| board.size() == 14);
    assert_eq!(verdict_and_size(&slow), (&crash, 14));
    let (stuck_once, _) = stress(|board| board.size() == 2, |board| board.size() == 5);
    assert_eq!(verdict_and_size(&stuck_once), (&crash, 5));
}
