//! Grids with no size line: of a fixed size, or of the size that the first row gives.

use super::{Event, Grammar, Next, grid};
use crate::board::Board;
use crate::format::error::Cause;
use crate::format::text::cursor::{Cursor, Fault, is_digit};
use crate::format::write::CaseLayout;

pub(crate) struct Sizeless {
    size: Option<usize>,
    /// The rows read so far, while inside a board.
    rows: Option<usize>,
    has_begun: bool,
}

impl Sizeless {
    pub fn new(size: Option<usize>) -> Self {
        Self { size, rows: None, has_begun: false }
    }
}

impl Grammar for Sizeless {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        if let Some(rows) = &mut self.rows {
            if !grid::read_rows(cursor, board, rows)? {
                return Ok(Event::More);
            }
            self.rows = None;
            return Ok(Event::Board);
        }
        if !cursor.at_square() {
            return Err(cursor.fault(match cursor.rest().chars().next() {
                _ if cursor.at_digit_row() => Cause::DigitGrid,
                Some(next) if !is_digit(next) => Cause::UnknownCharacter(next),
                _ => Cause::Expected("a row of squares: these grids have no size line"),
            }));
        }
        let size = self.size.unwrap_or_else(|| grid::width(*cursor));
        if size > Board::MAX_SIZE {
            return Err(cursor.fault(Cause::Size(size as u64)));
        }
        // Any stray character would pass for a board of 1.
        if std::mem::replace(&mut self.has_begun, true) && (size == 1) != (board.size() == 1) {
            return Err(cursor.fault(Cause::LoneSquare));
        }
        board.reopen(size);
        self.rows = Some(0);
        Ok(Event::Begun)
    }

    fn next(&self) -> Next {
        if self.rows.is_none() { Next::Grids(u64::MAX) } else { Next::Other }
    }

    fn case_layout(&self) -> Option<CaseLayout> {
        Some(CaseLayout::GRID)
    }

    fn finish(&mut self, board: &Board) -> Result<bool, Cause> {
        self.rows.map_or(Ok(false), |found| Err(Cause::TooFewRows { found, size: board.size() }))
    }
}
