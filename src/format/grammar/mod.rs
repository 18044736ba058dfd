//! What the reader asks of each format, and the grammars that several formats share.

mod grid;
pub(super) mod sized;
pub(super) mod sizeless;

use crate::board::{Board, Square};
use crate::format::error::{Cause, Note};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::text::plain::PlainLines;
use crate::format::write::CaseLayout;

/// Why a grammar stopped reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    /// It needs more of the input.
    More,
    /// A board starts on this line.
    Begun,
    /// The board is complete.
    Board,
    /// A board both starts and ends on this line.
    BareBoard,
    /// It read the closing 0.
    Closed,
}

/// What the fast path may try for the next board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    /// At most this many grids that are laid out like an earlier one.
    Grids(u64),
    /// [`Grammar::read_plain`].
    Numbers,
    Other,
}

/// The state of reading one format.
pub(crate) trait Grammar: Send + Sync {
    /// Reads on in a line that has something left, filling `board`.
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault>;

    /// Meets the end of the input. Returns whether that completes `board`.
    fn finish(&mut self, board: &Board) -> Result<bool, Cause>;

    /// Whether the next thing due is a size, so that a row belongs to the board before.
    fn is_between_boards(&self) -> bool {
        false
    }

    /// Is asked at the end of the line that completed a board.
    fn next(&self) -> Next {
        Next::Other
    }

    /// Hears that the fast path took this many grids.
    fn took_grids(&mut self, _: u64) {}

    /// Reads a whole board from lines of plain numbers. After `None`, which may leave anything in `board`,
    /// they are read again by [`Self::advance`].
    fn read_plain(&mut self, _: &mut PlainLines, _: &mut Board) -> Option<()> {
        None
    }

    /// How this input lays out its cases, where the format leaves that open.
    fn case_layout(&self) -> Option<CaseLayout> {
        None
    }

    /// What is worth saying about an input that ended with no closing 0.
    fn note(&self) -> Option<Note> {
        None
    }
}

/// The pairs of numbers that a case has promised.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pairs {
    pub promised: u64,
    pub found: u64,
}

impl Pairs {
    pub fn expect(&mut self, promised: u64) -> Event {
        *self = Self { promised, found: 0 };
        if promised == 0 { Event::BareBoard } else { Event::Begun }
    }

    pub fn are_complete(self) -> bool {
        self.found == self.promised
    }

    /// Reads one, which names a `square` counting from `first`.
    pub fn read(
        &mut self,
        cursor: &mut Cursor,
        board: &mut Board,
        (square, first): (Square, u64),
    ) -> Result<Event, Fault> {
        let start = *cursor;
        if start.starts_line() {
            check_pairs(start)?;
        }
        put(board, [cursor.number()?, cursor.number()?], first, square)
            .map_err(|cause| start.fault(cause))?;
        self.found += 1;
        Ok(if self.are_complete() { Event::Board } else { Event::More })
    }
}

/// Changes the square that a pair of numbers names, counting from `first`.
pub(crate) fn put(
    board: &mut Board,
    [row, column]: [u64; 2],
    first: u64,
    square: Square,
) -> Result<(), Cause> {
    let size = board.size();
    let inside = first..first + size as u64;
    if !inside.contains(&row) || !inside.contains(&column) {
        return Err(Cause::Outside { row, column, size, first });
    }
    board.put((row - first) as usize, (column - first) as usize, square);
    Ok(())
}

/// Checks that the rest of a line holds only whole pairs, before any of them can complete a board.
pub(crate) fn check_pairs(mut cursor: Cursor) -> Result<(), Fault> {
    while cursor.peek().is_some() {
        cursor.number()?;
        if cursor.peek().is_none() {
            return Err(cursor.fault(Cause::Expected("the second number of a pair")));
        }
        cursor.number()?;
    }
    Ok(())
}
