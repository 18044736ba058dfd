//! HDU 2553 and BOJ 9663: the sizes of open boards.

use crate::board::Board;
use crate::format::answer::Answer;
use crate::format::description::Description;
use crate::format::grammar::sized::SizedCases;
use crate::format::strict::{Halt, Strict, bare_size};
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "sizes",
    squares: None,
    grammar: |detected| Box::new(SizedCases::bare(detected)),
    validate,
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout::BARE_SIZE,
        closing: Closing::OptionalZero { usual: true },
    },
    answer: Answer::Count,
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
