//! The problem that a program is to solve: how its input is written, and its output compared.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::compare::Checker;
use super::host::{Host, unless_given_up};
use crate::board::Board;
use crate::format::listing::Listing;
use crate::format::output::Answers;
use crate::format::{Format, LineEnds, WriteError, Writer};
use crate::question::list::write_answer;
use crate::run::{CountError, Counter};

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
        unless_given_up(self.answers(boards, 0, counter, &|_| host.go_on()))
    }

    /// The answers to `boards`, which follow so many `earlier` ones in their input. The `observer` is told the
    /// share of the work that is done, and may end it.
    pub(super) fn answers(
        self,
        boards: &[Board],
        earlier: u64,
        counter: &mut Counter,
        observer: &dyn Fn(f64) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, CountError> {
        let Some(listing) = self.format.listing() else {
            let counts = counter.count_all_with(boards, |progress| observer(progress.share));
            let counts: Vec<u128> = counts.into_iter().collect::<Result<_, _>>()?;
            return Ok(self.output_after(earlier, boards, &counts));
        };
        let mut text = Vec::new();
        for case in (earlier + 1..).zip(boards) {
            write_answer(listing, case, counter, &mut text, &mut |_, _| observer(0.0))?;
        }
        Ok(text)
    }

    /// The output for `boards` that have these `counts`, where the answers are counts.
    pub fn output(self, boards: &[Board], counts: &[u128]) -> Vec<u8> {
        self.output_after(0, boards, counts)
    }

    fn output_after(self, earlier: u64, boards: &[Board], counts: &[u128]) -> Vec<u8> {
        let (answers, mut text) = (Answers::for_judge(self.format), Vec::new());
        for ((board, &count), case) in boards.iter().zip(counts).zip(earlier + 1..) {
            answers.count(&mut text, case, board.size(), Some(count));
        }
        text
    }

    pub fn checker(self) -> Checker {
        Checker::new(self.format, self.strict)
    }
}
