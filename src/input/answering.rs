//! The one loop: read a batch of boards, ask the question, write the answers.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::batches::{Cut, for_each_batch};
use super::{Advance, Input};
use crate::format::listing::{Selection, Style};
use crate::format::output::Answers;
use crate::format::{Format, Printer};
use crate::question::completion::Completion;
use crate::question::count::Count;
use crate::question::list::List;
use crate::question::{Batch, Question, Reply, Slot};
use crate::run::Counter;

/// Text is handed on once it is this long, or this old.
const LONGEST_TEXT: usize = 64 << 10;
const LONGEST_HOLD: Duration = Duration::from_millis(20);

/// Takes whole lines of text, or none. It is called several times a second, and an error ends the work.
pub type Output<'a> = &'a mut dyn FnMut(&[u8], Advance) -> Result<()>;

/// Writes answers to an output, as they come.
pub struct Answering<'a> {
    output: Output<'a>,
    text: Vec<u8>,
    advance: Advance,
    last_output: Instant,
    /// Whether any board was given up on.
    pub gave_up: bool,
}

impl<'a> Answering<'a> {
    pub fn new(output: Output<'a>) -> Self {
        let (text, advance) = Default::default();
        Self { output, text, advance, last_output: Instant::now(), gave_up: false }
    }

    /// Asks a `question` of every board of `input`. The boards before an error are all answered.
    pub fn ask<A>(
        &mut self,
        input: &mut Input,
        counter: &mut Counter,
        question: &mut dyn Question<Answer = A>,
        printer: &mut dyn Printer<A>,
    ) -> Result<()> {
        let cut = match question.exact_batch() {
            Some(boards) => Cut::Exactly(boards),
            None if printer.waits_for_second_board() => Cut::AtPausesAfterTwo,
            None => Cut::AtPauses,
        };
        for_each_batch(input, counter, cut, &mut |counter, batch| {
            self.ask_batch(batch, counter, question, printer)
        })
    }

    /// Writes what the judge of `format` wants for `input`. `Auto` is the judge whose file it is.
    pub fn as_judge(&mut self, input: &mut Input, counter: &mut Counter, format: Format) -> Result<()> {
        let format = if format == Format::Auto { input.format() } else { format };
        for_each_batch(input, counter, Cut::AtPauses, &mut |counter, batch| {
            self.batch_as_judge(batch, counter, format)
        })
    }

    /// The same for the boards of one `batch`.
    pub fn batch_as_judge(&mut self, batch: &Batch, counter: &mut Counter, format: Format) -> Result<()> {
        let Some(mut listing) = format.listing() else {
            return self.ask_batch(batch, counter, &mut Count, &mut Answers::for_judge(format));
        };
        if listing.selection == Selection::AnyOne {
            return self.ask_batch(batch, counter, &mut Completion, &mut listing);
        }
        let is_by_columns = listing.style == Style::RowOfEachColumn;
        let has_total = matches!(listing.selection, Selection::FirstAndTotal(_));
        let mut list = List { is_by_columns, has_total, ..List::default() };
        self.ask_batch(batch, counter, &mut list, &mut listing)
    }

    fn ask_batch<A>(
        &mut self,
        batch: &Batch,
        counter: &mut Counter,
        question: &mut dyn Question<Answer = A>,
        printer: &mut dyn Printer<A>,
    ) -> Result<()> {
        self.advance.after_wait = batch.is_typed;
        printer.begin(batch);
        let asked = question.ask(counter, batch, &mut Printing { answering: self, batch, printer });
        asked.and(self.flush())
    }

    fn flush(&mut self) -> Result<()> {
        let written = (self.output)(&self.text, self.advance);
        self.text.clear();
        self.advance.after_wait = false;
        self.last_output = Instant::now();
        written
    }
}

/// The reply to one batch.
struct Printing<'a, 'output, A> {
    answering: &'a mut Answering<'output>,
    batch: &'a Batch,
    printer: &'a mut dyn Printer<A>,
}

impl<A> Reply<A> for Printing<'_, '_, A> {
    fn send(&mut self, first: usize, answers: &[Option<A>], share: f64) -> Result<()> {
        let Self { answering, batch, printer } = self;
        printer.print_all(&mut answering.text, Slot { batch, index: first }, answers)?;
        answering.gave_up |= answers.iter().any(Option::is_none);
        answering.advance = Advance {
            share: batch.span.start + share * (batch.span.end - batch.span.start),
            of_all: batch.is_end_known,
            done: batch.earlier + (first + answers.len()) as u64,
            ..answering.advance
        };
        if answering.text.len() >= LONGEST_TEXT || answering.last_output.elapsed() >= LONGEST_HOLD {
            answering.flush()?;
        }
        Ok(())
    }

    fn wanted(&self) -> u64 {
        self.printer.wanted()
    }
}
