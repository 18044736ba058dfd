//! AcWing 843: the size of an open board, for all its placements in any order.

use crate::format::answer::Answer;
use crate::format::description::Description;
use crate::format::grammar::sized::SizedCases;
use crate::format::listing::{Listing, Selection, Style};
use crate::format::strict::bare_size;
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "acwing843",
    squares: None,
    grammar: |detected| Box::new(SizedCases::bare(detected)),
    validate: |strict| strict.cases_until_end(bare_size),
    layout: Layout { opens_with_count: false, case: CaseLayout::BARE_SIZE, closing: Closing::Never },
    answer: Answer::Placements(&Listing {
        after_each: "\n",
        ..Listing::bare(Selection::AllInAnyOrder, Style::Grid)
    }),
};
