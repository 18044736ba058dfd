//! UVa 750: the number of cases, and for each one queen on a board of 8, as `row column` from 1.

use crate::board::{Board, Square};
use crate::format::description::{Answer, Description};
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, Pairs, check_pairs};
use crate::format::listing::{Listing, Selection, Style};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::write::{CaseLayout, Closing, Given, Layout};

const SIZE: usize = 8;

pub(super) const UVA750: Description = Description {
    name: "uva750",
    squares: None,
    grammar: |_| Box::new(Uva750::default()),
    validate,
    layout: Layout {
        opens_with_count: true,
        case: CaseLayout { only_size: Some(SIZE), ..CaseLayout::of_queens(write, Given::OneQueen) },
        closing: Closing::Never,
    },
    answer: Answer::Placements(&Listing {
        is_numbered: true,
        between_cases: "\n",
        heading: "SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n",
        ..Listing::bare(Selection::AllInOrder, Style::RowOfEachColumn)
    }),
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    text.extend(board.queens().map(|(row, column)| format!("\n{} {}\n", row + 1, column + 1)));
}

fn validate(strict: &mut Strict) -> Result<(), Halt> {
    let line = strict.text.expect("the number of cases")?;
    let [cases] = strict.numbers(&line, "#", "the number of cases")?;
    for case in 1..=cases {
        strict.text.blank_is_due = true;
        let line = strict.text.expect(&format!("case {case} of {cases}"))?;
        strict.case(&line, |strict, line| {
            let pair = strict.numbers(line, "# #", "`ROW COLUMN`")?;
            let mut board = strict.open(SIZE)?;
            strict.put(&mut board, (pair, 1), Square::Queen, 0).map(|()| board)
        })?;
    }
    Ok(())
}

#[derive(Default)]
struct Uva750(Option<Pairs>);

impl Grammar for Uva750 {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        let start = *cursor;
        let Some(cases) = &mut self.0 else {
            self.0 = Some(Pairs { promised: cursor.number()?, found: 0 });
            if start.numbers_left() == Some(2) {
                return Err(start.fault(Cause::Expected("the number of cases, before the first pair")));
            }
            return check_pairs(*cursor).map(|()| Event::More);
        };
        if cases.are_complete() {
            return Err(start.fault(Cause::TooManyBoards { promised: cases.promised }));
        }
        board.reopen(SIZE);
        cases.read(cursor, board, (Square::Queen, 1)).map(|_| Event::BareBoard)
    }

    fn finish(&mut self, _: &Board) -> Result<bool, Cause> {
        let Pairs { promised, found } = self.0.unwrap_or_default();
        if found == promised { Ok(false) } else { Err(Cause::TooFewBoards { promised, found }) }
    }
}
