//! Turns a grammar's faults into errors with a place and a board.

use super::{Line, Reader};
use crate::format::error::{Cause, Note, Place, ReadError};
use crate::format::judges::starts_instance;
use crate::format::neighbours;
use crate::format::text::cursor::{Cursor, Fault, is_digit};
use crate::format::text::symbols::Symbol;

impl<R> Reader<R> {
    /// A better error for an input that has failed before its first board, if its start shows what it is.
    #[cold]
    pub(super) fn other_kind(&mut self) -> Option<ReadError> {
        let is_of_a_board = |next: char| is_digit(next) || self.symbols.classify(next) != Symbol::Other;
        let opening = self.opening.as_ref().map(|place| (place.line, &place.after));
        if self.boards > 0
            || opening.is_some_and(|(_, text)| {
                text.chars().all(is_of_a_board) || starts_instance(Cursor::new(text, 0, &self.symbols))
            })
        {
            return None;
        }
        let (first_line, titles) = match self.notes.first() {
            Some(Note::SkippedTitle(line, titles)) => (*line, &titles[..]),
            _ => (0, &[][..]),
        };
        let lines = || titles.iter().map(|title| (first_line, title)).chain(opening);
        let kind = lines().find_map(|(_, text)| neighbours::kind_of(text))?;
        let place = lines().next().map(|(line, text)| Place::new(line, text, 0))?;
        // What was skipped as a title is part of that other kind.
        self.notes.clear();
        Some(ReadError::new(Cause::OtherKind(kind), place, 1))
    }

    pub(super) fn error_in(&self, line: &Line, Fault { offset, cause }: Fault) -> ReadError {
        // A row that starts a line after a complete board is that board's fault.
        let extra_row = matches!(cause, Cause::TooManyRows { .. })
            && self.grammar.as_ref().is_some_and(|grammar| grammar.is_between_boards());
        let board = self.boards + u64::from(!extra_row);
        ReadError::new(cause, Place::new(line.number, &line.text, offset), board)
    }
}
