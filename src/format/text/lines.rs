//! Cuts a stream into lines, without ever blocking unless asked to.

use std::io::Read;

use bstr::ByteSlice;

use super::decode::{Decoded, ROOM};
use crate::format::error::{Cause, Place};

/// The longest line, in bytes. It bounds the memory, and stops endless junk.
pub(crate) const LONGEST: usize = 16 << 20;

/// Lines that end in LF, CRLF or CR.
pub(crate) struct Lines<R> {
    input: Decoded<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is still to be handed out, and its first `scanned` bytes hold no line end.
    start: usize,
    scanned: usize,
    end: usize,
    handed_out: u64,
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
            input: Decoded::new(source),
            buffer: vec![0; 2 * ROOM],
            start: 0,
            scanned: 0,
            end: 0,
            handed_out: 0,
            after_cr: false,
            ended: false,
        }
    }

    pub fn source(&self) -> &R {
        &self.input.source
    }

    /// Reads from the source once, which may block.
    pub fn fill(&mut self) -> Result<(), (Cause, Place)> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.buffer.resize(self.buffer.len().max(self.end + ROOM), 0);
        let (length, ended) = self
            .input
            .read(&mut self.buffer[self.end..])
            .map_err(|error| (Cause::Io(error), Place::new(self.handed_out + 1, "", 0)))?;
        self.end += length;
        self.ended = ended;
        Ok(())
    }

    pub fn next(&mut self) -> Result<Next<'_>, (Cause, Place)> {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
        let pending = &self.buffer[self.start..self.end];
        let stop = memchr::memchr3(b'\n', b'\r', 0, &pending[self.scanned..]).map(|at| self.scanned + at);
        let line = &pending[..stop.unwrap_or(pending.len())];
        let number = self.handed_out + 1;
        let fault = |cause: Cause, text: &[u8], offset: usize| {
            let offset = text[..offset].to_str_lossy().len();
            Err((cause, Place::new(number, &text.to_str_lossy(), offset)))
        };
        if line.len() > LONGEST {
            return fault(Cause::LongLine, &line[..ROOM], 0);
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
            Ok(text) => Ok(Next::Line(number, text)),
            Err(error) => fault(Cause::Encoding, line, error.valid_up_to()),
        }
    }

    /// The bytes that are buffered but not yet handed out.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over `count` buffered lines that take `bytes` and end in LF. Returns the first one's number.
    #[inline]
    pub fn skip(&mut self, bytes: usize, count: usize) -> u64 {
        let first = self.handed_out + 1;
        self.start += bytes;
        self.handed_out += count as u64;
        (self.scanned, self.after_cr) = (0, false);
        first
    }
}
