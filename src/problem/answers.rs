//! The inputs of a problem, and the right outputs.

use anyhow::{Result, ensure};

use super::Problem;
use crate::board::Board;
use crate::format::listing::{Listing, Selection};
use crate::format::output::Answers;
use crate::format::{Given, WriteError};
use crate::input::Answering;
use crate::question::Batch;
use crate::run::Counter;
use crate::support::host::{Advance, Host};

impl Problem {
    pub fn input(self, boards: &[Board]) -> Result<Vec<u8>, WriteError> {
        Ok(self.writer.file(boards)?.into_bytes())
    }

    /// Whether a board can have several right outputs.
    pub fn needs_checker(self) -> bool {
        let has_choice =
            |listing: &Listing| matches!(listing.selection, Selection::AllInAnyOrder | Selection::AnyOne);
        self.format.listing().is_some_and(has_choice) && self.writer.given() != Given::OneCompletion
    }

    /// Refuses sizes that its tests cannot have.
    pub fn checked(self) -> Result<Self> {
        self.writer.check_sizes(&self.sizes())?;
        self.check_size(self.largest).map(|()| self)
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

    /// The right output for a `batch`, unless the `counter` gives up. `host_at` gives the host for each share of the work.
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
}
