//! Streams an input through a counter, one window at a time.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::Input;
use super::load::{Load, Stop};
use super::meaning::Zeros;
use crate::board::Board;
use crate::run::{Counter, Update};
use crate::store::shard::{Assignment, Dealer, Shard};

/// How far a piece of work has come.
#[derive(Clone, Copy)]
pub struct Advance {
    /// From 0 to 1.
    pub share: f64,
    /// The share that was done before this run began.
    pub start: f64,
    /// Whether the share is of all the work, and not just of what has arrived.
    pub of_all: bool,
    /// How many units are finished.
    pub done: u64,
}

/// Takes the counts of an input, in order.
pub trait Sink {
    /// Whether it must hear of each board even outside a shard, which makes reading slower.
    fn wants_boards(&self) -> bool {
        false
    }

    /// Hears of each board as it is read, if it wants to, and in a shard whoever counts it.
    fn board(&mut self, _: &Board) {}

    /// `None` is a count that was given up on.
    fn count(&mut self, case: u64, size: usize, count: Option<u128>);

    /// May take the first of some `counts` at once, in place of [`Self::count`]. Returns how many it took.
    fn quick_counts(&mut self, _cases: &[u64], _counts: &[Option<u128>]) -> usize {
        0
    }

    /// Follows each run of counts, and comes now and then during a long one.
    fn advance(&mut self, advance: Advance) -> Result<()>;

    /// The work that follows has a progress of its own.
    fn resume(&mut self) {}
}

/// Counts the boards of `input`, or the work of one `shard` of them in format 1. Those before an error are all counted.
pub fn count(
    input: &mut Input,
    counter: &mut Counter,
    shard: Option<Shard>,
    sink: &mut impl Sink,
) -> Result<()> {
    let (length, engine) = (input.source().length, counter.engine());
    let mut pipeline = Pipeline { counter, sink, length, position: 0, zeros: Zeros::default() };
    let mut load = Load::default();
    let sees_boards = shard.is_some() || pipeline.sink.wants_boards();
    // A read from a pipe could block, and keep us here after the output has closed.
    let mut may_read_ahead = length.is_some() && !sees_boards;
    // A shard's part of a board may well count 0, so its counts say nothing about the meaning of `*`.
    if shard.is_some() {
        input.meaning.probe();
    }
    loop {
        let stop = match sees_boards {
            false => load.fill(input, engine),
            true => load.fill_assigned(input, engine, |case, board| {
                pipeline.sink.board(board);
                shard.map_or(Assignment::Whole, |shard| shard.assignment(case, board))
            }),
        };
        if input.source().is_terminal() {
            // At a keyboard, only the boards just typed are work to do.
            pipeline.sink.resume();
            pipeline.position = 0;
        }
        input.say_opening_notes();
        pipeline.count(&mut load, matches!(stop, Ok(Stop::End)))?;
        match (stop?, shard) {
            (Stop::End, _) => break,
            (Stop::Parts, Some(shard)) => pipeline.count_parts(input, shard)?,
            (Stop::Full, None) if may_read_ahead && pipeline.counter.spare_a_thread() => {
                match pipeline.count_while_reading(input) {
                    Some(outcome) => break outcome?,
                    None => may_read_ahead = false,
                }
            }
            _ => {}
        }
    }
    if shard.is_none() {
        input.meaning.zeros = pipeline.zeros;
    }
    Ok(())
}

/// Counts the work of one `shard` in format 2. It stops at bad input, since the result could not be merged.
pub fn count_dealt(
    input: &mut Input,
    counter: &mut Counter,
    shard: Shard,
    sink: &mut impl Sink,
) -> Result<()> {
    let (length, engine) = (input.source().length, counter.engine());
    let mut pipeline = Pipeline { counter, sink, length, position: 0, zeros: Zeros::default() };
    let (mut dealer, mut load) = (Dealer::new(shard), Load::default());
    input.meaning.probe();
    loop {
        let ended =
            load.fill_dealt(input, engine, &mut dealer, |board| pipeline.sink.board(board))? == Stop::End;
        input.say_opening_notes();
        pipeline.count(&mut load, ended)?;
        if ended {
            return Ok(());
        }
    }
}

struct Pipeline<'a, S> {
    counter: &'a mut Counter,
    sink: &'a mut S,
    /// The length of the input if it is known, and how many of its bytes have been counted.
    length: Option<u64>,
    position: u64,
    zeros: Zeros,
}

impl<S: Sink> Pipeline<'_, S> {
    /// Counts the rest of a long file while another thread reads on, since small boards take as long to read.
    /// `None` if the system has no thread to give, and then nothing has been read.
    fn count_while_reading(&mut self, input: &mut Input) -> Option<Result<()>> {
        let engine = self.counter.engine();
        thread::scope(|scope| {
            let ((send_full, full), (send_spent, spent)) = (mpsc::sync_channel(2), mpsc::channel());
            let read = move || loop {
                let mut load: Load = spent.try_recv().unwrap_or_default();
                let stop = load.fill(input, engine);
                let more = matches!(stop, Ok(Stop::Full));
                if send_full.send((load, stop)).is_err() || !more {
                    return;
                }
            };
            thread::Builder::new().spawn_scoped(scope, read).ok()?;
            Some(full.into_iter().try_for_each(|(mut load, stop)| {
                self.count(&mut load, false).and(stop)?;
                // The reader may have finished.
                let _ = send_spent.send(load);
                Ok(())
            }))
        })
    }

    fn count(&mut self, Load { window, cases, tasks, position }: &mut Load, ended: bool) -> Result<()> {
        if window.is_empty() {
            return Ok(());
        }
        let (from, to) = (std::mem::replace(&mut self.position, *position) as f64, *position as f64);
        let (length, of_all) =
            (self.length.map_or(to, |length| length as f64), ended || self.length.is_some());
        self.counter.check_memory(window, tasks)?;
        let (tasks, mut outcome) = (std::mem::take(tasks), Ok(()));
        let _: ControlFlow<()> =
            self.counter.count_window_with(window, tasks, &mut |Update { first, counts, share, .. }| {
                self.zeros.see_all(counts);
                let taken = self.sink.quick_counts(&cases[first..], counts);
                for (index, &count) in (first + taken..).zip(&counts[taken..]) {
                    self.sink.count(cases[index], window.rows(index).len(), count);
                }
                let done = cases[0] - 1 + (first + counts.len()) as u64;
                let share = ((from + share * (to - from)) / length.max(1.0)).min(1.0);
                go_on(&mut outcome, self.sink.advance(Advance { share, start: 0.0, of_all, done }))
            });
        outcome
    }

    fn count_parts(&mut self, input: &Input, shard: Shard) -> Result<()> {
        let (board, case, mut outcome) = (input.board(), input.boards, Ok(()));
        self.sink.resume();
        let flow = shard.count_parts(self.counter, case, board, &mut |Update { share, .. }| {
            go_on(&mut outcome, self.sink.advance(Advance { share, start: 0.0, of_all: false, done: 0 }))
        });
        if let ControlFlow::Continue(count) = flow {
            self.sink.count(case, board.size(), Some(count));
        }
        outcome
    }
}

/// Keeps `result` for later, and ends the count if it is an error.
fn go_on(outcome: &mut Result<()>, result: Result<()>) -> ControlFlow<()> {
    *outcome = result;
    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
