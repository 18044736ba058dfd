//! The rules that hold for every line of every format, and the record of what broke them.

use std::io::{BufRead, Read};

use bstr::ByteSlice;

use crate::format::LineEnds;
use crate::format::error::Place;
use crate::format::text::lines::LONGEST;

/// One way in which a file departs from its format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub place: Place,
    pub message: String,
}

/// The check cannot or need not go on.
pub(crate) enum Halt {
    Lost,
    Io(std::io::Error),
}

/// A file being checked, one line at a time.
pub(crate) struct StrictText<'a> {
    source: &'a mut dyn BufRead,
    line_ends: LineEnds,
    /// Recognises a line that may end the file without a newline.
    pub may_end_bare: fn(&str) -> bool,
    /// Whether the next line must be empty.
    pub blank_is_due: bool,
    number: u64,
    /// The current line as it stands in the file, and where its content starts.
    raw: String,
    indent: usize,
    pub violations: Vec<Violation>,
    most: usize,
}

impl<'a> StrictText<'a> {
    pub fn new(source: &'a mut dyn BufRead, line_ends: LineEnds, most: usize) -> Self {
        Self {
            source,
            line_ends,
            may_end_bare: |_| false,
            blank_is_due: false,
            number: 0,
            raw: String::new(),
            indent: 0,
            violations: Vec::new(),
            most,
        }
    }

    /// Records a violation at a byte offset in the current line's content.
    pub fn report(&mut self, offset: usize, message: impl Into<String>) -> Result<(), Halt> {
        let place = Place::new(self.number.max(1), &self.raw, (self.indent + offset).min(self.raw.len()));
        self.violations.push(Violation { place, message: message.into() });
        if self.violations.len() >= self.most { Err(Halt::Lost) } else { Ok(()) }
    }

    /// Records a violation after which the layout cannot be followed.
    pub fn give_up<T>(&mut self, offset: usize, message: impl Into<String>) -> Result<T, Halt> {
        self.report(offset, message).and(Err(Halt::Lost))
    }

    /// Whether there is a next line, and it does not start with a digit.
    pub fn grid_follows(&mut self) -> Result<bool, Halt> {
        Ok(self.source.fill_buf().map_err(Halt::Io)?.first().is_some_and(|next| !next.is_ascii_digit()))
    }

    /// The next line, which must be there.
    pub fn expect(&mut self, what: &str) -> Result<String, Halt> {
        match self.next()? {
            Some(line) => Ok(line),
            None => self.give_up(self.raw.len(), format!("the file ends where {what} should follow")),
        }
    }

    /// The content of the next line that has any. What surrounds it is reported.
    pub fn next(&mut self) -> Result<Option<String>, Halt> {
        loop {
            let mut bytes = Vec::new();
            let mut source = (&mut self.source).take(LONGEST as u64);
            if source.read_until(b'\n', &mut bytes).map_err(Halt::Io)? == 0 {
                return Ok(None);
            }
            let ended = bytes.pop_if(|last| *last == b'\n').is_some();
            (self.number, self.raw, self.indent) = (self.number + 1, bytes.to_str_lossy().into_owned(), 0);
            if let Some(offset) = self.raw.find(['\0', char::REPLACEMENT_CHARACTER]) {
                return self
                    .give_up(offset, "this is not plain text: binary data, UTF-16 or another encoding");
            }
            if bytes.len() == LONGEST {
                return self.give_up(0, "the line is longer than the limit of 16 MiB");
            }
            let content = self.trim(ended)?;
            if !content.is_empty() {
                return Ok(Some(content));
            }
        }
    }

    fn trim(&mut self, ended: bool) -> Result<String, Halt> {
        let raw = self.raw.clone();
        let unmarked = raw.trim_start_matches('\u{FEFF}');
        if unmarked.len() < raw.len() {
            self.report(0, "a byte order mark")?;
        }
        let line = unmarked.trim_end_matches('\r');
        let (start, end) = (raw.len() - unmarked.len(), raw.len() - unmarked.len() + line.len());
        let content = line.trim();
        let allowed = format!("{:?}", self.line_ends).to_uppercase();
        let indent = end - line.trim_start().len();
        if let Some(offset) = content.find('\r') {
            return self.give_up(indent + offset, format!("a CR line end; only {allowed} is allowed"));
        }
        let blank_is_due = std::mem::take(&mut self.blank_is_due);
        if content.is_empty() {
            if !blank_is_due || !line.is_empty() {
                self.report(start, if blank_is_due { "a space in the blank line" } else { "a blank line" })?;
            }
        } else {
            if blank_is_due {
                self.report(start, "no blank line before this case")?;
            }
            if indent > start {
                self.report(start, "a space at the start of the line")?;
            }
            if indent + content.len() < end {
                self.report(indent + content.len(), "a space at the end of the line")?;
            }
        }
        match (self.line_ends, raw.len() - end) {
            (LineEnds::Lf, 0) | (LineEnds::Crlf, 1) => {}
            (LineEnds::Crlf, 0) if !ended => {}
            (LineEnds::Crlf, 0) => self.report(end, "no CR in the line end; only CRLF is allowed")?,
            (LineEnds::Crlf, _) => self.report(end, "more than one CR in the line end")?,
            (LineEnds::Lf, _) => self.report(end, "a CR in the line end; only LF is allowed")?,
        }
        if !ended && !(self.may_end_bare)(content) {
            self.report(raw.len(), "no final newline")?;
        }
        self.indent = indent;
        Ok(content.to_owned())
    }
}
