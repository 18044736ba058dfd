//! The answer to one board, for a judge that wants placements.

use std::ops::ControlFlow;

use super::in_order::InOrder;
use super::one;
use crate::board::Board;
use crate::board::symmetry::transposed;
use crate::engine::Step;
use crate::format::listing::{Listing, NO_PLACEMENT, Selection, Style};
use crate::run::{CountError, Counter};

/// Is called now and then with the text so far, which it may take, and the share of the work that is done.
pub(crate) type Drain<'a> = &'a mut dyn FnMut(&mut Vec<u8>, f64) -> ControlFlow<()>;

/// Appends the answer to `board`, which is number `case` of its input. The `counter` has the time limit.
pub(crate) fn write_answer(
    listing: &Listing,
    (case, board): (u64, &Board),
    counter: &mut Counter,
    text: &mut Vec<u8>,
    drain: Drain,
) -> Result<(), CountError> {
    let (deadline, mut found, mut outcome) = (counter.deadline(), 0, Ok(()));
    let most = match listing.selection {
        Selection::FirstAndTotal(first) => first,
        Selection::AnyOne => 1,
        Selection::AllInOrder | Selection::AllInAnyOrder => u64::MAX,
    };
    listing.open(text, case);
    let visit = &mut |step: Step| {
        match step {
            Step::Found(queens) => {
                found += 1;
                listing.placement(text, found, queens);
            }
            Step::Working if drain(text, 0.0).is_break() => outcome = Err(CountError::Cancelled),
            Step::Working if deadline.has_passed() => outcome = Err(CountError::GaveUp),
            Step::Working => {}
        }
        if found < most && outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let rows =
        if listing.style == Style::RowOfEachColumn { transposed(&board.masks()) } else { board.masks() };
    let _: ControlFlow<()> = match listing.selection {
        Selection::AnyOne => one::visit(rows, visit),
        Selection::FirstAndTotal(_) | Selection::AllInOrder | Selection::AllInAnyOrder => {
            InOrder::new(rows).resume(visit)
        }
    };
    outcome?;
    let last_line = match listing.selection {
        Selection::FirstAndTotal(_) => {
            counter.count_all_with([board], |progress| drain(text, progress.share)).remove(0)?.to_string()
        }
        Selection::AnyOne if found == 0 => NO_PLACEMENT.to_owned(),
        Selection::AnyOne | Selection::AllInOrder | Selection::AllInAnyOrder => return Ok(()),
    };
    text.extend_from_slice((last_line + "\n").as_bytes());
    Ok(())
}
