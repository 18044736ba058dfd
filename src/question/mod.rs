//! What can be asked of a board, one file or folder each.
//!
//! To add a question, implement [`Question`] in a new file, and declare the module here.

pub mod completion;
pub mod count;
pub mod estimate;
pub mod heatmap;
pub mod list;
pub mod unique;

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use anyhow::Result;

use crate::board::{Board, Window};
use crate::run::Counter;

pub trait Question {
    type Answer;

    /// Answers the boards of `batch`, in order. It replies several times a second, with or without an answer.
    fn ask(
        &mut self,
        counter: &mut Counter,
        batch: &Batch,
        reply: &mut dyn Reply<Self::Answer>,
    ) -> Result<()>;

    /// If the answers depend on where the input is cut, the number of boards in every batch but the last.
    fn exact_batch(&self) -> Option<usize> {
        None
    }
}

/// Takes the answers to a question. An error ends the question.
pub trait Reply<A> {
    /// Hands over the `answers` for the boards from index `first` on, with the `share` of the batch's work that is
    /// done. `None` is a board that was given up on. A long answer may come in several parts.
    fn send(&mut self, first: usize, answers: &[Option<A>], share: f64) -> Result<()>;

    /// How many placements or pictures of the next board are of use.
    fn wanted(&self) -> u64 {
        u64::MAX
    }
}

/// Consecutive boards of one input.
#[derive(Default)]
pub struct Batch {
    pub window: Window,
    /// How many boards of the input came before.
    pub earlier: u64,
    /// Where it lies in the input, from 0 to 1. Of a pipe, that is in what has arrived so far.
    pub span: Range<f64>,
    /// Whether it is known where the input ends.
    pub is_end_known: bool,
    pub is_from_file: bool,
    pub is_typed: bool,
    /// The time that it took to read, or to arrive.
    pub reading_time: Duration,
}

impl Batch {
    /// Some `boards` that follow an `earlier` number of others.
    pub fn of(boards: &[Board], earlier: u64) -> Self {
        let mut window = Window::default();
        boards.iter().for_each(|board| window.push(board));
        Self { window, earlier, span: 0.0..1.0, is_end_known: true, ..Self::default() }
    }

    /// The share of the batch that is done, when the board at `index` has come this far.
    pub fn share_at(&self, index: usize, share_of_board: f64) -> f64 {
        (index as f64 + share_of_board) / self.window.len() as f64
    }
}

/// One board of a batch.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub batch: &'a Batch,
    pub index: usize,
}

impl Slot<'_> {
    /// Its number in the input, from 1.
    pub fn case(self) -> u64 {
        self.batch.earlier + self.index as u64 + 1
    }

    pub fn size(self) -> usize {
        self.batch.window.rows(self.index).len()
    }

    pub fn board(self) -> Board {
        self.batch.window.board(self.index)
    }

    pub fn later(self, boards: usize) -> Self {
        Self { index: self.index + boards, ..self }
    }
}

/// The searches can only be told to break, and not why. So `work` gets a function that turns an error into a
/// break, and that error is then the result.
pub fn until_error<T>(work: impl FnOnce(&mut dyn FnMut(Result<()>) -> ControlFlow<()>) -> T) -> Result<T> {
    let mut outcome = Ok(());
    let value = work(&mut |result| match result {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => {
            outcome = Err(error);
            ControlFlow::Break(())
        }
    });
    outcome.map(|()| value)
}
