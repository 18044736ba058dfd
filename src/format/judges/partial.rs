//! BOJ 30242 and SPOJ NQUEEN: a size, and each row's column from 1, or 0 where the row has no queen.
//!
//! BOJ has one board, with the size on a line of its own. SPOJ has one line for each board.

use crate::board::{Board, Square};
use crate::format::description::{Answer, Description};
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, put};
use crate::format::listing::{Listing, Selection, Style};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::write::{CaseLayout, Given, Layout};

const ON_TWO_LINES: CaseLayout =
    CaseLayout::of_queens(|board, _, text| write(board, '\n', text), Given::SomeRows);
const ON_ONE_LINE: CaseLayout =
    CaseLayout::of_queens(|board, _, text| write(board, ' ', text), Given::SomeRows);

pub(super) const PARTIAL: Description = Description {
    name: "partial",
    squares: None,
    grammar: |_| Box::new(Partial::default()),
    validate: |strict| strict.cases_until_end(validate_case),
    layout: Layout::of(ON_TWO_LINES),
    answer: Answer::Placements(&Listing::bare(Selection::AnyOne, Style::ColumnOfEachRow)),
};

fn write(board: &Board, after_size: char, text: &mut String) {
    let mut columns = vec!["0".to_owned(); board.size()];
    board.queens().for_each(|(row, column)| columns[row] = (column + 1).to_string());
    *text += &format!("{}{after_size}{}\n", board.size(), columns.join(" "));
}

fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let first = line.split(' ').next().unwrap_or_default();
    let [size] = strict.numbers(first, "#", "a size")?;
    let mut board = strict.open(size)?;
    let (line, mut offset) = match first.len() < line.len() {
        true => (line.to_owned(), first.len() + 1),
        false => (strict.text.expect("the column of each row")?, 0),
    };
    let words: Vec<&str> = line[offset..].split(' ').collect();
    if let Some(at) = line.find("  ") {
        return strict.text.give_up(at, "a stray space");
    }
    if words.len() != size {
        let found = words.len();
        return strict.text.give_up(offset, format!("expected {size} columns, and there are {found}"));
    }
    for (word, row) in words.into_iter().zip(1..) {
        let [column] = strict.numbers_at(offset, word, "#", "a column, or 0")?;
        if column > 0 {
            strict.put(&mut board, ([row, column], 1), Square::Queen, offset)?;
        }
        offset += word.len() + 1;
    }
    Ok(board)
}

#[derive(Default)]
struct Partial {
    has_size: bool,
    is_on_one_line: bool,
}

impl Grammar for Partial {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        if !self.has_size {
            let start = *cursor;
            let size = match cursor.size()? {
                Some(size) => size,
                None if cursor.peek().is_none() => return Ok(Event::Closed),
                None => return Err(start.fault(Cause::Size(0))),
            };
            board.reopen(size);
            *self = Self { has_size: true, is_on_one_line: cursor.peek().is_some() };
            return Ok(Event::Begun);
        }
        // The columns must be all that is left of their line, which is how one too few or too many gets caught.
        if let Some(found) = cursor.numbers_left().filter(|&found| found != board.size()) {
            return Err(cursor.fault(Cause::ColumnCount { found, size: board.size() }));
        }
        let mut row = 0;
        while cursor.peek().is_some() {
            let start = *cursor;
            let column = cursor.number()?;
            row += 1;
            if column > 0 {
                put(board, [row, column], 1, Square::Queen).map_err(|cause| start.fault(cause))?;
            }
        }
        self.has_size = false;
        Ok(Event::Board)
    }

    fn finish(&mut self, board: &Board) -> Result<bool, Cause> {
        if self.has_size { Err(Cause::ColumnCount { found: 0, size: board.size() }) } else { Ok(false) }
    }

    fn case_layout(&self) -> Option<CaseLayout> {
        self.is_on_one_line.then_some(ON_ONE_LINE)
    }
}
