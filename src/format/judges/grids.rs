//! The formats whose boards are grids.

use crate::format::description::{Answer, DOT_IS_FREE, Description, STAR_IS_FREE};
use crate::format::grammar::sized::SizedCases;
use crate::format::grammar::sizeless::Sizeless;
use crate::format::strict::{Halt, ReadCase, Strict, bare_size, size_and_grid};
use crate::format::write::{CaseLayout, Closing, Layout};

const CSES_SIZE: usize = 8;

pub(super) const LUOGU: Description = Description {
    name: "luogu",
    squares: Some(STAR_IS_FREE),
    grammar: |detected| Box::new(SizedCases::with_grids(detected)),
    validate: validate_luogu,
    layout: Layout {
        closing: Closing::OptionalZero { usual: false },
        ..Layout::of(CaseLayout::SIZE_AND_GRID)
    },
    answer: Answer::Count,
};

pub(super) const COUNTED: Description = Description {
    name: "counted",
    grammar: |detected| Box::new(SizedCases::counted(detected)),
    validate: |strict| strict.counted_cases(kind_of_case),
    layout: Layout { opens_with_count: true, ..LUOGU.layout },
    ..LUOGU
};

pub(super) const UVA: Description = Description {
    name: "uva",
    squares: Some(DOT_IS_FREE),
    validate: |strict| strict.cases_until_closed("0", size_and_grid),
    layout: Layout { closing: Closing::Always("0\n"), ..LUOGU.layout },
    answer: Answer::NumberedCount,
    ..LUOGU
};

pub(super) const CSES: Description = Description {
    name: "cses",
    squares: Some(DOT_IS_FREE),
    grammar: |_| Box::new(Sizeless::new(Some(CSES_SIZE))),
    validate: |strict| strict.cases_until_end(|strict, line| strict.grid(CSES_SIZE, Some(line))),
    layout: Layout::of(CaseLayout { only_size: Some(CSES_SIZE), ..CaseLayout::GRID }),
    answer: Answer::Count,
};

/// A lone 0 is a file with no boards. After a board, the judge has no closing 0.
fn validate_luogu(strict: &mut Strict) -> Result<(), Halt> {
    let first = strict.text.expect("a board")?;
    if first == "0" { Ok(()) } else { strict.cases_from(first, size_and_grid) }
}

fn kind_of_case(strict: &mut Strict) -> Result<ReadCase, Halt> {
    Ok(if strict.text.grid_follows()? { size_and_grid } else { bare_size })
}
