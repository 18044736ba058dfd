//! SWEA 2806: the number of cases, and then the size of an open board for each.

use crate::format::answer::Answer;
use crate::format::description::Description;
use crate::format::grammar::sized::SizedCases;
use crate::format::strict::bare_size;
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "swea2806",
    squares: None,
    grammar: |_| Box::new(SizedCases::counted_and_bare()),
    validate: |strict| strict.counted_cases(bare_size),
    layout: Layout { opens_with_count: true, case: CaseLayout::BARE_SIZE, closing: Closing::Never },
    answer: Answer::HashedCount,
};
