//! Streams an input to the placements that its judge wants.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{Advance, Event, Input};
use crate::format::Format;
use crate::question::list::write_answer;
use crate::run::{CountError, Counter};

/// So much text is held at most, apart from the answer that is being written.
const FULL: usize = 64 << 10;

/// Hands the answers to `take`, in whole lines. Those before an error are all written. Returns whether any
/// board was given up on; its answer ends with the line `timeout`.
pub fn answer_with_placements(
    input: &mut Input,
    format: Format,
    counter: &mut Counter,
    take: &mut dyn FnMut(&[u8], Advance) -> Result<()>,
) -> Result<bool> {
    let listing = format.listing().expect("the format answers with placements");
    let (mut text, mut gave_up) = (Vec::new(), false);
    let mut drain = |text: &mut Vec<u8>, share: f64| {
        take(text, Advance { share, start: 0.0, of_all: true, done: 0 }).map(|()| text.clear())
    };
    loop {
        let event = input.next_event().and_then(|event| match event {
            Event::Board => input.admit(counter.engine()).map(|()| event),
            Event::Pause | Event::End => Ok(event),
        });
        input.say_opening_notes();
        if !matches!(event, Ok(Event::Board)) || text.len() >= FULL {
            drain(&mut text, 0.0)?;
        }
        match event? {
            Event::Board => {}
            Event::Pause => continue,
            Event::End => return Ok(gave_up),
        }
        let mut drained = Ok(());
        let written =
            write_answer(listing, (input.boards, input.board()), counter, &mut text, &mut |text, share| {
                drained = drain(text, share);
                if drained.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        drained?;
        if written == Err(CountError::GaveUp) {
            gave_up = true;
            text.extend_from_slice(b"timeout\n");
        }
    }
}
