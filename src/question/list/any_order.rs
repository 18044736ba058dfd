//! Lists in the order of the constrained search.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::collect::{Collected, collect};
use crate::engine::{Deadline, Part, Step, Visit, constrained};
use crate::run::Counter;

const FIRST_DOUBT: Duration = Duration::from_millis(10);

/// That search may be slow to prove that there is no placement. So until it finds one, it takes turns with
/// the engine that would count the board, and the turns grow longer.
pub(super) fn list(counter: &mut Counter, rows: &[u64], visit: Visit) -> ControlFlow<()> {
    let start = Instant::now();
    let mut next_doubt = Some(FIRST_DOUBT);
    let mut has_none = false;
    let flow = (constrained::SEARCH.list)(counter.workspace().level, rows, &mut |step| {
        if let Step::Found(_) = step {
            next_doubt = None;
        } else if next_doubt.is_some_and(|doubt| start.elapsed() > doubt) {
            match has_placement(counter, rows, 2 * start.elapsed(), visit)? {
                Some(true) => next_doubt = None,
                Some(false) => has_none = true,
                None => next_doubt = Some(start.elapsed().mul_f64(1.5)),
            }
        }
        if has_none { ControlFlow::Break(()) } else { visit(step) }
    });
    if has_none { ControlFlow::Continue(()) } else { flow }
}

/// `None` if that is not known within the time `limit`.
fn has_placement(
    counter: &mut Counter,
    rows: &[u64],
    limit: Duration,
    visit: Visit,
) -> ControlFlow<(), Option<bool>> {
    let Some(part) = Part::of_board(rows, 1) else { return ControlFlow::Continue(Some(false)) };
    let deadline = Deadline::after(Some(limit));
    let mut flow = ControlFlow::Continue(());
    let collected = collect(counter, &part, 1, &mut || {
        flow = visit(Step::Working);
        if deadline.has_passed() { ControlFlow::Break(()) } else { flow }
    });
    flow.map_continue(|()| {
        collected.continue_value().map(|found| !matches!(found, Collected::All(all) if all.is_empty()))
    })
}
