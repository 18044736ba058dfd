//! A position in one line, and the tokens that follow it.

use super::symbols::{Symbols, fold};
use crate::board::Board;
use crate::format::error::Cause;

/// What is wrong, at a byte offset in the current line.
pub(crate) struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    pub offset: usize,
    pub symbols: &'a Symbols,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, offset: usize, symbols: &'a Symbols) -> Self {
        Self { text, offset, symbols }
    }

    pub fn fault(&self, cause: Cause) -> Fault {
        Fault { offset: self.offset, cause }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Passes any separators, and returns the character after them.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        let next = self.rest().char_indices().find(|&(_, next)| !self.symbols.is_separator(next));
        self.offset = next.map_or(self.text.len(), |(skipped, _)| self.offset + skipped);
        next.map(|(_, next)| next)
    }

    /// Whether only separators come before the cursor.
    pub fn starts_line(&self) -> bool {
        self.text[..self.offset].chars().rev().all(|before| self.symbols.is_separator(before))
    }

    pub fn at_square(&mut self) -> bool {
        self.peek().is_some_and(|next| self.symbols.is_square(next))
    }

    pub fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(is_digit)
    }

    /// Whether a size or the closing 0 comes next.
    pub fn at_size(mut self) -> bool {
        self.size().is_ok()
    }

    /// Whether a number with a leading zero comes next.
    pub fn at_leading_zero(mut self) -> bool {
        matches!(self.number(), Err(Fault { cause: Cause::LeadingZero, .. }))
    }

    /// Takes `word`, if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        self.peek();
        let mut rest = self.rest().chars();
        let found = word.chars().all(|wanted| rest.next().map(fold) == Some(wanted));
        if found {
            self.offset = self.text.len() - rest.as_str().len();
        }
        found
    }

    /// Takes the run of digits that comes next, which may be empty.
    pub fn digits(&mut self) -> &'a str {
        self.peek();
        let rest = self.rest();
        let digits = &rest[..rest.find(|next| !is_digit(next)).unwrap_or(rest.len())];
        self.offset += digits.len();
        digits
    }

    /// How many numbers are left on the line, if nothing else is.
    pub fn numbers_left(mut self) -> Option<usize> {
        let count = std::iter::from_fn(|| Some(self.digits()).filter(|digits| !digits.is_empty())).count();
        self.peek().is_none().then_some(count)
    }

    /// The rest of the line, without its separators.
    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.rest().chars().filter(|&next| !self.symbols.is_separator(next))
    }

    /// Whether the rest of the line reads like a row of zeros and ones.
    pub fn at_digit_row(&self) -> bool {
        self.cells().nth(1).is_some() && self.cells().map(fold).all(|cell| matches!(cell, '0' | '1'))
    }

    pub fn number(&mut self) -> Result<u64, Fault> {
        let next = self.peek();
        let start = *self;
        let mut digits = self.digits().chars().map(|digit| u64::from(fold(digit) as u8 - b'0'));
        let Some(first) = digits.next() else {
            return Err(start.fault(match next {
                Some(next)
                    if matches!(fold(next), '-' | '−')
                        && self.rest().chars().nth(1).is_some_and(is_digit) =>
                {
                    Cause::Negative
                }
                Some(next) if !self.symbols.is_square(next) => Cause::UnknownCharacter(next),
                _ => Cause::Expected("a number"),
            }));
        };
        digits
            .try_fold(first, |value, digit| match value {
                0 => Err(Cause::LeadingZero),
                _ => {
                    value.checked_mul(10).and_then(|value| value.checked_add(digit)).ok_or(Cause::LongNumber)
                }
            })
            .map_err(|cause| start.fault(cause))
    }

    /// Takes a size, or the closing 0, which is `None`.
    pub fn size(&mut self) -> Result<Option<usize>, Fault> {
        self.peek();
        let start = *self;
        match self.number()? {
            0 => Ok(None),
            size if size <= Board::MAX_SIZE as u64 => Ok(Some(size as usize)),
            size => Err(start.fault(Cause::Size(size))),
        }
    }
}

pub(crate) fn is_digit(character: char) -> bool {
    fold(character).is_ascii_digit()
}
