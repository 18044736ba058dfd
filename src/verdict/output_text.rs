//! Cuts an output into lines or words.

use std::io::{self, BufRead, Read};

/// An output or an answer file, read a line at a time.
pub struct OutputText<'a> {
    source: &'a mut dyn BufRead,
    /// Whether every byte counts.
    pub strict: bool,
    /// Blank lines count only if text follows them. These were passed on the way to the line `ahead`.
    blank_lines: u64,
    ahead: Vec<u8>,
}

impl<'a> OutputText<'a> {
    pub fn new(source: &'a mut dyn BufRead, strict: bool) -> Self {
        Self { source, strict, blank_lines: 0, ahead: Vec::new() }
    }

    /// Appends the next line, and returns false when there is none. Unless the comparison is strict, the
    /// whitespace at the end of a line is left out, and so are the blank lines at the very end.
    pub fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        while self.ahead.is_empty() {
            if self.source.read_until(b'\n', &mut self.ahead)? == 0 {
                return Ok(false);
            }
            if !self.strict {
                self.ahead.truncate(self.ahead.trim_ascii_end().len());
            }
            self.blank_lines += u64::from(self.ahead.is_empty());
        }
        match self.blank_lines {
            0 => line.append(&mut self.ahead),
            _ => self.blank_lines -= 1,
        }
        Ok(true)
    }

    /// Appends the next run of characters that are not whitespace, and returns false when there is none.
    pub fn read_token(&mut self, token: &mut Vec<u8>) -> io::Result<bool> {
        for byte in (&mut self.source).bytes() {
            match byte? {
                b' ' | b'\t'..=b'\r' if token.is_empty() => {}
                b' ' | b'\t'..=b'\r' => break,
                byte => token.push(byte),
            }
        }
        Ok(!token.is_empty())
    }
}
