//! Luogu P1562: a size and a grid in which `*` is free. The judge has one board a file.

use crate::format::answer::Answer;
use crate::format::description::{Description, STAR_IS_FREE};
use crate::format::grammar::sized::SizedCases;
use crate::format::strict::{Halt, Strict, size_and_grid};
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "luogu",
    squares: Some(STAR_IS_FREE),
    grammar: |detected| Box::new(SizedCases::with_grids(detected)),
    validate,
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout::SIZE_AND_GRID,
        closing: Closing::OptionalZero { usual: false },
    },
    answer: Answer::Count,
};

/// A lone 0 is a file with no boards. After a board, the judge has no closing 0.
fn validate(strict: &mut Strict) -> Result<(), Halt> {
    let first = strict.text.expect("a board")?;
    if first == "0" { Ok(()) } else { strict.cases_from(first, size_and_grid) }
}
