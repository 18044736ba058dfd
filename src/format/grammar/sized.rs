//! The grammar of the formats whose cases start with a size.

use super::{Event, Grammar, Next, grid};
use crate::board::Board;
use crate::format::error::{Cause, Note};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::text::plain::PlainLines;
use crate::format::write::CaseLayout;

pub(crate) struct SizedCases {
    state: State,
    /// Whether a grid follows each size. `None` until the first case settles that.
    grids: Option<bool>,
    /// The format was detected, so whatever could be another format is refused or noted.
    detected: bool,
    promised: Option<u64>,
    first_size: usize,
    boards: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Promise,
    Size,
    /// With the number of rows that have been read.
    Rows(usize),
}

impl SizedCases {
    /// A grid follows each size.
    pub fn with_grids(detected: bool) -> Self {
        Self { state: State::Size, grids: Some(true), detected, promised: None, first_size: 0, boards: 0 }
    }

    /// Each size stands for an open board.
    pub fn bare(detected: bool) -> Self {
        Self { grids: Some(false), ..Self::with_grids(detected) }
    }

    /// The number of cases comes first. Only a file with grids is ever detected as this.
    pub fn counted(detected: bool) -> Self {
        Self { state: State::Promise, grids: detected.then_some(true), ..Self::with_grids(detected) }
    }

    /// The number of cases comes first, and each is an open board.
    pub fn counted_and_bare() -> Self {
        Self { state: State::Promise, ..Self::bare(false) }
    }

    fn read_size(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        let mut start = *cursor;
        if !start.at_digit() && start.at_square() {
            return Err(start.fault(match self.grids {
                _ if self.boards == 0 => Cause::MissingSize,
                Some(false) => Cause::GridAmongSizes,
                _ => Cause::TooManyRows { size: board.size() },
            }));
        }
        let size = cursor.size().map_err(|fault| match start.at_digit_row() {
            true if start.at_square() && self.boards > 0 => {
                start.fault(Cause::TooManyRows { size: board.size() })
            }
            true if start.at_square() => start.fault(Cause::MissingSize),
            true if self.could_be_a_row(start, board) => start.fault(Cause::DigitGrid),
            _ => fault,
        })?;
        if self.grids == Some(false) {
            self.check_bare_size(start, cursor)?;
        }
        let Some(size) = size else {
            self.check_promise().map_err(|cause| start.fault(cause))?;
            return Ok(Event::Closed);
        };
        if let Some(promised) = self.promised.filter(|&promised| self.boards == promised) {
            return Err(start.fault(Cause::TooManyBoards { promised }));
        }
        if self.boards == 0 {
            self.first_size = size;
        }
        board.reopen(size);
        if self.grids == Some(false) {
            self.complete();
            return Ok(Event::BareBoard);
        }
        self.state = State::Rows(0);
        Ok(Event::Begun)
    }

    /// Whether a line of digits that is no size could start a grid, or be a row under the size before it.
    fn could_be_a_row(&self, line: Cursor, before: &Board) -> bool {
        let width = line.cells().count();
        match self.boards {
            0 => width > 2 && line.rest().starts_with('0'),
            _ => width == before.size() && self.grids == Some(false),
        }
    }

    /// Looks at what shares a line with a bare size, before that size counts as a board.
    fn check_bare_size(&self, start: Cursor, cursor: &mut Cursor) -> Result<(), Fault> {
        let Some(next) = cursor.peek() else { return Ok(()) };
        if !cursor.at_digit() {
            let cause =
                if cursor.at_square() { Cause::GridAmongSizes } else { Cause::UnknownCharacter(next) };
            return Err(cursor.fault(cause));
        }
        if !self.detected && !start.starts_line() {
            return Ok(());
        }
        match start.numbers_left() {
            Some(numbers @ 3..) if start.at_digit_row() && start.cells().count() == numbers => {
                Err(start.fault(Cause::DigitGrid))
            }
            _ if !self.detected => Ok(()),
            Some(2) => Err(start.fault(Cause::Pair)),
            _ => Err(start.fault(Cause::SeveralSizes)),
        }
    }

    fn check_promise(&self) -> Result<(), Cause> {
        match self.promised {
            Some(promised) if self.boards < promised => {
                Err(Cause::TooFewBoards { promised, found: self.boards })
            }
            _ => Ok(()),
        }
    }

    fn complete(&mut self) -> Event {
        self.boards += 1;
        self.state = State::Size;
        Event::Board
    }
}

impl Grammar for SizedCases {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        match self.state {
            State::Promise if !cursor.at_digit() && cursor.at_square() => {
                Err(cursor.fault(Cause::MissingSize))
            }
            State::Promise => {
                self.promised = Some(cursor.number()?);
                self.state = State::Size;
                Ok(Event::More)
            }
            State::Size => self.read_size(cursor, board),
            State::Rows(mut rows) => {
                if !*self.grids.get_or_insert_with(|| at_grid(*cursor)) {
                    return Ok(self.complete());
                }
                let complete = grid::read_rows(cursor, board, &mut rows)?;
                self.state = State::Rows(rows);
                Ok(if complete { self.complete() } else { Event::More })
            }
        }
    }

    fn finish(&mut self, board: &Board) -> Result<bool, Cause> {
        match self.state {
            State::Rows(_) if self.grids.is_none() => {
                self.complete();
                Ok(true)
            }
            State::Rows(found) => Err(Cause::TooFewRows { found, size: board.size() }),
            _ => self.check_promise().map(|()| false),
        }
    }

    fn is_between_boards(&self) -> bool {
        self.state == State::Size
    }

    fn next(&self) -> Next {
        match self.grids {
            _ if !self.is_between_boards() || self.promised == Some(self.boards) => Next::Other,
            Some(true) => Next::Grids(self.promised.map_or(u64::MAX, |promised| promised - self.boards)),
            Some(false) => Next::Numbers,
            None => Next::Other,
        }
    }

    fn took_grids(&mut self, boards: u64) {
        self.boards += boards;
    }

    fn read_plain(&mut self, lines: &mut PlainLines, board: &mut Board) -> Option<()> {
        let [size @ 1..=64] = lines.numbers()? else { return None };
        board.reopen(size as usize);
        self.complete();
        Some(())
    }

    fn case_layout(&self) -> Option<CaseLayout> {
        (self.grids != Some(true)).then_some(CaseLayout::BARE_SIZE)
    }

    fn note(&self) -> Option<Note> {
        match self.boards {
            _ if !self.detected || self.grids == Some(true) => None,
            1 => Some(Note::LoneSize),
            boards => (boards == self.first_size as u64 + 1).then_some(Note::LooksCounted),
        }
    }
}

/// Whether a grid comes next, if only one of digits, rather than another bare size.
fn at_grid(mut cursor: Cursor) -> bool {
    let digit_row = cursor.at_digit_row() && (cursor.numbers_left() > Some(2) || !cursor.at_size());
    cursor.at_square() || !cursor.at_digit() || digit_row
}
