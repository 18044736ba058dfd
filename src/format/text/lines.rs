//! Cuts a stream into lines, without ever blocking unless asked to.

use std::io::{ErrorKind, Read};
use std::ops::RangeInclusive;

use bstr::ByteSlice;

use super::decode::{Decoder, decoder};
use crate::format::error::{Cause, Place};

/// The longest line, in bytes. It bounds the memory, and stops endless junk.
pub(crate) const LONGEST: usize = 16 << 20;
/// The free space that a read gets. It starts small, since clearing memory is most of the work on a small file.
const ROOM: RangeInclusive<usize> = 1 << 10..=256 << 10;

/// Lines that end in LF, CRLF or CR.
pub(crate) struct Lines<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is still to be handed out, and its first `scanned` bytes hold no line end.
    start: usize,
    scanned: usize,
    end: usize,
    /// An earlier `start`, while the bytes from there on are still buffered.
    pub mark: Option<usize>,
    /// How many lines have been handed out or skipped.
    pub handed_out: u64,
    after_cr: bool,
    ended: bool,
}

pub(crate) enum Next<'a> {
    /// A line's number and text.
    Line(u64, &'a str),
    /// No whole line is buffered: call [`Lines::fill`].
    Starved,
    End,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            input: decoder(source),
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            end: 0,
            mark: None,
            handed_out: 0,
            after_cr: false,
            ended: false,
        }
    }

    /// Reads from the source once, which may block.
    pub fn fill(&mut self) -> Result<(), (Cause, Place)> {
        let room = (4 * self.end).clamp(*ROOM.start(), *ROOM.end());
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end, self.mark) = (0, self.end - self.start, None);
        }
        self.buffer.resize(self.buffer.len().max(self.end + room), 0);
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(length) => (self.end, self.ended) = (self.end + length, length == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err((Cause::Io(error), Place::new(self.handed_out + 1, "", 0))),
        }
        Ok(())
    }

    pub fn next(&mut self) -> Result<Next<'_>, (Cause, Place)> {
        self.skip_line_feed();
        let pending = &self.buffer[self.start..self.end];
        let stop = memchr::memchr3(b'\n', b'\r', 0, &pending[self.scanned..]).map(|at| self.scanned + at);
        let line = &pending[..stop.unwrap_or(pending.len())];
        let number = self.handed_out + 1;
        let fault = |cause: Cause, text: &[u8], offset: usize| {
            let offset = text[..offset].to_str_lossy().len();
            Err((cause, Place::new(number, &text.to_str_lossy(), offset)))
        };
        if line.len() > LONGEST {
            return fault(Cause::LongLine, &line[..*ROOM.start()], 0);
        }
        match stop {
            Some(at) if pending[at] == 0 => return fault(Cause::Binary, &pending[..=at], at),
            Some(at) => self.after_cr = pending[at] == b'\r',
            None if !self.ended => {
                self.scanned = pending.len();
                return Ok(Next::Starved);
            }
            None if pending.is_empty() => return Ok(Next::End),
            None => {}
        }
        self.start += line.len() + usize::from(stop.is_some());
        (self.scanned, self.handed_out) = (0, number);
        match line.to_str() {
            // Windows's `copy` may add one byte of Ctrl-Z, which in UTF-16 is half a character.
            Ok(text) if stop.is_none() => Ok(Next::Line(number, text.trim_end_matches('\u{FFFD}'))),
            Ok(text) => Ok(Next::Line(number, text)),
            Err(error) => fault(Cause::Encoding, line, error.valid_up_to()),
        }
    }

    /// The bytes that are buffered but not yet handed out.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over the LF of a CRLF whose CR ended the last line.
    #[inline]
    pub fn skip_line_feed(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }

    /// Passes over `count` buffered lines that take this many `bytes`, with their line ends.
    #[inline]
    pub fn skip(&mut self, bytes: usize, count: u64) {
        self.start += bytes;
        self.handed_out += count;
        (self.scanned, self.after_cr) = (0, self.buffer[self.start - 1] == b'\r');
    }

    pub fn mark(&mut self) {
        self.mark = (!self.after_cr).then_some(self.start);
    }

    /// The text that has been handed out since the mark, if it is still there.
    #[inline]
    pub fn marked(&self) -> Option<&[u8]> {
        self.mark.map(|mark| &self.buffer[mark..self.start])
    }
}
