//! Streams an input through a counter, one window at a time.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use nqueens::internal::{Duty, Shard, Update, Window};
use nqueens::{Board, Counter};

use super::input::{Event, Input};
use super::progress::Advance;

/// Takes the counts of an input, in order.
pub trait Sink {
    /// Hears of each board as it is read.
    fn board(&mut self, _: &Board) {}

    /// `None` is a count that was given up on.
    fn count(&mut self, case: u64, size: usize, count: Option<u128>);

    /// Follows each run of counts, and comes now and then during a long one.
    fn advance(&mut self, advance: Advance) -> Result<()>;

    /// The work that follows has a progress of its own.
    fn resume(&mut self) {}
}

/// Counts the boards of `input`, or the work of one `shard` of them. Those before an error are all counted.
pub fn count(
    input: &mut Input,
    counter: &mut Counter,
    shard: Option<Shard>,
    sink: &mut impl Sink,
) -> Result<()> {
    let mut tally = Tally { input, counter, sink, window: Window::default(), cases: Vec::new(), position: 0 };
    let read = tally.read(shard);
    // After a failed write there is nothing left in the window, so this cannot hide that error.
    tally.flush(true).and(read)
}

struct Tally<'a, S> {
    input: &'a mut Input,
    counter: &'a mut Counter,
    sink: &'a mut S,
    window: Window,
    /// The number of each board in the window.
    cases: Vec<u64>,
    /// How far the source had been read when the window before was counted.
    position: u64,
}

impl<S: Sink> Tally<'_, S> {
    fn read(&mut self, shard: Option<Shard>) -> Result<()> {
        loop {
            match self.input.next()? {
                Event::End => return Ok(()),
                Event::Pause => self.flush(false)?,
                Event::Board => {
                    let (board, case) = (self.input.board(), self.input.boards);
                    self.counter.admit(board).with_context(|| self.input.locate())?;
                    self.sink.board(board);
                    match shard.map(|shard| (shard, shard.duty(case, board))) {
                        Some((_, Duty::Skip)) => {}
                        Some((shard, Duty::Parts)) => self.count_parts(shard)?,
                        None | Some((_, Duty::Whole)) => {
                            self.window.push(board);
                            self.cases.push(case);
                        }
                    }
                    if self.window.is_full() {
                        self.flush(false)?;
                    }
                }
            }
        }
    }

    fn flush(&mut self, ended: bool) -> Result<()> {
        if self.window.is_empty() {
            return Ok(());
        }
        self.input.say_notes();
        let source = self.input.source();
        if source.is_terminal() {
            self.sink.resume();
        }
        let (from, to) =
            (std::mem::replace(&mut self.position, source.position) as f64, source.position as f64);
        let (length, of_all) =
            (source.length.map_or(to, |length| length as f64), ended || source.length.is_some());
        // At a keyboard, only the boards just typed are work to do.
        let (from, to, length) = if source.is_terminal() { (0.0, 1.0, 1.0) } else { (from, to, length) };
        let mut outcome = Ok(());
        let _: ControlFlow<()> =
            self.counter.count_window(&self.window, &mut |Update { first, counts, share }| {
                for (index, &count) in (first..).zip(counts) {
                    self.input.meaning.see_count(count == Some(0));
                    self.sink.count(self.cases[index], self.window.rows(index).len(), count);
                }
                let done = self.cases[0] - 1 + (first + counts.len()) as u64;
                let share = ((from + share * (to - from)) / length.max(1.0)).min(1.0);
                outcome = self.sink.advance(Advance { share, of_all, done });
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        self.window.clear();
        self.cases.clear();
        outcome
    }

    fn count_parts(&mut self, shard: Shard) -> Result<()> {
        self.flush(false)?;
        let (board, case) = (self.input.board(), self.input.boards);
        let mut outcome = Ok(());
        self.sink.resume();
        let flow = shard.count_parts(self.counter, case, board, &mut |Update { share, .. }| {
            outcome = self.sink.advance(Advance { share, of_all: false, done: 0 });
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if let ControlFlow::Continue(count) = flow {
            self.sink.count(case, board.size(), Some(count));
        }
        outcome
    }
}
