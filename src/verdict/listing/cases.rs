//! Cuts an output into the answer for each board.

use std::io::{self, BufRead};

use crate::board::Board;
use crate::format::listing::{Listing, NO_PLACEMENT, Selection, Style};
use crate::verdict::output_text::OutputText;

/// The answer for one board.
pub(super) struct CaseText {
    /// Its lines. Unless the comparison is strict, each ends in LF, with no whitespace before that.
    pub text: Vec<u8>,
    /// The number of the first of them in the output.
    pub first_line: u64,
}

pub(super) struct CaseReader<'a> {
    listing: &'a Listing,
    output: OutputText<'a>,
    /// The lines that were read to find the end of the last case: some blank ones, and one that is not.
    ahead: Vec<u8>,
    lines_before: u64,
}

impl<'a> CaseReader<'a> {
    pub fn new(listing: &'a Listing, output: &'a mut dyn BufRead, strict: bool) -> Self {
        Self { listing, output: OutputText::new(output, strict), ahead: Vec::new(), lines_before: 0 }
    }

    /// The answer for a `board`, or with none, all that is left.
    pub fn next(&mut self, board: Option<&Board>) -> io::Result<CaseText> {
        let mut left = board.map_or(usize::MAX, |board| self.most_lines(board));
        let title = board.and(self.listing.heading.lines().next()).map(str::as_bytes);
        let mut text = Vec::new();
        while self.read_ahead()? {
            let line = self.ahead.trim_ascii();
            if left == 0 || (Some(line) == title && !text.is_empty()) {
                break;
            }
            left = if line == NO_PLACEMENT.as_bytes() && board.is_some() { 0 } else { left - 1 };
            text.append(&mut self.ahead);
        }
        // Blank lines end this case, unless the format puts them before the next.
        if self.listing.between_cases.is_empty() || self.ahead.trim_ascii().is_empty() {
            let blank = match self.ahead.iter().position(|byte| !byte.is_ascii_whitespace()) {
                Some(indent) => memchr::memrchr(b'\n', &self.ahead[..indent]).map_or(0, |end| end + 1),
                None => self.ahead.len(),
            };
            text.extend(self.ahead.drain(..blank));
        }
        let first_line = self.lines_before + 1;
        self.lines_before += memchr::memchr_iter(b'\n', &text).count() as u64;
        Ok(CaseText { text, first_line })
    }

    /// Reads up to the next line that is not blank, and returns whether there is one.
    fn read_ahead(&mut self) -> io::Result<bool> {
        let mut is_blank = self.ahead.trim_ascii().is_empty();
        while is_blank {
            let start = self.ahead.len();
            if !self.output.read_line(&mut self.ahead)? {
                return Ok(false);
            }
            self.ahead.extend((!self.output.strict).then_some(b'\n'));
            is_blank = self.ahead[start..].trim_ascii().is_empty();
        }
        Ok(true)
    }

    /// How many lines that are not blank the answer for `board` has, unless a heading ends it.
    fn most_lines(&self, board: &Board) -> usize {
        let per_placement = if self.listing.style == Style::Grid { board.size() } else { 1 };
        let placements =
            |most: u64| crate::question::list::placements(board).take(most as usize).count() * per_placement;
        match self.listing.selection {
            _ if !self.listing.heading.is_empty() => usize::MAX,
            Selection::FirstAndTotal(first) => placements(first) + 1,
            Selection::AllInOrder | Selection::AllInAnyOrder => placements(u64::MAX),
            Selection::AnyOne => per_placement,
        }
    }
}
