//! Cuts an input into batches of boards, as they arrive and in bounded memory.

use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::{Event, Input};
use crate::board::Window;
use crate::engine::Engine;
use crate::question::Batch;
use crate::run::{Counter, spawn_beside};

/// Where a batch ends, apart from the end of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    /// When it is full, or when the input pauses.
    AtPauses,
    /// The same, but not before the input's second board.
    AtPausesAfterTwo,
    /// After this many boards. A shorter batch before bad input is dropped.
    Exactly(usize),
}

type Take<'a> = &'a mut dyn FnMut(&mut Counter, &Batch) -> Result<()>;

/// Hands each batch to `take`. Bad input is reported after the boards before it have been taken.
pub(super) fn for_each_batch(input: &mut Input, counter: &mut Counter, cut: Cut, take: Take) -> Result<()> {
    // A read from a pipe could block, and keep us here after the output has closed.
    let mut may_read_ahead = input.source.length.is_some();
    let mut batch = Batch::default();
    loop {
        let has_more = read(input, counter.engine(), cut, &mut batch);
        input.say_notes();
        if !batch.window.is_empty() {
            take(counter, &batch)?;
        }
        if !has_more? {
            return Ok(());
        }
        if std::mem::take(&mut may_read_ahead)
            && counter.spare_a_thread()
            && let Some(outcome) = take_while_reading(input, counter, cut, take)
        {
            return outcome;
        }
    }
}

/// Takes the rest of a long file while another thread reads on, since small boards take as long to read as to count.
/// `None` if the system has no thread to give, and then nothing has been read.
fn take_while_reading(input: &mut Input, counter: &mut Counter, cut: Cut, take: Take) -> Option<Result<()>> {
    let engine = counter.engine();
    let (send_full, full) = mpsc::sync_channel(2);
    let (send_spent, spent) = mpsc::channel();
    let read_on = move || loop {
        let mut batch = spent.try_recv().unwrap_or_default();
        let has_more = read(input, engine, cut, &mut batch);
        let is_last = !matches!(has_more, Ok(true));
        if send_full.send((batch, has_more)).is_err() || is_last {
            return;
        }
    };
    thread::scope(|scope| {
        spawn_beside(scope, read_on).ok()?;
        Some(full.into_iter().try_for_each(|(batch, has_more)| {
            if !batch.window.is_empty() {
                take(counter, &batch)?;
            }
            // The reader may have finished.
            let _ = send_spent.send(batch);
            has_more.map(drop)
        }))
    })
}

/// Puts the next boards into `batch`, and returns whether more may follow. After an error, it has those before it.
fn read(input: &mut Input, engine: Engine, cut: Cut, batch: &mut Batch) -> Result<bool> {
    let start = Instant::now();
    // At a keyboard, only the boards just typed are work to do.
    batch.is_typed = input.source.is_terminal();
    let from = if batch.is_typed { 0 } else { input.source.position() };
    batch.window.clear();
    batch.earlier = input.boards;
    let has_more = fill(input, engine, cut, &mut batch.window);
    if has_more.is_err() && matches!(cut, Cut::Exactly(_)) {
        batch.window.clear();
    }
    let source = &input.source;
    let is_last = !matches!(has_more, Ok(true));
    let length = source.length.filter(|_| !is_last).unwrap_or(0).max(source.position()).max(1) as f64;
    batch.span = from as f64 / length..source.position() as f64 / length;
    batch.is_from_file = source.length.is_some();
    batch.is_end_known = is_last || batch.is_from_file;
    batch.reading_time = start.elapsed();
    has_more
}

/// Returns whether more boards may follow.
pub(super) fn fill(input: &mut Input, engine: Engine, cut: Cut, window: &mut Window) -> Result<bool> {
    loop {
        match input.next_event()? {
            Event::End => return Ok(false),
            Event::Pause if cut == Cut::AtPauses || (cut == Cut::AtPausesAfterTwo && input.boards > 1) => {
                return Ok(true);
            }
            Event::Pause => continue,
            Event::Board => input.admit(engine)?,
        }
        window.push(input.board());
        let is_full = match cut {
            Cut::Exactly(boards) => window.len() == boards,
            Cut::AtPauses | Cut::AtPausesAfterTwo => {
                input.read_run(window);
                window.is_full()
            }
        };
        if is_full {
            return Ok(true);
        }
    }
}
