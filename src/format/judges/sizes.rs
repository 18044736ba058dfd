//! The formats whose boards are open, and so only sizes.

use crate::board::Board;
use crate::format::description::{Answer, Description};
use crate::format::grammar::sized::SizedCases;
use crate::format::listing::{Listing, Selection, Style};
use crate::format::strict::{Halt, Strict, bare_size};
use crate::format::write::{CaseLayout, Closing, Layout};

const LAYOUT: Layout = Layout::of(CaseLayout::BARE_SIZE);

pub(super) const SIZES: Description = Description {
    name: "sizes",
    squares: None,
    grammar: |detected| Box::new(SizedCases::bare(detected)),
    validate,
    layout: Layout { closing: Closing::OptionalZero { usual: true }, ..LAYOUT },
    answer: Answer::Count,
};

pub(super) const P1219: Description = Description {
    name: "p1219",
    validate: |strict| strict.cases_until_end(bare_size),
    layout: LAYOUT,
    answer: Answer::Placements(&Listing::bare(Selection::FirstAndTotal(3), Style::ColumnOfEachRow)),
    ..SIZES
};

const ALL_GRIDS: Listing =
    Listing { after_each: "\n", ..Listing::bare(Selection::AllInAnyOrder, Style::Grid) };
pub(super) const ACWING: Description =
    Description { name: "acwing843", answer: Answer::Placements(&ALL_GRIDS), ..P1219 };

pub(super) const SWEA: Description = Description {
    name: "swea2806",
    grammar: |_| Box::new(SizedCases::counted_and_bare()),
    validate: |strict| strict.counted_cases(|_| Ok(bare_size)),
    layout: Layout { opens_with_count: true, ..LAYOUT },
    answer: Answer::HashedCount,
    ..SIZES
};

/// HDU closes its list with 0, and BOJ has a single size with nothing after it.
fn validate(strict: &mut Strict) -> Result<(), Halt> {
    match strict.bounds.closing_zero {
        Some(true) => return strict.cases_until_closed("0", bare_size),
        Some(false) => return strict.cases_until_end(size_that_is_no_closing),
        None => {}
    }
    let mut next = Some(strict.case_or_closing("0")?);
    while let Some(line) = next.filter(|line| line != "0") {
        strict.case(&line, bare_size)?;
        next = strict.text.next()?;
    }
    Ok(())
}

fn size_that_is_no_closing(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    if line == "0" {
        strict.text.give_up(0, "this problem has no closing 0")
    } else {
        bare_size(strict, line)
    }
}
