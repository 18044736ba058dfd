//! Aizu ALDS1_13_A: a number of queens on a board of 8, each as `row column` from 0, with exactly one completion.

use crate::board::{Board, Square};
use crate::format::description::{Answer, Description};
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, Pairs, check_pairs};
use crate::format::listing::{Listing, Selection, Style};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::write::{CaseLayout, Given, Layout};
use crate::question::list::placements;

const SIZE: usize = 8;

pub(super) const AIZU: Description = Description {
    name: "aizu",
    squares: None,
    grammar: |_| Box::new(Aizu::default()),
    validate: |strict| strict.cases_until_end(validate_case),
    layout: Layout::of(CaseLayout {
        only_size: Some(SIZE),
        ..CaseLayout::of_queens(write, Given::OneCompletion)
    }),
    answer: Answer::Placements(&Listing::bare(Selection::AnyOne, Style::Grid)),
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    *text += &format!("{}\n", board.queens().count());
    text.extend(board.queens().map(|(row, column)| format!("{row} {column}\n")));
}

fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let [queens] = strict.numbers(line, "#", "the number of queens")?;
    let board = strict.listed_squares(SIZE, (queens, "queen"), Square::Queen)?;
    let completions = placements(&board).count();
    if completions != 1 {
        let message = format!("these queens have {completions} completions, and must have exactly one");
        strict.text.report(0, message)?;
    }
    Ok(board)
}

#[derive(Default)]
struct Aizu(Pairs);

impl Grammar for Aizu {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        if !self.0.are_complete() {
            return self.0.read(cursor, board, (Square::Queen, 0));
        }
        // A pair here is one more than the board before has promised, or has lost its number.
        if !cursor.starts_line() || cursor.numbers_left().is_some_and(|numbers| numbers.is_multiple_of(2)) {
            return Err(
                cursor.fault(Cause::Expected("the number of queens, and then exactly that many pairs"))
            );
        }
        board.reopen(SIZE);
        let event = self.0.expect(cursor.number()?);
        check_pairs(*cursor).map(|()| event)
    }

    fn finish(&mut self, _: &Board) -> Result<bool, Cause> {
        let Pairs { promised, found } = self.0;
        if found == promised { Ok(false) } else { Err(Cause::TooFewQueens { promised, found }) }
    }
}
