//! UVa 11195: a size and a grid in which `.` is free, until a size of 0.

use crate::format::answer::Answer;
use crate::format::description::{DOT_IS_FREE, Description};
use crate::format::grammar::sized::SizedCases;
use crate::format::strict::size_and_grid;
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "uva",
    squares: Some(DOT_IS_FREE),
    grammar: |detected| Box::new(SizedCases::with_grids(detected)),
    validate: |strict| strict.cases_until_closed("0", size_and_grid),
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout::SIZE_AND_GRID,
        closing: Closing::Always("0\n"),
    },
    answer: Answer::NumberedCount,
};
