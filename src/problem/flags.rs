//! What the user's flags say of the problem.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::limits::Limits;
use super::{Expect, Problem};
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
    pub expect: Option<Expect>,
}

impl ProblemFlags {
    /// The problem that is named, by itself or by a flag that goes only with it.
    pub fn named(&self) -> Option<Problem> {
        self.problem.or(self.format.map(Problem::of_format)).or(self.expect.map(|_| Problem::textbook()))
    }

    pub fn checked(self) -> Result<Self> {
        ensure!(self.expect.is_none() || self.is_textbook(), "--expect goes only with `--problem textbook`");
        Ok(self)
    }

    pub fn is_textbook(&self) -> bool {
        self.named().is_some_and(|problem| self.applied_to(problem).textbook.is_some())
    }

    /// `problem` as the flags change it.
    pub fn applied_to(&self, problem: Problem) -> Problem {
        let mut problem = problem.in_format(self.format.unwrap_or(problem.format));
        if let Some((smallest, largest)) = self.sizes.clone().map(RangeInclusive::into_inner) {
            problem = Problem { smallest, largest, largest_valid: largest, sizes_are_named: true, ..problem };
        }
        if let Some(boards) = self.boards.filter(|_| problem.textbook.is_none()) {
            problem = Problem { boards, valid_boards: self.boards, ..problem };
        }
        // A judge with one board a file has no use for a closing 0.
        if problem.boards == 1 && problem.closing_zero.is_none() {
            problem.writer = problem.writer.with_closing_zero(false);
        }
        problem.textbook = problem.textbook.map(|own| self.expect.unwrap_or(own));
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
