//! Kattis, Holey N-Queens: `N M`, then M blocked squares counted from 0, until `0 0`.

use crate::board::{Board, Square};
use crate::format::answer::Answer;
use crate::format::description::Description;
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, Next, check_pairs, put};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::text::plain::PlainLines;
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "holes",
    squares: None,
    grammar: |_| Box::new(Holes::default()),
    validate: |strict| strict.cases_until_closed("0 0", validate_case),
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout::of_blocked(write),
        closing: Closing::Always("0 0\n"),
    },
    answer: Answer::CountAsWord,
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    *text += &format!("{} {}\n", board.size(), board.blocked().count());
    text.extend(board.blocked().map(|(row, column)| format!("{row} {column}\n")));
}

fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let [size, holes] = strict.numbers(line, ["", " ", ""], "`N M`")?;
    let mut board = strict.open(size)?;
    for hole in 1..=holes {
        let line = strict.text.expect(&format!("hole {hole} of {holes}"))?;
        let pair = strict.numbers(&line, ["", " ", ""], "`ROW COLUMN`")?;
        strict.put(&mut board, (pair, 0), Square::Blocked, 0)?;
    }
    Ok(board)
}

#[derive(Default)]
struct Holes {
    promised: u64,
    found: u64,
}

impl Grammar for Holes {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        let start = *cursor;
        let between_boards = self.found == self.promised;
        if start.starts_line() {
            if between_boards && start.numbers_left() == Some(1) && matches!(cursor.number(), Ok(0)) {
                return Ok(Event::Closed);
            }
            check_pairs(start)?;
        }
        if between_boards {
            let size = cursor.size()?;
            let promised = cursor.number()?;
            match (size, promised) {
                (None, 0) => return Ok(Event::Closed),
                (None, _) => return Err(start.fault(Cause::Size(0))),
                (Some(size), _) => board.reopen(size),
            };
            *self = Self { promised, found: 0 };
            return Ok(if promised == 0 { Event::BareBoard } else { Event::Begun });
        }
        put(board, [cursor.number()?, cursor.number()?], 0, Square::Blocked)
            .map_err(|cause| start.fault(cause))?;
        self.found += 1;
        Ok(if self.found == self.promised { Event::Board } else { Event::More })
    }

    fn next(&self) -> Next {
        if self.found == self.promised { Next::Numbers } else { Next::Other }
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
        let Self { promised, found } = *self;
        if found == promised { Ok(false) } else { Err(Cause::TooFewHoles { promised, found }) }
    }
}
