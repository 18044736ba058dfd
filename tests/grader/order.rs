//! The order in which `stress` tries its inputs, on programs whose times are made up.

use std::time::Duration;

use super::simulation::{Console, Stop, host, with_request};
use crate::board::{Board, Square};
use crate::execute::{Program, Settings, Submission, Termination};
use crate::grade::{FailureSearch, StressOutcome};
use crate::problem::{Problem, ProblemFlags};
use crate::question::completion::has_placement;
use crate::run::Counter;
use crate::verdict::{Tester, Verdict};

const LIMIT: Duration = Duration::from_secs(1);

/// The outcome for a program that `hangs` on some boards, `crashes` on others, and is otherwise right at once.
/// It comes with the time that the runs took.
fn stress(hangs: fn(&Board) -> bool, crashes: fn(&Board) -> bool) -> (StressOutcome, Duration) {
    let behaviour = move |console: &mut Console| match crate::Reader::new(console.all()?.as_bytes()).next() {
        Some(Ok(board)) if hangs(&board) => Err(Stop::WaitsForInput),
        Some(Ok(board)) if !crashes(&board) => {
            console.print(crate::count(&board));
            Ok(())
        }
        _ => Err(Stop::Exit(1)),
    };
    with_request(ProblemFlags::default(), None, behaviour, |request| {
        let (problem, environment) = (Problem::usual(), request.environment.clone());
        let submission = Submission::new(&request.command, &environment).unwrap();
        let settings = Settings {
            problem,
            site: problem.site,
            io_files: request.io_files.clone(),
            environment,
            sandbox: None,
        };
        let program = Program::build(&submission, &settings, host()).unwrap();
        let mut tester = Tester::new(Counter::new(&request.counting).unwrap(), host());
        (FailureSearch::run(&program, 1, None, &mut tester).unwrap().1, tester.spent)
    })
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
