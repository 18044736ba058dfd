//! The problem that a program is to solve: how its input is written, and its output compared.

use anyhow::{Result, ensure};

use super::compare::Checker;
use super::host::{Host, unless_given_up};
use crate::batch::Counter;
use crate::board::Board;
use crate::format::listing::Listing;
use crate::format::output::Answers;
use crate::format::{Format, LineEnds, WriteError, Writer};
use crate::list::write_answer;

#[derive(Clone, Copy)]
pub struct Problem {
    /// Decides the answers and their comparison.
    pub format: Format,
    pub writer: Writer,
    /// Whether every byte of the output counts.
    pub strict: bool,
}

impl Problem {
    /// As its judge has it.
    pub fn of(format: Format) -> Self {
        Self { format, writer: Writer::new(format), strict: false }
    }

    pub fn with_line_ends(mut self, line_ends: LineEnds) -> Self {
        self.writer.line_ends = line_ends;
        self
    }

    pub fn input(self, boards: &[Board]) -> Result<Vec<u8>, WriteError> {
        Ok(self.writer.file(boards)?.into_bytes())
    }

    /// Refuses a `size` whose answer is too long to be graded.
    pub fn check_size(self, size: usize) -> Result<()> {
        let largest = self.format.listing().and_then(Listing::largest_graded).unwrap_or(Board::MAX_SIZE);
        let format = self.format;
        ensure!(
            size <= largest,
            "tests in the {format} format can have sizes up to {largest}: a board of {size} has too many placements"
        );
        Ok(())
    }

    /// The right output for `boards`. `None` if the `counter` gives up.
    pub(super) fn solve(
        self,
        boards: &[Board],
        counter: &mut Counter,
        host: Host,
    ) -> Result<Option<Vec<u8>>> {
        let Some(listing) = self.format.listing() else {
            return Ok(host.count(counter, boards)?.map(|counts| self.output(boards, &counts)));
        };
        let (mut text, drain) = (Vec::new(), &mut |_: &mut Vec<u8>, _| host.go_on());
        let written =
            (1..).zip(boards).try_for_each(|case| write_answer(listing, case, counter, &mut text, drain));
        Ok(unless_given_up(written)?.map(|()| text))
    }

    /// The output for `boards` that have these `counts`, where the answers are counts.
    pub fn output(self, boards: &[Board], counts: &[u128]) -> Vec<u8> {
        let (answers, mut text) = (Answers::for_judge(self.format), Vec::new());
        for ((board, &count), case) in boards.iter().zip(counts).zip(1..) {
            answers.count(&mut text, case, board.size(), Some(count));
        }
        text
    }

    pub fn checker(self) -> Checker {
        Checker::new(self.format, self.strict)
    }
}
