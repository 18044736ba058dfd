//! Aizu ALDS1_13_A: a number of queens on a board of 8, each as `row column` from 0, with exactly one completion.

use crate::board::{Board, Square};
use crate::format::answer::Answer;
use crate::format::description::Description;
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, check_pairs, put};
use crate::format::listing::{Listing, Selection, Style};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::write::{CaseLayout, Closing, Given, Layout};
use crate::question::list::placements;

const SIZE: usize = 8;

pub(super) static DESCRIPTION: Description = Description {
    name: "aizu",
    squares: None,
    grammar: |_| Box::new(Aizu::default()),
    validate: |strict| strict.cases_until_end(validate_case),
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout { only_size: Some(SIZE), ..CaseLayout::of_queens(write, Given::OneCompletion) },
        closing: Closing::Never,
    },
    answer: Answer::Placements(&Listing::bare(Selection::AnyOne, Style::Grid)),
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    *text += &format!("{}\n", board.queens().count());
    text.extend(board.queens().map(|(row, column)| format!("{row} {column}\n")));
}

fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let [queens] = strict.numbers(line, ["", ""], "the number of queens")?;
    let mut board = strict.open(SIZE)?;
    for queen in 1..=queens {
        let line = strict.text.expect(&format!("queen {queen} of {queens}"))?;
        let pair = strict.numbers(&line, ["", " ", ""], "`ROW COLUMN`")?;
        strict.put(&mut board, (pair, 0), Square::Queen, 0)?;
    }
    let completions = placements(&board).count();
    if completions != 1 {
        strict
            .text
            .report(0, format!("these queens have {completions} completions, and must have exactly one"))?;
    }
    Ok(board)
}

#[derive(Default)]
struct Aizu {
    promised: u64,
    found: u64,
}

impl Grammar for Aizu {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        let start = *cursor;
        if self.found == self.promised {
            // A pair here is one more than the board before has promised, or has lost its number.
            if !start.starts_line() || start.numbers_left().is_some_and(|numbers| numbers.is_multiple_of(2)) {
                return Err(
                    start.fault(Cause::Expected("the number of queens, and then exactly that many pairs"))
                );
            }
            *self = Self { promised: cursor.number()?, found: 0 };
            check_pairs(*cursor)?;
            board.reopen(SIZE);
            return Ok(if self.promised == 0 { Event::BareBoard } else { Event::Begun });
        }
        if start.starts_line() {
            check_pairs(start)?;
        }
        put(board, [cursor.number()?, cursor.number()?], 0, Square::Queen)
            .map_err(|cause| start.fault(cause))?;
        self.found += 1;
        Ok(if self.found == self.promised { Event::Board } else { Event::More })
    }

    fn finish(&mut self, _: &Board) -> Result<bool, Cause> {
        let Self { promised, found } = *self;
        if found == promised { Ok(false) } else { Err(Cause::TooFewQueens { promised, found }) }
    }
}
