//! The problem that a program is to solve: how its input is written, and its output compared.

use anyhow::{Result, ensure};

use crate::board::Board;
use crate::format::listing::{Listing, Selection};
use crate::format::output::Answers;
use crate::format::{Format, Given, LineEnds, WriteError, Writer};
use crate::input::Answering;
use crate::question::Batch;
use crate::run::Counter;
use crate::support::host::{Advance, Host};
use crate::verdict::Checker;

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

    /// Whether a board can have several right outputs.
    pub fn needs_checker(self) -> bool {
        let has_choice =
            |listing: &Listing| matches!(listing.selection, Selection::AllInAnyOrder | Selection::AnyOne);
        self.format.listing().is_some_and(has_choice) && self.writer.given() != Given::OneCompletion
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
    pub fn solve(self, boards: &[Board], counter: &mut Counter, host: Host) -> Result<Option<Vec<u8>>> {
        self.answers(&Batch::of(boards, 0), counter, &|_| host)
    }

    /// The same for a `batch` of a longer input. `host_at` gives the host for each share of the work.
    pub fn answers<'a>(
        self,
        batch: &Batch,
        counter: &mut Counter,
        host_at: &dyn Fn(f64) -> Host<'a>,
    ) -> Result<Option<Vec<u8>>> {
        (0..batch.window.len()).try_for_each(|index| counter.engine().admit(&batch.window.board(index)))?;
        let mut all = Vec::new();
        let output = &mut |text: &[u8], advance: Advance| {
            all.extend_from_slice(text);
            Ok(host_at(advance.share).tick()?)
        };
        let mut answering = Answering::new(output);
        answering.batch_as_judge(batch, counter, self.format)?;
        Ok((!answering.gave_up).then_some(all))
    }

    /// The output for `boards` that have these `counts`, where the answers are counts.
    pub fn output(self, boards: &[Board], counts: &[u128]) -> Vec<u8> {
        let answers = Answers::for_judge(self.format);
        let mut text = Vec::new();
        for ((board, &count), case) in boards.iter().zip(counts).zip(1..) {
            answers.count(&mut text, case, board.size(), Some(count));
        }
        text
    }

    pub fn checker(self) -> Checker {
        Checker::new(self.format, self.strict)
    }
}
