//! CSES 1624: eight rows with no size line, in which `.` is free.

use crate::board::Board;
use crate::format::answer::Answer;
use crate::format::description::{DOT_IS_FREE, Description};
use crate::format::grammar::sizeless::Sizeless;
use crate::format::strict::{Halt, Strict};
use crate::format::write::{CaseLayout, Closing, Layout};

const SIZE: usize = 8;

pub(super) static DESCRIPTION: Description = Description {
    name: "cses",
    squares: Some(DOT_IS_FREE),
    grammar: |_| Box::new(Sizeless::new(Some(SIZE))),
    validate: |strict| strict.cases_until_end(validate_case),
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout { only_size: Some(SIZE), ..CaseLayout::GRID },
        closing: Closing::Never,
    },
    answer: Answer::Count,
};

fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let board = strict.open(SIZE)?;
    strict.grid(board, line.to_owned())
}
