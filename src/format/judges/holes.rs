//! Kattis, Holey N-Queens: `N M`, then M blocked squares counted from 0, until `0 0`.

use crate::board::{Board, Square};
use crate::format::description::{Answer, Description};
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, Next, Pairs, check_pairs};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::text::plain::PlainLines;
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) const HOLES: Description = Description {
    name: "holes",
    squares: None,
    grammar: |_| Box::new(Holes::default()),
    validate: |strict| strict.cases_until_closed("0 0", validate_case),
    layout: Layout { closing: Closing::Always("0 0\n"), ..Layout::of(CaseLayout::of_blocked(write)) },
    answer: Answer::CountAsWord,
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    *text += &format!("{} {}\n", board.size(), board.blocked().count());
    text.extend(board.blocked().map(|(row, column)| format!("{row} {column}\n")));
}

fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let [size, holes] = strict.numbers(line, "# #", "`N M`")?;
    strict.listed_squares(size, (holes, "hole"), Square::Blocked)
}

#[derive(Default)]
struct Holes(Pairs);

impl Grammar for Holes {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        if !self.0.are_complete() {
            return self.0.read(cursor, board, (Square::Blocked, 0));
        }
        let start = *cursor;
        if start.starts_line() {
            if start.numbers_left() == Some(1) && matches!(cursor.number(), Ok(0)) {
                return Ok(Event::Closed);
            }
            check_pairs(start)?;
        }
        match (cursor.size()?, cursor.number()?) {
            (None, 0) => Ok(Event::Closed),
            (None, _) => Err(start.fault(Cause::Size(0))),
            (Some(size), holes) => {
                board.reopen(size);
                Ok(self.0.expect(holes))
            }
        }
    }

    fn next(&self) -> Next {
        if self.0.are_complete() { Next::Numbers } else { Next::Other }
    }

    fn read_plain(&mut self, lines: &mut PlainLines, board: &mut Board) -> Option<()> {
        let [size @ 1..=64, holes] = lines.numbers()? else { return None };
        let rows = board.reopen(size as usize);
        for _ in 0..holes {
            let [row, column] = lines.numbers().filter(|&[_, column]| column < size)?;
            *rows.get_mut(row as usize)? &= !(1 << column);
        }
        Some(())
    }

    fn finish(&mut self, _: &Board) -> Result<bool, Cause> {
        let Pairs { promised, found } = self.0;
        if found == promised { Ok(false) } else { Err(Cause::TooFewHoles { promised, found }) }
    }
}
