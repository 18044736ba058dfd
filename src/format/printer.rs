//! Turns the answers to a question into text.

use anyhow::Result;

use crate::question::{Batch, Slot};

pub trait Printer<A> {
    /// Appends whole lines for a `board`. `None` is a board that was given up on.
    fn print(&mut self, text: &mut Vec<u8>, board: Slot, answer: Option<&A>) -> Result<()>;

    /// The same for the boards from the `first` on.
    fn print_all(&mut self, text: &mut Vec<u8>, first: Slot, answers: &[Option<A>]) -> Result<()> {
        (0..)
            .zip(answers)
            .try_for_each(|(later, answer)| self.print(text, first.later(later), answer.as_ref()))
    }

    /// Sees each batch before it is asked.
    fn begin(&mut self, _: &Batch) {}

    /// How many placements or pictures of the next board it has use for.
    fn wanted(&self) -> u64 {
        u64::MAX
    }

    /// Whether it cannot start before it knows if the input has a second board.
    fn waits_for_second_board(&self) -> bool {
        false
    }
}
