//! What the user's flags say of the problem.

use std::ops::RangeInclusive;

use super::Problem;
use super::limits::Limits;
use crate::board::Board;
use crate::format::{Format, LineEnds, Writer};

#[derive(Clone, Default)]
pub struct ProblemFlags {
    pub problem: Option<Problem>,
    pub format: Option<Format>,
    pub sizes: Option<RangeInclusive<usize>>,
    pub boards: Option<usize>,
    pub limits: Limits,
    pub line_ends: LineEnds,
    pub strict: bool,
}

impl ProblemFlags {
    /// The problem that is named, by itself or by its format.
    pub fn named(&self) -> Option<Problem> {
        self.problem.or(self.format.map(Problem::of_format))
    }

    /// `problem` as the flags change it.
    pub fn applied_to(&self, problem: Problem) -> Problem {
        let mut problem = problem.in_format(self.format.unwrap_or(problem.format));
        if let Some((smallest, largest)) = self.sizes.clone().map(RangeInclusive::into_inner) {
            problem = Problem { smallest, largest, largest_valid: largest, ..problem };
        }
        if let Some(boards) = self.boards {
            problem = Problem { boards, valid_boards: self.boards, ..problem };
        }
        // A judge with one board a file has no use for a closing 0.
        if problem.boards == 1 && problem.closing_zero.is_none() {
            problem.writer = problem.writer.with_closing_zero(false);
        }
        Problem { fixed_limits: self.limits, strict: self.strict, ..problem }.with_line_ends(self.line_ends)
    }

    /// The problem of plain `gen` and of `validate`. A bare format allows any board that it can hold.
    pub fn for_any_board(&self) -> Problem {
        let of_format = || {
            let problem = self.named().unwrap_or_else(Problem::usual);
            Problem { writer: Writer::new(problem.format), largest_slow: Board::MAX_SIZE, ..problem }
        };
        self.applied_to(self.problem.unwrap_or_else(of_format))
    }
}
