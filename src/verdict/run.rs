//! A graded run of a program.

use std::ops::Deref;

use super::Verdict;
use super::compare::Checker;
use crate::board::Board;
use crate::execute::Execution;
use crate::problem::Problem;

#[derive(Debug)]
pub struct Run {
    pub execution: Execution,
    pub verdict: Verdict,
    pub input: Vec<u8>,
    pub boards: Vec<Board>,
}

impl Deref for Run {
    type Target = Execution;

    fn deref(&self) -> &Execution {
        &self.execution
    }
}

impl Run {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it ended well, with an output that `problem` takes for this `text`, the answers to `boards`.
    pub fn printed(&self, problem: Problem, boards: &[Board], text: &[u8]) -> bool {
        let agrees = |output| Checker::of(problem).agree(boards, text, output);
        self.ended_well() && self.stdout.whole().is_some_and(agrees)
    }

    /// The first board whose answer is wrong, and its index.
    pub fn culprit(&self) -> Option<(usize, &Board)> {
        let Verdict::WrongAnswer(mismatch) = &self.verdict else { return None };
        self.boards.get(mismatch.index).map(|board| (mismatch.index, board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::{Allowance, Termination, Times};
    use crate::support::spool::Spool;

    #[test]
    fn verdicts_take_precedence_in_order_and_a_limit_may_be_reached() {
        let seconds = std::time::Duration::from_secs_f64;
        let allowance = Allowance { memory_bytes: 100, output_bytes: 3, ..Allowance::of_time(seconds(2.0)) };
        for (time, bytes, output, ending, expected) in [
            (2.001, 101, "1234", Termination::Signal(9), Some(Verdict::TimeLimit)),
            (2.0, 101, "1234", Termination::Signal(9), Some(Verdict::MemoryLimit)),
            (2.0, 100, "1234", Termination::Signal(9), Some(Verdict::OutputLimit)),
            (2.0, 100, "123", Termination::Signal(9), Some(Verdict::RuntimeError(Termination::Signal(9)))),
            (2.0, 100, "123", Termination::Code(1), Some(Verdict::RuntimeError(Termination::Code(1)))),
            (2.0, 100, "123", Termination::Code(0), None),
        ] {
            let stdout = Spool::copy_of(output.as_bytes()).unwrap();
            let time = Times { real: seconds(time), cpu: seconds(time), ..Times::default() };
            let run = Execution {
                ending,
                time,
                memory_bytes: (bytes, 500),
                stdout,
                stderr_tail: Vec::new(),
                allowance,
            };
            assert_eq!(Verdict::of_failure(&run), expected);
        }
        assert_eq!(Allowance::far_more_than(1000), 4000 + 262_144);
    }
}
