//! The problem that a program is to solve: how its input is written, and its output compared.

use super::compare::Checker;
use crate::board::Board;
use crate::format::output::Answers;
use crate::format::{Format, LineEnds, WriteError, Writer};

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

    /// The output for `boards` that have these `counts`.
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
